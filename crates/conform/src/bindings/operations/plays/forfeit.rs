//! Forfeiting (8.2.5).

use rulebound_cardlang::{EventKind, Zone};
use rulebound_netrunner::inspect::{Inspector, Location};
use rulebound_netrunner::{Fact, Object, Slot};

use super::history::next_checkpoint;
use super::movements::Movement;
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Function, fun, set};
use crate::vocabulary::{code, objects, transits, used_ids};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for at in trace.moments() {
        let Some(Fact::Moved { card, from }) = at.fact() else { continue };
        let Some(next) = at.later().next() else { continue };
        // An agenda can also be just removed from the game (8.2.1a).
        let removed = from.is_scored() && at.state().card(card).zone == Zone::Removed;
        if next.event_of(EventKind::Forfeit).is_some() || (removed && next.event_of(EventKind::Move).is_none()) {
            forfeit(at.previous(), next, card, check);
            hosted_cards(at, card, check);
        }
    }
}

fn forfeit(before: Moment, after: Moment, card: Slot, check: &mut Checker) {
    let (earlier, later) = (before.state(), after.state());
    let (old, new) = (earlier.card(card), later.card(card).object);
    let agenda = old.object;
    holds!(
        check,
        after,
        "8.2.5",
        ForfeitObjectivePost8(objects(earlier), objects(later), agenda, new, used_ids(earlier))
    );
    let area = |state| set(score_area(state, old.zone));
    holds!(check, after, "8.2.5", ForfeitObjectiveCompletionMembership8(area(earlier), area(later), agenda));
    Movement { before, after, kind: "Forfeit", originals: vec![agenda], disposition: "Complete" }.record(check);
}

/// What the agenda hosted is trashed by the next checkpoint (10.3.1f), unless its own ability keeps it (9.5.5).
fn hosted_cards(at: Moment, card: Slot, check: &mut Checker) {
    let Some(checkpoint) = next_checkpoint(at) else { return };
    let is_over = |moment: &Moment| moment.rule().is_some_and(|rule| !rule.starts_with("10.3.1") || rule == "10.3.1");
    let Some(end) = checkpoint.later().find(is_over) else { return };
    let (before, after) = (at.before().state(), at.state());
    let agenda = before.card(card);

    let hosted = || before.cards().filter(|guest| guest.host() == Some(agenda.object));
    let protected: Vec<_> = hosted().filter(|guest| after.card(guest.slot).zone == Zone::SetAside).collect();
    let kept = set(protected.iter().map(|guest| guest.object));
    let trash = |then| Some((then, Moment::event_of(then, EventKind::Trash)?.subject?.slot()));
    let trashes: Vec<_> =
        at.through(end).filter_map(trash).filter(|it| hosted().any(|guest| guest.slot == it.1)).collect();
    let trashed = set(trashes.iter().map(|&(_, guest)| before.card(guest).object));
    let left = score_area(before, agenda.zone).filter(|&it| after.live(it).is_none());
    let still_aside = set(hosted().filter(|it| end.state().card(it.slot).zone == Zone::SetAside).map(|it| it.object));
    // With nothing to trash there is no step to read.
    let step = trashes.last().map_or(Some("10.3.1f"), |(then, _)| then.earlier().find_map(Moment::rule));
    let plan = rec! {
        valid: after.live(agenda.object).is_none(), destination: after.card(card).zone,
        removeFromObjectiveArea: set(left), trashNow: trashed, cleanupLater: still_aside, cleanupStage: step.map(code),
    };
    equals!(check, end, "8.2.5", ForfeitPlan8(objects(before), agenda.object, kept), plan);

    let aside = fun(protected.iter().map(|guest| (guest.object, transits(after).at(after.card(guest.slot).object))));
    let ability = at.top().and_then(|top| after.ability_behind(top.id)).unwrap_or(0);
    holds!(check, end, "8.2.5", ForfeitHostedCleanup8(plan, trashed, aside, ability));
}

fn score_area(state: Inspector<'_>, zone: Zone) -> impl Iterator<Item = Object> {
    let cards = state.pile(zone).iter().map(move |&card| state.card(card));
    cards.filter(|card| card.location == Location::Pile).map(|card| card.object)
}
