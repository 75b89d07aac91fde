//! The pure validator of each response. It reads the state, and returns what the response is bound to.

use serde::{Deserialize, Serialize};

use crate::battle::Fight;
use crate::expansion::{Selling, Strike};
use crate::frame::{Frame, Verdict, refusal, require};
use crate::phases::{Arrival, Bidding, Hunt, Reaction, Schedule, Settling, Turns};
use crate::state::State;
use crate::{
    Exposure, Faction, Factions, Forces, Location, Occasion, Phase, Response, Revival, Ruling, Territory, Trick,
};

/// One moment of one game. It holds only public facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Opportunity {
    pub turn: u8,
    pub phase: Phase,
    pub parent: Parent,
}

/// What is suspended while a Karama is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Parent {
    /// A step that the phase has once.
    Phase,
    Lot {
        number: u8,
        opener: Option<Faction>,
        bid: Option<(Faction, u16)>,
    },
    Sale {
        number: u8,
        buyer: Faction,
        price: u16,
    },
    Storm {
        from: u8,
        distance: u8,
    },
    Worm {
        territory: Territory,
    },
    Turn {
        faction: Faction,
    },
    Journey {
        mover: Faction,
        to: Option<Location>,
        forces: Forces,
    },
    Arrival {
        mover: Faction,
        location: Location,
        forces: Forces,
    },
    Battle {
        number: u16,
    },
    Conversion {
        actor: Faction,
    },
    /// The numbers are those of the latest lot and the latest battle.
    Offer {
        occasion: Occasion,
        lot: u8,
        battle: u16,
    },
    Revival {
        faction: Faction,
        revival: Revival,
    },
    RicheseLot {
        bid: Option<(Faction, u16)>,
        waiting: Factions,
    },
    Entry {
        entrant: Faction,
        territory: Territory,
    },
}

impl State {
    pub(super) fn opportunity_in(&self, parent: Parent) -> Opportunity {
        Opportunity { turn: self.turn, phase: self.phase, parent }
    }

    pub(super) fn lot_on_sale(&self) -> Parent {
        Parent::Lot { number: self.auction.number, opener: self.auction.opener, bid: self.auction.bid }
    }

    /// `below` is the stack under the response's window. If this holds, both of the window's branches can run.
    pub fn opportunity(&self, response: Response, below: &[Frame]) -> Verdict<Opportunity> {
        let seated = self.seated.contains(response.owner());
        let parent = below.last().filter(|_| seated).and_then(|&frame| self.parent(response, frame));
        let parent = parent.ok_or_else(|| refusal("14.9", "the ability does not belong to what is being played"))?;
        Ok(self.opportunity_in(parent))
    }

    /// Refuses a cancellation whose effect turns on a question that the table has left unsettled.
    pub(super) fn is_settled(&self, response: Response, below: &[Frame]) -> Verdict {
        let (house, is_empty) = (self.house, self.richese.cache.is_empty());
        let (ruling, rule, reason) = match response {
            Response::RicheseAuction { .. } => (
                house.cancelled_cache,
                "26.2",
                "this table has not settled how many lots replace a cancelled cache auction",
            ),
            Response::RicheseBlackMarket | Response::AtreidesAuction
                if is_empty && (response == Response::RicheseBlackMarket || self.is_unbid()) =>
            {
                (house.empty_cache, "26.5", "this table has not settled what follows when the cache is empty")
            }
            Response::ChoamWorthless(Trick::Baliset { .. }) => {
                let is_crowded =
                    |frame: &Frame| matches!(frame, Frame::Journey(it) if it.quote_arrival(self) > Some(1));
                let ruling = if below.iter().any(is_crowded) { house.arrival_order } else { Ruling::Recommended };
                (ruling, "8.8", "this table has not settled the order of intrusion, Ambassadors and Terror")
            }
            _ => return Ok(()),
        };
        require(ruling == Ruling::Recommended, rule, reason)
    }

