//! All the games of one server: reading each up to date, and storing each change before it counts.

mod bots;
mod cache;

use std::sync::Arc;

use serde_json::Value;
use tokio::sync::{OwnedMutexGuard, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::clock::{self, Millis, SECOND};
use crate::error::{Error, Fault, Result};
use crate::game::{Change, Earlier, Plan, Table};
use crate::journal::{Deed, Row};
use crate::metrics::Metrics;
use crate::store::Store;
use crate::{Limits, Rules, secret};
pub use cache::Slot;
use cache::{Cache, Held};

/// How often a change is tried again after losing the swap.
const ATTEMPTS: usize = 50;
/// An unfinished game that has not changed for this long no longer counts as live, and is no longer listed.
const ABANDONED: Millis = 24 * 60 * 60 * SECOND;

pub struct Hall {
    pub store: Store,
    pub rules: Vec<Arc<dyn Rules>>,
    pub limits: Limits,
    pub metrics: Metrics,
    pub started_at: Millis,
    /// Whatever must finish before the server stops.
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
    cache: Cache,
    thinkers: Semaphore,
}

/// Runs work that may take long off the request threads.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::unavailable("the server could not finish that"))
}

fn parse(rows: &[String]) -> Result<Vec<Row>> {
    let parsed: serde_json::Result<_> = rows.iter().map(|row| serde_json::from_str(row)).collect();
    parsed.map_err(|error| {
        tracing::error!(line = error.line(), column = error.column(), "a journal cannot be read");
        Error::conflict("this game was stored by a later release, or has been damaged")
    })
}

