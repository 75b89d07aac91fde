//! The game in plain words.

mod board;
mod events;
mod expansion;
mod labels;
mod phrases;
mod prompts;
mod reference;
mod refusals;

pub(crate) use labels::label;
pub use reference::Ability;
