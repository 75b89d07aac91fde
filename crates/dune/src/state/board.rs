//! Questions about the board. Every answer is public.

use super::State;
use crate::{Faction, Factions, Location, Locations, Territories, Territory};

impl State {
    #[inline]
    pub fn stormy(&self) -> Locations {
        Location::under(self.storm)
    }

    /// Those with any force in the territory, advisors included.
    #[inline]
    pub fn present_in(&self, territory: Territory) -> Factions {
        self.seated.iter().filter(|&faction| self[faction].present().contains(territory)).collect()
    }

    #[inline]
    pub fn occupants(&self, territory: Territory) -> Factions {
        self.seated.iter().filter(|&faction| self[faction].occupied().contains(territory)).collect()
    }

    /// The strongholds that two other factions occupy (1.7).
    #[inline]
    pub fn full_for(&self, faction: Faction) -> Territories {
        let (mut once, mut twice) = (Territories::NONE, Territories::NONE);
        for other in self.seated.without(faction).iter() {
            twice |= once & self[other].occupied();
            once |= self[other].occupied();
        }
        twice & Territory::STRONGHOLDS.into_iter().collect()
    }

    /// Where the faction's forces cannot arrive for the occupancy limit. Forces that join advisors are advisors (17.8).
    #[inline]
    pub fn barred_to(&self, faction: Faction) -> Locations {
        (self.full_for(faction) - self[faction].advisors).locations()
    }

    /// 8.4, 10.1.
    #[inline]
    pub fn has_ornithopters(&self, faction: Faction) -> bool {
        let occupied = self[faction].occupied();
        occupied.contains(Territory::ARRAKEEN) || occupied.contains(Territory::CARTHAG)
    }

    /// Where the faction may not stand because its ally does (8.6, 8.7).
    pub fn held_by_ally(&self, faction: Faction) -> Territories {
        self[faction].ally.map_or(Territories::NONE, |ally| self[ally].occupied().without(Territory::POLAR_SINK))
    }

    /// Whether the storm would kill forces in this location.
    pub fn is_exposed(&self, location: Location) -> bool {
        !location.territory().is_sheltered(self.wall_stands)
    }
}
