//! Imminent effects, and the window in which replacements and interrupts edit them (9.2.9, 9.9).

use rulebound_cardlang::{AbilityDef, AbilityId, AbilityKind, Counter, EventKind, Marks, Op, Side, Timing, Verb};
use serde::{Deserialize, Serialize};

use super::paid::Priority;
use crate::abilities::evaluate::{Context, Env};
use crate::abilities::resolve::Resolve;
use crate::abilities::triggers::Pending;
use crate::event::Event;
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Id, Slot, State};

/// An effect that is about to happen, with the edits made to it so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Imminent {
    /// The frame that will carry it out.
    pub frame: Id,
    pub event: Event,
    /// Added to the event's amount. The sum can be below 0 while the effect is imminent (9.9.7a).
    change: i16,
    pub prevented: bool,
    /// No part of it can be prevented, whatever its amount becomes (9.3.3g, 9.4.5, 9.9.7e).
    #[serde(default)]
    pub unpreventable: bool,
    pub arrives_with: Option<(Counter, i16)>,
    pub substitute: Option<(Context, AbilityId)>,
}

impl Imminent {
    pub fn unedited(frame: Id, event: Event) -> Self {
        Self { frame, event, change: 0, prevented: false, unpreventable: false, arrives_with: None, substitute: None }
    }

    pub fn is(&self, event: &Event) -> bool {
        let key = |event: &Event| {
            (event.kind, event.subject, event.actor, event.marks & (Marks::NET | Marks::MEAT | Marks::CORE))
        };
        key(&self.event) == key(event)
    }

    pub fn amount(&self) -> i32 {
        i32::from(self.event.amount) + i32::from(self.change)
    }

    pub fn is_expected(&self) -> bool {
        !self.prevented && self.substitute.is_none()
    }
}

/// Whether an effect of this kind needs an amount above 0 to happen (9.9.6).
fn is_counted(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::GainCredits | EventKind::Tag | EventKind::BadPublicity | EventKind::Damage | EventKind::Draw
    )
}

fn prevents(ability: &AbilityDef) -> bool {
    ability.code.iter().any(|op| matches!(op, Op::Do(effect) if matches!(effect.verb, Verb::Prevent(_))))
}

