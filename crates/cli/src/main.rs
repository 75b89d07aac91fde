//! The `rulebound` binary: arguments and output only.

mod commands;
mod decks;
mod factions;
mod failure;
mod files;
mod games;
mod output;
mod values;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use commands::{Answer, Command, Context};
use failure::Failure;
use output::Output;

/// A referee for card games with hidden information.
#[derive(Parser)]
#[command(
    name = "rulebound",
    version,
    after_help = "\
Examples:
  rulebound                    (prints an address at which to play in a browser)
  rulebound play --as runner
  rulebound sim --games 1000
  rulebound play --game dune --as fremen

Exit status: 0 fine, 1 the answer is no, 2 bad input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON value instead of text
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// Add the .card files under DIR to the built-in cards
    #[arg(long, global = true, value_name = "DIR", help_heading = "Global options")]
    cards: Option<PathBuf>,
}

fn run(arguments: Arguments) -> Result<Answer, Failure> {
    let library = files::read_library(arguments.cards.as_deref())?;
    arguments.command.unwrap_or_default().run(&mut Context { library, json: arguments.json, output: Output::stdout() })
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Ok(Answer::Interrupted) => ExitCode::from(130),
        Err(failure) => {
            output::warn(format_args!("error: {failure}"));
            ExitCode::from(2)
        }
    }
}
