//! The chapter on traversal and inspection, and our own RunContracts: runs, breaches, priority and checkpoints.

mod breaches;
mod checkpoints;
mod looks;
mod positions;
mod priority;
mod steps;

use crate::bindings::Family;
use crate::trace::{Moment, What};

pub const FAMILY: Family = Family {
    name: "runs",
    bindings: &[steps::bind, positions::bind, breaches::bind, looks::bind, priority::bind, checkpoints::bind],
    budgets: &[
        ("step of a run", 2),
        ("step of a breach", 2),
        ("priority", 2),
        ("steps of a checkpoint", 2),
        ("CheckpointSettled", 16),
        ("checkpoint after any event", 4),
    ],
    unreachable: &[],
    disagreements: &[],
};

fn is_rest(moment: &Moment) -> bool {
    moment.what() == What::Rest
}

fn frame_ids(at: Moment) -> impl Iterator<Item = u32> {
    at.state().frames().map(|frame| frame.id)
}
