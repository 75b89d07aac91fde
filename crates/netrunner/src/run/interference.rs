//! What takes a run off its usual course: ending it (6.1.4), jacking out (6.1.5) and moving the Runner (6.2.8).

use rulebound_cardlang::{EventKind, Side};
use serde::{Deserialize, Serialize};

use super::encounter::Encounter;
use super::{APPROACH_LIMIT, Phase, Running, Step};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Legal, Rule, require};
use crate::state::{Board, Body, Id, Server, Slot};

/// Where in a server the Runner is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Landing {
    #[default]
    Outermost,
    Approach(Id),
    Encounter(Id),
}

impl Board {
    pub fn may_jack_out(&self) -> Legal {
        require(
            self.running().is_some_and(|run| run.phase != Phase::Ends),
            &Rule("6.1.5", "there is no run to leave"),
        )?;
        self.permits(&Cause::player(Side::Runner).event(EventKind::JackOut))
    }

    /// Whether the phase that the run was in has been cut short (9.2.8f).
    pub fn run_phase_is_over(&self) -> bool {
        self.running().is_none_or(|run| {
            let ice_gone = run.phase == Phase::Approach && self.approached().is_none();
            run.phase == Phase::Ends || run.redirect.is_some() || ice_gone
        })
    }

    /// Whether an ended run is still closing its windows, in which no timing structure can begin (6.8.2c).
    pub fn is_winding_down(&self) -> bool {
        self.running().is_some_and(|run| run.phase == Phase::Ends)
            && self.frames::<Running>().next().is_some_and(|(_, work)| work.step <= Step::CloseWindows)
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn end_run(&mut self, event: Event) {
        if self.halt() {
            self.emit(event);
        }
    }

    pub fn jack_out(&mut self, cause: Cause) {
        if self.may_jack_out().is_ok() && self.halt() {
            let server = self.running().map(|run| run.server);
            self.emit(Event { server, ..cause.by(Side::Runner).event(EventKind::JackOut) });
        }
    }

    /// Calls off all that the run, or else the encounter (6.1.4b), has under way. Each frame tidies up when its turn
    /// comes, so that abilities already resolving finish and other reaction windows are completed (6.8.2).
    fn halt(&mut self) -> bool {
        let outermost = match self.running() {
            Some(run) if run.phase == Phase::Ends => return false,
            Some(run) => run.id,
            None => match self.encounter() {
                Some((id, _)) => id,
                None => return false,
            },
        };
        for frame in self.stack.iter_mut().rev() {
            frame.aborted |=
                matches!(frame.body, Body::PaidWindow(_) | Body::Encounter(_) | Body::Breach(_) | Body::Access(_));
            if frame.id == outermost {
                break;
            }
        }
        self.enter_phase(Phase::Ends);
        self.update_run(|run| run.redirect = None);
        true
    }

    /// Sends the Runner to the outermost position of a server, once any open window has been completed.
    pub fn redirect(&mut self, server: Server) {
        self.send_runner(server, Landing::Outermost);
    }

    /// The same, to a piece of ice (6.2.8a). It can be the one that the Runner has just passed (6.1.3b).
    pub fn move_runner(&mut self, ice: Slot, encounter: bool) {
        if let Some(position) = self.position_of(ice) {
            let landing = if encounter { Landing::Encounter } else { Landing::Approach };
            self.send_runner(position.server, landing(position.id));
        }
    }

    fn send_runner(&mut self, server: Server, landing: Landing) {
        let Some(&run) = self.running() else { return };
        // 6.2.8c, 6.2.8d.
        let there_already = run.phase == Phase::Approach
            && match landing {
                Landing::Outermost => run.position == self.outermost(server),
                Landing::Approach(position) => run.position == Some(position),
                Landing::Encounter(_) => false,
            };
        if matches!(run.phase, Phase::Success | Phase::Ends) || there_already {
            return;
        }
        if run.approaches >= APPROACH_LIMIT {
            // 10.1.6b: the Runner leaves a loop if they can, and is otherwise let through.
            return self.jack_out(Cause::player(Side::Runner));
        }
        self.update_run(|run| run.redirect = Some(server));
        if let Some(work) = self.innermost_mut::<Running>() {
            work.landing = landing;
        }
    }

    /// 6.1.2d. The run goes on from the step that it is at.
    pub fn change_attacked_server(&mut self, server: Server) {
        if self.running().is_some() {
            self.begin("6.1.2d", "the attacked server changes");
            self.update_run(|run| run.server = server);
            self.report(crate::Fact::Chose(Side::Runner, crate::Chosen::Server(server)));
        }
    }

    /// Puts a redirected Runner in place, and returns the step that follows.
    #[cold]
    fn land(&mut self, server: Server) -> Step {
        let landing = self.innermost_mut::<Running>().map_or(Landing::Outermost, |work| {
            work.encountered = None;
            std::mem::take(&mut work.landing)
        });
        let (position, step) = match landing {
            Landing::Outermost => {
                self.begin("6.2.8b", "the Runner moves to the outermost position of a server");
                (self.outermost(server), Step::Approach)
            }
            Landing::Approach(position) | Landing::Encounter(position) => {
                self.begin("6.2.8a", "the Runner moves to a piece of ice");
                let step = if matches!(landing, Landing::Approach(_)) { Step::Approach } else { Step::ApproachDone };
                (self.positions_of(server).map(|it| it.id).find(|&it| it == position), step)
            }
        };
        self.take_position(position);
        self.update_run(|run| (run.server, run.redirect) = (server, None));
        if position.is_some() { step } else { self.diverted(Step::PassNothing) }
    }

    /// The step that the run really takes next, given what has happened since `step` was set.
    #[inline]
    pub(super) fn diverted(&mut self, step: Step) -> Step {
        let Some(&run) = self.running().filter(|_| step < Step::CloseWindows) else { return step };
        if let Some(server) = run.redirect {
            return self.land(server);
        }
        // 4.6.8e.
        if run.phase == Phase::Ends || !self.server_exists(run.server) { Step::CloseWindows } else { step }
    }

    /// Keeps the Runner with the encountered ice when it changes places (6.2.7d).
    pub fn stay_with(&mut self, ice: Slot) {
        let object = self.object(ice);
        let encountered =
            self.frames::<Encounter>().any(|(frame, it)| !frame.aborted && !it.forced && it.ice == object);
        if let Some(position) = self.position_of(ice).filter(|_| encountered) {
            self.update_run(|run| (run.server, run.position) = (position.server, Some(position.id)));
        }
    }
}
