//! Whole games that agree with all that one seat knows, for players that look ahead.

use crate::{Dice, Game, Seat};

/// Whether the players have agreed to show each other what their decks hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lists {
    /// A sample guesses at the opponent's deck.
    #[default]
    Closed,
    /// A sample deals the opponent's unseen cards from their real list.
    Open,
}

/// A game whose secrets can be guessed at.
pub trait Sampled: Game {
    /// One seat's knowledge, worked out once for many samples.
    type Sampler: Sampler<Self>;

    /// Two games that `seat` cannot tell apart give samplers that draw alike.
    fn sampler(&self, seat: Seat, lists: Lists) -> Self::Sampler;
}

/// What one seat knows, in a form from which samples are quickly drawn.
pub trait Sampler<G> {
    /// A game that looks to the seat as the real one does, with chance of its own and under
    /// [`Asking::ChoicesOnly`](crate::Asking). `None` if a bounded number of tries finds none.
    fn draw(&self, dice: &mut Dice) -> Option<G>;
}
