//! One game in progress, whichever game it is.

use rulebound_core::Seat;
use rulebound_core::record::Ending;
use serde::{Deserialize, Serialize};

use crate::layout::Layout;
use crate::{Observation, Player, Result};

/// Seats that are asked together answer in seat order, so one seat acts at a time. An option is named by its index.
/// Views, quotes and events are JSON. Any seat that is no player's is a spectator's.
pub trait Play: Send + Sync {
    /// A game that goes on apart from this one, with the same chance.
    fn copy(&self) -> Box<dyn Play>;

    /// See [`Game::NAME`](rulebound_core::Game::NAME).
    fn name(&self) -> &'static str;

    /// The seats' names, in seat order.
    fn seats(&self) -> &[&'static str];

    /// The shape of its observations.
    fn layout(&self) -> &'static Layout;

    /// `None` once the game is over.
    fn acting(&self) -> Option<Seat>;

    /// How many options the acting seat has.
    fn option_count(&self) -> usize;

    /// An option in plain words.
    fn label(&self, option: usize) -> Result<String>;

    /// An option as records store it.
    fn meaning(&self, option: usize) -> Result<String>;

    /// What an option would cost.
    fn quote(&self, option: usize) -> Result<String>;

    /// Plays on to the next decision. A bad index changes nothing.
    fn apply(&mut self, option: usize) -> Result<()>;

    /// `None` until the game is over.
    fn ending(&self) -> Option<Ending>;

    /// All that the seat knows.
    fn view(&self, seat: Seat) -> String;

    /// The view as text.
    fn board(&self, seat: Seat) -> String;

    /// The board with every secret shown.
    fn open_board(&self) -> String;

    /// The seat's view and options as numbers.
    fn observe(&self, seat: Seat) -> Observation;

    /// What the seat has been told, as a JSON list.
    fn events(&mut self, seat: Seat) -> Result<String>;

    /// See [`Memory::recall`](crate::Memory::recall).
    fn information_state(&mut self, seat: Seat) -> Result<String>;

    /// A game that the seat cannot tell from this one, and in which it has the same information state.
    fn sample(&mut self, seat: Seat, seed: u64) -> Result<Box<dyn Play>>;

    /// The game so far as the text of a [`Record`](rulebound_core::Record). A sample has none.
    fn record(&self) -> Result<String>;

    /// The option that a bot takes for the acting seat.
    fn ask(&self, player: &mut Player) -> Result<usize>;

    /// What [`Play::follow`] needs to get here again.
    fn trail(&self) -> Trail;

    /// Takes a game that has just been dealt or resumed to the end of a trail.
    fn follow(&mut self, trail: &Trail) -> Result<()>;
}

/// How a game got from its start to where it is. Following one checks each step, so an edited trail does no harm.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trail {
    pub(crate) steps: Vec<Step>,
    /// A hash of where they lead.
    pub(crate) end: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Step {
    Option(usize),
    Sample { seat: Seat, seed: u64 },
}
