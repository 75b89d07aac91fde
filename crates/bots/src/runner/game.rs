//! One game of a match.

use std::collections::BTreeMap;

use rulebound_core::audit::{Auditor, Counts, Coverage, Depth};
use rulebound_core::{
    Asking, Dice, Digest, Game, GameHash, Key, Lists, Observer, Outcome, Recorder, Seat, Seated, Seeds, Watching,
    catch_panic, forced_answer,
};

use super::{CardLog, CardUse, Hooks, Match, MatchError, Measured, ResponseCounts};
use crate::Bot;

/// What a report needs to know of one game.
pub(crate) struct Played {
    pub(super) seat_names: Vec<&'static str>,
    pub(super) outcome: Option<Outcome>,
    pub(super) last_turn: u32,
    pub(super) decisions: u64,
    pub(super) digest: Digest,
    pub(super) faults: Vec<String>,
    pub(super) audit: Option<Counts>,
    pub(super) cards: Vec<CardUse>,
    pub(super) responses: BTreeMap<&'static str, ResponseCounts>,
}

impl Played {
    /// `None` if the game was not finished.
    pub(super) fn result(&self) -> Option<Outcome> {
        self.outcome.filter(|outcome| outcome.finished)
    }

    pub(crate) fn is_won_by(&self, seat: &str) -> bool {
        let is_named = |winner: Seat| self.seat_names.get(winner.index()) == Some(&seat);
        self.result().is_some_and(|outcome| outcome.winners.iter().any(is_named))
    }
}

/// Those who follow a game as it is played.
struct Watchers<G: Game> {
    recorder: Option<Recorder>,
    cards: Option<Box<dyn CardLog<G>>>,
    /// Empty if they are not counted.
    responses: BTreeMap<&'static str, ResponseCounts>,
}

impl<G: Measured> Observer<G> for Watchers<G> {
    fn observe(&mut self, game: &G, fact: &G::Fact) {
        if let Some(recorder) = &mut self.recorder {
            recorder.observe(game, fact);
        }
        if let Some(cards) = &mut self.cards {
            cards.observe(game, fact);
        }
        if let Some((kind, counts)) = G::response_in(fact) {
            self.responses.entry(kind).and_modify(|total| total.add(counts));
        }
    }
}

/// All that surrounds a game while it is played. It outlives a panic in the game.
struct Table<G: Game> {
    bots: Vec<Box<dyn Bot<G>>>,
    watchers: Watchers<G>,
    hash: GameHash,
    decisions: u64,
    move_limit: u64,
    lists: Lists,
    outcome: Option<Outcome>,
    last_turn: u32,
    faults: Vec<String>,
}

impl<G: Measured> Match<'_, G> {
    pub(super) fn play(&self, number: u64, coverage: &mut Coverage, hooks: Hooks) -> Result<Played, MatchError> {
        let mut seeds = Seeds::new(self.seed, number);
        let (key, setup) = (seeds.game, (self.setup)(&mut seeds.setup));
        let setup = setup.map_err(|cause| MatchError::Setup { game: number, cause })?;
        let seat_names = G::seat_names(&setup);
        let Some(bots) = self.bots.get(..seat_names.len()) else {
            return Err(MatchError::BotCount { bots: self.bots.len(), seats: seat_names.len() });
        };
        let recorder = hooks.record.map(|_| {
            let mut recorder = Recorder::new::<G>(&setup, key);
            (0..).map(Seat).zip(bots).for_each(|(seat, bot)| recorder.set_player(seat, bot.name));
            recorder
        });
        let kinds = if hooks.responses { G::response_kinds() } else { Vec::new() };
        let responses = kinds.into_iter().map(|kind| (kind, ResponseCounts::default())).collect();
        let mut table = Table {
            bots: bots.iter().map(|bot| (bot.make)(Dice::new(seeds.bots.key(), 0))).collect(),
            watchers: Watchers {
                recorder,
                cards: hooks.early_draws.and_then(|early| G::card_log(&setup, early)),
                responses,
            },
            hash: GameHash::default(),
            decisions: 0,
            move_limit: self.move_limit,
            lists: self.lists,
            outcome: None,
            last_turn: 0,
            faults: Vec::new(),
        };

        let mut audit = self.audit.map(|_| Counts::default());
        let played = catch_panic(|| match self.audit {
            None => table.play_plain(&setup, key),
            Some(depth) => {
                audit = Some(table.play_audited(&setup, key, depth, coverage));
                Ok(())
            }
        });
        table.note_failure(played);
        if let (Some(keep), Some(recorder)) = (hooks.record, &table.watchers.recorder) {
            keep(number, recorder.record()).map_err(MatchError::Record)?;
        }
        let Table { outcome, last_turn, decisions, hash, faults, watchers, .. } = table;
        let cards = watchers.cards.map(CardLog::finish).unwrap_or_default();
        Ok(Played {
            seat_names,
            outcome,
            last_turn,
            decisions,
            digest: hash.finish(outcome),
            faults,
            audit,
            cards,
            responses: watchers.responses,
        })
    }
}

