//! `rulebound play`.

mod request;
mod save;
mod table;
mod terminal;

use std::io;
use std::path::PathBuf;

use rulebound_core::{Dice, Key};
use rulebound_dune::{Dune, Faction};
use rulebound_netrunner::Netrunner;
use serde_json::json;

use super::{Answer, Context};
use crate::decks::DeckArguments;
use crate::factions::FactionArguments;
use crate::files::RecordFile;
use crate::games::{GameName, Playable};
use crate::output::Output;
use crate::{Failure, values};
use save::SaveFile;
use table::Table;
use terminal::Terminal;

/// Above the streams that the game's own chance uses.
const SETUP_STREAM: u64 = 1 << 41;

/// Play against bots in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound play --as runner --corp starter-corp --runner starter-runner
  rulebound play --as corp --corp my-deck.txt --save tonight.json
  rulebound play --game dune --as fremen --rules basic
  rulebound play --resume tonight.json")]
pub struct Arguments {
    /// The game to play [default: netrunner, or the resumed game]
    #[arg(long)]
    game: Option<GameName>,
    /// Your seat [default: runner, the first faction, or your seat in the resumed game]
    #[arg(long = "as", value_name = "SEAT", ignore_case = true, value_parser = values::seat())]
    seat: Option<String>,
    #[command(flatten)]
    decks: DeckArguments,
    #[command(flatten)]
    factions: FactionArguments,
    /// The same seed and moves give the same game [default: a deal that nobody can foresee]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Who plays the other seats [default: as for sim, or as in the resumed game]
    #[arg(long, value_parser = values::bot())]
    bot: Option<String>,
    /// Save the game to FILE after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep saving to FILE unless --save names another
    #[arg(long, value_name = "FILE", conflicts_with_all = ["corp", "runner", "pool", "rules", "factions", "unsettled", "seed"])]
    resume: Option<PathBuf>,
    /// Stop even at windows in which nothing that you can do has a use
    #[arg(long)]
    no_autopass: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let (seat, bot) = (arguments.seat.as_deref().map(str::to_lowercase), arguments.bot.as_deref());
    let seat = seat.as_deref();
    if let Some(path) = &arguments.resume {
        let file = RecordFile::read(path)?;
        return match GameName::of_record(&file, arguments.game)? {
            GameName::Netrunner => play(Table::<Netrunner>::resume(&file, seat, bot)?, arguments, context),
            GameName::Dune => play(Table::<Dune>::resume(&file, seat, bot)?, arguments, context),
        };
    }

    let game = arguments.game.unwrap_or(GameName::Netrunner);
    game.refuse_flags_of(GameName::Netrunner, &arguments.decks.flags())?;
    game.refuse_flags_of(GameName::Dune, &arguments.factions.flags())?;
    let faction = seat.and_then(|seat| seat.parse::<Faction>().ok());
    game.refuse_flags_of(GameName::Dune, &[(&format!("--as {}", seat.unwrap_or_default()), faction.is_some())])?;
    let key = arguments.seed.map(Key::from_seed).map_or_else(Key::from_os, Ok);
    let key = key.map_err(|error| Failure::new(format_args!("cannot get a random key: {error}")))?;
    let dice = &mut Dice::new(key, SETUP_STREAM);
    match game {
        GameName::Netrunner => {
            let setup = arguments.decks.pairing(&context.library)?.setup(dice).map_err(Failure::new)?;
            play(Table::<Netrunner>::deal(setup, key, seat, bot)?, arguments, context)
        }
        GameName::Dune => {
            let setup = arguments.factions.seating()?.setup(dice, faction).map_err(Failure::new)?;
            play(Table::<Dune>::deal(setup, key, seat, bot)?, arguments, context)
        }
    }
}

fn play<G: Playable>(mut table: Table<G>, arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let mut save_file = SaveFile::default();
    match (&arguments.save, &arguments.resume) {
        (Some(path), _) => save_file.save_as(path, table.record())?,
        (None, Some(path)) => save_file.adopt(path),
        (None, None) => {}
    }

    // With --json, standard output is kept for the one value at the end.
    let output = if context.json { Output::stderr() } else { Output::stdout() };
    let terminal = Terminal::new(&mut table, &mut save_file, &context.library, output, !arguments.no_autopass);
    terminal.run(&mut io::stdin().lock())?;

    if context.json {
        let record = table.record();
        let result = record.result.as_ref();
        context.output.json(&json!({
            "winners": result.map_or(&[][..], |ending| &ending.winners),
            "reason": result.map(|ending| &ending.reason),
            "finished": result.is_some_and(|ending| ending.finished),
            "moves": record.move_count(),
            "saved": save_file.path().map(|path| path.display().to_string()),
        }))?;
    }
    Ok(Answer::Yes)
}
