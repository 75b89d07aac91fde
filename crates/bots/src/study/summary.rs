//! The rates and intervals that follow from a study's counts.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::stored::FORMAT;
use super::{DeckList, Design, GameRange, Matchup, Plan, Study};
use crate::statistics::{Difference, Pairs, Rate, Turns, Verdict};
use crate::{CardCounts, Name, Report};

/// The least difference in win rate that an A/B test is likely to be run for.
pub const SMALL_DIFFERENCE: f64 = 0.02;

/// A study with its rates and intervals. It serialises as the JSON report of `rulebound sim`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary<'a> {
    /// Says whose results these are.
    pub note: String,
    /// Over all matchups.
    #[serde(flatten)]
    pub totals: Figures,
    /// The Corp's decks and then the Runner's, best first. In an A/B test, A and then B.
    pub ranking: Vec<Standing<'a>>,
    /// By deck, in the order of `ranking`, and then by title.
    pub cards: Vec<CardFigures<'a>>,
    /// See [`Study::early_draws`].
    pub early_draws: Option<u8>,
    /// Only in an A/B test.
    pub comparison: Option<Comparison<'a>>,
    /// Empty for a single match.
    pub matchups: Vec<MatchupFigures<'a>>,
    /// The version of the JSON.
    pub format: u32,
    /// See [`Study::plan`].
    pub plan: &'a Plan,
    /// See [`Study::ranges`].
    pub ranges: &'a [GameRange],
    /// See [`Study::gaps`].
    pub gaps: Vec<Range<u64>>,
}

/// Some games' counts, and the rates that follow from them.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    /// The counts.
    #[serde(flatten)]
    pub report: Report,
    /// Out of the games in which the seat played, drawn and unfinished ones included.
    pub win_rates: BTreeMap<Name, Rate>,
    /// When the finished games ended.
    pub turns: Option<Turns>,
}

/// The games of one deck against one opponent.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct MatchupFigures<'a> {
    /// The Corp's deck, or the version of an A/B test.
    pub deck: &'a str,
    pub seat: &'a str,
    pub opponent: &'a str,
    pub seed: u64,
    #[serde(flatten)]
    pub figures: Figures,
}

/// A deck's result against all its opponents.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Standing<'a> {
    pub deck: &'a str,
    pub seat: &'a str,
    pub win_rate: Rate,
    pub turns: Option<Turns>,
}

/// How one card of one deck did.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the others are as in `CardCounts`")]
pub struct CardFigures<'a> {
    pub deck: &'a str,
    pub seat: &'a str,
    pub title: String,
    /// `None` in a random deck.
    pub copies: Option<u32>,
    /// Out of the games in which the deck held the card.
    pub drawn: Rate,
    pub played: Rate,
    pub times_drawn: u64,
    pub times_played: u64,
    /// The deck's win rate with a copy in the early draws, and with none.
    pub won_with: Rate,
    pub won_without: Rate,
    /// `won_with` less `won_without`.
    pub difference: Option<Difference>,
}

/// The outcome of an A/B test.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the others are as in `Pairs`")]
pub struct Comparison<'a> {
    pub verdict: Verdict,
    /// B's win rate less A's.
    pub difference: Option<Difference>,
    pub p_value: f64,
    pub pairs: Pairs,
    /// The pairs that only one version won.
    pub discordance: Rate,
    /// While the verdict is not clear, the games for each matchup that would probably show the difference that was seen,
    /// and one of [`SMALL_DIFFERENCE`].
    pub games_needed: Option<u64>,
    pub games_needed_for_2_points: Option<u64>,
    /// The copies of each title that B has more than A.
    pub changes: BTreeMap<String, i64>,
    pub pairs_by_opponent: &'a [Pairs],
}

impl Figures {
    fn of(report: Report) -> Self {
        let rate = |((seat, &wins), &games): ((&Name, &u64), &u64)| (seat.clone(), Rate::new(wins, games));
        let win_rates = report.wins.iter().zip(report.seated.values()).map(rate).collect();
        Self { win_rates, turns: Turns::of(&report.endings), report }
    }

    /// A rate of no games, for a seat that never played.
    pub fn win_rate(&self, seat: &str) -> Rate {
        self.win_rates.get(seat).copied().unwrap_or_else(|| Rate::new(0, 0))
    }
}

