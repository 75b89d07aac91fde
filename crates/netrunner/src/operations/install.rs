//! Installing a card (8.5).

use rulebound_cardlang::{Cards, Condition, Depth, Effect, EventKind, Marks, Procedure, Side, Trait, Verb, Zone};
use serde::{Deserialize, Serialize};

use crate::abilities::evaluate::Context;
use crate::abilities::resolve::Resolve;
use crate::checkpoint::Dirty;
use crate::costs::bill::{Order, Purpose, Terms};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::Move;
use crate::question::Question;
use crate::state::{Board, Body, Frame, Id, Object, Place, Server, Slot, State, Status, Value, var};
use crate::zones::Arrival;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Install {
    pub card: Object,
    pub step: Step,
    /// `Staging` until it has been declared.
    pub destination: Place,
    /// The position made for a piece of ice.
    pub position: Id,
    /// How much of a total discount is kept for the rez (1.16.2f).
    rez_discount: i16,
    /// What interrupts have taken off the install cost (9.9.6c).
    #[serde(default)]
    reduction: i16,
    was_faceup: bool,
    /// Credits have been spent on it.
    #[serde(default)]
    pub paid_for: bool,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Step {
    Stage,
    Declare,
    /// The Corp says whether an agenda goes faceup.
    Face,
    TrashLike,
    SplitDiscount,
    Pay,
    Paying,
    /// Installed, and to be rezzed if the effect says so.
    Rez,
    Verify,
}

impl Install {
    pub fn is_under_way(&self) -> bool {
        self.step <= Step::Paying
    }
}

/// How an action or an effect says that a card is to be installed.
#[derive(Clone, Copy)]
pub(crate) struct InstallTerms<'l> {
    pub(super) cause: Cause,
    pub(super) terms: Terms,
    pub written: Option<(&'l rulebound_cardlang::Install, Context)>,
}

impl InstallTerms<'_> {
    pub fn basic(cause: Cause, terms: Terms) -> Self {
        Self { cause, terms, written: None }
    }

    #[must_use]
    pub fn reduced(self, by: i32) -> Self {
        Self { terms: self.terms.reduced(by), ..self }
    }

    pub(super) fn says(&self, test: impl Fn(&rulebound_cardlang::Install) -> bool) -> bool {
        self.written.is_some_and(|(install, _)| test(install))
    }
}

/// Whether a filter asks for more than card types, which the card must be revealed to prove (8.5.13a, 8.5.13c).
pub(crate) fn needs_proof(cards: &Cards) -> bool {
    fn only_types(filter: &Condition) -> bool {
        match filter {
            Condition::All(parts) | Condition::Any(parts) => parts.iter().all(only_types),
            Condition::Not(inner) => only_types(inner),
            other => matches!(other, Condition::It(Trait::Type(_) | Trait::Faceup | Trait::Facedown | Trait::In(_))),
        }
    }
    match cards {
        Cards::Filter(cards, filter) => !only_types(filter) || needs_proof(cards),
        Cards::Union(parts) => parts.iter().any(needs_proof),
        _ => false,
    }
}

impl State {
    /// 8.5.9, 10.3.1i.
    pub fn is_install_destination(&self, server: Server) -> bool {
        let bound_for = |it: &Install| matches!(it.destination, Place::Root(to) | Place::Ice(to) if to == server);
        self.frames::<Install>().any(|(_, install)| install.is_under_way() && bound_for(install))
    }
}

