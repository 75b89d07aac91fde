//! The factions and the figures on their sheets.

use std::fmt;
use std::str::FromStr;

use super::{Territory, stored_by_id};

/// It displays as its name, and parses from its [id](Faction::id).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Faction {
    #[default]
    Atreides,
    BeneGesserit,
    Emperor,
    Fremen,
    Guild,
    Harkonnen,
    Ixians,
    Tleilaxu,
    Choam,
    Richese,
    Ecaz,
    Moritani,
}

pub(crate) struct Sheet {
    id: &'static str,
    name: &'static str,
    pub spice: u16,
    /// Forces that start in a fixed place.
    pub garrison: Option<(Territory, u8)>,
    pub elites: Elites,
    /// What one of its other forces is called, and whether it is worth half in battle whatever is paid (22.3).
    ordinary: &'static str,
    pub half_strength: bool,
    pub free_revivals: u8,
    pub hand_limit: usize,
    pub first_cards: usize,
    pub traitors: usize,
    pub off_planet: bool,
}

pub(crate) struct Elites {
    /// How many of the 20 forces they are.
    pub count: u8,
    name: &'static str,
    /// The Basic game has them too.
    pub in_basic: bool,
    pub revival_price: u16,
    /// Only one is revived in a turn.
    pub scarce: bool,
    /// The least spice that one carries, and the least range of forces that move with one.
    pub load: u16,
    pub range: u8,
}

const NO_ELITES: Elites =
    Elites { count: 0, name: "elite", in_basic: false, revival_price: 2, scarce: true, load: 2, range: 1 };
const CYBORGS: Elites =
    Elites { count: 7, name: "Cyborg", in_basic: true, revival_price: 3, scarce: false, load: 3, range: 2 };

const PLAIN: Sheet = Sheet {
    id: "",
    name: "",
    spice: 10,
    garrison: None,
    elites: NO_ELITES,
    ordinary: "force",
    half_strength: false,
    free_revivals: 1,
    hand_limit: 4,
    first_cards: 1,
    traitors: 1,
    off_planet: true,
};

static SHEETS: [Sheet; Faction::EVERY.len()] = [
    Sheet { id: "atreides", name: "Atreides", garrison: Some((Territory::ARRAKEEN, 10)), free_revivals: 2, ..PLAIN },
    Sheet { id: "bene-gesserit", name: "Bene Gesserit", spice: 5, ..PLAIN },
    Sheet { id: "emperor", name: "Emperor", elites: Elites { count: 5, name: "Sardaukar", ..NO_ELITES }, ..PLAIN },
    Sheet {
        id: "fremen",
        name: "Fremen",
        spice: 3,
        elites: Elites { count: 3, name: "Fedaykin", ..NO_ELITES },
        free_revivals: 3,
        off_planet: false,
        ..PLAIN
    },
    Sheet { id: "guild", name: "Guild", spice: 5, garrison: Some((Territory::TUEKS_SIETCH, 5)), ..PLAIN },
    Sheet {
        id: "harkonnen",
        name: "Harkonnen",
        garrison: Some((Territory::CARTHAG, 10)),
        free_revivals: 2,
        hand_limit: 8,
        first_cards: 2,
        traitors: 4,
        ..PLAIN
    },
    Sheet { id: "ixians", name: "Ixians", elites: CYBORGS, ordinary: "Suboid", half_strength: true, ..PLAIN },
    Sheet { id: "tleilaxu", name: "Tleilaxu", spice: 5, free_revivals: 2, traitors: 0, ..PLAIN },
    Sheet { id: "choam", name: "CHOAM", spice: 2, free_revivals: 0, hand_limit: 5, ..PLAIN },
    Sheet {
        id: "richese",
        name: "Richese",
        spice: 5,
        elites: Elites { count: 0, name: "No-Field", ..NO_ELITES },
        free_revivals: 2,
        ..PLAIN
    },
    Sheet { id: "ecaz", name: "Ecaz", spice: 12, free_revivals: 2, ..PLAIN },
    Sheet { id: "moritani", name: "Moritani", spice: 12, free_revivals: 2, ..PLAIN },
];

impl Faction {
    /// How many factions the base game has, which is also as many as a table seats.
    pub const COUNT: usize = 6;
    /// Those of the base game.
    pub const ALL: [Self; Self::COUNT] =
        [Self::Atreides, Self::BeneGesserit, Self::Emperor, Self::Fremen, Self::Guild, Self::Harkonnen];
    /// Those that the three expansions add.
    pub const EXPANSIONS: [Self; 6] =
        [Self::Ixians, Self::Tleilaxu, Self::Choam, Self::Richese, Self::Ecaz, Self::Moritani];
    /// Those of the base game, and then those of the expansions.
    pub const EVERY: [Self; 12] = {
        let ([a, b, c, d, e, f], [g, h, i, j, k, l]) = (Self::ALL, Self::EXPANSIONS);
        [a, b, c, d, e, f, g, h, i, j, k, l]
    };
    /// Each faction's forces, elites included (1.4).
    pub const FORCES: u8 = 20;

    /// Its place in [`Faction::EVERY`], which is not its seat.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub(super) fn at(index: usize) -> Self {
        Self::EVERY[index]
    }

    /// Its name as a seat, such as `bene-gesserit`.
    pub fn id(self) -> &'static str {
        self.sheet().id
    }

    /// The most treachery cards that its sheet lets it hold.
    pub fn hand_limit(self) -> usize {
        self.sheet().hand_limit
    }

    /// What one of its other forces is called.
    pub fn ordinary_name(self) -> &'static str {
        self.sheet().ordinary
    }

    /// What its elite forces are called.
    pub fn elite_name(self) -> &'static str {
        self.sheet().elites.name
    }

    #[inline]
    pub(crate) fn sheet(self) -> &'static Sheet {
        &SHEETS[self.index()]
    }
}

impl fmt::Display for Faction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.sheet().name)
    }
}

impl FromStr for Faction {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let known = || Self::EVERY.map(Self::id).join(", ");
        let found = Self::EVERY.into_iter().find(|faction| faction.id() == id);
        found.ok_or_else(|| format!("there is no faction `{id}`; the factions are {}", known()))
    }
}

stored_by_id!(Faction);
