//! Invitations, open games, spectators, chat, conceding and the timer.

use serde_json::{Value, json};

use crate::client::{CLEAVERS, Player, WALLS, log};
use crate::host::Host;

async fn waiting(host: &Host, listed: bool) -> (Player, Value) {
    let seats = json!({ "corp": { "deck": WALLS, "name": "Ada" }, "runner": { "open": true } });
    let made = host.make(json!({ "seats": seats, "listed": listed })).await;
    (Player::of(&made, "corp"), made["invites"]["runner"].clone())
}

#[tokio::test]
async fn a_friend_joins_with_the_invitation_and_their_own_deck() {
    let host = Host::start(&[]);
    let (corp, invite) = waiting(&host, false).await;
    let mut socket = host.watch(&corp).await;
    assert_eq!(socket.next().await["state"]["status"], "waiting");
    assert_eq!(host.call("/api/games", "", None).await.1, json!([]));
    assert_eq!(host.get(&corp.with_token(&invite), "").await.0, 403);

    let join = |invite: &Value, deck: &str, request: &str| json!({ "seat": "runner", "invite": invite, "deck": deck, "request": request });
    let (mine, theirs) = ("a".repeat(16), "b".repeat(16));
    assert_eq!(host.post(&corp, "join", join(&"guess".into(), CLEAVERS, &mine)).await.0, 403);
    assert_eq!(host.post(&corp, "join", join(&invite, WALLS, &mine)).await.0, 422);
    assert_eq!(host.post(&corp, "join", join(&invite, CLEAVERS, "short")).await.0, 422);
    host.ask(&corp, "join", join(&invite, CLEAVERS, &mine)).await;
    assert_eq!(socket.next().await["state"]["status"], "playing");
    assert_eq!(host.post(&corp, "join", join(&invite, CLEAVERS, &theirs)).await.0, 409);
    let again = host.ask(&corp, "join", join(&invite, CLEAVERS, &mine)).await;
    assert_eq!(host.state(&corp.with_token(&again["token"])).await["seat"], "runner");
}

#[tokio::test]
async fn an_open_game_is_listed_until_it_is_joined_or_called_off() {
    let host = Host::start(&[]);
    let [(first, _), (second, _)] = [waiting(&host, true).await, waiting(&host, true).await];
    let (_, listed) = host.call("/api/games", "", None).await;
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["players"]["corp"]["name"]), (2, &json!("Ada")));
    assert!(!listed.to_string().contains("Palisade"));
    let join = json!({ "seat": "runner", "deck": CLEAVERS });
    host.ask(&first, "join", join.clone()).await;
    host.ask(&second, "concede", json!({})).await;
    assert_eq!(host.call("/api/games", "", None).await.1, json!([]));
    assert_eq!(host.post(&second, "join", join).await.0, 409);
}

#[tokio::test]
async fn chat_reaches_everyone_once_and_a_spectator_only_watches() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(WALLS, CLEAVERS).await;
    let spectator = corp.with_token(&host.ask(&runner, "spectators", json!({})).await["token"]);
    for _ in 0..2 {
        host.ask(&corp, "chat", json!({ "text": " <b>hi</b>\n\u{202e}there\u{0} ", "request": "once" })).await;
    }
    for player in [&corp, &runner, &spectator] {
        let state = host.state(player).await;
        let chat: Vec<_> = state["log"].as_array().unwrap().iter().filter(|line| line["kind"] == "chat").collect();
        assert_eq!(chat, [&json!({ "kind": "chat", "seat": "corp", "text": "<b>hi</b>  there" })]);
    }
    assert_eq!(host.post(&corp, "chat", json!({ "text": "x".repeat(501) })).await.0, 422);
    for route in ["moves", "chat", "concede", "undo", "passes", "spectators"] {
        assert_eq!(host.post(&spectator, route, json!({ "text": "hi" })).await.0, 403, "{route}");
    }
}

#[tokio::test]
async fn conceding_ends_the_game_with_a_record_that_says_so() {
    let host = Host::start(&[]);
    let [corp, runner] = host.approaching().await;
    let open = host.state(&corp).await["decision"]["id"].clone();
    host.ask(&runner, "concede", json!({})).await;
    let end = host.state(&corp).await;
    assert_eq!(end["result"], json!({ "winners": ["corp"], "reason": "concession", "finished": true }));
    assert_eq!(log(&end).last(), Some(&"The Runner concedes."));
    assert_eq!(host.post(&corp, "moves", json!({ "decision": open, "option": 0, "request": "late" })).await.0, 409);
    assert_eq!(host.post(&corp, "concede", json!({})).await.0, 409);
    let (status, replayed) = host.replay(&corp).await;
    assert_eq!((status, &replayed["reason"]), (0, &json!("concession")));
    let (status, refusal) = host.command(&["play", "--resume", &format!("{}.json", corp.id)]);
    assert!(status == 2 && refusal.as_str().unwrap().contains("concession"), "{refusal}");
}

#[tokio::test]
async fn a_win_can_be_claimed_only_from_an_opponent_whose_time_has_run_out() {
    let host = Host::start(&[]);
    let seats = json!({ "corp": { "deck": WALLS }, "runner": { "deck": CLEAVERS } });
    let (slow, roomy) = (
        host.make(json!({ "seats": seats, "timer": 10 })).await,
        host.make(json!({ "seats": seats, "timer": 900 })).await,
    );
    let [corp, runner] = ["corp", "runner"].map(|seat| Player::of(&roomy, seat));
    host.choose(&corp, &["Keep"]).await;
    host.choose(&runner, &["Keep"]).await;
    let timer = host.state(&runner).await["timer"].clone();
    assert_eq!(timer["deadlines"].as_object().unwrap().keys().collect::<Vec<_>>(), ["corp"]);
    host.choose(&corp, &["Install Palisade"]).await;
    assert_eq!(host.state(&runner).await["timer"], timer);
    assert_eq!(host.post(&runner, "claim", json!({})).await.0, 409);

    let [corp, runner] = ["corp", "runner"].map(|seat| Player::of(&slow, seat));
    crate::client::until(async || {
        assert_eq!(host.post(&corp, "claim", json!({})).await.0, 409);
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
        (host.post(&runner, "claim", json!({})).await.0 == 200).then_some(())
    })
    .await;
    assert_eq!(host.state(&corp).await["result"], json!({ "winners": ["runner"], "reason": "time", "finished": true }));
}
