//! Netrunner at the table: its decks, its catalogue, and the host's own card files.

mod catalogue;
mod extras;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rulebound_bots::Roster;
use rulebound_cardlang::{Library, Pool, Side};
use rulebound_core::table::{StandingPass, Tabled};
use rulebound_core::{Dice, Game, Key};
use rulebound_netrunner::deck::{BUILTIN_NAMES, Deck, DeckError, RandomDecks};
use rulebound_netrunner::{Netrunner, Setup, formats};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{AnyGame, Kit, Level, Rules, Settings, clock};
pub use extras::Extras;

/// Netrunner for [`Config::rules`](crate::Config::rules).
pub struct NetrunnerRules {
    library: Arc<Library>,
    extras: Arc<Extras>,
    catalogue: OnceLock<Value>,
}

#[derive(Deserialize)]
struct DeckQuestion {
    deck: String,
    identity: Option<String>,
    format: Option<String>,
}

impl NetrunnerRules {
    /// New games are played with the cards of `library`.
    pub fn new(library: Arc<Library>, extras: Extras) -> Self {
        Self { library, extras: Arc::new(extras), catalogue: OnceLock::new() }
    }

    /// A built-in name or the text of a list. It is never taken for a path.
    fn read_deck(&self, text: &str, identity: Option<&str>) -> Result<Deck, String> {
        if let Some(deck) = Deck::builtin(text.trim(), &self.library) {
            return Ok(deck);
        }
        Deck::parse("deck", text.as_bytes(), &self.library, identity).map_err(|error| match error {
            _ if !text.trim().contains(char::is_whitespace) => {
                format!("that is neither a deck list nor one of {}", BUILTIN_NAMES.join(", "))
            }
            DeckError::Line { line, cause, .. } => format!("line {line}: {cause}"),
            DeckError::File { cause, .. } => cause,
            other => other.to_string(),
        })
    }

    fn deck_for(&self, seat: &str, text: Option<&str>, dice: &mut Dice) -> Result<Deck, String> {
        let side: Side = seat.parse().map_err(|_| format!("there is no seat `{seat}`"))?;
        let deck = match text.ok_or_else(|| format!("the {} needs a `deck`", side.name()))? {
            "random" => RandomDecks::new(&self.library, Pool::Gateway).draw(side, dice).map_err(|it| it.to_string()),
            text => self.read_deck(text, None),
        };
        let deck = deck.map_err(|cause| format!("the {}'s deck: {cause}", side.name()))?;
        match deck.cards.iter().map(|it| it.0).chain([deck.identity]).rfind(|&it| self.library[it].side() != side) {
            Some(card) => {
                Err(format!("the {}'s deck holds {}, of the other side", side.name(), self.library[card].title))
            }
            None => Ok(deck),
        }
    }
}

impl Rules for NetrunnerRules {
    fn name(&self) -> &'static str {
        Netrunner::NAME
    }

    fn seats(&self, asked: &[&str]) -> Result<Vec<&'static str>, String> {
        let seats = Side::BOTH.map(Side::word);
        match asked.iter().find(|seat| !seats.contains(seat)) {
            Some(seat) => Err(format!("there is no seat {seat:.40?}; there are {}", seats.join(" and "))),
            None => Ok(seats.to_vec()),
        }
    }

    fn bots(&self) -> Vec<&'static str> {
        Netrunner::bot_names()
    }

    fn levels(&self) -> &'static [Level] {
        &[
            Level { bot: "heuristic", label: "Beginner" },
            Level { bot: "search", label: "Regular" },
            Level { bot: "search-8x", label: "Strong" },
        ]
    }

    fn adviser(&self) -> Option<&'static str> {
        Some("search-4x")
    }

    fn passes(&self) -> &'static [StandingPass] {
        Netrunner::PASSES
    }

    fn catalogue(&self) -> Value {
        self.catalogue.get_or_init(|| catalogue::whole(&self.library, &self.extras)).clone()
    }

    fn image(&self, card: &str) -> Option<PathBuf> {
        self.extras.image(card).map(PathBuf::from)
    }

    fn review_deck(&self, request: Value) -> Result<Value, String> {
        let asked: DeckQuestion =
            serde_json::from_value(request).map_err(|error| format!("{:.300}", error.to_string()))?;
        let (library, deck) = (&*self.library, self.read_deck(&asked.deck, asked.identity.as_deref())?);
        let pool =
            asked.format.map(|name| name.parse().map_err(|_| format!("there is no pool {name:.40?}"))).transpose()?;
        let mut report = json!(
            pool.map_or_else(|| deck.check(library), |pool| formats::check(&deck, library, pool, clock::today()))
        );
        let ids: BTreeMap<_, _> = deck.cards.iter().map(|&(card, copies)| (&library[card].id, copies)).collect();
        report["ids"] = json!(ids);
        report["name"] = json!(deck.name);
        report["side"] = json!(deck.side(library));
        report["identity_id"] = json!(library[deck.identity].id);
        Ok(report)
    }

    fn accept_deck(&self, seat: &str, deck: Option<&str>) -> Result<(), String> {
        self.deck_for(seat, deck, &mut Dice::new(Key::from_seed(0), 0)).map(drop)
    }

    fn set_up(&self, seats: &[(&str, Option<&str>)], _settings: &Settings, key: Key) -> Result<Value, String> {
        let mut dice = Dice::new(key, 0);
        let mut decks = seats.iter().map(|&(seat, deck)| self.deck_for(seat, deck, &mut dice));
        let (corp, runner) = decks.next().zip(decks.next()).ok_or("a game needs both sides")?;
        let setup = Setup::new(Arc::clone(&self.library), corp?, runner?).map_err(|error| error.0)?;
        Ok(Netrunner::write_setup(&setup))
    }

    fn engine(&self, stored: &Value, key: Key) -> Result<AnyGame, String> {
        let setup = Setup::read(stored.clone(), &self.library).map_err(|error| error.0)?;
        let (current, extras) = (Arc::clone(&self.library), Arc::clone(&self.extras));
        let differs = !Arc::ptr_eq(setup.library(), &current);
        let variants = move |game: &Netrunner, seat| catalogue::variants(&game.view(seat), &current, &extras);
        Ok(Kit { setup, bots: Netrunner::BOTS.to_vec(), variants: differs.then(|| Box::new(variants) as _) }
            .engine(key))
    }
}
