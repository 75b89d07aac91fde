//! The parser's state, and the moves that every part of the grammar makes.

use std::any::TypeId;
use std::collections::BTreeSet;

use super::error::{Fault, Parsed, Span, ensure};
use super::limits;
use super::scope::{AbilityScope, CardScope, Tested};
use super::tokens::{Keyword, Lexeme, Symbol, lex};
use super::usage::Reading;
use crate::Side;
use crate::library::LibraryBuilder;

pub struct Parser<'a> {
    pub text: &'a str,
    lexemes: Vec<Lexeme<'a>>,
    next: usize,
    /// How many levels enclose the next lexeme.
    depth: usize,
    /// The level of the deepest leaf in the chain being read.
    deepest: usize,
    pub builder: &'a mut LibraryBuilder,
    pub card: CardScope<'a>,
    pub ability: AbilityScope,
    /// What `it` means in the innermost filter.
    pub tested: Option<Tested>,
    /// The keywords read so far, if they are being counted.
    pub readings: Option<BTreeSet<Reading>>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, builder: &'a mut LibraryBuilder) -> Parsed<Self> {
        let (card, ability) = Default::default();
        Ok(Self {
            text,
            lexemes: lex(text)?,
            next: 0,
            depth: 0,
            deepest: 0,
            builder,
            card,
            ability,
            tested: None,
            readings: None,
        })
    }

    fn lexeme(&self, ahead: usize) -> &Lexeme<'a> {
        &self.lexemes[(self.next + ahead).min(self.lexemes.len() - 1)]
    }

    /// The text of the lexeme that is `ahead` places after the next one.
    pub fn ahead(&self, ahead: usize) -> &'a str {
        self.lexeme(ahead).text
    }

    pub fn peek(&self) -> &'a str {
        self.ahead(0)
    }

    pub fn sees(&self, symbol: Symbol) -> bool {
        self.lexeme(0).symbol == symbol
    }

    /// The span of the next lexeme.
    pub fn here(&self) -> Span {
        self.lexeme(0).span
    }

    /// The span from `start` to the end of the last lexeme taken.
    pub fn since(&self, start: Span) -> Span {
        let last = self.lexemes[self.next.saturating_sub(1)].span;
        Span { start: start.start, end: last.end.max(start.end) }
    }

    pub fn starts_line(&self) -> bool {
        let previous = self.lexemes[self.next.saturating_sub(1)].span;
        self.text.get(previous.end..self.here().start).is_some_and(|gap| gap.contains('\n'))
    }

    pub fn take(&mut self) -> &'a str {
        let text = self.peek();
        self.next += usize::from(!self.sees(Symbol::End));
        text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn eat_keyword<K: Keyword>(&mut self) -> Option<K> {
        let keyword = K::spelled(self.peek())?;
        if let Some(readings) = &mut self.readings {
            readings.insert((TypeId::of::<K>(), keyword.into()));
        }
        self.take();
        Some(keyword)
    }

    pub fn keyword<K: Keyword>(&mut self, what: &str) -> Parsed<K> {
        self.eat_keyword().ok_or_else(|| self.unknown(what, K::spellings()))
    }

    pub fn side(&mut self) -> Parsed<Side> {
        self.keyword("`corp` or `runner`")
    }

    /// A whole number, which may have a minus sign.
    pub fn literal(&mut self) -> Parsed<i32> {
        let sign = if self.eat("-") { -1 } else { 1 };
        if !self.sees(Symbol::Digits) {
            return Err(self.expected("a whole number"));
        }
        let span = self.here();
        match self.take().parse::<i32>() {
            Ok(size) if size <= limits::LITERAL => Ok(sign * size),
            _ => Err(Fault::new(span, format!("a number can be at most {}", limits::LITERAL))),
        }
    }

    pub fn expected(&self, what: &str) -> Fault {
        const SHOWN: usize = 60;
        let found = match self.lexeme(0).symbol {
            Symbol::End => "the end of the file".to_owned(),
            Symbol::Quoted => "a quotation".to_owned(),
            _ => format!("`{:.SHOWN$}`", self.peek()),
        };
        Fault::new(self.here(), format!("expected {what}, found {found}"))
    }

    /// The next lexeme is none of the `known` words.
    pub fn unknown<'w>(&self, what: &str, known: impl IntoIterator<Item = &'w str>) -> Fault {
        self.expected(what).suggesting(self.peek(), known.into_iter().filter(|&known| known != self.peek()))
    }

    /// Runs `parse`, and gives the span of what it took too.
    pub fn spanned<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<(T, Span)> {
        let start = self.here();
        let parsed = parse(self)?;
        Ok((parsed, self.since(start)))
    }

    /// Runs `parse` if `word` comes first.
    pub fn after<T>(&mut self, word: &str, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        if self.eat(word) { parse(self).map(Some) } else { Ok(None) }
    }

    /// One or more items with `separator` between them.
    pub fn separated<T>(&mut self, separator: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items between braces.
    pub fn braced<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.nested(|parser| {
            let open = parser.here();
            parser.expect("{")?;
            let mut items = Vec::new();
            while !parser.eat("}") {
                ensure(!parser.sees(Symbol::End), open, "this `{` is never closed")?;
                items.push(item(parser)?);
            }
            Ok(items)
        })
    }

    /// Runs `parse` one level down. Every cycle in the grammar passes through here.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.reach(self.depth)?;
        let parsed = parse(self)?;
        self.depth -= 1;
        Ok(parsed)
    }

    /// Runs `parse`, which reads a chain of operators and calls [`Self::link`] for each. A chain grows at its root,
    /// so each link pushes everything before it one level down.
    pub fn chain<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let parsed = parse(self)?;
        self.deepest = self.deepest.max(outer);
        Ok(parsed)
    }

    pub fn link(&mut self) -> Parsed<()> {
        self.reach(self.deepest + 1)
    }

    fn reach(&mut self, level: usize) -> Parsed<()> {
        self.deepest = self.deepest.max(level);
        ensure(level <= limits::DEPTH, self.here(), format_args!("this is nested more than {} deep", limits::DEPTH))
    }
}
