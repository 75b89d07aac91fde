//! The order of a checkpoint's steps, and what they leave behind (10.3).

use rulebound_cardlang::{CardType, EventKind, Side, Subtype, Zone};
use rulebound_netrunner::Fact;
use rulebound_netrunner::inspect::{CardState, Inspector, Location};

use super::positions::positions;
use super::{frame_ids, is_rest};
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace};
use crate::value::{Tla, Value, fun, seq, set};
use crate::vocabulary::id;

pub fn bind(trace: &Trace, check: &mut Checker) {
    for life in trace.frames("checkpoint").filter(|life| life.before().is_some()) {
        bind_order(check, life);
    }
    // The engine leaves out steps that it believes idle, so the checkpoints to look at are those after a change.
    let mut changed = None;
    for at in trace.moments() {
        changed = changed.max(at.fact().and_then(change));
        if at.begins("10.3.1")
            && let Some(change) = changed.take()
        {
            bind_settled(check, at, change);
        }
    }
}

/// Each is sampled apart, and the later ones are the rarer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Other,
    Arrived,
    Left,
    Scored,
    Rearranged,
}

fn change(fact: Fact) -> Option<Change> {
    use EventKind::{Derez, Install, Rez, Score, Steal, Swap, TurnFacedown, TurnFaceup};
    Some(match fact {
        Fact::Moved { from: Zone::Play | Zone::CorpScored | Zone::RunnerScored, .. } => Change::Left,
        Fact::Event(event) => match event.kind {
            Install | Rez => Change::Arrived,
            Score | Steal => Change::Scored,
            Derez | Swap | TurnFacedown | TurnFaceup => Change::Rearranged,
            _ => Change::Other,
        },
        _ => return None,
    })
}

fn bind_order(check: &mut Checker, life: Life) {
    let is_checkpoint = |at: &Moment| at.state().frames().next_back().is_some_and(|top| top.kind == "checkpoint");
    let moments: Vec<_> = life.own_moments().filter(is_checkpoint).collect();
    let steps: Vec<_> = moments.iter().filter_map(|at| at.rule()).filter(|rule| rule.starts_with("10.3.")).collect();
    // A trace that ends within it has only some of its steps.
    let Some(&last) = moments.last().filter(|last| last.after().state().frames().all(|it| it.kind != "checkpoint"))
    else {
        return;
    };
    let mixture = steps.iter().fold(0, |bits, step| bits | 1 << (step.bytes().last().unwrap_or(0) % 32));
    if check.due_at("steps of a checkpoint", ("", mixture)) {
        let marked = moments.iter().any(|at| at.state().pending_instances().any(|pending| pending.window == life.id));
        check.equals(last, "10.3.1", "CheckpointStepsInOrder", &arguments![seq(steps), marked], &true.tla());
    }
}

fn described(state: Inspector, card: CardState) -> Value {
    let printed = state.printed(card.slot);
    let server = if let Location::Root(server) | Location::Ice(server) = card.location { Some(server) } else { None };
    rec! {
        id: card.object, title: &*printed.title, host: card.host().map_or(0, id), server,
        active: card.active && card.installed, unique: printed.unique && card.card_type.is_some(),
        console: state.has_subtype(card.slot, Subtype::Console), region: state.has_subtype(card.slot, Subtype::Region),
        kind: card.card_type, inRoot: matches!(card.location, Location::Root(_)),
        memory: printed.memory.filter(|_| card.installed && card.card_type == Some(CardType::Program)).unwrap_or(0),
        allowedByText: !card.installed || server.map_or_else(|| !state.is_out_of_place(card.slot), |it| state.text_allows_server(card.slot, it)),
    }
}

fn bind_settled(check: &mut Checker, begins: Moment, change: Change) {
    let name = if change == Change::Other { "checkpoint after any event" } else { "CheckpointSettled" };
    if !check.due_at(name, ("", change as u32)) {
        return;
    }
    let is_over = |at: &Moment| at.state().frames().all(|frame| frame.kind != "checkpoint");
    let Some(at) = begins.later().filter(is_rest).find(is_over) else {
        return;
    };
    // A checkpoint with no work has no frame, and the step may go on past it.
    let had_frame = begins.after().index() < at.index();
    let at = if had_frame { at } else { begins };
    let state = at.state();
    let on_table = [Zone::Play, Zone::CorpScored, Zone::RunnerScored].into_iter().flat_map(|zone| state.pile(zone));
    let cards = set(on_table.map(|&card| described(state, state.card(card))));
    let points = fun(Side::BOTH.map(|side| (side, state.score_and_goal(side).0)));
    let remotes = set(state.servers().iter().filter(|server| server.is_remote()));
    let runner = frame_ids(at).find_map(|frame| state.run_progress(frame)?.position).unwrap_or(0);
    let known = state.servers().iter().copied().chain(state.positions().map(|position| position.server));
    let destinations = set(known.filter(|&server| state.is_destination_of_install(server)));
    let goal = state.score_and_goal(Side::Corp).1;
    let (memory, limits) = (state.card_types().memory_limit(), set(state.remote_limits()));
    let arguments = arguments![points, goal, cards, memory, remotes, limits, positions(state), runner, destinations];
    check.equals(at, "10.3.1", "CheckpointSettled", &arguments, &true.tla());
}
