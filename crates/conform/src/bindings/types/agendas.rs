//! Agendas (3.2): when they are active, what can be done to them, and what they are worth.

use rulebound_cardlang::{CardType, Declaration, Side, Stat, Zone};
use rulebound_netrunner::inspect::{CardState, Location};

use super::{action_choices, cards_in, data_of};
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::vocabulary::row;

const ZONES: [Zone; 5] = [Zone::Play, Zone::CorpScored, Zone::RunnerScored, Zone::Hq, Zone::Archives];

pub fn bind(trace: &Trace, check: &mut Checker) {
    for at in action_choices(trace) {
        // What a scored agenda hosts is in the score area without having been scored.
        let agendas = ZONES.into_iter().flat_map(|zone| cards_in(at.state(), zone)).filter(|card| {
            card.card_type == Some(CardType::Agenda) && (card.installed || card.location == Location::Pile)
        });
        for agenda in agendas {
            bind_status(at, agenda, check);
            if !agenda.is_converted_to_agenda {
                bind_abilities(at, agenda, check);
            }
        }
    }
}

fn bind_status(at: Moment, agenda: CardState, check: &mut Checker) {
    let (state, slot) = (at.state(), agenda.slot);
    let (types, row) = (state.card_types(), || row(state, slot));
    if agenda.installed {
        let status = match (agenda.rezzed, types.is_unrezzed(slot)) {
            (true, _) => "ItemActivated",
            (false, true) => "Dormant",
            (false, false) => "Neither",
        };
        equals!(check, at, "3.2.3a", ObjectiveActivationStatus(row()), status);
        let rezzable = || !types.against_rezzing(slot).is_some_and(|rule| rule.starts_with("8.1.2"));
        equals!(check, at, "3.2.3", ObjectiveCanActivation(row()), rezzable());
    }
    equals!(check, at, "3.2.4", ObjectiveProgressEligible(row()), types.is_advanceable(slot));
    // The engine marks an agenda that was installed faceup as active, to stand for its abilities being so.
    if !(agenda.installed && is_installed_faceup(at, agenda)) {
        let data = || data_of(state, [agenda]);
        equals!(check, at, "3.2.3", ObjectiveCardActive(row(), state.turn() > 0, data()), agenda.active);
    }
    for side in Side::BOTH.into_iter().filter(|_| agenda.zone.is_scored()) {
        let (area, points) = (Zone::scored(side), types.value(slot, Stat::Points));
        equals!(
            check,
            at,
            "3.2.2b",
            ObjectivePointsInObjectiveArea(row(), area, points),
            types.share_of_score(side, slot)
        );
    }
}

fn bind_abilities(at: Moment, agenda: CardState, check: &mut Checker) {
    let (state, slot) = (at.state(), agenda.slot);
    let (types, library, printed) = (state.card_types(), state.library(), state.printed(slot));
    let (row, data) = (|| row(state, slot), || data_of(state, [agenda]));
    let (present, started, faceup) =
        (!types.has_lost_abilities(slot), state.turn() > 0, is_installed_faceup(at, agenda));
    for &ability in &printed.hooked {
        let stolen = library[ability].zone == Some(Zone::RunnerScored);
        // An ability that names a zone outside the score areas is active there alone (9.1.8b).
        if let Some(zone) = library[ability].zone.filter(|&zone| !zone.is_scored() && zone != Zone::Play) {
            let active = types.is_ability_active(agenda.object, ability);
            equals!(check, at, "9.1.8b", TextAbilityActive(present, false, agenda.zone == zone), active);
            continue;
        }
        // Text that speaks only of the Runner's score area does nothing in the Corp's, so the engine does not list it.
        if !(stolen && agenda.active) {
            let active = types.is_ability_active(agenda.object, ability);
            equals!(
                check,
                at,
                "3.2.3",
                ObjectiveAbilityActive(row(), present, started, data(), faceup, stolen, false),
                active
            );
        }
    }
    let unguarded = printed.restrictions.iter().map(|&id| &library[id]).filter(|ability| ability.guard.is_none());
    for demand in unguarded.flat_map(|ability| ability.declarations()).filter(|it| changes_claiming(it)) {
        let active = types.applies(slot, demand);
        equals!(
            check,
            at,
            "3.2.3b",
            ObjectiveAbilityActive(row(), present, started, data(), faceup, false, true),
            active
        );
    }
}

/// Whether an agenda's declaration changes what it takes to score or steal it.
fn changes_claiming(declaration: &Declaration) -> bool {
    use Declaration::{Additional, Forbid, Modify};
    declaration.is_restriction() && matches!(declaration, Additional { .. } | Forbid(_) | Modify { .. })
}

fn is_installed_faceup(at: Moment, agenda: CardState) -> bool {
    let abilities = at.state().printed(agenda.slot).abilities.iter().map(|&id| &at.state().library()[id]);
    abilities.flat_map(|ability| ability.declarations()).any(|it| *it == Declaration::InstallFaceup)
}
