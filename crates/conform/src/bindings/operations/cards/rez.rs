//! Rezzing and derezzing (8.1.2, 8.1.3).

use rulebound_cardlang::{EventKind, Side, Zone};
use rulebound_netrunner::{Fact, Object, Question, Window};

use crate::bindings::operations::request::requested;
use crate::bindings::operations::resumption::Resumption;
use crate::bindings::payments::is_paid_in_full;
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace};
use crate::value::{NO_VALUE, Value, set};
use crate::vocabulary::{caller, code, objects, row};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for life in trace.frames("rez").filter(|life| life.before().is_some()) {
        if let Some(rez) = life.first().state().rez(life.id) {
            Rez { life, card: rez.card }.bind(check);
        }
    }
    for (at, event) in trace.events(EventKind::Derez) {
        let Some(card) = event.subject else { continue };
        let events = set![rec! { tag: "Deactivation", object: card }];
        let (before, by_card) = (at.previous().state(), event.cause.is_some());
        holds!(check, at, "8.1.3", Deactivation8(objects(before), objects(at.state()), card, by_card, events));
    }
    bind_unannounced(trace, check);
}

/// The checks above begin from a frame or an event, so a card that turns over with neither would escape them.
fn bind_unannounced(trace: &Trace, check: &mut Checker) {
    let is_action = |at: &Moment| matches!(at.state().asked(), Some((_, Question::Action)));
    let mut from = trace.first();
    for to in trace.decisions().map(|(at, ..)| at).filter(is_action).chain([trace.last()]) {
        for card in from.state().pile(Zone::Play).iter().map(|&slot| from.state().card(slot)) {
            // A rezzed card that is hosted and uninstalled stops being rezzed without turning over (8.1.1).
            let now = to.state().live(card.object).filter(|now| now.faceup != card.faceup);
            let (kind, rule, name) = match now.map(|now| (card.rezzed, now.rezzed)) {
                Some((false, true)) => (EventKind::Rez, "8.1.2", "FinishActivation8"),
                Some((true, false)) => (EventKind::Derez, "8.1.3", "Deactivation8"),
                _ => continue,
            };
            if !from.through(to).filter_map(|at| at.event_of(kind)).any(|event| event.subject == Some(card.object)) {
                check.fail(to, rule, name, "a card has turned over with no event");
            }
        }
        from = to;
    }
}

#[derive(Clone, Copy)]
struct Rez<'t> {
    life: Life<'t>,
    card: Object,
}

impl<'t> Rez<'t> {
    fn bind(self, check: &mut Checker) {
        let Self { life, card } = self;
        let start = life.first();
        let wanted = requested(life).unwrap_or(card);
        equals!(check, start, "8.1.2", OpenActivation8(life.id, wanted, caller(life)), self.frame(start));

        if let Some((payment, paid)) = self.payment() {
            let (before, all) = (paid.previous(), paid.state().receipt(payment.id));
            let for_this = all.is_some_and(|receipt| receipt.opportunity == life.id);
            holds!(
                check,
                paid,
                "8.1.2d",
                PayActivation8(
                    self.frame(before),
                    self.frame(paid),
                    objects(before.state()),
                    self.context(),
                    for_this && is_paid_in_full(payment, Side::Corp),
                    payment.id
                )
            );
            if let Some(drained) = payment.after() {
                let (before, after) = (self.frame(payment.last()), self.frame(drained));
                let held = paid.through(drained).any(|moment| moment.begins("10.3.1"));
                holds!(check, drained, "1.16.3", DrainActivationCostCheckpoint8(before, after, payment.id, held));
            }
        }

        let Some(end) = life.after() else { return };
        let (last, returned) = (life.last(), last_rest(life));
        let rezzes = last.through(returned).filter_map(|moment| moment.event_of(EventKind::Rez));
        let events = set(rezzes.map(|it| rec! { tag: "Activation", object: it.subject, activationId: life.id }));
        let (before, after) = (self.frame(last), self.ended(end));
        if last.begins("8.1.2e") {
            let still_legal = !last.state().frames().any(|frame| frame.id == life.id && frame.aborted);
            let (objects, later) = (|| objects(last.state()), || objects(end.state()));
            holds!(check, end, "8.1.2e", FinishActivation8(before, after, objects(), later(), still_legal, events));
            holds!(check, last, "8.1.2", ItemActivatable8(row(last.state(), card.slot())));
        } else {
            let left_facedown = !last.through(returned).any(|it| it.fact() == Some(Fact::TurnedUp(card.slot())));
            holds!(check, end, "8.1.2", CancelActivation8(before, after, left_facedown && self.may_fail(), events));
        }
        if let Some(resumed) = Resumption::after(end) {
            let (after, held) = (self.ended(resumed.at), resumed.after_checkpoint);
            holds!(check, resumed.at, "9.11.3", ReturnActivation8(self.ended(end), after, held, resumed.caller()));
        }
    }

