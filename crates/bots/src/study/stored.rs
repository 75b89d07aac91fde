//! Reads a study back from the JSON of its summary. Only the counts are read, and they must add up.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::merge::{digest_of, join};
use super::{Design, GameRange, Plan, Study};
use crate::Report;
use crate::statistics::Pairs;

pub(super) const FORMAT: u32 = 1;

/// Far more than can be played, and few enough that no sum of counts overflows.
pub(super) const MOST_GAMES: u64 = 1 << 50;

/// Why a text is not a study.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum ReadError {
    #[error("this is not the JSON report of a simulation: {0}")]
    Shape(#[from] serde_json::Error),
    #[error("this report has format {0}, and this release reads {FORMAT}")]
    Format(u32),
    #[error("the report is damaged: its {0} do not agree with the rest")]
    Damaged(&'static str),
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Deserialize)]
struct Stored {
    plan: Plan,
    ranges: Vec<GameRange>,
    early_draws: Option<u8>,
    #[serde(default)]
    matchups: Vec<Report>,
    comparison: Option<StoredComparison>,
}

#[derive(Deserialize)]
struct StoredComparison {
    pairs_by_opponent: Vec<Pairs>,
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    Ok(serde_json::from_str(text)?)
}

fn require(holds: bool, part: &'static str) -> Result<(), ReadError> {
    holds.then_some(()).ok_or(ReadError::Damaged(part))
}

impl Study {
    /// Reads the JSON of a [`Summary`](super::Summary).
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        match read(text)? {
            Header { format: FORMAT } => {}
            Header { format } => return Err(ReadError::Format(format)),
        }
        let Stored { plan, mut ranges, early_draws, matchups, comparison } = read(text)?;
        // The counts of a single match are the top-level ones.
        let reports = if plan.design == Design::Match { vec![read(text)?] } else { matchups };
        require(!reports.is_empty() && plan.matchups().take(reports.len() + 1).count() == reports.len(), "matchups")?;

        for GameRange { first, games, digests } in &mut ranges {
            let fits = *games > 0 && first.checked_add(*games).is_some_and(|end| end <= u64::MAX / 2);
            require(fits && digests.len() == reports.len(), "ranges")?;
            digests.iter_mut().for_each(|digest| *digest = digest.covering(*games));
        }
        let ranges = join(ranges).map_err(|_| ReadError::Damaged("ranges"))?;
        let pairs = comparison.map(|comparison| comparison.pairs_by_opponent).unwrap_or_default();
        let study = Self { plan, ranges, early_draws, reports, pairs };

        let rounds = study.rounds();
        require(rounds.saturating_mul(study.reports.len() as u64) <= MOST_GAMES, "ranges")?;
        for (index, report) in study.reports.iter().enumerate() {
            require(report.games == rounds, "ranges")?;
            require(report.digest == digest_of(&study.ranges, index), "digests")?;
        }
        require(study.pairs_add_up(), "pairs")?;
        Ok(study)
    }

    fn pairs_add_up(&self) -> bool {
        let (Design::Ab, Some(tested)) = (self.plan.design, self.plan.decks.first()) else {
            return self.pairs.is_empty();
        };
        let wins = |report: &Report| report.wins.get(tested.seat.as_str()).copied().unwrap_or(0);
        let adds_up = |(pairs, [a, b]): (&Pairs, &[Report; 2])| {
            [pairs.both, pairs.only_a, pairs.only_b, pairs.neither].iter().all(|&count| count <= a.games)
                && (pairs.total(), pairs.both + pairs.only_a, pairs.both + pairs.only_b) == (a.games, wins(a), wins(b))
        };
        let versions = self.reports.as_chunks::<2>().0;
        self.pairs.len() == versions.len() && self.pairs.iter().zip(versions).all(adds_up)
    }
}
