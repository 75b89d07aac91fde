//! Bindings: the values that a frame or a lingering effect holds, kept in one list so that frames have a fixed size.

use rulebound_cardlang::{CardId, CardType, Counter, Subtype, Var};
use serde::{Deserialize, Serialize};

use super::{Id, Object, Objects, Server, State};
use crate::abilities::subroutines::Subroutine;
use crate::costs::purse::Purse;

/// The engine's own names, above those that cards use.
pub(crate) mod var {
    use rulebound_cardlang::{Side, Var};

    pub const X: Var = Var(Var::LIMIT);
    /// The counters that the source had when a cost moved it (9.5.5).
    pub const LAST_COUNTERS: Var = Var(Var::LIMIT + 1);
    /// Cards chosen so far in a choice of several.
    pub const PICKED: Var = Var(Var::LIMIT + 2);
    pub const BROKEN: Var = Var(Var::LIMIT + 3);
    pub const RESOLVED: Var = Var(Var::LIMIT + 4);
    /// The servers that a run could have been made on (6.7.4a).
    pub const ELIGIBLE: Var = Var(Var::LIMIT + 5);
    /// The cards in a root that are candidates (7.4.1a, 7.4.6a).
    pub const ADMITTED: Var = Var(Var::LIMIT + 6);
    /// The cards that have ceased to be candidates (7.4.3).
    pub const PASSED_OVER: Var = Var(Var::LIMIT + 7);
    pub const PURSES: Var = Var(Var::LIMIT + 8);
    pub const PART_PAYMENT: Var = Var(Var::LIMIT + 9);

    /// How many cards a side has said that it will draw (8.4.4a).
    pub fn draws(side: Side) -> Var {
        Var(Var::LIMIT + 10 + side as u8)
    }

    /// The totals of the latest trace (10.8.5).
    pub const TRACE_STRENGTH: Var = Var(Var::LIMIT + 12);
    pub const LINK_STRENGTH: Var = Var(Var::LIMIT + 13);
    /// The server of the ice that a cost trashed, and the number of positions inward from it (6.2.2e).
    pub const VACATED: Var = Var(Var::LIMIT + 14);

    /// The subjects of the batch of events that an ability answers.
    pub const BATCH: Var = Var(Var::LIMIT + 15);
    /// The cards given up for the latest cost.
    pub const GIVEN_UP: Var = Var(Var::LIMIT + 16);

    /// The cards chosen for one part of a cost.
    pub fn cost_part(part: usize) -> Var {
        Var(u8::try_from(part).unwrap_or(u8::MAX).saturating_add(Var::LIMIT + 17))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Value {
    Number(i32),
    Card(Object),
    Server(Server),
    Name(CardId),
    Subtype(Subtype),
    Type(CardType),
    Subroutine(Subroutine),
    /// The ice that a chosen subroutine is on, and its server.
    Source(Object, Option<Server>),
    Counters(Counter, i32),
    Credits(Purse, i32),
}

/// A name holds a set by being bound several times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bound {
    pub scope: Id,
    pub var: Var,
    pub value: Value,
}

impl State {
    #[inline]
    pub fn bind(&mut self, scope: Id, var: Var, value: Value) {
        self.bindings.push(Bound { scope, var, value });
    }

    #[inline]
    pub fn unbind(&mut self, scope: Id, var: Var) {
        if self.is_bound(scope, var) {
            self.bindings.retain(|bound| (bound.scope, bound.var) != (scope, var));
        }
    }

    #[inline]
    pub fn is_bound_at_all(&self, scope: Id) -> bool {
        self.bindings.iter().any(|bound| bound.scope == scope)
    }

    #[inline]
    pub fn is_bound(&self, scope: Id, var: Var) -> bool {
        self.bound(scope, var).next().is_some()
    }

    /// Makes a name hold these values and no others.
    pub fn rebind(&mut self, scope: Id, var: Var, values: impl IntoIterator<Item = Value>) {
        self.unbind(scope, var);
        self.bindings.extend(values.into_iter().map(|value| Bound { scope, var, value }));
    }

    #[inline]
    pub fn bound(&self, scope: Id, var: Var) -> impl Iterator<Item = Value> {
        self.bindings.iter().filter(move |bound| (bound.scope, bound.var) == (scope, var)).map(|bound| bound.value)
    }

    #[inline]
    pub fn holds(&self, scope: Id, var: Var, value: Value) -> bool {
        self.bound(scope, var).any(|held| held == value)
    }

    #[inline(always)]
    pub fn bound_cards(&self, scope: Id, var: Var) -> Objects {
        let mut cards = Objects::new();
        if !self.bindings.is_empty() {
            self.collect_bound_cards(scope, var, &mut cards);
        }
        cards
    }

    #[inline(never)]
    fn collect_bound_cards(&self, scope: Id, var: Var, cards: &mut Objects) {
        cards.extend(self.each_bound_card(scope, var));
    }

    #[inline]
    pub fn each_bound_card(&self, scope: Id, var: Var) -> impl Iterator<Item = Object> {
        self.bound(scope, var).filter_map(|value| if let Value::Card(card) = value { Some(card) } else { None })
    }

    pub fn bound_number(&self, scope: Id, var: Var) -> i32 {
        self.bound(scope, var).find_map(|value| if let Value::Number(n) = value { Some(n) } else { None }).unwrap_or(0)
    }

    #[inline]
    pub fn copy_scope(&mut self, from: Id, to: Id) {
        for index in 0..self.bindings.len() {
            let bound = self.bindings[index];
            if bound.scope == from {
                self.bindings.push(Bound { scope: to, ..bound });
            }
        }
    }

    #[inline]
    pub fn drop_scope(&mut self, scope: Id) {
        if self.is_bound_at_all(scope) {
            self.bindings.retain(|bound| bound.scope != scope);
        }
    }
}
