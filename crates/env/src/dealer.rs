//! From a seed and a game's number to its set-up, its key and its bots' dice.

use rulebound_core::{Dice, Game, Key, Lists, LoadError, Seeds};

use crate::{Error, Result};

type DrawSetup<G> = Box<dyn Fn(&mut Dice) -> std::result::Result<<G as Game>::Setup, LoadError> + Send + Sync>;

pub(crate) struct Dealer<G: Game> {
    pub setup: DrawSetup<G>,
    /// The same in every game.
    pub seats: Vec<&'static str>,
    pub lists: Lists,
}

pub(crate) struct Deal<G: Game> {
    pub setup: G::Setup,
    pub key: Key,
    /// In seat order.
    pub bot_keys: Vec<Key>,
}

impl<G: Game> Dealer<G> {
    /// Draws one set-up, so that a bad one is refused at once.
    pub fn new(setup: DrawSetup<G>, lists: Lists) -> Result<Self> {
        let first = setup(&mut Dice::new(Key::from_seed(0), 0)).map_err(Error::new)?;
        Ok(Self { setup, seats: G::seat_names(&first), lists })
    }

    /// The game that a match with this seed has under this number.
    pub fn deal(&self, seed: u64, number: u64) -> Result<Deal<G>> {
        let mut seeds = Seeds::new(seed, number);
        let setup = (self.setup)(&mut seeds.setup).map_err(Error::new)?;
        Ok(Deal { setup, key: seeds.game, bot_keys: self.seats.iter().map(|_| seeds.bots.key()).collect() })
    }
}
