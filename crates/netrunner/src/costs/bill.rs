//! What something costs. Nothing here changes anything.

use rulebound_cardlang::{
    AbilityId, AbilityKind, Address, CardType, Cards, Change, Condition, Cost, CostPart, Declaration, EventKind, Fate,
    Library, Number, Op, PrintedCost, Side, Topics, Waiver,
};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::abilities::evaluate::{Context, Env};
use crate::event::{Cause, Event};
use crate::state::{Board, Object, Server};
use crate::turn::action::Basic;

/// The opportunity that a cost is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Purpose {
    Action(Basic),
    Ability(Context, AbilityId),
    Nested {
        context: Context,
        ability: AbilityId,
        at: Address,
        way: u8,
    },
    /// `ice` is the number of pieces already protecting the destination.
    Install {
        card: Object,
        server: Option<Server>,
        ice: u16,
        facedown: bool,
    },
    Play(Object),
    Rez(Object),
    Score(Object),
    Steal(Object),
    TrashCost(Object),
    Run(Server),
    Trace(i32),
    Bid(i32),
}

impl Purpose {
    /// The kind of event that is paid for, if abilities can bear on it.
    #[inline(always)]
    fn kind(self) -> Option<EventKind> {
        Some(match self {
            Self::Action(Basic::Advance(_)) => EventKind::Advance,
            Self::Action(Basic::TrashResource(_)) | Self::TrashCost(_) => EventKind::Trash,
            Self::Action(Basic::RemoveTag) => EventKind::RemoveTag,
            Self::Action(_) | Self::Nested { .. } => return None,
            Self::Ability(..) => EventKind::Use,
            Self::Install { .. } => EventKind::Install,
            Self::Play(_) => EventKind::Play,
            Self::Rez(_) => EventKind::Rez,
            Self::Score(_) => EventKind::Score,
            Self::Steal(_) => EventKind::Steal,
            Self::Run(_) => EventKind::Run,
            Self::Trace(_) => EventKind::Trace,
            Self::Bid(_) => EventKind::Bid,
        })
    }
}

/// How the effect that calls for a cost changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub waiver: Waiver,
    pub discount: i16,
    /// Clicks that will have been spent by the time that this cost falls due.
    pub clicks_owed: u8,
    /// The payer chose this knowing the whole cost, and cannot now decline part of it (8.5.13d).
    pub committed: bool,
}

