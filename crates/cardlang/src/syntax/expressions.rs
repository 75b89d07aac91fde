//! Numbers, cards and servers. They share one grammar, because a phrase's type shows only at its end.

use super::checks;
use super::conditions::{TestWord, trait_spellings};
use super::error::{Fault, Parsed, Span, ensure};
use super::parser::Parser;
use super::scope::Tested;
use super::tokens::{Keyword, Symbol, keywords};
use super::values::{Expression, Type, Value, ZoneWord, unite};
use crate::{CardFigure, Cards, Counter, Number, PlayerFigure, Servers, Side, Tally, Zone};

keywords! {
    /// The words that begin a term, besides zones, sides, `self`, `X` and names.
    NounWord {
        It, Event, Encountered, Approached, Accessed, Drawn, Installed, Top, TopThrough,
        Central, Remote, Any, Attacked, Mark,
        If, Count, Times, Total, Threat, TraceStrength, LinkStrength, ActionClicks, OtherActionClicks, Actions, DifferentActions,
        AccessLimit, GivenUp, Subjects, Latest,
    }
}
keywords! { EventField { Card, Cards, Server, Amount, Excess } }
keywords! {
    PlayerField { Scored, Identity, Credits, Clicks, Tags, BadPublicity, Points, Link, MaxHand, FreeMemory, CoreDamage }
}
keywords! { FigureField { Strength, Points, Requirement, PrintedCost, PrintedPoints, Position, Copy, Subroutines } }
keywords! { CardField { Host, Hosted, Server } }
keywords! { ServerField { Ice, Root } }

/// `=`, `+=` or `-=`.
pub fn is_assignment(text: &str) -> bool {
    matches!(text, "=" | "+=" | "-=")
}

// `wanted` settles only what the words leave open: what a filter on `hq` tests, and whether `(` opens a condition.
impl<'a> Parser<'a> {
    pub fn number(&mut self) -> Parsed<Number> {
        self.sum(Type::Number)?.into_number()
    }

    pub fn amount(&mut self) -> Parsed<Number> {
        self.sum(Type::Number)?.into_amount()
    }

    pub fn cards(&mut self) -> Parsed<Cards> {
        self.union(Type::Cards)?.into_cards()
    }

    pub fn servers(&mut self) -> Parsed<Servers> {
        self.union(Type::Servers)?.into_servers()
    }

    /// The set after a word such as `any` or `count`. In a filter it stops at `|`, which there means "or".
    pub fn operand(&mut self, wanted: Type) -> Parsed<Expression> {
        self.nested(|parser| {
            let term = |parser: &mut Self| parser.term(wanted);
            if parser.tested.is_some() { term(parser) } else { parser.joined("|", term, unite) }
        })
    }

    pub fn union(&mut self, wanted: Type) -> Parsed<Expression> {
        self.joined("|", |parser| parser.sum(wanted), unite)
    }

    /// One part as it is, or several put together by `join`.
    pub fn joined(
        &mut self,
        operator: &str,
        part: impl Fn(&mut Self) -> Parsed<Expression>,
        join: fn(Vec<Expression>) -> Parsed<Value>,
    ) -> Parsed<Expression> {
        self.chain(|parser| {
            let first = part(parser)?;
            if parser.peek() != operator {
                return Ok(first);
            }
            let start = first.span;
            let mut parts = vec![first];
            while parser.eat(operator) {
                parts.push(part(parser)?);
                parser.link()?;
            }
            Ok(parser.expression_since(start, join(parts)?))
        })
    }

    pub fn expression_since(&self, start: Span, value: Value) -> Expression {
        Expression { value, span: self.since(start) }
    }

    pub fn sum(&mut self, wanted: Type) -> Parsed<Expression> {
        self.chain(|parser| {
            let mut left = parser.product(wanted)?;
            while matches!(parser.peek(), "+" | "-") {
                let operation = if parser.take() == "+" { Number::Sum } else { Number::Difference };
                let start = left.span;
                let operands = [left.into_number()?, parser.product(Type::Number)?.into_number()?];
                parser.link()?;
                left = parser.expression_since(start, Value::Number(operation(Box::new(operands))));
            }
            Ok(left)
        })
    }

