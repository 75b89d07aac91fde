//! Drawing (8.4).

use rulebound_cardlang::{EventKind, Side, Zone};
use rulebound_core::Game;
use rulebound_netrunner::inspect::DrawCall;
use rulebound_netrunner::{Fact, Move, Object, Slot, side_of};

use super::draw_frame::{Batch, answer_to, batches};
use crate::bindings::operations::resumption::has_control;
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{Function, Value, fun, seq, set};
use crate::vocabulary::{card_data, decks, objects, objects_where, successors, transits, used_ids};

pub fn bind(trace: &Trace, check: &mut Checker) {
    let batches: Vec<_> = batches(trace).collect();
    for start in trace.frames("draw").filter(|life| life.before().is_some()).filter_map(|life| life.step("8.4.5a")) {
        if !batches.iter().any(|batch| batch.life.is_some_and(|life| has_control(life, start))) {
            check.fail(start, "8.4.2", "OpenDrawBatch8", "no effect or rule called for this draw");
        }
    }
    for batch in batches {
        open(&batch, check);
        lock(&batch, check);
        match batch.life {
            Some(life) if batch.players().any(|side| batch.effective(side) > 0) => {
                set_aside(&batch, life, check);
                react(&batch, life, check);
                add_to_hand(&batch, life, check);
            }
            Some(life) => draw_nothing(&batch, life, check),
            None if batch.calls.iter().any(|call| wanted(call) > 0) => {
                check.fail(batch.locked, "8.4.5", "BeginDrawBatch8", "an effect calls for cards, and no draw begins");
            }
            None => {}
        }
        if let (Some(ended), Some(resumed)) = (batch.ended, batch.resumption) {
            let (before, after) = (|| batch.frame(ended), || batch.frame(resumed.at));
            let (at, held) = (resumed.at, resumed.after_checkpoint);
            holds!(check, at, "9.11.3", ReturnDrawToCaller8(before(), after(), held, resumed.caller()));
        }
    }
}

/// 8.4.4, 8.4.4a.
fn open(batch: &Batch, check: &mut Checker) {
    let start = batch.announcements.first().copied().unwrap_or(batch.called);
    let (active, players) = (start.state().active_side(), set(batch.players()));
    let named = fun(batch.calls.iter().map(|call| (call.side, call.named)));
    let optional = batch.calls.iter().any(|call| call.optional);
    equals!(
        check,
        start,
        "8.4.4",
        OpenDrawBatch8(batch.id, players, named, optional, active, batch.ability, batch.caller),
        batch.frame(start)
    );

    let mut asked = Vec::new();
    for &question in &batch.announcements {
        let Some(answer) = answer_to(question) else { continue };
        let What::Answer(side, Move::Number(amount)) = answer.what() else { continue };
        let allowed = fun(batch.calls.iter().map(|call| (call.side, set(0..=call.named))));
        let (before, after) = (batch.frame(answer), batch.frame(answer.after()));
        holds!(check, answer, "8.4.4a", ChooseDrawAmount8(before, after, side, amount, allowed));
        asked.push(side);
    }
    if asked.len() > 1 {
        equals!(check, start, "8.4.4a", DrawChoiceOrder8(active, players), seq(asked));
    }
}

fn wanted(call: &DrawCall) -> i32 {
    call.edited.or(call.announced).unwrap_or(call.named)
}

fn lock(batch: &Batch, check: &mut Checker) {
    let (called, locked) = (batch.called, batch.locked);
    // An effect that draws nothing is locked and complete at one stroke, with no state between to read.
    let Some(life) = batch.life else { return };
    let edited = fun(batch.calls.iter().map(|call| (call.side, wanted(call))));
    let window_closed = has_control(life, locked);
    holds!(check, locked, "8.4.5", LockDrawCounts8(batch.frame(called), batch.frame(locked), edited, window_closed));
}

fn draw_nothing(batch: &Batch, life: Life, check: &mut Checker) {
    let Some(ended) = batch.ended else { return };
    let events = || draw_events(life, life.first(), ended);
    holds!(check, ended, "8.4.2", CompleteZeroDraw8(batch.frame(batch.locked), batch.frame(ended), events()));
}

