//! The parts of a view that are handles in Rust, and are spelled out in JSON.

use std::fmt;
use std::ops::Deref;

use rulebound_cardlang::{AbilityDef, AbilityId, CardDef, Counter, Library, describe};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use strum::VariantArray;

/// A card's printed face. In JSON, its id and title.
#[derive(Clone, Copy, Debug)]
pub struct Face<'a>(pub &'a CardDef);

/// An ability. In JSON and in text, its generated wording.
#[derive(Clone, Copy)]
pub struct AbilityView<'a> {
    pub(super) library: &'a Library,
    /// Its place in [`View::library`](super::View::library).
    pub id: AbilityId,
}

/// The counters on a card.
#[derive(Clone, Copy, Debug)]
pub struct Counters(pub(super) [i16; Counter::KINDS]);

impl Deref for Face<'_> {
    type Target = CardDef;

    fn deref(&self) -> &CardDef {
        self.0
    }
}

impl Serialize for Face<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut face = serializer.serialize_struct("Face", 2)?;
        face.serialize_field("id", &self.id)?;
        face.serialize_field("title", &self.title)?;
        face.end()
    }
}

impl Deref for AbilityView<'_> {
    type Target = AbilityDef;

    fn deref(&self) -> &AbilityDef {
        &self.library[self.id]
    }
}

impl fmt::Display for AbilityView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe::ability_text(self.library, self.id))
    }
}

impl fmt::Debug for AbilityView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for AbilityView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Counters {
    /// 0 if there are none.
    pub fn get(&self, counter: Counter) -> i32 {
        self.0[counter as usize].into()
    }

    /// The kinds that there are any of.
    pub fn iter(&self) -> impl Iterator<Item = (Counter, i32)> {
        Counter::VARIANTS.iter().map(|&counter| (counter, self.get(counter))).filter(|&(_, count)| count != 0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

impl Serialize for Counters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
