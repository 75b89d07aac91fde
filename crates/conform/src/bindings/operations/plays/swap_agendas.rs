//! Swapping agendas between score areas (8.8.4c).
//!
//! The relation takes counters for hosted objects that follow their agenda, and `marks` for something lost on the way.
//! So here each kind of counter on a scored card is an object of its own.

use rulebound_cardlang::Counter;
use rulebound_netrunner::Object;
use rulebound_netrunner::inspect::{CardState, Inspector};
use strum::VariantArray;

use super::history::{ids, remembered};
use super::swap::Swap;
use crate::check::Checker;
use crate::value::{Function, NO_VALUE, Tla, Value};
use crate::vocabulary::{id, objects_of, successors, used_ids};

/// Above the id of any card.
const FIRST_COUNTER: usize = 1 << 40;

impl Swap<'_> {
    pub fn agendas(self, check: &mut Checker) {
        let Self { before, after, a, b } = self;
        let (earlier, later) = (before.state(), after.state());
        let (was, is) = (earlier.cards().collect::<Vec<_>>(), self.arrivals());
        let mut renewed = successors(earlier, later);
        for (host, kind) in counters(&was).filter(|(host, _)| later.live(host.object).is_none()) {
            renewed = renewed.with(counter_id(host.object, kind), counter_id(later.card(host.slot).object, kind));
        }
        let Value::Set(cards) = used_ids(earlier) else { return };
        let used = cards.iter().cloned().chain(counters(&was).map(|(host, kind)| counter_id(host.object, kind).tla()));
        holds!(
            check,
            after,
            "8.8.4c",
            SwapObjectiveFamilies8(
                with_counters(earlier, &was),
                with_counters(later, &is),
                a,
                b,
                renewed,
                crate::value::set(used),
                self.destination_checks(),
                self.id(),
                ids(&remembered(before)),
                self.events()
            )
        );
    }
}

fn counters(cards: &[CardState]) -> impl Iterator<Item = (CardState, Counter)> {
    let scored = cards.iter().copied().filter(|card| card.zone.is_scored());
    scored.flat_map(|card| Counter::VARIANTS.iter().map(move |&kind| (card, kind))).filter(|it| it.0.count(it.1) != 0)
}

fn counter_id(host: Object, kind: Counter) -> usize {
    FIRST_COUNTER + id(host) * Counter::VARIANTS.len() + kind as usize
}

fn with_counters(state: Inspector, cards: &[CardState]) -> Value {
    counters(cards).fold(objects_of(state, cards.iter().copied()), |objects, (host, kind)| {
        let pile = rec! {
            form: "Counter", kind: kind.word(), amount: host.count(kind), zone: host.zone,
            loc: seq!["Host", host.object], area: "Hosted", targetSite: NO_VALUE, targetSiteKind: NO_VALUE,
            position: NO_VALUE, host: host.object, deployed: false, activated: false, marks: set![],
        };
        objects
            .with(host.object, objects.at(host.object).with("marks", set![]))
            .with(counter_id(host.object, kind), pile)
    })
}
