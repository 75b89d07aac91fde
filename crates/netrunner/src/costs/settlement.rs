//! Handing a cost over, once every choice about it has been made.

use rulebound_cardlang::{Cards, CostPart, Counter, EventKind, Fate, Marks, Side, Token, Zone};
use strum::VariantArray;

use super::bill::{Bill, Order, Purpose};
use super::payment::{Payment, Receipt, Stage};
use super::purse::Purse;
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::operations::install::Install;
use crate::state::{Board, Object, Objects, Slot, Value, var};
use crate::zones::Arrival;

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Pays a plain price in credits and at most one click, with no frame unless the checkpoint after it has work to do.
    #[inline(always)]
    pub(super) fn pay_outright(&mut self, order: &Order) -> bool {
        if TRACED || matches!(order.purpose, Purpose::Trace(_) | Purpose::Bid(_)) {
            return false;
        }
        let player = self.players[order.payer];
        let payable =
            |&(clicks, credits): &_| (0..=player.clicks.min(1)).contains(&clicks) && credits <= player.credits;
        let Some((clicks, credits)) = self.plain_price(order).filter(payable) else { return false };
        let player = &mut self.players[order.payer];
        (player.clicks, player.credits) = (player.clicks - clicks, player.credits - credits);
        if credits > 0 && matches!(order.purpose, Purpose::Install { .. }) {
            self.edit(|install: &mut Install| install.paid_for = true);
        }
        let is_noticed =
            self.would_notice(EventKind::SpendClicks) || (credits > 0 && self.would_notice(EventKind::SpendCredits));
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

    /// Pays everything. From here nothing can fail.
    #[inline]
    pub(super) fn settle_bill(&mut self, order: &Order, bill: &Bill, sources: &[(Purse, i32)]) {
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
