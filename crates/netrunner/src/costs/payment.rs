//! The one way to pay. Choices come first and change nothing; then everything is paid at once, leaving a receipt.

use rulebound_cardlang::{Cards, CostPart, Declaration, Fate};
use serde::{Deserialize, Serialize};

use super::bill::{Bill, Order, Purpose};
use super::purse::{Purse, Purses};
use crate::event::{Chosen, Fact};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Id, Objects, Slot, Value, var};

/// The largest X on offer.
const X_LIMIT: i16 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Payment {
    pub order: Order,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    Consent,
    Way,
    X,
    PartPayment,
    Cards,
    Sources,
    /// The cost has been paid. The checkpoint after it is held, and this frame retired, before the effect begins.
    Paid(Receipt),
}

/// Proof of payment. A loaded game trusts this, since the cards and credits themselves have gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Receipt {
    /// The frame whose work was paid for.
    pub opportunity: Id,
    pub credits: i32,
    pub clicks: i32,
    pub checkpoint_held: bool,
}

impl Board {
    /// The cards given up, or to be, for the top payment's parts before `end`.
    pub(super) fn spoken_for(&self, bill: &Bill, end: usize) -> Objects {
        let given_up =
            |&part: &usize| matches!(bill.parts[part].0, CostPart::Cards { fate, .. } if *fate != Fate::Reveal);
        (0..end).filter(given_up).flat_map(|part| self.bound_cards(self.top_id(), var::cost_part(part))).collect()
    }

    /// The first part of the top payment that needs another card chosen, with the cards that would do.
    fn open_part(&self, order: &Order, bill: &Bill) -> Option<(usize, Objects)> {
        bill.parts.iter().enumerate().find_map(|(index, &(part, context))| {
            if matches!(part, CostPart::Cards { from: Cards::This, .. }) {
                return None;
            }
            let chosen = self.bound_cards(self.top_id(), var::cost_part(index));
            if let Some((counter, amount, mut cards)) = self.counter_sources(part, context, order) {
                // A card is chosen once for each counter that it gives.
                let is_choice =
                    cards.len() > 1 && cards.iter().map(|card| self[card.slot].count(counter)).sum::<i32>() > amount;
                cards.retain(|card| {
                    self[card.slot].count(counter) > chosen.iter().filter(|&it| it == card).count() as i32
                });
                return (is_choice && (chosen.len() as i32) < amount).then_some((index, cards));
            }
            let CostPart::Cards { fate, count, from, random: false } = part else { return None };
            if chosen.len() as i32 >= self.quantity(count, context, order) {
                return None;
            }
            let taken = self.spoken_for(bill, index);
            let mut cards = self.cost_cards(order, *fate, from, context);
            cards.retain(|card| !chosen.contains(card) && !taken.contains(card));

            (!cards.is_empty()).then_some((index, cards))
        })
    }

    /// The credits that the top payment has not yet assigned to a source, and the sources not yet drawn on.
    pub fn unassigned(&self, order: &Order, bill: &Bill) -> (i32, Purses) {
        let (id, mut purses) = (self.top_id(), self.purses(order, bill));
        let relief = bill.part_payment.filter(|_| self.bound(id, var::PART_PAYMENT).next().is_some());
        let mut owed = bill.credits.saturating_sub(relief.map_or(0, |(_, _, credits, _)| credits)).max(0);
        for value in self.bound(id, var::PURSES) {
            if let Value::Credits(used, credits) = value {
                owed = owed.saturating_sub(credits);
                purses.retain(|purse| purse.0 != used);
            }
        }
        (owed, purses)
    }

