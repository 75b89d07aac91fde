//! Tournament formats by date, and every published card, playable or not.
//!
//! The facts are in `formats/`, which `tests/engine/formats.rs` derives from NetrunnerDB's data.

mod published;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub use jiff::civil::Date;
use rulebound_cardlang::{CardDef, CardType, Library, Pool};
use serde::Deserialize;

use crate::deck::{Deck, Legality};
pub use published::Published;

#[derive(Deserialize)]
struct Calendar {
    /// In order of date.
    seasons: Vec<Season>,
    /// The sets of each card pool.
    pools: BTreeMap<String, BTreeSet<String>>,
    lists: BTreeMap<String, List>,
}

/// A format from one date on.
#[derive(Deserialize)]
struct Season {
    format: String,
    from: Date,
    pool: String,
    list: Option<String>,
}

/// A ban list, in any of the forms that they have had. Cards are given by id.
#[derive(Default, Deserialize)]
#[serde(default)]
struct List {
    name: String,
    banned: BTreeSet<String>,
    banned_subtypes: Vec<String>,
    /// A deck can hold only one of these titles.
    restricted: BTreeSet<String>,
    /// Counted once for each title.
    points: BTreeMap<String, u32>,
    point_limit: Option<u32>,
    /// Influence that each copy costs in any deck.
    extra_influence: BTreeMap<String, u32>,
    /// Each copy lowers the identity's influence limit, to no less than 1.
    influence_penalty: BTreeMap<String, u32>,
    /// The most agenda cards that are worth 3 or more points.
    most_large_agendas: Option<u32>,
}

static CALENDAR: LazyLock<Calendar> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../formats/calendar.json")).expect("the tests read the calendar")
});

/// Checks a deck against the rules of construction, and the pool and ban list that a format had on a date (1.4.8).
pub fn check(deck: &Deck, library: &Library, format: Pool, date: Date) -> Legality {
    let (mut legality, format_name) = (deck.check(library), <&str>::from(format));
    let cards: Vec<_> = [(deck.identity, 1)].iter().chain(&deck.cards).map(|&(card, n)| (&library[card], n)).collect();
    let mut problems = Vec::new();
    match CALENDAR.seasons.iter().rfind(|season| season.format == format_name && season.from <= date) {
        None => problems.push(format!("there was no {format_name} format on {date}")),
        Some(season) => {
            // A designer's own card says for itself which pools it is in.
            let in_pool = |card: &CardDef| match Published::by_id(&card.id) {
                Some(published) => published.sets().any(|set| CALENDAR.pools[&season.pool].contains(set)),
                None => card.pools.contains(&format),
            };
            let outside = cards.iter().filter(|(card, _)| !in_pool(card));
            problems
                .extend(outside.map(|(card, _)| format!("{} is not in the {format_name} pool on {date}", card.title)));
            if let Some(list) = season.list.as_ref().map(|id| &CALENDAR.lists[id]) {
                problems.extend(list.problems(&cards, &mut legality.influence));
            }
        }
    }
    legality.problems.extend(problems.into_iter().map(|problem| problem + " (rule 1.4.8)"));
    Legality { legal: legality.problems.is_empty(), ..legality }
}

impl List {
    /// `cards` begins with the identity.
    fn problems(&self, cards: &[(&CardDef, u32)], influence: &mut u32) -> Vec<String> {
        let name = &self.name;
        let titles = |test: &dyn Fn(&CardDef) -> bool| -> Vec<&str> {
            cards.iter().filter(|(card, _)| test(card)).map(|(card, _)| card.title.as_str()).collect()
        };
        let total =
            |each: &dyn Fn(&CardDef) -> u32| cards.iter().map(|&(card, copies)| each(card) * copies).sum::<u32>();
        let listed = |figures: &BTreeMap<String, u32>, card: &CardDef| figures.get(&card.id).copied().unwrap_or(0);

        let has_banned_subtype = |card: &CardDef| {
            self.banned_subtypes.iter().any(|word| word.parse().is_ok_and(|subtype| card.has(subtype)))
        };
        let banned = titles(&|card| self.banned.contains(&card.id) || has_banned_subtype(card));
        let mut problems: Vec<_> = banned.iter().map(|title| format!("{title} is banned by {name}")).collect();

        if let restricted @ [_, _, ..] = titles(&|card| self.restricted.contains(&card.id)).as_slice() {
            problems.push(format!("{name} allows only one of {}", restricted.join(", ")));
        }
        let points: u32 = cards.iter().map(|(card, _)| listed(&self.points, card)).sum();
        if let Some(limit) = self.point_limit.filter(|&limit| points > limit) {
            let pointed = titles(&|card| listed(&self.points, card) > 0).join(", ");
            problems.push(format!("{pointed} come to {points} points, over the {limit} that {name} allows"));
        }
        let large = total(&|card| (card.card_type == CardType::Agenda && card.points >= Some(3)).into());
        if let Some(most) = self.most_large_agendas.filter(|&most| large > most) {
            problems.push(format!("{large} agendas are worth 3 or more points, over the {most} that {name} allows"));
        }

        let extra = total(&|card| listed(&self.extra_influence, card));
        let penalty = total(&|card| listed(&self.influence_penalty, card));
        *influence += extra;
        let limit = cards[0].0.influence_limit.filter(|_| extra + penalty > 0);
        if let Some(limit) = limit.map(|limit| limit.saturating_sub(penalty).max(1)).filter(|limit| *influence > *limit)
        {
            problems.push(format!("under {name} the deck uses {influence} influence, over a limit of {limit}"));
        }
        problems
    }
}
