//! A game's rules at work, behind one type whatever the game.

mod bots;
mod line;
mod menu;
mod undo;

use std::sync::Arc;

use rulebound_bots::BotKind;
use rulebound_core::table::{Stage, Tabled};
use rulebound_core::{Dice, Key, Outcome, Seat, Seats};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::Fault;
use crate::game::Chair;
use crate::journal::{Deed, Line, raw};
use line::Playing;
pub use menu::{Menu, Pick};
pub use undo::Retreat;

pub type Played<T = ()> = Result<T, Fault>;

type Variants<G> = Box<dyn Fn(&G, Seat) -> Vec<Value> + Send + Sync>;

/// What is fixed for one game.
pub struct Kit<G: Tabled> {
    /// As [`Rules::set_up`](crate::Rules::set_up) stored it.
    pub setup: G::Setup,
    /// Those that [`Rules::bots`](crate::Rules::bots) names.
    pub bots: Vec<BotKind<G>>,
    /// Describes those cards in a seat's view that the catalogue has in another version.
    pub variants: Option<Variants<G>>,
}

impl<G: Tabled> Kit<G> {
    /// A game before its first step.
    pub fn engine(self, key: Key) -> AnyGame {
        AnyGame(Box::new(Playing::new(Arc::new(self), key)))
    }
}

/// A game of any kind, which only the server can drive. [`Kit::engine`] makes one.
pub struct AnyGame(pub(crate) Box<dyn Engine>);

/// The board as one seat has it.
#[derive(Default, Serialize)]
pub struct Board {
    view: Option<Box<RawValue>>,
    stage: Option<Stage>,
    cards: Vec<Value>,
}

/// A game with the moves that led to it.
///
/// A method that fails may leave it half changed, so changes are made on a copy. Each adds its moves to `deeds`.
pub(crate) trait Engine: Send + Sync {
    fn copy(&self) -> Box<dyn Engine>;
    fn asked(&self) -> Seats;
    fn turn(&self) -> u32;
    fn outcome(&self) -> Option<Outcome>;
    fn receipt(&self) -> Option<Value>;

    /// Starts afresh, from a position or from the deal.
    fn begin(&mut self, position: Option<Value>) -> Played<Vec<Line>>;
    /// Does what a stored deed did, and fails if it no longer comes out the same.
    fn redo(&mut self, deed: &Deed) -> Played;
    /// Returns false if the seat's menu has no such entry.
    fn choose(&mut self, seat: Seat, pick: Pick, chairs: &[Chair], deeds: &mut Vec<Deed>) -> Played<bool>;
    fn pass_standing(&mut self, chairs: &[Chair], deeds: &mut Vec<Deed>) -> Played;
    /// Runs the effect of a move that stopped when its cost was paid.
    fn drain(&mut self, deeds: &mut Vec<Deed>) -> Played;
    /// Lets bots move while one is asked, or with `pause` until one does something that shows.
    fn play_bots(&mut self, chairs: &[Chair], pause: bool, deeds: &mut Vec<Deed>) -> Played;

    /// Equal for two menus that have the same options.
    fn menu_key(&self, seat: Seat, chairs: &[Chair]) -> Vec<u64>;
    fn menu(&self, seat: Seat, chairs: &[Chair]) -> Option<Menu>;
    fn denials(&self, seat: Seat, chairs: &[Chair]) -> Vec<Value>;
    /// The place in a seat's menu of the option that a bot would take.
    fn advice(&self, seat: Seat, chairs: &[Chair], bot: &str) -> Option<usize>;
    fn retreats(&self, seat: Seat) -> Vec<Retreat>;
    /// With no seat, every card is shown.
    fn board(&self, seat: Option<Seat>, chairs: &[Chair]) -> Board;

    /// Changes whenever [`Engine::position`] does.
    fn position_stamp(&self) -> u64;
    /// The latest position between actions.
    fn position(&self) -> Option<Value>;
    /// That position as a scenario, with the number of moves that came before it.
    fn scenario(&self) -> Option<(String, usize)>;

