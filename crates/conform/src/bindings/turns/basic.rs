//! The basic actions: which are on offer, and what they cost and do (5.2.3, 5.2.6, 5.2.7).

use rulebound_cardlang::{Counter, Declaration, EventKind, Marks, Side, Zone};
use rulebound_netrunner::inspect::Inspector;
use rulebound_netrunner::{Event, Move, Question, Slot};

use super::actions::Action;
use crate::bindings::payments::credits_taken;
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Tla, seq, set};
use crate::vocabulary::RUN;

pub fn bind(trace: &Trace, check: &mut Checker) {
    for (at, side, _) in trace.decisions().filter(|it| it.0.state().asked() == Some((it.1, Question::Action))) {
        if check.due_at("options of an action", (side.word(), u32::from(at.state().tags() > 0))) {
            bind_options(check, at, side);
        }
    }
    for action in trace.frames("action").filter_map(Action::read) {
        if check.due_at("action", (basic_id(action.choice).unwrap_or_default(), 1)) {
            bind_performance(check, action);
            bind_attribution(check, action);
        }
    }
}

pub fn basic_id(choice: Move) -> Option<&'static str> {
    Some(match choice {
        Move::Credit => "GainResourceUnit",
        Move::Draw => "Draw",
        Move::Install(_) => "Deploy",
        Move::Play(_) => "Play",
        Move::Advance(_) => "AddProgress",
        Move::TrashResource(_) => "RetireResource",
        Move::Purge => "Purge",
        Move::Run(_) => RUN,
        Move::RemoveTag => "RemoveExposureMarker",
        _ => return None,
    })
}

fn bind_options(check: &mut Checker, at: Moment, side: Side) {
    let (state, tagged) = (at.state(), at.state().tags() > 0);
    let ids = set(state.basic_actions_of(side).into_iter().map(basic_id));
    equals!(check, at, "5.2.3", BasicActionIds5(side), ids);
    let mut holds = |rule, name, arguments: &[_]| check.equals(at, rule, name, arguments, &true.tla());
    for (choice, card) in state.options_with_cards() {
        let Some(id) = basic_id(choice) else { continue };
        holds("5.2.3", "BasicActionLocalGate5", &arguments![side, id, tagged]);
        let Some(card) = card.map(|card| state.card(card)) else {
            continue;
        };
        // `BasicAction5` has names of its own for the hands.
        let as_if_held = matches!(choice, Move::Play(_) | Move::Install(_)) && state.is_as_if_in_hand(card.slot);
        let zone = match if as_if_held { Zone::hand(card.owner) } else { card.zone } {
            Zone::Hq => "SchemaAtom082".tla(),
            Zone::Grip => "BHand".tla(),
            zone => zone.tla(),
        };
        holds("5.2.3", "BasicCardTarget5", &arguments![side, id, card.card_type, zone, card.installed]);
        if matches!(choice, Move::Advance(_)) {
            let says = says_advanceable(state, card.slot);
            let target =
                rec! { deployed: card.installed, side: card.owner, kind: card.card_type, saysAdvanceable: says };
            holds("1.18.3", "AdvanceTargetAllowed", &arguments![target]);
        }
    }
}

fn says_advanceable(state: Inspector, card: Slot) -> bool {
    let mut declarations = state.printed(card).abilities.iter().flat_map(|&it| state.library()[it].declarations());
    declarations.any(|declaration| matches!(declaration, Declaration::Advanceable))
}

fn effect(event: Event) -> Option<&'static str> {
    Some(match event.kind {
        EventKind::GainCredits => "GainResourceUnit",
        EventKind::Draw => "Draw",
        EventKind::Install => "Deploy",
        EventKind::Play => "Play",
        EventKind::Advance => "AddProgress",
        // Like cards are trashed by the rules of installing (8.5.6).
        EventKind::Trash if !event.marks.contains(Marks::INSTALLING) => "Retire",
        EventKind::Purge => "PurgeCluster",
        EventKind::Run => RUN,
        EventKind::RemoveTag => "RemoveExposureMarker",
        _ => return None,
    })
}

/// The frame whose instruction an event carries out: the top one, or the caller of a procedure that ends in it.
fn author(at: Moment, event: Event) -> u32 {
    let Some(top) = at.top() else { return 0 };
    match (top.kind, event.kind) {
        ("draw", EventKind::Draw)
        | ("install", EventKind::Install)
        | ("play", EventKind::Play)
        | ("running", EventKind::Run) => top.caller_id,
        _ => top.id,
    }
}

fn effects<'t>(action: Action<'t>) -> impl Iterator<Item = (Moment<'t>, Event, &'static str)> {
    action.life.moments().filter_map(|at| Some((at, at.event()?, effect(at.event()?)?)))
}

/// What a basic action cost and did, where no ability changed either.
fn bind_performance(check: &mut Checker, action: Action) {
    let (Some(id), Some((paid, _))) = (basic_id(action.choice), action.receipt()) else {
        return;
    };
    let interrupted = action.life.moments().any(|moment| moment.begins("9.9.4"));
    let nothing_to_draw = action.choice == Move::Draw && paid.state().pile(Zone::deck(action.side)).is_empty();
    let altered = interrupted || action.chosen.state().has_price_changes_or_bans();
    if altered || nothing_to_draw || action.life.after().is_none() {
        return;
    }
    let own = effects(action).filter(|&(at, event, _)| author(at, event) == action.life.id);
    let done = seq(own.map(|(at, event, effect)| {
        let (before, after) = (at.before().state(), at.after().state());
        let advancements =
            |state: Inspector| event.subject.map_or(0, |it| state.card(it.slot()).count(Counter::Advancement));
        let deck = |state: Inspector| state.pile(Zone::deck(action.side)).len() as i32;
        let quantity = match event.kind {
            EventKind::GainCredits => (after.credits(action.side) - before.credits(action.side)).tla(),
            EventKind::Draw => (deck(before) - deck(after)).tla(),
            EventKind::RemoveTag => (before.tags() - after.tags()).tla(),
            EventKind::Advance => (advancements(after) - advancements(before)).tla(),
            EventKind::Purge if has_no_virus_counters(after) => "AllClusterCounters".tla(),
            _ => 1.tla(),
        };
        rec! { effect, quantity }
    }));
    let rule = if action.side == Side::Corp { "5.2.6" } else { "5.2.7" };
    let clicks = action.chosen.state().clicks(action.side) - paid.state().clicks(action.side);
    let credits = paid.top().and_then(|payment| credits_taken(payment, action.side));
    let arguments = arguments![action.side, id, clicks, credits, done];
    check.equals(paid, rule, "BasicActionPerformed", &arguments, &true.tla());
}

fn has_no_virus_counters(state: Inspector) -> bool {
    state.cards().all(|card| card.count(Counter::Virus) == 0)
}

/// 5.2.3a. Cards ask whether an effect was "with the basic action" by the mark on its event.
fn bind_attribution(check: &mut Checker, action: Action) {
    let kind = if basic_id(action.choice).is_some() { "Basic" } else { "Card" };
    for (at, event, effect) in effects(action) {
        let arguments = arguments![kind, action.life.id, author(at, event), effect, effect];
        check.equals(at, "5.2.3a", "WithBasicEffect5", &arguments, &event.marks.contains(Marks::BASIC).tla());
    }
}
