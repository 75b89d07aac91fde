//! `rulebound replay`.

use std::path::PathBuf;

use rulebound_core::record::{Cause, Entry};
use rulebound_core::{Game, Record, Seat};
use rulebound_dune::Dune;
use rulebound_netrunner::Netrunner;
use serde_json::json;

use super::{Answer, Context};
use crate::Failure;
use crate::files::RecordFile;
use crate::games::GameName;
use crate::output::{self, counted};

/// Show a recorded game and play it again; exit with 1 if it no longer comes out the same
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound replay games/game-000000.json
  rulebound replay saved.json --as runner")]
pub struct Arguments {
    /// A file from `sim --records` or `play`
    record: PathBuf,
    /// Show only what this seat was told, and its board at the end
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<String>,
    /// Require the record to be of this game [default: the record's own]
    #[arg(long)]
    game: Option<GameName>,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let file = RecordFile::read(&arguments.record)?;
    match GameName::of_record(&file, arguments.game)? {
        GameName::Netrunner => replay::<Netrunner>(&file, arguments, context),
        GameName::Dune => replay::<Dune>(&file, arguments, context),
    }
}

fn replay<G: Game>(file: &RecordFile, arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let record = &file.record;
    let seat = arguments.seat.as_deref().map(|name| find_seat(record, name)).transpose()?;
    let log = log(record, seat.map(|seat| record.seats[seat.index()].as_str()));

    let replayed = record.replay::<G>().map_err(|divergence| file.locate(&divergence));
    let view = replayed.as_ref().ok().zip(seat).map(|(replayed, seat)| replayed.game.view(seat));
    let digest = replayed.as_ref().ok().map(|replayed| replayed.digest);
    let result = record.result.as_ref();
    if context.json {
        context.output.json(&json!({
            "winners": result.map_or(&[][..], |ending| &ending.winners),
            "reason": result.map(|ending| &ending.reason),
            "finished": result.is_some_and(|ending| ending.finished),
            "moves": record.move_count(),
            "digest": digest,
            "problem": replayed.as_ref().err().map(Failure::to_string),
            "log": log,
            "view": view,
        }))?;
    } else {
        let output = &mut context.output;
        output.line(log.join("\n"))?;
        if let Some(view) = view {
            output.line(format_args!("\n{}", view.to_string().trim_end()))?;
        }
        let ending = result.map_or("the game is not over".to_owned(), ToString::to_string);
        output.line(format_args!("\nAfter {}: {ending}.", counted(record.move_count() as u64, "move")))?;
        if let Some(digest) = digest {
            output.line(format_args!("digest {digest}"))?;
        }
    }
    if let Err(problem) = &replayed {
        output::warn(problem);
    }
    Ok(replayed.is_ok().into())
}

fn find_seat(record: &Record, name: &str) -> Result<Seat, Failure> {
    let found = (0..=u8::MAX).zip(&record.seats).find(|(_, known)| known.eq_ignore_ascii_case(name));
    found.map(|(seat, _)| Seat(seat)).ok_or_else(|| {
        Failure::new(format_args!("the record has no seat {name:?}; its seats are {}", record.seats.join(", ")))
    })
}

/// The game as one seat had it, or as all did. It comes from the record alone, so it needs no replay.
pub fn log(record: &Record, reader: Option<&str>) -> Vec<String> {
    let mut lines = Vec::new();
    for Entry { cause, told } in &record.entries {
        lines.extend(match cause {
            Cause::Move { seat, label, .. } if reader.is_none_or(|it| it == seat) => Some(format!("{seat}> {label}")),
            Cause::Undo { seat, .. } => Some(format!("[undo by {seat}]")),
            Cause::Position { .. } => Some("[the game goes on from the start of its last action]".to_owned()),
            Cause::Rekey { .. } => Some("[a new game goes on from here]".to_owned()),
            _ => None,
        });
        for told in told.iter().filter(|told| reader.is_none_or(|reader| told.reached(reader))) {
            lines.push(match reader.is_some() || told.to == record.seats {
                true => told.text.clone(),
                false => format!("[to {}] {}", told.to.join(", "), told.text),
            });
        }
    }
    lines
}
