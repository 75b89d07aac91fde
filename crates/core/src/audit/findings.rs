//! What an audit reports.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the things that the audit requires of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Check {
    /// The game itself goes on: it does not panic, spin or refuse an option that it offered.
    Play,
    /// [`Auditable::check`](super::Auditable::check).
    Invariants,
    /// There is an option or a result, and no two options are alike.
    Options,
    /// A saved and loaded state is equal, and goes on to the same game.
    Reload,
    /// Each option applies, each other move is refused with nothing changed, and quoting changes nothing.
    Refusal,
    /// With what a seat cannot know changed, the same moves give it the same bytes.
    Secrecy,
    /// The game is the same under every [`Asking`](crate::Asking).
    Pace,
}

/// A failed check. The game's set-up, key and moves lead back to it, and a full audit repeats it with the same dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Fault {
    pub check: Check,
    /// The steps taken before it, counting each answer as one.
    pub step: u64,
    /// The moves made before it, as a record counts them.
    pub moves: usize,
    /// See [`Auditable::frame_kind`](super::Auditable::frame_kind).
    pub frame: &'static str,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { check, step, moves, frame, message } = self;
        let check = format!("{check:?}").to_lowercase();
        write!(formatter, "{check} check at step {step} ({frame}, after {moves} moves): {message}")
    }
}

/// How many of each check ran.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is named for its `Check`")]
pub struct Counts {
    pub invariants: u64,
    pub options: u64,
    pub reload: u64,
    pub refusal: u64,
    pub secrecy: u64,
    /// The moves after which a game and its disguise were compared.
    pub secrecy_moves: u64,
    /// The comparisons that ended early because another seat's move could not be made in the disguise.
    pub secrecy_cut_short: u64,
    pub pace: u64,
    /// The kinds of frame at which the dear checks ran.
    pub frame_kinds: BTreeSet<Cow<'static, str>>,
}

impl Counts {
    /// Counts that were read from a file can be of any size, so the sums saturate.
    pub fn add(&mut self, other: Self) {
        self.invariants = self.invariants.saturating_add(other.invariants);
        self.options = self.options.saturating_add(other.options);
        self.reload = self.reload.saturating_add(other.reload);
        self.refusal = self.refusal.saturating_add(other.refusal);
        self.secrecy = self.secrecy.saturating_add(other.secrecy);
        self.secrecy_moves = self.secrecy_moves.saturating_add(other.secrecy_moves);
        self.secrecy_cut_short = self.secrecy_cut_short.saturating_add(other.secrecy_cut_short);
        self.pace = self.pace.saturating_add(other.pace);
        self.frame_kinds.extend(other.frame_kinds);
    }

    pub(super) fn count(&mut self, check: Check) {
        match check {
            Check::Play => {}
            Check::Invariants => self.invariants += 1,
            Check::Options => self.options += 1,
            Check::Reload => self.reload += 1,
            Check::Refusal => self.refusal += 1,
            Check::Secrecy => self.secrecy += 1,
            Check::Pace => self.pace += 1,
        }
    }
}

/// The audit of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// What was checked.
    pub counts: Counts,
    /// At most one for each check, since later failures tend to be echoes of the first.
    pub faults: Vec<Fault>,
}
