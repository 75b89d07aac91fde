//! Estimates from counts of games. Every interval is a 95% confidence interval.

mod pairs;
mod rate;
mod turns;

pub use pairs::{Pairs, Verdict};
pub use rate::{Difference, Rate};
pub use turns::Turns;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;