/// 8.4.5a.
fn set_aside(batch: &Batch, life: Life, check: &mut Checker) {
    let Some(start) = life.step("8.4.5a") else { return };
    let (before, frame) = (start.state(), || batch.frame(start));
    let Some(aside) = batch.aside else {
        let winner = start.after().game().outcome().and_then(|it| it.winners.first()).and_then(side_of);
        equals!(check, start, "1.7.2c", DrawDeckoutWinner8(frame(), decks(before)), winner);
        if winner.is_none() {
            check.fail(start, "8.4.5b", "OpenDrawReactions8", "the game goes on with no checkpoint in the draw");
        }
        return;
    };
    let (after, new) = (aside.state(), || successors(before, aside.state()));
    holds!(
        check,
        aside,
        "8.4.5a",
        BeginDrawBatch8(
            frame(),
            batch.frame(aside),
            objects(before),
            objects(after),
            decks(before),
            decks(after),
            transits(before),
            transits(after),
            new(),
            used_ids(before),
            draw_events(life, start, aside)
        )
    );
    let sources = || moved(start, aside).map(|(_, slot, _)| before.card(slot).object);
    holds!(
        check,
        aside,
        "1.12.1",
        StrictCardBatchTransfer8(
            objects(before),
            objects(after),
            set(sources()),
            new(),
            used_ids(before),
            Zone::SetAside,
            "Down",
            fun(sources().map(|source| (source, Zone::SetAside)))
        )
    );
    if let Some((_, slot, _)) = moved(start, aside).next() {
        // 8.4.2b: an ability that is not about drawing hears of a move only through an event about the card.
        let object = after.card(slot).object;
        let heard = start.through(aside).filter_map(Moment::event).find(|event| event.subject == Some(object));
        let seen = observation(heard.map(|event| (event.from, event.to)));
        let transit = || transits(after).at(object);
        equals!(check, aside, "8.4.2b", DrawTransitObservation8(transit(), false, "Enter", Zone::SetAside), seen);
    }
}

/// 8.4.5b.
fn react(batch: &Batch, life: Life, check: &mut Checker) {
    let (Some(aside), Some(reacting)) = (batch.aside, batch.reacting) else {
        if let (Some(to_hand), None) = (batch.to_hand, batch.checkpoint) {
            check.fail(to_hand, "8.4.5b", "OpenDrawReactions8", "no checkpoint came before the cards went to hand");
        }
        return;
    };
    let processed = reacting.state().frames().skip_while(|it| it.id != life.id).all(|it| it.kind != "checkpoint");
    let (checkpoint, window) = (batch.checkpoint_id(), batch.window_id());
    let frames = || (batch.frame(aside), batch.frame(reacting));
    holds!(check, reacting, "8.4.5b", OpenDrawReactions8(frames().0, frames().1, checkpoint, window, processed));

    let instructions = reacting.through(life.last()).filter(|at| at.begins("9.1.2"));
    for at in instructions.filter(|at| at.within("draw").is_some_and(|draw| draw.id == life.id)) {
        let (state, Some(reaction)) = (at.state(), at.state().draw_reaction()) else { continue };
        let ability = rec! { triggerRefersDrawn: true, batchId: life.id, player: reaction.drawer };
        let (frame, rows, aside) = (batch.frame(at), set_aside_rows(at), transits(state));
        equals!(check, at, "8.4.3", DrawnIds8(frame, rows, aside, reaction.drawer), set(&reaction.sees));
        for object in set_aside_objects(at) {
            let sees = reaction.sees.contains(&object);
            equals!(check, at, "8.4.2a", DrawSpecificAbilitySees8(frame, rows, aside, object, ability), sees);
            let arrival = moved(life.first(), at).filter(|&(_, slot, _)| slot == object.slot()).last();
            if let Some((_, slot, from)) = arrival.filter(|_| sees) {
                let seen = observation(Some((from, state.card(slot).zone)));
                let transit = aside.at(object);
                equals!(check, at, "8.4.2a", DrawTransitObservation8(transit, true, "Enter", Zone::SetAside), seen);
            }
        }
    }
}

