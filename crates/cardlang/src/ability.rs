//! Abilities, their costs, and the declarations of static ones.

#![expect(missing_docs, reason = "docs/card-language.md describes the variants and fields")]

use serde::{Deserialize, Serialize};

use crate::{
    Block, Cards, Condition, Counter, Damage, EventKind, Holder, Number, Pattern, Period, Servers, Side, Stat, Subtype,
    Token, Var, Zone,
};

/// An ability's place in a [`Library`](crate::Library).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AbilityId {
    /// Its index in [`Library::abilities`](crate::Library::abilities).
    pub ability: u16,
}

/// An ability as its source gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    pub kind: AbilityKind,
    /// A static ability applies, a paid one can be used, and a trigger is met, only while this holds (9.6.5c).
    pub guard: Option<Condition>,
    /// Who controls it, if not its card's owner (1.14.4b).
    pub user: Option<Side>,
    /// It can be used once in each turn, run or breach (9.3.6g).
    pub limit: Option<Period>,
    /// 9.12.5.
    pub persistent: bool,
    /// It is active while its card is in this zone, and only then (9.1.8b).
    pub zone: Option<Zone>,
    /// The card has it only once it has been converted to an agenda (10.1.3).
    pub converted: bool,
    /// It breaks subroutines or speaks of the encountered ice, so as a paid ability it needs an encounter (9.5.6).
    pub needs_encounter: bool,
    /// Its effects speak of hosted cards or counters, so a cost that moves its card sets those aside (9.5.5).
    pub uses_hosted: bool,
    pub body: Block,
}

/// When and how an ability applies.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum AbilityKind {
    Static(Vec<Declaration>),
    Paid {
        cost: Cost,
        timing: Timing,
    },
    /// A conditional ability. Either all its patterns are `would`, which makes it an interrupt, or none is.
    On(Vec<Pattern>),
    /// A conditional ability with a static condition (9.6.7).
    When(Condition),
    /// A replacement effect, which edits an imminent effect before any interrupt can (9.9.9b). Its pattern is `would`.
    Replace(Pattern),
    Play,
    Subroutine,
    /// The instructions that a replacement effect puts in the place of others.
    Substitute,
}

/// When a paid ability can be used (9.5.2).
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Timing {
    Window,
    /// Its cost begins with a click.
    Action,
    /// An icebreaker's, on ice of this subtype or on any (3.9.5).
    Interface(Option<Subtype>),
    Access,
    /// While an effect that matches one of these `would` patterns is imminent.
    Interrupt(Vec<Pattern>),
}

/// Everything in it is paid at once (1.16.10b).
pub type Cost = Vec<CostPart>;

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum CostPart {
    /// With `only`, from no source but cards that pass that filter. `Number::X` is chosen by the payer.
    Credits {
        amount: Number,
        only: Option<Condition>,
    },
    /// Takes credits off this cost while the condition holds.
    Discount {
        amount: Number,
        condition: Condition,
    },
    SpendClicks(Number),
    LoseClicks(Number),
    /// Counters hosted on the ability's own card.
    Counters(Counter, Number),
    /// Counters from any of these cards, in any mix.
    CountersFrom {
        counter: Counter,
        amount: Number,
        from: Cards,
    },
    TakeBadPublicity(Number),
    /// Moves the Corp's bad publicity onto the ability's own card.
    StoreBadPublicity(Number),
    TakeTags(Number),
    RemoveTags(Number),
    /// 1.14.3a.
    RemoveBadPublicity(Number),
    Damage(Damage, Number),
    /// Gives up `count` of these cards, chosen by the payer or at random.
    Cards {
        fate: Fate,
        count: Number,
        from: Cards,
        random: bool,
    },
}

/// What becomes of the cards that pay a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Trash,
    Forfeit,
    RemoveFromGame,
    Derez,
    Reveal,
    RevealAndTrash,
    AddToHand,
    AddToDeckBottom,
    ShuffleIn,
    TurnFacedown,
    /// To the payer's score area, as an agenda worth this many points (10.1.3).
    AddAsAgenda(i32),
}

/// How an ability changes a value or a price (9.12.1a).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Set,
    Raise,
    Lower,
}

/// A change to one of the game's procedures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Procedure {
    /// 5.5.4d.
    SkipDiscard(Side),
    /// 7.3.4b.
    CorpChoosesAccess,
    /// 7.4.7b.
    AccessFromBottom,
    /// 9.8.7d.
    RunnerOrdersSubroutines,
    /// The Corp may install agendas faceup, and they stay inactive (3.2.3).
    FaceupAgendas,
}

