//! Turns Ctrl-C and SIGTERM into a request to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{Failure, output};

const POLL: Duration = Duration::from_millis(100);
/// `timeout` and some shells deliver one signal twice, and that must not cost the report.
const GRACE: Duration = Duration::from_secs(1);

/// The flag that a signal sets. If the games in hand are slow to end, a later signal ends the program at once.
pub fn listen() -> Result<Arc<AtomicBool>, Failure> {
    let cannot = |error| Failure::new(format_args!("cannot listen for Ctrl-C: {error}"));
    let [stop, is_overdue] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&is_overdue)).map_err(cannot)?;
        flag::register(signal, Arc::clone(&stop)).map_err(cannot)?;
    }
    let watched = Arc::clone(&stop);
    let watch = move || {
        while !watched.load(Ordering::Relaxed) {
            thread::sleep(POLL);
        }
        thread::sleep(GRACE);
        is_overdue.store(true, Ordering::Relaxed);
        output::warn("Finishing the games in hand. Ctrl-C again leaves at once, with no report.");
    };
    thread::Builder::new().spawn(watch).map_err(cannot)?;
    Ok(stop)
}
