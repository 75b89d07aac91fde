//! The cards of a position, zone by zone.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use rulebound_cardlang::{CardId, Counter, Library, Zone, Zones};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::knowledge::Clue;
use crate::state::{Board, Card, Id, Label, Place, Slot, Status};

#[derive(Serialize, Deserialize)]
pub(super) struct Cards {
    /// Oldest first, so that the top of a deck is its end.
    zones: BTreeMap<String, Vec<StoredCard>>,
    /// A card's id, and the zones in one of which the opponent knows a copy to be.
    clues: Vec<(String, Vec<Zone>)>,
}

/// What is left out is as for a card that has never left its deck.
#[derive(Serialize, Deserialize)]
struct StoredCard {
    id: String,
    /// How the rest of the position refers to it.
    slot: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    generation: Option<NonZeroU16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Zone>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counters: Vec<(Counter, i16)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    loaded: Vec<Counter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    activated: Option<Id>,
}

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

fn store(board: &Board, slot: Slot) -> StoredCard {
    let Card { def, owner: _, generation, zone, origin, place, status, counters, loaded, worth, label, activated } =
        board[slot];
    let kinds = Counter::VARIANTS.iter().copied();
    StoredCard {
        id: board.library()[def].id.clone(),
        slot: slot.slot,
        generation: unless(generation, NonZeroU16::MIN),
        origin: unless(origin, zone),
        place: unless(place, Place::Pile),
        status: unless(status, Status::empty()),
        counters: kinds.clone().zip(counters).filter(|&(_, count)| count != 0).collect(),
        loaded: kinds.filter(|&kind| loaded >> kind as u8 & 1 != 0).collect(),
        worth: unless(worth, 0),
        label: unless(label, Label(0)),
        activated: unless(activated, Id::NONE),
    }
}

pub(super) fn write(board: &Board) -> Cards {
    let pile = |&zone: &Zone| (zone.word().to_owned(), board.pile(zone).iter().map(|&it| store(board, it)).collect());
    let clue = |clue: &Clue| (board.library()[clue.def].id.clone(), clue.zones.iter().collect());
    Cards { zones: Zone::VARIANTS.iter().map(pile).collect(), clues: board.clues.iter().map(clue).collect() }
}

fn find(id: &str, library: &Library) -> Result<CardId, String> {
    library.by_id(id).map(|card| card.index).ok_or_else(|| format!("there is no card `{id}`"))
}

/// Replaces the board's cards.
pub(super) fn read(stored: Cards, board: &mut Board) -> Result<(), String> {
    let (mut piles, mut all) = (Vec::new(), Vec::new());
    for (word, cards) in stored.zones {
        let zone = Zone::VARIANTS.iter().find(|zone| zone.word() == word);
        let &zone = zone.ok_or_else(|| format!("there is no zone `{word}`"))?;
        piles.push((zone, cards.iter().map(|card| Slot { slot: card.slot }).collect()));
        all.extend(cards.into_iter().map(|card| (zone, card)));
    }
    all.sort_by_key(|(_, card)| card.slot);
    board.cards.clear();
    for (zone, stored) in all {
        let slot = board.create_card(find(&stored.id, board.library())?, zone);
        if slot.slot != stored.slot {
            return Err(format!("there is not just one card in slot {}", slot.slot));
        }
        let card = &mut board[slot];
        card.generation = stored.generation.unwrap_or(card.generation);
        card.origin = stored.origin.unwrap_or(card.origin);
        card.place = stored.place.unwrap_or(card.place);
        card.status = stored.status.unwrap_or(card.status);
        card.worth = stored.worth.unwrap_or(card.worth);
        card.label = stored.label.unwrap_or(card.label);
        card.activated = stored.activated.unwrap_or(card.activated);
        stored.counters.into_iter().for_each(|(kind, count)| card.counters[kind as usize] = count);
        stored.loaded.into_iter().for_each(|kind| card.loaded |= 1 << kind as u8);
    }
    board.piles = Default::default();
    piles.into_iter().for_each(|(zone, pile)| board.piles[zone as usize] = pile);
    for (id, zones) in stored.clues {
        let def = find(&id, board.library())?;
        let (owner, zones) = (board.library()[def].side(), zones.into_iter().fold(Zones::NONE, Zones::with));
        board.clues.push(Clue { def, owner, zones });
    }
    Ok(())
}
