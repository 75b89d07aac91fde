//! What a game adds so that it can be learned.

use rulebound_bots::{Measured, Roster};
use rulebound_core::table::Tabled;
use rulebound_core::{Sampled, Seated};

use crate::layout::Layout;

/// What a game adds so that it can be learned.
pub trait Encoded: Measured + Roster + Sampled + Tabled {
    /// Where [`Encoded::encode`] puts each number.
    const LAYOUT: &'static Layout;

    /// Writes the seat's view over the zeros of `cells`, and adds a row to `options` for each of its options.
    fn encode(seat: &Seated<Self>, cells: &mut [i16], options: &mut Vec<i16>);
}

/// The numbers of one seat or more, end to end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Observation {
    /// [`Layout::size`] numbers for each seat.
    pub cells: Vec<i16>,
    /// A row of [`Layout::option_columns`] for each option, in the order of the options.
    pub options: Vec<i16>,
}

impl Observation {
    /// One seat's numbers.
    pub fn of<G: Encoded>(seat: &Seated<G>) -> Self {
        let mut observation = Self::default();
        observation.add(seat);
        observation
    }

    pub(crate) fn add<G: Encoded>(&mut self, seat: &Seated<G>) {
        let start = self.cells.len();
        self.cells.resize(start + G::LAYOUT.size(), 0);
        G::encode(seat, &mut self.cells[start..], &mut self.options);
    }
}
