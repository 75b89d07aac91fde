//! What a Truthtrance can ask (15.4, 15.5, 15.9).

use serde::{Deserialize, Serialize};

use crate::state::State;
use crate::{Card, Class, Commander, Faction, Leader, Plan, Territory};

/// What a Truthtrance asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Topic {
    #[strum(serialize = "their cards")]
    Cards,
    #[strum(serialize = "their traitors")]
    Traitors,
    #[strum(serialize = "their spice")]
    Spice,
    #[strum(serialize = "their prediction")]
    Prediction,
    #[strum(serialize = "their plan in this battle")]
    Plan,
    #[strum(serialize = "their shipment this turn")]
    Shipment,
    /// Put in the players' own words, and not enforced.
    #[strum(serialize = "something else, in your own words")]
    Spoken,
}

/// Something that is true or false of the player who is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Claim {
    Holds(Card),
    HoldsClass(Class),
    HasTraitor(Leader),
    SpiceAtLeast(u8),
    SpiceAtMost(u8),
    PredictedFaction(Faction),
    PredictedTurn(u8),
    Fields(Commander),
    Plays(Card),
    PlaysClass(Class),
    /// In halves of a force.
    DialsAtLeast(u8),
    SupportsAtLeast(u8),
    Ships {
        territory: Territory,
        at_least: u8,
    },
    Spoken,
}

/// How the claims of a question are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Connective {
    #[default]
    And,
    Or,
}

/// One claim, or up to three facts that are joined in one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Question {
    pub claims: [Option<Claim>; 3],
    pub connective: Connective,
}

/// An answer to a Truthtrance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Answer {
    Yes,
    No,
    #[strum(serialize = "I cannot know")]
    Unknown,
}

impl Claim {
    /// Whether it holds now, if it is about the present.
    pub(super) fn truth(self, state: &State, faction: Faction) -> Option<bool> {
        let player = &state[faction];
        Some(match self {
            Self::Holds(card) => player.hand.contains(&card),
            Self::HoldsClass(class) => player.hand.iter().any(|card| card.is_of(class)),
            Self::HasTraitor(leader) => player.traitors.contains(&leader),
            Self::SpiceAtLeast(amount) => player.spice >= amount.into(),
            Self::SpiceAtMost(amount) => player.spice <= amount.into(),
            Self::PredictedFaction(winner) => state.prediction.is_some_and(|it| it.faction == winner),
            Self::PredictedTurn(turn) => state.prediction.is_some_and(|it| it.turn == turn),
            _ => return None,
        })
    }

    /// Whether a plan bears it out, if it is about plans.
    pub(super) fn truth_of(self, plan: Plan) -> Option<bool> {
        Some(match self {
            Self::Fields(leader) => plan.leader == leader,
            Self::Plays(card) => plan.cards().any(|played| played == card),
            Self::PlaysClass(class) => plan.plays(class),
            Self::DialsAtLeast(dial) => plan.dial >= dial,
            Self::SupportsAtLeast(support) => plan.support >= support,
            _ => return None,
        })
    }
}

impl Question {
    pub(crate) fn claims(self) -> impl Iterator<Item = Claim> {
        self.claims.into_iter().flatten()
    }

    pub(super) fn with(mut self, claim: Claim) -> Self {
        if let Some(free) = self.claims.iter_mut().find(|it| it.is_none()) {
            *free = Some(claim);
        }
        self
    }

    pub(super) fn truth(self, state: &State, faction: Faction) -> Option<bool> {
        let deciding = self.connective == Connective::Or;
        let decided =
            self.claims().try_fold(false, |so_far, claim| Some(so_far | (claim.truth(state, faction)? == deciding)))?;
        Some(decided == deciding)
    }
}
