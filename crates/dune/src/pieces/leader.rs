//! The leaders. A traitor card is the leader that it names.

use std::fmt;
use std::str::FromStr;

use super::{Faction, stored_by_id};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leader(u8);

const PER_FACTION: usize = 5;

/// Names and strengths, in the order of [`Faction::ALL`].
static DISCS: [[(&str, u8); PER_FACTION]; Faction::COUNT] = [
    [("Thufir Hawat", 5), ("Lady Jessica", 5), ("Gurney Halleck", 4), ("Duncan Idaho", 2), ("Dr. Wellington Yueh", 1)],
    [("Alia", 5), ("Margot Lady Fenring", 5), ("Mother Ramallo", 5), ("Princess Irulan", 5), ("Wanna Yueh", 5)],
    [("Hasimir Fenring", 6), ("Captain Aramsham", 5), ("Caid", 3), ("Burseg", 3), ("Bashar", 2)],
    [("Stilgar", 7), ("Chani", 6), ("Otheym", 5), ("Shadout Mapes", 3), ("Jamis", 2)],
    [("Staban Tuek", 5), ("Master Bewt", 3), ("Esmar Tuek", 3), ("Soo-Soo Sook", 2), ("Guild Representative", 1)],
    [("Feyd-Rautha", 6), ("Beast Rabban", 4), ("Piter de Vries", 3), ("Captain Iakin Nefud", 2), ("Umman Kudu", 1)],
];

impl Leader {
    pub const COUNT: usize = PER_FACTION * Faction::COUNT;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn of(faction: Faction) -> impl Iterator<Item = Self> + Clone {
        let first = (faction.index() * PER_FACTION) as u8;
        (first..first + PER_FACTION as u8).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The faction that the leader was born to, whoever holds them.
    pub fn faction(self) -> Faction {
        Faction::ALL[self.index() / PER_FACTION]
    }

    pub fn strength(self) -> u8 {
        self.disc().1
    }

    pub fn id(self) -> String {
        self.disc().0.to_lowercase().replace('.', "").replace([' ', '-'], "_")
    }

    fn disc(self) -> (&'static str, u8) {
        DISCS[self.index() / PER_FACTION][self.index() % PER_FACTION]
    }
}

impl fmt::Display for Leader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.disc().0)
    }
}

impl FromStr for Leader {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        Self::all().find(|leader| leader.id() == id).ok_or_else(|| format!("there is no leader `{id}`"))
    }
}

stored_by_id!(Leader);
