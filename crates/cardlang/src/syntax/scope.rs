//! What the words around a phrase allow it to mention.

use super::conditions::{TestWord, trait_spellings};
use super::declarations::DeclarationWord;
use super::effects::VerbWord;
use super::error::{Fault, Parsed, Span, ensure};
use super::expressions::NounWord;
use super::parser::Parser;
use super::statements::StatementWord;
use super::tokens::{Keyword, Symbol, keywords};
use super::values::{Type, ZoneWord};
use crate::{CardType, Cards, Var};

keywords! {
    /// The words that join phrases or begin costs, which no name can be either.
    Connective {
        All, And, Else, For, From, Is, Less, Not, Of, On, Or, Random, RemoveFromGame, Suffer, Then, This, To, UpTo, With,
    }
}

#[derive(Default)]
pub struct CardScope<'a> {
    pub card_type: Option<CardType>,
    pub icebreaker: bool,
    /// The names in scope, outermost first.
    pub names: Vec<Name<'a>>,
    /// How many bindings are numbered so far.
    pub vars: u8,
}

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub word: &'a str,
    pub var: Var,
    pub holds: Type,
}

/// What holds an ability.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Home {
    #[default]
    Printed,
    Granted,
    /// The block of a `run`.
    Linked,
    /// Any other instruction or declaration.
    Created,
}

#[derive(Default)]
pub struct AbilityScope {
    pub home: Home,
    /// `event` means something here.
    pub has_event: bool,
    /// Where `event` was first mentioned.
    pub event_use: Option<Span>,
    /// It is an interrupt or a replacement.
    pub edits_imminent: bool,
    pub needs_encounter: bool,
    pub uses_hosted: bool,
    /// Each way in which it has referred to the approached ice.
    pub approached: Vec<Cards>,
    /// The statements being read are one option of a `must`.
    pub obliged: bool,
    pub statements: usize,
}

/// What a filter tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tested {
    Card,
    Server,
}

fn is_reserved(word: &str) -> bool {
    NounWord::spellings()
        .chain(ZoneWord::spellings())
        .chain(TestWord::spellings())
        .chain(VerbWord::spellings())
        .chain(StatementWord::spellings())
        .chain(DeclarationWord::spellings())
        .chain(Connective::spellings())
        .chain(trait_spellings())
        .chain(["self"])
        .any(|reserved| reserved == word)
}

impl<'a> Parser<'a> {
    pub fn fresh_var(&mut self) -> Parsed<Var> {
        let var = Var(self.card.vars);
        let limit = Var::LIMIT;
        ensure(var.0 < limit, self.here(), format_args!("a card can have at most {limit} names and choices"))?;
        self.card.vars += 1;
        Ok(var)
    }

    pub fn lookup(&self, word: &str) -> Option<Name<'a>> {
        self.card.names.iter().find(|name| name.word == word).copied()
    }

    pub fn bound_words(&self) -> impl Iterator<Item = &'a str> {
        self.card.names.iter().map(|name| name.word)
    }

    /// The word after `let`.
    pub fn new_name(&mut self) -> Parsed<&'a str> {
        if !self.sees(Symbol::Word) || !self.peek().starts_with(|first: char| first.is_ascii_lowercase()) {
            return Err(self.expected("a name that begins with a small letter"));
        }
        let (span, word) = (self.here(), self.take());
        ensure(!is_reserved(word), span, format_args!("`{word}` is a word of the language, so it cannot be a name"))?;
        ensure(self.lookup(word).is_none(), span, format_args!("`{word}` is already bound"))?;
        Ok(word)
    }

    /// A name that must hold a value of this type.
    pub fn name_holding(&mut self, wanted: Type) -> Parsed<Var> {
        let name = self.lookup(self.peek()).ok_or_else(|| self.unknown("a name bound by `let`", self.bound_words()))?;
        if name.holds != wanted {
            return Err(Fault::new(
                self.here(),
                format!("expected {wanted}, but `{}` holds {}", name.word, name.holds),
            ));
        }
        self.take();
        Ok(name.var)
    }

    /// Runs `parse` where `it` is the card or server under test.
    pub fn testing<T>(&mut self, tested: Tested, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.tested.replace(tested);
        let parsed = self.nested(parse)?;
        self.tested = outer;
        Ok(parsed)
    }
}
