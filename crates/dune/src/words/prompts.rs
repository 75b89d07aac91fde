//! Each decision as a question, and what yes and no mean there.

use std::fmt::{Display, Formatter, Result};

use super::phrases::{counted, forces, or_reserve};
use crate::{Decision, Element, Way};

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
        }
    }
}