    /// The seat and turn of each move that still stands.
    fn moves(&self) -> Vec<(Seat, u32)>;
    /// The game after so many of those moves.
    fn after(&self, moves: usize) -> Played<Box<dyn Engine>>;
    /// A new game that begins as this one did, with chance from `key` thereafter.
    fn branch(&self, key: Key, deeds: &mut Vec<Deed>) -> Played<Box<dyn Engine>>;
}

impl<G: Tabled> Engine for Playing<G> {
    fn copy(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn asked(&self) -> Seats {
        self.game.asked()
    }

    fn turn(&self) -> u32 {
        self.game.stage().turn
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn receipt(&self) -> Option<Value> {
        self.game.receipt()
    }

    fn begin(&mut self, position: Option<Value>) -> Played<Vec<Line>> {
        self.start_from(position.map(Arc::new))
    }

    fn redo(&mut self, deed: &Deed) -> Played {
        self.repeat(deed)
    }

    fn choose(&mut self, seat: Seat, pick: Pick, chairs: &[Chair], deeds: &mut Vec<Deed>) -> Played<bool> {
        let Some(steps) = menu::steps(&self.game, seat, pick, chairs) else { return Ok(false) };
        steps.into_iter().try_for_each(|(seat, choice, by)| self.play(seat, choice, by, deeds))?;
        Ok(true)
    }

    fn pass_standing(&mut self, chairs: &[Chair], deeds: &mut Vec<Deed>) -> Played {
        while let Some((seat, choice)) = menu::standing_pass(&self.game, chairs) {
            self.play(seat, choice, crate::journal::By::StandingPass, deeds)?;
        }
        Ok(())
    }

    fn drain(&mut self, deeds: &mut Vec<Deed>) -> Played {
        self.honour_receipt(deeds)
    }

    fn play_bots(&mut self, chairs: &[Chair], pause: bool, deeds: &mut Vec<Deed>) -> Played {
        bots::play(self, chairs, pause, deeds)
    }

    fn menu_key(&self, seat: Seat, chairs: &[Chair]) -> Vec<u64> {
        menu::key(&self.game, seat, chairs)
    }

    fn menu(&self, seat: Seat, chairs: &[Chair]) -> Option<Menu> {
        menu::describe(&self.game, seat, chairs)
    }

    fn denials(&self, seat: Seat, chairs: &[Chair]) -> Vec<Value> {
        menu::denials(&self.game, seat, chairs)
    }

    fn advice(&self, seat: Seat, chairs: &[Chair], bot: &str) -> Option<usize> {
        let kind = self.kit.bots.iter().find(|kind| kind.name == bot)?;
        // Its dice are fixed, so that asking again gives the same hint.
        menu::advice(&self.game, seat, chairs, &mut *(kind.make)(Dice::new(Key::from_seed(0), 0)))
    }

    fn retreats(&self, seat: Seat) -> Vec<Retreat> {
        undo::retreats(self, seat)
    }

    fn board(&self, seat: Option<Seat>, chairs: &[Chair]) -> Board {
        let (stand_in, seat) = match seat {
            Some(seat) => (menu::look_ahead(&self.game, seat, chairs).map(|ahead| ahead.game), seat),
            None => (Some(self.game.unveiled()), self.spectator()),
        };
        let game = stand_in.as_ref().unwrap_or(&self.game);
        let cards = self.kit.variants.as_ref().map(|variants| variants(game, seat)).unwrap_or_default();
        Board { view: Some(raw(&game.view(seat))), stage: Some(game.stage()), cards }
    }

    fn position_stamp(&self) -> u64 {
        self.stamp
    }

    fn position(&self) -> Option<Value> {
        self.rest.as_ref().and_then(|(game, _)| game.position())
    }

    fn scenario(&self) -> Option<(String, usize)> {
        self.rest.as_ref().map(|(game, moves)| (game.scenario(), *moves))
    }

    fn moves(&self) -> Vec<(Seat, u32)> {
        self.line.iter().map(|made| (made.seat, made.turn)).collect()
    }

    fn after(&self, moves: usize) -> Played<Box<dyn Engine>> {
        let mut earlier = self.clone();
        earlier.go_back_to(moves)?;
        Ok(Box::new(earlier))
    }

    fn branch(&self, key: Key, deeds: &mut Vec<Deed>) -> Played<Box<dyn Engine>> {
        Ok(Box::new(self.retrace(key, deeds)?))
    }
}
