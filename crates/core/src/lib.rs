//! What every game offers: seats, decisions, views, chance, records and the audit.
//!
//! This crate names no game's rules, does no I/O and reads no clock.

pub mod audit;
mod chance;
mod digest;
mod drive;
mod game;
mod list;
pub mod record;
mod sample;
mod seat;
pub mod table;

pub use chance::{Chance, Dice, Key};
pub use digest::{Digest, GameHash};
pub use drive::{answer_forced, catch_panic, forced_answer, reborrow, seats};
pub use game::{Asking, Game, LoadError, Observer, Outcome, Refusal, Seated, Watching};
pub use list::List;
pub use record::{Record, Recorder};
pub use sample::{Lists, Sampled, Sampler};
pub use seat::{Seat, Seats};