/// One thing that a static ability says, for as long as it is active.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Declaration {
    Modify {
        holder: Holder,
        stat: Stat,
        change: Change,
        amount: Number,
    },
    /// Memory that only programs which pass the filter can use (1.20.4).
    ReservedMemory {
        amount: Number,
        only: Condition,
    },
    /// The cards gain an ability that is not a subroutine.
    Grant {
        cards: Cards,
        ability: AbilityId,
    },
    /// The cards lose their abilities. With `but_subroutines` they keep their printed subroutines and can gain nothing.
    Blank {
        cards: Cards,
        but_subroutines: bool,
    },
    /// The cards gain or lose a subtype (9.12.1b).
    Subtype {
        cards: Cards,
        subtype: Subtype,
        gained: bool,
    },
    /// The cards gain the subtype that a binding holds.
    ChosenSubtype {
        cards: Cards,
        var: Var,
    },
    /// This card gains the printed abilities of those cards.
    GainText(Cards),
    /// This card gains the subtypes of those cards.
    GainSubtypesOf(Cards),
    /// The ice loses its last `count` printed subroutines (9.8.2b).
    LoseSubroutines {
        ice: Cards,
        count: Number,
    },
    /// The ice gains `count` copies of a subroutine, before or after its others (9.8.3).
    Subroutines {
        ice: Cards,
        count: Number,
        before: bool,
        subroutine: AbilityId,
    },
    Forbid(Pattern),
    /// At most this many breaks in one encounter can match the pattern.
    BreakLimit {
        most: Number,
        pattern: Pattern,
    },
    /// The controller's action must be a basic one that does one of these, if that is possible (9.12.3).
    RequiredAction(Vec<Pattern>),
    /// Their owner can play or install these cards as if they were in their hand.
    AsIfInHand(Cards),
    /// Before this card is uninstalled, its hosted credits or bad publicity go to its controller.
    Releases(Counter),
    /// `change` is `Raise` or `Lower` (1.16.2a).
    Price {
        pattern: Pattern,
        change: Change,
        amount: Number,
        /// The amount is in clicks, and not credits.
        clicks: bool,
    },
    /// With more than one way to pay it, the payer chooses.
    Additional {
        pattern: Pattern,
        ways: Vec<Cost>,
    },
    /// Hosted credits can pay for what these patterns match, or for anything if there are none (1.10.4).
    Spendable(Vec<Pattern>),
    /// Hosted credits count as being in the credit pool.
    Pooled,
    /// Counters that count, and that cannot be moved, removed or spent (1.9.4).
    ConsideredCounters {
        cards: Cards,
        counter: Counter,
        amount: Number,
    },
    /// The same, for tags or bad publicity.
    ConsideredTokens(Token, Number),
    /// This card's counters are considered to be on those cards too, and can pay their costs.
    Shares(Counter, Cards),
    /// Lingering increases to these cards' strength last at least for the turn or the run (9.10.5).
    ProlongBoosts(Cards, Period),
    /// 4.6.8f.
    RemoteLimit(Number),
    /// What X means on this card (9.12.2e).
    DefineX(Number),
    /// The controller sees the grip and picks the first `count` cards, or all, that such damage trashes (10.4.3a).
    SelectsDamage {
        pattern: Pattern,
        count: Option<Number>,
        optional: bool,
    },
    Procedure(Procedure),
    /// 1.10.5.
    Recurring(Number),
    /// Any number of cards, or up to `capacity`, that pass the filter can be installed on this one (1.13.6a).
    Hosts {
        capacity: Option<Number>,
        only: Condition,
        /// What is taken off their install cost.
        discount: Option<Number>,
    },

    // Restrictions on the card itself, which apply even while it is inactive (9.1.8c-f).
    /// Giving up one of these cards pays for some credits of this card's play, install or rez cost (1.16.2e).
    PartPayment {
        fate: Fate,
        from: Cards,
        credits: Number,
    },
    Advanceable,
    /// The card is revealed for as long as it is being accessed (1.21.7).
    RevealedOnAccess,
    /// The card is installed faceup, and is active while it is installed (3.2.3a).
    InstallFaceup,
    /// While its server is attacked, the ice can be rezzed whenever an asset could be.
    RezEarly,
    /// The card can be played, rezzed or scored, or a Runner card installed, only if this holds.
    Require(Condition),
    /// The card can be installed only on one of these (1.13.6c).
    InstallOn(Cards),
    /// The card can be only in one of these servers (8.5.12).
    OnlyIn(Servers),
    /// The most that X can be in the card's cost.
    LimitX(Number),
    /// The played card stays in play until one of these events (8.6.6c).
    Stays(Vec<Pattern>),
}

impl Declaration {
    /// Whether it is about its own card and applies while that card is inactive (9.1.8c-f).
    pub fn is_restriction(&self) -> bool {
        match self {
            Self::Forbid(pattern) | Self::Price { pattern, .. } | Self::Additional { pattern, .. } => {
                use EventKind::{Install, Play, Rez, Score, Steal};
                pattern.own && matches!(pattern.kind, Install | Play | Rez | Score | Steal)
            }
            Self::Modify { holder: Holder::Cards(Cards::This), stat: Stat::Requirement, .. }
            | Self::PartPayment { .. }
            | Self::Advanceable
            | Self::RevealedOnAccess
            | Self::InstallFaceup
            | Self::RezEarly
            | Self::Require(_)
            | Self::InstallOn(_)
            | Self::OnlyIn(_)
            | Self::LimitX(_)
            | Self::Stays(_) => true,
            _ => false,
        }
    }
}
