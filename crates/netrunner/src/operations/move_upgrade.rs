//! Moving an installed upgrade to the root of another server.

use rulebound_cardlang::{CardType, Declaration, EventKind, Servers};
use rulebound_core::List;

use crate::abilities::evaluate::Env;
use crate::checkpoint::Dirty;
use crate::event::Cause;
use crate::machine::Machine;
use crate::state::{Board, Place, Server, Slot};

impl Board {
    /// The servers among these that an upgrade could move to (3.6.5e, 8.5.12).
    pub fn other_roots(&self, slot: Slot, servers: &Servers, env: &Env) -> List<Server, 12> {
        let (Place::Root(from), true) = (self[slot].place, self.is_type(slot, CardType::Upgrade)) else {
            return List::new();
        };
        let allows = |server| {
            self.restrictions(slot).all(|(restriction, env)| match restriction {
                Declaration::OnlyIn(only) => self.among_servers(server, only, &env),
                _ => true,
            })
        };
        let mut servers = self.servers(servers, env);
        servers
            .retain(|&mut to| to != from && allows(to) && !self.root(to).any(|other| self.clash_in_root(slot, other)));
        servers
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn move_upgrade(&mut self, slot: Slot, server: Server, cause: Cause) {
        let event = self.about(EventKind::Move, slot, cause);
        self[slot].place = Place::Root(server);
        self.list_prospects();
        self.dirty |= Dirty::LEGALITY | Dirty::LAYOUT;
        self.emit(event);
    }
}
