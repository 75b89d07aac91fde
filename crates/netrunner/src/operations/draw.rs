//! Drawing cards (8.4), by one player or by both at once.

use rulebound_cardlang::{EventKind, Side, Zone};
use serde::{Deserialize, Serialize};

use crate::event::Cause;
use crate::machine::Machine;
use crate::state::{Both, Ending};
use crate::turn::Turn;
use crate::zones::Arrival;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Draw {
    pub step: Step,
    pub amounts: Both<i16>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Step {
    /// A draw that the rules call for has yet to become imminent.
    Ahead,
    Imminent,
    SetAside,
    AddToHand,
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Draws amounts that interrupts have had their say on.
    pub fn start_draw(&mut self, amounts: Both<i16>, cause: Cause) {
        if amounts != Both::default() {
            self.push(Draw { step: Step::SetAside, amounts, cause });
        }
    }

    /// The one card of the mandatory draw or the basic action.
    #[inline]
    pub fn start_rule_draw(&mut self, cause: Cause) {
        self.push(Draw { step: Step::Ahead, amounts: Both::default(), cause });
    }

    #[inline(never)]
    pub fn step_draw(&mut self, mut work: Draw) {
        if matches!(work.step, Step::Ahead | Step::Imminent) {
            let event = work.cause.event(EventKind::Draw).amount(1);
            if work.step == Step::Ahead {
                self.set(Draw { step: Step::Imminent, ..work });
                self.expect(event);
                if self.open_interrupt_window() {
                    return;
                }
            }
            self.set(Draw { step: Step::AddToHand, ..work });
            let Some(draw) = self.settle_imminent(event) else { return };
            let side = event.actor.unwrap_or(self.active_side);
            work.amounts[side] = draw.event.amount;
            work.step = Step::SetAside;
        }
        if work.step == Step::SetAside {
            if self.draw_unnoticed(&work) {
                return self.complete_draw();
            }
            self.set(Draw { step: Step::AddToHand, ..work });
            return self.set_drawn_aside(work);
        }
        self.begin("8.4.5c", "add the drawn cards to the hand");
        let group = self.top_id();
        while let Some(slot) = { self.set_aside_by(group).next() } {
            let (hand, owner) = (Arrival::facedown(Zone::hand(self[slot].owner)), self[slot].owner);
            // 8.4.2b: abilities see a move from the deck to the hand. Observers have been told of the draw.
            if self.active.heard.contains(EventKind::Move) || self.active.recall.happened.contains(EventKind::Move) {
                self.relocate(slot, hand, work.cause.by(owner));
            } else {
                self.move_card(slot, hand, work.cause);
            }
        }
        self.complete_draw();
    }

    /// Draws straight to the hand, if nothing could tell that the cards were not set aside first.
    fn draw_unnoticed(&mut self, work: &Draw) -> bool {
        let side = if work.amounts[Side::Corp] > 0 { Side::Corp } else { Side::Runner };
        let (deck, count) = (self.pile(Zone::deck(side)), usize::try_from(work.amounts[side]).unwrap_or(0));
        let is_noticed = TRACED || self.would_notice(EventKind::Draw) || self.would_notice(EventKind::Move);
        let is_busy =
            !self.is_quiet() || !self.pile(Zone::SetAside).is_empty() || self.is_bound_at_all(work.cause.scope);
        let are_plain = || deck.len() >= count && deck.iter().rev().take(count).all(|&slot| self.moves_unnoticed(slot));
        if is_noticed || is_busy || work.amounts[side.other()] != 0 || !are_plain() {
            return false;
        }
        for _ in 0..count {
            self.take_top_card(side);
            // What passing through the set-aside zone would have left behind.
            if let Some(&slot) = self.pile(Zone::hand(side)).last() {
                self[slot].renew();
            }
            self.widen_clues(side, Zone::SetAside, Zone::hand(side));
        }
        true
    }

    fn complete_draw(&mut self) {
        self.retire();
        // The mandatory draw is a step of the turn, and so ends in a checkpoint (9.11.2).
        if self.top::<Turn>().is_some() {
            self.checkpoint();
        }
    }

    fn set_drawn_aside(&mut self, work: Draw) {
        self.begin("8.4.5a", "set the drawn cards aside");
        let (group, wanted) = (self.top_id(), |side| usize::try_from(work.amounts[side]).unwrap_or(0));
        // 1.7.2c.
        if wanted(Side::Corp) > self.pile(Zone::Rd).len() {
            return self.end_game(Ending::EmptyDeck);
        }
        for side in [self.active_side, self.active_side.other()] {
            let count = wanted(side).min(self.pile(Zone::deck(side)).len());
            for _ in 0..count {
                let Some(&slot) = self.pile(Zone::deck(side)).last() else { break };
                self.move_card(slot, Arrival::aside(group), work.cause);
                self.glance(side, slot);
            }
            if count > 0 {
                self.emit(work.cause.by(side).event(EventKind::Draw).amount(count as i32));
            }
        }
        self.begin("8.4.5b", "checkpoint while the drawn cards are aside");
        self.checkpoint();
    }
}