    fn product(&mut self, wanted: Type) -> Parsed<Expression> {
        self.chain(|parser| {
            let mut left = parser.term(wanted)?;
            while matches!(parser.peek(), "*" | "/") {
                let operation = if parser.take() == "*" { Number::Product } else { Number::Quotient };
                let start = left.span;
                let operands = [left.into_number()?, parser.term(Type::Number)?.into_number()?];
                parser.link()?;
                left = parser.expression_since(start, Value::Number(operation(Box::new(operands))));
            }
            Ok(left)
        })
    }

    /// A primary with its fields and filters. It stops before a field that is being assigned.
    pub fn term(&mut self, wanted: Type) -> Parsed<Expression> {
        self.chain(|parser| {
            let (value, span) = parser.spanned(|parser| parser.primary(wanted))?;
            let mut term = Expression { value, span };
            loop {
                let value = match parser.peek() {
                    "." if !is_assignment(parser.ahead(2)) => parser.field(term)?,
                    "[" => parser.filtered(term, wanted)?,
                    _ => return Ok(term),
                };
                parser.link()?;
                term = parser.expression_since(span, value);
            }
        })
    }

    fn filtered(&mut self, set: Expression, wanted: Type) -> Parsed<Value> {
        let of_servers = match set.value {
            Value::Servers(_) => true,
            Value::Central(..) => wanted == Type::Servers,
            _ => false,
        };
        Ok(if of_servers {
            Value::Servers(Servers::Filter(Box::new(set.into_servers()?), Box::new(self.filter(Tested::Server)?)))
        } else {
            let approached = matches!(set.value, Value::Cards(Cards::Approached));
            let cards = Cards::Filter(Box::new(set.into_cards()?), Box::new(self.filter(Tested::Card)?));
            self.ability.approached.extend(approached.then(|| cards.clone()));
            Value::Cards(cards)
        })
    }

    fn field(&mut self, holder: Expression) -> Parsed<Value> {
        self.expect(".")?;
        if holder.type_of() == Type::Servers || ServerField::spelled(self.peek()).is_some() {
            let servers = Box::new(holder.into_servers()?);
            return Ok(Value::Cards(match self.keyword("`ice` or `root`")? {
                ServerField::Ice => Cards::Protecting(servers),
                ServerField::Root => Cards::Root(servers),
            }));
        }
        let cards = Box::new(holder.into_cards()?);
        let hosted = matches!(self.peek(), "hosted" | "credits") || Counter::spelled(self.peek()).is_some();
        self.ability.uses_hosted |= hosted && *cards == Cards::This;
        Ok(match self.eat_keyword() {
            Some(CardField::Host) => Value::Cards(Cards::Host(cards)),
            Some(CardField::Hosted) => Value::Cards(Cards::Hosted(cards)),
            Some(CardField::Server) => Value::Servers(Servers::Of(cards)),
            None => Value::Number(Number::Of(cards, self.card_figure()?)),
        })
    }

    fn card_figure(&mut self) -> Parsed<CardFigure> {
        Ok(match self.eat_keyword() {
            Some(FigureField::Strength) => CardFigure::Strength,
            Some(FigureField::Points) => CardFigure::Points,
            Some(FigureField::Requirement) => CardFigure::Requirement,
            Some(FigureField::PrintedCost) => CardFigure::PrintedCost,
            Some(FigureField::PrintedPoints) => CardFigure::PrintedPoints,
            Some(FigureField::Position) => CardFigure::Position,
            Some(FigureField::Copy) => CardFigure::Copy,
            Some(FigureField::Subroutines) => CardFigure::Subroutines,
            None => CardFigure::Counters(self.eat_counter().ok_or_else(|| {
                let known = FigureField::spellings().chain(CardField::spellings()).chain(Counter::spellings());
                self.unknown("a figure of a card", known)
            })?),
        })
    }

