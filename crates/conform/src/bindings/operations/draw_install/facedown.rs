//! Facedown Runner cards (8.1.4).
//!
//! The engine keeps no table of origins: it makes them open information by telling both players (8.1.4b). So an
//! origin is read from how the card's state changed, and its event from what the Corp was told.

use rulebound_cardlang::{CardType, EventKind, Marks, Side, Subtype, Zone};
use rulebound_core::Game;
use rulebound_netrunner::inspect::{CardState, Inspector};
use rulebound_netrunner::{Event, Fact, Object, seat_of};

use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Tla, Value, fun, set};
use crate::vocabulary::{face, id, objects, objects_where, row};

pub fn bind(trace: &Trace, check: &mut Checker) {
    let turns = trace.moments().filter_map(|at| Some((at, at.event()?)));
    for (at, event) in turns {
        let Some(card) = event.subject.and_then(|it| at.state().live(it)).filter(|it| it.owner == Side::Runner) else {
            continue;
        };
        match event.kind {
            EventKind::TurnFacedown | EventKind::TurnFaceup if was_installed(at, card.object) => {
                turn(at, event, card, check);
                features(at, card, check);
            }
            EventKind::Install => features(at, card, check),
            _ => {}
        }
    }
    for at in trace.moments() {
        let Some(Fact::Moved { card, .. }) = at.fact() else { continue };
        if at.state().card(card).zone != Zone::Heap {
            continue;
        }
        if is_facedown(&at.previous().state().card(card)) {
            holds!(check, at, "8.1.4c", SideBBDiscardPileFacePost8(row(at.state(), card)));
        } else {
            holds!(check, at, "4.4.7b", SideBBDiscardPileFacePost8(row(at.state(), card)));
        }
    }
    origins(trace, check);
}

fn is_facedown(card: &CardState) -> bool {
    card.owner == Side::Runner && card.installed && !card.faceup
}

/// 8.1.4 is about installed cards, and an ability can also turn over one that is only hosted.
fn was_installed(at: Moment, card: Object) -> bool {
    [at.before(), at].iter().any(|moment| moment.state().card(card.slot()).installed)
}

fn turn(at: Moment, event: Event, card: CardState, check: &mut Checker) {
    let up = event.kind == EventKind::TurnFaceup;
    let turned_up = at.earlier().find(|moment| up && moment.fact() == Some(Fact::TurnedUp(card.slot)));
    let (before, after) = (turned_up.unwrap_or(at).previous().state(), at.state());
    let events = set![rec! { tag: if up { "TurnFaceup" } else { "TurnFacedown" }, object: event.subject }];
    let (face, by_card) = (face(card.faceup), event.cause.is_some());
    holds!(check, at, "8.1.4", TurnSideBFace8(objects(before), objects(after), card.object, face, by_card, events));
    let uninstalled = at.before().through(at.after()).filter_map(|moment| moment.event_of(EventKind::Uninstall));
    let uninstalled = uninstalled.into_iter().any(|it| it.subject == Some(card.object));
    equals!(check, at, "8.1.4d", UninstallationOccurred8(row(before, card.slot), row(after, card.slot)), uninstalled);
}

/// 8.1.4a, 8.1.4e.
fn features(at: Moment, card: CardState, check: &mut Checker) {
    // Facedown cards are rare, and are always checked.
    if card.is_condition_counter || (card.faceup && !check.due("SideBCharacteristics8")) {
        return;
    }
    let (state, printed) = (at.state(), at.state().printed(card.slot));
    let row = row(state, card.slot);
    let mut compare = |name, arguments: &[_], value: Value| check.equals(at, "8.1.4a", name, arguments, &value);
    compare("SideBFacedown8", &crate::arguments![row], card.card_type.is_none().tla());
    let normal = characteristics(Some(printed.card_type), printed.subtypes.to_vec());
    let kept = printed.subtypes.iter().copied().filter(|&subtype| state.has_subtype(card.slot, subtype));
    compare("SideBCharacteristics8", &crate::arguments![row, normal], characteristics(card.card_type, kept.collect()));
    if let Some(apply) = state.printed_abilities_apply(card.slot) {
        compare("SideBAbilityActivity8", &crate::arguments![row, card.installed], apply.tla());
    }
}

fn characteristics(kind: Option<CardType>, subtypes: Vec<Subtype>) -> Value {
    let subtypes = (!subtypes.is_empty()).then(|| ("subtypes", set(subtypes)));
    fun(kind.map(|kind| ("kind", kind.tla())).into_iter().chain(subtypes))
}

/// A card's coming to lie facedown, as the states on either side show it.
struct Origin<'t> {
    at: Moment<'t>,
    object: Object,
    method: &'static str,
    ability: usize,
}

/// What the Corp is told of a card's coming to lie facedown.
struct Notice<'t> {
    at: Moment<'t>,
    event: Event,
    /// The card that the words name, if any.
    named: Option<String>,
}

