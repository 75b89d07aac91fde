//! OperationContracts: what is done with cards (chapter 8).

mod cards;
mod draw_install;
mod plays;
mod request;
mod resumption;

pub use cards::FAMILY as CARDS;
pub use draw_install::FAMILY as DRAW_INSTALL;
pub use plays::FAMILY as PLAYS;
