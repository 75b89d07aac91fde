//! Objects (1.12) and their rows.

use std::cell::RefCell;
use std::collections::HashMap;

use rulebound_cardlang::{CardType, Counter, PrintedCost, Subtype};
use rulebound_netrunner::inspect::{CardState, Inspector, Location};
use rulebound_netrunner::{Object, Slot};
use strum::VariantArray;

use super::{face, position, server_kind};
use crate::value::{NO_VALUE, Tla, Value, fun, set};

/// More than the cards of any game, so that an id reads as the generation and then the card.
const CARDS: usize = 10_000;

pub fn id(object: Object) -> usize {
    usize::from(object.generation()) * CARDS + object.slot().index()
}

/// Every id issued so far.
pub fn used_ids(state: Inspector) -> Value {
    set(state.cards().flat_map(|card| (CARDS + card.slot.index()..=id(card.object)).step_by(CARDS)))
}

/// For each card that is another object afterwards, from its old id to its new one.
pub fn successors(before: Inspector, after: Inspector) -> Value {
    fun(before.cards().zip(after.cards()).map(|(old, new)| (old.object, new.object)).filter(|(old, new)| old != new))
}

/// The contracts' `objects`: from each id to its row.
pub fn objects(state: Inspector) -> Value {
    objects_where(state, |_| true)
}

/// A part of [`objects`], for an operator that says nothing of the rest.
pub fn objects_where(state: Inspector, test: impl Fn(&CardState) -> bool) -> Value {
    objects_of(state, state.cards().filter(test))
}

pub fn objects_of(state: Inspector, cards: impl Iterator<Item = CardState>) -> Value {
    fun(cards.map(|card| (card.object, remembered_row(state, card))))
}

/// The row of the object that a card is now.
///
/// `kind` and `subtypes` are the printed ones unless the card has been converted, since the contracts pass effective
/// ones apart. `loc` in a deck is only the deck's name; the order is in [`deck`](super::deck). `marks` are the
/// counters on it, but for credits, which arrive in the very step that makes a card active.
pub fn row(state: Inspector, card: Slot) -> Value {
    remembered_row(state, state.card(card))
}

/// Few rows change from one moment to the next.
fn remembered_row(state: Inspector, card: CardState) -> Value {
    thread_local!(static LATEST: RefCell<HashMap<usize, (CardState, Value)>> = RefCell::default());
    LATEST.with_borrow_mut(|latest| match latest.get(&card.slot.index()) {
        Some((same, row)) if *same == card => row.clone(),
        _ => {
            let row = build_row(state, &card);
            latest.insert(card.slot.index(), (card, row.clone()));
            row
        }
    })
}

fn build_row(state: Inspector, card: &CardState) -> Value {
    let printed = state.printed(card.slot);
    let (loc, area, server) = match card.location {
        Location::Pile | Location::Aside(_) => (card.zone.tla(), NO_VALUE, None),
        Location::Identity => ("Profile".tla(), "Profile", None),
        Location::Staging => ("DeployStaging".tla(), "Staging", None),
        Location::Played => ("Played".tla(), "Played", None),
        Location::Rig => ("SideBRig".tla(), "SideBRig", None),
        Location::Root(server) => (seq!["Root", server], "Root", Some(server)),
        Location::Ice(server) => (seq!["Protecting", card.position.map(position)], "Protecting", Some(server)),
        Location::Hosted(host) => (seq!["Host", host], "Hosted", None),
    };
    let (form, kind, subtypes) = match card {
        CardState { is_condition_counter: true, .. } => ("Counter", Subtype::Condition.tla(), set![]),
        CardState { is_converted_to_agenda: true, .. } => ("Card", CardType::Agenda.tla(), set![]),
        _ => ("Card", printed.card_type.tla(), set(&printed.subtypes)),
    };
    let counters = Counter::VARIANTS.iter().filter(|&&kind| kind != Counter::Credit && card.count(kind) != 0);
    let (played, costs_x) = (printed.card_type.is_played(), printed.cost == Some(PrintedCost::X));
    let installed_for_cost = matches!(printed.card_type, CardType::Hardware | CardType::Program | CardType::Resource);
    rec! {
        form, card: card.slot, side: printed.side(), owner: card.owner, kind, subtypes,
        zone: card.zone, loc, area, targetSite: server, targetSiteKind: server.map(server_kind),
        position: card.position.map(position), host: card.host().map_or(0, id),
        face: face(card.faceup), front: !card.flipped, deployed: card.installed, activated: card.rezzed,
        marks: set(counters.map(|&kind| seq![kind.word(), card.count(kind)])),
        deployCost: if installed_for_cost { printed.printed_cost() } else { 0 }, deployX: installed_for_cost && costs_x,
        playCost: if played { printed.printed_cost() } else { 0 }, playX: played && costs_x,
    }
}
