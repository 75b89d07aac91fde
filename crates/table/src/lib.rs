//! The table: a server at which people play any [`Tabled`](rulebound_core::table::Tabled) game in a browser.
//!
//! A game is a journal in the store. Every change is drafted on a copy, stored by compare-and-swap on the journal's
//! length, and only then taken into memory and acknowledged. So what is in memory is only ever a cache.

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

pub use engine::{Engine, Kit};
pub use limits::Limits;
pub use rules::{Level, Rules, Settings};
pub use server::{Config, Server, StartError};
pub use store::Database;
