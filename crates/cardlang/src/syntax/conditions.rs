//! Conditions and filters. From loosest to tightest: a filter's comma, `|`, `or`, `and`, `not`, comparisons.

use super::error::{Parsed, Span, ensure};
use super::parser::Parser;
use super::patterns::Usage;
use super::scope::Tested;
use super::tokens::{Keyword, keywords};
use super::values::{Expression, Type, Value, unite};
use crate::{CardType, Cards, Comparison, Condition, Number, PlayerFigure, Side, Subtype, Trait};

keywords! { TestWord { Not, Any, Happened, During, Resolving, Turn, Tagged, Among, SameType, SameFaction, SameName, InActionPhase } }

keywords! {
    /// The traits that are not types, subtypes or sides.
    TraitWord {
        Installed, Rezzed, Unrezzed, Faceup, Facedown, Active, Advanceable, Unique, Flipped, New, Other,
        In, Named, Subtype, Type, HasTrashCost, HasTrashAbility, Outermost, AdvancedThisTurn,
    }
}

pub fn trait_spellings<'w>() -> impl Iterator<Item = &'w str> {
    TraitWord::spellings().chain(Side::spellings()).chain(CardType::spellings()).chain(Subtype::spellings())
}

fn conditions(parts: Vec<Expression>) -> Parsed<Vec<Condition>> {
    parts.into_iter().map(Expression::into_condition).collect()
}

fn all_of(parts: Vec<Expression>) -> Parsed<Value> {
    Ok(Value::Condition(Condition::All(conditions(parts)?)))
}

fn any_of(parts: Vec<Expression>) -> Parsed<Value> {
    Ok(Value::Condition(Condition::Any(conditions(parts)?)))
}

