//! The games in memory. Any of them can be dropped at any time, and read again from the store.

use std::collections::HashMap;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedMappedMutexGuard, OwnedMutexGuard, watch};

use super::Hall;
use crate::clock::{self, Millis};
use crate::game::Table;
use crate::store::News;

const SWEEP: Duration = Duration::from_millis(500);

pub type Held = OwnedMappedMutexGuard<Option<Table>, Table>;

/// One game's place on this server.
pub struct Slot {
    pub id: String,
    table: Arc<tokio::sync::Mutex<Option<Table>>>,
    /// The latest version that this server has heard of.
    pub version: watch::Sender<i64>,
    used_at: AtomicI64,
    /// Held while its bots are at work.
    pub(super) bots: Arc<tokio::sync::Mutex<()>>,
}

impl Slot {
    pub(super) async fn lock(&self) -> OwnedMutexGuard<Option<Table>> {
        self.used_at.store(clock::now(), Ordering::Relaxed);
        Arc::clone(&self.table).lock_owned().await
    }

    pub(super) fn announce(&self, version: i64) {
        self.version.send_if_modified(|known| std::mem::replace(known, version.max(*known)) < version);
    }
}

#[derive(Default)]
pub(super) struct Cache(Mutex<HashMap<String, Arc<Slot>>>);

impl Cache {
    fn slots(&self) -> MutexGuard<'_, HashMap<String, Arc<Slot>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn slot(&self, id: &str) -> Arc<Slot> {
        let new = || {
            let (table, version, used_at, bots) = Default::default();
            Arc::new(Slot { id: id.to_owned(), table, version, used_at, bots })
        };
        Arc::clone(self.slots().entry(id.to_owned()).or_insert_with(new))
    }

    /// Drops the games that have been idle since `stale`, and the longest idle of those beyond `room`. Returns how many
    /// are left.
    fn evict(&self, stale: Millis, room: usize) -> usize {
        let is_loaded = |slot: &Slot| slot.table.try_lock().map_or(true, |table| table.is_some());
        let mut loaded = Vec::new();
        self.slots().retain(|_, slot| {
            loaded.extend(is_loaded(slot).then(|| (slot.used_at.load(Ordering::Relaxed), Arc::clone(slot))));
            Arc::strong_count(slot) > 1
        });
        loaded.sort_unstable_by_key(|&(used_at, _)| used_at);
        let mut left = loaded.len();
        for (used_at, slot) in loaded {
            if (left > room || used_at <= stale)
                && let Ok(mut table) = slot.table.try_lock()
            {
                *table = None;
                left -= 1;
            }
        }
        left
    }
}

impl Hall {
    /// Frees memory, picks up the moves that bots owe, and passes on other servers' news, until the server stops.
    pub async fn look_after(self: Arc<Self>) {
        let sweep = async {
            loop {
                let idle = Millis::try_from(self.limits.idle.as_millis()).unwrap_or(Millis::MAX);
                let left = self.cache.evict(clock::now().saturating_sub(idle), self.limits.games_in_memory);
                self.metrics.games_in_memory.set(left as i64);
                self.wake_overdue_bots().await;
                tokio::time::sleep(SWEEP).await;
            }
        };
        let follow = self.store.follow(|news| match news {
            News::Stored { game, version } => {
                self.cache.slots().get(game).into_iter().for_each(|it| it.announce(version))
            }
            News::Gap => {
                let (hall, slots) = (Arc::clone(&self), self.cache.slots().values().cloned().collect::<Vec<_>>());
                self.tasks.spawn(async move {
                    for slot in slots.iter().filter(|slot| slot.version.receiver_count() > 0) {
                        _ = hall.look_for_changes(slot).await;
                    }
                });
            }
        });
        self.stopping.run_until_cancelled(async { tokio::join!(sweep, follow) }).await;
    }
}
