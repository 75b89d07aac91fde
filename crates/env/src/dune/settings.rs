//! From the names of rules and factions to a dealer.

use rulebound_core::Lists;
use rulebound_dune::{Dune, Faction, Setup};
use serde::Deserialize;

use crate::dealer::Dealer;
use crate::{Error, Result};

#[derive(Deserialize)]
pub(crate) struct Settings {
    rules: String,
    factions: Vec<String>,
}

impl Settings {
    pub fn dealer(self) -> Result<Dealer<Dune>> {
        let unknown = |_| Error::new(format_args!("the rules are basic or advanced, not `{}`", self.rules));
        let rules = self.rules.parse().map_err(unknown)?;
        let factions = self.factions.iter().map(|name| name.parse().map_err(Error::new));
        let setup = Setup::new(rules, &factions.collect::<Result<Vec<Faction>>>()?).map_err(Error::new)?;
        Dealer::new(Box::new(move |_| Ok(setup)), Lists::Closed)
    }
}
