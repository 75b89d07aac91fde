//! Bots think on a copy of the game, off the request threads and without holding it. Their moves go through the same
//! swap as anyone's, so it does no harm if two servers think at once.

use std::sync::Arc;
use std::time::Duration;

use super::{Hall, Slot, off_thread};
use crate::clock;
use crate::error::{Error, Fault, Result};
use crate::game::Table;

impl Hall {
    pub(super) fn wake_bots(self: &Arc<Self>, slot: &Arc<Slot>, table: &Table) {
        if table.status.waits_for_server() {
            let (hall, slot) = (Arc::clone(self), Arc::clone(slot));
            self.tasks.spawn(async move {
                let _turn = slot.bots.lock().await;
                hall.play_bots(&slot).await
            });
        }
    }

    /// Picks up where a server has stopped or failed, this one included.
    pub(super) async fn wake_overdue_bots(self: &Arc<Self>) {
        for id in self.store.due(clock::now()).await.unwrap_or_default() {
            let (hall, slot) = (Arc::clone(self), self.cache.slot(&id));
            if let Ok(turn) = Arc::clone(&slot.bots).try_lock_owned() {
                self.tasks.spawn(async move {
                    let _turn = turn;
                    hall.play_bots(&slot).await
                });
            }
        }
    }

    /// Runs a bot's work once a core is free for it.
    pub async fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<Result<T>> {
        let _thinker = self.thinkers.acquire().await;
        off_thread(move || Fault::catch(work)).await
    }

    /// After an error the move is still owed, and is picked up when it is overdue.
    async fn play_bots(&self, slot: &Slot) -> Result<()> {
        while !self.stopping.is_cancelled() {
            let held = self.read(slot).await?;
            if !held.status.waits_for_bot() || held.astray.is_some() {
                break;
            }
            let (draft, version) = (Fault::catch(|| Ok::<_, Error>(held.draft())), held.version);
            drop(held);
            let drafted = self.think(move || draft?.play_bots()).await?;

            let mut held = self.recall(slot).await?;
            let moved = match drafted {
                Ok(change) => self.commit(slot, &mut held, change).await?,
                Err(Error::Fault(fault)) => held.version == version && self.stop(slot, &mut held, &fault).await?,
                Err(refusal) => return Err(refusal),
            };
            let (more, pace) = (held.status.waits_for_server(), held.status.terms.pace);
            drop(held);
            if !more {
                break;
            } else if moved && pace > 0 {
                self.stopping.run_until_cancelled(tokio::time::sleep(Duration::from_millis(pace.into()))).await;
            }
        }
        Ok(())
    }
}
