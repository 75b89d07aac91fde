//! Bindings: for each family of contracts, what its operators are given from a trace.

mod operations;
mod payments;
mod runs;
mod turns;
mod types;

use serde::Serialize;

use crate::check::Checker;
use crate::trace::Trace;

pub const FAMILIES: &[&Family] =
    &[&types::FAMILY, &turns::FAMILY, &operations::CARDS, &operations::DRAW_INSTALL, &operations::PLAYS, &runs::FAMILY];

pub struct Family {
    /// Its name for `--only`.
    pub name: &'static str,
    /// Each is given every trace.
    pub bindings: &'static [fn(&Trace, &mut Checker)],
    /// For operators that are dear or cheap, how many of a trace's first occasions are checked.
    pub budgets: &'static [(&'static str, u32)],
    pub unreachable: &'static [Unreachable],
    pub disagreements: &'static [Disagreement],
}

/// An operator that no game can reach.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Unreachable {
    pub operator: &'static str,
    pub reason: &'static str,
}

/// A case in which an operator says one thing and the rules another. The engine follows the rules.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Disagreement {
    pub operator: &'static str,
    pub rule: &'static str,
    /// The scenario that shows it: its file from the repository's root, a colon, and its name.
    pub scenario: &'static str,
    pub explanation: &'static str,
}