impl<G: Measured> Table<G> {
    /// The fast path. With no watcher, nothing here allocates or observes.
    fn play_plain(&mut self, setup: &G::Setup, key: Key) -> Result<(), String> {
        let mut game = G::new(setup, key, Asking::ChoicesOnly);
        game.settle(self.observer());
        while let Some((seat, choice)) = self.next_answer(&game) {
            game.apply(seat, choice, self.observer()).map_err(|refusal| format!("{choice:?} is refused: {refusal}"))?;
        }
        self.note_end(&game);
        match self.outcome.is_none() && self.decisions < self.move_limit {
            true => Err("the game has stopped with no option and no result".to_owned()),
            false => Ok(()),
        }
    }

    fn play_audited(&mut self, setup: &G::Setup, key: Key, depth: Depth, coverage: &mut Coverage) -> Counts {
        let mut auditor = Auditor::<G>::new(setup, key, depth, coverage);
        // The auditor catches the game's panics. This catches the bots', so that the findings are not lost.
        let played = catch_panic(|| {
            let mut going = auditor.start(self.observer());
            while going.is_ok() {
                let game = auditor.game();
                let Some((seat, choice)) = self.next_answer(game) else {
                    self.note_end(game);
                    break;
                };
                going = auditor.apply(seat, choice, self.observer());
            }
            Ok(())
        });
        let findings = auditor.finish();
        self.faults.extend(findings.faults.iter().map(ToString::to_string));
        self.note_failure(played);
        findings.counts
    }

    /// The next answer, noted as a move if it is one. `None` if nobody can answer or the move limit is reached.
    #[inline(always)]
    fn next_answer(&mut self, game: &G) -> Option<(Seat, G::Move)> {
        if let Some(forced) = forced_answer(game) {
            return Some(forced);
        }
        let seat = game.asked().first()?;
        if self.decisions >= self.move_limit || game.options(seat).is_empty() {
            return None;
        }
        let choice = self.bots[seat.index()].choose(&Seated::with_lists(game, seat, self.lists));
        self.decisions += 1;
        self.hash.add_move(seat, game.fingerprint(choice));
        if let Some(recorder) = &mut self.watchers.recorder {
            recorder.note_move(game, seat, choice);
        }
        Some((seat, choice))
    }

    #[inline]
    fn observer(&mut self) -> Watching<'_, G> {
        let is_watched =
            self.watchers.recorder.is_some() || self.watchers.cards.is_some() || !self.watchers.responses.is_empty();
        is_watched.then_some(&mut self.watchers as &mut dyn Observer<G>)
    }

    fn note_end(&mut self, game: &G) {
        self.outcome = game.outcome();
        self.last_turn = game.turn_number();
        if let Some(recorder) = &mut self.watchers.recorder {
            recorder.note_result(game);
        }
    }

    fn note_failure(&mut self, played: Result<Result<(), String>, String>) {
        if let Ok(Err(message)) | Err(message) = played {
            self.faults.push(format!("after {} moves: {message}", self.decisions));
        }
    }
}
