//! The database. The same SQL serves SQLite and PostgreSQL.

mod postgres;
mod sqlite;

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Result, SqlSafeStr};

use crate::clock::Millis;
use crate::limits::LISTED_GAMES;
pub use postgres::News;

const MIGRATIONS: [(&str, &str); 1] = [("games", include_str!("../../migrations/0001_games.sql"))];

/// Where games are kept.
#[derive(Clone)]
pub enum Database {
    /// A file, which is made if it is missing.
    Sqlite(PathBuf),
    /// The URL may hold a password, so it is never printed.
    Postgres(String),
}

impl FromStr for Database {
    type Err = Infallible;

    fn from_str(text: &str) -> std::result::Result<Self, Infallible> {
        let is_url = ["postgres://", "postgresql://"].iter().any(|scheme| text.starts_with(scheme));
        Ok(if is_url { Self::Postgres(text.into()) } else { Self::Sqlite(text.into()) })
    }
}

impl std::fmt::Display for Database {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(formatter),
            Self::Postgres(_) => formatter.write_str("the PostgreSQL database"),
        }
    }
}

/// One more row of a game's journal, to be stored if the journal has just `version` rows.
#[derive(Clone)]
pub struct Write {
    pub game: String,
    pub version: i64,
    pub entry: String,
    pub at: Millis,
    pub live: bool,
    pub listing: Option<String>,
    pub bot_due: Option<Millis>,
    /// `None` if it has not changed.
    pub position: Option<String>,
}

pub enum Store {
    Sqlite(sqlite::Sqlite),
    Postgres(postgres::Postgres),
}

/// Evaluates the same code for either kind of pool.
macro_rules! reading {
    ($store:expr, $pool:ident => $work:expr) => {
        match $store {
            Store::Sqlite(sqlite::Sqlite { readers: $pool, .. }) => $work,
            Store::Postgres(postgres::Postgres { pool: $pool }) => $work,
        }
    };
}

/// Carries out a [`Write`] inside a transaction of either kind. False if the game has another version.
macro_rules! swap {
    ($transaction:expr, $write:expr) => {{
        let write: &$crate::store::Write = $write;
        let claim = if write.version == 0 {
            "INSERT INTO games (id, version, changed_at, live, listing, bot_due) VALUES ($1, $2 + 1, $3, $4, $5, $6)
             ON CONFLICT DO NOTHING"
        } else {
            "UPDATE games SET version = $2 + 1, changed_at = $3, live = $4, listing = $5, bot_due = $6
             WHERE id = $1 AND version = $2"
        };
        let claim = sqlx::query(claim).bind(&write.game).bind(write.version).bind(write.at).bind(write.live);
        let won =
            claim.bind(&write.listing).bind(write.bot_due).execute(&mut *$transaction).await?.rows_affected() == 1;
        if won {
            let entry = sqlx::query("INSERT INTO journal (game, number, entry) VALUES ($1, $2, $3)");
            entry.bind(&write.game).bind(write.version).bind(&write.entry).execute(&mut *$transaction).await?;
        }
        if let Some(position) = write.position.as_ref().filter(|_| won) {
            let keep = "INSERT INTO positions (game, position) VALUES ($1, $2)
                        ON CONFLICT (game) DO UPDATE SET position = excluded.position";
            sqlx::query(keep).bind(&write.game).bind(position).execute(&mut *$transaction).await?;
        }
        won
    }};
}
use swap;

fn migrator() -> Migrator {
    let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect())
}

impl Store {
    /// Opens the database and brings its tables up to date. The error is in words for the host.
    pub async fn open(database: &Database) -> std::result::Result<Self, String> {
        let opened = match database {
            Database::Sqlite(path) => sqlite::Sqlite::open(path).await.map(Self::Sqlite),
            Database::Postgres(url) => postgres::Postgres::open(url).await.map(Self::Postgres),
        };
        opened.map_err(|error| match error {
            sqlx::Error::Migrate(cause) if matches!(*cause, MigrateError::VersionMissing(_)) => {
                "a later release has upgraded it, and this one cannot read it".to_owned()
            }
            error => error.to_string(),
        })
    }

    /// Returns once the row is on disk, or false if another change came first.
    pub async fn append(&self, write: &Write) -> Result<bool> {
        match self {
            Self::Sqlite(store) => store.append(write).await,
            Self::Postgres(store) => store.append(write).await,
        }
    }

    /// A game's journal, from row `first` on.
    pub async fn rows(&self, game: &str, first: i64) -> Result<Vec<String>> {
        let sql = "SELECT entry FROM journal WHERE game = $1 AND number >= $2 ORDER BY number";
        reading!(self, pool => sqlx::query_scalar(sql).bind(game).bind(first).fetch_all(pool).await)
    }

    pub async fn version(&self, game: &str) -> Result<Option<i64>> {
        let sql = "SELECT version FROM games WHERE id = $1";
        reading!(self, pool => sqlx::query_scalar(sql).bind(game).fetch_optional(pool).await)
    }

    pub async fn position(&self, game: &str) -> Result<Option<String>> {
        let sql = "SELECT position FROM positions WHERE game = $1";
        reading!(self, pool => sqlx::query_scalar(sql).bind(game).fetch_optional(pool).await)
    }

    pub async fn listings(&self, since: Millis) -> Result<Vec<String>> {
        let sql =
            "SELECT listing FROM games WHERE listing IS NOT NULL AND changed_at > $1 ORDER BY changed_at DESC LIMIT $2";
        reading!(self, pool => sqlx::query_scalar(sql).bind(since).bind(LISTED_GAMES).fetch_all(pool).await)
    }

    pub async fn count_live(&self, since: Millis) -> Result<i64> {
        let sql = "SELECT count(*) FROM games WHERE live AND changed_at > $1";
        reading!(self, pool => sqlx::query_scalar(sql).bind(since).fetch_one(pool).await)
    }

    /// The games in which a bot's move is overdue, latest first so that stuck ones cannot crowd out the rest.
    pub async fn due(&self, now: Millis) -> Result<Vec<String>> {
        let sql = "SELECT id FROM games WHERE bot_due IS NOT NULL AND bot_due <= $1 ORDER BY bot_due DESC LIMIT 200";
        reading!(self, pool => sqlx::query_scalar(sql).bind(now).fetch_all(pool).await)
    }

    pub async fn ping(&self) -> Result<()> {
        reading!(self, pool => sqlx::query("SELECT 1 FROM games LIMIT 1").fetch_optional(pool).await.map(drop))
    }

    /// Tells of each change that any server stores, for as long as the future is kept.
    pub async fn follow(&self, hear: impl Fn(News)) {
        match self {
            Self::Sqlite(_) => std::future::pending().await,
            Self::Postgres(store) => store.follow(hear).await,
        }
    }

    pub async fn close(&self) {
        reading!(self, pool => pool.close().await);
        if let Self::Sqlite(store) = self {
            store.writer.close().await;
        }
    }
}
