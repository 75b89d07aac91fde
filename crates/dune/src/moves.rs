//! What a player can answer. A large choice is made as several small ones, none of which leads to a dead end.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{
    Answer, Card, Claim, Connective, Element, Faction, Forces, Leader, Location, Order, Part, Play, Power, Response,
    Style, Territory, Terror, Topic, Use,
};

/// One option at a decision. A bare piece or number answers the [`Decision`](crate::Decision) in hand. New kinds go at
/// the end, because digests hash the position of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "of", rename_all = "snake_case")]
#[expect(missing_docs, reason = "`Game::label` says what each means at its decision")]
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
    /// Uses an expansion faction's ability, which opens its window.
    Declare(Response),
    /// Plays a special card of an expansion.
    Play(Play),
    Leader(Leader),
    /// The Ixians take one of the coming lots out of the auction.
    Bury {
        card: Card,
        on_top: bool,
    },
    /// Tleilaxu forces take a winner's place, from a location or from reserve.
    Infiltrate {
        from: Option<Location>,
        count: u8,
    },
    /// Asks the Tleilaxu what they want for bringing a leader back early.
    Petition(Leader),
    /// CHOAM offers its ally a card for a card.
    Trade,
    Style(Style),
    RevealNoField,
    Terror(Terror),
}

/// What comes back from the Tanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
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
    /// A shipment under a token (26.6, 26.7).
    NoField,
    /// From reserve, by the Guild's Ambassador (28.3).
    Envoy,
    /// From one territory to any other, by the Fremen's Ambassador (28.3).
    Transfer,
    /// From reserve, by a Sneak Attack (29.3).
    Sneak,
}

impl Way {
    /// Whether the forces come from off the board.
    pub fn starts_in_reserve(self) -> bool {
        matches!(self, Self::Ship | Self::Rally | Self::NoField | Self::Envoy | Self::Sneak)
    }

    pub(crate) fn is_shipment(self) -> bool {
        !matches!(self, Self::March | Self::Ride) && !self.is_granted()
    }

    /// A token gives it, outside the player's own turn.
    pub(crate) fn is_granted(self) -> bool {
        matches!(self, Self::Envoy | Self::Transfer | Self::Sneak)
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
