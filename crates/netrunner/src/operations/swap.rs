//! Swapping two cards (8.8).

use rulebound_cardlang::{CardType, Declaration, EventKind, Side, Zone};
use rulebound_core::List;

use crate::checkpoint::Dirty;
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::state::{Board, Card, Place, Position, Slot, Status};
use crate::windows::interrupt::Imminent;
use crate::zones::Arrival;

/// All that a card's location comes to, noted before it leaves.
struct Location {
    card: Card,
    /// Its index in a deck.
    index: usize,
    position: Option<Position>,
    guests: List<Slot, 2>,
}

impl Board {
    /// 8.8.2.
    pub fn can_swap(&self, one: Slot, other: Slot) -> bool {
        one != other && self.can_replace(one, other) && self.can_replace(other, one)
    }

    /// Whether `incoming` is allowed where `outgoing` is.
    fn can_replace(&self, incoming: Slot, outgoing: Slot) -> bool {
        let (there, card_type) = (&self[outgoing], self.def(incoming).card_type);
        let own_restrictions_hold = || {
            self.restrictions(incoming).all(|(restriction, env)| match (restriction, there.place) {
                (Declaration::OnlyIn(servers), Place::Root(server) | Place::Ice(server)) => {
                    self.among_servers(server, servers, &env)
                }
                (Declaration::InstallOn(hosts), Place::Hosted(host)) => self.among(host, hosts, &env),
                (Declaration::InstallOn(_), _) => false,
                _ => true,
            })
        };
        let place_suits = match there.place {
            Place::Identity | Place::Staging | Place::Played => return false,
            Place::Pile if there.zone.is_scored() => return self.is_type(incoming, CardType::Agenda),
            Place::Pile | Place::Aside(_) => there.zone != Zone::Removed && !self[incoming].is(Status::CONVERTED),
            Place::Ice(_) => card_type == CardType::Ice,
            Place::Root(server) => {
                let remote_only = matches!(card_type, CardType::Agenda | CardType::Asset) && server.is_remote();
                let mut others = self.root(server).filter(|&other| other != outgoing && other != incoming);
                (remote_only || card_type == CardType::Upgrade)
                    && !others.any(|other| self.clash_in_root(incoming, other))
            }
            Place::Rig => card_type.is_installed(),
            Place::Hosted(host) => {
                self.can_host(host.slot, incoming) && (card_type.is_installed() || !there.is(Status::INSTALLED))
            }
        };
        place_suits
            && card_type != CardType::Identity
            && there.zone != Zone::Outside
            && self[incoming].owner == there.owner
            && (!there.is(Status::INSTALLED) || own_restrictions_hold())
    }

    fn location(&self, slot: Slot) -> Location {
        Location {
            card: self[slot],
            index: self.pile(self[slot].zone).iter().position(|&other| other == slot).unwrap_or(0),
            position: self.position_of(slot),
            guests: self.hosted_on(self.object(slot)).collect(),
        }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Swaps two cards whose moves interrupts have had their say on.
    pub fn swap(&mut self, first: &Imminent, second: &Imminent, cause: Cause) {
        let (Some(one), Some(other)) = (first.event.subject.map(|it| it.slot), second.event.subject.map(|it| it.slot))
        else {
            return;
        };
        self.begin("8.8.1", "swap two cards");
        if self[one].is(Status::INSTALLED) && self[other].is(Status::INSTALLED) {
            return self.swap_installed(one, other, cause);
        }
        let (from_one, from_other) = (self.location(one), self.location(other));
        let arrivals = [self.arrival_at(one, &from_other.card), self.arrival_at(other, &from_one.card)];
        self.move_card(one, arrivals[0], cause);
        self.move_card(other, arrivals[1], cause);
        let mut moves = [(one, first, &from_one, &from_other), (other, second, &from_other, &from_one)];
        moves.sort_by_key(|(.., to)| to.index);
        for (slot, _, _, to) in moves.iter().filter(|(.., to)| to.card.zone.is_deck()) {
            let deck = &mut self.piles[to.card.zone as usize];
            deck.retain(|other| other != slot);
            let index = to.index.min(deck.len());
            deck.insert(index, *slot);
        }
        for (slot, entry, from, to) in moves {
            self.emit(Event { kind: EventKind::Swap, ..self.arrived(entry.event, slot) });
            self.take_over(slot, from, to, cause);
            self.place_arrival_counters(slot, entry);
        }
    }

    /// 8.8.4a.
    fn arrival_at(&self, slot: Slot, there: &Card) -> Arrival {
        let faceup = match there.zone {
            Zone::Archives | Zone::Heap => return self.discard_arrival(slot),
            Zone::Play if there.is(Status::INSTALLED) => there.owner == Side::Runner || self.is_installed_faceup(slot),
            _ => there.is(Status::FACEUP),
        };
        Arrival { place: there.place, faceup, ..Arrival::facedown(there.zone) }
    }

    fn take_over(&mut self, slot: Slot, from: &Location, to: &Location, cause: Cause) {
        if to.card.zone == Zone::SetAside {
            // 8.4.3b.
            self.glance(from.card.owner, slot);
        }
        if from.card.zone.is_scored() && to.card.zone.is_scored() {
            // 8.8.4c.
            let card = &mut self[slot];
            (card.counters, card.loaded, card.worth) = (from.card.counters, from.card.loaded, from.card.worth);
            card.status |= from.card.status & Status::AGENDA;
            self.carry(&from.guests, slot, cause);
            self.refresh();
        }
        if to.card.is(Status::INSTALLED) {
            // 8.8.4b, 6.2.2f.
            self[slot].status |= Status::INSTALLED | Status::NEW;
            if let Some(position) = to.position {
                self.occupy(position.id, Some(slot));
            }
            if self[slot].is(Status::FACEUP) {
                self.activate(slot);
            }
            self.emit(self.installing(slot, self.server_of(slot), false, cause));
        }
    }

    /// Brings hosted cards, and all that they host, after a host that has changed score areas.
    fn carry(&mut self, guests: &[Slot], host: Slot, cause: Cause) {
        for &guest in guests {
            let theirs: List<Slot, 2> = self.hosted_on(self.object(guest)).collect();
            let (place, faceup) = (Place::Hosted(self.object(host)), self[guest].is(Status::FACEUP));
            self.move_card(guest, Arrival { place, faceup, ..Arrival::facedown(self[host].zone) }, cause);
            self.carry(&theirs, guest, cause);
        }
    }

    /// 8.8.3.
    pub fn swap_installed(&mut self, one: Slot, other: Slot, cause: Cause) {
        let events = [one, other].map(|slot| self.about(EventKind::Swap, slot, cause));
        let (from_one, from_other) = (self.location(one), self.location(other));
        for (slot, to) in [(one, from_other), (other, from_one)] {
            self[slot].place = to.card.place;
            if let Some(position) = to.position {
                self.occupy(position.id, Some(slot));
            }
        }
        self.list_prospects();
        self.stay_with(one);
        self.stay_with(other);
        self.dirty |= Dirty::LEGALITY | Dirty::LAYOUT;
        events.into_iter().for_each(|event| self.emit(event));
    }
}
