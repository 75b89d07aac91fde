//! What an option would cost, and what it is bound to, before anything is spent.

use rulebound_cardlang::{Cost, Holder, Op, Period, Side, Verb, describe};
use serde::Serialize;

use super::Face;
use crate::abilities::resolve::Resolve;
use crate::costs::bill::{Order, Purpose, Terms};
use crate::costs::payment::Payment;
use crate::costs::purse::Purse;
use crate::moves::{CardRef, Move};
use crate::operations::install::Install;
use crate::question::Question;
use crate::state::{Board, Label, Slot};
use crate::turn::action::Basic;

/// What a move would cost.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Quote<'a> {
    /// With X as 0. For an install, the least that it can come to.
    pub credits: i32,
    /// The clicks that it takes.
    pub clicks: i32,
    /// The sources that the credits could come from, with what each holds.
    pub sources: Vec<(Purse, i32)>,
    /// The rest of the cost, in words.
    pub other: Vec<String>,
    /// The card that the option is about, if the seat knows it.
    pub card: Option<Face<'a>>,
    /// That card's label, if it is on the table.
    pub label: Option<Label>,
    /// The rule that gives the opportunity.
    pub opportunity: &'static str,
    /// It is legal, but all that it does would expire at once (3.9.5d).
    pub idle: bool,
}

impl Board {
    /// The payments that taking an option would begin with.
    fn orders(&self, side: Side, question: Question, choice: Move, card: Option<Slot>) -> Option<[Option<Order>; 2]> {
        let order = match choice {
            Move::Rez(_) => self.rez_order(card?, Terms::NORMAL),
            Move::Score(_) => self.score_order(card?),
            Move::Use { ability, .. } => self.paid_entry(card?, ability)?.order(),
            Move::TrashAccessed => self.may_pay_trash_cost().ok()?,
            Move::Steal => self.may_steal().ok()?,
            Move::Pay(way) if question == Question::AdditionalCost => {
                Order { way: Some(way), ..self.top::<Payment>()?.order }
            }
            Move::Pay(way) => self.top::<Resolve>()?.nested_order(side, way),
            Move::Number(bid) if question == Question::TraceBid => Order::new(side, Purpose::Trace(bid)),
            Move::Number(bid) if question == Question::PsiBid => Order::new(side, Purpose::Bid(bid)),
            Move::Server(server) if question == Question::RunServer => Order::new(side, Purpose::Run(server)),
            Move::Pass if question == Question::TrashLike => self.may_stop_trashing(&self.top::<Install>()?).ok()?,
            _ if question == Question::InstallSite => self.site_order(choice, card)?,
            _ if question == Question::Action => {
                let action = self.basic_action(choice, card)?;
                let within = match action {
                    Basic::Play(card) => Some(Purpose::Play(card)),
                    Basic::Install(card) => Some(Purpose::Install { card, server: None, ice: 0, facedown: false }),
                    Basic::Run(server) => Some(Purpose::Run(server)),
                    _ => None,
                };
                return Some([Some(action.order(side)), within.map(|purpose| Order::new(side, purpose))]);
            }
            _ => return None,
        };
        Some([Some(order), None])
    }

    pub fn quote(&self, side: Side, question: Question, choice: Move, card: Option<Slot>) -> Quote<'_> {
        let library = self.library();
        let searched = matches!(choice.card(), Some(CardRef::Pile { .. }));
        let mut quote = Quote {
            card: card.and_then(|slot| if searched { Some(Face(self.def(slot))) } else { self.face(Some(side), slot) }),
            label: if let Some(CardRef::Table(label)) = choice.card() { Some(label) } else { None },
            opportunity: question.rule(),
            idle: self.is_idle(choice),
            ..Quote::default()
        };
        for order in self.orders(side, question, choice, card).into_iter().flatten().flatten() {
            let bill = self.bill(library, &order);
            quote.credits = quote.credits.saturating_add(bill.credits);
            quote.clicks = quote.clicks.saturating_add(bill.clicks).saturating_add(bill.lost_clicks);
            if bill.credits > 0 {
                quote.sources = self.purses(&order, &bill).to_vec();
            }
            for &(part, context) in &bill.parts {
                let (cost, ability): (Cost, _) = (vec![part.clone()], self.def(context.source.slot).abilities.first());
                quote.other.extend(ability.map(|&ability| describe::cost_text(library, ability, side, &cost)));
            }
        }
        quote
    }

    fn is_idle(&self, choice: Move) -> bool {
        let Move::Use { ability, .. } = choice else { return false };
        let fleeting = |op: &Op| match op {
            Op::Do(effect) => {
                matches!(effect.verb, Verb::Modify { holder: Holder::Cards(_), period: Period::Encounter, .. })
            }
            other => matches!(other, Op::Checkpoint),
        };
        self.encounter().is_none() && self.library()[ability].code.iter().all(fleeting)
    }
}
