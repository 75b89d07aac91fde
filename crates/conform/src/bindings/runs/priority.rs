//! Who has priority in each kind of window, and what they may do with it (9.2).

use std::collections::BTreeMap;

use rulebound_cardlang::{AbilityKind, CardType, Side, Timing};
use rulebound_netrunner::inspect::{Inspector, PendingInstance};
use rulebound_netrunner::{Move, Question, Slot};

use super::is_rest;
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{Tla, Value, seq, set};

pub fn bind(trace: &Trace, check: &mut Checker) {
    let mut reactions = BTreeMap::<u32, Vec<_>>::new();
    for (at, side, choice) in trace.decisions() {
        let (Some((_, question)), Some(window)) = (at.state().asked(), at.top()) else {
            continue;
        };
        match question {
            Question::Reaction => {
                reactions.entry(window.id).or_default().push((at, side, choice));
                bind_reaction_offer(check, at, side, window);
            }
            Question::PaidWindow | Question::Action | Question::MidAccess => {
                bind_options(check, at, side, question, window);
            }
            _ => continue,
        }
        bind_checkpoint_before(check, at, question, window.id);
    }
    for answers in reactions.values() {
        let (at, history) = (answers[0].0, answers.iter().map(|it| turn_taken(it.1, it.2 == Move::Pass)));
        let both = answers.iter().any(|it| it.1 != answers[0].1);
        if check.due_at("ReactionWindowPriority", ("", both.into())) {
            let arguments = arguments![at.state().active_side(), seq(history)];
            check.equals(at, "9.2.8b", "ReactionWindowPriority", &arguments, &true.tla());
        }
    }
    for window in trace.lives().filter(|life| matches!(life.kind, "paid_window" | "interrupt_window")) {
        bind_exchange(check, window);
    }
}

fn turn_taken(player: Side, passed: bool) -> Value {
    rec! { player, passed }
}

/// 9.2.7a, 9.2.9c.
fn bind_exchange(check: &mut Checker, window: Life) {
    let (Some(_), Some(gone)) = (window.before(), window.after()) else {
        return;
    };
    // The end of a run or of the action phase closes a window with no pass (5.4.3b, 6.8.2a).
    let aborted = window.last().state().frames().any(|frame| frame.id == window.id && frame.aborted);
    if aborted || window.last().before().through(gone).any(|moment| moment.begins("5.4.3")) {
        return;
    }
    let mut history = Vec::new();
    for at in window.own_moments() {
        let holder = at.state().interrupt_priority(window.id);
        match (at.what(), holder) {
            (What::Answer(side, choice), _) if holder.is_some() || window.kind == "paid_window" => {
                history.push((side, choice == Move::Pass));
            }
            // In an interrupt window, a player with nothing to trigger passes unasked.
            (What::Rest, Some(side)) if at.state().asked().is_none() => {
                let next = at.after();
                if next.index() > at.index() && next.state().interrupt_priority(window.id) != holder {
                    history.push((side, true));
                }
            }
            _ => {}
        }
    }
    if check.due_at("priority", (window.kind, history.len().min(6) as u32)) {
        let history = seq(history.into_iter().map(|(side, passed)| turn_taken(side, passed)));
        let rule = if window.kind == "paid_window" { "9.2.7a" } else { "9.2.9c" };
        let arguments = arguments![window.first().state().active_side(), history];
        check.equals(window.last(), rule, "PriorityExchanged", &arguments, &true.tla());
    }
}

fn bind_reaction_offer(check: &mut Checker, at: Moment, side: Side, window: Life) {
    let state = at.state();
    // A pass stands for triggering each instance that would do nothing (9.6.5d), so the player who has passed is rid
    // of those that were dormant earlier.
    let is_idle = |it: PendingInstance| {
        let mut earlier = window.own_moments().take_while(|moment| moment.index() < at.index());
        let was_dormant = |then: Moment| then.state().pending_instances().any(|was| was.id == it.id && was.dormant);
        it.dormant || (it.controller != side && earlier.any(was_dormant))
    };
    let pending = state.pending_instances().filter(|pending| pending.window == window.id);
    let pending = pending
        .map(|it| rec! { controller: it.controller, mandatory: !state.library()[it.ability].optional && !is_idle(it) });
    let may_pass = || state.options_with_cards().iter().any(|option| option.0 == Move::Pass);
    holds!(check, at, "9.2.8e", ReactionOfferValid(state.active_side(), side, set(pending), may_pass()));
}

fn option_kind(state: Inspector, choice: Move, card: Option<Slot>) -> &'static str {
    let awaits_approach = |card| state.card(card).card_type == Some(CardType::Ice) && !state.is_rezzable_by_text(card);
    match choice {
        Move::Pass => "Pass",
        Move::Rez(_) if card.is_some_and(awaits_approach) => "RezIce",
        Move::Rez(_) => "Rez",
        Move::Score(_) => "Score",
        Move::Steal => "Steal",
        Move::TrashAccessed => "MidAccessAbility",
        Move::Use { ability, .. } => match &state.library()[ability].kind {
            AbilityKind::Paid { timing: Timing::Action, .. } => "Action",
            AbilityKind::Paid { timing: Timing::Access, .. } => "MidAccessAbility",
            AbilityKind::Paid { timing: Timing::Window | Timing::Interface(_), .. } => "PaidAbility",
            _ => "Interrupt",
        },
        _ => "Action",
    }
}

fn bind_options(check: &mut Checker, at: Moment, side: Side, question: Question, window: Life) {
    let owner = if question == Question::PaidWindow { window.caller_id } else { window.id };
    let of_structure = |rule: &&str| ["5.6.", "5.7.", "6.9.", "7.2."].iter().any(|section| rule.starts_with(section));
    let own_step =
        |moment: Moment| moment.rule().filter(of_structure).filter(|_| moment.top().is_some_and(|it| it.id == owner));
    let Some(step) = at.earlier().find_map(own_step) else {
        return;
    };
    let state = at.state();
    let kinds: Vec<_> = state.options_with_cards().into_iter().map(|it| option_kind(state, it.0, it.1)).collect();
    // Each mixture of options at each step has its own count.
    let mixture = kinds.iter().fold(side as u32, |bits, kind| bits | 2 << (kind.len() % 24));
    if check.due_at("priority", (step, mixture)) {
        let arguments = arguments![format!("{question:?}"), step, state.active_side(), side, set(kinds)];
        check.equals(at, question.rule(), "PriorityOptionsValid", &arguments, &true.tla());
    }
}

/// 9.2.4e.
fn bind_checkpoint_before(check: &mut Checker, at: Moment, question: Question, window: u32) {
    let mut since = Vec::new();
    for moment in at.earlier().filter(|moment| !is_rest(moment)) {
        let top = moment.state().frames().next_back();
        if moment.begins("10.3.1") {
            since.push("Checkpoint");
            break;
        } else if matches!(moment.what(), What::Answer(..)) && top.is_some_and(|top| top.id == window) {
            let asked = moment.state().asked().map(|asked| asked.1);
            since.extend((asked == Some(question)).then_some("Priority"));
        } else if moment.event().is_some() && top.is_some_and(|top| top.kind != "checkpoint") {
            since.push("Change");
        }
    }
    // A trace can begin after the checkpoint.
    if since.last() == Some(&"Checkpoint") && check.due_at("priority", (question.rule(), since.len() as u32)) {
        check.equals(at, "9.2.4e", "CheckpointPrecedesPriority", &arguments![seq(since.iter().rev())], &true.tla());
    }
}
