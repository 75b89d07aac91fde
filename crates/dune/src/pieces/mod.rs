//! The contents of the box.

mod card;
mod faction;
mod forces;
mod leader;
mod map;
mod sets;

pub use card::{Card, Class, SpiceCard};
pub use faction::Faction;
pub use forces::Forces;
pub use leader::Leader;
pub use map::{Ground, Location, Territory};
pub use sets::{Factions, Locations, Territories};

/// Saves a piece as its `id()`, and reads it back through `FromStr`, so that no stored number can be out of range.
macro_rules! stored_by_id {
    ($piece:ty) => {
        impl serde::Serialize for $piece {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.id())
            }
        }

        impl<'de> serde::Deserialize<'de> for $piece {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl std::fmt::Debug for $piece {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(&self.id())
            }
        }
    };
}
use stored_by_id;
