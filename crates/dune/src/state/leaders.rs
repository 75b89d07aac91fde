//! Where each leader is.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::State;
use crate::{Faction, Leader, Territory};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fate {
    pub dead: bool,
    pub deaths: u8,
    /// Known only to the captor and the owner (21.5).
    pub captor: Option<Faction>,
    /// Killed as a captive, so that the others do not know which leader it was.
    pub face_down: bool,
    /// Where the leader has fought in this phase (9.5).
    pub fought: Option<Territory>,
}

impl Fate {
    /// 21.5.
    pub fn execute(&mut self) {
        *self = Self { dead: true, deaths: self.deaths + 2, captor: None, face_down: true, fought: None };
    }

    /// 9.5, whoever holds the leader.
    pub fn may_fight_in(self, territory: Territory) -> bool {
        !self.dead && self.fought.is_none_or(|it| it == territory)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Kwisatz {
    /// The forces that the Atreides have lost in battles, up to the number that wakes it.
    pub losses: u8,
    pub dead: bool,
    pub fought: Option<Territory>,
}

impl Kwisatz {
    pub const WAKING_LOSSES: u8 = 7;
    pub const STRENGTH: u8 = 2;

    /// 16.4.
    pub fn can_fight_in(self, territory: Territory) -> bool {
        self.losses >= Self::WAKING_LOSSES && !self.dead && self.fought.is_none_or(|it| it == territory)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Leaders([Fate; Leader::COUNT]);

impl Leaders {
    pub fn rest(&mut self) {
        self.0.iter_mut().for_each(|fate| fate.fought = None);
    }

    pub fn captives(&self, captor: Faction) -> impl Iterator<Item = Leader> {
        Leader::all().filter(move |&leader| self[leader].captor == Some(captor))
    }

    pub fn dead(&self, faction: Faction) -> impl Iterator<Item = Leader> {
        Leader::of(faction).filter(|&leader| self[leader].dead)
    }

    /// The faction's own leaders that it could field in a territory (9.5).
    pub fn own_for(&self, faction: Faction, territory: Territory) -> impl Iterator<Item = Leader> {
        Leader::of(faction).filter(move |&leader| {
            let fate = self[leader];
            fate.captor.is_none() && fate.may_fight_in(territory)
        })
    }
}

impl State {
    /// The lowest number of deaths among a faction's leaders, once that lets it revive one (7.2, 7.3).
    pub fn revival_round(&self, faction: Faction) -> Option<u8> {
        let fates = Leader::of(faction).map(|leader| self.leaders[leader]);
        fates.filter(|fate| fate.captor.is_none()).map(|fate| fate.deaths).min().filter(|&deaths| deaths > 0)
    }
}

impl Index<Leader> for Leaders {
    type Output = Fate;

    #[inline]
    fn index(&self, leader: Leader) -> &Fate {
        &self.0[leader.index()]
    }
}

impl IndexMut<Leader> for Leaders {
    fn index_mut(&mut self, leader: Leader) -> &mut Fate {
        &mut self.0[leader.index()]
    }
}

/// Only the leaders to whom something has happened are saved.
impl Serialize for Leaders {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Leader::all().zip(self.0).filter(|(_, fate)| *fate != Fate::default()))
    }
}

impl<'de> Deserialize<'de> for Leaders {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut leaders = Self::default();
        for (leader, fate) in BTreeMap::<Leader, Fate>::deserialize(deserializer)? {
            leaders[leader] = fate;
        }
        Ok(leaders)
    }
}
