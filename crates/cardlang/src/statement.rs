//! What abilities do, as the tree that the source describes.

#![expect(missing_docs, reason = "docs/card-language.md describes the variants and fields")]

use serde::{Deserialize, Serialize};

use crate::{
    AbilityId, CardType, Cards, Condition, Cost, Counter, Damage, EventKind, Number, Period, Servers, Side, Stat,
    Subtype, Token, Var,
};

/// Statements that are carried out in order.
pub type Block = Vec<Statement>;

/// Where a statement has a `who`, `None` means the ability's controller (1.14.5).
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// One instruction in the rules' sense: targets, an interrupt window, the effects, a checkpoint (9.11).
    Instruction(Vec<Effect>),
    /// Fixes a value. It is not an instruction.
    Let {
        var: Var,
        value: Binding,
    },
    If {
        condition: Condition,
        then: Block,
        otherwise: Block,
    },
    May {
        who: Option<Side>,
        then: Block,
        otherwise: Block,
    },
    /// A nested cost, with one or more ways to pay it (1.16.11).
    Pay {
        who: Option<Side>,
        ways: Vec<Cost>,
        paid: Block,
        unpaid: Block,
        /// It must be paid if it can be.
        forced: bool,
    },
    /// Resolve one mode, then more if the chooser likes, up to `most` (9.12.6). `taken` notes those resolved.
    Modes {
        who: Option<Side>,
        most: Number,
        modes: Vec<Block>,
        taken: Var,
        /// Only a mode that can be resolved in full can be chosen (9.12.3c).
        forced: bool,
        /// The chooser cannot stop short of `most`.
        exact: bool,
    },
    /// `left` counts the rounds to go (9.12.4b).
    Repeat {
        times: Number,
        body: Block,
        left: Var,
    },
    /// Resolves the ability again from its beginning (9.12.4a).
    Again,
    /// `result` is 1 if the trace succeeded (10.8).
    Trace {
        base: Number,
        success: Block,
        failure: Block,
        result: Var,
    },
    /// `result` is 1 if the bids differed (10.14.6).
    Psi {
        differ: Block,
        matched: Block,
        result: Var,
    },
}

/// What a `let` fixes.
#[derive(Clone, Debug, PartialEq)]
pub enum Binding {
    Number(Number),
    Cards(Cards),
    Servers(Servers),
}

/// One thing that an instruction does.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Who carries it out and makes its choices; `None` is the ability's controller.
    pub who: Option<Side>,
    pub verb: Verb,
    /// Receives what was chosen or found, or the cards really affected.
    pub result: Option<Var>,
    /// 9.3.3g.
    pub unpreventable: bool,
}

/// The cards that an effect acts on: all of a set, or some chosen from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub cards: Cards,
    pub pick: Option<Pick>,
}

/// How some cards are chosen from a set.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub quantity: Quantity,
    /// Holds the chosen cards.
    pub var: Var,
    /// No two of them have the same name (2.1.5).
    pub distinct: bool,
}

/// How many of a set are chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    /// That many, or as many as there are (1.15.2e).
    Exactly(Number),
    UpTo(Number),
    Any,
    Random(Number),
}

/// Where `add` puts cards. Hands and decks are those of the cards' owners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Hand,
    DeckTop,
    DeckBottom,
    /// Into the deck, which is then shuffled.
    DeckShuffled,
    Scored(Side),
    Removed,
}

/// Which costs an effect ignores (1.16.5).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Waiver {
    #[default]
    None,
    /// The play, install or rez cost, and no additional cost (1.16.5a).
    Inherent,
    Credits,
    All,
}

/// How an effect changes the price of what it installs, plays or rezzes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    pub waiver: Waiver,
    pub discount: Option<Number>,
    /// A played card is removed from the game after it resolves, and not trashed (8.6.6d).
    pub then_remove: bool,
    /// It is part of a forced choice, so no additional cost can be declined (9.12.3e).
    pub obliged: bool,
}

/// Where an effect says that a card must be installed.
#[derive(Clone, Debug, PartialEq)]
pub enum Site {
    Anywhere,
    In(Servers),
    /// In or protecting a server that the install creates.
    NewRemote,
    /// On one of the cards of the first entry whose filter, if it has one, the card passes (1.13.6b).
    On(Vec<(Cards, Option<Condition>)>),
    /// Directly inward from this ice (6.2.2c).
    InwardFrom(Cards),
    /// Where the ice was that the cost of this ability trashed (6.2.2e).
    Vacated,
}

/// Where in a server's row a new position is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Outermost,
    /// 6.2.2b.
    Innermost,
    /// Wherever the Corp chooses (6.2.2d).
    Any,
}

/// Where subroutines go among those that the ice has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    Before,
    After,
    /// Wherever the Corp chooses (9.8.2c).
    Anywhere,
}

