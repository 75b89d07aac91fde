//! The report as one table, with a row for each figure.

use rulebound_bots::statistics::{Difference, Pairs, Rate, Verdict};
use rulebound_bots::study::{Figures, Summary};
use serde::{Serialize, Serializer};

use crate::Failure;

#[derive(Clone, Copy, Default, Serialize)]
struct Line<'a> {
    measure: &'a str,
    deck: Text<'a>,
    opponent: Text<'a>,
    seat: Text<'a>,
    card: Text<'a>,
    detail: Text<'a>,
    turn: Option<u32>,
    count: Option<u64>,
    games: Option<u64>,
    value: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    played_by: Text<'a>,
}

/// Text that may come from anyone's deck or card.
#[derive(Clone, Copy, Default)]
struct Text<'a>(&'a str);

impl Serialize for Text<'_> {
    /// An apostrophe keeps a spreadsheet from running the text as a formula.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.0.replace(char::is_control, " ");
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
        serializer.collect_str(&format_args!("{}{text}", if is_formula { "'" } else { "" }))
    }
}

impl<'a> Line<'a> {
    fn count(self, measure: &'a str, count: u64, games: u64) -> Self {
        let value = Rate::new(count, games).rate;
        Self { measure, count: Some(count), games: Some(games), value, ..self }
    }

    fn rate(self, measure: &'a str, rate: Rate) -> Self {
        let [low, high] = [rate.low, rate.high].map(|end| rate.rate.and(Some(end)));
        Self { low, high, ..self.count(measure, rate.count, rate.games) }
    }

    fn difference(self, measure: &'a str, games: u64, difference: Option<Difference>) -> Self {
        let (value, low, high) =
            (difference.map(|it| it.estimate), difference.map(|it| it.low), difference.map(|it| it.high));
        Self { measure, games: Some(games), value, low, high, ..self }
    }
}

struct Sheet {
    writer: csv::Writer<Vec<u8>>,
    /// It is on every row, so that no sorting or filtering loses it.
    played_by: String,
}

impl Sheet {
    fn add(&mut self, line: Line) -> csv::Result<()> {
        self.writer.serialize(Line { played_by: Text(&self.played_by), ..line })
    }

    fn add_summary(&mut self, summary: &Summary) -> csv::Result<()> {
        let blank = Line::default();
        self.add(Line { measure: "note", detail: Text(&summary.note), ..blank })?;
        for note in super::words::scope(summary) {
            self.add(Line { measure: "note", detail: Text(&note), ..blank })?;
        }
        if let Some(comparison) = &summary.comparison {
            self.add_pairs(blank, comparison.pairs)?;
            for (opponent, &pairs) in summary.plan.decks.iter().skip(2).zip(comparison.pairs_by_opponent) {
                self.add_pairs(Line { opponent: Text(&opponent.name), ..blank }, pairs)?;
            }
        }
        for standing in &summary.ranking {
            let about = Line { deck: Text(standing.deck), seat: Text(standing.seat), ..blank };
            self.add(about.rate("deck_win_rate", standing.win_rate))?;
        }
        if summary.matchups.is_empty() {
            let name = |place: usize| Text(summary.plan.decks.get(place).map_or("", |deck| &deck.name));
            self.add_matchup(Line { deck: name(0), opponent: name(1), ..blank }, &summary.totals)?;
        }
        for matchup in &summary.matchups {
            self.add_matchup(
                Line { deck: Text(matchup.deck), opponent: Text(matchup.opponent), ..blank },
                &matchup.figures,
            )?;
        }
        for card in &summary.cards {
            let about = Line { deck: Text(card.deck), seat: Text(card.seat), card: Text(&card.title), ..blank };
            self.add(about.rate("card_drawn", card.drawn))?;
            self.add(about.rate("card_played", card.played))?;
            self.add(about.rate("card_won_with", card.won_with))?;
            self.add(about.rate("card_won_without", card.won_without))?;
            self.add(about.difference("card_difference", card.drawn.games, card.difference))?;
        }
        Ok(())
    }

    fn add_matchup(&mut self, about: Line, Figures { report, win_rates, .. }: &Figures) -> csv::Result<()> {
        for (seat, &rate) in win_rates {
            self.add(Line { seat: Text(seat), ..about }.rate("win_rate", rate))?;
        }
        self.add(about.rate("draws", Rate::new(report.draws, report.games)))?;
        self.add(about.rate("unfinished", Rate::new(report.unfinished, report.games)))?;
        for ending in &report.endings {
            let winners = ending.winners.join(" and ");
            let about = Line { seat: Text(&winners), detail: Text(&ending.reason), ..about };
            self.add(about.rate("ending", Rate::new(ending.games, report.games)))?;
            for (&turn, &games) in &ending.turns {
                self.add(Line { turn: Some(turn), ..about }.count("ending_turn", games, report.games))?;
            }
        }
        Ok(())
    }

    fn add_pairs(&mut self, about: Line, pairs: Pairs) -> csv::Result<()> {
        let verdict = match pairs.verdict() {
            Verdict::AIsBetter => "A is better",
            Verdict::BIsBetter => "B is better",
            Verdict::NotClear => "not clear",
        };
        self.add(Line { detail: Text(verdict), ..about }.difference("b_minus_a", pairs.total(), pairs.difference()))?;
        self.add(Line { measure: "p_value", value: Some(pairs.p_value()), ..about })?;
        self.add(about.count("only_a_won", pairs.only_a, pairs.total()))?;
        self.add(about.count("only_b_won", pairs.only_b, pairs.total()))
    }
}

pub fn render(summary: &Summary) -> Result<String, Failure> {
    let played_by = format!("bots ({})", summary.plan.players());
    let mut sheet = Sheet { writer: csv::Writer::from_writer(Vec::new()), played_by };
    sheet.add_summary(summary).map_err(Failure::new)?;
    String::from_utf8(sheet.writer.into_inner().map_err(Failure::new)?).map_err(Failure::new)
}
