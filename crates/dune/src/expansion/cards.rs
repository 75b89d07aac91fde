//! The expansions' special cards (24.8 to 24.10, 27, 30.1).

use serde::{Deserialize, Serialize};

use super::Cleanup;
use crate::anytime::Interlude;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Decision, Errand, Faction, Factions, Happening, Leader, Mark, Moment, Move, Phase, Purpose, Sight, Territory,
};

const BOX_PRICE: u16 = 2;

/// A special card, with what is declared as it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is named for its card")]
pub enum Play {
    Harvester,
    Thumper,
    Amal,
    Recruits,
    Distrans(Faction),
    Sapho(Precedence),
    NullentropyBox,
    /// One move of three territories, or else two moves.
    Ornithopter {
        far: bool,
    },
    ResidualPoison,
    Semuta(Card),
}

/// What Juice of Sapho gives (27.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Precedence {
    First,
    Last,
    Aggressor,
}

impl Play {
    pub(crate) fn card(self) -> Card {
        match self {
            Self::Harvester => Card::Harvester,
            Self::Thumper => Card::Thumper,
            Self::Amal => Card::Amal,
            Self::Recruits => Card::Recruits,
            Self::Distrans(_) => Card::Distrans,
            Self::Sapho(_) => Card::JuiceOfSapho,
            Self::NullentropyBox => Card::NullentropyBox,
            Self::Ornithopter { .. } => Card::Ornithopter,
            Self::ResidualPoison => Card::ResidualPoison,
            Self::Semuta(_) => Card::SemutaDrug,
        }
    }

    pub(crate) fn price(self) -> u16 {
        if self == Self::NullentropyBox { BOX_PRICE } else { 0 }
    }
}

/// An Ornithopter that has left the hand and is not yet discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Flight {
    far: bool,
    moves: u8,
    /// Where the first of two groups went.
    landed: Option<Territory>,
}

/// Looking through the discards with the Nullentropy Box, which is still in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rummage {
    pub faction: Faction,
}

impl Procedure for Rummage {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(self.faction)
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Rummage)
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        state.offer_to_take(faction, state.designs().filter(|card| state.discards.contains(card)), options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        let Move::Card(card) = choice else { return };
        let state = &mut **game;
        state.discards.remove_first(|&it| it == card);
        state.discards.sort_unstable();
        state.chance.other.roll().shuffle(&mut state.discards);
        state.richese.forget_discards();
        state.richese.buried = state.discards.len();
        game.discard(faction, Card::NullentropyBox);
        game[faction].receive(card);
        game.show([faction], Sight::Drawn { card });
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(!state.discards.is_empty(), "27.5", "there are no discards to look through")
    }
}

impl State {
    fn moment(&self) -> Option<Moment> {
        if let Some(Frame::Interlude(interlude)) = self.stack.last() { Some(interlude.moment) } else { None }
    }

    /// The territory whose spice has just been placed.
    fn fresh_blow(&self) -> Option<Territory> {
        let [.., Frame::Blow(blow), Frame::Interlude(_)] = self.stack[..] else { return None };
        blow.territory(self).filter(|it| it.blow().is_some_and(|blow| !self.stormy().contains(blow.0)))
    }

    pub fn is_moving(&self, faction: Faction) -> bool {
        let turn = self.shipping.turn_of(faction);
        turn.shipped && turn.moves > 0 && !self.marked(Mark::NoMove(faction))
    }

