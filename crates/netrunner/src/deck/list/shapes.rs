//! The shapes that deck builders export, each turned into the lines of a plain list.

use serde_json::Value;

use crate::formats::Published;

/// Plain lines, each with the number of the line that it comes from.
pub(super) type Lines = Vec<(usize, String)>;
/// What is wrong, and on which line.
pub(super) type Fault = (usize, String);

const BBCODE_TAGS: [&str; 6] = ["b", "i", "u", "url", "color", "size"];
/// OCTGN's id for a card ends in its printing's code.
const CODE_DIGITS: usize = 5;

pub(super) fn plain_lines(text: &str) -> Result<Lines, Fault> {
    let text = text.trim_start_matches('\u{feff}');
    let start = text.trim_start();
    if start.starts_with("<?xml") || start.starts_with("<deck") {
        octgn(start, text[..text.len() - start.len()].matches('\n').count())
    } else if start
        .trim_start_matches(|c: char| c == '[' || c.is_whitespace())
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'))
    {
        json(text)
    } else {
        let is_markdown = text.contains("](");
        let heading = text.lines().position(|line| !line.trim().is_empty()).filter(|_| is_markdown);
        let plain =
            |(index, line): (usize, &str)| match line.trim().strip_prefix("## ").filter(|_| heading == Some(index)) {
                Some(name) => (index + 1, format!("title: {name}")),
                None => (index + 1, without_markdown(&without_bbcode(line))),
            };
        Ok(text.lines().enumerate().map(plain).collect())
    }
}

fn without_bbcode(line: &str) -> String {
    let mut parts = line.split('[');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| {
        let is_tag = |tag: &str| {
            let name = tag.trim_start_matches('/').split('=').next().unwrap_or_default();
            BBCODE_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        match part.split_once(']').filter(|(tag, _)| is_tag(tag)) {
            Some((_, rest)) => plain + rest,
            None => plain + "[" + part,
        }
    })
}

fn without_markdown(line: &str) -> String {
    let line = line.trim();
    let line = ["* ", "- ", "+ ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
    let link =
        line.split_once("](").and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?.1)));
    let line = link.map_or_else(|| line.to_owned(), |((before, title), after)| format!("{before}{title}{after}"));
    line.replace("**", "").replace("_(", "(").replace(")_", ")")
}

/// A card's title, from the code of a printing or from its id. What is neither is left for the reader to report.
fn title(key: &str) -> &str {
    Published::by_code(key).or_else(|| Published::by_id(key)).map_or(key, |card| card.title)
}

fn uncounted(title: &str) -> String {
    format!("the count of {} is not a whole number", super::shortened(title))
}

fn octgn(text: &str, lines_before: usize) -> Result<Lines, Fault> {
    let document = roxmltree::Document::parse(text);
    let document = document
        .map_err(|error| (lines_before + error.pos().row as usize, format!("this is not valid XML: {error}")))?;
    let cards = document.descendants().filter(|node| node.has_tag_name("card"));
    let line = |card: roxmltree::Node| {
        let id = card.attribute("id").unwrap_or_default();
        let by_code = id.get(id.len().saturating_sub(CODE_DIGITS)..).and_then(Published::by_code);
        let named = card.text().map(str::trim).filter(|name| !name.is_empty());
        // A title that has been translated or mistyped gives way to the code.
        let known = named.filter(|name| by_code.is_none() || Published::by_title(name).is_some());
        let title = known.or(by_code.map(|card| card.title)).unwrap_or(id);
        let number = lines_before + document.text_pos_at(card.range().start).row as usize;
        let copies = card.attribute("qty").unwrap_or("1").trim().parse::<u64>();
        Ok((number, format!("{}x {title}", copies.map_err(|_| (number, uncounted(title)))?)))
    };
    // One more than a deck can hold is enough for the reader to refuse it.
    cards.take(super::MAX_CARDS + 2).map(line).collect()
}

/// An answer of NetrunnerDB's API, in version 2 or 3, or the deck from inside one.
fn json(text: &str) -> Result<Lines, Fault> {
    let value: Value =
        serde_json::from_str(text).map_err(|error| (error.line(), format!("this is not valid JSON: {error}")))?;
    let deck = match value.get("data").unwrap_or(&value) {
        Value::Array(decks) if decks.len() == 1 => &decks[0],
        Value::Array(decks) => return Err((1, format!("this holds {} decks; give just one", decks.len()))),
        deck => deck,
    };
    let deck = deck.get("attributes").unwrap_or(deck);
    let cards = deck.get("cards").or(deck.get("card_slots")).and_then(Value::as_object);
    let cards = cards.ok_or((1, "this JSON has no `cards` or `card_slots`, as a NetrunnerDB deck has".to_owned()))?;
    let line_of = |key: &str| 1 + text.find(&format!("\"{key}\"")).map_or(0, |at| text[..at].matches('\n').count());
    let mut lines = Lines::from_iter(deck["name"].as_str().map(|name| (1, format!("title: {name}"))));
    lines.extend(deck["identity_card_id"].as_str().map(|id| (line_of(id), format!("identity: {}", title(id)))));
    for (key, copies) in cards.iter().take(super::MAX_CARDS + 2) {
        let copies = copies.as_u64().or_else(|| copies.as_str()?.parse().ok());
        let copies = copies.ok_or_else(|| (line_of(key), uncounted(title(key))))?;
        lines.extend((copies > 0).then(|| (line_of(key), format!("{copies}x {}", title(key)))));
    }
    Ok(lines)
}
