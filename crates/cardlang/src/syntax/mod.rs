//! The front end: one pass of recursive descent that parses, resolves names and checks types as it goes.

mod abilities;
mod checks;
mod conditions;
mod costs;
mod declarations;
mod effects;
mod error;
mod expressions;
mod figures;
mod limits;
mod parser;
mod patterns;
mod scope;
mod statements;
mod tokens;
mod usage;
mod values;

use std::collections::HashMap;

pub use error::CardError;
use error::{Fault, Location, Parsed, Span};
use parser::Parser;
pub use usage::{WordUse, word_usage};

use crate::library::LibraryBuilder;
use crate::{Library, fold_title};

/// A file of cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What errors call the file.
    pub name: String,
    /// Any number of cards, in the card language.
    pub text: String,
}

impl Source {
    /// The text without its byte order mark. Spans count from here.
    fn body(&self) -> &str {
        self.text.strip_prefix('\u{feff}').unwrap_or(&self.text)
    }
}

/// Checks all the cards in `sources` and makes a library of them, or reports the first mistake.
pub fn compile(sources: &[Source]) -> Result<Library, CardError> {
    let mut compilation = Compilation::default();
    for source in sources {
        compilation.add_file(source).map_err(|fault| CardError::new(source, fault))?;
    }
    Ok(compilation.builder.finish())
}

#[derive(Default)]
struct Compilation<'a> {
    builder: LibraryBuilder,
    ids: Claims<'a>,
    titles: Claims<'a>,
}

impl<'a> Compilation<'a> {
    fn add_file(&mut self, source: &'a Source) -> Parsed<()> {
        let mut parser = Parser::new(source.body(), &mut self.builder)?;
        while !parser.sees(tokens::Symbol::End) {
            let (card, places) = parser.card()?;
            self.ids.claim(card.id.clone(), source, places.id).map_err(|earlier| {
                Fault::new(places.id, format!("the id `{}` is already used at {earlier}", card.id))
            })?;
            self.titles.claim(fold_title(&card.title), source, places.title).map_err(|earlier| {
                Fault::new(places.title, format!("the title \"{}\" is already used at {earlier}", card.title))
            })?;
            parser.builder.add_card(card).ok_or_else(|| Fault::new(places.id, "the library has too many cards"))?;
        }
        Ok(())
    }
}

/// Where each id or title was first used.
#[derive(Default)]
struct Claims<'a>(HashMap<String, (&'a Source, Span)>);

impl<'a> Claims<'a> {
    fn claim(&mut self, key: String, source: &'a Source, span: Span) -> Result<(), Location> {
        self.0.insert(key, (source, span)).map_or(Ok(()), |(source, span)| Err(Location::new(source, span)))
    }
}
