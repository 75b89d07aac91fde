//! The life of a server: memory, bots across a restart, faults, several servers, and stopping.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::client::{CLEAVERS, Player, WALLS, log, until};
use crate::databases::{postgres, run_on_postgres};
use crate::host::Host;

#[tokio::test]
async fn an_idle_game_leaves_memory_and_comes_back_as_it_was() {
    for flags in [["--idle-seconds", "1"], ["--games-in-memory", "0"]] {
        let host = Host::start(&flags);
        let [corp, runner] = host.approaching().await;
        let (before, mut socket) = (host.state(&corp).await, host.watch(&runner).await);
        socket.next().await;
        let loads = host.metric("loads_total").await;
        until(async || {
            tokio::time::sleep(std::time::Duration::from_millis(1_700)).await;
            assert_eq!(host.state(&corp).await, before);
            (host.metric("loads_total").await > loads).then_some(())
        })
        .await;
        until(async || (host.metric("games_in_memory").await == 0.0).then_some(())).await;
        host.choose(&corp, &["Rez"]).await;
        assert!(log(&socket.next().await["state"]).iter().any(|line| line.contains("rezzes")));
    }
}

#[tokio::test]
async fn a_bot_picks_up_after_a_restart_without_being_asked() {
    let mut host = Host::start(&[]);
    let seats = json!({ "corp": { "deck": WALLS, "bot": "heuristic" }, "runner": { "deck": CLEAVERS } });
    let runner = Player::of(&host.make(json!({ "seats": seats, "pace": 1_500 })).await, "runner");
    host.play(std::slice::from_ref(&runner), 1, |state| state["view"]["turn"] == 1).await;
    host.restart();
    until(async || (host.metric("moves_total").await > 0.0).then_some(())).await;
    let state = until(async || Some(host.state(&runner).await).filter(|state| !state["decision"].is_null())).await;
    assert_eq!(state["view"]["turn"], 2);
}

#[tokio::test]
async fn a_runaway_card_stops_its_own_game_and_no_other() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let card = "card mint { title \"Mint\" type operation faction neutral_corp cost 0 influence 0\n\
                play { repeat 90 { repeat 90 { repeat 90 { gain 1 credits } } } } }";
    std::fs::write(folder.path().join("mint.card"), card).unwrap();
    let mut host = Host::start_in(folder, "games.db", &["--cards", "mint.card"]);
    let [bystander, _] = host.begun(WALLS, CLEAVERS).await;
    let [corp, runner] = host.begun("The Syndicate\n30 Mint", CLEAVERS).await;
    host.choose(&corp, &["Gain 1"]).await;
    let before = host.state(&corp).await;
    let play = crate::client::labels(&before).iter().position(|&label| label == "Play Mint");
    let (status, _) = host
        .post(&corp, "moves", json!({ "decision": before["decision"]["id"], "option": play, "request": "a" }))
        .await;
    assert_eq!((status, host.metric("faults_total").await), (500, 1.0));
    host.choose(&bystander, &["Gain 1"]).await;

    host.restart();
    let after = host.state(&corp).await;
    assert_eq!((&after["view"], &after["decision"]), (&before["view"], &Value::Null));
    assert_eq!(after["result"], json!({ "winners": [], "reason": "engine fault", "finished": false }));
    assert_eq!((host.replay(&runner).await.0, host.get(&runner, "/review/1").await.0), (0, 200));
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_stops_the_server_cleanly_and_leaves_one_file() {
    let mut host = Host::start(&[]);
    let [corp, _] = host.approaching().await;
    let mut socket = host.watch(&corp).await;
    let before = socket.next().await["state"].clone();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", host.process.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(socket.next().await, Value::Null);
    assert!(host.process.wait().unwrap().success() && !host.path("games.db-wal").exists(), "{}", host.log());
    host.restart();
    assert_eq!(host.state(&corp).await, before);
}

#[tokio::test]
async fn servers_on_one_postgres_share_games_and_push_each_other_s_moves() {
    let Some(url) = postgres().await else { return };
    let start = || Host::start_in(Arc::new(tempfile::tempdir().unwrap()), &url, &[]);
    // Both find the database empty, and both try to make its tables.
    let [first, second] =
        std::thread::scope(|scope| [scope.spawn(start), scope.spawn(start)].map(|it| it.join().unwrap()));
    let [corp, runner] = first.approaching().await;
    let mut socket = second.watch(&runner).await;
    assert_eq!(socket.next().await["state"], first.state(&runner).await);
    first.choose(&corp, &["Rez"]).await;
    // A socket that looks for itself would take far longer than this.
    let pushed = tokio::time::timeout(std::time::Duration::from_secs(15), socket.next()).await.unwrap();
    assert!(log(&pushed["state"]).iter().any(|line| line.contains("rezzes")));

    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
    run_on_postgres(&url, cut).await;
    let chat = json!({ "text": "still here", "request": "once" });
    until(async || (first.post(&corp, "chat", chat.clone()).await.0 == 200).then_some(())).await;
    assert_eq!(log(&socket.next().await["state"]), ["still here"]);
}
