//! Plays games and scenarios on the engine, and evaluates formal contracts in TLA+ on what it did.
//!
//! `docs/conformance.md` says what this proves, and the crate's README how to add a binding.

#![expect(missing_docs, reason = "the library is public only for this tool's own binary and tests")]

#[macro_use]
pub mod value;
#[macro_use]
pub mod check;

pub mod bindings;
pub mod contracts;
pub mod games;
pub mod report;
pub mod scenarios;
pub mod survey;
pub mod trace;
pub mod vocabulary;
