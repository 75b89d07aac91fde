//! The server with a game that is not Netrunner: three seats, sealed choices, and a rule that panics.

mod sealed;

use std::sync::Arc;

use rulebound_table::{Config, Database, Limits, Server};
use serde_json::{Value, json};

use sealed::{SEATS, SealedRules};

struct Table {
    address: String,
    _folder: tempfile::TempDir,
}

impl Table {
    async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let config = Config {
            listen: "127.0.0.1:0".parse().unwrap(),
            database: Database::Sqlite(folder.path().join("games.db")),
            rules: vec![Arc::new(SealedRules)],
            limits: Limits::LOCAL,
            behind_proxy: false,
            open_metrics: false,
        };
        let server = Server::start(&config).await.unwrap();
        let address = format!("http://{}/api/games", server.address());
        tokio::spawn(server.run(std::future::pending()));
        Self { address, _folder: folder }
    }

    async fn call(&self, path: &str, token: &Value, body: Option<Value>) -> (u16, Value) {
        let (http, url) = (reqwest::Client::builder().no_proxy().build().unwrap(), format!("{}{path}", self.address));
        let request = body.map_or_else(|| http.get(&url), |body| http.post(&url).body(body.to_string()));
        let response = request.bearer_auth(token.as_str().unwrap_or("none")).send().await.unwrap();
        (response.status().as_u16(), serde_json::from_str(&response.text().await.unwrap()).unwrap())
    }

    async fn make(&self) -> Value {
        let plan = json!({ "game": "sealed", "seats": { "north": {}, "east": {}, "west": {} } });
        self.call("", &Value::Null, Some(plan)).await.1
    }

    async fn on(&self, game: &Value, seat: usize, route: &str, body: Option<Value>) -> (u16, Value) {
        self.call(&format!("/{}{route}", game["id"].as_str().unwrap()), &game["tokens"][SEATS[seat]], body).await
    }

    async fn bid(&self, game: &Value, seat: usize, bid: u8) -> u16 {
        self.on(game, seat, "/moves", Some(json!({ "decision": 1, "option": bid, "request": bid.to_string() }))).await.0
    }
}

#[tokio::test]
async fn seats_that_decide_at_once_all_have_their_moves_taken() {
    let table = Table::start().await;
    let game = table.make().await;
    assert_eq!(tokio::join!(table.bid(&game, 0, 1), table.bid(&game, 1, 2), table.bid(&game, 2, 0)), (200, 200, 200));
    assert_eq!(table.on(&game, 0, "", None).await.1["result"]["winners"], json!(["east"]));
    assert_eq!(table.on(&game, 0, "/record", None).await.1["entries"].as_array().unwrap().len(), 4);
}

#[tokio::test]
async fn an_undo_needs_every_other_player_s_consent() {
    let table = Table::start().await;
    let game = table.make().await;
    assert_eq!((table.bid(&game, 0, 1).await, table.bid(&game, 1, 2).await), (200, 200));
    table.on(&game, 0, "/undo", Some(json!({}))).await;
    for (seat, undone) in [(1, false), (2, true)] {
        assert_eq!(table.on(&game, seat, "/consent", Some(json!({ "allow": true }))).await.0, 200);
        assert_eq!(table.on(&game, 0, "", None).await.1["decision"].is_object(), undone);
    }
}

#[tokio::test]
async fn a_panic_in_the_rules_stops_that_game_where_it_stood_and_tells_no_secret() {
    let table = Table::start().await;
    let (doomed, other) = (table.make().await, table.make().await);
    assert_eq!(table.bid(&doomed, 0, 2).await, 200);
    let (status, answer) =
        table.on(&doomed, 1, "/moves", Some(json!({ "decision": 1, "option": 3, "request": "a" }))).await;
    assert!(status == 500 && !answer.to_string().contains("Some(2)"), "{answer}");
    let (_, state) = table.on(&doomed, 0, "", None).await;
    assert_eq!(
        (&state["view"], &state["result"]["reason"]),
        (&json!({ "kind": "view", "text": "Some(2)" }), &json!("engine fault"))
    );
    assert_eq!((table.on(&doomed, 2, "/record", None).await.0, table.bid(&other, 1, 1).await), (200, 200));
}
