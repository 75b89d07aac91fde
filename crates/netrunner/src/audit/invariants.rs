//! What is true between any two steps. The audit checks it all the time, and loading checks it once.

use rulebound_cardlang::{CardType, EventKinds, Op, Side, Zone, Zones};
use rulebound_core::List;
use strum::VariantArray;

use crate::abilities::resolve::Stage as Resolving;
use crate::checkpoint::Dirty;
use crate::costs::bill::Purpose;
use crate::costs::payment::{Payment, Stage};
use crate::game::Netrunner;
use crate::moves::Offers;
use crate::operations::{install, play};
use crate::run::{self, Running, access};
use crate::state::{Board, Body, Frame, Id, Place, Slot, Status};
use crate::turn::action::Action;

type Checked = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err(format!($($fault)+));
        }
    };
}

impl Board {
    /// The invariants that need no cache, and that make it safe to work one out.
    pub fn check_structure(&self) -> Checked {
        self.check_piles()?;
        self.check_layout()?;
        self.check_frames()?;
        let amounts = self.players.0.iter().flat_map(|player| [player.credits, player.clicks]);
        let fund = self.run.map_or(0, |run| run.fund);
        ensure!(
            amounts.chain([self.tags, self.bad_publicity, self.core_damage, fund]).all(|it| it >= 0),
            "a player has less than nothing"
        );
        for side in Side::BOTH {
            let identity = &self[self.identity(side)];
            ensure!(identity.place == Place::Identity && identity.owner == side, "the {} has no identity", side.name());
        }
        self.check_clues()
    }

    fn check_piles(&self) -> Checked {
        let mut found: List<bool, 128> = std::iter::repeat_n(false, self.cards.len()).collect();
        for &zone in Zone::VARIANTS {
            for &slot in self.pile(zone) {
                let (card, def) = (&self[slot], self.def(slot));
                let title = &def.title;
                ensure!(
                    card.zone == zone && !std::mem::replace(&mut found[slot.index()], true),
                    "{title} is in two places"
                );
                let own = |zone_of: fn(Side) -> Zone| zone == zone_of(card.owner);
                let (installed, faceup) = (card.is(Status::INSTALLED), card.is(Status::FACEUP));
                let suits = match card.place {
                    Place::Pile if zone.is_scored() => faceup && self.is_type(slot, CardType::Agenda),
                    Place::Pile => {
                        ((own(Zone::deck) || own(Zone::hand) || zone == Zone::Outside) && !faceup)
                            || own(Zone::discard)
                            || zone == Zone::Removed
                    }
                    Place::Aside(group) => {
                        zone == Zone::SetAside
                            && (group == Id::ABANDONED || self.stack.iter().any(|frame| frame.id == group))
                    }
                    Place::Hosted(_) => zone == Zone::Play || (zone.is_scored() && !installed),
                    Place::Identity => zone == Zone::Play && !installed && self.identity(card.owner) == slot,
                    Place::Staging => {
                        zone == Zone::Play
                            && !installed
                            && self.frames::<install::Install>().any(|it| it.1.card.slot == slot)
                    }
                    Place::Played => zone == Zone::Play && !installed && def.card_type.is_played(),
                    Place::Rig => zone == Zone::Play && installed && card.owner == Side::Runner,
                    Place::Root(server) => {
                        zone == Zone::Play && installed && card.owner == Side::Corp && self.server_exists(server)
                    }
                    Place::Ice(server) => {
                        zone == Zone::Play && installed && self.position_of(slot).is_some_and(|it| it.server == server)
                    }
                };
                ensure!(suits && card.owner == def.side(), "{title} cannot be where it is in {}", zone.name());
                let on_table = zone == Zone::Play || zone.is_scored();
                ensure!(!installed || zone == Zone::Play, "{title} is installed outside the play area");
                ensure!(
                    card.counters.iter().all(|&count| count == 0 || (count > 0 && on_table)),
                    "{title} has impossible counters"
                );
                ensure!(!faceup || card.status.contains(Status::SEEN), "{title} is faceup and unseen");
                let active = card.is(Status::ACTIVE);
                let should_be_active = faceup
                    && ((installed && self.is_active_faceup(slot))
                        || card.place == Place::Identity
                        || (zone, card.place) == (Zone::CorpScored, Place::Pile));
                ensure!(
                    active == should_be_active || card.place == Place::Played,
                    "{title} is wrongly active or inactive"
                );
            }
        }
        ensure!(found.iter().all(|&found| found), "a card is nowhere");
        Ok(())
    }

