//! A resolving ability: a place in its instruction table, stepped one op at a time (9.1.2).

use rulebound_cardlang::{AbilityId, Address, Binding, Effect, EventKind, Library, Marks, Op, Side, Var, Verb};
use serde::{Deserialize, Serialize};

use super::evaluate::{Context, Env};
use super::subroutines::Subroutine;
use crate::event::{Cause, Event, Fact};
use crate::machine::Machine;
use crate::state::{Board, Id, Object, Value};

/// The most rounds of one `repeat`.
const REPEAT_LIMIT: i32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Resolve {
    /// Its scope is the frame's id.
    pub context: Context,
    pub ability: AbilityId,
    pub at: Address,
    pub stage: Stage,
    /// The event that it answers.
    pub event: Option<Event>,
    pub is_subroutine: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// The op has not begun.
    Ready,
    /// The op is an offer that the player accepted by triggering the ability.
    Accepted,
    /// The op has made some of its choices.
    Choosing,
    /// The op has been imminent, and the interrupt window is over once the frames above have returned.
    Interrupted,
    /// The op is over once the frames above have returned.
    Waiting,
    /// The trigger cost is being paid (9.5.7b).
    PayingToUse,
    /// The op's nested cost is being paid.
    PayingNested,
    /// The subroutine itself has yet to become imminent (9.8.10a).
    SubroutineAhead,
    SubroutineImminent,
    /// The same for a "when encountered" ability, if interrupts could prevent it.
    AbilityAhead,
    AbilityImminent,
}

impl Resolve {
    pub fn new(context: Context, ability: AbilityId) -> Self {
        Self { context, ability, at: 0, stage: Stage::Ready, event: None, is_subroutine: false }
    }

    pub fn env(&self) -> Env<'_> {
        Env { event: self.event.as_ref(), ..Env::new(self.context) }
    }

    /// The same, for finding what an effect can act on.
    pub fn env_for(&self, effect: &Effect) -> Env<'_> {
        Env { for_playing: matches!(effect.verb, Verb::Install(_) | Verb::Play(..)), ..self.env() }
    }

    #[inline]
    pub fn op<'l>(&self, library: &'l Library) -> Option<&'l Op> {
        library[self.ability].code.get(usize::from(self.at))
    }

    /// The effect that the op carries out or chooses for.
    pub fn effect<'l>(&self, library: &'l Library) -> Option<&'l Effect> {
        match self.op(library)? {
            Op::Do(effect) => Some(effect),
            Op::Announce { effect, .. } | Op::AnnounceSubroutines { effect } | Op::AnnounceDraws { effect } => {
                Self { at: *effect, ..*self }.effect(library)
            }
            _ => None,
        }
    }

    /// 1.14.5.
    pub fn player(&self, who: Option<Side>) -> Side {
        who.unwrap_or(self.context.controller)
    }

    pub fn cause(&self, who: Option<Side>) -> Cause {
        let marks = if self.is_subroutine { Marks::SUBROUTINE } else { Marks::empty() };
        Cause { actor: Some(self.player(who)), source: Some(self.context.source), scope: self.context.scope, marks }
    }

    /// 9.1.2b.
    pub fn is_resolving_subroutine(&self) -> bool {
        self.is_subroutine && !matches!(self.stage, Stage::SubroutineAhead | Stage::SubroutineImminent)
    }

    #[must_use]
    pub fn jump(self, at: Address) -> Self {
        Self { at, stage: Stage::Ready, ..self }
    }

    #[must_use]
    pub fn next(self) -> Self {
        self.jump(self.at.saturating_add(1))
    }

    #[must_use]
    pub fn staged(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }
}

