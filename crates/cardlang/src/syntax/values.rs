//! The types of expressions, and the plain nouns that many phrases share.

use std::fmt;

use super::error::{Fault, Parsed, Span, ensure};
use super::parser::Parser;
use super::tokens::{Keyword, keywords};
use crate::{Cards, Condition, Counter, Damage, Number, Period, Servers, Side, Token, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Cards,
    Servers,
    Condition,
    Subroutine,
    Title,
    Subtype,
    /// A card type.
    Kind,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Cards => "cards",
            Self::Servers => "servers",
            Self::Condition => "a condition",
            Self::Subroutine => "a subroutine",
            Self::Title => "a card name",
            Self::Subtype => "a subtype",
            Self::Kind => "a card type",
        })
    }
}

pub enum Value {
    Number(Number),
    Cards(Cards),
    Servers(Servers),
    /// `hq`, `rd`, `archives` or a union of them: cards or servers, as the context needs.
    Central(Cards, Servers),
    Condition(Condition),
}

/// An expression whose type the context has yet to check.
pub struct Expression {
    pub value: Value,
    pub span: Span,
}

impl Expression {
    pub fn type_of(&self) -> Type {
        match self.value {
            Value::Number(_) => Type::Number,
            Value::Cards(_) | Value::Central(..) => Type::Cards,
            Value::Servers(_) => Type::Servers,
            Value::Condition(_) => Type::Condition,
        }
    }

    pub fn mismatch(&self, wanted: impl fmt::Display) -> Fault {
        Fault::new(self.span, format!("expected {wanted}, found {}", self.type_of()))
    }

    pub fn into_number(self) -> Parsed<Number> {
        match self.value {
            Value::Number(number) => Ok(number),
            _ => Err(self.mismatch(Type::Number)),
        }
    }

    /// A number of things, which no literal can make negative.
    pub fn into_amount(self) -> Parsed<Number> {
        match self.value {
            Value::Number(Number::Literal(..0)) => Err(Fault::new(self.span, "this amount cannot be negative")),
            _ => self.into_number(),
        }
    }

    pub fn into_cards(self) -> Parsed<Cards> {
        match self.value {
            Value::Cards(cards) | Value::Central(cards, _) => Ok(cards),
            _ => Err(self.mismatch(Type::Cards)),
        }
    }

    pub fn into_servers(self) -> Parsed<Servers> {
        match self.value {
            Value::Servers(servers) | Value::Central(_, servers) => Ok(servers),
            _ => Err(self.mismatch(Type::Servers)),
        }
    }

    pub fn into_condition(self) -> Parsed<Condition> {
        match self.value {
            Value::Condition(condition) => Ok(condition),
            _ => Err(self.mismatch(Type::Condition)),
        }
    }
}

/// The meaning of `a | b | c`: a union of sets, or a choice of conditions.
pub fn unite(parts: Vec<Expression>) -> Parsed<Value> {
    let settled = parts.iter().find(|part| !matches!(part.value, Value::Central(..)));
    let united = settled.map(Expression::type_of);
    let parts = parts.into_iter();
    Ok(match united {
        Some(Type::Condition) => {
            Value::Condition(Condition::Any(parts.map(Expression::into_condition).collect::<Parsed<_>>()?))
        }
        Some(Type::Servers) => {
            Value::Servers(Servers::Union(parts.map(Expression::into_servers).collect::<Parsed<_>>()?))
        }
        Some(_) => Value::Cards(Cards::Union(parts.map(Expression::into_cards).collect::<Parsed<_>>()?)),
        None => {
            let readings = parts.filter_map(|part| match part.value {
                Value::Central(cards, servers) => Some((cards, servers)),
                _ => None,
            });
            let (cards, servers) = readings.unzip();
            Value::Central(Cards::Union(cards), Servers::Union(servers))
        }
    })
}

keywords! {
    /// The zones that have a word of their own. The score areas are `corp.scored` and `runner.scored`.
    ZoneWord { Rd, Stack, Hq, Grip, Archives, Heap, PlayArea, SetAside, Removed, Outside }
}

