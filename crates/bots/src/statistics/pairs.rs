//! Two versions of a deck, compared on the same deals.

use serde::{Deserialize, Serialize};

use super::{Difference, Z};

/// A difference is called real if a p-value is below this.
const LEVEL: f64 = 0.05;
/// The normal distribution's 80th percentile, for a test that finds a true difference four times in five.
const Z_POWER: f64 = 0.841_621_233_572_914_3;

/// Pairs of games, by which of the two versions won its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Pairs {
    pub both: u64,
    pub only_a: u64,
    pub only_b: u64,
    pub neither: u64,
}

/// Which version is better, if [`Pairs::p_value`] is below 0.05.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Verdict {
    AIsBetter,
    BIsBetter,
    NotClear,
}

impl Pairs {
    /// Adds one pair of games.
    pub fn count(&mut self, a_won: bool, b_won: bool) {
        *match (a_won, b_won) {
            (true, true) => &mut self.both,
            (true, false) => &mut self.only_a,
            (false, true) => &mut self.only_b,
            (false, false) => &mut self.neither,
        } += 1;
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.both += other.both;
        self.only_a += other.only_a;
        self.only_b += other.only_b;
        self.neither += other.neither;
    }

    /// The number of pairs, which is half the number of games.
    pub fn total(self) -> u64 {
        self.both + self.neither + self.discordant()
    }

    /// The pairs that only one version won. They alone say which is better.
    pub fn discordant(self) -> u64 {
        self.only_a + self.only_b
    }

    /// B's win rate less A's, with Bonett and Price's interval. `None` with no pairs.
    pub fn difference(self) -> Option<Difference> {
        let (a, b, n) = (self.only_a as f64, self.only_b as f64, self.total() as f64);
        let (centre, discordance) = ((b - a) / (n + 2.0), (a + b + 2.0) / (n + 2.0));
        let reach = Z * ((discordance - centre * centre) / (n + 2.0)).sqrt();
        let (low, high) = ((centre - reach).max(-1.0), (centre + reach).min(1.0));
        (self.total() > 0).then(|| Difference { estimate: (b - a) / n, low, high })
    }

    /// McNemar's exact test, two-sided: the chance that a fair coin splits the discordant pairs at least this unevenly.
    pub fn p_value(self) -> f64 {
        if self.only_a.abs_diff(self.only_b) <= 1 {
            return 1.0;
        }
        let (n, mut fewer) = (self.discordant() as f64, self.only_a.min(self.only_b) as f64);
        let log_ways = libm::lgamma(n + 1.0) - libm::lgamma(fewer + 1.0) - libm::lgamma(n - fewer + 1.0);
        let (mut term, mut tail) = (libm::exp(log_ways - n * std::f64::consts::LN_2), 0.0);
        // The terms shrink towards the end of the tail, so the sum is complete once they no longer change it.
        while tail + term > tail {
            tail += term;
            term *= fewer / (n - fewer + 1.0);
            fewer -= 1.0;
        }
        (2.0 * tail).min(1.0)
    }

    /// What these pairs show.
    pub fn verdict(self) -> Verdict {
        match (self.p_value() < LEVEL, self.only_a > self.only_b) {
            (true, true) => Verdict::AIsBetter,
            (true, false) => Verdict::BIsBetter,
            (false, _) => Verdict::NotClear,
        }
    }

    /// How many pairs would show a true difference of this size four times in five, if they disagree as often as these
    /// (Connor's formula). `None` if there is no difference to show, or no disagreement to judge by.
    pub fn needed_for(self, difference: f64) -> Option<u64> {
        (difference != 0.0 && self.discordant() > 0).then(|| {
            // Versions that differ by this much disagree at least this often.
            let discordance = (self.discordant() as f64 / self.total() as f64).max(difference.abs());
            let root = (Z * discordance.sqrt() + Z_POWER * (discordance - difference * difference).sqrt()) / difference;
            (root * root).ceil() as u64
        })
    }
}