    fn check_layout(&self) -> Checked {
        for (index, position) in self.positions.iter().enumerate() {
            let holds =
                |ice: Slot| self[ice].place == Place::Ice(position.server) && self.def(ice).card_type == CardType::Ice;
            let repeats = self.positions[..index]
                .iter()
                .any(|it| it.id == position.id || (it.ice.is_some() && it.ice == position.ice));
            ensure!(
                position.ice.is_none_or(holds) && !repeats,
                "a position protecting {} holds the wrong card",
                position.server
            );
        }
        ensure!(self.servers.starts_with(&crate::Server::CENTRAL), "a central server is missing");
        ensure!(
            self.servers.is_sorted_by(|a, b| a < b) && self.servers.iter().all(|&it| it <= self.last_server),
            "a server's number is in use twice"
        );
        let on_table =
            || [Zone::Play, Zone::CorpScored, Zone::RunnerScored].into_iter().flat_map(|zone| self.pile(zone));
        for (index, &slot) in on_table().enumerate() {
            let card = &self[slot];
            for &other in on_table().take(index) {
                ensure!(card.label != self[other].label, "two cards have one label");
                let share_root = matches!(card.place, Place::Root(_)) && card.place == self[other].place;
                let sole = |slot| matches!(self.def(slot).card_type, CardType::Agenda | CardType::Asset);
                ensure!(!(share_root && sole(slot) && sole(other)), "a root holds two assets or agendas");
            }
            ensure!(card.label <= self.last_label, "a label has not been issued");
            if let Place::Hosted(host) = card.place {
                ensure!(self.live(host).is_none_or(|host| self.can_host(host, slot)), "cards host each other");
            }
        }
        Ok(())
    }

    fn check_frames(&self) -> Checked {
        let bottom = self.stack[0];
        ensure!(
            bottom.id != Id::NONE && matches!(bottom.body, Body::Opening(_) | Body::Turn(_)),
            "it is nobody's turn"
        );
        for (index, frame) in self.stack.iter().enumerate().skip(1) {
            let below = &self.stack.below[..index];
            ensure!(
                frame.id <= self.last_id && below.iter().all(|other| other.id != frame.id),
                "two frames have one id"
            );
            match frame.body {
                Body::Opening(_) | Body::Turn(_) => return Err("a turn is inside another".into()),
                Body::Resolve(work) => ensure!(work.context.scope == frame.id, "an ability has another's bindings"),
                Body::Payment(payment) => self.check_payment(&payment, &below[index - 1])?,
                _ => {}
            }
        }
        let on_stack = |id| self.stack.iter().any(|frame| frame.id == id);
        ensure!(
            self.running().is_none_or(|run| self.frames::<Running>().any(|it| it.0.id == run.id)),
            "a run has no frame"
        );
        ensure!(self.pending.iter().all(|it| on_stack(it.window)), "an ability is pending in no window");
        ensure!(self.imminent.iter().all(|it| on_stack(it.frame)), "an imminent effect has no instruction");
        ensure!(self.looks.iter().all(|it| on_stack(it.frame)), "leave to look has outlasted its reason");
        let held = |scope: Id| {
            on_stack(scope)
                || self.pending.iter().any(|it| it.context.scope == scope)
                || self.lingering.iter().any(|it| it.context.scope == scope)
                || self.imminent.iter().any(|it| it.substitute.is_some_and(|(context, _)| context.scope == scope))
        };
        ensure!(self.bindings.iter().all(|it| held(it.scope)), "a binding has outlasted its scope");
        Ok(())
    }

    /// A payment must be for the very work that its caller is waiting to do.
    fn check_payment(&self, payment: &Payment, caller: &Frame) -> Checked {
        let fits = match (payment.order.purpose, caller.body) {
            (Purpose::Action(paid), Body::Action(Action::Paying(action))) => {
                paid == action && payment.order.payer == self.active_side
            }
            (Purpose::Ability(context, ability), Body::Resolve(work)) => {
                (context, ability, Resolving::PayingToUse, 0) == (work.context, work.ability, work.stage, work.at)
            }
            (Purpose::Nested { context, ability, at, way }, Body::Resolve(work)) => {
                let has_way =
                    matches!(work.op(self.library()), Some(Op::Pay { ways, .. }) if usize::from(way) < ways.len());
                has_way
                    && (context, ability, Resolving::PayingNested, at)
                        == (work.context, work.ability, work.stage, work.at)
            }
            (Purpose::Install { card, .. }, Body::Install(work)) => {
                (card, install::Step::Paying) == (work.card, work.step)
            }
            (Purpose::Play(card), Body::Play(work)) => (card, play::Step::Paying) == (work.card, work.step),
            (Purpose::Rez(card), Body::Rez(work)) => card == work.card && work.paying,
            (Purpose::Score(card), Body::Score(work)) => card == work.card,
            (Purpose::Steal(card), Body::Access(work)) => (card, access::Step::PayingToSteal) == (work.card, work.step),
            (Purpose::TrashCost(card), Body::Access(work)) => {
                (card, access::Step::PayingToTrash) == (work.card, work.step)
            }
            (Purpose::Run(server), Body::Running(work)) => {
                (Some(server), run::Step::Fund) == (work.announced, work.step)
            }
            (Purpose::Trace(bid), Body::Trace(work)) => work.bids[payment.order.payer] == Some(bid),
            (Purpose::Bid(bid), Body::Psi(work)) => work.bids[payment.order.payer] == Some(bid),
            _ => false,
        };
        ensure!(fits, "a payment is for something other than what is waiting for it");
        if let Stage::Paid(receipt) = payment.stage {
            ensure!(receipt.opportunity == caller.id, "a receipt names another opportunity");
            ensure!(receipt.credits >= 0 && receipt.clicks >= 0, "a receipt is for less than nothing");
        }
        Ok(())
    }

