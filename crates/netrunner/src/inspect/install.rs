//! An install under way (8.5), and what a card can do once it is installed.

use rulebound_cardlang::{Declaration, Depth, Op, PrintedCost, Side, Site, Topics, Waiver};

use super::{Inspector, Location};
use crate::abilities::active::Origin;
use crate::abilities::resolve::Resolve;
use crate::costs::payment::Payment;
use crate::operations::install::{Install, Step, needs_proof};
use crate::state::{Body, Id, Place, Value, var};
use crate::{CardRef, Object, Server, Slot};

/// The next thing that an install will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstallStep {
    Stage,
    Declare,
    TrashLike,
    Pay,
    /// The card is installed, and will be rezzed if the effect says so.
    Rez,
    Verify,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstallState {
    pub card: Object,
    pub actor: Option<Side>,
    pub step: InstallStep,
    /// `Staging` until it has been declared.
    pub destination: Location,
    /// The position made for a piece of ice.
    pub position: Option<u32>,
    /// The value chosen for an install cost of X (8.5.11b).
    pub x: Option<i32>,
}

/// What the effect that calls for an install says. For the basic action, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InstallWording {
    pub by_effect: bool,
    pub facedown: bool,
    pub and_rez: bool,
    pub if_able: bool,
    pub names_site: bool,
    /// The position that the ice must go directly inward from.
    pub inward_from: Option<u32>,
    pub depth: Depth,
    /// How many positions were inward from the trashed ice whose place it must take (6.2.2e).
    pub vacated: Option<usize>,
    /// It asks more of the card than a type (8.5.13c).
    pub has_requirements: bool,
}

/// What a payment for an install is to pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstallBill {
    pub card: Option<Object>,
    /// The install cost before any ability changes it, if there is one.
    pub inherent: Option<i32>,
    pub x: i32,
    pub ignored: bool,
}

