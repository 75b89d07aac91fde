//! The special powers, each bought once a game with a Karama (14.8). Nothing can cancel one.

use serde::{Deserialize, Serialize};

use crate::expansion::Pick;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Decision, Errand, Faction, Factions, Happening, Mark, Moment, Move, Phase, Revival, Sight, Territory,
};

const MOST_REVIVED: u8 = 3;
const MOST_EXCHANGED: usize = 4;
const SPECIAL_VOYAGE_RANGE: u8 = 2;

/// A faction's special use of a Karama, which it has once in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Power {
    /// The Atreides see a whole plan (16.6).
    Spy(Faction),
    /// The Emperor revives for nothing (18.5).
    Revive(Revival),
    /// The Fremen call a worm (19.12).
    Worm(Territory),
    /// The Guild stops a shipment (20.6).
    Embargo,
    /// The Harkonnen take cards and give as many back (21.7).
    Exchange { victim: Faction, count: u8 },
    /// The Ixians move their stronghold (22.11).
    Voyage,
    /// The Tleilaxu bar a faction's revivals (23.9).
    Veto(Faction),
    /// CHOAM discards cards for spice (25.11).
    Cash,
    /// The Richese buy a card of their cache (26.8).
    Cache,
    /// Ecaz adds the difference between the leaders (28.8).
    LeaderGap,
    /// The Moritani say which cards the winner keeps (29.8).
    Dictate,
}

impl State {
    /// A hand limit is lifted meanwhile (21.7, 25.7, 29.3).
    pub fn is_exchanging(&self) -> bool {
        self.stack
            .iter()
            .any(|frame| matches!(frame, Frame::GiveBack(_) | Frame::Pick(Pick { errand: Errand::Shed, .. })))
    }

    pub fn offer_power(&self, faction: Faction, power: Power, options: &mut Vec<Move>) {
        if self.may_pay_for_power(faction).is_ok() {
            options.push(Move::Power(power));
        }
    }

    pub fn may_pay_for_power(&self, faction: Faction) -> Verdict {
        require(self.is_advanced(), "14.8", "special powers belong to the Advanced game")?;
        require(self[faction].hand.contains(&Card::Karama), "14.8", "you hold no Karama")?;
        require(!self[faction].power_used, "14.8", "you have used your special power")?;
        require(!self.marked(Mark::NoKarama(faction)), "25.5", "Kull Wahad has stopped your Karamas for this phase")?;
        require(
            self.keeps_word(faction, |means| means.spend(Card::Karama)),
            "15.7",
            "you could not then keep your promise",
        )
    }

    /// All but those that have a decision of their own.
    pub fn offer_powers(&self, faction: Faction, options: &mut Vec<Move>) {
        if self.may_pay_for_power(faction).is_err() {
            return;
        }
        let at = |moment| matches!(self.stack.last(), Some(Frame::Interlude(interlude)) if interlude.moment == moment);
        let mut offer = |power| options.push(Move::Power(power));
        match faction {
            Faction::Atreides if at(Moment::Battle) => {
                self.battle.combatants().without(faction).iter().map(Power::Spy).for_each(offer)
            }
            Faction::Emperor if self.phase == Phase::Revival => {
                self.revivable(faction, MOST_REVIVED).map(Power::Revive).for_each(offer)
            }
            Faction::Ixians if self.shipping.active() == Some(faction) && self.may_sail() => offer(Power::Voyage),
            Faction::Choam if self[faction].hand.len() > 1 => offer(Power::Cash),
            Faction::Richese if self.may_buy_from_cache() => offer(Power::Cache),
            Faction::Fremen if at(Moment::Blow) && self.turn > 1 => Territory::sand().map(Power::Worm).for_each(offer),
            Faction::Harkonnen if self.phase == Phase::Bidding => {
                for victim in self.seated.without(faction).iter() {
                    (1..=self[victim].hand.len().min(MOST_EXCHANGED) as u8)
                        .for_each(|count| offer(Power::Exchange { victim, count }));
                }
            }
            _ => {}
        }
    }
}

/// The second half of an exchange of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GiveBack {
    pub to: Faction,
    pub left: u8,
    /// The giver, if not the Harkonnen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Faction>,
}

impl GiveBack {
    fn giver(self) -> Faction {
        self.from.unwrap_or(Faction::Harkonnen)
    }
}

impl Procedure for GiveBack {
    fn asked(self, _state: &State) -> Factions {
        if self.left > 0 { Factions::only(self.giver()) } else { Factions::NONE }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::GiveBack { to: self.to, left: self.left })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.extend(state[faction].hand.iter().copied().map(Move::Card));
        options.dedup();
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        if let Move::Card(card) = choice {
            game.pass_card(faction, self.to, card);
            game.push(Self { left: self.left - 1, ..self });
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let (giver, left) = (self.giver(), usize::from(self.left));
        let fits = state[self.to].hand.len() + left <= state.hand_limit(self.to)
            && (left..=state.hand_limit(giver) + left).contains(&state[giver].hand.len());
        require(fits && state.seated.without(giver).contains(self.to), "21.7", "no such cards are owed")
    }
}

impl Machine<'_, '_> {
    pub fn pay_for_power(&mut self, faction: Faction, power: Power) {
        self[faction].power_used = true;
        self.discard(faction, Card::Karama);
        self.announce(Happening::PowerUsed { faction, power });
    }

    pub fn use_power(&mut self, faction: Faction, power: Power) {
        self.pay_for_power(faction, power);
        match power {
            Power::Spy(target) => self.battle.change(target, |side| side.spied = true),
            Power::Revive(revival) => self.revive(faction, revival),
            Power::Worm(territory) => self.call_worm(territory),
            Power::Embargo => {}
            Power::Voyage => self.set_sail(SPECIAL_VOYAGE_RANGE),
            Power::Veto(victim) => self.mark(Mark::NoRevival(victim)),
            Power::Cash => self.ask_for_card(faction, Errand::Cash),
            Power::Cache => self.buy_from_cache(),
            Power::LeaderGap => self.battle.change(faction, |side| side.adds_gap = true),
            Power::Dictate => self.sequel.dictated = true,
            Power::Exchange { victim, count } => {
                let mut cards = self[victim].hand.clone();
                self.chance.other.roll().shuffle(&mut cards);
                self.announce(Happening::CardsTaken { faction, from: victim, count });
                cards.into_iter().take(count.into()).for_each(|card| self.pass_card(victim, faction, card));
                self.recall(victim);
                self.push(GiveBack { to: victim, left: count, from: None });
            }
        }
    }

    pub fn pass_card(&mut self, from: Faction, to: Faction, card: Card) {
        self[from].give_up(card);
        self[to].receive(card);
        self.show([from, to], Sight::Passed { from, to, card });
    }
}
