//! Cards, and where they are.

use rulebound_cardlang::{CardDef, CardId, CardType, Counter, Side, Subtype, Zone};

use super::Inspector;
use crate::state::{Place, Status};
use crate::{Object, Server, Slot};

/// A card's location within its zone (4.1.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// In a zone with no locations, or in a deck.
    Pile,
    Identity,
    /// Being installed (8.5.16a).
    Staging,
    Played,
    Rig,
    Root(Server),
    Ice(Server),
    Hosted(Object),
    /// Set aside in the group of this frame (4.8.7).
    Aside(u32),
}

impl From<Place> for Location {
    fn from(place: Place) -> Self {
        match place {
            Place::Pile => Self::Pile,
            Place::Identity => Self::Identity,
            Place::Staging => Self::Staging,
            Place::Played => Self::Played,
            Place::Rig => Self::Rig,
            Place::Root(server) => Self::Root(server),
            Place::Ice(server) => Self::Ice(server),
            Place::Hosted(host) => Self::Hosted(host),
            Place::Aside(group) => Self::Aside(group.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardState {
    pub slot: Slot,
    pub object: Object,
    pub printed: CardId,
    pub owner: Side,
    pub zone: Zone,
    /// The last zone that it left, other than the set-aside zone.
    pub origin: Zone,
    pub location: Location,
    /// The position that a piece of ice occupies.
    pub position: Option<u32>,
    pub faceup: bool,
    pub installed: bool,
    pub rezzed: bool,
    pub active: bool,
    pub flipped: bool,
    /// 10.1.4.
    pub is_condition_counter: bool,
    /// 10.1.3.
    pub is_converted_to_agenda: bool,
    /// Its type now: `None` if it has lost its characteristics.
    pub card_type: Option<CardType>,
    counters: [i16; Counter::KINDS],
}

impl CardState {
    pub fn count(&self, counter: Counter) -> i32 {
        self.counters[counter as usize].into()
    }

    /// The same, with fewer counters of one kind.
    #[must_use]
    pub fn less(mut self, counter: Counter, amount: i16) -> Self {
        self.counters[counter as usize] -= amount;
        self
    }

    pub fn host(&self) -> Option<Object> {
        if let Location::Hosted(host) = self.location { Some(host) } else { None }
    }
}

/// A place in a server's row of ice (6.2.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionState {
    pub id: u32,
    pub server: Server,
    pub ice: Option<Object>,
}

impl<'g> Inspector<'g> {
    pub fn card(self, slot: Slot) -> CardState {
        let (board, card) = (self.board, &self.board[slot]);
        CardState {
            slot,
            object: board.object(slot),
            printed: card.def,
            owner: card.owner,
            zone: card.zone,
            origin: card.origin,
            location: card.place.into(),
            position: board.position_of(slot).map(|position| position.id.0),
            faceup: card.is(Status::FACEUP),
            installed: card.is(Status::INSTALLED),
            rezzed: board.is_rezzed(slot),
            active: card.is(Status::ACTIVE),
            flipped: card.is(Status::FLIPPED),
            is_condition_counter: card.is(Status::CONDITION),
            is_converted_to_agenda: card.is(Status::AGENDA),
            card_type: board.card_type(slot),
            counters: card.counters,
        }
    }

    /// Every card, in the order of their slots.
    pub fn cards(self) -> impl Iterator<Item = CardState> {
        (0..self.board.cards.len() as u16).map(move |slot| self.card(Slot { slot }))
    }

    /// The object's card, unless the object has ceased to exist.
    pub fn live(self, object: Object) -> Option<CardState> {
        self.board.live(object).map(|slot| self.card(slot))
    }

    pub fn printed(self, slot: Slot) -> &'g CardDef {
        self.board.def(slot)
    }

    /// Whether it has the subtype now, printed or not.
    pub fn has_subtype(self, slot: Slot, subtype: Subtype) -> bool {
        self.board.has_subtype(slot, subtype)
    }

    /// Whether an ability lets its owner play or install it as if it were in their hand.
    pub fn is_as_if_in_hand(self, slot: Slot) -> bool {
        self.board.as_if_in_hand(self.board[slot].owner, 0).contains(&self.board.object(slot))
    }

    /// Whether a side may look at the card now.
    pub fn can_see(self, side: Side, slot: Slot) -> bool {
        self.board.can_see(side, slot)
    }

    /// A zone's cards, oldest first. The top of a deck is its end.
    pub fn pile(self, zone: Zone) -> &'g [Slot] {
        self.board.pile(zone)
    }

    pub fn servers(self) -> &'g [Server] {
        &self.board.servers
    }

    /// Within a server, innermost first.
    pub fn positions(self) -> impl Iterator<Item = PositionState> {
        self.board.positions.iter().map(move |position| PositionState {
            id: position.id.0,
            server: position.server,
            ice: position.ice.map(|ice| self.board.object(ice)),
        })
    }
}
