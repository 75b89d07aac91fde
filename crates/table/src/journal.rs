//! What is stored of a game: one row for each change, and none is ever altered.
//!
//! Users keep these, so a field keeps its name and a new one has a default.

use rulebound_core::record::Ending;
use rulebound_core::{Key, Seat, Seats};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Settings;
use crate::clock::Millis;
use crate::secret::Hashed;

/// One change. It carries what follows from it, so that a game can be read without the rules that it was played under.
#[derive(Serialize, Deserialize)]
pub struct Row {
    pub at: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<Hashed>,
    pub deeds: Vec<Deed>,
    /// The seats whose decision it answered or withdrew.
    pub closed: Seats,
    /// The seats that are waited for afterwards, and the turn then.
    pub asked: Seats,
    pub turn: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// The first deed, and no other.
    Open {
        game: String,
        seats: Vec<String>,
        terms: Terms,
        #[serde(default, skip_serializing_if = "Settings::is_empty")]
        settings: Settings,
    },
    /// Keeps a seat for whoever joins.
    Invite {
        seat: Seat,
        code: Hashed,
    },
    Sit {
        seat: Seat,
        name: Option<String>,
        bot: Option<String>,
    },
    Deck {
        seat: Seat,
        deck: String,
    },
    /// A token for a seat, or with none for a spectator.
    Grant {
        seat: Option<Seat>,
        token: Hashed,
    },
    Passes {
        seat: Seat,
        passes: Passes,
    },
    /// The set-up holds the source of the game's cards.
    Start {
        setup: Value,
        key: Key,
        told: Vec<Line>,
    },
    Move(Move),
    /// What followed from the move before, which stopped at its `receipt`.
    Effect {
        told: Vec<Line>,
    },
    AskUndo {
        seat: Seat,
        to: Reach,
    },
    Consent {
        seat: Seat,
        allow: bool,
    },
    /// Takes back the last `steps` moves, of which `choices` had two or more options.
    Undo {
        seat: Seat,
        to: Reach,
        steps: usize,
        choices: usize,
    },
    /// What came before no longer replayed. With no position, the game is dealt again from its key.
    Resume {
        position: Option<Value>,
        told: Vec<Line>,
    },
    Rekey {
        key: Key,
    },
    Chat {
        seat: Seat,
        text: String,
    },
    Notice {
        text: String,
    },
    /// `by_rules` is false for a concession, a claim on time or a fault.
    End {
        result: Ending,
        by_rules: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub listed: bool,
    /// Each player's seconds for a turn.
    pub timer: Option<u32>,
    /// A bot's milliseconds between moves that show.
    pub pace: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Passes {
    pub standing: Vec<String>,
    /// None of them applies for now.
    pub hold: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Move {
    pub seat: Seat,
    pub by: By,
    pub meaning: Value,
    /// `None` if there was no other option.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub told: Vec<Line>,
    /// It was made while another seat had yet to answer a single option.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overtakes: bool,
    /// A cost was paid for this, and nothing more happens until a [`Deed::Effect`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<Value>,
}

/// How a move came to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    Hand,
    /// As a later step of a shortcut.
    Shortcut,
    StandingPass,
    Bot,
}

/// How far back an undo goes: to the player's last decision, their last between actions, or their first of that turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    #[default]
    Decision,
    Action,
    Turn,
}

impl Reach {
    pub fn extent(self) -> &'static str {
        match self {
            Self::Decision => "their last decision",
            Self::Action => "their last action",
            Self::Turn => "their moves of the turn",
        }
    }
}

/// One event, and who was told it in just this form.
#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    /// A bit for each seat, and the next for spectators.
    pub to: u32,
    pub event: Box<RawValue>,
}

impl Line {
    pub fn reaches(&self, seat: Seat) -> bool {
        self.to.checked_shr(seat.0.into()).is_some_and(|bits| bits & 1 != 0)
    }

    pub fn fields(&self) -> Value {
        serde_json::from_str(self.event.get()).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        self.fields()["text"].as_str().unwrap_or_default().to_owned()
    }

    /// Whether the two tell the same seats the same facts, in whatever words.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let facts = |line: &Self| {
            let mut fields = line.fields();
            fields.as_object_mut().map(|fields| fields.remove("text"));
            fields
        };
        self.to == other.to && (self.event.get() == other.event.get() || facts(self) == facts(other))
    }
}

/// JSON text, made once and copied into every answer that holds it.
pub fn raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).unwrap_or_default()
}
