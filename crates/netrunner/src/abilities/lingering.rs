//! Lingering effects (9.10), among them delayed conditional abilities (9.6.13).

use rulebound_cardlang::{AbilityId, Declaration, Lifetime, Period, Stat, Subtype, Topics};
use serde::{Deserialize, Serialize};

use super::evaluate::Context;
use crate::checkpoint::Dirty;
use crate::event::Cause;
use crate::machine::Machine;
use crate::run::encounter::Encounter;
use crate::state::{Board, Id, Object, Objects, Slot, State, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Until {
    /// The end of that run, encounter or breach.
    Frame(Id),
    /// The end of that turn.
    Turn(u32),
    /// Its own duration is over. It lasts while an ability prolongs it, until the end of that turn (9.9.9a, 9.10.5).
    Prolonged(u32),
    /// The same, until the end of that run.
    ProlongedInRun(Id),
    NextCheckpoint,
    Forever,
}

/// An ability that outlasts the instruction that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lingering {
    /// Abilities made together share a scope, and end together.
    pub context: Context,
    pub ability: AbilityId,
    pub until: Until,
    pub once: bool,
    pub while_active: bool,
    /// It only keeps its source, a played card, from being trashed (8.6.6c).
    pub retains: bool,
}

/// A fixed change to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Modifier {
    /// For a player's value, their identity.
    pub holder: Object,
    pub stat: Stat,
    pub amount: i32,
    pub until: Until,
}

impl State {
    /// The end of the period under way. One that is not under way is over already (9.10.4).
    pub fn end_of(&self, period: Period) -> Until {
        let frame = match period {
            Period::Turn => return Until::Turn(self.turn),
            Period::NextCorpTurn | Period::NextRunnerTurn => {
                let turns = if period.next_turn_of() == Some(self.active_side) { 2 } else { 1 };
                return Until::Turn(self.turn.saturating_add(turns));
            }
            Period::Breach => self.breaches().next().map(|(frame, _)| frame.id),
            Period::Run => self.running().map(|run| run.id),
            Period::Encounter => self.frames::<Encounter>().next().map(|(frame, _)| frame.id),
        };
        frame.map_or(Until::NextCheckpoint, Until::Frame)
    }

    pub fn has_passed(&self, until: Until) -> bool {
        match until {
            Until::Frame(id) | Until::ProlongedInRun(id) => !self.stack.iter().any(|frame| frame.id == id),
            Until::Turn(turn) | Until::Prolonged(turn) => turn < self.turn,
            Until::NextCheckpoint => true,
            Until::Forever => false,
        }
    }

    pub fn has_expired(&self, lingering: &Lingering) -> bool {
        let source_active = || self.live(lingering.context.source).is_some_and(|slot| self[slot].is(Status::ACTIVE));
        self.has_passed(lingering.until) || (lingering.while_active && !source_active())
    }

    /// Has the next checkpoint look at durations, since something that one may depend on has ended.
    #[inline]
    pub fn note_expiry(&mut self) {
        if !(self.lingering.is_empty() && self.modifiers.is_empty() && self.gained.is_empty()) {
            self.dirty |= Dirty::EXPIRY;
        }
    }
}

impl Board {
    fn is_prolonged(&self, modifier: &Modifier, period: Period) -> bool {
        let covers = |(declaration, env): (&Declaration, _)| match declaration {
            Declaration::ProlongBoosts(cards, lasts) => *lasts == period && self.among(modifier.holder, cards, &env),
            _ => false,
        };
        modifier.stat == Stat::Strength && modifier.amount > 0 && self.declarations(Topics::PROLONGS).any(covers)
    }

