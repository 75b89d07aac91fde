//! Questions about the board. Every answer is public.

use super::State;
use crate::{Faction, Factions, Location, Locations, Territories, Territory};

impl State {
    #[inline]
    pub fn stormy(&self) -> Locations {
        let under = Location::under(self.storm);
        // 22.6.
        match self.ixians.gate {
            Some(gate) if under.contains(gate) => under | Territory::MOBILE_STRONGHOLD.locations(),
            _ => under,
        }
    }

    /// The printed five, and the Ixians' if they play.
    #[inline]
    pub fn strongholds(&self) -> Territories {
        let mobile = self.seated.contains(Faction::Ixians).then_some(Territory::MOBILE_STRONGHOLD);
        Territory::STRONGHOLDS.into_iter().chain(mobile).collect()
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
        // 28.4: two who cohabit count as one.
        let mut others = self.seated.without(faction);
        if let Some(ally) = self.cohabitant(Faction::Ecaz) {
            others = others.without(Faction::Ecaz).without(ally);
            if self.cohabitant(faction).is_none() {
                once = self[Faction::Ecaz].occupied() | self[ally].occupied();
            }
        }
        for other in others.iter() {
            twice |= once & self[other].occupied();
            once |= self[other].occupied();
        }
        twice & self.strongholds()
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
        let ally = self[faction].ally.filter(|_| self.cohabitant(faction).is_none());
        ally.map_or(Territories::NONE, |ally| self[ally].occupied().without(Territory::POLAR_SINK))
    }

    /// Whether the storm would kill forces in this location.
    pub fn is_exposed(&self, location: Location) -> bool {
        !location.territory().is_sheltered(self.wall_stands)
    }
}
