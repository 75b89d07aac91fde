//! Shares a budget among lines by successive halving. All lines meet the same samples, so that luck cancels.

use super::lines::Line;
use super::rollout::Track;

/// After this many samples, a line that is clearly no better than the first is dropped.
const FIRST_VERDICT: usize = 6;
/// In standard errors.
const CLEARLY: f32 = 2.0;
/// How far ahead of the first line another must be to replace it, in standard errors and in chance of winning.
const CONFIDENCE: f32 = 0.7;
const MARGIN: f32 = 0.002;
/// The spread that a line's lead is taken to have, with the weight of one sample.
const USUAL_SPREAD: f32 = 0.05;
/// What a line must gain for each credit by which the heuristic bot doubts it. Without this, noise picks silly moves.
const DEFERENCE: f32 = 0.004;

/// A line, and how it has done against the first in each sample.
struct Rival {
    line: Line,
    handicap: f32,
    sum: f32,
    squares: f32,
}

impl Rival {
    /// Its mean lead, less its handicap and so many standard errors.
    fn lead(&self, samples: usize, errors: f32) -> f32 {
        let count = samples.max(1) as f32;
        let mean = self.sum / count;
        let variance = (self.squares - mean * self.sum + USUAL_SPREAD * USUAL_SPREAD) / count;
        mean - self.handicap - errors * (variance.max(0.0) / count).sqrt()
    }
}

/// The first line, unless another proves better.
pub fn winner(track: &mut Track, lines: &[Line], doubt: impl Fn(Line) -> f32, nodes: u32) -> Line {
    let rival = |&line| Rival { line, handicap: DEFERENCE * doubt(line), sum: 0.0, squares: 0.0 };
    let mut rivals: Vec<_> = lines[1..].iter().map(rival).collect();
    let (rounds, mut samples) = (rivals.len().next_power_of_two().ilog2().max(1), 0);
    for round in 1..=rounds {
        while track.nodes < nodes / rounds * round && !rivals.is_empty() {
            let Some(sample) = track.sample() else { return lines[0] };
            let standard = track.score(&sample, lines[0]);
            for rival in &mut rivals {
                let lead = track.score(&sample, rival.line) - standard;
                (rival.sum, rival.squares) = (rival.sum + lead, rival.squares + lead * lead);
            }
            samples += 1;
            if samples >= FIRST_VERDICT {
                rivals.retain(|rival| rival.squares > 0.0 && rival.lead(samples, -CLEARLY) > MARGIN);
            }
        }
        rivals.sort_by(|one, other| other.lead(samples, 0.0).total_cmp(&one.lead(samples, 0.0)));
        rivals.truncate(if round < rounds { 1 << (rounds - round) } else { rivals.len() });
    }
    let leads = rivals.iter().map(|rival| (rival.line, rival.lead(samples, CONFIDENCE)));
    crate::heuristic::best(leads).filter(|&(_, lead)| lead > MARGIN).map_or(lines[0], |(line, _)| line)
}
