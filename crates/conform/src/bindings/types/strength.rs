//! Changes to the strength of icebreakers (3.9.5b-d) and of ice (3.4.4a).

use rulebound_cardlang::{CardType, Period, Subtype, Zone};
use rulebound_netrunner::Object;
use rulebound_netrunner::inspect::{Lapse, StrengthChange};

use super::{after_pending, cards_in};
use crate::check::Checker;
use crate::contracts::table;
use crate::trace::{Moment, Trace};
use crate::value::{Function, Tla, Value, fun, set};
use crate::vocabulary::{RUN, code};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for at in trace.steps("9.1.2") {
        // The frame points to the instruction only once the step has begun.
        for (card, amount, period) in at.end_of_step().state().card_types().stated_strength_changes() {
            if is_icebreaker(at, card) {
                bind_boost(at, card, amount, period, check);
            } else if period == Period::Run && is_ice(at, card) {
                let made = changed(at, card).map(|change| duration(at.end_of_step(), change));
                let (run, encounter) = (innermost(at, "running"), innermost(at, "encounter"));
                equals!(check, at, "3.4.4a", BarrierTraversalStrengthScope(run, encounter, checkpoints(at)), made);
            }
        }
    }
    for start in trace.steps("10.3.1").filter(|&at| changes(at).next().is_some()) {
        let Some(at) = after_pending(start) else { continue };
        // Where the engine skips step b, nothing must have been due to end.
        let (before, after) = if at.begins("10.3.1b") { (at, at.end_of_step()) } else { (start, at) };
        bind_boosts_ending(before, after, check);
        for change in changes(before).filter(|it| is_ice(before, it.card) && !matches!(it.lapse, Lapse::Turn(_))) {
            let (runs, encounters) = (frames(before, "running"), frames(before, "encounter"));
            let lasts = changes(after).any(|other| other == change);
            let scope = || duration(before, change);
            equals!(check, after, "3.4.4a", StrengthScopeAlive(scope(), runs, encounters, checkpoints(after)), lasts);
        }
    }
}

fn bind_boost(at: Moment, card: Object, amount: i32, period: Period, check: &mut Checker) {
    if is_prolonged(at) {
        return;
    }
    let (end, run) = (at.end_of_step(), innermost(at, "running"));
    let explicit = match period {
        Period::Encounter => None,
        // The contracts have no such durations for strength.
        Period::Breach | Period::NextCorpTurn | Period::NextRunnerTurn => return,
        Period::Run => (run != 0).then(|| rec! { scope: RUN, token: run }),
        Period::Turn => Some(rec! { scope: "Turn", token: at.state().turn() }),
    };
    let encounter = innermost(at, "encounter");
    let stated = rec! { target: card, amount, encounter, hasExplicit: explicit.is_some(), explicit };
    // The engine adds a boost to an earlier one that ends at the same time, so only the total shows it.
    if let Some(change) = changed(at, card).filter(|&change| !changes(at).any(|earlier| id(earlier) == id(change))) {
        let made = || boost(end, change);
        equals!(
            check,
            end,
            "3.9.5b",
            BarrierResponseCardBoost(card, amount, encounter, explicit.is_some(), explicit),
            made()
        );
        holds!(check, end, "3.9.5b", AddBarrierResponseCardBoost(boosts(at), boosts(end), id(change), stated));
    }
    let gained = || end.state().card_types().strength_gained(card.slot());
    equals!(
        check,
        end,
        "3.9.5b",
        BarrierResponseCardBoostTotal(boosts(at).with("latest", &stated), card, in_play(end)),
        gained()
    );
}

fn bind_boosts_ending(before: Moment, after: Moment, check: &mut Checker) {
    let Some(first) = own_boosts(before).next().filter(|_| !is_prolonged(before)) else { return };
    let alive =
        || table(own_boosts(before).map(|change| (duration(before, change), is_under_way(before, change.lapse))));
    let (encounters, stage) = (|| frames(before, "encounter"), before.rule().map(code));
    if before.begins("10.3.1b") {
        holds!(
            check,
            after,
            "3.9.5c",
            BarrierResponseCardBoostCheckpointStep(boosts(before), boosts(after), encounters(), alive(), stage)
        );
        let gained = || after.state().card_types().strength_gained(first.card.slot());
        equals!(
            check,
            after,
            "3.9.5c",
            BarrierResponseCardBoostTotal(boosts(after), first.card, in_play(after)),
            gained()
        );
    } else {
        equals!(
            check,
            after,
            "3.9.5d",
            BarrierResponseCardBoostsAfterCheckpoint(boosts(before), encounters(), alive()),
            boosts(after)
        );
    }
}

