//! Whether a cost can be paid, and with which cards. Nothing here changes anything.

use rulebound_cardlang::{Cards, CostPart, Counter, Declaration, EventKind, Fate, Side, Stat, Token};

use super::bill::{Bill, Order, Purpose};
use crate::abilities::evaluate::{Context, Env};
use crate::event::{Cause, Event};
use crate::moves::{Legal, Rule, require};
use crate::state::{Board, Object, Objects, Place, Status};

const TOO_DEAR: &Rule = &Rule("1.16.1", "that needs more credits than can be spent on it");

impl Board {
    /// Whether the whole of an order can be paid at once (1.16.1).
    #[inline(always)]
    pub fn afford(&self, order: &Order) -> Legal {
        let Some((clicks, credits)) = self.plain_price(order) else { return self.afford_bill(order) };
        self.afford_clicks(order, clicks)?;
        self.afford_from_pool(order.payer, credits)
    }

    #[inline(always)]
    pub fn afford_from_pool(&self, payer: Side, credits: i32) -> Legal {
        require(credits <= self.players[payer].credits, TOO_DEAR)
    }

    #[inline(always)]
    fn afford_clicks(&self, order: &Order, clicks: i32) -> Legal {
        let left = self.players[order.payer].clicks - i32::from(order.terms.clicks_owed);
        require(clicks == 0 || clicks <= left, &Rule("1.16.1", "that needs more clicks than are left"))
    }

    /// The slow twin of the plain case, and the only way for the others.
    #[inline(never)]
    pub fn afford_bill(&self, order: &Order) -> Legal {
        let bill = self.bill(self.library(), order);
        if !bill.open_ways.is_empty() {
            return require(
                self.open_ways(order, &bill).next().is_some(),
                &Rule("1.16.10b", "the additional cost cannot be paid in any way"),
            );
        }
        self.afford_clicks(order, bill.clicks.saturating_add(bill.lost_clicks))?;
        if bill.credits > 0 {
            let relief = |(fate, from, credits, context)| {
                if self.cost_cards(order, fate, from, context).is_empty() { 0 } else { credits }
            };
            let owed = bill.credits.saturating_sub(bill.part_payment.map_or(0, relief));
            require(self.can_raise(owed, order, &bill), TOO_DEAR)?;
        }
        self.afford_parts(order, &bill)
    }

