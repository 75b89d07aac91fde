//! A player's side of the routes.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use rulebound_core::{Dice, Key};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::host::{BINARY, Host};

/// Long enough for a busy machine. No test passes by waiting this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Any five of these cards are the same hand, so a test knows what each side holds.
pub const WALLS: &str = "The Syndicate\n30 Palisade";
pub const CLEAVERS: &str = "The Catalyst\n30 Cleaver";
pub const AGENDAS: &str = "The Syndicate\n30 Offworld Office";

pub fn dice(seed: u64) -> Dice {
    Dice::new(Key::from_seed(seed), 0)
}

pub fn fresh_request() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    format!("request-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

pub async fn send(
    http: &reqwest::Client,
    url: &str,
    token: &str,
    body: Option<&Value>,
) -> reqwest::Result<(u16, Value)> {
    let request = body.map_or_else(|| http.get(url), |body| http.post(url).body(body.to_string()));
    let response = if token.is_empty() { request } else { request.bearer_auth(token) }.send().await?;
    let (status, text) = (response.status().as_u16(), response.text().await?);
    Ok((status, serde_json::from_str(&text).unwrap_or(Value::String(text))))
}

pub fn http() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap()
}

pub async fn until<T>(mut found: impl AsyncFnMut() -> Option<T>) -> T {
    let look = async {
        loop {
            match found().await {
                Some(it) => return it,
                None => tokio::time::sleep(Duration::from_millis(5)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, look).await.expect("it never came about")
}

/// One token in one game.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: String,
    pub token: String,
}

impl Player {
    pub fn of(made: &Value, seat: &str) -> Self {
        Self { id: made["id"].as_str().unwrap().into(), token: made["tokens"][seat].as_str().unwrap().into() }
    }

    pub fn with_token(&self, token: &Value) -> Self {
        Self { id: self.id.clone(), token: token.as_str().unwrap().into() }
    }
}

pub fn labels(state: &Value) -> Vec<&str> {
    let options = state["decision"]["options"].as_array().map(Vec::as_slice).unwrap_or_default();
    options.iter().map(|option| option["label"].as_str().unwrap()).collect()
}

pub fn log(state: &Value) -> Vec<&str> {
    state["log"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap()).collect()
}

impl Host {
    pub async fn call(&self, path: &str, token: &str, body: Option<Value>) -> (u16, Value) {
        send(&http(), &format!("{}{path}", self.address), token, body.as_ref()).await.unwrap()
    }

    pub async fn get(&self, player: &Player, route: &str) -> (u16, Value) {
        self.call(&format!("/api/games/{}{route}", player.id), &player.token, None).await
    }

    pub async fn post(&self, player: &Player, route: &str, body: Value) -> (u16, Value) {
        self.call(&format!("/api/games/{}/{route}", player.id), &player.token, Some(body)).await
    }

    /// A request that must succeed.
    pub async fn ask(&self, player: &Player, route: &str, body: Value) -> Value {
        let (status, answer) = self.post(player, route, body).await;
        assert!(matches!(status, 200 | 201), "{route}: {status} {answer}");
        answer
    }

    pub async fn state(&self, player: &Player) -> Value {
        let (status, state) = self.get(player, "").await;
        assert_eq!(status, 200, "{state}");
        state
    }

    pub async fn make(&self, mut plan: Value) -> Value {
        plan["game"] = plan.get("game").cloned().unwrap_or("netrunner".into());
        let (status, made) = self.call("/api/games", "", Some(plan)).await;
        assert_eq!(status, 201, "{made}");
        made
    }

    pub async fn default_passes(&self, seat: &str) -> Value {
        let (_, catalogue) = self.call("/api/rules/netrunner", "", None).await;
        let is_default = |pass: &&Value| pass["default"].as_array().unwrap().contains(&seat.into());
        catalogue["passes"].as_array().unwrap().iter().filter(is_default).map(|pass| pass["name"].clone()).collect()
    }

    /// Two people with no standing passes, before the mulligans.
    pub async fn pair(&self, corp: &str, runner: &str) -> [Player; 2] {
        let made = self.make(json!({ "seats": { "corp": { "deck": corp }, "runner": { "deck": runner } } })).await;
        ["corp", "runner"].map(|seat| Player::of(&made, seat))
    }

    /// Two people with the default passes, at the Corp's first action.
    pub async fn begun(&self, corp: &str, runner: &str) -> [Player; 2] {
        let players = self.pair(corp, runner).await;
        for (player, seat) in players.iter().zip(["corp", "runner"]) {
            self.ask(player, "passes", json!({ "standing": self.default_passes(seat).await })).await;
            self.choose(player, &["Keep"]).await;
        }
        players
    }

    /// The Runner, with 2 credits and a Cleaver, has run at a Palisade on HQ that the Corp may now rez.
    pub async fn approaching(&self) -> [Player; 2] {
        let [corp, runner] = self.begun(WALLS, CLEAVERS).await;
        self.choose(&corp, &["Install Palisade", "HQ", "Gain 1", "Gain 1"]).await;
        self.choose(&runner, &["Install Cleaver", "Run HQ"]).await;
        [corp, runner]
    }

    /// Takes, one after another, the options whose labels begin so. Each must be on offer at once.
    pub async fn choose(&self, player: &Player, beginnings: &[&str]) {
        for beginning in beginnings {
            let state = self.state(player).await;
            let option = labels(&state).iter().position(|label| label.starts_with(beginning));
            let option =
                option.unwrap_or_else(|| panic!("no {beginning:?} in {:?} after {:#?}", labels(&state), log(&state)));
            self.ask(
                player,
                "moves",
                json!({ "decision": state["decision"]["id"], "option": option, "request": fresh_request() }),
            )
            .await;
        }
    }

    /// Plays at random for these players until `done` holds of one's state, or the game ends.
    pub async fn play(&self, players: &[Player], seed: u64, mut done: impl FnMut(&Value) -> bool) -> Value {
        let mut dice = dice(seed);
        let round = async || {
            for player in players {
                loop {
                    let state = self.state(player).await;
                    if done(&state) || !state["result"].is_null() {
                        return Some(state);
                    } else if state["decision"].is_null() {
                        break;
                    }
                    let (decision, option) = (&state["decision"]["id"], dice.below(labels(&state).len()));
                    self.ask(
                        player,
                        "moves",
                        json!({ "decision": decision, "option": option, "request": fresh_request() }),
                    )
                    .await;
                }
            }
            None
        };
        until(round).await
    }

    /// Saves a finished game's record, and gives what `rulebound replay` makes of it, with its exit status.
    pub async fn replay(&self, player: &Player) -> (i32, Value) {
        let (status, record) = self.get(player, "/record").await;
        assert_eq!(status, 200, "{record}");
        let name = format!("{}.json", player.id);
        std::fs::write(self.path(&name), record.to_string()).unwrap();
        self.command(&["replay", &name])
    }

    pub fn command(&self, arguments: &[&str]) -> (i32, Value) {
        let output =
            Command::new(BINARY).args(arguments).arg("--json").current_dir(self.folder.path()).output().unwrap();
        let printed =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| String::from_utf8_lossy(&output.stderr).into());
        (output.status.code().unwrap(), printed)
    }

    pub async fn metric(&self, name: &str) -> f64 {
        let (_, text) = self.call("/metrics", "", None).await;
        let value = text.as_str().unwrap().lines().find_map(|line| line.strip_prefix(&format!("rulebound_{name} ")));
        value.unwrap().parse().unwrap()
    }

    pub async fn watch(&self, player: &Player) -> Socket {
        let url = format!("{}/api/games/{}/live", self.address.replace("http", "ws"), player.id);
        let (mut socket, _) = tokio_tungstenite::connect_async(url).await.unwrap();
        socket.send(Message::text(json!({ "token": player.token }).to_string())).await.unwrap();
        Socket(socket)
    }
}

pub struct Socket(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    /// The next message, or null once the socket has closed.
    pub async fn next(&mut self) -> Value {
        loop {
            match tokio::time::timeout(PATIENCE, self.0.next()).await.expect("nothing was pushed") {
                Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).unwrap(),
                Some(Ok(Message::Ping(_))) => {}
                _ => return Value::Null,
            }
        }
    }
}
