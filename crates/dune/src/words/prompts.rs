//! Each decision as a question, and what yes and no mean there.

use std::fmt::{Display, Formatter, Result};

use super::phrases::{counted, forces, or_reserve, revival};
use crate::{Decision, Element, Occasion, Way};

impl Display for Decision {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        use Decision::*;
        let f = formatter;
        match *self {
            Predict => write!(f, "Who will win, and on which turn?"),
            KeepTraitor => write!(f, "Which traitor do you keep?"),
            DeployWhere { left } => {
                write!(f, "You have {} to place. Where do some start?", counted(left, "force", "forces"))
            }
            DeployForces { location } => write!(f, "How many start in {location}?"),
            FirstAdvisor => write!(f, "Where does your first advisor start?"),
            StormDial => write!(f, "What do you dial for the storm?"),
            StormLosses { location } => write!(f, "Which forces does the storm take in {location}?"),
            Interlude { moment } => write!(f, "Do you do anything {moment}?"),
            Respond { owner, response } => write!(f, "{owner} would {response}. Do you let it happen?"),
            SpareAlly { territory } => write!(f, "Do you spare your ally from the worm in {territory}?"),
            SendWorm => write!(f, "Where do you send the extra worm?"),
            Ride { territory } => write!(f, "Do you ride the worm from {territory}?"),
            Nexus => write!(f, "It is a Nexus. Do you make or leave an alliance?"),
            Charity => write!(f, "Do you claim charity?"),
            Bid => write!(f, "What do you bid?"),
            Pay { price } => write!(f, "You have won the lot for {price}. How do you pay?"),
            GiveBack { to, left } => write!(f, "You owe {to} {}. Which do you give?", counted(left, "card", "cards")),
            Revive => write!(f, "What do you revive?"),
            Muster => write!(f, "Where do your advisors become fighters?"),
            GuildTiming => write!(f, "Do you take your turn now?"),
            Ship => write!(f, "Do you ship?"),
            March => write!(f, "Do you move?"),
            Origin { .. } => write!(f, "From which territory?"),
            Destination { from, .. } => write!(f, "From {} to where?", or_reserve(from)),
            Party { from, to, .. } => write!(f, "How many go from {} to {}?", or_reserve(from), or_reserve(to)),
            Embargo { shipper, to, forces } if forces.is_empty() => {
                write!(f, "{shipper} would ship by No-Field to {to}. Do you let them?")
            }
            Embargo { shipper, to, forces: sent } => {
                write!(f, "{shipper} would ship {} to {to}. Do you let them?", forces(shipper, sent))
            }
            BecomeAdvisors { territory } => write!(f, "Do your fighters in {territory} become advisors?"),
            BecomeFighters { territory } => write!(f, "Do your advisors in {territory} become fighters?"),
            SendAdvisor => write!(f, "Where do you send a free force?"),
            ChooseBattle => write!(f, "Which battle is next?"),
            Voice { target } => write!(f, "What do you command {target} to do?"),
            Prescience { target } => write!(f, "Which part of the {target} plan do you foresee?"),
            Tell { element } => write!(f, "Prescience asks for your {element}, and will hold you to it. What is it?"),
            Plan { element: Element::Kwisatz } => write!(f, "Does the Kwisatz Haderach join your plan?"),
            Plan { element: Element::Support } => write!(f, "How much spice supports your dial?"),
            Plan { element } => write!(f, "What is your plan's {element}?"),
            CallTraitor { leader } => write!(f, "Is {leader} your traitor?"),
            Losses => write!(f, "Which forces did you dial?"),
            LossesAt { location } => write!(f, "Which of your losses are in {location}?"),
            KeepCard { card } => write!(f, "Do you keep {card}?"),
            Capture { loser } => write!(f, "Do you capture one of the {loser} leaders?"),
            Execute { leader } => write!(f, "You have captured {leader}. Do you kill or keep the captive?"),
            BribeWhom => write!(f, "Whom do you bribe?"),
            BribeAmount { to } | GiftAmount { to } => write!(f, "How much spice goes to {to}?"),
            Topic { target } => write!(f, "What do you ask {target} about?"),
            Claim { target } => write!(f, "What do you ask {target}?"),
            AskWhere { target } => write!(f, "You ask whether {target} will ship to which territory?"),
            AskHowMany { target, territory } => {
                write!(f, "You ask whether {target} will ship at least how many to {territory}?")
            }
            Extend { question, .. } => write!(f, "{question} Do you ask that, or add to it?"),
            Answer { asker, question } => write!(f, "{asker}: {question}"),
            Offer { occasion } => write!(f, "{occasion}"),
            PickCard { errand } => write!(f, "{errand}"),
            Garrison => write!(f, "Where do your six forces start?"),
            FirstCard => write!(f, "Which of the first cards do you keep?"),
            PointStronghold => write!(f, "Where does the Hidden Mobile Stronghold point?"),
            Voyage { left } => {
                write!(f, "The stronghold can go {} more. Where next?", counted(left, "territory", "territories"))
            }
            Bury => write!(f, "Which card is left out of the auction?"),
            Veto { faction, revival: wanted } => {
                write!(f, "{faction} would revive {}. Do you let them?", revival(faction, wanted))
            }
            RaiseLimit { faction } => write!(f, "Do you let {faction} revive up to 5 forces?"),
            NamePrice { faction, leader } => write!(f, "What must {faction} pay to have {leader} back now?"),
            AcceptPrice { leader, price } => write!(f, "The Tleilaxu ask {price} spice for {leader}. Do you agree?"),
            ReplaceDancer => write!(f, "Which Face Dancer do you replace?"),
            Unmask { leader } => write!(f, "Is {leader} your Face Dancer?"),
            Infiltrate { to, left } => {
                write!(f, "Up to {} can take the winner's place in {to}. Which?", counted(left, "force", "forces"))
            }
            Aid => write!(f, "How much spice may your ally use for support?"),
            PayOff { price } => {
                write!(f, "The Auditor would see {}. Do you pay CHOAM 1 for each?", counted(price, "card", "cards"))
            }
            Trade => write!(f, "CHOAM would give you a card and have one back. Do you agree?"),
            LotStyle => write!(f, "How is your card sold?"),
            BlackMarketCard => write!(f, "Which card do you sell, face down?"),
            CacheCard { for_sale } => {
                write!(f, "Which card of the cache do you {}?", if for_sale { "sell" } else { "take" })
            }
            RicheseBid { sealed } => {
                write!(f, "What do you bid{} for the Richese card?", if sealed { " in secret" } else { "" })
            }
            Unsold { card } => write!(f, "Nobody has bid for {card}. Do you take it?"),
            NoField => write!(f, "Which No-Field do you use?"),
            Lead => write!(f, "Who makes the plan for you and your ally?"),
            Ambassador { token, entrant } => write!(f, "{entrant} has met the {token} Ambassador. Do you use it?"),
            Mimic => write!(f, "Which Ambassador's effect do you take?"),
            Embassy { entrant } => write!(f, "Do you take Duke Vidal, or deal with {entrant}?"),
            Alliance { with } => write!(f, "Do you ally with {with}?"),
            LendDuke { to } => write!(f, "Do you lend {to} Duke Vidal for this turn?"),
            BuyCard => write!(f, "Do you draw a card for 3 spice?"),
            FreeRevival => write!(f, "What do you revive for nothing?"),
            LeaderGap => write!(f, "Do you add the difference between the leaders?"),
            TerrorToken { territory } => write!(f, "Which token goes to {territory}?"),
            Terror { entrant, territory } => write!(f, "{entrant} has entered {territory}. Do you reveal your Terror?"),
            Robbery { victim } => write!(f, "Do you rob {victim} of half their spice, or draw a card?"),
            Extortion => write!(f, "Do you pay the Moritani 3 spice to put Extortion out of the game?"),
            Revenge { winner } => write!(f, "You have lost to {winner}. Do you strike back?"),
            Rummage => write!(f, "Which discard do you take?"),
            LateDefense => write!(f, "Do you add a Portable Snooper to your plan?"),
            UseWeapon { card } => write!(f, "Do you turn {card} on both leaders?"),
        }
    }
}

