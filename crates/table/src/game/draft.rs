//! A change in the making. It works on copies, so one that is refused or loses the swap leaves no trace.

use rulebound_core::record::Ending;
use rulebound_core::{Seat, Seats};
use serde_json::Value;

use super::{Chair, Status, Table, state};
use crate::clock::{self, Millis, SECOND};
use crate::engine::{Engine, Played};
use crate::error::{Error, Fault, Result};
use crate::journal::{Deed, Row};
use crate::secret::Hashed;
use crate::store::Write;

/// How long a server has for a bot's move, or the effect of a cost, before any other may make it.
const BOT_GRACE: Millis = 2 * SECOND;

pub struct Draft {
    id: String,
    version: i64,
    has_decks: bool,
    pub(super) status: Status,
    engine: Option<Box<dyn Engine>>,
    stamp: Option<u64>,
    /// Each person's menu before the change.
    menus: Vec<(Seat, Vec<u64>)>,
    /// The seats that get a new decision even if it looks like their last.
    closed: Vec<Seat>,
    deeds: Vec<Deed>,
    pub(super) author: Option<Seat>,
    pub(super) request: Option<Hashed>,
}

/// A change that is ready to be stored.
pub struct Change {
    pub row: Row,
    pub(super) engine: Option<Box<dyn Engine>>,
    pub write: Write,
}

impl Change {
    pub fn moves(&self) -> u64 {
        self.row.deeds.iter().filter(|deed| matches!(deed, Deed::Move(_))).count() as u64
    }
}

impl Table {
    /// A draft that leaves the rules engine alone.
    pub(super) fn plain_draft(&self) -> Draft {
        let (menus, closed, deeds) = Default::default();
        let (id, version, status) = (self.id.clone(), self.version, self.status.clone());
        let has_decks = self.rules.has_decks();
        Draft {
            id,
            version,
            has_decks,
            status,
            engine: None,
            stamp: None,
            menus,
            closed,
            deeds,
            author: None,
            request: None,
        }
    }

    pub fn draft(&self) -> Draft {
        let Ok(engine) = self.engine() else { return self.plain_draft() };
        let menus = self.status.people().map(|seat| (seat, engine.menu_key(seat, &self.status.chairs))).collect();
        Draft { engine: Some(engine.copy()), stamp: Some(engine.position_stamp()), menus, ..self.plain_draft() }
    }

    /// Runs the effect whose cost the last change stored.
    pub fn drain(&self) -> Result<Change> {
        let mut draft = self.draft();
        draft.play(|engine, _, deeds| engine.drain(deeds))?;
        draft.finish()
    }

    /// Ends the game as it stood before the engine failed.
    pub fn stop(&self) -> Result<Change> {
        let mut draft = self.plain_draft();
        draft.notify("The rules engine failed, so the game stops here. It can still be reviewed.".into());
        draft.end(Vec::new(), "engine fault", false);
        draft.finish()
    }

    /// Goes on with a game that no longer replays, from the position that was stored with its last change.
    pub fn resume(&self, position: Option<Value>) -> Result<Change> {
        let mut draft = self.plain_draft();
        let mut engine = self.engine.as_ref().ok_or_else(|| Fault::new("the game's cards cannot be read"))?.copy();
        let told = engine.begin(position.clone())?;
        let point = if position.is_some() { "the start of its current action" } else { "the deal" };
        draft.notify(format!("A rule has been corrected since this game was stored. It goes on from {point}."));
        draft.add(Deed::Resume { position, told });
        draft.engine = Some(engine);
        draft.withdraw_decisions();
        draft.finish()
    }
}

impl Draft {
    pub(super) fn add(&mut self, deed: Deed) {
        self.status.apply(&deed);
        self.deeds.push(deed);
    }

    pub(super) fn notify(&mut self, text: String) {
        self.add(Deed::Notice { text });
    }

    pub(super) fn end(&mut self, winners: Vec<String>, reason: &str, finished: bool) {
        self.add(Deed::End { result: Ending { winners, reason: reason.to_owned(), finished }, by_rules: false });
    }

    pub(super) fn close_decision(&mut self, seat: Seat) {
        self.closed.push(seat);
    }

    pub(super) fn withdraw_decisions(&mut self) {
        self.closed.extend(self.status.asked.iter());
    }

    /// Gives the draft its first engine, with the deeds that led to it.
    pub(super) fn start(&mut self, engine: Box<dyn Engine>, deeds: Vec<Deed>) {
        self.engine = Some(engine);
        deeds.into_iter().for_each(|deed| self.add(deed));
    }

    pub(super) fn play<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Engine, &[Chair], &mut Vec<Deed>) -> Played<T>,
    ) -> Result<T> {
        let engine = self.engine.as_deref_mut().ok_or_else(|| Error::conflict("the game is not under way"))?;
        let mut deeds = Vec::new();
        let value = work(engine, &self.status.chairs, &mut deeds)?;
        deeds.into_iter().for_each(|deed| self.add(deed));
        Ok(value)
    }

    pub fn play_bots(mut self) -> Result<Change> {
        let pause = self.status.terms.pace > 0;
        self.play(|engine, chairs, deeds| engine.play_bots(chairs, pause, deeds))?;
        self.finish()
    }

    /// Makes the standing passes that are due, and works out what is stored.
    pub(super) fn finish(mut self) -> Result<Change> {
        if self.engine.is_some() && self.status.is_playing() {
            self.play(|engine, chairs, deeds| engine.pass_standing(chairs, deeds))?;
            if let Some(outcome) = self.engine.as_ref().and_then(|engine| engine.outcome()) {
                self.add(Deed::End { result: Ending::of(outcome, &self.status.seat_names()), by_rules: true });
            }
        }
        let Self { id, version, has_decks, mut status, engine, stamp, menus, mut closed, deeds, author, request } =
            self;
        let (mut asked, mut turn, mut position) = (status.asked, status.turn, None);
        if let Some(engine) = &engine {
            let differs =
                |(seat, menu): &(Seat, Vec<u64>)| !menu.is_empty() && engine.menu_key(*seat, &status.chairs) != *menu;
            closed.extend(menus.iter().filter(|menu| differs(menu)).map(|&(seat, _)| seat));
            (asked, turn) = (engine.asked(), engine.turn());
            position = (stamp != Some(engine.position_stamp())).then(|| Value::from(engine.position()).to_string());
        }
        let asked = if status.is_playing() { asked } else { Seats::NONE };
        let row = Row { at: clock::now(), author, request, deeds, closed: closed.into_iter().collect(), asked, turn };
        status.conclude(&row);
        let write = Write {
            entry: serde_json::to_string(&row).map_err(Fault::new)?,
            at: row.at,
            live: status.result.is_none(),
            listing: (status.terms.listed && status.is_waiting())
                .then(|| state::lobby(&id, &status, has_decks).to_string()),
            bot_due: status.waits_for_server().then(|| row.at + Millis::from(status.terms.pace) + BOT_GRACE),
            position,
            game: id,
            version,
        };
        Ok(Change { row, engine, write })
    }
}
