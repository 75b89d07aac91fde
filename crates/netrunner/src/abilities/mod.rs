//! Abilities (chapter 9): which are active, what the static ones say, and how the others resolve.

pub(crate) mod active;
mod branches;
mod choices;
mod considered;
mod effects;
mod entries;
pub(crate) mod evaluate;
pub(crate) mod lingering;
mod obligations;
pub(crate) mod paid;
mod patterns;
pub(crate) mod resolve;
mod shaping;
mod statics;
pub(crate) mod subroutine_grants;
pub(crate) mod subroutine_order;
pub(crate) mod subroutines;
mod targets;
pub(crate) mod triggers;