impl<'a> CardFigures<'a> {
    fn of(deck: &'a DeckList, title: String, counts: CardCounts) -> Self {
        let won_with = Rate::new(counts.early_wins, counts.early);
        let won_without = Rate::new(counts.wins - counts.early_wins, counts.games - counts.early);
        Self {
            deck: &deck.name,
            seat: &deck.seat,
            copies: deck.cards.get(&title).copied(),
            title,
            drawn: Rate::new(counts.drawn, counts.games),
            played: Rate::new(counts.played, counts.games),
            times_drawn: counts.times_drawn,
            times_played: counts.times_played,
            won_with,
            won_without,
            difference: won_with.minus(won_without),
        }
    }
}

impl Study {
    /// Works out the rates and intervals.
    pub fn summary(&self) -> Summary<'_> {
        let is_single = self.plan.design == Design::Match;
        let mut totals = self.pooled(|_| true);
        if !is_single {
            // They would mix the cards of different decks.
            totals.card_counts.clear();
        }
        let mut totals = Figures::of(totals);
        if self.plan.design == Design::Ab {
            // Each deal is in them twice, so their intervals would be too narrow.
            totals.win_rates.clear();
        }
        let (mut ranking, mut cards) = (Vec::new(), Vec::new());
        for (deck, mut figures) in self.ranked_decks() {
            let (win_rate, turns) = (figures.win_rate(&deck.seat), figures.turns);
            ranking.push(Standing { deck: &deck.name, seat: &deck.seat, win_rate, turns });
            let counts = figures.report.card_counts.remove(deck.seat.as_str()).unwrap_or_default();
            cards.extend(counts.into_iter().map(|(title, counts)| CardFigures::of(deck, title, counts)));
        }
        Summary {
            note: format!(
                "These are the results of bots ({}), not of people. They misplay some cards that people use well.",
                self.plan.players()
            ),
            totals,
            ranking,
            cards,
            early_draws: self.early_draws,
            comparison: self.comparison(),
            matchups: if is_single { Vec::new() } else { self.matchup_figures() },
            format: FORMAT,
            plan: &self.plan,
            ranges: &self.ranges,
            gaps: self.gaps(),
        }
    }

    fn pooled(&self, is_wanted: impl Fn(Matchup) -> bool) -> Report {
        let wanted = self.plan.matchups().zip(&self.reports).filter(|&(matchup, _)| is_wanted(matchup));
        wanted.map(|(_, report)| report.clone()).fold(Report::default(), Report::then)
    }

    fn ranked_decks(&self) -> Vec<(&DeckList, Figures)> {
        let of_deck = |place| self.pooled(|matchup| matchup.decks.is_some_and(|decks| decks.contains(&place)));
        let decks = self.plan.decks.iter().enumerate().map(|(place, deck)| (deck, Figures::of(of_deck(place))));
        // An opponent plays each deal of an A/B test twice, so an interval of its games would be too narrow.
        if self.plan.design == Design::Ab {
            return decks.take(2).collect();
        }
        let mut decks: Vec<_> = decks.collect();
        // The decks of one side have all played as many games.
        decks.sort_by_key(|&(deck, ref figures)| (&deck.seat, u64::MAX - figures.win_rate(&deck.seat).count));
        decks
    }

    fn matchup_figures(&self) -> Vec<MatchupFigures<'_>> {
        let figures = |(matchup, report): (Matchup, &Report)| {
            let [deck, opponent] = matchup.decks?.map(|place| &self.plan.decks[place]);
            let (seed, figures) = (self.plan.seed_of(matchup), Figures::of(report.clone()));
            Some(MatchupFigures { deck: &deck.name, seat: &deck.seat, opponent: &opponent.name, seed, figures })
        };
        self.plan.matchups().zip(&self.reports).filter_map(figures).collect()
    }

    fn comparison(&self) -> Option<Comparison<'_>> {
        let (Design::Ab, [a, b, opponents @ ..]) = (self.plan.design, self.plan.decks.as_slice()) else { return None };
        let mut pairs = Pairs::default();
        self.pairs.iter().for_each(|&more| pairs.add(more));
        let (verdict, difference) = (pairs.verdict(), pairs.difference());
        let needed = |difference| {
            let needed = pairs.needed_for(difference).filter(|_| verdict == Verdict::NotClear)?;
            Some(needed.div_ceil(opponents.len() as u64))
        };
        Some(Comparison {
            verdict,
            difference,
            p_value: pairs.p_value(),
            pairs,
            discordance: Rate::new(pairs.discordant(), pairs.total()),
            games_needed: difference.and_then(|difference| needed(difference.estimate)),
            games_needed_for_2_points: needed(SMALL_DIFFERENCE),
            changes: a.changes_to(b),
            pairs_by_opponent: &self.pairs,
        })
    }
}
