//! The mandatory draw (5.3.2), maximum hand size (5.5.3) and the discard step (5.5.4).

use rulebound_cardlang::{EventKind, Marks, Procedure, Side, Stat, Zone};
use rulebound_core::Game;
use rulebound_netrunner::{Fact, side_of};

use super::{procedure, side_holds};
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Value, fun, seq, set};
use crate::vocabulary::{code, face};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for (at, event) in trace.events(EventKind::Damage) {
        let (before, after) = (at.previous().state().core_damage_suffered(), at.after().state().core_damage_suffered());
        if event.marks.contains(Marks::CORE) {
            holds!(check, at, "5.5.3b", PersistentCapacityLossAccrual5(before, after, event.amount));
        } else {
            holds!(check, at, "5.5.3b", PersistentCapacityLossAccrual5(before, after, 0));
        }
    }
}

fn winner(at: Moment) -> Option<Side> {
    at.game().outcome()?.winners.first().and_then(side_of)
}

pub fn bind_mandatory_draw(check: &mut Checker, at: Moment) {
    let Some(draw) = at.after().top().filter(|top| top.kind == "draw") else {
        return check.fail(at, "5.6.1e", "SideAMandatoryDrawAtStep5", "no draw begins");
    };
    let end = draw.after().unwrap_or(draw.last());
    // The contract is about a draw that no ability has a hand in.
    let unmodified = !draw.moments().any(|moment| moment.state().frames().any(|frame| frame.kind == "resolve"));
    let finished = draw.after().is_some() || winner(end).is_some();
    if !(unmodified && finished && check.due_at("mandatory draw", ("", winner(end).is_some().into()))) {
        return;
    }
    let cards = |at: Moment| {
        rec! { deck: seq(at.state().pile(Zone::Rd).iter().rev()), hand: set(at.state().pile(Zone::Hq)) }
    };
    let events = set(draw.events(EventKind::Draw).map(|(at, event)| {
        rec! {
            tag: "Draw", actor: event.actor, amount: event.amount,
            mandatory: draw.caller().is_some_and(|caller| caller.kind == "turn"), action: at.within("action").is_some(),
        }
    }));
    side_holds!(
        check,
        at,
        "5.6.1e",
        MandatoryDrawAtStep5(procedure(at), cards(at), cards(end), unmodified, winner(end), events)
    );
}

fn hand_and_discards(at: Moment, side: Side) -> Value {
    let state = at.state();
    let (hand, discard) = (state.pile(Zone::hand(side)), state.pile(Zone::discard(side)));
    let faces = fun(hand.iter().chain(discard).map(|&card| (card, face(state.card(card).faceup))));
    rec! { hand: set(hand), discard: set(discard), faces }
}

pub fn bind_discard(check: &mut Checker, at: Moment, rule: &'static str) {
    let (state, side) = (at.state(), at.state().active_side());
    let (maximum, core) = (state.player_figure(side, Stat::MaxHand), state.core_damage_suffered());
    match state.player_figure_change(side, Stat::MaxHand) {
        Some(0) if core == 0 => equals!(check, at, "5.5.3a", MaximumHandSize5(side, core, 0), maximum),
        Some(change) => equals!(check, at, "5.5.3b", MaximumHandSize5(side, core, change), maximum),
        None => {}
    }
    let Some(end) = at.later().find(|it| it.begins("10.3.1") || it.fact() == Some(Fact::GameOver)) else {
        return;
    };
    let moved = |moment: Moment| {
        if let Some(Fact::Moved { card, .. }) = moment.fact() { Some(card) } else { None }
    };
    // A player who must discard their whole hand picks nothing.
    let picked = at.top().map_or_else(Vec::new, |turn| end.before().state().picked_for(turn.id));
    let selected: Vec<_> = if picked.is_empty() {
        at.through(end).filter_map(moved).collect()
    } else {
        picked.iter().map(|it| it.slot()).collect()
    };
    let skip = state.follows(Procedure::SkipDiscard(side));
    let case = 4 * u32::from(skip) + u32::from(!selected.is_empty()) + 2 * u32::from(winner(end).is_some());
    if !check.due_at("discard", (rule, case)) {
        return;
    }
    let discards: Vec<_> = at.through(end).filter_map(|it| Some((it, it.event_of(EventKind::Discard)?))).collect();
    let batch = discards.first().map(|&(first, event)| {
        rec! {
            tag: "Discard", actor: event.actor,
            cards: set(discards.iter().map(|it| it.1.subject.map(|card| card.slot()))),
            simultaneous: discards.iter().all(|it| it.0.before().index() == first.before().index()),
        }
    });
    let (before, after) = (hand_and_discards(at, side), hand_and_discards(end, side));
    // A hand that is small enough shows no sign of being checked, so that is assumed unless the step is skipped.
    let checked = !skip || at.through(end).any(|it| it.state().asked().is_some());
    side_holds!(
        check,
        at,
        rule,
        DiscardAtStep5(procedure(at), before, after, skip, maximum, set(&selected), checked, winner(end), set(batch))
    );
    equals!(check, at, "5.5.4", DiscardStepId5(side), code(rule));
}
