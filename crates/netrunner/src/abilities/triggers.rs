//! Conditional abilities (9.6): how they become pending, stay so, and are triggered.

use rulebound_cardlang::{AbilityDef, AbilityId, AbilityKind, EventKind, Marks, Pattern, Side, Topics, Zone, Zones};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::active::{Entry, Origin};
use super::evaluate::{Context, Env};
use super::lingering::{Lingering, Until};
use super::resolve::{Resolve, Stage};
use crate::checkpoint::Dirty;
use crate::event::{Cause, Event, Fact};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::state::{Board, Frame, Id, Object, Objects, State, Status, Value, var};
use crate::windows::interrupt::InterruptWindow;

/// A chain of reactions this deep is watched for loops.
const SUSPECT_DEPTH: usize = 32;
/// An ability that comes round this often in one such chain is taken to be in an infinite loop (10.1.6a).
const LOOP_ROUNDS: u16 = 100;

/// One instance of a conditional ability, waiting in a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub window: Id,
    /// Its scope is its own, and becomes its frame's id.
    pub context: Context,
    pub ability: AbilityId,
    pub event: Event,
    pub footing: Footing,
}

/// What must stay true for an instance to stay pending (9.6.10).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Footing {
    /// Its ability stays active.
    Active,
    /// Its source stays where it is (9.1.8, 9.10.3).
    InPlace,
    Independent,
}

/// How often an ability has come round in a deep chain of reactions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Repetition {
    source: Object,
    ability: AbilityId,
    rounds: u16,
    /// Once it is known to loop: the rounds that its controller has chosen to allow.
    allowed: Option<u16>,
}

/// Abilities that have met their condition.
type Met = List<(Context, AbilityId, Footing), 4>;

impl Board {
    #[inline(always)]
    pub fn may_trigger(&self, event: &Event) -> bool {
        let overhears = |side: Side| self.active.overhears[side as usize].contains(event.kind);
        event.actor.map_or_else(|| Side::BOTH.into_iter().any(overhears), overhears)
            || event.subject.is_some_and(|subject| self.def(subject.slot).hooks.triggers.contains(event.kind))
    }

    /// Whether a card that stopped being active along with the event's subject listens for it (9.1.8g).
    #[inline(never)]
    fn is_seen_by_companion(&self, event: &Event) -> bool {
        let listens = |card: Object| self.def(card.slot).hooks.triggers.contains(event.kind);
        self.fresh
            .iter()
            .any(|it| it.kind == event.kind && it.marks.contains(Marks::ACTIVE) && it.subject.is_some_and(listens))
    }

    /// The conditional abilities of the wanted kind whose condition an event meets.
    #[inline(always)]
    pub fn met_by(&self, event: &Event, wanted: fn(&AbilityDef) -> bool) -> Met {
        let mut met = Met::new();
        self.collect_met(event, wanted, &mut met);
        met
    }

    #[inline(never)]
    fn collect_met(&self, event: &Event, wanted: fn(&AbilityDef) -> bool, met: &mut Met) {
        let library = self.library();
        for entry in self.active.entries.listening_for(event.kind).filter(|entry| entry.topics.is_empty()) {
            let def = &library[entry.ability];
            let is_for_actor = |side: Side| def.overhears[side as usize].contains(event.kind);
            let may_hear = || {
                event.actor.is_none_or(is_for_actor)
                    || event.subject == Some(entry.context.source)
                    || event.marks.contains(Marks::WOULD)
            };
            if def.listens.contains(event.kind) && may_hear() {
                self.consider_active(entry, event, wanted, met);
            }
        }
        // An inactive card sees what happens to itself, and one that was active sees all that left with it (9.1.8).
        if event.subject.is_some() {
            self.consider_inactive(event, event, wanted, met);
        }
        for other in self.fresh.iter().filter(|_| !event.marks.contains(Marks::WOULD)) {
            if other.kind == event.kind && other.marks.contains(Marks::ACTIVE) && other.subject != event.subject {
                self.consider_inactive(other, event, wanted, met);
            }
        }
    }

    #[inline(always)]
    fn meets(&self, context: Context, ability: AbilityId, event: &Event, usable: impl Fn(&Pattern) -> bool) -> bool {
        let (def, env) = (&self.library()[ability], Env { event: Some(event), ..Env::new(context) });
        def.patterns().iter().any(|pattern| self.matches(pattern, event, &env) && usable(pattern))
            && self.guard_holds(def, &env)
            && !self.is_used_up(context.source, ability)
    }

