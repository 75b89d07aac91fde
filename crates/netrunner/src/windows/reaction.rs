//! Reaction windows (9.2.8).

use rulebound_cardlang::Side;
use serde::{Deserialize, Serialize};

use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Body};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ReactionWindow {
    priority: Side,
    /// The checkpoint before this priority has been held (9.2.4e).
    checked: bool,
    /// It opened as its caller's timing structure began, and closes if that ends (9.2.8f).
    opening: bool,
}

impl ReactionWindow {
    pub fn new(active_side: Side, opening: bool) -> Self {
        Self { priority: active_side, checked: false, opening }
    }
}

impl Board {
    #[inline(never)]
    pub fn offer_reactions(&self, offers: &mut Offers) -> Option<()> {
        let window = self.top::<ReactionWindow>()?;
        if self.offer_pending(window.priority, |_| true, offers) {
            offers.add(Move::Pass);
        }
        Some(())
    }

    fn caller_has_ended(&self) -> bool {
        self.caller_frame().is_some_and(|caller| match &caller.body {
            Body::Running(_) => self.run_phase_is_over(),
            Body::Encounter(encounter) => caller.aborted || self.is_cut_short(encounter),
            Body::Access(access) => caller.aborted || self.has_moved(access),
            _ => caller.aborted,
        })
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline(never)]
    pub fn step_reaction_window(&mut self, work: ReactionWindow) {
        // Neither player has anything left, and the checkpoints before their priorities have nothing to do.
        if !TRACED && self.pending.is_empty() && self.is_quiet() {
            return self.close_reaction_window();
        }
        if !work.checked {
            self.set(ReactionWindow { checked: true, ..work });
            if self.checkpoint() {
                return;
            }
        }
        let id = self.top_id();
        self.drop_pending(|board, pending| pending.window == id && !board.stays_pending(pending));
        if work.opening && self.caller_has_ended() {
            self.close_reaction_window();
        } else if self.has_undecided_loop(work.priority) {
            self.ask(work.priority, Question::Repetitions);
        } else if self.pending_of(work.priority).any(|pending| !self.is_dormant(pending)) {
            self.ask(work.priority, Question::Reaction);
        } else {
            self.pass_in_reaction_window(work);
        }
    }

    pub fn answer_reaction(&mut self, choice: Move) -> Option<()> {
        let work = self.top::<ReactionWindow>()?;
        if let Move::Trigger { nth, .. } = choice {
            self.set(ReactionWindow { checked: false, ..work });
            return self.trigger(work.priority, nth);
        }
        self.pass_in_reaction_window(work);
        Some(())
    }

    fn pass_in_reaction_window(&mut self, work: ReactionWindow) {
        if work.priority == self.active_side {
            self.set(ReactionWindow { priority: work.priority.other(), checked: false, ..work });
        } else {
            self.close_reaction_window();
        }
    }

    fn close_reaction_window(&mut self) {
        self.retire();
        if !self.repetitions.is_empty() && self.frames::<ReactionWindow>().next().is_none() {
            self.repetitions.clear();
        }
    }
}
