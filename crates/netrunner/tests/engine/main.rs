//! The engine's tests, in one binary to save link time.

mod audit;
mod decks;
mod formats;
mod leaks;
mod mutation;
mod positions;
mod quotes;
mod records;
mod rules;
mod rulings;
mod saves;
mod scenario_files;
mod scenarios;
mod support;
mod table;
