//! The player that suits any game.

use rulebound_core::{Dice, Game, Seated};

use crate::{Bot, BotKind};

/// Takes each option as often as any other.
pub struct RandomBot(Dice);

impl RandomBot {
    /// The dice are its only source of chance.
    pub fn new(dice: Dice) -> Self {
        Self(dice)
    }

    /// The bot named `random`.
    pub const fn kind<G: Game>() -> BotKind<G> {
        BotKind { name: "random", make: |dice| Box::new(Self::new(dice)) }
    }
}

impl<G: Game> Bot<G> for RandomBot {
    fn choose(&mut self, seat: &Seated<G>) -> G::Move {
        let options = seat.options();
        options[self.0.below(options.len())]
    }
}
