//! What a game adds so that its matches can be reported on.

use rulebound_core::audit::Auditable;
use rulebound_core::table::Tabled;
use rulebound_core::{Game, Observer};
use rulebound_dune::Dune;
use rulebound_netrunner::{Netrunner, Setup};

use super::card_log::NetrunnerCardLog;

pub trait Measured: Auditable {
    /// The turn as players count it.
    fn turn_number(&self) -> u32;

    /// `None` in a game in which players bring no decks.
    fn card_log(_setup: &Self::Setup, _early_draws: u8) -> Option<Box<dyn CardLog<Self>>> {
        None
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
    pub seat: &'static str,
    pub title: String,
    pub drawn: u32,
    pub played: u32,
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
}
