//! Plays a study.

use std::collections::BTreeMap;
use std::ops::Range;

use rulebound_core::audit::Depth;
use rulebound_core::{Dice, Game, Lists, LoadError};

use super::{DeckList, Design, GameRange, Matchup, Plan, Study};
use crate::runner::play_rounds;
use crate::statistics::Pairs;
use crate::{BotKind, Hooks, Match, MatchError, Measured, Report};

type MakeSetup<G> = Box<dyn Fn(&mut Dice) -> Result<<G as Game>::Setup, LoadError> + Send + Sync>;

/// Who meets whom.
pub struct Field<G: Game> {
    design: Design,
    decks: Vec<DeckList>,
    settings: BTreeMap<String, String>,
    left_out: Vec<String>,
    lists: Lists,
    /// One for each matchup.
    setups: Vec<MakeSetup<G>>,
}

/// How each matchup is played. The fields are those of a [`Match`].
#[expect(missing_docs, reason = "`Match` describes them")]
pub struct Schedule<'a, G: Game> {
    pub bots: &'a [BotKind<G>],
    pub seed: u64,
    pub games: Range<u64>,
    pub threads: usize,
    pub move_limit: u64,
    pub audit: Option<Depth>,
}

impl<G: Measured> Field<G> {
    /// One match of a game with no decks. [`Field::with_setting`] says what `setup` makes.
    pub fn single(setup: impl Fn(&mut Dice) -> Result<G::Setup, LoadError> + Send + Sync + 'static) -> Self {
        Self { setups: vec![Box::new(setup)], ..Self::new(Design::Match, Vec::new()) }
    }

    pub(super) fn new(design: Design, decks: Vec<DeckList>) -> Self {
        Self {
            design,
            decks,
            settings: BTreeMap::new(),
            left_out: Vec::new(),
            lists: Lists::Closed,
            setups: Vec::new(),
        }
    }

    pub(super) fn add_setup(
        &mut self,
        setup: impl Fn(&mut Dice) -> Result<G::Setup, LoadError> + Send + Sync + 'static,
    ) {
        self.setups.push(Box::new(setup));
    }

    /// Notes something that changes the games, so that studies that differ in it are not merged.
    #[must_use]
    pub fn with_setting(mut self, name: &str, value: impl ToString) -> Self {
        self.settings.insert(name.to_owned(), value.to_string());
        self
    }

    /// Tells each bot what the other's deck holds.
    #[must_use]
    pub fn with_open_lists(self) -> Self {
        Self { lists: Lists::Open, ..self }.with_setting("lists", "open")
    }

    /// Notes the files that gave no deck, so that the report can name them.
    #[must_use]
    pub fn leaving_out(self, left_out: Vec<String>) -> Self {
        Self { left_out, ..self }
    }

    /// In the order in which a study reports on them.
    pub fn matchups(&self) -> impl Iterator<Item = Matchup> + use<G> {
        self.design.matchups(&self.decks)
    }

    /// What a study of this schedule would store, without playing it.
    pub fn plan(&self, schedule: &Schedule<G>) -> Plan {
        Plan {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            game: G::NAME.to_owned(),
            design: self.design,
            seed: schedule.seed,
            move_limit: schedule.move_limit,
            bots: schedule.bots.iter().map(|bot| bot.name.to_owned()).collect(),
            settings: self.settings.clone(),
            decks: self.decks.clone(),
            left_out: self.left_out.clone(),
        }
    }

    /// All the matchups advance together, so after [`Hooks::stop`] they have played the same game numbers.
    pub fn play(&self, schedule: &Schedule<G>, hooks: Hooks) -> Result<Study, MatchError> {
        let (plan, &Schedule { bots, ref games, threads, move_limit, audit, .. }) = (self.plan(schedule), schedule);
        let mut matches = Vec::new();
        for (matchup, setup) in plan.matchups().zip(&self.setups) {
            let (seed, games) = (plan.seed_of(matchup), games.clone());
            matches.push(Match {
                setup: setup.as_ref(),
                bots,
                seed,
                lists: self.lists,
                games,
                threads,
                move_limit,
                audit,
            });
        }
        let mut reports = vec![Report::default(); matches.len()];
        let mut pairs = vec![Pairs::default(); if self.design == Design::Ab { matches.len() / 2 } else { 0 }];
        let (mut rounds, tested) = (0, self.decks.first().map_or("", |deck| &deck.seat));
        play_rounds(&matches, hooks, |number, round| {
            rounds += 1;
            reports.iter_mut().zip(round).for_each(|(report, played)| report.add_game(number, played));
            for (pairs, [a, b]) in pairs.iter_mut().zip(round.as_chunks::<2>().0) {
                pairs.count(a.is_won_by(tested), b.is_won_by(tested));
            }
        })?;
        let digests = reports.iter().map(|report| report.digest).collect();
        let ranges = Vec::from_iter((rounds > 0).then_some(GameRange { first: games.start, games: rounds, digests }));
        let early_draws = hooks.early_draws.filter(|_| !self.decks.is_empty());
        Ok(Study { plan, ranges, early_draws, reports, pairs })
    }
}
