//! Rezzing and derezzing (8.1), and turning other cards over.

use rulebound_cardlang::{EventKind, Side, Zone};
use serde::{Deserialize, Serialize};

use crate::costs::bill::{Order, Purpose, Terms};
use crate::event::Cause;
use crate::machine::{Chores, Machine};
use crate::moves::{Legal, Rule, require};
use crate::state::{Board, Object, Place, Slot, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rez {
    pub card: Object,
    pub paying: bool,
    terms: Terms,
    pub cause: Cause,
}

impl Board {
    pub fn rez_order(&self, slot: Slot, terms: Terms) -> Order {
        Order { terms, ..Order::new(Side::Corp, Purpose::Rez(self.object(slot))) }
    }

    /// Whether a card has a face to turn that is not a matter of rezzing.
    pub fn can_turn_over(&self, slot: Slot) -> bool {
        let card = &self[slot];
        match (card.is(Status::INSTALLED), card.place) {
            (true, _) => {
                !card.is(Status::CONDITION) && (card.owner == Side::Runner || !self.def(slot).card_type.is_rezzed())
            }
            (false, Place::Hosted(_)) => true,
            (false, _) => card.zone == Zone::Archives,
        }
    }

    /// Everything but the cost.
    #[inline]
    fn is_rezzable(&self, slot: Slot) -> Legal {
        require(self[slot].is_unrezzed(), &Rule("8.1.2", "only an unrezzed Corp card can be rezzed"))?;
        require(self.def(slot).card_type.is_rezzed(), &Rule("8.1.2c", "agendas cannot be rezzed"))
    }

    #[inline]
    pub fn may_rez(&self, slot: Slot, terms: Terms, cause: Cause) -> Legal {
        self.is_rezzable(slot)?;
        match self.ordinary_cost(EventKind::Rez, slot).filter(|_| terms == Terms::NORMAL) {
            Some(cost) => self.afford_from_pool(Side::Corp, cost),
            None => self.may_rez_on_terms(slot, terms, cause),
        }
    }

    #[inline(never)]
    fn may_rez_on_terms(&self, slot: Slot, terms: Terms, cause: Cause) -> Legal {
        self.afford(&self.rez_order(slot, terms))?;
        self.permits_for(EventKind::Rez, slot, cause)
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_rez(&mut self, slot: Slot, terms: Terms, cause: Cause) {
        let card = self.object(slot);
        self.push(Rez { card, paying: false, terms, cause });
    }

    /// 8.1.2e.
    #[inline(never)]
    pub fn step_rez(&mut self, work: Rez) {
        let Some(slot) = self.live(work.card).filter(|&slot| self.is_rezzable(slot).is_ok() && !self.top_is_aborted())
        else {
            return self.retire();
        };
        if work.paying {
            self.begin("8.1.2e", "the card turns faceup");
            self.retire();
            self.turn_up(slot);
            return self.emit_about(EventKind::Rez, slot, work.cause);
        }
        if self.may_rez(slot, work.terms, work.cause).is_err() {
            return self.retire();
        }
        self.begin("8.1.2d", "pay the rez cost");
        self.set(Rez { paying: true, ..work });
        // The card is shown as it is paid for, since its cost gives it away.
        let frame = self.top_id();
        self.show(Side::Runner, slot, frame, false);
        self.pay_or_abort(self.rez_order(slot, work.terms), work.cause.source.is_some());
    }

    /// 8.1.3.
    pub fn derez(&mut self, slot: Slot, cause: Cause) {
        if self.is_rezzed(slot) {
            let (event, ice) = (self.about(EventKind::Derez, slot, cause), self.object(slot));
            self.turn_down(slot);
            self.note_derez(ice);
            self.emit(event);
        }
    }

    /// Turns over a card in a way that is no rez or derez (7.3.2, 8.1.4).
    pub fn turn_face(&mut self, slot: Slot, faceup: bool, cause: Cause) {
        if !self.can_turn_over(slot) || self[slot].is(Status::FACEUP) == faceup {
            return;
        }
        if faceup {
            self.turn_up(slot);
            self.emit_about(EventKind::TurnFaceup, slot, cause);
        } else {
            let event = self.about(EventKind::TurnFacedown, slot, cause);
            self.turn_down(slot);
            self.emit(event);
            if self[slot].zone == Zone::Archives {
                // It is lost among the other facedown cards (1.12.3).
                self[slot].renew();
                self.chores |= Chores::BLUR;
                self.refresh();
            }
        }
    }
}
