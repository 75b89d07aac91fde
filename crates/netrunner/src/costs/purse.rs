//! Where credits can be spent from (1.10.3c, 1.10.4).

use rulebound_cardlang::{Counter, Declaration, EventKind, Marks, Side, Topics};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::bill::{Bill, Order};
use crate::abilities::evaluate::Env;
use crate::event::Cause;
use crate::moves::CardRef;
use crate::state::{Board, Label};

/// A source of credits. The order is from the most restricted to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purse {
    /// The run's bad publicity fund.
    BadPublicity,
    /// The credits that this card hosts.
    #[serde(rename = "hosted_on")]
    Card(Label),
    /// The player's own credit pool.
    Pool,
}

pub(crate) type Purses = List<(Purse, i32), 4>;

impl Board {
    /// The sources that could pay towards an order, with what each holds.
    pub fn purses(&self, order: &Order, bill: &Bill) -> Purses {
        let mut purses = Purses::new();
        let spending = Cause::player(order.payer).event(EventKind::SpendCredits);
        let (from_pool, from_elsewhere) = (!self.forbids(&spending.marked(Marks::POOL)), !self.forbids(&spending));
        if let Some(run) =
            self.running().filter(|_| order.payer == Side::Runner && bill.only.is_none() && from_elsewhere)
        {
            purses.push((Purse::BadPublicity, run.fund));
        }
        for (declaration, env) in self.declarations(Topics::SPENDABLE) {
            let uses = match declaration {
                Declaration::Pooled if bill.only.is_none() && from_pool => &[][..],
                // 1.10.4d.
                Declaration::Spendable(uses) if from_elsewhere && self.may_use_source(env.context) => uses,
                _ => continue,
            };
            let Some(slot) = self.live(env.context.source) else { continue };
            let allowed = || {
                uses.is_empty()
                    || self
                        .paid_for(order)
                        .is_some_and(|it| uses.iter().any(|pattern| self.matches(pattern, &it, &env)))
            };
            let accepted = || {
                bill.only.is_none_or(|(only, context)| self.test(only, &Env::new(context).testing(env.context.source)))
            };
            let purse = (Purse::Card(self[slot].label), self[slot].count(Counter::Credit));
            if env.context.controller == order.payer && !purses.contains(&purse) && allowed() && accepted() {
                purses.push(purse);
            }
        }
        if bill.only.is_none() && from_pool {
            purses.push((Purse::Pool, self.players[order.payer].credits));
        }
        purses.retain(|purse| purse.1 > 0);
        purses
    }

    /// Whether the pool is the only source that there could be, and is free to use.
    #[inline(always)]
    pub fn has_only_pool(&self, payer: Side) -> bool {
        !self.active.hooks.bends(payer, EventKind::SpendCredits)
            && (payer == Side::Corp || self.run.as_ref().is_none_or(|run| run.fund == 0))
    }

    /// No less than could be paid towards any order.
    #[inline]
    pub fn most_credits(&self, payer: Side) -> i32 {
        let held = self.players[payer].credits.saturating_add(self.run.as_ref().map_or(0, |run| run.fund));
        let sources = self.entries(Topics::SPENDABLE).filter(|entry| entry.context.controller == payer);
        sources.fold(held, |sum, entry| sum.saturating_add(self[entry.context.source.slot].count(Counter::Credit)))
    }

    /// The most that could be paid towards an order.
    #[inline]
    pub fn funds(&self, order: &Order, bill: &Bill) -> i32 {
        if bill.only.is_none() && self.has_only_pool(order.payer) {
            return self.players[order.payer].credits;
        }
        self.purses(order, bill).iter().fold(0, |sum, purse| sum.saturating_add(purse.1))
    }

    #[inline]
    pub fn can_raise(&self, credits: i32, order: &Order, bill: &Bill) -> bool {
        let pool_is_free = bill.only.is_none() && !self.active.hooks.forbids.contains(EventKind::SpendCredits);
        (pool_is_free && credits <= self.players[order.payer].credits) || credits <= self.funds(order, bill)
    }

    pub fn purse_card(&self, purse: Purse) -> Option<crate::Slot> {
        if let Purse::Card(label) = purse { self.find(Side::Corp, CardRef::Table(label)) } else { None }
    }
}
