//! Follows the cards of a game of Netrunner.

use std::collections::BTreeMap;

use rulebound_cardlang::{CardId, EventKind, Side, Zone};
use rulebound_core::Observer;
use rulebound_netrunner::inspect::Inspector;
use rulebound_netrunner::{Event, Fact, Netrunner, Setup, Slot};

use super::{CardLog, CardUse};

pub(super) struct NetrunnerCardLog {
    early_draws: usize,
    cards: BTreeMap<CardId, CardUse>,
}

impl NetrunnerCardLog {
    pub(super) fn new(setup: &Setup, early_draws: u8) -> Self {
        let unused = |(card, _): (CardId, u32)| {
            let printed = &setup.library()[card];
            let (seat, title) = (printed.side().word(), printed.title.clone());
            (card, CardUse { seat, title, drawn: 0, played: 0, early: false })
        };
        let cards = Side::BOTH.into_iter().flat_map(|side| setup.deck(side).without_extras().cards).map(unused);
        Self { early_draws: early_draws.into(), cards: cards.collect() }
    }

    fn note<'a>(&mut self, game: Inspector, slots: impl IntoIterator<Item = &'a Slot>, change: fn(&mut CardUse)) {
        for &slot in slots {
            self.cards.get_mut(&game.printed(slot).index).map(change);
        }
    }

    /// Which cards are early is settled here, before the first turn, so that it cannot depend on how the game goes.
    fn note_deal(&mut self, game: Inspector, side: Side) {
        // A mulligan replaces the first deal.
        for card in self.cards.values_mut().filter(|card| card.seat == side.word()) {
            (card.drawn, card.early) = (0, false);
        }
        let (hand, top) = (game.pile(Zone::hand(side)), game.pile(Zone::deck(side)).iter().rev());
        self.note(game, hand, |card| card.drawn += 1);
        self.note(game, hand.iter().chain(top.take(self.early_draws)), |card| card.early = true);
    }
}

impl Observer<Netrunner> for NetrunnerCardLog {
    fn observe(&mut self, game: &Netrunner, fact: &Fact) {
        match *fact {
            Fact::Dealt { side, .. } => self.note_deal(game.inspect(), side),
            Fact::Event(Event { kind: EventKind::Draw, amount, .. }) => {
                // The cards of a draw have just been set aside (8.4.5a).
                let aside = game.inspect().pile(Zone::SetAside).iter().rev();
                self.note(game.inspect(), aside.take(amount.try_into().unwrap_or(0)), |card| card.drawn += 1);
            }
            Fact::Event(Event { kind: EventKind::Play | EventKind::Install, subject: Some(card), .. }) => {
                self.note(game.inspect(), [&card.slot()], |card| card.played += 1);
            }
            _ => {}
        }
    }
}

impl CardLog<Netrunner> for NetrunnerCardLog {
    fn finish(self: Box<Self>) -> Vec<CardUse> {
        self.cards.into_values().collect()
    }
}
