//! The steps of breaches and accesses, and the choice among candidates (7.2 to 7.5).

use rulebound_cardlang::{CardType, EventKind, Procedure, Side, Zone};
use rulebound_core::Game;
use rulebound_netrunner::inspect::{CardState, Inspector, Location};
use rulebound_netrunner::{Move, Object, Server, Slot, seat_of};

use crate::check::Checker;
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{Tla, Value, fun, seq, set};
use crate::vocabulary::id;

pub fn bind(trace: &Trace, check: &mut Checker) {
    for life in trace.frames("breach").filter(|life| life.before().is_some()) {
        bind_breach(check, life);
    }
    for life in trace.frames("access").filter(|life| life.before().is_some()) {
        bind_access(check, life);
    }
}

fn own_steps<'t>(life: Life<'t>, section: &str) -> Vec<(Moment<'t>, &'static str)> {
    life.own_moments().filter_map(|at| Some((at, at.rule().filter(|rule| rule.starts_with(section))?))).collect()
}

/// Whether an effect has ended the run, and so this part of it (6.1.4a).
fn has_ended(life: Life, at: Moment) -> bool {
    // With no run, only an encounter that began before it takes it along (6.1.4b).
    let reaches = |at: Moment| at.within("running").or(at.within("encounter")).is_some_and(|it| it.id < life.id);
    let ends = |at: Moment| at.event().is_some_and(|it| matches!(it.kind, EventKind::EndRun | EventKind::JackOut));
    life.first().through(at).any(|moment| ends(moment) && reaches(moment))
}

fn bind_breach(check: &mut Checker, life: Life) {
    let steps = own_steps(life, "7.5.");
    for pair in steps.windows(2) {
        let [(from, rule), (to, next)] = *pair else {
            continue;
        };
        let Some(server) = to.state().breach_progress(life.id).map(|it| it.server) else {
            continue;
        };
        let answer = from.through(to).find(|it| matches!(it.what(), What::Answer(..))).filter(|_| rule == "7.5.4");
        let ended = has_ended(life, to);
        let kind = Server::CENTRAL.iter().position(|&central| central == server).unwrap_or(3) as u32;
        let case = 4 * kind + 2 * u32::from(ended) + u32::from(answer.is_some());
        if !check.due_at("step of a breach", (rule, case)) {
            continue;
        }
        let mut holds = |rule, name, arguments: &[_]| check.equals(to, rule, name, arguments, &true.tla());
        holds(rule, "BreachStepAdvance", &arguments![rule, next, ended, answer.is_some()]);
        if rule == "7.5.3" {
            let limit = to.state().breach_progress(life.id).map(|it| it.limit);
            let resolved = life.first().through(to).any(|at| at.begins("9.1.2"));
            holds("7.3.5", "BreachLimitFixed", &arguments![server.word(), limit, resolved]);
        }
        if let Some(answer) = answer {
            let before = breach(answer.state(), life.id);
            holds(
                "7.3.4a",
                "CandidateOfferValid",
                &arguments![before, options(answer), likeness(answer.state(), server)],
            );
            let accessed = to.after().top().and_then(|top| to.after().state().object_of_access(top.id));
            let (after, accessed) = (breach(to.state(), life.id), accessed.map_or(0, id));
            holds("7.3.4", "CandidateChosen", &arguments![before, after, named(answer).map_or(0, id), accessed]);
        } else if next == "7.5.7" && !ended {
            holds("7.3.4", "BreachExhausted", &arguments![breach(to.state(), life.id)]);
        }
    }
}

/// The card behind the option that is chosen here.
fn named(answer: Moment) -> Option<Object> {
    let What::Answer(_, choice) = answer.what() else { return None };
    let card = answer.state().options_with_cards().into_iter().find(|option| option.0 == choice)?.1?;
    Some(answer.state().card(card).object)
}

fn root(state: Inspector, server: Server) -> impl Iterator<Item = CardState> {
    let in_play = state.pile(Zone::Play).iter().map(move |&card| state.card(card));
    in_play.filter(move |card| card.location == Location::Root(server))
}

/// The server's zone, from the top.
fn pile(state: Inspector, server: Server) -> impl Iterator<Item = CardState> {
    server.zone().into_iter().flat_map(move |zone| state.pile(zone).iter().rev()).map(move |&card| state.card(card))
}

fn breach(state: Inspector, frame: u32) -> Value {
    let described = state.breach_progress(frame).map(|it| {
        let all = root(state, it.server).chain(pile(state, it.server));
        let mut in_order: Vec<_> = pile(state, it.server).map(|card| card.object).collect();
        if state.follows(Procedure::AccessFromBottom) {
            in_order.reverse();
        }
        rec! {
            server: it.server.word(), limit: it.limit, chosen: set(&it.passed_over),
            root: set(root(state, it.server).map(|card| card.object)),
            pile: seq(in_order),
            prohibited: set(all.filter(|card| state.access_is_prohibited(card.slot)).map(|card| card.object)),
        }
    });
    described.tla()
}

/// What the Runner can tell each card by: its place in the root, or its face in Archives.
fn likeness(state: Inspector, server: Server) -> Value {
    let in_root = root(state, server).map(|card| (card.object, id(card.object).to_string()));
    let face = |card: CardState| match state.is_known_to(Side::Runner, card.slot) {
        true => format!("{} {}", state.printed(card.slot).id, card.faceup),
        false => String::new(),
    };
    fun(in_root.chain(pile(state, server).map(|card| (card.object, face(card)))))
}

/// Each option, with the titles of the Corp's cards that turn up in what the Runner is told of it.
fn options(at: Moment) -> Value {
    let (game, state, seat) = (at.game(), at.state(), seat_of(Side::Runner));
    let option = |(choice, card): (Move, Option<Slot>)| {
        let told = (game.label(seat, choice), game.meaning(seat, choice), game.quote(seat, choice).ok());
        let told = serde_json::json!(told).to_string();
        let printed = state.cards().filter(|card| card.owner == Side::Corp).map(|card| state.printed(card.slot));
        let named = printed.filter(|it| told.contains(&*it.title) || told.contains(&format!("\"{}\"", it.id)));
        rec! { object: card.map_or(0, |card| id(state.card(card).object)), titles: set(named.map(|it| &*it.title)) }
    };
    seq(state.options_with_cards().into_iter().map(option))
}

fn bind_access(check: &mut Checker, life: Life) {
    let Some(card) = life.first().state().object_of_access(life.id) else {
        return;
    };
    let first = life.first().state().card(card.slot());
    for pair in own_steps(life, "7.2.").windows(2) {
        let [(from, rule), (to, next)] = *pair else {
            continue;
        };
        let moved = to.state().live(card).is_none_or(|now| now.location != first.location);
        let over = moved || has_ended(life, to);
        let agenda = first.card_type == Some(CardType::Agenda);
        if check.due_at("step of a breach", (rule, u32::from(over) + 2 * u32::from(agenda))) {
            let has_terms = !to.state().printed(card.slot()).restrictions.is_empty();
            let hindered = has_terms || from.through(to).any(|at| at.state().has_price_changes_or_bans());
            let arguments = arguments![rule, next, over, agenda, hindered];
            check.equals(to, rule, "AccessStepAdvance", &arguments, &true.tla());
        }
    }
}
