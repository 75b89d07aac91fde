//! The one gate for what a seat or a spectator is sent of a live game.
//!
//! It holds no count of rows or moves, since those would tell how often the others were asked.

use std::collections::BTreeMap;

use rulebound_core::Seat;
use rulebound_core::record::Ending;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::{Status, Table, Viewer};
use crate::Settings;
use crate::engine::{Board, Menu, Retreat};
use crate::error::{Error, Fault, Result};
use crate::journal::Passes;

#[derive(Serialize)]
pub struct State<'a> {
    id: &'a str,
    game: &'a str,
    listed: bool,
    settings: &'a Settings,
    seat: Option<&'a str>,
    status: &'static str,
    players: Value,
    #[serde(flatten)]
    board: Board,
    /// Why there is no view.
    problem: Option<String>,
    decision: Option<Decision>,
    passes: Option<&'a Passes>,
    undo: Vec<Retreat>,
    undo_request: Option<Value>,
    timer: Option<Value>,
    result: Option<&'a Ending>,
    pub log_start: usize,
    pub log: Vec<&'a RawValue>,
}

#[derive(Serialize)]
struct Decision {
    id: u64,
    #[serde(flatten)]
    menu: Menu,
}

fn players(status: &Status, has_decks: bool) -> Value {
    let player = |chair: &super::Chair| {
        let needs_deck = has_decks && !chair.taken && !status.started && chair.deck.is_none();
        (
            chair.seat.clone(),
            json!({ "name": chair.name, "bot": chair.bot, "open": !chair.taken, "needs_deck": needs_deck }),
        )
    };
    status.chairs.iter().map(player).collect::<Map<_, _>>().into()
}

/// What anyone who has a game's id may know.
pub(super) fn lobby(id: &str, status: &Status, has_decks: bool) -> Value {
    let terms = status.terms;
    json!({
        "id": id, "game": status.game, "status": status.word(),
        "timer": terms.timer, "listed": terms.listed, "settings": status.settings, "players": players(status, has_decks),
    })
}

impl Table {
    pub fn lobby(&self) -> Value {
        lobby(&self.id, &self.status, self.rules.has_decks())
    }

    /// The state, without the first `since` lines of the viewer's log.
    pub fn state(&self, viewer: Viewer, since: usize) -> State<'_> {
        let (status, seat) = (&self.status, viewer.unwrap_or(self.status.spectator()));
        let (board, decision, problem) = match Fault::catch(|| self.board_and_decision(viewer)) {
            Ok((board, decision)) => (board, decision, None),
            Err(Error::Fault(fault)) => {
                tracing::error!(game = self.id, %fault, "a view could not be built");
                (Board::default(), None, Some("the rules engine failed to show this game".to_owned()))
            }
            Err(refusal) => (Board::default(), None, status.started.then(|| refusal.to_string())),
        };
        let mut lines = self.log.told(seat).map(|line| &*line.event);
        let log_start = lines.by_ref().take(since).count();
        let deadline = |seat| Some((status.seat_name(seat), status.deadline(seat)?));
        let deadlines: BTreeMap<_, _> = status.people().filter_map(deadline).collect();
        State {
            id: &self.id,
            game: &status.game,
            listed: status.terms.listed,
            settings: &status.settings,
            seat: viewer.map(|seat| status.seat_name(seat)),
            status: status.word(),
            players: players(status, self.rules.has_decks()),
            board,
            problem,
            decision,
            passes: viewer.map(|seat| &status.chairs[seat.index()].passes),
            undo: viewer
                .filter(|seat| status.chairs[seat.index()].bot.is_none())
                .map(|seat| self.retreats(seat))
                .unwrap_or_default(),
            undo_request: status
                .undo_request
                .as_ref()
                .map(|it| json!({ "seat": status.seat_name(it.seat), "to": it.to })),
            timer: status.terms.timer.map(|seconds| json!({ "seconds": seconds, "deadlines": deadlines })),
            result: status.result.as_ref(),
            log_start,
            log: lines.collect(),
        }
    }

    fn board_and_decision(&self, viewer: Viewer) -> Result<(Board, Option<Decision>)> {
        let (engine, chairs) = (self.engine()?, &self.status.chairs);
        let decision = viewer
            .filter(|seat| self.status.is_playing() && chairs[seat.index()].bot.is_none())
            .and_then(|seat| Some(Decision { id: chairs[seat.index()].decided + 1, menu: engine.menu(seat, chairs)? }));
        Ok((engine.board(Some(viewer.unwrap_or(self.status.spectator())), chairs), decision))
    }

    pub fn denials(&self, seat: Seat) -> Result<Vec<Value>> {
        Ok(self.engine()?.denials(seat, &self.status.chairs))
    }
}
