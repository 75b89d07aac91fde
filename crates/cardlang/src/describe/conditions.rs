//! Conditions, as clauses that can follow "if".

use super::english::{Noun, list};
use super::figures::{counter_noun, subtype_word, type_noun};
use super::nouns::unfiltered;
use super::numbers::holding;
use super::patterns::Tense;
use super::voice::Voice;
use crate::{CardFigure, Cards, Comparison, Condition, EventKind, Number, Pattern, PlayerFigure, Trait, Zone};

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::Unequal,
        Comparison::Unequal => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::More,
        Comparison::More => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
    }
}

fn bound(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "exactly",
        Comparison::Unequal => "other than",
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::More => "more than",
        Comparison::AtLeast => "at least",
    }
}

/// Joins the parts of an `All` or an `Any`. A denial turns one into the other.
fn joined(whole: &Condition, parts: &[Condition], holds: bool, phrases: Vec<String>) -> String {
    let conjunction = if matches!(whole, Condition::All(_)) == holds { "and" } else { "or" };
    let bracketed = parts.iter().zip(phrases).map(|(part, phrase)| {
        let mut part = part;
        while let Condition::Not(inner) = part {
            part = inner;
        }
        let compound = matches!(part, Condition::All(inner) | Condition::Any(inner) if inner.len() > 1);
        if compound && parts.len() > 1 { format!("({phrase})") } else { phrase }
    });
    list(bracketed, conjunction)
}