    fn plays_of(&self, faction: Faction, card: Card) -> Vec<Play> {
        let (moment, phase) = (self.moment(), self.phase);
        let opens = |wanted| moment == Some(Moment::Opening) && phase == wanted;
        let fights = moment == Some(Moment::Prelude) && self.battle.side(faction).is_some();
        let when = |holds: bool, play| if holds { vec![play] } else { Vec::new() };
        match card {
            Card::Harvester => when(self.fresh_blow().is_some(), Play::Harvester),
            Card::Thumper => when(opens(Phase::SpiceBlow) && self.turn > 1, Play::Thumper),
            Card::Amal => when(matches!(moment, Some(Moment::Opening | Moment::Storm)), Play::Amal),
            Card::Recruits => when(opens(Phase::Revival), Play::Recruits),
            Card::Distrans if self[faction].hand.len() > 1 => self
                .seated
                .without(faction)
                .iter()
                .filter(|&to| self.may_be_given_card(to))
                .map(Play::Distrans)
                .collect(),
            Card::JuiceOfSapho => {
                let is_ordered = opens(Phase::Shipment) || opens(Phase::Battle);
                let is_waiting = phase == Phase::Shipment && self.shipping.left.contains(faction);
                let defends = fights && self.battle.sides[1].faction == faction;
                let uses = [
                    (is_ordered, Precedence::First),
                    (is_ordered || is_waiting, Precedence::Last),
                    (defends, Precedence::Aggressor),
                ];
                uses.into_iter().filter(|it| it.0).map(|it| Play::Sapho(it.1)).collect()
            }
            Card::NullentropyBox => {
                when(!self.discards.is_empty() && self.can_spare(faction, BOX_PRICE), Play::NullentropyBox)
            }
            Card::Ornithopter if self.is_moving(faction) && matches!(self.stack.last(), Some(Frame::Activity(_))) => {
                [true, false].map(|far| Play::Ornithopter { far }).to_vec()
            }
            Card::ResidualPoison => when(fights, Play::ResidualPoison),
            Card::SemutaDrug => {
                let is_fresh = |card: &Card| self.richese.fresh.iter().any(|it| it.0 != faction && it.1 == *card);
                let is_there = |card: &Card| self.discards.iter().skip(self.richese.buried).any(|it| it == card);
                self.designs()
                    .filter(is_fresh)
                    .filter(is_there)
                    .filter(|&card| self.can_take(faction, card))
                    .map(Play::Semuta)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn offer_plays(&self, faction: Faction, options: &mut Vec<Move>) {
        // There is one copy of each, and no plan or promise can need it.
        let plays = self[faction].hand.iter().flat_map(|&card| self.plays_of(faction, card));
        options.extend(plays.map(Move::Play));
    }

    pub fn given(&self, precedence: Precedence) -> Factions {
        let holder = |mark: &Mark| {
            if let Mark::Sapho(faction, given) = *mark { (given == precedence).then_some(faction) } else { None }
        };
        self.marks.iter().filter_map(holder).collect()
    }

    /// The first of `among` in storm order, as Juice of Sapho has changed it.
    #[inline]
    pub fn first_to_act(&self, among: Factions) -> Option<Faction> {
        let ranks = [among & self.given(Precedence::First), among - self.given(Precedence::Last), among];
        ranks.into_iter().find_map(|rank| self.first_of(rank))
    }

    #[inline]
    pub fn flies_far(&self) -> bool {
        self.richese.flight.is_some_and(|flight| flight.far)
    }

    /// Where the forces are that have had one of an Ornithopter's two moves.
    #[inline]
    pub fn just_flown(&self) -> Option<Territory> {
        self.richese.flight?.landed
    }
}

impl Machine<'_, '_> {
    /// The pause as a phase opens, if this game has a card that could be played in it.
    pub fn pause_for_cards(&mut self) {
        let has = |card: Card| card.is_used_by(self.seated);
        if has(Card::Amal) || has(Card::SemutaDrug) || has(Card::Recruits) && self.phase == Phase::Revival {
            let waiting = self.seated;
            self.push(Interlude { moment: Moment::Opening, waiting });
        }
    }

    pub(super) fn pause_before_battle(&mut self) {
        let waiting = self.battle.combatants();
        self.push(Interlude { moment: Moment::Prelude, waiting });
    }

    pub fn play(&mut self, faction: Faction, play: Play) {
        self.announce(Happening::Played { faction, play });
        if !matches!(play, Play::NullentropyBox | Play::Ornithopter { .. }) {
            self.discard(faction, play.card());
        }
        match play {
            Play::Harvester => self.fresh_blow().into_iter().for_each(|territory| self.blow_spice(territory)),
            Play::Thumper => self.mark(Mark::Thumper),
            Play::Amal => self.seated.iter().for_each(|faction| self.halve_purse(faction)),
            Play::Recruits => self.mark(Mark::Recruits),
            Play::Distrans(to) => self.ask_for_card(faction, Errand::Distrans { to }),
            Play::Sapho(Precedence::Aggressor) => self.battle.sides.reverse(),
            Play::Sapho(Precedence::Last) if self.richese.lot.is_some() => self.bid_last(faction),
            Play::Sapho(precedence) => self.mark(Mark::Sapho(faction, precedence)),
            Play::NullentropyBox => {
                self.pay(faction, BOX_PRICE, Purpose::Card);
                self.show([faction], Sight::Discards);
                self.push(Rummage { faction });
            }
            Play::Ornithopter { far } => {
                self[faction].give_up(Card::Ornithopter);
                self.richese.flight = Some(Flight { far, moves: if far { 1 } else { 2 }, landed: None });
                self.shipping.change(|turn| turn.moves += u8::from(!far));
            }
            Play::ResidualPoison => {
                let (victim, territory) =
                    (self.opponent_of(faction).map(|it| it.faction), self.battle.location.territory());
                let usable = victim.iter().flat_map(|&it| self.leaders.usable(it, territory)).collect();
                self.kill_one_of(usable);
            }
            Play::Semuta(card) => {
                self.richese.fresh.remove_first(|it| it.0 != faction && it.1 == card);
                if self.retrieve(card) {
                    self[faction].receive(card);
                }
            }
        }
    }

    pub fn kill_one_of(&mut self, leaders: Vec<Leader>) -> Option<Leader> {
        let leader = *self.chance.other.roll().pick(&leaders)?;
        self.kill_leader(leader);
        self.free_leaderless_captives();
        Some(leader)
    }

    fn halve_purse(&mut self, faction: Faction) {
        self[faction].take_back_pledge();
        let spice = self[faction].spice / 2;
        self.issued -= i32::from(self[faction].spice - spice);
        self[faction].spice = spice;
        self.show([faction], Sight::Purse { spice });
    }

    #[inline]
    pub fn log_flight(&mut self, to: Territory) {
        match self.richese.flight {
            Some(flight @ Flight { moves: 2.., .. }) => {
                self.richese.flight = Some(Flight { moves: 1, landed: Some(to), ..flight })
            }
            Some(_) => self.shipping.active().into_iter().for_each(|faction| self.end_flight(faction)),
            None => {}
        }
    }

    #[inline]
    pub fn end_flight(&mut self, faction: Faction) {
        if self.richese.flight.is_some() {
            self.push(Cleanup::Ornithopter { faction });
        }
    }
}
