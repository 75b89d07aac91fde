//! Shares games out among threads, and hands their results on in order.
//!
//! A round is the game of one number in each of several matches. Games are begun in order, so whenever a run is stopped,
//! what has been played is an unbroken range, and only the few games that ended before an earlier one wait in memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rulebound_core::audit::Coverage;

use super::game::Played;
use super::{Hooks, Match, MatchError, Measured};

/// Audited games are shared out in blocks, and the audit covers every kind of frame once in each block. The size of a
/// block follows from the number of games alone, so that threads change nothing in a report.
const FEWEST_BLOCKS: u64 = 32;
const LARGEST_BLOCK: u64 = 256;

/// Puts the games back in order.
struct Collector<Keep> {
    matches: usize,
    /// The number of the round that is being gathered, and its games so far.
    number: u64,
    round: Vec<Played>,
    waiting: BTreeMap<(u64, usize), Played>,
    keep: Keep,
}

impl<Keep: FnMut(u64, &[Played])> Collector<Keep> {
    fn take(&mut self, number: u64, match_index: usize, played: Played) {
        self.waiting.insert((number, match_index), played);
        while let Some(played) = self.waiting.remove(&(self.number, self.round.len())) {
            self.round.push(played);
            if self.round.len() == self.matches {
                (self.keep)(self.number, &self.round);
                self.round.clear();
                self.number += 1;
            }
        }
    }
}

/// Gives `keep` each whole round, in order. The game numbers, threads and size of blocks are those of the first match.
pub(crate) fn play_rounds<G: Measured>(
    matches: &[Match<G>],
    hooks: Hooks,
    keep: impl FnMut(u64, &[Played]) + Send,
) -> Result<(), MatchError> {
    let Some(Match { games, threads, audit, .. }) = matches.first() else { return Ok(()) };
    let count = games.end.saturating_sub(games.start);
    let block_size = if audit.is_some() { (count / FEWEST_BLOCKS).clamp(1, LARGEST_BLOCK) } else { 1 };
    let (tickets, failed) = (AtomicU64::new(0), AtomicBool::new(false));
    let is_stopped = || failed.load(Ordering::Relaxed) || hooks.stop.is_some_and(|stop| stop.load(Ordering::Relaxed));
    let (round, waiting) = (Vec::new(), BTreeMap::new());
    let collector = Mutex::new(Collector { matches: matches.len(), number: games.start, round, waiting, keep });

    let work = || {
        while !is_stopped() {
            let ticket = tickets.fetch_add(1, Ordering::Relaxed);
            let (block, index) = (ticket / matches.len() as u64, (ticket % matches.len() as u64) as usize);
            if block >= count.div_ceil(block_size) {
                break;
            }
            let (first, mut coverage) = (games.start + block * block_size, Coverage::default());
            for number in first..games.end.min(first.saturating_add(block_size)) {
                let played = matches[index].play(number, &mut coverage, hooks)?;
                collector.lock().unwrap_or_else(PoisonError::into_inner).take(number, index, played);
                hooks.progress.inspect(|progress| progress());
                if is_stopped() {
                    break;
                }
            }
        }
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(*threads).build()?;
    pool.broadcast(|_| work().inspect_err(|_| failed.store(true, Ordering::Relaxed))).into_iter().collect()
}
