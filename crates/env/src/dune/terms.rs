//! What a move, a decision or a claim names. It is read from the value's JSON, so a new kind needs no code here.

use std::sync::LazyLock;

use rulebound_dune::{Card, Faction, Leader, Location, Territory};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::columns::{Terms, WORD, WORDS};
use super::pieces;
use crate::layout::{code, number};
use crate::lexicon::{Lexicon, fingerprint};

/// The same for every seat.
#[derive(Clone, Copy, Default)]
pub(super) struct Named {
    /// All but the factions and players; a player's code depends on who observes.
    pub terms: Terms,
    pub factions: [Option<Faction>; 2],
    pub territory: Option<Territory>,
    pub leader: Option<Leader>,
    has_amount: bool,
}

#[derive(Clone, Copy)]
enum Piece {
    Faction(Faction),
    Territory(Territory),
    Location(Location),
    Leader(Leader),
    Card(Card),
}

static PIECES: LazyLock<FxHashMap<String, Piece>> = LazyLock::new(|| {
    let factions = pieces::factions().map(|it| (it.id().to_owned(), Piece::Faction(it)));
    let territories = Territory::all().map(|it| (it.id().to_owned(), Piece::Territory(it)));
    let locations = pieces::locations().map(|it| (it.id(), Piece::Location(it)));
    let leaders = Leader::all().map(|it| (it.id(), Piece::Leader(it)));
    let cards = pieces::cards().map(|(id, card)| (id, Piece::Card(card)));
    factions.chain(territories).chain(locations).chain(leaders).chain(cards).collect()
});

fn word_code(word: &str) -> i16 {
    static CODES: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(WORDS, WORD.size));
    CODES.code(fingerprint(word))
}

/// The code of a value that is one word in JSON.
pub(super) fn word_for(value: Option<impl Serialize>) -> i16 {
    value.map_or(0, |value| Named::by(&value).terms.kind)
}

impl Named {
    pub fn by(value: &impl Serialize) -> Self {
        let mut named = Self::default();
        match serde_json::to_value(value).unwrap_or_default() {
            Value::String(word) => named.add_word(&word),
            value => named.add("", &value),
        }
        named
    }

    pub fn in_each(values: &[Value]) -> Self {
        let mut named = Self::default();
        values.iter().for_each(|value| named.add("", value));
        named
    }

    fn add(&mut self, key: &str, value: &Value) {
        match value {
            Value::Null | Value::Array(_) => {}
            &Value::Bool(flag) => self.terms.flag |= number(flag),
            Value::Number(amount) => self.add_number(key, amount.as_i64().map_or(0, number)),
            Value::String(word) => match PIECES.get(word).filter(|_| key != "kind") {
                Some(&piece) => self.add_piece(key, piece),
                None => self.add_word(word),
            },
            Value::Object(fields) => {
                // The order of a JSON map depends on how the program was built.
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|&(key, _)| (key != "kind", key));
                // A lone key is the name of a variant.
                if let [(variant, _)] = fields[..]
                    && variant != "kind"
                {
                    self.add_word(variant);
                }
                fields.into_iter().for_each(|(key, value)| self.add(key, value));
            }
        }
    }

    fn add_word(&mut self, word: &str) {
        let Terms { kind, word: first, second_word, .. } = &mut self.terms;
        if let Some(free) = [kind, first, second_word].into_iter().find(|place| **place == 0) {
            *free = word_code(word);
        }
    }

    fn add_number(&mut self, key: &str, amount: i16) {
        match key {
            "ordinary" => self.terms.ordinary = amount,
            "elite" => self.terms.elite = amount,
            _ if self.has_amount => self.terms.second_amount = amount,
            _ => (self.terms.amount, self.has_amount) = (amount, true),
        }
    }

    fn add_piece(&mut self, key: &str, piece: Piece) {
        let terms = &mut self.terms;
        match piece {
            Piece::Faction(faction) => self.factions[usize::from(self.factions[0].is_some())] = Some(faction),
            Piece::Territory(territory) if key == "from" => terms.from_territory = code(territory.index()),
            Piece::Territory(territory) => {
                (terms.territory, self.territory) = (code(territory.index()), Some(territory))
            }
            Piece::Location(location) => {
                *if key == "from" { &mut terms.from_location } else { &mut terms.location } = code(location.index());
                self.add_piece(key, Piece::Territory(location.territory()));
            }
            Piece::Leader(leader) => (terms.leader, self.leader) = (code(leader.index()), Some(leader)),
            Piece::Card(card) => terms.card = code(card as usize),
        }
    }
}
