//! The rules of deck construction (1.4).

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rulebound_cardlang::describe::faction_name;
use rulebound_cardlang::{Allies, CardDef, CardType, DeckRule, Faction, Library, Pool, Side, Subtype, fold_title};
use serde::Serialize;

use super::Deck;

/// A deck's totals, and every rule that it breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Legality {
    /// Its title.
    pub identity: String,
    /// Copies by title.
    pub counts: BTreeMap<String, u32>,
    /// Without the identity.
    pub cards: u32,
    /// How much the deck uses.
    pub influence: u32,
    /// `None` for a Runner deck.
    pub agenda_points: Option<i32>,
    /// Whether there are no problems.
    pub legal: bool,
    /// Each in plain words.
    pub problems: Vec<String>,
}

/// What one copy costs a deck with this identity, or `None` if the deck cannot hold the card (1.4.4, 1.4.5).
pub(crate) fn influence_cost(card: &CardDef, identity: &CardDef) -> Option<u32> {
    if card.card_type == CardType::Identity
        || card.side() != identity.side()
        || identity.deck_rules.contains(&DeckRule::Without(card.faction))
    {
        None
    } else if matches!(card.faction, Faction::NeutralCorp | Faction::NeutralRunner) {
        Some(card.influence.unwrap_or(0))
    } else if card.faction == identity.faction
        || (card.card_type == CardType::Agenda && foreign_agendas(identity).is_some())
    {
        Some(0)
    } else {
        card.influence
    }
}

/// How many different agendas of each other faction an identity allows, if it allows any.
pub(crate) fn foreign_agendas(identity: &CardDef) -> Option<u32> {
    identity
        .deck_rules
        .iter()
        .find_map(|rule| if let DeckRule::ForeignAgendas(most) = rule { Some(*most) } else { None })
}

/// An agenda's faction, if that limit applies to it.
pub(crate) fn foreign_faction(card: &CardDef, identity: &CardDef) -> Option<Faction> {
    let foreign =
        card.card_type == CardType::Agenda && ![Faction::NeutralCorp, identity.faction].contains(&card.faction);
    foreign.then_some(card.faction)
}

/// 1.4.7.
pub(crate) fn copy_limit(card: &CardDef, identity: &CardDef) -> u32 {
    if identity.deck_rules.contains(&DeckRule::Singleton) { 1 } else { card.deck_limit }
}

pub(crate) fn agenda_points(card: &CardDef) -> i32 {
    card.points.filter(|_| card.card_type == CardType::Agenda).unwrap_or(0)
}

/// 2 points for every full 5 cards, and 2 or 3 more (1.4.6).
pub(crate) fn required_points(size: u32) -> RangeInclusive<i32> {
    let least = (size / 5 * 2 + 2) as i32;
    least..=least + 1
}

impl Deck {
    /// Whether an alliance card's condition holds, so that it costs no influence (2.14.3).
    fn has_allies(&self, card: &CardDef, library: &Library) -> bool {
        card.alliance.as_ref().is_some_and(|alliance| {
            let is_ally = |other: &CardDef| match &alliance.allies {
                Allies::All => true,
                Allies::Faction(faction) => other.faction == *faction && !other.has(Subtype::Alliance),
                Allies::Type(card_type) => other.card_type == *card_type,
                Allies::Titled(title) => fold_title(&other.title) == fold_title(title),
            };
            let allies = self.cards.iter().filter(|&&(other, _)| is_ally(&library[other]));
            let count = allies.fold(0_i32, |count, &(_, copies)| count.saturating_add_unsigned(copies));
            alliance.comparison.holds(count, alliance.count)
        })
    }

    fn foreign_agenda_problems(&self, identity: &CardDef, library: &Library) -> Vec<String> {
        let Some(most) = foreign_agendas(identity) else { return Vec::new() };
        let mut factions: Vec<_> =
            self.cards.iter().filter_map(|&(card, _)| foreign_faction(&library[card], identity)).collect();
        factions.sort_unstable();
        let over = factions.chunk_by(|a, b| a == b).filter(|same| same.len() > most as usize);
        let problem = |same: &[Faction]| {
            let (count, faction) = (same.len(), faction_name(same[0]));
            format!(
                "the deck has {count} different {faction} agendas, over its identity's limit of {most} (rule 1.4.4)"
            )
        };
        over.map(problem).collect()
    }

