//! The contents of static abilities.

use super::checks;
use super::costs::FateWord;
use super::effects::VerbWord;
use super::error::{Fault, Parsed, ensure};
use super::expressions::is_assignment;
use super::parser::Parser;
use super::patterns::Usage;
use super::scope::{Home, Tested};
use super::statements::StatementWord;
use super::tokens::{Keyword, keywords};
use super::values::Type;
use crate::{Change, Declaration, Holder, Number, Period, Procedure, Side, Stat, Token};

keywords! {
    DeclarationWord {
        ReservedMemory, Grant, Blank, GainSubtype, LoseSubtype, Subroutines, Forbid, Price, Additional, Spendable,
        Recurring, Hosts, PartPayment, Advanceable, InstallFaceup, Require, InstallOn, OnlyIn, LimitX, StaysUntil,
        GainText, LoseSubroutines, Pooled, Considered, ProlongBoosts, RemoteLimit, DefineX, Selects, MaySelect,
        SkipDiscard, CorpChoosesAccess, AccessFromBottom, RunnerOrdersSubroutines, RevealedOnAccess,
        GainSubtypesOf, BreakLimit, RequiredAction, AsIfInHand, Releases, Shares, FaceupAgendas, RezEarly,
    }
}
keywords! { Order { Before, After } }

const NO_INSTRUCTIONS: &str = "a static ability holds declarations, not instructions";

/// `HOLDER.STAT += N`, or the same with `=` or `-=`.
pub struct Assignment {
    pub holder: Holder,
    pub stat: Stat,
    pub change: Change,
    pub amount: Number,
}

