//! An install as the contracts' frame.

use rulebound_cardlang::{CardType, EventKind, Procedure, Side, Zone};
use rulebound_netrunner::inspect::{InstallState, InstallStep, InstallWording, Location};
use rulebound_netrunner::{Fact, Object, Server};

use crate::bindings::operations::resumption::Resumption;
use crate::trace::{Life, Moment, Trace};
use crate::value::{NO_VALUE, Tla, Value};
use crate::vocabulary::{caller, code, face, id, position, server_kind};

#[derive(Clone, Copy)]
pub struct Install<'t> {
    pub life: Life<'t>,
    /// The card as it was before it entered the play area.
    pub source: Object,
    pub actor: Option<Side>,
    pub wording: InstallWording,
    /// How the rules and the cards' text say that it is to lie.
    pub faceup: bool,
    /// Where the Corp takes up an ability's offer to install an agenda faceup.
    pub turned_up: Option<Moment<'t>>,
    pub declared: Option<Moment<'t>>,
    /// The payment, and the moment from which it has a receipt.
    pub payment: Option<(Life<'t>, Moment<'t>)>,
    /// Where "when installed" conditions are met.
    pub installed: Option<Moment<'t>>,
    pub rez: Option<Life<'t>>,
    pub resumption: Option<Resumption<'t>>,
}

pub fn installs(trace: &Trace) -> impl Iterator<Item = Install<'_>> {
    trace.frames("install").filter_map(Install::new)
}

impl<'t> Install<'t> {
    /// `None` if the trace begins with it under way.
    pub fn new(life: Life<'t>) -> Option<Self> {
        life.before()?;
        let state = life.first().state();
        let (first, wording) = (state.install(life.id)?, state.install_wording());
        let card = state.card(first.card.slot());
        let paid = |payment: Life<'t>| {
            Some((payment, payment.moments().find(|moment| moment.state().receipt(payment.id).is_some())?))
        };
        let may_be_faceup = card.card_type == Some(CardType::Agenda) && state.follows(Procedure::FaceupAgendas);
        let mut declaring = life.own_moments().take_while(|at| may_be_faceup && !at.begins("8.5.16c"));
        Some(Self {
            life,
            source: first.card,
            actor: first.actor,
            wording,
            faceup: if card.owner == Side::Runner { !wording.facedown } else { state.text_installs_faceup(card.slot) },
            turned_up: declaring.find(|at| at.fact() == Some(Fact::TurnedUp(card.slot))),
            declared: life.step("8.5.16c"),
            payment: life.children().find(|child| child.kind == "payment").and_then(paid),
            installed: life.events(EventKind::Install).next().map(|(at, _)| at),
            rez: life.children().find(|child| child.kind == "rez"),
            resumption: life.after().and_then(Resumption::after),
        })
    }

    /// The engine's frame at this moment, or as it last was.
    pub fn state(self, at: Moment) -> InstallState {
        let last = || self.life.last().state().install(self.life.id);
        at.state().install(self.life.id).or_else(last).expect("a frame is on the stack at its last moment")
    }

    pub fn server(self, at: Moment) -> Option<Server> {
        server_of(self.state(at).destination)
    }

    /// Whether the declared server did not exist when it was declared.
    pub fn makes_server(self) -> bool {
        self.declared.is_some_and(|at| self.server(at).is_some_and(|it| !at.state().servers().contains(&it)))
    }

    pub fn destination(self, at: Moment) -> Value {
        let state = self.state(at);
        destination(state.destination, state.position)
    }

    pub fn mode(self) -> &'static str {
        match self.wording {
            InstallWording { and_rez: false, .. } => NO_VALUE,
            InstallWording { if_able: false, .. } => "Normal",
            _ => "IfAble",
        }
    }

    /// Where the checkpoint after the payment begins.
    pub fn cost_checkpoint(self) -> Option<Moment<'t>> {
        self.payment?.0.step("10.3.1")
    }

    /// The end of the machine's step in which the rez left the stack.
    pub fn rez_ended(self) -> Option<Moment<'t>> {
        self.rez?.after().map(|gone| gone.previous().after())
    }

    pub fn stage(self, at: Moment) -> String {
        let Some(state) = at.state().install(self.life.id) else { return "Complete".into() };
        match (state.step, self.payment.filter(|(_, paid)| paid.index() <= at.index())) {
            _ if self.installed.is_some_and(|installed| installed.index() <= at.index()) => "Complete".into(),
            (InstallStep::Stage, _) => code("8.5.16a"),
            (InstallStep::Declare, _) => code("8.5.16b"),
            (InstallStep::TrashLike, _) => code("8.5.16c"),
            (InstallStep::Pay, None) => code("8.5.16d"),
            (InstallStep::Pay, Some((payment, _))) if at.state().receipt(payment.id).is_some() => "CostBarrier".into(),
            (InstallStep::Pay, _) => code("8.5.16e"),
            (InstallStep::Rez | InstallStep::Verify, _) => code("8.5.16f"),
        }
    }

    /// The contracts' frame as the engine stands at this moment.
    pub fn frame(self, at: Moment) -> Value {
        let reached = |moment: Option<Moment>| moment.is_some_and(|moment| moment.index() <= at.index());
        let (state, stage) = (self.state(at), self.stage(at));
        let gone = at.state().install(self.life.id).is_none();
        let payment = self.payment.filter(|&(_, paid)| reached(Some(paid)));
        let rez_ended = self.rez_ended().filter(|&ended| reached(Some(ended)));
        rec! {
            id: self.life.id, sourceObject: self.source, object: state.card, actor: self.actor,
            face: face(self.faceup || reached(self.turned_up)), caller: caller(self.life), activationMode: self.mode(),
            complete: stage == "Complete", stage,
            destination: self.destination(at), newAuxiliarySite: reached(self.declared) && self.makes_server(),
            transaction: payment.map_or(0, |(payment, _)| payment.id),
            checkpointRequired: payment.is_some() && self.cost_checkpoint().is_some(),
            x: rec! { exists: state.x.is_some(), amount: state.x.unwrap_or(0) },
            deployedOccurred: reached(self.installed), activationStarted: reached(self.rez.map(Life::first)),
            activationProcessed: rez_ended.is_some() || (gone && self.installed.is_none()),
            activationPerformed: rez_ended.is_some_and(|ended| ended.state().card(state.card.slot()).rezzed),
            verificationDone: gone, returned: reached(self.resumption.map(|it| it.at)),
        }
    }
}

pub fn server_of(location: Location) -> Option<Server> {
    if let Location::Root(server) | Location::Ice(server) = location { Some(server) } else { None }
}

/// The fields of a [`row`](crate::vocabulary::row) that say where its card is.
pub fn destination(location: Location, made: Option<u32>) -> Value {
    let (loc, area, host) = match location {
        Location::Root(server) => (seq!["Root", server], "Root", 0),
        Location::Ice(_) => (seq!["Protecting", made.map(position)], "Protecting", 0),
        Location::Hosted(host) => (seq!["Host", host], "Hosted", id(host)),
        Location::Rig => ("SideBRig".tla(), "SideBRig", 0),
        _ => (NO_VALUE.tla(), NO_VALUE, 0),
    };
    let server = server_of(location);
    rec! {
        zone: Zone::Play, loc, area, targetSite: server, targetSiteKind: server.map(server_kind),
        position: made.map(position), host,
    }
}
