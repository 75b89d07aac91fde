//! Chooses where the dear checks run.

use super::Check;
use crate::{Dice, Key};

/// Once its kind of frame is covered, one step in this many is sampled.
const STEP_ODDS: usize = 4000;
const DECISION_ODDS: usize = 500;
const GAME_ODDS: usize = 8;

/// Far above the streams that a game's own chance uses.
const FIRST_STREAM: u64 = 1 << 63;

/// How often the dear checks run: reload, refusal, secrecy and pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The dear checks run at the first frame of each kind, and rarely after that.
    Sampled,
    /// They run everywhere.
    Full,
}

/// What has been sampled so far. Games that share one share the cost of covering every kind of frame.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    between_decisions: Vec<&'static str>,
    at_decisions: Vec<&'static str>,
    whole_game: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pick {
    Skipped,
    Sampled,
    FirstOfKind,
}

pub(super) struct Sampler<'a> {
    depth: Depth,
    coverage: &'a mut Coverage,
    dice: Dice,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(depth: Depth, coverage: &'a mut Coverage, key: Key) -> Self {
        Self { depth, coverage, dice: Dice::new(key, FIRST_STREAM) }
    }

    pub(super) fn pick_step(&mut self, kind: &'static str, at_decision: bool) -> Pick {
        let (covered, odds) = match at_decision {
            true => (&mut self.coverage.at_decisions, DECISION_ODDS),
            false => (&mut self.coverage.between_decisions, STEP_ODDS),
        };
        if !covered.contains(&kind) {
            covered.push(kind);
            Pick::FirstOfKind
        } else if self.one_in(odds) {
            Pick::Sampled
        } else {
            Pick::Skipped
        }
    }

    pub(super) fn pick_game(&mut self) -> bool {
        !std::mem::replace(&mut self.coverage.whole_game, true) || self.one_in(GAME_ODDS)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.depth == Depth::Full || self.dice.below(odds) == 0
    }
}

/// The dice of one check at one step. They do not depend on what else was sampled.
pub(super) fn dice_for(key: Key, check: Check, step: u64) -> Dice {
    Dice::new(key, FIRST_STREAM | (check as u64 + 1) << 48 | step)
}
