//! What each card and each faction does, for players to look up.

use serde::Serialize;

use crate::{Card, Class, Faction};

/// A line of a faction's sheet, for a player to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ability {
    /// In our own words.
    pub text: &'static str,
    /// It belongs to the Advanced game only.
    pub advanced: bool,
}

impl Card {
    /// What it does, in our own words.
    pub fn effect(self) -> &'static str {
        match (self.class(), self) {
            (_, Self::PortableSnooper) => "A defense against poison, for one battle. It can be added after the reveal.",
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
            (_, Self::PoisonBlade) => "A weapon that is both projectile and poison. Only Shield Snooper stops it.",
            (_, Self::ShieldSnooper) => "A defense against both projectiles and poison. It counts as a Shield.",
            (_, Self::WeirdingWay) => "A projectile weapon, or beside another weapon a defense against projectiles.",
            (_, Self::Chemistry) => "A defense against poison, or beside another defense a poison weapon.",
            (_, Self::PoisonTooth) => {
                "A weapon. After the reveal you may have it kill both leaders; only Chemistry saves one."
            }
            (_, Self::ArtilleryStrike) => {
                "A weapon for one battle. Leaders without a Shield die, and no leader counts."
            }
            (_, Self::MirrorWeapon) => "A weapon for one battle. It does whatever the opponent's weapon does.",
            (_, Self::StoneBurner) => {
                "A weapon for one battle. More undialled forces win, and you may kill both leaders."
            }
            (_, Self::Reinforcements) => "In either slot, once: add 2 to your total, and lose 3 forces from reserve.",
            (_, Self::HarassAndWithdraw) => "In either slot, once: your undialled forces go back to reserve.",
            (_, Self::Harvester) => "Just after a spice blow: double it.",
            (_, Self::Thumper) => "As Spice Blow opens, from turn 2: a worm comes before the first card.",
            (_, Self::Amal) => "As a phase opens: everyone loses half their spice, rounded up.",
            (_, Self::Recruits) => "As Revival opens: free revivals double and the limit is 7, for everyone.",
            (_, Self::Distrans) => "Give another card of yours to any player with room.",
            (_, Self::JuiceOfSapho) => {
                "Go first or last in shipping or battles, bid last Once Around, or be the aggressor."
            }
            (_, Self::NullentropyBox) => "Pay 2 spice and secretly take any card from the discards.",
            (_, Self::Ornithopter) => "On your turn to move: one group goes three territories, or two groups move.",
            (_, Self::ResidualPoison) => "As your battle opens: one of the opponent's leaders dies at random.",
            (_, Self::SemutaDrug) => "Take a card that another player has just discarded.",
            // The only card left is the Karama.
            _ => {
                "Cancel one use of a faction's ability, ship at half price, take a lot for nothing, or in the Advanced \
                 game use your special power."
            }
        }
    }
}

impl Faction {
    /// Its sheet, with the lines of the Advanced game last.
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
            Self::Ixians => (
                &[
                    "Sees the first cards and each turn's lots, and leaves one lot out.",
                    "Seven Cyborgs fight as two forces, move two territories and carry 3 spice. Suboids fight as half, and can die in their place.",
                    "Has a sixth stronghold, which moves before the storm and gathers spice on its way.",
                    "Its ally can replace each card that it wins.",
                ],
                &[
                    "Once a turn, swaps the coming lot for a card in hand.",
                    "Special power: moves its stronghold on its own turn.",
                ],
            ),
            Self::Tleilaxu => (
                &[
                    "Has three Face Dancers and no traitor: a winning leader dies, and Tleilaxu forces take the winner's place.",
                    "Is paid for the others' revivals, and can raise their limit or sell them a leader early.",
                    "Revives without limit at half price. Its ally has the same price.",
                ],
                &[
                    "Revives other factions' leaders to serve it as gholas.",
                    "Special power: bars one faction's revivals for a turn.",
                ],
            ),
            Self::Choam => (
                &[
                    "Takes 2 spice for each faction every turn, and pays the others' charity. Once a game, Inflation doubles or stops it.",
                    "Holds 5 cards, sells Worthless and spare ones, and has a use for each Worthless card.",
                    "Revives any number of forces at 1 each. It can trade a card with its ally each turn.",
                ],
                &[
                    "Takes half of the spice that others spend in battle, and can pay its ally's.",
                    "Its Auditor sees cards in the opponent's hand.",
                    "Special power: discards any cards for 3 spice each.",
                ],
            ),
            Self::Richese => (
                &[
                    "Auctions one card of its cache each turn, and is paid for it.",
                    "Ships a face-down No-Field worth 0, 3 or 5 forces for the price of one. Its ally can use them face up.",
                    "Can give its ally a Richese card.",
                ],
                &[
                    "Can auction a card of its hand on the Black Market.",
                    "Special power: buys a card of its cache for 3 spice.",
                ],
            ),
            Self::Ecaz => (
                &[
                    "Places Ambassadors in strongholds. Each has an effect when another faction enters.",
                    "Stands and fights beside its ally, and wins with it by sharing three strongholds.",
                    "Its own Ambassador brings Duke Vidal or an alliance.",
                ],
                &[
                    "One of its leaders is nobody's traitor.",
                    "Special power: with no cards in its plan, adds the difference between the leaders.",
                ],
            ),
            Self::Moritani => (
                &[
                    "Hides Terror tokens in strongholds, and can offer those who enter an alliance instead.",
                    "Takes Duke Vidal when it faces battles in two strongholds.",
                    "Its ally keeps one card after losing a battle.",
                ],
                &[
                    "After losing a battle, can kill another of the winner's leaders with a traitor card.",
                    "Special power: chooses which cards the winner keeps.",
                ],
            ),
        };
        let marked = |texts: &'static [_], advanced| texts.iter().map(move |&text| Ability { text, advanced });
        marked(basic, false).chain(marked(advanced, true))
    }
}
