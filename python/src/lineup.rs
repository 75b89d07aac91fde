//! A game with its decks or factions chosen.

use pyo3::prelude::*;
use rulebound_core::Asking;
use rulebound_env::{BatchPlan, Simulation};

use crate::batch::Batch;
use crate::crossing::{interruptibly, raise};
use crate::game::Game;

#[pyclass(frozen, module = "rulebound._native")]
pub struct Lineup(Box<dyn rulebound_env::Lineup>);

#[pymethods]
impl Lineup {
    #[new]
    fn new(py: Python, settings: &str) -> PyResult<Self> {
        py.detach(|| rulebound_env::line_up(settings)).map(Self).map_err(raise)
    }

    fn seats(&self) -> Vec<&'static str> {
        self.0.seats().to_vec()
    }

    fn bots(&self) -> Vec<&'static str> {
        self.0.bots()
    }

    fn layout(&self) -> PyResult<String> {
        serde_json::to_string(self.0.layout()).map_err(raise)
    }

    fn deal(&self, seed: u64, discreet: bool) -> PyResult<Game> {
        self.0.deal(seed, if discreet { Asking::Discreet } else { Asking::ChoicesOnly }).map(Game).map_err(raise)
    }

    fn batch(&self, py: Python, plan: &str) -> PyResult<Batch> {
        let plan: BatchPlan = serde_json::from_str(plan).map_err(raise)?;
        let games = interruptibly(py, |stop| self.0.batch(&plan, stop))?;
        Ok(Batch::new(games, plan.bots.iter().any(Option::is_some)))
    }

    fn simulate(&self, py: Python, simulation: &str) -> PyResult<String> {
        let simulation: Simulation = serde_json::from_str(simulation).map_err(raise)?;
        interruptibly(py, |stop| self.0.simulate(&simulation, stop))
    }
}
