//! The expansion factions' abilities, tokens and cards.

use rulebound_core::Dice;
use rulebound_dune::{
    Card, Decision, Errand, Face, Faction, Ground, Leader, Location, Locations, Move, Play, Power, Precedence,
    Response, Revival, Style, Territory, Terror, Trick,
};

use super::bidding::{card_worth, worth_of_lot};
use super::situation::{FORCE, Situation, accept_if, fighters, within};
use super::{battle, revival};

/// A card that is worth less than this is gladly swapped for an unseen one.
const POOR_CARD: f32 = 2.0;
/// The spice that is kept back from what is only nice to have.
const SAVINGS: u16 = 5;
const FULL_VOYAGE: u8 = 3;

pub fn decide(it: &Situation, decision: Decision, dice: &mut Dice) -> Option<Move> {
    use Decision::*;
    let spice = it.secrets.spice;
    match decision {
        Offer { .. } => it.gainful_option(|option| match option {
            Move::Declare(response) => Some(gain_of(it, response) - f32::from(it.price(option)) * it.spice_worth()),
            _ => None,
        }),
        PickCard { errand: Errand::Cash } => by_card(it, |worth| (worth < POOR_CARD).then_some(-worth)),
        PickCard { errand: Errand::Cycle | Errand::Plant { .. } } => {
            by_card(it, |worth| (worth <= 1.0).then_some(-worth))
        }
        PickCard { .. } | BlackMarketCard => by_card(it, |worth| Some(-worth)),
        FirstCard | CacheCard { .. } | Rummage => by_card(it, Some),
        Bury => it.best_option(|option| match option {
            Move::Bury { card, on_top: false } => Some(-card_worth(it, card)),
            _ => None,
        }),
        Garrison => by_location(it, |at| f32::from(at.territory().ground() == Ground::Stronghold)),
        PointStronghold => by_location(it, |at| spice_near(it, at, FULL_VOYAGE)),
        Voyage { left } => it.gainful_option(|option| match option {
            Move::Location(at) => Some(2.0 * spice_near(it, at, 0) + spice_near(it, at, left - 1)),
            _ => None,
        }),
        Veto { faction, revival } => {
            let is_large = matches!(revival, Revival::Forces(forces) if forces.count() >= 4);
            (is_large && !it.is_on_my_side(faction)).then_some(Move::Power(Power::Veto(faction)))
        }
        NamePrice { faction, leader } => Some(Move::Amount(if it.is_on_my_side(faction) { 0 } else { leader.worth() })),
        AcceptPrice { leader, price } => {
            Some(accept_if(revival::worth(it, Revival::Leader(leader)) > f32::from(price) * it.spice_worth()))
        }
        ReplaceDancer => by_leader(it, |leader| -dancer_worth(it, leader)),
        Unmask { leader } => Some(accept_if(!it.is_on_my_side(leader.faction()))),
        Infiltrate { to, .. } => it.gainful_option(|option| match option {
            Move::Infiltrate { from: None, count } => Some(f32::from(count) * f32::from(is_worth_holding(it, to))),
            _ => None,
        }),
        Aid => Some(Move::Amount((spice / 3).min(SAVINGS))),
        PayOff { .. } | Extortion => Some(accept_if(spice > 3 * SAVINGS)),
        // Nobody can plan for a style that is chosen by chance.
        LotStyle => dice.pick(&[Style::Silent, Style::OnceAround { with_storm: true }]).copied().map(Move::Style),
        RicheseBid { sealed } => bid(it, sealed),
        NoField => it.best_option(|option| if let Move::Amount(value) = option { Some(value.into()) } else { None }),
        Lead => it.best_option(|option| {
            if let Move::Faction(faction) = option { Some(it.view.player(faction)?.cards as f32) } else { None }
        }),
        Mimic => it
            .best_option(|option| if let Move::Faction(token) = option { Some(ambassador_worth(token)) } else { None }),
        Alliance { with } => Some(accept_if(it.me.ally.is_none() && it.view.player(with)?.strongholds[0] > 0)),
        BuyCard => Some(accept_if(spice > SAVINGS + 3)),
        FreeRevival => revival::revive(it),
        LeaderGap => Some(Move::Power(Power::LeaderGap)),
        TerrorToken { .. } => {
            it.best_option(|option| if let Move::Terror(token) = option { Some(terror_worth(token)) } else { None })
        }
        Terror { entrant, territory } => {
            let is_atomics =
                it.view.expansion.as_ref()?.terror.contains(&(territory, Some(rulebound_dune::Terror::Atomics)));
            // A strong entrant makes a better ally than a victim.
            let courts =
                it.me.ally.is_none() && it.view.players.len() > 2 && it.view.player(entrant)?.strongholds[0] >= 2;
            let offer = Some(Move::Propose(entrant)).filter(|offer| courts && it.options().contains(offer));
            offer.or(Some(accept_if(!is_atomics || it.toll(territory.locations()) > 3.0)))
        }
        Revenge { .. } => by_leader(it, |leader| leader.worth().into()),
        UseWeapon { .. } => Some(accept_if(battle::gains_if_both_leaders_die(it)?)),
        RaiseLimit { .. } | Trade | Unsold { .. } | Ambassador { .. } | Embassy { .. } | LendDuke { .. } => {
            Some(Move::Accept)
        }
        Robbery { .. } | LateDefense => Some(Move::Accept),
        _ => None,
    }
}

