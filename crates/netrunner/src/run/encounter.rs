//! The Encounter Ice Phase (6.5, 6.9.3), in the course of a run or forced by an ability.

use rulebound_cardlang::{EventKind, Marks, Period, Procedure, Side};
use serde::{Deserialize, Serialize};

use super::Running;
use crate::abilities::subroutines::Subroutine;
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Id, Object, Slot, State, Value, var};
use crate::windows::paid::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Encounter {
    pub ice: Object,
    /// 6.5.9.
    pub forced: bool,
    /// The event of its beginning, once it has begun.
    pub began: Option<Event>,
    step: Step,
    /// The ice has been derezzed. An open window is still completed (8.5.10).
    derezzed: bool,
    fully_broken: bool,
    #[serde(default)]
    breakers: Breakers,
}

/// The objects whose abilities have broken subroutines in an encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Breakers {
    #[default]
    None,
    One(Object),
    Several,
}

/// What passing the ice straight afterwards can tell of an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub ice: Object,
    fully_broken: bool,
    breaker: Option<Object>,
}

impl Outcome {
    /// 6.1.3e, 6.1.3f.
    pub fn passing(self, cause: Cause) -> Cause {
        let broken = if self.fully_broken { Marks::FULLY_BROKEN } else { Marks::empty() };
        Cause { source: self.breaker, marks: Marks::AFTER_ENCOUNTER | broken, ..cause }
    }
}

