//! Numbers, and amounts of things.

use super::english::Noun;
use super::figures::counter_noun;
use super::patterns::Tense;
use super::voice::Voice;
use crate::{CardFigure, Cards, EventKind, Number, PlayerFigure, Side, Tally};

/// The things that a figure counts, or else the name of a figure that counts nothing.
pub(super) fn holding(figure: PlayerFigure) -> Result<Noun, &'static str> {
    match figure {
        PlayerFigure::Credits => Ok(Noun::regular("credit")),
        PlayerFigure::Clicks => Ok(Noun::regular("click")),
        PlayerFigure::Tags => Ok(Noun::regular("tag")),
        PlayerFigure::BadPublicity => Ok(Noun::mass("bad publicity")),
        PlayerFigure::Points => Ok(Noun::regular("agenda point")),
        PlayerFigure::CoreDamage => Ok(Noun::mass("core damage")),
        PlayerFigure::Link => Err("link"),
        PlayerFigure::MaxHand => Err("maximum hand size"),
        PlayerFigure::FreeMemory => Err("unused memory"),
    }
}

/// The number that this one is the negative of, if it is written so.
pub(super) fn negation_of(number: &Number) -> Option<Number> {
    match number {
        Number::Literal(value) if *value < 0 => Some(Number::Literal(value.saturating_neg())),
        Number::Difference(pair) if pair[0] == Number::Literal(0) => Some(pair[1].clone()),
        _ => None,
    }
}

