//! The game in plain words.

mod board;
mod events;
mod labels;
mod phrases;
mod prompts;
mod refusals;

pub(crate) use labels::label;
