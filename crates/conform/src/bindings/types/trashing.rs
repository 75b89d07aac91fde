//! Paying to trash a card: an accessed one (3.3.3, 3.4.5, 3.5.3, 3.6.4), or a tagged Runner's resource (3.10.4).

use rulebound_cardlang::{CardType, EventKind, Side, Zone};
use rulebound_netrunner::inspect::CardState;
use rulebound_netrunner::{Move, Question};

use super::{action_choices, asks, cards_in, is_paid_for, payment};
use crate::bindings::payments::credits_taken;
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Value, set};
use crate::vocabulary::{ACTION, part, row};

const GATE: &str = "ResourceRetireBasicActionLocalGate";

pub fn bind(trace: &Trace, check: &mut Checker) {
    for (at, event) in trace.events(EventKind::Access) {
        let Some(card) = event.subject.map(|card| at.state().card(card.slot())) else { continue };
        let in_breach = at.top().and_then(|access| access.caller()).is_some_and(|caller| caller.kind == "breach");
        if in_breach && card.card_type == Some(CardType::Ice) {
            holds!(check, at, "3.4.5a", BarrierNormalItemInspectionDeploymentGate(row(at.state(), card.slot)));
        }
    }
    for at in trace.steps("7.2.2") {
        let (state, types) = (at.state(), at.state().card_types());
        let Some(card) = types.accessed() else { continue };
        // A card's text or a lack of credits can still stand in the way.
        let open = !types.against_paying_trash_cost().is_some_and(|rule| rule.starts_with("7.1."));
        let (accessing, cost) = (at.within("access").is_some(), || part(state.printed(card).trash_cost));
        equals!(
            check,
            at,
            "3.3.3",
            ItemInspectionRetireCostOpportunity(Side::Runner, row(state, card), accessing, cost()),
            open
        );
    }
    for (at, side, choice) in trace.decisions() {
        if let Move::TrashResource(reference) = choice
            && let Some(card) = at.state().card_types().meant(side, reference)
        {
            bind_action(at, side, at.state().card(card), check);
        }
    }
    for at in action_choices(trace).filter(|at| at.state().active_side() == Side::Corp) {
        let (state, types) = (at.state(), at.state().card_types());
        let rig = cards_in(state, Zone::Play).filter(|card| card.owner == Side::Runner);
        for card in rig {
            let (row, kinds, tags) = (|| row(state, card.slot), || set(card.card_type), state.tags());
            let gate = || arguments![Side::Corp, row(), kinds(), context(at), tags, true, true];
            // With the cost and every card out of the way, it is open if the engine offers it, and shut if the rule objects.
            let open = match types.against_trashing_resource(card.slot) {
                None if check.due(GATE) => true,
                Some("5.2.6g") if check.due(GATE) => false,
                _ => continue,
            };
            check.equals(at, "3.10.4", GATE, &gate(), &Value::Bool(open));
        }
    }
}

fn bind_action(at: Moment, side: Side, card: CardState, check: &mut Checker) {
    let (state, Some(action)) = (at.state(), at.after().within("action")) else { return };
    let payment = payment(action);
    if payment.is_none() && action.after().is_none() {
        return;
    }
    let (row, kinds) = (row(state, card.slot), set(card.card_type));
    let (paid, allowed) =
        (is_paid_for(action, side), state.card_types().against_trashing_resource(card.slot).is_none());
    holds!(
        check,
        at,
        "3.10.4",
        ResourceRetireBasicActionLocalGate(side, row, kinds, context(at), state.tags(), paid, allowed)
    );
    let spent = payment.map(|(payment, paid)| {
        rec! { actionPoints: state.clicks(side) - paid.state().clicks(side), resourceUnits: credits_taken(payment, side) }
    });
    equals!(check, at, "3.10.4", ResourceRetireBasicCost, spent);
}

fn context(at: Moment) -> Value {
    let side = at.state().active_side();
    rec! { turn: side, phase: asks(at, Question::Action).then_some(ACTION), basicActionAvailable: at.state().clicks(side) > 0 }
}