impl From<ZoneWord> for Zone {
    fn from(word: ZoneWord) -> Self {
        match word {
            ZoneWord::Rd => Self::Rd,
            ZoneWord::Stack => Self::Stack,
            ZoneWord::Hq => Self::Hq,
            ZoneWord::Grip => Self::Grip,
            ZoneWord::Archives => Self::Archives,
            ZoneWord::Heap => Self::Heap,
            ZoneWord::PlayArea => Self::Play,
            ZoneWord::SetAside => Self::SetAside,
            ZoneWord::Removed => Self::Removed,
            ZoneWord::Outside => Self::Outside,
        }
    }
}

keywords! { TokenWord { Credit, Credits, Click, Clicks, Tag, Tags, BadPublicity } }

impl From<TokenWord> for Token {
    fn from(word: TokenWord) -> Self {
        match word {
            TokenWord::Credit | TokenWord::Credits => Self::Credits,
            TokenWord::Click | TokenWord::Clicks => Self::Clicks,
            TokenWord::Tag | TokenWord::Tags => Self::Tags,
            TokenWord::BadPublicity => Self::BadPublicity,
        }
    }
}

impl Parser<'_> {
    pub fn zone(&mut self) -> Parsed<Zone> {
        match self.eat_score_area()? {
            Some(side) => Ok(Zone::scored(side)),
            None => self.keyword::<ZoneWord>("a zone").map(Zone::from),
        }
    }

    pub fn eat_score_area(&mut self) -> Parsed<Option<Side>> {
        let Some(side) = self.eat_keyword() else { return Ok(None) };
        self.expect(".")?;
        self.expect("scored")?;
        Ok(Some(side))
    }

    /// `rd` or `stack`, as its owner.
    pub fn deck(&mut self) -> Parsed<Side> {
        let owner = Side::BOTH.into_iter().find(|&side| self.eat(Zone::deck(side).word()));
        owner.ok_or_else(|| self.unknown("`rd` or `stack`", ["rd", "stack"]))
    }

    pub fn token(&mut self) -> Parsed<Token> {
        self.keyword::<TokenWord>("`credits`, `clicks`, `tags` or `bad_publicity`").map(Token::from)
    }

    /// Takes the word for `token`, singular or plural, if it is next.
    pub fn eat_unit(&mut self, token: Token) -> bool {
        TokenWord::spelled(self.peek()).map(Token::from) == Some(token) && self.eat(self.peek())
    }

    pub fn unit(&mut self, token: Token) -> Parsed<()> {
        if self.eat_unit(token) { Ok(()) } else { Err(self.expected(&format!("`{}`", token.word()))) }
    }

    pub fn eat_counter(&mut self) -> Option<Counter> {
        if self.eat("credits") { Some(Counter::Credit) } else { self.eat_keyword() }
    }

    pub fn counter(&mut self) -> Parsed<Counter> {
        self.eat_counter().ok_or_else(|| self.unknown("a kind of counter", Counter::spellings()))
    }

    pub fn damage_kind(&mut self) -> Parsed<Damage> {
        self.keyword("`net`, `meat` or `core`")
    }

    /// A period that is under way.
    pub fn period(&mut self) -> Parsed<Period> {
        let (period, span) = self.spanned(Self::duration)?;
        ensure(period.next_turn_of().is_none(), span, "a later turn can only be the end of a duration")?;
        Ok(period)
    }

    pub fn duration(&mut self) -> Parsed<Period> {
        self.keyword("`turn`, `run`, `breach` or `encounter`")
    }

    /// `credits` or `bad_publicity`, as the counters that a card holds for a player.
    pub fn held_counter(&mut self) -> Parsed<Counter> {
        if self.eat_unit(Token::BadPublicity) {
            Ok(Counter::BadPublicity)
        } else {
            self.unit(Token::Credits).map(|()| Counter::Credit)
        }
    }
}
