//! Subroutines (9.8): their status in an encounter, and breaking them.

use rulebound_cardlang::{AbilityId, Cards, EventKind, Quantity, Side, Var, Verb};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::evaluate::Env;
use super::resolve::{Resolve, Stage};
use crate::event::{Cause, Fact};
use crate::machine::Machine;
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::question::Question;
use crate::state::{Board, Id, Value, var};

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

    pub fn may_break(&self, which: &Cards, cause: Cause, env: &Env) -> Legal {
        let ice = self.encountered().ok_or(&Rule("9.5.6a", "subroutines can be broken only during an encounter"))?;
        require(self.among(self.object(ice), which, env), &Rule("9.5.6c", "that ability is for other ice"))?;
        require(self.unbroken().next().is_some(), &Rule("9.8.6", "no subroutine is left to break"))?;
        self.permits_for(EventKind::Break, ice, cause)
    }

    pub fn offer_breaks(&self, offers: &mut Offers) -> Option<()> {
        let work = self.top::<Resolve>()?;
        let Verb::Break { quantity, var, .. } = &work.effect(self.library())?.verb else { return None };
        let scope = work.context.scope;
        for (index, subroutine) in self.unbroken() {
            if !self.holds(scope, *var, Value::Subroutine(subroutine)) {
                offers.add(Move::Subroutine(index as u16));
            }
        }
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
        let Verb::Break { quantity, ice, var, spared } = &effect.verb else { return self.set(work.next()) };
        let (scope, env) = (work.context.scope, work.env());
        let (most, unbroken) = (self.most(quantity, &env), self.unbroken().count());
        if self.may_break(ice, work.cause(effect.who), &env).is_err() {
            return self.set(work.next());
        }
        if let Some(spared) = spared {
            // 9.8.6b.
            let others =
                self.unbroken().map(|(_, it)| Value::Subroutine(it)).filter(|&it| !self.holds(scope, *spared, it));
            let others: List<Value, 8> = others.collect();
            self.rebind(scope, *var, others);
            return self.set(work.next());
        }
        if matches!(quantity, Quantity::Exactly(_)) && most > 1 && unbroken <= most {
            let all: Subroutines = self.unbroken().map(|(_, subroutine)| subroutine).collect();
            self.rebind(scope, *var, all.into_iter().map(Value::Subroutine));
        }
        if self.bound(scope, *var).count() >= most.min(unbroken) {
            return self.set(work.next());
        }
        self.set(work.staged(Stage::Choosing));
        self.ask(work.player(effect.who), Question::Break);
    }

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
            self.emit_about(EventKind::Break, ice, cause.by(Side::Runner));
        }
        self.note_fully_broken(cause);
        Some(())
    }
}