/// The contracts fix a boost's duration as it is made, and have no room for an ability that prolongs it (9.10.5).
fn is_prolonged(at: Moment) -> bool {
    at.state().card_types().prolongs_boosts()
}

fn is_icebreaker(at: Moment, card: Object) -> bool {
    at.state().live(card).is_some() && at.state().printed(card.slot()).has(Subtype::Icebreaker)
}

fn is_ice(at: Moment, card: Object) -> bool {
    at.state().live(card).is_some_and(|card| card.card_type == Some(CardType::Ice))
}

fn changes(at: Moment<'_>) -> impl Iterator<Item = StrengthChange> {
    at.state().card_types().strength_changes()
}

/// The change to a card that the instruction beginning here made, or added to.
fn changed(at: Moment, card: Object) -> Option<StrengthChange> {
    changes(at.end_of_step()).find(|&change| change.card == card && !changes(at).any(|earlier| earlier == change))
}

fn id(change: StrengthChange) -> String {
    format!("{} by {:+} until {:?}", crate::vocabulary::id(change.card), change.amount.signum(), change.lapse)
}

/// The last moment before the engine had this change.
fn origin(at: Moment<'_>, change: StrengthChange) -> Moment<'_> {
    let has = |then: Moment| changes(then).any(|it| (it.card, it.lapse) == (change.card, change.lapse));
    at.earlier().find(|&then| !has(then)).unwrap_or(at.trace().first())
}

fn duration(at: Moment, change: StrengthChange) -> Value {
    let (scope, token) = match change.lapse {
        Lapse::Frame(frame) if is_encounter(at, frame) => ("Encounter", frame.tla()),
        Lapse::Frame(frame) => (RUN, frame.tla()),
        Lapse::Turn(turn) => ("Turn", turn.tla()),
        Lapse::NextCheckpoint => ("Checkpoint", (checkpoints(origin(at, change)) + 1).tla()),
        Lapse::Never => ("Game", 0.tla()),
    };
    rec! { scope, token }
}

fn is_encounter(at: Moment, frame: u32) -> bool {
    at.trace().life(frame).is_some_and(|life| life.kind == "encounter")
}

fn is_under_way(at: Moment, lapse: Lapse) -> bool {
    match lapse {
        Lapse::Frame(id) => at.state().frames().any(|frame| frame.id == id),
        Lapse::Turn(turn) => turn == at.state().turn(),
        Lapse::NextCheckpoint => false,
        Lapse::Never => true,
    }
}

/// The engine keeps one duration. Where that is not an encounter, the encounter is the one that the boost was made in.
fn boost(at: Moment, change: StrengthChange) -> Value {
    let (encounter, explicit) = match change.lapse {
        Lapse::Frame(frame) if is_encounter(at, frame) => (frame, None),
        Lapse::NextCheckpoint => (0, None),
        _ => (innermost(origin(at, change), "encounter"), Some(duration(at, change))),
    };
    rec! { target: change.card, amount: change.amount, encounter, hasExplicit: explicit.is_some(), explicit }
}

fn own_boosts(at: Moment<'_>) -> impl Iterator<Item = StrengthChange> {
    changes(at).filter(move |change| is_icebreaker(at, change.card))
}

fn boosts(at: Moment) -> Value {
    fun(own_boosts(at).map(|change| (id(change), boost(at, change))))
}

fn in_play(at: Moment) -> Value {
    set(cards_in(at.state(), Zone::Play).map(|card| card.object))
}

fn frames(at: Moment, kind: &str) -> Value {
    set(at.state().frames().filter(|frame| frame.kind == kind).map(|frame| frame.id))
}

/// The id of the innermost frame of a kind, or 0.
fn innermost(at: Moment, kind: &str) -> u32 {
    at.within(kind).map_or(0, |life| life.id)
}

/// How many checkpoints the trace has begun before this moment.
fn checkpoints(at: Moment) -> usize {
    at.earlier().filter(|then| then.begins("10.3.1")).count()
}
