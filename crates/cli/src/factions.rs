//! From the rules and factions named on the command line to a set-up of Dune.

use rulebound_core::{Dice, LoadError};
use rulebound_dune::{Faction, Rules, Setup};

use crate::{Failure, values};

const FEWEST: usize = 2;

#[derive(clap::Args)]
pub struct FactionArguments {
    /// Dune's rule set [default: advanced]
    #[arg(long, value_parser = values::rules())]
    rules: Option<Rules>,
    /// Two to six of atreides, bene-gesserit, emperor, fremen, guild and harkonnen, or random [default: all six]
    #[arg(long, value_name = "A,B,...")]
    factions: Option<String>,
}

/// Makes each game's set-up.
pub enum Seating {
    Fixed(Setup),
    /// Each game has two to six factions of its own.
    Drawn(Rules),
}

impl FactionArguments {
    /// Each flag, and whether it was given.
    pub fn flags(&self) -> [(&'static str, bool); 2] {
        [("--rules", self.rules.is_some()), ("--factions", self.factions.is_some())]
    }

    pub fn seating(&self) -> Result<Seating, Failure> {
        let rules = self.rules.unwrap_or(Rules::Advanced);
        let factions = match self.factions.as_deref().map(str::to_lowercase).as_deref() {
            None => Ok(Faction::ALL.to_vec()),
            Some("random") => return Ok(Seating::Drawn(rules)),
            Some(names) => names.split(',').map(|name| name.trim().parse()).collect(),
        };
        let setup = factions.and_then(|factions| Setup::new(rules, &factions));
        setup.map(Seating::Fixed).map_err(|cause| Failure::new(format_args!("--factions: {cause}")))
    }
}

impl Seating {
    /// A draw always includes `wanted`.
    pub fn setup(&self, dice: &mut Dice, wanted: Option<Faction>) -> Result<Setup, LoadError> {
        match *self {
            Self::Fixed(setup) => Ok(setup),
            Self::Drawn(rules) => {
                let (count, mut factions) = (FEWEST + dice.below(Faction::COUNT - FEWEST + 1), Faction::ALL);
                dice.shuffle(&mut factions);
                factions.sort_by_key(|&faction| Some(faction) != wanted);
                Setup::new(rules, &factions[..count]).map_err(LoadError)
            }
        }
    }
}
