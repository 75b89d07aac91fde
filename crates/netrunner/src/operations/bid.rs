//! Contests of credits: traces (10.8) and the secret bids of a Psi Game (10.14).

use rulebound_cardlang::{EventKind, Side, Stat, Var};
use serde::{Deserialize, Serialize};

use crate::costs::bill::{Order, Purpose};
use crate::event::Cause;
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Both, Object, Value, var};

/// 10.14.6b.
const PSI_LIMIT: i32 = 2;
/// The largest bid on offer in a trace.
const TRACE_LIMIT: i32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trace {
    pub base: i32,
    pub bids: Both<Option<i32>>,
    result: Var,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Psi {
    /// Each is known only to its bidder until both are in.
    pub bids: Both<Option<i32>>,
    /// How many players have begun to pay.
    pub paid: u8,
    result: Var,
    cause: Cause,
}

impl Psi {
    /// Whether a side has bid and the other has yet to.
    pub fn is_sealed(&self, side: Side) -> bool {
        self.bids[side].is_some() && self.bids[side.other()].is_none()
    }
}

impl Board {
    /// The card whose trace or Psi Game the top frame pays for.
    pub fn contest_source(&self) -> Option<Object> {
        self.caller::<Trace>().map(|it| it.cause).or(self.caller::<Psi>().map(|it| it.cause))?.source
    }

    /// 10.14.3.
    fn most_for(&self, side: Side, purpose: Purpose, limit: i32) -> i32 {
        let order = Order::new(side, purpose);
        self.funds(&order, &self.bill(self.library(), &order)).clamp(0, limit)
    }

    pub fn highest_psi_bid(&self, side: Side) -> i32 {
        self.most_for(side, Purpose::Bid(0), PSI_LIMIT)
    }

    #[inline(never)]
    pub fn offer_bids(&self, side: Side, offers: &mut Offers) -> Option<()> {
        let most = match self.top::<Trace>() {
            Some(_) => self.most_for(side, Purpose::Trace(0), TRACE_LIMIT),
            None => self.top::<Psi>().map(|_| self.highest_psi_bid(side))?,
        };
        (0..=most).for_each(|bid| offers.add(Move::Number(bid)));
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_trace(&mut self, base: i32, result: Var, cause: Cause) {
        self.begin("10.8.6a", "the trace initiates");
        self.push(Trace { base, bids: Both::default(), result, cause });
        self.emit(cause.event(EventKind::Trace).amount(base));
        self.checkpoint();
    }

    #[inline(never)]
    pub fn step_trace(&mut self, work: Trace) {
        let [Some(corp), Some(runner)] = work.bids.0 else {
            let side = if work.bids[Side::Corp].is_none() { Side::Corp } else { Side::Runner };
            self.begin(["10.8.6c", "10.8.6d"][side as usize], "spend credits on the trace");
            return self.ask(side, Question::TraceBid);
        };
        self.begin("10.8.6e", "compare trace strength with link strength");
        let link = self.stat(self.identity(Side::Runner), Stat::Link);
        let (strength, link) = (work.base.saturating_add(corp), link.saturating_add(runner));
        let successful = strength > link;
        // 10.8.5.
        self.rebind(work.cause.scope, var::TRACE_STRENGTH, [Value::Number(strength)]);
        self.rebind(work.cause.scope, var::LINK_STRENGTH, [Value::Number(link)]);
        self.report(crate::Fact::Traced { successful });
        self.rebind(work.cause.scope, work.result, [Value::Number(successful.into())]);
        self.retire();
    }

    pub fn start_psi(&mut self, result: Var, cause: Cause) {
        self.begin("10.14.6", "play a Psi Game");
        self.push(Psi { bids: Both::default(), paid: 0, result, cause });
    }

    #[inline(never)]
    pub fn step_psi(&mut self, work: Psi) {
        let sides = [self.active_side, self.active_side.other()];
        if let Some(side) = sides.into_iter().find(|&side| work.bids[side].is_none()) {
            return self.ask(side, Question::PsiBid);
        }
        let bid = |side| work.bids[side].unwrap_or(0);
        if work.paid == 0 {
            self.begin("10.14.4", "reveal the bids");
            sides.into_iter().for_each(|side| self.emit(work.cause.by(side).event(EventKind::Bid).amount(bid(side))));
        }
        match sides.get(usize::from(work.paid)) {
            Some(&side) => {
                self.set(Psi { paid: work.paid + 1, ..work });
                self.pay(Order::new(side, Purpose::Bid(bid(side))));
            }
            None => {
                let differ = bid(Side::Corp) != bid(Side::Runner);
                self.rebind(work.cause.scope, work.result, [Value::Number(differ.into())]);
                self.retire();
            }
        }
    }

    #[inline(never)]
    pub fn answer_bid(&mut self, side: Side, choice: Move) -> Option<()> {
        let Move::Number(bid) = choice else { return None };
        if let Some(mut work) = self.top::<Trace>() {
            work.bids[side] = Some(bid);
            self.set(work);
            self.pay(Order::new(side, Purpose::Trace(bid)));
        } else {
            let mut work = self.top::<Psi>()?;
            work.bids[side] = Some(bid);
            self.set(work);
        }
        Some(())
    }
}
