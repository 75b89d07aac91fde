//! A run from its announcement to its return (6.1, 6.2.8, 6.9).

use rulebound_cardlang::{EventKind, Verb};
use rulebound_netrunner::inspect::RunProgress;
use rulebound_netrunner::{Move, Object, Server};

use super::positions::row;
use super::{frame_ids, is_rest};
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{NO_VALUE, Tla, Value, seq, set};
use crate::vocabulary::{caller, code, id, position};

/// A new phase's id is compared with this many before it.
const REMEMBERED_PHASES: usize = 32;

type Step<'t> = (Moment<'t>, &'static str);

pub fn bind(trace: &Trace, check: &mut Checker) {
    let mut used_phases = Vec::new();
    for life in trace.frames("running").filter(|life| life.before().is_some()) {
        let run = Run::read(life);
        run.bind_beginning(check, &used_phases);
        for pair in run.steps.windows(2) {
            if let Some(phase) = run.progress(pair[0].0).map(|it| it.phase_id).filter(|it| !used_phases.contains(it)) {
                used_phases.push(phase);
                used_phases.drain(..used_phases.len().saturating_sub(REMEMBERED_PHASES));
            }
            run.bind_step(check, pair[0], pair[1], &used_phases);
        }
        run.bind_meetings(check);
        run.bind_end(check);
    }
    for life in trace.lives().filter(|life| matches!(life.kind, "running" | "encounter" | "breach" | "access")) {
        bind_return(check, life);
    }
}

/// The stack as a timing structure takes its first step, and as the checkpoint after it is held.
fn bind_return(check: &mut Checker, life: Life) {
    // Other series of accesses borrow the frame of a breach, and are no timing structure (7.1.9, 7.1.10).
    if life.kind == "breach" && life.step("7.5.1").is_none() {
        return;
    }
    // With no server that can be announced, the run never begins (6.9.1a).
    if life.kind == "running" && life.step("6.9.1b").is_none() {
        return;
    }
    // An access that is prevented or replaced never begins.
    if life.kind == "access" && life.step("7.2.1").is_none() && life.step("7.2.4").is_none() {
        return;
    }
    let first = life.own_moments().find(|moment| moment.rule().is_some());
    let (Some(first), Some(_), Some(gone)) = (first, life.before(), life.after()) else {
        return;
    };
    let Some(end) = gone.through(gone.previous().after()).find(|moment| moment.begins("10.3.1")) else {
        if !is_cut_off(life) {
            check.fail(gone, "10.3.6", "StructureReturnsToCaller", "no checkpoint follows its last step");
        }
        return;
    };
    // A breach that was delayed waits beneath this one (7.3.8).
    let stack = |at: Moment| {
        seq(at.state().frames().filter(|frame| frame.kind != "breach" || frame.id <= life.id).map(|frame| frame.id))
    };
    if check.due_at("StructureReturnsToCaller", (life.kind, 0)) {
        check.equals(end, "10.3.6", "StructureReturnsToCaller", &arguments![stack(first), stack(end)], &true.tla());
    }
}

/// Whether the action phase was ended under it (5.4.3b).
fn is_cut_off(life: Life) -> bool {
    life.last().before().through(life.last().after()).any(|moment| moment.begins("5.4.3"))
}

/// The server that this answer makes the attacked one, for an instruction that changes it (6.1.2d).
fn newly_attacked(at: Moment) -> Option<Server> {
    let What::Answer(_, Move::Server(server)) = at.what() else { return None };
    matches!(at.state().awaited_effect(at.top()?.id)?.verb, Verb::Attack(_)).then_some(server)
}

/// Where in a server the instruction behind a request sends the Runner (6.2.8a).
fn landing(request: Moment) -> Value {
    let named = request.earlier().find(|at| at.begins("9.1.2")).and_then(|at| {
        let instruction = at.state().beginning_effect()?;
        let Verb::MoveRunner { encounter, .. } = instruction.effect.verb else { return None };
        Some((at.state().live(*instruction.targets()[0].first()?)?.position?, encounter))
    });
    let (position, encounter) = named.unwrap_or_default();
    rec! { position, encounter }
}

