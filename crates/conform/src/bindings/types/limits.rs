//! What may be on the table: roots, rows of ice, regions and consoles.

use std::cmp::Reverse;

use rulebound_cardlang::{CardType, EventKind, Side, Subtype, Zone};
use rulebound_netrunner::inspect::{CardState, Inspector, Location};

use super::{action_choices, cards_in, objects_in_play, subtypes, trashed};
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Tla, Value, fun, seq, set};
use crate::vocabulary::{code, row};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for at in action_choices(trace) {
        cards_in(at.state(), Zone::Play).for_each(|card| bind_card(at, card, check));
        for &server in at.state().servers().iter().filter(|server| server.is_remote()) {
            holds!(check, at, "3.2.1", ObjectiveFacilityRootLimit(objects_in_play(at.state()), server));
        }
        if !consoles(at.state()).is_empty() && check.due("consoles") {
            bind_consoles(at, at, check);
        }
    }
    for at in trace.steps("10.3.1d").filter(|at| consoles(at.state()).len() > 1) {
        bind_consoles(at, at.end_of_step(), check);
    }
    for (at, event) in trace.events(EventKind::Swap).chain(trace.events(EventKind::Move)) {
        let state = at.after().state();
        if event.to == Zone::Play && cards_in(state, Zone::Play).any(|it| state.has_subtype(it.slot, Subtype::Region)) {
            let (staged, servers) = (|| super::installs::staged(at.after()), || set(state.servers()));
            holds!(check, at, "3.6.5e", RegionMoveSwapGate(objects_in_play(state), staged(), servers()));
        }
    }
}

fn bind_card(at: Moment, card: CardState, check: &mut Checker) {
    let (state, row) = (at.state(), || row(at.state(), card.slot));
    match card.location {
        Location::Root(server) if !server.is_remote() => holds!(check, at, "3.6.1", CentralRootCardTypeValid(row())),
        Location::Ice(_) => holds!(check, at, "3.4.2", ProtectingCardTypeValid(row())),
        _ => {}
    }
    // An event that is installed facedown has no type (8.1.4a).
    if card.card_type.is_some_and(CardType::is_played) {
        holds!(check, at, "3.5.1", PlayedTypeNotDeployed(row()));
    }
    let subroutines = state.card_types().subroutines(card.slot);
    if !subroutines.is_empty() {
        let subroutines = || seq(subroutines.iter().map(|it| it.ability));
        holds!(check, at, "3.4.7", BarrierInstructionOwnerKindValid(state.printed(card.slot).card_type, subroutines()));
    }
}

fn consoles(state: Inspector) -> Vec<CardState> {
    cards_in(state, Zone::Play).filter(|card| state.has_subtype(card.slot, Subtype::Console)).collect()
}

/// The consoles that the engine trashes from one moment to the other are those that it must (3.8.5b).
fn bind_consoles(at: Moment, end: Moment, check: &mut Checker) {
    let (state, mut consoles) = (at.state(), consoles(at.state()));
    let is_active = |at: Moment, card: &CardState| at.state().live(card.object).is_some_and(|it| it.active);
    consoles.sort_by_cached_key(|card| Reverse(at.earlier().take_while(|&then| is_active(then, card)).count()));
    let each = |value: &dyn Fn(CardState) -> Value| fun(cards_in(state, Zone::Play).map(|it| (it.object, value(it))));
    let arguments = arguments![
        objects_in_play(state),
        each(&|card| card.owner.tla()),
        each(&|card| Value::Bool(card.active)),
        each(&|card| subtypes(state, card)),
        seq(consoles.iter().map(|card| card.object)),
        Side::Runner
    ];
    let gone = trashed(at, end).into_iter().filter(|&object| consoles.iter().any(|card| card.object == object));
    let done = rec! {
        valid: true, trash: set(gone), checkpointStage: code(at.rule().unwrap_or("10.3.1d")),
        preventable: at.through(end).any(|it| it.top().is_some_and(|top| top.kind == "interrupt_window")),
    };
    check.equals(at, "3.8.5b", "ConsoleCorrection", &arguments, &done);
}