impl Board {
    /// The ability that called for the top frame, and its effect.
    pub fn calling_effect<'l>(&self, library: &'l Library) -> Option<(Resolve, &'l Effect)> {
        let caller = *self.caller::<Resolve>()?;
        Some((caller, caller.effect(library)?))
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Pushes a frame for an ability, with a copy of the context's bindings. Returns the frame's own context.
    pub fn start_resolving(
        &mut self,
        written: Context,
        ability: AbilityId,
        adjust: impl FnOnce(Resolve) -> Resolve,
    ) -> Context {
        let scope = Id(self.last_id.0.wrapping_add(1));
        let context = Context { scope, ..self.anchored(written) };
        self.push(adjust(Resolve::new(context, ability)));
        self.copy_scope(written.scope, scope);
        context
    }

    /// 9.8.10. `here` is the ice's server, should the ice have gone.
    pub fn resolve_subroutine(&mut self, ice: Object, subroutine: Subroutine, here: Option<crate::Server>) {
        let context = Context { source: ice, controller: Side::Corp, scope: subroutine.origin, here };
        let ahead = |work| Resolve { stage: Stage::SubroutineAhead, is_subroutine: true, ..work };
        self.start_resolving(context, subroutine.ability, ahead);
    }

    /// Moves the top frame, a resolving ability, to an op.
    #[inline(always)]
    pub fn resolve_from(&mut self, at: Address, stage: Stage) {
        self.edit(|work: &mut Resolve| (work.at, work.stage) = (at, stage));
    }

    #[inline(never)]
    pub fn step_resolve(&mut self, ability: AbilityId, mut at: Address, mut stage: Stage) {
        match stage {
            Stage::Ready | Stage::Accepted | Stage::Choosing => {}
            Stage::PayingToUse => stage = Stage::Ready,
            Stage::Waiting | Stage::PayingNested => (at, stage) = (at.saturating_add(1), Stage::Ready),
            _ if self.step_imminent_ability().is_none() => return,
            _ => {}
        }
        let code = &self.library[ability].code;
        while let Some(op) = code.get(usize::from(at)) {
            let next = at.saturating_add(1);
            at = match op {
                Op::Imminent { effects } if !self.may_be_foreseen(code, at, *effects) => next,
                Op::Checkpoint => {
                    self.resolve_from(next, Stage::Ready);
                    let scope = self.top_id();
                    self.drop_imminent(scope);
                    if self.checkpoint() {
                        return;
                    }
                    next
                }
                Op::JumpUnless(condition, to) => {
                    let holds = self.top().is_some_and(|work: Resolve| self.test(condition, &work.env()));
                    if holds { next } else { *to }
                }
                _ => {
                    self.resolve_from(at, stage);
                    let Some(work) = self.top() else { return };
                    return if let Op::Do(effect) = op { self.perform(&work, effect) } else { self.take_op(work, op) };
                }
            };
            stage = Stage::Ready;
            self.resolve_from(at, stage);
            if !self.goes_on() {
                return;
            }
        }
        self.retire();
    }

    /// Takes the step of an ability that is itself imminent, or has been interrupted. `Some` if its op follows at once.
    #[inline(never)]
    fn step_imminent_ability(&mut self) -> Option<()> {
        let work = self.top::<Resolve>()?;
        match work.stage {
            Stage::SubroutineAhead | Stage::SubroutineImminent => self.step_subroutine(work),
            Stage::AbilityAhead | Stage::AbilityImminent => self.step_encounter_ability(work),
            _ => self.drop_unfit_targets(&work),
        }
        (work.stage == Stage::Interrupted).then_some(())
    }

    /// Whether an ability or history could notice that the effects after the op at `at` are imminent.
    #[inline]
    fn may_be_foreseen(&self, code: &[Op], at: Address, effects: u16) -> bool {
        let mut watched = self.active.foreseen;
        watched |= self.active.hooks.interrupts;
        let is_watched = |op: &Op| matches!(op, Op::Do(effect) if effect.verb.expected().intersects(watched));
        !self.imminent.is_empty() || code.iter().skip(usize::from(at) + 1).take(effects.into()).any(is_watched)
    }

    #[inline(never)]
    fn take_op(&mut self, work: Resolve, op: &Op) {
        let (env, scope) = (work.env(), work.context.scope);
        match op {
            Op::Announce { .. } => self.announce_targets(work),
            Op::AnnounceSubroutines { .. } => self.announce_subroutines(work),
            Op::AnnounceDraws { .. } => self.announce_draws(work),
            Op::Imminent { effects } => {
                self.set(work.next());
                for op in self.library[work.ability].code.iter().skip(usize::from(work.at) + 1).take((*effects).into())
                {
                    if let Op::Do(effect) = op {
                        let earlier = self.imminent.len();
                        self.expected_events(&work, effect).into_iter().for_each(|event| self.expect(event));
                        self.imminent[earlier..].iter_mut().for_each(|it| it.unpreventable = effect.unpreventable);
                    }
                }
                if !self.imminent.is_empty() {
                    self.set(work.next().staged(Stage::Interrupted));
                    self.open_interrupt_window();
                }
            }
            // These are `step_resolve`'s own.
            Op::Do(_) | Op::Checkpoint | Op::JumpUnless(..) => {}
            Op::Let(var, binding) => {
                self.set(work.next());
                self.let_binding(scope, *var, binding, &env);
            }
            Op::Jump(to) => self.set(work.jump(*to)),

            Op::May { .. } | Op::Pay { .. } | Op::Modes { .. } => self.open_branch(work, op),
            Op::CountDown { left, end } => {
                let rounds = self.bound_number(scope, *left).min(REPEAT_LIMIT);
                self.rebind(scope, *left, [Value::Number(rounds.saturating_sub(1))]);
                self.set(if rounds > 0 { work.next() } else { work.jump(*end) });
            }
            Op::Trace { base, result, end } => self.initiate_trace(work, self.number(base, &env), *result, *end),
            Op::Psi { result } => {
                self.set(work.staged(Stage::Waiting));
                self.start_psi(*result, work.cause(None));
            }
        }
    }

    /// The base strength is a value that interrupts can change, and need not stay above 0 (9.9.6d).
    fn initiate_trace(&mut self, work: Resolve, base: i32, result: Var, end: Address) {
        let (cause, frame) = (work.cause(None), self.stack.len() - 1);
        let event = cause.event(EventKind::Trace).amount(base);
        if work.stage != Stage::Interrupted {
            self.set(work.staged(Stage::Interrupted));
            self.expect(event);
            if self.open_interrupt_window() {
                return;
            }
        }
        self.set(work.staged(Stage::Waiting));
        match self.settle_imminent(event) {
            Some(trace) => self.start_trace(trace.event.amount.into(), result, cause),
            // A trace that never happens is neither successful nor unsuccessful.
            None => self.stack[frame].body = work.jump(end).into(),
        }
    }

    fn let_binding(&mut self, scope: Id, var: Var, binding: &Binding, env: &Env) {
        let values: rulebound_core::List<Value, 8> = match binding {
            Binding::Number(number) => [Value::Number(self.number(number, env))].into_iter().collect(),
            Binding::Cards(cards) => self.cards(cards, env).into_iter().map(Value::Card).collect(),
            Binding::Servers(servers) => self.servers(servers, env).into_iter().map(Value::Server).collect(),
        };
        self.rebind(scope, var, values);
    }

    fn step_encounter_ability(&mut self, work: Resolve) {
        let ice = work.context.source;
        let event = Event { subject: Some(ice), ..self.about(EventKind::EncounterAbility, ice.slot, work.cause(None)) };
        if work.stage == Stage::AbilityAhead {
            self.set(work.staged(Stage::AbilityImminent));
            self.expect(event);
            if self.open_interrupt_window() {
                return;
            }
        }
        match self.take_imminent(&event).filter(|edits| !edits.is_expected()) {
            Some(edits) => {
                self.retire();
                self.start_substitute(&edits);
            }
            None if self.library[work.ability].optional => self.set(work.staged(Stage::Accepted)),
            None => self.set(work.staged(Stage::Ready)),
        }
    }

    /// 9.8.10a-b. A substitute keeps the ice as its source (9.8.9).
    fn step_subroutine(&mut self, work: Resolve) {
        let ice = work.context.source;
        let kind = EventKind::Subroutine;
        let is_foreseen = self.may_interrupt(kind) || self.active.foreseen.contains(kind) || !self.imminent.is_empty();
        if !is_foreseen && !self.would_notice_about(kind, ice.slot) {
            return self.resolve_from(0, Stage::Ready);
        }
        let about = self.about(EventKind::Subroutine, ice.slot, work.cause(None));
        let event = Event { subject: Some(ice), server: work.context.here, ..about };
        if work.stage == Stage::SubroutineAhead {
            self.begin("9.8.10a", "a subroutine becomes imminent");
            self.set(work.staged(Stage::SubroutineImminent));
            self.expect(event);
            if self.open_interrupt_window() {
                return;
            }
        }
        let edited = self.take_imminent(&event);
        if edited.is_some_and(|it| it.prevented) {
            return self.retire();
        }
        let mut ability = work.ability;
        if let Some((context, substitute)) = edited.and_then(|it| it.substitute) {
            self.drop_scope(work.context.scope);
            self.copy_scope(context.scope, work.context.scope);
            self.drop_scope(context.scope);
            ability = substitute;
        }
        self.set(Resolve { ability, ..work.jump(0) });
        self.report(Fact::Subroutine { ice, ability, broken: false });
        self.emit(event);
    }
}
