//! Where play goes on after a procedure, and the checkpoint that must come first (9.11.3).

use crate::trace::{Life, Moment};
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Resumption<'t> {
    /// The procedure's instruction is over.
    pub at: Moment<'t>,
    /// A checkpoint and all its reactions came before anything else began.
    pub after_checkpoint: bool,
    /// The frame that was left on top when the procedure ended.
    back_in: Life<'t>,
}

impl<'t> Resumption<'t> {
    /// `ended` is the first moment after the procedure. `None` if the trace ends too soon to tell.
    pub fn after(ended: Moment<'t>) -> Option<Self> {
        let back_in = ended.top()?;
        let goes_on = |moment: Moment| match moment.rule() {
            Some("9.1.2") => {
                moment.top().is_some_and(|top| top.id == back_in.id) && !moment.state().continues_instruction()
            }
            Some(rule) => ["5.2.2", "5.6.", "5.7.", "6.9.", "9.2.7"].iter().any(|step| rule.starts_with(step)),
            None => false,
        };
        let next = ended.through(ended.trace().last()).find(|&moment| moment.begins("10.3.1") || goes_on(moment))?;
        if !next.begins("10.3.1") {
            return Some(Self { at: next, after_checkpoint: false, back_in });
        }
        Some(Self { at: checkpoint_drained(next)?, after_checkpoint: true, back_in })
    }

    /// In the form of [`caller`](crate::vocabulary::caller).
    pub fn caller(self) -> Value {
        seq![self.back_in.kind, self.back_in.id]
    }
}

/// The frame of the checkpoint that begins here, if it has work to do.
pub fn checkpoint_frame(begins: Moment) -> Option<Life> {
    let holder = begins.top()?;
    begins.after().top().filter(|top| top.kind == "checkpoint" && top.id != holder.id)
}

/// The first moment at which the checkpoint that begins here, and its reaction window, are over.
fn checkpoint_drained(begins: Moment) -> Option<Moment> {
    checkpoint_frame(begins).map_or(begins.later().next(), Life::after)
}

/// Whether this frame is at the top of the stack, with nothing that it called left open.
pub fn has_control(life: Life, at: Moment) -> bool {
    at.top().is_some_and(|top| top.id == life.id)
}
