//! The work in hand, as a stack of small frames. The top frame either asks players or takes a step.

use rulebound_core::Refusal;
use serde::{Deserialize, Serialize};

use crate::anytime::{Deal, Interlude, Trance};
use crate::battle::{Aftermath, Battles, Casualties, Fight};
use crate::expansion::{
    Choam, Cleanup, Cue, Ecaz, Embassy, Ixians, LateChoice, Moritani, Offer, Pick, Request, Richese, Rummage, Selling,
    Strike, Tleilaxu,
};
use crate::karama::{Conversion, Cost, GiveBack, Window};
use crate::machine::Machine;
use crate::phases::{
    Activity, Arrival, Bidding, Blow, Charity, Dials, Journey, Muster, Nexus, Opening, Revivals, Sale, Schedule, Storm,
    Toll, Turns, Worm,
};
use crate::state::State;
use crate::{Decision, Faction, Factions, Move};

/// One piece of the rules. A frame is taken off the stack before it steps or is answered, and pushes what is left to do.
///
/// Who is asked follows from public facts alone. Whatever turns on a secret is a move by the player who has it.
pub(crate) trait Procedure: Copy {
    fn asked(self, _state: &State) -> Factions {
        Factions::NONE
    }

    /// For an asked player.
    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        None
    }

    /// The one definition of what an asked player may do. It lists at least one move.
    fn offer(self, _state: &State, _faction: Faction, _options: &mut Vec<Move>) {}

    /// Whether anyone could list the options, so that an only option can be taken unasked.
    fn has_public_options(self) -> bool {
        false
    }

    /// Takes a move that was on offer.
    fn answer(self, _game: &mut Machine, _faction: Faction, _choice: Move) {}

    /// Goes on when nobody is asked.
    fn step(self, _game: &mut Machine) {}

    /// Whether a stored frame fits the state and the frames below it.
    fn validate(self, _state: &State, _below: &[Frame]) -> Verdict {
        Ok(())
    }
}

pub(crate) type Verdict<T = ()> = Result<T, Refusal>;

#[inline]
pub(crate) fn refusal(rule: &'static str, reason: &'static str) -> Refusal {
    Refusal { rule, reason: reason.into() }
}

#[inline]
pub(crate) fn require(holds: bool, rule: &'static str, reason: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(refusal(rule, reason)) }
}

macro_rules! frames {
    ($($name:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub(crate) enum Frame {
            $($name($name)),*
        }

        $(impl From<$name> for Frame {
            fn from(frame: $name) -> Self {
                Self::$name(frame)
            }
        })*

        impl Procedure for Frame {
            #[inline]
            fn asked(self, state: &State) -> Factions {
                match self { $(Self::$name(frame) => frame.asked(state)),* }
            }

            fn decision(self, state: &State, faction: Faction) -> Option<Decision> {
                match self { $(Self::$name(frame) => frame.decision(state, faction)),* }
            }

            #[inline]
            fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
                match self { $(Self::$name(frame) => frame.offer(state, faction, options)),* }
            }

            fn has_public_options(self) -> bool {
                match self { $(Self::$name(frame) => frame.has_public_options()),* }
            }

            fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
                match self { $(Self::$name(frame) => frame.answer(game, faction, choice)),* }
            }

            fn step(self, game: &mut Machine) {
                match self { $(Self::$name(frame) => frame.step(game)),* }
            }

            fn validate(self, state: &State, below: &[Frame]) -> Verdict {
                match self { $(Self::$name(frame) => frame.validate(state, below)),* }
            }
        }
    };
}

frames! {
    Schedule, Opening, Dials, Storm, Toll, Blow, Worm, Nexus, Charity, Bidding, Sale, Revivals, Muster, Turns, Activity,
    Journey, Arrival, Battles, Fight, Aftermath, Casualties, Interlude, Deal, Trance, Window, Cost, Conversion, GiveBack,
    Cue, Offer, Pick, Request, Rummage, LateChoice, Cleanup, Ixians, Tleilaxu, Choam, Richese, Selling, Ecaz, Embassy,
    Moritani, Strike,
}
