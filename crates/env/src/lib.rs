//! The games as environments for learning: numbers for what a seat knows, information states, and batches of games.
//!
//! It is written once against [`Encoded`], and [`Lineup`] and [`Play`] hide which game is meant. It does no I/O.
//!
//! ```
//! use rulebound_core::Asking;
//!
//! let settings = r#"{"game": "dune", "rules": "basic", "factions": ["atreides", "harkonnen"]}"#;
//! let mut game = rulebound_env::line_up(settings)?.deal(1, Asking::ChoicesOnly)?;
//! while let Some(seat) = game.acting() {
//!     assert_eq!(game.observe(seat).cells.len(), game.layout().size());
//!     game.apply(0)?;
//! }
//! # Ok::<(), rulebound_env::Error>(())
//! ```

mod batch;
mod dealer;
mod dune;
mod encoded;
pub mod layout;
mod lexicon;
mod lineup;
mod memory;
mod netrunner;
mod play;
mod player;
mod session;

pub use batch::{Batch, BatchPlan, Frame};
pub use encoded::{Encoded, Observation};
pub use lineup::{Lineup, Simulation, line_up, merge_reports, resume};
pub use memory::Memory;
pub use play::{Play, Trail};
pub use player::Player;

/// Why an input cannot be used, in words for whoever gave it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// With this crate's one [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the audit checks that JSON can hold all that a seat receives")
}
