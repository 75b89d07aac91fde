//! The choices that steer an ability: "may", nested costs (1.16.11) and modes (9.12.6).

use rulebound_cardlang::{AbilityId, AbilityKind, Address, Cards, CostPart, EventKind, Op, Side};

use super::evaluate::Context;
use super::resolve::{Resolve, Stage};
use crate::abilities::evaluate::Env;
use crate::costs::bill::{Order, Purpose};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Value};

impl Resolve {
    /// The order that pays the op's nested cost in one of its ways.
    pub fn nested_order(&self, payer: Side, way: u8) -> Order {
        Order::new(payer, Purpose::Nested { context: self.context, ability: self.ability, at: self.at, way })
    }
}

impl Board {
    /// Taking an ability's own offer is a use of its source (9.1.6).
    pub fn may_use_source(&self, context: Context) -> bool {
        let cause = Cause { source: Some(context.source), ..Cause::player(context.controller) };
        !self.active.hooks.forbids.contains(EventKind::Use)
            || self.live(context.source).is_none_or(|slot| !self.forbids(&self.about(EventKind::Use, slot, cause)))
    }

    /// Whether the opponent cannot tell if there are cards to pay these costs with.
    pub fn hides_means<'c>(
        &self,
        parts: impl IntoIterator<Item = &'c CostPart>,
        payer: Side,
        context: Context,
    ) -> bool {
        parts.into_iter().any(|part| match part {
            CostPart::Cards { from: from @ Cards::Filter(..), .. }
                if self.hides_candidates(payer, from, &[], &Env::new(context)) =>
            {
                true
            }
            CostPart::Cards { from, .. } => from.is_secret(),
            _ => false,
        })
    }

    /// Whether the offer at `at` can be accepted. Sets `secret` if the opponent cannot tell.
    pub fn can_accept(&self, context: Context, ability: AbilityId, at: Address, secret: &mut bool) -> bool {
        let work = Resolve::new(context, ability).jump(at);
        match work.op(self.library()) {
            Some(Op::Pay { who, .. }) => self.payable_ways(&work, work.player(*who), secret).next().is_some(),

            _ => self.can_begin(work.next(), secret),
        }
    }

    fn payable_ways(&self, work: &Resolve, payer: Side, secret: &mut bool) -> impl Iterator<Item = u8> + use<'_> {
        let ways = if let Some(Op::Pay { ways, .. }) = work.op(self.library()) { ways.as_slice() } else { &[] };
        *secret |= self.hides_means(ways.iter().flatten(), payer, work.context);
        let work = *work;
        (0..ways.len() as u8).filter(move |&way| self.afford(&work.nested_order(payer, way)).is_ok())
    }

    #[inline(never)]
    pub fn offer_branches(&self, side: Side, offers: &mut Offers) -> Option<()> {
        let work = self.top::<Resolve>()?;
        match work.op(self.library())? {
            Op::May { .. } | Op::Pay { forced: false, .. }
                if side == work.context.controller && !self.may_use_source(work.context) =>
            {
                offers.add(Move::No)
            }
            Op::May { .. } => {
                if self.can_accept(work.context, work.ability, work.at, &mut offers.secret) {
                    offers.add(Move::Yes);
                }
                offers.add(Move::No);
            }
            Op::Pay { forced, .. } => {
                self.payable_ways(&work, side, &mut offers.secret).for_each(|way| offers.add(Move::Pay(way)));
                if !(*forced || work.stage == Stage::Accepted) || offers.moves.is_empty() {
                    offers.add(Move::No);
                }
            }
            Op::Modes { modes, taken, forced, exact, .. } => {
                let taken = self.bound_number(work.context.scope, *taken);
                // A mode with nothing to act on can still be chosen: only a "must" rules that out (9.12.3c).
                for (mode, (start, _)) in (0..).zip(modes).filter(|(mode, _)| taken >> mode & 1 == 0) {
                    if !forced || self.can_resolve_in_full(work.jump(*start), &mut offers.secret) {
                        offers.add(Move::Mode(mode));
                    }
                }
                if (taken != 0 && !exact) || offers.moves.is_empty() {
                    offers.add(Move::Pass);
                }
            }
            _ => return None,
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn open_branch(&mut self, work: Resolve, op: &Op) {
        self.set(work);
        match op {
            Op::May { .. } if work.stage == Stage::Accepted => {
                self.set(work.next());
                self.note_optional_use(&work, work.context.controller);
            }
            Op::May { who, .. } => self.ask(work.player(*who), Question::May),
            Op::Pay { who, .. } => self.ask(work.player(*who), Question::NestedCost),
            Op::Modes { who, most, modes, taken, end, .. } => {
                let done = self.bound_number(work.context.scope, *taken).count_ones() as i32;
                if done >= self.number(most, &work.env()).min(modes.len() as i32) {
                    return self.set(work.jump(*end));
                }
                self.ask(work.player(*who), Question::Mode);
            }
            _ => {}
        }
    }

    /// 9.1.6. A paid ability has been used already.
    fn note_optional_use(&mut self, work: &Resolve, side: Side) {
        let Context { source, controller, .. } = work.context;
        if self.would_notice(EventKind::Use)
            && side == controller
            && !matches!(self.library[work.ability].kind, AbilityKind::Paid { .. })
        {
            // The amount tells it from the use of a paid ability.
            self.emit(Event {
                subject: Some(source),
                ..self.about(EventKind::Use, source.slot, Cause::player(side)).amount(1)
            });
        }
    }

    #[inline(never)]
    pub fn answer_branch(&mut self, side: Side, choice: Move) -> Option<()> {
        let work = self.top::<Resolve>()?;
        match (work.op(self.library)?, choice) {
            (Op::May { .. }, Move::Yes) => {
                self.set(work.next());
                self.note_optional_use(&work, side);
            }
            (Op::Pay { forced, .. }, Move::Pay(way)) => {
                if !forced {
                    self.note_optional_use(&work, side);
                }
                self.set(work.staged(Stage::PayingNested));
                self.pay(work.nested_order(side, way));
            }
            (Op::Modes { modes, taken, .. }, Move::Mode(mode)) => {
                let so_far = self.bound_number(work.context.scope, *taken);
                self.rebind(work.context.scope, *taken, [Value::Number(so_far | 1 << mode)]);
                self.set(work.jump(modes.get(usize::from(mode))?.0));
                // 9.11.4g.
                self.checkpoint();
            }
            (Op::May { otherwise: to, .. } | Op::Pay { unpaid: to, .. } | Op::Modes { end: to, .. }, _) => {
                self.set(work.jump(*to));
            }
            _ => return None,
        }
        Some(())
    }
}
