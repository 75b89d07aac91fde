//! Play and install costs as values that interrupts can change (9.9.6c).

use rulebound_cardlang::{AbilityDef, AbilityKind, CostPart, EventKind, Marks, Number, Op, Side, Verb, Waiver};

use super::bill::{Order, Purpose, Terms};
use crate::abilities::active::Entry;
use crate::abilities::evaluate::Env;
use crate::abilities::resolve::Resolve;
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::state::{Board, Body, Slot};

/// How much an interrupt takes off.
fn reduction(ability: &AbilityDef) -> Option<&Number> {
    ability.code.iter().find_map(|op| match op {
        Op::Do(effect) if let Verb::Reduce(amount) = &effect.verb => Some(amount),
        _ => None,
    })
}

impl Terms {
    #[must_use]
    pub fn reduced(self, by: i32) -> Self {
        Self { discount: i32::from(self.discount).saturating_add(by).clamp(-10_000, 10_000) as i16, ..self }
    }
}

impl Board {
    /// The terms with all that its player's interrupts could take off a card's cost. A card can be played or installed
    /// if those would make it affordable (1.16.1d).
    #[cold]
    pub fn best_terms(&self, kind: EventKind, slot: Slot, terms: Terms, cause: Cause) -> Terms {
        let event = self.about(kind, slot, cause).marked(Marks::WOULD);
        let own = self.active.entries.iter().filter(|entry| entry.context.controller == self[slot].owner);
        own.fold(terms, |terms, entry| {
            let (def, env) = (&self.library()[entry.ability], Env { event: Some(&event), ..Env::new(entry.context) });
            let usable = || {
                def.patterns().iter().any(|pattern| self.matches(pattern, &event, &env))
                    && self.guard_holds(def, &env)
                    && !self.is_used_up(entry.context.source, entry.ability)
                    && self.may_use_source(entry.context)
                    && self.can_pay_for_interrupt(entry, slot)
            };
            reduction(def).filter(|_| usable()).map_or(terms, |amount| terms.reduced(self.number(amount, &env)))
        })
    }

    /// `spared` is the card to be played or installed, which will have left its zone by then.
    fn can_pay_for_interrupt(&self, entry: &Entry, spared: Slot) -> bool {
        let def = &self.library()[entry.ability];
        let payable = |order: Order| {
            let enough = |&(part, context): &(&CostPart, _)| {
                let CostPart::Cards { fate, count, from, .. } = part else { return true };
                let others = self.cost_cards(&order, *fate, from, context).into_iter().filter(|it| it.slot != spared);
                others.count() as i32 >= self.quantity(count, context, &order)
            };
            self.afford(&order).is_ok() && self.bill(self.library(), &order).parts.iter().all(enough)
        };
        match (&def.kind, def.code.first()) {
            (AbilityKind::Paid { .. }, _) => payable(entry.order()),
            (_, Some(Op::Pay { ways, .. })) => {
                let work = Resolve::new(entry.context, entry.ability);
                (0..ways.len() as u8).any(|way| payable(work.nested_order(entry.context.controller, way)))
            }
            _ => true,
        }
    }

    /// Whether `side` has to take one of the reductions on offer in the top window, because its card was chosen on the
    /// strength of them.
    pub fn must_reduce(&self, side: Side, offers: &Offers) -> bool {
        let reduces = |choice: &Move| match *choice {
            Move::Use { ability, .. } | Move::Trigger { ability, .. } => reduction(&self.library()[ability]).is_some(),
            _ => false,
        };
        let [.., beneath, caller] = self.stack.below.as_slice() else { return false };
        let Some(imminent) = self.imminent.iter().find(|it| it.frame == caller.id && it.event.actor == Some(side))
        else {
            return false;
        };
        let saved = i32::from(imminent.event.amount) - imminent.amount();
        offers.moves.iter().any(reduces)
            && match caller.body {
                Body::Play(play) => self
                    .afford(&Order { terms: play.terms.reduced(saved), ..Order::new(side, Purpose::Play(play.card)) })
                    .is_err(),
                Body::Install(install) => self
                    .may_go_somewhere(install.card.slot, &self.terms_from(beneath, &install).reduced(saved))
                    .is_err(),
                _ => false,
            }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Makes the top frame's play or install imminent, with its cost as the amount. Says whether a window has opened.
    #[cold]
    pub fn expect_cost(&mut self, event: Event, order: &Order) -> bool {
        if order.terms.waiver == Waiver::None {
            self.expect(event.amount(self.bill(self.library, order).credits));
        }
        self.open_interrupt_window()
    }

    /// What that window has taken off the cost. `None` if the play or install is not to happen: its frame is then
    /// aborted, and the step must end.
    #[cold]
    pub fn settle_cost(&mut self) -> Option<i32> {
        let (frame, id) = (self.stack.len() - 1, self.top_id());
        let Some(event) = self.imminent.iter().find(|it| it.frame == id).map(|it| it.event) else { return Some(0) };
        let settled = self.settle_imminent(Event { marks: event.marks - Marks::WOULD, ..event });
        self.stack[frame].aborted |= settled.is_none();
        Some(i32::from(event.amount) - i32::from(settled?.event.amount))
    }
}
