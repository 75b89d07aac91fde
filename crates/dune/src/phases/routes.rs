//! Where forces can go, and at what price (8.2 to 8.5, 19.1, 19.2, 19.4, 20.2 to 20.4).

use crate::frame::{Verdict, require};
use crate::state::State;
use crate::{Faction, Forces, Ground, Location, Locations, Mark, Territories, Territory, Way};

/// The price of shipping to a territory (8.2).
pub(crate) fn fare(territory: Territory, count: u8, halved: bool) -> u16 {
    let full = u16::from(count) * if territory.ground() == Ground::Stronghold { 1 } else { 2 };
    if halved { full.div_ceil(2) } else { full }
}

impl State {
    /// Whether a faction has this way of travelling on its turn, wherever it might lead.
    pub fn may_travel(&self, faction: Faction, way: Way) -> Verdict {
        let turn = self.shipping.turn_of(faction);
        let (guild, guilds_ally) = (faction == Faction::Guild, self.are_allied(faction, Faction::Guild));
        let transport = || require(!turn.no_transport, "14.2", "a Karama has stopped the Guild's special shipments");
        match way {
            Way::Ship if faction.sheet().off_planet => Ok(()),
            Way::Ship => {
                require(guilds_ally, "20.4", "only the Guild's ally can pay to ship from the desert").and(transport())
            }
            Way::Rally => require(!faction.sheet().off_planet, "19.1", "your reserve is off the planet"),
            Way::Cross => {
                require(guild || guilds_ally, "20.3", "only the Guild and its ally cross-ship").and(transport())
            }
            Way::Retreat => require(guild, "20.3", "only the Guild ships back to reserve").and(transport()),
            Way::March => {
                require(!self.marked(Mark::NoMove(faction)), "25.5", "Baliset has stopped your moves for this phase")?;
                require(turn.moves > 0, "8.1", "you have no move left")
            }
            Way::NoField => require(self.may_use_no_field(faction), "26.6", "you have no No-Field to ship with"),
            // The token that grants it has been checked.
            Way::Envoy | Way::Transfer | Way::Sneak => Ok(()),
            Way::Ride => require(faction == Faction::Fremen, "19.4", "only the Fremen ride worms"),
        }
    }

    #[inline]
    pub fn has_guild_rate(&self, faction: Faction) -> bool {
        let favoured = faction == Faction::Guild || self.are_allied(faction, Faction::Guild);
        favoured && !self.shipping.turn_of(faction).full_price
    }

    /// The Karama rate is for shipments from reserve (14.3).
    #[inline]
    pub fn has_karama_rate(&self, faction: Faction, way: Way) -> bool {
        matches!(way, Way::Ship | Way::NoField) && self.shipping.turn_of(faction).rate.is_some()
    }

    #[inline]
    pub fn price(&self, faction: Faction, way: Way, to: Option<Territory>, count: u8) -> u16 {
        match (way, to) {
            (Way::Ship | Way::Cross | Way::NoField, Some(to)) => {
                let count = if way == Way::NoField { 1 } else { count };
                fare(to, count, self.has_guild_rate(faction) || self.has_karama_rate(faction, way))
            }
            (Way::Retreat, _) => u16::from(count).div_ceil(2),
            _ => 0,
        }
    }

    /// The range that owes nothing to an ability that a move could rest on (8.4, 25.5, 27.6).
    pub fn plain_range(&self, faction: Faction) -> u8 {
        let range = if self.has_ornithopters(faction) || self.flies_far() { 3 } else { 1 };
        range + self.extra_range(faction)
    }

    /// That of some forces which move together (19.2, 22.4).
    pub fn range(&self, faction: Faction, forces: Forces) -> u8 {
        let with_elites = if forces.elite > 0 { faction.sheet().elites.range } else { 1 };
        let own = if faction == Faction::Fremen { 2 } else { with_elites };
        let least = if self.shipping.turn_of(faction).short_move { 1 } else { own };
        self.plain_range(faction).max(least)
    }

    /// Where the forces in a location could march in `range` territories.
    pub fn marches(&self, faction: Faction, from: Location, range: u8) -> Locations {
        // 17.7: advisors ignore the occupancy limit.
        let advising = self[faction].advisors.contains(from.territory());
        let full = if advising { Territories::NONE } else { self.full_for(faction) };
        let closed = self.stormy() | (full - self[faction].advisors).without(from.territory()).locations();
        from.reach_with(self.ixians.gate, range, closed, full.locations()).without(from)
    }

    /// Where forces can go in any way but a march, whatever the price.
    pub fn landing_places(&self, faction: Faction, way: Way) -> Locations {
        let open =
            (Location::everywhere() | self.own_landing(faction, way)) - self.barren_to(way) - self.barred_to(faction);
        match way {
            // 19.9.
            Way::Rally if self.is_advanced() => open & Location::rally_points(),
            Way::Rally => (open & Location::rally_points()) - self.stormy(),
            Way::Ride | Way::Transfer => open - self.stormy() - self.held_by_ally(faction).locations(),
            _ => open - self.stormy(),
        }
    }
}
