//! What each card and each faction does, for players to look up.

use serde::Serialize;

use crate::{Card, Class, Faction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ability {
    pub text: &'static str,
    /// It belongs to the Advanced game only.
    pub advanced: bool,
}

impl Card {
    pub fn effect(self) -> &'static str {
        match (self.class(), self) {
            (Class::ProjectileWeapon, _) => "A weapon. It kills the opposing leader unless they have a Shield.",
            (Class::PoisonWeapon, _) => "A weapon. It kills the opposing leader unless they have a Snooper.",
            (Class::Lasgun, _) => "A weapon with no defense. With a Shield in either plan, all in the territory die.",
            (Class::ProjectileDefense, _) => "A defense against projectile weapons.",
            (Class::PoisonDefense, _) => "A defense against poison weapons.",
            (Class::CheapHero, _) => "It takes a leader's place in one battle, with no strength.",
            (Class::Worthless, _) => "Worthless. Play it as a weapon or a defense to be rid of it.",
            (_, Self::FamilyAtomics) => "Before the storm moves, with forces at or beside the Shield Wall: destroy it.",
            (_, Self::WeatherControl) => "Before the storm moves: choose how far it goes, from 0 to 10 sectors.",
            (_, Self::Hajr) => "On your turn to move: make one more move.",
            (_, Self::TleilaxuGhola) => "Revive one leader or up to five forces for nothing.",
            (_, Self::Truthtrance) => {
                "Ask another player a question, which they must answer truthfully with yes or no."
            }
            // The only special card left is the Karama.
            (Class::Special, _) => {
                "Cancel one use of a faction's ability, ship at half price, take a lot for nothing, or in the Advanced \
                 game use your special power."
            }
        }
    }
}

impl Faction {
    pub fn abilities(self) -> impl Iterator<Item = Ability> {
        let (basic, advanced): (&[_], &[_]) = match self {
            Self::Atreides => (
                &[
                    "Looks at each card that comes up for auction.",
                    "Looks at the next spice card before shipping begins.",
                    "Prescience: learns one part of the enemy's plan, in its own or its ally's battle.",
                ],
                &[
                    "After losing 7 forces in battle, gains the Kwisatz Haderach: +2 for a leader, who cannot turn traitor.",
                    "Special power: sees one whole battle plan.",
                ],
            ),
            Self::BeneGesserit => (
                &[
                    "Predicts a winner and a turn, and wins alone if both come true.",
                    "Lands a free force in the Polar Sink whenever another faction ships from off the planet.",
                    "Voice: makes the enemy play or hold back one kind of card, in its own or its ally's battle.",
                ],
                &[
                    "Has 2 spice of charity every turn.",
                    "Its forces can be advisors, who neither fight nor occupy, and can follow any shipment.",
                    "Can spend a Worthless card as a Karama.",
                ],
            ),
            Self::Emperor => (
                &[
                    "Is paid what the others bid for cards.",
                    "Can give its ally spice, and pay for 3 more of its ally's revivals.",
                ],
                &[
                    "Five Sardaukar fight as two forces each, except against the Fremen.",
                    "Special power: revives 3 forces or a leader for nothing.",
                ],
            ),
            Self::Fremen => (
                &[
                    "Arrives for nothing within two territories of the Great Flat, and moves two territories.",
                    "Survives worms and can ride them. Its ally is spared too, and revives 3 forces free.",
                    "Has its own way to win after turn 10, by keeping the sietches from the others.",
                ],
                &[
                    "Knows the next storm, loses only half to it, and places extra worms.",
                    "Fights at full strength without spice. Three Fedaykin fight as two forces each.",
                    "Special power: calls a worm.",
                ],
            ),
            Self::Guild => (
                &[
                    "Is paid what the others spend on shipping.",
                    "Ships at half price and across the planet, as does its ally, and can ship back to reserve.",
                    "Wins after turn 10 if nobody else has.",
                ],
                &["Ships and moves at any point in the order.", "Special power: stops one shipment."],
            ),
            Self::Harkonnen => (
                &[
                    "Keeps four traitors, and can call them in its ally's battles.",
                    "Holds up to 8 cards, and draws one more with each that it buys.",
                ],
                &[
                    "After winning a battle, captures a leader, to use once or to kill for 2 spice.",
                    "Special power: exchanges up to 4 cards with another player.",
                ],
            ),
        };
        let marked = |texts: &'static [_], advanced| texts.iter().map(move |&text| Ability { text, advanced });
        marked(basic, false).chain(marked(advanced, true))
    }
}
