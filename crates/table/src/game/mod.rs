//! One game as its journal has left it. Nothing here does I/O.

mod draft;
mod hint;
mod log;
mod opening;
mod record;
mod requests;
mod review;
mod state;
mod status;

use std::collections::HashSet;
use std::sync::Arc;

use rulebound_core::Seat;
use serde_json::Value;

use crate::Rules;
use crate::engine::{Engine, Played};
use crate::error::{Error, Fault, Result};
use crate::journal::{Deed, Row};
use crate::secret::Hashed;
pub use draft::{Change, Draft};
use log::Log;
pub use opening::{Earlier, Joining, Plan};
pub use record::record;
pub use requests::Request;
pub use state::State;
pub use status::{Chair, Status};

pub struct Table {
    pub id: String,
    /// The number of rows in the journal.
    pub version: i64,
    rules: Arc<dyn Rules>,
    pub status: Status,
    log: Log,
    requests: HashSet<Hashed>,
    /// `None` before the start, and if this release cannot read the game's cards.
    engine: Option<Box<dyn Engine>>,
    /// Why the engine is not where the journal says that the game is.
    pub astray: Option<Fault>,
}

/// Whose token a request came with. `None` is a spectator's.
pub type Viewer = Option<Seat>;

impl Table {
    pub fn new(id: String, rules: Arc<dyn Rules>) -> Self {
        let (log, requests) = Default::default();
        Self { id, version: 0, rules, status: Status::default(), log, requests, engine: None, astray: None }
    }

    /// Takes in a row from the store, playing it again.
    pub fn read(&mut self, row: &Row) {
        for deed in &row.deeds {
            if matches!(deed, Deed::Resume { .. }) && self.engine.is_some() {
                self.astray = None;
            }
            if self.astray.is_none() {
                self.astray = Fault::catch(|| self.redo(deed)).err();
            }
        }
        self.take_in(row);
        if self.status.is_playing() && self.engine().is_ok_and(|engine| engine.asked() != row.asked) {
            self.astray = Some(Fault::new("another seat is asked than was"));
        }
    }

    fn redo(&mut self, deed: &Deed) -> Played {
        if let Deed::Start { setup, key, .. } = deed {
            self.engine = Some(self.rules.engine(setup, *key).map_err(Fault)?.0);
        }
        self.engine.as_mut().map_or(Ok(()), |engine| engine.redo(deed))
    }

    /// Takes in a change of this server's, once it is stored.
    pub fn adopt(&mut self, change: Change) {
        self.take_in(&change.row);
        if let Some(engine) = change.engine {
            (self.engine, self.astray) = (Some(engine), None);
        }
    }

    fn take_in(&mut self, row: &Row) {
        for deed in &row.deeds {
            self.status.apply(deed);
            self.log.apply(deed, &self.status);
        }
        self.status.conclude(row);
        self.requests.extend(row.request);
        self.version += 1;
    }

    /// Shows a finished game that no longer replays as it stood at its last action.
    pub fn show_position(&mut self, position: Option<Value>) {
        let Some(mut engine) = self.engine.as_ref().map(|engine| engine.copy()) else { return };
        if Fault::catch(|| engine.begin(position)).is_ok() {
            (self.engine, self.astray) = (Some(engine), None);
            self.log.forget_moves();
        }
    }

    fn engine(&self) -> Result<&dyn Engine> {
        match (&self.engine, &self.astray) {
            (Some(engine), None) => Ok(&**engine),
            (None, None) => Err(Error::conflict("the game has not begun")),
            (_, Some(_)) => Err(Error::conflict("this release cannot go on with the game, though its log is whole")),
        }
    }

    /// Whether the effect that is owed has another receipt than the game's own moves give. Nothing may then be stored.
    pub fn is_crossed(&self) -> bool {
        let differs = |engine: &dyn Engine| self.status.receipt.is_some() && engine.receipt() != self.status.receipt;
        self.engine().is_ok_and(differs)
    }

    pub fn viewer(&self, token: Hashed) -> Result<Viewer> {
        let found = self.status.tokens.iter().find(|(known, _)| *known == token);
        found.map(|&(_, seat)| seat).ok_or_else(|| Error::forbidden("the token is not one of this game's"))
    }

    pub fn player(&self, token: Hashed) -> Result<Seat> {
        self.viewer(token)?.ok_or_else(|| Error::forbidden("a spectator can only watch"))
    }

    /// Refuses what would give away the secrets of a live game.
    pub fn require_over(&self) -> Result<()> {
        self.status.result.as_ref().map(drop).ok_or_else(|| Error::forbidden("not until the game is over"))
    }
}
