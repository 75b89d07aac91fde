//! Games that look to one seat as the real one does. They rest on its view and the public discards, not on its memory.

mod expansion;
mod forget;
mod invent;

use rulebound_core::{Asking, Dice, Game, Lists, Sampled, Sampler, Seat};

use crate::state::State;
use crate::{Card, Dune, Element, Faction, Factions, Leader};

const MOST_TRIES: u16 = 400;

/// A game with all that one seat does not know taken out of it.
#[derive(Clone, Debug)]
pub struct Knowledge {
    known: State,
    /// The seat's faction, or none for a spectator.
    me: Factions,
    is_waiting: bool,
    gaps: [Gaps; Faction::EVERY.len()],
    /// These two are sorted.
    cards: Vec<Card>,
    traitors: Vec<Leader>,
    lots: usize,
    elsewhere: expansion::Hidden,
}

/// How much of one faction's pieces is to be made up.
#[derive(Clone, Copy, Debug, Default)]
struct Gaps {
    cards: usize,
    traitors: usize,
    captives: usize,
    face_down: usize,
    sealed_plan: bool,
    /// The part that Prescience fixed, if the seat did not hear it.
    untold: Option<Element>,
}

impl Knowledge {
    fn others(&self) -> Factions {
        self.known.seated - self.me
    }
}

impl Sampled for Dune {
    type Sampler = Knowledge;

    /// Every deck of Dune is public, so `lists` makes no difference.
    fn sampler(&self, seat: Seat, _lists: Lists) -> Knowledge {
        Knowledge::of(&self.state, self.faction(seat).into_iter().collect(), !self.asked().is_empty())
    }
}

impl Sampler<Dune> for Knowledge {
    /// The players who are asked stay so until the next move, even those who have one option in the sample.
    fn draw(&self, dice: &mut Dice) -> Option<Dune> {
        let asking = if self.is_waiting { Asking::Everything } else { Asking::ChoicesOnly };
        let game = (0..MOST_TRIES).find_map(|tries| Dune::resume(self.invent(tries, dice)?, asking).ok())?;
        Some(game.asking_from_next_move(Asking::ChoicesOnly))
    }
}
