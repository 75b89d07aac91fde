//! A finished game, point by point. A point is the start, or the game after a move that anyone was told of.

use rulebound_core::Seat;
use serde_json::{Value, json};

use super::Table;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::journal::{Line, raw};

impl Table {
    /// `None` stands for all seats at once.
    fn reader(&self, name: Option<&str>) -> Result<Option<Seat>> {
        self.require_over()?;
        let Some(name) = name.filter(|&name| name != "all") else { return Ok(None) };
        let found = self.status.seats().find(|(_, chair)| chair.seat == name).map(|(seat, _)| Some(seat));
        found.ok_or_else(|| Error::invalid(format_args!("`as` must be all, {}", self.status.seat_names().join(" or "))))
    }

    /// With no seat, an event that was told in several forms is read in its private ones.
    fn reads(&self, reader: Option<Seat>, line: &Line) -> bool {
        match reader {
            Some(seat) => line.reaches(seat),
            None => !line.reaches(self.status.spectator()) || self.status.seats().all(|(seat, _)| line.reaches(seat)),
        }
    }

    /// How many moves come before each point.
    fn points(&self) -> Vec<usize> {
        let is_point = |&moves: &usize| moves == 0 || self.log.of_move(moves).next().is_some();
        (0..=self.log.moves()).filter(|_| self.engine().is_ok()).filter(is_point).collect()
    }

    pub fn review(&self, name: Option<&str>) -> Result<Value> {
        let reader = self.reader(name)?;
        let read = |line: &&Line| self.reads(reader, line);
        let (moves, points) = (self.engine().map(Engine::moves).unwrap_or_default(), self.points());
        let last_turn = self.engine().map_or(0, Engine::turn);
        let (mut described, mut lines) = (Vec::new(), 0);
        for (index, &count) in points.iter().enumerate() {
            let previous = index.checked_sub(1).map(|earlier| points[earlier]);
            // The last point has whatever was said at the end.
            lines += self.log.between(previous, (index + 1 < points.len()).then_some(count)).filter(read).count();
            let mover = count.checked_sub(1).and_then(|last| moves.get(last));
            let news = || self.log.of_move(count).find(read).map_or_else(|| "Something unseen".to_owned(), Line::text);
            described.push(json!({
                "turn": moves.get(count).map_or(last_turn, |&(_, turn)| turn),
                "seat": mover.map(|&(seat, _)| self.status.seat_name(seat)),
                "label": mover.map_or_else(|| "The start".to_owned(), |_| news()),
                "lines": lines,
            }));
        }
        let log: Vec<_> = self.log.between(None, None).filter(read).map(Line::fields).collect();
        Ok(json!({ "points": described, "log": log }))
    }

    fn moves_before(&self, point: usize) -> Result<usize> {
        self.require_over()?;
        self.points().get(point).copied().ok_or_else(|| Error::missing("the game has no such point"))
    }

    pub fn engine_at(&self, point: usize) -> Result<Box<dyn Engine>> {
        let moves = self.moves_before(point)?;
        Ok(self.engine()?.after(moves)?)
    }

    pub fn board_at(&self, point: usize, name: Option<&str>) -> Result<Box<serde_json::value::RawValue>> {
        let reader = self.reader(name)?;
        Ok(raw(&self.engine_at(point)?.board(reader, &[])))
    }

    /// A scenario begins between actions, so what happened from there to the point is given as comments.
    pub fn scenario_at(&self, point: usize) -> Result<String> {
        let found = self.engine_at(point)?.scenario();
        let (mut text, from) =
            found.ok_or_else(|| Error::conflict("a scenario cannot begin before the first action"))?;
        let since = (from + 1..=self.moves_before(point)?).flat_map(|number| self.log.of_move(number));
        for (index, line) in since.filter(|line| self.reads(None, line)).enumerate() {
            text += if index == 0 { "# From this position, the game went on:\n" } else { "" };
            text += &format!("#   {}\n", line.text().replace(char::is_control, " "));
        }
        Ok(text)
    }
}
