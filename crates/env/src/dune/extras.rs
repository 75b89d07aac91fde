//! What the expansions add to a view. It is read from JSON, so a new field needs no code here.

use rulebound_dune::{Faction, View};
use serde_json::Value;

use super::columns::{ExtraRow, Terms};
use super::terms::{Named, word_for};
use crate::layout::code;

/// The first is fixed for the whole game, and the second repeats `marks` in words.
const NOT_ENCODED: [&str; 2] = ["house", "notes"];

pub(super) fn rows(view: &View) -> Vec<ExtraRow> {
    let Ok(Value::Object(fields)) = serde_json::to_value(&view.expansion) else { return Vec::new() };
    let mut fields: Vec<_> = fields.iter().filter(|(name, _)| !NOT_ENCODED.contains(&name.as_str())).collect();
    fields.sort_by_key(|&(name, _)| name);
    let mut rows = Vec::new();
    for (name, value) in fields {
        let items = match value {
            Value::Null | Value::Bool(false) => &[],
            Value::Array(items) => items.as_slice(),
            one => std::slice::from_ref(one),
        };
        rows.extend(items.iter().map(|item| {
            let named = Named::in_each(item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice));
            let Terms { kind: word, territory, card, leader, amount, .. } = named.terms;
            let faction = code(named.factions[0].map(Faction::index));
            ExtraRow { kind: word_for(Some(name)), word, faction, territory, card, leader, amount }
        }));
    }
    rows
}
