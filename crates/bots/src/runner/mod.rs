//! Plays many games between bots, on any number of threads, with the same results.

mod card_counts;
mod card_log;
mod game;
mod measured;
mod report;
mod rounds;

use std::ops::Range;
use std::slice;
use std::sync::atomic::AtomicBool;

use rulebound_core::audit::Depth;
use rulebound_core::{Dice, Game, Lists, LoadError, Record};

pub use card_counts::CardCounts;
pub use measured::{CardLog, CardUse, Measured, ResponseCounts};
pub use report::{EndingCount, FAULTS_KEPT, GameFault, Name, Report};
pub(crate) use rounds::play_rounds;

use crate::BotKind;

/// A series of games. Each one's set-up, key and bots' dice follow from `seed` and its number alone.
pub struct Match<'a, G: Game> {
    /// Makes each game's set-up, from dice of that game's own.
    pub setup: &'a (dyn Fn(&mut Dice) -> Result<G::Setup, LoadError> + Sync),
    /// One for each seat, in seat order. A game with fewer seats takes the first of them.
    pub bots: &'a [BotKind<G>],
    /// Matches with one seed deal the same games, whoever plays them.
    pub seed: u64,
    /// Whether the bots know what each other's decks hold.
    pub lists: Lists,
    /// The numbers of the games to play.
    pub games: Range<u64>,
    /// 0 for one on each core.
    pub threads: usize,
    /// A game is left unfinished when it needs more moves than this.
    pub move_limit: u64,
    /// `None` to play without the audit, which is much faster.
    pub audit: Option<Depth>,
}

type KeepRecord<'a> = &'a (dyn Fn(u64, &Record) -> Result<(), String> + Sync);

/// Ways to follow a match. None of them changes a game. The functions are called on the worker threads as each game
/// ends, in no fixed order.
#[derive(Clone, Copy, Default)]
pub struct Hooks<'a> {
    /// Called once for each game.
    pub progress: Option<&'a (dyn Fn() + Sync)>,
    /// Gets each game's number and record. An error stops the match. Without it no record is made.
    pub record: Option<KeepRecord<'a>>,
    /// Counts what becomes of each card. A card is early if it is in the kept hand or among this many cards on top of the
    /// deck then.
    pub early_draws: Option<u8>,
    /// Counts how often each kind of ability is declared and cancelled.
    pub responses: bool,
    /// Once this is set, no further game is begun.
    pub stop: Option<&'a AtomicBool>,
}

/// Why a match stopped. A fault in a game does not stop it.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum MatchError {
    #[error("cannot set up game {game}: {cause}")]
    Setup { game: u64, cause: LoadError },
    #[error("there are {bots} bots for {seats} seats")]
    BotCount { bots: usize, seats: usize },
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// [`Hooks::record`] failed, with this cause.
    #[error("{0}")]
    Record(String),
}

impl<G: Measured> Match<'_, G> {
    /// After [`Hooks::stop`], the report is that of the first [`Report::games`] games.
    pub fn run(&self, hooks: Hooks) -> Result<Report, MatchError> {
        let mut report = Report::default();
        play_rounds(slice::from_ref(self), hooks, |number, round| {
            round.iter().for_each(|played| report.add_game(number, played));
        })?;
        Ok(report)
    }
}
