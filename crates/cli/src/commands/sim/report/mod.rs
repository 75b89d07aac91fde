//! A study's report: on the terminal, and as JSON, CSV and HTML.

mod csv;
mod destinations;
mod histogram;
mod html;
mod plots;
mod sections;
mod text;
mod words;

use std::time::Duration;

pub use destinations::{Destinations, read_study};

/// What only the terminal's report depends on. The files follow from the games alone.
#[derive(Clone, Copy)]
pub struct Presentation {
    /// `None` if the games were not played just now.
    pub elapsed: Option<Duration>,
    pub prints_cards: bool,
}
