//! Runs (chapter 6).

pub(crate) mod access;
pub(crate) mod breach;
pub(crate) mod encounter;
mod interference;

use rulebound_cardlang::{EventKind, Lifetime, Marks, Period, Servers, Side, Verb, Waiver};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use self::encounter::Outcome;
use self::interference::Landing;
use crate::abilities::evaluate::Env;
use crate::abilities::resolve::Resolve;
use crate::checkpoint::Dirty;
use crate::costs::bill::{Order, Purpose, Terms};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::question::Question;
use crate::state::{Board, Id, Server, Slot, State, Value, var};
use crate::windows::paid::Window;

/// After this many approaches in one run the Runner is taken to be in a loop, and must jack out (10.1.6b).
const APPROACH_LIMIT: u16 = 500;

/// The phases of a run (6.1.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Phase {
    Initiation,
    Approach,
    Encounter,
    Movement,
    Success,
    Ends,
    /// The run is complete.
    Over,
}

/// What abilities can ask about a run, during it and afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    /// Its frame.
    pub id: Id,
    pub server: Server,
    pub phase: Phase,
    /// New for each occurrence of a phase.
    pub phase_id: Id,
    pub position: Option<Id>,
    /// Where the Runner goes once the open window has been completed (6.1.3d).
    pub redirect: Option<Server>,
    /// The bad publicity fund (10.6.2).
    pub fund: i32,
    pub reached_success: bool,
    pub successful: bool,
    pub accesses: u16,
    pub approaches: u16,
    /// Its beginning's place in history.
    pub order: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Running {
    /// The step to take next.
    pub step: Step,
    /// The server announced, once there is one.
    pub announced: Option<Server>,
    cause: Cause,
    /// How the encounter went that the Runner has just come from (6.1.3e).
    #[serde(default)]
    encountered: Option<Outcome>,
    /// Where in its server a redirected Runner arrives.
    #[serde(default)]
    landing: Landing,
}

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

fn run_terms(verb: &Verb) -> Terms {
    Terms {
        waiver: if matches!(verb, Verb::Run { free: true, .. }) { Waiver::All } else { Waiver::None },
        ..Terms::NORMAL
    }
}

impl State {
    /// The run under way.
    #[inline]
    pub fn running(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| run.phase != Phase::Over)
    }

    #[inline]
    pub fn approached(&self) -> Option<Slot> {
        self.ice_at(self.running().filter(|run| run.phase == Phase::Approach)?.position?)
    }

    /// Whether the run under way could have been made on a server (6.7.4a).
    pub fn was_eligible(&self, server: Server) -> bool {
        let id = self.running().map_or(Id::NONE, |run| run.id);
        self.bound(id, var::ELIGIBLE).next().is_none() || self.holds(id, var::ELIGIBLE, Value::Server(server))
    }
}

impl Board {
    /// 6.3.2.
    pub fn may_run(&self, server: Server, terms: Terms, cause: Cause) -> Legal {
        require(self.server_exists(server), &Rule("4.6.8d", "there is no such server"))?;
        require(self.running().is_none(), &Rule("6.1.1", "a run is already under way"))?;
        require(
            !self.forbids(&cause.event(EventKind::Run).on(server)),
            &Rule("6.3.2a", "an ability says that this server cannot be run"),
        )?;
        self.afford(&Order { terms, ..Order::new(Side::Runner, Purpose::Run(server)) })
    }

    /// Whether every server can be run at no cost.
    #[inline]
    pub fn runs_freely(&self) -> bool {
        !self.active.hooks.bends(Side::Runner, EventKind::Run) && self.running().is_none()
    }

    /// The servers that an effect could run.
    pub fn runnable(&self, verb: &Verb, env: &Env, cause: Cause) -> List<Server, 12> {
        let Verb::Run { servers, .. } = verb else { return List::new() };
        self.servers(servers, env)
            .into_iter()
            .filter(|&server| self.may_run(server, run_terms(verb), cause).is_ok())
            .collect()
    }