    #[inline(never)]
    fn consider_active(&self, entry: &Entry, event: &Event, wanted: fn(&AbilityDef) -> bool, met: &mut Met) {
        if self.meets(entry.context, entry.ability, event, |_| true) && wanted(&self.library()[entry.ability]) {
            let tied = |it: &Lingering| it.context.scope == entry.context.scope && it.while_active;
            let footing = match entry.origin {
                Origin::Lingering if self.lingering.iter().any(tied) => Footing::InPlace,
                Origin::Lingering => Footing::Independent,
                Origin::Printed | Origin::Granted => Footing::Active,
            };
            met.push((entry.context, entry.ability, footing));
        }
    }

    /// Looks at the abilities of the subject of `witnessed`, if it is inactive.
    #[inline(never)]
    fn consider_inactive(&self, witnessed: &Event, event: &Event, wanted: fn(&AbilityDef) -> bool, met: &mut Met) {
        let Some(slot) = witnessed.subject.and_then(|subject| self.live(subject)) else { return };
        if self[slot].is(Status::ACTIVE) || witnessed.marks.contains(Marks::FEATURELESS) || self.active.is_blank(slot) {
            return;
        }
        let context = Context { here: witnessed.server, ..self.context_of(slot) };
        let usable = |pattern: &Pattern| {
            use EventKind::{Access, Move, Resolved, Steal};
            let anywhere = matches!(pattern.kind, Access | Steal | Move | Resolved) || pattern.from != Zones::ALL;
            witnessed.marks.contains(Marks::ACTIVE) || (pattern.own && anywhere)
        };
        for &ability in &self.def(slot).hooked {
            let def = &self.library()[ability];
            let persists = |it: &Lingering| it.ability == ability && it.context.source.slot == slot;
            if def.listens.contains(event.kind)
                && def.zone.is_none()
                && !def.converted
                && wanted(def)
                && self.meets(context, ability, event, usable)
                && !self.lingering.iter().any(persists)
            {
                let controller = def.user.unwrap_or(context.controller);
                met.push((Context { controller, ..context }, ability, Footing::InPlace));
            }
        }
    }

    pub fn is_used_up(&self, source: Object, ability: AbilityId) -> bool {
        self.used.contains(&(source, ability))
    }

    pub fn stays_pending(&self, pending: &Pending) -> bool {
        let Pending { context: Context { source, .. }, ability, .. } = *pending;
        let standing = match pending.footing {
            Footing::Active => {
                self.active.entries.iter().any(|entry| (entry.context.source, entry.ability) == (source, ability))
            }
            Footing::InPlace => self.live(source).is_some(),
            Footing::Independent => true,
        };
        let looped_out =
            self.repetition(pending).is_some_and(|it| it.allowed.is_some_and(|allowed| it.rounds >= allowed));
        standing && !looped_out && !self.is_used_up(source, ability)
    }

    /// Whether an instance would do nothing if it were triggered now (9.6.5d).
    pub fn is_dormant(&self, pending: &Pending) -> bool {
        self.library()[pending.ability].proviso.as_ref().is_some_and(|it| !self.test(it, &Env::new(pending.context)))
    }

    /// Offers `side` its instances in the top window, and says whether it may pass (9.2.8e).
    pub fn offer_pending(&self, side: Side, relevant: impl Fn(&Pending) -> bool, offers: &mut Offers) -> bool {
        let mut may_pass = true;
        for (nth, pending) in self.pending_of(side).enumerate().filter(|(_, pending)| relevant(pending)) {
            let def = &self.library()[pending.ability];
            let unbound = |it: &Pending| !self.bindings.iter().any(|bound| bound.scope == it.context.scope);
            let alike = |other: &Pending| {
                (other.ability, other.context.source, other.event)
                    == (pending.ability, pending.context.source, pending.event)
                    && unbound(other)
                    && unbound(pending)
            };
            may_pass &= def.optional || self.is_dormant(pending);
            let open = !def.optional
                || (!self.is_dormant(pending)
                    && self.may_use_source(pending.context)
                    && self.can_accept(pending.context, pending.ability, 0, &mut offers.secret));
            if open && !self.pending_of(side).take(nth).any(alike) {
                offers
                    .add_card(Move::Trigger { nth: nth as u16, ability: pending.ability }, pending.context.source.slot);
            }
        }
        may_pass
    }