impl Decision {
    /// The labels of [`Move::Accept`](crate::Move::Accept) and [`Move::Pass`](crate::Move::Pass).
    pub(super) fn yes_and_no(self) -> (&'static str, &'static str) {
        use Decision::*;
        match self {
            Respond { .. } | Embargo { .. } => ("Yes", "Let it happen"),
            SpareAlly { .. } => ("Spare them", "Let the worm have them"),
            SendWorm => ("Yes", "Send it nowhere"),
            Ride { .. } => ("Yes", "Stay"),
            Nexus | Revive | Muster => ("Yes", "Done"),
            Charity => ("Claim charity", "Claim nothing"),
            Pay { .. } => ("Pay", "Pass"),
            GuildTiming => ("Take my turn now", "Wait"),
            Ship => ("Yes", "Ship nothing"),
            March => ("Yes", "End my turn"),
            BecomeAdvisors { .. } => ("Become advisors", "Stay fighters"),
            BecomeFighters { .. } => ("Become fighters", "Stay advisors"),
            SendAdvisor => ("Yes", "Send none"),
            CallTraitor { .. } => ("Show the traitor", "Show no traitor"),
            KeepCard { .. } => ("Keep it", "Discard it"),
            Capture { .. } => ("Capture a leader", "Capture nobody"),
            Execute { .. } => ("Kill the captive for 2 spice", "Keep the captive"),
            Extend { .. } => ("Ask it", "Pass"),
            Veto { .. } => ("Yes", "Let it happen"),
            RaiseLimit { .. } | NamePrice { .. } | AcceptPrice { .. } | Trade | Alliance { .. } => ("Agree", "Decline"),
            Voyage { .. } => ("Yes", "Stop here"),
            Unmask { .. } => ("Show the Face Dancer", "Show none"),
            Infiltrate { .. }
            | PickCard { .. }
            | Offer { occasion: Occasion::Market | Occasion::Mentat | Occasion::Ambassadors } => ("Yes", "Done"),
            PayOff { .. } => ("Pay", "Let them look"),
            Unsold { .. } => ("Take it", "Remove it from the game"),
            Ambassador { .. } => ("Use it", "Leave it"),
            Embassy { .. } => ("Take Duke Vidal", "Do nothing"),
            Terror { .. } => ("Reveal it", "Leave it"),
            Robbery { .. } => ("Take half their spice", "Draw a card"),
            LendDuke { .. } | BuyCard | Extortion | LateDefense | UseWeapon { .. } => ("Yes", "No"),
            _ => ("Yes", "Pass"),
        }
    }
}

impl Way {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Ship => "Ship from reserve",
            Self::Rally => "Bring forces from the deep desert",
            Self::Cross => "Ship from one territory to another",
            Self::Retreat => "Ship back to reserve",
            Self::March => "Move",
            Self::Ride => "Ride the worm",
            Self::NoField => "Ship by No-Field",
            Self::Envoy | Self::Sneak => "Bring forces from reserve",
            Self::Transfer => "Move a group anywhere",
        }
    }
}
