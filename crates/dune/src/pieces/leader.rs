//! The leaders. A traitor card is the leader that it names.

use std::fmt;
use std::str::FromStr;

use super::{Faction, stored_by_id};

/// A leader's disc. It displays as the leader's name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leader(u8);

const PER_FACTION: usize = 5;

/// Names and strengths, in the order of [`Faction::EVERY`].
static DISCS: [[(&str, u8); PER_FACTION]; Faction::EVERY.len()] = [
    [("Thufir Hawat", 5), ("Lady Jessica", 5), ("Gurney Halleck", 4), ("Duncan Idaho", 2), ("Dr. Wellington Yueh", 1)],
    [("Alia", 5), ("Margot Lady Fenring", 5), ("Mother Ramallo", 5), ("Princess Irulan", 5), ("Wanna Yueh", 5)],
    [("Hasimir Fenring", 6), ("Captain Aramsham", 5), ("Caid", 3), ("Burseg", 3), ("Bashar", 2)],
    [("Stilgar", 7), ("Chani", 6), ("Otheym", 5), ("Shadout Mapes", 3), ("Jamis", 2)],
    [("Staban Tuek", 5), ("Master Bewt", 3), ("Esmar Tuek", 3), ("Soo-Soo Sook", 2), ("Guild Representative", 1)],
    [("Feyd-Rautha", 6), ("Beast Rabban", 4), ("Piter de Vries", 3), ("Captain Iakin Nefud", 2), ("Umman Kudu", 1)],
    [("C'tair Pilru", 5), ("Tessia Vernius", 5), ("Dominic Vernius", 4), ("Kailea Vernius", 2), ("Cammar Pilru", 1)],
    [("Zoal", 0), ("Hidar Fen Ajidica", 4), ("Master Zaaf", 3), ("Wykk", 2), ("Blin", 1)],
    [("Lady Jalma", 4), ("Frankos Aru", 4), ("Duke Verdun", 3), ("Rajiv Londine", 3), ("Viscount Tull", 2)],
    [("Premier Ein Calimar", 5), ("Lady Helena", 4), ("Flinto Kinnis", 3), ("Talis Balt", 2), ("Haloa Rund", 2)],
    [("Sanya Ecaz", 4), ("Whitmore Bludd", 4), ("Rivvy Dinari", 3), ("Ilesa Ecaz", 3), ("Bindikk Narvi", 2)],
    [("Lupino Ord", 5), ("Hiih Resser", 4), ("Grieu Kronos", 4), ("Trin Kronos", 2), ("Vando Terboli", 1)],
];

impl Leader {
    /// Every [`Leader::index`] is below this.
    pub const COUNT: usize = PER_FACTION * Faction::EVERY.len() + 2;
    /// He has the strength of whoever he faces (23.3), and none of his own.
    pub const ZOAL: Self = Self((Faction::Tleilaxu as usize * PER_FACTION) as u8);
    /// CHOAM's Auditor, who is outside its five (25.10).
    pub const AUDITOR: Self = Self(Self::COUNT as u8 - 2);
    /// Duke Vidal, who is outside every faction's five (28.7).
    pub const DUKE: Self = Self(Self::COUNT as u8 - 1);

    /// Those of the expansions too.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::all_from(0)
    }

    pub(crate) fn all_from(index: usize) -> impl Iterator<Item = Self> {
        (index as u8..Self::COUNT as u8).map(Self)
    }

    /// The faction's own five.
    pub fn of(faction: Faction) -> impl Iterator<Item = Self> + Clone {
        let first = (faction.index() * PER_FACTION) as u8;
        (first..first + PER_FACTION as u8).map(Self)
    }

    /// Its place in [`Leader::all`].
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The faction that the leader was born to, whoever holds them.
    pub fn faction(self) -> Faction {
        match self {
            Self::AUDITOR => Faction::Choam,
            Self::DUKE => Faction::Ecaz,
            _ => Faction::EVERY[self.index() / PER_FACTION],
        }
    }

    /// As it is printed.
    pub fn strength(self) -> u8 {
        self.disc().1
    }

    /// The strength that counts outside a battle.
    pub fn worth(self) -> u16 {
        if self == Self::ZOAL { 3 } else { self.strength().into() }
    }

    /// The strength in a battle, which differs from the printed one only for [`Leader::ZOAL`].
    pub fn strength_against(self, opponent: Option<Self>) -> u8 {
        if self == Self::ZOAL { opponent.map_or(0, Self::strength) } else { self.strength() }
    }

    pub(crate) fn is_one_of_five(self) -> bool {
        self < Self::AUDITOR
    }

    /// Its name in records, such as `duncan_idaho`.
    pub fn id(self) -> String {
        self.disc().0.to_lowercase().replace(['.', '\''], "").replace([' ', '-'], "_")
    }

    fn disc(self) -> (&'static str, u8) {
        match self {
            Self::AUDITOR => ("Auditor", 2),
            Self::DUKE => ("Duke Prad Vidal", 6),
            _ => DISCS[self.index() / PER_FACTION][self.index() % PER_FACTION],
        }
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
