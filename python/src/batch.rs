//! Many games that are stepped together.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use pyo3::prelude::*;

use crate::crossing::{Array, alone, array, interruptibly, raise};

#[pyclass(frozen, module = "rulebound._native")]
pub struct Batch {
    games: Mutex<Box<dyn rulebound_env::Batch>>,
    has_bots: bool,
}

impl Batch {
    pub fn new(games: Box<dyn rulebound_env::Batch>, has_bots: bool) -> Self {
        Self { games: Mutex::new(games), has_bots }
    }
}

#[pymethods]
impl Batch {
    fn step(&self, py: Python, options: Vec<i64>) -> PyResult<()> {
        let games = &mut *alone(&self.games)?;
        // Only bots can think for long enough to be worth a thread that listens for Ctrl-C.
        match self.has_bots {
            true => interruptibly(py, |stop| games.step(&options, stop)),
            false => py.detach(|| games.step(&options, &AtomicBool::new(false))).map_err(raise),
        }
    }

    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<[Array<'py>; 7]> {
        let games = alone(&self.games)?;
        let frames = games.frames();
        Ok([
            array(py, frames.iter().map(|frame| &frame.observation.cells))?,
            array(py, frames.iter().map(|frame| &frame.observation.options))?,
            array(py, frames.iter().map(|frame| &frame.option_counts))?,
            array(py, frames.iter().map(|frame| &frame.seats))?,
            array(py, frames.iter().map(|frame| &frame.rewards))?,
            array(py, frames.iter().map(|frame| &frame.terminated))?,
            array(py, frames.iter().map(|frame| &frame.truncated))?,
        ])
    }
}
