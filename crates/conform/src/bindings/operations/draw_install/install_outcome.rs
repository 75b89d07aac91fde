//! What follows an install: the rez, the proof, the return and the next card (8.5.5, 8.5.13, 8.5.15). And uninstalling.

use rulebound_cardlang::{EventKind, Side};
use rulebound_core::Game;
use rulebound_netrunner::inspect::Location;
use rulebound_netrunner::view::CardView;
use rulebound_netrunner::{Fact, Move, Question, seat_of};

use super::install_frame::{Install, installs};
use crate::bindings::operations::resumption::has_control;
use crate::check::Checker;
use crate::trace::{Moment, Trace, What};
use crate::vocabulary::row;

pub fn bind(trace: &Trace, check: &mut Checker) {
    let mut earlier = Vec::<Install>::new();
    for install in installs(trace) {
        match install.installed {
            Some(at) => {
                install.public_layout(at, check);
                install.rez(check);
                install.verify(check);
            }
            None => install.give_up(check),
        }
        install.resume(check);
        if let Some(&previous) = earlier.iter().rfind(|it| it.life.caller_id == install.life.caller_id) {
            install.follow(previous, check);
        }
        earlier.push(install);
    }
    trace.moments().for_each(|at| uninstall(at, check));
}

impl Install<'_> {
    /// 8.5.3: where the Runner's view puts a card that they do not know, and whether it gives its type away.
    fn public_layout(self, at: Moment, check: &mut Checker) {
        let (state, slot) = (at.state(), self.source.slot());
        let known =
            self.faceup || self.turned_up.is_some() || self.life.first().state().is_named_to(Side::Runner, slot);
        if known || self.server(at).is_none() || !check.due("DeployPublicLayout8") {
            return;
        }
        let (view, reference) = (at.game().view(seat_of(Side::Runner)), state.reference_for(Side::Runner, slot));
        let shown = view.servers.iter().flat_map(|server| {
            let ice = server.ice.iter().map(|card| ("Horizontal", card));
            ice.chain(server.root.iter().map(|card| ("Vertical", card)))
        });
        let betrays = |card: &CardView| card.face.is_some() || card.requirement.or(card.points).is_some();
        match { shown }.find(|(_, card)| card.reference == reference) {
            Some((orientation, card)) => {
                let layout = rec! { orientation, rootTypeShown: betrays(card) };
                equals!(check, at, "8.5.3", DeployPublicLayout8(state.printed(slot).card_type), layout);
            }
            None => check.fail(at, "8.5.3", "DeployPublicLayout8", "the Runner's view lacks an installed card"),
        }
    }

    /// 8.5.15, 8.5.13d.
    fn rez(self, check: &mut Checker) {
        let Some(rez) = self.rez else {
            if let Some(at) = self.life.after().filter(|_| self.wording.and_rez) {
                check.fail(at, "8.5.15", "StartDeployActivation8", "a card was not rezzed after it was installed");
            }
            return;
        };
        let (start, Some(work)) = (rez.first(), rez.first().state().rez(rez.id)) else { return };
        let caller = seq![rez.caller().filter(|it| it.kind == "install").map(|_| "DeployAndActivation"), rez.caller_id];
        let request = rec! { kind: "Activation", object: work.card, caller };
        holds!(
            check,
            start,
            "8.5.15",
            StartDeployActivation8(self.frame(start.previous()), self.frame(start), request)
        );

        let Some(end) = self.rez_ended() else { return };
        let rezzed = rez.last().through(end).any(|at| at.event_of(EventKind::Rez).is_some());
        let ended = rec! {
            object: work.card, caller, complete: end.state().rez(rez.id).is_none(),
            returned: has_control(self.life, end), result: if rezzed { "ItemActivated" } else { "NotItemActivated" },
        };
        holds!(check, end, "8.5.15", FinishDeployActivation8(self.frame(rez.last()), self.frame(end), ended));

        // The engine goes on to the cost only for a card that can be rezzed.
        let (installed, possible) = (start.state().card(work.card.slot()).installed, rez.step("8.1.2d").is_some());
        let declined = rez.moments().any(|at| {
            at.what() == What::Answer(Side::Corp, Move::No)
                && at.state().asked() == Some((Side::Corp, Question::AdditionalCost))
        });
        holds!(check, end, "8.5.13d", DeployAndActivationChoiceAllowed8(self.mode(), installed, possible, declined));
    }

    /// 8.5.13.
    fn verify(self, check: &mut Checker) {
        let (Some(installed), Some(end)) = (self.installed, self.life.after()) else { return };
        let (last, card) = (self.life.last(), self.state(installed).card);
        let required = self.wording.has_requirements;
        let visible = installed.through(last).any(|at| at.state().live(card).is_some_and(|it| it.faceup));
        let reveal = self.life.events(EventKind::Reveal).next();
        let receipt = rec! {
            performed: reveal.is_some(), object: reveal.and_then(|(_, event)| event.subject).unwrap_or(card),
            afterDeployment: reveal.is_some_and(|(at, _)| at.index() > installed.index()),
        };
        let (before, after) = (|| self.frame(last), || self.frame(end));
        if !self.wording.by_effect {
            holds!(check, end, "8.5.13a", VerifyDeployedCard8(before(), after(), required, visible, receipt));
            return;
        }
        holds!(check, end, "8.5.13c", VerifyDeployedCard8(before(), after(), required, visible, receipt));
        let unrezzed = self.wording.and_rez && !last.state().card(card.slot()).rezzed;
        equals!(check, end, "8.5.13", DeployRevealRequired8(required, visible, unrezzed), reveal.is_some());
    }

    /// 1.16.4b, 1.16.4c: by the next checkpoint's end nothing is left of the install.
    fn give_up(self, check: &mut Checker) {
        let (Some(end), Some(resumed)) = (self.life.after(), self.resumption) else { return };
        let (last, settled) = (self.life.last(), resumed.at.state());
        let (card, made) = (end.state().card(self.source.slot()), self.state(last).position);
        let server_made = self.makes_server() && self.server(last).is_some_and(|it| settled.servers().contains(&it));
        let cleared = card.location != Location::Staging
            && !card.installed
            && !server_made
            && !settled.positions().any(|position| Some(position.id) == made);
        holds!(check, end, "1.16.4c", FinishDeployWithoutDeployment8(self.frame(last), self.frame(end), cleared));
    }

    fn resume(self, check: &mut Checker) {
        let (Some(end), Some(resumed)) = (self.life.after(), self.resumption) else { return };
        let (at, held) = (resumed.at, resumed.after_checkpoint);
        holds!(check, at, "9.11.3", ReturnDeployToCaller8(self.frame(end), self.frame(at), held, resumed.caller()));
    }

    /// 8.5.5: one card at a time, each with its own checkpoint.
    fn follow(self, previous: Self, check: &mut Checker) {
        let (Some(effect), Some(staged)) = (self.life.caller(), self.life.step("8.5.16a")) else { return };
        let (start, placed) = (self.life.first().previous(), staged.after());
        let entered = |until: Moment| {
            let moves = effect.first().through(until).filter_map(|at| match at.fact()? {
                Fact::Moved { card, .. } if at.top()?.caller_id == effect.id => Some(at.state().card(card)),
                _ => None,
            });
            moves.filter(|card| card.location == Location::Staging).count()
        };
        let held = previous.resumption.is_some_and(|it| it.after_checkpoint && it.at.index() <= start.index());
        holds!(
            check,
            placed,
            "8.5.5",
            NextDeployInBatch8(entered(start), entered(placed), previous.frame(start), held)
        );
    }
}

/// 8.5.1b: the engine reports an uninstall for just those moves that are one.
fn uninstall(at: Moment, check: &mut Checker) {
    let Some(Fact::Moved { card, .. }) = at.fact() else { return };
    let (before, after) = (at.previous().state(), at.state());
    let mut events = at.later().map_while(Moment::event);
    match events.find(|event| event.kind == EventKind::Uninstall) {
        Some(event) => {
            let [was, is] = [before, after].map(|state| rec! { deployed: state.card(card).installed });
            holds!(check, at, "8.5.1b", UninstallationOccurred8(was, is));
            let reported = rec! { tag: "Uninstalled", object: event.subject };
            equals!(check, at, "8.5.1b", UninstalledEvent8(after.card(card).object), reported);
        }
        // The suspicious case is sampled apart.
        None if before.card(card).installed => {
            refuses!(check, at, "8.5.1b", UninstallationOccurred8(row(before, card), row(after, card)));
        }
        None => refuses!(check, at, "8.5.1b", UninstallationOccurred8(row(before, card), row(after, card))),
    }
}
