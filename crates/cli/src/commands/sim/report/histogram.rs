//! The finished games, by the turn and the way in which they ended.

use std::collections::BTreeMap;

use rulebound_bots::statistics::Turns;
use rulebound_bots::study::Summary;

use super::words::shares_wins;

pub struct Histogram {
    pub turns: Turns,
    /// The turns of each bin, such as "7" or "7-8".
    pub bins: Vec<String>,
    /// By winner, and then the most common first.
    pub series: Vec<Series>,
}

pub struct Series {
    /// Empty if wins can be shared, since the sets of winners are then too many to show.
    pub winner: String,
    pub reason: String,
    /// The games in each bin.
    pub games: Vec<u64>,
}

impl Histogram {
    /// `None` if no game was finished.
    pub fn new(summary: &Summary, most_bins: u32) -> Option<Self> {
        let turns = summary.totals.turns?;
        let width = (turns.last - turns.first) / most_bins + 1;
        let label = |start: u32| match start.saturating_add(width - 1).min(turns.last) {
            end if end == start => start.to_string(),
            end => format!("{start}-{end}"),
        };
        let bins: Vec<_> = (turns.first..=turns.last).step_by(width as usize).map(label).collect();

        let mut counts = BTreeMap::<(&str, &str), Vec<u64>>::new();
        for ending in &summary.totals.report.endings {
            let winner = if shares_wins(summary) { "" } else { ending.winners.first().map_or("draw", |seat| seat) };
            let games = counts.entry((winner, &ending.reason)).or_insert_with(|| vec![0; bins.len()]);
            for (turn, count) in ending.turns.range(turns.first..=turns.last) {
                games[((turn - turns.first) / width) as usize] += count;
            }
        }
        let series = counts.into_iter().map(|((winner, reason), games)| Series {
            winner: winner.to_owned(),
            reason: reason.to_owned(),
            games,
        });
        let mut series: Vec<_> = series.collect();
        series.sort_by_key(|series| (series.winner.clone(), u64::MAX - series.games.iter().sum::<u64>()));
        Some(Self { turns, bins, series })
    }

    pub fn total(&self, bin: usize) -> u64 {
        self.series.iter().map(|series| series.games[bin]).sum()
    }

    pub fn tallest(&self) -> u64 {
        (0..self.bins.len()).map(|bin| self.total(bin)).max().unwrap_or(0).max(1)
    }

    pub fn caption(&self) -> String {
        let Turns { mean, p10, median, p90, .. } = self.turns;
        format!("The median game ended on turn {median} (mean {mean:.1}), and four in five on turns {p10} to {p90}.")
    }
}

impl Series {
    pub fn name(&self) -> String {
        if self.winner.is_empty() { self.reason.clone() } else { format!("{}: {}", self.winner, self.reason) }
    }
}
