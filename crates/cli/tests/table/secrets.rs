//! What must never reach a seat, a spectator, the log or the disk.

use serde_json::{Value, json};

use crate::client::{AGENDAS, CLEAVERS, Player, WALLS};
use crate::host::Host;

/// All that a token can get of a live game, without the game's id.
async fn received(host: &Host, player: &Player) -> String {
    let mut all = Vec::new();
    for route in ["", "/why", "/lobby", "/record", "/review", "/review/0?as=all"] {
        all.push(host.get(player, route).await);
    }
    json!(all).to_string().replace(&player.id, "")
}

#[tokio::test]
async fn the_runner_and_a_spectator_get_the_same_bytes_whatever_the_corp_hides() {
    let host = Host::start(&[]);
    // One Corp could rez its card at each window, and the other has nothing that it could do.
    let mut runs = Vec::new();
    for deck in [AGENDAS, "The Syndicate\n30 Nico Campaign"] {
        let [corp, runner] = host.begun(deck, CLEAVERS).await;
        let spectator = corp.with_token(&host.ask(&corp, "spectators", json!({})).await["token"]);
        let corp_turn = ["Install", "A new", "Draw 1", "Gain 1", "Pass", "Discard"].map(|label| (&corp, label));
        let runner_turn = [(&runner, "Install Cleaver"), (&runner, "Gain 1"), (&corp, "Pass"), (&runner, "Gain 1")];
        let mut bytes = Vec::new();
        for (player, label) in corp_turn.into_iter().chain(runner_turn) {
            host.choose(player, &[label]).await;
            if label == "Install Cleaver" {
                host.ask(&corp, "passes", json!({ "hold": true })).await;
            }
            bytes.extend([received(&host, &runner).await, received(&host, &spectator).await]);
        }
        runs.push(bytes);
    }
    assert_eq!(runs[0], runs[1]);
    assert!(
        !runs[0].concat().contains("Offworld") && runs[0][0].contains("Cleaver") && !runs[0][1].contains("Cleaver")
    );
}

#[tokio::test]
async fn a_decision_that_the_opponent_cannot_see_pushes_them_nothing() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(WALLS, CLEAVERS).await;
    host.choose(&corp, &["Draw 1", "Draw 1", "Draw 1", "Discard"]).await;
    let mut socket = host.watch(&runner).await;
    let before = socket.next().await;
    host.choose(&corp, &["Discard", "Discard"]).await;
    host.ask(&corp, "passes", json!({ "standing": [] })).await;
    host.ask(&corp, "chat", json!({ "text": "done" })).await;
    let next = socket.next().await;
    assert_eq!((&next["state"]["log"][0]["text"], &next["state"]["view"]), (&json!("done"), &before["state"]["view"]));
}

#[tokio::test]
async fn no_token_is_logged_or_stored_and_no_key_is_sent() {
    let mut host = Host::start(&["--log", "trace"]);
    let made = host.make(json!({ "seats": { "corp": { "deck": "gateway-corp" }, "runner": { "open": true } } })).await;
    let (corp, invite) = (Player::of(&made, "corp"), &made["invites"]["runner"]);
    let joined = host.ask(&corp, "join", json!({ "seat": "runner", "invite": invite, "deck": "gateway-runner" })).await;
    let spectator = host.ask(&corp, "spectators", json!({})).await;
    let players = [corp.clone(), corp.with_token(&joined["token"])];
    host.watch(&corp).await.next().await;
    host.get(&corp, &format!("/{0}?token={0}", corp.token)).await;
    let mut sent = String::new();
    host.play(&players, 1, |state| (sent += &state.to_string(), state["view"]["turn"] == 4).1).await;
    host.ask(&corp, "concede", json!({})).await;
    let key = host.get(&corp, "/record").await.1["key"].as_str().unwrap().to_owned();
    let numbers: Vec<_> = (0..8).map(|at| u8::from_str_radix(&key[2 * at..][..2], 16).unwrap().to_string()).collect();

    host.kill();
    let (log, disk) =
        (host.log(), ["games.db", "games.db-wal"].map(|name| std::fs::read(host.path(name)).unwrap()).concat());
    let disk = String::from_utf8_lossy(&disk);
    assert!(
        log.lines().all(|line| serde_json::from_str::<Value>(line).is_ok()) && log.contains("/api/games/{id}/moves")
    );
    assert!(disk.contains(&corp.id) && disk.contains(&numbers.join(",")));
    for secret in
        [&made["tokens"]["corp"], invite, &joined["token"], &spectator["token"]].map(|it| it.as_str().unwrap())
    {
        assert!(secret.len() >= 32 && !log.contains(secret) && !disk.contains(secret) && !sent.contains(secret));
    }
    assert!([key, numbers.join(",")].iter().all(|key| !sent.contains(key) && !log.contains(key)));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&host.path("games.db").metadata().unwrap().permissions()) & 0o77,
        0
    );
}
