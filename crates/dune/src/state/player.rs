//! What one faction has.

use std::collections::BTreeMap;

use rulebound_core::List;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Card, Faction, Factions, Forces, Leader, Location, Locations, Rules, Setup, Territories};

/// Kept sorted, so that its order tells nothing.
pub(crate) type Hand = List<Card, 12>;

/// One faction's forces in one location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Group {
    pub location: Location,
    pub forces: Forces,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Player {
    /// The sector of the player's circle.
    pub circle: u8,
    pub spice: u16,
    /// Received, and not to be spent before the Mentat Pause (12.5).
    pub bribes: u16,
    /// Set aside for the ally (12.3).
    pub pledge: u16,
    /// The pledge has been changed since the player's last other move, and so may only be taken back.
    pub repledged: bool,
    pub reserve: Forces,
    pub tanks: Forces,
    /// Sorted by location, and none is empty.
    groups: List<Group, 20>,
    /// The territories of `groups`.
    #[serde(skip)]
    present: Territories,
    /// Where its forces are advisors (17.7).
    pub advisors: Territories,
    pub hand: Hand,
    pub traitors: List<Leader, 4>,
    pub ally: Option<Faction>,
    /// Those to whom it has offered an alliance in this Nexus.
    pub offers: Factions,
    /// A storm dial that is not yet revealed.
    pub dial: Option<u8>,
    pub power_used: bool,
    pub this_turn: Tally,
}

/// What is limited by the turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tally {
    pub revived: u8,
    /// Revivals that the Emperor paid for (18.3).
    pub sponsored: u8,
    pub elite_revived: bool,
    pub leader_revived: bool,
    /// Advisors that came with a shipment, and cannot yet fight (17.8).
    pub new_advisors: Territories,
    /// An ability that a Karama has barred for the phase.
    pub gift_barred: bool,
    pub sponsor_barred: bool,
    /// A spoken question got no answer in this phase (15.3).
    pub balked: bool,
    /// Ambassadors placed (28.1).
    #[serde(skip_serializing_if = "super::is_default")]
    pub envoys: u8,
}

impl Player {
    #[inline]
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    #[inline]
    pub fn present(&self) -> Territories {
        self.present
    }

    /// Where it has forces that are not advisors (1.5).
    #[inline]
    pub fn occupied(&self) -> Territories {
        self.present - self.advisors
    }

    #[inline]
    pub fn locations(&self) -> Locations {
        self.groups.iter().map(|group| group.location).collect()
    }

    #[inline]
    pub fn at(&self, location: Location) -> Forces {
        self.groups.iter().find(|group| group.location == location).map_or(Forces::NONE, |group| group.forces)
    }

    #[inline]
    pub fn within(&self, area: Locations) -> Forces {
        self.groups.iter().filter(|group| area.contains(group.location)).map(|group| group.forces).sum()
    }

    /// Where some of its forces in an area are, taking the earliest locations first.
    pub fn spread(&self, area: Locations, mut left: Forces) -> List<Group, 5> {
        let part = |group: &Group| {
            let forces = left - (left - group.forces);
            left -= forces;
            (!forces.is_empty()).then_some(Group { location: group.location, forces })
        };
        self.groups.iter().filter(|group| area.contains(group.location)).filter_map(part).collect()
    }

    pub fn add(&mut self, location: Location, forces: Forces) {
        match self.groups.binary_search_by_key(&location, |group| group.location) {
            _ if forces.is_empty() => return,
            Ok(place) => self.groups[place].forces += forces,
            Err(place) => self.groups.insert(place, Group { location, forces }),
        }
        self.present.insert(location.territory());
    }

    pub fn take(&mut self, location: Location, forces: Forces) {
        let Some(place) = self.groups.iter().position(|group| group.location == location) else { return };
        self.groups[place].forces -= forces;
        if self.groups[place].forces.is_empty() {
            self.groups.remove(place);
            self.present = self.locations().territories();
            self.advisors = self.advisors & self.present;
            self.this_turn.new_advisors = self.this_turn.new_advisors & self.present;
        }
    }

    pub fn take_back_pledge(&mut self) {
        self.spice += std::mem::take(&mut self.pledge);
    }

    pub fn receive(&mut self, card: Card) {
        let place = self.hand.partition_point(|&held| held < card);
        self.hand.insert(place, card);
    }

    pub fn give_up(&mut self, card: Card) {
        self.hand.remove_first(|&held| held == card);
    }
}

/// All of a faction's forces under these rules.
pub(crate) fn full_strength(faction: Faction, rules: Rules) -> Forces {
    let elites = &faction.sheet().elites;
    let elite = if rules == Rules::Advanced || elites.in_basic { elites.count } else { 0 };
    Forces::new(Faction::FORCES - elite, elite)
}

/// A place for every faction. Those that are not in the game have nothing, and are not saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Players(pub [Player; Faction::EVERY.len()]);

impl Players {
    pub fn new(setup: &Setup) -> Self {
        let mut players = Self::default();
        for faction in setup.factions().iter() {
            players.0[faction.index()].reserve = full_strength(faction, setup.rules());
        }
        players
    }
}

impl Serialize for Players {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Faction::EVERY.iter().zip(&self.0).filter(|(_, player)| **player != Player::default()))
    }
}

impl<'de> Deserialize<'de> for Players {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut players = Self::default();
        for (faction, mut player) in BTreeMap::<Faction, Player>::deserialize(deserializer)? {
            for group in std::mem::take(&mut player.groups) {
                player.add(group.location, group.forces);
            }
            player.hand.sort_unstable();
            players.0[faction.index()] = player;
        }
        Ok(players)
    }
}
