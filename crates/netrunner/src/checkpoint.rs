//! Checkpoints (10.3). There are many for each decision, so each step runs only if something has made it necessary.

use rulebound_cardlang::{Declaration, Side, Subtype, Topics, Zone};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::event::Cause;
use crate::machine::Machine;
use crate::moves::Offers;
use crate::question::Question;
use crate::run::Run;
use crate::state::{Board, Card, Ending, Id, Objects, Place, Position, Server, Slot, Status, var};
use crate::windows::reaction::ReactionWindow;

bitflags::bitflags! {
    /// The steps that the next checkpoint cannot skip.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Dirty: u8 {
        const STATE_TRIGGERS = 1;
        const EXPIRY = 1 << 1;
        const SCORE = 1 << 2;
        const UNIQUE = 1 << 3;
        const LEGALITY = 1 << 4;
        const HOSTING = 1 << 5;
        const LAYOUT = 1 << 6;
    }
}

impl Dirty {
    /// What any event may have changed while an ability makes it depend on the game state.
    pub const VOLATILE: Self = Self::STATE_TRIGGERS.union(Self::SCORE).union(Self::UNIQUE).union(Self::LEGALITY);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// Steps a to d are done. Only the later ones can stop for a decision.
    resumed: bool,
    /// It follows the beginning of its caller's timing structure (9.2.8f).
    opening: bool,
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Holds a checkpoint, as the last act of a step. Returns whether it has work to do, and so has a frame.
    #[inline(always)]
    pub fn checkpoint(&mut self) -> bool {
        self.hold_checkpoint(false)
    }

    /// The checkpoint after a timing structure begins.
    pub fn opening_checkpoint(&mut self) -> bool {
        self.hold_checkpoint(true)
    }

    /// Holds a checkpoint that has a frame in any case. Returns the window in which abilities can be made pending.
    pub fn force_checkpoint(&mut self) -> Id {
        self.begin("10.3.1", "checkpoint");
        self.push(Checkpoint { resumed: false, opening: false })
    }

    #[inline(always)]
    fn hold_checkpoint(&mut self, opening: bool) -> bool {
        self.begin("10.3.1", "checkpoint");
        !self.is_quiet() && self.look_for_work(opening)
    }

    fn look_for_work(&mut self, opening: bool) -> bool {
        let busy = self.has_checkpoint_work();
        if busy {
            self.push(Checkpoint { resumed: false, opening });
        } else {
            self.fresh.clear();
        }
        busy
    }

    /// Clears a bit, and says whether its step is due.
    #[inline]
    fn due(&mut self, step: Dirty, rule: &'static str, what: &'static str) -> bool {
        let due = self.dirty.contains(step);
        if due {
            self.dirty -= step;
            self.begin(rule, what);
        }
        due
    }

    #[inline(never)]
    pub fn step_checkpoint(&mut self, work: Checkpoint) {
        let id = self.top_id();
        if !work.resumed {
            self.set(Checkpoint { resumed: true, ..work });
            self.begin("10.3.1a", "conditional abilities become pending");
            self.mark_pending(id);
            if self.due(Dirty::EXPIRY, "10.3.1b", "durations expire") {
                self.expire();
            }
            if self.due(Dirty::SCORE, "10.3.1c", "check for a win on points")
                && let Some(ending) = self.win_on_points()
            {
                return self.end_game(ending);
            }
            if self.due(Dirty::UNIQUE, "10.3.1d", "trash older unique cards and consoles") {
                let older = self.superseded();
                self.trash_by_rule(&older);
            }
        }
        if self.dirty.contains(Dirty::LEGALITY) {
            if self.has_topic(Topics::SUBROUTINES) || !self.grants.is_empty() {
                self.track_grants();
            }
            if self.ice_to_order().is_some() || self.must_keep_another_remote() {
                return self.ask(Side::Corp, Question::Choice);
            } else if !self.restore_legality() {
                return self.ask(Side::Runner, Question::Memory);
            }
        }
        if self.dirty.contains(Dirty::HOSTING) {
            self.trash_guests_of_departed_agendas();
        }
        while self.due(Dirty::HOSTING, "10.3.1g", "trash what has lost its host") {
            let orphans = self.orphans();
            self.trash_by_rule(&orphans);
        }
        if self.dirty.contains(Dirty::LAYOUT) {
            self.close_empty_places();
            if self.undecided_candidate().is_some() {
                self.begin("10.3.1j", "decide on a card that entered the breached root");
                return self.ask(Side::Runner, Question::Admit);
            }
            self.dirty -= Dirty::LAYOUT;
        }
        // Steps k and l have nothing to do: a card sheds its counters and its conversion as it moves.
        if self.pending.iter().any(|pending| pending.window == id) {
            self.begin("10.3.2", "reaction window");
            let window = ReactionWindow::new(self.active_side, work.opening);
            self.set(window);
        } else {
            self.retire();
        }
    }

