//! The table: a server at which people play any [`Tabled`](rulebound_core::table::Tabled) game in a browser.
//!
//! A game is a journal in the store. Every change is drafted on a copy, stored by compare-and-swap on the journal's
//! length, and only then taken into memory and acknowledged. So what is in memory is only ever a cache.
//!
//! Implement [`Rules`] to host a game of your own.
//!
//! ```no_run
//! use std::sync::Arc;
//!
//! use rulebound_table::{Config, Database, Limits, Server, dune::DuneRules};
//!
//! # async fn host() -> Result<(), rulebound_table::StartError> {
//! let config = Config {
//!     listen: ([127, 0, 0, 1], 7421).into(),
//!     database: Database::Sqlite("games.db".into()),
//!     rules: vec![Arc::new(DuneRules)],
//!     limits: Limits::LOCAL,
//!     behind_proxy: false,
//!     open_metrics: false,
//! };
//! Server::start(&config).await?.run(std::future::pending()).await;
//! # Ok(())
//! # }
//! ```

mod clock;
pub mod dune;
mod engine;
mod error;
mod game;
mod hall;
mod http;
mod journal;
mod limits;
mod metrics;
pub mod netrunner;
mod rules;
mod secret;
mod server;
mod store;

pub use engine::{AnyGame, Kit};
pub use limits::Limits;
pub use rules::{Level, Rules, Settings};
pub use server::{Config, Server, StartError};
pub use store::Database;
