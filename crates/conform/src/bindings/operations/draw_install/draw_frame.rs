//! A draw as the contracts' batch. The batch begins before the engine's frame does, with the effect that calls for it.

use rulebound_cardlang::{Side, Zone};
use rulebound_netrunner::Object;
use rulebound_netrunner::inspect::{DrawCall, Inspector, Location};

use crate::bindings::operations::resumption::{Resumption, checkpoint_frame};
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{Value, fun, seq, set};
use crate::vocabulary::caller;

pub struct Batch<'t> {
    pub id: u32,
    /// An effect that draws nothing has no frame.
    pub life: Option<Life<'t>>,
    pub caller: Value,
    pub ability: u32,
    pub calls: Vec<DrawCall>,
    /// Where each player is asked how many to draw (8.4.4a).
    pub announcements: Vec<Moment<'t>>,
    /// The last moment at which the amounts can still be edited.
    pub called: Moment<'t>,
    /// The first at which they cannot.
    pub locked: Moment<'t>,
    /// The cards have been set aside.
    pub aside: Option<Moment<'t>>,
    pub checkpoint: Option<Moment<'t>>,
    /// The checkpoint has done its own work, and the reaction window, if there is one, has opened.
    pub reacting: Option<Moment<'t>>,
    pub to_hand: Option<Moment<'t>>,
    pub ended: Option<Moment<'t>>,
    pub resumption: Option<Resumption<'t>>,
}

pub fn batches(trace: &Trace) -> impl Iterator<Item = Batch<'_>> {
    let by_effect = trace.steps("9.1.2").filter(|at| !at.state().draw_calls().is_empty()).filter_map(|called| {
        let life = called.after().top().filter(|top| top.kind == "draw");
        Batch::new(called, called.after(), life)
    });
    let by_rule = trace.frames("draw").filter(|life| life.before().is_some()).filter_map(|life| {
        let locked = life.own_moments().find(|at| at.state().draw_amount(life.id, Side::Corp).is_some())?;
        let called = life.own_moments().rfind(|at| at.index() < locked.index())?;
        Batch::new(called, locked, Some(life))
    });
    by_effect.chain(by_rule)
}

impl<'t> Batch<'t> {
    fn new(called: Moment<'t>, locked: Moment<'t>, life: Option<Life<'t>>) -> Option<Self> {
        let top = called.top()?;
        let since_last_effect = called.earlier().take_while(|at| {
            at.index() >= top.first().index() && !(at.begins("9.1.2") && at.top().is_some_and(|it| it.id == top.id))
        });
        let asks = |at: &Moment| at.begins("8.4.4a") && at.top().is_some_and(|it| it.id == top.id);
        let mut announcements: Vec<_> = since_last_effect.filter(asks).collect();
        announcements.reverse();

        let calls = called.state().draw_calls();
        let draws_any = |life: &Life| {
            calls.iter().any(|call| locked.state().draw_amount(life.id, call.side).is_some_and(|amount| amount > 0))
        };
        let step = |rule| life.filter(draws_any)?.step(rule);
        let checkpoint = step("10.3.1");
        let reacting = checkpoint.and_then(|begins| match checkpoint_frame(begins) {
            Some(frame) => frame.step("10.3.2").map(Moment::after).or(frame.after()),
            None => begins.later().next(),
        });
        let ended = life.map_or(Some(locked), Life::after);
        Some(Self {
            id: life.map_or(top.id, |life| life.id),
            life,
            caller: life.map_or(seq![top.kind, top.id], caller),
            ability: called.state().ability_behind(top.id).unwrap_or(0),
            announcements,
            called,
            locked,
            aside: step("8.4.5b"),
            checkpoint,
            reacting,
            to_hand: step("8.4.5c"),
            ended,
            resumption: ended.and_then(Resumption::after),
            calls,
        })
    }

    pub fn players(&self) -> impl Iterator<Item = Side> {
        self.calls.iter().map(|call| call.side)
    }

    /// How many cards the engine's frame is to take.
    pub fn effective(&self, side: Side) -> i32 {
        self.life.and_then(|life| self.locked.state().draw_amount(life.id, side)).unwrap_or(0)
    }

    /// A player's cards in this draw's group in the set-aside zone.
    pub fn drawn(&self, state: Inspector, side: Side) -> Vec<Object> {
        let aside = state.pile(Zone::SetAside).iter().map(|&slot| state.card(slot));
        aside.filter(|it| it.location == Location::Aside(self.id) && it.owner == side).map(|it| it.object).collect()
    }

    pub fn checkpoint_id(&self) -> usize {
        self.checkpoint.map_or(0, Moment::index)
    }

    /// The reaction window's id, or 0 if none opens.
    pub fn window_id(&self) -> u32 {
        let top = self.reacting.and_then(|at| at.state().frames().next_back());
        top.filter(|top| top.kind == "reaction_window").map_or(0, |top| top.id)
    }

    /// The contracts' batch as the engine stands at this moment.
    pub fn frame(&self, at: Moment) -> Value {
        let reached = |moment: Option<Moment>| moment.is_some_and(|moment| moment.index() <= at.index());
        let calls = if reached(Some(self.called)) { self.calls.clone() } else { at.state().draw_calls() };
        let stage = match () {
            () if reached(self.ended) => "Complete",
            () if reached(self.to_hand) => "Return",
            () if reached(self.reacting) => "DrawReactions",
            () if reached(self.aside) => "Checkpoint",
            () if calls.iter().any(|call| call.optional && call.announced.is_none()) => "Decisions",
            () => "SetAside",
        };
        let counts_ready = reached(Some(self.locked));
        let drawn = |side| match self.aside {
            Some(aside) if reached(self.aside) => self.drawn(aside.state(), side),
            _ => Vec::new(),
        };
        rec! {
            id: self.id, participants: set(self.players()), order: seq(self.players()),
            amounts: fun(calls.iter().map(|call| (call.side, call.announced.unwrap_or(call.named)))),
            nextChoice: 1 + calls.iter().filter(|call| call.announced.is_some()).count(),
            effective: fun(self.players().map(|side| (side, if counts_ready { self.effective(side) } else { 0 }))),
            countsReady: counts_ready, ability: self.ability, caller: self.caller, stage,
            checkpointId: if reached(self.reacting) { self.checkpoint_id() } else { 0 },
            reactionId: if reached(self.reacting) { self.window_id() } else { 0 },
            initialDrawn: fun(self.players().map(|side| (side, set(drawn(side))))),
            actualCounts: fun(self.players().map(|side| (side, drawn(side).len()))),
            complete: reached(self.ended), returned: reached(self.resumption.map(|it| it.at)),
        }
    }
}

/// The answer to the question that is put here, unless it had one option and answered itself.
pub fn answer_to(question: Moment) -> Option<Moment> {
    question.after().later().next().filter(|next| matches!(next.what(), What::Answer(..)))
}
