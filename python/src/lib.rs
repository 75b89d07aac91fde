//! `rulebound._native`: the thin layer between `rulebound-env` and the Python package, which gives it its manners.
//!
//! Structured values cross as JSON, and arrays as `bytearray`s that NumPy wraps without a copy.

mod batch;
mod crossing;
mod game;
mod lineup;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::Batch;
    use crate::crossing::raise;
    #[pymodule_export]
    use crate::game::{Game, Player};
    #[pymodule_export]
    use crate::lineup::Lineup;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The names that mean a deck even if a file has one of them.
    #[pyfunction]
    fn deck_names() -> Vec<&'static str> {
        rulebound_netrunner::deck::BUILTIN_NAMES.into_iter().chain(["random"]).collect()
    }

    #[pyfunction]
    fn decode_text(data: &[u8]) -> String {
        rulebound_netrunner::deck::decode_text(data)
    }

    #[pyfunction]
    fn merge_reports(reports: Vec<String>) -> PyResult<String> {
        rulebound_env::merge_reports(&reports).map_err(raise)
    }
}
