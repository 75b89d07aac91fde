//! A number of force tokens, by type.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// Some forces of one faction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Forces {
    /// See [`Faction::ordinary_name`](crate::Faction::ordinary_name).
    pub ordinary: u8,
    /// See [`Faction::elite_name`](crate::Faction::elite_name).
    pub elite: u8,
}

impl Forces {
    /// No forces of either kind.
    pub const NONE: Self = Self::new(0, 0);

    /// So many of each kind.
    pub const fn new(ordinary: u8, elite: u8) -> Self {
        Self { ordinary, elite }
    }

    /// How many tokens they are, whatever their strength.
    #[inline]
    pub fn count(self) -> u8 {
        self.ordinary.saturating_add(self.elite)
    }

    /// Whether they are [`Forces::NONE`].
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn covers(self, part: Self) -> bool {
        self.ordinary >= part.ordinary && self.elite >= part.elite
    }

    /// Every selection from these forces, the empty one first.
    #[inline]
    pub(crate) fn selections(self) -> impl Iterator<Item = Self> {
        (0..=self.elite).flat_map(move |elite| (0..=self.ordinary).map(move |ordinary| Self { ordinary, elite }))
    }
}

impl Add for Forces {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.ordinary.saturating_add(other.ordinary), self.elite.saturating_add(other.elite))
    }
}

/// Stops at none. The invariants notice if that ever makes a force appear.
impl Sub for Forces {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.ordinary.saturating_sub(other.ordinary), self.elite.saturating_sub(other.elite))
    }
}

impl AddAssign for Forces {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Forces {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl std::iter::Sum for Forces {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, Add::add)
    }
}
