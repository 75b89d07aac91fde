//! Subroutines (9.8): their status in an encounter, and breaking them.

use rulebound_cardlang::{
    AbilityId, Cards, Declaration, Effect, EventKind, Marks, Period, Quantity, Side, Stat, Stretch, Topics, Var, Verb,
};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::evaluate::Env;
use super::resolve::{Resolve, Stage};
use crate::event::{Cause, Event, Fact};
use crate::machine::Machine;
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::question::Question;
use crate::state::{Board, Id, Slot, Value, var};

/// One subroutine on a piece of ice. It keeps its identity as others come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Subroutine {
    pub ability: AbilityId,
    /// When the effect that gives it began, which is also the scope of a lingering one; none if it is printed.
    pub origin: Id,
    pub(super) copy: u16,
}

pub(crate) type Subroutines = List<Subroutine, 8>;

impl Board {
    /// Whether a subroutine has a status in the innermost encounter.
    pub fn has_status(&self, subroutine: Subroutine, status: Var) -> bool {
        self.encounter().is_some_and(|(id, _)| self.holds(id, status, Value::Subroutine(subroutine)))
    }

    /// The encountered ice's unbroken subroutines, each with its number.
    pub fn unbroken(&self) -> impl Iterator<Item = (usize, Subroutine)> {
        let subroutines = self.encountered().map(|ice| self.subroutines(ice)).unwrap_or_default();
        subroutines.into_iter().enumerate().filter(|&(_, subroutine)| !self.has_status(subroutine, var::BROKEN))
    }

    /// The event of a subroutine's being broken. Its amount is the ice's strength.
    fn breaking(&self, ice: Slot, subroutine: Subroutine, cause: Cause) -> Event {
        let printed =
            if (subroutine.origin, subroutine.copy) == (Id::NONE, 0) { Marks::PRINTED } else { Marks::empty() };
        self.about(EventKind::Break, ice, cause.by(Side::Runner)).marked(printed).amount(self.stat(ice, Stat::Strength))
    }

    /// Whether abilities allow a subroutine to be broken along with those that have been announced.
    #[cold]
    fn allows_break(&self, subroutine: Subroutine, announced: &[Subroutine], cause: Cause) -> bool {
        let Some(ice) = self.encountered() else { return false };
        let event = self.breaking(ice, subroutine, cause);
        let within = |(declaration, env): (&Declaration, Env)| {
            let Declaration::BreakLimit { most, pattern } = declaration else { return true };
            let earlier = self.past.stretch(Stretch::This(Period::Encounter), u16::MAX).iter().copied();
            let others = earlier.chain(announced.iter().map(|&it| self.breaking(ice, it, cause)));
            !self.matches(pattern, &event, &env)
                || (others.filter(|it| self.matches(pattern, it, &env)).count() as i32) < self.number(most, &env)
        };
        !self.forbids(&event) && self.declarations(Topics::FORBIDS).all(within)
    }

    /// Whether abilities allow one card to break all of these at once. They are counted from 0.
    pub fn allows_breaks(&self, numbers: &[u16], breaker: Slot) -> bool {
        let cause = Cause { source: Some(self.object(breaker)), ..Cause::player(Side::Runner) };
        let wanted: Subroutines =
            self.unbroken().filter(|&(at, _)| numbers.contains(&(at as u16))).map(|it| it.1).collect();
        wanted.iter().enumerate().all(|(at, &it)| self.allows_break(it, &wanted[..at], cause))
    }

    #[inline]
    fn are_breaks_restricted(&self) -> bool {
        self.active.hooks.forbids.contains(EventKind::Break)
    }

    /// The subroutines that the instruction at `work` could announce next, each with its number.
    fn still_breakable(&self, work: &Resolve) -> List<(usize, Subroutine), 8> {
        let Some(effect @ Effect { verb: Verb::Break { var, spared, .. }, .. }) = work.effect(self.library()) else {
            return List::new();
        };
        let held = |var: &Var| -> Subroutines {
            self.bound(work.context.scope, *var)
                .filter_map(|it| if let Value::Subroutine(it) = it { Some(it) } else { None })
                .collect()
        };
        // 9.8.6b.
        let (announced, spared) = (held(var), spared.as_ref().map(held).unwrap_or_default());
        let open = self.unbroken().filter(|(_, it)| !announced.contains(it) && !spared.contains(it));
        open.filter(|&(_, it)| {
            !self.are_breaks_restricted() || self.allows_break(it, &announced, work.cause(effect.who))
        })
        .collect()
    }