impl Encounter {
    /// The one object that fully broke the ice, if there is one (6.5.7b).
    fn sole_breaker(&self) -> Option<Object> {
        if let (true, Breakers::One(breaker)) = (self.fully_broken, self.breakers) { Some(breaker) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    Begin,
    Window,
    Subroutines,
    Complete,
}

impl State {
    /// The innermost encounter that has not been called off.
    #[inline]
    pub fn encounter(&self) -> Option<(Id, &Encounter)> {
        self.frames::<Encounter>().find(|(frame, _)| !frame.aborted).map(|(frame, work)| (frame.id, work))
    }

    #[inline]
    pub fn encountered(&self) -> Option<Slot> {
        self.live(self.encounter().filter(|(_, work)| !work.derezzed)?.1.ice)
    }

    /// Whether an encounter must end without its remaining steps (6.1.3d, 6.2.7c, 6.5.9d).
    pub fn is_cut_short(&self, encounter: &Encounter) -> bool {
        let redirected = !encounter.forced && self.running().is_some_and(|run| run.redirect.is_some());
        redirected || encounter.derezzed || self.live(encounter.ice).is_none()
    }

    pub fn note_derez(&mut self, ice: Object) {
        for frame in self.stack.iter_mut() {
            if let crate::state::Body::Encounter(encounter) = &mut frame.body {
                encounter.derezzed |= encounter.ice == ice;
            }
        }
    }
}

impl Board {
    /// The unbroken subroutines that the Runner has yet to give a place in the order (9.8.7d).
    fn unordered(&self) -> impl Iterator<Item = (usize, Subroutine)> {
        self.unbroken().filter(|&(_, subroutine)| !self.has_status(subroutine, var::PICKED))
    }

    fn must_order_subroutines(&self) -> bool {
        self.follows(Procedure::RunnerOrdersSubroutines)
            && self.bound(self.top_id(), var::RESOLVED).next().is_none()
            && self.unordered().count() > 1
    }

    pub fn offer_resolution_order(&self, offers: &mut Offers) -> Option<()> {
        self.unordered().for_each(|(index, _)| offers.add(Move::Subroutine(index as u16)));
        Some(())
    }

    /// The next to resolve: those that the Runner has ordered come first.
    fn next_subroutine(&self) -> Option<Subroutine> {
        let mut waiting =
            self.unbroken().map(|it| it.1).filter(|&subroutine| !self.has_status(subroutine, var::RESOLVED));
        let order = || self.bound(self.top_id(), var::PICKED);
        if order().next().is_none() {
            return waiting.next();
        }
        waiting.min_by_key(|&it| order().position(|placed| placed == Value::Subroutine(it)).unwrap_or(usize::MAX))
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_encounter(&mut self, ice: Slot, forced: bool) {
        if !self.is_winding_down() {
            let ice = self.object(ice);
            self.push(Encounter {
                ice,
                forced,
                began: None,
                step: Step::Begin,
                derezzed: false,
                fully_broken: false,
                breakers: Breakers::None,
            });
        }
    }

    #[inline(never)]
    pub fn step_encounter(&mut self, work: Encounter) {
        let (ice, runner) = (work.ice.slot, Cause::player(Side::Runner));
        let over = self.top_is_aborted() || self.is_cut_short(&work);
        match if over { Step::Complete } else { work.step } {
            Step::Begin => {
                self.begin("6.9.3a", "encounter the ice");
                self.past.begin(Period::Encounter);
                let about = self.about(EventKind::Encounter, ice, runner);
                let began = Event { order: self.past.now(), marks: self.marks_now(&about), ..about };
                self.set(Encounter { step: Step::Window, began: Some(began), ..work });
                self.emit(began);
                self.opening_checkpoint();
            }
            Step::Window => {
                self.begin("6.9.3b", "paid ability window");
                self.set(Encounter { step: Step::Subroutines, ..work });
                // 6.5.7c.
                self.note_fully_broken(runner);
                self.open_paid_window(Window::Encounter);
            }
            Step::Subroutines if self.must_order_subroutines() => self.ask(Side::Runner, Question::Choice),
            Step::Subroutines => {
                self.begin("6.9.3c", "resolve the next unbroken subroutine");
                let id = self.top_id();
                let Some(subroutine) = self.next_subroutine() else {
                    return self.set(Encounter { step: Step::Complete, ..work });
                };
                self.bind(id, var::RESOLVED, Value::Subroutine(subroutine));
                self.resolve_subroutine(work.ice, subroutine, None);
            }
            Step::Complete => {
                self.begin("6.9.3e", "the encounter is complete");
                self.retire();
                self.note_expiry();
                if let Some(began) = work.began {
                    if let Some(run) = self.innermost_mut::<Running>().filter(|_| !work.forced) {
                        run.encountered = Some(Outcome {
                            ice: work.ice,
                            fully_broken: work.fully_broken,
                            breaker: work.sole_breaker(),
                        });
                    }
                    self.emit(Event { kind: EventKind::EncounterEnds, ..began });
                }
                self.checkpoint();
            }
        }
    }

    /// 6.5.7a.
    pub fn note_fully_broken(&mut self, cause: Cause) {
        let Some(ice) = self.encountered().filter(|_| self.unbroken().next().is_none()) else { return };
        let Some(work) = self.innermost_mut::<Encounter>().filter(|work| !work.fully_broken) else { return };
        work.fully_broken = true;
        let source = work.sole_breaker();
        self.emit_about(EventKind::FullyBreak, ice, Cause { source, ..cause.by(Side::Runner) });
    }

    /// Notes whose ability is breaking subroutines. Once the ice is fully broken, who did that is settled.
    pub fn note_breaker(&mut self, source: Option<Object>) {
        if let Some(work) = self.innermost_mut::<Encounter>().filter(|work| !work.fully_broken) {
            work.breakers = match (work.breakers, source) {
                (Breakers::None, Some(source)) => Breakers::One(source),
                (Breakers::One(first), Some(source)) if first == source => Breakers::One(first),
                _ => Breakers::Several,
            };
        }
    }

    pub fn answer_resolution_order(&mut self, choice: Move) -> Option<()> {
        let (_, subroutine) = self.unordered().find(|&(index, _)| choice == Move::Subroutine(index as u16))?;
        let id = self.top_id();
        self.bind(id, var::PICKED, Value::Subroutine(subroutine));
        Some(())
    }

    /// 6.5.8.
    pub fn bypass(&mut self, cause: Cause) -> Option<()> {
        let (id, event) = (self.encounter()?.0, self.about(EventKind::Bypass, self.encountered()?, cause));
        self.permits(&event).ok()?;
        for frame in self.stack.iter_mut().rev() {
            frame.aborted |= frame.id == id || matches!(frame.body, crate::state::Body::PaidWindow(_));
            if frame.id == id {
                break;
            }
        }
        self.emit(event);
        Some(())
    }
}