    /// By Hall's theorem, clues can be matched with hidden cards if no few of them are crowded into too few cards.
    fn check_clues(&self) -> Checked {
        for (index, clue) in self.clues.iter().enumerate() {
            if self.clues[..index].iter().any(|other| other.def == clue.def) {
                continue;
            }
            let alike: List<Zones, 4> =
                self.clues.iter().filter(|it| it.def == clue.def).map(|it| it.zones).take(6).collect();
            let hidden =
                self.cards.iter().filter(|card| card.def == clue.def && !card.is(Status::seen_by(card.owner.other())));
            let hidden: List<Zone, 4> = hidden.map(|card| card.zone).collect();
            for chosen in 1..1usize << alike.len() {
                let zones = alike
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| chosen >> at & 1 != 0)
                    .fold(Zones::NONE, |all, it| all.union(*it.1));
                let room = hidden.iter().filter(|&&zone| zones.contains(zone)).count();
                ensure!(
                    room >= chosen.count_ones() as usize,
                    "a seat believes something false about {}",
                    self.library()[clue.def].title
                );
            }
        }
        Ok(())
    }

    /// A checkpoint step that is not marked as due must have nothing to do.
    fn check_skipped_steps(&self) -> Checked {
        let idle = |step: Dirty, idle: &dyn Fn() -> bool| self.ending.is_some() || self.dirty.contains(step) || idle();
        let lasting = || {
            !self.lingering.iter().any(|it| self.has_expired(it))
                && !self.modifiers.iter().any(|it| self.has_lapsed(it))
                && !self.gained.iter().any(|it| self.has_passed(it.until))
        };
        ensure!(idle(Dirty::EXPIRY, &lasting), "an effect has outlasted its duration");
        ensure!(idle(Dirty::SCORE, &|| self.win_on_points().is_none()), "a win has gone unnoticed");
        ensure!(
            idle(Dirty::UNIQUE, &|| self.superseded().is_empty()),
            "a second unique card or console has gone unnoticed"
        );
        ensure!(
            idle(Dirty::LEGALITY, &|| self.misplaced().is_empty()
                && self.memory_fits(None, &[])
                && !self.has_too_many_remotes()),
            "an illegal card has gone unnoticed"
        );
        ensure!(idle(Dirty::HOSTING, &|| self.orphans().is_empty()), "a card has lost its host unnoticed");
        let tidy = || {
            self.abandoned_server().is_none()
                && self.abandoned_position().is_none()
                && self.undecided_candidate().is_none()
        };
        ensure!(idle(Dirty::LAYOUT, &tidy), "a change to a server has gone unnoticed");
        Ok(())
    }
}

impl Netrunner {
    /// The invariants that rest on the caches, and the caches against their slow twins.
    pub(crate) fn check_invariants(&self) -> Checked {
        let board = &self.board;
        let mut twin = board.clone();
        twin.rebuild_caches(board.library());
        ensure!(twin.active == board.active, "the cache of active abilities is stale");
        let mut offers = Offers::default();
        if let Some((side, question)) = board.asked {
            // With every kind of event taken as out of the ordinary, no short cut is open.
            (twin.active.hooks.forbids, twin.active.hooks.bends) = (EventKinds::ALL, [EventKinds::ALL; 2]);
            twin.offer(side, question, &mut offers);
            ensure!(
                !offers.moves.is_empty() && board.ending.is_none(),
                "the {} is asked what cannot be answered",
                side.name()
            );
        }
        ensure!(offers == self.offers, "the cache of options is stale");
        if let Some(payment) = board.top::<Payment>().filter(|payment| !matches!(payment.stage, Stage::Paid(_))) {
            ensure!(board.afford(&payment.order).is_ok(), "a cost that cannot be paid is being paid");
        }
        if let Some(Payment { order, .. }) = board.top() {
            let bill = board.bill(board.library(), &order);
            let agrees = |price| {
                price == (bill.clicks, bill.credits)
                    && board.afford(&order).is_ok() == board.afford_bill(&order).is_ok()
            };
            ensure!(board.plain_price(&order).is_none_or(agrees), "a plain price differs from its bill");
        }
        board.check_skipped_steps()
    }
}
