//! Each move as a button would have it.

use super::phrases::{forces, or_reserve, revival};
use crate::state::State;
use crate::{Decision, Faction, Move};

pub(crate) fn label(state: &State, faction: Faction, choice: Move, decision: Option<Decision>, price: u16) -> String {
    let (yes, no) = decision.map_or(("Yes", "Pass"), Decision::yes_and_no);
    let mut label = match choice {
        Move::Pass => no.to_owned(),
        Move::Accept => yes.to_owned(),
        Move::Faction(ally) if matches!(decision, Some(Decision::Ambassador { .. })) => {
            format!("Give the effect to {ally}")
        }
        Move::Faction(faction) => faction.to_string(),
        Move::Territory(territory) => territory.to_string(),
        Move::Location(location) => location.to_string(),
        Move::Forces(chosen) => forces(faction, chosen),
        Move::Amount(amount) => return amount.to_string(),
        Move::Card(card) => card.to_string(),
        Move::Predict { faction, turn } => format!("{faction} on turn {turn}"),
        Move::KeepTraitor(leader) => format!("{leader} ({}, {})", leader.faction(), leader.strength()),
        Move::WeatherControl(distance) => format!("Weather Control: the storm moves {distance}"),
        Move::FamilyAtomics => "Family Atomics: destroy the Shield Wall".to_owned(),
        Move::Propose(to) if state[to].offers.contains(faction) => format!("Accept the alliance with {to}"),
        Move::Propose(to) => format!("Offer {to} an alliance"),
        Move::LeaveAlliance => "Leave the alliance".to_owned(),
        Move::Bid(amount) => return format!("Bid {amount}"),
        Move::Forfeit => "Admit that I cannot pay".to_owned(),
        Move::Revive(revived) => format!("Revive {}", revival(faction, revived)),
        Move::Sponsor(revived) => {
            format!("Revive my ally's {}", forces(state[faction].ally.unwrap_or(faction), revived))
        }
        Move::Begin(way) => way.label().to_owned(),
        Move::Hajr => "Hajr: take an extra move".to_owned(),
        Move::Fight { location, opponent } => format!("Fight {opponent} in {location}"),
        Move::Voice(order) => order.to_string(),
        Move::Foresee(element) => format!("Their {element}"),
        Move::Plan(part) => return capitalised(part.to_string()),
        Move::Karama { card, spent_on } => format!("{card}: {spent_on}"),
        Move::Power(power) => format!("Karama, as my special power: {power}"),
        Move::Ghola(revived) => format!("Tleilaxu Ghola: revive {}", revival(faction, revived)),
        Move::Truthtrance(target) => format!("Truthtrance: question {target}"),
        Move::Topic(topic) => topic.to_string(),
        Move::Claim(claim) => format!("Whether they {claim}"),
        Move::Join(connective) => format!("Add \"{connective}\" and another fact"),
        Move::Answer(answer) => answer.to_string(),
        Move::Bribe => "Pay a bribe".to_owned(),
        Move::Gift => "Give my ally spice".to_owned(),
        Move::Pledge(0) => "Take back my pledge".to_owned(),
        Move::Pledge(amount) => format!("Pledge {amount} to my ally"),
        Move::Declare(response) => response.to_string(),
        Move::Play(play) => format!("{}: {play}", play.card()),
        Move::Leader(leader) => format!("{leader} ({}, {})", leader.faction(), leader.strength()),
        Move::Bury { card, on_top } => format!("{card} goes {} the deck", if on_top { "on" } else { "under" }),
        Move::Infiltrate { from, count } => format!("{count} from {}", or_reserve(from)),
        Move::Petition(leader) => format!("Ask the Tleilaxu their price for {leader}"),
        Move::Trade => "Offer my ally a card for a card".to_owned(),
        Move::Style(style) => style.to_string(),
        Move::RevealNoField => "Reveal the No-Field".to_owned(),
        Move::Terror(token) => token.to_string(),
    };
    if price > 0 {
        label = format!("{label} ({price} spice)");
    }
    capitalised(label)
}

fn capitalised(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
