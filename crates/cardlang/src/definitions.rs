//! A card and an ability with all that the engine needs worked out in advance.

use std::ops::Deref;

use crate::code::lower;
use crate::{
    Ability, AbilityId, AbilityKind, Card, CardId, CardType, Cards, Change, Condition, CostPart, Counter, Declaration,
    EventKinds, Fate, Hooks, Number, Op, PrintedCost, Side, Stat, Statement, Subtype, Subtypes, Timing, Topics,
};

/// A card, ready for play. It derefs to the printed [`Card`]. Its hidden fields are short cuts for the engine alone.
#[derive(Debug)]
pub struct CardDef {
    card: Card,
    /// Its place in the library.
    pub index: CardId,
    /// A hash of the id, which stands for the card in digests whatever else is loaded.
    pub fingerprint: u64,
    pub(crate) subtype_set: Subtypes,
    /// The printed abilities that listen for something while they are active.
    #[doc(hidden)]
    pub hooked: Vec<AbilityId>,
    /// The hooks of all of those together.
    #[doc(hidden)]
    pub hooks: Hooks,
    /// The printed static abilities that hold a restriction.
    #[doc(hidden)]
    pub restrictions: Vec<AbilityId>,
    /// Whether one of those restrictions bears on what the card costs.
    #[doc(hidden)]
    pub changes_own_cost: bool,
    /// Each of those restrictions, as its ability and its place among that ability's declarations.
    #[doc(hidden)]
    pub restriction_places: Vec<(AbilityId, usize)>,
    /// The events that they forbid for the card.
    #[doc(hidden)]
    pub forbids: EventKinds,
    /// Whether one of them must hold for the card to be played, installed, rezzed or scored.
    #[doc(hidden)]
    pub has_requirement: bool,
    /// Whether one of them says where the card can be.
    #[doc(hidden)]
    pub is_confined: bool,
    /// What it must be installed on, if that always holds and is its only restriction.
    #[doc(hidden)]
    pub sole_hosts: Option<Cards>,
    /// Its printed cost, 0 if it has none, unless that is X or a restriction bears on playing, installing or rezzing it.
    #[doc(hidden)]
    pub plain_cost: Option<i32>,
    /// The least that its own text lets it cost to play, install or rez.
    #[doc(hidden)]
    pub least_cost: i32,
    /// Whether it is an agenda, or has text that may let it be advanced.
    #[doc(hidden)]
    pub may_be_advanced: bool,
    /// The events that any ability in its source, nested ones too, can be waiting for.
    #[doc(hidden)]
    pub hears: EventKinds,
    /// Those among them that can matter when the card is not their subject.
    #[doc(hidden)]
    pub overhears: EventKinds,
    /// The events that any ability in its source looks back on.
    #[doc(hidden)]
    pub recall: Recall,
    /// The printed ones, in order.
    pub subroutines: Vec<AbilityId>,
    /// Whether an ability of it is active in a zone where cards are not.
    #[doc(hidden)]
    pub acts_from_zone: bool,
}

impl CardDef {
    /// Whether the subtype is printed on it.
    #[inline]
    pub fn has(&self, subtype: Subtype) -> bool {
        self.subtype_set.contains(subtype)
    }
}

impl Deref for CardDef {
    type Target = Card;

    #[inline]
    fn deref(&self) -> &Card {
        &self.card
    }
}

/// An ability, ready to run. It derefs to the [`Ability`]. Its hidden fields are short cuts for the engine alone.
#[derive(Debug)]
pub struct AbilityDef {
    ability: Ability,
    /// The card whose source holds it.
    pub card: CardId,
    /// Its place among all the abilities in that card's source, nested ones included.
    pub ordinal: u16,
    /// Its instruction table.
    pub code: Vec<Op>,
    #[doc(hidden)]
    pub hooks: Hooks,
    /// The condition of a conditional ability that is nothing but one `if`. It is tested as the ability resolves
    /// (9.6.5d), and `code` is what follows if it holds.
    #[doc(hidden)]
    pub proviso: Option<Condition>,
    /// A conditional ability that is nothing but one offer to its controller, so that triggering it accepts (9.6.9).
    pub optional: bool,
    #[doc(hidden)]
    pub plain_price: Option<PlainPrice>,
    /// For a static ability that only lowers prices, by fixed numbers of credits: the most that it can take off.
    #[doc(hidden)]
    pub discount: Option<i32>,
    /// A paid ability that has no condition, limit or timing.
    #[doc(hidden)]
    pub is_unconditional: bool,
    /// The kinds of event that its patterns name.
    #[doc(hidden)]
    pub listens: EventKinds,
    /// By the side that acts: those that trigger it though its own card is not their subject.
    #[doc(hidden)]
    pub overhears: [EventKinds; 2],
    /// Whether it lets any event change a state trigger, a score or what is legal.
    #[doc(hidden)]
    pub is_volatile: bool,
}

