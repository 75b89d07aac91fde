//! Expressions: pure questions about the game, one type for each kind of answer.

#![expect(missing_docs, reason = "docs/card-language.md describes the variants and fields")]

use serde::{Deserialize, Serialize};

use crate::{CardType, Counter, History, Pattern, Side, Subtype, Zone};

/// A name bound by `let`, or a choice that an instruction makes. Numbered within one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Var(pub u8);

impl Var {
    /// Cards use the numbers below this; the engine keeps the rest for itself.
    pub const LIMIT: u8 = 200;
}

/// A whole number that is worked out when it is needed.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Number {
    Literal(i32),
    Var(Var),
    /// The value chosen for X in the cost that was paid (1.16.2c-d), else what an ability defines it as, else 0.
    X,
    Sum(Box<[Number; 2]>),
    Difference(Box<[Number; 2]>),
    Product(Box<[Number; 2]>),
    /// Rounded down, and 0 if the divisor is.
    Quotient(Box<[Number; 2]>),
    /// The first number if the condition holds, else the second.
    If(Box<Condition>, Box<[Number; 2]>),
    /// A figure of a card, added up if there are several.
    Of(Box<Cards>, CardFigure),
    Player(Side, PlayerFigure),
    Count(Box<Cards>),
    /// How many matching events there were.
    Times(Box<History>),
    /// A figure of the subjects of the matching events, added up.
    Total(Box<History>, CardFigure),
    /// The amount of the event that the ability answers. For a score or steal, the advancement counters it had.
    EventAmount,
    /// The higher of the two scores (1.17.1a).
    Threat,
    Tally(Tally),
}

/// A number that the rules work out as some procedure goes along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    /// The two totals of the ability's latest trace (10.8.5).
    TraceStrength,
    LinkStrength,
    /// The clicks spent this turn on the latest action, each time that it was taken (1.16.4d).
    ActionClicks,
    /// The most clicks spent this turn on any one other action.
    OtherActionClicks,
    /// The advancement counters that the scored agenda had past its requirement (10.13.2).
    Excess,
    /// The actions taken this turn, and how many different ones they are (5.2.5).
    Actions,
    DifferentActions,
    /// The random access limit of the breach under way (7.3.5).
    AccessLimit,
}

/// A number that a card has. Unless it is named as printed, it is the present value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardFigure {
    Counters(Counter),
    Strength,
    Points,
    Requirement,
    /// The play, install or rez cost on the card; 0 for X or none.
    PrintedCost,
    PrintedPoints,
    /// Where ice is in its server, with 1 for the innermost (6.2.3).
    Position,
    /// Which copy of itself an identity is, from 1 (1.5.2).
    Copy,
    /// How many subroutines it has.
    Subroutines,
}

/// A number that a player has at present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerFigure {
    Credits,
    Clicks,
    Tags,
    BadPublicity,
    Points,
    Link,
    MaxHand,
    FreeMemory,
    CoreDamage,
}

/// How the left of two numbers stands to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

impl Comparison {
    /// Whether `left` stands so to `right`.
    #[inline]
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::More => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

/// A test of the game, or inside a filter a test of one card or server.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    Compare(Box<[Number; 2]>, Comparison),
    Odd(Box<Number>),
    /// There is at least one such card. `A is F` is `Exists(Filter(A, F))`.
    Exists(Box<Cards>),
    /// Inside a card filter: the card under test has this trait.
    It(Trait),
    /// Inside a card filter: the card under test is one of these.
    Among(Box<Cards>),
    /// Inside a card filter: the card under test has the type of one of these.
    SameType(Box<Cards>),
    /// Inside a card filter: the card under test has the faction of one of these.
    SameFaction(Box<Cards>),
    /// Inside a card filter: the card under test is a copy of one of these (2.1.4).
    SameName(Box<Cards>),
    /// The two sets have a server in common.
    Overlap(Box<[Servers; 2]>),
    Happened(Box<History>),
    /// A run, an encounter or a breach is under way whose beginning matches this pattern.
    During(Box<Pattern>),
    /// A subroutine of one of these cards is resolving (9.1.2b).
    Resolving(Box<Cards>),
    Turn(Side),
    /// The active player is in their action phase.
    ActionPhase,
}

/// Something true or false of one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Trait {
    Type(CardType),
    Subtype(Subtype),
    Side(Side),
    In(Zone),
    Installed,
    Rezzed,
    Unrezzed,
    Faceup,
    Facedown,
    Active,
    Advanceable,
    Unique,
    /// An identity with its reverse side up.
    Flipped,
    /// It was installed during this turn.
    New,
    /// It is not the ability's own card.
    Other,
    /// It has the title held by this binding.
    Named(Var),
    /// It has the subtype held by this binding.
    ChosenSubtype(Var),
    /// It has the type held by this binding.
    ChosenType(Var),
    HasTrashCost,
    /// Trashing it is part of the cost of one of its paid abilities (1.19.4).
    HasTrashAbility,
    /// It is the outermost ice protecting its server.
    Outermost,
    AdvancedThisTurn,
}

/// A set of cards that is worked out when it is needed.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Cards {
    /// The ability's own card.
    This,
    /// Inside a card filter: the card under test.
    It,
    Var(Var),
    /// The subject of the event that the ability answers.
    EventCard,
    /// The subjects of all the events of the batch that the ability answers.
    EventCards,
    /// The cards given up for the latest cost of this ability, or for playing its card.
    GivenUp,
    /// The subjects of the matching events, each once.
    Subjects(Box<History>),
    /// The subject of the latest matching event.
    Latest(Box<History>),
    Encountered,
    Approached,
    Accessed,
    /// The cards set aside by the draw under way, of the player who drew (8.4.2a).
    Drawn,
    Installed,
    Zone(Zone),
    /// The top cards of a side's deck.
    Top(Side, Box<Number>),
    /// The top cards of a side's deck, down to the first that passes a filter.
    TopThrough(Side, Box<Condition>),
    Identity(Side),
    Host(Box<Cards>),
    Hosted(Box<Cards>),
    Protecting(Box<Servers>),
    Root(Box<Servers>),
    Union(Vec<Cards>),
    Filter(Box<Cards>, Box<Condition>),
}

impl Cards {
    /// Whether the size of the set can depend on more than public facts, so that an offer based on it must be made
    /// whether or not it can be taken.
    pub fn is_secret(&self) -> bool {
        match self {
            Self::Filter(cards, _) => cards.reaches_hidden(),
            Self::Union(parts) => parts.iter().any(Self::is_secret),
            _ => false,
        }
    }

    fn reaches_hidden(&self) -> bool {
        match self {
            Self::Zone(zone) => zone.is_deck() || zone.is_hand() || *zone == Zone::Archives,
            Self::Top(..) | Self::TopThrough(..) | Self::Drawn => true,
            Self::Filter(cards, _) => cards.reaches_hidden(),
            Self::Union(parts) => parts.iter().any(Self::reaches_hidden),
            _ => false,
        }
    }
}

/// A set of servers that is worked out when it is needed.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Servers {
    Hq,
    Rd,
    Archives,
    Central,
    Remote,
    All,
    /// The server of the run under way, or of the one that has just ended.
    Attacked,
    Mark,
    /// Inside a server filter: the server under test.
    It,
    Var(Var),
    /// The server of the event that the ability answers.
    EventServer,
    /// The servers that these cards are in or protect (4.6.6i-k).
    Of(Box<Cards>),
    Union(Vec<Servers>),
    Filter(Box<Servers>, Box<Condition>),
}