    /// The words that can begin a term here.
    pub fn term_words(&self) -> impl Iterator<Item = &'a str> {
        let fixed = ["self", "corp", "runner"].into_iter().chain(NounWord::spellings()).chain(ZoneWord::spellings());
        fixed.chain(self.bound_words())
    }

    pub fn sees_term(&self) -> bool {
        let next = self.peek();
        self.sees(Symbol::Digits) || matches!(next, "(" | "-" | "X") || self.term_words().any(|word| word == next)
    }

    fn primary(&mut self, wanted: Type) -> Parsed<Value> {
        let start = self.here();
        if self.sees(Symbol::Digits) || self.peek() == "-" {
            Ok(Value::Number(Number::Literal(self.literal()?)))
        } else if self.eat("self") {
            Ok(Value::Cards(Cards::This))
        } else if self.eat("X") {
            Ok(Value::Number(Number::X))
        } else if self.eat("(") {
            let inner =
                self.nested(|parser| if wanted == Type::Condition { parser.either() } else { parser.union(wanted) })?;
            self.expect(")")?;
            Ok(inner.value)
        } else if let Some(zone) = self.eat_keyword::<ZoneWord>() {
            let cards = Cards::Zone(zone.into());
            Ok(match zone {
                ZoneWord::Hq => Value::Central(cards, Servers::Hq),
                ZoneWord::Rd => Value::Central(cards, Servers::Rd),
                ZoneWord::Archives => Value::Central(cards, Servers::Archives),
                _ => Value::Cards(cards),
            })
        } else if let Some(side) = self.eat_keyword() {
            self.player_field(side)
        } else if let Some(word) = self.eat_keyword() {
            self.noun(word, start)
        } else {
            self.bound_value(wanted)
        }
    }

    fn bound_value(&mut self, wanted: Type) -> Parsed<Value> {
        let name = self.lookup(self.peek()).ok_or_else(|| self.unbound(wanted))?;
        let value = match name.holds {
            Type::Number => Value::Number(Number::Var(name.var)),
            Type::Cards => Value::Cards(Cards::Var(name.var)),
            Type::Servers => Value::Servers(Servers::Var(name.var)),
            held => {
                return Err(Fault::new(self.here(), format!("expected {wanted}, but `{}` holds {held}", name.word)));
            }
        };
        self.take();
        Ok(value)
    }

    fn unbound(&self, wanted: Type) -> Fault {
        let mut known: Vec<_> = self.term_words().collect();
        if wanted == Type::Condition {
            known.extend(TestWord::spellings());
            known.extend(trait_spellings().filter(|_| self.tested == Some(Tested::Card)));
        }
        self.unknown(&wanted.to_string(), known)
    }

    fn player_field(&mut self, side: Side) -> Parsed<Value> {
        self.expect(".")?;
        let span = self.here();
        let figure = match self.keyword("a figure of a player")? {
            PlayerField::Scored => return Ok(Value::Cards(Cards::Zone(Zone::scored(side)))),
            PlayerField::Identity => return Ok(Value::Cards(Cards::Identity(side))),
            PlayerField::Credits => PlayerFigure::Credits,
            PlayerField::Clicks => PlayerFigure::Clicks,
            PlayerField::Tags => PlayerFigure::Tags,
            PlayerField::BadPublicity => PlayerFigure::BadPublicity,
            PlayerField::Points => PlayerFigure::Points,
            PlayerField::Link => PlayerFigure::Link,
            PlayerField::MaxHand => PlayerFigure::MaxHand,
            PlayerField::FreeMemory => PlayerFigure::FreeMemory,
            PlayerField::CoreDamage => PlayerFigure::CoreDamage,
        };
        checks::player_figure(side, figure, span)?;
        Ok(Value::Number(Number::Player(side, figure)))
    }

    fn noun(&mut self, word: NounWord, span: Span) -> Parsed<Value> {
        Ok(match word {
            NounWord::It => match self.tested {
                Some(Tested::Card) => Value::Cards(Cards::It),
                Some(Tested::Server) => Value::Servers(Servers::It),
                None => return Err(Fault::new(span, "`it` means something only inside a filter")),
            },
            NounWord::Event => self.event_field(span)?,
            NounWord::Encountered => {
                self.ability.needs_encounter = true;
                Value::Cards(Cards::Encountered)
            }
            NounWord::Approached => {
                self.ability.approached.push(Cards::Approached);
                Value::Cards(Cards::Approached)
            }
            NounWord::Accessed => Value::Cards(Cards::Accessed),
            NounWord::Drawn => Value::Cards(Cards::Drawn),
            NounWord::Installed => Value::Cards(Cards::Installed),
            NounWord::Top => {
                let (side, count) = self.nested(Self::top_of_deck)?;
                Value::Cards(Cards::Top(side, Box::new(count)))
            }
            NounWord::TopThrough => {
                let filter = Box::new(self.filter(Tested::Card)?);
                self.expect("of")?;
                Value::Cards(Cards::TopThrough(self.deck()?, filter))
            }
            NounWord::Central => Value::Servers(Servers::Central),
            NounWord::Remote => Value::Servers(Servers::Remote),
            NounWord::Any => Value::Servers(Servers::All),
            NounWord::Attacked => Value::Servers(Servers::Attacked),
            NounWord::Mark => Value::Servers(Servers::Mark),
            NounWord::If => Value::Number(self.nested(Self::conditional_number)?),
            NounWord::Count => Value::Number(Number::Count(Box::new(self.operand(Type::Cards)?.into_cards()?))),
            NounWord::Times => Value::Number(Number::Times(self.history()?)),
            NounWord::Total => {
                let figure = self.card_figure()?;
                self.expect("of")?;
                Value::Number(Number::Total(self.history()?, figure))
            }
            NounWord::GivenUp => Value::Cards(Cards::GivenUp),
            NounWord::Subjects => Value::Cards(Cards::Subjects(self.history()?)),
            NounWord::Latest => Value::Cards(Cards::Latest(self.history()?)),
            NounWord::Actions => Value::Number(Number::Tally(Tally::Actions)),
            NounWord::DifferentActions => Value::Number(Number::Tally(Tally::DifferentActions)),
            NounWord::AccessLimit => Value::Number(Number::Tally(Tally::AccessLimit)),
            NounWord::Threat => Value::Number(Number::Threat),
            NounWord::TraceStrength => Value::Number(Number::Tally(Tally::TraceStrength)),
            NounWord::LinkStrength => Value::Number(Number::Tally(Tally::LinkStrength)),
            NounWord::ActionClicks => Value::Number(Number::Tally(Tally::ActionClicks)),
            NounWord::OtherActionClicks => Value::Number(Number::Tally(Tally::OtherActionClicks)),
        })
    }

    /// `N of DECK`, after `top`.
    pub fn top_of_deck(&mut self) -> Parsed<(Side, Number)> {
        let count = self.amount()?;
        self.expect("of")?;
        Ok((self.deck()?, count))
    }

    fn conditional_number(&mut self) -> Parsed<Number> {
        let condition = self.condition()?;
        self.expect("then")?;
        let then = self.number()?;
        self.expect("else")?;
        Ok(Number::If(Box::new(condition), Box::new([then, self.number()?])))
    }

    fn event_field(&mut self, span: Span) -> Parsed<Value> {
        ensure(self.ability.has_event, span, checks::NO_EVENT)?;
        self.ability.event_use.get_or_insert(span);
        self.expect(".")?;
        Ok(match self.keyword("`card`, `cards`, `server`, `amount` or `excess`")? {
            EventField::Card => Value::Cards(Cards::EventCard),
            EventField::Cards => Value::Cards(Cards::EventCards),
            EventField::Server => Value::Servers(Servers::EventServer),
            EventField::Amount => Value::Number(Number::EventAmount),
            EventField::Excess => Value::Number(Number::Tally(Tally::Excess)),
        })
    }
}
