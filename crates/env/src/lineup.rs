//! A game with its decks or factions chosen, whichever game it is.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rulebound_bots::{Hooks, Match, Report};
use rulebound_core::audit::Depth;
use rulebound_core::{Asking, Game, Record};
use rulebound_dune::Dune;
use rulebound_netrunner::Netrunner;
use serde::Deserialize;

use crate::batch::Games;
use crate::dealer::Dealer;
use crate::layout::Layout;
use crate::session::Session;
use crate::{Batch, BatchPlan, Encoded, Error, Play, Result, dune, json, netrunner};

/// A game with its decks or factions chosen. [`line_up`] makes one.
pub trait Lineup: Send + Sync {
    /// The seats' names, in seat order.
    fn seats(&self) -> &[&'static str];

    /// The names of the bots that play this game.
    fn bots(&self) -> Vec<&'static str>;

    /// The shape of its observations.
    fn layout(&self) -> &'static Layout;

    /// Game 0 of a match with this seed, at its first decision.
    fn deal(&self, seed: u64, asking: Asking) -> Result<Box<dyn Play>>;

    /// Games at the caller's first choices. It fails if no seat is left to the caller, or once `stop` is set.
    fn batch(&self, plan: &BatchPlan, stop: &AtomicBool) -> Result<Box<dyn Batch>>;

    /// The match's report, as JSON. Once `stop` is set, no further game is begun.
    fn simulate(&self, simulation: &Simulation, stop: &AtomicBool) -> Result<String>;
}

/// A match between bots that are given by name.
#[derive(Clone, Debug, Deserialize)]
#[expect(missing_docs, reason = "`Match` describes them")]
pub struct Simulation {
    /// One for each seat.
    pub bots: Vec<String>,
    pub seed: u64,
    pub games: Range<u64>,
    /// 0 for one on each core.
    pub threads: usize,
    pub move_limit: u64,
    /// Whether to run the audit, at [`Depth::Sampled`].
    pub audit: bool,
}

#[derive(Deserialize)]
#[serde(tag = "game", rename_all = "snake_case")]
enum Settings {
    Netrunner(netrunner::Settings),
    Dune(dune::Settings),
}

/// `settings` is a JSON object with `game` and that game's own settings.
pub fn line_up(settings: &str) -> Result<Box<dyn Lineup>> {
    Ok(match serde_json::from_str(settings).map_err(|cause| Error::new(format_args!("bad settings: {cause}")))? {
        Settings::Netrunner(settings) => Box::new(Arc::new(settings.dealer()?)),
        Settings::Dune(settings) => Box::new(Arc::new(settings.dealer()?)),
    })
}

/// The game at the end of a record.
pub fn resume(text: &str) -> Result<Box<dyn Play>> {
    let record = Record::parse(text).map_err(Error::new)?;
    let resumed = match record.game.as_str() {
        Netrunner::NAME => Session::<Netrunner>::resume(&record).map(|session| Box::new(session) as Box<dyn Play>),
        Dune::NAME => Session::<Dune>::resume(&record).map(|session| Box::new(session) as _),
        other => return Err(Error::new(format_args!("the record is of an unknown game, {other:.50}"))),
    };
    resumed.map_err(|divergence| {
        let line = divergence.part.line_in(text).unwrap_or(1);
        Error::new(format_args!("line {line}: the record does not replay at {divergence}"))
    })
}

/// Joins the reports of adjacent ranges of games, which are given in order.
pub fn merge_reports(reports: &[String]) -> Result<String> {
    let mut merged = Report::default();
    for report in reports {
        let report: Report =
            serde_json::from_str(report).map_err(|cause| Error::new(format_args!("this is not a report: {cause}")))?;
        merged.games.checked_add(report.games).ok_or_else(|| Error::new("the reports have too many games"))?;
        merged = merged.then(report);
    }
    Ok(json(&merged))
}

impl<G: Encoded> Lineup for Arc<Dealer<G>> {
    fn seats(&self) -> &[&'static str] {
        &self.seats
    }

    fn bots(&self) -> Vec<&'static str> {
        G::bot_names()
    }

    fn layout(&self) -> &'static Layout {
        G::LAYOUT
    }

    fn deal(&self, seed: u64, asking: Asking) -> Result<Box<dyn Play>> {
        Ok(Box::new(Session::new(Dealer::deal(self, seed, 0)?, asking, self.lists)?))
    }

    fn batch(&self, plan: &BatchPlan, stop: &AtomicBool) -> Result<Box<dyn Batch>> {
        Ok(Box::new(Games::new(Arc::clone(self), plan, stop)?))
    }

    fn simulate(&self, simulation: &Simulation, stop: &AtomicBool) -> Result<String> {
        let bots = simulation.bots.iter().map(|name| G::bot(name).map_err(Error)).collect::<Result<Vec<_>>>()?;
        let games = Match {
            setup: &self.setup,
            bots: &bots,
            lists: self.lists,
            seed: simulation.seed,
            games: simulation.games.clone(),
            threads: simulation.threads,
            move_limit: simulation.move_limit,
            audit: simulation.audit.then_some(Depth::Sampled),
        };
        games.run(Hooks { stop: Some(stop), ..Hooks::default() }).map(|report| json(&report)).map_err(Error::new)
    }
}