fn prevents_all(ability: &AbilityDef) -> bool {
    ability.code.iter().any(|op| matches!(op, Op::Do(effect) if matches!(effect.verb, Verb::Prevent(None))))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum InterruptWindow {
    /// Replacement effects are being applied, in the order that their chooser picks (9.9.4a, 9.9.11).
    Replacing,
    Open(Priority),
}

impl State {
    fn imminent_for(&self, event: &Event) -> Option<&Imminent> {
        self.imminent.iter().rfind(|imminent| imminent.is(event))
    }

    /// An event's amount; for an imminent one, with the edits so far (9.9.7).
    pub fn expected_amount(&self, event: &Event) -> i32 {
        let edited = self.imminent_for(event).filter(|_| event.marks.contains(Marks::WOULD));
        edited.map_or(event.amount.into(), Imminent::amount)
    }

    /// The effects that the top frame, an interrupt window, is about.
    pub fn under_interruption(&self) -> impl Iterator<Item = &Imminent> {
        let frame = self.caller_id();
        self.imminent.iter().filter(move |imminent| imminent.frame == frame)
    }
}

impl Board {
    /// 9.9.3, 9.9.4c.
    fn is_relevant(&self, ability: AbilityId, event: &Event) -> bool {
        self.imminent_for(event).is_some_and(|imminent| {
            let def = &self.library()[ability];
            // 9.9.7b: an effect of amount 0 can still be removed altogether.
            let nothing_left = is_counted(event.kind) && imminent.amount() <= 0 && !prevents_all(def);
            imminent.is_expected() && !((nothing_left || imminent.unpreventable) && prevents(def))
        })
    }

    /// Whether an ability or history could notice that an event of this kind is imminent.
    #[inline(always)]
    pub fn may_interrupt(&self, kind: EventKind) -> bool {
        self.active.hooks.interrupts.contains(kind) || self.active.recall.imminent.contains(kind)
    }

    /// Whether a mandatory interrupt would prevent an effect, so that it cannot pay a cost (1.16.1b).
    pub fn must_be_prevented(&self, event: Event) -> bool {
        let mandatory = |it: &AbilityDef| !it.optional && !matches!(it.kind, AbilityKind::Paid { .. }) && prevents(it);
        self.active.hooks.interrupts.contains(event.kind)
            && !self.met_by(&event.marked(Marks::WOULD), mandatory).is_empty()
    }

    #[inline(never)]
    pub fn offer_interrupts(&self, side: Side, offers: &mut Offers) -> Option<()> {
        let relevant = |pending: &Pending| self.is_relevant(pending.ability, &pending.event);
        let may_pass = self.offer_pending(side, relevant, offers);
        if self.top::<InterruptWindow>()? == InterruptWindow::Replacing {
            return Some(());
        }
        for entry in self.active.entries.iter().filter(|entry| entry.context.controller == side) {
            let AbilityKind::Paid { timing: Timing::Interrupt(patterns), .. } = &self.library()[entry.ability].kind
            else {
                continue;
            };
            for (effect, Imminent { event, .. }) in (0..=u8::MAX).zip(self.under_interruption()) {
                let matched = patterns.iter().any(|pattern| self.matches(pattern, event, &Env::new(entry.context)));
                if matched && self.is_relevant(entry.ability, event) {
                    self.offer_ability(entry, Some(event), effect, offers);
                }
            }
        }
        if may_pass && !self.must_reduce(side, offers) {
            offers.add(Move::Pass);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Makes an effect of the top frame imminent. It is kept only if some ability could edit it.
    #[inline(always)]
    pub fn expect(&mut self, event: Event) {
        if self.may_interrupt(event.kind) || (event.subject.is_some() && self.active.foreseen.contains(event.kind)) {
            self.note_imminent(event);
        }
    }

    #[inline(never)]
    fn note_imminent(&mut self, event: Event) {
        let own = |subject: crate::Object| self.def(subject.slot).hooks.interrupts.contains(event.kind);
        let watched = self.active.hooks.interrupts.contains(event.kind) || event.subject.is_some_and(own);
        let recalled = self.active.recall.imminent.contains(event.kind);
        if !(watched || recalled) || self.forbids(&event) || (is_counted(event.kind) && event.amount <= 0) {
            return;
        }
        let mut event = event.marked(Marks::WOULD);
        self.remember(&mut event, recalled);
        if watched {
            let frame = self.top_id();
            self.imminent.push(Imminent::unedited(frame, event));
        }
    }

    /// Opens a window on the top frame's imminent effects, if it has any, as the last act of a step.
    #[inline(always)]
    pub fn open_interrupt_window(&mut self) -> bool {
        !self.imminent.is_empty() && self.open_window_if_own()
    }

    #[inline(never)]
    fn open_window_if_own(&mut self) -> bool {
        let frame = self.top_id();
        if !self.imminent.iter().any(|imminent| imminent.frame == frame) {
            return false;
        }
        self.begin("9.9.4", "interrupt window");
        self.push(InterruptWindow::Replacing);
        self.mark_interrupts(|it| matches!(it.kind, AbilityKind::Replace(_)));
        true
    }

    fn mark_interrupts(&mut self, wanted: fn(&AbilityDef) -> bool) {
        let window = self.top_id();
        let expected = self.under_interruption().filter(|imminent| imminent.is_expected());
        let events: rulebound_core::List<Event, 4> = expected.map(|imminent| imminent.event).collect();
        for event in events {
            let met = self.met_by(&event, wanted);
            self.add_pending(window, &met, &event);
        }
    }

    #[inline(never)]
    pub fn step_interrupt_window(&mut self, work: InterruptWindow) {
        let id = self.top_id();
        let InterruptWindow::Open(priority) = work else {
            let spent =
                |board: &Board, it: &Pending| !(board.stays_pending(it) && board.is_relevant(it.ability, &it.event));
            self.drop_pending(|board, pending| pending.window == id && spent(board, pending));
            let first = self.under_interruption().next().and_then(|it| it.event.actor).unwrap_or(self.active_side);
            if let Some(side) = [first, first.other()].into_iter().find(|&side| self.pending_of(side).next().is_some())
            {
                return self.ask(side, Question::Interrupt);
            }
            let priority = Priority::first(self.active_side);
            self.set(InterruptWindow::Open(priority));
            return self.mark_interrupts(|it| matches!(it.kind, AbilityKind::On(_)));
        };
        self.drop_pending(|board, pending| pending.window == id && !board.stays_pending(pending));
        if !self.worth_asking(priority.side, Question::Interrupt) {
            // A window in which nobody can do anything gives nobody priority, and so holds no checkpoint.
            return self.pass_in_interrupt_window(priority);
        }
        if !priority.checked {
            let mut priority = priority;
            priority.checked = true;
            self.set(InterruptWindow::Open(priority));
            if self.checkpoint() {
                return;
            }
        }
        self.ask(priority.side, Question::Interrupt);
    }

    fn pass_in_interrupt_window(&mut self, priority: Priority) {
        match priority.passed() {
            Some(priority) => self.set(InterruptWindow::Open(priority)),
            None => self.retire(),
        }
    }

    #[inline(never)]
    pub fn answer_interrupt(&mut self, side: Side, choice: Move, card: Option<Slot>) -> Option<()> {
        if let InterruptWindow::Open(priority) = self.top()? {
            if choice == Move::Pass {
                self.pass_in_interrupt_window(priority);
                return Some(());
            }
            self.set(InterruptWindow::Open(Priority::first(side)));
        }
        match choice {
            Move::Trigger { nth, .. } => self.trigger(side, nth),
            Move::Use { ability, effect, .. } => {
                let event = self.under_interruption().nth(effect.into())?.event;
                self.use_ability(card?, ability, Some(event))
            }
            _ => None,
        }
    }

    /// Applies an interrupt's or a replacement's edit to the effect that it answers.
    pub fn edit_imminent(&mut self, work: &Resolve, verb: &Verb) {
        let Some(index) = work.event.and_then(|event| self.imminent.iter().rposition(|it| it.is(&event))) else {
            return;
        };
        let (before, mut imminent) = (self.imminent[index], self.imminent[index]);
        let number = |number| self.number(number, &work.env()).clamp(-10_000, 10_000) as i16;
        match verb {
            Verb::Prevent(Some(amount)) if is_counted(imminent.event.kind) => {
                imminent.change = imminent.change.saturating_sub(number(amount));
            }
            Verb::Increase(amount) => imminent.change = imminent.change.saturating_add(number(amount)),
            Verb::Reduce(amount) => imminent.change = imminent.change.saturating_sub(number(amount)),
            Verb::SetAmount(amount) => imminent.change = number(amount).saturating_sub(imminent.event.amount),
            Verb::ArriveWith(counter, amount) => imminent.arrives_with = Some((*counter, number(amount))),
            Verb::Instead(ability) if imminent.is_expected() => {
                let scope = self.next_id();
                self.copy_scope(work.context.scope, scope);
                imminent.substitute = Some((Context { scope, ..work.context }, *ability));
            }
            Verb::Instead(_) => {}
            _ => imminent.prevented = true,
        }
        let lessened = imminent.prevented || imminent.amount() < before.amount();
        if lessened && before.unpreventable {
            return;
        }
        self.imminent[index] = imminent;
        // 9.9.7f.
        if lessened && before.event.kind == EventKind::Damage && before.is_expected() && before.amount() > 0 {
            let left = if imminent.prevented { 0 } else { imminent.amount().max(0) };
            let prevented = self.about(EventKind::PreventDamage, work.context.source.slot, work.cause(None));
            let kind = before.event.marks & (Marks::NET | Marks::MEAT | Marks::CORE);
            self.emit(Event {
                subject: Some(work.context.source),
                ..prevented.marked(kind).amount(before.amount() - left)
            });
        }
    }

    /// The edits made to an effect that is now resolving, if it was open to any.
    #[inline]
    pub fn take_imminent(&mut self, event: &Event) -> Option<Imminent> {
        let index = self.imminent.iter().rposition(|imminent| imminent.is(event))?;
        let own = self.imminent[index].frame == self.top_id();
        own.then(|| self.imminent.remove(index))
    }

    /// The effect as it really happens, or `None` if it does not. A substitute gets a frame of its own.
    #[inline(always)]
    pub fn settle_imminent(&mut self, event: Event) -> Option<Imminent> {
        if self.imminent.is_empty() && !self.active.hooks.forbids.contains(event.kind) {
            return (event.amount > 0 || !is_counted(event.kind)).then(|| Imminent::unedited(Id::NONE, event));
        }
        self.settle_edited(event)
    }

    #[inline(never)]
    fn settle_edited(&mut self, event: Event) -> Option<Imminent> {
        let edits = self.take_imminent(&event).unwrap_or(Imminent::unedited(Id::NONE, event));
        self.start_substitute(&edits);
        let event = event.amount(i32::from(event.amount) + i32::from(edits.change));
        let happens = edits.is_expected() && !self.forbids(&event) && !(is_counted(event.kind) && event.amount <= 0);
        happens.then_some(Imminent { event, ..edits })
    }

    #[inline]
    pub fn start_substitute(&mut self, edits: &Imminent) {
        if let Some((context, ability)) = edits.substitute {
            self.start_resolving(context, ability, |work| Resolve { event: Some(edits.event), ..work });
            self.drop_scope(context.scope);
        }
    }

    /// Forgets the effects that a frame expected and did not carry out.
    #[inline]
    pub fn drop_imminent(&mut self, frame: Id) {
        while let Some(index) = self.imminent.iter().position(|imminent| imminent.frame == frame) {
            let imminent = self.imminent.remove(index);
            if let Some((context, _)) = imminent.substitute {
                self.drop_scope(context.scope);
            }
        }
    }
}
