//! Where each type of card is installed, what that costs, and how the card then lies.

use rulebound_cardlang::{AbilityKind, CardType, Depth, EventKind, Side, Subtype, Zone};
use rulebound_core::Game;
use rulebound_netrunner::inspect::{CardState, Inspector, Location};
use rulebound_netrunner::{Event, Move, Object, Question, Server, seat_of};

use super::{action_choices, asks, cards_in, is_paid_for, objects_in_play, payment, trashed};
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace};
use crate::value::{Function, NO_VALUE, Value, fun, seq, set};
use crate::vocabulary::{row, server_kind};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for (at, event) in trace.events(EventKind::Install) {
        let Some(card) = event.subject.and_then(|card| at.state().live(card)) else { continue };
        if card.is_condition_counter {
            bind_conversion(at, card, check);
        } else {
            bind_arrival(at, event, card, check);
        }
    }
    for life in trace.frames("install") {
        bind_sites(life, check);
        bind_price(life, check);
        bind_root(life, check);
        bind_ice_order(life, check);
    }
    for at in action_choices(trace) {
        let hand = cards_in(at.state(), Zone::hand(at.state().active_side()));
        hand.for_each(|card| bind_prospect(at, card, check));
    }
}

fn destination(location: Location) -> Value {
    let (area, server) = match location {
        Location::Root(server) => ("Root", Some(server)),
        Location::Ice(server) => ("Protecting", Some(server)),
        _ => (NO_VALUE, None),
    };
    rec! { zone: Zone::Play, area, targetSite: server, targetSiteKind: server.map(server_kind) }
}

/// The contracts' `deploying`: the cards that are bound for a place and not yet installed.
pub(super) fn staged(at: Moment) -> Value {
    let state = at.state();
    let installs = state.frames().filter_map(|frame| {
        let latest = at.trace().life(frame.id)?.own_moments().rfind(|own| own.index() <= at.index())?;
        latest.state().card_types().installing()
    });
    fun(installs.filter_map(|(card, bound_for)| {
        let card = state.live(card).filter(|card| card.location == Location::Staging)?;
        Some((card.object, row(state, card.slot).with("destination", destination(bound_for))))
    }))
}

/// Whether a Corp card of this type can be in a place.
fn bind_location(at: Moment, actor: Option<Side>, kind: CardType, place: Location, allowed: bool, check: &mut Checker) {
    let to = || destination(place);
    match kind {
        CardType::Agenda => equals!(check, at, "3.2.1", ObjectiveDeployTypeLocation(actor, kind, to()), allowed),
        CardType::Asset => equals!(check, at, "3.3.1", FacilityDeployTypeLocation(actor, kind, to()), allowed),
        CardType::Ice => equals!(check, at, "3.4.2", BarrierDeployTypeLocation(actor, kind, to()), allowed),
        CardType::Upgrade => equals!(check, at, "3.6.1", UpgradeDeployTypeLocation(actor, kind, to()), allowed),
        _ => {}
    }
}

fn bind_arrival(at: Moment, event: Event, card: CardState, check: &mut Checker) {
    let (Some(kind), row) = (card.card_type, || row(at.state(), card.slot)) else { return };
    // A card that hosts others makes its own exception (1.13.6a).
    if card.host().is_none() {
        bind_location(at, event.actor, kind, card.location, true, check);
    }
    match (kind, at.top().filter(|top| top.kind == "install")) {
        (CardType::Asset, _) => holds!(check, at, "3.3.2", FacilityDeploymentPost(row())),
        (CardType::Ice, _) => holds!(check, at, "3.4.3", BarrierDeploymentPost(row())),
        (CardType::Upgrade, _) => holds!(check, at, "3.6.3", UpgradeDeploymentPost(row())),
        (_, Some(life)) if card.owner == Side::Runner && life.before().is_some() => {
            let called_for = life.caller().is_some_and(|caller| ["action", "resolve"].contains(&caller.kind));
            let allowed = called_for && !at.state().frames().any(|frame| frame.id == life.id && frame.aborted);
            holds!(
                check,
                at,
                "3.8.3",
                SideBPaidDeployPost(row(), event.actor, kind, is_paid_for(life, Side::Runner), allowed)
            );
        }
        _ => {}
    }
}

/// 3.5.1a, 3.7.1a.
fn bind_conversion(at: Moment, counter: CardState, check: &mut Checker) {
    let (before, slot) = (at.before().state(), counter.slot);
    let resolving = before.card_types().resolving();
    let route = if resolving.is_some_and(|(source, _)| source == counter.object) { "OwnConversion" } else { "Effect" };
    let own_ability = resolving.is_some_and(|(_, ability)| {
        before.printed(slot).abilities.contains(&ability) && before.library()[ability].kind == AbilityKind::Play
    });
    bind_condition_gate(at, before, counter, (route, own_ability), true, check);
    let source = resolving.map(|(source, _)| source.slot());
    holds!(check, at, "10.1.4", ConditionCounterPost(source, row(at.state(), slot)));
}

fn bind_condition_gate(
    at: Moment,
    state: Inspector,
    card: CardState,
    how: (&str, bool),
    allowed: bool,
    check: &mut Checker,
) {
    let (row, (route, own_ability)) = (|| row(state, card.slot), how);
    match card.owner {
        Side::Corp => {
            equals!(check, at, "3.5.1a", ConditionOperationSelfDeployGate(row(), route, own_ability), allowed)
        }
        Side::Runner => equals!(check, at, "3.7.1a", ConditionEventSelfDeployGate(row(), route, own_ability), allowed),
    }
}