impl Inspector<'_> {
    pub fn install(self, frame: u32) -> Option<InstallState> {
        let Body::Install(work) = self.body(frame)? else { return None };
        let step = match work.step {
            Step::Stage => InstallStep::Stage,
            Step::Declare | Step::Face => InstallStep::Declare,
            Step::TrashLike => InstallStep::TrashLike,
            Step::SplitDiscount | Step::Pay | Step::Paying => InstallStep::Pay,
            Step::Rez => InstallStep::Rez,
            Step::Verify => InstallStep::Verify,
        };
        let number = |value| if let Value::Number(number) = value { Some(number) } else { None };
        Some(InstallState {
            card: work.card,
            actor: work.cause.actor,
            step,
            destination: work.destination.into(),
            position: (work.position != Id::NONE).then_some(work.position.0),
            x: self.board.bound(Id(frame), var::X).find_map(number),
        })
    }

    /// For the install at the top of the stack.
    pub fn install_wording(self) -> InstallWording {
        let board = self.board;
        let Some(work) = board.top::<Install>() else { return InstallWording::default() };
        let terms = board.terms_in_force(self.library(), &work);
        let Some((written, _)) = terms.written else { return InstallWording::default() };
        InstallWording {
            by_effect: true,
            facedown: written.facedown,
            and_rez: written.and_rez,
            if_able: written.if_able,
            names_site: written.site != Site::Anywhere,
            inward_from: board.anchor(&terms).and_then(|ice| board.position_of(ice)).map(|position| position.id.0),
            depth: written.depth,
            vacated: board.vacated(&terms).map(|(_, inward)| inward),
            has_requirements: needs_proof(&written.card.cards),
        }
    }

    /// Whether the effect behind the top install names this server, or names none (8.5.14).
    pub fn install_site_allows(self, server: Option<Server>) -> bool {
        let board = self.board;
        let Some((caller, effect)) = board.calling_effect(self.library()) else { return true };
        let terms = board.install_terms(&caller, effect);
        match terms.written.map(|(written, _)| &written.site) {
            None | Some(Site::Anywhere) => true,
            Some(Site::In(servers)) => server.is_some_and(|it| board.among_servers(it, servers, &caller.env())),
            Some(Site::NewRemote) => {
                server.is_some_and(|it| it.is_remote() && board.protecting(it).chain(board.root(it)).next().is_none())
            }
            Some(Site::On(_)) => true,
            Some(Site::Vacated) => board.vacated(&terms).is_some_and(|(vacated, _)| Some(vacated) == server),
            Some(Site::InwardFrom(_)) => board.anchor(&terms).is_some_and(|ice| board.server_of(ice) == server),
        }
    }

    /// Whether the effect behind the top install names this card as a host (8.5.14).
    pub fn install_site_names(self, host: Object) -> bool {
        let board = self.board;
        let Some((caller, effect)) = board.calling_effect(self.library()) else { return false };
        let site = board.install_terms(&caller, effect).written.map(|(written, _)| &written.site);
        matches!(site, Some(Site::On(hosts)) if hosts.iter().any(|(hosts, _)| board.among(host, hosts, &caller.env())))
    }

    /// The servers that exist, and the one that would be made next.
    pub fn install_servers(self) -> impl Iterator<Item = Server> {
        self.board.servers.iter().copied().chain([self.board.last_server.next()])
    }

    /// Each active limit on the number of remote servers (4.6.8f).
    pub fn remote_limits(self) -> Vec<i32> {
        let limits = self.board.declarations(Topics::REMOTE_LIMIT).filter_map(|(declaration, env)| {
            let Declaration::RemoteLimit(most) = declaration else { return None };
            Some(self.board.number(most, &env).max(0))
        });
        limits.collect()
    }

    /// Whether the card's own text lets it be in this server (8.5.12).
    pub fn text_allows_server(self, slot: Slot, server: Server) -> bool {
        self.board.restrictions(slot).all(|(restriction, env)| match restriction {
            Declaration::OnlyIn(servers) => self.board.among_servers(server, servers, &env),
            _ => true,
        })
    }

    /// Whether the text of either card lets one be installed on the other (8.5.1a).
    pub fn text_allows_host(self, slot: Slot, host: Object) -> bool {
        let board = self.board;
        let seeks = |(it, env): (&Declaration, _)| matches!(it, Declaration::InstallOn(hosts) if board.among(host, hosts, &env));
        board.restrictions(slot).any(seeks)
            || board.declarations(Topics::HOSTS).any(|(_, env)| env.context.source == host)
    }

    /// 3.2.3a.
    pub fn text_installs_faceup(self, slot: Slot) -> bool {
        self.board.is_installed_faceup(slot)
    }

    /// The like cards that the top install has been told to trash, and those that it would still offer (8.5.6).
    pub fn like_cards(self) -> (Vec<Object>, Vec<Object>) {
        let board = self.board;
        let others = board.top::<Install>().into_iter().flat_map(|work| board.like_cards(&work));
        (board.picked().to_vec(), others.map(|slot| board.object(slot)).collect())
    }

    /// The memory limit, and whether the installed programs and one more can each be given theirs (1.20.4b).
    pub fn memory_with(self, added: Option<Slot>) -> (i32, bool) {
        let board = self.board;
        let used: i32 = board.programs().map(|slot| board.def(slot).memory.unwrap_or(0)).sum();
        (board.free_memory(0) + used, board.memory_fits(added, &[]))
    }

    /// Whether an installed card breaks a restriction on where it can be (4.6.6e, 3.6.5, 8.5.12).
    pub fn is_out_of_place(self, slot: Slot) -> bool {
        let board = self.board;
        let clashes = |server| board.root(server).any(|other| other != slot && board.clash_in_root(slot, other));
        board.misplaced().contains(&board.object(slot))
            || matches!(board[slot].place, Place::Root(server) if clashes(server))
    }

    /// Whether an install keeps the server and its positions in being (8.5.9).
    pub fn awaits_install(self, server: Server) -> bool {
        self.board.is_install_destination(server)
    }

    /// For the payment at the top of the stack.
    pub fn install_bill(self) -> Option<InstallBill> {
        let Payment { order, .. } = self.board.top()?;
        let amount = |cost| if let PrintedCost::Credits(credits) = cost { credits } else { order.x.into() };
        Some(InstallBill {
            card: order.card(),
            inherent: self.board.inherent(&order).1.map(amount),
            x: order.x.into(),
            ignored: order.terms.waiver != Waiver::None,
        })
    }

    /// Whether the top frame's effect is joined to the one before it, with no checkpoint between them (9.11.3).
    pub fn continues_instruction(self) -> bool {
        let earlier = |work: Resolve| work.jump(work.at.checked_sub(1)?).op(self.library());
        matches!(self.next_to_resolve().and_then(earlier), Some(Op::Do(_)))
    }

    /// The source of the innermost ability that is resolving.
    pub fn resolving_source(self) -> Option<Object> {
        self.board.frames::<Resolve>().next().map(|(_, work)| work.context.source)
    }

    /// Whether a card's printed abilities are active. `None` if it has none that lasts in play, or has been blanked.
    pub fn printed_abilities_apply(self, slot: Slot) -> Option<bool> {
        let (board, object) = (self.board, self.board.object(slot));
        let has_any = board.def(slot).hooked.iter().any(|&ability| self.library()[ability].zone.is_none());
        let applies = board.active.entries.iter().any(|it| it.context.source == object && it.origin == Origin::Printed);
        (has_any && !board.active.is_blank(slot)).then_some(applies)
    }

    /// How a side's view points to the card.
    pub fn reference_for(self, side: Side, slot: Slot) -> CardRef {
        self.board.reference(side, slot)
    }
}
