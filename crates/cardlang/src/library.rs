//! A checked set of cards, with all that the engine needs worked out.

use std::collections::BTreeMap;
use std::ops::{Deref, Index};

use crate::code::lower;
use crate::{
    Ability, AbilityId, AbilityKind, Card, CardId, Condition, CostPart, Counter, Declaration, EventKinds, Hooks,
    Number, Op, Pattern, PrintedCost, Side, Statement, Subtype, Subtypes, Timing,
};

/// A card, ready for play.
#[derive(Debug)]
pub struct CardDef {
    card: Card,
    pub index: CardId,
    /// A hash of the id, which stands for the card in digests whatever else is loaded.
    pub fingerprint: u64,
    pub subtype_set: Subtypes,
    /// The printed abilities that listen for something while they are active.
    pub hooked: Vec<AbilityId>,
    /// The hooks of all of those together.
    pub hooks: Hooks,
    /// The printed static abilities that hold a restriction.
    pub restrictions: Vec<AbilityId>,
    /// Whether one of those restrictions bears on what the card costs.
    pub changes_own_cost: bool,
    /// Its printed cost, 0 if it has none, unless that is X or a restriction bears on playing, installing or rezzing it.
    pub plain_cost: Option<i32>,
    /// The events that any ability in its source, nested ones too, can be waiting for.
    pub hears: EventKinds,
    /// The events that any ability in its source looks back on.
    pub recall: Recall,
    pub subroutines: Vec<AbilityId>,
    /// Whether an ability of it is active in a zone where cards are not.
    pub acts_from_zone: bool,
}

impl CardDef {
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

/// An ability, ready to run.
#[derive(Debug)]
pub struct AbilityDef {
    ability: Ability,
    /// The card whose source holds it.
    pub card: CardId,
    /// Its place among all the abilities in that card's source, nested ones included.
    pub ordinal: u16,
    pub code: Vec<Op>,
    pub hooks: Hooks,
    /// The condition of a conditional ability that is nothing but one `if`. It is tested as the ability resolves
    /// (9.6.5d), and `code` is what follows if it holds.
    pub proviso: Option<Condition>,
    /// A conditional ability that is nothing but one offer to its controller, so that triggering it accepts (9.6.9).
    pub optional: bool,
    /// The clicks and credits of a paid ability that asks for nothing else, and has no condition, limit or timing.
    pub plain_price: Option<(i32, i32)>,
    /// The counters that a paid ability takes from its own card, if that is a fixed number and no part of the cost is secret.
    pub own_counters: Option<(Counter, i32)>,
    /// The kinds of event that its patterns name.
    pub listens: EventKinds,
}

impl Deref for AbilityDef {
    type Target = Ability;

    #[inline]
    fn deref(&self) -> &Ability {
        &self.ability
    }
}

/// The kinds of event that cards look back on. A game keeps a history of no others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// Cards by id and by title. Immutable, and shared by every game that uses it.
#[derive(Debug)]
pub struct Library {
    cards: Vec<CardDef>,
    abilities: Vec<AbilityDef>,
    titles: BTreeMap<String, CardId>,
}

impl Library {
    /// All the cards, in the order of their ids.
    pub fn cards(&self) -> &[CardDef] {
        &self.cards
    }

    pub fn abilities(&self) -> &[AbilityDef] {
        &self.abilities
    }

    pub fn by_id(&self, id: &str) -> Option<&CardDef> {
        self.cards.binary_search_by(|card| card.id.as_str().cmp(id)).ok().map(|index| &self.cards[index])
    }

    /// The card with this title, whatever the case, accents and style of quotes. The part of an identity's title
    /// before its colon will do, if no other card's is the same.
    pub fn by_title(&self, title: &str) -> Option<&CardDef> {
        let wanted = fold_title(title);
        let found = self.titles.get(&wanted).or_else(|| {
            let prefix = format!("{wanted}:");
            let mut matches = self.titles.range(prefix.clone()..).take_while(|(title, _)| title.starts_with(&prefix));
            matches.next().filter(|_| matches.next().is_none()).map(|(_, card)| card)
        });
        found.map(|&card| &self[card])
    }

    /// The card whose title is most like this one, if any is close.
    pub fn nearest(&self, title: &str) -> Option<&CardDef> {
        let wanted = fold_title(title);
        let likeness = |title: &str| {
            let short = title.split(':').next().unwrap_or(title);
            let to = |title: &str| strsim::normalized_damerau_levenshtein(title, &wanted);
            to(title).max(to(short))
        };
        let scored = self.titles.iter().map(|(title, &card)| (likeness(title), card));
        scored.filter(|&(score, _)| score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, card)| &self[card])
    }
}

impl Index<CardId> for Library {
    type Output = CardDef;

    #[inline]
    fn index(&self, id: CardId) -> &CardDef {
        &self.cards[usize::from(id.card)]
    }
}

impl Index<AbilityId> for Library {
    type Output = AbilityDef;

    #[inline]
    fn index(&self, id: AbilityId) -> &AbilityDef {
        &self.abilities[usize::from(id.ability)]
    }
}