struct Run<'t> {
    life: Life<'t>,
    /// Its own steps, and those of its encounters that are not forced.
    steps: Vec<Step<'t>>,
}

impl<'t> Run<'t> {
    fn read(life: Life<'t>) -> Self {
        let step = |at: Moment<'t>| {
            let (rule, top) = (at.rule().filter(|rule| rule.starts_with("6.9."))?, at.top()?);
            (top.id == life.id || at.state().ice_of_run_encounter(top.id).is_some()).then_some((at, rule))
        };
        Self { life, steps: life.moments().filter_map(step).collect() }
    }

    fn step(&self, rule: &str) -> Option<Moment<'t>> {
        self.steps.iter().find(|step| step.1 == rule).map(|step| step.0)
    }

    fn progress(&self, at: Moment) -> Option<RunProgress> {
        at.state().run_progress(self.life.id)
    }

    fn frame(&self, at: Moment, step: &str) -> Value {
        let run = self.progress(at);
        rec! {
            id: self.life.id, step, phase: run.map(|run| format!("{:?}", run.phase)),
            phaseId: run.map_or(0, |run| run.phase_id), attacked: run.map(|run| run.server),
            position: run.and_then(|run| run.position).unwrap_or(0), redirect: run.and_then(|run| run.redirect),
            fund: run.map_or(0, |run| run.fund), reachedSuccess: run.is_some_and(|run| run.reached_success),
            successful: run.is_some_and(|run| run.successful),
        }
    }

    fn row(&self, at: Moment) -> Value {
        self.progress(at).map_or(seq![], |run| row(at.state(), run.server))
    }

    fn has_had(&self, kind: EventKind, until: Moment) -> bool {
        self.life.first().through(until).any(|moment| moment.event_of(kind).is_some())
    }

    /// The ice of the run's own encounter.
    fn encountered(at: Moment) -> Option<Object> {
        frame_ids(at).find_map(|frame| at.state().ice_of_run_encounter(frame))
    }

    /// The server that the Runner named, by a basic action or at the question of step 6.9.1a.
    fn announced(&self, begins: Moment) -> Option<Server> {
        begins.earlier().find_map(|moment| match moment.what() {
            What::Answer(_, Move::Run(server)) => Some(server),
            What::Answer(_, Move::Server(server)) if moment.top()?.id == self.life.id => Some(server),
            _ => None,
        })
    }

    fn bind_beginning(&self, check: &mut Checker, used_phases: &[u32]) {
        let [Some(opens), Some(funds), Some(begins)] = ["6.9.1a", "6.9.1b", "6.9.1c"].map(|it| self.step(it)) else {
            return;
        };
        // The engine numbers the Initiation Phase when it has a server for the run.
        let Some(numbered) = self.progress(begins) else {
            return;
        };
        let run = self.progress(opens);
        let opened = || {
            rec! {
                id: self.life.id, phaseId: numbered.phase_id, usedPhaseIds: set![numbered.phase_id],
                caller: caller(self.life), phase: format!("{:?}", numbered.phase), step: code(self.steps[0].1),
                attacked: run.map(|run| run.server), position: run.and_then(|run| run.position).map(position),
                formalBegun: self.has_had(EventKind::Run, opens), complete: self.has_had(EventKind::RunEnds, opens),
                ending: self.has_had(EventKind::EndRun, opens),
                reachedSuccess: numbered.reached_success, successful: numbered.successful,
                unsuccessful: self.has_had(EventKind::UnsuccessfulRun, opens),
                withdrewTraversal: self.has_had(EventKind::JackOut, opens),
            }
        };
        equals!(check, opens, "6.9.1a", OpenTraversal6(self.life.id, numbered.phase_id, caller(self.life)), opened());

        let events = |from: Moment, to| {
            let runs = from.through(to).filter_map(|moment| moment.event_of(EventKind::Run));
            seq(runs.map(|event| rec! { tag: "Run", server: event.server }))
        };
        holds!(
            check,
            begins,
            "6.9.1c",
            FormalTraversalBegin6(
                self.frame(funds, "6.9.1b"),
                self.frame(begins, "6.9.1c"),
                self.announced(begins),
                funds.state().bad_publicity(),
                set(used_phases),
                events(opens, begins),
                events(begins, begins.after())
            )
        );
    }

    /// What can take the run from its usual next step.
    fn happened(&self, from: Moment, to: Moment) -> Vec<&'static str> {
        let encounter = to.top().filter(|top| to.state().ice_of_run_encounter(top.id).is_some());
        let ice = Self::encountered(to);
        let befell_ice = |kind| {
            let moments = encounter.into_iter().flat_map(|encounter| encounter.first().through(to));
            moments.filter_map(|moment| moment.event_of(kind)).any(|event| event.subject == ice)
        };
        let cases = [
            ("Ended", self.has_had(EventKind::EndRun, to) || self.has_had(EventKind::JackOut, to)),
            ("ServerGone", self.progress(to).is_some_and(|run| !to.state().servers().contains(&run.server))),
            ("Bypassed", befell_ice(EventKind::Bypass)),
            ("IceLost", befell_ice(EventKind::Derez) || ice.is_some_and(|ice| to.state().live(ice).is_none())),
            ("Subroutine", from.through(to).any(|moment| moment.begins("9.8.10a"))),
        ];
        cases.into_iter().filter(|case| case.1).map(|case| case.0).collect()
    }

    fn bind_step(&self, check: &mut Checker, (from, rule): Step, (to, next): Step, used_phases: &[u32]) {
        let moved = from.through(to).find(|moment| matches!(moment.rule(), Some("6.2.8a" | "6.2.8b")));
        let asked = self.progress(to).is_some_and(|run| run.redirect.is_some());
        let end = moved.unwrap_or(to);
        if asked || moved.is_some() {
            self.bind_requests(check, from, end, rule);
        }
        if let Some(moved) = moved {
            self.bind_redirect(check, moved, rule, (to, next));
        }
        // Each pair of steps has its own count, so that a rare turn of events is never crowded out.
        let pair = next.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        let relaid = || !from.state().positions().eq(to.state().positions());
        if !(asked || moved.is_some() || relaid() || check.due_at("step of a run", (rule, pair))) {
            return;
        }
        let (before, after, row) = (self.frame(from, rule), self.frame(to, next), self.row(from));
        let mut holds = |rule, name, arguments: &[_]| check.equals(to, rule, name, arguments, &true.tla());
        if moved.is_none() {
            holds(rule, "RunStepAdvance", &arguments![before, after, row, set(self.happened(from, to))]);
        }
        if self.progress(from).is_some() {
            holds("6.1.1", "RunPhaseFresh", &arguments![before, after, row, set(used_phases)]);
            let ice = Self::encountered(from).map_or(0, id);
            let attacks = from.through(end).rev().find_map(newly_attacked);
            let arguments = arguments![before, self.frame(end, next), row, self.row(end), ice, attacks];
            holds("6.2.6", "RunnerPositionStep", &arguments);
        }
    }

    fn requests(&self, from: Moment<'t>, to: Moment<'t>) -> impl Iterator<Item = Moment<'t>> {
        let target = |at| self.progress(at).and_then(|run| run.redirect);
        from.through(to).filter(move |&at| target(at).is_some() && target(at) != target(at.previous()))
    }

    fn bind_requests(&self, check: &mut Checker, from: Moment<'t>, to: Moment<'t>, rule: &str) {
        for at in self.requests(from, to) {
            let (before, after) = (self.frame(at.previous(), rule), self.frame(at, rule));
            holds!(check, at, "6.1.3d", RequestTraversalRedirect6(before, after));
        }
    }

    fn bind_redirect(&self, check: &mut Checker, moved: Moment<'t>, rule: &str, (to, next): Step) {
        let request = self.requests(self.life.first(), moved).last();
        let (Some(request), Some(target)) = (request, self.progress(moved).and_then(|run| run.redirect)) else {
            return check.fail(moved, "6.2.8b", "CommitTraversalRedirect6", "the Runner moves with no request");
        };
        let above = |at: Moment<'t>| at.state().frames().filter(|frame| frame.id > self.life.id);
        let windows: Vec<_> = above(request).filter(|it| it.kind == "paid_window").map(|it| it.id).collect();
        let passed = |&&window: &&u32| {
            moved.trace().life(window).is_some_and(|it| matches!(it.last().what(), What::Answer(_, Move::Pass)))
        };
        holds!(
            check,
            to,
            "6.2.8b",
            CommitTraversalRedirect6(
                self.frame(moved, rule),
                self.frame(to, next),
                row(moved.state(), target),
                landing(request),
                set(&windows),
                set(windows.iter().filter(passed)),
                set(above(moved).map(|frame| frame.id))
            )
        );
    }

    fn bind_meetings(&self, check: &mut Checker) {
        for &(at, rule) in &self.steps {
            let (kind, verb) = match rule {
                "6.9.2a" => (EventKind::Approach, "Approach"),
                "6.9.3a" => (EventKind::Encounter, "Encounter"),
                "6.9.4a" => (EventKind::Pass, "Pass"),
                _ => continue,
            };
            let met = at.through(at.after()).find_map(|moment| Some((moment, moment.event_of(kind)?.subject)));
            let occupied = || at.state().runner_place().is_some_and(|place| place.ice.is_some());
            if met.is_none() && occupied() {
                check.fail(at, rule, "RunMeetsOccupant", "there is ice in the Runner's position, and no event for it");
            }
            if let Some((at, ice)) = met.filter(|_| check.due_at("RunMeetsOccupant", (rule, 0))) {
                let arguments = arguments![self.frame(at, rule), self.row(at), verb, ice.map_or(0, id)];
                check.equals(at, rule, "RunMeetsOccupant", &arguments, &true.tla());
            }
        }
    }

    fn bind_end(&self, check: &mut Checker) {
        let (Some(judged), Some(complete)) = (self.step("6.9.6c"), self.step("6.9.6d")) else {
            if let Some(gone) = self.life.after().filter(|_| self.step("6.9.1c").is_some() && !is_cut_off(self.life)) {
                check.fail(gone, "6.9.6", "RunOutcomeValid", "the run is over without its last steps");
            }
            return;
        };
        let declared = self.life.own_moments().filter_map(|moment| match moment.event()?.kind {
            EventKind::SuccessfulRun => Some("Successful"),
            EventKind::UnsuccessfulRun => Some("Unsuccessful"),
            _ => None,
        });
        let exists = self.progress(judged).is_some_and(|run| judged.state().servers().contains(&run.server));
        let (run, taken) = (self.frame(complete, "6.9.6d"), self.steps.iter().map(|step| step.1));
        holds!(check, complete, "6.8.4", RunOutcomeValid(run, set(taken), seq(declared), exists));

        // The next step that is no part of the run's ending is the one that it returns to.
        let depth = frame_ids(complete).count();
        let Some(resumed) = complete.later().filter(is_rest).find(|&at| frame_ids(at).count() < depth) else {
            return;
        };
        let stepped = resumed.after();
        if stepped.index() == resumed.index() {
            return;
        }
        let state = |at: Moment| {
            let is_complete = frame_ids(at).all(|frame| frame != self.life.id);
            let mut since = complete.through(at.previous()).filter(is_rest);
            let returned = since.any(|rest| frame_ids(rest).last() == Some(self.life.caller_id));
            rec! { traversal: rec! { id: self.life.id, complete: is_complete, caller: caller(self.life) }, returned }
        };
        let ended = complete.later().find(|moment| moment.event_of(EventKind::RunEnds).is_some());
        let drained = ended.is_some_and(|ended| ended.through(resumed).any(|moment| moment.begins("10.3.1")))
            && !resumed.state().awaits_checkpoint(EventKind::RunEnds)
            && resumed.state().pending_instances().all(|pending| pending.window < self.life.id);
        let resumer = resumed.top().map_or(NO_VALUE.tla(), |top| seq![top.kind, top.id]);
        holds!(check, resumed, "6.9.6d", ReturnTraversalToCaller6(state(resumed), state(stepped), drained, resumer));
    }
}
