//! Scoring, stealing and forfeiting agendas (1.17, 8.2.5).

use rulebound_cardlang::{CardType, Counter, EventKind, Side, Stat, Zone};
use serde::{Deserialize, Serialize};

use crate::costs::bill::{Order, Purpose};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Legal, Rule, require};
use crate::state::{Board, Object, Slot, Status};
use crate::windows::interrupt::Imminent;
use crate::zones::Arrival;

/// Any additional cost to score is being paid (1.16.10c).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub card: Object,
    /// Its advancement counters past its requirement, as it began to be scored (10.13.2).
    #[serde(default)]
    excess: u8,
}

impl Board {
    pub fn score_order(&self, slot: Slot) -> Order {
        Order::new(Side::Corp, Purpose::Score(self.object(slot)))
    }

    #[inline(always)]
    pub fn may_score(&self, slot: Slot) -> Legal {
        let agenda = self[slot].is(Status::INSTALLED) && self.is_type(slot, CardType::Agenda);
        require(agenda, &Rule("1.17.3", "only an installed agenda can be scored"))?;
        let advanced = self.counters(slot, Counter::Advancement, 0) >= self.stat(slot, Stat::Requirement);
        require(advanced, &Rule("1.17.3a", "the agenda has too few advancement counters"))?;
        self.may_score_advanced(slot)
    }

    #[inline(never)]
    fn may_score_advanced(&self, slot: Slot) -> Legal {
        self.permits_for(EventKind::Score, slot, Cause::player(Side::Corp))?;
        self.afford(&self.score_order(slot))
    }

    /// The event of a score or a steal, with the advancement counters that the agenda had (1.17.8).
    fn claiming(&self, kind: EventKind, slot: Slot, side: Side) -> Event {
        self.about(kind, slot, Cause::player(side)).amount(self.counters(slot, Counter::Advancement, 0))
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_score(&mut self, slot: Slot) {
        self.begin("1.17.3", "score an agenda");
        let card = self.object(slot);
        let excess =
            self.counters(slot, Counter::Advancement, 0).saturating_sub(self.stat(slot, Stat::Requirement).max(0));
        let frame = self.push(Score { card, excess: excess.clamp(0, u8::MAX.into()) as u8 });
        self.show(Side::Runner, slot, frame, false);
        self.pay_if_owed(self.score_order(slot));
    }

    #[inline(never)]
    pub fn step_score(&mut self, work: Score) {
        self.retire();
        if let Some(slot) = self.live(work.card) {
            let event = Event { excess: work.excess, ..self.claiming(EventKind::Score, slot, Side::Corp) };
            self.move_card(slot, Arrival::faceup(Zone::CorpScored), Cause::RULES);
            self.emit(self.arrived(event, slot));
        }
    }

    /// Steals the accessed agenda, whose entry into the score area interrupts have had their say on.
    pub fn steal(&mut self, entry: &Imminent) {
        let Some(slot) = entry.event.subject.map(|card| card.slot) else { return };
        let event = self.claiming(EventKind::Steal, slot, Side::Runner);
        self.move_card(slot, Arrival::faceup(Zone::RunnerScored), Cause::RULES);
        self.emit(self.arrived(event, slot));
        self.place_arrival_counters(slot, entry);
    }

    pub fn forfeit(&mut self, slot: Slot, cause: Cause) {
        let event = self.about(EventKind::Forfeit, slot, cause);
        if self[slot].zone.is_scored() && !self.forbids(&event) {
            self.move_card(slot, Arrival::faceup(Zone::Removed), cause);
            self.emit(self.arrived(event, slot));
        }
    }
}