    /// Checks the rules of construction (1.4), but no format's pool or ban list.
    pub fn check(&self, library: &Library) -> Legality {
        // 1.5.3c.
        if !self.extras.is_empty() {
            return self.without_extras().check(library);
        }
        let identity = &library[self.identity];
        let (size, minimum) = (self.size(), identity.minimum_deck.unwrap_or(0));
        let mut problems = Vec::new();
        if identity.card_type != CardType::Identity {
            problems.push(format!("{} is not an identity (rule 1.4.1)", identity.title));
        } else if identity.deck_rules.contains(&DeckRule::StarterOnly) && self.as_starter(library).is_none() {
            problems.push(format!("{} can be used only with its starter decks (rule 1.4.1a)", identity.title));
        }
        if size < minimum {
            problems.push(format!("the deck's size is {size}, below its identity's minimum of {minimum} (rule 1.4.3)"));
        }

        let (mut influence, mut points) = (0_u32, 0_i32);
        for &(card, copies) in &self.cards {
            let card = &library[card];
            match influence_cost(card, identity) {
                Some(_) if self.has_allies(card, library) => {}
                Some(cost) => {
                    let free = identity.deck_rules.contains(&DeckRule::FirstCopyFree(card.card_type));
                    influence = influence.saturating_add(cost.saturating_mul(copies.saturating_sub(free.into())));
                }
                None => problems.push(format!("{} {} (rule 1.4.4)", card.title, why_disallowed(card, identity))),
            }
            let (title, limit) = (&card.title, copy_limit(card, identity));
            if copies > limit {
                problems
                    .push(format!("the deck has {copies} copies of {title}, over the limit of {limit} (rule 1.4.7)"));
            }
            points = points.saturating_add(agenda_points(card).saturating_mul(copies.try_into().unwrap_or(i32::MAX)));
        }
        problems.extend(self.foreign_agenda_problems(identity, library));
        if let Some(limit) = identity.influence_limit.filter(|&limit| influence > limit) {
            problems.push(format!("the deck uses {influence} influence, over the limit of {limit} (rule 1.4.5)"));
        }

        let agenda_points = (identity.side() == Side::Corp).then_some(points);
        // A deck that is too small is told what it will need once it is large enough.
        let judged_size = size.max(minimum);
        let required = required_points(judged_size);
        if agenda_points.is_some_and(|points| !required.contains(&points)) {
            let (least, most) = required.into_inner();
            problems.push(format!(
                "a deck of {judged_size} cards needs {least} or {most} agenda points, and this has {points} (rule 1.4.6)"
            ));
        }

        Legality {
            identity: identity.title.clone(),
            counts: self.cards.iter().map(|&(card, copies)| (library[card].title.clone(), copies)).collect(),
            cards: size,
            influence,
            agenda_points,
            legal: problems.is_empty(),
            problems,
        }
    }

    /// Like [`check`](Self::check), and the identity and every card must also be in `pool`.
    pub fn check_in_pool(&self, library: &Library, pool: Pool) -> Legality {
        let mut legality = self.check(library);
        for card in
            self.without_extras().cards.iter().map(|&(card, _)| card).chain([self.identity]).map(|card| &library[card])
        {
            if !card.pools.contains(&pool) {
                legality.legal = false;
                legality.problems.push(format!(
                    "{} is not in the {} pool (rule 1.4.8)",
                    card.title,
                    <&str>::from(pool)
                ));
            }
        }
        legality
    }
}

fn why_disallowed(card: &CardDef, identity: &CardDef) -> String {
    if card.card_type == CardType::Identity {
        "is an identity, and cannot be among a deck's cards".into()
    } else if card.side() != identity.side() {
        format!("is a {} card in a {} deck", card.side().name(), identity.side().name())
    } else if identity.deck_rules.contains(&DeckRule::Without(card.faction)) {
        format!("is a {} card, which this identity does not allow", faction_name(card.faction))
    } else {
        format!("has no influence cost, so only {} decks can hold it", faction_name(card.faction))
    }
}
