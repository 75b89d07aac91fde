//! Special cards, Karamas and the factions' special powers.

use rulebound_dune::{Faction, Forces, Ground, Location, Locations, Moment, Move, Power, Response, Territory, Use};

use super::situation::{FORCE, Situation, fighters};
use super::{bidding, expansion, revival};

/// A Ghola is kept until it brings back this much.
const GHOLA: f32 = 4.0;
/// What a special power must gain, since it takes a Karama and comes once.
const POWER: f32 = 3.5;
/// The enemy forces that a storm card must put in danger.
const STORM_CARD: f32 = 3.0;
const LARGE_SHIPMENT: u8 = 4;

pub fn at_any_time(it: &Situation) -> Option<Move> {
    it.gainful_option(|option| match option {
        Move::Ghola(revived) => Some(revival::worth(it, revived) - GHOLA),
        Move::Power(Power::Revive(revived)) => Some(revival::worth(it, revived) - POWER),
        _ => expansion::gain_at_any_time(it, option),
    })
}

pub fn in_pause(it: &Situation, moment: Moment) -> Option<Move> {
    let hand = &it.secrets.hand;
    it.gainful_option(|option| match option {
        Move::WeatherControl(distance) => Some(it.toll(swept(it, distance)?) - STORM_CARD),
        Move::FamilyAtomics => {
            let walled = Territory::all().filter(|place| place.is_sheltered(true) != place.is_sheltered(false));
            let area = walled.fold(Territory::SHIELD_WALL.locations(), |all, place| all | place.locations());
            Some(it.toll(area) / 2.0 - STORM_CARD)
        }
        Move::Power(Power::Spy(_)) => is_fighting(it).then_some(1.0),
        Move::Power(Power::Worm(territory)) => Some(worm_toll(it, territory) * FORCE - POWER),
        Move::Power(Power::Exchange { victim, count }) if !it.is_on_my_side(victim) => {
            let junk = hand.iter().filter(|&&card| bidding::card_worth(it, card) <= 1.0).count();
            Some(2.0 * junk.min(count.into()) as f32 + f32::from(count) / 4.0 - POWER)
        }
        // The bot would not remember the answer, so it asks only to make room for a better card.
        Move::Truthtrance(_) => (moment == Moment::Bidding && hand.len() >= it.me.faction.hand_limit()).then_some(0.1),
        _ => None,
    })
}

pub fn cancel(it: &Situation, owner: Faction, response: Response) -> Option<Move> {
    let harm = match response {
        _ if it.is_on_my_side(owner) => return None,
        Response::HarkonnenTraitor { .. } if is_fighting(it) => 10.0,
        Response::Voice(_) | Response::Prescience(_) if is_fighting(it) => 4.0,
        Response::Kwisatz | Response::EliteStrength { .. } | Response::FremenSupport if is_fighting(it) => 2.5,
        Response::Capture { loser } if loser == it.me.faction => 4.0,
        Response::EmperorIncome { amount } => f32::from(amount) / 4.0,
        _ => return None,
    };
    it.gainful_option(|option| match option {
        Move::Karama { card, spent_on: Use::Cancel } => Some(harm - it.karama_cost(card)),
        _ => None,
    })
}

pub fn embargo(it: &Situation, shipper: Faction, to: Location, forces: Forces) -> Option<Move> {
    let ([held, needed], territory) = (it.view.player(shipper)?.strongholds, to.territory());
    let invades = forces.count() >= LARGE_SHIPMENT && !fighters(it.me, territory).is_empty();
    let dangerous = territory.ground() == Ground::Stronghold && (invades || held + 1 >= needed);
    (dangerous && !it.is_on_my_side(shipper)).then_some(Move::Power(Power::Embargo))
}

pub fn send_worm(it: &Situation) -> Option<Move> {
    it.gainful_option(|option| if let Move::Territory(place) = option { Some(worm_toll(it, place)) } else { None })
}

/// Worms spare the Fremen and their ally.
fn worm_toll(it: &Situation, territory: Territory) -> f32 {
    it.enemies().map(|enemy| f32::from(fighters(enemy, territory).count())).sum()
}

fn is_fighting(it: &Situation) -> bool {
    it.view.battle.iter().flat_map(|battle| &battle.sides).any(|side| side.faction == it.me.faction)
}

/// Where a storm that moved this far would kill.
fn swept(it: &Situation, distance: u8) -> Option<Locations> {
    let storm = it.view.storm?;
    let path = (1..=distance).flat_map(|step| Location::under((storm + step - 1) % Location::SECTORS + 1).iter());
    Some(path.filter(|location| !location.territory().is_sheltered(it.view.wall_stands)).collect())
}
