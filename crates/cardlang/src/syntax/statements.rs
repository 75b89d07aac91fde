//! Blocks, control flow and `let`.

use super::effects::VerbWord;
use super::error::{Fault, Parsed, ensure};
use super::parser::Parser;
use super::scope::Name;
use super::tokens::{Keyword, keywords};
use super::values::{Type, Value};
use super::{checks, limits};
use crate::{Binding, Block, Effect, Number, Side, Statement};

keywords! { StatementWord { Let, If, May, Unless, Modes, Must, Repeat, Again, Trace, Psi } }

impl<'a> Parser<'a> {
    pub fn block(&mut self) -> Parsed<Block> {
        let outer = self.card.names.len();
        let block = self.braced(Self::statement)?;
        self.card.names.truncate(outer);
        Ok(block)
    }

    fn otherwise(&mut self) -> Parsed<Block> {
        Ok(self.after("else", Self::block)?.unwrap_or_default())
    }

    fn count_statement(&mut self) -> Parsed<()> {
        self.ability.statements += 1;
        let fits = self.ability.statements <= limits::STATEMENTS;
        ensure(fits, self.here(), format_args!("an ability can have at most {} statements", limits::STATEMENTS))
    }

    /// `corp:` or `runner:`.
    fn who(&mut self) -> Parsed<Option<Side>> {
        if self.ahead(1) != ":" {
            return Ok(None);
        }
        let side = self.side()?;
        self.expect(":")?;
        Ok(Some(side))
    }

    fn statement(&mut self) -> Parsed<Statement> {
        self.count_statement()?;
        let start = self.here();
        let who = self.who()?;
        let Some(word) = self.eat_keyword() else { return self.instruction(who, None) };
        if who.is_some()
            && !matches!(word, StatementWord::May | StatementWord::Modes | StatementWord::Must | StatementWord::Let)
        {
            return Err(Fault::new(start, "a side can be named only before an effect, `may`, `must` or `modes`"));
        }
        Ok(match word {
            StatementWord::Let => self.binding(who)?,
            StatementWord::If => self.conditional()?,
            StatementWord::May if self.eat("pay") => Statement::Pay {
                who,
                ways: self.ways_to_pay()?,
                paid: self.block()?,
                unpaid: self.otherwise()?,
                forced: false,
            },
            StatementWord::May => Statement::May { who, then: self.block()?, otherwise: self.otherwise()? },
            StatementWord::Unless => {
                let who = Some(self.side()?);
                self.expect("pays")?;
                Statement::Pay {
                    who,
                    ways: self.ways_to_pay()?,
                    unpaid: self.block()?,
                    paid: self.otherwise()?,
                    forced: false,
                }
            }
            StatementWord::Modes => {
                let exact = self.eat("exactly");
                let most = if exact || self.eat("up_to") { self.amount()? } else { Number::Literal(1) };
                let taken = self.fresh_var()?;
                let modes = self.separated("or", Self::block)?;
                ensure(modes.len() > 1, start, "`modes` needs two or more blocks, joined by `or`")?;
                checks::alternatives(modes.len(), "modes", start)?;
                Statement::Modes { who, most, modes, taken, forced: false, exact }
            }
            StatementWord::Must if self.eat("pay") => {
                let ways = self.ways_to_pay()?;
                let paid = if self.peek() == "{" { self.block()? } else { Vec::new() };
                Statement::Pay { who, ways, paid, unpaid: self.otherwise()?, forced: true }
            }
            StatementWord::Must => {
                let (taken, outer) = (self.fresh_var()?, std::mem::replace(&mut self.ability.obliged, true));
                let modes = self.separated("or", Self::block)?;
                self.ability.obliged = outer;
                ensure(modes.len() > 1, start, "`must` needs `pay`, or two or more blocks joined by `or`")?;
                checks::alternatives(modes.len(), "modes", start)?;
                Statement::Modes { who, most: Number::Literal(1), modes, taken, forced: true, exact: true }
            }
            StatementWord::Again => Statement::Again,
            StatementWord::Repeat => {
                Statement::Repeat { times: self.amount()?, left: self.fresh_var()?, body: self.block()? }
            }
            StatementWord::Trace => Statement::Trace {
                base: self.amount()?,
                result: self.fresh_var()?,
                success: self.block()?,
                failure: self.otherwise()?,
            },
            StatementWord::Psi => {
                Statement::Psi { result: self.fresh_var()?, differ: self.block()?, matched: self.otherwise()? }
            }
        })
    }

    fn conditional(&mut self) -> Parsed<Statement> {
        let (condition, then) = (self.condition()?, self.block()?);
        let otherwise = if (self.peek(), self.ahead(1)) == ("else", "if") {
            self.take();
            vec![self.nested(Self::statement)?]
        } else {
            self.otherwise()?
        };
        Ok(Statement::If { condition, then, otherwise })
    }

    /// What follows `let`.
    fn binding(&mut self, who: Option<Side>) -> Parsed<Statement> {
        let word = self.new_name()?;
        self.expect("=")?;
        if who.is_some() || self.ahead(1) == ":" || VerbWord::spelled(self.peek()).is_some() {
            let who = if who.is_some() { who } else { self.who()? };
            return self.instruction(who, Some(word));
        }
        if !self.sees_term() {
            let known = VerbWord::spellings().chain(self.term_words());
            return Err(self.unknown("an effect, a number, cards or servers", known));
        }
        let expression = self.union(Type::Cards)?;
        let holds = expression.type_of();
        let value = match expression.value {
            Value::Number(number) => Binding::Number(number),
            Value::Servers(servers) => Binding::Servers(servers),
            _ => Binding::Cards(expression.into_cards()?),
        };
        let var = self.fresh_var()?;
        self.card.names.push(Name { word, var, holds });
        Ok(Statement::Let { var, value })
    }

    /// Effects joined by `and`. `who` and the name `word` belong to the first. The name comes into scope after the last,
    /// because all the targets are announced before anything happens (1.15.2).
    fn instruction(&mut self, who: Option<Side>, word: Option<&'a str>) -> Parsed<Statement> {
        let (first, name) = self.effect(who, word)?;
        let mut effects = vec![first];
        while self.eat("and") {
            self.count_statement()?;
            let who = self.who()?;
            effects.push(self.effect(who, None)?.0);
        }
        self.card.names.extend(name);
        Ok(Statement::Instruction(effects))
    }

    fn effect(&mut self, who: Option<Side>, word: Option<&'a str>) -> Parsed<(Effect, Option<Name<'a>>)> {
        let (verb, span) = self.spanned(Self::verb)?;
        checks::verb(&verb, self.ability.edits_imminent, span)?;
        ensure(word.is_some() || !verb.only_chooses(), span, "a choice needs a name: put `let NAME =` before it")?;
        let name = match word {
            Some(word) => Some(Name { word, holds: checks::result_type(&verb, span)?, var: self.fresh_var()? }),
            None => None,
        };
        let (span, unpreventable) = (self.here(), self.eat("unpreventable"));
        ensure(!unpreventable || !verb.expected().is_empty(), span, "nothing can prevent this effect in any case")?;
        Ok((Effect { who, verb, result: name.map(|name| name.var), unpreventable }, name))
    }
}
