//! Plays many games between bots, on any number of threads, with the same results.

mod game;
mod report;

use std::ops::Range;

use rayon::prelude::*;
use rulebound_core::audit::{Auditable, Coverage, Depth};
use rulebound_core::{Dice, Game, LoadError, Record};

pub use report::{EndingCount, FAULTS_KEPT, GameFault, Report};

use crate::BotKind;

/// Games are shared out in blocks, and the audit covers every kind of frame once in each block. The size of a block
/// follows from the number of games alone, so that threads change nothing in a report.
const FEWEST_BLOCKS: u64 = 32;
const LARGEST_BLOCK: u64 = 256;

/// A series of games. Each one's set-up, key and bots' dice follow from `seed` and its number alone.
pub struct Match<'a, G: Game> {
    pub setup: &'a (dyn Fn(&mut Dice) -> Result<G::Setup, LoadError> + Sync),
    /// One for each seat, in seat order. A game with fewer seats takes the first of them.
    pub bots: &'a [BotKind<G>],
    pub seed: u64,
    /// The numbers of the games to play.
    pub games: Range<u64>,
    /// 0 for one on each core.
    pub threads: usize,
    /// A game is left unfinished when it needs more moves than this.
    pub move_limit: u64,
    pub audit: Option<Depth>,
}

type KeepRecord<'a> = &'a (dyn Fn(u64, &Record) -> Result<(), String> + Sync);

/// Called on the worker threads as each game ends, in no fixed order.
#[derive(Clone, Copy, Default)]
pub struct Hooks<'a> {
    pub progress: Option<&'a (dyn Fn() + Sync)>,
    /// Gets each game's number and record. An error stops the match. Without it no record is made.
    pub record: Option<KeepRecord<'a>>,
}

/// Why a match stopped. A fault in a game does not stop it.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("cannot set up game {game}: {cause}")]
    Setup { game: u64, cause: LoadError },
    #[error("there are {bots} bots for {seats} seats")]
    BotCount { bots: usize, seats: usize },
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{0}")]
    Record(String),
}

impl<G: Auditable> Match<'_, G> {
    pub fn run(&self, hooks: Hooks) -> Result<Report, MatchError> {
        let count = self.games.end.saturating_sub(self.games.start);
        let block_size = (count / FEWEST_BLOCKS).clamp(1, LARGEST_BLOCK);
        let play_block = |block: u64| {
            let first = self.games.start + block * block_size;
            let (mut report, mut coverage) = (Report::default(), Coverage::default());
            for number in first..self.games.end.min(first.saturating_add(block_size)) {
                report.add_game(number, self.play(number, &mut coverage, hooks)?);
                hooks.progress.inspect(|progress| progress());
            }
            Ok(report)
        };
        let blocks = (0..count.div_ceil(block_size)).into_par_iter().map(play_block);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        pool.install(|| blocks.try_reduce(Report::default, |earlier, later| Ok(earlier.then(later))))
    }
}
