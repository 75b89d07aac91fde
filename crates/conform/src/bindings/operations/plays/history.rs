//! The movements (8.2.1) that the engine has announced and remembers, and what else the bindings here look back on.

use std::iter::once;

use rulebound_cardlang::EventKind;
use rulebound_netrunner::inspect::{Inspector, Location, Resolving};
use rulebound_netrunner::{Event, Fact, Object, Server, Slot};

use crate::trace::{Moment, Trace};
use crate::value::{Tla, Value, fun, set};

/// Puts the ids of occurrences above those of frames, which arrangements go by.
const ABOVE_FRAMES: u64 = 1 << 32;

#[derive(Clone)]
pub struct Occurrence {
    pub id: u64,
    pub kind: &'static str,
    /// The cards as they were before they moved.
    pub originals: Vec<Object>,
}

impl Tla for Occurrence {
    fn tla(&self) -> Value {
        rec! { tag: "Movement", occurrenceId: self.id, kind: self.kind, originalObjects: set(&self.originals) }
    }
}

/// The id of an occurrence that is announced at this moment.
pub fn occurrence_id(at: Moment) -> u64 {
    ABOVE_FRAMES + at.index() as u64
}

/// The movements announced after `from`, up to `to`.
pub fn announced(from: Moment, to: Moment) -> Vec<Occurrence> {
    occurrences(from.through(to).skip(1))
}

/// Where the events were announced that wait for the next checkpoint, oldest first. The engine stores those that
/// their subject or some other card in the game could answer, and one of these counts only while it is stored.
pub fn unchecked(at: Moment) -> Vec<Moment> {
    let state = at.state();
    let is_stored = |Event { kind, subject, .. }| {
        let printed = || state.cards().map(|card| state.printed(card.slot));
        subject.is_some_and(|card| state.printed(card.slot()).hooks.triggers.contains(kind))
            || (printed().any(|card| card.hears.contains(kind)) && printed().any(|card| card.overhears.contains(kind)))
    };
    let (mut stored, mut since_checkpoint) = (state.unchecked_events().iter().rev().peekable(), true);
    let mut moments = Vec::new();
    for moment in once(at).chain(at.earlier()) {
        since_checkpoint &= moment.index() == at.index() || !moment.begins("10.3.1");
        if !since_checkpoint && stored.peek().is_none() {
            break;
        }
        let Some(event) = moment.event() else { continue };
        if stored.next_if_eq(&&event).is_some() || (since_checkpoint && !is_stored(event)) {
            moments.push(moment);
        }
    }
    moments.reverse();
    moments
}

/// The movements that wait for the next checkpoint.
pub fn remembered(at: Moment) -> Vec<Occurrence> {
    occurrences(unchecked(at).into_iter())
}

/// The contracts' history of movements.
pub fn history(at: Moment) -> Value {
    fun(remembered(at).into_iter().map(|occurrence| (occurrence.id, occurrence)))
}

pub fn ids(occurrences: &[Occurrence]) -> Value {
    set(occurrences.iter().map(|occurrence| occurrence.id))
}

/// The engine announces a swap once for each card.
fn occurrences<'t>(moments: impl Iterator<Item = Moment<'t>>) -> Vec<Occurrence> {
    let mut all: Vec<Occurrence> = Vec::new();
    for next in moments.filter_map(occurrence) {
        match all.last_mut() {
            Some(half) if (half.kind, next.kind) == ("Swap", "Swap") && half.originals.len() == 1 => {
                half.originals.extend(next.originals);
            }
            _ => all.push(next),
        }
    }
    all
}

fn occurrence(at: Moment) -> Option<Occurrence> {
    let event = at.event()?;
    let kind = match event.kind {
        EventKind::Arrange => "Arrange",
        EventKind::Draw => "Draw",
        EventKind::Forfeit => "Forfeit",
        // 8.8.4b: a card can become installed with no install.
        EventKind::Install if at.top()?.kind == "install" => "Deploy",
        EventKind::Play => "Play",
        EventKind::Search => "Search",
        EventKind::Score => "ObjectiveCompletion",
        EventKind::Steal => "ClaimObjective",
        EventKind::Swap => "Swap",
        EventKind::Trash => "Retire",
        _ => return None,
    };
    // A search for several kinds of card sets them aside over several steps.
    let searching = (kind == "Search").then(|| at.earlier().find(|moment| moment.begins("8.7.1"))).flatten();
    let start = searching.unwrap_or(at.before());
    let originals = match (event.subject, event.server) {
        (Some(card), _) => vec![start.state().card(card.slot()).object],
        (None, Some(server)) => ice_protecting(at.state(), server),
        (None, None) => moved(start, at).into_iter().map(|card| start.state().card(card).object).collect(),
    };
    let id = if event.kind == EventKind::Arrange { at.top()?.id.into() } else { occurrence_id(at) };
    Some(Occurrence { id, kind, originals })
}

/// The cards that change zones after `from`, up to `to`.
pub fn moved(from: Moment, to: Moment) -> Vec<Slot> {
    let card = |moment: Moment| {
        if let Some(Fact::Moved { card, .. }) = moment.fact() { Some(card) } else { None }
    };
    from.through(to).skip(1).filter_map(card).collect()
}

/// The cards that events of a kind are about, after `from` and up to `to`.
pub fn subjects(from: Moment, to: Moment, kind: EventKind) -> Vec<Object> {
    from.through(to).skip(1).filter_map(|moment| moment.event_of(kind)?.subject).collect()
}

/// How many checkpoints have begun by this moment.
pub fn checkpoint_serial(at: Moment) -> usize {
    at.trace().first().through(at).filter(|moment| moment.begins("10.3.1")).count()
}

pub fn next_checkpoint(at: Moment) -> Option<Moment> {
    at.later().find(|moment| moment.begins("10.3.1"))
}

/// Each effect of an ability, with the moment at which it begins to resolve.
pub fn instructions(trace: &Trace) -> impl Iterator<Item = (Moment<'_>, Resolving<'_>)> {
    trace.steps("9.1.2").filter_map(|at| Some((at, at.state().beginning_effect()?)))
}

/// Innermost first.
pub fn ice_protecting(state: Inspector, server: Server) -> Vec<Object> {
    state.positions().filter(|position| position.server == server).filter_map(|position| position.ice).collect()
}

/// The cards in a frame's group in the set-aside zone.
pub fn set_aside(state: Inspector, group: u32) -> Vec<Object> {
    state.cards().filter(|card| card.location == Location::Aside(group)).map(|card| card.object).collect()
}

pub fn is_on_stack(at: Moment, frame: u32) -> bool {
    at.state().frames().any(|it| it.id == frame)
}
