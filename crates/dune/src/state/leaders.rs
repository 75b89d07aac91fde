//! Where each leader is.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use rulebound_core::List;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::State;
use crate::{Faction, Factions, Leader, Rules, Setup, Territory};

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
    /// Who has a leader that is not one of its five: a ghola, the Auditor or the Duke. It is public.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub master: Option<Faction>,
}

impl Fate {
    /// 21.5.
    pub fn execute(&mut self) {
        *self = Self { dead: true, deaths: self.deaths + 2, captor: None, face_down: true, fought: None, master: None };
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leaders([Fate; Leader::COUNT]);

impl Default for Leaders {
    fn default() -> Self {
        Self([Fate::default(); Leader::COUNT])
    }
}

fn has_auditor(rules: Rules, seated: Factions) -> bool {
    rules == Rules::Advanced && seated.contains(Faction::Choam)
}

/// 2.3, 25.10.
pub(crate) fn traitor_cards(rules: Rules, seated: Factions) -> impl Iterator<Item = Leader> {
    seated.iter().flat_map(Leader::of).chain(has_auditor(rules, seated).then_some(Leader::AUDITOR))
}

impl Leaders {
    pub fn new(setup: &Setup) -> Self {
        let mut leaders = Self::default();
        leaders[Leader::AUDITOR].master = has_auditor(setup.rules(), setup.factions()).then_some(Faction::Choam);
        leaders
    }

    /// The leaders that a faction has beyond its five. Only the Tleilaxu have another faction's.
    pub fn retained(&self, faction: Faction) -> impl Iterator<Item = Leader> {
        let skipped = if faction == Faction::Tleilaxu { 0 } else { Leader::AUDITOR.index() };
        Leader::all_from(skipped).filter(move |&leader| self[leader].master == Some(faction))
    }

    /// A faction's leaders, alive, dead or captured.
    pub fn roster(&self, faction: Faction) -> impl Iterator<Item = Leader> {
        Leader::of(faction).filter(|&leader| self[leader].master.is_none()).chain(self.retained(faction))
    }

    pub fn holder(&self, leader: Leader) -> Option<Faction> {
        self[leader].captor.or(self[leader].master).or(leader.is_one_of_five().then(|| leader.faction()))
    }

    /// Those who are alive and not captured.
    pub fn at_home(&self, faction: Faction) -> impl Iterator<Item = Leader> {
        self.roster(faction).filter(|&leader| !self[leader].dead && self[leader].captor.is_none())
    }

    /// All whom a faction could field in a territory, captives included.
    pub fn usable(&self, faction: Faction, territory: Territory) -> impl Iterator<Item = Leader> {
        let captives = self.captives(faction).filter(move |&it| self[it].may_fight_in(territory));
        self.own_for(faction, territory).chain(captives)
    }

    pub fn rest(&mut self) {
        self.0.iter_mut().for_each(|fate| fate.fought = None);
    }

    pub fn captives(&self, captor: Faction) -> impl Iterator<Item = Leader> {
        let skipped = if captor == Faction::Harkonnen { 0 } else { Leader::COUNT };
        Leader::all_from(skipped).filter(move |&leader| self[leader].captor == Some(captor))
    }

    pub fn dead(&self, faction: Faction) -> impl Iterator<Item = Leader> {
        self.roster(faction).filter(|&leader| self[leader].dead)
    }

    /// The faction's own leaders that it could field in a territory (9.5).
    pub fn own_for(&self, faction: Faction, territory: Territory) -> impl Iterator<Item = Leader> {
        self.at_home(faction).filter(move |&leader| self[leader].may_fight_in(territory))
    }
}

impl State {
    /// The lowest number of deaths among a faction's leaders, once that lets it revive one (7.2, 7.3).
    pub fn revival_round(&self, faction: Faction) -> Option<u8> {
        let fates = Leader::of(faction).map(|leader| self.leaders[leader]);
        let mut counts: List<u8, 6> =
            fates.filter(|fate| fate.captor.is_none() && fate.master.is_none()).map(|fate| fate.deaths).collect();
        counts.sort_unstable();
        // 28.7: the dead Duke stands in for the leader who has died least.
        let duke = self.leaders[Leader::DUKE];
        if let Some(least) = counts.first_mut().filter(|_| duke.dead && duke.master == Some(faction)) {
            *least = duke.deaths.max(*least);
        }
        counts.into_iter().min().filter(|&deaths| deaths > 0)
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
