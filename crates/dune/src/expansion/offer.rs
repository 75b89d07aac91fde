//! The occasions on which an expansion's ability can be declared. One list gives both the options and the validator.

use serde::{Deserialize, Serialize};

use super::{Point, only_if};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Decision, Faction, Factions, Moment, Move, Phase, Response};

/// When an expansion faction is offered the use of an ability. It displays as the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each displays as its question")]
pub enum Occasion {
    Voyage,
    Lots,
    Lot,
    Won { buyer: Faction },
    Losses,
    Dancers,
    Fee { amount: u16 },
    Charity,
    Market,
    Mentat,
    Storm,
    March { mover: Faction },
    Revival { faction: Faction },
    Karama { actor: Faction },
    OwnMove,
    Aid,
    Support,
    Audit,
    BlackMarket,
    Cache,
    Purchase,
    Gift,
    Ambassadors,
    Terror,
    Duke,
    Retention,
}

impl Occasion {
    /// The faction whose module knows it.
    fn host(self) -> Faction {
        use Occasion::*;
        match self {
            Voyage | Lots | Lot | Won { .. } | Losses => Faction::Ixians,
            Dancers | Fee { .. } => Faction::Tleilaxu,
            Charity | Market | Mentat | Storm | March { .. } | Revival { .. } | Karama { .. } => Faction::Choam,
            OwnMove | Aid | Support | Audit => Faction::Choam,
            BlackMarket | Cache | Purchase | Gift => Faction::Richese,
            Ambassadors => Faction::Ecaz,
            Terror | Duke | Retention => Faction::Moritani,
        }
    }

    fn chooser(self, state: &State) -> Faction {
        let host = self.host();
        if matches!(self, Self::Won { .. } | Self::Retention) { state[host].ally.unwrap_or(host) } else { host }
    }

    /// All that could be declared, as far as public facts go.
    fn responses(self, state: &State) -> Vec<Response> {
        match self.host() {
            host if !state.seated.contains(host) => Vec::new(),
            Faction::Ixians => state.ixian_responses(self),
            Faction::Tleilaxu => state.tleilaxu_responses(self),
            Faction::Choam => state.choam_responses(self),
            Faction::Richese => state.richese_responses(self),
            Faction::Ecaz => state.ecaz_responses(),
            _ => state.moritani_responses(self),
        }
    }

    pub(crate) fn admits(self, state: &State, response: Response) -> bool {
        let held = response.card().is_none_or(|card| state[response.owner()].hand.contains(&card));
        held && state[response.owner()].spice >= state.price_of(response) && self.responses(state).contains(&response)
    }

    fn asks(self, state: &State) -> bool {
        let has_cards = !state[self.host()].hand.is_empty();
        let needs_card = |it: &Response| it.card().is_some() || matches!(self, Self::Lot | Self::BlackMarket);
        self == Self::Market && has_cards || self.responses(state).iter().any(|it| has_cards || !needs_card(it))
    }

    /// Whether the chooser is asked again after each use.
    fn repeats(self) -> bool {
        matches!(self, Self::Market | Self::Mentat | Self::Ambassadors)
    }

    fn follows(self, state: &State, parent: Frame) -> bool {
        use Occasion::*;
        let point = match (self, parent) {
            (Fee { .. } | Purchase | Gift, _) => return state.phase != Phase::Setup,
            (Won { buyer }, Frame::Sale(sale)) => return sale.buyer == buyer,
            (March { mover }, Frame::Journey(journey)) => return journey.mover == mover && journey.is_challenged(),
            (Revival { faction }, Frame::Request(request)) => return request.faction == faction,
            (Karama { actor }, Frame::Choam(super::Choam::Attempt { faction, .. })) => return faction == actor,
            (OwnMove, Frame::Activity(_)) => return true,
            (Won { .. } | March { .. } | Revival { .. } | Karama { .. } | OwnMove, _) => return false,
            (Voyage, _) => Point::TurnStart,
            (Lots | BlackMarket | Cache, _) => Point::PhaseStart(Phase::Bidding),
            (Charity, _) => Point::PhaseStart(Phase::Charity),
            (Market, _) => Point::PhaseEnd(state.phase),
            (Ambassadors, _) => Point::PhaseEnd(Phase::Revival),
            (Duke, _) => Point::PhaseEnd(Phase::Shipment),
            (Dancers | Mentat | Terror, _) => Point::PhaseEnd(Phase::MentatPause),
            (Storm, _) => Point::AfterPause(Moment::Storm),
            (Lot, _) => Point::Lot,
            (Aid, _) => Point::BattleStart,
            (Losses, _) => Point::AfterLosses,
            (Retention | Support, _) => Point::AfterCards,
            (Audit, _) => Point::AfterBattle,
        };
        matches!(parent, Frame::Cue(cue) if cue.point == point)
    }
}

