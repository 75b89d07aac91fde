//! CHOAM (25): charity and Inflation, the Market, and its part in others' battles.

mod tricks;

use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
pub use tricks::Trick;

use super::{offer_consent, only_if};
use crate::state::Hand;
use crate::{
    Card, Class, Decision, Errand, Faction, Factions, Happening, Mark, Move, Occasion, Purpose, Response, Sight,
    Source, Use,
};

const CHOAM: Faction = Faction::Choam;
const INCOME_PER_FACTION: u16 = 2;
const WORTHLESS_PRICE: u16 = 2;
const SPARE_PRICE: u16 = 3;

/// A side of the Inflation token, by what it does to charity (25.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Face {
    Double,
    Cancel,
}

/// Where CHOAM's Inflation token is, and which side is up (25.6).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "face", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Inflation {
    #[default]
    Unused,
    Placed(Face),
    Flipped(Face),
    Gone,
}

impl Inflation {
    #[inline]
    pub(crate) fn face(self) -> Option<Face> {
        if let Self::Placed(face) | Self::Flipped(face) = self { Some(face) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChoamPieces {
    pub inflation: Inflation,
    /// The last turn in which it offered its ally a trade.
    pub traded: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Choam {
    /// A Karama waits, unpaid, for CHOAM's answer.
    Attempt {
        faction: Faction,
        card: Card,
        spent_on: Use,
    },
    Trade,
    Aid,
    PayOff {
        target: Faction,
    },
}

impl Procedure for Choam {
    fn asked(self, state: &State) -> Factions {
        match self {
            Self::Attempt { .. } => Factions::NONE,
            Self::Trade => state[CHOAM].ally.into_iter().collect(),
            Self::Aid => Factions::only(CHOAM),
            Self::PayOff { target } => only_if(state.cards_audited(target) > 0, target),
        }
    }

    fn decision(self, state: &State, faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Trade => Decision::Trade,
            Self::Aid => Decision::Aid,
            _ => Decision::PayOff { price: state.cards_audited(faction) },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match self {
            Self::Aid => options.extend((0..=state[faction].spice.min(Faction::FORCES.into())).map(Move::Amount)),
            Self::PayOff { .. } => offer_consent(state[faction].spice >= state.cards_audited(faction), options),
            _ => offer_consent(true, options),
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self, choice) {
            (Self::Trade, Move::Accept) => game.ask_for_card(CHOAM, Errand::Trade { to: faction }),
            (Self::Trade, _) => game.announce(Happening::Declined { faction }),
            (_, Move::Amount(amount)) => {
                game.pledge(faction, amount);
                game[faction].ally.into_iter().for_each(|ally| game.battle.change(ally, |side| side.aided = true));
            }
            (_, Move::Accept) => {
                let price = game.cards_audited(faction);
                game.pay(faction, price, Purpose::Audit);
                game.gain(CHOAM, price, Source::Audit);
            }
            _ => {
                let (count, mut cards) = (game.cards_audited(faction), game.unplayed(faction));
                game.chance.other.roll().shuffle(&mut cards);
                game.announce(Happening::Audited { faction, count: count as u8 });
                game.show_cards(CHOAM, faction, &cards[..count.into()]);
            }
        }
    }

    fn step(self, game: &mut Machine) {
        if let Self::Attempt { faction, card, spent_on } = self {
            game.spend_karama(faction, card, spent_on);
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let sound = match self {
            Self::Attempt { faction, .. } | Self::PayOff { target: faction } => {
                state.seated.without(CHOAM).contains(faction)
            }
            Self::Trade => state[CHOAM].ally.is_some(),
            Self::Aid => state.may_aid(),
        };
        require(sound && state.seated.contains(CHOAM), "25.7", "CHOAM has no such business")
    }
}

impl State {
    pub(super) fn choam_responses(&self, occasion: Occasion) -> Vec<Response> {
        let when = |holds: bool, response| if holds { vec![response] } else { Vec::new() };
        let sides = &self.battle.sides;
        match occasion {
            Occasion::Charity => when(self.charity_factor() > 0, Response::ChoamCharity),
            Occasion::Market => {
                let is_open = |&card: &Card| !self.marked(Mark::Unsellable(card));
                self.designs().filter(is_open).map(|card| Response::ChoamSale { card }).collect()
            }
            Occasion::Aid => when(self.may_aid(), Response::ChoamBattleAid),
            Occasion::Support => {
                let is_taxed = sides.iter().any(|side| side.faction != CHOAM && side.plan.support > 1);
                when(is_taxed && !self.sequel.treachery, Response::ChoamBattleIncome)
            }
            Occasion::Audit => {
                let target = self.battle.combatants().without(CHOAM).first().unwrap_or(CHOAM);
                when(self.cards_audited(target) > 0, Response::ChoamAudit { target })
            }
            _ => {
                let may_inflate = occasion == Occasion::Mentat
                    && self.choam.inflation == Inflation::Unused
                    && !self.marked(Mark::NoInflation);
                let inflations =
                    [Face::Double, Face::Cancel].into_iter().filter(|_| may_inflate).map(Response::ChoamInflation);
                inflations.chain(self.tricks(occasion).into_iter().map(Response::ChoamWorthless)).collect()
            }
        }
    }

    /// 25.2.
    #[inline]
    pub fn revives_cheaply(&self, faction: Faction) -> bool {
        faction == CHOAM && !self.marked(Mark::NoCheapRevival)
    }

    #[inline]
    pub fn charity_factor(&self) -> u16 {
        self.choam.inflation.face().map_or(1, |face| if face == Face::Double { 2 } else { 0 })
    }

    /// 25.4. No Worthless card has a second copy.
    pub fn sale_price(&self, card: Card) -> Option<u16> {
        match self[CHOAM].hand.iter().filter(|&&it| it == card).count() {
            2.. => Some(SPARE_PRICE),
            1 if card.class() == Class::Worthless => Some(WORTHLESS_PRICE),
            _ => None,
        }
    }

    /// What CHOAM shows to declare an ability. A spare copy is shown with its twin.
    pub(super) fn cards_shown_for(&self, response: Response) -> impl Iterator<Item = Card> {
        let twin = response.card().filter(|card| card.class() != Class::Worthless);
        response.card().into_iter().chain(twin)
    }

    pub(super) fn may_trade(&self) -> bool {
        self.choam.traded != self.turn && self[CHOAM].ally.is_some_and(|ally| !self[ally].hand.is_empty())
    }

    fn may_aid(&self) -> bool {
        self.is_advanced() && self[CHOAM].ally.is_some_and(|ally| self.battle.side(ally).is_some())
    }

    fn unplayed(&self, faction: Faction) -> Hand {
        let mut cards = self[faction].hand.clone();
        for played in self.sequel.played_by(faction) {
            cards.remove_first(|&it| it == played);
        }
        cards
    }

    /// 25.10.
    fn cards_audited(&self, target: Faction) -> u16 {
        self.unplayed(target).len().min(self.sequel.audit.into()) as u16
    }
}

impl Machine<'_, '_> {
    /// 25.1.
    pub fn take_charity_income(&mut self) {
        self.gain(CHOAM, INCOME_PER_FACTION * self.seated.len() as u16 * self.charity_factor(), Source::Charity);
        self.mark(Mark::ChoamFundsCharity);
    }

    /// What CHOAM has just been given always covers the others' claims.
    #[inline]
    pub fn fund_charity(&mut self, claimant: Faction, amount: u16) {
        if claimant != CHOAM && self.marked(Mark::ChoamFundsCharity) {
            let amount = amount.min(self[CHOAM].spice);
            self[CHOAM].spice -= amount;
            self.issued -= i32::from(amount);
        }
    }

    pub fn sell_to_bank(&mut self, card: Card) {
        if let Some(price) = self.sale_price(card) {
            self.discard(CHOAM, card);
            self.gain(CHOAM, price, Source::Market);
        }
    }

    pub(super) fn propose_trade(&mut self) {
        self.choam.traded = self.turn;
        self.push(Choam::Trade);
    }

    pub fn inflate(&mut self, inflation: Inflation) {
        self.choam.inflation = inflation;
        self.announce(Happening::InflationTurned { inflation });
    }

    pub(super) fn turn_inflation(&mut self) {
        match self.choam.inflation {
            Inflation::Placed(Face::Double) => self.inflate(Inflation::Flipped(Face::Cancel)),
            Inflation::Placed(Face::Cancel) => self.inflate(Inflation::Flipped(Face::Double)),
            Inflation::Flipped(_) => self.inflate(Inflation::Gone),
            Inflation::Unused | Inflation::Gone => {}
        }
    }

    /// 25.8.
    #[inline]
    pub fn tax_support(&mut self, payer: Faction, paid: u16) {
        if self.seated.without(payer).contains(CHOAM) {
            self.sequel.income += paid / 2;
        }
    }

    pub fn take_battle_income(&mut self) {
        let income = std::mem::take(&mut self.sequel.income);
        self.credit(CHOAM, income);
        let spice = self[CHOAM].spice;
        self.show([CHOAM], Sight::Purse { spice });
    }
}
