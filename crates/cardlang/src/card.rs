//! A card: its printed figures and its abilities.

use serde::{Deserialize, Serialize};

use crate::{AbilityId, CardType, Comparison, Faction, Side, Subtype};

/// A card's place in a [`Library`](crate::Library). The order is that of the cards' ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId {
    /// Its index in [`Library::cards`](crate::Library::cards).
    pub card: u16,
}

/// A play, install or rez cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum PrintedCost {
    Credits(i32),
    X,
}

/// The pools of cards that decks are built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Pool {
    Gateway,
    Startup,
    Standard,
    Eternal,
}

/// The decks in which an alliance card costs no influence (2.14.3).
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Alliance {
    pub allies: Allies,
    /// `AtLeast` or `AtMost`.
    pub comparison: Comparison,
    pub count: i32,
}

/// The cards of a deck that an alliance counts.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "docs/card-language.md describes them")]
pub enum Allies {
    All,
    /// That faction's cards, other than alliance cards.
    Faction(Faction),
    Type(CardType),
    Titled(String),
}

/// The cards that a player brings, outside the game, for the sake of one card (1.5.3a, 1.5.4a).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "docs/card-language.md describes them")]
pub enum Extras {
    Identities,
    Subtype(Subtype),
}

/// How an identity changes the rules of deck construction (1.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "docs/card-language.md describes them")]
pub enum DeckRule {
    /// 1.4.1a.
    StarterOnly,
    /// At most 1 copy of each card.
    Singleton,
    /// Up to this many different agendas of each other faction.
    ForeignAgendas(u32),
    Without(Faction),
    /// The first copy of each card of this type uses no influence.
    FirstCopyFree(CardType),
}

/// A card as its source gives it.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the others are the printed figures")]
pub struct Card {
    /// NetrunnerDB's id, for a published card.
    pub id: String,
    pub title: String,
    pub card_type: CardType,
    pub faction: Faction,
    /// In printed order.
    pub subtypes: Vec<Subtype>,
    pub pools: Vec<Pool>,
    pub unique: bool,
    /// The most copies that a deck may hold.
    pub deck_limit: u32,
    /// `None` if no other faction's deck may hold it (1.4.4).
    pub influence: Option<u32>,
    pub alliance: Option<Alliance>,
    pub brings: Option<Extras>,
    pub cost: Option<PrintedCost>,
    pub trash_cost: Option<i32>,
    pub strength: Option<i32>,
    /// Its strength is printed as X, which is 0 unless an ability defines it (9.12.2e).
    pub strength_is_x: bool,
    /// A program's memory cost, or a Runner identity's memory limit.
    pub memory: Option<i32>,
    pub requirement: Option<i32>,
    /// Its advancement requirement is printed as X, which is 0 unless an ability sets it.
    pub requirement_is_x: bool,
    pub points: Option<i32>,
    pub link: Option<i32>,
    pub minimum_deck: Option<u32>,
    /// `None` on an identity with no limit.
    pub influence_limit: Option<u32>,
    pub deck_rules: Vec<DeckRule>,
    /// The printed abilities, in printed order.
    pub abilities: Vec<AbilityId>,
    /// The card's own source, from `card` to its closing brace.
    pub source: String,
}

impl Card {
    /// That of its faction.
    #[inline]
    pub fn side(&self) -> Side {
        self.faction.side()
    }

    /// The printed cost where it is not being paid: 0 for X or none (1.16.2d).
    #[inline]
    pub fn printed_cost(&self) -> i32 {
        match self.cost {
            Some(PrintedCost::Credits(credits)) => credits,
            _ => 0,
        }
    }
}
