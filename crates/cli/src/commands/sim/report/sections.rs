//! The report's tables, in a form that both the terminal and the page can show.

use std::collections::BTreeSet;

use rulebound_bots::EndingCount;
use rulebound_bots::statistics::{Difference, Rate, Turns};
use rulebound_bots::study::{CardFigures, Design, Standing, Summary};

use super::words::{NO_FIGURE, interval, percent, points, shares_wins};

pub struct Table {
    pub title: String,
    /// The first column holds names, and the others figures.
    pub header: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    pub cells: Vec<String>,
    /// It breaks down the row above.
    pub is_detail: bool,
    pub plotted: Option<Plotted>,
}

/// The figure of a row that the page draws.
#[derive(Clone, Copy)]
pub enum Plotted {
    Rate(Rate),
    Difference(Difference),
}

/// The Corp's win rate in each matchup of a gauntlet. Both sides are in the order of the ranking.
pub struct Matrix<'a> {
    pub runners: Vec<&'a str>,
    pub corps: Vec<(&'a str, Vec<Rate>)>,
}

impl Table {
    pub fn new(title: impl Into<String>, header: &[&str], rows: Vec<Row>) -> Self {
        Self { title: title.into(), header: header.iter().map(|&name| name.to_owned()).collect(), rows }
    }
}

fn median(turns: Option<Turns>) -> String {
    turns.map_or(NO_FIGURE.to_owned(), |turns| turns.median.to_string())
}

fn rate_row(name: &str, rate: Rate, turns: Option<Turns>) -> Row {
    let cells = vec![name.to_owned(), rate.count.to_string(), percent(rate), interval(rate), median(turns)];
    Row { cells, is_detail: false, plotted: rate.rate.map(|_| Plotted::Rate(rate)) }
}

/// Who won, and how.
pub fn results(summary: &Summary) -> Table {
    let (report, mut rows) = (&summary.totals.report, Vec::new());
    let mut add = |name: &str, games: u64, is_counted: &dyn Fn(&EndingCount) -> bool| {
        let row = |name: &str, endings: &[&EndingCount]| {
            let count = endings.iter().map(|ending| ending.games).sum();
            rate_row(name, Rate::new(count, games), Turns::of(endings.iter().copied()))
        };
        let endings: Vec<_> = report.endings.iter().filter(|ending| is_counted(ending)).collect();
        rows.push(row(name, &endings));
        for reason in endings.iter().map(|ending| &ending.reason).collect::<BTreeSet<_>>() {
            let alike: Vec<_> = endings.iter().copied().filter(|ending| ending.reason == *reason).collect();
            rows.push(Row { is_detail: true, ..row(reason, &alike) });
        }
    };
    for (seat, &games) in &report.seated {
        let share = if games < report.games { format!(" (of {games})") } else { String::new() };
        add(&format!("{seat} wins{share}"), games, &|ending| ending.winners.contains(seat));
    }
    // A shared win counts for each winner above, so those rows do not add up to the games.
    if shares_wins(summary) {
        add("games won", report.games, &|ending| !ending.winners.is_empty());
    }
    add("draws", report.games, &|ending| ending.winners.is_empty());
    rows.push(rate_row("unfinished", Rate::new(report.unfinished, report.games), None));

    let mut table = Table::new("How games ended", &["result", "games", "share", "95% interval", "median turn"], rows);
    // An A/B test has each deal twice, so an interval of all its games would be too narrow.
    if summary.plan.design == Design::Ab {
        table.header.remove(3);
        for row in &mut table.rows {
            row.cells.remove(3);
            row.plotted = None;
        }
    }
    table
}

/// A table for each side of a gauntlet, or one of the two versions.
pub fn rankings(summary: &Summary) -> Vec<Table> {
    let table = |standings: &[Standing]| {
        let rows = standings.iter().map(|standing| rate_row(standing.deck, standing.win_rate, standing.turns));
        let title = match (summary.plan.design, standings[0].seat) {
            (Design::Ab, _) => "The two versions",
            (_, "corp") => "Corp decks, best first",
            _ => "Runner decks, best first",
        };
        Table::new(title, &["deck", "wins", "win rate", "95% interval", "median turn"], rows.collect())
    };
    let sides = summary.ranking.chunk_by(|one, other| one.seat == other.seat);
    sides.filter(|_| summary.plan.design != Design::Match).map(table).collect()
}

pub fn matrix<'a>(summary: &'a Summary) -> Option<Matrix<'a>> {
    let decks =
        |seat| summary.ranking.iter().filter(move |standing| standing.seat == seat).map(|standing| standing.deck);
    let row = |corp: &'a str| {
        let own: Vec<_> = summary.matchups.iter().filter(|matchup| matchup.deck == corp).collect();
        let against = |runner| own.iter().find(|matchup| matchup.opponent == runner);
        (corp, decks("runner").filter_map(against).map(|matchup| matchup.figures.win_rate("corp")).collect())
    };
    (summary.plan.design == Design::Gauntlet)
        .then(|| Matrix { runners: decks("runner").collect(), corps: decks("corp").map(row).collect() })
}

/// An A/B test against each opponent, and against them all.
pub fn differences(summary: &Summary) -> Option<Table> {
    let comparison = summary.comparison.as_ref()?;
    let opponents = summary.plan.decks.iter().skip(2).map(|deck| deck.name.as_str());
    let each = opponents.zip(comparison.pairs_by_opponent.iter().copied());
    let all = (comparison.pairs_by_opponent.len() > 1).then_some(("all opponents", comparison.pairs));
    let rows = each.chain(all).map(|(opponent, pairs)| {
        let [a, b] = [pairs.only_a, pairs.only_b].map(|only| percent(Rate::new(pairs.both + only, pairs.total())));
        let [difference, range] = points(pairs.difference());
        let cells = vec![opponent.to_owned(), a, b, difference, range];
        Row { cells, is_detail: false, plotted: pairs.difference().map(Plotted::Difference) }
    });
    let header = ["against", "A wins", "B wins", "B minus A", "95% interval"];
    Some(Table::new("The difference, in points of win rate", &header, rows.collect()))
}

/// A table for each deck, with the cards that it most likes to see early at the top.
pub fn cards(summary: &Summary) -> Vec<Table> {
    let row = |card: &CardFigures| {
        let name = card.copies.map_or(card.title.clone(), |copies| format!("{copies} {}", card.title));
        let [difference, range] = points(card.difference);
        let star = if card.difference.is_some_and(Difference::excludes_zero) { "* " } else { "" };
        let rates = [card.drawn, card.played, card.won_with, card.won_without].map(percent);
        let cells = [name].into_iter().chain(rates).chain([format!("{star}{difference}"), range]).collect();
        Row { cells, is_detail: false, plotted: card.difference.map(Plotted::Difference) }
    };
    let table = |cards: &[CardFigures]| {
        let gain = |card: &CardFigures| card.difference.map_or(f64::NEG_INFINITY, |difference| difference.estimate);
        let mut sorted: Vec<_> = cards.iter().collect();
        sorted.sort_by(|one, other| gain(other).total_cmp(&gain(one)));
        let header = ["card", "drawn", "played", "with", "without", "difference", "95% interval"];
        Table::new(format!("Cards of {}", cards[0].deck), &header, sorted.into_iter().map(row).collect())
    };
    summary.cards.chunk_by(|one, other| (one.deck, one.seat) == (other.deck, other.seat)).map(table).collect()
}
