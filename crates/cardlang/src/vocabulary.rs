//! The game's plain nouns, shared by cards and the engine.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// Declares an enum whose variants are spelled in snake case in card source and in JSON.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        #[expect(missing_docs, reason = "each is a word of the rules")]
        pub enum $name { $($(#[$note])* $variant),+ }

        impl $name {
            /// The word for it in card source.
            pub fn word(self) -> &'static str {
                self.into()
            }
        }
    };
}
pub(crate) use words;

words! {
    /// One of the two players.
    Side { Corp, Runner }
}

impl Side {
    /// In seat order: the Corp first.
    pub const BOTH: [Self; 2] = [Self::Corp, Self::Runner];

    /// The opponent.
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Corp => Self::Runner,
            Self::Runner => Self::Corp,
        }
    }

    /// "Corp" or "Runner".
    pub fn name(self) -> &'static str {
        match self {
            Self::Corp => "Corp",
            Self::Runner => "Runner",
        }
    }
}

words! {
    /// The type that is printed on a card (2.15).
    CardType { Identity, Agenda, Asset, Ice, Operation, Upgrade, Event, Hardware, Program, Resource }
}

impl CardType {
    /// Whether cards of this type are played (8.6.1).
    pub fn is_played(self) -> bool {
        matches!(self, Self::Operation | Self::Event)
    }

    /// Whether cards of this type are installed (8.5.1).
    pub fn is_installed(self) -> bool {
        !self.is_played() && self != Self::Identity
    }

    /// Whether cards of this type can be rezzed (8.1.1).
    pub fn is_rezzed(self) -> bool {
        matches!(self, Self::Asset | Self::Ice | Self::Upgrade)
    }
}

words! {
    /// A card's faction. Each side has a neutral one of its own.
    Faction {
        HaasBioroid, Jinteki, Nbn, WeylandConsortium, NeutralCorp,
        Anarch, Criminal, Shaper, Adam, Apex, SunnyLebeau, NeutralRunner,
    }
}

impl Faction {
    pub(crate) fn side(self) -> Side {
        if self <= Self::NeutralCorp { Side::Corp } else { Side::Runner }
    }
}

words! {
    /// Where a card can be (4.1.1).
    Zone { Rd, Stack, Hq, Grip, Archives, Heap, CorpScored, RunnerScored, Play, SetAside, Removed, Outside }
}

impl Zone {
    /// R&D or the stack.
    #[inline]
    pub fn deck(side: Side) -> Self {
        [Self::Rd, Self::Stack][side as usize]
    }

    /// HQ or the grip.
    #[inline]
    pub fn hand(side: Side) -> Self {
        [Self::Hq, Self::Grip][side as usize]
    }

    /// Archives or the heap.
    #[inline]
    pub fn discard(side: Side) -> Self {
        [Self::Archives, Self::Heap][side as usize]
    }

    /// The side's score area.
    #[inline]
    pub fn scored(side: Side) -> Self {
        [Self::CorpScored, Self::RunnerScored][side as usize]
    }

    /// Whether it is R&D or the stack.
    pub fn is_deck(self) -> bool {
        matches!(self, Self::Rd | Self::Stack)
    }

    /// Whether it is HQ or the grip.
    pub fn is_hand(self) -> bool {
        matches!(self, Self::Hq | Self::Grip)
    }

    /// Whether it is a score area.
    pub fn is_scored(self) -> bool {
        matches!(self, Self::CorpScored | Self::RunnerScored)
    }

    /// The zone as it is named in a sentence: "R&D", "the grip".
    pub fn name(self) -> &'static str {
        match self {
            Self::Rd => "R&D",
            Self::Stack => "the stack",
            Self::Hq => "HQ",
            Self::Grip => "the grip",
            Self::Archives => "Archives",
            Self::Heap => "the heap",
            Self::CorpScored => "the Corp's score area",
            Self::RunnerScored => "the Runner's score area",
            Self::Play => "the play area",
            Self::SetAside => "the set-aside zone",
            Self::Removed => "the removed-from-game zone",
            Self::Outside => "the pile outside the game",
        }
    }
}

/// A set of zones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zones(u16);

#[expect(missing_docs, reason = "they are those of any set")]
impl Zones {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Zone::VARIANTS.len()) - 1);

    #[inline]
    pub fn contains(self, zone: Zone) -> bool {
        self.0 >> zone as u16 & 1 != 0
    }

    #[must_use]
    pub fn with(self, zone: Zone) -> Self {
        Self(self.0 | 1 << zone as u16)
    }

    #[must_use]
    pub fn without(self, zone: Zone) -> Self {
        Self(self.0 & !(1 << zone as u16))
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Zone> {
        Zone::VARIANTS.iter().copied().filter(move |&zone| self.contains(zone))
    }
}

words! {
    /// What a card can host besides other cards (1.9.5).
    Counter { Advancement, Virus, Power, Agenda, Credit, BadPublicity }
}

impl Counter {
    /// The length of a table with a place for each kind.
    pub const KINDS: usize = Self::VARIANTS.len();
}

words! {
    /// What a player gains and loses. Tags are always the Runner's, and bad publicity the Corp's.
    Token { Credits, Clicks, Tags, BadPublicity }
}

words! {
    /// A kind of damage (10.4).
    Damage { Net, Meat, Core }
}

words! {
    /// The timing structure under way, as a duration, a usage limit or a stretch of history. Only a duration can
    /// reach to the end of a later turn.
    Period { Encounter, Breach, Run, Turn, NextCorpTurn, NextRunnerTurn }
}

words! {
    /// A value that abilities can set, raise or lower. The first three are a card's, and the rest a player's.
    Stat { Strength, Points, Requirement, Memory, MaxHand, Link, AllottedClicks, StartingHand, PointsToWin }
}

impl Period {
    /// The side whose next turn it is, if it is not a period under way.
    pub fn next_turn_of(self) -> Option<Side> {
        match self {
            Self::NextCorpTurn => Some(Side::Corp),
            Self::NextRunnerTurn => Some(Side::Runner),
            Self::Encounter | Self::Breach | Self::Run | Self::Turn => None,
        }
    }
}
