//! A record as text.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{FORMAT, Part, Record};
use crate::Key;

/// The longest record that is read.
pub const MAX_BYTES: usize = 64 << 20;
/// The most arrays and objects that may lie one inside another. The JSON parser enforces it.
pub const MAX_NESTING: usize = 127;

/// Why a text is not a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    /// In plain words.
    pub cause: String,
}

impl From<serde_json::Error> for ParseError {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let position = format!(" at line {} column {}", error.line(), error.column());
        let cause = match message.strip_suffix(&position).unwrap_or(&message) {
            "recursion limit exceeded" => format!("nested more than {MAX_NESTING} deep"),
            cause if error.is_eof() => format!("the record is cut short ({cause})"),
            cause => cause.to_owned(),
        };
        Self { line: error.line().max(1), cause }
    }
}

/// Read before the rest, whose shape depends on it.
#[derive(Deserialize)]
#[serde(expecting = "a record, which is a JSON object")]
struct Version<'a> {
    #[serde(borrow)]
    format: &'a RawValue,
}

/// Where each part lies in the text.
#[derive(Deserialize)]
struct Layout<'a> {
    #[serde(borrow)]
    game: &'a RawValue,
    seats: &'a RawValue,
    setup: &'a RawValue,
    entries: Vec<&'a RawValue>,
    result: &'a RawValue,
}

impl Record {
    /// Reads a record without replaying it, so it needs neither the rules nor the cards.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if text.len() > MAX_BYTES {
            return Err(ParseError { line: 1, cause: format!("a record is at most {} MiB", MAX_BYTES >> 20) });
        }
        let Version { format } = serde_json::from_str(text)?;
        if format.get().parse() != Ok(FORMAT) {
            let cause = format!("the record's format is {:.20}, and this release reads format {FORMAT}", format.get());
            return Err(ParseError { line: line_of(text, format), cause });
        }
        Ok(serde_json::from_str(text)?)
    }

    /// The record as JSON, with a line for each entry.
    pub fn to_json(&self) -> String {
        let entries: Vec<String> = self.entries.iter().map(|entry| format!("    {}", compact(entry))).collect();
        let mut fields = vec![
            ("format", FORMAT.to_string()),
            ("game", compact(&self.game)),
            ("seats", compact(&self.seats)),
            ("players", compact(&self.players)),
            ("key", compact(&hex(&self.key))),
            ("setup", compact(&self.setup)),
            ("entries", format!("[\n{}\n  ]", entries.join(",\n"))),
            ("result", compact(&self.result)),
        ];
        fields.extend(self.every_answer.then(|| ("every_answer", true.to_string())));
        let lines: Vec<_> = fields.iter().map(|(name, value)| format!("  \"{name}\": {value}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}

impl Part {
    /// The line on which this part starts in a record's text.
    pub fn line_in(self, text: &str) -> Option<usize> {
        let layout: Layout = serde_json::from_str(text).ok()?;
        let part = match self {
            Self::Game => layout.game,
            Self::Seats => layout.seats,
            Self::Setup => layout.setup,
            Self::Entry(index) => layout.entries.get(index)?,
            Self::Result => layout.result,
        };
        Some(line_of(text, part))
    }
}

/// `part` must be borrowed from `text`.
fn line_of(text: &str, part: &RawValue) -> usize {
    let offset = part.get().as_ptr().addr().saturating_sub(text.as_ptr().addr());
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a record holds only strings and JSON values")
}

fn hex(key: &Key) -> String {
    key.0.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn key_to_hex<S: Serializer>(key: &Key, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&hex(key))
}

pub(super) fn key_from_hex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Key, D::Error> {
    let digits: Option<Vec<u32>> = String::deserialize(deserializer)?.chars().map(|digit| digit.to_digit(16)).collect();
    let digits = digits.filter(|digits| digits.len() == 64);
    let digits = digits.ok_or_else(|| D::Error::custom("the key must be 64 hexadecimal digits"))?;
    Ok(Key(std::array::from_fn(|place| (digits[2 * place] << 4 | digits[2 * place + 1]) as u8)))
}
