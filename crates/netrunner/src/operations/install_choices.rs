//! What a player can choose while a card is being installed (8.5.16b-d).

use rulebound_cardlang::{CardType, EventKind, Side, Subtype};
use rulebound_core::List;

use super::install::{Install, Step};
use crate::costs::bill::{Order, Terms};
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::state::{Board, Card, Objects, Place, Slot, Status};

impl Board {
    /// The cards that may be trashed to make way (8.5.6), leaving out those chosen.
    pub fn like_cards(&self, work: &Install) -> List<Slot, 8> {
        let mut cards = List::new();
        match work.destination {
            Place::Ice(server) => cards.extend(self.protecting(server)),

            Place::Root(_) => {
                let is_there = |card: &Card| card.place == work.destination && card.is(Status::INSTALLED);
                cards.extend(self.in_play(is_there));
            }
            _ if self.is_type(work.card.slot, CardType::Program) => {
                cards.extend(self.programs().filter(|&slot| work.destination != Place::Hosted(self.object(slot))));
            }
            _ => {}
        }
        let is_guarded = self.active.hooks.forbids.contains(EventKind::Trash);
        if is_guarded || !self.bindings.is_empty() {
            let may_trash = |slot| self.trashing(slot, work.cause).is_some_and(|trash| !self.forbids(&trash));
            cards.retain(|&mut slot| !self.is_picked(slot) && (!is_guarded || may_trash(slot)));
        }
        cards
    }

    /// Whether two cards cannot share a root (4.6.6e, 3.6.5).
    pub fn clash_in_root(&self, one: Slot, other: Slot) -> bool {
        let sole = |slot| matches!(self.def(slot).card_type, CardType::Agenda | CardType::Asset);
        (sole(one) && sole(other))
            || (self.has_subtype(one, Subtype::Region) && self.has_subtype(other, Subtype::Region))
    }

    /// Whether the install can go on once the chosen cards are trashed.
    pub fn may_stop_trashing(&self, work: &Install) -> Legal<Order> {
        let (slot, chosen) = (work.card.slot, self.picked());
        if let Place::Root(server) = work.destination
            && self.server_exists(server)
        {
            let clear = self.root(server).all(|other| self.is_picked(other) || !self.clash_in_root(slot, other));
            require(clear, &Rule("8.5.6a", "a card that cannot share the root must be trashed first"))?;
        }
        let fits = !self.is_type(slot, CardType::Program) || self.memory_fits(Some(slot), &chosen);
        require(fits, &Rule("8.5.6c", "more programs must be trashed to make room"))?;
        let order = self.install_order(
            slot,
            work.destination,
            self.ice_before(work.destination, chosen.len()),
            &self.terms_in_force(self.library(), work),
        );
        let order = Order { trashed: if chosen.is_empty() { 0 } else { self.program_bits(&chosen) }, ..order };
        self.afford(&order).map(|()| order)
    }

    /// What installing the staged card at the place that an option names would cost, if nothing were trashed.
    pub fn site_order(&self, choice: Move, host: Option<Slot>) -> Option<Order> {
        let work = self.top::<Install>()?;
        let place = self.chosen_place(&work, choice, host);
        Some(self.install_order(
            work.card.slot,
            place,
            self.ice_before(place, 0),
            &self.terms_in_force(self.library(), &work),
        ))
    }

    pub(super) fn chosen_place(&self, work: &Install, choice: Move, host: Option<Slot>) -> Place {
        let in_server = if self.def(work.card.slot).card_type == CardType::Ice { Place::Ice } else { Place::Root };
        match (choice, host) {
            (Move::Server(server), _) => in_server(server),
            (Move::NewRemote, _) => in_server(self.last_server.next()),
            (Move::Number(_), _) => work.destination,
            (_, Some(host)) => Place::Hosted(self.object(host)),
            _ => Place::Rig,
        }
    }

    #[inline(never)]
    pub fn offer_install_choice(&self, offers: &mut Offers) -> Option<()> {
        let work = self.top::<Install>()?;
        let (slot, terms) = (work.card.slot, self.terms_in_force(self.library(), &work));
        let side = self[slot].owner;
        offers.secret = side == Side::Corp;
        match work.step {
            // 6.2.2d.
            Step::Declare if let Place::Ice(server) = work.destination => {
                (0..=self.positions_of(server).count()).for_each(|inward| offers.add(Move::Number(inward as i32 + 1)));
            }
            Step::Declare if side == Side::Corp && self.is_plain_install(slot, &terms) => {
                self.offer_plain_sites(slot, offers)
            }
            Step::Declare => {
                for place in self.places_for(slot, &terms).filter(|&place| self.may_go(slot, place, &terms).is_ok()) {
                    match place {
                        Place::Root(server) | Place::Ice(server) if self.server_exists(server) => {
                            offers.add(Move::Server(server))
                        }
                        Place::Root(_) | Place::Ice(_) => offers.add(Move::NewRemote),
                        Place::Hosted(host) => offers.add_card(Move::Card(self.reference(side, host.slot)), host.slot),
                        _ => offers.add(Move::Pass),
                    }
                }
            }
            Step::Face => {
                if self.def(slot).card_type == CardType::Agenda {
                    offers.add(Move::Yes);
                }
                offers.add(Move::No);
            }
            Step::TrashLike => {
                let leads_on = |&other: &Slot| {
                    let chosen = || self.picked().into_iter().chain([self.object(other)]).collect::<Objects>();
                    !self.def(slot).changes_own_cost || self.can_make_way(slot, work.destination, &terms, &chosen())
                };
                self.offer_cards(side, self.like_cards(&work).into_iter().filter(leads_on), offers);
                if self.may_stop_trashing(&work).is_ok() {
                    offers.add(Move::Pass);
                }
            }
            Step::SplitDiscount => {
                let order = self.install_order(slot, work.destination, self.ice_before(work.destination, 0), &terms);
                let full = self.bill(self.library(), &Order { terms: Terms::NORMAL, ..order }).credits;
                let payable =
                    |&discount: &i16| self.afford(&Order { terms: Terms { discount, ..order.terms }, ..order }).is_ok();
                let useful = (0..=order.terms.discount).take_while(|&discount| i32::from(discount) <= full);
                useful.filter(payable).for_each(|discount| offers.add(Move::Number(discount.into())));
            }
            _ => return None,
        }
        offers.pass_if_empty();
        Some(())
    }
}
