//! Joins studies that were played apart.

use std::mem;
use std::ops::Range;

use rulebound_core::Digest;

use super::stored::MOST_GAMES;
use super::{GameRange, Study, describe_games};

/// Why two studies cannot be merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// Their plans differ, as [`Plan::difference`](super::Plan::difference) says.
    #[error("they have {0}")]
    Different(String),
    /// Both hold the games with these numbers.
    #[error("both hold {}", describe_games(.0))]
    Overlap(Range<u64>),
    /// Their counts could overflow.
    #[error("together they hold too many games")]
    TooLarge,
}

impl Study {
    /// The study that one run of all these games would have given, whatever the order of merging.
    ///
    /// The card figures are kept only if both have them, for the same early draws. Decks keep the names that they have
    /// in the study with the earliest game.
    pub fn merge(mut self, mut other: Self) -> Result<Self, MergeError> {
        if let Some(difference) = self.plan.difference(&other.plan) {
            return Err(MergeError::Different(difference));
        }
        let start = |study: &Self| study.ranges.first().map_or(u64::MAX, |range| range.first);
        if start(&other) < start(&self) {
            mem::swap(&mut self, &mut other);
        }
        if other.ranges.is_empty() {
            return Ok(self);
        }
        if (self.rounds() + other.rounds()).saturating_mul(self.reports.len() as u64) > MOST_GAMES {
            return Err(MergeError::TooLarge);
        }
        self.ranges = join([self.ranges, other.ranges].concat())?;
        self.early_draws = self.early_draws.filter(|_| self.early_draws == other.early_draws);
        self.pairs.iter_mut().zip(other.pairs).for_each(|(pairs, more)| pairs.add(more));
        for (index, (report, more)) in self.reports.iter_mut().zip(other.reports).enumerate() {
            *report = mem::take(report).then(more);
            report.digest = digest_of(&self.ranges, index);
            if self.early_draws.is_none() {
                report.card_counts.clear();
            }
        }
        Ok(self)
    }
}

pub(super) fn digest_of(ranges: &[GameRange], matchup: usize) -> Digest {
    ranges.iter().map(|range| range.digests[matchup]).fold(Digest::default(), Digest::then)
}

/// Sorts ranges, and makes one of those that touch.
pub(super) fn join(mut ranges: Vec<GameRange>) -> Result<Vec<GameRange>, MergeError> {
    ranges.sort_by_key(|range| range.first);
    let mut joined = Vec::<GameRange>::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.first < last.numbers().end => {
                return Err(MergeError::Overlap(range.first..last.numbers().end.min(range.numbers().end)));
            }
            Some(last) if range.first == last.numbers().end => {
                last.games += range.games;
                last.digests.iter_mut().zip(range.digests).for_each(|(digest, later)| *digest = digest.then(later));
            }
            _ => joined.push(range),
        }
    }
    Ok(joined)
}
