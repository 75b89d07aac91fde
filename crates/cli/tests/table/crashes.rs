//! Servers are killed at random moments while players send every request twice. Afterwards each game must hold just the
//! moves that were acknowledged, once each and in order.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rulebound_core::Dice;
use serde_json::{Value, json};

use crate::client::{Player, dice, fresh_request, http, labels, send};
use crate::databases::postgres;
use crate::host::Host;

const KILLS: u32 = 200;
const TABLES: u64 = 6;

#[derive(Default)]
struct Storm {
    addresses: Mutex<Vec<String>>,
    over: AtomicBool,
    /// Changes that a server was killed in the middle of.
    cut_off: AtomicU32,
    acknowledged: AtomicU32,
}

/// What a game must hold.
#[derive(Default)]
struct Ledger {
    players: Vec<Player>,
    /// The seat and meaning of each person's choice among two or more.
    moves: Vec<Value>,
    chat: Vec<Value>,
}

impl Storm {
    /// Sends a request to one server after another until one answers.
    async fn insist(
        &self,
        http: &reqwest::Client,
        mut server: usize,
        path: &str,
        token: &str,
        body: Option<&Value>,
    ) -> (u16, Value) {
        loop {
            let address = self.addresses.lock().map(|all| all[server % all.len()].clone()).unwrap();
            match send(http, &format!("{address}{path}"), token, body).await {
                Ok((status, answer)) if status != 503 => return (status, answer),
                Err(error) if body.is_some() && !error.is_connect() && !error.is_builder() => {
                    _ = self.cut_off.fetch_add(1, Ordering::Relaxed)
                }
                _ => {}
            }
            server += 1;
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }

    /// Answers a decision in two ways at once, sending each twice, while the same seat chats.
    async fn race(&self, http: &reqwest::Client, player: &Player, state: &Value, dice: &mut Dice, ledger: &mut Ledger) {
        let (path, options) = (format!("/api/games/{}", player.id), labels(state).len());
        let (moves, chat) = (format!("{path}/moves"), format!("{path}/chat"));
        let picks = [dice.below(options), dice.below(options)];
        let [a, b] = picks
            .map(|option| json!({ "decision": state["decision"]["id"], "option": option, "request": fresh_request() }));
        let line = json!({ "text": fresh_request(), "request": fresh_request() });
        let post = async |server, path: &str, body| self.insist(http, server, path, &player.token, Some(body)).await.0;
        let statuses = tokio::join!(
            post(0, &moves, &a),
            post(1, &moves, &a),
            post(1, &moves, &b),
            post(0, &moves, &b),
            post(0, &chat, &line),
            post(1, &chat, &line)
        );
        let pick = match statuses {
            (200, 200, 409, 409, 200, 200) => picks[0],
            (409, 409, 200, 200, 200, 200) => picks[1],
            other => panic!("not just one of the two moves was taken: {other:?}"),
        };
        self.acknowledged.fetch_add(1, Ordering::Relaxed);
        ledger
            .moves
            .extend((options > 1).then(|| json!([state["seat"], state["decision"]["options"][pick]["meaning"]])));
        ledger.chat.push(line["text"].clone());
    }

    async fn play(self: Arc<Self>, table: u64) -> Vec<Ledger> {
        let (http, mut dice, mut ledgers) = (http(), dice(table), Vec::new());
        let bot = (table % 2 == 1).then_some("heuristic");
        let plan = json!({ "game": "netrunner", "seats": { "corp": { "deck": "random" }, "runner": { "deck": "random", "bot": bot } } });
        while !self.over.load(Ordering::Relaxed) {
            let (_, made) = self.insist(&http, 0, "/api/games", "", Some(&plan)).await;
            let players: Vec<_> =
                made["tokens"].as_object().unwrap().keys().map(|seat| Player::of(&made, seat)).collect();
            let (mut ledger, mut answered) = (Ledger { players: players.clone(), ..Ledger::default() }, [0; 2]);
            for (seat, player) in players.iter().enumerate().cycle() {
                let (_, state) = self
                    .insist(&http, dice.below(2), &format!("/api/games/{}?since=99999", player.id), &player.token, None)
                    .await;
                if !state["result"].is_null() || self.over.load(Ordering::Relaxed) || ledger.chat.len() >= 400 {
                    break;
                } else if let Some(id) = state["decision"]["id"].as_u64() {
                    answered[seat] += 1;
                    assert_eq!(id, answered[seat], "a move was lost or doubled");
                    self.race(&http, player, &state, &mut dice, &mut ledger).await;
                } else if bot.is_some() {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
            }
            ledgers.push(ledger);
        }
        ledgers
    }
}

async fn storm(database: &str, servers: usize) {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let mut hosts: Vec<_> = (0..servers).map(|_| Host::start_in(Arc::clone(&folder), database, &[])).collect();
    let storm = Arc::new(Storm::default());
    *storm.addresses.lock().unwrap() = hosts.iter().map(|host| host.address.clone()).collect();
    let tables: Vec<_> = (0..TABLES).map(|table| tokio::spawn(Arc::clone(&storm).play(table))).collect();
    let mut dice = dice(99);
    for _ in 0..KILLS {
        // Waiting for a move first keeps the kills among the moves, however slow the machine is.
        let so_far = storm.acknowledged.load(Ordering::Relaxed);
        let has_moved =
            || storm.acknowledged.load(Ordering::Relaxed) > so_far || tables.iter().any(|it| it.is_finished());
        crate::client::until(async || has_moved().then_some(())).await;
        tokio::time::sleep(Duration::from_micros(dice.below(40_000) as u64)).await;
        let victim = dice.below(servers);
        // No request may go to a port that the dead server has given up, and that another process could take.
        storm.addresses.lock().unwrap()[victim] = "down".into();
        tokio::task::block_in_place(|| hosts[victim].restart());
        storm.addresses.lock().unwrap()[victim] = hosts[victim].address.clone();
    }
    storm.over.store(true, Ordering::Relaxed);
    let mut ledgers = Vec::new();
    for table in tables {
        ledgers.extend(table.await.unwrap());
    }
    hosts[0].restart();
    for ledger in &ledgers {
        check(&hosts[0], ledger).await;
    }
    let [moves, cut_off] = [&storm.acknowledged, &storm.cut_off].map(|count| count.load(Ordering::Relaxed));
    println!("{KILLS} kills, {} games, {moves} moves acknowledged, {cut_off} requests cut off", ledgers.len());
    assert!(moves >= KILLS && cut_off >= KILLS / 2, "the kills did not fall among the moves");
}

async fn check(host: &Host, ledger: &Ledger) {
    let player = &ledger.players[0];
    host.post(player, "concede", json!({})).await;
    let (state, (_, record)) = (host.state(player).await, host.get(player, "/record").await);
    let chat = state["log"].as_array().unwrap().iter().filter(|line| line["kind"] == "chat");
    assert_eq!(chat.map(|line| line["text"].clone()).collect::<Vec<_>>(), ledger.chat);
    let by_person =
        |entry: &&Value| entry["kind"] == "move" && record["players"][entry["seat"].as_str().unwrap()] == "person";
    let moves = record["entries"].as_array().unwrap().iter().filter(by_person);
    assert_eq!(moves.map(|entry| json!([entry["seat"], entry["meaning"]])).collect::<Vec<_>>(), ledger.moves);
    assert_eq!(host.replay(player).await.0, 0);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn no_move_is_lost_or_doubled_on_sqlite() {
    storm("games.db", 1).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn no_move_is_lost_or_doubled_on_postgres_with_two_servers_racing() {
    if let Some(url) = postgres().await {
        storm(&url, 2).await;
    }
}