impl Terms {
    pub const NORMAL: Self = Self { waiver: Waiver::None, discount: 0, clicks_owed: 0, committed: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Order {
    pub payer: Side,
    pub purpose: Purpose,
    pub terms: Terms,
    pub x: i16,
    /// Which way an additional cost is paid, once that has been chosen.
    pub way: Option<u8>,
    /// For an install, a bit for each program that will have been trashed to make way before this falls due (8.5.16c).
    #[serde(default)]
    pub trashed: u16,
}

impl Order {
    #[inline]
    pub fn new(payer: Side, purpose: Purpose) -> Self {
        Self { payer, purpose, terms: Terms::NORMAL, x: 0, way: None, trashed: 0 }
    }

    /// The card whose inherent cost it is.
    #[inline(always)]
    pub fn card(&self) -> Option<Object> {
        match self.purpose {
            Purpose::Install { card, .. }
            | Purpose::Play(card)
            | Purpose::Rez(card)
            | Purpose::Score(card)
            | Purpose::Steal(card)
            | Purpose::TrashCost(card) => Some(card),
            _ => None,
        }
    }

    /// The ability whose cost it is.
    pub fn context(&self) -> Option<Context> {
        match self.purpose {
            Purpose::Ability(context, _) | Purpose::Nested { context, .. } => Some(context),
            _ => None,
        }
    }
}

/// All that an order comes to (1.16.10b).
pub(crate) struct Bill<'l> {
    pub credits: i32,
    pub clicks: i32,
    pub lost_clicks: i32,
    /// The credits must come from cards that pass this filter.
    pub only: Option<(&'l Condition, Context)>,
    /// The parts that are neither credits nor clicks.
    pub parts: List<(&'l CostPart, Context), 2>,
    /// Cards that can pay for some of the credits (1.16.2e).
    pub part_payment: Option<(Fate, &'l Cards, i32, Context)>,
    pub has_x: bool,
    /// It includes an additional cost (1.16.10).
    pub additional: bool,
    /// The card whose ability adds credits to it in that way.
    pub imposed_by: Option<Object>,
    /// The ways to pay that cost, if there is a choice and it has yet to be made.
    pub open_ways: &'l [Cost],
}

impl Bill<'_> {
    #[inline]
    pub fn plain(clicks: i32, credits: i32) -> Self {
        Self {
            credits,
            clicks,
            lost_clicks: 0,
            only: None,
            parts: List::new(),
            part_payment: None,
            has_x: false,
            additional: false,
            imposed_by: None,
            open_ways: &[],
        }
    }
}

impl Board {
    pub fn fix_terms(&self, terms: &rulebound_cardlang::Terms, env: &Env) -> Terms {
        let discount = terms.discount.as_ref().map_or(0, |discount| self.number(discount, env));
        Terms {
            waiver: terms.waiver,
            discount: discount.clamp(-10_000, 10_000) as i16,
            clicks_owed: 0,
            committed: terms.obliged,
        }
    }

    /// What is being paid for, in the form that modifiers and restricted credits match.
    pub fn paid_for(&self, order: &Order) -> Option<Event> {
        let cause = Cause::player(order.payer);
        // 9.1.6.
        if let Purpose::Nested { context, .. } = order.purpose {
            return (context.controller == order.payer).then(|| self.about(EventKind::Use, context.source.slot, cause));
        }
        let kind = order.purpose.kind()?;
        match order.purpose {
            Purpose::Action(action) => self.action_event(order.payer, action),
            Purpose::Ability(context, _) => Some(self.about(kind, context.source.slot, cause)),
            Purpose::Install { card, server, facedown, .. } => {
                Some(self.installing(card.slot, server, facedown, cause))
            }
            Purpose::Play(card) | Purpose::Rez(card) | Purpose::Score(card) | Purpose::Steal(card) => {
                Some(self.about(kind, card.slot, cause))
            }
            Purpose::TrashCost(card) => self.trashing(card.slot, cause),
            Purpose::Run(server) => Some(cause.event(kind).on(server)),
            Purpose::Nested { .. } | Purpose::Trace(_) | Purpose::Bid(_) => Some(cause.event(kind)),
        }
    }

    /// The clicks and credits that the rules or a card's figures ask for (1.16.4a).
    #[inline(always)]
    pub fn inherent(&self, order: &Order) -> (i32, Option<PrintedCost>) {
        let credits = |credits| Some(PrintedCost::Credits(credits));
        match order.purpose {
            Purpose::Action(action) => (action.price().0, credits(action.price().1)),
            Purpose::Install { facedown: true, .. } => (0, None),
            Purpose::Install { card, server, ice, .. } if order.payer == Side::Corp => {
                (0, credits(ice.into()).filter(|_| server.is_some() && self.def(card.slot).card_type == CardType::Ice))
            }
            Purpose::Install { card, .. } | Purpose::Play(card) | Purpose::Rez(card) => (0, self.def(card.slot).cost),
            Purpose::TrashCost(card) => (0, self.def(card.slot).trash_cost.and_then(credits)),
            Purpose::Trace(amount) | Purpose::Bid(amount) => (0, credits(amount)),
            _ => (0, None),
        }
    }

    #[inline(always)]
    fn written_cost<'l>(&self, library: &'l Library, order: &Order) -> &'l [CostPart] {
        match order.purpose {
            Purpose::Ability(_, ability) => match &library[ability].kind {
                AbilityKind::Paid { cost, .. } => cost,
                _ => &[],
            },
            Purpose::Nested { ability, at, way, .. } => match library[ability].code.get(usize::from(at)) {
                Some(Op::Pay { ways, .. }) => ways.get(usize::from(way)).map_or(&[], Vec::as_slice),
                _ => &[],
            },
            _ => &[],
        }
    }

    /// Whether an active ability might change what an order costs.
    #[inline(always)]
    fn is_repriced(&self, order: &Order) -> bool {
        self.active.hooks.topics.contains(Topics::PRICES) && self.is_bent(order)
    }

    #[inline(always)]
    fn is_bent(&self, order: &Order) -> bool {
        order.purpose.kind().is_some_and(|kind| self.active.hooks.bends(order.payer, kind))
            || matches!(order.purpose, Purpose::Ability(context, _) if self.prices_own_use(context.source))
    }

    /// The clicks and credits of an order that is nothing more, and that only the pool can pay. Most are like that,
    /// and need no [`Bill`].
    #[inline(always)]
    pub fn plain_price(&self, order: &Order) -> Option<(i32, i32)> {
        let modified = self.is_repriced(order)
            || order.terms.waiver != Waiver::None
            || order.card().is_some_and(|card| self.def(card.slot).changes_own_cost);
        let (mut clicks, mut credits) = match self.inherent(order) {
            _ if modified => return None,
            (_, Some(PrintedCost::X)) => return None,
            (clicks, Some(PrintedCost::Credits(credits))) => (clicks, credits),
            (clicks, None) => (clicks, 0),
        };
        for part in self.written_cost(self.library(), order) {
            match part {
                CostPart::Credits { amount: Number::Literal(amount), only: None } => credits += amount,
                CostPart::SpendClicks(Number::Literal(amount)) => clicks += amount,
                _ => return None,
            }
        }
        let credits = (credits - i32::from(order.terms.discount)).max(0);
        (credits == 0 || self.has_only_pool(order.payer)).then_some((clicks, credits))
    }

    #[inline(always)]
    pub fn bill<'l>(&self, library: &'l Library, order: &Order) -> Bill<'l> {
        let mut bill = Bill::plain(0, 0);
        self.fill_in(library, order, &mut bill);
        bill
    }

    #[inline(never)]
    fn fill_in<'l>(&self, library: &'l Library, order: &Order, bill: &mut Bill<'l>) {
        let (clicks, printed) = self.inherent(order);
        // 1.16.5a.
        let printed = printed.filter(|_| order.terms.waiver != Waiver::Inherent);
        let has_x = printed == Some(PrintedCost::X);
        let credits = if let Some(PrintedCost::Credits(credits)) = printed {
            credits
        } else {
            i32::from(has_x) * i32::from(order.x)
        };
        (bill.has_x, bill.clicks, bill.credits) = (has_x, clicks, credits);
        self.add_abilities(library, order, bill);
        // 1.16.2a, 1.16.5.
        bill.credits = bill.credits.saturating_sub(order.terms.discount.into()).max(0);
        bill.clicks = bill.clicks.max(0);
        if matches!(order.terms.waiver, Waiver::Credits | Waiver::All) {
            (bill.credits, bill.has_x, bill.part_payment) = (0, false, None);
            if order.terms.waiver == Waiver::All {
                (bill.clicks, bill.lost_clicks) = (0, 0);
                bill.parts.clear();
                bill.open_ways = &[];
            }
            bill.additional =
                bill.clicks + bill.lost_clicks > 0 || !bill.parts.is_empty() || !bill.open_ways.is_empty();
        }
    }

    fn add_abilities<'l>(&self, library: &'l Library, order: &Order, bill: &mut Bill<'l>) {
        if let Some(context) = order.context() {
            self.add_cost(self.written_cost(library, order), context, order, bill);
        }
        let changes_own_cost = order.card().is_some_and(|card| self.def(card.slot).changes_own_cost);
        if !changes_own_cost && !self.is_repriced(order) {
            return;
        }
        let Some(event) = self.paid_for(order) else { return };
        let mut apply = |(declaration, env): (&'l Declaration, Env)| match declaration {
            Declaration::Price { .. } | Declaration::PartPayment { .. } if order.terms.waiver == Waiver::Inherent => {}
            Declaration::Price { pattern, change, amount, clicks } if self.matches(pattern, &event, &env) => {
                let amount = self.number(amount, &Env { trashed: order.trashed, ..env });
                let change = if *change == Change::Lower { amount.saturating_neg() } else { amount };
                let price = if *clicks { &mut bill.clicks } else { &mut bill.credits };
                *price = price.saturating_add(change);
            }
            Declaration::Additional { pattern, ways } if self.matches(pattern, &event, &env) => {
                bill.additional = true;
                let credits = bill.credits;
                match order.way {
                    None if ways.len() > 1 => bill.open_ways = ways,
                    way => ways
                        .get(usize::from(way.unwrap_or(0)))
                        .or(ways.first())
                        .into_iter()
                        .for_each(|cost| self.add_cost(cost, env.context, order, bill)),
                }
                if bill.credits > credits {
                    bill.imposed_by = Some(env.context.source);
                }
            }
            Declaration::PartPayment { fate, from, credits } if self.pays_printed_cost(order) => {
                bill.part_payment = Some((*fate, from, self.number(credits, &env), env.context));
            }
            _ => {}
        };
        if self.is_bent(order) {
            self.declarations_in(library, Topics::PRICES, 0).for_each(&mut apply);
        }
        if let Some(card) = order.card().filter(|_| changes_own_cost) {
            self.restrictions_in(library, card.slot, 0).for_each(apply);
        }
    }

    fn pays_printed_cost(&self, order: &Order) -> bool {
        match order.purpose {
            Purpose::Install { facedown, .. } => order.payer == Side::Runner && !facedown,
            purpose => matches!(purpose, Purpose::Play(_) | Purpose::Rez(_)),
        }
    }

    /// A quantity in a cost. X is what the payer has chosen (1.16.2c).
    #[inline]
    pub fn quantity(&self, number: &Number, context: Context, order: &Order) -> i32 {
        if matches!(number, Number::X) { order.x.into() } else { self.number(number, &Env::new(context)).max(0) }
    }

    fn add_cost<'l>(&self, cost: &'l [CostPart], context: Context, order: &Order, bill: &mut Bill<'l>) {
        for part in cost {
            let (CostPart::Credits { amount, .. }
            | CostPart::Discount { amount, .. }
            | CostPart::SpendClicks(amount)
            | CostPart::LoseClicks(amount)
            | CostPart::Counters(_, amount)
            | CostPart::CountersFrom { amount, .. }
            | CostPart::TakeBadPublicity(amount)
            | CostPart::StoreBadPublicity(amount)
            | CostPart::TakeTags(amount)
            | CostPart::RemoveTags(amount)
            | CostPart::RemoveBadPublicity(amount)
            | CostPart::Damage(_, amount)
            | CostPart::Cards { count: amount, .. }) = part;
            bill.has_x |= matches!(amount, Number::X);
            let amount = self.quantity(amount, context, order);
            match part {
                CostPart::Credits { only, .. } => {
                    bill.credits = bill.credits.saturating_add(amount);
                    bill.only = only.as_ref().map(|only| (only, context)).or(bill.only);
                }
                CostPart::Discount { condition, .. } => {
                    bill.credits =
                        bill.credits.saturating_sub(amount * i32::from(self.test(condition, &Env::new(context))));
                }
                CostPart::SpendClicks(_) => bill.clicks = bill.clicks.saturating_add(amount),
                CostPart::LoseClicks(_) => bill.lost_clicks = bill.lost_clicks.saturating_add(amount),
                _ => bill.parts.push((part, context)),
            }
        }
    }

    /// Whether an order that has no cost of its own has been given one.
    pub fn owes_anything(&self, order: &Order) -> bool {
        self.plain_price(order).is_none() && {
            let bill = self.bill(self.library(), order);
            bill.additional || bill.credits > 0
        }
    }
}
