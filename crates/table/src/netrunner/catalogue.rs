//! Cards and built-in decks as the page draws them.

use std::collections::BTreeMap;

use rulebound_cardlang::describe::{card_text, faction_name, subtype_name};
use rulebound_cardlang::{CardDef, Library, Pool, PrintedCost, Side};
use rulebound_netrunner::View;
use rulebound_netrunner::deck::{BUILTIN_NAMES, Deck};
use serde_json::{Value, json};
use strum::VariantArray;

use super::Extras;

pub(super) fn whole(library: &Library, extras: &Extras) -> Value {
    let deck = |name: &str| {
        let deck = Deck::builtin(name, library)?;
        let lines = deck.cards.iter().map(|&(card, copies)| format!("{copies} {}\n", library[card].title));
        let identity = &library[deck.identity];
        let list = format!("{}\n{}", identity.title, lines.collect::<String>());
        Some(json!({ "name": name, "side": identity.side(), "identity": identity.id, "list": list }))
    };
    json!({
        "seats": Side::BOTH,
        "pools": pool_names(Pool::VARIANTS),
        "decks": BUILTIN_NAMES.into_iter().filter_map(deck).collect::<Value>(),
        "cards": library.cards().iter().map(|card| entry(library, card, extras)).collect::<Value>(),
    })
}

/// Only cards in view are given, since the game's others would give its deck lists away.
pub(super) fn variants(view: &View, current: &Library, extras: &Extras) -> Vec<Value> {
    let shown = view.cards().into_iter().chain(&view.accessed).chain(&view.encounter).filter_map(|card| card.face);
    let known = shown.chain(view.clues.iter().map(|it| it.card)).chain(view.effects.iter().map(|it| it.source));
    let differing = known.filter(|card| current.by_id(&card.id).is_none_or(|now| now.source != card.source));
    let by_id: BTreeMap<_, _> = differing.map(|card| (&card.0.id, card.0)).collect();
    by_id.into_values().map(|card| entry(view.library, card, extras)).collect()
}

fn pool_names(pools: &[Pool]) -> Vec<&'static str> {
    pools.iter().map(<&str>::from).collect()
}

fn entry(library: &Library, card: &CardDef, extras: &Extras) -> Value {
    let mut entry = json!({
        "id": card.id,
        "title": card.title,
        "side": card.side(),
        "faction": card.faction.word(),
        "faction_name": faction_name(card.faction),
        "type": card.card_type.word(),
        "subtypes": card.subtypes.iter().map(|&subtype| subtype_name(subtype)).collect::<Value>(),
        "pools": pool_names(&card.pools),
        "unique": card.unique,
        "deck_limit": card.deck_limit,
        "text": card_text(library, card),
        "cost": card.cost.map(|cost| if cost == PrintedCost::X { json!("X") } else { json!(card.printed_cost()) }),
        "trash_cost": card.trash_cost,
        "strength": card.strength,
        "memory": card.memory,
        "requirement": card.requirement,
        "points": card.points,
        "link": card.link,
        "influence": card.influence,
        "minimum_deck": card.minimum_deck,
        "influence_limit": card.influence_limit,
        "printed": extras.printed(&card.id),
        "image": extras.image(&card.id).map(|_| format!("/images/netrunner/{}", card.id)),
    });
    entry.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    entry
}