    pub fn offer_repetitions(&self, offers: &mut Offers) -> Option<()> {
        self.repetitions.iter().find(|it| it.is_undecided())?;
        (0..=LOOP_ROUNDS).for_each(|rounds| offers.add(Move::Number(rounds.into())));
        Some(())
    }
}

impl Repetition {
    fn is_undecided(&self) -> bool {
        self.allowed.is_none() && self.rounds >= LOOP_ROUNDS
    }
}

impl State {
    /// The instances in the top window that `side` picks the next from, oldest first.
    pub fn pending_of(&self, side: Side) -> impl Iterator<Item = &Pending> {
        let window = self.top_id();
        let waiting = move || self.pending.iter().filter(move |pending| pending.window == window);
        let rivals = self.top::<InterruptWindow>() == Some(InterruptWindow::Replacing) && waiting().count() > 1;
        waiting()
            .filter(move |it| side == if rivals { self.orders_replacements(&it.event) } else { it.context.controller })
    }

    /// The controller of the card that an effect acts on, or else of the effect, whoever's the replacements are (9.9.11).
    fn orders_replacements(&self, event: &Event) -> Side {
        match (event.subject.map(|card| &self[card.slot]), event.cause) {
            (Some(card), _) if card.zone == Zone::RunnerScored => Side::Runner,
            (Some(card), _) => card.owner,
            (None, Some(source)) => self[source.slot].owner,
            (None, None) => event.actor.unwrap_or(self.active_side),
        }
    }

    fn repetition(&self, pending: &Pending) -> Option<&Repetition> {
        self.repetitions.iter().find(|it| (it.source, it.ability) == (pending.context.source, pending.ability))
    }