/// What an install effect puts where, and on what terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Install {
    pub card: Target,
    pub site: Site,
    pub depth: Depth,
    /// For an install-and-rez, a waiver covers both steps and a discount is a total for the two (1.16.2f).
    pub terms: Terms,
    /// A Runner card, installed facedown (8.1.4).
    pub facedown: bool,
    pub and_rez: bool,
    /// Only a card that can also be rezzed may be chosen (1.2.3).
    pub if_able: bool,
}

/// How long lingering abilities last: until the first of these ends them (9.10).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lifetime {
    pub period: Option<Period>,
    /// They end once one has met its condition (9.6.13c).
    pub once: bool,
    /// They end when their source stops being active (9.10.3).
    pub while_active: bool,
}

/// Whose value is changed.
#[derive(Clone, Debug, PartialEq)]
pub enum Holder {
    Cards(Cards),
    Player(Side),
}

/// What an effect does.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum Verb {
    Gain(Token, Number),
    Lose(Token, Number),
    Place {
        counter: Counter,
        amount: Number,
        on: Target,
        load: bool,
    },
    Remove {
        counter: Counter,
        amount: Number,
        from: Target,
    },
    /// Moves hosted credits or bad publicity to the player (1.10.4a).
    Take {
        counter: Counter,
        amount: Number,
        from: Target,
    },
    MoveCounters {
        counter: Counter,
        amount: Number,
        from: Target,
        to: Target,
    },
    Advance(Target),
    /// 10.10.1.
    Charge(Target),
    Purge,
    /// With `both`, the two players draw in one batch (8.4.4). With `up_to`, each first says how many (8.4.4a).
    Draw {
        amount: Number,
        both: bool,
        up_to: bool,
    },
    Damage(Damage, Number),
    Sabotage(Number),

    Trash(Target),
    Add(Target, Destination),
    /// Converts a card and adds it to a score area (10.1.3).
    AddAsAgenda {
        card: Target,
        side: Side,
        points: Number,
    },
    Host {
        card: Target,
        on: Target,
        facedown: bool,
    },
    /// Converts this card to a condition counter with these abilities (10.1.4).
    HostAsCondition {
        on: Target,
        abilities: Vec<AbilityId>,
    },
    Look(Target),
    Reveal(Target),
    Expose(Target),
    /// Sets the found cards aside and shuffles a searched deck (8.7). The target always has a pick, from one zone.
    Search(Target),
    Shuffle(Side),
    /// Arranges the top cards of a deck (8.3.3).
    ArrangeDeck(Side, Number),
    /// Sets cards aside until the ability has resolved (4.8.6).
    PutAside {
        cards: Target,
        facedown: bool,
    },
    /// Arranges set-aside cards, and returns them to the top of their deck (8.3.3b).
    ArrangeAside(Cards),
    /// Moves installed ice to a new position protecting a server (6.2.2).
    MoveIce {
        ice: Target,
        innermost: bool,
        server: Servers,
    },
    /// Moves an installed upgrade to the root of another of these servers.
    MoveUpgrade {
        card: Target,
        to: Servers,
    },
    /// Arranges the ice protecting a server (8.3.2).
    ArrangeIce(Servers),
    /// With no second target, the first one holds both cards.
    Swap(Target, Option<Target>),
    /// Scores an agenda outside the windows for that, if all else allows it (1.17.3).
    Score(Target),
    /// Steals an agenda, at no cost.
    Steal(Target),
    Forfeit(Target),
    Install(Install),
    Play(Target, Terms),
    Rez(Target, Terms),
    Derez(Target),
    TurnFaceup(Target),
    TurnFacedown(Target),
    /// Turns the controller's identity over.
    Flip,
    /// Exchanges the controller's identity for one from outside the game (1.5.4b).
    SwitchIdentity(Target),
    /// Secretly makes the controller's identity one of this many copies of itself (1.5.2).
    SetCopy(Number),

    /// `linked` abilities last for the run (9.11.5).
    Run {
        servers: Servers,
        linked: Vec<AbilityId>,
        /// Additional costs to run are ignored.
        free: bool,
    },
    EndRun,
    JackOut,
    /// Moves the Runner to the outermost position of a server (6.2.8b).
    Redirect(Servers),
    /// Moves the Runner to a piece of ice, to approach it or to encounter it (6.2.8a).
    MoveRunner {
        ice: Target,
        encounter: bool,
    },
    /// Changes the attacked server, and nothing else about the run (6.1.2d).
    Attack(Servers),
    /// A forced encounter (6.5.9).
    Encounter(Target),
    Bypass,
    /// Breaks subroutines of the encountered ice, which must be among `ice`. `Quantity::Any` is any number but 0.
    Break {
        quantity: Quantity,
        ice: Cards,
        var: Var,
        /// Holds a subroutine that is not to be broken (9.8.6b).
        spared: Option<Var>,
    },
    Breach(Servers),
    /// Several cards are accessed one at a time (7.1.9).
    Access(Target),
    /// Accesses this many cards in a server, with no breach (7.1.10).
    AccessIn(Number, Servers),
    /// The Runner must trash the accessed card if they can, by any means or by its trash cost (7.1.5c-d).
    MustTrash {
        by_trash_cost: bool,
    },
    /// Raises the random access limit of the breach that is beginning (7.3.5b).
    AccessMore(Number),
    IdentifyMark,

    // Choices that only bind the effect's result. They join the instruction that follows (9.11.4c).
    Choose(Target),
    ChooseServer(Servers),
    ChooseSubroutine(Cards),
    /// Names a card of this side.
    ChooseName(Side),
    /// Names a number in this range.
    ChooseNumber(i32, Number),
    ChooseType(Vec<CardType>),
    /// Names one of these subtypes. `of` is the card type that they are all the subtypes of, if so (2.16.6).
    ChooseSubtype {
        among: Vec<Subtype>,
        of: Option<CardType>,
    },

    /// Resolves the subroutine that this binding holds.
    ResolveSubroutine(Var),
    /// Makes pending the abilities that a card has for when it is scored, installed or encountered (9.6.14d).
    Retrigger(EventKind, Target),
    /// The ice gains a copy of each of its subroutines (9.8.2a).
    CopySubroutines {
        ice: Cards,
        period: Period,
    },
    /// The ice gains the subroutines of other ice (9.8.2c-d).
    GainSubroutines {
        ice: Cards,
        from: Cards,
        placing: Placing,
        period: Period,
    },
    /// Changes a value by a fixed amount for a while.
    Modify {
        holder: Holder,
        stat: Stat,
        amount: Number,
        period: Period,
    },
    /// Creates lingering static or delayed conditional abilities, which see the bindings made so far.
    Linger {
        lifetime: Lifetime,
        abilities: Vec<AbilityId>,
    },
    EndActionPhase,
    /// The controller takes an action at once. With `different`, one that they have not taken this turn (5.2.5b).
    TakeAction {
        different: bool,
        click_less: bool,
    },
    Win,

    // Edits to the imminent effect, for interrupts and replacements only.
    /// `None` prevents all of it (9.9.7b).
    Prevent(Option<Number>),
    Increase(Number),
    Reduce(Number),
    SetAmount(Number),
    /// The card that is about to move arrives with these counters.
    ArriveWith(Counter, Number),
    /// Resolves this ability, of kind `Substitute`, in place of the effect.
    Instead(AbilityId),
}

