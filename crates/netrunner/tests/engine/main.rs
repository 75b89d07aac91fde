//! The engine's tests, in one binary to save link time.

mod audit;
mod decks;
mod formats;
mod leaks;
mod positions;
mod quotes;
mod rules;
mod saves;
mod scenario_files;
mod scenarios;
mod support;
mod table;
