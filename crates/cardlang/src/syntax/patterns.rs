//! Event patterns and history.

use super::checks;
use super::error::{Fault, Parsed, ensure};
use super::parser::Parser;
use super::scope::{Home, Tested};
use super::tokens::{Keyword, Symbol, keywords};
use crate::{EventKind, History, Marks, Pattern, Period, Stretch, Zones};

keywords! { Ordinal { First, FirstInRun, FirstInEncounter } }
keywords! { MarkWord {
    Basic, Subroutine, Installing, Accessed, Successful, Unadvanced, Net, Meat, Core, AfterEncounter, FullyBroken,
    InRun, AtAttacked, Printed, Pool, PaidFor,
} }

const ARGUMENT_WORDS: [&str; 9] = ["self", "by", "on", "from", "to", "cause", "amount", "after", "not"];

/// What a pattern is for, which decides the kinds that it can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Trigger,
    /// After `replace` or `interrupt`, where `would` goes without saying.
    Imminent,
    History,
    During,
    Forbid,
    Payment,
    Stays,
    /// After `selects`.
    Damage,
    /// After `break_limit`.
    Break,
    /// After `required_action`.
    Action,
}

impl From<MarkWord> for Marks {
    fn from(word: MarkWord) -> Self {
        match word {
            MarkWord::Basic => Self::BASIC,
            MarkWord::Subroutine => Self::SUBROUTINE,
            MarkWord::Installing => Self::INSTALLING,
            MarkWord::Accessed => Self::ACCESSED,
            MarkWord::Successful => Self::SUCCESSFUL,
            MarkWord::Unadvanced => Self::UNADVANCED,
            MarkWord::Net => Self::NET,
            MarkWord::Meat => Self::MEAT,
            MarkWord::Core => Self::CORE,
            MarkWord::AfterEncounter => Self::AFTER_ENCOUNTER,
            MarkWord::FullyBroken => Self::FULLY_BROKEN,
            MarkWord::InRun => Self::IN_RUN,
            MarkWord::AtAttacked => Self::AT_ATTACKED,
            MarkWord::Printed => Self::PRINTED,
            MarkWord::Pool => Self::POOL,
            MarkWord::PaidFor => Self::PAID_FOR,
        }
    }
}

impl Parser<'_> {
    pub fn patterns(&mut self, usage: Usage) -> Parsed<Vec<Pattern>> {
        self.separated("|", |parser| parser.pattern(usage))
    }

    pub fn pattern(&mut self, usage: Usage) -> Parsed<Pattern> {
        let start = self.here();
        let first = self.eat_keyword().map(|ordinal| match ordinal {
            Ordinal::First => Period::Turn,
            Ordinal::FirstInRun => Period::Run,
            Ordinal::FirstInEncounter => Period::Encounter,
        });
        let batch = self.after("batch", |parser| if parser.sees(Symbol::Digits) { parser.literal() } else { Ok(1) })?;
        let would = self.eat("would") || usage == Usage::Imminent;
        let linked = self.eat("success");
        let kind = if linked {
            let in_run_block = usage == Usage::Trigger && self.ability.home == Home::Linked;
            ensure(in_run_block, self.since(start), "`success` can only follow `on` in the block of a `run`")?;
            EventKind::SuccessfulRun
        } else {
            self.keyword("a kind of event")?
        };
        let mut pattern = Pattern { first, batch, would, linked, ..Pattern::any(kind) };
        checks::pattern(&pattern, usage, self.since(start))?;

        // A `(` on a new line begins the next declaration.
        if self.peek() == "(" && !self.starts_line() {
            self.take();
            self.nested(|parser| parser.separated(",", |parser| parser.argument(&mut pattern)))?;
            self.expect(")")?;
        }
        if first.is_some() || matches!(usage, Usage::During | Usage::Break) {
            self.builder.recall(&pattern, false);
        }
        Ok(pattern)
    }

    fn argument(&mut self, pattern: &mut Pattern) -> Parsed<()> {
        let start = self.here();
        let negated = self.eat("not");
        let repeated = if let Some(mark) = self.eat_keyword::<MarkWord>().map(Marks::from) {
            let repeated = (pattern.with | pattern.without).contains(mark);
            *(if negated { &mut pattern.without } else { &mut pattern.with }) |= mark;
            let kinds = pattern.with & (Marks::NET | Marks::MEAT | Marks::CORE);
            ensure(kinds.bits().count_ones() <= 1, start, "damage has only one kind; join two patterns with `|`")?;
            repeated
        } else if self.eat("from") {
            std::mem::replace(&mut pattern.from, self.zones(negated)?) != Zones::ALL
        } else if self.eat("to") {
            std::mem::replace(&mut pattern.to, self.zones(negated)?) != Zones::ALL
        } else if negated {
            return Err(self.unknown("`from`, `to` or a mark", MarkWord::spellings().chain(["from", "to"])));
        } else if self.eat("self") {
            std::mem::replace(&mut pattern.own, true)
        } else if self.peek() == "[" {
            pattern.subject.replace(self.filter(Tested::Card)?).is_some()
        } else if self.eat("by") {
            pattern.actor.replace(self.side()?).is_some()
        } else if self.eat("on") {
            pattern.server.replace(self.servers()?).is_some()
        } else if self.eat("amount") {
            let comparison = self.eat_comparison().ok_or_else(|| self.expected("a comparison"))?;
            pattern.amount.replace((comparison, self.number()?)).is_some()
        } else if self.eat("after") {
            let earlier = self.nested(|parser| parser.pattern(Usage::History))?;
            self.builder.recall(&earlier, false);
            self.builder.recall(&Pattern::any(EventKind::Run), false);
            pattern.after.replace(Box::new(earlier)).is_some()
        } else if self.eat("cause") {
            pattern.cause.replace(self.filter(Tested::Card)?).is_some()
        } else {
            return Err(self.unknown("an argument of a pattern", MarkWord::spellings().chain(ARGUMENT_WORDS)));
        };
        if repeated { Err(Fault::new(self.since(start), "the pattern already has such an argument")) } else { Ok(()) }
    }

    fn zones(&mut self, negated: bool) -> Parsed<Zones> {
        let listed = self.separated("|", Self::zone)?.into_iter();
        Ok(if negated { listed.fold(Zones::ALL, Zones::without) } else { listed.fold(Zones::NONE, Zones::with) })
    }

    /// `PATTERN this PERIOD` or `PATTERN last_turn SIDE`.
    pub fn history(&mut self) -> Parsed<Box<History>> {
        let pattern = self.nested(|parser| parser.pattern(Usage::History))?;
        let stretch = if self.eat("this") {
            Stretch::This(self.period()?)
        } else if self.eat("last_turn") {
            Stretch::LastTurn(self.side()?)
        } else {
            return Err(self.unknown("`this` or `last_turn`", ["this", "last_turn"]));
        };
        self.builder.recall(&pattern, matches!(stretch, Stretch::LastTurn(_)));
        Ok(Box::new(History { pattern, stretch }))
    }
}
