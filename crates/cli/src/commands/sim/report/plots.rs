//! The page's plots, as inline SVG. Their colours come from the style sheet, so that they follow light and dark.

use maud::{Markup, html};

use super::histogram::{Histogram, Series};
use super::sections::Plotted;

/// The style sheet's colours are three shades of each of three hues, and colour `n` has hue `n % 3`.
const HUES: usize = 3;
const COLOURS: usize = 9;

/// The scale of a table's column of intervals.
pub struct Axis {
    low: f64,
    high: f64,
    is_signed: bool,
}

impl Axis {
    /// `None` if there is nothing to plot.
    pub fn spanning(figures: impl Iterator<Item = Plotted>) -> Option<Self> {
        let of_figure = |figure| match figure {
            Plotted::Rate(_) => Self { low: 0.0, high: 1.0, is_signed: false },
            Plotted::Difference(difference) => {
                // A multiple of two points, so that every label is a whole number.
                let reach = (difference.high.max(-difference.low) * 50.0).ceil().max(1.0) / 50.0;
                Self { low: -reach, high: reach, is_signed: true }
            }
        };
        figures.map(of_figure).max_by(|one, other| one.high.total_cmp(&other.high))
    }

    fn x(&self, value: f64) -> String {
        format!("{:.2}%", 7.0 + 86.0 * (value - self.low) / (self.high - self.low))
    }

    fn ticks(&self) -> [f64; 5] {
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| self.low * (1.0 - share) + self.high * share)
    }

    pub fn labels(&self) -> Markup {
        let label = |tick: f64| match self.is_signed {
            true if tick == 0.0 => "0".to_owned(),
            true => format!("{:+.0}", 100.0 * tick),
            false => format!("{:.0}%", 100.0 * tick),
        };
        html! { svg aria-hidden="true" { @for tick in self.ticks() { text.middle x=(self.x(tick)) y="65%" { (label(tick)) } } } }
    }

    /// A dot with whiskers. The row's cells give the same figures as text.
    pub fn interval(&self, figure: Option<Plotted>) -> Markup {
        let mark = figure.map(|figure| match figure {
            Plotted::Rate(rate) => (rate.low, rate.rate.unwrap_or(0.0), rate.high, "c0"),
            Plotted::Difference(it) if it.low > 0.0 => (it.low, it.estimate, it.high, "c0"),
            Plotted::Difference(it) if it.high < 0.0 => (it.low, it.estimate, it.high, "c1"),
            Plotted::Difference(it) => (it.low, it.estimate, it.high, "unclear"),
        });
        html! {
            svg aria-hidden="true" {
                @for (index, tick) in self.ticks().into_iter().enumerate() {
                    line.grid.centre[index == 2] x1=(self.x(tick)) x2=(self.x(tick)) y1="0" y2="100%" {}
                }
                @if let Some((low, value, high, colour)) = mark {
                    g class=(colour) {
                        line.whisker x1=(self.x(low)) x2=(self.x(high)) y1="50%" y2="50%" {}
                        circle cx=(self.x(value)) cy="50%" r="4" {}
                    }
                }
            }
        }
    }
}

/// Stacked bars, with a key.
pub fn histogram(histogram: &Histogram) -> Markup {
    const LEFT: f64 = 64.0;
    const WIDTH: f64 = 830.0;
    const BOTTOM: f64 = 230.0;
    const HEIGHT: f64 = 205.0;
    const MOST_LABELS: usize = 20;

    let step = round_step(histogram.tallest());
    let steps = histogram.tallest().div_ceil(step);
    let y = |games: u64| BOTTOM - HEIGHT * games as f64 / (steps * step) as f64;
    let bin_width = WIDTH / histogram.bins.len() as f64;
    let x = |bin: usize, share: f64| LEFT + bin_width * (bin as f64 + share);
    let (colours, number) = (colours(histogram), |value: f64| format!("{value:.1}"));
    html! {
        ul.key {
            @for (series, colour) in histogram.series.iter().zip(&colours) {
                li { span class=(colour) { "■ " } (series.name()) }
            }
        }
        div.scroll {
            svg.histogram viewBox="0 0 900 275" role="img" aria-label=(histogram.caption()) {
                text x="0" y="12" { "games" }
                @for games in (0..=steps).map(|index| index * step) {
                    line.grid x1=(LEFT) x2=(LEFT + WIDTH) y1=(number(y(games))) y2=(number(y(games))) {}
                    text.end x=(LEFT - 8.0) y=(number(y(games) + 4.0)) { (games) }
                }
                @for (bin, turns) in histogram.bins.iter().enumerate() {
                    @for (index, series) in histogram.series.iter().enumerate().filter(|(_, it)| it.games[bin] > 0) {
                        @let below: u64 = histogram.series[..index].iter().map(|lower| lower.games[bin]).sum();
                        @let top = y(below + series.games[bin]);
                        rect class=(colours[index]) x=(number(x(bin, 0.08))) width=(number(bin_width * 0.84))
                            y=(number(top)) height=(number(y(below) - top)) {
                            title { "turn " (turns) ", " (series.name()) ": " (series.games[bin]) }
                        }
                    }
                    @if bin % histogram.bins.len().div_ceil(MOST_LABELS) == 0 {
                        text.middle x=(number(x(bin, 0.5))) y=(BOTTOM + 18.0) { (turns) }
                    }
                }
                text.middle x=(LEFT + WIDTH / 2.0) y=(BOTTOM + 40.0) { "turn" }
            }
        }
    }
}

/// Each series' class: a hue for each winner and a shade for each reason, or with no winners a colour for each reason.
fn colours(histogram: &Histogram) -> Vec<String> {
    let colour = |(index, series): (usize, &Series)| {
        let shade = histogram.series[..index].iter().filter(|earlier| earlier.winner == series.winner).count();
        match series.winner.as_str() {
            "" => index,
            "corp" => HUES * shade,
            "runner" => HUES * shade + 1,
            _ => HUES * shade + 2,
        }
    };
    histogram.series.iter().enumerate().map(|series| format!("c{}", colour(series) % COLOURS)).collect()
}

/// The least of 1, 2, 5, 10, 20 and so on that reaches `tallest` in five steps.
fn round_step(tallest: u64) -> u64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| step * 5 >= tallest).unwrap_or(tallest)
}