/// What a card or a power that can be played at this moment would gain.
pub fn gain_at_any_time(it: &Situation, option: Move) -> Option<f32> {
    let hand = &it.secrets.hand;
    let junk = || hand.iter().filter(|&&card| card_worth(it, card) <= 1.0).count() as f32;
    Some(match option {
        Move::Play(Play::Semuta(card)) => card_worth(it, card) - 3.0,
        Move::Play(Play::NullentropyBox) => f32::from(it.view.treachery_discards > 5 && it.secrets.spice > SAVINGS),
        Move::Play(Play::ResidualPoison | Play::Sapho(Precedence::Aggressor) | Play::Harvester) => 1.0,
        Move::Play(Play::Amal) => f32::from(it.secrets.spice <= 1),
        Move::Play(Play::Recruits) => f32::from(it.me.tanks.count()) - 4.0,
        Move::Play(Play::Thumper) => it.toll(it.view.last_blows[0]?.locations()) - 2.0,
        // Only one token can be on the board.
        Move::RevealNoField => f32::from(it.view.decision == Some(Decision::Ship)),
        Move::Power(Power::Cash) => junk() - 1.5,
        Move::Power(Power::Cache) => f32::from(it.secrets.spice > SAVINGS),
        // Its ally is more likely to fight.
        Move::Declare(Response::RicheseGift) => f32::from(hand.len() > it.ally()?.cards),
        _ => return None,
    })
}

fn gain_of(it: &Situation, response: Response) -> f32 {
    use Response::*;
    let worst_card = || it.secrets.hand.iter().map(|&card| card_worth(it, card)).fold(f32::MAX, f32::min);
    let against = |faction, gain: f32| if it.is_on_my_side(faction) { -gain } else { gain };
    match response {
        MobileStronghold => {
            it.view.expansion.as_ref().and_then(|it| it.gate).map_or(0.0, |at| spice_near(it, at, FULL_VOYAGE))
        }
        IxTechnology | RicheseBlackMarket => POOR_CARD - worst_card(),
        IxAllyCard => {
            it.view.expansion.as_ref().and_then(|it| it.won).map_or(0.0, |card| POOR_CARD - card_worth(it, card))
        }
        IxSubstitution { count } => count.into(),
        FaceDancerReplacement => f32::from(it.secrets.traitors.iter().any(|&leader| dancer_worth(it, leader) < 2.0)),
        ChoamSale { card: Card::Karama } => 0.0,
        // These have uses that are worth waiting for while there is room.
        ChoamSale { card: Card::Baliset | Card::JubbaCloak | Card::TripToGamont | Card::KullWahad | Card::LaLaLa } => {
            f32::from(it.me.cards >= it.me.faction.hand_limit() - 1)
        }
        ChoamSale { .. } => 1.0,
        ChoamInflation(face) => f32::from(face == Face::Double && it.view.turn >= 2),
        ChoamWorthless(
            Trick::Baliset { mover: faction } | Trick::KullWahad { actor: faction } | Trick::LaLaLa { faction },
        ) => against(faction, 1.0),
        ChoamWorthless(Trick::JubbaCloak { territory }) => FORCE * f32::from(fighters(it.me, territory).count()),
        ChoamWorthless(Trick::TripToGamont { faction, location, .. }) => {
            let is_last = it.view.player(faction).is_some_and(|it| fighters(it, location.territory()).count() == 1);
            against(faction, f32::from(is_last && location.territory().ground() == Ground::Stronghold))
        }
        ChoamBattleAid => f32::from(it.secrets.spice > SAVINGS),
        // The others have most to spend before the ordinary lots.
        RicheseAuction { first } => 1.0 + f32::from(first),
        EcazPlacement { token, territory } => {
            f32::from(it.secrets.spice > SAVINGS) * ambassador_worth(token) * lure(it, territory)
        }
        MoritaniPlacement { from: None, to } => lure(it, to),
        MoritaniRetention { card } => card_worth(it, card),
        _ => 0.0,
    }
}

