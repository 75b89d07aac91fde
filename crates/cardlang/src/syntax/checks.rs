//! Rules that well-formed phrases must also keep.

use super::error::{Fault, Parsed, Span, ensure};
use super::limits;
use super::patterns::Usage;
use super::values::Type;
use crate::{
    Cards, EventKind, EventKinds, Holder, Install, Number, Pattern, Pick, PlayerFigure, Quantity, Side, Stat, Target,
    Verb,
};

pub const NO_EVENT: &str = "`event` means something only in an ability that answers one, after its patterns";

pub fn alternatives(count: usize, what: &str, span: Span) -> Parsed<()> {
    ensure(count <= limits::ALTERNATIVES, span, format_args!("there can be at most {} {what}", limits::ALTERNATIVES))
}

pub fn pattern(pattern: &Pattern, usage: Usage, span: Span) -> Parsed<()> {
    let among = |kinds: EventKinds, fault: &str| {
        ensure(kinds.contains(pattern.kind), span, format_args!("`{}` {fault}", pattern.kind.word()))
    };
    if pattern.would {
        let allowed = matches!(usage, Usage::Trigger | Usage::Imminent | Usage::History);
        ensure(allowed, span, "`would` belongs in a trigger or in history")?;
        among(EventKind::INTERRUPTIBLE, "cannot be interrupted or replaced")?;
    }
    let batched = usage == Usage::Trigger && !pattern.would;
    ensure(batched || pattern.batch.is_none(), span, "`batch` belongs in a trigger that is no interrupt")?;
    ensure(
        pattern.would || pattern.kind != EventKind::EncounterAbility,
        span,
        "only an interrupt sees `encounter_ability`",
    )?;
    match usage {
        Usage::Forbid => among(EventKind::FORBIDDABLE, "cannot be forbidden"),
        Usage::Payment => among(EventKind::PAID_FOR, "is not paid for"),
        Usage::During => among(
            EventKinds::of(&[EventKind::Run, EventKind::Encounter, EventKind::Breach]),
            "does not last: use `run`, `encounter` or `breach`",
        ),
        Usage::Damage => among(EventKinds::of(&[EventKind::Damage]), "is not damage"),
        Usage::Break => among(EventKinds::of(&[EventKind::Break]), "is not a break"),
        Usage::Action => among(
            EventKinds::of(&[EventKind::Play, EventKind::Install, EventKind::Run]),
            "is not `play`, `install` or `run`",
        ),
        Usage::Trigger | Usage::Imminent | Usage::History | Usage::Stays => Ok(()),
    }
}

pub fn stat(holder: &Holder, stat: Stat, span: Span) -> Parsed<()> {
    let (fits, owner) = match stat {
        Stat::Strength | Stat::Points | Stat::Requirement => (matches!(holder, Holder::Cards(_)), "a card"),
        Stat::Memory | Stat::Link => (*holder == Holder::Player(Side::Runner), "the Runner"),
        Stat::MaxHand | Stat::AllottedClicks | Stat::StartingHand | Stat::PointsToWin => {
            (matches!(holder, Holder::Player(_)), "a player")
        }
    };
    ensure(fits, span, format_args!("only {owner} has `{}` to change", stat.word()))
}

pub fn player_figure(side: Side, figure: PlayerFigure, span: Span) -> Parsed<()> {
    let owner = match figure {
        PlayerFigure::Tags | PlayerFigure::Link | PlayerFigure::FreeMemory | PlayerFigure::CoreDamage => Side::Runner,
        PlayerFigure::BadPublicity => Side::Corp,
        PlayerFigure::Credits | PlayerFigure::Clicks | PlayerFigure::Points | PlayerFigure::MaxHand => side,
    };
    ensure(side == owner, span, format_args!("only the {} has this figure", owner.name()))
}

pub fn verb(verb: &Verb, edits_imminent: bool, span: Span) -> Parsed<()> {
    match verb {
        Verb::Prevent(_)
        | Verb::Increase(_)
        | Verb::Reduce(_)
        | Verb::SetAmount(_)
        | Verb::ArriveWith(..)
        | Verb::Instead(_) => {
            ensure(edits_imminent, span, "only an interrupt or a replacement can change an imminent effect")
        }
        Verb::Search(target) => {
            ensure(target.pick.is_some(), span, "`search` must say how many cards to find, as in `1 of`")?;
            ensure(is_one_zone(&target.cards), span, "`search` looks in one zone, which may be filtered")
        }
        Verb::Access(Target { pick: Some(Pick { quantity: Quantity::Random(Number::Literal(1)), .. }), .. }) => Ok(()),
        Verb::Install(Install { card: target, .. })
        | Verb::Score(target)
        | Verb::MoveUpgrade { card: target, .. }
        | Verb::Play(target, _)
        | Verb::Encounter(target)
        | Verb::MoveRunner { ice: target, .. }
        | Verb::SwitchIdentity(target)
        | Verb::Access(target) => {
            ensure(target.pick.is_none() || picks(target, 1), span, "this effect can only pick `1 of`; use `repeat`")
        }
        Verb::Swap(target, None) => ensure(picks(target, 2), span, "`swap` takes `2 of CARDS` or `A with B`"),
        _ => Ok(()),
    }
}

fn picks(target: &Target, count: i32) -> bool {
    target.pick.as_ref().is_some_and(|pick| pick.quantity == Quantity::Exactly(Number::Literal(count)))
}

fn is_one_zone(cards: &Cards) -> bool {
    match cards {
        Cards::Zone(_) => true,
        Cards::Filter(cards, _) => is_one_zone(cards),
        _ => false,
    }
}

/// What `let` binds when it is put before this verb.
pub fn result_type(verb: &Verb, span: Span) -> Parsed<Type> {
    match verb {
        Verb::ChooseServer(_) => Ok(Type::Servers),
        Verb::ChooseSubroutine(_) => Ok(Type::Subroutine),
        Verb::ChooseName(_) => Ok(Type::Title),
        Verb::ChooseSubtype { .. } => Ok(Type::Subtype),
        Verb::ChooseType(_) => Ok(Type::Kind),
        Verb::ChooseNumber(..) | Verb::Lose(..) => Ok(Type::Number),
        Verb::Damage(..) | Verb::Search(_) => Ok(Type::Cards),
        _ if verb.targets()[0].is_some() => Ok(Type::Cards),
        _ => Err(Fault::new(span, "this effect has no result for `let` to name")),
    }
}
