//! What each seat has been shown, worked out from zones and reveals alone.

use rulebound_cardlang::{EventKind, Side, Zone};
use rulebound_core::Observer;

use crate::event::{Event, Fact};
use crate::game::Netrunner;
use crate::state::{Both, Slot, Status};

/// When things last happened to one card, by the witness's count of facts. 0 is never.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sightings {
    pub shown: Both<u32>,
    /// The side has seen the card, though perhaps not where it lies.
    pub ever_seen: Both<bool>,
    pub moved: u32,
}

/// An observer that never reads the engine's own tracking of knowledge, since that is what the audit tests.
#[derive(Clone, Debug, Default)]
pub struct Witness {
    pub(super) now: u32,
    cards: Vec<Sightings>,
    pub(super) shuffled: Both<u32>,
    /// When each side's identity was last flipped.
    pub(super) flipped: Both<u32>,
}

impl Witness {
    pub(super) fn of(&self, card: Slot) -> Sightings {
        self.cards.get(card.index()).copied().unwrap_or_default()
    }

    fn show(&mut self, card: Slot, side: Side) {
        let sightings = &mut self.cards[card.index()];
        (sightings.shown[side], sightings.ever_seen[side]) = (self.now, true);
    }
}

impl Observer<Netrunner> for Witness {
    fn observe(&mut self, game: &Netrunner, fact: &Fact) {
        let board = &game.board;
        self.now = self.now.saturating_add(1);
        self.cards.resize(board.cards.len(), Sightings::default());
        match *fact {
            Fact::Moved { card, .. } => {
                self.cards[card.index()].moved = self.now;
                for side in Side::BOTH {
                    let own_to_look_at =
                        side == board[card].owner && !board[card].zone.is_deck() && board[card].zone != Zone::SetAside;
                    if own_to_look_at || board[card].is(Status::FACEUP) {
                        self.show(card, side);
                    }
                }
            }
            Fact::TurnedUp(card) => Side::BOTH.into_iter().for_each(|side| self.show(card, side)),
            Fact::Shown { card, to, .. } => self.show(card, to),
            Fact::Searching(side, zone) => {
                board.pile(zone).iter().for_each(|card| self.cards[card.index()].ever_seen[side] = true)
            }
            Fact::Event(event) if event.kind == EventKind::Shuffle => {
                self.shuffled[event.actor.unwrap_or(Side::Corp)] = self.now;
            }
            Fact::Event(Event { kind: EventKind::Flip, subject: Some(identity), .. }) => {
                self.flipped[board[identity.slot].owner] = self.now
            }
            _ => {}
        }
    }
}
