//! What a player can ask for during a game.

use rulebound_core::Seat;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Change, Draft, Table};
use crate::Rules;
use crate::clock::{self, Millis, SECOND};
use crate::engine::{Pick, Retreat};
use crate::error::{Error, Result};
use crate::journal::{Deed, Passes, Reach};
use crate::limits::{CHANGES_PER_SEAT, CHAT_CHARS, CHAT_LINES_PER_SEAT};
use crate::secret::Hashed;

/// A player may have lost time while no server was up, so one that has just started hears no claim for this long.
const CLAIM_GRACE: Millis = 60 * SECOND;

/// The variant's name is the last part of the route.
#[derive(Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Request {
    Moves { decision: Value, option: Option<usize>, shortcut: Option<usize> },
    Passes { standing: Option<Vec<String>>, hold: Option<bool> },
    Undo { to: Option<Reach> },
    Consent { allow: bool },
    Chat { text: String },
    Concede {},
    Claim {},
    Spectators {},
}

impl Table {
    /// The change that a request makes, unless it has been made already, and the answer.
    pub fn handle(
        &self,
        seat: Seat,
        request: &Request,
        name: Option<&str>,
        uptime: Millis,
    ) -> Result<(Option<Change>, Value)> {
        let name = name.map(|name| Hashed::of(&format!("{} {name}", seat.0)));
        let mut answer = json!({ "stored": true });
        // A token is not kept, so one that is asked for again is made again.
        if name.is_some_and(|name| self.requests.contains(&name)) && !matches!(request, Request::Spectators {}) {
            return Ok((None, answer));
        }
        let chair = &self.status.chairs[seat.index()];
        if chair.bot.is_some() && !matches!(request, Request::Chat { .. } | Request::Spectators {}) {
            return Err(Error::conflict("you have left this game, and a bot plays your seat"));
        } else if chair.changes >= CHANGES_PER_SEAT && !matches!(request, Request::Concede {}) {
            return Err(Error::conflict(format_args!(
                "a seat can make {CHANGES_PER_SEAT} changes, and then only concede"
            )));
        }
        let plays = matches!(
            request,
            Request::Moves { .. } | Request::Passes { .. } | Request::Undo { .. } | Request::Consent { .. }
        );
        let mut draft = if plays { self.draft() } else { self.plain_draft() };
        (draft.author, draft.request) = (Some(seat), name);
        match request {
            Request::Moves { decision, option, shortcut } => {
                self.answer(&mut draft, seat, decision, *option, *shortcut)?
            }
            Request::Passes { standing, hold } => {
                let standing = standing.as_ref().unwrap_or(&chair.passes.standing).clone();
                let passes = Passes { standing, hold: hold.unwrap_or(chair.passes.hold) };
                draft.add(Deed::Passes { seat, passes: checked_passes(&passes, &*self.rules)? });
            }
            Request::Undo { to } => self.undo(&mut draft, seat, to.unwrap_or_default())?,
            Request::Consent { allow } => self.consent(&mut draft, seat, *allow)?,
            Request::Chat { text } => self.chat(&mut draft, seat, text)?,
            Request::Concede {} => self.concede(&mut draft, seat)?,
            Request::Claim {} => self.claim(&mut draft, seat, uptime)?,
            Request::Spectators {} => answer = json!({ "token": draft.grant(None)? }),
        }
        Ok((Some(draft.finish()?), answer))
    }

    pub(super) fn require_playing(&self) -> Result<()> {
        match self.status.result {
            Some(_) => Err(Error::conflict("the game is over")),
            None if self.status.is_waiting() => Err(Error::conflict("the game is waiting for a player")),
            None => self.engine().map(drop),
        }
    }

    fn answer(
        &self,
        draft: &mut Draft,
        seat: Seat,
        id: &Value,
        option: Option<usize>,
        shortcut: Option<usize>,
    ) -> Result<()> {
        self.require_playing()?;
        let chairs = &self.status.chairs;
        let id = id.as_u64().or_else(|| id.as_str()?.parse().ok());
        if id != Some(chairs[seat.index()].decided + 1) || self.engine()?.menu_key(seat, chairs).is_empty() {
            return Err(Error::conflict("that decision is not open"));
        }
        let pick = match (option, shortcut) {
            (Some(index), None) => Pick::Option(index),
            (None, Some(index)) => Pick::Shortcut(index),
            _ => return Err(Error::invalid("a move needs either `option` or `shortcut`")),
        };
        draft.close_decision(seat);
        let found = draft.play(|engine, chairs, deeds| engine.choose(seat, pick, chairs, deeds))?;
        if found { Ok(()) } else { Err(Error::invalid("the decision has no such option")) }
    }

    /// What a seat could take back. Bots never object.
    pub(super) fn retreats(&self, seat: Seat) -> Vec<Retreat> {
        let alone = self.status.people().all(|person| person == seat);
        let engine = self.engine().ok().filter(|_| self.status.is_playing());
        let all = engine.map(|engine| engine.retreats(seat)).unwrap_or_default();
        all.into_iter().map(|retreat| Retreat { free: retreat.free || alone, ..retreat }).collect()
    }

    /// A longer reach that leads to the same point as a shorter is listed only as the shorter.
    fn retreat(&self, seat: Seat, to: Reach) -> Result<Retreat> {
        let found = self.retreats(seat).into_iter().rfind(|retreat| retreat.to <= to);
        found.ok_or_else(|| Error::conflict("there is nothing to take back"))
    }

