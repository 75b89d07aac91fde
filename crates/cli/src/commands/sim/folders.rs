//! Gathers decks from folders, files and built-in names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rulebound_bots::study::Entrant;
use rulebound_cardlang::{Library, Side};
use walkdir::{DirEntry, WalkDir};

use crate::{Failure, decks, output};

#[derive(Default)]
pub struct Gathered {
    /// Each deck with the path that it came from, in the order in which they were named.
    decks: Vec<(PathBuf, Entrant)>,
    /// The files in folders that gave no deck, each with its cause.
    left_out: BTreeMap<PathBuf, String>,
}

impl Gathered {
    /// Adds the decks of `side`, or of both sides. A file that is named must give one; a file in a folder need not.
    pub fn add(&mut self, names: &[PathBuf], side: Option<Side>, library: &Library) -> Result<(), Failure> {
        for name in names {
            if name.is_dir() {
                self.add_folder(name, side, library);
            } else {
                self.add_deck(name, decks::entrant(name, side, library)?);
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, side: Option<Side>, library: &Library) {
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let (path, deck) = match &entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.file_type().is_file() => (entry.path(), decks::entrant(entry.path(), side, library)),
                // Reading a pipe or a device might never end.
                Ok(entry) => (entry.path(), Err(Failure::in_file(entry.path(), "this is not an ordinary file"))),
                Err(error) => (error.path().unwrap_or(folder), Err(Failure::new(error))),
            };
            match deck {
                Ok(entrant) => self.add_deck(path, entrant),
                Err(cause) => _ = self.left_out.insert(resolve(path), cause.to_string()),
            }
        }
    }

    fn add_deck(&mut self, path: &Path, entrant: Entrant) {
        let is_same =
            |(known, other): &(PathBuf, Entrant)| other.side == entrant.side && resolve(known) == resolve(path);
        if !self.decks.iter().any(is_same) {
            self.decks.push((path.to_owned(), entrant));
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.decks.iter().map(|(path, _)| path.clone()).collect()
    }

    /// The decks, and the cause for each file that was left out. Those are also named at once, before a long run.
    pub fn finish(mut self) -> (Vec<Entrant>, Vec<String>) {
        let mut namesakes = BTreeMap::<String, usize>::new();
        for (path, entrant) in &self.decks {
            // One folder can be given for both sides.
            self.left_out.remove(&resolve(path));
            *namesakes.entry(entrant.name.clone()).or_default() += 1;
        }
        self.left_out.values().for_each(|cause| output::warn(format_args!("warning: left out {cause}")));
        let distinct = |(path, entrant): (PathBuf, Entrant)| match namesakes[&entrant.name] {
            1 => entrant,
            _ => Entrant { name: path.display().to_string(), ..entrant },
        };
        (self.decks.into_iter().map(distinct).collect(), self.left_out.into_values().collect())
    }
}

/// One spelling for each file.
fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
