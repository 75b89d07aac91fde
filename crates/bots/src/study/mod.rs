//! Studies of decks: one match, a gauntlet or an A/B test.
//!
//! A [`Field`] is played to a [`Schedule`], and gives a [`Study`]. That holds only counts, so studies of different game
//! numbers merge exactly. Its [`Summary`] has the rates, and is the JSON that [`Study::from_json`] reads.
//!
//! ```
//! use rulebound_bots::study::{Entrant, Field, Schedule, Study};
//! use rulebound_bots::{Hooks, RandomBot};
//! use rulebound_cardlang::Pool;
//! use rulebound_netrunner::{cards, deck::Deck};
//!
//! let library = cards::library();
//! let entrant = |name| Entrant::listed(name, Deck::builtin(name, &library).unwrap(), &library);
//! let field = Field::duel(&library, entrant("gateway-corp"), entrant("gateway-runner"), Pool::Gateway).unwrap();
//! let bots = &[RandomBot::kind(); 2];
//! let play = |games| {
//!     let schedule = Schedule { bots, seed: 1, games, threads: 0, move_limit: 20_000, audit: None };
//!     field.play(&schedule, Hooks::default()).unwrap()
//! };
//! let stored = serde_json::to_string(&play(4..10).summary()).unwrap();
//! assert_eq!(play(0..4).merge(Study::from_json(&stored).unwrap()).unwrap(), play(0..10));
//! ```

mod entrant;
mod field;
mod line_up;
mod merge;
mod pairing;
mod plan;
mod stored;
mod summary;

use std::ops::Range;

use rulebound_core::Digest;
use serde::{Deserialize, Serialize};

pub use entrant::Entrant;
pub use field::{Field, Schedule};
pub use merge::MergeError;
pub use pairing::Pairing;
pub use plan::{DeckList, Design, Matchup, Plan};
pub use stored::ReadError;
pub use summary::{CardFigures, Comparison, Figures, MatchupFigures, SMALL_DIFFERENCE, Standing, Summary};

use crate::Report;
use crate::statistics::Pairs;

/// The counts from playing a [`Field`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    plan: Plan,
    /// In order, and neither empty nor adjacent.
    ranges: Vec<GameRange>,
    /// `None` if the cards were not followed.
    early_draws: Option<u8>,
    /// One for each of the plan's matchups.
    reports: Vec<Report>,
    /// In an A/B test, one for each opponent.
    pairs: Vec<Pairs>,
}

/// Game numbers that were played in every matchup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRange {
    /// The lowest of the numbers.
    pub first: u64,
    /// How many there are.
    pub games: u64,
    /// One for each matchup. A digest depends on order, so without these a gap could not be filled later.
    digests: Vec<Digest>,
}

impl GameRange {
    /// As [`Schedule::games`] gives them.
    pub fn numbers(&self) -> Range<u64> {
        self.first..self.first + self.games
    }
}

impl Study {
    /// What was played.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// In order, and neither empty nor adjacent.
    pub fn ranges(&self) -> &[GameRange] {
        &self.ranges
    }

    /// The game numbers that are missing between the ranges.
    pub fn gaps(&self) -> Vec<Range<u64>> {
        self.ranges.windows(2).map(|pair| pair[0].numbers().end..pair[1].first).collect()
    }

    /// The [`Hooks::early_draws`](crate::Hooks::early_draws) of its card figures, if it has any.
    pub fn early_draws(&self) -> Option<u8> {
        self.early_draws
    }

    /// The number of games in each matchup.
    pub fn rounds(&self) -> u64 {
        self.ranges.iter().map(|range| range.games).sum()
    }
}

/// Game numbers in words, such as "games 0 to 99".
pub fn describe_games(numbers: &Range<u64>) -> String {
    match numbers.end.saturating_sub(numbers.start) {
        0 => "no games".to_owned(),
        1 => format!("game {}", numbers.start),
        _ => format!("games {} to {}", numbers.start, numbers.end - 1),
    }
}
