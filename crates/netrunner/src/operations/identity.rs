//! Changing a player's identity for another card (1.5.4) or for another copy of itself (1.5.2).

use rulebound_cardlang::{CardType, EventKind, Side, Zone};

use crate::checkpoint::Dirty;
use crate::event::Cause;
use crate::machine::Machine;
use crate::state::{Board, Place, Slot, Status};
use crate::zones::Arrival;

impl Board {
    /// 1.5.4b.
    pub fn can_switch_to(&self, slot: Slot, side: Side) -> bool {
        (self[slot].zone, self[slot].owner) == (Zone::Outside, side) && self.is_type(slot, CardType::Identity)
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// The old identity goes outside the game (1.5.4b), and the new one enters with its front side up (1.5.4d).
    pub fn switch_identity(&mut self, new: Slot, side: Side, cause: Cause) {
        if !self.can_switch_to(new, side) {
            return;
        }
        let (old, event) = (self.object(self.identity(side)), self.about(EventKind::Swap, new, cause));
        self.move_card(new, Arrival::in_play(Place::Identity, true), cause);
        (self.players[side].identity, self.identity_copy[side]) = (new, 0);
        self.move_card(old.slot, Arrival::facedown(Zone::Outside), cause);
        // A player's values are held by their identity.
        let holder = self.object(new);
        self.modifiers.iter_mut().filter(|it| it.holder == old).for_each(|it| it.holder = holder);
        self.activate(new);
        self.dirty |= Dirty::LEGALITY | Dirty::HOSTING;
        self.note_expiry();
        self.emit(self.arrived(event, new));
    }

    /// The copies differ only on their reverse sides, so the card stands for whichever is chosen (1.5.2a, 1.5.2b).
    pub fn set_identity_copy(&mut self, side: Side, copy: u8) {
        let identity = self.identity(side);
        self.identity_copy[side] = copy;
        self[identity].status -= Status::FLIPPED;
    }
}
