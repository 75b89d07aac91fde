//! Reading and writing the user's files, within limits.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulebound_cardlang::{Library, Source};
use rulebound_core::record::{self, Divergence, Record};
use rulebound_netrunner::cards;
use rulebound_netrunner::deck::decode_text;

use crate::Failure;

const MAX_CARD_FILE_BYTES: usize = 1 << 20;

/// Reads at most `limit` bytes, whatever size the file claims to have.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::in_file(path, error))?;
    if bytes.len() > limit {
        return Err(Failure::in_file(path, format_args!("the file is over the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, Failure> {
    read_bytes(path, limit).map(|bytes| decode_text(&bytes))
}

/// `root` if it is a file, and otherwise the files under it that have the extension, sorted by path.
pub fn find(root: &Path, extension: &str) -> Result<Vec<PathBuf>, Failure> {
    if !fs::metadata(root).map_err(|error| Failure::in_file(root, error))?.is_dir() {
        return Ok(vec![root.to_owned()]);
    }
    let (mut found, mut unvisited) = (Vec::new(), vec![root.to_owned()]);
    while let Some(directory) = unvisited.pop() {
        let entries = fs::read_dir(&directory).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        for entry in entries.map_err(|error| Failure::in_file(&directory, error))? {
            let path = entry.path();
            // Links to directories are not followed, since they can form a loop.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                unvisited.push(path);
            } else if path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && path.is_file() {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}

/// The built-in cards, and those under `directory`.
pub fn read_library(directory: Option<&Path>) -> Result<Arc<Library>, Failure> {
    let Some(directory) = directory else { return Ok(cards::library()) };
    let paths = find(directory, "card")?;
    if paths.is_empty() {
        return Err(Failure::in_file(directory, "there is no .card file here"));
    }
    let read = |path: &PathBuf| {
        read_text(path, MAX_CARD_FILE_BYTES).map(|text| Source { name: path.display().to_string(), text })
    };
    Ok(cards::library_with(paths.iter().map(read).collect::<Result<_, _>>()?)?)
}

/// A record, with its text kept so that a fault found later can be given a line.
pub struct RecordFile<'a> {
    pub path: &'a Path,
    text: String,
    pub record: Record,
}

impl<'a> RecordFile<'a> {
    pub fn read(path: &'a Path) -> Result<Self, Failure> {
        let text = read_text(path, record::MAX_BYTES)?;
        let record = Record::parse(&text).map_err(|error| Failure::at_line(path, error.line, error.cause))?;
        Ok(Self { path, text, record })
    }

    pub fn locate(&self, divergence: &Divergence) -> Failure {
        let line = divergence.part.line_in(&self.text).unwrap_or(1);
        Failure::at_line(self.path, line, format_args!("the record does not replay at {divergence}"))
    }
}

/// Replaces a file in one step, so that a crash leaves the old contents or the new.
pub fn write_atomically(path: &Path, text: &str) -> Result<(), Failure> {
    // Renaming onto a link would replace the link, and not the file that it leads to.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let directory = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        let mut file = tempfile::NamedTempFile::new_in(directory)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_data()?;
        file.persist(&target).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| Failure::in_file(path, format_args!("cannot write: {}", error.kind())))
}
