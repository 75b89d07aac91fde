//! An action from its cost to its completion (5.2.1, 5.2.2, 5.2.4, 5.2.5).

use rulebound_cardlang::{AbilityId, AbilityKind, CostPart, EventKind, Side, Verb};
use rulebound_netrunner::inspect::{ActionProgress, FrameState, PendingInstance, ReceiptState};
use rulebound_netrunner::{Move, Object, Question};

use super::basic::basic_id;
use super::{current_step, is_drained, is_forced_to_end, phase, turn, turn_rule};
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{NO_VALUE, Tla, Value, seq, set};
use crate::vocabulary::ACTION;

/// The timing structures that an action can start, each with the step that completes it.
const STRUCTURES: [(&str, &str); 4] =
    [("running", "6.9.6d"), ("encounter", "6.9.3e"), ("breach", "7.5.7"), ("access", "7.2.4")];

pub fn bind(trace: &Trace, check: &mut Checker) {
    let actions: Vec<_> = trace.frames("action").filter_map(Action::read).collect();
    for action in &actions {
        if check.due_at("action", (basic_id(action.choice).unwrap_or_default(), 0)) {
            action.bind(check);
        }
    }
    for turn in actions.chunk_by(|a, b| a.chosen.state().turn() == b.chosen.state().turn()) {
        bind_repeats(check, turn);
    }
    bind_outside_phase(check, trace, &actions);
    for (at, _, choice) in trace.decisions() {
        let question = at.state().asked().map(|asked| asked.1);
        if let Move::Use { ability, .. } = choice {
            let cost = printed_cost(at, ability);
            equals!(check, at, "5.2.1", IsAction5(cost.is_some(), cost), question == Some(Question::Action));
        }
        if question == Some(Question::PaidWindow) {
            bind_voluntary_option(check, at, choice, &actions);
        }
    }
}

/// The kinds of the parts of a paid ability's cost.
fn printed_cost(at: Moment, ability: AbilityId) -> Option<Value> {
    let AbilityKind::Paid { cost, .. } = &at.state().library()[ability].kind else {
        return None;
    };
    Some(seq(cost.iter().map(|part| cost_part(matches!(part, CostPart::SpendClicks(_))))))
}

fn cost_part(spends_clicks: bool) -> Value {
    rec! { kind: if spends_clicks { "SpendActionPoints" } else { "Other" } }
}

#[derive(Clone, Copy)]
pub struct Action<'t> {
    pub life: Life<'t>,
    /// The answer that took it.
    pub chosen: Moment<'t>,
    pub side: Side,
    pub choice: Move,
    card: Option<Object>,
}

impl<'t> Action<'t> {
    pub fn read(life: Life<'t>) -> Option<Self> {
        let chosen = life.first().earlier().find(|moment| matches!(moment.what(), What::Answer(..)))?;
        let (What::Answer(side, choice), state) = (chosen.what(), chosen.state()) else {
            return None;
        };
        let card = matches!(choice, Move::Use { .. }).then(|| state.options_with_cards());
        let card = card.and_then(|options| options.into_iter().find(|option| option.0 == choice)?.1);
        Some(Self { life, chosen, side, choice, card: card.map(|card| state.card(card).object) })
    }

    /// Where its cost has just been paid, and what that came to.
    pub fn receipt(self) -> Option<(Moment<'t>, ReceiptState)> {
        let paid =
            self.life.moments().find(|at| at.state().action_progress(self.life.id) == Some(ActionProgress::Paid))?;
        Some((paid, paid.state().receipt(paid.top()?.id)?))
    }

    /// Whether an ability directed its player to take it.
    fn is_granted(self) -> bool {
        let effect = self.chosen.state().awaited_effect(self.life.caller_id);
        effect.is_some_and(|effect| matches!(effect.verb, Verb::TakeAction { .. }))
    }

    fn key(self) -> Value {
        match self.choice {
            Move::Use { ability, .. } => seq!["Card", self.card, format!("{ability:?}")],
            basic => seq!["Basic", self.side, basic_id(basic)],
        }
    }

