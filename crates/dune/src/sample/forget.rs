//! Takes out of a state all that a seat does not know, leaving the same remainder whatever the secrets were.

use rulebound_core::Key;

use super::{Gaps, Knowledge};
use crate::anytime::Deal;
use crate::battle::Side;
use crate::frame::Frame;
use crate::phases::fare;
use crate::state::{Chances, Hand, State};
use crate::{Card, Element, Faction, Factions, Leader, Phase, Plan, Prediction, Response};

impl Knowledge {
    pub(super) fn of(state: &State, me: Factions, is_waiting: bool) -> Self {
        let gaps = [Gaps::default(); Faction::EVERY.len()];
        let mut knowledge = Self {
            known: state.clone(),
            me,
            is_waiting,
            gaps,
            cards: Vec::new(),
            traitors: Vec::new(),
            lots: 0,
            elsewhere: Default::default(),
        };
        knowledge.forget_plans();
        knowledge.forget_unfinished_choices();
        for faction in knowledge.others().iter() {
            knowledge.forget_holdings(faction);
            knowledge.forget_captives(faction);
        }
        knowledge.forget_tokens();
        knowledge.forget_decks();
        knowledge
    }

    pub(super) fn is_on_side_of(&self, faction: Faction) -> bool {
        !(self.me & self.known.side_of(faction)).is_empty()
    }

    pub(super) fn sees_spice_card(&self) -> bool {
        self.known.spice_card_seen && self.me.contains(Faction::Atreides)
    }

    pub(super) fn sees_storm_card(&self) -> bool {
        let foretold = self.known.stack.iter().any(|frame| matches!(frame, Frame::Storm(_)));
        foretold || self.known.storm_card_seen && self.me.contains(Faction::Fremen)
    }

    fn forget_plans(&mut self) {
        let battle = self.known.battle;
        for side in battle.sides.into_iter().filter(|side| battle.open && !self.me.contains(side.faction)) {
            let mut known = Side { call: side.call.map(|_| false), ..side };
            if !(battle.revealed || side.spied && side.next.is_none() && self.me.contains(Faction::Atreides)) {
                self.gaps[side.faction.index()].sealed_plan = side.next.is_none();
                (known.plan, known.next) = (Plan::default(), Some(Element::Leader));
                match side.told.filter(|_| self.is_on_side_of(Faction::Atreides)) {
                    Some(element) => known = self.known.with_part(known, side.plan.part(element), Some(element)),
                    None => known.told = None,
                }
                self.gaps[side.faction.index()].untold = side.told.filter(|_| known.told.is_none());
            }
            self.known.battle.change(side.faction, |side| *side = known);
        }
    }

    /// Nobody is told the first steps of another's journey, deal or question.
    fn forget_unfinished_choices(&mut self) {
        let others = self.others();
        let Some(top) = self.known.stack.pop() else { return };
        let restarted = match top {
            Frame::Journey(journey) if others.contains(journey.mover) && journey.is_private() => {
                journey.restarted().map(Frame::from)
            }
            Frame::Deal(deal) if others.contains(deal.giver()) => {
                let giver = deal.giver();
                let asked = self.known.asked();
                let has_outsider = self.known.bribery_is_open(giver).is_ok();
                let deal = if has_outsider { Deal::Bribe { giver, to: None } } else { Deal::Gift };
                (asked != Factions::only(giver)).then_some(deal.into())
            }
            Frame::Trance(trance) if others.contains(trance.asker) => Some(trance.as_others_see_it().into()),
            top => Some(top),
        };
        self.known.stack.extend(restarted);
    }

    /// The cards that the seat has been shown in a hand, and that the work in hand relies on.
    fn shown_cards(&self, faction: Faction) -> Hand {
        let planned = self.known.battle.side(faction).into_iter().flat_map(|side| side.plan.cards());
        let mut shown: Hand = planned.chain(self.known.engaged(faction)).collect();
        for frame in &self.known.stack {
            match frame {
                Frame::Trance(trance) if trance.asker == faction => shown.push(Card::Truthtrance),
                Frame::Aftermath(aftermath) if aftermath.winner == faction && !self.known.has_expansion() => {
                    shown.extend(aftermath.cards())
                }
                _ => {}
            }
        }
        shown
    }