impl Hall {
    pub fn new(store: Store, rules: Vec<Arc<dyn Rules>>, limits: Limits) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            store,
            rules,
            limits,
            metrics: Metrics::new(),
            started_at: clock::now(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            cache: Cache::default(),
            thinkers: Semaphore::new(cores),
        }
    }

    pub fn rules(&self, name: &str) -> Result<Arc<dyn Rules>> {
        self.rules.iter().find(|rules| rules.name() == name).cloned().ok_or_else(|| {
            let known: Vec<_> = self.rules.iter().map(|rules| rules.name()).collect();
            Error::invalid(format_args!("there is no game {name:.40?}; there is {}", known.join(", ")))
        })
    }

    pub fn slot(&self, id: &str) -> Result<Arc<Slot>> {
        secret::is_game_id(id).then(|| self.cache.slot(id)).ok_or_else(|| Error::missing("there is no such game"))
    }

    /// A game with every change that any server has stored so far, and no effect owed. Nobody else here can use it until
    /// it is dropped.
    pub async fn read(&self, slot: &Slot) -> Result<Held> {
        for _ in 0..ATTEMPTS {
            let mut held = self.catch_up(slot).await?;
            if held.astray.is_none() {
                if self.drain(slot, &mut held).await? {
                    return Ok(held);
                }
                continue;
            }
            let position =
                self.store.position(&slot.id).await?.and_then(|text| serde_json::from_str(&text).ok()).flatten();
            if held.status.result.is_some() {
                held.show_position(position);
                return Ok(held);
            }
            // A game that cannot go on is left as it is stored, for a release that can read it.
            let Ok(change) = Fault::catch(|| held.resume(position)) else { return Ok(held) };
            tracing::warn!(game = slot.id, cause = %held.astray.as_ref().map_or("", |it| &it.0), "a game no longer replays");
            if self.commit(slot, &mut held, change).await? {
                return Ok(held);
            }
        }
        Err(busy())
    }

    /// Like [`Hall::read`], but spares the database if no later change has been heard of. It may be out of date.
    pub async fn recall(&self, slot: &Slot) -> Result<Held> {
        let is_current = |table: &&mut Table| {
            table.astray.is_none() && table.status.receipt.is_none() && table.version >= *slot.version.borrow()
        };
        let known = OwnedMutexGuard::try_map(slot.lock().await, |table| table.as_mut().filter(is_current)).ok();
        match known {
            Some(held) => Ok(held),
            None => self.read(slot).await,
        }
    }

    /// Announces any change that this server was not told of, without reading the game into memory.
    pub async fn look_for_changes(&self, slot: &Slot) -> Result<()> {
        slot.announce(self.store.version(&slot.id).await?.unwrap_or(0));
        Ok(())
    }

    async fn catch_up(&self, slot: &Slot) -> Result<Held> {
        let mut guard = slot.lock().await;
        let rows = self.store.rows(&slot.id, guard.as_ref().map_or(0, |table| table.version)).await?;
        if !rows.is_empty() {
            self.metrics.loads.inc_by(guard.is_none().into());
            let (id, rules, known) = (slot.id.clone(), self.rules.clone(), guard.take());
            *guard = Some(off_thread(move || read_rows(id, &rules, known, &rows)).await??);
        }
        let held =
            OwnedMutexGuard::try_map(guard, Option::as_mut).map_err(|_| Error::missing("there is no such game"))?;
        slot.announce(held.version);
        Ok(held)
    }

    /// Stores a change and takes it in. False if another came first.
    async fn commit(&self, slot: &Slot, table: &mut Table, change: Change) -> Result<bool> {
        let won = change.write.version == table.version && self.store.append(&change.write).await?;
        if won {
            self.metrics.moves.inc_by(change.moves());
            for deed in &change.row.deeds {
                match deed {
                    Deed::Open { game, .. } => tracing::info!(game = slot.id, rules = game, "game made"),
                    Deed::End { result, .. } => tracing::info!(game = slot.id, %result, "game over"),
                    _ => {}
                }
            }
            table.adopt(change);
            slot.announce(table.version);
        } else {
            self.metrics.lost_swaps.inc();
        }
        Ok(won)
    }

    /// Stores the effect of a cost, if one is owed. False if another server came first.
    async fn drain(&self, slot: &Slot, table: &mut Table) -> Result<bool> {
        if table.status.receipt.is_none() {
            return Ok(true);
        } else if table.is_crossed() {
            return Err(Error::conflict(
                "this game has been damaged: its last receipt is not for the card that was paid",
            ));
        }
        match Fault::catch(|| table.drain()) {
            Ok(change) => self.commit(slot, table, change).await,
            Err(Error::Fault(fault)) => self.stop(slot, table, &fault).await,
            Err(error) => Err(error),
        }
    }

    /// Stops the one game in which the engine failed.
    async fn stop(&self, slot: &Slot, table: &mut Table, fault: &Fault) -> Result<bool> {
        let stopped = !table.status.is_playing() || self.commit(slot, table, table.stop()?).await?;
        self.metrics.faults.inc_by(stopped.into());
        tracing::error!(game = slot.id, %fault, "the rules engine failed");
        Ok(stopped)
    }

    /// Makes whatever change `decide` drafts, drafting it again if another comes first.
    pub async fn change<F>(self: &Arc<Self>, id: &str, decide: F) -> Result<Value>
    where
        F: Fn(&Table) -> Result<(Option<Change>, Value)> + Send + Sync + 'static,
    {
        let (hall, slot, decide) = (Arc::clone(self), self.slot(id)?, Arc::new(decide));
        // In a task of its own, so that a caller who hangs up cannot leave a stored change unannounced.
        let task = self.tasks.spawn(async move {
            for attempt in 0..ATTEMPTS {
                // The swap catches a change that was drafted on an old copy, but nothing else would catch a refusal.
                let held = if attempt == 0 { hall.recall(&slot).await? } else { hall.read(&slot).await? };
                let decide = Arc::clone(&decide);
                let (drafted, mut held) = off_thread(move || (Fault::catch(|| decide(&held)), held)).await?;
                match drafted {
                    Ok((None, answer)) => return Ok(answer),
                    Ok((Some(change), answer)) => {
                        if hall.commit(&slot, &mut held, change).await? {
                            // The move is stored. If its effect cannot be yet, whoever next reads the game does that.
                            _ = hall.drain(&slot, &mut held).await;
                            hall.wake_bots(&slot, &held);
                            return Ok(answer);
                        }
                    }
                    Err(_) if attempt == 0 => {}
                    Err(Error::Fault(fault)) if !hall.stop(&slot, &mut held, &fault).await? => {}
                    Err(error) => return Err(error),
                }
            }
            Err(busy())
        });
        task.await.map_err(|_| busy())?
    }

    /// Makes a game, which goes on from `from` if that is given.
    pub async fn create(self: &Arc<Self>, game: &str, plan: Plan, from: Option<Earlier>) -> Result<Value> {
        let mut table = Table::new(secret::game_id()?, self.rules(game)?);
        if self.store.count_live(clock::now() - ABANDONED).await? >= self.limits.games.into() {
            return Err(Error::unavailable(format_args!("this server holds at most {} live games", self.limits.games)));
        }
        let opened;
        (opened, table) = off_thread(move || (Fault::catch(|| table.open(&plan, from.as_ref())), table)).await?;
        let (change, answer) = opened.map_err(|error| match error {
            Error::Fault(fault) => Error::invalid(format_args!("a game with these decks cannot begin: {fault}")),
            refusal => refusal,
        })?;
        let slot = self.slot(&table.id)?;
        let mut guard = slot.lock().await;
        if !self.commit(&slot, &mut table, change).await? {
            return Err(busy());
        }
        self.wake_bots(&slot, &table);
        *guard = Some(table);
        Ok(answer)
    }

    pub async fn listings(&self) -> Result<Vec<Value>> {
        let listings = self.store.listings(clock::now() - ABANDONED).await?;
        Ok(listings.iter().filter_map(|text| serde_json::from_str(text).ok()).collect())
    }

    pub async fn record(&self, id: &str) -> Result<String> {
        let rows = self.store.rows(id, 0).await?;
        off_thread(move || Ok(crate::game::record(parse(&rows)?)?.to_json())).await?
    }
}

fn busy() -> Error {
    Error::unavailable("the game is too busy; send the request again")
}

fn read_rows(id: String, rules: &[Arc<dyn Rules>], known: Option<Table>, rows: &[String]) -> Result<Table> {
    let rows = parse(rows)?;
    let new = || {
        let Some(Deed::Open { game, .. }) = rows.first()?.deeds.first() else { return None };
        Some(Table::new(id, Arc::clone(rules.iter().find(|rules| rules.name() == game)?)))
    };
    let mut table = known.or_else(new).ok_or_else(|| Error::conflict("this server does not know that kind of game"))?;
    rows.iter().for_each(|row| table.read(row));
    Ok(table)
}