    #[inline(never)]
    pub fn offer_payment(&self, offers: &mut Offers) -> Option<()> {
        let Payment { order, stage } = self.top()?;
        let bill = self.bill(self.library(), &order);
        match stage {
            Stage::Consent => [Move::Yes, Move::No].into_iter().for_each(|choice| offers.add(choice)),
            Stage::Way => {
                let hidden = |part: &CostPart| matches!(part, CostPart::Cards { from, .. } if from.is_secret());
                offers.secret = bill.open_ways.iter().flatten().any(hidden);
                self.open_ways(&order, &bill).for_each(|way| offers.add(Move::Pay(way)));
            }
            Stage::X => {
                let limits = order.card().into_iter().flat_map(|card| self.restrictions(card.slot));
                let limit = |(it, env): (&Declaration, _)| {
                    if let Declaration::LimitX(most) = it { Some(self.number(most, &env)) } else { None }
                };
                let most = limits.filter_map(limit).fold(X_LIMIT.into(), i32::min).max(0) as i16;
                let payable = (0..=most).take_while(|&x| self.afford(&Order { x, ..order }).is_ok());
                payable.for_each(|x| offers.add(Move::Number(x.into())));
            }
            Stage::PartPayment => {
                let (fate, from, _, context) = bill.part_payment?;
                self.offer_cards(
                    order.payer,
                    self.cost_cards(&order, fate, from, context).iter().map(|it| it.slot),
                    offers,
                );
                if self.can_raise(bill.credits, &order, &bill) {
                    offers.add(Move::Pass);
                }
            }
            Stage::Cards => {
                self.offer_cards(order.payer, self.open_part(&order, &bill)?.1.iter().map(|it| it.slot), offers)
            }
            Stage::Sources => {
                let (owed, purses) = self.unassigned(&order, &bill);
                let total = purses.iter().fold(0i32, |sum, purse| sum.saturating_add(purse.1));
                for (purse, held) in purses {
                    let least = owed.saturating_sub(total - held).max(1);
                    (least..=held.min(owed).min(least.saturating_add(X_LIMIT.into())))
                        .for_each(|credits| offers.add(Move::PayFrom { purse, credits }));
                }
            }
            Stage::Paid(_) => return None,
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Starts to pay for the top frame's work, as the last act of a step. The order must be affordable.
    #[inline(always)]
    pub fn pay(&mut self, order: Order) {
        if !self.pay_outright(&order) {
            self.start_payment(order);
        }
    }

    #[inline(never)]
    fn start_payment(&mut self, order: Order) {
        self.push(Payment { order, stage: Stage::Way });
        if let Some((clicks, credits)) = self.plain_price(&order) {
            self.settle_bill(&order, &Bill::plain(clicks, credits), &[(Purse::Pool, credits)]);
        }
    }

    /// Pays for something that is free unless an ability gives it a cost (1.16.10c).
    pub fn pay_if_owed(&mut self, order: Order) {
        if self.owes_anything(&order) {
            self.start_payment(order);
        }
    }

    /// Pays if it can be done, first asking whether to if an effect would force an additional cost on the payer
    /// (1.16.4c). The top frame is aborted if the cost goes unpaid.
    #[inline(always)]
    pub fn pay_or_abort(&mut self, order: Order, forced: bool) {
        if !self.pay_outright(&order) {
            self.start_payment_or_abort(order, forced);
        }
    }

    #[inline(never)]
    fn start_payment_or_abort(&mut self, order: Order, forced: bool) {
        if self.afford(&order).is_err() {
            self.abort_top();
        } else if forced && !order.terms.committed && self.bill(self.library, &order).additional {
            self.push(Payment { order, stage: Stage::Consent });
        } else {
            self.start_payment(order);
        }
    }

    fn abort_top(&mut self) {
        self.stack.top.aborted = true;
    }

    #[inline(never)]
    pub fn step_payment(&mut self, Payment { order, stage }: Payment) {
        if let Stage::Paid(receipt) = stage {
            self.set(Payment { order, stage: Stage::Paid(Receipt { checkpoint_held: true, ..receipt }) });
            // 1.16.3. The two bids of a Psi Game are paid together, and share the checkpoint that follows (10.14.6c).
            if receipt.checkpoint_held || matches!(order.purpose, Purpose::Bid(_)) || !self.checkpoint() {
                self.retire();
            }
            return;
        }
        let (bill, mut stage) = (self.bill(self.library, &order), stage);
        loop {
            stage = match stage {
                Stage::Consent => return self.ask(order.payer, Question::AdditionalCost),
                Stage::Way if !bill.open_ways.is_empty() => return self.ask(order.payer, Question::AdditionalCost),
                Stage::Way => Stage::X,
                Stage::X if bill.has_x => return self.ask(order.payer, Question::X),
                Stage::X => Stage::PartPayment,
                Stage::PartPayment
                    if bill.part_payment.is_some() && self.worth_asking(order.payer, Question::PartPayment) =>
                {
                    return self.ask(order.payer, Question::PartPayment);
                }
                Stage::Cards if self.open_part(&order, &bill).is_some() => {
                    return self.ask(order.payer, Question::CostCards);
                }
                Stage::PartPayment => Stage::Cards,
                Stage::Cards => Stage::Sources,
                Stage::Sources | Stage::Paid(_) => return self.assign_sources(&order, &bill),
            };
            self.set(Payment { order, stage });
            if !self.goes_on() {
                return;
            }
        }
    }

    fn assign_sources(&mut self, order: &Order, bill: &Bill) {
        if bill.credits == 0 {
            return self.settle_bill(order, bill, &[]);
        }
        let (mut owed, purses) = self.unassigned(order, bill);
        let total = purses.iter().fold(0i32, |sum, purse| sum.saturating_add(purse.1));
        // The last share of a split payment has one option, and is asked like any other such decision.
        let split = self.bound(self.top_id(), var::PURSES).next().is_some();
        if owed > 0 && ((purses.len() > 1 && total > owed) || (split && purses.len() == 1)) {
            return self.ask(order.payer, Question::CreditSource);
        }
        let chosen = |value| if let Value::Credits(purse, credits) = value { Some((purse, credits)) } else { None };
        let mut sources: Purses = self.bound(self.top_id(), var::PURSES).filter_map(chosen).collect();
        for (purse, held) in purses {
            sources.push((purse, held.min(owed)));
            owed -= held.min(owed);
        }
        self.settle_bill(order, bill, &sources);
    }

    #[inline(never)]
    pub fn answer_payment(&mut self, choice: Move, card: Option<Slot>) -> Option<()> {
        let (id, Payment { mut order, stage }) = (self.top_id(), self.top()?);
        let card = card.map(|slot| Value::Card(self.object(slot)));
        let next = match (stage, choice) {
            (Stage::Consent, Move::No) => {
                self.retire();
                self.abort_top();
                return Some(());
            }
            (Stage::Consent, _) => Stage::Way,
            (_, Move::Pay(way)) => {
                order.way = Some(way);
                Stage::X
            }
            (_, Move::Number(x)) => {
                order.x = x as i16;
                self.report(Fact::Chose(order.payer, Chosen::X(x)));
                Stage::PartPayment
            }
            (Stage::PartPayment, _) => {
                self.rebind(id, var::PART_PAYMENT, card);
                Stage::Cards
            }
            (_, Move::PayFrom { purse, credits }) => {
                self.bind(id, var::PURSES, Value::Credits(purse, credits));
                stage
            }
            _ => {
                let (part, _) = self.open_part(&order, &self.bill(self.library, &order))?;
                self.bind(id, var::cost_part(part), card?);
                stage
            }
        };
        self.set(Payment { order, stage: next });
        Some(())
    }
}
