//! What a game adds so that its matches can be reported on.

use rulebound_core::audit::Auditable;
use rulebound_core::table::Tabled;
use rulebound_core::{Game, Observer};
use rulebound_dune::{Dune, Fact, Happening, ResponseKind};
use rulebound_netrunner::{Netrunner, Setup};
use serde::{Deserialize, Serialize};

use super::card_log::NetrunnerCardLog;

/// What a game adds so that its matches can be reported on.
pub trait Measured: Auditable {
    /// The turn as players count it.
    fn turn_number(&self) -> u32;

    /// `None` in a game in which players bring no decks.
    fn card_log(_setup: &Self::Setup, _early_draws: u8) -> Option<Box<dyn CardLog<Self>>> {
        None
    }

    /// The kinds of ability that a player can cancel.
    fn response_kinds() -> Vec<&'static str> {
        Vec::new()
    }

    /// The kind of ability that a fact declares or cancels, with that as a count.
    fn response_in(_fact: &Self::Fact) -> Option<(&'static str, ResponseCounts)> {
        None
    }
}

/// How often one kind of ability was declared, and how many of those were cancelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct ResponseCounts {
    pub declared: u64,
    pub cancelled: u64,
}

impl ResponseCounts {
    pub(super) fn add(&mut self, more: Self) {
        self.declared = self.declared.saturating_add(more.declared);
        self.cancelled = self.cancelled.saturating_add(more.cancelled);
    }
}

/// Follows the cards through one game.
pub trait CardLog<G: Game>: Observer<G> {
    /// One entry for each title in each deck.
    fn finish(self: Box<Self>) -> Vec<CardUse>;
}

/// What became of the copies of one card in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardUse {
    /// The name of the seat whose deck holds it.
    pub seat: &'static str,
    /// As it is printed.
    pub title: String,
    /// How many times a copy was in the kept hand or was drawn.
    pub drawn: u32,
    /// How many times a copy was played or installed.
    pub played: u32,
    /// See [`Hooks::early_draws`](super::Hooks::early_draws).
    pub early: bool,
}

impl Measured for Netrunner {
    /// The Corp's fifth turn and the Runner's fifth are both turn 5, as in the log.
    fn turn_number(&self) -> u32 {
        self.inspect().turn().div_ceil(2)
    }

    fn card_log(setup: &Setup, early_draws: u8) -> Option<Box<dyn CardLog<Self>>> {
        Some(Box::new(NetrunnerCardLog::new(setup, early_draws)))
    }
}

impl Measured for Dune {
    fn turn_number(&self) -> u32 {
        self.stage().turn
    }

    fn response_kinds() -> Vec<&'static str> {
        ResponseKind::ALL.iter().map(|kind| kind.name()).collect()
    }

    fn response_in(fact: &Fact) -> Option<(&'static str, ResponseCounts)> {
        match fact.happening {
            Happening::Declared { response, .. } => {
                Some((response.kind().name(), ResponseCounts { declared: 1, cancelled: 0 }))
            }
            Happening::Cancelled { response, .. } => {
                Some((response.kind().name(), ResponseCounts { declared: 0, cancelled: 1 }))
            }
            _ => None,
        }
    }
}