fn bid(it: &Situation, sealed: bool) -> Option<Move> {
    let lot = it.view.expansion.as_ref()?.lot?;
    let most = (worth_of_lot(it, lot.card) as u16).min(it.funds().saturating_sub(SAVINGS));
    let least = lot.bid.map_or(0, |bid| bid.1) + 1;
    // There is no second chance but in ordinary bidding.
    let amount = if sealed || lot.style != Style::Open { least.max(most * 3 / 4) } else { least };
    let is_ours = lot.bid.is_some_and(|bid| it.is_on_my_side(bid.0)) || it.me.faction == Faction::Richese;
    (amount <= most && !is_ours).then_some(Move::Bid(amount))
}

fn by_card(it: &Situation, score: impl Fn(f32) -> Option<f32>) -> Option<Move> {
    it.best_option(|option| if let Move::Card(card) = option { score(card_worth(it, card)) } else { None })
}

fn by_leader(it: &Situation, score: impl Fn(Leader) -> f32) -> Option<Move> {
    it.best_option(|option| if let Move::Leader(leader) = option { Some(score(leader)) } else { None })
}

fn by_location(it: &Situation, score: impl Fn(Location) -> f32) -> Option<Move> {
    it.best_option(|option| if let Move::Location(at) = option { Some(score(at)) } else { None })
}

fn spice_near(it: &Situation, at: Location, range: u8) -> f32 {
    let stormy = Location::under(it.view.storm.unwrap_or(0));
    let area = if range == 0 { Locations::only(at) } else { at.reach(range, stormy, Locations::NONE) };
    it.view.spice.iter().filter(|pile| area.contains(pile.0)).map(|pile| f32::from(pile.1)).sum()
}

fn is_worth_holding(it: &Situation, at: Location) -> bool {
    let is_shared = it.ally().is_some_and(|ally| !within(ally, at.territory().locations()).is_empty());
    !is_shared && (at.territory().ground() == Ground::Stronghold || spice_near(it, at, 0) > 0.0)
}

/// Strong enemy leaders are the ones who win battles.
fn dancer_worth(it: &Situation, leader: Leader) -> f32 {
    if it.is_on_my_side(leader.faction()) { 0.0 } else { leader.strength().into() }
}

/// Enemies are likeliest to enter a stronghold that is thinly held.
fn lure(it: &Situation, territory: Territory) -> f32 {
    let held: u8 = it.view.players.iter().map(|player| fighters(player, territory).count()).sum();
    0.5 + 1.0 / f32::from(1 + held / 3) + f32::from(!fighters(it.me, territory).is_empty()) / 2.0
}

fn ambassador_worth(token: Faction) -> f32 {
    match token {
        Faction::Emperor | Faction::Ecaz | Faction::BeneGesserit => 3.0,
        Faction::Guild | Faction::Tleilaxu | Faction::Fremen => 2.0,
        _ => 1.0,
    }
}

fn terror_worth(token: Terror) -> f32 {
    match token {
        Terror::Assassination | Terror::Extortion => 3.0,
        Terror::Robbery | Terror::Sabotage => 2.0,
        Terror::SneakAttack | Terror::Atomics => 1.0,
    }
}
