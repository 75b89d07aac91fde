//! PostgreSQL, which any number of servers can share.

use std::time::Duration;

use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{Connection, PgConnection, PgPool, Result};

use super::{Write, migrator, swap};

const CHANNEL: &str = "rulebound";
const CONNECTIONS: u32 = 16;
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Postgres {
    pub(super) pool: PgPool,
}

pub enum News<'a> {
    /// A game's journal now has this many rows.
    Stored { game: &'a str, version: i64 },
    /// Listening has just begun, so any game may have changed unheard.
    Gap,
}

impl Postgres {
    pub async fn open(url: &str) -> Result<Self> {
        // A pool would hide the cause of a failure behind its own time-out.
        let mut first = PgConnection::connect(url).await?;
        migrator().run(&mut first).await?;
        first.close().await?;
        let options = PgPoolOptions::new().max_connections(CONNECTIONS).acquire_timeout(PATIENCE);
        let options = options.after_connect(|connection, _| {
            // A stricter setting, for replicas, is left as it is.
            let durable = "SELECT set_config('synchronous_commit', 'on', false)
                           WHERE current_setting('synchronous_commit') = 'off'";
            Box::pin(async move { sqlx::query(durable).execute(connection).await.map(drop) })
        });
        Ok(Self { pool: options.connect_lazy(url)? })
    }

    pub async fn append(&self, write: &Write) -> Result<bool> {
        let mut transaction = self.pool.begin_with("BEGIN ISOLATION LEVEL READ COMMITTED").await?;
        let won = swap!(transaction, write);
        transaction.commit().await?;
        if won {
            // NOTIFY inside the transaction would make all commits queue for one lock. A socket also looks for itself
            // from time to time, so one that is lost only delays the news.
            let notify = "SELECT set_config('synchronous_commit', 'off', true), pg_notify($1, $2)";
            let news = format!("{} {}", write.game, write.version + 1);
            _ = sqlx::query(notify).bind(CHANNEL).bind(news).execute(&self.pool).await;
        }
        Ok(won)
    }

    pub async fn follow(&self, hear: impl Fn(News)) {
        loop {
            if let Err(error) = self.listen(&hear).await {
                tracing::warn!(%error, "cannot listen for other servers' changes");
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }

    async fn listen(&self, hear: &impl Fn(News)) -> Result<()> {
        let mut listener = PgListener::connect_with(&self.pool).await?;
        listener.listen(CHANNEL).await?;
        hear(News::Gap);
        while let Some(notification) = listener.try_recv().await? {
            let parts = notification.payload().split_once(' ');
            if let Some((game, Ok(version))) = parts.map(|(game, version)| (game, version.parse())) {
                hear(News::Stored { game, version });
            }
        }
        Ok(())
    }
}
