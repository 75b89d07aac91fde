//! A share of games, and the difference between two.

use serde::Serialize;

use super::Z;

/// A share of games with its Wilson score interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rate {
    /// The games in which the thing happened.
    pub count: u64,
    /// Those in which it could have.
    pub games: u64,
    /// `None` with no games.
    pub rate: Option<f64>,
    /// The interval's lower end, from 0 to 1.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// One rate less another, with its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Difference {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    /// `count` must be at most `games`.
    pub fn new(count: u64, games: u64) -> Self {
        let (hits, n) = (count as f64, games as f64);
        let centre = (hits + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Self {
            count,
            games,
            rate: (games > 0).then(|| hits / n),
            // The ends are exact there, and rounding must not move them.
            low: if count == 0 { 0.0 } else { centre - reach },
            high: if count == games { 1.0 } else { centre + reach },
        }
    }

    /// This rate less one from other games, with Newcombe's hybrid score interval. `None` if either has no games.
    pub fn minus(self, other: Self) -> Option<Difference> {
        let (own, others) = (self.rate?, other.rate?);
        // The standard library's `hypot` may round differently on another platform.
        let (below, above) =
            (libm::hypot(own - self.low, other.high - others), libm::hypot(self.high - own, others - other.low));
        Some(Difference { estimate: own - others, low: own - others - below, high: own - others + above })
    }
}

impl Difference {
    /// Whether the whole interval lies on one side of zero, so that the difference is probably real.
    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}
