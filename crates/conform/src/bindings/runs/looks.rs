//! Leave to look at a card, and its end (1.21.6, 7.1.2, 7.1.7, 7.3.1a).

use rulebound_cardlang::{Declaration, EventKind, Side, Zone};
use rulebound_netrunner::inspect::LookGrant;
use rulebound_netrunner::{Fact, Object};

use super::{frame_ids, is_rest};
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace};
use crate::value::{Function, Value};
use crate::vocabulary::{objects_where, row};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for life in trace.frames("access").filter(|life| life.before().is_some()) {
        if let Some(card) = life.first().state().object_of_access(life.id) {
            Access { life, card }.bind(check);
        }
    }
    let mut before = trace.first();
    for after in trace.moments().filter(is_rest) {
        for grant in before.state().look_grants().filter(|grant| before.state().live(grant.object).is_some()) {
            bind_grant(check, grant, before, after);
        }
        before = after;
    }
}

fn bind_grant(check: &mut Checker, grant: LookGrant, before: Moment, after: Moment) {
    let (card, side) = (grant.object.slot(), grant.side);
    let sighting = |at: Moment| {
        let now = at.state().card(card);
        rec! { object: now.object, faceup: now.faceup, seen: at.state().can_see(side, card) }
    };
    let shows = |at: Moment| matches!(at.fact(), Some(Fact::Shown { card: it, to, .. }) if (it, to) == (card, side));
    if after.state().live(grant.object).is_none() {
        let granted_anew = after.state().look_grants().any(|it| it.object == after.state().card(card).object);
        if granted_anew && before.through(after).any(shows) {
            return;
        }
        if after.state().card(card).faceup {
            holds!(check, after, "7.1.7", LookEndsWithObject(sighting(before), sighting(after)));
        } else {
            holds!(check, after, "1.21.6", LookEndsWithObject(sighting(before), sighting(after)));
        }
    } else if frame_ids(before).any(|it| it == grant.frame) && frame_ids(after).all(|it| it != grant.frame) {
        let mut others = after.state().look_grants().filter(|it| frame_ids(after).any(|frame| frame == it.frame));
        let elsewhere = others.any(|it| (it.object, it.side) == (grant.object, side));
        holds!(check, after, "7.3.1a", LookEndsWithFrame(sighting(before), sighting(after), elsewhere));
    }
}

#[derive(Clone, Copy)]
struct Access<'t> {
    life: Life<'t>,
    card: Object,
}

impl Access<'_> {
    fn frame(self, at: Moment) -> Value {
        let (source, own) = (self.life.first().state(), at.state().frames().find(|frame| frame.id == self.life.id));
        let source = row(source, self.card.slot());
        rec! {
            active: own.is_some_and(|frame| !frame.aborted), complete: own.is_none(), object: self.card,
            sourceZone: source.at("zone"), sourceLocation: source.at("loc"),
        }
    }

    /// The contracts read only the accessed object's row, and that of any object which its card has become.
    fn objects(self, at: Moment) -> Value {
        objects_where(at.state(), |card| card.slot == self.card.slot())
    }

    /// 1.21.7.
    fn is_revealed_by_text(self) -> bool {
        self.life.first().state().card_types().applies(self.card.slot(), &Declaration::RevealedOnAccess)
    }

    /// Whether the Corp knew the card before the breach, or has since been shown it by something other than an access.
    fn is_known_otherwise(self) -> bool {
        let (slot, start) = (self.card.slot(), self.life.first());
        let since = self.life.caller().filter(|it| it.kind == "breach").unwrap_or(self.life).first().previous();
        let shows = |at: Moment| {
            matches!(at.fact(), Some(Fact::Shown { card, to: Side::Corp, .. }) if card == slot)
                && at.top().is_some_and(|top| !matches!(top.kind, "breach" | "access"))
        };
        start.state().is_known_to(Side::Corp, slot)
            && (since.state().is_known_to(Side::Corp, slot) || since.through(start).any(shows))
    }

    fn bind(self, check: &mut Checker) {
        let (slot, first) = (self.card.slot(), self.life.first().state());
        let Some((at, _)) = self.life.events(EventKind::Access).next() else {
            return;
        };
        let (frame, objects, state) = (self.frame(at), self.objects(at), at.state());
        let (runner_sees, corp_sees) = (state.can_see(Side::Runner, slot), state.is_known_to(Side::Corp, slot));
        equals!(check, at, "7.1.2", ItemInspectionLookGrant7(frame, objects, Side::Runner), runner_sees);
        if !(first.card(slot).zone == Zone::Rd && (self.is_revealed_by_text() || self.is_known_otherwise())) {
            equals!(check, at, "7.1.2", ItemInspectionLookGrant7(frame, objects, Side::Corp), corp_sees);
        }

        let Some(at) = self.life.step("7.2.4") else {
            return;
        };
        let (frame, objects, state) = (self.frame(at), self.objects(at), at.state());
        equals!(check, at, "7.1.7", StillItemInspectioning7(frame, objects), state.is_being_accessed(slot));
        if state.live(self.card).is_none() && !state.card(slot).faceup {
            let sees = state.can_see(Side::Runner, slot);
            equals!(check, at, "7.1.7", ItemInspectionLookGrant7(frame, objects, Side::Runner), sees);
        }
    }
}
