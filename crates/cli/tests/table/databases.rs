//! Databases for tests, and reaching into them behind the server's back.

use std::sync::atomic::{AtomicU32, Ordering};

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};

use crate::host::Host;

/// The URL of a new, empty PostgreSQL database, if the tests were given a server.
pub async fn postgres() -> Option<String> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let Ok(server) = std::env::var("RULEBOUND_TEST_POSTGRES") else {
        eprintln!("skipped: RULEBOUND_TEST_POSTGRES is not set");
        return None;
    };
    let name = format!("test_{}_{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    run_on_postgres(&server, &format!("CREATE DATABASE {name} TEMPLATE template0")).await;
    let (path, query) = server.split_once('?').unwrap_or((&server, ""));
    Some(format!("{}/{name}?{query}", path.rsplit_once('/').unwrap().0))
}

pub async fn run_on_postgres(url: &str, sql: &str) {
    let mut connection = PgConnection::connect(url).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql.to_owned())).execute(&mut connection).await.unwrap();
}

impl Host {
    pub async fn sqlite(&self) -> SqliteConnection {
        SqliteConnection::connect(self.path("games.db").to_str().unwrap()).await.unwrap()
    }

    /// Changes the server's SQLite file while the server is down. Returns how many rows that changed.
    pub async fn edit_and_restart(&mut self, sql: &str) -> u64 {
        self.kill();
        let mut connection = self.sqlite().await;
        let changed = sqlx::raw_sql(AssertSqlSafe(sql.to_owned())).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        self.restart();
        changed.rows_affected()
    }
}
