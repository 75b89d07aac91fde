//! Hosting (1.13) and condition counters (10.1.4).

use rulebound_cardlang::{AbilityId, EventKind, Lifetime, Side, Zone};

use crate::abilities::evaluate::Context;
use crate::checkpoint::Dirty;
use crate::event::Cause;
use crate::machine::Machine;
use crate::state::{Place, Slot, State, Status};
use crate::zones::Arrival;

impl State {
    /// Whether `host` can take `guest` without the two coming to host each other.
    pub fn can_host(&self, host: Slot, guest: Slot) -> bool {
        let above = |&slot: &Slot| if let Place::Hosted(host) = self[slot].place { self.live(host) } else { None };
        (self[host].zone == Zone::Play || self[host].zone.is_scored())
            && self[guest].place != Place::Identity
            && std::iter::successors(Some(host), above).take(self.cards.len()).all(|slot| slot != guest)
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn host(&mut self, guest: Slot, host: Slot, faceup: bool, cause: Cause) {
        if !self.can_host(host, guest) {
            return;
        }
        let (place, zone, card) = (Place::Hosted(self.object(host)), self[host].zone, self[guest]);
        // 1.13.2b.
        let stays_installed = zone == Zone::Play && !(card.owner == Side::Corp && self[host].owner == Side::Runner);
        if !(card.is(Status::INSTALLED) && stays_installed) {
            return self.relocate(guest, Arrival { place, faceup, ..Arrival::facedown(zone) }, cause);
        }
        let event = self.about(EventKind::Move, guest, cause);
        if let Some(position) = self.position_of(guest) {
            self.occupy(position.id, None);
        }
        self[guest].place = place;
        self.list_prospects();
        self.dirty |= Dirty::LEGALITY | Dirty::LAYOUT;
        // 9.9.9a.
        self.note_expiry();
        self.emit(event);
    }

    /// Installs the ability's own card on `host`, as a counter that has only these abilities (1.13.6d).
    pub fn become_condition(&mut self, context: Context, host: Slot, abilities: &[AbilityId]) {
        let Some(slot) = self.live(context.source).filter(|&slot| self[slot].zone == Zone::Play) else { return };
        if self[host].zone != Zone::Play || !self.can_host(host, slot) {
            return;
        }
        self[slot].place = Place::Hosted(self.object(host));
        self[slot].status |= Status::CONDITION | Status::INSTALLED | Status::NEW;
        self.refresh();
        self.linger(context, Lifetime { while_active: true, ..Lifetime::default() }, abilities);
        self.emit_about(EventKind::Install, slot, Cause::player(context.controller));
    }
}
