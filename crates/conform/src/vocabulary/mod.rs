//! The game in the contracts' terms. Everything here is read from the engine.

mod cards;
mod objects;
mod places;
mod words;

pub use cards::{card_data, part, printed};
pub use objects::{id, objects, objects_of, objects_where, row, successors, used_ids};
pub use places::{deck, decks, layout, position, servers, transits};
pub use words::{ACTION, RUN, caller, code, face, server_kind};