    #[inline(never)]
    pub fn offer_run_choice(&self, offers: &mut Offers) -> Option<()> {
        let work = self.top::<Running>()?;
        if work.step != Step::Announce {
            return self.offer_jack_out(offers);
        }
        let (caller, effect) = self.calling_effect(self.library())?;
        self.runnable(&effect.verb, &caller.env(), work.cause)
            .into_iter()
            .for_each(|server| offers.add(Move::Server(server)));
        offers.pass_if_empty();
        Some(())
    }

    #[inline]
    fn offer_jack_out(&self, offers: &mut Offers) -> Option<()> {
        let may_leave = self.may_jack_out().is_ok();
        if !may_leave || self.running()?.approaches < APPROACH_LIMIT {
            offers.append(Move::Pass, None);
        }
        if may_leave {
            offers.append(Move::JackOut, None);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Starts a run on a server, or on one that the calling ability lets the Runner choose.
    pub fn start_run(&mut self, server: Option<Server>, cause: Cause) {
        self.push(Running {
            step: Step::Announce,
            announced: server,
            cause: cause.by(Side::Runner),
            encountered: None,
            landing: Landing::Outermost,
        });
    }

    #[inline(never)]
    pub fn answer_run_choice(&mut self, choice: Move) -> Option<()> {
        let work = self.top::<Running>()?;
        match choice {
            Move::Server(server) => self.announce(work, server),
            Move::JackOut => self.jack_out(Cause::player(Side::Runner)),
            _ if work.step == Step::Announce => self.retire(),
            _ => {}
        }
        Some(())
    }

    fn announce(&mut self, work: Running, server: Server) {
        if let Some((caller, effect)) = self.calling_effect(self.library)
            && let Verb::Run { servers, .. } = &effect.verb
            && *servers != Servers::All
        {
            let (id, eligible) = (self.top_id(), self.servers(servers, &caller.env()));
            self.rebind(id, var::ELIGIBLE, eligible.into_iter().map(Value::Server));
        }
        self.set(Running { step: Step::Fund, announced: Some(server), ..work });
        if self.runs_freely() && self.server_exists(server) {
            return;
        }
        let terms = self.calling_effect(self.library).map_or(Terms::NORMAL, |(_, effect)| run_terms(&effect.verb));
        if self.may_run(server, terms, work.cause).is_err() {
            return self.retire();
        }
        // 6.3.2b.
        self.pay_if_owed(Order { terms, ..Order::new(Side::Runner, Purpose::Run(server)) });
    }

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
        let needs_no_word = |server| {
            !TRACED && self.caller::<Resolve>().is_none() && self.runs_freely() && self.server_exists(server)
        };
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

    #[inline]
    pub(super) fn update_run(&mut self, change: impl FnOnce(&mut Run)) {
        if let Some(run) = self.run.as_mut().filter(|run| run.phase != Phase::Over) {
            change(run);
        }
    }

    pub(super) fn enter_phase(&mut self, phase: Phase) {
        let id = self.next_id();
        self.update_run(|run| (run.phase, run.phase_id) = (phase, id));
    }

    pub(super) fn take_position(&mut self, position: Option<Id>) {
        // 6.2.4.
        if self.running().and_then(|run| run.position).is_some_and(|left| self.ice_at(left).is_none()) {
            self.dirty |= Dirty::LAYOUT;
        }
        self.update_run(|run| run.position = position);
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

    /// Takes the run's frame off the stack, with whatever lasted as long as the run.
    pub fn abandon_run(&mut self) {
        if self.running().is_some_and(|run| run.id == self.top_id()) {
            self.take_position(None);
            self.update_run(|run| (run.phase, run.fund, run.redirect) = (Phase::Over, 0, None));
            let library = self.library;
            self.used.retain(|(_, ability)| library[*ability].limit != Some(Period::Run));
        }
        self.retire();
        self.note_expiry();
    }
}
