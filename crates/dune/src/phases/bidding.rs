//! The auction of treachery cards (6, 14.4, 14.5, 16.1, 18.1, 21.3).

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::anytime::Interlude;
use crate::expansion::Point;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Decision, Faction, Factions, Happening, Moment, Move, Phase, Purpose, Response, Sight, Source, Use};

/// How far a Karama's holder may raise beyond their means in one bid.
const MOST_KARAMA_RAISE: u16 = 10;
const HIGHEST_BID: u16 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Auction {
    /// The unsold lots. The first is on sale.
    pub lots: List<Card, 6>,
    /// The number of the lot on sale or just sold, from 1.
    pub number: u8,
    pub dealt: u8,
    pub opener: Option<Faction>,
    /// The standing bid.
    pub bid: Option<(Faction, u16)>,
    /// Those who have passed since that bid.
    pub passed: Factions,
    /// The Atreides have seen the lot on sale.
    pub seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bidding {
    Deal,
    NextLot,
    Open,
    After(Faction),
    Bid(Faction),
    Pay,
}

impl State {
    /// Those who may bid (6.1).
    pub fn eligible(&self) -> Factions {
        self.seated.iter().filter(|&faction| self.has_room(faction)).collect()
    }

    /// How many ordinary lots are dealt (6.1, 26.2, 26.5).
    pub fn lots_due(&self) -> usize {
        self.eligible().len().saturating_sub(self.lots_replaced())
    }

    pub fn standing_bid(&self) -> u16 {
        self.auction.bid.map_or(0, |bid| bid.1)
    }

    /// 6.4, 14.5.
    pub fn highest_bid(&self, faction: Faction) -> u16 {
        let has_karama = self.karamas(faction).next().is_some();
        let on_credit = if has_karama { self.standing_bid() + MOST_KARAMA_RAISE } else { 0 };
        self.funds(faction).max(on_credit).min(HIGHEST_BID)
    }
}

impl Procedure for Bidding {
    fn asked(self, state: &State) -> Factions {
        match self {
            Self::Bid(bidder) => Factions::only(bidder),
            Self::Pay => state.auction.bid.map(|bid| bid.0).into_iter().collect(),
            _ => Factions::NONE,
        }
    }

    fn decision(self, state: &State, _faction: Faction) -> Option<Decision> {
        Some(if self == Self::Pay { Decision::Pay { price: state.standing_bid() } } else { Decision::Bid })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        if self == Self::Pay {
            if state.funds(faction) >= state.standing_bid() {
                options.push(Move::Accept);
            }
            state.offer_karama(faction, Use::AuctionPayment, options);
            if options.is_empty() {
                options.push(Move::Forfeit);
            }
            return;
        }
        options.push(Move::Pass);
        options.extend((state.standing_bid() + 1..state.highest_bid(faction) + 1).map(Move::Bid));
        state.offer_karama(faction, Use::Purchase, options);
        state.offer_any_time(faction, options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match choice {
            Move::Accept => {
                let price = game.standing_bid();
                game.pay(faction, price, Purpose::Lot);
                game.sell_lot(faction, price);
            }
            Move::Forfeit => {
                (game.auction.bid, game.auction.passed) = (None, Factions::NONE);
                game.announce(Happening::Forfeited { faction });
                game.push(Self::Open);
            }
            Move::Bid(amount) => {
                (game.auction.bid, game.auction.passed) = (Some((faction, amount)), Factions::NONE);
                game.announce(Happening::Bid { faction, amount });
                game.push(Self::After(faction));
            }
            _ => {
                game.auction.passed.insert(faction);
                game.announce(Happening::PassedBid { faction });
                game.push(Self::After(faction));
            }
        }
    }

    fn step(self, game: &mut Machine) {
        match self {
            Self::Deal => game.deal_lots(),
            Self::NextLot => game.open_lot(),
            Self::Open => {
                let opener = game.auction.opener.map_or(0, |opener| game[opener].circle);
                game.ask_next_bidder(opener.saturating_sub(1));
            }
            Self::After(bidder) => game.ask_next_bidder(game[bidder].circle),
            Self::Bid(_) | Self::Pay => game.end_auction(),
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let auction = &state.auction;
        require(state.phase == Phase::Bidding, "6.1", "it is not the Bidding phase")?;
        let unsold = auction.lots.len();
        let gone = usize::from(auction.number) - usize::from(auction.number > 0 && self != Self::NextLot);
        require(gone + unsold == usize::from(auction.dealt), "6.1", "the lot's number does not match the lots")?;
        require(matches!(self, Self::Deal | Self::NextLot) || unsold > 0, "6.1", "no lot is on sale")?;
        let sound = |(bidder, amount)| state.eligible().contains(bidder) && (1..=HIGHEST_BID).contains(&amount);
        require(auction.bid.map_or(self != Self::Pay, sound), "6.3", "no eligible player has the standing bid")?;
        require(
            state.is_exchanging() || !matches!(self, Self::Bid(it) if !state.has_room(it)),
            "6.1",
            "the bidder's hand is full",
        )
    }
}

/// What follows a sale, which has been paid for (6.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sale {
    pub lot: u8,
    pub buyer: Faction,
    /// What is due to the Emperor, or else stays with the bank.
    pub price: u16,
    pub next: Settling,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vendor: Option<Vendor>,
}

/// The Richese's part in the sale of a card of theirs (26.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Vendor {
    pub takings: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Settling {
    Income,
    Bonus,
    Done,
}

impl Procedure for Sale {
    fn step(self, game: &mut Machine) {
        match self.next {
            Settling::Income => {
                game.push(Self { next: Settling::Bonus, ..self });
                game.gain(Faction::Richese, self.vendor.map_or(0, |it| it.takings), Source::Sale);
                if self.price > 0 && game.seated.without(self.buyer).contains(Faction::Emperor) {
                    game.declare(Response::EmperorIncome { amount: self.price });
                }
            }
            Settling::Bonus if self.buyer == Faction::Harkonnen && game.has_room(self.buyer) => {
                game.push(Self { next: Settling::Done, ..self });
                game.declare(Response::HarkonnenBonus);
            }
            _ => {}
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let follows = below.last() == Some(&Bidding::NextLot.into()) && self.lot == state.auction.number;
        let sound = state.seated.contains(self.buyer) && self.price <= HIGHEST_BID;
        let follows =
            self.vendor.map_or(follows, |it| state.seated.contains(Faction::Richese) && it.takings <= HIGHEST_BID);
        require(follows && sound, "6.5", "this is not the lot that was just sold")
    }
}

impl Machine<'_, '_> {
    fn deal_lots(&mut self) {
        for _ in 0..self.lots_due() {
            let lot = self.top_card();
            self.auction.lots.extend(lot);
        }
        let count = self.auction.lots.len() as u8;
        self.auction.dealt = count;
        self.announce(Happening::LotsDealt { count });
        self.push(Bidding::NextLot);
        let waiting = self.seated;
        self.push(Interlude { moment: Moment::Bidding, waiting });
    }

    fn open_lot(&mut self) {
        let after = self.auction.opener.or(self.earlier_opener()).map_or(self.storm, |opener| self[opener].circle);
        let opener = self.next_after(after, self.eligible());
        if opener.is_none() || self.auction.lots.is_empty() {
            return self.end_auction();
        }
        self.auction.opener = opener;
        self.auction.number += 1;
        self.announce(Happening::LotOpened { number: self.auction.number });
        self.push(Bidding::Open);
        self.cue(Point::Lot);
    }

    pub fn declare_look_at_lot(&mut self) {
        if self.seated.contains(Faction::Atreides) {
            self.declare(Response::AtreidesAuction);
        }
    }

    fn ask_next_bidder(&mut self, sector: u8) {
        let leader: Factions = self.auction.bid.map(|bid| bid.0).into_iter().collect();
        match self.next_after(sector, self.eligible() - self.auction.passed - leader) {
            Some(bidder) => self.push(Bidding::Bid(bidder)),
            None if leader.is_empty() => self.end_auction(),
            None => self.push(Bidding::Pay),
        }
    }

    /// 6.6.
    fn end_auction(&mut self) {
        let unsold = std::mem::take(&mut self.auction).lots;
        self.deck.extend(unsold.iter().rev().copied());
        if !unsold.is_empty() {
            self.announce(Happening::LotsReturned { count: unsold.len() as u8 });
        }
    }

    /// The bidding's frame has been taken off, and any price paid.
    pub fn sell_lot(&mut self, buyer: Faction, price: u16) {
        let Some(card) = self.auction.lots.remove_first(|_| true) else { return };
        let auction = &mut self.auction;
        (auction.bid, auction.passed, auction.seen) = (None, Factions::NONE, false);
        let lot = auction.number;
        self[buyer].receive(card);
        self.announce(Happening::Sold { buyer, price });
        self.show([buyer], Sight::Drawn { card });
        self.push(Bidding::NextLot);
        self.push(Sale { lot, buyer, price, next: Settling::Income, vendor: None });
        self.offer_replacement(buyer, card);
    }

    pub fn look_at_lot(&mut self) {
        if !self.look_at_black_market()
            && let Some(&card) = self.auction.lots.first()
        {
            self.auction.seen = true;
            self.show([Faction::Atreides], Sight::Lot { card });
        }
    }
}
