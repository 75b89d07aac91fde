//! From the decks named on the command line to a game's set-up.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rulebound_bots::study::{Entrant, Pairing};
use rulebound_cardlang::{Library, Pool, Side};
use rulebound_netrunner::deck::{BUILTIN_NAMES, Deck, DeckError, MAX_FILE_BYTES};

use crate::{Failure, files, output, values};

#[derive(clap::Args)]
pub struct DeckArguments {
    /// The Corp's deck: a file, random, or a built-in one such as starter-corp or worlds-2025-1st-corp [default: gateway-corp]
    #[arg(long, value_name = "DECK")]
    corp: Option<PathBuf>,
    /// The Runner's deck: a file, random, or a built-in one such as starter-runner or worlds-2025-1st-runner [default: gateway-runner]
    #[arg(long, value_name = "DECK")]
    runner: Option<PathBuf>,
    /// The cards that random decks are drawn from [default: gateway]
    #[arg(long, value_parser = values::pool())]
    pool: Option<Pool>,
}

impl DeckArguments {
    /// Each flag, and whether it was given.
    pub fn flags(&self) -> [(&'static str, bool); 3] {
        [("--corp", self.corp.is_some()), ("--runner", self.runner.is_some()), ("--pool", self.pool.is_some())]
    }

    pub fn pairing(&self, library: &Arc<Library>) -> Result<Pairing, Failure> {
        Pairing::new(library, self.entrants(library)?.map(|entrant| entrant.deck), self.pool()).map_err(Failure::new)
    }

    /// The Corp's deck and the Runner's.
    pub fn entrants(&self, library: &Library) -> Result<[Entrant; 2], Failure> {
        let corp = self.corp.as_deref().unwrap_or(Path::new("gateway-corp"));
        let runner = self.runner.as_deref().unwrap_or(Path::new("gateway-runner"));
        Ok([entrant(corp, Some(Side::Corp), library)?, entrant(runner, Some(Side::Runner), library)?])
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.corp.iter().chain(&self.runner).cloned().collect()
    }

    pub fn pool(&self) -> Pool {
        self.pool.unwrap_or(Pool::Gateway)
    }
}

/// A built-in deck or a deck list. `identity` is the title to use if the list gives none.
pub fn read(name: &Path, library: &Library, identity: Option<&str>) -> Result<Deck, Failure> {
    if let Some(deck) = name.to_str().and_then(|name| Deck::builtin(name, library)) {
        return Ok(deck);
    }
    if !name.exists() {
        let cause = format!("no such file, and the built-in decks are {}", BUILTIN_NAMES.join(", "));
        return Err(Failure::in_file(name, cause));
    }
    let bytes = files::read_bytes(name, MAX_FILE_BYTES)?;
    let parse = |identity: Option<&str>| Deck::parse(&name.display().to_string(), &bytes, library, identity);
    match parse(identity) {
        Err(DeckError::NoIdentity { .. }) if let Some(title) = ask_identity(name) => parse(Some(title.trim())),
        deck => deck,
    }
    .map_err(Failure::new)
}

/// `None` if nobody is there to answer.
fn ask_identity(list: &Path) -> Option<String> {
    (io::stdin().is_terminal() && io::stderr().is_terminal()).then_some(())?;
    output::warn(format_args!("{} names no identity. Type its title:", list.display()));
    io::stdin().lines().next()?.ok().filter(|title| !title.trim().is_empty())
}

/// A deck to be played, named after its file. With a `side` it must be of that side, and can be `random`.
pub fn entrant(name: &Path, side: Option<Side>, library: &Library) -> Result<Entrant, Failure> {
    if name == Path::new("random") {
        return side.map(Entrant::random).ok_or_else(|| Failure::new("a deck list is needed here, not `random`"));
    }
    let deck = read(name, library, None)?;
    if let Some(side) = side.filter(|&side| deck.side(library) != side) {
        let cause = format!("this is a {} deck, given for the {}", side.other().name(), side.name());
        return Err(Failure::in_file(name, cause));
    }
    // Designers and deck builders try unfinished decks, so an illegal one is only pointed out.
    for problem in deck.check(library).problems {
        output::warn(format_args!("warning: {}: {problem}", name.display()));
    }
    Ok(Entrant::listed(name.file_stem().unwrap_or_default().to_string_lossy(), deck, library))
}
