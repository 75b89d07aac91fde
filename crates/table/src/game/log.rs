//! A game's log. It only grows: what an undo takes back is marked, and stays.

use std::ops::Range;

use rulebound_core::Seat;
use serde_json::json;

use super::Status;
use crate::journal::{Deed, Line, raw};

#[derive(Default)]
pub(super) struct Log {
    entries: Vec<Entry>,
    /// The entries of the start, and then of each move that still stands.
    spans: Vec<Range<usize>>,
}

struct Entry {
    line: Line,
    /// False for what has been taken back, and for the line that says so.
    stands: bool,
}

impl Log {
    fn add(&mut self, lines: &[Line]) -> Range<usize> {
        let start = self.entries.len();
        self.entries.extend(lines.iter().map(|line| Entry { line: line.clone(), stands: true }));
        start..self.entries.len()
    }

    pub fn apply(&mut self, deed: &Deed, status: &Status) {
        let event = match deed {
            Deed::Start { told, .. } | Deed::Resume { told, .. } => return self.spans = vec![self.add(told)],
            Deed::Move(made) => {
                let span = self.add(&made.told);
                return self.spans.push(span);
            }
            Deed::Effect { told } => {
                let end = self.add(told).end;
                return self.spans.last_mut().into_iter().for_each(|span| span.end = end);
            }
            Deed::Undo { seat, to, steps, .. } => {
                let text = format!("{} takes back {}.", status.title(*seat), to.extent());
                return self.take_back(*steps, &text, status.spectator());
            }
            Deed::Chat { seat, text } => json!({ "kind": "chat", "seat": status.seat_name(*seat), "text": text }),
            Deed::Notice { text } => json!({ "kind": "notice", "text": text }),
            _ => return,
        };
        self.add(&[Line { to: u32::MAX, event: raw(&event) }]);
    }

    /// Tells each reader where in their own log the moves began.
    fn take_back(&mut self, moves: usize, text: &str, spectator: Seat) {
        let gone = self.spans.split_off(self.spans.len().saturating_sub(moves));
        let start = gone.first().map_or(self.entries.len(), |span| span.start);
        gone.into_iter().flatten().for_each(|index| self.entries[index].stands = false);
        for reader in 0..=spectator.0 {
            let from = self.entries[..start].iter().filter(|entry| entry.line.reaches(Seat(reader))).count();
            let event = raw(&json!({ "kind": "undo", "text": text, "from": from }));
            self.entries.push(Entry { line: Line { to: 1 << reader, event }, stands: false });
        }
    }

    /// Makes all that is there so far the start.
    pub fn forget_moves(&mut self) {
        self.spans = vec![self.add(&[])];
    }

    pub fn told(&self, seat: Seat) -> impl Iterator<Item = &Line> {
        self.entries.iter().map(|entry| &entry.line).filter(move |line| line.reaches(seat))
    }

    /// How many moves still stand.
    pub fn moves(&self) -> usize {
        self.spans.len().saturating_sub(1)
    }

    /// What was told of a move, counted from 1.
    pub fn of_move(&self, number: usize) -> impl Iterator<Item = &Line> {
        self.spans.get(number).cloned().into_iter().flatten().map(|index| &self.entries[index].line)
    }

    /// The lines that stand, from the end of one move to the end of another. `None` is the log's own start or end.
    pub fn between(&self, from: Option<usize>, to: Option<usize>) -> impl Iterator<Item = &Line> {
        let end_of = |number: Option<usize>| Some(self.spans.get(number?)?.end);
        let range = end_of(from).unwrap_or(0)..end_of(to).unwrap_or(self.entries.len());
        self.entries.get(range).unwrap_or_default().iter().filter(|entry| entry.stands).map(|entry| &entry.line)
    }
}
