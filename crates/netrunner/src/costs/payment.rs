//! The one way to pay. Choices come first and change nothing; then everything is paid at once, leaving a receipt.

use rulebound_cardlang::{Cards, CostPart, Counter, Declaration, EventKind, Fate, Marks, Side, Token, Zone};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::bill::{Bill, Order, Purpose};
use super::purse::{Purse, Purses};
use crate::event::{Cause, Chosen, Event, Fact};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::operations::install::Install;
use crate::question::Question;
use crate::state::{Board, Id, Object, Objects, Slot, Value, var};
use crate::zones::Arrival;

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
    checkpoint_held: bool,
}

impl Board {
    /// The cards given up, or to be, for the top payment's parts before `end`.
    fn spoken_for(&self, bill: &Bill, end: usize) -> Objects {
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

    /// Pays a plain price in credits and at most one click, with no frame unless the checkpoint after it has work to do.
    #[inline(always)]
    fn pay_outright(&mut self, order: &Order) -> bool {
        if TRACED || matches!(order.purpose, Purpose::Trace(_) | Purpose::Bid(_)) {
            return false;
        }
        let player = self.players[order.payer];
        let payable = |&(clicks, credits): &_| (0..=player.clicks.min(1)).contains(&clicks) && credits <= player.credits;
        let Some((clicks, credits)) = self.plain_price(order).filter(payable) else { return false };
        let player = &mut self.players[order.payer];
        (player.clicks, player.credits) = (player.clicks - clicks, player.credits - credits);
        if credits > 0 && matches!(order.purpose, Purpose::Install { .. }) {
            self.edit(|install: &mut Install| install.paid_for = true);
        }
        let is_noticed = self.would_notice(EventKind::SpendClicks) || (credits > 0 && self.would_notice(EventKind::SpendCredits));
        if self.is_quiet() && !is_noticed {
            // The frame's id is used up all the same, so that the state does not depend on who watches.
            self.next_id();
        } else {
            self.announce_payment(order, clicks, credits);
        }
        true
    }

    #[inline(never)]
    fn announce_payment(&mut self, order: &Order, clicks: i32, credits: i32) {
        let (opportunity, source) = (self.top_id(), order.context().map(|context| context.source));
        let cause = Cause { source, scope: opportunity, ..Cause::player(order.payer) };
        if clicks > 0 {
            self.emit(cause.event(EventKind::SpendClicks).amount(clicks));
        }
        if credits > 0 {
            self.emit(cause.event(EventKind::SpendCredits).amount(credits).marked(Marks::POOL));
        }
        if self.has_checkpoint_work() {
            let receipt = Receipt { opportunity, credits, clicks, checkpoint_held: false };
            self.push(Payment { order: *order, stage: Stage::Paid(receipt) });
        } else {
            self.fresh.clear();
            self.next_id();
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

    /// Pays everything. From here nothing can fail.
    #[inline]
    fn settle_bill(&mut self, order: &Order, bill: &Bill, sources: &[(Purse, i32)]) {
        self.begin("1.16.1", "pay a cost");
        let (frame, opportunity) = (self.stack.len() - 1, self.caller_id());
        let source = order.context().map(|context| context.source);
        let cause = Cause { source, scope: opportunity, ..Cause::player(order.payer) };
        if bill.clicks > 0 {
            self.players[order.payer].clicks -= bill.clicks;
            self.emit(cause.event(EventKind::SpendClicks).amount(bill.clicks));
            if bill.clicks > 1 || !matches!(order.purpose, Purpose::Action(_)) {
                self.count_action_clicks(order.purpose, bill.clicks);
            }
        }
        if bill.lost_clicks > 0 {
            self.lose(Token::Clicks, bill.lost_clicks, cause);
        }
        let mut credits = 0;
        let asker = if matches!(order.purpose, Purpose::Trace(_) | Purpose::Bid(_)) {
            self.contest_source()
        } else {
            bill.imposed_by
        };
        for &(purse, amount) in sources.iter().filter(|source| source.1 > 0) {
            self.spend(order, purse, amount, Cause { source: asker.or(source), ..cause });
            credits += amount;
        }
        if credits > 0
            && matches!(order.purpose, Purpose::Install { .. })
            && let Some(install) = self.innermost_mut::<Install>()
        {
            install.paid_for = true;
        }
        if bill.has_x {
            self.rebind(opportunity, var::X, [Value::Number(order.x.into())]);
        }
        if !bill.parts.is_empty() || bill.part_payment.is_some() {
            self.settle_parts(order, bill, cause);
        }
        let receipt = Receipt { opportunity, credits, clicks: bill.clicks, checkpoint_held: false };
        // Damage whose cards are selected has a frame of its own above this one.
        self.stack[frame].body = Payment { order: *order, stage: Stage::Paid(receipt) }.into();
    }

    #[inline]
    fn spend(&mut self, order: &Order, purse: Purse, credits: i32, cause: Cause) {
        let card = if purse == Purse::Pool { None } else { self.purse_card(purse) };
        let event =
            card.map_or(cause.event(EventKind::SpendCredits), |slot| self.about(EventKind::SpendCredits, slot, cause));
        let pooled = card.map_or(purse == Purse::Pool, |slot| self.pooled_cards(order.payer, 0).contains(&slot));
        self.emit(event.amount(credits).marked(if pooled { Marks::POOL } else { Marks::empty() }));
        match (card, &mut self.run) {
            (Some(slot), _) => {
                // 1.10.4d, 9.1.6c.
                self.emit(Event { kind: EventKind::Use, counter: Some(Counter::Credit), ..event });
                self.remove_counters(slot, Counter::Credit, credits, cause);
            }
            (None, Some(run)) if purse == Purse::BadPublicity => run.fund -= credits,
            _ => self.players[order.payer].credits -= credits,
        }
    }

    fn settle_parts(&mut self, order: &Order, bill: &Bill, cause: Cause) {
        let id = self.top_id();
        // The cards are fixed before any of them, or anything else, moves.
        let mut given_up = rulebound_core::List::<(Fate, Object), 4>::new();
        if let Some((fate, ..)) = bill.part_payment {
            given_up.extend(self.bound_cards(id, var::PART_PAYMENT).into_iter().map(|card| (fate, card)));
        }
        for (index, &(part, context)) in bill.parts.iter().enumerate() {
            let CostPart::Cards { fate, count, from, random } = part else { continue };
            let cards = if *random || *from == Cards::This {
                let (mut cards, taken) =
                    (self.cost_cards(order, *fate, from, context), self.spoken_for(bill, bill.parts.len()));
                cards.retain(|card| !taken.contains(card));
                self.choose_at_random(cards, self.quantity(count, context, order) as usize)
            } else {
                self.bound_cards(id, var::cost_part(index))
            };
            given_up.extend(cards.into_iter().map(|card| (*fate, card)));
        }
        for (index, &(part, context)) in bill.parts.iter().enumerate() {
            let quantity = |board: &Board, number| board.quantity(number, context, order);
            match part {
                _ if let Some((counter, mut left, cards)) = self.counter_sources(part, context, order) => {
                    let chosen = self.bound_cards(id, var::cost_part(index));
                    for card in cards {
                        let share = if chosen.is_empty() {
                            left
                        } else {
                            chosen.iter().filter(|&&it| it == card).count() as i32
                        };
                        left -= self.remove_counters(card.slot, counter, share, cause);
                    }
                }
                CostPart::TakeBadPublicity(amount) => {
                    self.gain(Token::BadPublicity, cause.gain(Token::BadPublicity, quantity(self, amount)))
                }
                CostPart::StoreBadPublicity(amount) => {
                    let amount = quantity(self, amount);
                    self.bad_publicity -= amount;
                    self.place_counters(context.source.slot, Counter::BadPublicity, amount, cause);
                }
                CostPart::TakeTags(amount) => self.gain(Token::Tags, cause.gain(Token::Tags, quantity(self, amount))),
                CostPart::RemoveTags(amount) => self.lose(Token::Tags, quantity(self, amount), cause),
                CostPart::RemoveBadPublicity(amount) => self.lose(Token::BadPublicity, quantity(self, amount), cause),
                _ => {}
            }
        }
        // 1.19.4b.
        if let Purpose::Ability(context, ability) = order.purpose
            && self.library[ability].has_trash_symbol()
        {
            self.emit_about(EventKind::UseTrashAbility, context.source.slot, cause);
        }
        // Only a card can derez (8.1.3), so the cause is the card that added this to the cost.
        let derezzes = |(part, _): &&(&CostPart, _)| matches!(part, CostPart::Cards { fate: Fate::Derez, .. });
        let source = cause.source.or(bill.parts.iter().find(derezzes).map(|(_, context)| context.source));
        self.give_up(&given_up, order.purpose, Cause { source, ..cause });
        for &(part, context) in &bill.parts {
            if let CostPart::Damage(kind, amount) = part {
                self.damage(cause.damage(*kind, self.quantity(amount, context, order)));
            }
        }
    }

    fn give_up(&mut self, cards: &[(Fate, Object)], purpose: Purpose, cause: Cause) {
        let has = |wanted| cards.iter().any(|&(fate, _)| fate == wanted);
        let those = |wanted| cards.iter().filter(move |(fate, _)| *fate == wanted).map(|&(_, card)| card);
        let both = |one, other| those(one).chain(those(other)).collect::<Objects>();
        // What had no characteristics when it paid gives none to the effect (8.1.4a).
        let named: Objects =
            cards.iter().map(|&(_, card)| card).filter(|card| !self[card.slot].is_featureless()).collect();
        self.rebind(cause.scope, var::GIVEN_UP, named.into_iter().map(Value::Card));
        if has(Fate::Reveal) || has(Fate::RevealAndTrash) {
            self.reveal(&both(Fate::Reveal, Fate::RevealAndTrash), EventKind::Reveal, cause);
        }
        let leaves = |&&(fate, card): &&(Fate, Object)| {
            Some(card) == cause.source && !matches!(fate, Fate::Reveal | Fate::Derez | Fate::TurnFacedown)
        };
        if let Some(&(_, source)) = cards.iter().find(leaves)
            && let Purpose::Ability(_, ability) | Purpose::Nested { ability, .. } = purpose
            && self.library[ability].uses_hosted
        {
            self.keep_hosted(source, cause);
        }
        let row = |ice: Object| Some((self.position_of(ice.slot)?.server, self.positions_inward_from(ice.slot)?));
        if let Some((server, inward)) = those(Fate::Trash).find_map(row) {
            self.rebind(cause.scope, var::VACATED, [Value::Server(server), Value::Number(inward as i32)]);
        }
        self.trash_all(&both(Fate::Trash, Fate::RevealAndTrash), cause);
        for &(fate, card) in cards {
            match (fate, self.live(card)) {
                (Fate::Forfeit, Some(slot)) => self.forfeit(slot, cause),
                (Fate::Derez, Some(slot)) => self.derez(slot, cause),
                (Fate::RemoveFromGame, Some(slot)) => self.relocate(slot, Arrival::faceup(Zone::Removed), cause),
                (Fate::TurnFacedown, Some(slot)) => self.turn_face(slot, false, cause),
                (Fate::AddToHand, Some(slot)) => {
                    self.relocate(slot, Arrival::facedown(Zone::hand(self[slot].owner)), cause)
                }
                (Fate::AddToDeckBottom | Fate::ShuffleIn, Some(slot)) => {
                    self.relocate(
                        slot,
                        Arrival { bottom: true, ..Arrival::facedown(Zone::deck(self[slot].owner)) },
                        cause,
                    );
                }
                (Fate::AddAsAgenda(points), Some(slot)) => {
                    self.add_as_agenda(slot, cause.actor.unwrap_or(self.active_side), points, cause)
                }
                _ => {}
            }
        }
        for side in Side::BOTH {
            if those(Fate::ShuffleIn).any(|card| self[card.slot].owner == side) {
                self.shuffle(side);
            }
        }
    }

    /// Keeps what a card hosts for its ability, whose cost is about to move it (9.5.5).
    fn keep_hosted(&mut self, source: Object, cause: Cause) {
        let counters: [_; Counter::KINDS] =
            std::array::from_fn(|at| (Counter::VARIANTS[at], self.counters(source.slot, Counter::VARIANTS[at], 0)));
        let counters = counters.into_iter().filter(|it| it.1 > 0);
        self.rebind(cause.scope, var::LAST_COUNTERS, counters.map(|(counter, count)| Value::Counters(counter, count)));
        let hosted: rulebound_core::List<Slot, 4> = self.hosted_on(source).collect();
        for slot in hosted {
            let faceup = self[slot].is(crate::state::Status::FACEUP);
            self.move_card(slot, Arrival { faceup, ..Arrival::aside(cause.scope) }, cause);
            let owner = self[slot].owner;
            self.glance(owner, slot);
        }
    }
}
