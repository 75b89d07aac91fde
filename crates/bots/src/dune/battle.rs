//! Battle plans. Each part is chosen for the best whole plan that it leaves open.

use rulebound_dune::{Card, Class, Commander, Element, Faction, Move, Part, Plan, SideView, Territory};

use super::foe::{Foe, weight};
use super::situation::{FORCE, Situation, fighters, leaders};
use super::{bidding, ground, revival};

/// A captive of this strength is worth more alive than the spice for killing them.
pub const GOOD_LEADER: u8 = 4;
/// What any victory is worth, for the cards and forces that the enemy loses.
const VICTORY: f32 = 3.0;
/// For each point of a leader's strength.
const LEADERSHIP: f32 = 0.7;
/// For making room in the hand.
const DUMPED: f32 = 1.0;
/// For a leader whose traitor card is in its own hand.
const LOYAL: f32 = 0.5;
const UNTHINKABLE: f32 = 1000.0;

struct Battle<'a> {
    it: &'a Situation<'a>,
    side: &'a SideView,
    foe: Foe,
    territory: Territory,
    stake: f32,
    wins_ties: bool,
    /// The halves that Ecaz forces add to its dial, less those that they add to the opponent's.
    backing: f32,
}

/// With `first`, Prescience asks for the part before any other is chosen.
pub fn choose_part(it: &Situation, element: Element, first: bool) -> Option<Move> {
    let view = it.view.battle.as_ref()?;
    let place = view.sides.iter().position(|side| side.faction == it.me.faction)?;
    let (side, other, territory) = (&view.sides[place], &view.sides[1 - place], view.territory);
    let foe = Foe::new(it.view.player(other.faction)?, other, territory);
    let ecaz = it.view.player(Faction::Ecaz).map_or(0, |ecaz| fighters(ecaz, territory).count().div_ceil(2));
    let backing = 2.0 * f32::from(ecaz) * (f32::from(side.partner.is_some()) - f32::from(other.partner.is_some()));
    let battle =
        Battle { it, side, foe, territory, stake: ground::stake(it, territory), wins_ties: place == 0, backing };
    let is_open = |part: Element| part != element && side.told != Some(part) && (first || part > element);
    it.best_option(|option| match option {
        Move::Plan(part) => Some(battle.best_completion(with(side.plan?, part), &is_open)),
        _ => None,
    })
}

/// Whether the revealed plans would lose more of the opponent's strength than of its own.
pub fn gains_if_both_leaders_die(it: &Situation) -> Option<bool> {
    let [one, other] = &it.view.battle.as_ref()?.sides;
    let (own, theirs) = if one.faction == it.me.faction { (one.plan?, other.plan?) } else { (other.plan?, one.plan?) };
    let strength = |plan: Plan, dies: bool| plan.leader.leader().filter(|_| dies).map_or(0, |leader| leader.worth());
    let dies = |plan: Plan| own.weapon.is_some_and(|weapon| weapon.kills(plan.defense));
    Some(strength(theirs, dies(theirs)) > strength(own, dies(own)))
}

pub fn least_loss(it: &Situation) -> Option<Move> {
    it.best_option(|option| if let Move::Forces(lost) = option { Some(-revival::forces_worth(lost)) } else { None })
}

fn with(plan: Plan, part: Part) -> Plan {
    match part {
        Part::Leader(leader) => Plan { leader, ..plan },
        Part::Kwisatz(kwisatz) => Plan { kwisatz, ..plan },
        Part::Weapon(weapon) => Plan { weapon, ..plan },
        Part::Defense(defense) => Plan { defense, ..plan },
        Part::Dial(dial) => Plan { dial, ..plan },
        Part::Support(support) => Plan { support, ..plan },
    }
}

