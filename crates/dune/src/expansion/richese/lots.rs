//! The Richese's own auctions: a card of the cache, and the Black Market (26.2 to 26.5).

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::RICHESE;
use crate::expansion::{offer_consent, only_if};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::phases::{Sale, Settling, Vendor};
use crate::state::State;
use crate::{
    Card, Decision, Faction, Factions, Happening, Location, Mark, Move, Phase, Play, Precedence, Purpose, Response,
    Sight,
};

/// How the Richese auction a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Style {
    /// Round the table until all pass, as for an ordinary lot.
    Open,
    /// In the storm's direction, or against it.
    OnceAround {
        with_storm: bool,
    },
    Silent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lot {
    pub card: Card,
    pub black_market: bool,
    pub style: Style,
    pub bid: Option<(Faction, u16)>,
    /// Those who have yet to answer.
    pub waiting: Factions,
    /// Who answered last.
    pub previous: Option<Faction>,
    /// Who has played Juice of Sapho to go last.
    pub delayed: Factions,
    /// In the order of the seats.
    pub sealed: List<(Faction, u16), 6>,
    /// The Atreides have seen it.
    pub seen: bool,
}

/// What closing a lot would move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settlement {
    buyer: Faction,
    price: u16,
    /// The part that goes to the Richese. They are never paid their own spice.
    takings: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Selling {
    Style { black_market: bool },
    Card { black_market: bool, style: Style },
    Bids,
    Unsold,
}

impl Lot {
    fn bidders(&self, state: &State) -> Factions {
        let next = match self.style {
            Style::Silent => return self.waiting,
            Style::Open => state.next_after(self.previous.map_or(state.storm, |it| state[it].circle), self.waiting),
            Style::OnceAround { with_storm } => self.waiting.iter().min_by_key(|&faction| {
                let ahead = (state[faction].circle + Location::SECTORS - state[RICHESE].circle) % Location::SECTORS;
                (
                    self.delayed.contains(faction),
                    faction == RICHESE,
                    if with_storm { ahead } else { Location::SECTORS - ahead },
                )
            }),
        };
        next.into_iter().collect()
    }

    fn best(&self, state: &State) -> Option<(Faction, u16)> {
        let highest = self.sealed.iter().map(|bid| bid.1).max().filter(|&amount| amount > 0);
        let tied = self.sealed.iter().filter(|bid| Some(bid.1) == highest).map(|bid| bid.0).collect();
        self.bid.or(state.first_of(tied).zip(highest))
    }
}

impl Procedure for Selling {
    fn asked(self, state: &State) -> Factions {
        match self {
            Self::Style { black_market } | Self::Card { black_market, .. } => {
                only_if(!state.wares(black_market).is_empty(), RICHESE)
            }
            Self::Bids => state.richese.lot.as_ref().map_or(Factions::NONE, |lot| lot.bidders(state)),
            Self::Unsold => Factions::only(RICHESE),
        }
    }

    fn decision(self, state: &State, _faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Style { .. } => Decision::LotStyle,
            Self::Card { black_market: true, .. } => Decision::BlackMarketCard,
            Self::Card { .. } => Decision::CacheCard { for_sale: true },
            Self::Bids => Decision::RicheseBid { sealed: state.richese.lot.as_ref()?.style == Style::Silent },
            Self::Unsold => Decision::Unsold { card: state.richese.lot.as_ref()?.card },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match (self, &state.richese.lot) {
            (Self::Style { black_market }, _) => {
                let styles = [
                    Style::Open,
                    Style::OnceAround { with_storm: true },
                    Style::OnceAround { with_storm: false },
                    Style::Silent,
                ];
                options.extend(styles.into_iter().skip((!black_market).into()).map(Move::Style));
            }
            (Self::Card { black_market, .. }, _) => {
                options.extend(state.wares(black_market).iter().copied().map(Move::Card));
                options.dedup();
            }
            (Self::Bids, Some(lot)) => {
                options.push(Move::Pass);
                options.extend((lot.bid.map_or(0, |bid| bid.1)..state.funds(faction)).map(|it| Move::Bid(it + 1)));
                let may_wait = matches!(lot.style, Style::OnceAround { .. }) && lot.waiting.len() > 1;
                if may_wait && state.has_free(faction, Card::JuiceOfSapho) {
                    options.push(Move::Play(Play::Sapho(Precedence::Last)));
                }
            }
            _ => offer_consent(state.has_room(faction), options),
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self, choice) {
            (Self::Style { black_market }, Move::Style(style)) => {
                game.announce(Happening::LotStyled { style });
                game.push(Self::Card { black_market, style });
            }
            (Self::Card { black_market, style }, Move::Card(card)) => game.put_up(card, black_market, style),
            (Self::Bids, _) => {
                game.take_bid(faction, if let Move::Bid(amount) = choice { amount } else { 0 });
                game.push(self);
            }
            _ => {
                let Some(Lot { card, .. }) = game.richese.lot.take() else { return };
                if choice == Move::Accept {
                    game[faction].receive(card);
                    game.announce(Happening::Sold { buyer: faction, price: 0 });
                } else {
                    game.removed.push(card);
                    game.announce(Happening::CardRemoved { card });
                }
            }
        }
    }

    fn step(self, game: &mut Machine) {
        if let (Self::Bids, Ok(settlement)) = (self, game.quote_settlement()) {
            game.close_lot(settlement);
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let is_up = matches!(self, Self::Bids | Self::Unsold);
        let timely = state.phase == Phase::Bidding && state.seated.contains(RICHESE);
        require(timely && is_up == state.richese.lot.is_some(), "26.2", "the Richese have no such lot")?;
        if is_up { state.quote_settlement().map(drop) } else { Ok(()) }
    }
}

impl State {
    fn wares(&self, black_market: bool) -> &[Card] {
        if black_market { &self[RICHESE].hand } else { &self.richese.cache }
    }