/// A title without case, accents, curly quotes or extra spaces.
pub fn fold_title(title: &str) -> String {
    let plain = deunicode::deunicode(&title.replace('\u{2bc}', "'")).to_lowercase();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Collects checked cards. Each card's abilities are added first, and then the card.
#[derive(Debug, Default)]
pub(crate) struct LibraryBuilder {
    /// Each card, with the end of its abilities.
    cards: Vec<(Card, usize, Recall)>,
    abilities: Vec<Ability>,
    /// That of the card being read.
    recall: Recall,
}

impl LibraryBuilder {
    /// Returns `None` if the library is full.
    pub(crate) fn add_ability(&mut self, ability: Ability) -> Option<AbilityId> {
        let id = AbilityId { ability: self.abilities.len().try_into().ok()? };
        self.abilities.push(ability);
        Some(id)
    }

    /// Returns `None` if the library is full.
    pub(crate) fn add_card(&mut self, card: Card) -> Option<()> {
        u16::try_from(self.cards.len()).ok()?;
        self.cards.push((card, self.abilities.len(), std::mem::take(&mut self.recall)));
        Some(())
    }

    /// Notes that a card looks back on events that match `pattern`.
    pub(crate) fn recall(&mut self, pattern: &Pattern, earlier_turns: bool) {
        let kinds = if pattern.would { &mut self.recall.imminent } else { &mut self.recall.happened };
        kinds.insert(pattern.kind);
        if earlier_turns {
            self.recall.earlier_turns.insert(pattern.kind);
        }
    }

    pub(crate) fn finish(self) -> Library {
        let mut by_id: Vec<usize> = (0..self.cards.len()).collect();
        by_id.sort_by_key(|&added| &self.cards[added].0.id);
        let mut places = vec![CardId { card: 0 }; by_id.len()];
        for (place, added) in by_id.into_iter().enumerate() {
            places[added] = CardId { card: place as u16 };
        }

        let mut written = self.abilities.into_iter();
        let (mut cards, mut abilities) = (Vec::new(), Vec::new());
        for ((card, end, recall), index) in self.cards.into_iter().zip(places) {
            let own = written.by_ref().take(end - abilities.len()).zip(0..);
            abilities.extend(own.map(|(ability, ordinal)| define_ability(ability, card.side(), index, ordinal)));
            cards.push(define_card(card, index, recall, &abilities));
        }
        cards.sort_by_key(|card| card.index);
        let titles = cards.iter().map(|card| (fold_title(&card.title), card.index)).collect();
        Library { cards, abilities, titles }
    }
}

fn define_ability(ability: Ability, owner: Side, card: CardId, ordinal: u16) -> AbilityDef {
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
    AbilityDef {
        plain_price: plain_price(&ability),
        own_counters: own_counters(&ability),
        listens,
        code: lower(body),
        proviso,
        hooks: Hooks::of(&ability),
        optional,
        card,
        ordinal,
        ability,
    }
}

fn plain_price(ability: &Ability) -> Option<(i32, i32)> {
    let AbilityKind::Paid { cost, timing: Timing::Window | Timing::Action } = &ability.kind else { return None };
    let free = ability.guard.is_none() && ability.limit.is_none() && !ability.needs_encounter;
    cost.iter().try_fold(free.then_some((0, 0))?, |(clicks, credits), part| match part {
        CostPart::SpendClicks(Number::Literal(more)) => Some((clicks + more, credits)),
        CostPart::Credits { amount: Number::Literal(more), only: None } => Some((clicks, credits + more)),
        _ => None,
    })
}

fn own_counters(ability: &Ability) -> Option<(Counter, i32)> {
    let AbilityKind::Paid { cost, .. } = &ability.kind else { return None };
    let secret = cost.iter().any(|part| matches!(part, CostPart::Cards { from, .. } if from.is_secret()));
    cost.iter().filter(|_| !secret).find_map(|part| match *part {
        CostPart::Counters(counter, Number::Literal(amount)) => Some((counter, amount)),
        _ => None,
    })
}

fn define_card(card: Card, index: CardId, recall: Recall, abilities: &[AbilityDef]) -> CardDef {
    let printed = || card.abilities.iter().map(|&id| (id, &abilities[usize::from(id.ability)]));
    let those = |test: &dyn Fn(&AbilityDef) -> bool| printed().filter(|(_, it)| test(it)).map(|(id, _)| id).collect();
    let mut hooks = Hooks::default();
    printed().for_each(|(_, ability)| hooks |= &ability.hooks);
    let unrestricted = printed()
        .flat_map(|(_, ability)| ability.declarations())
        .all(|it| !it.is_restriction() || matches!(it, Declaration::Advanceable | Declaration::RevealedOnAccess));
    let mut hears = EventKinds::NONE;
    for ability in abilities.iter().rev().take_while(|ability| ability.card == index) {
        hears |= ability.hooks.triggers;
        ability.retention_patterns().for_each(|pattern| hears.insert(pattern.kind));
    }
    CardDef {
        index,
        hears,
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
        changes_own_cost: printed().flat_map(|(_, ability)| ability.declarations()).any(|it| {
            it.is_restriction()
                && matches!(
                    it,
                    Declaration::Price { .. } | Declaration::Additional { .. } | Declaration::PartPayment { .. }
                )
        }),
        subroutines: those(&|ability| ability.kind == AbilityKind::Subroutine),
        acts_from_zone: printed().any(|(_, ability)| ability.zone.is_some() || ability.converted),
        card,
    }
}
