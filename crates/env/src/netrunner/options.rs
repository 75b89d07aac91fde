//! An option of Netrunner as numbers.

use rulebound_netrunner::{CardRef, Move, MoveKind, Purse, Quote, View};

use super::columns::{OptionRow, card_code};
use super::table::{Table, face, type_code};
use super::view::whereabouts;
use crate::layout::{code, number};

pub(super) fn features(choice: Move, quote: &Quote, view: &View, table: &Table) -> OptionRow {
    let ability = match choice {
        Move::Use { ability, .. } | Move::Trigger { ability, .. } => Some(&view.library[ability]),
        _ => None,
    };
    let ability_card = ability.map(|ability| &view.library[ability.card]);
    let row = match (choice, choice.card()) {
        (Move::PayFrom { purse: Purse::Card(label), .. }, _) | (_, Some(CardRef::Table(label))) => table.find(label),
        _ => None,
    };
    let placed = row.map(|row| &table.cards[row]);
    let card = match choice {
        Move::Name(card) => Some(&view.library[card]),
        Move::Steal | Move::TrashAccessed => view.accessed.as_ref().and_then(face),
        _ => quote.card.map(|face| face.0).or_else(|| face(placed?.0)).or(ability_card),
    };
    let server = match choice {
        Move::Run(server) | Move::Server(server) => table.server_code(Some(server)),
        _ => placed.map_or(0, |(_, row)| row.server),
    };
    let (zone, depth) = choice.card().map_or((0, 0), whereabouts);
    let is_faceup_in_pile = matches!(choice.card(), Some(CardRef::Pile { faceup: true, .. }));
    let figures = table.server_row(server);
    OptionRow {
        kind: code(MoveKind::from(choice) as usize),
        card: card_code(card),
        card_type: type_code(card),
        printed_cost: card.map_or(0, |card| number(card.printed_cost())),
        trash_cost: card.and_then(|card| card.trash_cost).map_or(0, number),
        strength: placed.and_then(|it| it.0.strength).or_else(|| card?.strength).map_or(0, number),
        points: card.and_then(|card| card.points).map_or(0, number),
        requirement: placed.and_then(|it| it.0.requirement).or_else(|| card?.requirement).map_or(0, number),
        advancements: placed.map_or(0, |(_, row)| row.advancements),
        faceup: placed.map_or(number(is_faceup_in_pile), |(_, row)| row.faceup),
        row: code(row),
        zone,
        depth,
        ability_card: card_code(ability_card),
        ability: code(ability.map(|ability| ability.ordinal.into())),
        server,
        server_ice: figures.ice,
        server_rezzed_ice: figures.rezzed_ice,
        server_root: figures.root,
        server_advancements: figures.advancements,
        number: match choice {
            Move::Use { effect: index, .. } | Move::Pay(index) | Move::Mode(index) => number(index),
            Move::Trigger { nth: index, .. } | Move::Subroutine(index) => number(index),
            Move::Number(amount) | Move::PayFrom { credits: amount, .. } => number(amount),
            _ => 0,
        },
        purse: match choice {
            Move::PayFrom { purse: Purse::BadPublicity, .. } => 1,
            Move::PayFrom { purse: Purse::Card(_), .. } => 2,
            Move::PayFrom { purse: Purse::Pool, .. } => 3,
            _ => 0,
        },
        credits: number(quote.credits),
        clicks: number(quote.clicks),
        other_costs: number(quote.other.len()),
        idle: number(quote.idle),
    }
}
