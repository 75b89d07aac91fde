//! TurnContracts: turns and actions (chapter 5). Cards here are physical cards, since these contracts keep a card's id
//! as it changes zones.

mod actions;
mod basic;
mod forced_end;
mod hands;
mod steps;

use rulebound_cardlang::Side;

use crate::bindings::Family;
use crate::trace::Moment;
use crate::value::{NO_VALUE, Tla, Value, fun};
use crate::vocabulary::{ACTION, code};

pub const FAMILY: Family = Family {
    name: "turns",
    bindings: &[steps::bind, hands::bind, actions::bind, basic::bind, forced_end::bind],
    budgets: &[
        ("step of a turn", 2),
        ("whole turn", 2),
        ("options of an action", 2),
        ("action", 2),
        ("DirectedActionOutsidePhase5", 2),
    ],
    unreachable: &[],
    disagreements: &[],
};

/// `holds!` with no sampling, for an operator that each side has under its own name: `SideA…` and `SideB…`.
macro_rules! side_holds {
    ($check:expr, $at:expr, $rule:expr, $operator:ident($($argument:expr),* $(,)?)) => {{
        let name = $crate::bindings::turns::for_side($at.state().active_side(), stringify!($operator));
        $check.equals($at, $rule, &name, &$crate::arguments![$($argument),*], &$crate::value::Value::Bool(true))
    }};
}
use side_holds;

fn for_side(side: Side, operator: &str) -> String {
    format!("{}{operator}", if side == Side::Corp { "SideA" } else { "SideB" })
}

/// The rule of the turn's step that begins here.
pub(super) fn turn_rule(at: Moment) -> Option<&'static str> {
    at.rule().filter(|rule| rule.starts_with("5.6.") || rule.starts_with("5.7."))
}

/// The step that the turn is in: the latest to begin, or the next if none has.
fn current_step(at: Moment) -> &'static str {
    let mut this_turn = std::iter::once(at).chain(at.earlier()).take_while(|it| it.state().turn() == at.state().turn());
    this_turn.find_map(turn_rule).or(at.state().turn_progress().map(|it| it.next)).unwrap_or(NO_VALUE)
}

fn phase(step: &str) -> &'static str {
    match step.get(..5) {
        Some("5.6.1") => "Draw",
        Some("5.6.2" | "5.7.1") => ACTION,
        Some("5.6.3" | "5.7.2") => "Discard",
        _ => NO_VALUE,
    }
}

/// How many turns a side has formally begun. The engine numbers the Corp's turns 1, 3, 5 and so on.
fn begun_count(at: Moment, side: Side) -> u32 {
    let state = at.state();
    let begun = state.turn().saturating_sub(u32::from(!state.turn_progress().is_some_and(|it| it.has_begun)));
    if side == Side::Corp { begun.div_ceil(2) } else { begun / 2 }
}

/// The contracts' turn frame.
fn turn(at: Moment) -> Value {
    let state = at.state();
    let frame = state.turn_progress().map(|progress| {
        rec! {
            owner: state.active_side(), phase: phase(current_step(at)), id: state.turn(),
            formalBegun: progress.has_begun, formalEnded: progress.has_ended,
            begunCounts: fun(Side::BOTH.map(|side| (side, begun_count(at, side)))),
        }
    });
    frame.tla()
}

/// The frame of `SideAProcedureValid5` and `SideBProcedureValid5`.
fn procedure(at: Moment) -> Value {
    let (step, progress) = (current_step(at), at.state().turn_progress());
    let decision = match (step, progress.map(|it| it.next_name)) {
        ("5.6.2b" | "5.7.1f", Some("Return")) => ACTION,
        ("5.6.2b" | "5.7.1f", Some("ActionPhaseEnds")) => "End",
        _ => NO_VALUE,
    };
    let ended = progress.is_some_and(|it| it.action_phase_has_ended);
    rec! { turn: turn(at), step: code(step), decision, phaseEndMet: ended }
}

fn clicks(at: Moment) -> Value {
    fun(Side::BOTH.map(|side| (side, at.state().clicks(side))))
}

/// Whether nothing is under way above the turn.
fn is_drained(at: Moment) -> bool {
    at.state().frames().count() == 1 && at.state().pending_instances().next().is_none()
}

fn is_forced_to_end(from: Moment, to: Moment) -> bool {
    from.through(to).any(|moment| moment.begins("5.4.3"))
}
