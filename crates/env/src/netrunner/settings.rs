//! From deck lists and card source to a dealer.

use rulebound_bots::study::Pairing;
use rulebound_cardlang::{Library, Pool, Side, Source};
use rulebound_core::Lists;
use rulebound_netrunner::deck::{BUILTIN_NAMES, Deck};
use rulebound_netrunner::{Netrunner, cards};
use serde::Deserialize;
use strum::VariantArray;

use crate::dealer::Dealer;
use crate::{Error, Result};

#[derive(Deserialize)]
pub(crate) struct Settings {
    corp: DeckChoice,
    runner: DeckChoice,
    pool: String,
    cards: Vec<File>,
    open_lists: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum DeckChoice {
    /// A built-in deck, or `random`.
    Named(String),
    Listed(File),
}

#[derive(Deserialize)]
struct File {
    name: String,
    text: String,
}

impl Settings {
    pub fn dealer(self) -> Result<Dealer<Netrunner>> {
        let sources = self.cards.into_iter().map(|File { name, text }| Source { name, text }).collect();
        let library = cards::library_with(sources).map_err(Error::new)?;
        let pool = self.pool.parse().map_err(|_| {
            let known: Vec<&str> = Pool::VARIANTS.iter().map(Into::into).collect();
            Error::new(format_args!("there is no pool `{}`; the pools are {}", self.pool, known.join(", ")))
        })?;
        let decks = [self.corp.read(Side::Corp, &library)?, self.runner.read(Side::Runner, &library)?];
        let pairing = Pairing::new(&library, decks, pool).map_err(Error::new)?;
        let lists = if self.open_lists { Lists::Open } else { Lists::Closed };
        Dealer::new(Box::new(move |dice| pairing.setup(dice)), lists)
    }
}

impl DeckChoice {
    /// `None` for a new random deck in each game.
    fn read(&self, side: Side, library: &Library) -> Result<Option<Deck>> {
        let deck = match self {
            Self::Named(name) if name == "random" => return Ok(None),
            Self::Named(name) => Deck::builtin(name, library).ok_or_else(|| {
                Error::new(format_args!(
                    "{name}: no such file, and the built-in decks are {}",
                    BUILTIN_NAMES.join(", ")
                ))
            })?,
            Self::Listed(File { name, text }) => {
                Deck::parse(name, text.as_bytes(), library, None).map_err(Error::new)?
            }
        };
        if deck.side(library) != side {
            let (name, found) = (&deck.name, side.other().name());
            return Err(Error::new(format_args!("{name}: this is a {found} deck, given for the {}", side.name())));
        }
        Ok(Some(deck))
    }
}
