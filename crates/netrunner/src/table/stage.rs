//! The step of the timing structures (5.6, 5.7, 6.9) that a waiting game is in.

use rulebound_cardlang::Side;
use rulebound_core::table::Stage;

use crate::run::breach::Breach;
use crate::state::Board;
use crate::turn::{Step, Turn};
use crate::windows::paid::{PaidWindow, Window};
use crate::{Phase, Question};

/// A phase, a step in it, and the step's rule.
type Place = (&'static str, &'static str, &'static str);

pub(super) fn of(board: &Board) -> Stage {
    let opening = ("Set-up", "keep a hand or take a mulligan", Question::Mulligan.rule());
    let (phase, step, rule) = in_breach(board).or_else(|| in_run(board)).or_else(|| in_turn(board)).unwrap_or(opening);
    Stage { turn: board.turn, phase, step, rule }
}

fn in_breach(board: &Board) -> Option<Place> {
    board.frames::<Breach>().next()?;
    Some(if board.accessed().is_some() {
        ("Breach", "access a card", "7.2")
    } else {
        ("Breach", "choose a card", "7.5")
    })
}

fn in_run(board: &Board) -> Option<Place> {
    let (phase, step, rule) = match board.running()?.phase {
        Phase::Initiation => ("Run: initiation", "the run begins", "6.9.1"),
        Phase::Approach => ("Run: approach", "approach the ice", "6.9.2"),
        Phase::Encounter => ("Run: encounter", "encounter the ice", "6.9.3"),
        Phase::Movement => ("Run: movement", "move on or jack out", "6.9.4"),
        Phase::Success => ("Run: success", "the run succeeds", "6.9.5"),
        Phase::Ends | Phase::Over => ("Run: end", "the run ends", "6.9.6"),
    };
    let window = match board.frames::<PaidWindow>().next().map(|(_, window)| window.kind) {
        Some(Window::Initiation) => "6.9.1e",
        Some(Window::Approach) => "6.9.2b",
        Some(Window::Encounter) => "6.9.3b",
        Some(Window::Passed) => "6.9.4b",
        Some(Window::Movement) => "6.9.4e",
        _ => return Some((phase, step, rule)),
    };
    Some((phase, "paid ability window", window))
}

fn in_turn(board: &Board) -> Option<Place> {
    let corp = board.active_side == Side::Corp;
    // The frame holds the step that comes next.
    let step = match board.frames::<Turn>().next()?.1.step {
        Step::OpeningWindow => Step::GainClicks,
        Step::Refill => Step::OpeningWindow,
        Step::Begin => Step::Refill,
        Step::MandatoryDraw => Step::Begin,
        Step::DrawPhaseDone => Step::MandatoryDraw,
        Step::ActionWindow if !corp && board.actions.is_empty() => Step::Begin,
        Step::TakeAction => Step::ActionWindow,
        Step::Return => Step::TakeAction,
        Step::ActionPhaseDone => Step::ActionPhaseEnds,
        Step::ClosingWindow => Step::Discard,
        Step::LoseClicks => Step::ClosingWindow,
        Step::End => Step::LoseClicks,
        Step::HandOver => Step::End,
        same => same,
    };
    let phase = match step {
        _ if corp && step < Step::ActionWindow => "Draw phase",
        _ if step < Step::Discard => "Action phase",
        _ => "Discard phase",
    };
    let (rules, what) = step.describe();
    Some((phase, what, rules[board.active_side as usize]))
}
