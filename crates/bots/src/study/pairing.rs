//! From two decks, either of which may be random, to each game's set-up.

use std::sync::Arc;

use rulebound_cardlang::{Library, Pool, Side};
use rulebound_core::{Dice, LoadError};
use rulebound_netrunner::Setup;
use rulebound_netrunner::deck::{Deck, RandomDecks};

/// Makes each game's set-up.
pub struct Pairing(Decks);

enum Decks {
    Fixed(Setup),
    /// A side without a deck gets a new one for each game.
    Drawn {
        library: Arc<Library>,
        decks: [Option<Deck>; 2],
        pool: RandomDecks,
    },
}

impl Pairing {
    /// The Corp's deck and the Runner's. `None` stands for a random deck from `pool`.
    pub fn new(library: &Arc<Library>, decks: [Option<Deck>; 2], pool: Pool) -> Result<Self, LoadError> {
        Ok(Self(match decks {
            [Some(corp), Some(runner)] => Decks::Fixed(Setup::new(Arc::clone(library), corp, runner)?),
            decks => Decks::Drawn { library: Arc::clone(library), decks, pool: RandomDecks::new(library, pool) },
        }))
    }

    /// `dice` draw the random decks. It fails if the pool cannot make one.
    pub fn setup(&self, dice: &mut Dice) -> Result<Setup, LoadError> {
        match &self.0 {
            Decks::Fixed(setup) => Ok(setup.clone()),
            Decks::Drawn { library, decks, pool } => {
                let [corp, runner] = Side::BOTH.map(|side| match &decks[side as usize] {
                    Some(deck) => Ok(deck.clone()),
                    None => pool.draw(side, dice).map_err(|error| LoadError(error.to_string())),
                });
                Setup::new(Arc::clone(library), corp?, runner?)
            }
        }
    }
}
