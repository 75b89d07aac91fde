//! The report as one page, with no script and nothing to fetch. `maud` escapes every name.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use rulebound_bots::statistics::Rate;
use rulebound_bots::study::{DeckList, Summary};

use super::histogram::Histogram;
use super::plots::{self, Axis};
use super::sections::{self, Matrix, Table};
use super::words;
use crate::output::counted;

const STYLE: &str = include_str!("report.css");
const MOST_BINS: u32 = 40;
/// With more decks than this, each one's cards are folded away.
const MOST_OPEN_DECKS: usize = 2;

pub fn render(summary: &Summary) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (words::title(summary)) " (bots' results)" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (words::title(summary)) }
                p.notice { (summary.note) }
                @for line in words::scope(summary) { p.quiet { (line) } }
                @if summary.totals.report.games > 0 { (findings(summary)) }
                (background(summary))
            }
        }
    };
    page.into_string() + "\n"
}

fn findings(summary: &Summary) -> Markup {
    let cards = sections::cards(summary);
    html! {
        @if let Some(comparison) = &summary.comparison {
            p.verdict { (words::verdict(comparison)) }
            @for line in words::grounds(comparison) { p { (line) } }
        }
        @for part in sections::differences(summary).iter().chain(&sections::rankings(summary)) { (section(part)) }
        @if let Some(matrix) = sections::matrix(summary) { (heat_map(&matrix)) }
        (section(&sections::results(summary)))
        @if let Some(histogram) = Histogram::new(summary, MOST_BINS) {
            h2 { "When games ended" }
            p { (histogram.caption()) }
            (plots::histogram(&histogram))
        }
        @if let Some(early_draws) = summary.early_draws {
            h2 { "Cards" }
            @for line in words::card_notes(early_draws) { p.quiet { (line) } }
            @for deck in &cards {
                details open[cards.len() <= MOST_OPEN_DECKS] { summary { (deck.title) } (table(deck)) }
            }
        }
    }
}

fn background(summary: &Summary) -> Markup {
    html! {
        h2 { "About these figures" }
        p {
            "Each interval is a 95% confidence interval: Wilson's for a rate, Newcombe's for a card's difference, and "
            "Bonett and Price's for an A/B difference, whose verdict is McNemar's exact test. They measure the luck "
            "of the deal, and not how far bots are from people."
        }
        @for deck in summary.plan.decks.iter().filter(|deck| deck.identity.is_some()) { (deck_list(deck)) }
        p.quiet { (counted(summary.totals.report.games, "game")) ", played by Rulebound " (summary.plan.release) }
        @for line in words::checks(summary) { p.quiet { (line) } }
    }
}

fn deck_list(deck: &DeckList) -> Markup {
    html! {
        details {
            summary { "List of " (deck.name) }
            p { (deck.identity.as_deref().unwrap_or_default()) }
            ul.list { @for (title, copies) in &deck.cards { li { (copies) " " (title) } } }
        }
    }
}

fn section(part: &Table) -> Markup {
    html! { h2 { (part.title) } (table(part)) }
}

fn table(Table { header, rows, .. }: &Table) -> Markup {
    let axis = Axis::spanning(rows.iter().filter_map(|row| row.plotted));
    html! {
        div.scroll {
            table {
                thead {
                    tr {
                        @for name in header { th scope="col" { (name) } }
                        @if let Some(axis) = &axis { td.plot { (axis.labels()) } }
                    }
                }
                tbody {
                    @for row in rows {
                        tr.detail[row.is_detail] {
                            @for name in row.cells.iter().take(1) { th scope="row" { (name) } }
                            @for figure in row.cells.iter().skip(1) { td { (figure) } }
                            @if let Some(axis) = &axis { td.plot { (axis.interval(row.plotted)) } }
                        }
                    }
                }
            }
        }
    }
}

fn heat_map(Matrix { runners, corps }: &Matrix) -> Markup {
    let shade = |rate: &Rate| {
        let lead = rate.rate.unwrap_or(0.5) - 0.5;
        let colour = if lead > 0.0 { "--c0" } else { "--c1" };
        format!("background: color-mix(in srgb, var({colour}) {:.0}%, transparent)", 110.0 * lead.abs())
    };
    html! {
        h2 { "The Corp's win rate in each matchup" }
        p.quiet { "Rows are Corp decks. Blue favours the Corp and orange the Runner. Under each rate is its interval." }
        div.scroll {
            table.matrix {
                thead { tr { td {} @for runner in runners { th scope="col" { (runner) } } } }
                tbody {
                    @for (corp, rates) in corps {
                        tr {
                            th scope="row" { (corp) }
                            @for rate in rates {
                                td style=(shade(rate)) { (words::percent(*rate)) small { (words::interval(*rate)) } }
                            }
                        }
                    }
                }
            }
        }
    }
}