    /// Whether one of `side`'s instances in the top window has just been found to loop.
    #[inline(always)]
    pub fn has_undecided_loop(&self, side: Side) -> bool {
        !self.repetitions.is_empty()
            && self.pending_of(side).any(|pending| self.repetition(pending).is_some_and(Repetition::is_undecided))
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// 10.3.1a.
    pub fn mark_pending(&mut self, window: Id) {
        let has_companions = self.fresh.len() > 1 && self.fresh.iter().any(|event| event.marks.contains(Marks::ACTIVE));
        for index in 0..self.fresh.len() {
            let event = self.fresh[index];
            // 1.6.1a: until the game begins, only the abilities that speak of the set-up apply.
            let seen = self.turn > 0 || matches!(event.kind, EventKind::Setup | EventKind::BeforeFirstTurn);
            if seen && (self.may_trigger(&event) || has_companions && self.is_seen_by_companion(&event)) {
                let met = self.met_by(&event, |ability| matches!(ability.kind, AbilityKind::On(_)));
                self.add_pending(window, &met, &event);
                if !self.lingering.is_empty() {
                    self.release_retained(&event);
                }
            }
        }
        self.fresh.clear();
        if self.dirty.contains(Dirty::STATE_TRIGGERS) {
            self.mark_state_triggers(window);
        }
    }

    /// 9.6.7. They are looked at only after an event, so one that changes nothing does not come round again.
    #[inline(never)]
    fn mark_state_triggers(&mut self, window: Id) {
        let (mut met, mut postponed) = (Met::new(), false);
        for entry in self.entries(Topics::STATE_TRIGGER) {
            let (def, env) = (&self.library[entry.ability], Env::new(entry.context));
            let AbilityKind::When(condition) = &def.kind else { continue };
            let same = |context: &Context, ability| (context.source, ability) == (entry.context.source, entry.ability);
            if self.frames::<Resolve>().any(|(_, work)| same(&work.context, work.ability)) {
                postponed = true;
            } else if self.turn > 0
                && self.guard_holds(def, &env)
                && self.test(condition, &env)
                && !self.pending.iter().any(|pending| same(&pending.context, pending.ability))
            {
                met.push((entry.context, entry.ability, Footing::Active));
            }
        }
        self.dirty.set(Dirty::STATE_TRIGGERS, postponed);
        self.add_pending(window, &met, &Cause::RULES.event(EventKind::Action));
    }

    /// Makes cards' own abilities pending as though the event had happened, if their other requirements hold (9.6.14d).
    pub fn retrigger(&mut self, kind: EventKind, cards: &[Object]) {
        let window = self.force_checkpoint();
        for &card in cards {
            let doer = if kind == EventKind::Encounter { Side::Runner } else { self[card.slot].owner };
            let event = self.about(kind, card.slot, Cause::player(doer));
            let mut met = self.met_by(&event, |ability| matches!(ability.kind, AbilityKind::On(_)));
            met.retain(|(context, ..)| context.source == card);
            self.add_pending(window, &met, &event);
        }
    }

    #[inline(always)]
    pub fn add_pending(&mut self, window: Id, met: &Met, event: &Event) {
        met.iter().for_each(|&met| self.add_instance(window, met, event));
    }

    #[inline(never)]
    fn add_instance(&mut self, window: Id, (context, ability, footing): (Context, AbilityId, Footing), event: &Event) {
        let once = self.lingering.iter().find(|it| it.context.scope == context.scope && it.once).copied();
        if once.is_some_and(|once| once.until == Until::NextCheckpoint) {
            return;
        }
        let batched = self.library[ability].patterns().iter().find(|it| it.batch.is_some() && it.kind == event.kind);
        let same = |it: &Pending| {
            (it.window, it.context.source, it.ability, it.event.kind) == (window, context.source, ability, event.kind)
        };
        if batched.is_some() && self.pending.iter().any(same) {
            return;
        }
        let scope = self.next_id();
        self.copy_scope(context.scope, scope);
        if let Some(pattern) = batched {
            let subjects: Objects = self.batch(pattern, &Env::new(context)).filter_map(|it| it.subject).collect();
            self.rebind(scope, var::BATCH, subjects.into_iter().map(Value::Card));
        }
        if once.is_some() {
            self.cut_short(context.scope);
        }
        let context = Context { scope, ..self.anchored(context) };
        self.pending.push(Pending { window, context, ability, event: *event, footing });
    }

    #[inline(never)]
    fn release_retained(&mut self, event: &Event) {
        for index in 0..self.lingering.len() {
            let lingering = self.lingering[index];
            let ends = |pattern| self.matches(pattern, event, &Env::new(lingering.context));
            if lingering.retains && self.library[lingering.ability].retention_patterns().any(ends) {
                self.cut_short(lingering.context.scope);
            }
        }
    }

    /// Takes instances out of their windows untriggered.
    pub fn drop_pending(&mut self, dropped: impl Fn(&Board, &Pending) -> bool) {
        while let Some(index) = self.pending.iter().position(|pending| dropped(self, pending)) {
            let scope = self.pending.remove(index).context.scope;
            self.drop_scope(scope);
        }
    }

    /// Triggers one of `side`'s instances in the top window (9.6.15a).
    pub fn trigger(&mut self, side: Side, nth: u16) -> Option<()> {
        let chosen = self.pending_of(side).nth(nth.into())?;
        let scope = chosen.context.scope;
        if self.is_dormant(chosen) {
            self.drop_pending(|_, pending| pending.context.scope == scope);
            return Some(());
        }
        let index = self.pending.iter().position(|pending| pending.context.scope == scope)?;
        let Pending { context, ability, event, .. } = self.pending.remove(index);
        self.begin("9.6.15a", "trigger a conditional ability");
        self.report(Fact::Triggered { source: context.source, ability, controller: context.controller });
        self.note_use(context.source, ability);
        if self.stack.len() >= SUSPECT_DEPTH {
            let source = context.source;
            match self.repetitions.iter_mut().find(|it| (it.source, it.ability) == (source, ability)) {
                Some(repetition) => repetition.rounds = repetition.rounds.saturating_add(1),
                None => self.repetitions.push(Repetition { source, ability, rounds: 1, allowed: None }),
            }
        }
        let when_encountered = event.kind == EventKind::Encounter && event.subject == Some(context.source);
        let stage = match self.library[ability].optional {
            _ if when_encountered && self.may_interrupt(EventKind::EncounterAbility) => Stage::AbilityAhead,
            true => Stage::Accepted,
            false => Stage::Ready,
        };
        let work = Resolve { stage, event: Some(event), ..Resolve::new(context, ability) };
        self.stack.push(Frame { id: scope, aborted: false, body: work.into() });
        Some(())
    }

    /// Counts a use against the ability's limit, if it has one.
    pub fn note_use(&mut self, source: Object, ability: AbilityId) {
        if self.library[ability].limit.is_some() {
            self.used.push((source, ability));
        }
    }

    pub fn answer_repetitions(&mut self, choice: Move) -> Option<()> {
        let Move::Number(rounds) = choice else { return None };
        let repetition = self.repetitions.iter_mut().find(|it| it.is_undecided())?;
        repetition.allowed = Some(repetition.rounds.saturating_add(rounds as u16));
        Some(())
    }
}
