//! Territories, their sectors and their borders.

mod source;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use self::source::{MAP, Region};
use super::{Locations, Territories, stored_by_id};

/// A territory of the map. It displays as its name, and parses from its [id](Territory::id).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Territory(u8);

/// One sector of one territory (1.4).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location(u8);

/// The kind of a territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Ground {
    Sand,
    Rock,
    Stronghold,
    Sink,
}

#[expect(missing_docs, reason = "each is as it is printed")]
impl Territory {
    pub const ARRAKEEN: Self = Self(0);
    pub const CARTHAG: Self = Self(5);
    pub const FALSE_WALL_SOUTH: Self = Self(12);
    pub const FALSE_WALL_WEST: Self = Self(13);
    pub const HABBANYA_SIETCH: Self = Self(18);
    pub const POLAR_SINK: Self = Self(27);
    pub const SHIELD_WALL: Self = Self(31);
    pub const SIETCH_TABR: Self = Self(32);
    pub const TUEKS_SIETCH: Self = Self(39);
    pub const IMPERIAL_BASIN: Self = Self(22);
    /// The Ixians' stronghold. It is not printed on the board, and so is in neither `STRONGHOLDS` nor `all`.
    pub const MOBILE_STRONGHOLD: Self = Self(42);
    /// The five that are printed on the board.
    pub const STRONGHOLDS: [Self; 5] =
        [Self::ARRAKEEN, Self::CARTHAG, Self::HABBANYA_SIETCH, Self::SIETCH_TABR, Self::TUEKS_SIETCH];
}

impl Territory {
    /// Those that are printed on the board.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::MOBILE_STRONGHOLD.index()).map(Self::at)
    }

    pub(crate) fn sand() -> impl Iterator<Item = Self> {
        Self::all().filter(|territory| territory.ground() == Ground::Sand)
    }

    /// Its place in [`Territory::all`]. The mobile stronghold comes after those.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// Its name in records, such as `sietch_tabr`.
    pub fn id(self) -> &'static str {
        self.region().id
    }

    /// What kind of territory it is.
    #[inline]
    pub fn ground(self) -> Ground {
        self.region().ground
    }

    /// One for each sector that it lies in.
    #[inline]
    pub fn locations(self) -> Locations {
        self.region().locations
    }

    /// Its first location: for a stronghold or the Polar Sink, the only one.
    #[inline]
    pub fn site(self) -> Location {
        self.locations().first().unwrap_or_default()
    }

    /// Where its spice card puts spice, and how much.
    pub fn blow(self) -> Option<(Location, u16)> {
        self.region().blow
    }

    /// Whether the storm spares forces here (3.5).
    pub fn is_sheltered(self, wall_stands: bool) -> bool {
        if self.region().walled { wall_stands } else { self.ground() != Ground::Sand }
    }

    #[inline]
    fn region(self) -> &'static Region {
        &MAP.regions[self.index()]
    }
}

impl Location {
    /// The storm's sectors are numbered from 1 to this.
    pub const SECTORS: u8 = 18;

    /// Every location that is printed on the board.
    pub fn everywhere() -> Locations {
        MAP.everywhere
    }

    /// Where the Fremen can bring their reserves (19.1).
    pub fn rally_points() -> Locations {
        MAP.rally
    }

    /// The locations under a storm in this sector. There are none for 0, which is a storm not yet placed.
    #[inline]
    pub fn under(sector: u8) -> Locations {
        MAP.sectors.get(usize::from(sector)).filter(|_| sector != 0).copied().unwrap_or_default()
    }

    /// A small number that no other location has.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// Its name in records: its territory's id, a colon and its sector.
    pub fn id(self) -> String {
        format!("{}:{}", self.territory().id(), self.sector())
    }

    /// The territory that it is a part of.
    #[inline]
    pub fn territory(self) -> Territory {
        MAP.spots[self.index()].territory
    }

    /// 0 for the Polar Sink.
    #[inline]
    pub fn sector(self) -> u8 {
        MAP.spots[self.index()].sector
    }

    /// The locations next to it.
    #[inline]
    pub fn borders(self) -> Locations {
        MAP.spots[self.index()].borders
    }

    /// The part of its territory that can be reached from here without touching `closed`.
    #[inline]
    pub(crate) fn linked(self, closed: Locations) -> Locations {
        let whole = self.territory().locations();
        if (whole & closed).is_empty() {
            return whole;
        }
        let (mut linked, mut fresh) = (Locations::NONE, Locations::only(self) - closed);
        while !fresh.is_empty() {
            linked |= fresh;
            fresh = (fresh.borders() & whole) - closed - linked;
        }
        linked
    }

    /// Where a path from here can end, if it crosses at most `range` borders and never touches `closed` (8.3). It may
    /// end in `dead_ends`, but not go on from there.
    pub fn reach(self, range: u8, closed: Locations, dead_ends: Locations) -> Locations {
        self.reach_with(None, range, closed, dead_ends)
    }

    /// The same, on a map where the mobile stronghold points at `gate`.
    pub fn reach_with(self, gate: Option<Self>, range: u8, closed: Locations, dead_ends: Locations) -> Locations {
        let bridge =
            gate.map_or(Locations::NONE, |gate| Territory::MOBILE_STRONGHOLD.locations() | Locations::only(gate));
        let mut reached = self.linked(closed);
        let mut frontier = reached;
        for _ in 0..range {
            let across = if (frontier & bridge).is_empty() { Locations::NONE } else { bridge };
            let mut entered = (frontier.borders() | across) - closed - reached;
            frontier = Locations::NONE;
            while let Some(location) = entered.first() {
                frontier |= location.linked(closed);
                entered = entered - frontier;
            }
            reached |= frontier;
            frontier = frontier - dead_ends;
        }
        reached
    }
}

impl Locations {
    #[must_use]
    pub(crate) fn borders(self) -> Self {
        self.iter().fold(Self::NONE, |all, location| all | location.borders())
    }

    pub(crate) fn territories(self) -> Territories {
        self.iter().map(Location::territory).collect()
    }
}

impl fmt::Display for Territory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.region().name)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.territory() {
            territory if territory.locations().len() == 1 => write!(formatter, "{territory}"),
            territory => write!(formatter, "{territory} (sector {})", self.sector()),
        }
    }
}

impl FromStr for Territory {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let mut known = Self::all().chain([Self::MOBILE_STRONGHOLD]);
        known.find(|territory| territory.id() == id).ok_or_else(|| format!("there is no territory `{id}`"))
    }
}

impl FromStr for Location {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        MAP.find(id).ok_or_else(|| format!("there is no location `{id}`"))
    }
}

stored_by_id!(Territory);
stored_by_id!(Location);
