//! What treachery cards are worth, and the auction.

use rulebound_dune::{Card, Class, Faction, Move, Use};

use super::situation::Situation;

/// What an unseen card is worth. The Harkonnen get two.
const UNSEEN: f32 = 2.5;
/// The spice that is kept back for a shipment, if there are as many forces to ship.
const SHIPPING_MONEY: u8 = 5;
/// The Fremen ship for nothing, and keep only a little for revivals.
const FREMEN_MONEY: u8 = 1;

pub fn is_junk(it: &Situation, card: Card) -> bool {
    card.class() == Class::Worthless && !(it.me.faction == Faction::BeneGesserit && it.is_advanced())
}

/// What a card is worth in the hand.
pub fn card_worth(it: &Situation, card: Card) -> f32 {
    match (card.class(), card) {
        _ if is_junk(it, card) => 0.0,
        (Class::ProjectileWeapon | Class::PoisonWeapon, _) => 5.0,
        (Class::ProjectileDefense | Class::PoisonDefense, _) | (_, Card::Karama) => 4.0,
        (_, Card::Lasgun | Card::TleilaxuGhola) => 3.0,
        (Class::SpecialWeapon | Class::SpecialDefense, _) => 4.5,
        (Class::Worthless | Class::Tactic, _) | (_, Card::Hajr | Card::ResidualPoison | Card::NullentropyBox) => 2.0,
        _ => 1.0,
    }
}

/// What a lot is worth, with its card if that is known.
pub fn worth_of_lot(it: &Situation, card: Option<Card>) -> f32 {
    let worth = match card {
        Some(card) if card.class() != Class::Special && it.holds(card.class()) => card_worth(it, card) / 3.0,
        Some(card) => card_worth(it, card),
        None => UNSEEN + f32::from(it.me.cards < 2),
    };
    let bonus = it.me.faction == Faction::Harkonnen && it.me.cards + 2 <= it.me.faction.hand_limit();
    worth + if bonus { UNSEEN } else { 0.0 }
}

pub fn bid(it: &Situation) -> Option<Move> {
    let auction = it.view.auction?;
    if auction.bid.is_some_and(|(leader, _)| it.is_on_my_side(leader)) {
        return None;
    }
    let worth = worth_of_lot(it, auction.card);
    let kept = if it.me.faction == Faction::Fremen { FREMEN_MONEY } else { SHIPPING_MONEY.min(it.me.reserve.count()) };
    let spare = it.funds().saturating_sub(kept.into());
    let next = auction.bid.map_or(0, |bid| bid.1) + 1;
    // The rich can pay over the odds.
    if next <= spare && f32::from(next) <= worth * (1.0 + f32::from(spare) / 30.0) {
        return Some(Move::Bid(next));
    }
    it.gainful_option(|option| match option {
        Move::Karama { card, spent_on: Use::Purchase } => Some(worth - it.karama_cost(card) - 1.0),
        _ => None,
    })
}

pub fn pay(it: &Situation) -> Option<Move> {
    it.best_option(|option| match option {
        Move::Accept => Some(-f32::from(it.price(option)) * it.spice_worth()),
        Move::Karama { card, .. } => Some(-it.karama_cost(card) - 1.0),
        _ => None,
    })
}

pub fn give_back(it: &Situation) -> Option<Move> {
    it.best_option(|option| if let Move::Card(card) = option { Some(-card_worth(it, card)) } else { None })
}
