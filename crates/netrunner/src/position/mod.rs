//! The game between two actions, in terms that outlast a release: no frames, and cards and abilities by name.
//!
//! Users keep these. The fields of the state that are not in [`OF_FRAMES`] are stored under their own names, so one that
//! is renamed needs a serde alias, and one that is added inside another needs a default.

mod cards;
mod names;

use rulebound_cardlang::Side;
use rulebound_core::{Asking, Key};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::checkpoint::Dirty;
use crate::moves::Offers;
use crate::question::Question;
use crate::state::{Board, Body, State};
use crate::turn::{Step, Turn};
use crate::windows::paid::Window;
use crate::{Netrunner, Setup, save};

/// What the machine keeps for its own steps. Between actions it is empty, or follows from [`Next`].
const OF_FRAMES: [&str; 9] = ["asking", "asked", "ending", "dirty", "stack", "fresh", "pending", "imminent", "looks"];
/// What [`cards::Cards`] stands for.
const OF_CARDS: [&str; 3] = ["cards", "piles", "clues"];

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Next {
    /// The paid ability window before an action (5.6.2a, 5.7.1e).
    Window,
    Action,
}

#[derive(Serialize, Deserialize)]
struct Position {
    next: Next,
    cards: cards::Cards,
    /// The players, the servers, lasting effects, what has happened that cards look back on, and chance.
    table: Map<String, Value>,
}

impl State {
    /// What comes next, if the game is waiting between two actions.
    pub(crate) fn between_actions(&self) -> Option<Next> {
        let settled = self.fresh.is_empty() && self.pending.is_empty() && self.looks.is_empty();
        match (self.asked.filter(|_| settled)?.1, self.stack.len(), self.stack.top.body) {
            (Question::Action, 1, _) => Some(Next::Action),
            (Question::PaidWindow, 2, Body::PaidWindow(it)) => {
                (it.kind == Window::BeforeAction).then_some(Next::Window)
            }
            _ => None,
        }
    }
}

fn fields(state: &State) -> Map<String, Value> {
    let Value::Object(fields) = json!(state) else { return Map::new() };
    fields
}

pub(crate) fn write(board: &Board) -> Option<Value> {
    let next = board.between_actions()?;
    let mut table = fields(&State { cards: Vec::new(), piles: Default::default(), ..board.state.clone() });
    table.retain(|name, _| !OF_FRAMES.contains(&name.as_str()) && !OF_CARDS.contains(&name.as_str()));
    table.values_mut().for_each(|value| names::from_numbers(value, board.library()));
    Some(json!(Position { next, cards: cards::write(board), table }))
}

pub(crate) fn read(setup: &Setup, stored: Value, asking: Asking) -> Result<Netrunner, String> {
    let position: Position = serde_json::from_value(stored).map_err(|error| error.to_string())?;
    let identities = Side::BOTH.map(|side| setup.deck(side).identity);
    let mut board = Board::new(setup.fixed(), identities, Key::from_seed(0), asking);
    let mut state = fields(&board.state);
    for (name, mut value) in position.table {
        if OF_FRAMES.contains(&name.as_str()) {
            return Err(format!("`{name}` is no part of a position"));
        }
        names::to_numbers(&mut value, setup.library())?;
        state.insert(name, value);
    }
    board.state = serde_json::from_value(state.into()).map_err(|error| error.to_string())?;
    cards::read(position.cards, &mut board)?;
    board.dirty = Dirty::all();
    let step = match position.next {
        Next::Window => Step::ActionWindow,
        Next::Action => Step::TakeAction,
    };
    board.push(Turn { step });
    // Loading a snapshot checks every index and invariant before anything relies on one.
    save::read(setup, save::write(&Netrunner { board, offers: Offers::default(), spare: None }))
}
