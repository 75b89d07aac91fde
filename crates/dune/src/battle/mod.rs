//! Battles (9).

mod aftermath;
mod fight;
mod outcome;
mod pairing;
mod plan;
mod planning;
mod resolution;

use serde::{Deserialize, Serialize};

pub(crate) use aftermath::{Aftermath, Casualties};
pub(crate) use fight::Fight;
pub(crate) use pairing::Battles;
pub(crate) use plan::Might;
pub use plan::{Commander, Element, Order, Part, Plan};
pub(crate) use resolution::Resolution;

use crate::state::State;
use crate::{Card, Class, Faction, Factions, Location, Locations};

/// The battle in progress, or else the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Battle {
    /// Counts the battles of the game, so that nothing meant for one can reach another.
    pub number: u16,
    pub open: bool,
    /// One of the linked locations that are fought over (9.1).
    pub location: Location,
    /// The aggressor is first.
    pub sides: [Side; 2],
    pub revealed: bool,
    /// The Harkonnen's call on behalf of their ally (21.4).
    pub ally_call: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Side {
    pub faction: Faction,
    /// The parts that are not yet chosen are empty.
    pub plan: Plan,
    /// The part that is being chosen. Those before it are fixed, and none means that the plan is sealed.
    pub next: Option<Element>,
    /// The part that Prescience has fixed.
    pub told: Option<Element>,
    pub voice: Option<Order>,
    /// The Atreides see the plan when it is sealed (16.6).
    pub spied: bool,
    /// These three are the abilities that have been allowed.
    pub kwisatz: bool,
    pub elites: bool,
    pub free_support: bool,
    /// Whether it shows a traitor. It is secret until all have decided.
    pub call: Option<bool>,
    /// The other of Ecaz and its ally, where both fight (28.5).
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub partner: Option<Faction>,
    /// CHOAM's pledge can pay for its support (25.9).
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub aided: bool,
    /// Whether a Poison Tooth or a Stone Burner is turned on the leaders (24.6, 27.10).
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub lethal: Option<bool>,
    /// It adds the difference between the leaders (28.8).
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub adds_gap: bool,
}

impl Side {
    /// Whose forces the dial draws on.
    pub fn fighter(&self) -> Faction {
        self.partner.filter(|_| self.faction == Faction::Ecaz).unwrap_or(self.faction)
    }

    pub fn members(&self) -> Factions {
        self.partner.into_iter().chain([self.faction]).collect()
    }

    /// Whether a winner could keep a card of this plan (9.11).
    pub fn may_keep(&self, card: Card) -> bool {
        let is_spent = matches!(card, Card::CheapHero | Card::ArtilleryStrike) || card.is_richese();
        !is_spent && card.class() != Class::Tactic && (card != Card::PoisonTooth || self.lethal == Some(false))
    }

    pub fn has_fixed(&self, element: Element) -> bool {
        self.told == Some(element) || self.next.is_none_or(|next| element < next)
    }
}

impl Battle {
    #[inline]
    pub fn place_of(&self, faction: Faction) -> Option<usize> {
        self.sides.iter().position(|side| self.open && side.faction == faction)
    }

    #[inline]
    pub fn side(&self, faction: Faction) -> Option<&Side> {
        self.place_of(faction).map(|place| &self.sides[place])
    }

    pub fn change(&mut self, faction: Faction, change: impl FnOnce(&mut Side)) {
        if let Some(place) = self.place_of(faction) {
            change(&mut self.sides[place]);
        }
    }

    /// The side whose dial draws on a faction's forces.
    pub fn fielding(&self, faction: Faction) -> Option<&Side> {
        self.sides.iter().find(|side| self.open && side.fighter() == faction)
    }

    pub fn has_weapon(&self, card: Card) -> bool {
        self.sides.iter().any(|side| side.plan.weapon == Some(card))
    }

    pub fn combatants(&self) -> Factions {
        self.sides.iter().map(|side| side.faction).collect()
    }

    /// How many copies of a card the faction has put in its plan.
    #[inline]
    pub fn committed(&self, faction: Faction, card: Card) -> usize {
        self.side(faction).map_or(0, |side| side.plan.cards().filter(|&it| it == card).count())
    }
}

impl State {
    pub fn battlefield(&self) -> Locations {
        self.battle.location.linked(self.stormy())
    }

    /// The side that a faction or its ally is fighting against.
    pub fn opponent_of(&self, faction: Faction) -> Option<&Side> {
        let place = self.side_of(faction).iter().find_map(|it| self.battle.place_of(it))?;
        Some(&self.battle.sides[1 - place])
    }

    pub fn might(&self, side: &Side) -> Might {
        let fighter = side.fighter();
        Might {
            forces: self.unmasked(fighter, self[fighter].within(self.battlefield())),
            elites: side.elites,
            suboids: fighter.sheet().half_strength,
            needs_spice: self.is_advanced() && !side.free_support,
        }
    }

    /// What CHOAM has set aside for a side's support.
    pub fn aid(&self, side: &Side) -> u16 {
        if side.aided { self.pledged_to(side.faction) } else { 0 }
    }
}
