//! Saves, positions and set-ups as JSON.

use rulebound_core::{Asking, LoadError};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::phases::Schedule;
use crate::state::State;
use crate::{Dune, Faction, HouseRules, Phase, Rules, Setup};

/// The version of saves and positions.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: u32,
    asking: Option<Asking>,
    state: State,
}

fn parse(setup: &Setup, saved: Value) -> Result<Saved, LoadError> {
    if let Some(format) = saved.get("format").filter(|format| **format != FORMAT) {
        return Err(LoadError(format!("this game of Dune has format {format}, and this release reads {FORMAT}")));
    }
    let saved: Saved =
        serde_json::from_value(saved).map_err(|error| LoadError(format!("this is no game of Dune: {error}")))?;
    let found = (saved.format, saved.state.rules, saved.state.seated, saved.state.house);
    if found != (FORMAT, setup.rules(), setup.factions(), setup.house_rules()) {
        return Err(LoadError("the saved game has other rules or factions than its set-up".to_owned()));
    }
    Ok(saved)
}

pub(crate) fn write(game: &Dune) -> Value {
    json!({ "format": FORMAT, "asking": game.asking(), "state": game.state })
}

pub(crate) fn read(setup: &Setup, saved: Value) -> Result<Dune, LoadError> {
    let Saved { state, asking, .. } = parse(setup, saved)?;
    Dune::resume(state, asking.unwrap_or(Asking::Discreet))
}

pub(crate) fn write_position(state: &State) -> Option<Value> {
    state.is_at_turn_start().then(|| {
        let mut state = state.clone();
        state.stack.clear();
        json!({ "format": FORMAT, "state": state })
    })
}

pub(crate) fn read_position(setup: &Setup, position: Value, asking: Asking) -> Result<Dune, LoadError> {
    let mut state = parse(setup, position)?.state;
    if state.phase != Phase::Storm || !state.stack.is_empty() || state.ending.is_some() {
        return Err(LoadError("a position of Dune is at the start of a turn".to_owned()));
    }
    state.push(Schedule::Storm);
    Dune::resume(state, asking)
}

pub(crate) fn read_setup(stored: Value) -> Result<Setup, LoadError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stored {
        rules: Rules,
        factions: Vec<Faction>,
        #[serde(default)]
        house: HouseRules,
    }
    let stored: Stored =
        serde_json::from_value(stored).map_err(|error| LoadError(format!("this is no set-up of Dune: {error}")))?;
    Ok(Setup::new(stored.rules, &stored.factions).map_err(LoadError)?.with_house_rules(stored.house))
}
