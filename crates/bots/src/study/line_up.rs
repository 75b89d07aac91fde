//! Orders a deck so that one seed deals it as it deals another version.
//!
//! A shuffle moves places, not cards, and a deck starts out sorted. So one changed card shifts all those that sort
//! between it and the card that it replaces, and the two versions draw differently from the first hand on. The order
//! before a fair shuffle has no effect on the odds.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use rulebound_cardlang::{CardId, Side};
use rulebound_core::LoadError;
use rulebound_netrunner::Setup;
use rulebound_netrunner::deck::Deck;

/// `setup` with `side`'s deck in the order of `model`. That deck lists its cards one by one, which a game can be dealt
/// from but a save cannot be checked against.
pub(super) fn line_up(setup: &Setup, side: Side, model: &Deck) -> Result<Setup, LoadError> {
    let mut decks = Side::BOTH.map(|side| setup.deck(side).clone());
    let deck = &mut decks[side as usize];
    let order = arrange(&deck.without_extras(), model);
    // The first copy of an extra card leaves the deck before the shuffle.
    deck.cards = deck.extras.iter().chain(&order).map(|&card| (card, 1)).collect();
    let [corp, runner] = decks;
    Setup::new(setup.library().clone(), corp, runner)
}

/// Each card that the decks share takes its place in `model`, and the others take the places that are left.
fn arrange(deck: &Deck, model: &Deck) -> Vec<CardId> {
    let model: Vec<_> = one_by_one(model.cards.iter().copied()).collect();
    let (size, mut unplaced) = (deck.size() as usize, deck.cards.iter().copied().collect::<BTreeMap<_, _>>());
    let shared = |place: usize| {
        // A shuffle picks places in proportion to the deck's size, so that is how decks of two sizes correspond.
        let card = *model.get((2 * place + 1) * model.len() / (2 * size))?;
        *unplaced.get_mut(&card).filter(|copies| **copies > 0)? -= 1;
        Some(card)
    };
    let places: Vec<_> = (0..size).map(shared).collect();
    let mut others = one_by_one(unplaced);
    places.into_iter().filter_map(|card| card.or_else(|| others.next())).collect()
}

fn one_by_one(cards: impl IntoIterator<Item = (CardId, u32)>) -> impl Iterator<Item = CardId> {
    cards.into_iter().flat_map(|(card, copies)| repeat_n(card, copies as usize))
}
