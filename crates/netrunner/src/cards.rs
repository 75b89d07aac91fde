//! The built-in cards.

use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use rulebound_cardlang::{CardError, Library, Source, compile};

/// The name and text of each file under `cards/`.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/cards.rs"));

/// The files of the built-in cards.
pub fn sources() -> Vec<Source> {
    FILES.iter().map(|&(name, text)| Source { name: name.into(), text: text.into() }).collect()
}

/// The built-in cards, compiled on first use.
pub fn library() -> Arc<Library> {
    static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
        Arc::new(compile(&sources()).unwrap_or_else(|error| panic!("a built-in card does not compile: {error}")))
    });
    Arc::clone(&LIBRARY)
}

/// The built-in cards together with a designer's own.
pub fn library_with(extra: Vec<Source>) -> Result<Arc<Library>, CardError> {
    if extra.is_empty() {
        return Ok(library());
    }
    let mut sources = sources();
    sources.extend(extra);
    compile(&sources).map(Arc::new)
}

/// `base` with some cards added or replaced, each in a source named by its id. Games that differ from `base` in the same
/// way share the result.
pub(crate) fn overriding(base: &Arc<Library>, changed: Vec<Source>) -> Option<Arc<Library>> {
    type Made = (Weak<Library>, Vec<Source>, Weak<Library>);
    static MADE: Mutex<Vec<Made>> = Mutex::new(Vec::new());
    if changed.is_empty() {
        return Some(Arc::clone(base));
    }
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.retain(|(.., library)| library.strong_count() > 0);
    let known = made.iter().find(|(from, sources, _)| from.as_ptr() == Arc::as_ptr(base) && *sources == changed);
    known.and_then(|(.., library)| library.upgrade()).or_else(|| {
        let kept = base.cards().iter().filter(|card| changed.iter().all(|source| source.name != card.id));
        let kept = kept.map(|card| Source { name: card.id.clone(), text: card.source.clone() });
        let library = Arc::new(compile(&kept.chain(changed.iter().cloned()).collect::<Vec<_>>()).ok()?);
        made.push((Arc::downgrade(base), changed, Arc::downgrade(&library)));
        Some(library)
    })
}
