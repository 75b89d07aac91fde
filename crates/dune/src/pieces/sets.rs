//! Sets of pieces as bit masks. They are saved as lists.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Faction, Location, Territory};

macro_rules! set {
    ($set:ident of $item:ident in $bits:ty) => {
        #[doc = concat!("A set of [`", stringify!($item), "`]s. It iterates in their order.")]
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $set($bits);

        #[expect(missing_docs, reason = "they are those of any set")]
        impl $set {
            pub const NONE: Self = Self(0);

            #[inline]
            pub fn only(item: $item) -> Self {
                Self(1 << item.index())
            }

            #[inline]
            pub fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 != 0
            }

            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            #[inline]
            pub fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            #[inline]
            pub fn insert(&mut self, item: $item) {
                *self |= Self::only(item);
            }

            #[inline]
            pub fn remove(&mut self, item: $item) {
                *self = self.without(item);
            }

            #[inline]
            #[must_use]
            pub fn without(self, item: $item) -> Self {
                self - Self::only(item)
            }

            #[inline]
            pub fn first(self) -> Option<$item> {
                (self.0 != 0).then(|| $item::at(self.0.trailing_zeros() as usize))
            }

            #[inline]
            pub fn iter(self) -> impl Iterator<Item = $item> + Clone {
                let mut left = self;
                std::iter::from_fn(move || {
                    let item = left.first()?;
                    left.0 &= left.0 - 1;
                    Some(item)
                })
            }
        }

        impl BitOr for $set {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $set {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl BitAnd for $set {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl FromIterator<$item> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::NONE, |set, item| set | Self::only(item))
            }
        }

        impl std::fmt::Debug for $set {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_set().entries(self.iter()).finish()
            }
        }

        impl Serialize for $set {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter())
            }
        }

        impl<'de> Deserialize<'de> for $set {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(Vec::<$item>::deserialize(deserializer)?.into_iter().collect())
            }
        }
    };
}

set!(Factions of Faction in u16);
set!(Territories of Territory in u64);
set!(Locations of Location in u128);

impl Factions {
    /// Whether any of them comes from an expansion.
    #[inline]
    pub fn has_expansion(self) -> bool {
        self.0 >> Faction::COUNT != 0
    }
}

impl Territories {
    /// Every sector of each of them.
    pub fn locations(self) -> Locations {
        self.iter().fold(Locations::NONE, |all, territory| all | territory.locations())
    }
}