impl Board {
    pub fn install_terms<'l>(&self, work: &Resolve, effect: &'l Effect) -> InstallTerms<'l> {
        let written = if let Verb::Install(install) = &effect.verb { Some(install) } else { None };
        let terms = written.map_or(Terms::NORMAL, |install| self.fix_terms(&install.terms, &work.env()));
        InstallTerms { cause: work.cause(effect.who), terms, written: written.map(|install| (install, work.context)) }
    }

    /// The terms of the install at the top of the stack.
    #[inline(always)]
    pub fn terms_in_force<'l>(&self, library: &'l rulebound_cardlang::Library, work: &Install) -> InstallTerms<'l> {
        if self.caller::<Resolve>().is_none() {
            return InstallTerms::basic(work.cause, Terms { discount: work.reduction, ..Terms::NORMAL });
        }
        self.written_terms(library, work)
    }

    #[inline(never)]
    fn written_terms<'l>(&self, library: &'l rulebound_cardlang::Library, work: &Install) -> InstallTerms<'l> {
        let mut terms = match self.calling_effect(library) {
            Some((caller, effect)) => self.install_terms(&caller, effect),
            None => InstallTerms::basic(work.cause, Terms::NORMAL),
        };
        terms.terms.discount = terms.terms.discount.saturating_add(work.reduction);
        terms
    }

    /// The terms that the frame beneath an install set for it.
    pub fn terms_from(&self, caller: &Frame, work: &Install) -> InstallTerms<'_> {
        match caller.body {
            Body::Resolve(caller) if let Some(effect) = caller.effect(self.library()) => {
                self.install_terms(&caller, effect)
            }
            _ => InstallTerms::basic(work.cause, Terms::NORMAL),
        }
    }

    /// The event of a card's being installed.
    pub fn installing(&self, slot: Slot, server: Option<Server>, facedown: bool, cause: Cause) -> Event {
        let mut event = Event { server, to: Zone::Play, ..self.about(EventKind::Install, slot, cause) };
        event.marks.set(Marks::FEATURELESS, facedown);
        if self[slot].zone == Zone::Play {
            event.from = self[slot].origin;
        }
        event
    }

    /// The ice that a card's install cost counts, once `trashed` pieces have gone (8.5.11a).
    pub(super) fn ice_before(&self, place: Place, trashed: usize) -> usize {
        if let Place::Ice(server) = place { self.protecting(server).count().saturating_sub(trashed) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn install_order(&self, slot: Slot, place: Place, ice: usize, terms: &InstallTerms) -> Order {
        let server = if let Place::Root(server) | Place::Ice(server) = place { Some(server) } else { None };
        let facedown = terms.says(|it| it.facedown);
        let purpose = Purpose::Install { card: self.object(slot), server, ice: ice as u16, facedown };
        let terms = if let Place::Hosted(host) = place {
            terms.terms.reduced(self.host_discount(host, slot))
        } else {
            terms.terms
        };
        Order { terms, ..Order::new(self[slot].owner, purpose) }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_install(&mut self, slot: Slot, cause: Cause) {
        let (card, was_faceup) = (self.object(slot), self[slot].is(Status::FACEUP));
        self.push(Install {
            card,
            step: Step::Stage,
            destination: Place::Staging,
            position: Id::NONE,
            rez_discount: 0,
            reduction: 0,
            was_faceup,
            paid_for: false,
            cause,
        });
    }

    #[inline(never)]
    pub fn step_install(&mut self, work: &Install) {
        if work.is_under_way() && (self.top_is_aborted() || self.live(work.card).is_none()) {
            return self.cancel_install(*work);
        }
        let (slot, terms) = (work.card.slot, self.terms_in_force(self.library, work));
        let side = self[slot].owner;
        match work.step {
            Step::Stage => {
                self.begin("8.5.16a", "the card enters the play area");
                let faceup =
                    if side == Side::Runner { !terms.says(|it| it.facedown) } else { self.is_installed_faceup(slot) };
                self.move_card(slot, Arrival::in_play(Place::Staging, faceup), work.cause);
                let card = self.object(slot);
                self.edit(|it: &mut Install| (it.card, it.step) = (card, Step::Declare));
                if self.may_interrupt(EventKind::Install) && !terms.says(|it| it.facedown) {
                    let order = self.install_order(slot, Place::Staging, 0, &terms);
                    self.expect_cost(self.installing(slot, None, false, work.cause), &order);
                }
            }
            Step::Declare if self.imminent.last().is_some_and(|it| it.frame == self.top_id()) => {
                if let Some(saved) = self.settle_cost() {
                    self.edit(|it: &mut Install| it.reduction = saved.clamp(-10_000, 10_000) as i16);
                }
            }
            Step::Declare if work.destination != Place::Staging => self.ask(side, Question::InstallSite),
            Step::Declare => {
                self.begin("8.5.16b", "declare where it goes");
                let no_host = || {
                    self.places_for(slot, &terms).all(|it| it == Place::Rig || self.may_go(slot, it, &terms).is_err())
                };
                if side == Side::Runner && (!self.may_be_hosted(slot, &terms) || no_host()) {
                    return self.declare(*work, Place::Rig);
                }
                self.ask(side, Question::InstallSite);
            }
            Step::Face => self.ask(side, Question::Choice),
            Step::TrashLike if !self.like_cards(work).is_empty() => self.ask(side, Question::TrashLike),

            Step::TrashLike => self.trash_like(*work),
            Step::SplitDiscount => self.ask(side, Question::SplitDiscount),
            Step::Pay => {
                self.begin("8.5.16d", "pay the install cost");
                let mut order =
                    self.install_order(slot, work.destination, self.ice_before(work.destination, 0), &terms);
                order.terms.discount = order.terms.discount.saturating_sub(work.rez_discount);
                self.install_to(Step::Paying);
                self.pay_or_abort(order, terms.written.is_some());
            }
            Step::Paying => self.complete_install(work, &terms),
            Step::Rez => {
                self.install_to(Step::Verify);
                if terms.says(|it| it.and_rez) && self.live(work.card).is_some() {
                    // 8.5.15.
                    self.start_rez(
                        slot,
                        Terms { discount: work.rez_discount, committed: terms.says(|it| it.if_able), ..terms.terms },
                        work.cause,
                    );
                }
            }
            Step::Verify => {
                // 8.5.13c, 8.5.13d.
                let is_unproven = !self[slot].is(Status::FACEUP) && terms.says(|it| needs_proof(&it.card.cards));
                let is_unrezzed = terms.says(|it| it.and_rez) && !self.is_rezzed(slot);
                if (is_unproven || is_unrezzed) && self.live(work.card).is_some() {
                    self.reveal(&[work.card], EventKind::Reveal, work.cause);
                }
                self.retire();
            }
        }
    }

    #[inline(never)]
    pub fn answer_install_choice(&mut self, choice: Move, card: Option<Slot>) -> Option<()> {
        let work = self.top::<Install>()?;
        let terms = self.terms_in_force(self.library, &work);
        match (work.step, choice, card) {
            (Step::Declare, Move::Number(place), _) if let Place::Ice(server) = work.destination => {
                let position = self.create_position_at(server, place as usize - 1);
                self.finish_declaring(Install { position, ..work });
            }
            (Step::Declare, ..) => {
                let place = self.chosen_place(&work, choice, card);
                if choice == Move::NewRemote {
                    self.declare_remote();
                }
                self.declare(work, place);
            }
            (Step::Face, ..) => {
                if choice == Move::Yes {
                    self.turn_up(work.card.slot);
                }
                self.finish_declaring(work);
            }
            (Step::TrashLike, _, Some(card)) => self.pick(card),
            (Step::TrashLike, ..) => self.trash_like(work),
            (_, Move::Number(to_install), _) => {
                self.set(Install { step: Step::Pay, rez_discount: terms.terms.discount - to_install as i16, ..work });
            }
            _ => self.set(Install { step: Step::Pay, ..work }),
        }
        Some(())
    }

    fn declare(&mut self, work: Install, destination: Place) {
        let terms = self.terms_in_force(self.library, &work);
        let homeless = destination == Place::Rig && self[work.card.slot].owner == Side::Corp;
        if homeless || (destination == Place::Rig && self.may_go(work.card.slot, destination, &terms).is_err()) {
            return self.cancel_install(work);
        }
        let position = match (destination, terms.written.map_or(Depth::Outermost, |(install, _)| install.depth)) {
            (Place::Ice(server), _) if let Some((_, inward)) = self.vacated(&terms) => {
                self.create_position_at(server, inward)
            }
            // 6.2.2b.
            (Place::Ice(server), Depth::Innermost) => self.create_position_at(server, 0),
            (Place::Ice(server), Depth::Any) if self.positions_of(server).next().is_some() => {
                return self.set(Install { destination, ..work });
            }
            (Place::Ice(server), _) => {
                let anchor = self.anchor(&terms);
                self.create_position(server, anchor)
            }
            _ => Id::NONE,
        };
        self.finish_declaring(Install { destination, position, ..work });
    }

    fn finish_declaring(&mut self, work: Install) {
        // The Corp is asked about any card that might be an agenda, since not to be asked would give it away.
        let might_be_agenda = matches!(work.destination, Place::Root(server) if server.is_remote())
            && !self[work.card.slot].is(Status::FACEUP);
        if work.step != Step::Face && might_be_agenda && self.follows(Procedure::FaceupAgendas) {
            return self.set(Install { step: Step::Face, ..work });
        }
        self.set(Install { step: Step::TrashLike, ..work });
        self.begin("8.5.16c", "trash like cards");
    }

    fn trash_like(&mut self, work: Install) {
        if self.may_stop_trashing(&work).is_err() {
            return self.cancel_install(work);
        }
        let (id, chosen, terms) = (self.top_id(), self.picked(), self.terms_in_force(self.library, &work));
        let shared = terms.says(|it| it.and_rez) && terms.terms.discount > 0;
        self.install_to(if shared { Step::SplitDiscount } else { Step::Pay });
        if !chosen.is_empty() {
            self.unbind(id, var::PICKED);
            self.trash_all(&chosen, work.cause);
        }
    }

    fn install_to(&mut self, step: Step) {
        self.edit(|work: &mut Install| work.step = step);
    }

    fn complete_install(&mut self, work: &Install, terms: &InstallTerms) {
        self.begin("8.5.16e", "the card is installed");
        let slot = work.card.slot;
        let server = match work.destination {
            Place::Root(server) | Place::Ice(server) => Some(server),
            Place::Hosted(host) if self.live(host).is_none() => return self.cancel_install(*work),
            Place::Hosted(host) => self.server_of(host.slot),
            _ => None,
        };
        if let Some(server) = server.filter(|&server| !self.server_exists(server)) {
            self.state.servers.push(server);
            self.state.servers.sort_unstable();
        }
        self.occupy(work.position, Some(slot));
        self[slot].place = work.destination;
        self[slot].status |= Status::INSTALLED | Status::NEW;
        if matches!(work.destination, Place::Root(_)) {
            self.list_prospects();
        }
        self.install_to(Step::Rez);
        if self[slot].is(Status::FACEUP) && self.is_active_faceup(slot) {
            self.activate(slot);
        }
        if self.running().is_some()
            || self.positions.iter().any(|position| position.ice.is_none())
            || self.accessed().is_some()
        {
            self.dirty |= Dirty::LAYOUT;
        }
        self.begin("8.5.16f", "\"when installed\" conditions are met");
        // 8.5.11b.
        if self.would_notice_about(EventKind::Install, slot) {
            let x = self.bound_number(self.top_id(), var::X);
            let paid_for = if work.paid_for { Marks::PAID_FOR } else { Marks::empty() };
            let event = self.installing(slot, server, terms.says(|it| it.facedown), work.cause);
            self.emit(event.amount(x).marked(paid_for));
        }
        if let Some((caller, Effect { result: Some(result), .. })) = self.calling_effect(self.library) {
            self.rebind(caller.context.scope, *result, [Value::Card(work.card)]);
        }
        if terms.written.is_none() {
            self.retire();
        }
    }

    /// Gives up an install that cannot be finished. The card goes back where it came from (1.16.4b-c).
    #[cold]
    pub fn cancel_install(&mut self, work: Install) {
        if let Some(slot) = self.live(work.card).filter(|&slot| self[slot].place == Place::Staging) {
            self.put_back(slot, work.was_faceup, work.cause);
        }
        self.dirty |= Dirty::LAYOUT;
        self.retire();
    }

    /// Returns a card that entered the play area to be installed or played, and was not.
    pub fn put_back(&mut self, slot: Slot, faceup: bool, cause: Cause) {
        let (origin, owner) = (self[slot].origin, self[slot].owner);
        if origin.is_deck() || origin.is_hand() || origin == Zone::discard(owner) {
            self.relocate(
                slot,
                Arrival { faceup: faceup && origin == Zone::discard(owner), ..Arrival::facedown(origin) },
                cause,
            );
        } else {
            self.trash_all(&[self.object(slot)], Cause::RULES);
        }
        if origin.is_deck() {
            self.shuffle(owner);
        }
    }
}
