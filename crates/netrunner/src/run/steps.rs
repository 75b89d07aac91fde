//! A run, step by step (6.9).

use rulebound_cardlang::{EventKind, Lifetime, Marks, Period, Side, Verb};
use serde::{Deserialize, Serialize};

use super::{Phase, Run, Running};
use crate::abilities::resolve::Resolve;
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::question::Question;
use crate::state::{Board, Server, Slot};
use crate::windows::paid::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Step {
    Announce,
    Fund,
    Begin,
    TakePosition,
    InitiationWindow,
    InitiationDone,
    Approach,
    ApproachWindow,
    ApproachDone,
    Pass,
    /// The Movement Phase begins with no ice to pass.
    PassNothing,
    PassedWindow,
    OfferJackOut,
    MoveInward,
    MovementWindow,
    Onward,
    ApproachServer,
    ApproachImminent,
    MovementDone,
    Succeed,
    SuccessImminent,
    BreachAhead,
    BreachImminent,
    SuccessDone,
    CloseWindows,
    ReturnFund,
    Fail,
    Complete,
}

impl Step {
    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Announce => ("6.9.1a", "announce the attacked server"),
            Self::Fund => ("6.9.1b", "fill the bad publicity fund"),
            Self::Begin => ("6.9.1c", "the run begins"),
            Self::TakePosition => ("6.9.1d", "take the outermost position"),
            Self::InitiationWindow => ("6.9.1e", "paid ability window"),
            Self::InitiationDone => ("6.9.1f", "the Initiation Phase is complete"),
            Self::Approach => ("6.9.2a", "approach the ice"),
            Self::ApproachWindow => ("6.9.2b", "paid ability window"),
            Self::ApproachDone => ("6.9.2c", "the Approach Ice Phase is complete"),
            Self::Pass | Self::PassNothing => ("6.9.4a", "pass the ice, if any"),
            Self::PassedWindow => ("6.9.4b", "paid ability window"),
            Self::OfferJackOut => ("6.9.4c", "jack out or go on"),
            Self::MoveInward => ("6.9.4d", "move one position inward"),
            Self::MovementWindow => ("6.9.4e", "paid ability window"),
            Self::Onward => ("6.9.4f", "approach the next ice, if any"),
            Self::ApproachServer | Self::ApproachImminent => ("6.9.4g", "approach the server"),
            Self::MovementDone => ("6.9.4h", "the Movement Phase is complete"),
            Self::Succeed | Self::SuccessImminent => ("6.9.5a", "the run is successful"),
            Self::BreachAhead | Self::BreachImminent => ("6.9.5b", "breach the server"),
            Self::SuccessDone => ("6.9.5c", "the Success Phase is complete"),
            Self::CloseWindows => ("6.9.6a", "open windows have been dealt with"),
            Self::ReturnFund => ("6.9.6b", "empty the bad publicity fund"),
            Self::Fail => ("6.9.6c", "a run that fell short is unsuccessful"),
            Self::Complete => ("6.9.6d", "the run is complete"),
        }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline(never)]
    pub fn step_run(&mut self, step: Step) {
        let mut step = match step {
            Step::Announce | Step::Fund if self.prepare_run().is_none() => return,
            Step::Announce | Step::Fund | Step::Begin => Step::Begin,
            _ => self.diverted(step),
        };
        if self.running().is_none_or(|run| run.id != self.top_id()) {
            return self.retire();
        }
        while let Some(next) = self.take_run_step(step)
            && self.goes_on()
        {
            step = next;
        }
    }

    /// Takes a step before the run formally begins. `Some` if that follows at once.
    #[inline(never)]
    fn prepare_run(&mut self) -> Option<()> {
        let Running { step, announced, .. } = self.top()?;
        let needs_no_word =
            |server| !TRACED && self.caller::<Resolve>().is_none() && self.runs_freely() && self.server_exists(server);
        match (step, announced) {
            (Step::Announce, Some(server)) if needs_no_word(server) => self.initiate(server),
            (Step::Announce, _) => {
                self.begin_run_step(step);
                match announced {
                    Some(server) => self.announce(self.top()?, server),
                    None => self.ask(Side::Runner, Question::RunServer),
                }
                return None;
            }
            (_, Some(server)) if self.running().is_none() => self.initiate(server),
            _ => {
                self.retire();
                return None;
            }
        }
        self.goes_on().then_some(())
    }

    #[inline(always)]
    fn begin_run_step(&mut self, step: Step) {
        if self.is_observed() && !matches!(step, Step::ApproachImminent | Step::SuccessImminent | Step::BreachImminent)
        {
            let (rule, what) = step.describe();
            self.begin(rule, what);
        }
    }

    #[inline(always)]
    fn run_to(&mut self, step: Step) {
        self.edit(|work: &mut Running| work.step = step);
    }

    /// 6.9.1b. No checkpoint parts it from the formal beginning, since no ability can tell (6.3.4).
    fn initiate(&mut self, server: Server) {
        self.begin_run_step(Step::Fund);
        self.past.begin(Period::Run);
        self.run = Some(Run {
            id: self.top_id(),
            server,
            phase: Phase::Initiation,
            phase_id: self.next_id(),
            position: None,
            redirect: None,
            fund: self.all_bad_publicity(0),
            reached_success: false,
            successful: false,
            accesses: 0,
            approaches: 0,
            order: self.past.now(),
        });
        self.run_to(Step::Begin);
    }

    /// Returns the next step, unless something else must happen before it.
    #[inline(always)]
    fn take_run_step(&mut self, step: Step) -> Option<Step> {
        const RUNNER: Cause = Cause { actor: Some(Side::Runner), ..Cause::RULES };
        self.begin_run_step(step);
        let &Run { server, position, .. } = self.run.as_ref()?;
        let event = |kind| RUNNER.event(kind).on(server);
        let ice = |board: &Board| board.ice_at(position?);
        let next = match step {
            Step::Announce | Step::Fund | Step::Begin => {
                self.begin_formally(server);
                return self.open_phase(Step::TakePosition);
            }
            Step::TakePosition => {
                self.take_position(self.outermost(server));
                Step::InitiationWindow
            }
            Step::InitiationWindow => return self.run_window(Window::Initiation, Step::InitiationDone),
            Step::InitiationDone if ice(self).is_some() => Step::Approach,
            Step::InitiationDone => Step::PassNothing,
            Step::Approach if let Some(ice) = ice(self) => {
                self.enter_phase(Phase::Approach);
                self.update_run(|run| run.approaches = run.approaches.saturating_add(1));
                self.emit_about(EventKind::Approach, ice, RUNNER);
                return self.open_phase(Step::ApproachWindow);
            }
            Step::Approach => Step::PassNothing,
            // 6.2.7a.
            Step::ApproachWindow if ice(self).is_none() => Step::Pass,
            Step::ApproachWindow => return self.run_window(Window::Approach, Step::ApproachDone),
            Step::ApproachDone if let Some(ice) = ice(self).filter(|&ice| self.is_rezzed(ice)) => {
                self.run_to(Step::Pass);
                self.enter_phase(Phase::Encounter);
                self.start_encounter(ice, false);
                return None;
            }
            Step::ApproachDone => Step::Pass,
            Step::Pass | Step::PassNothing => {
                self.enter_phase(Phase::Movement);
                if step == Step::Pass {
                    self.pass(ice(self), RUNNER);
                }
                Step::PassedWindow
            }
            Step::PassedWindow => return self.run_window(Window::Passed, Step::OfferJackOut),
            Step::OfferJackOut => {
                self.run_to(Step::MoveInward);
                self.ask_among(Side::Runner, Question::JackOut, Board::offer_jack_out);
                return None;
            }
            Step::MoveInward => {
                let inward = self.positions_of(server).rev().skip_while(|it| Some(it.id) != position).skip(1);
                let next = inward.filter(|position| position.ice.is_some()).map(|position| position.id).next();
                self.take_position(next);
                Step::MovementWindow
            }
            Step::MovementWindow => return self.run_window(Window::Movement, Step::Onward),
            Step::Onward if position.is_some() => Step::Approach,
            Step::Onward => Step::ApproachServer,
            Step::ApproachImminent => return self.approach_as_edited(step, event(EventKind::ApproachServer)),
            Step::ApproachServer if self.may_interrupt(EventKind::ApproachServer) => {
                return self.approach_as_edited(step, event(EventKind::ApproachServer));
            }
            Step::ApproachServer => {
                self.emit_last(event(EventKind::ApproachServer));
                Step::MovementDone
            }
            Step::MovementDone => Step::Succeed,
            Step::SuccessImminent => return self.succeed_as_edited(step, event(EventKind::SuccessfulRun)),
            Step::Succeed if self.may_interrupt(EventKind::SuccessfulRun) => {
                return self.succeed_as_edited(step, event(EventKind::SuccessfulRun));
            }
            Step::Succeed => {
                let successful = !self.forbids(&event(EventKind::SuccessfulRun));
                self.enter_phase(Phase::Success);
                self.update_run(|run| (run.reached_success, run.successful) = (true, successful));
                if successful {
                    self.emit_last(event(EventKind::SuccessfulRun));
                }
                Step::BreachAhead
            }
            Step::BreachAhead | Step::BreachImminent => {
                self.breach_attacked(step, event(EventKind::Breach));
                return None;
            }
            Step::SuccessDone => Step::CloseWindows,
            Step::CloseWindows => {
                if self.running()?.phase != Phase::Ends {
                    self.enter_phase(Phase::Ends);
                }
                self.take_position(None);
                Step::ReturnFund
            }
            Step::ReturnFund => {
                self.update_run(|run| run.fund = 0);
                Step::Fail
            }
            Step::Fail => {
                // 6.8.4.
                if !self.running()?.reached_success && self.server_exists(server) {
                    self.emit_last(event(EventKind::UnsuccessfulRun));
                }
                Step::Complete
            }
            Step::Complete => {
                let marks = if self.running()?.successful { Marks::SUCCESSFUL } else { Marks::empty() };
                self.abandon_run();
                self.emit_last(event(EventKind::RunEnds).marked(marks));
                self.past.run_ended = Some(self.past.now());
                // 10.3.6.
                self.checkpoint();
                return None;
            }
        };
        self.run_to(next);
        (!self.checkpoint()).then_some(next)
    }

    #[inline(always)]
    fn run_window(&mut self, window: Window, next: Step) -> Option<Step> {
        self.run_to(next);
        (!self.open_paid_window(window)).then_some(next)
    }

    fn open_phase(&mut self, next: Step) -> Option<Step> {
        self.run_to(next);
        (!self.opening_checkpoint()).then_some(next)
    }

    /// 6.9.1c. The abilities linked to the run begin with it (9.11.5).
    fn begin_formally(&mut self, server: Server) {
        if let Some((caller, effect)) = self.calling_effect(self.library)
            && let Verb::Run { linked, .. } = &effect.verb
        {
            self.linger(caller.context, Lifetime { period: Some(Period::Run), ..Lifetime::default() }, linked);
        }
        if let Some(work) = self.top::<Running>() {
            self.emit_last(work.cause.event(EventKind::Run).on(server));
        }
    }

    /// 6.9.4a.
    #[inline]
    fn pass(&mut self, ice: Option<Slot>, cause: Cause) {
        let mut outcome = None;
        self.edit(|work: &mut Running| outcome = work.encountered.take());
        let Some(ice) = ice else { return };
        if self.would_notice(EventKind::Pass) {
            let cause = outcome.filter(|it| it.ice == self.object(ice)).map_or(cause, |it| it.passing(cause));
            self.emit_about(EventKind::Pass, ice, cause);
        }
        if self.would_notice(EventKind::PassAll) && self.positions_inward_from(ice) == Some(0) {
            self.emit_about(EventKind::PassAll, ice, cause);
        }
    }

    /// 6.9.4g, when interrupts can see it coming. `approach` is of the server that is attacked now.
    #[cold]
    fn approach_as_edited(&mut self, step: Step, approach: Event) -> Option<Step> {
        if step == Step::ApproachServer {
            self.run_to(Step::ApproachImminent);
            self.expect(approach);
            if self.open_interrupt_window() {
                return None;
            }
        }
        self.run_to(Step::MovementDone);
        if self.settle_imminent(approach).is_some() {
            self.emit(approach);
        }
        self.checkpoint();
        None
    }

    /// 6.9.5a, when interrupts can see it coming. `success` is on the server that is attacked now.
    #[cold]
    fn succeed_as_edited(&mut self, step: Step, success: Event) -> Option<Step> {
        if step == Step::Succeed {
            self.enter_phase(Phase::Success);
            self.update_run(|run| run.reached_success = true);
            self.run_to(Step::SuccessImminent);
            self.expect(success);
            if self.open_interrupt_window() {
                return None;
            }
        }
        self.run_to(Step::BreachAhead);
        if self.settle_imminent(success).is_some() {
            self.update_run(|run| run.successful = true);
            self.emit(success);
        }
        self.checkpoint();
        None
    }

    fn breach_attacked(&mut self, step: Step, breach: Event) {
        if step == Step::BreachAhead {
            self.run_to(Step::BreachImminent);
            self.expect(breach);
            if self.open_interrupt_window() {
                return;
            }
        }
        self.run_to(Step::SuccessDone);
        if let Some(server) = self.settle_imminent(breach).and_then(|breach| breach.event.server) {
            self.start_breach(server, Cause::player(Side::Runner));
        }
    }
}
