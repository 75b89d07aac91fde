//! A Karama's cost and its effect are two commits, and whatever happens between them the effect comes once.

use std::sync::Arc;

use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

use crate::client::{Player, fresh_request, http, log, send, until};
use crate::databases::postgres;
use crate::host::Host;

const USES: [&str; 4] = ["cancel", "shipment", "purchase", "auction_payment"];

pub enum Database {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Database {
    async fn run(&mut self, sql: &'static str) {
        match self {
            Self::Sqlite(it) => sqlx::raw_sql(sql).execute(it).await.map(drop),
            Self::Postgres(it) => sqlx::raw_sql(sql).execute(it).await.map(drop),
        }
        .unwrap()
    }

    async fn texts(&mut self, sql: String) -> Vec<String> {
        match self {
            Self::Sqlite(it) => sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(it).await,
            Self::Postgres(it) => sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(it).await,
        }
        .unwrap()
    }

    /// The deeds of each row, from the one that holds a receipt on.
    async fn since_cost(&mut self, game: &str) -> Vec<Vec<Value>> {
        let rows = self.texts(format!("SELECT entry FROM journal WHERE game = '{game}' ORDER BY number")).await;
        let deeds = |row: &String| serde_json::from_str::<Value>(row).unwrap()["deeds"].as_array().unwrap().clone();
        rows.iter().map(deeds).skip_while(|row| row.iter().all(|deed| deed["move"]["receipt"].is_null())).collect()
    }

    /// Keeps any server from storing an effect.
    async fn hold_effects(&mut self) {
        self.run(match self {
            Self::Sqlite(_) => {
                r#"CREATE TRIGGER hold BEFORE INSERT ON journal WHEN NEW.entry LIKE '%{"effect":%'
                   BEGIN SELECT RAISE(ABORT, 'held'); END"#
            }
            Self::Postgres(_) => {
                r#"CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql
                   AS 'BEGIN PERFORM pg_advisory_xact_lock(6); RETURN NEW; END';
                   CREATE TRIGGER hold BEFORE INSERT ON journal FOR EACH ROW
                   WHEN (NEW.entry LIKE '%{"effect":%') EXECUTE FUNCTION wait();
                   SELECT pg_advisory_lock(6)"#
            }
        })
        .await
    }

    pub async fn release_effects(&mut self) {
        self.run(if matches!(self, Self::Sqlite(_)) { "DROP TRIGGER hold" } else { "SELECT pg_advisory_unlock(6)" })
            .await
    }
}

/// The Bene Gesserit, about to pay.
pub struct Payer {
    pub player: Player,
    before: Value,
    option: usize,
}

impl Payer {
    fn request(&self) -> Value {
        json!({ "decision": self.before["decision"]["id"], "option": self.option, "request": fresh_request() })
    }
}

fn hand(state: &Value) -> Vec<Value> {
    let mut players = state["view"]["players"].as_array().unwrap().iter();
    players.find_map(|player| player["secrets"]["hand"].as_array()).unwrap().clone()
}

/// Deals games until the Bene Gesserit's first card is of the right form, and plays up to that use of it.
async fn about_to_pay(host: &Host, printed: bool, spent_on: &str) -> Payer {
    let forms: &[&str] =
        if printed { &["karama"] } else { &["baliset", "jubba_cloak", "kulon", "la_la_la", "trip_to_gamont"] };
    'deal: loop {
        let made = host.make(json!({ "game": "dune", "seats": { "atreides": {}, "bene-gesserit": {} } })).await;
        loop {
            for (seat, pays) in [("atreides", false), ("bene-gesserit", true)] {
                let player = Player::of(&made, seat);
                let before = host.state(&player).await;
                if pays && hand(&before).first().is_some_and(|card| !forms.contains(&card.as_str().unwrap())) {
                    continue 'deal;
                }
                let Some(options) = before["decision"]["options"].as_array() else { continue };
                let find = |kind: &str, part: &str| {
                    let fits = |it: &Value| it["kind"] == kind && it["of"].to_string().contains(part);
                    options.iter().position(|option| fits(&option["meaning"]))
                };
                if let Some(option) = find("karama", spent_on).filter(|_| pays) {
                    return Payer { player, before, option };
                }
                let bid = find("bid", "").filter(|_| pays && spent_on == "auction_payment");
                let option = bid.or(find("pass", "")).unwrap_or(0);
                let body =
                    json!({ "decision": before["decision"]["id"], "option": option, "request": fresh_request() });
                host.ask(&player, "moves", body).await;
            }
        }
    }
}

fn count_effects(rows: &[Vec<Value>]) -> usize {
    rows.iter().flatten().filter(|deed| deed["effect"].is_object()).count()
}

#[tokio::test]
async fn of_two_declarations_on_one_version_one_is_paid_and_drained_for_each_use_and_form() {
    let host = Host::start(&[]);
    let mut database = Database::Sqlite(host.sqlite().await);
    for (printed, spent_on) in [true, false].into_iter().flat_map(|printed| USES.map(|it| (printed, it))) {
        let payer = about_to_pay(&host, printed, spent_on).await;
        let declare = async || host.post(&payer.player, "moves", payer.request()).await.0;
        let mut statuses = <[u16; 2]>::from(tokio::join!(declare(), declare()));
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409], "{spent_on}");
        let rows = database.since_cost(&payer.player.id).await;
        assert_eq!((rows.len(), count_effects(&rows[..1]), count_effects(&rows[1..])), (2, 0, 1), "{rows:#?}");
        let view = &host.state(&payer.player).await["view"];
        assert_eq!(view["treachery_discards"], 1, "{spent_on}");
        assert_eq!(
            view["spent"].as_array().unwrap().len(),
            usize::from(!printed),
            "only a conversion is still pending"
        );
    }
}