impl Voice<'_> {
    pub fn number(self, number: &Number) -> String {
        match number {
            Number::Literal(value) => value.to_string(),
            Number::Var(var) => self.scope.name(*var),
            Number::X => "X".into(),
            Number::Sum(pair) => self.arithmetic(pair, "plus"),
            Number::Difference(pair) => self.arithmetic(pair, "minus"),
            Number::Product(pair) => self.arithmetic(pair, "times"),
            Number::Quotient(pair) => self.arithmetic(pair, "divided by") + ", rounded down",
            Number::If(condition, pair) => {
                format!("{} ({} if {})", self.number(&pair[1]), self.number(&pair[0]), self.condition(condition))
            }
            Number::Of(cards, CardFigure::Counters(counter)) => {
                format!("the number of {} on {}", counter_noun(*counter).many, self.all(cards))
            }
            Number::Of(cards, figure) if **cards == Cards::It => format!("its {}", Self::figure_name(*figure)),
            Number::Of(cards, figure) => {
                let total = if self.scope.is_single(cards) { "" } else { "total " };
                format!("the {total}{} of {}", Self::figure_name(*figure), self.all(cards))
            }
            Number::Player(side, figure) => match holding(*figure) {
                Ok(noun) => {
                    let measure = if noun.one == noun.many { "amount" } else { "number" };
                    format!("the {measure} of {} {}", noun.many, self.player_does(*side, "have"))
                }
                Err(name) => format!("{} {name}", self.possessive(*side)),
            },
            Number::Count(cards) if let Some(name) = self.definite(cards) => {
                format!("the number of {}", name.strip_prefix("the ").unwrap_or(&name))
            }
            Number::Count(cards) => format!("the number of {}", self.noun(cards).many),
            Number::Times(history) => format!("the number of times {}", self.history(history, Tense::Past)),
            Number::Total(history, figure) => {
                let figure = Self::figure_name(*figure);
                format!("the total {figure} of {}", self.subjects(history))
            }
            Number::EventAmount => self.event_amount().into(),
            Number::Threat => "the threat level".into(),
            Number::Tally(tally) => match tally {
                Tally::TraceStrength => "the final trace strength",
                Tally::LinkStrength => "the final link strength",
                Tally::ActionClicks => "the number of clicks spent this turn on the current kind of action",
                Tally::OtherActionClicks => "the most clicks spent this turn on any other kind of action",
                Tally::Actions => "the number of actions taken this turn",
                Tally::DifferentActions => "the number of different actions taken this turn",
                Tally::AccessLimit => "the number of cards that this breach lets the Runner access outside the root",
                Tally::Excess => "the number of advancement counters that agenda had past its requirement",
            }
            .into(),
        }
    }

    fn arithmetic(self, pair: &[Number; 2], operator: &str) -> String {
        let [left, right] = pair.each_ref().map(|operand| match operand {
            Number::Sum(_) | Number::Difference(_) | Number::Quotient(_) | Number::Product(_) => {
                format!("({})", self.number(operand))
            }
            simple => self.number(simple),
        });
        format!("{left} {operator} {right}")
    }

    pub fn figure_name(figure: CardFigure) -> String {
        match figure {
            CardFigure::Counters(counter) => format!("number of {}", counter_noun(counter).many),
            CardFigure::Strength => "strength".into(),
            CardFigure::Points => "agenda points".into(),
            CardFigure::Requirement => "advancement requirement".into(),
            CardFigure::PrintedCost => "printed cost".into(),
            CardFigure::PrintedPoints => "printed agenda points".into(),
            CardFigure::Position => "position from the innermost".into(),
            CardFigure::Subroutines => "number of subroutines".into(),
            CardFigure::Copy => "copy number".into(),
        }
    }

    /// The kind of event that the ability answers, if there is just one.
    pub fn answered_kind(self) -> Option<EventKind> {
        let kind = self.answers.first()?.kind;
        self.answers.iter().all(|pattern| pattern.kind == kind).then_some(kind)
    }

    pub fn event_amount(self) -> &'static str {
        let counters = |kind| matches!(kind, EventKind::Score | EventKind::Steal);
        match self.answered_kind() {
            Some(EventKind::Draw) => "the number of cards in that draw",
            Some(EventKind::Damage) => "the amount of that damage",
            Some(EventKind::Trace) => "the base strength of that trace",
            _ if self.answers.iter().any(|it| it.would && matches!(it.kind, EventKind::Install | EventKind::Play)) => {
                "its cost"
            }
            _ if self.answers.iter().any(|pattern| counters(pattern.kind)) => {
                "the number of advancement counters that agenda had"
            }
            _ => "that amount",
        }
    }

    /// "3 credits", "1 credit for each tag you have". Words that belong next to the noun must be part of it.
    pub fn amount(self, number: &Number, noun: Noun) -> String {
        if let Some((rate, unit)) = self.rate(number) {
            return format!("{} for each {unit}", noun.counted(rate));
        }
        if let Number::Sum(pair) = number
            && let [Number::Literal(base), extra] | [extra, Number::Literal(base)] = &**pair
            && let Some((rate, unit)) = self.rate(extra)
        {
            return format!("{}, plus {rate} for each {unit}", noun.counted(*base));
        }
        match number {
            Number::Literal(count) => noun.counted(*count),
            Number::X => format!("X {}", noun.many),
            Number::If(condition, pair) => {
                format!("{} ({} if {})", self.amount(&pair[1], noun), self.number(&pair[0]), self.condition(condition))
            }
            other => format!("N {} (where N is {})", noun.many, self.number(other)),
        }
    }

    /// A number as so much for each of something.
    fn rate(self, number: &Number) -> Option<(i32, String)> {
        let unit = match number {
            Number::Product(pair) => {
                let ([Number::Literal(factor), rest] | [rest, Number::Literal(factor)]) = &**pair else { return None };
                let (rate, unit) = self.rate(rest)?;
                return Some((rate.checked_mul(*factor)?, unit));
            }
            Number::Count(cards) if let Some(name) = self.definite(cards) => format!("of {name}"),
            Number::Count(cards) => self.noun(cards).one,
            Number::Of(cards, CardFigure::Counters(counter)) => {
                format!("{} on {}", counter_noun(*counter).one, self.some(cards))
            }
            Number::Player(side, figure) => self.held(*side, *figure)?,
            Number::Tally(Tally::Excess) => "advancement counter that it had past its requirement".into(),
            Number::Times(history) => format!("time {}", self.history(history, Tense::Past)),
            _ => return None,
        };
        Some((1, unit))
    }

    fn held(self, side: Side, figure: PlayerFigure) -> Option<String> {
        Some(format!("{} {}", holding(figure).ok()?.one, self.player_does(side, "have")))
    }
}