/// 8.1.4b.
fn origins(trace: &Trace, check: &mut Checker) {
    let notices: Vec<_> = trace.moments().filter_map(notice).collect();
    let any_new = |(at, ..): (Moment, _, _)| newly_facedown(trace.first().state(), at.state()).next().is_some();
    if notices.is_empty() && !trace.decisions().step_by(16).any(any_new) {
        return;
    }
    let origins: Vec<_> = trace.moments().skip(1).flat_map(origins_at).collect();
    if let Some(untold) = origins.get(notices.len()) {
        return check.fail(untold.at, "8.1.4b", "RecordSideBFaceOrigin8", "the Corp is not told of a facedown card");
    }
    // A later origin of an object takes the place of an earlier one.
    let table = |at: Moment| {
        let past =
            origins.iter().zip(&notices).zip(1usize..).filter(|((origin, _), _)| origin.at.index() <= at.index());
        fun(past.map(|((origin, notice), serial)| {
            let &Origin { object, method, ability, .. } = origin;
            (object, rec! { method, serial, ability, eventId: notice.at.index() })
        }))
    };
    let history = |at: Moment| {
        let past = notices.iter().zip(1..).filter(|(notice, _)| notice.at.index() <= at.index());
        fun(past.map(|(notice, serial)| (notice.at.index(), notice.told(serial))))
    };
    for ((origin, notice), serial) in origins.iter().zip(&notices).zip(1usize..) {
        let &Origin { at, object, method, ability } = origin;
        let (before, after, told) = (table(at.previous()), table(at), notice.told(serial));
        holds!(check, at, "8.1.4b", RecordSideBFaceOrigin8(before, after, object, method, serial, ability, told));
    }

    let start = trace.first().state();
    let has_origin = |card: &CardState| !start.live(card.object).is_some_and(|it| is_facedown(&it));
    for at in notices.iter().map(|notice| notice.at.after()).chain([trace.last()]) {
        let state = at.state();
        let rows = objects_where(state, |card| card.zone == Zone::Play && has_origin(card));
        holds!(check, at, "8.1.4b", SideBOriginsComplete8(rows, table(at), history(at)));
        let shown = state.cards().filter(|card| is_facedown(card) && has_origin(card)).filter_map(|card| {
            let own = |(it, _): &(&Notice, _)| it.event.subject == Some(card.object) && it.at.index() <= at.index();
            let (notice, serial) = notices.iter().zip(1usize..).filter(own).last()?;
            let named = state.is_named_to(Side::Corp, card.slot).then(|| state.printed(card.slot).id.as_str());
            let method = if notice.event.kind == EventKind::Install { "DeployedFacedown" } else { "TurnedFacedown" };
            let ability = notice.event.cause.map_or(0, id);
            Some((card.object, rec! { method, serial, ability, previousFaceupProfile: profile(named) }))
        });
        equals!(check, at, "8.1.4b", PublicSideBOrigins8(rows, table(at), history(at)), fun(shown));
    }
}

fn newly_facedown(before: Inspector, after: Inspector) -> impl Iterator<Item = CardState> {
    let in_play = after.pile(Zone::Play).iter().map(move |&slot| after.card(slot));
    in_play.filter(move |card| is_facedown(card) && !before.live(card.object).is_some_and(|it| is_facedown(&it)))
}

fn origins_at(at: Moment) -> impl Iterator<Item = Origin> {
    let before = at.previous().state();
    newly_facedown(before, at.state()).map(move |card| Origin {
        at,
        object: card.object,
        method: if before.card(card.slot).installed { "TurnedFacedown" } else { "DeployedFacedown" },
        ability: at.state().resolving_source().map_or(0, id),
    })
}

fn notice(at: Moment) -> Option<Notice> {
    let event = at.event()?;
    let facedown_install = event.kind == EventKind::Install && !event.marks.contains(Marks::FACEUP);
    let owner = at.state().card(event.subject?.slot()).owner;
    let turned = event.kind == EventKind::TurnFacedown && was_installed(at, event.subject?);
    if owner != Side::Runner || !(facedown_install || turned) {
        return None;
    }
    let mut told = at.game().tell(&Fact::Event(event), seat_of(Side::Corp))?;
    Some(Notice { at, event, named: told.cards.pop() })
}

impl Notice<'_> {
    fn told(&self, serial: usize) -> Value {
        let Self { at, event, named } = self;
        rec! {
            id: at.index(), object: event.subject, serial, ability: event.cause.map_or(0, id),
            tag: if event.kind == EventKind::Install { "Deployed" } else { "TurnFacedown" },
            face: face(event.subject.is_some_and(|it| at.state().card(it.slot()).faceup)),
            previousFaceupProfile: profile(named.as_deref()),
        }
    }
}

fn profile(named: Option<&str>) -> Value {
    rec! { known: named.is_some(), card: named.unwrap_or("Hidden") }
}