/// The cost of a paid ability that asks only for fixed amounts, and perhaps for its own card. Public only for the
/// engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct PlainPrice {
    pub clicks: i32,
    pub credits: i32,
    pub counters: Option<(Counter, i32)>,
    /// The card is trashed or removed from the game.
    pub spends_card: bool,
}

impl Deref for AbilityDef {
    type Target = Ability;

    #[inline]
    fn deref(&self) -> &Ability {
        &self.ability
    }
}

/// The kinds of event that cards look back on. A game keeps a history of no others. Public only for the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Recall {
    pub happened: EventKinds,
    pub imminent: EventKinds,
    /// Those that are still wanted after their turn has ended.
    pub earlier_turns: EventKinds,
}

impl std::ops::BitOrAssign for Recall {
    fn bitor_assign(&mut self, other: Self) {
        self.happened |= other.happened;
        self.imminent |= other.imminent;
        self.earlier_turns |= other.earlier_turns;
    }
}

pub(crate) fn define_ability(ability: Ability, owner: Side, card: CardId, ordinal: u16) -> AbilityDef {
    let controls = |who: &Option<Side>| who.is_none_or(|who| who == ability.user.unwrap_or(owner));
    let (proviso, body) = match (&ability.kind, ability.body.as_slice()) {
        (AbilityKind::On(patterns), [Statement::If { condition, then, otherwise }])
            if otherwise.is_empty() && !patterns[0].would && !lower(&ability.body).contains(&Op::Jump(0)) =>
        {
            (Some(condition.clone()), then)
        }
        _ => (None, &ability.body),
    };
    let one_offer = match body.as_slice() {
        [Statement::May { who, otherwise, .. }] => controls(who) && otherwise.is_empty(),
        [Statement::Pay { who, unpaid, forced: false, .. }] => controls(who) && unpaid.is_empty(),
        _ => false,
    };
    let optional = one_offer && matches!(ability.kind, AbilityKind::On(_) | AbilityKind::When(_));
    let mut listens = EventKinds::NONE;
    ability.patterns().iter().for_each(|pattern| listens.insert(pattern.kind));
    let (hooks, mut overhears) = (Hooks::of(&ability), [EventKinds::NONE; 2]);
    for pattern in ability.patterns().iter().filter(|pattern| !pattern.would && !pattern.own) {
        let actors = Side::BOTH.into_iter().filter(|&side| pattern.actor.is_none_or(|actor| actor == side));
        actors.for_each(|side| overhears[side as usize].insert(pattern.kind));
    }
    let is_timeless = matches!(ability.kind, AbilityKind::Paid { timing: Timing::Window | Timing::Action, .. });
    AbilityDef {
        plain_price: plain_price(&ability),
        discount: discount(&ability),
        is_unconditional: is_timeless && ability.guard.is_none() && ability.limit.is_none() && !ability.needs_encounter,
        overhears,
        is_volatile: is_volatile(&ability, hooks.topics),
        listens,
        code: lower(body),
        proviso,
        hooks,
        optional,
        card,
        ordinal,
        ability,
    }
}

fn plain_price(ability: &Ability) -> Option<PlainPrice> {
    let AbilityKind::Paid { cost, .. } = &ability.kind else { return None };
    cost.iter().try_fold(PlainPrice::default(), |price, part| match *part {
        CostPart::SpendClicks(Number::Literal(more @ 0..)) => {
            Some(PlainPrice { clicks: price.clicks.checked_add(more)?, ..price })
        }
        CostPart::Credits { amount: Number::Literal(more @ 0..), only: None } => {
            Some(PlainPrice { credits: price.credits.checked_add(more)?, ..price })
        }
        CostPart::Counters(counter, Number::Literal(amount)) if price.counters.is_none() => {
            Some(PlainPrice { counters: Some((counter, amount)), ..price })
        }
        CostPart::Cards {
            fate: Fate::Trash | Fate::RemoveFromGame,
            count: Number::Literal(1),
            from: Cards::This,
            ..
        } if !price.spends_card => Some(PlainPrice { spends_card: true, ..price }),
        _ => None,
    })
}

fn is_volatile(ability: &Ability, topics: Topics) -> bool {
    let watched = Topics::from(Stat::Memory)
        | Topics::from(Stat::Points)
        | Topics::from(Stat::PointsToWin)
        | Topics::RESERVED_MEMORY
        | Topics::REMOTE_LIMIT
        | Topics::SUBROUTINES;
    let fixed =
        |declaration: &Declaration| matches!(declaration, Declaration::Modify { amount: Number::Literal(_), .. });
    topics.intersects(Topics::STATE_TRIGGER | Topics::SHAPES)
        || (topics.intersects(watched) && !(ability.guard.is_none() && ability.declarations().iter().all(fixed)))
}

