//! Runs, breaches and what a checkpoint looks at (chapters 6 and 7, 10.3).

use rulebound_cardlang::{EventKind, Side};

use super::Inspector;
use crate::event::Cause;
use crate::run::breach::{Breach, Manner};
use crate::state::{Body, Id, var};
use crate::windows::interrupt::InterruptWindow;
use crate::{Object, Phase, Server, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunProgress {
    pub server: Server,
    pub phase: Phase,
    pub phase_id: u32,
    pub position: Option<u32>,
    /// Where the Runner goes once the open window has been completed (6.1.3d).
    pub redirect: Option<Server>,
    pub fund: i32,
    pub reached_success: bool,
    pub successful: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BreachProgress {
    pub server: Server,
    /// What is left of the random access limit.
    pub limit: i32,
    /// The cards that have been chosen or declined (7.4.3, 7.4.6a).
    pub passed_over: Vec<Object>,
}

/// Leave to look at an object, for as long as a frame lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LookGrant {
    pub object: Object,
    pub side: Side,
    pub frame: u32,
}

impl Inspector<'_> {
    /// The run of this frame, from step 6.9.1b until the next run begins.
    pub fn run_progress(self, frame: u32) -> Option<RunProgress> {
        self.board.run.filter(|run| run.id.0 == frame).map(|run| RunProgress {
            server: run.server,
            phase: run.phase,
            phase_id: run.phase_id.0,
            position: run.position.map(|position| position.0),
            redirect: run.redirect,
            fund: run.fund,
            reached_success: run.reached_success,
            successful: run.successful,
        })
    }

    /// The ice of an encounter's frame, unless the encounter is forced (6.5.9).
    pub fn ice_of_run_encounter(self, frame: u32) -> Option<Object> {
        let Body::Encounter(encounter) = self.body(frame)? else { return None };
        (!encounter.forced).then_some(encounter.ice)
    }

    pub fn breach_progress(self, frame: u32) -> Option<BreachProgress> {
        let Body::Breach(breach @ Breach { manner: Manner::Breach, .. }) = self.body(frame)? else { return None };
        let passed_over = self.board.bound_cards(Id(frame), var::PASSED_OVER).to_vec();
        Some(BreachProgress { server: breach.server, limit: breach.limit, passed_over })
    }

    /// The object that an access's frame is about.
    pub fn object_of_access(self, frame: u32) -> Option<Object> {
        if let Body::Access(access) = self.body(frame)? { Some(access.card) } else { None }
    }

    pub fn is_being_accessed(self, card: Slot) -> bool {
        self.board.accessed() == Some(card)
    }

    /// 7.4.2.
    pub fn access_is_prohibited(self, card: Slot) -> bool {
        self.board.forbids(&self.board.about(EventKind::Access, card, Cause::player(Side::Runner)))
    }

    pub fn look_grants(self) -> impl Iterator<Item = LookGrant> {
        self.board.looks.iter().map(|look| LookGrant { object: look.object, side: look.side, frame: look.frame.0 })
    }

    /// Whether a side's view shows which card this is.
    pub fn is_known_to(self, side: Side, card: Slot) -> bool {
        self.board.knows(side, card)
    }

    /// Who has priority in an interrupt window's frame, once replacement effects have been applied.
    pub fn interrupt_priority(self, frame: u32) -> Option<Side> {
        if let Body::InterruptWindow(InterruptWindow::Open(it)) = self.body(frame)? { Some(it.side) } else { None }
    }

    /// With what the Corp is only considered to have (1.9.4).
    pub fn bad_publicity(self) -> i32 {
        self.board.all_bad_publicity(0)
    }

    /// A side's agenda points, and how many win.
    pub fn score_and_goal(self, side: Side) -> (i32, i32) {
        (self.board.points(side), self.board.fixed.points_to_win)
    }

    /// Whether a card is being installed in or protecting this server.
    pub fn is_destination_of_install(self, server: Server) -> bool {
        self.board.is_install_destination(server)
    }
}