    /// A rez that the Corp chose in a window, or has paid for, fails only if something takes it or its card away.
    fn may_fail(self) -> bool {
        let (last, id) = (self.life.last(), self.life.id);
        let is_due = self.payment().is_some() || requested(self.life).is_some();
        !is_due
            || last.state().live(self.card).is_none_or(|card| card.rezzed)
            || last.state().frames().any(|frame| frame.id == id && frame.aborted)
            || self.life.moments().any(|moment| moment.begins("5.4.3"))
    }

    /// The payment, and the moment from which it has a receipt.
    fn payment(self) -> Option<(Life<'t>, Moment<'t>)> {
        let payment = self.life.children().find(|child| child.kind == "payment")?;
        Some((payment, payment.moments().find(|moment| moment.state().receipt(payment.id).is_some())?))
    }

    /// The contracts' frame while the engine's is on the stack.
    fn frame(self, at: Moment) -> Value {
        let payment = self.payment().filter(|(_, paid)| paid.index() <= at.index()).map(|(payment, _)| payment.id);
        let stage = match payment {
            None => "Pay",
            Some(id) if at.state().receipt(id).is_some() => "CostCheckpoint",
            Some(_) => "TurnFaceUp",
        };
        let object = at.state().rez(self.life.id).map(|rez| rez.card);
        rec! {
            id: self.life.id, object, caller: caller(self.life), stage, transaction: payment.unwrap_or(0),
            complete: false, returned: false, result: NO_VALUE,
        }
    }

    /// The contracts' frame once the engine's has left the stack.
    fn ended(self, at: Moment) -> Value {
        let end = self.life.after().unwrap_or(at);
        let returned = Resumption::after(end).is_some_and(|resumed| resumed.at.index() <= at.index());
        let was_rezzed = self.life.last().state().card(self.card.slot()).rezzed;
        let rezzed = end.state().card(self.card.slot()).rezzed && !was_rezzed;
        rec! {
            id: self.life.id, object: self.card, caller: caller(self.life), stage: "Complete",
            transaction: self.payment().map_or(0, |(payment, _)| payment.id),
            complete: at.state().rez(self.life.id).is_none(), returned,
            result: if rezzed { "ItemActivated" } else { "NotItemActivated" },
        }
    }

    /// What allowed the rez: a paid ability window, or else a card.
    fn context(self) -> Value {
        let start = self.life.first();
        let state = start.state();
        match state.rez_window(self.life.id) {
            Some(window) if state.is_rezzable_by_text(self.card.slot()) => {
                rec! { route: "CardEffect", effectAuthorizes: window.kind.allows_rez() && window.priority == Side::Corp }
            }
            Some(window) => rec! {
                route: "Paid", open: self.life.caller().is_some_and(|it| it.kind == "paid_window"), kind: "Paid",
                priority: window.priority, step: (window.kind == Window::Approach).then(|| code("6.9.2b")),
                approachedBarrier: window.approached, nonBarrierActivationAllowed: window.kind.allows_rez(),
            },
            None => {
                let by_card = state.rez(self.life.id).is_some_and(|rez| rez.source.is_some());
                rec! { route: "CardEffect", effectAuthorizes: by_card }
            }
        }
    }
}

/// The end of the machine's step in which the frame left the stack.
fn last_rest(life: Life) -> Moment {
    life.last().after()
}
