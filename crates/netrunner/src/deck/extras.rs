//! Extra cards (1.5), which are brought along with a deck and are no part of it.

use rulebound_cardlang::{CardDef, CardType, Extras, Library};

use super::Deck;

impl Deck {
    /// The deck alone.
    pub fn without_extras(&self) -> Self {
        let own =
            self.cards.iter().map(|&(card, copies)| (card, copies.saturating_sub(self.extras.contains(&card).into())));
        Self { points_to_win: self.points_to_win, ..Self::new(self.name.clone(), self.identity, own) }
    }

    /// The deck with one of each card that its cards can call for. A player may bring any number (1.5.3a, 1.5.4a), and
    /// loses nothing by bringing them all. Identities for the starter decks are never among them. A deck that
    /// already has its extras keeps them.
    pub(crate) fn with_extras(self, library: &Library) -> Self {
        let mut deck = self;
        deck.extras.retain(|&extra| deck.cards.iter().any(|&(card, _)| card == extra));
        if !deck.extras.is_empty() {
            return deck;
        }
        let own = deck.cards.iter().map(|&(card, _)| card).chain([deck.identity]);
        let wanted: Vec<Extras> = own.filter_map(|card| library[card].brings).collect();
        if wanted.is_empty() {
            return deck;
        }
        let is_among = |card: &CardDef, extras: Extras| match (extras, card.card_type) {
            (Extras::Identities, CardType::Identity) => card.index != deck.identity && card.influence_limit.is_some(),
            (Extras::Identities, _) | (_, CardType::Identity) => false,
            (Extras::Subtype(subtype), _) => card.has(subtype),
        };
        let brought =
            |card: &&CardDef| card.side() == deck.side(library) && wanted.iter().any(|&it| is_among(card, it));
        let extras: Vec<_> = library.cards().iter().filter(brought).map(|card| card.index).collect();
        let all = deck.cards.iter().copied().chain(extras.iter().map(|&card| (card, 1)));
        let whole = Self::new(deck.name.clone(), deck.identity, all);
        Self { points_to_win: deck.points_to_win, extras, ..whole }
    }
}
