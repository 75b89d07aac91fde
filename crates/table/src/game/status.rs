//! All that a journal says of a game apart from the game itself: who sits where, what they have set, and their time.

use std::sync::Arc;

use rulebound_core::record::Ending;
use rulebound_core::{Seat, Seats};
use serde_json::Value;

use crate::Settings;
use crate::clock::{Millis, SECOND};
use crate::journal::{Deed, Passes, Reach, Row, Terms};
use crate::secret::Hashed;

#[derive(Clone, Default)]
pub struct Status {
    pub game: String,
    pub terms: Terms,
    pub settings: Arc<Settings>,
    pub chairs: Vec<Chair>,
    pub tokens: Vec<(Hashed, Option<Seat>)>,
    pub started: bool,
    pub result: Option<Ending>,
    pub undo_request: Option<UndoRequest>,
    /// That of a cost which is stored while its effect is not.
    pub receipt: Option<Value>,
    pub asked: Seats,
    pub turn: u32,
    changed_at: Millis,
}

#[derive(Clone, Default)]
pub struct Chair {
    pub seat: String,
    pub name: Option<String>,
    pub bot: Option<String>,
    pub taken: bool,
    pub invite: Option<Hashed>,
    /// Kept only until the start.
    pub deck: Option<Arc<str>>,
    pub passes: Passes,
    /// The decisions that have been put to it and are no longer open.
    pub decided: u64,
    pub changes: u32,
    pub chat_lines: u32,
    /// Spent on decisions in this turn, up to the last change.
    thinking: Millis,
}

#[derive(Clone)]
pub struct UndoRequest {
    pub seat: Seat,
    pub to: Reach,
    pub consenting: Vec<Seat>,
}

impl Status {
    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        (0..=u8::MAX).map(Seat).zip(&self.chairs)
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|(_, chair)| chair.bot.is_none()).map(|(seat, _)| seat)
    }

    /// The seat after the last player's.
    pub fn spectator(&self) -> Seat {
        Seat(self.chairs.len() as u8)
    }

    pub fn seat_names(&self) -> Vec<String> {
        self.chairs.iter().map(|chair| chair.seat.clone()).collect()
    }

    pub fn seat_name(&self, seat: Seat) -> &str {
        self.chairs.get(seat.index()).map_or("", |chair| &chair.seat)
    }

    /// A seat as the subject of a notice. It never uses the name that a player chose, which could forge one.
    pub fn title(&self, seat: Seat) -> String {
        let capitalised = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
        };
        format!("The {}", self.seat_name(seat).split('-').map(capitalised).collect::<Vec<_>>().join(" "))
    }

    pub fn is_waiting(&self) -> bool {
        self.result.is_none() && self.chairs.iter().any(|chair| !chair.taken)
    }

    pub fn is_playing(&self) -> bool {
        self.result.is_none() && !self.is_waiting()
    }

    pub fn word(&self) -> &'static str {
        match self.result {
            Some(_) => "over",
            None if self.is_waiting() => "waiting",
            None => "playing",
        }
    }

    /// Whether the next change is one that any server must make unasked.
    pub fn waits_for_server(&self) -> bool {
        self.receipt.is_some() || self.waits_for_bot()
    }

    pub fn waits_for_bot(&self) -> bool {
        self.is_playing() && self.seats().any(|(seat, chair)| chair.bot.is_some() && self.asked.contains(seat))
    }

    /// When a person's time runs out, if it is running. It does not move while they make several decisions in a row.
    pub fn deadline(&self, seat: Seat) -> Option<Millis> {
        let chair = self.chairs.get(seat.index()).filter(|chair| chair.bot.is_none() && self.asked.contains(seat))?;
        Some(self.changed_at + Millis::from(self.terms.timer?) * SECOND - chair.thinking)
    }

    fn edit(&mut self, seat: Seat, change: impl FnOnce(&mut Chair)) {
        self.chairs.get_mut(seat.index()).map(change);
    }

    pub fn apply(&mut self, deed: &Deed) {
        match deed {
            Deed::Move(made) => self.receipt = made.receipt.clone(),
            Deed::Effect { .. } | Deed::Resume { .. } | Deed::End { .. } => self.receipt = None,
            _ => {}
        }
        match deed {
            Deed::Open { game, seats, terms, settings } => {
                self.chairs = seats.iter().map(|seat| Chair { seat: seat.clone(), ..Chair::default() }).collect();
                (self.game, self.terms, self.settings) = (game.clone(), *terms, Arc::new(settings.clone()));
            }
            Deed::Invite { seat, code } => self.edit(*seat, |chair| chair.invite = Some(*code)),
            Deed::Sit { seat, name, bot } => {
                self.edit(*seat, |chair| (chair.taken, chair.name, chair.bot) = (true, name.clone(), bot.clone()));
                self.undo_request = None;
            }
            Deed::Deck { seat, deck } => self.edit(*seat, |chair| chair.deck = Some(deck.as_str().into())),
            Deed::Grant { seat, token } => self.tokens.push((*token, *seat)),
            Deed::Passes { seat, passes } => self.edit(*seat, |chair| chair.passes = passes.clone()),
            Deed::Start { .. } => {
                self.started = true;
                self.chairs.iter_mut().for_each(|chair| chair.deck = None);
            }
            Deed::AskUndo { seat, to } => {
                self.undo_request = Some(UndoRequest { seat: *seat, to: *to, consenting: vec![*seat] });
            }
            Deed::Consent { seat, allow: true } => {
                self.undo_request.iter_mut().for_each(|it| it.consenting.push(*seat))
            }
            Deed::Consent { allow: false, .. } | Deed::Move(_) | Deed::Undo { .. } | Deed::Resume { .. } => {
                self.undo_request = None;
            }
            Deed::Chat { seat, .. } => self.edit(*seat, |chair| chair.chat_lines += 1),
            Deed::End { result, .. } => (self.result, self.undo_request) = (Some(result.clone()), None),
            Deed::Effect { .. } | Deed::Rekey { .. } | Deed::Notice { .. } => {}
        }
    }

    /// Takes in what a row says beyond its deeds.
    pub fn conclude(&mut self, row: &Row) {
        // Two servers' clocks can differ a little.
        let at = row.at.max(self.changed_at);
        for (seat, chair) in (0..=u8::MAX).map(Seat).zip(&mut self.chairs) {
            chair.decided += u64::from(row.closed.contains(seat));
            chair.changes += u32::from(row.author == Some(seat));
            chair.thinking += if self.asked.contains(seat) { at - self.changed_at } else { 0 };
            chair.thinking = if row.turn == self.turn { chair.thinking } else { 0 };
        }
        (self.asked, self.turn, self.changed_at) = (row.asked, row.turn, at);
    }
}