    fn shown_traitor(&self, faction: Faction) -> Option<Leader> {
        let declared = |frame: &Frame| matches!(frame, Frame::Window(it) if matches!(it.response, Response::HarkonnenTraitor { .. }));
        let called = self.known.battle.ally_call == Some(true) || self.known.stack.iter().any(declared);
        self.known.suspect(faction).filter(|_| called && faction == Faction::Harkonnen)
    }

    fn forget_holdings(&mut self, faction: Faction) {
        let (shown, traitor) = (self.shown_cards(faction), self.shown_traitor(faction));
        let on_side = self.is_on_side_of(faction);
        let (in_setup, gaps) = (self.known.phase == Phase::Setup, &mut self.gaps[faction.index()]);
        let player = &mut self.known[faction];
        shown.iter().for_each(|&card| player.give_up(card));
        gaps.cards = player.hand.len();
        self.cards.extend(std::mem::take(&mut player.hand));
        shown.into_iter().for_each(|card| player.receive(card));

        player.traitors.retain(|leader| Some(*leader) != traitor);
        gaps.traitors = player.traitors.len();
        self.traitors.extend(std::mem::replace(&mut player.traitors, traitor.into_iter().collect()));

        player.spice = if in_setup { player.spice } else { 0 };
        player.pledge = if on_side { player.pledge } else { 0 };
        player.repledged = false;
        player.dial = player.dial.map(|_| 1);
    }

    fn forget_captives(&mut self, faction: Faction) {
        if self.me.contains(Faction::Harkonnen) {
            return;
        }
        let sides = self.known.battle.sides;
        let is_fielded = |it| self.known.battle.open && sides.iter().any(|side| side.plan.leader.leader() == Some(it));
        let is_unknown = |&it: &Leader| {
            (!self.known.leaders[it].dead || self.known.leaders[it].face_down)
                && !is_fielded(it)
                && self.known.leaders[it].master.is_none()
                && !self.known.is_requested(it)
        };
        let unknown: Vec<Leader> = Leader::of(faction).filter(is_unknown).collect();
        let (leaders, gaps) = (&mut self.known.leaders, &mut self.gaps[faction.index()]);
        gaps.captives = unknown.iter().filter(|&&it| leaders[it].captor == Some(Faction::Harkonnen)).count();
        gaps.face_down = unknown.iter().filter(|&&it| leaders[it].face_down).count();
        if gaps.captives + gaps.face_down == 0 {
            return;
        }
        let deaths = unknown.iter().map(|&it| leaders[it].deaths - 2 * u8::from(leaders[it].face_down)).min();
        for leader in unknown {
            let fate = &mut leaders[leader];
            (fate.dead, fate.face_down, fate.deaths) = (false, false, deaths.unwrap_or(0));
            fate.captor = fate.captor.filter(|&it| it != Faction::Harkonnen);
            fate.fought = fate.fought.filter(|_| gaps.face_down == 0);
        }
    }

    fn forget_decks(&mut self) {
        let (spice_card, storm_card) = (self.sees_spice_card(), self.sees_storm_card());
        let knows_fee = self.is_on_side_of(Faction::Guild);
        let known = &mut self.known;
        let seen = usize::from(known.auction.seen && self.me.contains(Faction::Atreides)).min(known.auction.lots.len());
        self.lots = known.auction.lots.len() - seen;
        self.cards.extend(known.auction.lots.drain(seen..).chain(std::mem::take(&mut known.deck)));
        self.cards.sort_unstable();
        self.traitors.extend(std::mem::take(&mut known.traitor_deck));
        self.traitors.sort_unstable();

        let hidden = known.spice_deck.len().saturating_sub(spice_card.into());
        known.spice_deck[..hidden].sort_unstable();
        known.storm_card = known.storm_card.map(|distance| if storm_card { distance } else { 1 });
        if !self.me.contains(Faction::BeneGesserit) {
            known.prediction = known.prediction.map(|_| Prediction { faction: Faction::default(), turn: 1 });
        }
        let guilds_ally = known[Faction::Guild].ally;
        for frame in known.stack.iter_mut() {
            // The fee would show what the Guild had pledged.
            if let Frame::Arrival(arrival) = frame
                && Some(arrival.mover) == guilds_ally
                && !knows_fee
            {
                arrival.fee = arrival.fee.map(|_| fare(arrival.location.territory(), arrival.forces.count(), true));
            }
        }
        (known.issued, known.moves, known.chance) = (0, 0, Chances::new(Key::from_seed(0)));
    }
}
