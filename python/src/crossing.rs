//! What crosses between Rust and Python: errors, arrays and signals.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;
use std::{panic, thread};

use bytemuck::NoUninit;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

pub type Array<'py> = Bound<'py, PyByteArray>;

pub fn raise(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The parts, end to end.
pub fn array<'a, 'py, T: NoUninit>(
    py: Python<'py>,
    parts: impl IntoIterator<Item = &'a Vec<T>>,
) -> PyResult<Array<'py>> {
    let parts: Vec<&[u8]> = parts.into_iter().map(|part| bytemuck::cast_slice(part)).collect();
    PyByteArray::new_with(py, parts.iter().map(|part| part.len()).sum(), |mut bytes| {
        for part in parts {
            let (filled, rest) = bytes.split_at_mut(part.len());
            filled.copy_from_slice(part);
            bytes = rest;
        }
        Ok(())
    })
}

/// Waiting for the lock while holding the GIL could deadlock, so a second thread is refused.
pub fn alone<T>(shared: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    shared.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => PyRuntimeError::new_err("another thread is using this object"),
        TryLockError::Poisoned(_) => PyRuntimeError::new_err("this object was broken by an earlier fault"),
    })
}

/// Does the work without the GIL. If a signal's handler raises, as Ctrl-C's does, it tells the work to stop.
pub fn interruptibly<T: Send>(
    py: Python,
    work: impl FnOnce(&AtomicBool) -> rulebound_env::Result<T> + Send,
) -> PyResult<T> {
    let stop = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _working = working;
                work(stop)
            })?;
            let mut signals = Ok(());
            while signals.is_ok() && ended.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                signals = Python::attach(|py| py.check_signals());
            }
            stop.store(true, Ordering::Relaxed);
            let result = worker.join().unwrap_or_else(|fault| panic::resume_unwind(fault));
            signals.and(result.map_err(raise))
        })
    })
}
