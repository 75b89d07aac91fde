//! The table, through the binary and its routes. Those that need PostgreSQL say so and pass without it; to run them,
//! use `.ci/with-postgres cargo test`.

mod client;
mod crashes;
mod databases;
mod dune;
mod guards;
mod hints;
mod host;
mod interface;
mod karama;
mod lobby;
mod passes;
mod review;
mod running;
mod secrets;
mod undo;
mod upgrades;
