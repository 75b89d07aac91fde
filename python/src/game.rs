//! One game, and a bot to play it.

use std::sync::Mutex;

use pyo3::prelude::*;
use rulebound_core::Seat;
use rulebound_env::Play;

use crate::crossing::{Array, alone, array, raise};

#[pyclass(module = "rulebound._native")]
pub struct Game(pub Box<dyn Play>);

#[pymethods]
impl Game {
    #[staticmethod]
    fn resume(py: Python, record: &str) -> PyResult<Self> {
        py.detach(|| rulebound_env::resume(record)).map(Self).map_err(raise)
    }

    fn copy(&self) -> Self {
        Self(self.0.copy())
    }

    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn seats(&self) -> Vec<&'static str> {
        self.0.seats().to_vec()
    }

    fn layout(&self) -> PyResult<String> {
        serde_json::to_string(self.0.layout()).map_err(raise)
    }

    fn acting(&self) -> Option<u8> {
        self.0.acting().map(|seat| seat.0)
    }

    fn option_count(&self) -> usize {
        self.0.option_count()
    }

    fn label(&self, option: usize) -> PyResult<String> {
        self.0.label(option).map_err(raise)
    }

    fn meaning(&self, option: usize) -> PyResult<String> {
        self.0.meaning(option).map_err(raise)
    }

    fn quote(&self, option: usize) -> PyResult<String> {
        self.0.quote(option).map_err(raise)
    }

    fn apply(&mut self, option: usize) -> PyResult<()> {
        self.0.apply(option).map_err(raise)
    }

    fn ending(&self) -> Option<(Vec<String>, String, bool)> {
        self.0.ending().map(|ending| (ending.winners, ending.reason, ending.finished))
    }

    fn view(&self, seat: u8) -> String {
        self.0.view(Seat(seat))
    }

    fn board(&self, seat: u8) -> String {
        self.0.board(Seat(seat))
    }

    fn open_board(&self) -> String {
        self.0.open_board()
    }

    fn observe<'py>(&self, py: Python<'py>, seat: u8) -> PyResult<(Array<'py>, Array<'py>)> {
        let observation = self.0.observe(Seat(seat));
        Ok((array(py, [&observation.cells])?, array(py, [&observation.options])?))
    }

    fn events(&mut self, seat: u8) -> PyResult<String> {
        self.0.events(Seat(seat)).map_err(raise)
    }

    fn information_state(&mut self, seat: u8) -> PyResult<String> {
        self.0.information_state(Seat(seat)).map_err(raise)
    }

    fn sample(&mut self, seat: u8, seed: u64) -> PyResult<Self> {
        self.0.sample(Seat(seat), seed).map(Self).map_err(raise)
    }

    fn record(&self, py: Python) -> PyResult<String> {
        py.detach(|| self.0.record()).map_err(raise)
    }

    fn trail(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.trail()).map_err(raise)
    }

    fn follow(&mut self, py: Python, trail: &str) -> PyResult<()> {
        let trail = serde_json::from_str(trail).map_err(raise)?;
        py.detach(|| self.0.follow(&trail)).map_err(raise)
    }
}

#[pyclass(frozen, module = "rulebound._native")]
pub struct Player(Mutex<rulebound_env::Player>);

#[pymethods]
impl Player {
    #[new]
    fn new(name: String, seed: u64) -> Self {
        Self(Mutex::new(rulebound_env::Player::new(name, seed)))
    }

    fn choose(&self, py: Python, game: &Game) -> PyResult<usize> {
        let player = &mut *alone(&self.0)?;
        py.detach(|| game.0.ask(player)).map_err(raise)
    }
}
