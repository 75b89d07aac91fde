//! The commands, a file for each.

pub mod cards;
mod completions;
mod deck;
mod judge;
mod play;
mod replay;
mod serve;
mod sim;

use std::sync::Arc;

use rulebound_cardlang::Library;

use crate::Failure;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Arguments),
    Play(play::Arguments),
    Sim(Box<sim::Arguments>),
    Replay(replay::Arguments),
    Judge(judge::Arguments),
    Cards(cards::Arguments),
    Deck(deck::Arguments),
    Completions(completions::Arguments),
}

/// What every command is given.
pub struct Context {
    pub library: Arc<Library>,
    pub json: bool,
    pub output: Output,
}

/// The verdict of a command that did its work: exit status 0 or 1, or 130 if it was stopped part of the way.
pub enum Answer {
    Yes,
    No,
    Interrupted,
}

impl From<bool> for Answer {
    fn from(fine: bool) -> Self {
        if fine { Self::Yes } else { Self::No }
    }
}

impl Default for Command {
    fn default() -> Self {
        Self::Serve(serve::Arguments::default())
    }
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<Answer, Failure> {
        match self {
            Self::Serve(arguments) => serve::run(&arguments, context),
            Self::Play(arguments) => play::run(&arguments, context),
            Self::Sim(arguments) => sim::run(&arguments, context),
            Self::Replay(arguments) => replay::run(&arguments, context),
            Self::Judge(arguments) => judge::run(&arguments, context),
            Self::Cards(arguments) => cards::run(&arguments, context),
            Self::Deck(arguments) => deck::run(&arguments, context),
            Self::Completions(arguments) => completions::run(&arguments, context),
        }
    }
}