impl Battle<'_> {
    fn best_completion(&self, plan: Plan, is_open: &dyn Fn(Element) -> bool) -> f32 {
        let cards = |fits: fn(Card) -> bool| {
            let held = self.it.secrets.hand.iter().copied().filter(move |&card| fits(card));
            [None].into_iter().chain(held.map(Some))
        };
        let own = leaders(self.it.me, Some(self.territory)).map(|leader| Part::Leader(Commander::Leader(leader)));
        let choices: [(Element, Vec<Part>); 4] = [
            (Element::Leader, own.collect()),
            (Element::Kwisatz, vec![Part::Kwisatz(self.side.has_kwisatz)]),
            (Element::Weapon, cards(Card::fits_weapon_slot).map(Part::Weapon).collect()),
            (Element::Defense, cards(Card::fits_defense_slot).map(Part::Defense).collect()),
        ];
        let mut plans = vec![plan];
        for (_, parts) in choices.iter().filter(|(element, parts)| is_open(*element) && !parts.is_empty()) {
            plans = plans.iter().flat_map(|&plan| parts.iter().map(move |&part| with(plan, part))).collect();
        }
        plans.retain(|plan| plan.weapon.is_none() || plan.weapon != plan.defense);
        plans.retain(|plan| plan.leader != Commander::Nobody || plan.cards().next().is_none());
        let strengths = self.strengths(plan, is_open);
        plans.into_iter().map(|plan| self.best_worth(plan, &strengths)).fold(f32::MIN, f32::max)
    }

    /// The dials worth considering, each with the least and the most spice that could support it.
    fn strengths(&self, plan: Plan, is_open: &dyn Fn(Element) -> bool) -> Vec<(u8, u8)> {
        let (side, weight) = (self.side, weight(self.side));
        let spice = if side.needs_spice { self.it.secrets.spice.min(side.forces.count().into()) as u8 } else { 0 };
        let dials: Vec<u8> = match (is_open(Element::Dial), side.needs_spice) {
            (false, _) => vec![plan.dial],
            (true, false) => (0..=weight).map(|forces| 2 * forces).collect(),
            (true, true) => (0..=weight + spice + spice.min(weight - side.forces.count())).collect(),
        };
        let supports = |dial: u8| match is_open(Element::Support) {
            true => [dial.saturating_sub(weight), dial / 2].map(|support| (dial, support.min(spice))),
            false => [(dial, plan.support); 2],
        };
        let mut strengths: Vec<_> = dials.into_iter().flat_map(supports).collect();
        strengths.dedup();
        strengths
    }

    /// The expected worth of a leader and cards, with the best of the dials.
    fn best_worth(&self, plan: Plan, strengths: &[(u8, u8)]) -> f32 {
        let (it, foe, side) = (self.it, &self.foe, self.side);
        let (lasgun, shield) = (plan.plays(Class::Lasgun), plan.plays(Class::ProjectileDefense));
        let strength = f32::from(plan.leader.leader().map_or(0, |leader| leader.worth()));
        let (dies, kills) = (foe.kills(plan.defense).min(1.0), foe.dies(plan.weapon));
        let explodes = foe.shield * f32::from(lasgun) + foe.lasgun * f32::from(shield);
        let junk = plan.cards().filter(|&card| bidding::is_junk(it, card)).count();
        let loyal = plan.leader.leader().is_some_and(|leader| it.secrets.traitors.contains(&leader));
        let disobeys = side.voice.is_some_and(|order| plan.plays(order.class) != order.play);
        let whatever_happens = DUMPED * junk as f32 + LOYAL * f32::from(loyal) + kills * foe.leader / 2.0 * LEADERSHIP
            - dies.max(explodes) * strength * LEADERSHIP
            - UNTHINKABLE * f32::from(lasgun && shield)
            - UNTHINKABLE / 2.0 * f32::from(disobeys);
        // The loser's cards are discarded.
        let cards: f32 = plan.cards().map(|card| bidding::card_worth(it, card)).sum();

        let leadership = 2.0 * strength + 4.0 * f32::from(plan.kwisatz);
        let worth = |&(dial, support): &(u8, u8)| {
            let total = f32::from(dial) - f32::from(!self.wins_ties) + self.backing;
            let beats = |own: f32| kills * foe.dials_at_most(own) + (1.0 - kills) * foe.dials_at_most(own - foe.leader);
            let wins = (dies * beats(total) + (1.0 - dies) * beats(total + leadership)) * (1.0 - explodes).max(0.0);
            let lost = if side.needs_spice { dial.saturating_sub(support) } else { dial / 2 };
            let left = f32::from(weight(side).saturating_sub(lost));
            // With nobody left, the ground is only denied to the enemy.
            let ground = if left > 0.0 { self.stake } else { self.stake / 3.0 };
            wins * (VICTORY + ground + FORCE * left + cards) - f32::from(support) * it.spice_worth()
        };
        // In a lost cause every dial is worth the same, and the first, which is nothing, is taken.
        whatever_happens - cards + strengths.iter().map(worth).fold(f32::MIN, f32::max)
    }
}
