//! Cards and abilities by name, in place of their numbers in one library.

use rulebound_cardlang::Library;
use serde_json::{Value, json};

/// The only field of an object.
fn sole_field(value: &Value) -> Option<(&str, &Value)> {
    let fields = value.as_object().filter(|fields| fields.len() == 1)?;
    fields.iter().next().map(|(key, field)| (key.as_str(), field))
}

fn children(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

pub(super) fn from_numbers(value: &mut Value, library: &Library) {
    let named = sole_field(value).and_then(|(key, number)| {
        let index = usize::try_from(number.as_u64()?).ok()?;
        match key {
            "card" => Some(json!({ "card_id": library.cards().get(index)?.id })),
            "ability" => {
                library.abilities().get(index).map(|it| json!({ "ability_of": [library[it.card].id, it.ordinal] }))
            }
            _ => None,
        }
    });
    match named {
        Some(named) => *value = named,
        None => children(value).into_iter().for_each(|child| from_numbers(child, library)),
    }
}

pub(super) fn to_numbers(value: &mut Value, library: &Library) -> Result<(), String> {
    let card = |id: &Value| {
        id.as_str()
            .and_then(|id| library.by_id(id))
            .map(|card| card.index)
            .ok_or_else(|| format!("there is no card {id}"))
    };
    *value = match sole_field(value) {
        Some(("card_id", id)) => json!(card(id)?),
        Some(("ability_of", name)) => {
            let (card, ordinal) = (card(&name[0])?, &name[1]);
            let found = library.abilities().iter().position(|it| it.card == card && *ordinal == it.ordinal);
            json!({ "ability": found.ok_or_else(|| format!("there is no ability {name}"))? })
        }
        _ => return children(value).into_iter().try_for_each(|child| to_numbers(child, library)),
    };
    Ok(())
}