    /// The outermost timing structure under way within it.
    fn nested(self, at: Moment) -> Option<FrameState> {
        let mut above = at.state().frames().skip_while(|frame| frame.id != self.life.id);
        above.find(|frame| STRUCTURES.iter().any(|structure| structure.0 == frame.kind))
    }

    fn status(self, at: Moment) -> &'static str {
        match at.state().action_progress(self.life.id) {
            Some(ActionProgress::Paying) => "Paying",
            Some(ActionProgress::Paid) => "CostReactions",
            Some(ActionProgress::Resolving) if self.nested(at).is_some() => "Nested",
            Some(ActionProgress::Resolving) => "Effects",
            None => "Complete",
        }
    }

    fn frame(self, at: Moment) -> Value {
        let status = self.status(at);
        let nested = self.nested(at).filter(|_| status == "Nested").map(structure_id);
        rec! { id: self.life.id, owner: self.side, key: self.key(), status, nested }
    }

    fn bind(self, check: &mut Checker) {
        let end = self.life.after().map_or(self.life.last(), |gone| gone.previous().after());
        let rests = self.life.first().through(end).filter(|moment| moment.what() == What::Rest);
        let mut before = (self.chosen, "Paying");
        for at in rests {
            let status = self.status(at);
            if status != before.1 && !is_forced_to_end(before.0, at) {
                self.bind_change(check, before, (at, status));
            }
            before = (at, status);
        }
        if let Some(next) = self.life.first().later().find(|&moment| turn_rule(moment).is_some()) {
            holds!(check, next, "5.2.2a", ActionReadyToContinue5(self.frame(next)));
        }
    }

    fn bind_change(self, check: &mut Checker, (from, was): (Moment, &str), (at, is): (Moment, &str)) {
        let (before, after) = (self.frame(from), self.frame(at));
        let mut holds = |rule, name, arguments: &[_]| check.equals(at, rule, name, arguments, &true.tla());
        match (was, is) {
            ("Paying", "CostReactions") => {
                let (state, receipt) = (self.chosen.state(), self.receipt().map(|it| it.1));
                let spent = state.clicks(self.side) - at.state().clicks(self.side);
                let cost = match self.choice {
                    Move::Use { ability, .. } => printed_cost(at, ability),
                    _ => Some(seq([cost_part(spent > 0)])),
                };
                let in_window = state.asked() == Some((self.side, Question::Action));
                let paid = receipt.is_some_and(|receipt| receipt.clicks > 0 && spent >= receipt.clicks);
                // An ability that grants an action is still resolving beneath it (5.2.4).
                let alone = is_drained(self.chosen) || (self.is_granted() && self.chosen.within("action").is_none());
                let (turn, id) = (turn(self.chosen), self.life.id);
                let start =
                    arguments![turn, self.side, cost.is_some(), cost, in_window, paid, alone, id, self.key(), after];
                holds("5.2.2", "ActionStart5", &start);
            }
            ("CostReactions", "Effects") => {
                let waited_before = |it: PendingInstance| {
                    self.is_granted() && self.chosen.state().pending_instances().any(|earlier| earlier.id == it.id)
                };
                let held = self.receipt().is_some_and(|(paid, _)| paid.through(at).any(|it| it.begins("10.3.1")));
                let drained = held && at.state().pending_instances().all(waited_before);
                holds("5.2.2c", "ActionEffectsBegin5", &arguments![before, after, drained]);
            }
            ("Effects", "Nested") => {
                let started = at.state().frames().next_back().map(structure_id);
                holds("5.2.2b", "ActionNestedBegin5", &arguments![before, after, started]);
            }
            ("Nested", "Effects") => {
                let left = from.state().frames().next_back();
                let last_step = |&(kind, rule): &(&str, &str)| {
                    left.is_some_and(|left| left.kind == kind) && from.through(at).any(|moment| moment.begins(rule))
                };
                // A run that could not be made has no steps to finish.
                let never_began =
                    left.is_some_and(|it| it.kind == "running" && at.state().run_progress(it.id).is_none());
                let complete = never_began || STRUCTURES.iter().any(last_step);
                holds("5.2.2b", "ActionNestedReturn5", &arguments![before, after, left.map(structure_id), complete]);
            }
            ("Effects", "Complete") => {
                let resolved = from.top().is_some_and(|top| top.id == self.life.id);
                holds("5.2.2b", "ActionComplete5", &arguments![before, after, resolved]);
                let ends = from.through(at).find(|moment| moment.event_of(EventKind::ActionEnds).is_some());
                let step = ends.map(|ends| format!("After{}", current_step(ends)));
                equals!(check, at, "5.2.2d", ActionCompletionReactionStep5(self.side), step);
            }
            _ => check.fail(at, "5.2.2", "ActionComplete5", &format!("the action goes from {was} to {is}")),
        }
    }
}

