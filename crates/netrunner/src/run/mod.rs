//! Runs (chapter 6): what they are, and how they start and end.

pub(crate) mod access;
pub(crate) mod breach;
pub(crate) mod encounter;
mod interference;
mod steps;

use rulebound_cardlang::{EventKind, Period, Servers, Side, Verb, Waiver};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use self::encounter::Outcome;
use self::interference::Landing;
pub(crate) use self::steps::Step;
use crate::abilities::evaluate::Env;
use crate::checkpoint::Dirty;
use crate::costs::bill::{Order, Purpose, Terms};
use crate::event::Cause;
use crate::machine::Machine;
use crate::moves::{Legal, Move, Offers, Rule, require};
use crate::state::{Board, Id, Server, Slot, State, Value, var};

/// After this many approaches in one run the Runner is taken to be in a loop, and must jack out (10.1.6b).
const APPROACH_LIMIT: u16 = 500;

/// The phases of a run (6.1.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the rules name them")]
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
