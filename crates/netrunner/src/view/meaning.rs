//! A move in the game's own terms, whatever cards happen to be loaded: as JSON for records, as a hash for digests.

use rulebound_cardlang::{AbilityId, CardId, Library};
use serde_json::{Map, Value, json};

use crate::costs::purse::Purse;
use crate::moves::{CardRef, Move};
use crate::state::Server;

/// One part of a move's meaning.
enum Term {
    Card(CardRef),
    Ability(AbilityId),
    Server(Server),
    Name(CardId),
    Purse(Purse),
    Number(&'static str, i32),
}

impl Move {
    /// Folds its verb's terms into what `start` makes of the verb. Records hold these words, so they never change.
    #[inline(always)]
    fn fold<T>(self, start: impl Fn(&'static str) -> T, add: impl Fn(T, Term) -> T) -> T {
        match self {
            Self::Pass => start("pass"),
            Self::Credit => start("credit"),
            Self::Draw => start("draw"),
            Self::Play(card) => add(start("play"), Term::Card(card)),
            Self::Install(card) => add(start("install"), Term::Card(card)),
            Self::Advance(card) => add(start("advance"), Term::Card(card)),
            Self::Rez(card) => add(start("rez"), Term::Card(card)),
            Self::Score(card) => add(start("score"), Term::Card(card)),
            Self::Use { card, ability, effect } => {
                let used = add(add(start("use"), Term::Card(card)), Term::Ability(ability));
                add(used, Term::Number("effect", effect.into()))
            }
            Self::Trigger { nth, ability } => {
                add(add(start("trigger"), Term::Ability(ability)), Term::Number("nth", nth.into()))
            }
            Self::Run(server) => add(start("run"), Term::Server(server)),
            Self::TrashResource(card) => add(start("trash_resource"), Term::Card(card)),
            Self::RemoveTag => start("remove_tag"),
            Self::Purge => start("purge"),
            Self::JackOut => start("jack_out"),
            Self::AccessNext => start("access_next"),
            Self::Access(card) => add(start("access"), Term::Card(card)),
            Self::TrashAccessed => start("trash"),
            Self::Steal => start("steal"),
            Self::Yes => start("yes"),
            Self::Pay(way) => add(start("pay"), Term::Number("way", way.into())),
            Self::No => start("no"),
            Self::Mode(mode) => add(start("choose"), Term::Number("mode", mode.into())),
            Self::Card(card) => add(start("choose"), Term::Card(card)),
            Self::Server(server) => add(start("choose"), Term::Server(server)),
            Self::NewRemote => start("new_remote"),
            Self::Subroutine(index) => add(start("choose"), Term::Number("subroutine", index.into())),
            Self::Number(number) => add(start("choose"), Term::Number("number", number)),
            Self::Name(card) => add(start("choose"), Term::Name(card)),
            Self::PayFrom { purse, credits } => {
                add(add(start("pay"), Term::Purse(purse)), Term::Number("credits", credits))
            }
        }
    }

    pub(crate) fn meaning(self, library: &Library) -> Value {
        let id = |card: CardId| library.cards().get(usize::from(card.card)).map(|card| &card.id);
        let field = |term| match term {
            Term::Card(CardRef::Table(label)) => ("card", json!({ "label": label })),
            Term::Card(CardRef::Pile { zone, card, faceup }) => {
                ("card", json!({ "id": id(card), "zone": zone, "faceup": faceup }))
            }
            Term::Card(CardRef::Deck { side, depth }) => ("card", json!({ "deck": side, "depth": depth })),
            Term::Card(CardRef::Unseen(zone)) => ("card", json!({ "zone": zone })),
            Term::Ability(ability) => {
                let def = library.abilities().get(usize::from(ability.ability));
                ("ability", json!(def.map(|def| json!({ "of": id(def.card), "ordinal": def.ordinal }))))
            }
            Term::Server(server) => ("server", json!(server)),
            Term::Name(card) => ("name", json!(id(card))),
            Term::Purse(purse) => ("from", json!(purse)),
            Term::Number(name, number) => (name, json!(number)),
        };
        let add = |mut fields: Map<_, _>, term| {
            let (name, value) = field(term);
            fields.insert(name.to_owned(), value);
            fields
        };
        Value::Object(self.fold(|verb| Map::from_iter([("do".to_owned(), json!(verb))]), add))
    }

    #[inline]
    pub(crate) fn fingerprint(self, library: &Library) -> u64 {
        self.fold(
            word,
            #[inline(always)]
            |hash, term| mix(hash, term.fingerprint(library)),
        )
    }
}

impl Term {
    #[inline(always)]
    fn fingerprint(self, library: &Library) -> u64 {
        let id = |card: CardId| library.cards().get(usize::from(card.card)).map_or(0, |card| card.fingerprint);
        match self {
            Self::Card(CardRef::Table(label)) => mix(1, label.0.into()),
            Self::Card(CardRef::Pile { zone, card, faceup }) => mix(id(card), (zone as u64) << 1 | u64::from(faceup)),
            Self::Card(CardRef::Deck { side, depth }) => mix(2 + side as u64, depth.into()),
            Self::Card(CardRef::Unseen(zone)) => mix(4, zone as u64),
            Self::Ability(ability) => library
                .abilities()
                .get(usize::from(ability.ability))
                .map_or(0, |def| mix(id(def.card), def.ordinal.into())),
            Self::Server(server) => mix(5, server.number().into()),
            Self::Name(card) => id(card),
            Self::Purse(Purse::Card(label)) => mix(6, label.0.into()),
            Self::Purse(purse) => mix(7, u64::from(purse == Purse::Pool)),
            Self::Number(name, number) => mix(word(name), number as u64),
        }
    }
}

fn mix(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A word's length and its first, second and last letters tell it from the others here.
fn word(word: &str) -> u64 {
    match *word.as_bytes() {
        [first, second, .., last] => u64::from_le_bytes([first, second, last, word.len() as u8, 0, 0, 0, 0]),
        _ => 0,
    }
}