    /// The ways of an additional cost in which the whole order could be paid.
    pub fn open_ways(&self, order: &Order, bill: &Bill) -> impl Iterator<Item = u8> + use<'_> {
        let order = *order;
        (0..bill.open_ways.len() as u8).filter(move |&way| self.afford_bill(&Order { way: Some(way), ..order }).is_ok())
    }

    fn afford_parts(&self, order: &Order, bill: &Bill) -> Legal {
        const PREVENTED: &Rule = &Rule("1.16.1b", "an ability would stop that cost from being paid");
        let cause = Cause::player(order.payer);
        let happens = |event: Event| require(!self.forbids(&event) && !self.must_be_prevented(event), PREVENTED);
        let mut spoken_for = Objects::new();
        for &(part, context) in &bill.parts {
            let quantity = |number| self.quantity(number, context, order);
            match part {
                _ if let Some((counter, amount, cards)) = self.counter_sources(part, context, order) => {
                    let hosted: i32 = cards.iter().map(|card| self[card.slot].count(counter)).sum();
                    require(hosted >= amount, &Rule("1.16.1", "that needs more counters than the card has"))?;
                }
                CostPart::TakeTags(amount) => happens(cause.gain(Token::Tags, quantity(amount)))?,
                CostPart::TakeBadPublicity(amount) => happens(cause.gain(Token::BadPublicity, quantity(amount)))?,
                CostPart::RemoveTags(amount) => {
                    require(
                        self.tags >= quantity(amount),
                        &Rule("1.16.1", "that needs more tags than the Runner has"),
                    )?;
                    happens(cause.event(EventKind::RemoveTag))?;
                }
                // 1.14.3a. Bad publicity that the Corp is only considered to have cannot pay (1.9.4).
                CostPart::RemoveBadPublicity(amount) | CostPart::StoreBadPublicity(amount) => {
                    require(
                        self.bad_publicity >= quantity(amount),
                        &Rule("1.16.1", "that needs more bad publicity than the Corp has"),
                    )?;
                }
                CostPart::Damage(kind, amount) => happens(cause.damage(*kind, quantity(amount)))?,
                CostPart::Cards { fate, count, from, .. } => {
                    let mut cards = self.cost_cards(order, *fate, from, context);
                    if *fate != Fate::Reveal && !spoken_for.is_empty() {
                        cards.retain(|card| !spoken_for.contains(card));
                    }
                    let count = quantity(count) as usize;
                    require(cards.len() >= count, &Rule("1.16.1", "there are too few cards to pay that cost with"))?;
                    spoken_for.extend(cards.iter().copied().take(count).filter(|_| *fate != Fate::Reveal));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The cards that could be given up for a cost. The card being paid for is never one of them.
    pub fn cost_cards(&self, order: &Order, fate: Fate, from: &Cards, context: Context) -> Objects {
        let cause = Cause::player(order.payer);
        let hooks = &self.active.hooks;
        let trash_is_watched = hooks.forbids.contains(EventKind::Trash) || hooks.interrupts.contains(EventKind::Trash);
        let mut cards = self.live_cards(from, &Env::new(context));
        cards.retain(|card| {
            let fit = match fate {
                Fate::Trash | Fate::RevealAndTrash if !trash_is_watched => self.is_trashable(card.slot),
                Fate::Trash | Fate::RevealAndTrash => {
                    self.trashing(card.slot, cause).is_some_and(|it| !self.forbids(&it) && !self.must_be_prevented(it))
                }
                Fate::Forfeit => {
                    self[card.slot].zone.is_scored() && !self.forbids(&self.about(EventKind::Forfeit, card.slot, cause))
                }
                Fate::Derez => self.is_rezzed(card.slot),
                Fate::TurnFacedown => self[card.slot].is(Status::FACEUP) && self.can_turn_over(card.slot),
                Fate::AddToHand | Fate::AddToDeckBottom | Fate::ShuffleIn | Fate::AddAsAgenda(_) => {
                    self[card.slot].place != Place::Identity && !self[card.slot].is(Status::CONVERTED)
                }
                Fate::RemoveFromGame | Fate::Reveal => true,
            };
            fit && Some(*card) != order.card() && (fate == Fate::Reveal || self.can_do_without(order, fate, *card))
        });
        cards
    }

    /// For a part that removes counters: their kind, how many, and the cards that have any to give.
    #[inline(always)]
    pub fn counter_sources(&self, part: &CostPart, context: Context, order: &Order) -> Option<(Counter, i32, Objects)> {
        let (&counter, amount, mut cards) = match part {
            CostPart::Counters(counter, amount) => (counter, amount, self.sharing(context.source, *counter)),
            CostPart::CountersFrom { counter, amount, from } => {
                (counter, amount, self.live_cards(from, &Env::new(context)))
            }
            _ => return None,
        };
        cards.retain(|card| self[card.slot].count(counter) > 0);
        Some((counter, self.quantity(amount, context, order), cards))
    }

    /// Whether the restrictions on what is being paid for would still be met once a card was given up (1.16.1c).
    fn can_do_without(&self, order: &Order, fate: Fate, card: Object) -> bool {
        let Some(subject) = order.card().and_then(|subject| self.live(subject)) else { return true };
        let advanced =
            || self.counters(subject, Counter::Advancement, 0) >= self.stat_without(subject, Stat::Requirement, card);
        let needs_it = |(restriction, env): (&Declaration, Env)| match restriction {
            Declaration::Require(condition) if fate != Fate::Derez => {
                self.test(condition, &env) && !self.test(condition, &Env { absent: Some(card), ..env })
            }
            _ => false,
        };
        match order.purpose {
            Purpose::Score(_) if !advanced() => false,
            Purpose::Steal(_) | Purpose::TrashCost(_) => true,
            Purpose::Install { .. } if order.payer == Side::Corp => true,
            _ => !self.restrictions(subject).any(needs_it),
        }
    }
}
