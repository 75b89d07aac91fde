//! A battle plan and its parts (9.4, 9.6).

use serde::{Deserialize, Serialize};

use crate::{Card, Class, Forces, Leader};

/// Who leads a battle plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Commander {
    #[default]
    Nobody,
    CheapHero,
    Leader(Leader),
}

impl Commander {
    /// `None` for nobody and for a Cheap Hero.
    pub fn leader(self) -> Option<Leader> {
        if let Self::Leader(leader) = self { Some(leader) } else { None }
    }
}

/// A battle plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Plan {
    pub leader: Commander,
    /// Whether the Kwisatz Haderach joins the leader.
    pub kwisatz: bool,
    pub weapon: Option<Card>,
    pub defense: Option<Card>,
    /// In halves of a force.
    pub dial: u8,
    /// Spice.
    pub support: u8,
}

/// The parts of a plan, in the order in which they are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is a field of `Plan`")]
pub enum Element {
    Leader,
    #[strum(serialize = "Kwisatz Haderach")]
    Kwisatz,
    Weapon,
    Defense,
    Dial,
    Support,
}

impl Element {
    pub(crate) const ALL: [Self; 6] =
        [Self::Leader, Self::Kwisatz, Self::Weapon, Self::Defense, Self::Dial, Self::Support];
    /// What Prescience can ask for (16.3).
    pub(crate) const FORESEEABLE: [Self; 4] = [Self::Leader, Self::Weapon, Self::Defense, Self::Dial];
}

/// One element of a plan, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is a field of `Plan`")]
pub enum Part {
    Leader(Commander),
    Kwisatz(bool),
    Weapon(Option<Card>),
    Defense(Option<Card>),
    /// In halves of a force.
    Dial(u8),
    Support(u8),
}

impl Plan {
    /// Every card that it takes from the hand, a Cheap Hero included.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        let hero = (self.leader == Commander::CheapHero).then_some(Card::CheapHero);
        [hero, self.weapon, self.defense].into_iter().flatten()
    }

    /// Whether it has a card of this class, as the Voice and Truthtrance count them.
    pub fn plays(self, class: Class) -> bool {
        self.weapon.is_some_and(|card| card.attacks_as(class))
            || self.defense.is_some_and(|card| card.defends_as(class))
            || self.leader == Commander::CheapHero && class == Class::CheapHero
    }

    /// Weirding Way and Chemistry change slots only beside a card that belongs in the slot they left (24.4, 24.5).
    pub(crate) fn has_sound_slots(self) -> bool {
        let as_defense = self.defense != Some(Card::WeirdingWay) || self.weapon.is_some_and(Card::is_weapon);
        as_defense && (self.weapon != Some(Card::Chemistry) || self.defense.is_some_and(Card::is_defense))
    }

    /// Without a card that has changed slots.
    pub(crate) fn unswapped(self) -> Self {
        let weapon = self.weapon.filter(|&card| card != Card::Chemistry);
        Self { weapon, defense: self.defense.filter(|&card| card != Card::WeirdingWay), ..self }
    }

    pub(crate) fn holds(self, card: Card) -> bool {
        self.weapon == Some(card) || self.defense == Some(card)
    }

    /// Its value for one element.
    pub fn part(self, element: Element) -> Part {
        match element {
            Element::Leader => Part::Leader(self.leader),
            Element::Kwisatz => Part::Kwisatz(self.kwisatz),
            Element::Weapon => Part::Weapon(self.weapon),
            Element::Defense => Part::Defense(self.defense),
            Element::Dial => Part::Dial(self.dial),
            Element::Support => Part::Support(self.support),
        }
    }

    pub(crate) fn set(&mut self, part: Part) {
        match part {
            Part::Leader(leader) => self.leader = leader,
            Part::Kwisatz(kwisatz) => self.kwisatz = kwisatz,
            Part::Weapon(weapon) => self.weapon = weapon,
            Part::Defense(defense) => self.defense = defense,
            Part::Dial(dial) => self.dial = dial,
            Part::Support(support) => self.support = support,
        }
    }
}

/// What the Voice commands (17.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Order {
    /// To play such a card, or else not to.
    pub play: bool,
    /// The kind of card that is meant.
    pub class: Class,
}

/// One side's forces in a battle, and how they count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Might {
    pub forces: Forces,
    /// Elites count double.
    pub elites: bool,
    /// Ordinary forces are worth half, and spice does nothing for them (22.3).
    pub suboids: bool,
    pub needs_spice: bool,
}

impl Might {
    /// Bit `n` is set if exactly these forces, with exactly this much spice, can dial `n` halves.
    fn dials_of(self, committed: Forces, support: u8) -> u64 {
        let weight = 1 + u32::from(self.elites);
        let unsupported = u32::from(committed.ordinary) + weight * u32::from(committed.elite);
        let bit = |halves: u32| 1u64.checked_shl(halves).unwrap_or(0);
        if !self.needs_spice {
            let weakness = if self.suboids { committed.ordinary.into() } else { 0 };
            return if support == 0 { bit(2 * unsupported - weakness) } else { 0 };
        }
        (support.saturating_sub(if self.suboids { 0 } else { committed.ordinary })..=committed.elite.min(support))
            .map(|elite| bit(unsupported + u32::from(support - elite) + weight * u32::from(elite)))
            .fold(0, |all, dial| all | dial)
    }

    /// Bit `n` is set if some of the forces can dial `n` halves with exactly this much spice.
    pub fn dials(self, support: u8) -> u64 {
        self.forces.selections().fold(0, |all, committed| all | self.dials_of(committed, support))
    }

    pub fn most_support(self, spice: u16) -> u8 {
        if self.needs_spice { spice.min(self.forces.count().into()) as u8 } else { 0 }
    }

    /// The fewest tokens that make a plan's dial, with the fewest elites among those (27.10, 30.3).
    pub fn fewest(self, plan: Plan) -> Option<Forces> {
        self.selections(plan).min_by_key(|forces| forces.count())
    }

    /// The selections of forces that a plan could stand for (9.11).
    pub fn selections(self, plan: Plan) -> impl Iterator<Item = Forces> {
        let dial = 1u64.checked_shl(plan.dial.into()).unwrap_or(0);
        self.forces.selections().filter(move |&committed| self.dials_of(committed, plan.support) & dial != 0)
    }
}