impl Parser<'_> {
    pub fn condition(&mut self) -> Parsed<Condition> {
        self.either()?.into_condition()
    }

    /// `[a, b | c]`.
    pub fn filter(&mut self, tested: Tested) -> Parsed<Condition> {
        self.expect("[")?;
        let filter = self.testing(tested, |parser| parser.joined(",", Self::either, all_of))?.into_condition()?;
        self.expect("]")?;
        Ok(filter)
    }

    /// A condition, or between parentheses the number or set that one begins with.
    pub fn either(&mut self) -> Parsed<Expression> {
        let conjunction = |parser: &mut Self| parser.joined("and", Self::test, all_of);
        self.joined("|", |parser| parser.joined("or", conjunction, any_of), unite)
    }

    fn test(&mut self) -> Parsed<Expression> {
        let start = self.here();
        // `event.card`, `runner.credits`, `installed[ice]` and `any.ice` begin with words that are also tests.
        if !matches!(self.ahead(1), "." | "[" | "is") || self.peek() == "turn" {
            if let Some(word) = self.eat_keyword() {
                let condition = self.worded_test(word, start)?;
                return Ok(self.expression_since(start, Value::Condition(condition)));
            }
            if self.tested == Some(Tested::Card)
                && let Some(quality) = self.eat_trait()?
            {
                return Ok(self.expression_since(start, Value::Condition(Condition::It(quality))));
            }
        }
        self.comparison()
    }

    fn worded_test(&mut self, word: TestWord, span: Span) -> Parsed<Condition> {
        let cards = |parser: &mut Self| parser.operand(Type::Cards)?.into_cards().map(Box::new);
        if matches!(word, TestWord::Among | TestWord::SameType | TestWord::SameFaction | TestWord::SameName) {
            let word: &str = word.into();
            ensure(self.tested == Some(Tested::Card), span, format_args!("`{word}` belongs in a filter on cards"))?;
        }
        Ok(match word {
            TestWord::Not => Condition::Not(Box::new(self.nested(Self::test)?.into_condition()?)),
            TestWord::Any => Condition::Exists(cards(self)?),
            TestWord::Happened => Condition::Happened(self.history()?),
            TestWord::During => Condition::During(Box::new(self.pattern(Usage::During)?)),
            TestWord::Resolving => Condition::Resolving(cards(self)?),
            TestWord::Turn => {
                self.expect("is")?;
                Condition::Turn(self.side()?)
            }
            TestWord::Tagged => {
                let tags = Number::Player(Side::Runner, PlayerFigure::Tags);
                Condition::Compare(Box::new([tags, Number::Literal(1)]), Comparison::AtLeast)
            }
            TestWord::InActionPhase => Condition::ActionPhase,
            TestWord::SameName => Condition::SameName(cards(self)?),
            TestWord::Among => Condition::Among(cards(self)?),
            TestWord::SameType => Condition::SameType(cards(self)?),
            TestWord::SameFaction => Condition::SameFaction(cards(self)?),
        })
    }

    fn comparison(&mut self) -> Parsed<Expression> {
        self.chain(|parser| {
            let left = parser.sum(Type::Condition)?;
            let start = left.span;
            let condition = if parser.eat("is") {
                parser.predicate(left)?
            } else if let Some(comparison) = parser.eat_comparison() {
                Condition::Compare(Box::new([left.into_number()?, parser.number()?]), comparison)
            } else {
                ensure(parser.peek() != "=", parser.here(), "numbers are compared with `==`")?;
                return Ok(left);
            };
            parser.link()?;
            Ok(parser.expression_since(start, Value::Condition(condition)))
        })
    }

    pub fn eat_comparison(&mut self) -> Option<Comparison> {
        let comparison = match self.peek() {
            "==" => Comparison::Equal,
            "!=" => Comparison::Unequal,
            "<" => Comparison::Less,
            "<=" => Comparison::AtMost,
            ">" => Comparison::More,
            ">=" => Comparison::AtLeast,
            _ => return None,
        };
        self.take();
        Some(comparison)
    }

    /// What follows `is`.
    fn predicate(&mut self, subject: Expression) -> Parsed<Condition> {
        Ok(match subject.value {
            Value::Number(number) => {
                self.expect("odd")?;
                Condition::Odd(Box::new(number))
            }
            Value::Servers(servers) | Value::Central(_, servers) => {
                Condition::Overlap(Box::new([servers, self.operand(Type::Servers)?.into_servers()?]))
            }
            Value::Cards(cards) => {
                let quality = self.eat_trait()?.ok_or_else(|| self.unknown("a trait", trait_spellings()))?;
                Condition::Exists(Box::new(Cards::Filter(Box::new(cards), Box::new(Condition::It(quality)))))
            }
            Value::Condition(_) => return Err(subject.mismatch("a number, cards or servers")),
        })
    }

    fn eat_trait(&mut self) -> Parsed<Option<Trait>> {
        let Some(word) = self.eat_keyword() else {
            // Sides come first, because `corp` is also a subtype.
            let side = self.eat_keyword().map(Trait::Side);
            let side_or_type = side.or_else(|| self.eat_keyword().map(Trait::Type));
            return Ok(side_or_type.or_else(|| self.eat_keyword().map(Trait::Subtype)));
        };
        Ok(Some(match word {
            TraitWord::Installed => Trait::Installed,
            TraitWord::Rezzed => Trait::Rezzed,
            TraitWord::Unrezzed => Trait::Unrezzed,
            TraitWord::Faceup => Trait::Faceup,
            TraitWord::Facedown => Trait::Facedown,
            TraitWord::Active => Trait::Active,
            TraitWord::Advanceable => Trait::Advanceable,
            TraitWord::Unique => Trait::Unique,
            TraitWord::Flipped => Trait::Flipped,
            TraitWord::New => Trait::New,
            TraitWord::Other => Trait::Other,
            TraitWord::In => Trait::In(self.zone()?),
            TraitWord::Named => Trait::Named(self.name_holding(Type::Title)?),
            TraitWord::HasTrashCost => Trait::HasTrashCost,
            TraitWord::HasTrashAbility => Trait::HasTrashAbility,
            TraitWord::Outermost => Trait::Outermost,
            TraitWord::AdvancedThisTurn => Trait::AdvancedThisTurn,
            TraitWord::Type => Trait::ChosenType(self.name_holding(Type::Kind)?),
            TraitWord::Subtype if self.lookup(self.peek()).is_some() => {
                Trait::ChosenSubtype(self.name_holding(Type::Subtype)?)
            }
            TraitWord::Subtype => Trait::Subtype(self.keyword("a subtype")?),
        }))
    }
}
