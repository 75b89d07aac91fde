//! What a bot would do in a player's place. It knows no more than the player does.

use rulebound_core::Seat;
use serde_json::{Value, json};

use super::Table;
use crate::error::{Error, Result};

impl Table {
    /// Work that gives the hint, and does not need the table.
    pub fn hint(&self, seat: Seat) -> Result<impl FnOnce() -> Result<Value> + Send + use<>> {
        if self.status.people().any(|person| person != seat) {
            return Err(Error::forbidden("hints are only for games against bots"));
        }
        self.require_playing()?;
        let adviser = self.rules.adviser().ok_or_else(|| Error::missing("this game has no bot to give hints"))?;
        let (engine, chairs) = (self.engine()?.copy(), self.status.chairs.clone());
        Ok(move || {
            let option = engine.advice(seat, &chairs, adviser);
            let option = option.ok_or_else(|| Error::conflict("you have nothing to decide"))?;
            Ok(json!({ "decision": chairs[seat.index()].decided + 1, "option": option }))
        })
    }
}
