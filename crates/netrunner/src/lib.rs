//! The rules of Netrunner, as a [`rulebound_core::Game`].
//!
//! Rule numbers are those of the Comprehensive Rules 26.03. This crate does no I/O, reads no clock and names no card.
//!
//! ```
//! use rulebound_core::{Asking, Game, Key};
//! use rulebound_netrunner::{Netrunner, Setup, cards, deck::Deck};
//!
//! let library = cards::library();
//! let deck = |name| Deck::builtin(name, &library).unwrap();
//! let setup = Setup::new(library.clone(), deck("gateway-corp"), deck("gateway-runner")).unwrap();
//! let mut game = Netrunner::new(&setup, Key::from_seed(1), Asking::ChoicesOnly);
//! game.settle(None);
//! while let Some(seat) = game.asked().first() {
//!     let last = *game.options(seat).last().unwrap();
//!     game.apply(seat, last, None).unwrap();
//! }
//! assert!(game.outcome().is_some());
//! ```

mod abilities;
mod audit;
pub mod cards;
mod checkpoint;
mod costs;
pub mod deck;
mod event;
pub mod formats;
mod game;
#[doc(hidden)]
pub mod inspect;
mod knowledge;
mod machine;
mod moves;
mod operations;
mod position;
mod question;
mod run;
mod sample;
mod save;
pub mod scenario;
mod setup;
mod state;
mod table;
mod turn;
pub mod view;
mod windows;
mod zones;

pub use audit::Witness;
pub use costs::purse::Purse;
pub use event::{Chosen, Event, Fact};
pub use game::{Netrunner, seat_of, side_of};
pub use moves::{CardRef, Move, MoveKind};
pub use question::Question;
pub use run::Phase;
pub use sample::Knowledge;
pub use setup::Setup;
pub use state::{Label, Object, Server, Slot};
pub use view::{Quote, Told, View};
pub use windows::paid::Window;