impl Parser<'_> {
    pub fn declarations(&mut self) -> Parsed<Vec<Declaration>> {
        let mut all = Vec::new();
        self.braced(|parser| {
            let start = parser.here();
            let declarations = parser.declaration()?;
            let misplaced =
                parser.ability.home != Home::Printed && declarations.iter().any(Declaration::is_restriction);
            ensure(!misplaced, parser.since(start), "a restriction on the card itself cannot be in a nested ability")?;
            all.extend(declarations);
            Ok(())
        })?;
        Ok(all)
    }

    /// There are several only for a `grant` of several abilities.
    fn declaration(&mut self) -> Parsed<Vec<Declaration>> {
        let Some(word) = self.eat_keyword() else { return Ok(vec![self.modifier()?]) };
        Ok(vec![match word {
            DeclarationWord::Grant => {
                let cards = self.cards()?;
                let abilities = self.nested_abilities(Home::Granted)?.into_iter();
                return Ok(abilities.map(|ability| Declaration::Grant { cards: cards.clone(), ability }).collect());
            }
            DeclarationWord::ReservedMemory => {
                let amount = self.amount()?;
                self.expect("for")?;
                Declaration::ReservedMemory { amount, only: self.filter(Tested::Card)? }
            }
            DeclarationWord::Blank => {
                Declaration::Blank { cards: self.cards()?, but_subroutines: self.eat("but_subroutines") }
            }
            DeclarationWord::GainSubtypesOf => Declaration::GainSubtypesOf(self.cards()?),
            DeclarationWord::BreakLimit => {
                let most = self.amount()?;
                self.expect("for")?;
                Declaration::BreakLimit { most, pattern: self.pattern(Usage::Break)? }
            }
            DeclarationWord::RequiredAction => Declaration::RequiredAction(self.patterns(Usage::Action)?),
            DeclarationWord::AsIfInHand => Declaration::AsIfInHand(self.cards()?),
            DeclarationWord::Releases => Declaration::Releases(self.held_counter()?),
            DeclarationWord::Shares => {
                let counter = self.counter()?;
                self.expect("with")?;
                Declaration::Shares(counter, self.cards()?)
            }
            DeclarationWord::FaceupAgendas => Declaration::Procedure(Procedure::FaceupAgendas),
            DeclarationWord::RezEarly => Declaration::RezEarly,
            DeclarationWord::GainText => Declaration::GainText(self.cards()?),
            DeclarationWord::GainSubtype if self.lookup(self.peek()).is_some() => {
                let var = self.name_holding(Type::Subtype)?;
                self.expect("on")?;
                Declaration::ChosenSubtype { cards: self.cards()?, var }
            }
            DeclarationWord::GainSubtype | DeclarationWord::LoseSubtype => {
                let subtype = self.keyword("a subtype")?;
                self.expect("on")?;
                Declaration::Subtype { cards: self.cards()?, subtype, gained: word == DeclarationWord::GainSubtype }
            }
            DeclarationWord::Subroutines => {
                let count = self.amount()?;
                let before = self.keyword::<Order>("`before` or `after`")? == Order::Before;
                self.expect("on")?;
                Declaration::Subroutines { ice: self.cards()?, count, before, subroutine: self.gained_subroutine()? }
            }
            DeclarationWord::LoseSubroutines => {
                let count = self.amount()?;
                self.expect("on")?;
                Declaration::LoseSubroutines { ice: self.cards()?, count }
            }
            DeclarationWord::Forbid => Declaration::Forbid(self.pattern(Usage::Forbid)?),
            DeclarationWord::Price => {
                let pattern = self.pattern(Usage::Payment)?;
                let (change, span) = self.spanned(Self::change)?;
                ensure(change != Change::Set, span, "a price changes by `+=` or `-=`")?;
                Declaration::Price { pattern, change, amount: self.amount()?, clicks: self.eat_unit(Token::Clicks) }
            }
            DeclarationWord::Additional => {
                Declaration::Additional { pattern: self.pattern(Usage::Payment)?, ways: self.ways_to_pay()? }
            }
            DeclarationWord::Spendable => {
                Declaration::Spendable(self.after("for", |parser| parser.patterns(Usage::Payment))?.unwrap_or_default())
            }
            DeclarationWord::Pooled => Declaration::Pooled,
            DeclarationWord::Considered => self.considered()?,
            DeclarationWord::ProlongBoosts => {
                let cards = self.cards()?;
                let for_run = self.after("for", |parser| parser.expect("run"))?.is_some();
                Declaration::ProlongBoosts(cards, if for_run { Period::Run } else { Period::Turn })
            }
            DeclarationWord::RemoteLimit => Declaration::RemoteLimit(self.amount()?),
            DeclarationWord::DefineX => Declaration::DefineX(self.number()?),
            DeclarationWord::Selects | DeclarationWord::MaySelect => {
                let count = if self.eat("all") { None } else { Some(self.amount()?) };
                self.expect("for")?;
                let optional = word == DeclarationWord::MaySelect;
                Declaration::SelectsDamage { pattern: self.pattern(Usage::Damage)?, count, optional }
            }
            DeclarationWord::SkipDiscard => Declaration::Procedure(Procedure::SkipDiscard(self.side()?)),
            DeclarationWord::CorpChoosesAccess => Declaration::Procedure(Procedure::CorpChoosesAccess),
            DeclarationWord::AccessFromBottom => Declaration::Procedure(Procedure::AccessFromBottom),
            DeclarationWord::RunnerOrdersSubroutines => Declaration::Procedure(Procedure::RunnerOrdersSubroutines),
            DeclarationWord::RevealedOnAccess => Declaration::RevealedOnAccess,
            DeclarationWord::Recurring => Declaration::Recurring(self.amount()?),
            DeclarationWord::Hosts => {
                let capacity = if self.eat("any") { None } else { Some(self.amount()?) };
                self.expect("of")?;
                Declaration::Hosts {
                    capacity,
                    only: self.filter(Tested::Card)?,
                    discount: self.after("less", Self::amount)?,
                }
            }
            DeclarationWord::PartPayment => {
                let fate = self.keyword::<FateWord>("a way to give up a card")?.into();
                let from = self.cards()?;
                self.expect("for")?;
                Declaration::PartPayment { fate, from, credits: self.amount()? }
            }
            DeclarationWord::Advanceable => Declaration::Advanceable,
            DeclarationWord::InstallFaceup => Declaration::InstallFaceup,
            DeclarationWord::Require => Declaration::Require(self.condition()?),
            DeclarationWord::InstallOn => Declaration::InstallOn(self.cards()?),
            DeclarationWord::OnlyIn => Declaration::OnlyIn(self.servers()?),
            DeclarationWord::LimitX => Declaration::LimitX(self.amount()?),
            DeclarationWord::StaysUntil => Declaration::Stays(self.patterns(Usage::Stays)?),
        }])
    }

    /// `N tags`, `N bad_publicity` or `N COUNTER on CARDS`.
    fn considered(&mut self) -> Parsed<Declaration> {
        let amount = self.amount()?;
        if self.ahead(1) != "on"
            && let Some(token) = [Token::Tags, Token::BadPublicity].into_iter().find(|&token| self.eat_unit(token))
        {
            return Ok(Declaration::ConsideredTokens(token, amount));
        }
        let counter = self.counter()?;
        self.expect("on")?;
        Ok(Declaration::ConsideredCounters { cards: self.cards()?, counter, amount })
    }

    fn modifier(&mut self) -> Parsed<Declaration> {
        let word = self.peek();
        if VerbWord::spelled(word).is_some() || StatementWord::spelled(word).is_some() || self.ahead(1) == ":" {
            return Err(Fault::new(self.here(), NO_INSTRUCTIONS));
        }
        if !self.sees_term() {
            return Err(self.unknown("a declaration", DeclarationWord::spellings().chain(["self", "corp", "runner"])));
        }
        let Assignment { holder, stat, change, amount } = self.assignment()?;
        Ok(Declaration::Modify { holder, stat, change, amount })
    }

    pub fn assignment(&mut self) -> Parsed<Assignment> {
        let player = Side::spelled(self.peek()).filter(|_| !matches!(self.ahead(2), "scored" | "identity"));
        let holder = match player {
            Some(_) => Holder::Player(self.side()?),
            None => Holder::Cards(self.term(Type::Cards)?.into_cards()?),
        };
        self.expect(".")?;
        let (stat, span) = self.spanned(|parser| parser.keyword("a value that can be changed"))?;
        checks::stat(&holder, stat, span)?;
        Ok(Assignment { holder, stat, change: self.change()?, amount: self.number()? })
    }

    fn change(&mut self) -> Parsed<Change> {
        if !is_assignment(self.peek()) {
            return Err(self.expected("`+=`, `-=` or `=`"));
        }
        Ok(match self.take() {
            "+=" => Change::Raise,
            "-=" => Change::Lower,
            _ => Change::Set,
        })
    }
}
