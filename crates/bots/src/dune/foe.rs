//! What the opponent in a battle is likely to play, and the Voice and Prescience that narrow it down.

use rulebound_dune::{Card, Class, Element, Move, Order, Part, PlayerView, SideView, Territory};

use super::situation::{Situation, best_leader};

/// The chance that a class is played, for each card in the hand, and at most.
const PER_CARD: f32 = 0.13;
const LIKELIEST: f32 = 0.42;
/// An unknown dial is taken to be anything from this share of the most possible.
const LEAST_DIAL: f32 = 0.3;

/// Strengths are in halves of a force.
pub struct Foe {
    pub leader: f32,
    /// The least and the most.
    dial: (f32, f32),
    projectile: f32,
    poison: f32,
    pub lasgun: f32,
    pub shield: f32,
    snooper: f32,
}

impl Foe {
    pub fn new(player: &PlayerView, side: &SideView, territory: Territory) -> Self {
        let known = |element| side.plan.filter(|_| side.sealed).map(|plan| plan.part(element));
        let known = |element| known(element).or(side.told_part.filter(|_| side.told == Some(element)));
        let usual = (PER_CARD * player.cards as f32).min(LIKELIEST);
        let chance = |slot, class, usual: f32| match (known(slot), side.voice) {
            (Some(Part::Weapon(card) | Part::Defense(card)), _) => {
                f32::from(card.is_some_and(|card| card.is_of(class)))
            }
            (_, Some(order)) if order.class == class => usual * f32::from(order.play),
            _ => usual,
        };
        let leader = match known(Element::Leader) {
            Some(Part::Leader(commander)) => commander.leader().map_or(0, |leader| leader.strength()),
            _ => best_leader(player, Some(territory)),
        };
        let most = 2.0 * f32::from(weight(side));
        Self {
            leader: 2.0 * f32::from(leader + 2 * u8::from(side.has_kwisatz)),
            dial: match known(Element::Dial) {
                Some(Part::Dial(dial)) => (dial.into(), dial.into()),
                _ => ((LEAST_DIAL * most).floor(), most),
            },
            projectile: chance(Element::Weapon, Class::ProjectileWeapon, usual),
            poison: chance(Element::Weapon, Class::PoisonWeapon, usual),
            lasgun: chance(Element::Weapon, Class::Lasgun, usual / 8.0),
            shield: chance(Element::Defense, Class::ProjectileDefense, usual),
            snooper: chance(Element::Defense, Class::PoisonDefense, usual),
        }
    }

    /// The chance that it kills a leader who has this defense.
    pub fn kills(&self, defense: Option<Card>) -> f32 {
        let open = |class| f32::from(!defense.is_some_and(|card| card.defends_as(class)));
        self.projectile * open(Class::ProjectileDefense) + self.poison * open(Class::PoisonDefense) + self.lasgun
    }

    /// The chance that its leader dies of this weapon.
    pub fn dies(&self, weapon: Option<Card>) -> f32 {
        match weapon.map(Card::class) {
            Some(Class::ProjectileWeapon) => 1.0 - self.shield,
            Some(Class::PoisonWeapon) => 1.0 - self.snooper,
            Some(Class::Lasgun) => 1.0,
            Some(Class::SpecialWeapon | Class::SpecialDefense) => match weapon {
                Some(Card::PoisonBlade) => 1.0,
                Some(Card::WeirdingWay | Card::ArtilleryStrike) => 1.0 - self.shield,
                _ => 1.0 - self.snooper,
            },
            _ => 0.0,
        }
    }

    /// The chance that it dials no more than this.
    pub fn dials_at_most(&self, halves: f32) -> f32 {
        let (least, most) = self.dial;
        ((halves - least + 1.0) / (most - least + 1.0)).clamp(0.0, 1.0)
    }
}

/// How many forces a side counts as.
pub fn weight(side: &SideView) -> u8 {
    side.forces.count() + side.forces.elite * u8::from(side.elites_double)
}

/// Clears the way for its own weapon, or else forbids the weapon that it cannot stop.
pub fn voice(it: &Situation) -> Move {
    let class = match () {
        () if it.holds(Class::PoisonWeapon) => Class::PoisonDefense,
        () if it.holds(Class::ProjectileWeapon) || it.holds(Class::Lasgun) => Class::ProjectileDefense,
        () if it.holds(Class::PoisonDefense) => Class::ProjectileWeapon,
        () => Class::PoisonWeapon,
    };
    Move::Voice(Order { play: false, class })
}

/// Asks for the part that leaves it a choice of answers.
pub fn foresee(it: &Situation) -> Move {
    Move::Foresee(match () {
        () if it.holds(Class::ProjectileDefense) && it.holds(Class::PoisonDefense) => Element::Weapon,
        () if it.holds(Class::ProjectileWeapon) && it.holds(Class::PoisonWeapon) => Element::Defense,
        () => Element::Dial,
    })
}
