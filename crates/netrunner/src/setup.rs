//! What is fixed before a game starts, and how a record stores it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rulebound_cardlang::{CardType, Library, Op, Side, Source, Verb, compile};
use rulebound_core::LoadError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::deck::{Deck, MAX_CARDS};
use crate::state::Fixed;

/// Two decks and the cards that they are made of. The decks need not be legal.
#[derive(Clone, Debug)]
pub struct Setup {
    library: Arc<Library>,
    decks: [Deck; 2],
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    corp: StoredDeck,
    runner: StoredDeck,
    /// Each card's source, so that a later change to a card touches only new games.
    cards: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct StoredDeck {
    name: String,
    identity: String,
    cards: BTreeMap<String, u32>,
    points_to_win: u8,
}

impl Setup {
    /// Refuses a deck with a card of the other side, a misplaced identity, or more than [`MAX_CARDS`] cards.
    pub fn new(library: Arc<Library>, corp: Deck, runner: Deck) -> Result<Self, LoadError> {
        for (side, deck) in Side::BOTH.into_iter().zip([&corp, &runner]) {
            let fault = |cause: String| Err(LoadError(format!("the {}'s deck `{}` {cause}", side.name(), deck.name)));
            let cards = deck.cards.iter().map(|&(card, _)| (card, false));
            for (card, is_identity) in [(deck.identity, true)].into_iter().chain(cards) {
                let Some(card) = library.cards().get(usize::from(card.card)) else {
                    return fault("was made from other cards than these".into());
                };
                if card.side() != side {
                    return fault(format!("holds {}, a {} card (rule 1.4.4)", card.title, card.side().name()));
                } else if (card.card_type == CardType::Identity) != is_identity
                    && (is_identity || !deck.extras.contains(&card.index))
                {
                    return fault(format!(
                        "must have one identity and no more, but has {} in the wrong place",
                        card.title
                    ));
                }
            }
            if deck.cards.iter().map(|&(_, copies)| u64::from(copies)).sum::<u64>() > MAX_CARDS as u64 {
                return fault(format!("has more than {MAX_CARDS} cards"));
            }
        }
        let decks = [corp, runner].map(|deck| deck.with_extras(&library));
        Ok(Self { library, decks })
    }

    /// The cards that its decks' ids refer to.
    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// All that a side brings to the table: its deck, and any [extra cards](Deck::extras).
    pub fn deck(&self, side: Side) -> &Deck {
        &self.decks[side as usize]
    }

    /// The game is shortened only if both decks are meant for that.
    pub(crate) fn fixed(&self) -> Fixed {
        let points_to_win = self.decks[0].points_to_win.max(self.decks[1].points_to_win).into();
        let extras = self.decks.iter().flat_map(|deck| &deck.extras).copied().collect();
        Fixed { library: self.library.clone(), points_to_win, extras }
    }

    pub(crate) fn write(&self) -> Value {
        let library = &*self.library;
        let store = |deck: &Deck| StoredDeck {
            name: deck.name.clone(),
            identity: library[deck.identity].id.clone(),
            cards: deck
                .without_extras()
                .cards
                .iter()
                .map(|&(card, copies)| (library[card].id.clone(), copies))
                .collect(),
            points_to_win: deck.points_to_win,
        };
        let in_decks =
            |card| self.decks.iter().any(|deck| deck.identity == card || deck.cards.iter().any(|it| it.0 == card));
        // A card that has its player name any card makes them all part of the game.
        let names = |op: &Op| matches!(op, Op::Do(effect) if matches!(effect.verb, Verb::ChooseName(_)));
        let needs_all =
            library.abilities().iter().any(|ability| ability.code.iter().any(names) && in_decks(ability.card));
        let needed = library.cards().iter().filter(|card| needs_all || in_decks(card.index));
        let cards = needed.map(|card| (card.id.clone(), card.source.clone())).collect();
        serde_json::json!(StoredSetup { corp: store(&self.decks[0]), runner: store(&self.decks[1]), cards })
    }

    /// Reads a stored set-up among all the cards of `known`, so that its library does not tell what the decks hold. It
    /// has only its own cards if others would change the game, as they could for a card that names any card.
    pub fn read(stored: Value, known: &Arc<Library>) -> Result<Self, LoadError> {
        let parts = StoredSetup::deserialize(&stored).map_err(|error| LoadError(error.to_string()))?;
        let changed = parts.cards.iter().filter(|(id, text)| known.by_id(id).is_none_or(|card| card.source != **text));
        let changed = changed.map(|(id, text)| Source { name: id.clone(), text: text.clone() }).collect();
        let among_all = crate::cards::overriding(known, changed).and_then(|library| parts.among(library).ok());
        if let Some(setup) = among_all.filter(|setup| setup.write() == stored) {
            return Ok(setup);
        }
        let source = |(id, text): (&String, &String)| Source { name: format!("card {id}"), text: text.clone() };
        let library = compile(&parts.cards.iter().map(source).collect::<Vec<_>>());
        parts.among(Arc::new(library.map_err(|error| LoadError(error.to_string()))?))
    }
}

impl StoredSetup {
    fn among(&self, library: Arc<Library>) -> Result<Setup, LoadError> {
        let find = |id: &str| {
            library.by_id(id).map(|card| card.index).ok_or_else(|| LoadError(format!("the card `{id}` has no source")))
        };
        let deck = |stored: &StoredDeck| {
            let cards: Result<Vec<_>, LoadError> =
                stored.cards.iter().map(|(id, &copies)| Ok((find(id)?, copies))).collect();
            Ok(Deck { points_to_win: stored.points_to_win, ..Deck::new(&stored.name, find(&stored.identity)?, cards?) })
        };
        let (corp, runner) = (deck(&self.corp)?, deck(&self.runner)?);
        Setup::new(library, corp, runner)
    }
}
