//! What every game offers: seats, decisions, views, chance, records and the audit.
//!
//! This crate names no game's rules, does no I/O and reads no clock. Start with [`Game`]: a driver that is written
//! against it plays Netrunner and Dune alike.
//!
//! ```
//! use rulebound_core::{Asking, Dice, Game, Key, Outcome};
//!
//! fn play_at_random<G: Game>(setup: &G::Setup, seed: u64) -> Option<Outcome> {
//!     let mut dice = Dice::new(Key::from_seed(seed), 0);
//!     let mut game = G::new(setup, dice.key(), Asking::ChoicesOnly);
//!     game.settle(None);
//!     while let Some(seat) = game.asked().first() {
//!         let choice = *dice.pick(game.options(seat))?;
//!         game.apply(seat, choice, None).ok()?;
//!     }
//!     game.outcome()
//! }
//! ```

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

pub use chance::{Chance, Dice, Key, Seeds};
pub use digest::{Digest, GameHash};
pub use drive::{answer_forced, catch_panic, forced_answer, reborrow, seats};
pub use game::{Asking, Game, LoadError, Observer, Outcome, Refusal, Seated, Watching};
pub use list::List;
pub use record::{Record, Recorder};
pub use sample::{Lists, Sampled, Sampler};
pub use seat::{Seat, Seats};
