//! The games that the commands can play, and the little that each adds for them.

mod dune;
mod netrunner;

use rulebound_bots::{BotKind, Roster};
use rulebound_cardlang::Library;
use rulebound_core::audit::Auditable;
use rulebound_core::{Game, Seat, Seated};
use rulebound_dune::Dune;

use crate::Failure;
use crate::files::RecordFile;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum GameName {
    Netrunner,
    Dune,
}

impl GameName {
    /// A record of an unknown game is taken as Netrunner's, so that it can still be read and its replay says why not.
    pub fn of_record(file: &RecordFile, required: Option<Self>) -> Result<Self, Failure> {
        let name = &file.record.game;
        match required {
            Some(game) if game.to_string() != *name => {
                Err(Failure::in_file(file.path, format_args!("this is a game of {name:?}, not of \"{game}\"")))
            }
            _ => Ok(if name == Dune::NAME { Self::Dune } else { Self::Netrunner }),
        }
    }

    /// `flags` belong to `owner`, and each comes with whether it was given.
    pub fn refuse_flags_of(self, owner: Self, flags: &[(&str, bool)]) -> Result<(), Failure> {
        match flags.iter().find(|(_, given)| *given && self != owner) {
            Some((flag, _)) => Err(Failure::new(format_args!("{flag} is for --game {owner}, and this game is {self}"))),
            None => Ok(()),
        }
    }
}

pub trait Playable: Auditable + Roster {
    /// A person's seat when none is named.
    const USUAL_SEAT: Seat;
    /// Whether several seats can win one game.
    const SHARES_WINS: bool;

    /// The pass at a window in which nothing that the seat can do has a use.
    fn idle_pass(seat: &Seated<Self>) -> Option<Self::Move>;

    /// The answer to `card TITLE`. `library` has every known Netrunner card.
    fn describe_card(setup: &Self::Setup, library: &Library, title: &str) -> String;

    fn bot_or_usual(name: Option<&str>) -> Result<BotKind<Self>, Failure> {
        name.map_or(Ok(Self::BOTS[0]), Self::bot).map_err(Failure::new)
    }
}
