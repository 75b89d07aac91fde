//! What a move on offer would cost, and the rule against one that is not. Both read only what the player knows.

use rulebound_core::Refusal;

use crate::expansion::CACHE_PRICE;
use crate::frame::{Frame, Verdict, refusal, require};
use crate::state::State;
use crate::{Card, Decision, Faction, Move, Part, Power, Quote, Way};

impl State {
    pub fn quote(&self, faction: Faction, choice: Move, decision: Option<Decision>) -> Verdict<Quote> {
        let spice = match (choice, decision, self.stack.last()) {
            (Move::Bid(amount), ..) | (Move::Accept, Some(Decision::Pay { price: amount }), _) => amount,
            (Move::Amount(amount), _, Some(Frame::Deal(_))) => amount,
            (Move::Revive(revival), Some(Decision::Revive), _) => self.revival_price(faction, revival),
            (Move::Sponsor(forces), ..) => self.sponsor_price(forces),
            (Move::Forces(forces), _, Some(Frame::Journey(journey))) => journey.price(self, forces),
            (Move::Plan(Part::Support(spice)), ..) => spice.into(),
            (Move::Accept, Some(Decision::AcceptPrice { price, .. } | Decision::PayOff { price }), _) => price,
            (Move::Location(to), Some(Decision::Destination { way: way @ Way::NoField, .. }), _) => {
                self.price(faction, way, Some(to.territory()), 1)
            }
            (Move::Declare(response), ..) => self.price_of(response),
            (Move::Play(play), ..) => play.price(),
            (Move::Power(Power::Cache), ..) => CACHE_PRICE,
            _ => 0,
        };
        let opportunity = match choice {
            Move::Karama { card, spent_on } => Some(self.preflight(faction, card, spent_on)?.opportunity),
            _ => None,
        };
        Ok(Quote { spice, card: card_for(choice, decision), opportunity })
    }

    pub fn explain(&self, faction: Faction, choice: Move, decision: Option<Decision>) -> Refusal {
        self.objection(faction, choice, decision).err().unwrap_or_else(|| match decision {
            Some(_) => refusal("1.2", "that is not one of your options here"),
            None => refusal("1.10", "it is not your decision"),
        })
    }

    fn objection(&self, faction: Faction, choice: Move, decision: Option<Decision>) -> Verdict {
        require(self.ending.is_none(), "11.2", "the game is over")?;
        if let Move::Karama { card, spent_on } = choice {
            return self.preflight(faction, card, spent_on).map(drop);
        }
        let Some(decision) = decision else { return Ok(()) };
        require(
            card_for(choice, Some(decision)).is_none_or(|card| self[faction].hand.contains(&card)),
            "13",
            "you do not hold that card",
        )?;
        let (promised, unkept) = (self.has_promised(faction), refusal("15.7", "you could not then keep your promise"));
        Err(match (choice, decision) {
            (Move::Bribe, _) => return self.may_bribe(faction),
            (Move::Gift, _) => return self.may_give(faction),
            (Move::Power(_), _) => return self.may_pay_for_power(faction),
            (Move::FamilyAtomics, _) => return self.may_use_atomics(faction),
            (Move::Begin(way), Decision::Ship | Decision::March) => {
                self.may_travel(faction, way)?;
                if promised {
                    unkept
                } else {
                    refusal("8.1", "you have no forces that could go that way now, or cannot pay")
                }
            }
            (Move::Pass, Decision::Ship) => unkept,
            (Move::Location(_) | Move::Forces(_) | Move::Plan(_) | Move::Amount(_) | Move::Ghola(_), _) if promised => {
                unkept
            }
            (Move::Bid(amount), Decision::Bid) if amount <= self.standing_bid() => {
                refusal("6.3", "a bid must beat the standing bid")
            }
            (Move::Bid(_), Decision::RicheseBid { .. }) => {
                refusal("26.3", "a bid must beat any standing bid, and be within your means")
            }
            (Move::Accept, Decision::Unmask { .. }) => refusal("23.2", "you do not hold that Face Dancer"),
            (Move::Play(_), _) => refusal("13.10", "that card cannot be played in that way now"),
            (Move::Bid(_), Decision::Bid) | (Move::Accept, Decision::Pay { .. }) => {
                refusal("6.4", "that is beyond your means")
            }
            (Move::Accept, Decision::Charity) => refusal("5.1", "charity is for those with 0 or 1 spice"),
            (Move::Accept, Decision::CallTraitor { .. }) => refusal("9.7", "you do not hold that traitor"),
            (Move::Revive(_), Decision::Revive) => {
                refusal("7.1", "that cannot be revived now, or you cannot pay for it")
            }
            (Move::Location(to), Decision::Destination { .. }) if self.stormy().contains(to) => {
                refusal("3.6", "that is in the storm")
            }
            (Move::Location(to), Decision::Destination { .. }) if self.barred_to(faction).contains(to) => {
                refusal("1.7", "two other factions occupy that stronghold")
            }
            (Move::Location(_), Decision::Destination { .. }) => {
                refusal("8.3", "that is out of reach, or you cannot pay")
            }
            (Move::Forces(_), Decision::Party { .. }) => refusal("8.2", "you do not have those forces, or cannot pay"),
            (Move::Plan(_), Decision::Plan { .. } | Decision::Tell { .. }) => {
                refusal("9.4", "no plan with that part fits your pieces, the Voice and what you have told")
            }
            (Move::Answer(_), Decision::Answer { .. }) => {
                refusal("15.1", "that answer would be false, or could not be kept")
            }
            _ => return Ok(()),
        })
    }
}

fn card_for(choice: Move, decision: Option<Decision>) -> Option<Card> {
    let is_taken = matches!(decision, Some(Decision::FirstCard | Decision::CacheCard { .. } | Decision::Rummage));
    Some(match choice {
        Move::Card(_) if is_taken => return None,
        Move::Play(play) => play.card(),
        Move::Declare(response) => response.card()?,
        Move::Karama { card, .. } | Move::Card(card) => card,
        Move::Power(_) => Card::Karama,
        Move::Ghola(_) => Card::TleilaxuGhola,
        Move::Truthtrance(_) => Card::Truthtrance,
        Move::WeatherControl(_) => Card::WeatherControl,
        Move::FamilyAtomics => Card::FamilyAtomics,
        Move::Hajr => Card::Hajr,
        _ => return None,
    })
}
