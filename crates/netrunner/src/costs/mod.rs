//! Costs (1.16): what is owed is worked out purely, and then paid all at once.

mod afford;
pub(crate) mod bill;
pub(crate) mod payment;
pub(crate) mod purse;
mod reductions;
mod settlement;
