//! TypeContracts: the card types (chapter 3).

mod agendas;
mod identities;
mod installs;
mod interfaces;
mod limits;
mod memory;
mod plays;
mod printed;
mod retention;
mod rezzes;
mod strength;
mod trashing;

use rulebound_cardlang::{EventKind, Side, Subtype, Zone};
use rulebound_netrunner::inspect::{CardState, Inspector};
use rulebound_netrunner::{Object, Question};
use strum::VariantArray;

use crate::bindings::payments::is_paid_in_full;
use crate::bindings::{Family, Unreachable};
use crate::trace::{Life, Moment, Trace};
use crate::value::{Value, fun, set};
use crate::vocabulary::objects_where;

pub const FAMILY: Family = Family {
    name: "types",
    bindings: &[
        agendas::bind,
        identities::bind,
        installs::bind,
        interfaces::bind,
        limits::bind,
        memory::bind,
        plays::bind,
        printed::bind,
        retention::bind,
        rezzes::bind,
        strength::bind,
        trashing::bind,
    ],
    budgets: &[
        ("CentralRootCardTypeValid", 2),
        ("ObjectiveFacilityRootLimit", 2),
        ("PlayedTypeNotDeployed", 2),
        ("ProfileFaceActive", 2),
        ("ProtectingCardTypeValid", 2),
        ("RegionMoveSwapGate", 4),
        ("TechniqueCapacityDemand", 2),
    ],
    unreachable: &[
        Unreachable {
            operator: "BarrierTermRefersToType",
            reason: "It is about wording: two terms for ice mean the same (3.4.1).",
        },
        Unreachable {
            operator: "EquipmentTermRefersToType",
            reason: "It is about wording: two terms for hardware mean the same (3.8.1).",
        },
        Unreachable {
            operator: "BarrierProtectionLayout",
            reason: "It says how ice is laid out on a physical table (3.4.2a). StandardBarrierInsertion checks the order.",
        },
        Unreachable {
            operator: "ProfileTargetSiteSpecimen0139",
            reason: "It says which card marks the place of HQ on a physical table (3.1.4).",
        },
    ],
    disagreements: &[],
};

/// The moments at which a player picks an action. No ability is half resolved then, so every limit must hold.
fn action_choices(trace: &Trace) -> impl Iterator<Item = Moment<'_>> {
    trace.decisions().map(|(at, ..)| at).filter(|&at| asks(at, Question::Action))
}

fn asks(at: Moment, question: Question) -> bool {
    at.state().asked().is_some_and(|(_, asked)| asked == question)
}

fn cards_in(state: Inspector<'_>, zone: Zone) -> impl Iterator<Item = CardState> {
    state.pile(zone).iter().map(move |&slot| state.card(slot))
}

/// The part of `objects` that is in the play area.
fn objects_in_play(state: Inspector) -> Value {
    objects_where(state, |card| card.zone == Zone::Play)
}

/// The part of `cardData` for these cards.
fn data_of(state: Inspector, cards: impl IntoIterator<Item = CardState>) -> Value {
    fun(cards.into_iter().map(|card| (card.slot, printed::figures(state.printed(card.slot)))))
}

/// The subtypes that a card has now.
fn subtypes(state: Inspector, card: CardState) -> Value {
    set(Subtype::VARIANTS.iter().filter(|&&subtype| state.has_subtype(card.slot, subtype)))
}

/// The cards trashed from one moment to another, as the objects that they were at the first.
fn trashed(from: Moment, to: Moment) -> Vec<Object> {
    let subjects = from.through(to).filter_map(|at| at.event_of(EventKind::Trash)?.subject);
    subjects.map(|card| from.state().card(card.slot()).object).collect()
}

/// The payment that a frame called for, and the first moment at which it has its receipt.
fn payment(life: Life<'_>) -> Option<(Life<'_>, Moment<'_>)> {
    let payment = life.children().find(|child| child.kind == "payment")?;
    let paid = |at: &Moment| at.state().receipt(payment.id).is_some_and(|receipt| receipt.opportunity == life.id);
    Some((payment, payment.moments().find(paid)?))
}

fn is_paid_for(life: Life, payer: Side) -> bool {
    payment(life).is_some_and(|(payment, _)| is_paid_in_full(payment, payer))
}

/// For the checkpoint that begins here, the moment by which abilities are pending (10.3.1a). The engine skips the steps
/// that it finds needless, so this begins step b only if something is to expire.
fn after_pending(checkpoint: Moment<'_>) -> Option<Moment<'_>> {
    let marking = checkpoint.later().find(|at| at.rule().is_some()).filter(|at| at.begins("10.3.1a"));
    marking.map(Moment::end_of_step).or_else(|| checkpoint.later().next())
}
