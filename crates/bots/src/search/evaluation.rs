//! A small neural network that scores a position from its features.
//!
//! It uses only arithmetic that every platform rounds alike, so that games repeat.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::features::FEATURES;

pub(super) const HIDDEN: usize = 32;
/// Each feature has a weight for each hidden unit, and one straight to the result for each side's turn.
pub(super) const WIDTH: usize = HIDDEN + 2;
/// The log-odds of a game that is won.
pub(super) const SURE: f32 = 10.0;

/// Weights from [`tune`](super::tuning::tune). Public only for the program that tunes them.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Evaluation {
    /// A row for each feature, one for the biases, and one for each side's turn from the hidden units to the result.
    pub(super) rows: Vec<[f32; WIDTH]>,
}

#[derive(Serialize, Deserialize)]
struct Stored(Vec<Vec<f32>>);

/// The logistic function, nearly.
pub(super) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (0..8).fold(1.0 - log_odds / 256.0, |power, _| power * power))
}

impl Evaluation {
    pub(super) const ROWS: usize = FEATURES + 3;

    /// The weights that the bots use.
    pub fn tuned() -> Arc<Self> {
        static TUNED: LazyLock<Arc<Evaluation>> = LazyLock::new(|| {
            Arc::new(Evaluation::from_json(include_str!("weights.json")).expect("the weights are tested"))
        });
        Arc::clone(&TUNED)
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let Stored(rows) = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let rows: Vec<_> = rows.into_iter().map_while(|row| row.try_into().ok()).collect();
        match rows.len() == Self::ROWS {
            true => Ok(Self { rows }),
            false => Err(format!("the weights must be {} rows of {WIDTH} numbers; tune them again", Self::ROWS)),
        }
    }

    pub fn to_json(&self) -> String {
        let row = |row: &[f32; WIDTH]| format!("[{}]", row.map(|weight| format!("{weight:.4}")).join(","));
        format!("[\n{}\n]\n", self.rows.iter().map(row).collect::<Vec<_>>().join(",\n"))
    }

    /// The sums that reach the hidden units and the result.
    pub(super) fn sums(&self, features: &[f32]) -> [f32; WIDTH] {
        let mut sums = self.rows[FEATURES];
        for (row, &feature) in self.rows.iter().zip(features).filter(|(_, feature)| **feature != 0.0) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += feature * weight);
        }
        sums
    }

    /// 1 in the Runner's turn, which the first feature tells.
    pub(super) fn turn_of(features: &[f32]) -> usize {
        usize::from(features[0] > 0.0)
    }

    pub(super) fn result(&self, sums: &[f32; WIDTH], turn: usize) -> f32 {
        let hidden = sums[..HIDDEN].iter().zip(&self.rows[FEATURES + 1 + turn]);
        sums[HIDDEN + turn] + hidden.map(|(sum, weight)| sum.max(0.0) * weight).sum::<f32>()
    }

    /// That the Corp wins.
    pub(super) fn log_odds(&self, features: &[f32]) -> f32 {
        let most = SURE - 1.0;
        self.result(&self.sums(features), Self::turn_of(features)).clamp(-most, most)
    }
}
