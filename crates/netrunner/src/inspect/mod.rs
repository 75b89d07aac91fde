//! A read-only look at the whole game, secrets included, for tools that check the engine. Never show it to a player.
//! Public only for the project's own checkers and bots, so any release may change it.
//!
//! Frames, positions and other parts that have an identity are known by a number that is never 0 and never reused.

mod card_types;
mod cards;
mod draw;
mod frames;
mod install;
mod movements;
mod plays;
mod rez;
mod runs;
mod turns;

pub use card_types::{CardTypes, KeptCard, Lapse, PriceParts, StrengthChange};
pub use cards::{CardState, Location, PositionState};
pub use draw::{DrawCall, DrawReaction};
pub use frames::{FrameState, ReceiptState};
pub use install::{InstallBill, InstallState, InstallStep, InstallWording};
pub use movements::{Edit, Resolving, RunnerPlace};
pub use plays::{FollowUp, PlayBill, PlayRetention, PlayState, SearchState};
pub use rez::{RezState, RezWindow};
use rulebound_cardlang::{CardDef, Library, Side, Zone};
pub use runs::{BreachProgress, LookGrant, RunProgress};
pub use turns::{ActionProgress, PendingInstance, TurnProgress};

use crate::state::Board;
use crate::{Netrunner, Question};

#[derive(Clone, Copy)]
pub struct Inspector<'g> {
    board: &'g Board,
}

impl Netrunner {
    #[doc(hidden)]
    pub fn inspect(&self) -> Inspector<'_> {
        Inspector { board: &self.board }
    }
}

impl<'g> Inspector<'g> {
    /// What the cards of a zone are, oldest first. The top of a deck is its end.
    pub fn faces(&self, zone: Zone) -> impl ExactSizeIterator<Item = &'g CardDef> + Clone + use<'g> {
        let board = self.board;
        board.pile(zone).iter().map(move |&slot| board.def(slot))
    }
}

impl<'g> Inspector<'g> {
    pub fn library(self) -> &'g Library {
        self.board.library()
    }

    /// Counts both sides' turns from 1; 0 during set-up.
    pub fn turn(self) -> u32 {
        self.board.turn
    }

    pub fn active_side(self) -> Side {
        self.board.active_side
    }

    /// The decision that the game is waiting for.
    pub fn asked(self) -> Option<(Side, Question)> {
        self.board.asked
    }

    /// The credits in a player's pool.
    pub fn credits(self, side: Side) -> i32 {
        self.board.players[side].credits
    }

    pub fn clicks(self, side: Side) -> i32 {
        self.board.players[side].clicks
    }

    /// With those that the Runner is only considered to have (1.9.4).
    pub fn tags(self) -> i32 {
        self.board.all_tags(0)
    }
}
