//! The steps of installing a card (8.5.16).

use std::collections::BTreeSet;

use rulebound_cardlang::{CardType, Depth, EventKind, Marks, Side, Zone};
use rulebound_core::Game;
use rulebound_netrunner::inspect::{CardState, Inspector, InstallStep, Location};
use rulebound_netrunner::{Chosen, Fact, Move, Object, Question, Server, Slot, seat_of};

use super::install_frame::{Install, destination, installs};
use crate::bindings::operations::request::requested;
use crate::bindings::operations::resumption::has_control;
use crate::bindings::payments::is_paid_in_full;
use crate::check::Checker;
use crate::contracts::table;
use crate::trace::{Moment, Trace, What};
use crate::value::{Tla, Value, fun, set};
use crate::vocabulary::{caller, face, layout, objects, objects_where, position, row, servers, used_ids};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for install in installs(trace) {
        install.stage_card(check);
        install.declare(check);
        install.trash_like(check);
        install.pay(check);
        install.put_in_place(check);
        install.meet_conditions(check);
    }
}

impl Install<'_> {
    fn slot(self) -> Slot {
        self.source.slot()
    }

    /// 8.5.16a.
    fn stage_card(self, check: &mut Checker) {
        let (life, first) = (self.life, self.life.first());
        let (source, face) = (requested(life).unwrap_or(self.source), face(self.faceup));
        equals!(
            check,
            first,
            "8.5.16",
            OpenDeploy8(life.id, source, self.actor, face, caller(life), self.mode()),
            self.frame(first)
        );
        let Some(start) = life.step("8.5.16a") else { return };
        let (end, before) = (start.after(), start.state());
        let from_hand = self.actor.is_some_and(|side| before.card(self.slot()).zone == Zone::hand(side))
            || before.is_as_if_in_hand(self.slot());
        let by_action = from_hand && life.caller().is_some_and(|it| it.kind == "action");
        let special = self.wording.facedown || before.text_installs_faceup(self.slot());
        let staged = end.state().card(self.slot());
        let resolvable =
            !self.wording.names_site || before.install_servers().any(|it| before.install_site_allows(Some(it)));
        let arguments = || {
            crate::arguments![
                self.frame(start),
                self.frame(end),
                objects(before),
                objects(end.state()),
                staged.object,
                used_ids(before),
                by_action || self.wording.by_effect,
                special,
                resolvable
            ]
        };
        // Each kind of install is sampled apart, so that the common one cannot crowd out the others.
        let due = match by_action {
            true => check.due("BeginDeploy8"),
            false => check.due("BeginDeploy8"),
        };
        if due || special {
            check.equals(end, "8.5.16a", "BeginDeploy8", &arguments(), &true.tla());
        }
        let kind = staged.card_type.map_or("Facedown".tla(), |kind| kind.tla());
        equals!(check, end, "8.1.4a", DeployEffectiveKind8(row(end.state(), self.slot()), face), kind);
        self.activity(end, check);
    }

    /// 8.5.16a, 8.5.16e. An agenda that is active by its own text is no default (3.2.3a).
    fn activity(self, at: Moment, check: &mut Checker) {
        let state = at.state();
        if !state.text_installs_faceup(self.slot()) {
            let active = state.card(self.slot()).active;
            equals!(check, at, "8.5.16e", DeployCardDefaultActive8(self.frame(at), row(state, self.slot())), active);
        }
    }

    /// 8.5.16b.
    fn declare(self, check: &mut Checker) {
        let Some(at) = self.declared else { return };
        let (asked, chosen) = (at.previous(), self.state(at));
        let (before, after) = (asked.state(), at.state());
        // The question of an agenda's face can come between the choice of a server and the end of the step.
        let names_site = |moment: &Moment| {
            matches!(moment.what(), What::Answer(..))
                && moment.state().asked().is_some_and(|it| it.1 == Question::InstallSite)
        };
        let named = self.life.own_moments().rfind(names_site).unwrap_or(asked);
        let host = if let Location::Hosted(host) = chosen.destination { Some(host) } else { None };
        holds!(
            check,
            at,
            "8.5.16b",
            DeclareDeployDestination8(
                self.frame(asked),
                self.frame(at),
                in_play(before),
                self.destination(at),
                self.makes_server(),
                servers(before),
                used_servers(asked),
                host.is_some_and(|host| before.text_allows_host(self.slot(), host) || before.install_site_names(host)),
                before.install_site_allows(self.server(at)),
                self.allowed_servers(named.state()),
                set(before.remote_limits())
            )
        );
        if let Some(made) = chosen.position {
            let row = after.positions().filter(|it| Some(it.server) == self.server(at));
            let gap = row.take_while(|it| it.id != made).count();
            let (anchor, vacated) = (self.wording.inward_from.map(position), self.wording.vacated);
            let mode = match self.wording.depth {
                _ if anchor.is_some() => "Inward",
                _ if vacated.is_some() => "Remembered",
                Depth::Innermost => "Innermost",
                Depth::Any => "Any",
                Depth::Outermost => "Outermost",
            };
            if mode != "Outermost" || check.due("DeclareDeployBarrierPosition8") {
                let (was, is, remembered) = (self.frame(asked), self.frame(at), vacated.unwrap_or(0));
                let arguments =
                    crate::arguments![was, is, layout(before), layout(after), gap, mode, anchor, remembered];
                check.equals(at, "6.2.2", "DeclareDeployBarrierPosition8", &arguments, &true.tla());
            }
        }
        // A number is the choice of a position, which comes after that of the server (6.2.2d).
        let names_server = matches!(named.what(), What::Answer(_, choice) if !matches!(choice, Move::Number(_)));
        if self.actor == Some(Side::Corp) && names_server && check.due("server options") {
            self.server_options(named, check);
        }
        self.pending(at, check);
    }

    /// 8.5.2: what was on offer is allowed, and a central server that was not is ruled out for an agenda or asset.
    fn server_options(self, asked: Moment, check: &mut Checker) {
        let (state, options) = (asked.state(), asked.game().options(seat_of(Side::Corp)));
        let kind = state.printed(self.slot()).card_type;
        let new = state.install_servers().last().filter(|_| options.contains(&Move::NewRemote));
        for server in state.servers().iter().copied().take(4).chain(new) {
            let offered = Some(server) == new || options.contains(&Move::Server(server));
            let remote_only = matches!(kind, CardType::Agenda | CardType::Asset) && !server.is_remote();
            if !offered && !remote_only && state.text_allows_server(self.slot(), server) {
                continue;
            }
            let location = if kind == CardType::Ice { Location::Ice(server) } else { Location::Root(server) };
            let arguments = crate::arguments![
                row(state, self.slot()),
                self.actor,
                face(self.faceup),
                destination(location, None),
                Some(server) == new,
                servers(state),
                set(state.servers()),
                objects_where(state, |card| card.slot == self.slot()),
                false,
                state.install_site_allows(Some(server)),
                self.allowed_servers(state),
                set(state.remote_limits())
            ];
            check.equals(asked, "8.5.2", "DeployDestinationAllowed8", &arguments, &offered.tla());
        }
    }

    fn allowed_servers(self, state: Inspector) -> Value {
        set(state.install_servers().filter(|&server| state.text_allows_server(self.slot(), server)))
    }

    /// 8.5.9: the cards on their way to a server are those for which the engine keeps one in being.
    fn pending(self, at: Moment, check: &mut Checker) {
        if self.server(at).is_none() || !check.due("DeployPendingProjection8") {
            return;
        }
        for at in [at.previous(), at].into_iter().chain(self.installed) {
            let state = at.state();
            let lives = state.frames().filter(|frame| frame.kind == "install");
            let open: Vec<_> = lives.filter_map(|frame| Install::new(at.trace().life(frame.id)?)).collect();
            let awaited = open.iter().filter(|it| it.server(at).is_some_and(|server| state.awaits_install(server)));
            let bound = fun(awaited.map(|it| {
                let printed = state.printed(it.slot());
                let (kind, subtypes, destination) = (printed.card_type, set(&printed.subtypes), it.destination(at));
                (it.state(at).card, rec! { form: "Card", kind, subtypes, destination })
            }));
            let arguments = crate::arguments![fun(open.iter().map(|it| (it.life.id, it.frame(at)))), in_play(state)];
            check.equals(at, "8.5.9", "DeployPendingProjection8", &arguments, &bound);
        }
    }

    /// 8.5.16c.
    fn trash_like(self, check: &mut Checker) {
        let Some(start) = self.declared else { return };
        // The program that is to be the host is not offered, and the contracts do not speak of that.
        let on_program = |host: Object| start.state().card(host.slot()).card_type == Some(CardType::Program);
        if !matches!(self.state(start).destination, Location::Hosted(host) if on_program(host)) {
            let (state, offered) = (start.state(), || set(start.state().like_cards().1));
            let (rows, types, controllers) = (|| in_play(state), || types(state), || controllers(state));
            equals!(
                check,
                start,
                "8.5.6",
                DeployLikeEligible8(self.frame(start), rows(), types(), controllers()),
                offered()
            );
        }

        let choosing = |at: &Moment| self.state(*at).step == InstallStep::TrashLike;
        let Some(last) = self.life.own_moments().rfind(choosing) else { return };
        let end = last.after();
        if end.state().install(self.life.id).is_none_or(|it| it.step != InstallStep::Pay) {
            return;
        }
        let (before, after, chosen) = (last.state(), end.state(), last.state().like_cards().0);
        let trashes = last.through(end).filter_map(|at| at.event_of(EventKind::Trash)?.subject);
        let trashed: Vec<CardState> = trashes.map(|it| before.card(it.slot())).collect();
        let arguments = || {
            let trashed = set(trashed.iter().map(|card| card.object));
            crate::arguments![
                self.frame(last),
                self.frame(end),
                in_play(before),
                set(&chosen),
                trashed,
                types(before),
                controllers(before),
                table([(&trashed, self.memory(after))]),
                has_control(self.life, end) && chosen.iter().all(|&card| after.live(card).is_none())
            ]
        };
        let due =
            if chosen.is_empty() { check.due("FinishDeployLikeRetire8") } else { check.due("like cards trashed") };
        if due {
            check.equals(end, "8.5.16c", "FinishDeployLikeRetire8", &arguments(), &true.tla());
        }
        for card in trashed.iter().filter(|card| card.owner == Side::Corp) {
            holds!(check, end, "8.5.7", DeployRetireArrivalFace8(row(before, card.slot), row(after, card.slot)));
        }
    }

    /// The programs that are installed, with the one on its way, and the memory that there is for them (1.20).
    fn memory(self, state: Inspector) -> Value {
        let counts = |card: &CardState| card.installed || card.slot == self.slot();
        let programs = || cards_in_play(state).filter(|card| card.card_type == Some(CardType::Program) && counts(card));
        let (limit, fits) = state.memory_with(Some(self.slot()));
        rec! {
            techniqueIds: set(programs().map(|card| card.object)), limit, allocationFits: fits,
            demand: fun(programs().map(|card| (card.object, state.printed(card.slot).memory.unwrap_or(0)))),
        }
    }

    /// 8.5.16d.
    fn pay(self, check: &mut Checker) {
        let Some((payment, paid)) = self.payment else {
            if let Some(at) = self.installed {
                check.fail(at, "8.5.16d", "PayDeployStep8", "a card was installed with no payment");
            }
            return;
        };
        let Some(start) = payment.step("1.16.1") else { return };
        let (Some(bill), Some(receipt)) = (start.state().install_bill(), paid.state().receipt(payment.id)) else {
            return;
        };
        let Some(drained) = payment.after() else { return };
        let checkpoint = self.cost_checkpoint();
        let transaction = rec! {
            id: payment.id, procedureId: receipt.opportunity, object: bill.card,
            allPaid: self.actor.is_some_and(|payer| is_paid_in_full(payment, payer)), deployCostIgnored: bill.ignored,
            basePart: rec! { applicable: true, exists: bill.inherent.is_some(), amount: bill.inherent.unwrap_or(0) },
            // There is a receipt. A total of 0 is paid too, so the checkpoint is always demanded (1.16.3a, 1.16.5c).
            paidSomething: true, checkpointRequired: checkpoint.is_some(),
        };
        let announced = payment.own_moments().find_map(|at| match at.fact()? {
            Fact::Chose(_, Chosen::X(x)) => Some(x),
            _ => None,
        });
        let (before, x_announced) = (paid.previous(), announced.unwrap_or(0) == bill.x);
        let rows = || in_play(start.state());
        let arguments =
            || crate::arguments![self.frame(before), self.frame(paid), rows(), transaction, bill.x, x_announced];
        if bill.ignored || announced.is_some() || check.due("PayDeployStep8") {
            check.equals(paid, "8.5.16d", "PayDeployStep8", &arguments(), &true.tla());
        }
        let (before, after) = (|| self.frame(payment.last()), || self.frame(drained));
        let (checkpoint, back) = (checkpoint.map_or(0, Moment::index), has_control(self.life, drained));
        holds!(check, drained, "8.5.11c", DrainDeployCostBarrier8(before(), after(), payment.id, checkpoint, back));
    }

    /// 8.5.16e.
    fn put_in_place(self, check: &mut Checker) {
        let (Some(start), Some(end)) = (self.life.step("8.5.16e"), self.life.step("8.5.16f")) else { return };
        let (before, after) = (start.state(), end.state());
        let is_program = after.card(self.slot()).card_type == Some(CardType::Program);
        let arguments = || {
            crate::arguments![
                self.frame(start),
                self.frame(end),
                objects(before),
                objects(after),
                servers(before),
                servers(after),
                used_servers(start),
                set(before.remote_limits()),
                !after.is_out_of_place(self.slot()) && (!is_program || after.memory_with(None).1)
            ]
        };
        // One line for each kind of place, so that each is sampled.
        let due = match self.state(end).destination {
            _ if self.makes_server() => check.due("DeployAtDestination8"),
            Location::Rig => check.due("DeployAtDestination8"),
            Location::Hosted(_) => check.due("DeployAtDestination8"),
            _ => check.due("DeployAtDestination8"),
        };
        if due {
            check.equals(end, "8.5.16e", "DeployAtDestination8", &arguments(), &true.tla());
        }
        if self.makes_server() {
            let remotes = set(after.servers().iter().filter(|server| server.is_remote()));
            equals!(check, end, "4.6.8", AuxiliarySiteTargetSiteIds4(servers(after)), remotes);
        }
        if self.state(end).position.is_some() {
            let (frames, paid) = (|| (self.frame(start), self.frame(end)), self.payment.is_some());
            holds!(
                check,
                end,
                "6.2.2",
                OccupyDeployBarrierPosition8(frames().0, frames().1, layout(before), layout(after), paid)
            );
        }
        self.activity(start, check);
        self.activity(end, check);
    }

    /// 8.5.16f.
    fn meet_conditions(self, check: &mut Checker) {
        let (Some(start), Some(end)) = (self.life.step("8.5.16f"), self.installed) else { return };
        let events = set(self.life.events(EventKind::Install).map(|(_, event)| {
            let face = face(event.marks.contains(Marks::FACEUP));
            rec! { tag: "Deployed", object: event.subject, deployId: self.life.id, actor: event.actor, face }
        }));
        holds!(check, end, "8.5.16f", FinishDeploy8(self.frame(start), self.frame(end), in_play(end.state()), events));
        equals!(check, end, "8.5.16", DeploySteps8, set(self.life.moments().map(|at| self.stage(at))));
    }
}

/// Every server that there has been up to this moment.
fn used_servers(at: Moment) -> Value {
    let mut used = BTreeSet::<Server>::new();
    at.earlier().chain([at]).for_each(|moment| used.extend(moment.state().servers().last()));
    set(used.iter().chain(at.state().servers()))
}

fn cards_in_play(state: Inspector) -> impl Iterator<Item = CardState> {
    state.pile(Zone::Play).iter().map(move |&slot| state.card(slot))
}

fn in_play(state: Inspector) -> Value {
    objects_where(state, |card| card.zone == Zone::Play)
}

fn types(state: Inspector) -> Value {
    fun(cards_in_play(state).map(|card| (card.object, set(card.card_type))))
}

/// No card that the engine plays changes who controls a card in the play area (1.14.2).
fn controllers(state: Inspector) -> Value {
    fun(cards_in_play(state).map(|card| (card.object, card.owner)))
}
