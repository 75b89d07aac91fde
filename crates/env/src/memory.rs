//! All that each seat has been told, has seen and has chosen.

use std::sync::Arc;

use rulebound_core::record::Cause;
use rulebound_core::{Asking, Game, Record, Refusal, Seat, Watching, answer_forced, reborrow};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::json;

/// A game that is played with a log for each seat.
#[derive(Clone)]
pub struct Memory<G> {
    game: G,
    asking: Asking,
    logs: Vec<Vec<Line>>,
}

/// Each holds a JSON object.
#[derive(Clone)]
enum Line {
    Told(Arc<str>),
    Noted(Arc<str>),
}

impl<G: Game> Memory<G> {
    /// Starts with nothing remembered, and plays on to a decision if the game is not at one.
    pub fn new(game: G, seats: usize, asking: Asking) -> Result<Self, Refusal> {
        let mut memory = Self { game, asking, logs: vec![Vec::new(); seats] };
        memory.advance(None)?;
        Ok(memory)
    }

    /// `game` stands at the end of `record`.
    pub(crate) fn of_record(game: G, record: &Record, asking: Asking) -> Self {
        let log = |name: &String| {
            let mut log = Vec::new();
            for entry in &record.entries {
                if let Cause::Move { seat, label, .. } = &entry.cause
                    && seat == name
                {
                    log.push(Line::Noted(json(&json!({ "chose": label })).into()));
                }
                let told = entry.told.iter().filter(|told| told.reached(name));
                log.extend(told.map(|told| Line::Told(json(&told.event).into())));
            }
            log
        };
        let mut memory = Self { game, asking, logs: record.seats.iter().map(log).collect() };
        memory.note_decision();
        memory
    }

    /// In a sample, `seat` remembers what it does here. The others' pasts are not known, so they start from their views.
    pub(crate) fn in_sample(&self, sample: G, seat: Seat) -> Self {
        let log = |(other, log): (Seat, &Vec<Line>)| match other == seat {
            true => log.clone(),
            false => vec![sight(&sample, other)],
        };
        let logs = (0..).map(Seat).zip(&self.logs).map(log).collect();
        Self { game: sample, asking: self.asking, logs }
    }

    /// The game as it stands, secrets included.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Makes a move and plays on to the next decision. A refusal changes nothing.
    pub fn play(&mut self, seat: Seat, choice: G::Move) -> Result<(), Refusal> {
        self.game.quote(seat, choice)?;
        // Two options can share a label, so the line has the index too.
        let index = self.game.options(seat).iter().take_while(|&&option| option != choice).count();
        let line = format!(r#"{{"chose":{},"option":{index}}}"#, json(&self.game.label(seat, choice)));
        self.logs[seat.index()].push(Line::Noted(line.into()));
        self.advance(Some((seat, choice)))
    }

    /// The seat's information state: a line of JSON for each event that it was told, for the view and options that it
    /// had at each of its decisions (as a hash), and for each of its choices. Lines are only ever added.
    pub fn recall(&self, seat: Seat) -> String {
        let lines = self.log(seat).map(|(Line::Told(line) | Line::Noted(line))| line);
        lines.flat_map(|line| [line, "\n"]).collect()
    }

    /// A JSON list.
    pub(crate) fn events(&self, seat: Seat) -> String {
        let told = self.log(seat).filter_map(|line| if let Line::Told(event) = line { Some(&**event) } else { None });
        format!("[{}]", told.collect::<Vec<_>>().join(","))
    }

    fn log(&self, seat: Seat) -> impl Iterator<Item = &Line> {
        self.logs.get(seat.index()).into_iter().flatten()
    }

    fn advance(&mut self, answer: Option<(Seat, G::Move)>) -> Result<(), Refusal> {
        let logs = &mut self.logs;
        let mut listen = |game: &G, fact: &G::Fact| {
            for (seat, log) in (0..).map(Seat).zip(logs.iter_mut()) {
                log.extend(game.tell(fact, seat).map(|event| Line::Told(json(&event).into())));
            }
        };
        advance(&mut self.game, answer, self.asking, Some(&mut listen))?;
        self.note_decision();
        Ok(())
    }

    fn note_decision(&mut self) {
        if let Some(seat) = self.game.asked().first() {
            self.logs[seat.index()].push(sight(&self.game, seat));
        }
    }
}

/// Gives the answer, if there is one, and plays on to the next decision that `asking` stops at.
pub(crate) fn advance<G: Game>(
    game: &mut G,
    answer: Option<(Seat, G::Move)>,
    asking: Asking,
    mut observer: Watching<G>,
) -> Result<(), Refusal> {
    match answer {
        Some((seat, choice)) => game.apply(seat, choice, reborrow(&mut observer))?,
        None => game.settle(reborrow(&mut observer)),
    }
    if asking == Asking::ChoicesOnly { answer_forced(game, observer) } else { Ok(()) }
}

fn sight<G: Game>(game: &G, seat: Seat) -> Line {
    Line::Noted(format!(r#"{{"saw":"{}"}}"#, hash_of_sight(game, seat)).into())
}

pub(crate) fn hash_of_sight<G: Game>(game: &G, seat: Seat) -> String {
    let mut hash = Sha256::new_with_prefix(json(&game.view(seat)));
    game.options(seat).iter().for_each(|&option| hash.update(game.fingerprint(option).to_le_bytes()));
    hex::encode(&hash.finalize()[..12])
}