/// Whether the engine would let a card be installed from the hand.
fn bind_prospect(at: Moment, card: CardState, check: &mut Checker) {
    /// A cost, a prohibition, the card's own condition, and its need for a host.
    const UNRELATED: [&str; 4] = ["1.16.", "1.2.2", "9.3.3b", "1.13.6c"];
    let (state, objection) = (at.state(), || at.state().card_types().against_installing(card.slot));
    let has_room = || objection().is_none_or(|rule| UNRELATED.iter().any(|it| rule.starts_with(it)));
    let count = || 1 + cards_in(state, Zone::Play).filter(|it| it.installed && it.card_type == card.card_type).count();
    match card.card_type {
        Some(CardType::Hardware) => equals!(check, at, "3.8.4", StandardEquipmentCountAllowed(count()), has_room()),
        Some(CardType::Resource) => equals!(check, at, "3.10.3", StandardResourceCountAllowed(count()), has_room()),
        _ if state.has_subtype(card.slot, Subtype::Condition) => {
            bind_condition_gate(at, state, card, ("BasicAction", false), objection().is_none(), check);
        }
        _ => {}
    }
}

/// The first question of a kind that an install asks, with its card and destination.
fn first_question(life: Life<'_>, question: Question) -> Option<(Moment<'_>, CardState, Location)> {
    let at = life.own_moments().find(|&at| asks(at, question))?;
    let (card, bound_for) = at.state().card_types().installing()?;
    Some((at, at.state().live(card)?, bound_for))
}

/// The servers that are offered, and the central ones that are not.
fn bind_sites(life: Life, check: &mut Checker) {
    let Some((at, card, _)) = first_question(life, Question::InstallSite) else { return };
    let Some(kind) = card.card_type else { return };
    for &server in at.state().servers() {
        let offered = at.game().options(seat_of(card.owner)).contains(&Move::Server(server));
        let place = if kind == CardType::Ice { Location::Ice(server) } else { Location::Root(server) };
        // A cost or a card's text may rule out other servers too.
        if offered || (!server.is_remote() && matches!(kind, CardType::Agenda | CardType::Asset)) {
            bind_location(at, Some(card.owner), kind, place, offered, check);
        }
    }
}

fn protecting(state: Inspector, server: Server) -> Value {
    seq(state.positions().filter(|position| position.server == server).filter_map(|position| position.ice))
}

/// 3.4.6.
fn bind_price(life: Life, check: &mut Checker) {
    let (Some(at), Some((payment, _))) = (life.step("8.5.16d"), payment(life)) else { return };
    let Some((card, bound_for)) = at.state().card_types().installing() else { return };
    let (Location::Root(server) | Location::Ice(server)) = bound_for else { return };
    let inherent = payment.first().state().card_types().price_parts().and_then(|parts| parts.inherent);
    let kind = at.state().printed(card.slot()).card_type;
    equals!(check, at, "3.4.6", SideAHasInherentDeployCost(kind), inherent.is_some());
    if kind == CardType::Ice {
        let cost = rec! { applicable: true, exists: inherent.is_some(), amount: inherent };
        equals!(check, at, "3.4.6", BarrierDeployResourceUnitCost(protecting(at.state(), server)), cost);
    }
}

/// 3.4.2b.
fn bind_ice_order(life: Life, check: &mut Checker) {
    let (Some(before), Some(after)) = (life.step("8.5.16e"), life.step("8.5.16f")) else { return };
    let wording = life.first().state().install_wording();
    let is_usual = wording.depth == Depth::Outermost && wording.inward_from.is_none() && wording.vacated.is_none();
    if let Some((ice, Location::Ice(server))) = before.state().card_types().installing().filter(|_| is_usual) {
        let order = |at: Moment| protecting(at.state(), server);
        holds!(check, after, "3.4.2b", StandardBarrierInsertion(order(before), order(after), ice));
    }
}

/// What must be trashed to make way in a root, and what need not (3.6.2, 3.6.5).
fn bind_root(life: Life, check: &mut Checker) {
    let (Some(at), Some(cleared)) = (life.step("8.5.16c"), life.step("8.5.16d")) else { return };
    let state = at.state();
    let Some((card, place @ Location::Root(server))) = state.card_types().installing() else { return };
    let root = || cards_in(state, Zone::Play).filter(move |other| other.location == place);
    let is_region = |card: &Object| state.has_subtype(card.slot(), Subtype::Region);
    if is_region(&card) {
        let (old, gone) = (set(root().map(|it| it.object).filter(is_region)), trashed(at, cleared));
        let (new, regions_gone) = (row(state, card.slot()), set(gone.iter().copied().filter(is_region)));
        let objects = objects_in_play(state);
        equals!(check, at, "3.6.5d", RegionRequiredOldRetire(objects, card, new, destination(place)), regions_gone);
        holds!(check, cleared, "3.6.5d", RegionReplacementRetireSatisfied(old, set(&gone)));
        holds!(check, cleared, "3.6.5b", RegionRootLimit(objects_in_play(cleared.state()), staged(cleared), server));
    } else if let Some((asked, new, _)) = first_question(life, Question::TrashLike)
        && new.card_type == Some(CardType::Upgrade)
    {
        let count = 1 + root().filter(|other| other.card_type == new.card_type).count();
        let may_keep_all = asked.game().options(seat_of(Side::Corp)).contains(&Move::Pass);
        equals!(check, asked, "3.6.2", StandardUpgradeCountAllowed(count), may_keep_all);
    }
}