/// A string, since the contracts compare it with `"NoValue"`.
fn structure_id(frame: FrameState) -> String {
    format!("{}{}", frame.kind, frame.id)
}

/// 5.2.5. The engine counts how often each action has been taken in the turn, for cards that ask.
fn bind_repeats(check: &mut Checker, turn: &[Action]) {
    let at = turn[turn.len() - 1].chosen;
    let described = |action: &Action| {
        let repeats = action.life.events(EventKind::Action).next().map(|it| it.1.amount);
        let (id, source) = match action.choice {
            Move::Use { ability, .. } => (format!("{ability:?}"), action.card.tla()),
            basic => (basic_id(basic).unwrap_or(NO_VALUE).to_owned(), 0.tla()),
        };
        rec! { player: action.side, basic: action.card.is_none(), id, source, repeats }
    };
    // A trace that begins in the middle of a turn lacks its first actions.
    let first_turn = at.trace().first().state().turn() == at.state().turn();
    if first_turn && at.trace().first().state().actions_taken() > 0 {
        return;
    }
    if turn.iter().any(|action| action.card.is_some()) {
        holds!(check, at, "5.2.5", ActionRepeatsCounted(seq(turn.iter().map(described))));
    } else {
        holds!(check, at, "5.2.5a", ActionRepeatsCounted(seq(turn.iter().map(described))));
    }
}

fn voluntary_option(choice: Move) -> Option<&'static str> {
    match choice {
        Move::Use { .. } => Some("PaidAbility"),
        Move::Rez(_) => Some("Activation"),
        Move::Score(_) => Some("ObjectiveCompletion"),
        _ => None,
    }
}

/// 5.2.2a.
fn bind_voluntary_option(check: &mut Checker, at: Moment, choice: Move, actions: &[Action]) {
    let (Some(option), Some(life)) = (voluntary_option(choice), at.within("action")) else {
        return;
    };
    let Some(action) = actions.iter().find(|action| action.life.id == life.id) else {
        return;
    };
    let offered = || set(at.state().options_with_cards().into_iter().filter_map(|it| voluntary_option(it.0)));
    holds!(check, at, "5.2.2a", ActionVoluntaryOption5(action.frame(at), option, offered()));
}

/// 5.2.4. This holds each step outside a player's action phase to their taking no action.
fn bind_outside_phase(check: &mut Checker, trace: &Trace, actions: &[Action]) {
    let steps: Vec<_> = trace.moments().filter_map(|at| Some((at, turn_rule(at)?))).collect();
    for pair in steps.windows(2) {
        let [(from, rule), (to, _)] = *pair else { continue };
        for side in Side::BOTH.into_iter().filter(|&side| side != from.state().active_side() || phase(rule) != ACTION) {
            let taken =
                |at: Moment| actions.iter().filter(|it| it.side == side && it.chosen.index() < at.index()).count();
            let (before, after) = (taken(from), taken(to));
            if before != after || check.due("DirectedActionOutsidePhase5") {
                let arguments = arguments![turn(from), side, before, after];
                check.equals(to, "5.2.4", "DirectedActionOutsidePhase5", &arguments, &true.tla());
            }
        }
    }
}
