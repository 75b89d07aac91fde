//! Arranging the top of a deck (8.3.3) or a server's ice (8.3.2).

use rulebound_cardlang::{EventKind, Side, Zone};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::Offers;
use crate::question::Question;
use crate::state::{Board, Object, Objects, Place, Server, Slot, Status};
use crate::zones::Arrival;

/// The new order is picked card by card: from the top for a deck, and from the innermost for ice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Arrange {
    /// `None` for the cards that this frame has set aside.
    server: Option<Server>,
    cause: Cause,
}

impl Board {
    fn unplaced(&self, work: &Arrange) -> List<Slot, 8> {
        let ice = work.server.into_iter().flat_map(|server| self.protecting(server));
        ice.chain(self.set_aside_by(self.top_id())).filter(|&slot| !self.is_picked(slot)).collect()
    }

    #[inline(never)]
    pub fn offer_arrangement(&self, side: Side, offers: &mut Offers) -> Option<()> {
        self.offer_cards(side, self.unplaced(&self.top()?), offers);
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_deck_arrangement(&mut self, owner: Side, count: i32, cause: Cause) {
        let actor = cause.actor.unwrap_or(owner);
        let top: List<Slot, 8> =
            self.pile(Zone::deck(owner)).iter().rev().take(count.max(0) as usize).copied().collect();
        // 8.3.1a.
        if top.len() <= 1 {
            return top.into_iter().for_each(|slot| self.show(actor, slot, cause.scope, true));
        }
        self.begin("8.3.3", "set the cards aside to arrange them");
        let group = self.push(Arrange { server: None, cause });
        for slot in top {
            self.move_card(slot, Arrival::aside(group), cause);
            // 8.3.3a.
            self.lose_track(actor.other(), slot);
            self.show(actor, slot, group, true);
        }
    }

    /// Arranges cards that an ability set aside from a deck, and has since acted on unseen (8.3.3b).
    pub fn start_aside_arrangement(&mut self, cards: &[Object], cause: Cause) {
        let aside = cards.iter().map(|card| card.slot).filter(|&slot| self[slot].zone == Zone::SetAside);
        let aside: List<Slot, 8> = aside.collect();
        if aside.is_empty() {
            return;
        }
        self.begin("8.3.3b", "arrange the cards that are still set aside");
        let (actor, group) = (cause.actor.unwrap_or(self.active_side), self.push(Arrange { server: None, cause }));
        for slot in aside {
            let known = self.knows(actor, slot);
            self[slot].place = Place::Aside(group);
            self[slot].status -= Status::FACEUP;
            // 8.3.3a.
            self.lose_track(actor.other(), slot);
            self.show(actor, slot, group, !known);
        }
    }

    pub fn start_ice_arrangement(&mut self, server: Server, cause: Cause) {
        if self.protecting(server).count() > 1 {
            self.begin("8.3.2", "arrange the ice by swaps");
            self.push(Arrange { server: Some(server), cause });
        }
    }

    #[inline(never)]
    pub fn step_arrange(&mut self, work: Arrange) {
        let unplaced = self.unplaced(&work);
        if unplaced.len() > 1 {
            let question = if work.server.is_some() { Question::ArrangeIce } else { Question::ArrangeDeck };
            return self.ask(work.cause.actor.unwrap_or(self.active_side), question);
        }
        let order: Objects = self.picked().into_iter().chain(unplaced.iter().map(|&slot| self.object(slot))).collect();
        let mut event =
            Event { server: work.server, ..work.cause.event(EventKind::Arrange).amount(order.len() as i32) };
        match work.server {
            Some(server) => {
                for (index, wanted) in order.iter().map(|ice| ice.slot).enumerate() {
                    if let Some(there) = { self.protecting(server).nth(index) }.filter(|&there| there != wanted) {
                        self.swap_installed(there, wanted, work.cause);
                    }
                }
            }
            None => {
                for slot in order.iter().rev().map(|card| card.slot) {
                    event.from = Zone::deck(self[slot].owner);
                    self.move_card(slot, Arrival::facedown(event.from), work.cause);
                }
            }
        }
        self.emit(event);
        self.retire();
    }
}
