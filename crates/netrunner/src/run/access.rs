//! Accessing a card (7.1, 7.2).

use rulebound_cardlang::{CardType, Cards, Declaration, EventKind, Marks, Op, Side, Topics, Verb, Zone};
use serde::{Deserialize, Serialize};

use super::breach::Breach;
use crate::costs::bill::{Order, Purpose};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::question::Question;
use crate::state::{Board, Object, Place, Slot, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Access {
    pub card: Object,
    /// Where it was when the access began (7.1.7).
    place: Place,
    pub step: Step,
    /// The Runner must trash it if they can: by any means (7.1.5c), and by its trash cost (7.1.5d).
    #[serde(default)]
    must_trash: bool,
    #[serde(default)]
    must_pay: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Step {
    /// The access has yet to become imminent. Only one that interrupts can see has these two steps.
    Ahead,
    Imminent,
    Begin,
    MidAccess,
    /// A mid-access ability has been used, and an agenda must still be stolen.
    MustSteal,
    PayingToTrash,
    TrashImminent,
    PayingToSteal,
    StealImminent,
    Complete,
}

const RUNNER: Cause = Cause { actor: Some(Side::Runner), ..Cause::RULES };

impl State {
    pub fn has_moved(&self, access: &Access) -> bool {
        self.live(access.card).is_none_or(|slot| self[slot].place != access.place)
    }

    #[inline]
    pub fn accessed(&self) -> Option<Slot> {
        let (frame, access) = self.innermost::<Access>()?;
        (!frame.aborted && !matches!(access.step, Step::Ahead | Step::Imminent) && !self.has_moved(access))
            .then_some(access.card.slot)
    }
}

impl Board {
    fn accessed_now(&self) -> Legal<Slot> {
        self.accessed().ok_or(&Rule("7.1.4", "no card is being accessed"))
    }

    /// Whether the accessed card can be trashed by any means.
    pub fn may_trash_accessed(&self, cause: Cause) -> Legal {
        let slot = self.accessed_now()?;
        let event = self.trashing(slot, cause).ok_or(&Rule("7.1.5b", "a card in Archives cannot be trashed"))?;
        self.permits(&event)
    }

    /// 7.1.5.
    pub fn may_pay_trash_cost(&self) -> Legal<Order> {
        let slot = self.accessed_now()?;
        require(self.def(slot).trash_cost.is_some(), &Rule("7.1.5a", "that card has no trash cost"))?;
        self.may_trash_accessed(RUNNER)?;
        let order = Order::new(Side::Runner, Purpose::TrashCost(self.object(slot)));
        self.afford(&order).map(|()| order)
    }

    /// 7.1.6.
    pub fn may_steal(&self) -> Legal<Order> {
        let slot = self.accessed_now()?;
        require(self.is_type(slot, CardType::Agenda), &Rule("7.1.6", "only an agenda can be stolen"))?;
        self.permits_for(EventKind::Steal, slot, RUNNER)?;
        let order = Order::new(Side::Runner, Purpose::Steal(self.object(slot)));
        self.afford(&order).map(|()| order)
    }

    /// Offers the ways to meet a demand to trash the card (9.12.3a-b), and says whether there is any. An ability that
    /// cannot be used is not one, even though its use would be forced (9.5.3a).
    #[cold]
    fn offer_forced_trash(&self, work: &Access, offers: &mut Offers) -> bool {
        let payable = self.may_pay_trash_cost().is_ok();
        if payable {
            offers.add_card(Move::TrashAccessed, work.card.slot);
        }
        if work.must_trash && !(work.must_pay && payable) {
            let trashes = |op: &Op| matches!(op, Op::Do(effect) if matches!(&effect.verb, Verb::Trash(target) if target.cards == Cards::Accessed));
            for entry in self.entries(Topics::MID_ACCESS).filter(|entry| entry.context.controller == Side::Runner) {
                if self.library()[entry.ability].code.iter().any(trashes) {
                    self.offer_ability(entry, None, 0, offers);
                }
            }
        }
        !offers.moves.is_empty()
    }

    /// Steps 7.2.2 and 7.2.3 are one decision, so that the Corp cannot count them to learn of an agenda in R&D.
    #[inline(never)]
    pub fn offer_mid_access(&self, offers: &mut Offers) -> Option<()> {
        let (work, slot) = (self.top::<Access>()?, self.accessed()?);
        offers.secret = self[slot].zone == Zone::Rd;
        if (work.must_trash || work.must_pay) && work.step == Step::MidAccess && self.offer_forced_trash(&work, offers)
        {
            return Some(());
        }
        let steal = if self.is_type(slot, CardType::Agenda) { self.may_steal().ok() } else { None };
        // 1.17.3d.
        if steal.is_none_or(|order| self.owes_anything(&order)) {
            offers.add(Move::Pass);
        }
        if work.step == Step::MidAccess {
            self.offer_paid(Side::Runner, Topics::MID_ACCESS, offers);
            if self.def(slot).trash_cost.is_some() && self.may_pay_trash_cost().is_ok() {
                offers.add_card(Move::TrashAccessed, slot);
            }
        }
        if steal.is_some() {
            offers.add_card(Move::Steal, slot);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_access(&mut self, slot: Slot) {
        if !self.is_winding_down() && self.permits_for(EventKind::Access, slot, RUNNER).is_ok() {
            let (card, place) = (self.object(slot), self[slot].place);
            let step = if self.may_interrupt(EventKind::Access) { Step::Ahead } else { Step::Begin };
            self.push(Access { card, place, step, must_trash: false, must_pay: false });
        }
    }

    #[inline(never)]
    pub fn step_access(&mut self, work: Access) {
        let slot = work.card.slot;
        let then = |step| Access { step, ..work };
        let stands = matches!(work.step, Step::Ahead | Step::Imminent) || self.accessed().is_some();
        match if stands { work.step } else { Step::Complete } {
            Step::Ahead | Step::Imminent => self.step_imminent_access(work),
            Step::Begin => {
                self.begin("7.2.1", "the card is accessed");
                // 7.1.2, 7.3.1a. The Corp knows every card but those in R&D already.
                let looks_until = if self.caller::<Breach>().is_some() { self.caller_id() } else { self.top_id() };
                self.show(Side::Runner, slot, looks_until, false);
                self.update_run(|run| run.accesses = run.accesses.saturating_add(1));
                self.set(then(Step::MidAccess));
                // 1.21.7.
                if self.restrictions(slot).any(|(it, _)| matches!(it, Declaration::RevealedOnAccess)) {
                    self.reveal(&[work.card], EventKind::Reveal, RUNNER);
                }
                self.emit_about(EventKind::Access, slot, RUNNER);
                self.opening_checkpoint();
            }
            Step::MidAccess => {
                self.begin("7.2.2", "mid-access window");
                self.ask(Side::Runner, Question::MidAccess);
            }
            Step::MustSteal => self.ask(Side::Runner, Question::MidAccess),
            Step::PayingToTrash | Step::TrashImminent => {
                let Some(event) = self.trashing(slot, RUNNER) else { return self.set(then(Step::Complete)) };
                if work.step == Step::PayingToTrash && self.interruptible(then(Step::TrashImminent), event) {
                    return;
                }
                self.set(then(Step::MustSteal));
                if let Some(trash) = self.settle_imminent(event) {
                    self.trash(trash.event, RUNNER);
                }
            }
            Step::PayingToSteal | Step::StealImminent => {
                let event = Event { to: Zone::RunnerScored, ..self.about(EventKind::Move, slot, RUNNER) };
                if work.step == Step::PayingToSteal && self.interruptible(then(Step::StealImminent), event) {
                    return;
                }
                self.set(then(Step::Complete));
                if let Some(entry) = self.settle_imminent(event) {
                    self.steal(&entry);
                }
            }
            Step::Complete => {
                // What ended the access is seen to by a checkpoint within it (9.11.2).
                self.set(then(Step::Complete));
                if self.checkpoint() {
                    return;
                }
                self.begin("7.2.4", "the access is complete");
                self.retire();
                self.emit(RUNNER.event(EventKind::AccessEnds).marked(Marks::ACCESSED));
                self.checkpoint();
            }
        }
    }

    /// An access that is prevented or replaced never begins. Its card has still been chosen (7.3.5c).
    #[cold]
    fn step_imminent_access(&mut self, work: Access) {
        let event = Event { subject: Some(work.card), ..self.about(EventKind::Access, work.card.slot, RUNNER) };
        if work.step == Step::Ahead && self.interruptible(Access { step: Step::Imminent, ..work }, event) {
            return;
        }
        let edits = self.take_imminent(&event);
        if edits.is_none_or(|it| it.is_expected()) && !self.top_is_aborted() && !self.has_moved(&work) {
            return self.set(Access { step: Step::Begin, ..work });
        }
        self.retire();
        if let Some(edits) = edits {
            self.start_substitute(&edits);
        }
    }

    pub fn demand_trash(&mut self, by_trash_cost: bool) {
        if let Some(access) = self.innermost_mut::<Access>() {
            *(if by_trash_cost { &mut access.must_pay } else { &mut access.must_trash }) = true;
        }
    }

    /// Makes an effect imminent, and says whether a window has opened on it.
    fn interruptible(&mut self, work: Access, event: Event) -> bool {
        self.set(work);
        self.expect(event);
        self.open_interrupt_window()
    }

    #[inline(never)]
    pub fn answer_mid_access(&mut self, choice: Move, card: Option<Slot>) -> Option<()> {
        let work = self.top::<Access>()?;
        let then = |step| Access { step, ..work };
        match choice {
            Move::TrashAccessed => {
                self.set(then(Step::PayingToTrash));
                self.show_to_corp(work.card.slot);
                self.pay(self.may_pay_trash_cost().ok()?);
            }
            Move::Steal => {
                self.begin("7.2.3", "steal the agenda");
                self.set(then(Step::PayingToSteal));
                self.show_to_corp(work.card.slot);
                self.pay_if_owed(self.may_steal().ok()?);
            }
            Move::Use { ability, .. } => {
                self.set(then(Step::MustSteal));
                self.use_ability(card?, ability, None)?;
            }
            _ => self.set(then(Step::Complete)),
        }
        Some(())
    }

    /// A card in R&D is shown as its price is paid, since the price gives it away.
    fn show_to_corp(&mut self, slot: Slot) {
        let frame = self.top_id();
        self.show(Side::Corp, slot, frame, false);
    }
}