    fn undo(&self, draft: &mut Draft, seat: Seat, to: Reach) -> Result<()> {
        self.require_playing()?;
        let retreat = self.retreat(seat, to)?;
        if retreat.free {
            return take_back(draft, seat, &retreat);
        } else if self.status.undo_request.is_some() {
            return Err(Error::conflict("a request to undo is already waiting for an answer"));
        }
        draft.add(Deed::AskUndo { seat, to: retreat.to });
        draft.notify(format!("{} asks to take back {}.", self.status.title(seat), retreat.to.extent()));
        Ok(())
    }

    fn consent(&self, draft: &mut Draft, seat: Seat, allow: bool) -> Result<()> {
        let asked = self.status.undo_request.as_ref().ok_or_else(|| Error::conflict("nobody is asking to undo"))?;
        if allow && asked.consenting.contains(&seat) {
            return Err(Error::forbidden("it is for the other players to consent"));
        }
        draft.add(Deed::Consent { seat, allow });
        if !allow {
            let deed = if seat == asked.seat { "withdraws the request to undo" } else { "does not agree to undo" };
            draft.notify(format!("{} {deed}.", self.status.title(seat)));
        } else if self.status.people().all(|person| person == seat || asked.consenting.contains(&person)) {
            take_back(draft, asked.seat, &self.retreat(asked.seat, asked.to)?)?;
        }
        Ok(())
    }

    fn chat(&self, draft: &mut Draft, seat: Seat, text: &str) -> Result<()> {
        let text = plain_text(text, "a chat line", CHAT_CHARS)?;
        if text.is_empty() {
            return Err(Error::invalid("the chat line is empty"));
        } else if self.status.chairs[seat.index()].chat_lines >= CHAT_LINES_PER_SEAT {
            return Err(Error::conflict(format_args!("a seat can send {CHAT_LINES_PER_SEAT} chat lines in a game")));
        }
        draft.add(Deed::Chat { seat, text });
        Ok(())
    }

    /// Where several seats and a person among them are left, a bot takes over, so that one player cannot end it for all.
    fn forfeit(&self, draft: &mut Draft, loser: Seat, deed: &str, reason: &str) {
        let goes_on = self.status.chairs.len() > 2 && self.status.people().any(|seat| seat != loser);
        if let Some(bot) = self.rules.bots().first().filter(|_| goes_on && self.engine().is_ok()) {
            draft.notify(format!("{} {deed}. A bot takes over the seat.", self.status.title(loser)));
            return draft.add(Deed::Sit { seat: loser, name: None, bot: Some((*bot).to_owned()) });
        }
        let others = self.status.seats().filter(|&(seat, _)| seat != loser).map(|(_, chair)| chair.seat.clone());
        draft.notify(format!("{} {deed}.", self.status.title(loser)));
        draft.end(others.collect(), reason, true);
    }

    fn concede(&self, draft: &mut Draft, seat: Seat) -> Result<()> {
        match self.status.result {
            Some(_) => return Err(Error::conflict("the game is over")),
            None if self.status.is_waiting() => draft.end(Vec::new(), "called off", false),
            None => self.forfeit(draft, seat, "concedes", "concession"),
        }
        Ok(())
    }

    fn claim(&self, draft: &mut Draft, seat: Seat, uptime: Millis) -> Result<()> {
        self.require_playing()?;
        let late = |&other: &Seat| other != seat && self.status.deadline(other).is_some_and(|end| end <= clock::now());
        let loser = self.status.people().find(late).ok_or_else(|| Error::conflict("no opponent is out of time"))?;
        if uptime < CLAIM_GRACE.min(Millis::from(self.status.terms.timer.unwrap_or(0)) * SECOND) {
            return Err(Error::conflict("the server has only just started; give your opponent a minute to come back"));
        }
        self.forfeit(draft, loser, "is out of time", "time");
        Ok(())
    }
}

fn take_back(draft: &mut Draft, seat: Seat, retreat: &Retreat) -> Result<()> {
    let undo = Deed::Undo { seat, to: retreat.to, steps: retreat.steps, choices: retreat.choices };
    draft.play(|engine, _, _| engine.redo(&undo))?;
    draft.add(undo);
    draft.withdraw_decisions();
    Ok(())
}

pub(super) fn checked_passes(passes: &Passes, rules: &dyn Rules) -> Result<Passes> {
    let known = || rules.passes().iter().map(|pass| pass.name);
    if let Some(name) = passes.standing.iter().find(|name| !known().any(|known| known == *name)) {
        let all = known().collect::<Vec<_>>().join(", ");
        return Err(Error::invalid(format_args!("there is no standing pass {name:.40?}; there are {all}")));
    }
    let standing = known().filter(|known| passes.standing.iter().any(|name| name == known));
    Ok(Passes { standing: standing.map(str::to_owned).collect(), hold: passes.hold })
}

/// Text on one line, with nothing that would reorder what follows it.
pub(super) fn plain_text(text: &str, what: &str, most: usize) -> Result<String> {
    let is_steering =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(is_steering, " ").trim().to_owned();
    if text.chars().count() > most {
        return Err(Error::invalid(format_args!("{what} can have at most {most} characters")));
    }
    Ok(text)
}
