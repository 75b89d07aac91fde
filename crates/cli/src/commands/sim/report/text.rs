//! The report for a terminal.

use std::iter::once;

use rulebound_bots::Report;
use rulebound_bots::statistics::Rate;
use rulebound_bots::study::Summary;
use unicode_width::UnicodeWidthStr;

use super::histogram::Histogram;
use super::sections::{self, Matrix, Row, Table};
use super::{Presentation, words};
use crate::output::counted;

const MOST_BINS: u32 = 12;
const LONGEST_BAR: u64 = 20;
/// A wider matrix has its columns numbered.
const WIDEST_MATRIX: usize = 120;

pub fn render(summary: &Summary, Presentation { elapsed, prints_cards }: Presentation) -> String {
    let Report { games, decisions, .. } = summary.totals.report;
    let mut blocks = vec![[vec![words::title(summary), summary.note.clone()], words::scope(summary)].concat()];
    if games > 0 {
        if let Some(comparison) = &summary.comparison {
            blocks.push(once(words::verdict(comparison)).chain(words::grounds(comparison)).collect());
        }
        blocks.extend(sections::differences(summary).iter().chain(&sections::rankings(summary)).map(lines));
        blocks.extend(sections::matrix(summary).as_ref().map(matrix));
        blocks.push(lines(&sections::results(summary)));
        blocks.extend(Histogram::new(summary, MOST_BINS).as_ref().map(histogram));
        if let Some(early_draws) = summary.early_draws.filter(|_| prints_cards) {
            blocks.extend(sections::cards(summary).iter().map(lines));
            blocks.push(words::card_notes(early_draws).to_vec());
        }
    }
    let pace = match elapsed.filter(|_| games > 0).map(|elapsed| elapsed.as_secs_f64()) {
        None => counted(games, "game"),
        Some(seconds) => format!(
            "{} in {seconds:.2} s: {:.1} games a second, {:.0} decisions a second, {:.1} decisions a game",
            counted(games, "game"),
            games as f64 / seconds,
            decisions as f64 / seconds,
            decisions as f64 / games as f64
        ),
    };
    blocks.push(once(pace).chain(words::checks(summary)).collect());
    blocks.iter().map(|block| block.join("\n")).collect::<Vec<_>>().join("\n\n") + "\n"
}

/// A table's title, header and rows, in aligned columns.
fn lines(table: &Table) -> Vec<String> {
    let indented = |row: &Row| {
        let mut cells = row.cells.clone();
        cells.iter_mut().take(row.is_detail.into()).for_each(|name| name.insert_str(0, "  "));
        cells
    };
    let rows: Vec<_> = once(table.header.clone()).chain(table.rows.iter().map(indented)).collect();
    let widest = |column| rows.iter().filter_map(|cells| cells.get(column)).map(|cell: &String| cell.width()).max();
    let widths: Vec<_> = (0..table.header.len()).filter_map(widest).collect();
    let line = |cells: &Vec<String>| {
        let padded = cells.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let space = " ".repeat(width - cell.width());
            if column == 0 { format!("{cell}{space}") } else { format!("{space}{cell}") }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    once(table.title.clone()).chain(rows.iter().map(line)).collect()
}

fn plain_row(name: &str, figures: impl IntoIterator<Item = String>) -> Row {
    Row { cells: once(name.to_owned()).chain(figures).collect(), ..Row::default() }
}

fn matrix(Matrix { runners, corps }: &Matrix) -> Vec<String> {
    let cell = |rate: &Rate| format!("{} ({:.0}-{:.0})", words::percent(*rate), 100.0 * rate.low, 100.0 * rate.high);
    let with_columns = |columns: &[&str]| {
        let rows = corps.iter().map(|(corp, rates)| plain_row(corp, rates.iter().map(cell))).collect();
        lines(&Table::new("The Corp's win rate in each matchup (95% interval)", &[&["deck"], columns].concat(), rows))
    };
    let named = with_columns(runners);
    if named.iter().all(|line| line.width() <= WIDEST_MATRIX) {
        return named;
    }
    let numbers: Vec<_> = (1..=runners.len()).map(|number| format!("[{number}]")).collect();
    let key = numbers.iter().zip(runners).map(|(number, runner)| format!("{number} {runner}"));
    with_columns(&Vec::from_iter(numbers.iter().map(String::as_str))).into_iter().chain(key).collect()
}

fn histogram(histogram: &Histogram) -> Vec<String> {
    let names: Vec<_> = histogram.series.iter().map(|series| series.name()).collect();
    let header: Vec<_> = once("turn").chain(names.iter().map(String::as_str)).chain([""]).collect();
    let row = |(bin, turns): (usize, &String)| {
        let bar = "#".repeat((histogram.total(bin) * LONGEST_BAR).div_ceil(histogram.tallest()) as usize);
        let games = histogram.series.iter().map(|series| series.games[bin].to_string());
        plain_row(turns, games.chain([format!("{bar:<width$}", width = LONGEST_BAR as usize)]))
    };
    let table = Table::new("When games ended", &header, histogram.bins.iter().enumerate().map(row).collect());
    lines(&table).into_iter().chain([histogram.caption()]).collect()
}
