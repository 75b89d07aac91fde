//! Dune (2019) and its six expansion factions, for two to six players.
//!
//! The numbers in comments and refusals are those of the rules in `docs/dune.md` and `docs/dune-expansions.md`.
//! [`Dune`] is a [`rulebound_core::Game`]. This crate does no I/O and reads no clock.
//!
//! ```
//! use rulebound_core::{Asking, Game, Key};
//! use rulebound_dune::{Dune, Faction, Rules, Setup};
//!
//! let setup = Setup::new(Rules::Advanced, &[Faction::Atreides, Faction::Harkonnen]).unwrap();
//! let mut game = Dune::new(&setup, Key::from_seed(1), Asking::ChoicesOnly);
//! game.settle(None);
//! while let Some(seat) = game.asked().first() {
//!     let first = game.options(seat)[0];
//!     println!("{} {}", game.decision(seat).unwrap(), game.label(seat, first));
//!     game.apply(seat, first, None).unwrap();
//! }
//! assert!(game.outcome().is_some());
//! ```

mod anytime;
mod audit;
mod battle;
mod decision;
mod expansion;
mod facts;
mod frame;
mod game;
mod karama;
mod machine;
mod moves;
mod phases;
mod pieces;
mod sample;
mod save;
mod setup;
mod state;
mod table;
mod view;
mod words;

pub use anytime::{Answer, Claim, Connective, Moment, Promise, Question, Topic};
pub use battle::{Commander, Element, Order, Part, Plan};
pub use decision::Decision;
pub use expansion::{
    Errand, ExpansionView, Face, Inflation, LotView, Mark, Occasion, Play, Precedence, Style, Terror, Trick,
};
pub use facts::{Cause, Event, Fact, Happening, Purpose, Sight, Source};
pub use game::{Dune, Quote};
pub use karama::{Exposure, Opportunity, Parent, Power, Response, ResponseKind, Use};
pub use moves::{Move, Revival, Way};
pub use pieces::{
    Card, Class, Faction, Factions, Forces, Ground, Leader, Location, Locations, SpiceCard, Territories, Territory,
};
pub use sample::Knowledge;
pub use setup::{HouseRules, Rules, Ruling, Setup};
pub use state::{Group, Phase, Prediction};
pub use view::{AuctionView, BattleView, LeaderView, PlayerView, Secrets, SideView, Spent, View};
pub use words::Ability;
