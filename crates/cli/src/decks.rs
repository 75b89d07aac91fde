//! From the decks named on the command line to a game's set-up.

use std::io::{self, BufRead, IsTerminal};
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
        Err(missing @ DeckError::NoIdentity { .. }) if io::stdin().is_terminal() && io::stderr().is_terminal() => {
            output::warn(format_args!("{} names no identity. Type its title:", name.display()));
            first_accepted(io::stdin().lock(), |title| parse(Some(title))).ok_or(missing)
        }
        deck => deck,
    }
    .map_err(Failure::new)
}

/// Asks again after each title that is refused. `None` if an empty line or the end of input comes first.
fn first_accepted(answers: impl BufRead, parse: impl Fn(&str) -> Result<Deck, DeckError>) -> Option<Deck> {
    let mut titles = answers.lines().map_while(Result::ok).take_while(|title| !title.trim().is_empty());
    let ask_again = |error| output::warn(format_args!("{error}\nType the identity's title, or nothing to stop:"));
    titles.find_map(|title| parse(title.trim()).map_err(ask_again).ok())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistyped_identity_is_asked_for_again() {
        let library = rulebound_netrunner::cards::library();
        let identity = |typed: &str| {
            let parse = |title: &str| Deck::parse("deck.txt", b"3 Hedge Fund", &library, Some(title));
            first_accepted(typed.as_bytes(), parse).map(|deck| library[deck.identity].title.to_string())
        };
        assert_eq!(identity("NBN: Realty Plus\nHedge Fund\nnbn: reality plus\n").unwrap(), "NBN: Reality Plus");
        assert_eq!(identity("NBN: Realty Plus\n\nNBN: Reality Plus\n"), None);
        assert_eq!(identity("NBN: Realty Plus"), None);
    }
}
