//! Cards and objects (1.12): a card is a slot for the whole game, and an object is that slot in one generation.

use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};

use rulebound_cardlang::{CardId, CardType, Counter, Side, Subtype, Zone};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::{Board, Id, Server, State};

/// A physical card. Slots follow the deck lists, so no seat is ever told one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub(crate) slot: u16,
}

impl Slot {
    /// The card's number, from 0.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.slot)
    }
}

/// A card during one stay in one zone. Once the card has moved on, the object matches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Object {
    pub(crate) slot: Slot,
    generation: NonZeroU16,
}

impl Object {
    /// The physical card.
    pub fn slot(self) -> Slot {
        self.slot
    }

    /// Counts from 1 the objects that its card has been. Public only for the conformance checker.
    #[doc(hidden)]
    pub fn generation(self) -> u16 {
        self.generation.get()
    }
}

pub(crate) type Objects = List<Object, 16>;

/// The public name of an object in the play area or a score area. Labels count up as objects arrive there, so they
/// say nothing of where a card has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Label(pub u32);

/// A card's location within its zone (4.1.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Place {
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
    /// Set aside in the group of one frame (4.8.7).
    Aside(Id),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Status: u16 {
        const FACEUP = 1;
        const INSTALLED = 1 << 1;
        const ACTIVE = 1 << 2;
        /// Installed this turn.
        const NEW = 1 << 3;
        const FLIPPED = 1 << 4;
        /// Converted to a condition counter (10.1.4).
        const CONDITION = 1 << 5;
        /// Converted to an agenda (10.1.3).
        const AGENDA = 1 << 6;
        /// That seat knows which card this very object is.
        const SEEN_BY_CORP = 1 << 7;
        const SEEN_BY_RUNNER = 1 << 8;
        /// Advanced this turn.
        const ADVANCED = 1 << 9;
    }
}

impl Status {
    pub const SEEN: Self = Self::SEEN_BY_CORP.union(Self::SEEN_BY_RUNNER);
    pub const CONVERTED: Self = Self::CONDITION.union(Self::AGENDA);

    #[inline]
    pub fn seen_by(side: Side) -> Self {
        [Self::SEEN_BY_CORP, Self::SEEN_BY_RUNNER][side as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Card {
    pub def: CardId,
    pub owner: Side,
    pub generation: NonZeroU16,
    pub zone: Zone,
    /// The zone that it came from, which abilities see in place of the set-aside zone (4.8.3).
    pub origin: Zone,
    pub place: Place,
    pub status: Status,
    pub counters: [i16; Counter::KINDS],
    /// One bit for each kind of counter that has been loaded onto it (10.9.1).
    pub loaded: u8,
    /// Its points, if it has been converted to an agenda.
    pub worth: i16,
    pub label: Label,
    /// When it last became active.
    pub activated: Id,
}

impl Card {
    #[inline]
    pub fn is(&self, status: Status) -> bool {
        self.status.intersects(status)
    }

    #[inline]
    pub fn count(&self, counter: Counter) -> i32 {
        self.counters[counter as usize].into()
    }

    /// Makes it a new object.
    #[inline]
    pub fn renew(&mut self) {
        self.generation = self.generation.checked_add(1).unwrap_or(NonZeroU16::MIN);
    }

    /// 8.1.1.
    #[inline]
    pub fn is_unrezzed(&self) -> bool {
        self.owner == Side::Corp && self.status & (Status::INSTALLED | Status::FACEUP) == Status::INSTALLED
    }

    /// Whether it has lost its printed characteristics (8.1.4a, 10.1.3, 10.1.4).
    #[inline]
    pub fn is_featureless(&self) -> bool {
        let facedown_in_play = self.zone == Zone::Play && !self.is(Status::FACEUP);
        self.is(Status::CONVERTED) || (self.owner == Side::Runner && facedown_in_play)
    }
}

impl State {
    /// The object that a card is now.
    #[inline]
    pub fn object(&self, slot: Slot) -> Object {
        Object { slot, generation: self[slot].generation }
    }

    /// The object's card, unless the object has ceased to exist.
    #[inline]
    pub fn live(&self, object: Object) -> Option<Slot> {
        (self[object.slot].generation == object.generation).then_some(object.slot)
    }

    pub fn next_label(&mut self) -> Label {
        self.last_label.0 = self.last_label.0.wrapping_add(1);
        self.last_label
    }

    /// The cards in the play area that pass a test, oldest first.
    #[inline]
    pub fn in_play(&self, test: impl Fn(&Card) -> bool) -> impl Iterator<Item = Slot> {
        self.pile(Zone::Play).iter().copied().filter(move |&slot| test(&self[slot]))
    }

    pub fn hosted_on(&self, host: Object) -> impl Iterator<Item = Slot> {
        let pile = self.pile(self[host.slot].zone);
        pile.iter().copied().filter(move |&slot| self[slot].place == Place::Hosted(host))
    }

    pub fn set_aside_by(&self, group: Id) -> impl Iterator<Item = Slot> {
        self.pile(Zone::SetAside).iter().copied().filter(move |&slot| self[slot].place == Place::Aside(group))
    }
}

impl Board {
    /// Brings a card into the game, facedown and unseen.
    pub fn create_card(&mut self, def: CardId, zone: Zone) -> Slot {
        self.create_cards(def, 1, zone);
        Slot { slot: self.cards.len() as u16 - 1 }
    }

    pub fn create_cards(&mut self, def: CardId, copies: usize, zone: Zone) {
        let card = Card {
            def,
            owner: self.library()[def].side(),
            generation: NonZeroU16::MIN,
            zone,
            origin: zone,
            place: Place::Pile,
            status: Status::empty(),
            counters: [0; Counter::KINDS],
            loaded: 0,
            worth: 0,
            label: Label(0),
            activated: Id::NONE,
        };
        let slots = self.cards.len()..self.cards.len() + copies;
        self.cards.resize(slots.end, card);
        self.piles[zone as usize].extend(slots.map(|slot| Slot { slot: slot as u16 }));
    }

    #[inline]
    pub fn card_type(&self, slot: Slot) -> Option<CardType> {
        match &self[slot] {
            card if card.is(Status::AGENDA) => Some(CardType::Agenda),
            card if card.is_featureless() => None,
            _ => Some(self.def(slot).card_type),
        }
    }

    #[inline]
    pub fn is_type(&self, slot: Slot, card_type: CardType) -> bool {
        self.card_type(slot) == Some(card_type)
    }

    /// Counts the times that it has been given the subtype against the times that it has lost it (9.12.1b).
    #[inline]
    pub fn has_subtype(&self, slot: Slot, subtype: Subtype) -> bool {
        let changes = self.active.subtypes.iter().filter(|change| (change.0, change.1) == (slot, subtype));
        let printed = !self[slot].is_featureless() && self.def(slot).has(subtype);
        i32::from(printed) + changes.map(|change| if change.2 { 1 } else { -1 }).sum::<i32>() > 0
    }

    /// 8.1.1.
    pub fn is_rezzed(&self, slot: Slot) -> bool {
        self[slot].status.contains(Status::INSTALLED | Status::FACEUP)
            && self.card_type(slot).is_some_and(CardType::is_rezzed)
    }
}

impl Index<Slot> for State {
    type Output = Card;

    #[inline]
    fn index(&self, slot: Slot) -> &Card {
        &self.cards[slot.index()]
    }
}

impl IndexMut<Slot> for State {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Card {
        &mut self.cards[slot.index()]
    }
}
