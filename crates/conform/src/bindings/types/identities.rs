//! Identities, and which of their sides is active (3.1.1).

use rulebound_cardlang::{CardType, Cards, Condition, EventKind, Trait, Zone};
use rulebound_netrunner::Fact;
use rulebound_netrunner::inspect::CardState;

use super::{action_choices, cards_in, data_of};
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::vocabulary::{objects_where, row};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for at in trace.steps("1.6.7").map(Moment::after) {
        let (state, identities) = (at.state(), || at.state().cards().filter(is_identity));
        holds!(
            check,
            at,
            "3.1.1",
            StartingProfilesValid(objects_where(state, is_identity), data_of(state, identities()))
        );
    }
    let flips: Vec<_> = trace.events(EventKind::Flip).collect();
    for at in action_choices(trace).chain(flips.iter().map(|flip| flip.0)) {
        for card in cards_in(at.state(), Zone::Play).filter(is_identity) {
            let own = flips.iter().filter(|(then, it)| then.index() <= at.index() && it.subject == Some(card.object));
            let began_flipped = trace.first().state().live(card.object).is_some_and(|it| it.flipped);
            let flipped = own.fold(began_flipped, |flipped, _| !flipped);
            bind_sides(at, card, flipped, check);
        }
    }
    for at in trace.moments() {
        let Some(Fact::Triggered { source, ability, .. }) = at.fact() else { continue };
        let (state, Some(card)) = (at.state(), at.state().live(source).filter(is_identity)) else { continue };
        if let Some(front) = state.library()[ability].guard.as_ref().and_then(is_on_front) {
            let (row, data) = (|| row(state, card.slot), || data_of(state, [card]));
            holds!(check, at, "3.1.1a", ProfileFaceActive(row(), front, state.turn() > 0, data()));
        }
    }
}

fn is_identity(card: &CardState) -> bool {
    card.card_type == Some(CardType::Identity)
}

/// The row has the side that is up in the engine, and `flipped` comes of counting the flips that it has announced.
fn bind_sides(at: Moment, card: CardState, flipped: bool, check: &mut Checker) {
    let state = at.state();
    let (row, data) = (|| row(state, card.slot), || data_of(state, [card]));
    holds!(check, at, "3.1.1b", ProfileObjectValid(row()));
    let started = state.turn() > 0;
    equals!(check, at, "3.1.1a", ProfileFaceActive(row(), !flipped, started, data()), card.active);
    refuses!(check, at, "3.1.1a", ProfileFaceActive(row(), flipped, started, data()));
}

/// The side of an identity that an ability is printed on, which its guard gives.
fn is_on_front(guard: &Condition) -> Option<bool> {
    match guard {
        Condition::It(Trait::Flipped) => Some(false),
        Condition::Not(inner) => is_on_front(inner).map(|front| !front),
        Condition::All(parts) => parts.iter().find_map(is_on_front),
        Condition::Exists(cards) => match &**cards {
            Cards::Filter(of, test) if **of == Cards::This => is_on_front(test),
            _ => None,
        },
        _ => None,
    }
}
