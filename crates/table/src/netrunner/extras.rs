//! A host's own card scans and copy of NetrunnerDB's data. The project ships neither.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rulebound_cardlang::{CardDef, Library, fold_title};
use serde_json::Value;

/// Images and printed text, by card id.
#[derive(Default)]
pub struct Extras {
    printed: HashMap<String, String>,
    images: HashMap<String, PathBuf>,
    /// Each printing's code, with its card.
    codes: HashMap<String, String>,
}

/// Letters and digits alone, so that `Brân 1.0`, `bran_1_0` and `Bran-1.0` are alike.
fn squeeze(name: &str) -> String {
    fold_title(name).chars().filter(char::is_ascii_alphanumeric).collect()
}

/// NetrunnerDB's markup as plain text, with a line for each paragraph or list item.
fn without_tags(text: &str) -> String {
    let text = text.replace("<li>", "\n• ");
    let mut parts = text.split('<');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| plain + part.split_once('>').map_or(part, |(_, rest)| rest))
}

impl Extras {
    /// The extensions of the files that [`Extras::add_data`] reads.
    pub const DATA_FILES: [&str; 2] = ["json", "jsonl"];
    /// The extensions of the files that [`Extras::add_images`] takes.
    pub const IMAGE_FILES: [&str; 6] = ["png", "jpg", "jpeg", "webp", "avif", "gif"];

    /// Takes the cards of one file: a card, a list of them, one on each line, or an answer of NetrunnerDB's API.
    pub fn add_data(&mut self, text: &str, library: &Library) -> serde_json::Result<()> {
        for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
            let value = value?;
            let value = value.get("data").unwrap_or(&value);
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            items.iter().for_each(|item| _ = self.add_entry(item, library));
        }
        Ok(())
    }

    /// An entry is a card or one printing of it.
    fn add_entry(&mut self, item: &Value, library: &Library) -> Option<()> {
        let fields = item.get("attributes").unwrap_or(item);
        let by_id = |id: &Value| library.by_id(id.as_str()?);
        let titled = || library.by_title(fields["title"].as_str()?);
        let card: &CardDef = by_id(&fields["card_id"]).or_else(|| by_id(&item["id"])).or_else(titled)?;
        // A ruling names its card too, but has no title.
        if let Some(text) = fields["text"].as_str().filter(|_| fields["title"].is_string()) {
            self.printed.insert(card.id.clone(), without_tags(text));
        }
        let printings = ["printings", "printing_ids"].into_iter().filter_map(|key| fields[key].as_array()).flatten();
        let codes = printings.map(|it| it.get("code").unwrap_or(it)).chain([&fields["code"], &item["id"]]);
        self.codes.extend(codes.filter_map(Value::as_str).map(|code| (squeeze(code), card.id.clone())));
        Some(())
    }

    /// Takes the files that are named for a card's id or title, or for a printing's code that the data gave.
    pub fn add_images(&mut self, paths: Vec<PathBuf>, library: &Library) {
        let names = library.cards().iter().flat_map(|card| [&card.id, &card.title].map(|it| (squeeze(it), &card.id)));
        let cards: HashMap<_, _> = names.chain(self.codes.iter().map(|(code, id)| (code.clone(), id))).collect();
        let card = |path: PathBuf| Some((String::clone(cards.get(&squeeze(path.file_stem()?.to_str()?))?), path));
        let found: Vec<_> = paths.into_iter().filter_map(card).collect();
        self.images.extend(found);
    }

    /// How many cards have printed text, and how many an image.
    pub fn counts(&self) -> (usize, usize) {
        (self.printed.len(), self.images.len())
    }

    pub(super) fn printed(&self, card: &str) -> Option<&str> {
        self.printed.get(card).map(String::as_str)
    }

    pub(super) fn image(&self, card: &str) -> Option<&Path> {
        self.images.get(card).map(PathBuf::as_path)
    }
}