    /// 10.3.1e. Returns false while the Runner still has programs to choose.
    fn restore_legality(&mut self) -> bool {
        let mut illegal = self.picked();
        if illegal.is_empty() {
            self.begin("10.3.1e", "trash what breaks a restriction");
            let mut misplaced = self.misplaced();
            misplaced.extend(self.beyond_remote_limit());
            self.trash_by_rule(&misplaced);
        }
        if !self.memory_fits(None, &illegal) {
            return false;
        }
        self.dirty -= Dirty::LEGALITY;
        illegal.retain(|card| self.live(*card).is_some());
        self.trash_by_rule(&illegal);
        let id = self.top_id();
        self.unbind(id, var::PICKED);
        true
    }

    /// 10.3.1f. What those cards host in turn goes with them (1.13.13).
    fn trash_guests_of_departed_agendas(&mut self) {
        let stranded = |board: &Board| -> Objects {
            let hosted_in = |card: &Card| if card.zone == Zone::SetAside { card.origin } else { card.zone };
            board.orphans().into_iter().filter(|card| hosted_in(&board[card.slot]).is_scored()).collect()
        };
        let mut cards = stranded(self);
        if cards.is_empty() {
            return;
        }
        self.begin("10.3.1f", "trash what was hosted on an agenda that left the score areas");
        while !cards.is_empty() {
            self.trash_by_rule(&cards);
            cards = stranded(self);
        }
        if self.orphans().is_empty() {
            self.dirty -= Dirty::HOSTING;
        }
    }

    /// 10.3.1h and 10.3.1i.
    fn close_empty_places(&mut self) {
        self.begin("10.3.1h", "empty remote servers cease to exist");
        while let Some(server) = self.abandoned_server() {
            self.servers.retain(|other| *other != server);
        }
        self.begin("10.3.1i", "empty positions cease to exist");
        while let Some(position) = self.abandoned_position() {
            self.positions.retain(|other| *other != position);
        }
    }

    fn trash_by_rule(&mut self, cards: &[crate::Object]) {
        if !cards.is_empty() {
            self.trash_all(cards, Cause::RULES);
        }
    }
}

impl Board {
    #[inline]
    pub fn has_checkpoint_work(&self) -> bool {
        !self.dirty.is_empty() || self.fresh.iter().any(|event| self.may_trigger(event))
    }