impl Verb {
    /// The verb's targets in the order in which they are announced. What a search finds is no target (1.15.1a).
    pub fn targets(&self) -> [Option<&Target>; 2] {
        match self {
            Self::Host { card, on, .. } => [Some(card), Some(on)],
            Self::MoveCounters { from, to, .. } => [Some(from), Some(to)],
            Self::Swap(first, second) => [Some(first), second.as_ref()],
            Self::Place { on: target, .. }
            | Self::Remove { from: target, .. }
            | Self::Take { from: target, .. }
            | Self::AddAsAgenda { card: target, .. }
            | Self::HostAsCondition { on: target, .. }
            | Self::Install(Install { card: target, .. })
            | Self::Advance(target)
            | Self::Charge(target)
            | Self::PutAside { cards: target, .. }
            | Self::MoveIce { ice: target, .. }
            | Self::MoveRunner { ice: target, .. }
            | Self::SwitchIdentity(target)
            | Self::Retrigger(_, target)
            | Self::Trash(target)
            | Self::Add(target, _)
            | Self::Look(target)
            | Self::Reveal(target)
            | Self::Expose(target)
            | Self::Forfeit(target)
            | Self::Score(target)
            | Self::Steal(target)
            | Self::MoveUpgrade { card: target, .. }
            | Self::Play(target, _)
            | Self::Rez(target, _)
            | Self::Derez(target)
            | Self::TurnFaceup(target)
            | Self::TurnFacedown(target)
            | Self::Encounter(target)
            | Self::Access(target)
            | Self::Choose(target) => [Some(target), None],
            _ => [None, None],
        }
    }

    /// Whether it only makes a choice, and so does not end an instruction (9.11.4c).
    pub fn only_chooses(&self) -> bool {
        matches!(
            self,
            Self::Choose(_)
                | Self::ChooseServer(_)
                | Self::ChooseSubroutine(_)
                | Self::ChooseName(_)
                | Self::ChooseNumber(..)
                | Self::ChooseType(_)
                | Self::ChooseSubtype { .. }
        )
    }
}
