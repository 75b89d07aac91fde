//! The card language: card source in, checked instruction tables and generated text out.
//!
//! This crate holds no game state. `docs/card-language.md` describes the source form. [`compile`] makes a [`Library`],
//! and [`describe`] words its cards. The other types are the parts of a card, for programs that read what one does.
//!
//! ```
//! use rulebound_cardlang::{Source, compile, describe};
//!
//! let text = r#"card windfall {
//!   title "Windfall"
//!   type operation
//!   faction neutral_corp
//!   cost 1
//!   influence 0
//!   play { gain 4 credits }
//! }"#;
//! let library = compile(&[Source { name: "mine.card".into(), text: text.into() }]).unwrap();
//! let card = library.by_title("windfall").unwrap();
//! assert_eq!(describe::card_text(&library, card), "Gain 4 credits.");
//! ```

mod ability;
mod card;
mod code;
mod definitions;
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
pub use definitions::*;
pub use event::*;
pub use expression::*;
pub use hooks::*;
pub use library::*;
pub use statement::*;
pub use subtype::*;
pub use syntax::{CardError, Source, WordUse, compile, word_usage};
pub use vocabulary::*;
