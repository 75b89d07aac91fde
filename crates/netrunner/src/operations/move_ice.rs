//! Moving installed ice to a new position (6.2.2).

use rulebound_cardlang::EventKind;

use crate::checkpoint::Dirty;
use crate::event::Cause;
use crate::machine::Machine;
use crate::state::{Place, Server, Slot};

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// To the innermost position (6.2.2b) or the outermost (6.2.2a).
    pub fn move_ice(&mut self, ice: Slot, server: Server, innermost: bool, cause: Cause) {
        let Some(old) = self.position_of(ice) else { return };
        let event = self.about(EventKind::Move, ice, cause);
        self.occupy(old.id, None);
        let new = self.create_position_at(server, if innermost { 0 } else { usize::MAX });
        self.occupy(new, Some(ice));
        self[ice].place = Place::Ice(server);
        self.stay_with(ice);
        self.dirty |= Dirty::LEGALITY | Dirty::LAYOUT;
        self.emit(event);
    }
}
