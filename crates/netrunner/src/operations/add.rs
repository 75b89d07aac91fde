//! Moving cards by no named movement (8.2.1a), and showing them (1.21).

use rulebound_cardlang::{CardType, Destination, EventKind, Side, Target, Zone};
use rulebound_core::List;

use crate::checkpoint::Dirty;
use crate::event::Cause;
use crate::machine::Machine;
use crate::state::{Board, Id, Object, Objects, Place, Slot, Status};
use crate::windows::interrupt::Imminent;
use crate::zones::Arrival;

impl Board {
    /// Cards in an order that does not tell when each came into a hand or a discard pile.
    pub fn in_public_order(&self, cards: &[Object]) -> Objects {
        let mut cards: Objects = cards.iter().copied().collect();
        let ordered = |zone: Zone| zone.is_deck() || zone == Zone::Play;
        cards.sort_by_key(|card| (!ordered(self[card.slot].zone)).then_some(self[card.slot].def));
        cards
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Moves a card and says so.
    pub fn relocate(&mut self, slot: Slot, arrival: Arrival, cause: Cause) {
        let event = self.about(EventKind::Move, slot, cause);
        // 1.5.4b.
        let leaves_play = self.def(slot).card_type == CardType::Identity && arrival.zone != Zone::Play;
        self.move_card(slot, if leaves_play { Arrival::facedown(Zone::Outside) } else { arrival }, cause);
        self.emit(self.arrived(event, slot));
    }

    /// Sets a card aside for the ability that says so. It is faceup unless the ability says otherwise (4.8.6).
    pub fn put_aside(&mut self, slot: Slot, faceup: bool, cause: Cause) {
        let card = self[slot];
        let in_use = matches!(card.place, Place::Identity | Place::Staging | Place::Played);
        if !(in_use || card.is(Status::CONVERTED) || card.zone == Zone::Removed) {
            self.relocate(slot, Arrival { faceup, ..Arrival::aside(cause.scope) }, cause);
        }
    }

    /// Gives a card that has just moved the counters that an interrupt said it would arrive with.
    pub fn place_arrival_counters(&mut self, slot: Slot, entry: &Imminent) {
        if let Some((counter, amount)) = entry.arrives_with {
            self.place_counters(slot, counter, amount.into(), Cause::RULES);
        }
    }

    pub fn add_cards(&mut self, moves: &[Imminent], target: &Target, destination: Destination, cause: Cause) {
        let cards: Objects = moves.iter().filter_map(|entry| entry.event.subject).collect();
        let stays_hidden = !matches!(destination, Destination::Scored(_) | Destination::Removed);
        if stays_hidden && target.cards.is_secret() {
            // 4.1.2a.
            self.reveal(&cards, EventKind::Reveal, cause);
        }
        for (entry, card) in moves.iter().zip(&cards) {
            let zone = entry.event.to;
            // 4.9.5, 10.1.3, 10.1.4.
            if self[card.slot].zone == Zone::Removed || self[card.slot].place == Place::Identity {
                continue;
            } else if self[card.slot].is(Status::CONVERTED) && stays_hidden {
                self.trash_all(&[*card], cause);
                continue;
            }
            let bottom = destination == Destination::DeckBottom;
            let carried = self[card.slot];
            self.relocate(card.slot, Arrival { faceup: !stays_hidden, bottom, ..Arrival::facedown(zone) }, cause);
            if zone.is_scored() && carried.is(Status::AGENDA) {
                self.convert_to_agenda(card.slot, carried.worth.into());
            }
            self.place_arrival_counters(card.slot, entry);
        }
        if destination == Destination::DeckShuffled {
            let owner = cards.first().map(|card| self[card.slot].owner).or(cause.actor);
            self.shuffle(owner.unwrap_or(self.active_side));
        }
    }

    /// 10.1.3.
    pub fn add_as_agenda(&mut self, slot: Slot, side: Side, points: i32, cause: Cause) {
        if self.def(slot).card_type != CardType::Identity {
            self.relocate(slot, Arrival::faceup(Zone::scored(side)), cause);
            self.convert_to_agenda(slot, points);
        }
    }

    fn convert_to_agenda(&mut self, slot: Slot, points: i32) {
        self[slot].status |= Status::AGENDA;
        self[slot].worth = points.clamp(-10_000, 10_000) as i16;
        self.refresh();
    }

    /// Shows cards to both players until the ability has finished (1.21.3, 1.21.6).
    pub fn reveal(&mut self, cards: &[Object], kind: EventKind, cause: Cause) {
        let frame = if cause.scope == Id::NONE { self.top_id() } else { cause.scope };
        for card in self.in_public_order(cards) {
            Side::BOTH.into_iter().for_each(|side| self.show(side, card.slot, frame, false));
            self.emit_about(kind, card.slot, cause);
        }
    }

    /// Deals with what a frame set aside and left there: what a departed host held is left for the next
    /// checkpoint to trash (9.5.5), and the rest goes back where it came from.
    pub fn release_set_aside(&mut self, group: Id) {
        let left: List<Slot, 4> = self.set_aside_by(group).collect();
        let mut disturbed = [false; 2];
        for slot in left {
            let (origin, owner) = (self[slot].origin, self[slot].owner);
            if origin == Zone::Play || origin.is_scored() {
                self[slot].place = Place::Aside(Id::ABANDONED);
                self.dirty |= Dirty::HOSTING;
            } else {
                disturbed[owner as usize] |= origin.is_deck();
                self.move_card(
                    slot,
                    Arrival { faceup: origin == Zone::Heap, ..Arrival::facedown(origin) },
                    Cause::RULES,
                );
            }
        }
        Side::BOTH.into_iter().filter(|&side| disturbed[side as usize]).for_each(|side| self.shuffle(side));
    }
}