impl Voice<'_> {
    pub fn condition(self, condition: &Condition) -> String {
        self.claim(condition, true)
    }

    /// Says that the condition holds, or that it does not.
    fn claim(self, condition: &Condition, holds: bool) -> String {
        let is = if holds { "is" } else { "is not" };
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                joined(condition, parts, holds, parts.iter().map(|part| self.claim(part, holds)).collect())
            }
            Condition::Not(inner) => self.claim(inner, !holds),
            Condition::Compare(pair, comparison) => {
                self.comparison(pair, if holds { *comparison } else { opposite(*comparison) })
            }
            Condition::Odd(number) => format!("{} {is} odd", self.number(number)),
            Condition::Exists(cards) => self.existence(cards, holds),
            Condition::It(_)
            | Condition::Among(_)
            | Condition::SameType(_)
            | Condition::SameFaction(_)
            | Condition::SameName(_) => {
                format!("it {}", self.predicate(condition, false, holds).unwrap_or_default())
            }
            Condition::Overlap(pair) => format!("{} {is} {}", self.some_server(&pair[0]), self.some_server(&pair[1])),
            Condition::Happened(history) => self.history(history, if holds { Tense::Past } else { Tense::PastDenied }),
            Condition::During(pattern) => format!("{} {is} under way", self.occasion(pattern)),
            Condition::Resolving(cards) => {
                format!("{} subroutine of {} is resolving", if holds { "a" } else { "no" }, self.some(cards))
            }
            Condition::ActionPhase => format!("an action phase {is} under way"),
            Condition::Turn(side) => format!("it {is} {} turn", self.possessive(*side)),
        }
    }

    /// The run or encounter that began with this event.
    fn occasion(self, pattern: &Pattern) -> String {
        let noun = Noun::regular(pattern.kind.word());
        let mut phrase = match pattern.first {
            Some(period) => format!("this {}'s first {}", period.word(), noun.one),
            None => noun.indefinite(),
        };
        if pattern.own || pattern.subject.is_some() {
            phrase = format!("{phrase} with {}", self.event_subject(pattern, Noun::regular("card")));
        }
        let place = match pattern.kind {
            EventKind::Run => "on",
            EventKind::Breach => "of",
            _ => "at",
        };
        phrase + &self.circumstances(pattern, Some(place))
    }

    fn comparison(self, [left, right]: &[Number; 2], comparison: Comparison) -> String {
        if let Number::Literal(count) = *right {
            let counted = |noun: Noun| match (comparison, count) {
                (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1) => format!("no {}", noun.many),
                (Comparison::More, 0) => format!("at least {}", noun.counted(1)),
                _ => format!("{} {}", bound(comparison), noun.counted(count)),
            };
            match left {
                Number::Player(side, PlayerFigure::Tags)
                    if matches!((comparison, count), (Comparison::More, 0) | (Comparison::AtLeast, 1)) =>
                {
                    return format!(
                        "{} {} tagged",
                        self.player(*side),
                        if *side == self.reader { "are" } else { "is" }
                    );
                }
                Number::Player(side, figure) => {
                    if let Ok(noun) = holding(*figure) {
                        return format!("{} {}", self.player_does(*side, "have"), counted(noun));
                    }
                }
                Number::Of(cards, CardFigure::Counters(counter)) if self.scope.is_single(cards) => {
                    return format!("{} has {}", self.all(cards), counted(counter_noun(*counter)));
                }
                _ => {}
            }
        }
        format!("{} is {}", self.number(left), self.compared_to(comparison, right))
    }

    pub fn compared_to(self, comparison: Comparison, number: &Number) -> String {
        format!("{} {}", bound(comparison), self.number(number))
    }

    fn existence(self, cards: &Cards, holds: bool) -> String {
        let (base, tests) = unfiltered(cards);
        if let Some(name) = self.definite(base).filter(|_| self.scope.is_single(base)) {
            if tests.is_empty() {
                return format!("{name} {}", if holds { "exists" } else { "does not exist" });
            }
            let tests = Condition::All(tests.into_iter().cloned().collect());
            if let Some(predicate) = self.predicate(&tests, false, holds) {
                return format!("{name} {predicate}");
            }
        }
        let noun = self.noun(cards);
        if holds { format!("there is {}", noun.indefinite()) } else { format!("there is no {}", noun.one) }
    }

    /// What a filter says of the card under test, if that card can be its subject: "is not rezzed".
    pub fn predicate(self, test: &Condition, plural: bool, holds: bool) -> Option<String> {
        let verb =
            |one: &str, many: &str| format!("{}{}", if plural { many } else { one }, if holds { "" } else { " not" });
        let is = |what: &str| format!("{} {what}", verb("is", "are"));
        Some(match test {
            Condition::All(parts) | Condition::Any(parts) => {
                let phrases = parts.iter().map(|part| self.predicate(part, plural, holds)).collect::<Option<_>>()?;
                joined(test, parts, holds, phrases)
            }
            Condition::Not(inner) => self.predicate(inner, plural, !holds)?,
            Condition::Among(cards) => is(&self.some(cards)),
            Condition::SameType(cards) => is(&format!("of the same type as {}", self.some(cards))),
            Condition::SameFaction(cards) => is(&format!("of the same faction as {}", self.some(cards))),
            Condition::SameName(cards) => {
                is(&format!("{} of {}", if plural { "copies" } else { "a copy" }, self.some(cards)))
            }
            Condition::It(quality) => {
                let member = |noun: Noun| if plural { is(&noun.many) } else { is(&noun.indefinite()) };
                let has = if holds { ["has", "have"] } else { ["lacks", "lack"] }[usize::from(plural)];
                match *quality {
                    Trait::Type(card_type) => member(type_noun(card_type)),
                    Trait::Subtype(subtype) => member(Noun::regular("card").after(&subtype_word(subtype))),
                    Trait::Side(side) => member(Noun::regular("card").after(side.name())),
                    Trait::In(Zone::SetAside) => is("set aside"),
                    Trait::In(zone) => is(&format!("in {}", self.zone(zone))),
                    Trait::Installed => is("installed"),
                    Trait::Rezzed => is("rezzed"),
                    Trait::Unrezzed => is("unrezzed"),
                    Trait::Faceup => is("faceup"),
                    Trait::Facedown => is("facedown"),
                    Trait::Active => is("active"),
                    Trait::Advanceable => format!("{} be advanced", if holds { "can" } else { "cannot" }),
                    Trait::Unique => is("unique"),
                    Trait::Flipped => is("flipped"),
                    Trait::New => format!("{} installed this turn", verb("was", "were")),
                    Trait::Other => is(&format!("other than {}", self.all(&Cards::This))),
                    Trait::Outermost => is("outermost"),
                    Trait::AdvancedThisTurn => format!("{} advanced this turn", verb("was", "were")),
                    Trait::HasTrashAbility => format!("{has} an ability that is paid for by trashing its own card"),
                    Trait::Named(var) | Trait::ChosenSubtype(var) | Trait::ChosenType(var) => {
                        format!("{has} {}", self.scope.name(var))
                    }
                    Trait::HasTrashCost => format!("{has} a trash cost"),
                }
            }
            Condition::Compare(..)
            | Condition::Odd(_)
            | Condition::Exists(_)
            | Condition::Overlap(_)
            | Condition::Happened(_)
            | Condition::During(_)
            | Condition::Resolving(_)
            | Condition::ActionPhase
            | Condition::Turn(_) => return None,
        })
    }
}
