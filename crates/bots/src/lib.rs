//! Computer players, the match runner and the statistics of its results.
//!
//! Implement [`Bot`] for a player of your own, and find ours in a game's [`Roster`]. A [`Match`] plays them against
//! each other, and [`study`] compares decks.
//!
//! ```
//! use rulebound_bots::{Bot, BotKind, Hooks, Match, Roster};
//! use rulebound_core::{Lists, Seated};
//! use rulebound_dune::{Dune, Faction, Move, Rules, Setup};
//!
//! struct Idler;
//!
//! impl Bot<Dune> for Idler {
//!     fn choose(&mut self, seat: &Seated<Dune>) -> Move {
//!         seat.options()[0]
//!     }
//! }
//!
//! let setup = Setup::new(Rules::Basic, &[Faction::Atreides, Faction::Harkonnen]).unwrap();
//! let games = Match {
//!     setup: &|_| Ok(setup),
//!     bots: &[BotKind { name: "idler", make: |_| Box::new(Idler) }, Dune::bot("heuristic").unwrap()],
//!     seed: 1,
//!     lists: Lists::Closed,
//!     games: 0..10,
//!     threads: 0,
//!     move_limit: 20_000,
//!     audit: None,
//! };
//! let report = games.run(Hooks::default()).unwrap();
//! assert!(report.wins["harkonnen"] > report.wins["atreides"]);
//! ```

mod bot;
pub mod dune;
mod heuristic;
mod netrunner;
mod random;
mod runner;
pub mod search;
pub mod statistics;
pub mod study;

pub use bot::{Bot, BotKind, Roster};
pub use heuristic::HeuristicBot;
pub use random::RandomBot;
pub use runner::{
    CardCounts, CardLog, CardUse, EndingCount, FAULTS_KEPT, GameFault, Hooks, Match, MatchError, Measured, Name,
    Report, ResponseCounts,
};
