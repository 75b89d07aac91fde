//! Writes a record as a game is played.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Cause, Ending, Entry, Record, Told};
use crate::{Game, Key, Observer, Refusal, Seat, answer_forced};

/// Builds a [`Record`]. It must observe the game from its first step and hear of each move before it is made.
#[derive(Clone, Debug)]
pub struct Recorder {
    record: Record,
}

impl Recorder {
    /// For a game that is about to be made from this set-up and key.
    pub fn new<G: Game>(setup: &G::Setup, key: Key) -> Self {
        let record = Record {
            game: G::NAME.to_owned(),
            seats: G::seat_names(setup).into_iter().map(str::to_owned).collect(),
            players: BTreeMap::new(),
            key,
            setup: G::write_setup(setup),
            every_answer: false,
            entries: vec![Entry { cause: Cause::Start, told: Vec::new() }],
            result: None,
        };
        Self { record }
    }

    /// The record so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Notes who plays a seat, for [`Record::players`].
    pub fn set_player(&mut self, seat: Seat, player: &str) {
        self.record.players.insert(self.name(seat), player.to_owned());
    }

    /// Plays a new game to its first choice, or to its first question if every answer is listed.
    pub fn start<G: Game>(&mut self, game: &mut G) -> Result<(), Refusal> {
        match self.record.every_answer {
            true => game.settle(Some(self)),
            false => answer_forced(game, Some(self))?,
        }
        self.note_result(game);
        Ok(())
    }

    /// Makes a move and plays on to the next choice. A refused move leaves no trace.
    pub fn play<G: Game>(&mut self, game: &mut G, seat: Seat, choice: G::Move) -> Result<(), Refusal> {
        game.quote(seat, choice)?;
        self.note_move(game, seat, choice);
        game.commit(seat, choice, Some(self))?;
        self.start(game)
    }

    /// For drivers that apply moves themselves: call it just before every answer.
    pub fn note_move<G: Game>(&mut self, game: &G, seat: Seat, choice: G::Move) {
        if game.options(seat).len() > 1 {
            let (meaning, label) = (game.meaning(seat, choice), game.label(seat, choice));
            let cause = Cause::Move { seat: self.name(seat), meaning, label };
            self.note(&cause);
        } else if self.record.every_answer {
            self.note(&Cause::Answer { seat: self.name(seat) });
        }
    }

    /// For drivers that apply moves themselves: call it after the last.
    pub fn note_result<G: Game>(&mut self, game: &G) {
        self.record.result = game.outcome().map(|outcome| Ending::of(outcome, &self.record.seats));
    }

    /// Takes over entries that are not replayed, in place of the start.
    pub(super) fn inherit(&mut self, entries: &[Entry]) {
        self.record.entries = entries.to_vec();
    }

    /// For a game under [`Asking::Discreet`](crate::Asking) whose forced answers do not always come first.
    pub fn list_every_answer(&mut self, listed: bool) {
        self.record.every_answer = listed;
    }

    /// Begins an entry.
    pub(super) fn note(&mut self, cause: &Cause) {
        if let Cause::Stop { result } = cause {
            self.record.result = Some(result.clone());
        }
        self.record.entries.push(Entry { cause: cause.clone(), told: Vec::new() });
    }

    fn name(&self, seat: Seat) -> String {
        self.record.seats.get(seat.index()).cloned().unwrap_or_else(|| format!("seat {}", seat.0))
    }
}

impl<G: Game> Observer<G> for Recorder {
    fn observe(&mut self, game: &G, fact: &G::Fact) {
        let Some(Entry { told, .. }) = self.record.entries.last_mut() else { return };
        let earlier = told.len();
        for (seat, name) in (0..).map(Seat).zip(&self.record.seats) {
            let Some(event) = game.tell(fact, seat) else { continue };
            let text = event.to_string();
            let event = serde_json::to_value(event).unwrap_or_else(|error| json!({ "error": error.to_string() }));
            match told[earlier..].iter_mut().find(|other| other.text == text && other.event == event) {
                Some(same) => same.to.push(name.clone()),
                None => told.push(Told { to: vec![name.clone()], text, event }),
            }
        }
    }
}
