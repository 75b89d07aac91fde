//! What is fixed before a game starts.

use serde::{Deserialize, Serialize};

use crate::{Faction, Factions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Rules {
    Basic,
    Advanced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Setup {
    rules: Rules,
    factions: Factions,
}

impl Setup {
    /// The seats are in the order of [`Faction::ALL`], whatever the order here. Circles are dealt at random (2.1).
    pub fn new(rules: Rules, factions: &[Faction]) -> Result<Self, String> {
        let mut seated = Factions::NONE;
        for &faction in factions {
            if seated.contains(faction) {
                return Err(format!("`{}` is named twice; each player has a different faction", faction.id()));
            }
            seated.insert(faction);
        }
        if !(2..=6).contains(&factions.len()) {
            return Err(format!("Dune is for two to six factions, not {}", factions.len()));
        }
        Ok(Self { rules, factions: seated })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn factions(&self) -> Factions {
        self.factions
    }
}