/// 8.4.5c.
fn add_to_hand(batch: &Batch, life: Life, check: &mut Checker) {
    let (Some(start), Some(ended)) = (batch.to_hand, batch.ended) else { return };
    let (before, after, frame) = (start.state(), ended.state(), || batch.frame(start));
    let drained = has_control(life, start);
    holds!(check, start, "8.4.5b", FinishDrawReactions8(batch.frame(start.previous()), frame(), drained));

    if check.due("DrawLookGrant8") {
        let (frame, rows, aside) = (frame(), set_aside_rows(start), transits(before));
        let controllers = fun(set_aside_objects(start).map(|it| (it, before.card(it.slot()).owner)));
        for object in batch.players().filter_map(|side| batch.drawn(before, side).pop()) {
            // A card that has been revealed can be seen for another reason.
            let mut reveals = life.first().through(start).filter_map(|at| at.event_of(EventKind::Reveal));
            if reveals.any(|event| event.subject == Some(object)) {
                continue;
            }
            for viewer in Side::BOTH {
                let sees = before.is_named_to(viewer, object.slot()) || before.can_see(viewer, object.slot());
                equals!(check, start, "8.4.5a", DrawLookGrant8(frame, rows, aside, controllers, viewer, object), sees);
            }
        }
    }

    let returned = || {
        crate::arguments![
            frame(),
            batch.frame(ended),
            objects(before),
            objects(after),
            transits(before),
            transits(after),
            successors(before, after),
            used_ids(before),
            card_data(before),
            draw_events(life, start, ended)
        ]
    };
    // A draw that abilities have had a hand in is rare, and is always checked.
    if batch.window_id() != 0 || check.due("ReturnDrawnCards8") {
        check.equals(ended, "8.4.5c", "ReturnDrawnCards8", &returned(), &Value::Bool(true));
    }
    let sources = || moved(start, ended).map(|(_, slot, _)| before.card(slot).object);
    holds!(
        check,
        ended,
        "1.12.1",
        StrictDrawHandTransfer8(
            objects(before),
            objects(after),
            set(sources()),
            successors(before, after),
            used_ids(before),
            card_data(before)
        )
    );
    if let Some(object) = sources().last() {
        let card = after.card(object.slot());
        let (transit, hand) = (|| transits(before).at(object), Zone::hand(card.owner));
        let seen = observation(Some((card.origin, card.zone)));
        equals!(check, ended, "8.4.2b", DrawTransitObservation8(transit(), false, "Leave", hand), seen);
    }
}

/// Each change of zone in a stretch, with the zone that the card left.
fn moved<'t>(from: Moment<'t>, to: Moment<'t>) -> impl Iterator<Item = (Moment<'t>, Slot, Zone)> {
    from.through(to).filter_map(|at| match at.fact()? {
        Fact::Moved { card, from } => Some((at, card, from)),
        _ => None,
    })
}

/// The draw events of a stretch, each with the cards that had left its player's deck by then.
fn draw_events(life: Life, from: Moment, to: Moment) -> Value {
    let events = life.events(EventKind::Draw).filter(|(at, _)| (from.index()..=to.index()).contains(&at.index()));
    set(events.map(|(at, event)| {
        let taken = moved(from, at).filter(|&(.., zone)| Some(zone) == event.actor.map(Zone::deck));
        let objects = set(taken.map(|(at, slot, _)| at.state().card(slot).object));
        rec! { tag: "CardsDrawn", batchId: life.id, player: event.actor, objects, count: event.amount }
    }))
}

fn set_aside_objects(at: Moment) -> impl Iterator<Item = Object> {
    at.state().pile(Zone::SetAside).iter().map(move |&slot| at.state().card(slot).object)
}

fn set_aside_rows(at: Moment) -> Value {
    objects_where(at.state(), |card| card.zone == Zone::SetAside)
}

/// The move that an ability sees, if it sees one.
fn observation(seen: Option<(Zone, Zone)>) -> Value {
    rec! { visible: seen.is_some(), fromZone: seen.map(|it| it.0), toZone: seen.map(|it| it.1) }
}
