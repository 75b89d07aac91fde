//! Scenarios: a position, some moves, and what must then be true. `docs/scenarios.md` describes the files.

mod defaults;
pub(crate) mod export;
mod file;
mod intent;
mod judge;
mod path;
mod position;
mod step;
mod table;

use std::sync::Arc;

use rulebound_cardlang::{Library, Side};

use crate::{Move, Netrunner};

/// One top-level table of a scenario file, checked and ready to run.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The name of its table in the file.
    pub name: String,
    file: String,
    start: Netrunner,
    steps: Vec<step::Written>,
}

/// What came of running a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Where and why the scenario failed; `None` if it passed.
    pub failure: Option<String>,
    /// Every step of the engine with its rule number, if that was asked for.
    pub explanation: Vec<String>,
}

/// Play from one decision to the next. Public only for the conformance checker.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Leg {
    /// Where the leg before it ended, unless the scenario has edited the position.
    pub from: Netrunner,
    /// `None` if nobody was being asked.
    pub answer: Option<(Side, Move)>,
}

/// Why a file of scenarios cannot be read. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct ScenarioError {
    pub file: String,
    pub line: usize,
    pub cause: String,
}

/// Reads the scenarios of one file, in the order in which they are written.
pub fn parse(file_name: &str, text: &str, library: &Arc<Library>) -> Result<Vec<Scenario>, ScenarioError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    file::read(file_name, text, library).map_err(|fault| ScenarioError {
        file: file_name.to_owned(),
        line: file::line_of(text, fault.offset),
        cause: fault.cause,
    })
}

impl Scenario {
    /// Plays the steps and checks what they expect. `explain` fills [`Verdict::explanation`].
    pub fn run(&self, explain: bool) -> Verdict {
        judge::run(self, explain)
    }

    /// What is really played, without all that is only tried out, and then defaults for as long as there are any.
    /// Public only for the conformance checker.
    #[doc(hidden)]
    pub fn line_of_play(&self) -> Vec<Leg> {
        judge::line_of_play(self)
    }
}
