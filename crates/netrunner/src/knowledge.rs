//! What each seat knows of the cards that it cannot see now.
//!
//! A seat that can follow an object keeps its `SEEN` bit. Once the object is lost among others (in a hand, a shuffled
//! deck, the facedown part of Archives) the bit gives way to a [`Clue`]. Clues change only by what their seat sees, and
//! always hold: they can be matched one to one with cards that the seat has not got its eye on.

use rulebound_cardlang::{CardId, Side, Zone, Zones};
use serde::{Deserialize, Serialize};

use crate::event::Fact;
use crate::machine::{Chores, Machine};
use crate::state::{Id, Object, Slot, State, Status};

/// The zones in which a facedown card is lost among the others.
pub(crate) const UNORDERED: [Zone; 4] = [Zone::Hq, Zone::Grip, Zone::Archives, Zone::SetAside];

/// The opponent of `owner` knows that a copy of `def` is hidden in one of `zones`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clue {
    pub def: CardId,
    pub owner: Side,
    pub zones: Zones,
}

/// Leave to look at an object. It ends with the frame that gave it, or with the object (1.21.6, 7.3.1a).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Look {
    pub object: Object,
    pub side: Side,
    pub frame: Id,
}

impl State {
    /// Whether `side` knows which card this object is.
    #[inline]
    pub fn knows(&self, side: Side, slot: Slot) -> bool {
        self[slot].is(Status::seen_by(side))
    }

    /// Whether `side` can look at the card now, and does not merely remember it.
    pub fn can_see(&self, side: Side, slot: Slot) -> bool {
        self[slot].is(Status::FACEUP) || self.looks.iter().any(|it| (it.object, it.side) == (self.object(slot), side))
    }

    #[inline(always)]
    pub fn learn(&mut self, side: Side, slot: Slot) {
        let card = &mut self.cards[slot.index()];
        let is_news = !card.is(Status::seen_by(side)) && side != card.owner;
        card.status |= Status::seen_by(side);
        if is_news && !self.clues.is_empty() {
            self.spend_clue(slot);
        }
    }

    fn spend_clue(&mut self, slot: Slot) {
        let card = self[slot];
        // Any clue that fits may have meant this card. One goes, and the others take over its possibilities.
        let fits = |clue: &Clue| clue.def == card.def && clue.zones.contains(card.zone);
        if let Some(gone) = self.clues.remove_first(fits) {
            self.clues.iter_mut().filter(|clue| fits(clue)).for_each(|clue| clue.zones = clue.zones.union(gone.zones));
        }
    }

    pub fn lose_track(&mut self, side: Side, slot: Slot) {
        let card = self[slot];
        self[slot].status -= Status::seen_by(side);
        if side != card.owner && card.is(Status::seen_by(side)) {
            self.clues.push(Clue { def: card.def, owner: card.owner, zones: Zones::NONE.with(card.zone) });
        }
    }

    /// A card that the opponent did not know has moved, and may have been any that a clue speaks of.
    #[inline]
    pub fn widen_clues(&mut self, owner: Side, from: Zone, to: Zone) {
        let emptied = from != to && self.pile(from).is_empty();
        for clue in self.clues.iter_mut().filter(|clue| clue.owner == owner && clue.zones.contains(from)) {
            clue.zones = if emptied { clue.zones.without(from) } else { clue.zones }.with(to);
        }
    }

    /// Turns sight into clues for the opponent's facedown cards in zones that have no order.
    pub fn blur(&mut self) {
        for zone in UNORDERED {
            let is_lost = |state: &Self, slot: Slot| {
                let opponent = state[slot].owner.other();
                state.knows(opponent, slot) && !state.can_see(opponent, slot)
            };
            while let Some(&slot) = self.pile(zone).iter().find(|&&slot| is_lost(self, slot)) {
                self.lose_track(self[slot].owner.other(), slot);
            }
        }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Lets `side` look at a card for as long as `frame` lasts.
    pub fn show(&mut self, side: Side, slot: Slot, frame: Id, told: bool) {
        let object = self.object(slot);
        self.learn(side, slot);
        self.looks.push(Look { object, side, frame });
        self.report(Fact::Shown { card: slot, to: side, told });
    }

    /// Lets a card's owner see it where it lies, for as long as it lies there.
    #[inline]
    pub fn glance(&mut self, owner: Side, slot: Slot) {
        self.learn(owner, slot);
        self.report(Fact::Shown { card: slot, to: owner, told: false });
    }

    #[inline]
    pub fn end_looks(&mut self, frame: Id) {
        while let Some(index) = self.looks.iter().rposition(|look| look.frame == frame) {
            let slot = self.looks.remove(index).object.slot;
            if !self[slot].is(Status::FACEUP) && UNORDERED.contains(&self[slot].zone) {
                self.chores |= Chores::BLUR;
            }
        }
    }
}
