//! Breaching a server (7.3 to 7.5), and the other series of accesses that borrow its steps (7.1.9, 7.1.10).

use rulebound_cardlang::{EventKind, Period, Procedure, Side, Zone};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::event::Cause;
use crate::machine::Machine;
use crate::moves::{CardRef, Move, Offers};
use crate::question::Question;
use crate::state::{Board, Body, Frame, Id, Object, Objects, Server, Slot, State, Status, Value, var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Breach {
    pub server: Server,
    step: Step,
    /// How many more cards can be chosen from HQ or R&D (7.3.5).
    pub limit: i32,
    cause: Cause,
    #[serde(default)]
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Manner {
    #[default]
    Breach,
    /// No breach, but a server's candidates as in one. The limit counts all of them (7.1.10).
    Counted,
    /// No breach, and the candidates are the admitted cards, wherever they are (7.1.9).
    Listed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    Begin,
    Prepare,
    Choose,
    /// The Runner has chosen the hand, and the Corp picks the card (7.3.4b).
    CorpPicks,
}

impl State {
    /// The breaches under way, innermost first.
    pub fn breaches(&self) -> impl Iterator<Item = (&Frame, &Breach)> {
        self.frames::<Breach>().filter(|(_, it)| it.manner == Manner::Breach && it.step != Step::Begin)
    }
}

impl Board {
    fn is_candidate(&self, breach: Id, slot: Slot) -> bool {
        !self.holds(breach, var::PASSED_OVER, Value::Card(self.object(slot))) && self.may_access(slot)
    }

    #[inline]
    fn may_access(&self, slot: Slot) -> bool {
        self.permits_for(EventKind::Access, slot, Cause::player(Side::Runner)).is_ok()
    }

    /// The candidates in the hand or deck being breached, from the top for a deck (7.4.4, 7.4.7).
    fn hidden_candidates(&self, id: Id, breach: &Breach) -> impl Iterator<Item = Slot> + use<'_> {
        let zone = breach
            .server
            .zone()
            .filter(|&zone| zone != Zone::Archives && breach.limit > 0 && breach.manner != Manner::Listed);
        zone.map_or(&[][..], |zone| self.pile(zone))
            .iter()
            .rev()
            .copied()
            .filter(move |&slot| self.is_candidate(id, slot))
    }

    /// The candidates that the Runner picks one by one: those in the root, and those in Archives.
    fn open_candidates(&self, id: Id, breach: &Breach) -> List<Slot, 32> {
        let mut open = List::new();
        if self.is_bound(id, var::ADMITTED) {
            let admitted = |&slot: &Slot| self.holds(id, var::ADMITTED, Value::Card(self.object(slot)));
            open.extend(self.root(breach.server).filter(admitted));
        }
        if breach.server == Server::ARCHIVES {
            open.extend_from_slice(self.pile(Zone::Archives));
        }
        if !open.is_empty() {
            let passed_over = self.bound_cards(id, var::PASSED_OVER);
            let passed_over = passed_over.as_slice();
            open.retain(|&mut slot| !passed_over.contains(&self.object(slot)) && self.may_access(slot));
        }
        open
    }

    fn listed_candidates(&self, id: Id) -> impl Iterator<Item = Slot> + use<'_> {
        let listed = self.bound_cards(id, var::ADMITTED).into_iter().filter_map(|card| self.live(card));
        listed.filter(move |&slot| self.is_candidate(id, slot))
    }

    #[inline(never)]
    pub fn offer_candidates(&self, offers: &mut Offers) -> Option<()> {
        let (id, breach) = (self.top_id(), self.top::<Breach>()?);
        let offer = |offers: &mut Offers, side, slot| offers.add_card(Move::Access(self.reference(side, slot)), slot);
        if breach.step == Step::CorpPicks {
            offers.secret = true;
            self.hidden_candidates(id, &breach).for_each(|slot| offer(offers, Side::Corp, slot));
        } else if breach.manner == Manner::Listed {
            self.listed_candidates(id).for_each(|slot| offer(offers, Side::Runner, slot));
        } else if breach.manner == Manner::Breach || breach.limit > 0 {
            if self.hidden_candidates(id, &breach).next().is_some() {
                offers.add(Move::AccessNext);
            }
            let open = self.open_candidates(id, &breach);
            self.for_each_in_order(Side::Runner, &open, |card, slot| offers.append(Move::Access(card), Some(slot)));
        }
        Some(())
    }

    /// A card that has entered the breached root, on which the Runner has yet to decide (10.3.1j).
    pub fn undecided_candidate(&self) -> Option<(Id, Slot)> {
        let (frame, breach) = self
            .frames::<Breach>()
            .find(|(frame, it)| !frame.aborted && it.step != Step::Begin && it.manner != Manner::Listed)?;
        let decided = |slot, var| self.holds(frame.id, var, Value::Card(self.object(slot)));
        let slot =
            self.root(breach.server).find(|&slot| !decided(slot, var::ADMITTED) && !decided(slot, var::PASSED_OVER))?;
        Some((frame.id, slot))
    }

    pub fn offer_admission(&self, offers: &mut Offers) -> Option<()> {
        let (_, slot) = self.undecided_candidate()?;
        offers.add_card(Move::Yes, slot);
        offers.add_card(Move::No, slot);
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_breach(&mut self, server: Server, cause: Cause) {
        if self.is_winding_down() {
            return;
        }
        let breach =
            Breach { server, step: Step::Begin, limit: 1, cause: cause.by(Side::Runner), manner: Manner::Breach };
        self.push(breach);
        // 7.3.8: it waits beneath the breach under way, and so begins when that one ends.
        let under_way = self
            .stack
            .below
            .iter()
            .position(|frame| matches!(frame.body, Body::Breach(Breach { manner: Manner::Breach, .. })));
        if let Some(index) = under_way {
            self.stack.sink_top(index);
        }
    }

    /// 7.1.10.
    pub fn start_counted_accesses(&mut self, server: Server, limit: i32, cause: Cause) {
        if self.is_winding_down() || limit <= 0 {
            return;
        }
        self.begin("7.1.10", "access a number of cards in a server");
        let cause = cause.by(Side::Runner);
        self.push(Breach { server, step: Step::Choose, limit, cause, manner: Manner::Counted });
        self.admit_root(server);
        self.turn_up_archives(server, cause);
        self.checkpoint();
    }

    /// 7.1.9.
    pub fn start_listed_accesses(&mut self, cards: &[Object], cause: Cause) {
        if !self.is_winding_down() {
            self.begin("7.1.9", "access some cards one at a time");
            let id =
                self.push(Breach { server: Server::HQ, step: Step::Choose, limit: 0, cause, manner: Manner::Listed });
            self.rebind(id, var::ADMITTED, cards.iter().copied().map(Value::Card));
        }
    }

    fn admit_root(&mut self, server: Server) {
        let (id, root): (_, Objects) = (self.top_id(), self.root(server).map(|it| self.object(it)).collect());
        root.iter().for_each(|&card| self.bind(id, var::ADMITTED, Value::Card(card)));
    }

    fn turn_up_archives(&mut self, server: Server, cause: Cause) {
        if server == Server::ARCHIVES {
            let facedown = self.pile(Zone::Archives).iter().filter(|&&slot| !self[slot].is(Status::FACEUP));
            let facedown: Objects = facedown.map(|&slot| self.object(slot)).collect();
            for card in self.in_public_order(&facedown) {
                self.turn_face(card.slot, true, cause);
            }
        }
    }

    /// 7.3.5b.
    pub fn raise_access_limit(&mut self, amount: i32) {
        if let Some(breach) = self.innermost_mut::<Breach>().filter(|breach| breach.step == Step::Prepare) {
            breach.limit = breach.limit.saturating_add(amount);
        }
    }

    #[inline(never)]
    pub fn step_breach(&mut self, work: Breach) {
        if self.top_is_aborted() {
            return self.complete_breach(work);
        }
        match work.step {
            Step::Begin => {
                self.begin("7.5.1", "the breach begins");
                self.admit_root(work.server);
                self.past.begin(Period::Breach);
                self.set(Breach { step: Step::Prepare, ..work });
                self.emit_last(work.cause.event(EventKind::Breach).on(work.server));
                self.opening_checkpoint();
            }
            Step::Prepare => {
                self.begin("7.5.2", "Archives turns faceup");
                self.turn_up_archives(work.server, work.cause);
                self.begin("7.5.3", "the random access limit is fixed");
                self.set(Breach { step: Step::Choose, ..work });
                self.checkpoint();
            }
            Step::CorpPicks => self.ask(Side::Corp, Question::Candidate),
            Step::Choose => {
                self.begin("7.5.4", "choose a candidate");
                if !self.ask_if_worthwhile(Side::Runner, Question::Candidate) {
                    self.complete_breach(work);
                }
            }
        }
    }

    fn complete_breach(&mut self, work: Breach) {
        let breach = work.manner == Manner::Breach;
        if breach {
            self.begin("7.5.7", "the breach is complete");
        }
        self.retire();
        if breach && work.step != Step::Begin {
            let library = self.library;
            self.used.retain(|(_, ability)| library[*ability].limit != Some(Period::Breach));
            self.note_expiry();
            self.emit_last(work.cause.event(EventKind::BreachEnds).on(work.server));
        }
        self.checkpoint();
    }

    #[inline(never)]
    pub fn answer_candidate(&mut self, card: Option<Slot>) -> Option<()> {
        let (id, work) = (self.top_id(), self.top::<Breach>()?);
        let slot = match card {
            Some(slot) if work.manner == Manner::Listed => self.pick_among_unseen(id, slot),
            Some(slot) if work.step == Step::CorpPicks || work.manner == Manner::Counted => {
                self.set(Breach { step: Step::Choose, limit: work.limit - 1, ..work });
                slot
            }
            Some(slot) => slot,
            None if work.server == Server::HQ && self.follows(Procedure::CorpChoosesAccess) => {
                self.set(Breach { step: Step::CorpPicks, ..work });
                return Some(());
            }
            // 7.4.7b.
            None if work.server == Server::RD && self.follows(Procedure::AccessFromBottom) => {
                self.set(Breach { limit: work.limit - 1, ..work });
                self.hidden_candidates(id, &work).last()?
            }
            None => {
                // 7.3.4a.
                let most = if work.server == Server::HQ { usize::MAX } else { 1 };
                let cards: List<Slot, 12> = self.hidden_candidates(id, &work).take(most).collect();
                let slot = *if cards.len() > 1 { self.other_chance.roll().pick(&cards) } else { cards.first() }?;
                self.set(Breach { limit: work.limit - 1, ..work });
                slot
            }
        };
        let object = self.object(slot);
        self.bind(id, var::PASSED_OVER, Value::Card(object));
        self.begin("7.5.5", "access the chosen card");
        self.start_access(slot);
        Some(())
    }

    /// The Runner cannot tell apart the cards that they cannot see, so one of those is taken at random.
    fn pick_among_unseen(&mut self, id: Id, chosen: Slot) -> Slot {
        let reference @ CardRef::Unseen(_) = self.reference(Side::Runner, chosen) else { return chosen };
        let alike: List<Slot, 12> =
            self.listed_candidates(id).filter(|&it| self.reference(Side::Runner, it) == reference).collect();
        self.other_chance.roll().pick(&alike).copied().unwrap_or(chosen)
    }

    pub fn answer_admission(&mut self, choice: Move) -> Option<()> {
        let (breach, slot) = self.undecided_candidate()?;
        let card = Value::Card(self.object(slot));
        self.bind(breach, if choice == Move::Yes { var::ADMITTED } else { var::PASSED_OVER }, card);
        Some(())
    }
}
