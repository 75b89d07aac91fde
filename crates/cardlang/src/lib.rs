//! The card language: card source in, checked instruction tables and generated text out.
//!
//! This crate holds no game state. `docs/card-language.md` describes the source form.

mod ability;
mod card;
mod code;
pub mod describe;
mod event;
mod expression;
mod hooks;
mod library;
mod statement;
mod subtype;
mod syntax;
mod vocabulary;

pub use ability::*;
pub use card::*;
pub use code::*;
pub use event::*;
pub use expression::*;
pub use hooks::*;
pub use library::*;
pub use statement::*;
pub use subtype::*;
pub use syntax::{CardError, Source, WordUse, compile, word_usage};
pub use vocabulary::*;
