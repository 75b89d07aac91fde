//! What a player can answer. A large choice is made as several small ones, none of which leads to a dead end.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{
    Answer, Card, Claim, Connective, Element, Faction, Forces, Leader, Location, Order, Part, Power, Territory, Topic,
    Use,
};

/// New kinds go at the end, because digests hash the position of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "of", rename_all = "snake_case")]
pub enum Move {
    /// Do nothing, say no, or be done.
    Pass,
    /// Do what the [`Decision`](crate::Decision) proposes.
    Accept,
    Faction(Faction),
    Territory(Territory),
    Location(Location),
    Forces(Forces),
    Amount(u16),
    Card(Card),
    Predict {
        faction: Faction,
        turn: u8,
    },
    KeepTraitor(Leader),
    WeatherControl(u8),
    FamilyAtomics,
    /// Offers an alliance, or accepts one that is on offer.
    Propose(Faction),
    LeaveAlliance,
    Bid(u16),
    /// The winner of a lot can pay in no way.
    Forfeit,
    Revive(Revival),
    /// The Emperor buys revivals for the ally.
    Sponsor(Forces),
    Begin(Way),
    Hajr,
    Fight {
        location: Location,
        opponent: Faction,
    },
    Voice(Order),
    Foresee(Element),
    Plan(Part),
    Karama {
        card: Card,
        spent_on: Use,
    },
    Power(Power),
    Ghola(Revival),
    Truthtrance(Faction),
    Topic(Topic),
    Claim(Claim),
    Join(Connective),
    Answer(Answer),
    Bribe,
    /// The Emperor gives the ally spice.
    Gift,
    /// Sets the spice that is set aside for the ally.
    Pledge(u16),
}

/// What comes back from the Tanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Revival {
    Forces(Forces),
    Leader(Leader),
    KwisatzHaderach,
}

/// How forces travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// A paid shipment from reserve (8.2, 20.4).
    Ship,
    /// The Fremen's free arrival from reserve (19.1).
    Rally,
    /// A shipment from one territory to another (20.3).
    Cross,
    /// A shipment back to reserve (20.3).
    Retreat,
    /// A move (8.3).
    March,
    /// On a worm (19.4).
    Ride,
}

impl Way {
    pub fn starts_in_reserve(self) -> bool {
        matches!(self, Self::Ship | Self::Rally)
    }

    pub fn is_shipment(self) -> bool {
        !matches!(self, Self::March | Self::Ride)
    }
}

impl Move {
    pub(crate) fn fingerprint(self) -> u64 {
        let mut hasher = Portable(0xcbf2_9ce4_8422_2325);
        self.hash(&mut hasher);
        hasher.finish()
    }
}

/// FNV-1a over whole numbers, so that neither byte order nor word size matters.
struct Portable(u64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = (self.0 ^ number).wrapping_mul(0x100_0000_01b3);
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}
