//! Servers (4.6.6) and the positions that ice occupies (6.2).

use std::fmt;
use std::num::NonZeroU16;

use rulebound_cardlang::Zone;
use serde::{Deserialize, Serialize};

use super::{Id, Place, Slot, State};

/// A server. Remote servers are numbered as they are declared, and no number is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Server(NonZeroU16);

impl Server {
    /// The central server of the Corp's hand.
    pub const HQ: Self = Self(NonZeroU16::MIN);
    /// That of its deck.
    pub const RD: Self = Self::HQ.next();
    /// That of its discard pile.
    pub const ARCHIVES: Self = Self::RD.next();
    /// They sort before every remote server, in this order.
    pub const CENTRAL: [Self; 3] = [Self::HQ, Self::RD, Self::ARCHIVES];

    pub(crate) const fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub(crate) fn number(self) -> u16 {
        self.0.get()
    }

    /// Whether it is none of [`Server::CENTRAL`].
    pub fn is_remote(self) -> bool {
        self > Self::ARCHIVES
    }

    /// The zone that a central server stands for (4.6.7a).
    pub fn zone(self) -> Option<Zone> {
        [Zone::Hq, Zone::Rd, Zone::Archives].get(usize::from(self.0.get() - 1)).copied()
    }

    /// The server that `hq`, `rd`, `archives` or `remote1` names.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let remote = || {
            let number: NonZeroU16 = word.strip_prefix("remote")?.parse().ok()?;
            number.checked_add(Self::ARCHIVES.number()).map(Self)
        };
        Self::CENTRAL.into_iter().find(|central| central.word() == word).or_else(remote)
    }

    /// Its name in records and scenarios.
    pub fn word(self) -> String {
        match self.zone() {
            Some(zone) => zone.word().to_owned(),
            None => format!("remote{}", self.number() - Self::ARCHIVES.number()),
        }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.zone() {
            Some(zone) => f.write_str(zone.name()),
            None => write!(f, "Remote {}", self.number() - Self::ARCHIVES.number()),
        }
    }
}

impl From<Server> for String {
    fn from(server: Server) -> Self {
        server.word()
    }
}

impl TryFrom<String> for Server {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        Self::from_word(&word).ok_or_else(|| format!("`{word}` is not a server"))
    }
}

/// A place in a server's row of ice. It has an identity of its own and can outlast its ice (6.2.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub id: Id,
    pub server: Server,
    pub ice: Option<Slot>,
}

impl State {
    pub fn server_exists(&self, server: Server) -> bool {
        !server.is_remote() || self.servers.contains(&server)
    }

    /// The server that a card is in, protects, or is hosted in (4.6.6i, 4.6.6k).
    #[inline]
    pub fn server_of(&self, mut slot: Slot) -> Option<Server> {
        // Hosts form no loop, so a chain is no longer than the list of cards.
        for _ in 0..self.cards.len() {
            match (self[slot].place, self[slot].zone) {
                (Place::Root(server) | Place::Ice(server), _) => return Some(server),
                (Place::Hosted(host), _) => slot = self.live(host)?,
                (_, Zone::Hq) => return Some(Server::HQ),
                (_, Zone::Rd) => return Some(Server::RD),
                (_, Zone::Archives) => return Some(Server::ARCHIVES),
                _ => break,
            }
        }
        None
    }

    pub fn root(&self, server: Server) -> impl Iterator<Item = Slot> {
        self.in_play(move |card| card.place == Place::Root(server))
    }

    /// A server's positions, innermost first.
    pub fn positions_of(&self, server: Server) -> impl DoubleEndedIterator<Item = &Position> {
        self.positions.iter().filter(move |position| position.server == server)
    }

    /// A server's ice, innermost first.
    pub fn protecting(&self, server: Server) -> impl DoubleEndedIterator<Item = Slot> {
        self.positions_of(server).filter_map(|position| position.ice)
    }

    pub fn outermost(&self, server: Server) -> Option<Id> {
        self.positions_of(server).rfind(|position| position.ice.is_some()).map(|position| position.id)
    }

    #[inline]
    pub fn is_outermost(&self, slot: Slot) -> bool {
        matches!(self[slot].place, Place::Ice(server) if self.protecting(server).next_back() == Some(slot))
    }

    pub fn ice_at(&self, position: Id) -> Option<Slot> {
        self.positions.iter().find(|found| found.id == position)?.ice
    }

    pub fn position_of(&self, ice: Slot) -> Option<Position> {
        self.positions.iter().find(|position| position.ice == Some(ice)).copied()
    }

    /// Makes an empty position: directly inward from `anchor`, or else outermost (6.2.2).
    pub fn create_position(&mut self, server: Server, anchor: Option<Slot>) -> Id {
        let id = self.next_id();
        let inward = anchor.and_then(|ice| self.positions.iter().position(|position| position.ice == Some(ice)));
        let index = inward.unwrap_or(self.positions.len());
        self.positions.insert(index, Position { id, server, ice: None });
        id
    }

    /// Makes an empty position that has `inward` of its server's positions inward from it, or all if there are fewer.
    pub fn create_position_at(&mut self, server: Server, inward: usize) -> Id {
        let id = self.next_id();
        let outward = self.positions.iter().enumerate().filter(|(_, it)| it.server == server).nth(inward);
        let index = outward.map_or(self.positions.len(), |(index, _)| index);
        self.positions.insert(index, Position { id, server, ice: None });
        id
    }

    /// How many positions are inward from a piece of ice. Ice with equal counts is in the same position (4.6.9c, 6.2.3).
    pub fn positions_inward_from(&self, ice: Slot) -> Option<usize> {
        self.positions_of(self.position_of(ice)?.server).position(|position| position.ice == Some(ice))
    }

    pub fn occupy(&mut self, position: Id, ice: Option<Slot>) {
        if let Some(position) = self.positions.iter_mut().find(|found| found.id == position) {
            position.ice = ice;
        }
    }

    /// Numbers a new remote server. It does not exist until a card is installed there (8.5.16e).
    pub fn declare_remote(&mut self) -> Server {
        self.last_server = self.last_server.next();
        self.last_server
    }
}
