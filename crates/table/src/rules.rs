//! All that the server knows of one kind of game.

use std::path::PathBuf;

use rulebound_core::Key;
use rulebound_core::table::StandingPass;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::AnyGame;

/// What a game's maker chose besides its seats, such as the rule set.
pub type Settings = Map<String, Value>;

/// A bot as the page offers it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Level {
    /// One of [`Rules::bots`].
    pub bot: &'static str,
    /// Such as "Beginner".
    pub label: &'static str,
}

/// A kind of game. An error is in words for the player.
pub trait Rules: Send + Sync {
    /// See [`Game::NAME`](rulebound_core::Game::NAME).
    fn name(&self) -> &'static str;

    /// The seats of a new game in seat order, given those that were asked for.
    fn seats(&self, asked: &[&str]) -> Result<Vec<&'static str>, String>;

    /// Those keys of the request for a new game that are its settings, checked, and with defaults filled in.
    fn settings(&self, _asked: &Settings) -> Result<Settings, String> {
        Ok(Settings::new())
    }

    /// The bots' names. The first takes over a seat whose player has left it.
    fn bots(&self) -> Vec<&'static str>;

    /// The weakest first. With none, the page offers every bot by its name.
    fn levels(&self) -> &'static [Level] {
        &[]
    }

    /// The bot that gives hints.
    fn adviser(&self) -> Option<&'static str> {
        self.bots().first().copied()
    }

    /// See [`Tabled::PASSES`](rulebound_core::table::Tabled::PASSES).
    fn passes(&self) -> &'static [StandingPass];

    /// What the page needs to offer and draw the game.
    fn catalogue(&self) -> Value;

    /// The file of the host's own image of a card.
    fn image(&self, card: &str) -> Option<PathBuf>;

    /// Reports on a deck for the deck editor.
    fn review_deck(&self, request: Value) -> Result<Value, String>;

    /// Whether players bring decks.
    fn has_decks(&self) -> bool {
        true
    }

    /// Whether a seat can start with this deck, or with none.
    fn accept_deck(&self, seat: &str, deck: Option<&str>) -> Result<(), String>;

    /// The set-up as a record stores it, from each seat's name and deck. `key` is for any random choice.
    fn set_up(&self, seats: &[(&str, Option<&str>)], settings: &Settings, key: Key) -> Result<Value, String>;

    /// A game before its first step, under the cards that the set-up holds.
    fn engine(&self, setup: &Value, key: Key) -> Result<AnyGame, String>;
}
