//! Paid abilities (9.5): when one can be used, and its announcement.

use rulebound_cardlang::{
    AbilityId, AbilityKind, Cards, CostPart, EventKind, Marks, Number, Op, Side, Stat, Timing, Topics, Verb,
};

use super::active::{Entry, Origin};
use super::evaluate::{Context, Env};
use super::resolve::{Resolve, Stage};
use crate::costs::bill::{Order, Purpose};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::state::{Board, Object, Slot, Status};

impl Entry {
    fn marks(&self) -> Marks {
        if self.origin == Origin::Printed { Marks::PRINTED } else { Marks::empty() }
    }

    pub fn order(&self) -> Order {
        Order::new(self.context.controller, Purpose::Ability(self.context, self.ability))
    }
}

impl Board {
    /// Everything but the cost and the kind of window.
    fn is_usable(&self, entry: &Entry, event: Option<&Event>) -> Legal {
        let (def, env) = (&self.library()[entry.ability], Env { event, ..Env::new(entry.context) });
        let AbilityKind::Paid { timing, .. } = &def.kind else {
            return Err(&Rule("9.5.1", "that is not a paid ability"));
        };
        let source = self.live(entry.context.source).ok_or(&Rule("9.1.7", "that ability's card has gone"))?;
        if def.needs_encounter || matches!(timing, Timing::Interface(_)) {
            let ice = self.encountered().ok_or(&Rule("9.5.6", "that ability needs an encounter"))?;
            if let Timing::Interface(subtype) = timing {
                let suits = subtype.is_none_or(|subtype| self.has_subtype(ice, subtype));
                require(suits, &Rule("3.9.5h", "that ability is for another subtype of ice"))?;
                let strong = self.stat(source, Stat::Strength) >= self.stat(ice, Stat::Strength);
                require(strong, &Rule("3.9.5g", "the icebreaker is weaker than the ice"))?;
            }
        }
        require(self.guard_holds(def, &env), &Rule("9.3.3c", "that ability's condition is not met"))?;
        require(
            def.limit.is_none() || !self.is_used_up(entry.context.source, entry.ability),
            &Rule("9.3.6g", "that ability has been used up"),
        )?;
        let cause = Cause { source: Some(entry.context.source), ..Cause::player(entry.context.controller) };
        self.permits_for(EventKind::Use, source, Cause { marks: entry.marks(), ..cause })?;
        if !def.needs_encounter && !matches!(timing, Timing::Access) {
            return Ok(());
        }
        for op in &def.code {
            match op {
                Op::Do(effect) if let Verb::Break { ice, .. } = &effect.verb => self.may_break(ice, cause, &env)?,
                Op::Do(effect) if *timing == Timing::Access && matches!(effect.verb, Verb::Trash(_)) => {
                    self.may_trash_accessed(cause)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn may_use(&self, entry: &Entry, event: Option<&Event>) -> Legal {
        self.is_usable(entry, event)?;
        self.afford(&entry.order())
    }

    /// Offers the paid abilities of one timing that `side` can use.
    #[inline]
    pub fn offer_paid(&self, side: Side, topics: Topics, offers: &mut Offers) {
        if self.controls_any(side, topics) {
            self.offer_each_paid(side, topics, offers);
        }
    }

    #[inline(never)]
    fn offer_each_paid(&self, side: Side, topics: Topics, offers: &mut Offers) {
        for entry in self.entries(topics).filter(|entry| entry.context.controller == side) {
            self.offer_entry(entry, offers);
        }
    }

    #[inline(never)]
    fn offer_entry(&self, entry: &Entry, offers: &mut Offers) {
        let (Context { source: Object { slot, .. }, controller: side, .. }, ability) = (entry.context, entry.ability);
        let is_open = || self.library()[ability].is_unconditional && entry.origin == Origin::Printed;
        match self.can_pay_plainly(entry) {
            None => self.offer_ability(entry, None, 0, offers),
            Some(true) if is_open() || self.is_usable(entry, None).is_ok() => {
                offers.add_card(Move::Use { card: self.reference(side, slot), ability, effect: 0 }, slot)
            }
            Some(_) => {}
        }
    }

    /// Whether an ability's cost can be paid, if that can be told without a bill and nothing forbids its use.
    #[inline]
    fn can_pay_plainly(&self, entry: &Entry) -> Option<bool> {
        let (price, hooks) = (self.library()[entry.ability].plain_price.as_ref()?, &self.active.hooks);
        let Context { source, controller: side, .. } = entry.context;
        if hooks.bends(side, EventKind::Use) || self.prices_own_use(source) {
            return None;
        }
        let lacks = |(counter, amount)| self[source.slot].count(counter) < amount;
        let (player, lacks_counters) = (self.players[side], price.counters.is_some_and(lacks));
        if price.clicks > player.clicks || (lacks_counters && !self.has_topic(Topics::CONSIDERED)) {
            return Some(false);
        } else if price.credits > player.credits {
            return self.has_only_pool(side).then_some(false);
        }
        let is_kept = || {
            hooks.forbids.contains(EventKind::Trash)
                || hooks.interrupts.contains(EventKind::Trash)
                || !self.is_trashable(source.slot)
        };
        let in_doubt =
            lacks_counters || hooks.forbids.contains(EventKind::SpendCredits) || (price.spends_card && is_kept());
        (!in_doubt).then_some(true)
    }

    #[inline]
    pub fn prices_own_use(&self, card: Object) -> bool {
        self.entries(Topics::OWN_USE).any(|entry| entry.context.source == card)
    }

    #[inline(never)]
    pub fn offer_ability(&self, entry: &Entry, event: Option<&Event>, effect: u8, offers: &mut Offers) {
        let AbilityKind::Paid { cost, .. } = &self.library()[entry.ability].kind else { return };
        let is_secret = cost.iter().any(|part| matches!(part, CostPart::Cards { from, .. } if from.is_secret()));
        let is_lacking = cost.iter().any(|part| match part {
            &CostPart::Cards { from: Cards::Zone(zone), count: Number::Literal(1..), .. } => self.pile(zone).is_empty(),
            CostPart::RemoveTags(Number::Literal(1..)) => self.tags == 0,
            _ => false,
        });
        if (is_lacking && !is_secret) || self.is_usable(entry, event).is_err() {
            return;
        }
        offers.secret |= is_secret;
        if !is_lacking && self.afford(&entry.order()).is_ok() {
            let slot = entry.context.source.slot;
            let card = self.reference(entry.context.controller, slot);
            offers.add_card(Move::Use { card, ability: entry.ability, effect }, slot);
        }
    }

    pub fn paid_entry(&self, card: Slot, ability: AbilityId) -> Option<&Entry> {
        self.active.entries.iter().find(|entry| entry.ability == ability && entry.context.source == self.object(card))
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Announces a paid ability and starts on its cost (9.5.7a-b).
    pub fn use_ability(&mut self, card: Slot, ability: AbilityId, event: Option<Event>) -> Option<()> {
        let entry = *self.paid_entry(card, ability)?;
        self.begin("9.5.7a", "announce a paid ability");
        let context =
            self.start_resolving(entry.context, ability, |work| Resolve { stage: Stage::PayingToUse, event, ..work });
        self.note_use(context.source, ability);
        if !self[card].is(Status::FACEUP) {
            // The ability is announced, so a card that is used from a hidden place is shown.
            self.show(self[card].owner.other(), card, context.scope, false);
        }
        self.emit_about(EventKind::Use, card, Cause { marks: entry.marks(), ..Cause::player(context.controller) });
        self.pay(Order::new(context.controller, Purpose::Ability(context, ability)));
        Some(())
    }
}
