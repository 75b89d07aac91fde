//! From the rules and factions named on the command line to a set-up of Dune.

use rulebound_core::{Dice, LoadError};
use rulebound_dune::{Faction, HouseRules, Rules, Setup};

use crate::{Failure, values};

const FEWEST: usize = 2;

#[derive(clap::Args)]
pub struct FactionArguments {
    /// Dune's rule set [default: advanced]
    #[arg(long, value_parser = values::rules())]
    rules: Option<Rules>,
    /// Two to six of atreides, bene-gesserit, emperor, fremen, guild, harkonnen, ixians, tleilaxu, choam, richese, ecaz
    /// and moritani, or random [default: the first six]
    #[arg(long, value_name = "A,B,...")]
    factions: Option<String>,
    /// Leave these house rules unsettled: any of cancelled_cache, empty_cache and arrival_order [default: none]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    unsettled: Vec<String>,
}

/// Makes each game's set-up.
pub enum Seating {
    Fixed(Setup),
    /// Each game has two to six factions of its own.
    Drawn(Rules, HouseRules),
}

impl FactionArguments {
    /// Each flag, and whether it was given.
    pub fn flags(&self) -> [(&'static str, bool); 3] {
        [
            ("--rules", self.rules.is_some()),
            ("--factions", self.factions.is_some()),
            ("--unsettled", !self.unsettled.is_empty()),
        ]
    }

    pub fn seating(&self) -> Result<Seating, Failure> {
        let rules = self.rules.unwrap_or(Rules::Advanced);
        let house = HouseRules::leaving_unsettled(self.unsettled.iter().map(|name| name.trim()));
        let house = house.map_err(|cause| Failure::new(format_args!("--unsettled: {cause}")))?;
        let factions = match self.factions.as_deref().map(str::to_lowercase).as_deref() {
            None => Ok(Faction::ALL.to_vec()),
            Some("random") => return Ok(Seating::Drawn(rules, house)),
            Some(names) => names.split(',').map(|name| name.trim().parse()).collect(),
        };
        let setup = factions.and_then(|factions| Setup::new(rules, &factions));
        let seating = setup.map(|setup| Seating::Fixed(setup.with_house_rules(house)));
        seating.map_err(|cause| Failure::new(format_args!("--factions: {cause}")))
    }
}

impl Seating {
    /// A draw always includes `wanted`.
    pub fn setup(&self, dice: &mut Dice, wanted: Option<Faction>) -> Result<Setup, LoadError> {
        match *self {
            Self::Fixed(setup) => Ok(setup),
            Self::Drawn(rules, house) => {
                let (count, mut factions) = (FEWEST + dice.below(Faction::COUNT - FEWEST + 1), Faction::EVERY);
                dice.shuffle(&mut factions);
                factions.sort_by_key(|&faction| Some(faction) != wanted);
                Ok(Setup::new(rules, &factions[..count]).map_err(LoadError)?.with_house_rules(house))
            }
        }
    }
}
