//! What is fixed before a game starts.

use serde::{Deserialize, Serialize};

use crate::{Faction, Factions};

/// Which of the two games in the rulebook is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Rules {
    Basic,
    Advanced,
}

/// How a table treats a question that the rules leave open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// The answer that its field of [`HouseRules`] describes.
    #[default]
    Recommended,
    /// A Karama whose effect would need the answer is refused before it is paid.
    Unsettled,
}

/// The table's answers to what the expansions' rules leave open. By default each is the recommended one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// If the cache auction is cancelled, the full number of lots is dealt.
    pub cancelled_cache: Ruling,
    /// If the cache is empty, there is no cache auction and the full number of lots is dealt.
    pub empty_cache: Ruling,
    /// An arrival meets intrusion, an Ambassador and Terror in that order.
    pub arrival_order: Ruling,
}

impl HouseRules {
    /// The names of the rules, as they are stored.
    pub const NAMES: [&str; 3] = ["cancelled_cache", "empty_cache", "arrival_order"];

    /// The recommended answer for every rule but those that are named.
    pub fn leaving_unsettled<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let mut rulings = [Ruling::Recommended; 3];
        for name in names {
            let place = Self::NAMES.iter().position(|&known| known == name.replace('-', "_"));
            let unknown = || format!("there is no house rule `{name:.40}`; they are {}", Self::NAMES.join(", "));
            rulings[place.ok_or_else(unknown)?] = Ruling::Unsettled;
        }
        let [cancelled_cache, empty_cache, arrival_order] = rulings;
        Ok(Self { cancelled_cache, empty_cache, arrival_order })
    }

    /// The names of the rules that are left open.
    pub fn unsettled(self) -> impl Iterator<Item = &'static str> {
        let rulings = Self::NAMES.into_iter().zip([self.cancelled_cache, self.empty_cache, self.arrival_order]);
        rulings.filter(|it| it.1 == Ruling::Unsettled).map(|it| it.0)
    }
}

/// The rules and factions of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Setup {
    rules: Rules,
    factions: Factions,
    #[serde(skip_serializing_if = "crate::state::is_default")]
    house: HouseRules,
}

impl Setup {
    /// The seats are in the order of [`Faction::EVERY`], whatever the order here. Circles are dealt at random (2.1).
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
        Ok(Self { rules, factions: seated, house: HouseRules::default() })
    }

    /// In place of the recommended ones.
    #[must_use]
    pub fn with_house_rules(self, house: HouseRules) -> Self {
        Self { house, ..self }
    }

    /// They matter only with expansion factions.
    pub fn house_rules(&self) -> HouseRules {
        self.house
    }

    /// Basic or Advanced.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// They iterate in seat order.
    pub fn factions(&self) -> Factions {
        self.factions
    }
}
