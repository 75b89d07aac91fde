//! Which words of the language each card uses.

use std::any::TypeId;
use std::collections::BTreeSet;

use super::abilities::{AbilityWord, Flag};
use super::conditions::{TestWord, TraitWord};
use super::costs::{CostWord, FateWord};
use super::declarations::DeclarationWord;
use super::effects::{InstallOption, VerbWord};
use super::expressions::NounWord;
use super::parser::Parser;
use super::patterns::MarkWord;
use super::statements::StatementWord;
use super::tokens::Keyword;
use crate::library::LibraryBuilder;
use crate::{Card, EventKind};

/// A word as it was read, with the type that says in what role.
pub(super) type Reading = (TypeId, &'static str);

/// A word of the language, and how many cards use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct WordUse {
    /// The part of the language that the word belongs to.
    pub kind: &'static str,
    /// As it is written in card source.
    pub word: &'static str,
    /// How many cards use it at least once.
    pub cards: usize,
}

fn readings(card: &Card) -> BTreeSet<Reading> {
    let mut builder = LibraryBuilder::default();
    let Ok(mut parser) = Parser::new(&card.source, &mut builder) else { return BTreeSet::new() };
    parser.readings = Some(BTreeSet::new());
    parser.card().ok().and(parser.readings).unwrap_or_default()
}

fn count<K: Keyword>(kind: &'static str, cards: &[BTreeSet<Reading>]) -> Vec<WordUse> {
    let users = |word| cards.iter().filter(|read| read.contains(&(TypeId::of::<K>(), word))).count();
    K::spellings().map(|word| WordUse { kind, word, cards: users(word) }).collect()
}

/// Each primitive of the language, with the number of these cards that use it.
pub fn word_usage<'c>(cards: impl IntoIterator<Item = &'c Card>) -> Vec<WordUse> {
    let cards: Vec<_> = cards.into_iter().map(readings).collect();
    [
        count::<AbilityWord>("ability", &cards),
        count::<Flag>("flag", &cards),
        count::<StatementWord>("statement", &cards),
        count::<VerbWord>("effect", &cards),
        count::<InstallOption>("install option", &cards),
        count::<CostWord>("cost", &cards),
        count::<FateWord>("fate", &cards),
        count::<DeclarationWord>("declaration", &cards),
        count::<EventKind>("event", &cards),
        count::<MarkWord>("argument", &cards),
        count::<NounWord>("noun", &cards),
        count::<TestWord>("condition", &cards),
        count::<TraitWord>("trait", &cards),
    ]
    .concat()
}
