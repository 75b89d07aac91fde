//! The one way to move a card (4.1.2), and changes of face and activity where it lies.

use rulebound_cardlang::{CardType, Counter, Declaration, EventKind, Side, Subtype, Topics, Zone};

use crate::abilities::evaluate::Env;
use crate::checkpoint::Dirty;
use crate::event::{Cause, Fact};
use crate::knowledge::UNORDERED;
use crate::machine::{Chores, Machine};
use crate::state::{Board, Card, Id, Label, Object, Place, Slot, State, Status, Value};

/// Where a card goes, and how it lies there.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub zone: Zone,
    pub place: Place,
    pub faceup: bool,
    /// Under the other cards of a deck.
    pub bottom: bool,
}

impl Arrival {
    pub fn facedown(zone: Zone) -> Self {
        Self { zone, place: Place::Pile, faceup: false, bottom: false }
    }

    pub fn faceup(zone: Zone) -> Self {
        Self { faceup: true, ..Self::facedown(zone) }
    }

    pub fn aside(group: Id) -> Self {
        Self { place: Place::Aside(group), ..Self::facedown(Zone::SetAside) }
    }

    pub fn in_play(place: Place, faceup: bool) -> Self {
        Self { place, faceup, ..Self::facedown(Zone::Play) }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Moves a card, which becomes a new object (1.12.1) unless it stays in the play area (1.12.4).
    pub fn move_card(&mut self, slot: Slot, arrival: Arrival, cause: Cause) {
        if self.has_topic(Topics::PROCEDURES) && self[slot].counters != [0; Counter::KINDS] {
            self.prepare_departure(slot, arrival.zone);
        }
        let (before, old) = (self[slot], self.object(slot));
        let uninstall =
            if before.is(Status::INSTALLED) { self.noticed(EventKind::Uninstall, slot, cause) } else { None };
        let from_hand = matches!(before.place, Place::Hosted(_))
            && arrival.zone == Zone::Play
            && self.as_if_in_hand(before.owner, 0).contains(&old);
        let owner_looks = !arrival.zone.is_deck() && arrival.zone != Zone::SetAside;
        for side in Side::BOTH {
            if arrival.faceup || (side == before.owner && owner_looks) {
                self.learn(side, slot);
            }
        }
        self.leave(slot, &before);

        let card = &mut self[slot];
        card.status &= Status::SEEN;
        card.status.set(Status::FACEUP, arrival.faceup);
        (card.zone, card.place) = (arrival.zone, arrival.place);
        if (before.zone, arrival.zone) != (Zone::Play, Zone::Play) {
            card.renew();
            (card.counters, card.loaded, card.worth) = ([0; Counter::KINDS], 0, 0);
            if before.zone != Zone::SetAside {
                card.origin = before.zone;
            }
            let on_table = arrival.zone == Zone::Play || arrival.zone.is_scored();
            self[slot].label = if on_table { self.next_label() } else { Label(0) };
            self.follow(old, cause.scope);
        } else {
            card.origin = if from_hand { Zone::hand(before.owner) } else { Zone::Play };
        }
        let pile = &mut self.piles[arrival.zone as usize];
        if arrival.bottom {
            pile.insert(0, slot)
        } else {
            pile.push(slot)
        }

        if self.knows(before.owner.other(), slot) {
            if !arrival.faceup && UNORDERED.contains(&arrival.zone) {
                self.chores |= Chores::BLUR;
            }
        } else {
            self.widen_clues(before.owner, before.zone, arrival.zone);
        }
        if arrival.zone.is_scored() {
            self.dirty |= Dirty::SCORE;
        }
        if self.active.volatile {
            // 9.6.7: a card that is about to be played or installed moves with no event.
            self.dirty |= Dirty::VOLATILE;
        }
        let def = &self.library[before.def];
        if (before.is(Status::ACTIVE) && !def.hooked.is_empty()) || def.acts_from_zone {
            self.refresh_moved(slot);
        }
        if matches!(before.place, Place::Root(_)) || matches!(arrival.place, Place::Root(_)) {
            self.list_prospects();
        }
        self.report(Fact::Moved { card: slot, from: before.zone });
        if arrival.zone == Zone::CorpScored && arrival.place == Place::Pile {
            self.activate(slot);
        }
        self.emit_arrival(uninstall, slot);
    }

    /// Whether a card in a deck could go to its hand with nobody the wiser but its owner.
    #[inline]
    pub fn moves_unnoticed(&self, slot: Slot) -> bool {
        !self[slot].is(Status::SEEN) && !self.def(slot).acts_from_zone && !self.active.volatile && !TRACED
    }

    /// What is left of [`Machine::move_card`] for such a card, from the top of its deck.
    pub fn take_top_card(&mut self, side: Side) {
        let (deck, hand) = (Zone::deck(side), Zone::hand(side));
        let Some(slot) = self.piles[deck as usize].pop() else { return };
        self.piles[hand as usize].push(slot);
        let card = &mut self[slot];
        (card.zone, card.origin, card.status) = (hand, deck, Status::seen_by(side));
        card.renew();
        self.widen_clues(side, deck, hand);
    }

    /// What abilities call for just before a card moves.
    #[cold]
    fn prepare_departure(&mut self, slot: Slot, to: Zone) {
        let (object, owner) = (self.object(slot), self[slot].owner);
        let released = |(declaration, env): (&Declaration, Env)| match *declaration {
            Declaration::Releases(counter) if env.context.source == object && to != Zone::Play => Some(counter),
            _ => None,
        };
        let released: rulebound_core::List<Counter, 2> =
            self.declarations(Topics::PROCEDURES).filter_map(released).collect();
        for counter in released {
            self.take_counters(&[object], counter, i32::MAX, Cause { source: Some(object), ..Cause::player(owner) });
        }
    }

    /// Takes a card from where it is, and notes what the next checkpoint must look into.
    #[inline]
    fn leave(&mut self, slot: Slot, card: &Card) {
        let pile = &mut self.piles[card.zone as usize];
        if pile.last() == Some(&slot) {
            pile.pop();
        } else if let Some(index) = pile.iter().position(|&other| other == slot) {
            pile.remove(index);
        }
        if card.is(Status::INSTALLED) || card.zone.is_scored() || card.place == Place::Played {
            self.note_departure(slot, card);
        }
    }

    fn note_departure(&mut self, slot: Slot, card: &Card) {
        if let Some(position) = self.position_of(slot) {
            self.occupy(position.id, None);
        }
        if matches!(card.place, Place::Root(_) | Place::Ice(_)) {
            self.dirty |= Dirty::LAYOUT;
        }
        if card.zone.is_scored() {
            self.dirty |= Dirty::SCORE;
        }
        let host = Place::Hosted(self.object(slot));
        if self.pile(card.zone).iter().any(|&other| self[other].place == host) {
            self.dirty |= Dirty::HOSTING;
        }
        self.note_expiry();
    }

    /// Lets the ability that moved a card go on acting on it (1.12.2a).
    #[inline]
    fn follow(&mut self, old: Object, scope: Id) {
        let new = Value::Card(self.object(old.slot));
        for bound in self.bindings.iter_mut().filter(|bound| bound.scope == scope && bound.value == Value::Card(old)) {
            bound.value = new;
        }
    }

    /// How a card lies when it is trashed or swapped into its discard pile (4.4.6b, 4.4.7b).
    pub fn discard_arrival(&self, slot: Slot) -> Arrival {
        let owner = self[slot].owner;
        // 1.5.4b.
        if self.def(slot).card_type == CardType::Identity {
            return Arrival::facedown(Zone::Outside);
        }
        Arrival {
            faceup: owner == Side::Runner || self.can_see(Side::Runner, slot),
            ..Arrival::facedown(Zone::discard(owner))
        }
    }

    pub fn shuffle(&mut self, side: Side) {
        let zone = Zone::deck(side);
        let State { cards, piles, .. } = &mut self.state;
        let mut statuses = Status::empty();
        for slot in &piles[zone as usize] {
            // 1.12.3.
            cards[slot.index()].renew();
            statuses |= cards[slot.index()].status;
        }
        for index in (0..self.pile(zone).len()).take_while(|_| statuses.intersects(Status::SEEN)) {
            let slot = self.pile(zone)[index];
            Side::BOTH.into_iter().for_each(|viewer| self.lose_track(viewer, slot));
        }
        let mut dice = self.shuffles[side].roll();
        dice.shuffle(&mut self.piles[zone as usize]);
        self.emit(Cause::player(side).event(EventKind::Shuffle));
    }

    pub fn turn_up(&mut self, slot: Slot) {
        Side::BOTH.into_iter().for_each(|side| self.learn(side, slot));
        self[slot].status |= Status::FACEUP;
        if matches!(self[slot].place, Place::Root(_)) {
            self.list_prospects();
        }
        self.report(Fact::TurnedUp(slot));
        if self[slot].is(Status::INSTALLED) && self.is_active_faceup(slot) {
            self.activate(slot);
        }
    }

    pub fn turn_down(&mut self, slot: Slot) {
        self[slot].status -= Status::FACEUP | Status::ACTIVE;
        self.list_prospects();
        self.refresh();
        self.note_expiry();
    }

    /// Makes a card active (1.8.3), with its recurring credits (1.10.5b).
    pub fn activate(&mut self, slot: Slot) {
        let was_active = self[slot].is(Status::ACTIVE);
        self[slot].status |= Status::ACTIVE;
        self[slot].activated = self.next_id();
        let def = &self.library[self[slot].def];
        if !def.hooked.is_empty() {
            if was_active { self.refresh() } else { self.refresh_activated(slot) }
        }
        if def.unique || self.has_subtype(slot, Subtype::Console) {
            self.dirty |= Dirty::UNIQUE;
        }
        let program = def.card_type == CardType::Program;
        if self[slot].is(Status::INSTALLED) && (def.is_confined || (program && !self.memory_fits(None, &[]))) {
            self.dirty |= Dirty::LEGALITY;
        }
        if def.hooks.topics.contains(Topics::RECURRING) {
            self.refill(|_, card| card == slot);
        }
    }

    /// Brings the chosen cards up to their recurring credits (1.10.5).
    pub fn refill(&mut self, chosen: impl Fn(&Board, Slot) -> bool) {
        let owed = |(declaration, env): (&Declaration, Env)| match declaration {
            Declaration::Recurring(amount) => {
                let slot = self.live(env.context.source).filter(|&slot| chosen(self, slot))?;
                Some((slot, self.number(amount, &env) - self[slot].count(Counter::Credit)))
            }
            _ => None,
        };
        let owed: rulebound_core::List<_, 4> = self.declarations(Topics::RECURRING).filter_map(owed).collect();
        for (slot, amount) in owed {
            self.place_counters(slot, Counter::Credit, amount, Cause::RULES);
        }
    }
}