/// Returns with the server killed and the effect still held.
pub async fn kill_between_commits(host: &mut Host, database: &mut Database) -> (Payer, Value) {
    let payer = about_to_pay(host, true, "purchase").await;
    database.hold_effects().await;
    let (url, token) = (format!("{}/api/games/{}/moves", host.address, payer.player.id), payer.player.token.clone());
    let request = payer.request();
    let sent = request.clone();
    tokio::spawn(async move { send(&http(), &url, &token, Some(&sent)).await });

    let rows = until(async || Some(database.since_cost(&payer.player.id).await).filter(|it| !it.is_empty())).await;
    let [row] = &rows[..] else { panic!("the effect was not held: {rows:#?}") };
    let paid = &row.last().unwrap()["move"];
    assert_eq!([&paid["receipt"]["actor"], &paid["receipt"]["card"]], ["bene-gesserit", "karama"]);
    assert!(!paid["told"].to_string().contains("sold") && paid["receipt"]["bound"]["lot"].is_string(), "{paid}");
    if matches!(database, Database::Postgres(_)) {
        wait_for_blocked(database, 1).await;
    }
    host.kill();
    (payer, request)
}

async fn wait_for_blocked(database: &mut Database, writers: usize) {
    let sql = "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    until(async || (database.texts(sql.to_owned()).await.len() >= writers).then_some(())).await
}

async fn race_to_drain(mut host: Host, mut database: Database) {
    let (payer, request) = kill_between_commits(&mut host, &mut database).await;
    let servers = [(); 2].map(|()| Host::launch(Arc::clone(&host.folder), host.arguments.clone()));
    let read = async |server: &Host| {
        until(async || Some(server.get(&payer.player, "").await).filter(|it| it.0 != 503)).await.1
    };
    let start_race = async {
        match database {
            // Both have drafted the effect, and queue behind the dead server's transaction.
            Database::Postgres(_) => wait_for_blocked(&mut database, 3).await,
            Database::Sqlite(_) => {
                for server in &servers {
                    assert_eq!(server.get(&payer.player, "").await.0, 503);
                }
            }
        }
        database.release_effects().await
    };
    let (first, second, ()) = tokio::join!(read(&servers[0]), read(&servers[1]), start_race);
    if matches!(database, Database::Postgres(_)) {
        assert_eq!(servers[0].metric("lost_swaps_total").await + servers[1].metric("lost_swaps_total").await, 1.0);
    }
    for server in &servers {
        server.ask(&payer.player, "moves", request.clone()).await;
        assert_eq!((&server.state(&payer.player).await, &second), (&first, &first));
    }

    let rows = database.since_cost(&payer.player.id).await;
    assert_eq!((rows.len(), count_effects(&rows)), (2, 1));
    assert_eq!(hand(&first), [rows[0].last().unwrap()["move"]["receipt"]["bound"]["lot"].clone()]);
    assert_eq!(first["view"]["treachery_discards"], 1);
    let sales = first["log"].as_array().unwrap().iter().filter(|line| line["kind"] == "sold").count();
    assert_eq!(sales, 1, "{:#?}", log(&first));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_killed_after_the_cost_leaves_one_effect_to_two_that_race_on_sqlite() {
    let host = Host::start(&[]);
    let database = Database::Sqlite(host.sqlite().await);
    race_to_drain(host, database).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_killed_after_the_cost_leaves_one_effect_to_two_that_race_on_postgres() {
    let Some(url) = postgres().await else { return };
    let host = Host::start_in(Arc::new(TempDir::new().unwrap()), &url, &[]);
    race_to_drain(host, Database::Postgres(PgConnection::connect(&url).await.unwrap())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cost_is_drained_though_nobody_asks_for_the_game() {
    let mut host = Host::start(&[]);
    let mut database = Database::Sqlite(host.sqlite().await);
    let (payer, _) = kill_between_commits(&mut host, &mut database).await;
    database.release_effects().await;
    host.restart();
    until(async || (count_effects(&database.since_cost(&payer.player.id).await) == 1).then_some(())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edited_receipt_is_refused_with_no_write() {
    let mut host = Host::start(&[]);
    let mut database = Database::Sqlite(host.sqlite().await);
    let (payer, _) = kill_between_commits(&mut host, &mut database).await;
    database.release_effects().await;
    let edit = r#"UPDATE journal SET entry = replace(entry, '"actor":"bene-gesserit"', '"actor":"atreides"')
                  WHERE entry LIKE '%"receipt"%'"#;
    assert_eq!(host.edit_and_restart(edit).await, 1);
    let (status, answer) = host.get(&payer.player, "").await;
    assert!(status == 409 && answer["error"].as_str().unwrap().contains("receipt"), "{status} {answer}");
    assert_eq!(database.since_cost(&payer.player.id).await.len(), 1);
}