    pub fn may_break(&self, which: &Cards, cause: Cause, env: &Env) -> Legal {
        let ice = self.encountered().ok_or(&Rule("9.5.6a", "subroutines can be broken only during an encounter"))?;
        require(self.among(self.object(ice), which, env), &Rule("9.5.6c", "that ability is for other ice"))?;
        require(self.unbroken().next().is_some(), &Rule("9.8.6", "no subroutine is left to break"))?;
        let allowed = !self.are_breaks_restricted() || self.unbroken().any(|(_, it)| self.allows_break(it, &[], cause));
        require(allowed, &Rule("1.2.2", "an ability says that this cannot be done"))
    }

    #[inline(never)]
    pub fn offer_breaks(&self, offers: &mut Offers) -> Option<()> {
        let work = self.top::<Resolve>()?;
        let Verb::Break { quantity, var, .. } = &work.effect(self.library())?.verb else { return None };
        let scope = work.context.scope;
        self.still_breakable(&work).into_iter().for_each(|(index, _)| offers.add(Move::Subroutine(index as u16)));
        let may_stop = !matches!(quantity, Quantity::Exactly(_)) && self.bound(scope, *var).next().is_some();
        if may_stop || offers.moves.is_empty() {
            offers.add(Move::Pass);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn announce_subroutines(&mut self, work: Resolve) {
        let Some(effect) = work.effect(self.library) else { return self.set(work.next()) };
        let Verb::Break { quantity, ice, var, .. } = &effect.verb else { return self.set(work.next()) };
        let (scope, env) = (work.context.scope, work.env());
        let (most, open) = (self.most(quantity, &env), self.still_breakable(&work));
        if self.may_break(ice, work.cause(effect.who), &env).is_err() {
            return self.set(work.next());
        }
        let left = most.saturating_sub(self.bound(scope, *var).count());
        if matches!(quantity, Quantity::Exactly(_)) && most > 1 && open.len() <= left && !self.are_breaks_restricted() {
            open.into_iter().for_each(|(_, subroutine)| self.bind(scope, *var, Value::Subroutine(subroutine)));
            return self.set(work.next());
        } else if left == 0 || open.is_empty() {
            return self.set(work.next());
        }
        self.set(work.staged(Stage::Choosing));
        self.ask(work.player(effect.who), Question::Break);
    }

    #[inline(never)]
    pub fn answer_break(&mut self, choice: Move) -> Option<()> {
        let work = self.top::<Resolve>()?;
        let Verb::Break { var, .. } = work.effect(self.library)?.verb else { return None };
        match choice {
            Move::Subroutine(index) => {
                let subroutine = *self.subroutines(self.encountered()?).get(usize::from(index))?;
                self.bind(work.context.scope, var, Value::Subroutine(subroutine));
            }
            _ => self.set(work.next()),
        }
        Some(())
    }

    /// Breaks the subroutines that were announced (9.8.5).
    pub fn break_announced(&mut self, announced: Var, cause: Cause) -> Option<()> {
        let chosen =
            |&(_, subroutine): &(usize, Subroutine)| self.holds(cause.scope, announced, Value::Subroutine(subroutine));
        let broken: Subroutines = self.unbroken().filter(chosen).map(|(_, subroutine)| subroutine).collect();
        self.unbind(cause.scope, announced);
        let (encounter, ice) = (self.encounter()?.0, self.encountered()?);
        if !broken.is_empty() {
            self.note_breaker(cause.source);
        }
        for subroutine in broken {
            self.bind(encounter, var::BROKEN, Value::Subroutine(subroutine));
            self.report(Fact::Subroutine { ice: self.object(ice), ability: subroutine.ability, broken: true });
            if self.would_notice(EventKind::Break) {
                self.emit(self.breaking(ice, subroutine, cause));
            }
        }
        self.note_fully_broken(cause);
        Some(())
    }
}