fn places((id, ability): (AbilityId, &AbilityDef)) -> impl Iterator<Item = (AbilityId, usize)> {
    ability.declarations().iter().enumerate().filter(|(_, it)| it.is_restriction()).map(move |(place, _)| (id, place))
}

/// See [`AbilityDef::discount`].
fn discount(ability: &Ability) -> Option<i32> {
    let lowers = |sum: i32, declaration: &Declaration| match *declaration {
        Declaration::Price { change: Change::Lower, amount: Number::Literal(more @ 0..), clicks: false, .. } => {
            sum.checked_add(more)
        }
        _ => None,
    };
    ability.declarations().iter().try_fold(0, lowers).filter(|_| matches!(ability.kind, AbilityKind::Static(_)))
}

pub(crate) fn define_card(card: Card, index: CardId, recall: Recall, abilities: &[AbilityDef]) -> CardDef {
    let printed = || card.abilities.iter().map(|&id| (id, &abilities[usize::from(id.ability)]));
    let those = |test: &dyn Fn(&AbilityDef) -> bool| printed().filter(|(_, it)| test(it)).map(|(id, _)| id).collect();
    let mut hooks = Hooks::default();
    printed().for_each(|(_, ability)| hooks |= &ability.hooks);
    let restrictions = || printed().flat_map(|(_, ability)| ability.declarations()).filter(|it| it.is_restriction());
    let unrestricted = restrictions().all(|it| matches!(it, Declaration::Advanceable | Declaration::RevealedOnAccess));
    let unguarded = printed().filter(|(_, ability)| ability.guard.is_none()).flat_map(|(_, it)| it.declarations());
    let mut hosts = unguarded.filter_map(|it| if let Declaration::InstallOn(hosts) = it { Some(hosts) } else { None });
    let (mut hears, mut overhears) = (EventKinds::NONE, EventKinds::NONE);
    for (id, ability) in abilities.iter().enumerate().rev().take_while(|(_, ability)| ability.card == index) {
        hears |= ability.hooks.triggers;
        // A nested or borrowed ability can become another card's, for which `self` is that card.
        if ability.declarations().iter().any(|it| matches!(it, Declaration::GainText(_))) {
            overhears = EventKinds::ALL;
        } else if card.abilities.iter().any(|printed| usize::from(printed.ability) == id) {
            ability.overhears.into_iter().for_each(|kinds| overhears |= kinds);
        } else {
            overhears |= ability.hooks.triggers;
        }
        for pattern in ability.retention_patterns() {
            hears.insert(pattern.kind);
            overhears.insert(pattern.kind);
        }
    }
    let mut forbids = EventKinds::NONE;
    for restriction in restrictions() {
        if let Declaration::Forbid(pattern) = restriction {
            forbids.insert(pattern.kind);
        }
    }
    let saving = |restriction: &Declaration| match restriction {
        Declaration::Price { amount: Number::Literal(amount), .. } => amount.saturating_abs(),
        Declaration::Price { .. } | Declaration::PartPayment { .. } | Declaration::Additional { .. } => i32::MAX,
        _ => 0,
    };
    CardDef {
        index,
        hears,
        overhears,
        least_cost: restrictions().map(saving).fold(card.printed_cost(), i32::saturating_sub).max(0),
        may_be_advanced: card.card_type == CardType::Agenda || restrictions().any(|it| *it == Declaration::Advanceable),
        recall,
        plain_cost: (unrestricted && card.cost != Some(PrintedCost::X)).then(|| card.printed_cost()),
        // FNV-1a.
        fingerprint: card
            .id
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)),
        subtype_set: card.subtypes.iter().copied().collect(),
        hooked: those(&|ability| !ability.hooks.is_empty()),
        hooks,
        restrictions: those(&|ability| ability.declarations().iter().any(Declaration::is_restriction)),
        changes_own_cost: restrictions().any(|it| {
            matches!(it, Declaration::Price { .. } | Declaration::Additional { .. } | Declaration::PartPayment { .. })
        }),
        restriction_places: printed().flat_map(places).collect(),
        forbids,
        has_requirement: restrictions().any(|it| matches!(it, Declaration::Require(_))),
        is_confined: restrictions().any(|it| matches!(it, Declaration::OnlyIn(_) | Declaration::InstallOn(_))),
        sole_hosts: hosts.next().filter(|_| restrictions().count() == 1 && card.cost != Some(PrintedCost::X)).cloned(),
        subroutines: those(&|ability| ability.kind == AbilityKind::Subroutine),
        acts_from_zone: printed().any(|(_, ability)| ability.zone.is_some() || ability.converted),
        card,
    }
}
