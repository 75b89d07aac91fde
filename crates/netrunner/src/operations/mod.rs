//! The things that rules and abilities do to cards and counters (chapter 8 and parts of 1 and 10), a file for each.

mod add;
pub(crate) mod arrange;
pub(crate) mod bid;
mod counters;
pub(crate) mod damage;
pub(crate) mod draw;
mod host;
mod identity;
pub(crate) mod install;
mod install_choices;
mod install_sites;
mod move_ice;
mod move_upgrade;
pub(crate) mod play;
mod remote_limit;
pub(crate) mod rez;
pub(crate) mod score;
pub(crate) mod search;
mod swap;
mod trash;