    fn may_bid_for(&self, black_market: bool) -> Factions {
        self.eligible() - only_if(black_market, RICHESE)
    }

    /// How the lot would be settled if nobody bid again. It is refused if that could not be carried out.
    pub fn quote_settlement(&self) -> Verdict<Option<Settlement>> {
        let Some(lot) = &self.richese.lot else { return Ok(None) };
        let bidders = self.may_bid_for(lot.black_market);
        let is_sound = |&(bidder, amount): &(Faction, u16)| bidders.contains(bidder) && amount <= self.funds(bidder);
        require((lot.waiting - bidders).is_empty(), "6.1", "a player who may not bid is asked to")?;
        require(lot.bid.iter().chain(&lot.sealed).all(is_sound), "26.4", "a bidder may not bid, or cannot pay")?;
        require(!lot.black_market || self.has_room(RICHESE), "26.5", "the card could not go back")?;
        Ok(lot.best(self).map(|(buyer, price)| {
            let own = if self.are_allied(buyer, RICHESE) { self[RICHESE].pledge.min(price) } else { 0 };
            Settlement { buyer, price, takings: if buyer == RICHESE { 0 } else { price - own } }
        }))
    }

    /// Whether it is already certain that nobody buys the Black Market card.
    pub fn is_unbid(&self) -> bool {
        self.richese.lot.as_ref().is_some_and(|lot| lot.waiting.is_empty() && lot.best(self).is_none())
    }

    #[inline]
    pub fn lots_replaced(&self) -> usize {
        self.marks.iter().filter(|mark| matches!(mark, Mark::CacheAuction { .. } | Mark::BlackMarketSold)).count()
    }

    #[inline]
    pub fn earlier_opener(&self) -> Option<Faction> {
        self.marks.iter().find_map(|mark| if let Mark::Opened(opener) = *mark { Some(opener) } else { None })
    }
}

impl Machine<'_, '_> {
    pub fn open_black_market(&mut self) {
        self.push(Selling::Style { black_market: true });
    }

    pub fn hold_cache_auction(&mut self, first: bool) {
        if self.marked(Mark::CacheAuction { first }) {
            self.push(Selling::Style { black_market: false });
        }
    }

    fn put_up(&mut self, card: Card, black_market: bool, style: Style) {
        if black_market {
            self[RICHESE].give_up(card);
        } else {
            self.richese.cache.retain(|it| *it != card);
        }
        let (waiting, delayed, sealed) = (self.may_bid_for(black_market), Factions::NONE, List::new());
        self.richese.lot =
            Some(Lot { card, black_market, style, bid: None, waiting, previous: None, delayed, sealed, seen: false });
        self.announce(Happening::LotOffered { card: (!black_market).then_some(card) });
        if let Some(opener) = self.first_of(waiting).filter(|_| style == Style::Open) {
            self.mark(Mark::Opened(opener));
        }
        self.push(Selling::Bids);
        if black_market && self.seated.contains(Faction::Atreides) {
            self.declare(Response::AtreidesAuction);
        }
    }

    /// Returns false if no such card is on sale.
    #[inline]
    pub fn look_at_black_market(&mut self) -> bool {
        let Some(lot) = &mut self.richese.lot else { return false };
        lot.seen = true;
        let card = lot.card;
        self.show([Faction::Atreides], Sight::Offered { card });
        true
    }

    pub fn bid_last(&mut self, faction: Faction) {
        self.richese.lot.iter_mut().for_each(|lot| lot.delayed.insert(faction));
    }

    /// A pass is a bid of 0.
    fn take_bid(&mut self, faction: Faction, amount: u16) {
        let bidders = self.may_bid_for(true);
        let Some(lot) = &mut self.richese.lot else { return };
        if lot.style == Style::Open && amount > 0 {
            lot.waiting = bidders;
        }
        lot.waiting.remove(faction);
        if lot.style == Style::Silent {
            lot.sealed.push((faction, amount));
            return lot.sealed.sort_unstable();
        }
        lot.previous = Some(faction);
        lot.bid = (amount > 0).then_some((faction, amount)).or(lot.bid);
        self.announce_bid(faction, amount);
    }

    fn announce_bid(&mut self, faction: Faction, amount: u16) {
        self.announce(if amount > 0 { Happening::Bid { faction, amount } } else { Happening::PassedBid { faction } });
    }

    fn close_lot(&mut self, settlement: Option<Settlement>) {
        let Some(lot) = self.richese.lot.take() else { return };
        lot.sealed.iter().for_each(|&(faction, amount)| self.announce_bid(faction, amount));
        self.announce(Happening::LotClosed {
            buyer: settlement.map(|it| it.buyer),
            price: settlement.map_or(0, |it| it.price),
        });
        let Some(Settlement { buyer, price, takings }) = settlement else {
            if lot.black_market {
                return self[RICHESE].receive(lot.card);
            }
            self.richese.lot = Some(lot);
            return self.push(Selling::Unsold);
        };
        self.pay(buyer, price, Purpose::Lot);
        self[buyer].receive(lot.card);
        self.show([buyer], Sight::Drawn { card: lot.card });
        self.push(Sale {
            lot: 0,
            buyer,
            price: price - takings,
            next: Settling::Income,
            vendor: Some(Vendor { takings }),
        });
        if lot.black_market {
            self.mark(Mark::BlackMarketSold);
            self.offer_replacement(buyer, lot.card);
        }
    }
}
