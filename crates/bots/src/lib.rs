//! Computer players, the match runner and the statistics of its results.

mod bot;
pub mod dune;
mod heuristic;
pub mod netrunner;
mod random;
mod runner;
pub mod search;
pub mod statistics;
pub mod study;

pub use bot::{Bot, BotKind};
pub use heuristic::HeuristicBot;
pub use random::RandomBot;
pub use runner::{
    CardCounts, CardLog, CardUse, EndingCount, FAULTS_KEPT, GameFault, Hooks, Match, MatchError, Measured, Name,
    Report, ResponseCounts,
};