impl Response {
    /// The card that its owner shows to declare it.
    pub(crate) fn card(self) -> Option<Card> {
        match self {
            Self::ChoamSale { card } => Some(card),
            Self::ChoamWorthless(trick) => Some(trick.card()),
            _ => None,
        }
    }
}

/// It stays under the ability's window, as its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub occasion: Occasion,
    pub open: bool,
}

impl Procedure for Offer {
    fn asked(self, state: &State) -> Factions {
        only_if(self.open && self.occasion.asks(state), self.occasion.chooser(state))
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Offer { occasion: self.occasion })
    }

    fn offer(self, state: &State, _faction: Faction, options: &mut Vec<Move>) {
        // 26.2: the cache auction is held whether or not the Richese want it.
        options.extend((self.occasion != Occasion::Cache).then_some(Move::Pass));
        state.offer_responses(self.occasion, options);
        options.extend((self.occasion == Occasion::Market && state.may_trade()).then_some(Move::Trade));
    }

    fn answer(self, game: &mut Machine, _faction: Faction, choice: Move) {
        if choice == Move::Trade {
            game.push(self);
            game.propose_trade();
        } else if let Occasion::Karama { .. } = self.occasion {
            // The card is paid at once, so that this move ends at its cost frame.
            game.step();
        } else {
            self.step(game);
        }
    }

    fn step(self, game: &mut Machine) {
        if let Occasion::Won { .. } = self.occasion {
            game.ixians.won = None;
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let follows = below.last().is_some_and(|&parent| self.occasion.follows(state, parent));
        require(follows && state.seated.contains(self.occasion.host()), "14.9", "it is not the time for that ability")
    }
}

impl State {
    /// Those that the owner has the means for.
    pub fn offer_responses(&self, occasion: Occasion, options: &mut Vec<Move>) {
        let has_means = |&response: &Response| {
            let owner = response.owner();
            match response {
                Response::ChoamSale { card } => self.sale_price(card).is_some(),
                Response::RicheseGift => self.has_gift(),
                _ => {
                    response.card().is_none_or(|card| self.can_part_with(owner, card))
                        && self[owner].spice >= self.price_of(response)
                }
            }
        };
        options.extend(occasion.responses(self).into_iter().filter(has_means).map(Move::Declare));
    }
}

impl Machine<'_, '_> {
    /// Asks whether an ability is used.
    pub fn offer(&mut self, occasion: Occasion) {
        if occasion.asks(self) {
            self.push(Offer { occasion, open: true });
        }
    }

    /// Declares an ability that nobody would turn down, if it applies.
    pub fn invoke(&mut self, occasion: Occasion) {
        if let Some(&response) = occasion.responses(self).first() {
            self.push(Offer { occasion, open: false });
            self.declare(response);
        }
    }

    pub fn take_offer(&mut self, response: Response) {
        match self.stack.last_mut() {
            Some(Frame::Offer(offer)) => offer.open = offer.occasion.repeats(),
            _ if response == Response::RicheseGift => self.push(Offer { occasion: Occasion::Gift, open: false }),
            _ => self.push(Offer { occasion: Occasion::OwnMove, open: false }),
        }
        self.declare(response);
    }
}
