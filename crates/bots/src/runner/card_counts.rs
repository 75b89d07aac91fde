//! What became of one card over many games.

use serde::{Deserialize, Serialize};

use super::CardUse;

/// What became of one card over many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardCounts {
    /// The games in which the deck held the card.
    pub games: u64,
    /// Those of them that the deck won.
    pub wins: u64,
    /// The games in which a copy was in the kept hand or was drawn.
    pub drawn: u64,
    /// The games in which a copy was played or installed.
    pub played: u64,
    /// The games in which a copy was in the early draws.
    pub early: u64,
    /// Those of them that the deck won.
    pub early_wins: u64,
    /// Counts each copy, where `drawn` counts games.
    pub times_drawn: u64,
    /// Counts each copy, where `played` counts games.
    pub times_played: u64,
}

impl CardCounts {
    pub(super) fn of_game(card: &CardUse, won: bool) -> Self {
        Self {
            games: 1,
            wins: won.into(),
            drawn: (card.drawn > 0).into(),
            played: (card.played > 0).into(),
            early: card.early.into(),
            early_wins: (card.early && won).into(),
            times_drawn: card.drawn.into(),
            times_played: card.played.into(),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.drawn += other.drawn;
        self.played += other.played;
        self.early += other.early;
        self.early_wins += other.early_wins;
        self.times_drawn = self.times_drawn.saturating_add(other.times_drawn);
        self.times_played = self.times_played.saturating_add(other.times_played);
    }

    /// Whether these could be the counts of a match of `games` games.
    pub(super) fn fit(&self, games: u64) -> bool {
        self.games <= games
            && [self.wins, self.drawn, self.played, self.early].iter().all(|&count| count <= self.games)
            && self.early_wins <= self.early.min(self.wins)
            && self.wins - self.early_wins <= self.games - self.early
    }
}
