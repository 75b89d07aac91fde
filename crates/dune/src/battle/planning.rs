//! Which plans a player may still make, given the Voice, what they have told and what they have promised
//! (9.5, 15.5, 16.3, 17.3).

use rulebound_core::List;

use super::Side;
use crate::anytime::Means;
use crate::state::State;
use crate::{Card, Commander, Element, Leader, Move, Part, Plan};

/// No promise ties the leader and cards to the dial and spice, so the two halves are worked out apart.
pub(crate) struct Planner<'a> {
    state: &'a State,
    side: &'a Side,
    means: &'a Means,
}

impl State {
    pub fn planner<'a>(&'a self, side: &'a Side, means: &'a Means) -> Planner<'a> {
        Planner { state: self, side, means }
    }
}

impl Planner<'_> {
    fn commanders(&self) -> List<Commander, 12> {
        let (state, faction) = (self.state, self.side.faction);
        if self.side.has_fixed(Element::Leader) {
            return [self.side.plan.leader].into_iter().collect();
        }
        let territory = state.battle.location.territory();
        let leaders = state.leaders.usable(faction, territory).chain(self.means.revived_leader);
        let hero = self.means.hand.contains(&Card::CheapHero).then_some(Commander::CheapHero);
        leaders.map(Commander::Leader).chain(hero).chain([Commander::Nobody]).collect()
    }

    fn slot(&self, element: Element, fixed: Option<Card>, fits: fn(Card) -> bool) -> List<Option<Card>, 12> {
        if self.side.has_fixed(element) {
            return [fixed].into_iter().collect();
        }
        let held = self.means.hand.iter().copied().filter(|&card| fits(card)).map(Some);
        let mut cards: List<_, 12> = std::iter::once(None).chain(held).collect();
        cards.dedup();
        cards
    }

    /// Each leader, weapon and defense that is legal together and keeps the player's promises.
    fn arms(&self) -> Vec<Plan> {
        let chosen = self.side.plan;
        let weapons = self.slot(Element::Weapon, chosen.weapon, Card::fits_weapon_slot);
        let defenses = self.slot(Element::Defense, chosen.defense, Card::fits_defense_slot);
        let can_reinforce = self.state.can_reinforce(self.side.faction, self.means.reserve);
        let (mut plans, mut must_obey) = (Vec::new(), false);
        let obeys = |plan: Plan| self.side.voice.is_none_or(|order| plan.plays(order.class) == order.play);
        for leader in self.commanders() {
            for (&weapon, &defense) in weapons.iter().flat_map(|weapon| defenses.iter().map(move |it| (weapon, it))) {
                let plan = Plan { leader, weapon, defense, ..chosen };
                let is_led = leader != Commander::Nobody || plan.cards().next().is_none();
                // There is one copy of each card that fits both slots.
                let is_held = weapon.is_none() || weapon != defense;
                if is_led && is_held && plan.has_sound_slots() && (can_reinforce || !plan.holds(Card::Reinforcements)) {
                    // 17.4: the Voice never makes a card change slots.
                    must_obey = must_obey || obeys(plan) && obeys(plan.unswapped());
                    plans.push(plan);
                }
            }
        }
        // The Voice binds if it can be obeyed, and then a leader must be fielded if one can be.
        plans.retain(|&plan| !must_obey || obeys(plan));
        if plans.iter().any(|plan| plan.leader != Commander::Nobody) {
            plans.retain(|plan| plan.leader != Commander::Nobody);
        }
        plans.retain(|&plan| self.keeps_promises(plan, false));
        plans
    }

    /// Each dial and support that the forces can make and that keeps the player's promises.
    fn strengths(&self) -> impl Iterator<Item = Plan> {
        let (might, chosen) = (self.state.might(self.side), self.side.plan);
        let open = |element, value, fixed| !self.side.has_fixed(element) || value == fixed;
        let supports = (0..=might.most_support(self.means.spice + self.state.aid(self.side)))
            .filter(move |&it| open(Element::Support, it, chosen.support));
        supports.flat_map(move |support| {
            let mut dials = might.dials(support);
            let each = std::iter::from_fn(move || {
                let dial = (dials != 0).then(|| dials.trailing_zeros() as u8)?;
                dials &= dials - 1;
                Some(Plan { dial, support, ..chosen })
            });
            each.filter(move |&plan| open(Element::Dial, plan.dial, chosen.dial) && self.keeps_promises(plan, true))
        })
    }

    fn keeps_promises(&self, plan: Plan, about_strength: bool) -> bool {
        self.means.promises.iter().all(|promise| promise.allows_plan(plan, about_strength))
    }

    pub fn has_a_plan(&self) -> bool {
        !self.arms().is_empty() && self.strengths().next().is_some()
    }

    /// The dead leaders that a Ghola could bring to this battle.
    pub fn revivable_leaders(&self) -> impl Iterator<Item = Leader> {
        self.state.leaders.dead(self.side.faction).filter(|_| self.means.hand.contains(&Card::TleilaxuGhola))
    }

    /// The values of one part from which the plan can be finished.
    pub fn offer(&self, element: Element, options: &mut Vec<Move>) {
        match element {
            Element::Kwisatz => {
                options.push(Move::Plan(Part::Kwisatz(false)));
                if self.side.plan.leader != Commander::Nobody {
                    options.push(Move::Plan(Part::Kwisatz(true)));
                }
            }
            Element::Dial => {
                // A promise that needs a Ghola must have it before anything is fixed.
                let is_armed = self.means.promises.is_empty() || !self.arms().is_empty();
                let dials = self.strengths().filter(|_| is_armed).fold(0u64, |all, plan| all | 1 << plan.dial);
                options.extend((0..64).filter(|dial| dials >> dial & 1 != 0).map(|dial| Move::Plan(Part::Dial(dial))));
            }
            Element::Support => options.extend(self.strengths().map(|plan| Move::Plan(plan.part(element)))),
            _ => {
                for choice in self.arms().into_iter().map(|plan| Move::Plan(plan.part(element))) {
                    if !options.contains(&choice) {
                        options.push(choice);
                    }
                }
            }
        }
    }
}
