//! What a computer player is.

use rulebound_core::{Dice, Game, Seated};

/// One seat's player for one game. It gets what its seat knows, and never the game.
pub trait Bot<G: Game>: Send {
    /// One of `seat.options()`, of which there are at least two.
    fn choose(&mut self, seat: &Seated<G>) -> G::Move;
}

/// A named way to make a bot.
pub struct BotKind<G: Game> {
    /// What commands and records call it.
    pub name: &'static str,
    /// The dice are the bot's own, and its only source of chance.
    pub make: fn(Dice) -> Box<dyn Bot<G>>,
}

impl<G: Game> Clone for BotKind<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for BotKind<G> {}

/// A game for which this crate has bots.
pub trait Roster: Game {
    /// Each plays any seat. The first plays when none is named.
    const BOTS: &'static [BotKind<Self>];

    /// In the order of [`Roster::BOTS`].
    fn bot_names() -> Vec<&'static str> {
        Self::BOTS.iter().map(|kind| kind.name).collect()
    }

    /// The bot of this name. The error is in words for whoever gave it, and lists the names.
    fn bot(name: &str) -> Result<BotKind<Self>, String> {
        let unknown = || format!("{} has no bot {name:?}; its bots are {}", Self::NAME, Self::bot_names().join(", "));
        Self::BOTS.iter().copied().find(|kind| kind.name == name).ok_or_else(unknown)
    }
}
