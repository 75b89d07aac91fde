//! When another card's ability began to give a piece of ice subroutines, which is what orders them (9.8.3a, 9.8.3e).

use rulebound_cardlang::{AbilityId, Declaration, Topics};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::active::{Entry, Origin};
use super::evaluate::Env;
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::state::{Board, Id, Object, Slot, Status};

/// One effect, as it applies to one piece of ice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grant {
    ice: Object,
    subroutine: AbilityId,
    /// When its ability began to apply at all, which tells it from another copy's.
    origin: Id,
    before: bool,
    /// When it began to apply to this ice.
    pub since: Id,
    /// Its place among those that began together, as the Corp has declared it (9.8.2d).
    pub place: u8,
}

impl Grant {
    fn key(&self) -> (Object, AbilityId, Id) {
        (self.ice, self.subroutine, self.origin)
    }

    /// Copies of one subroutine need no order.
    fn ties_with(&self, other: &Self) -> bool {
        let moment = |it: &Self| (it.ice, it.before, it.since, it.place);
        moment(self) == moment(other) && self.subroutine != other.subroutine
    }
}

impl Entry {
    /// Whether it is a static ability on the ice itself (9.8.3b, 9.8.3d).
    pub fn is_on(&self, ice: Object) -> bool {
        self.context.source == ice && self.origin != Origin::Lingering
    }
}

impl Board {
    pub(super) fn grant(&self, ice: Object, subroutine: AbilityId, origin: Id) -> Option<&Grant> {
        self.grants.iter().find(|grant| grant.key() == (ice, subroutine, origin))
    }

    /// The effects that apply now, as though each had only just begun to.
    fn current_grants(&self, since: Id) -> List<Grant, 4> {
        let mut grants = List::new();
        for entry in self.entries(Topics::SUBROUTINES) {
            let (def, env, origin) = (&self.library()[entry.ability], Env::new(entry.context), self.began(entry));
            for declaration in def.declarations().iter().filter(|_| self.guard_holds(def, &env)) {
                let &Declaration::Subroutines { ref ice, ref count, before, subroutine } = declaration else {
                    continue;
                };
                let others = self.live_cards(ice, &env).into_iter().filter(|&ice| !entry.is_on(ice));
                let gaining = others.filter(|ice| !self.active.is_blank(ice.slot) && self.number(count, &env) > 0);
                grants.extend(gaining.map(|ice| Grant { ice, subroutine, origin, before, since, place: 0 }));
            }
        }
        grants
    }

    /// The first effects whose order the Corp has to declare. Unrezzed ice waits, since asking would give it away.
    fn tied_grants(&self) -> impl Iterator<Item = &Grant> {
        let tied = |grant: &&Grant| {
            self[grant.ice.slot].is(Status::FACEUP) && self.grants.iter().any(|other| other.ties_with(grant))
        };
        let first = self.grants.iter().find(tied);
        self.grants.iter().filter(move |grant| first.is_some_and(|first| first == *grant || first.ties_with(grant)))
    }

    /// The ice whose subroutines the Corp has to put in order.
    #[inline]
    pub fn ice_to_order(&self) -> Option<Slot> {
        self.tied_grants().next().map(|grant| grant.ice.slot)
    }

    /// The option that stands for an effect: the first subroutine that it gives.
    fn option_for(&self, grant: &Grant) -> Option<Move> {
        let subroutines = self.subroutines(grant.ice.slot);
        let index = subroutines.iter().position(|it| (it.ability, it.origin) == (grant.subroutine, grant.origin))?;
        Some(Move::Subroutine(index as u16))
    }

    pub fn offer_grant_order(&self, offers: &mut Offers) -> Option<()> {
        self.tied_grants().filter_map(|grant| self.option_for(grant)).for_each(|choice| offers.add(choice));
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Notes the effects that have begun or ceased to apply since the last checkpoint.
    #[cold]
    pub fn track_grants(&mut self) {
        let current = self.current_grants(Id(self.last_id.0.wrapping_add(1)));
        self.grants.retain(|known| current.iter().any(|grant| grant.key() == known.key()));
        let known = self.grants.len();
        for grant in current {
            if self.grant(grant.ice, grant.subroutine, grant.origin).is_none() {
                self.grants.push(grant);
            }
        }
        if self.grants.len() > known {
            self.next_id();
        }
    }

    /// Puts one of the tied effects ahead of the others.
    pub fn answer_grant_order(&mut self, choice: Move) -> Option<()> {
        let first = *self.tied_grants().find(|grant| self.option_for(grant) == Some(choice))?;
        self.grants.iter_mut().filter(|it| it.ties_with(&first)).for_each(|it| it.place = it.place.saturating_add(1));
        Some(())
    }
}
