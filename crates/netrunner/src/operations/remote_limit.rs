//! Limits on the number of remote servers (4.6.8f).

use rulebound_cardlang::{Declaration, Side, Topics};

use crate::event::{Chosen, Fact};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::state::{Board, Objects, Server, Value, var};

impl Board {
    /// `usize::MAX` if there is none.
    pub fn remote_limit(&self) -> usize {
        let limit = |(declaration, env): (&Declaration, _)| match declaration {
            Declaration::RemoteLimit(most) => Some(usize::try_from(self.number(most, &env)).unwrap_or(0)),
            _ => None,
        };
        self.declarations(Topics::REMOTE_LIMIT).filter_map(limit).min().unwrap_or(usize::MAX)
    }

    /// The remote servers that have a card, and so will outlast this checkpoint.
    fn occupied_remotes(&self) -> impl Iterator<Item = Server> {
        let occupied = |server| self.protecting(server).chain(self.root(server)).next().is_some();
        self.state.servers.iter().copied().filter(move |&server| server.is_remote() && occupied(server))
    }

    #[cold]
    pub fn has_room_for_remote(&self) -> bool {
        self.state.servers.iter().filter(|server| server.is_remote()).count() < self.remote_limit()
    }

    #[inline]
    pub fn has_too_many_remotes(&self) -> bool {
        self.has_topic(Topics::REMOTE_LIMIT) && self.occupied_remotes().count() > self.remote_limit()
    }

    /// Those that the Corp has not chosen to keep in the top frame, a checkpoint.
    fn unkept_remotes(&self) -> impl Iterator<Item = Server> {
        self.occupied_remotes().filter(|&server| !self.holds(self.top_id(), var::ELIGIBLE, Value::Server(server)))
    }

    #[inline]
    pub fn must_keep_another_remote(&self) -> bool {
        self.has_too_many_remotes() && self.bound(self.top_id(), var::ELIGIBLE).count() < self.remote_limit()
    }

    pub fn offer_remotes_to_keep(&self, offers: &mut Offers) -> Option<()> {
        self.unkept_remotes().for_each(|server| offers.add(Move::Server(server)));
        Some(())
    }

    /// The cards that step 10.3.1e trashes once the Corp has chosen.
    pub fn beyond_remote_limit(&self) -> Objects {
        if !self.has_too_many_remotes() {
            return Objects::new();
        }
        let cards = self.unkept_remotes().flat_map(|server| self.protecting(server).chain(self.root(server)));
        cards.map(|slot| self.object(slot)).collect()
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn answer_remote_to_keep(&mut self, choice: Move) -> Option<()> {
        let (id, Move::Server(server)) = (self.top_id(), choice) else { return None };
        self.bind(id, var::ELIGIBLE, Value::Server(server));
        self.report(Fact::Chose(Side::Corp, Chosen::Server(server)));
        Some(())
    }
}
