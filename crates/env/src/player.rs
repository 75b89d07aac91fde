//! A bot that can be asked about any game.

use std::any::Any;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use rulebound_bots::Bot;
use rulebound_core::{Dice, Key, Seat, Seated};

use crate::{Encoded, Error, Result};

/// Bots remember what they see, so it keeps one for each seat, and starts afresh in each new game.
pub struct Player {
    name: String,
    dice: Dice,
    /// The start of the game in hand.
    start: Option<Arc<dyn Any + Send + Sync>>,
    /// Each is a `Box<dyn Bot<G>>`.
    minds: BTreeMap<Seat, Box<dyn Any + Send>>,
}

impl Player {
    /// The name is looked up when the bot is first asked, among the bots of that game.
    pub fn new(name: String, seed: u64) -> Self {
        // The last stream is one that no game of a match with this seed draws on.
        Self { name, dice: Dice::new(Key::from_seed(seed), u64::MAX), start: None, minds: BTreeMap::new() }
    }

    pub(crate) fn choose<G: Encoded>(&mut self, start: Arc<dyn Any + Send + Sync>, seat: &Seated<G>) -> Result<usize> {
        let kind = G::bot(&self.name).map_err(Error)?;
        if seat.options().len() == 1 {
            return Ok(0);
        }
        if !self.start.as_ref().is_some_and(|known| Arc::ptr_eq(known, &start)) {
            self.minds.clear();
            self.start = Some(start);
        }
        let mind = match self.minds.entry(seat.seat()) {
            Entry::Occupied(mind) => mind.into_mut(),
            Entry::Vacant(place) => place.insert(Box::new((kind.make)(Dice::new(self.dice.key(), 0)))),
        };
        let choice = mind.downcast_mut::<Box<dyn Bot<G>>>().map(|bot| bot.choose(seat));
        let index = seat.options().iter().position(|&option| Some(option) == choice);
        index.ok_or_else(|| Error::new(format_args!("the bot `{}` chose no option", self.name)))
    }
}