    pub fn has_lapsed(&self, modifier: &Modifier) -> bool {
        self.has_passed(modifier.until)
            || match modifier.until {
                Until::Prolonged(_) => !self.is_prolonged(modifier, Period::Turn),
                Until::ProlongedInRun(_) => !self.is_prolonged(modifier, Period::Run),
                _ => false,
            }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Makes abilities linger, with a copy of the context's bindings.
    pub fn linger(&mut self, context: Context, lifetime: Lifetime, abilities: &[AbilityId]) {
        let until = lifetime.period.map_or(Until::Forever, |period| self.end_of(period));
        // 9.6.13d.
        if abilities.is_empty() || until == Until::NextCheckpoint {
            return;
        }
        let scope = self.next_id();
        self.copy_scope(context.scope, scope);
        let context = Context { scope, ..self.anchored(context) };
        let Lifetime { once, while_active, .. } = lifetime;
        for &ability in abilities {
            self.lingering.push(Lingering { context, ability, until, once, while_active, retains: false });
        }
        if while_active {
            self.dirty |= Dirty::EXPIRY;
        }
        self.refresh_lingering(context, abilities);
    }

    /// Keeps a played card in play until an event that its ability names.
    pub fn retain(&mut self, slot: Slot, ability: AbilityId) {
        let context = Context { scope: self.next_id(), ..self.context_of(slot) };
        let until = Until::Forever;
        self.lingering.push(Lingering { context, ability, until, once: false, while_active: true, retains: true });
        self.refresh();
    }

    pub fn modify(&mut self, holder: Object, stat: Stat, amount: i32, period: Period) {
        let until = match self.end_of(period) {
            // 3.9.5c: a run can begin inside an encounter, and then the encounter is the later to end.
            Until::Frame(run)
                if period == Period::Run
                    && stat == Stat::Strength
                    && self.has_subtype(holder.slot, Subtype::Icebreaker) =>
            {
                Until::Frame(self.frames::<Encounter>().next().map_or(run, |(encounter, _)| encounter.id.min(run)))
            }
            // 3.4.4a.
            Until::NextCheckpoint if stat == Stat::Strength => self.end_of(Period::Encounter),
            until => until,
        };
        let same = self
            .modifiers
            .iter_mut()
            .find(|it| (it.holder, it.stat, it.until, it.amount > 0) == (holder, stat, until, amount > 0));
        match same {
            Some(modifier) => modifier.amount = modifier.amount.saturating_add(amount),
            None => self.modifiers.push(Modifier { holder, stat, amount, until }),
        }
        if until == Until::NextCheckpoint {
            self.dirty |= Dirty::EXPIRY;
        }
        self.note_modified(stat);
    }

    fn note_modified(&mut self, stat: Stat) {
        match stat {
            Stat::Memory => self.dirty |= Dirty::LEGALITY,
            Stat::Points | Stat::PointsToWin => self.dirty |= Dirty::SCORE,
            _ => {}
        }
    }

    /// Ends a group of lingering abilities at step b of this checkpoint or the next.
    pub fn cut_short(&mut self, scope: Id) {
        self.lingering
            .iter_mut()
            .filter(|it| it.context.scope == scope)
            .for_each(|it| it.until = Until::NextCheckpoint);
        self.dirty |= Dirty::EXPIRY;
    }

    #[cold]
    fn prolong_boosts(&mut self) {
        for index in 0..self.modifiers.len() {
            let boost = self.modifiers[index];
            if !(matches!(boost.until, Until::Frame(_) | Until::NextCheckpoint) && self.has_passed(boost.until)) {
                continue;
            } else if self.is_prolonged(&boost, Period::Turn) {
                self.modifiers[index].until = Until::Prolonged(self.turn);
            } else if let Some(run) = self.running().map(|run| run.id)
                && self.is_prolonged(&boost, Period::Run)
            {
                self.modifiers[index].until = Until::ProlongedInRun(run);
            }
        }
    }

    /// 10.3.1b.
    pub fn expire(&mut self) {
        if self.has_topic(Topics::PROLONGS) {
            self.prolong_boosts();
        }
        while let Some(index) = self.gained.iter().position(|it| self.has_passed(it.until)) {
            self.gained.remove(index);
        }
        while let Some(index) =
            self.modifiers.iter().position(|it| self.has_lapsed(it) || self.live(it.holder).is_none())
        {
            let stat = self.modifiers.remove(index).stat;
            self.note_modified(stat);
        }
        let (count, mut released) = (self.lingering.len(), Objects::new());
        while let Some(index) = self.lingering.iter().position(|lingering| self.has_expired(lingering)) {
            let gone = self.lingering.remove(index);
            self.drop_scope(gone.context.scope);
            released.extend(Some(gone.context.source).filter(|_| gone.retains));
        }
        if self.lingering.len() != count {
            self.refresh();
        }
        if !released.is_empty() {
            self.trash_all(&released, Cause::RULES);
            self.expire();
        }
    }
}