    /// Whether nothing has happened since the last checkpoint.
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.dirty.is_empty() && self.fresh.is_empty()
    }

    pub fn win_on_points(&self) -> Option<Ending> {
        match Side::BOTH.map(|side| self.points(side) >= self.points_to_win(side)) {
            [true, true] => Some(Ending::Draw),
            [true, false] => Some(Ending::Points(Side::Corp)),
            [false, true] => Some(Ending::Points(Side::Runner)),
            [false, false] => None,
        }
    }

    /// The unique cards and consoles that a more recent one replaces.
    pub fn superseded(&self) -> Objects {
        let limited = |slot| !self[slot].is_featureless() && self.def(slot).unique;
        let console = |slot| self.has_subtype(slot, Subtype::Console);
        let active = self.in_play(|card| card.status.contains(Status::ACTIVE | Status::INSTALLED));
        let rivals: List<(Slot, bool), 16> =
            active.map(|slot| (slot, console(slot))).filter(|&(slot, console)| console || limited(slot)).collect();
        let replaces = |(new, new_console): (Slot, bool), (old, old_console): (Slot, bool)| {
            ((self[new].def == self[old].def && limited(new) && limited(old)) || (new_console && old_console))
                && self[new].activated > self[old].activated
        };
        let older = rivals.iter().filter(|&&old| rivals.iter().any(|&new| replaces(new, old)));
        older.map(|&(slot, _)| self.object(slot)).collect()
    }

    /// The installed cards that are not where their own restrictions allow.
    pub fn misplaced(&self) -> Objects {
        let misplaced = |&slot: &Slot| {
            self.restrictions(slot).any(|(restriction, env)| match (restriction, self[slot].place) {
                (Declaration::OnlyIn(servers), Place::Root(server) | Place::Ice(server)) => {
                    !self.among_servers(server, servers, &env)
                }
                // A host that has left is step g's business.
                (Declaration::InstallOn(hosts), Place::Hosted(host)) => {
                    self.live(host).is_some() && !self.among(host, hosts, &env)
                }
                _ => false,
            })
        };
        let confined = self.in_play(|card| card.is(Status::INSTALLED) && self.library()[card.def].is_confined);
        confined.filter(misplaced).map(|slot| self.object(slot)).collect()
    }

    /// The hosted cards whose host has changed zones (1.13.13) or, for installed ones, been uninstalled.
    pub fn orphans(&self) -> Objects {
        let zones = [Zone::Play, Zone::CorpScored, Zone::RunnerScored, Zone::SetAside];
        let orphan = |&slot: &Slot| match self[slot].place {
            Place::Hosted(host) => self.live(host).is_none_or(|host| {
                let card = &self[host];
                self[slot].is(Status::INSTALLED)
                    && matches!(card.place, Place::Hosted(_))
                    && !card.is(Status::INSTALLED)
            }),
            Place::Aside(group) => group == Id::ABANDONED,
            _ => false,
        };
        zones
            .into_iter()
            .flat_map(|zone| self.pile(zone))
            .copied()
            .filter(orphan)
            .map(|slot| self.object(slot))
            .collect()
    }

    pub fn abandoned_server(&self) -> Option<Server> {
        self.servers.iter().copied().find(|&server| {
            server.is_remote()
                && self.protecting(server).chain(self.root(server)).next().is_none()
                && !self.is_install_destination(server)
        })
    }

    pub fn abandoned_position(&self) -> Option<Position> {
        let runner = self.running().and_then(|run: &Run| run.position);
        self.positions.iter().copied().find(|position| {
            position.ice.is_none() && Some(position.id) != runner && !self.is_install_destination(position.server)
        })
    }

    /// Offers the programs that can belong to a set from which none could be spared (10.3.1e).
    #[inline(never)]
    pub fn offer_excess_programs(&self, offers: &mut Offers) -> Option<()> {
        /// Beyond this many programs the search for such sets is too dear, and any program may be chosen.
        const SEARCH_LIMIT: usize = 12;
        self.top::<Checkpoint>()?;
        let picked = self.picked();
        let others: Objects = self.programs().map(|slot| self.object(slot)).filter(|it| !picked.contains(it)).collect();
        let fitting = others.iter().filter(|&&program| {
            let mut set = picked.clone();
            set.push(program);
            others.len() > SEARCH_LIMIT || self.grows_to_least_set(&mut set, &others)
        });
        self.offer_cards(Side::Runner, fitting.map(|program| program.slot), offers);
        Some(())
    }

    fn grows_to_least_set(&self, set: &mut Objects, others: &[crate::Object]) -> bool {
        if self.memory_fits(None, set) {
            let without = |spared| set.iter().copied().filter(|&other| other != spared).collect::<Objects>();
            return set.iter().all(|&spared| !self.memory_fits(None, &without(spared)));
        }
        (0..others.len()).any(|index| {
            if set.contains(&others[index]) {
                return false;
            }
            set.push(others[index]);
            let grows = self.grows_to_least_set(set, &others[index + 1..]);
            set.pop();
            grows
        })
    }
}
