//! Trashing (1.19).

use rulebound_cardlang::{AbilityId, EventKind, Lifetime, Marks, Period, Side, Zone};
use rulebound_core::List;

use super::install::Install;
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::state::{Board, Object, Place, Slot, Status};

impl Board {
    /// The event of a card's being trashed, if it is somewhere that it can be trashed from.
    pub fn trashing(&self, slot: Slot, cause: Cause) -> Option<Event> {
        let to = Zone::discard(self[slot].owner);
        if !self.is_trashable(slot) {
            return None;
        }
        let mut event = Event { to, ..self.about(EventKind::Trash, slot, cause) };
        event.marks.set(Marks::ACCESSED, self.accessed() == Some(slot));
        event.marks.set(Marks::INSTALLING, self.frames::<Install>().any(|(_, install)| install.is_under_way()));
        Some(event)
    }

    #[inline]
    pub fn is_trashable(&self, slot: Slot) -> bool {
        let card = &self[slot];
        card.zone != Zone::discard(card.owner) && card.zone != Zone::Removed && card.place != Place::Identity
    }

    fn is_displaced_corp_card(&self, slot: Slot) -> bool {
        self[slot].owner == Side::Corp && self[slot].is(Status::INSTALLED) && self.top::<Install>().is_some()
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Carries out an event from [`Board::trashing`].
    pub fn trash(&mut self, event: Event, cause: Cause) {
        let Some(slot) = event.subject.and_then(|card| self.live(card)) else { return };
        if event.marks.contains(Marks::ACCESSED | Marks::ACTIVE) && event.actor == Some(Side::Runner) {
            self.persist(slot);
        }
        let mut arrival = self.discard_arrival(slot);
        // 8.5.7: a like card keeps its face, even if the Runner can see it.
        if event.marks.contains(Marks::INSTALLING) && self.is_displaced_corp_card(slot) {
            arrival.faceup = self[slot].is(Status::FACEUP);
        }
        self.move_card(slot, arrival, cause);
        self.emit(self.arrived(event, slot));
    }

    /// 9.12.5.
    fn persist(&mut self, slot: Slot) {
        let own = self.active.entries.iter().filter(|entry| entry.context.source == self.object(slot));
        let persistent: List<AbilityId, 2> =
            own.map(|it| it.ability).filter(|&it| self.library[it].persistent).collect();
        self.linger(self.context_of(slot), Lifetime { period: Some(Period::Run), ..Lifetime::default() }, &persistent);
    }

    /// Trashes cards at the same moment (9.12.2a), with no chance to prevent it.
    pub fn trash_all(&mut self, cards: &[Object], cause: Cause) {
        let events: List<Event, 4> = cards.iter().filter_map(|&card| self.trashing(self.live(card)?, cause)).collect();
        for &event in &events {
            self.trash(event, cause);
        }
    }
}
