//! SQLite has one writer, and a commit waits for the disk. So the writes that arrive meanwhile share the next commit.

use std::fs::OpenOptions;
use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Result, SqlitePool};
use tokio::sync::{mpsc, oneshot};

use super::{Write, migrator, swap};

const READERS: u32 = 4;
const BATCH: usize = 256;

type Order = (Write, oneshot::Sender<std::result::Result<bool, String>>);

pub struct Sqlite {
    pub(super) readers: SqlitePool,
    pub(super) writer: SqlitePool,
    orders: mpsc::Sender<Order>,
}

impl Sqlite {
    pub async fn open(path: &Path) -> Result<Self> {
        create_private(path)?;
        let options = SqliteConnectOptions::new()
            // As an absolute path, no name is taken for one of SQLite's databases that live only in memory.
            .filename(std::path::absolute(path)?)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("fullfsync", "on")
            .busy_timeout(Duration::from_secs(10));
        let pool = |size| SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
        let writer = pool(1).connect_with(options.clone()).await?;
        migrator().run(&writer).await?;
        let (orders, queue) = mpsc::channel(BATCH);
        tokio::spawn(write_all(writer.clone(), queue));
        Ok(Self { readers: pool(READERS).connect_lazy_with(options), writer, orders })
    }

    pub async fn append(&self, write: &Write) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        self.orders.send((write.clone(), reply)).await.map_err(|_| sqlx::Error::PoolClosed)?;
        answer.await.map_err(|_| sqlx::Error::PoolClosed)?.map_err(sqlx::Error::Protocol)
    }
}

/// The file holds the keys of live games, so only its owner may read it.
fn create_private(path: &Path) -> std::io::Result<()> {
    if path.is_file() {
        return Ok(());
    }
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

async fn write_all(writer: SqlitePool, mut queue: mpsc::Receiver<Order>) {
    let mut orders = Vec::new();
    while queue.recv_many(&mut orders, BATCH).await > 0 {
        let outcome = commit(&writer, &orders).await.map_err(|error| error.to_string());
        for (index, (_, reply)) in orders.drain(..).enumerate() {
            _ = reply.send(outcome.as_ref().map(|won| won[index]).map_err(String::clone));
        }
    }
}

async fn commit(writer: &SqlitePool, orders: &[Order]) -> Result<Vec<bool>> {
    let (mut transaction, mut won) = (writer.begin_with("BEGIN IMMEDIATE").await?, Vec::new());
    for (write, _) in orders {
        won.push(swap!(transaction, write));
    }
    transaction.commit().await?;
    Ok(won)
}
