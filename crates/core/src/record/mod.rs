//! Stored games: enough to replay one, and enough to read it when it no longer replays.

mod json;
mod recorder;
mod replay;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use json::{MAX_BYTES, MAX_NESTING, ParseError};
pub use recorder::Recorder;
pub use replay::{Divergence, Replayed};

use crate::{Key, Outcome};

/// The version of the format that this release reads and writes.
pub const FORMAT: u64 = 1;

/// One game, secrets included. Unless it has `every_answer`, it stands at the game's end or at a real choice.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Record {
    /// [`Game::NAME`](crate::Game::NAME).
    pub game: String,
    /// The seats' names, in seat order.
    pub seats: Vec<String>,
    /// Who played each seat, by the seat's name. Replay makes no use of it.
    #[serde(default)]
    pub players: BTreeMap<String, String>,
    /// All of the game's chance follows from it.
    #[serde(deserialize_with = "json::key_from_hex")]
    pub key: Key,
    /// As [`Game::write_setup`](crate::Game::write_setup) gives it.
    pub setup: Value,
    /// Players who were asked together did not give their forced answers first, so each [`Cause::Answer`] is listed.
    #[serde(default)]
    pub every_answer: bool,
    /// In order, from [`Cause::Start`].
    pub entries: Vec<Entry>,
    /// `None` for a game that was left before its end.
    pub result: Option<Ending>,
}

impl Record {
    /// Everything that a seat was told, in order.
    pub fn told<'a>(&'a self, seat: &'a str) -> impl Iterator<Item = &'a Told> {
        self.entries.iter().flat_map(|entry| &entry.told).filter(move |told| told.reached(seat))
    }

    /// How many entries are a [`Cause::Move`], those that were taken back included.
    pub fn move_count(&self) -> usize {
        self.entries.iter().filter(|entry| matches!(entry.cause, Cause::Move { .. })).count()
    }
}

/// Something that set the game going, and all that the seats were told until it next stopped for a choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Entry {
    #[serde(flatten)]
    pub cause: Cause,
    pub told: Vec<Told>,
}

/// What set the game going. A `seat` is a seat's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Cause {
    /// The first entry, and no other.
    Start,
    /// A choice among two or more options. Only `seat` was shown the meaning and the label.
    Move { seat: String, meaning: Value, label: String },
    /// The answer to a single option under [`Asking::Discreet`](crate::Asking), in a record that has `every_answer`.
    Answer { seat: String },
    /// The last `moves` moves that still stood were taken back, counting answers if they are listed.
    Undo { seat: String, moves: usize },
    /// The entries before this one no longer replayed, so the game went on from a [position](crate::Game::position),
    /// or with null from the deal.
    Position { position: Value },
    /// Chance follows from another key from here on. No move before it can be taken back.
    Rekey {
        #[serde(serialize_with = "json::key_to_hex", deserialize_with = "json::key_from_hex")]
        key: Key,
    },
    /// The game was ended from outside its rules, as by a concession. It is the last entry.
    Stop { result: Ending },
    /// A kind from a later release. It can be read but not replayed.
    #[serde(other)]
    Unknown,
}

/// One event, with the seats that were told it in just this form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    /// The seats' names.
    pub to: Vec<String>,
    /// The event in words, as it was worded then.
    pub text: String,
    /// The [`Game::Event`](crate::Game::Event).
    pub event: Value,
}

impl Told {
    /// Whether the seat of this name was told it.
    pub fn reached(&self, seat: &str) -> bool {
        self.to.iter().any(|name| name == seat)
    }
}

/// An [`Outcome`] with its seats named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are those of `Outcome`")]
pub struct Ending {
    pub winners: Vec<String>,
    pub reason: String,
    pub finished: bool,
}

impl Ending {
    /// `seats` are the names of the game's seats.
    pub fn of(outcome: Outcome, seats: &[impl AsRef<str>]) -> Self {
        let winners = outcome.winners.iter().filter_map(|seat| Some(seats.get(seat.index())?.as_ref().to_owned()));
        Self { winners: winners.collect(), reason: outcome.reason.to_owned(), finished: outcome.finished }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.winners.as_slice() {
            _ if !self.finished => write!(formatter, "unfinished ({})", self.reason),
            [] => write!(formatter, "a draw ({})", self.reason),
            winners => write!(formatter, "a win for {} ({})", winners.join(" and "), self.reason),
        }
    }
}

/// A part of a record that can be at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a field of `Record`")]
pub enum Part {
    Game,
    Seats,
    Setup,
    /// Counted from 0, which is the start, so that entry `n` is the `n`th move of a game with no undo.
    Entry(usize),
    Result,
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Game => formatter.write_str("the game's name"),
            Self::Seats => formatter.write_str("the seats"),
            Self::Setup => formatter.write_str("the set-up"),
            Self::Entry(index) => write!(formatter, "entry {index}"),
            Self::Result => formatter.write_str("the result"),
        }
    }
}
