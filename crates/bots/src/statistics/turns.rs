//! When games end.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::EndingCount;

/// The spread of the turns in which games ended. A percentile is the first turn by which that share had ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Turns {
    pub mean: f64,
    pub first: u32,
    pub p10: u32,
    pub median: u32,
    pub p90: u32,
    pub last: u32,
}

impl Turns {
    /// `None` if there is no game among these endings.
    pub fn of<'a>(endings: impl IntoIterator<Item = &'a EndingCount>) -> Option<Self> {
        let mut turns = BTreeMap::<u32, u128>::new();
        for (&turn, &games) in endings.into_iter().flat_map(|ending| &ending.turns).filter(|(_, games)| **games > 0) {
            *turns.entry(turn).or_default() += u128::from(games);
        }
        let total: u128 = turns.values().sum();
        let percentile = |percent: u128| {
            let mut ended = 0;
            turns.iter().find_map(|(&turn, games)| {
                ended += games;
                (ended * 100 >= total * percent).then_some(turn)
            })
        };
        let sum: u128 = turns.iter().map(|(&turn, games)| u128::from(turn) * games).sum();
        Some(Self {
            mean: sum as f64 / total as f64,
            first: percentile(0)?,
            p10: percentile(10)?,
            median: percentile(50)?,
            p90: percentile(90)?,
            last: percentile(100)?,
        })
    }
}
