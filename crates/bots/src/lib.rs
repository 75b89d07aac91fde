//! Computer players and the match runner.

mod bot;
pub mod dune;
mod heuristic;
pub mod netrunner;
mod random;
mod runner;

pub use bot::{Bot, BotKind};
pub use heuristic::HeuristicBot;
pub use random::RandomBot;
pub use runner::{EndingCount, FAULTS_KEPT, GameFault, Hooks, Match, MatchError, Report};
