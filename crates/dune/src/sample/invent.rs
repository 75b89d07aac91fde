//! Fills the gaps in what a seat knows. The result may break an invariant, and is then thrown away.

use rulebound_core::Dice;

use super::Knowledge;
use crate::frame::Frame;
use crate::state::{Chances, LAST_TURN, State};
use crate::{Element, Faction, Leader, Move, Phase, Prediction};

/// Purses are guessed from 0 up to this, and higher with each try that fails.
const USUAL_SPICE: u16 = 12;

impl Knowledge {
    pub(super) fn invent(&self, tries: u16, dice: &mut Dice) -> Option<State> {
        let mut state = self.known.clone();
        state.chance = Chances::new(dice.key());
        self.deal(&mut state, dice);
        self.guess_weather(&mut state, dice);
        for faction in self.others().iter() {
            self.take_captives(&mut state, faction, dice)?;
            if state.phase != Phase::Setup {
                state[faction].spice = self.owed(faction) + dice.below((USUAL_SPICE + tries / 4 + 1).into()) as u16;
            }
        }
        self.guess_sealed_bids(&mut state, dice);
        state.issued = state.spice_in_play() as i32;
        self.others().iter().try_for_each(|faction| self.make_plan(&mut state, faction, dice))?;
        Some(state)
    }

    /// What a faction has publicly undertaken to pay.
    fn owed(&self, faction: Faction) -> u16 {
        let bid = self
            .known
            .auction
            .bid
            .or(self.known.richese.lot.as_ref().and_then(|lot| lot.bid))
            .filter(|bid| bid.0 == faction)
            .map_or(0, |bid| bid.1);
        bid.max(self.known.battle.side(faction).map_or(0, |side| side.plan.support.into()))
    }

    fn deal(&self, state: &mut State, dice: &mut Dice) {
        let (mut cards, mut traitors) = (self.cards.clone(), self.traitors.clone());
        dice.shuffle(&mut cards);
        dice.shuffle(&mut traitors);
        self.guess_tokens(state, &mut cards, dice);
        let (mut cards, mut traitors) = (cards.into_iter(), traitors.into_iter());
        for faction in self.others().iter() {
            let (gaps, player) = (self.gaps[faction.index()], &mut state[faction]);
            cards.by_ref().take(gaps.cards).for_each(|card| player.receive(card));
            player.traitors.extend(traitors.by_ref().take(gaps.traitors));
            player.traitors.sort_unstable();
        }
        state.auction.lots.extend(cards.by_ref().take(self.lots));
        state.deck.extend(cards);
        state.traitor_deck.extend(traitors);
        state.rebind_lot();
        self.guess_card_won(state, dice);
    }

    fn guess_weather(&self, state: &mut State, dice: &mut Dice) {
        let hidden = state.spice_deck.len().saturating_sub(self.sees_spice_card().into());
        dice.shuffle(&mut state.spice_deck[..hidden]);
        if !self.sees_storm_card() {
            state.storm_card = state.storm_card.map(|_| 1 + dice.below(6) as u8);
        }
        let (least, choices) = if state.turn == 1 { (0, 21) } else { (1, 3) };
        for faction in self.others().iter() {
            state[faction].dial = state[faction].dial.map(|_| least + dice.below(choices) as u8);
        }
        if state.prediction.is_some() && !self.me.contains(Faction::BeneGesserit) {
            let winners: Vec<Faction> = state.seated.without(Faction::BeneGesserit).iter().collect();
            let turn = 1 + dice.below(LAST_TURN.into()) as u8;
            state.prediction = dice.pick(&winners).map(|&faction| Prediction { faction, turn });
        }
    }

    fn take_captives(&self, state: &mut State, faction: Faction, dice: &mut Dice) -> Option<()> {
        let gaps = self.gaps[faction.index()];
        if gaps.captives + gaps.face_down == 0 {
            return Some(());
        }
        let is_free =
            |&it: &Leader| !state.leaders[it].dead && state.leaders[it].captor.or(state.leaders[it].master).is_none();
        let mut free: Vec<Leader> = Leader::of(faction).filter(is_free).collect();
        dice.shuffle(&mut free);
        for _ in 0..gaps.captives {
            let captive = free.pop()?;
            state.leaders[captive].captor = Some(Faction::Harkonnen);
            for frame in state.stack.iter_mut() {
                if let Frame::Aftermath(aftermath) = frame {
                    aftermath.replace_captive(captive);
                }
            }
        }
        (0..gaps.face_down).try_for_each(|_| free.pop().map(|leader| state.leaders[leader].execute()))
    }

    fn make_plan(&self, state: &mut State, faction: Faction, dice: &mut Dice) -> Option<()> {
        let gaps = self.gaps[faction.index()];
        let mut choose = |state: &mut State, element: Element, told: Option<Element>| {
            let (side, mut options) = (*state.battle.side(faction)?, Vec::new());
            state.planner(&side, &state.means(faction)).offer(element, &mut options);
            let Move::Plan(part) = *dice.pick(&options)? else { return None };
            let side = state.with_part(side, part, told);
            state.battle.change(faction, |it| *it = side);
            Some(())
        };
        if let Some(element) = gaps.untold {
            choose(state, element, gaps.untold)?;
        }
        while let Some(element) = state.battle.side(faction).and_then(|side| side.next).filter(|_| gaps.sealed_plan) {
            choose(state, element, None)?;
        }
        let has_traitor = state.suspect(faction).is_some_and(|it| state[faction].traitors.contains(&it));
        state.battle.change(faction, |side| side.call = side.call.map(|_| has_traitor));
        Some(())
    }
}
