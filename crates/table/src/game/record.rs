//! A journal as a record. It needs no rules, so it works for a game that no longer replays.

use std::collections::BTreeMap;

use rulebound_core::record::{Cause, Entry, Told};
use rulebound_core::{Record, Seat};

use super::Status;
use crate::error::{Error, Result};
use crate::journal::{Deed, Line, Move, Row};

pub fn record(rows: Vec<Row>) -> Result<Record> {
    let (mut status, mut entries, mut start) = (Status::default(), Vec::<Entry>::new(), None);
    let mut deeds = rows.iter().flat_map(|row| &row.deeds);
    let every_answer = deeds.any(|deed| matches!(deed, Deed::Move(made) if made.overtakes));
    for deed in rows.into_iter().flat_map(|row| row.deeds) {
        status.apply(&deed);
        let name = |seat: Seat| status.seat_name(seat).to_owned();
        let (cause, lines) = match deed {
            Deed::Start { setup, key, told } => {
                start = Some((setup, key));
                (Some(Cause::Start), told)
            }
            Deed::Move(Move { seat, meaning, label, told, .. }) => {
                let choice = label.map(|label| Cause::Move { seat: name(seat), meaning, label });
                (choice.or_else(|| every_answer.then(|| Cause::Answer { seat: name(seat) })), told)
            }
            Deed::Effect { told } => (None, told),
            Deed::Resume { position, told } => (Some(Cause::Position { position: position.into() }), told),
            Deed::Undo { seat, steps, choices, .. } => {
                (Some(Cause::Undo { seat: name(seat), moves: if every_answer { steps } else { choices } }), Vec::new())
            }
            Deed::Rekey { key } => (Some(Cause::Rekey { key }), Vec::new()),
            Deed::End { result, by_rules: false } => (Some(Cause::Stop { result }), Vec::new()),
            _ => continue,
        };
        entries.extend(cause.map(|cause| Entry { cause, told: Vec::new() }));
        if let Some(entry) = entries.last_mut() {
            entry.told.extend(lines.iter().filter_map(|line| told(line, &status)));
        }
    }
    let (setup, key) = start.ok_or_else(|| Error::conflict("the game never began, so it has no record"))?;
    let player = |chair: &super::Chair| (chair.seat.clone(), chair.bot.clone().unwrap_or_else(|| "person".to_owned()));
    let players: BTreeMap<_, _> = status.chairs.iter().map(player).collect();
    Ok(Record {
        seats: status.seat_names(),
        game: status.game,
        players,
        key,
        setup,
        every_answer,
        entries,
        result: status.result,
    })
}

fn told(line: &Line, status: &Status) -> Option<Told> {
    let to: Vec<_> = status.seats().filter(|&(seat, _)| line.reaches(seat)).map(|(_, it)| it.seat.clone()).collect();
    (!to.is_empty()).then(|| Told { to, text: line.text(), event: line.fields() })
}