    fn parent(&self, response: Response, frame: Frame) -> Option<Parent> {
        use Response::*;
        let advanced = self.is_advanced();
        let scheduled = |step: Schedule| (frame == step.into()).then_some(Parent::Phase);
        match response {
            AtreidesSpice => scheduled(Schedule::Shipment),
            StormPeek => scheduled(Schedule::FirstBlow).filter(|_| advanced && self.storm_card.is_some()),
            BgCharity => {
                matches!(frame, Frame::Charity(it) if advanced && it.waiting == self.seated).then_some(Parent::Phase)
            }
            AtreidesAuction if frame == Selling::Bids.into() => {
                // Settlement may follow at once, so it is proved here.
                let lot =
                    self.richese.lot.as_ref().filter(|lot| lot.black_market && self.quote_settlement().is_ok())?;
                Some(Parent::RicheseLot { bid: lot.bid, waiting: lot.waiting })
            }
            AtreidesAuction => {
                (frame == Bidding::Open.into() && !self.auction.lots.is_empty()).then(|| self.lot_on_sale())
            }
            EmperorIncome { .. } | HarkonnenBonus => self.sale_parent(response, frame),
            EmperorGift { amount } => {
                let emperor = &self[Faction::Emperor];
                let holds =
                    emperor.ally.is_some() && !emperor.this_turn.gift_barred && (1..=emperor.spice).contains(&amount);
                holds.then_some(Parent::Phase)
            }
            EmperorRevival { forces } => {
                let reviving = matches!(frame, Frame::Revivals(it) if it.active == Some(Faction::Emperor));
                (reviving && self.may_sponsor(forces)).then_some(Parent::Turn { faction: Faction::Emperor })
            }
            WorthlessKarama => {
                let Frame::Conversion(conversion) = frame else { return None };
                Some(Parent::Conversion { actor: conversion.0.actor })
            }
            StormProtection(Exposure::Sweep) => {
                let Frame::Storm(storm) = frame else { return None };
                let exposed = !storm.strikes(self, Faction::Fremen).is_empty();
                let holds = advanced && storm.declared && !storm.fremen_halved && exposed;
                holds.then_some(Parent::Storm { from: self.storm, distance: storm.distance })
            }
            WormPlacement { .. } | WormAllyProtection { .. } | WormSurvival { .. } => self.worm_parent(response, frame),
            GuildTiming { early } => {
                let next = self.next_shipper()?;
                let holds =
                    frame == Turns::Head.into() && self.guild_may_choose_time() && early == (next != Faction::Guild);
                holds.then_some(Parent::Turn { faction: next })
            }
            FremenMovement { .. }
            | IxMovement { .. }
            | GuildRate { .. }
            | GuildTransport { .. }
            | RicheseNoField { .. } => {
                let Frame::Journey(journey) = frame else { return None };
                let holds = journey.is_declared() && journey.ability(self) == Some(response);
                holds.then_some(Parent::Journey { mover: journey.mover, to: journey.to, forces: journey.forces() })
            }
            AdvisorFlip { territory, advisors } if matches!(frame, Frame::Muster(_)) => {
                let declared = matches!(frame, Frame::Muster(muster) if muster.declared.contains(territory));
                (declared && !advisors && self.may_muster(territory)).then_some(Parent::Phase)
            }
            GuildIncome { .. } | StormProtection(Exposure::Arrival { .. }) | AdvisorFlip { .. } | Advisor { .. } => {
                self.arrival_parent(response, frame)
            }
            Kwisatz
            | EliteStrength { .. }
            | FremenSupport
            | Voice(_)
            | Prescience(_)
            | HarkonnenTraitor { .. }
            | Capture { .. } => {
                self.battle_allows(response, frame).then_some(Parent::Battle { number: self.battle.number })
            }
            ChoamRevival { .. }
            | RevivalDiscount { .. }
            | RevivalLimit { .. }
            | EarlyRevival { .. }
            | ForeignGhola { .. } => {
                let Frame::Request(request) = frame else { return None };
                let holds = request.last_ability(self) == Some(response);
                holds.then_some(Parent::Revival { faction: request.faction, revival: request.revival })
            }
            MoritaniAlliance { entrant } => match frame {
                Frame::Strike(Strike::Consent(entry)) if entry.entrant == entrant => {
                    Some(Parent::Entry { entrant, territory: entry.territory })
                }
                _ => None,
            },
            RichesePurchaseIncome
            | IxAuction
            | IxSubstitution { .. }
            | MobileStronghold
            | IxTechnology
            | IxAllyCard
            | FaceDancerReplacement
            | RevivalIncome { .. }
            | ChoamCharity
            | ChoamSale { .. }
            | ChoamWorthless(_)
            | ChoamInflation(_)
            | ChoamBattleIncome
            | ChoamBattleAid
            | ChoamAudit { .. }
            | RicheseAuction { .. }
            | RicheseBlackMarket
            | RicheseGift
            | EcazPlacement { .. }
            | MoritaniPlacement { .. }
            | MoritaniDuke
            | MoritaniRetention { .. } => {
                let Frame::Offer(offer) = frame else { return None };
                let parent =
                    Parent::Offer { occasion: offer.occasion, lot: self.auction.number, battle: self.battle.number };
                offer.occasion.admits(self, response).then_some(parent)
            }
        }
    }

    fn sale_parent(&self, response: Response, frame: Frame) -> Option<Parent> {
        let Frame::Sale(sale) = frame else { return None };
        let holds = match response {
            Response::EmperorIncome { amount } => {
                sale.next == Settling::Bonus && sale.buyer != Faction::Emperor && amount == sale.price && amount > 0
            }
            _ => sale.next == Settling::Done && sale.buyer == Faction::Harkonnen && self.has_room(sale.buyer),
        };
        holds.then_some(Parent::Sale { number: sale.lot, buyer: sale.buyer, price: sale.price })
    }

    fn worm_parent(&self, response: Response, frame: Frame) -> Option<Parent> {
        let Frame::Worm(worm) = frame else { return None };
        let territory = worm.territory;
        let expected = match worm.next {
            Hunt::Surface if self.is_advanced() => Response::WormPlacement { territory },
            Hunt::Fremen if worm.threatened_ally(self).is_some() => Response::WormAllyProtection { territory },
            Hunt::Devour if self[Faction::Fremen].present().contains(territory) => Response::WormSurvival { territory },
            _ => return None,
        };
        (response == expected).then_some(Parent::Worm { territory })
    }

    fn arrival_parent(&self, response: Response, frame: Frame) -> Option<Parent> {
        let Frame::Arrival(arrival) = frame else { return None };
        let (mover, location, forces) = (arrival.mover, arrival.location, arrival.forces);
        let holds = match (response, arrival.next) {
            (Response::GuildIncome { shipper }, Reaction::Storm) => shipper == mover && arrival.fee.is_some(),
            (Response::StormProtection(exposure), Reaction::Flip) => {
                let there = self[Faction::Fremen].at(location).covers(forces);
                exposure == Exposure::Arrival { location, forces } && arrival.is_in_storm(self) && there
            }
            (Response::AdvisorFlip { territory, advisors }, next) if next == Arrival::after_flip(self) => {
                territory == location.territory() && arrival.flip(self) == Some(advisors)
            }
            // An empty reserve is no reason to refuse: a cancelled advisor needs no force.
            (Response::Advisor { location }, Reaction::Done) => {
                arrival.invites_advisor(self) && arrival.advisor_places(self).any(|place| place == location)
            }
            _ => false,
        };
        holds.then_some(Parent::Arrival { mover, location, forces })
    }

    fn battle_allows(&self, response: Response, frame: Frame) -> bool {
        let involved = self.opponent_of(response.owner()).is_some();
        match (response, frame) {
            (Response::Capture { loser }, Frame::Aftermath(aftermath)) => {
                aftermath.loser == loser && aftermath.is_capturing(self)
            }
            (Response::Voice(_), Frame::Fight(Fight::Prescience)) => involved,
            (Response::Prescience(element), Frame::Fight(Fight::Interlude)) => {
                involved && self.foreseeable().any(|it| it == element)
            }
            // Either branch may resolve the battle, so all that the outcome needs is proved here.
            (Response::HarkonnenTraitor { leader }, Frame::Fight(Fight::Calls)) => {
                let harkonnen = Faction::Harkonnen;
                let called = self.suspect(harkonnen) == Some(leader) && self[harkonnen].traitors.contains(&leader);
                called && self.harkonnen_stand_by() && self.quote_battle().is_ok()
            }
            (_, Frame::Fight(fight)) => fight.last_ability() == Some(response) && self.ability_applies(response),
            _ => false,
        }
    }
}
