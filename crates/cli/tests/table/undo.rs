//! Taking moves back.

use serde_json::{Value, json};

use crate::client::{CLEAVERS, Player, WALLS, dice, labels, log};
use crate::host::Host;

async fn is_free(host: &Host, player: &Player) -> bool {
    host.state(player).await["undo"][0]["free"].as_bool().unwrap()
}

#[tokio::test]
async fn a_move_that_showed_nothing_is_taken_back_at_once_and_its_decision_has_a_new_id() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(WALLS, CLEAVERS).await;
    let (before, seen) = (host.state(&corp).await, log(&host.state(&runner).await).len());
    host.choose(&corp, &["Install Palisade", "HQ"]).await;
    for _ in 0..2 {
        host.ask(&corp, "undo", json!({ "to": "action", "request": "once" })).await;
    }
    let after = host.state(&corp).await;
    assert_eq!((&after["view"], labels(&after)), (&before["view"], labels(&before)));
    assert!(after["decision"]["id"].as_u64() > before["decision"]["id"].as_u64());
    let told = host.state(&runner).await["log"].as_array().unwrap().last().cloned();
    assert_eq!(told, Some(json!({ "kind": "undo", "text": "The Corp takes back their last action.", "from": seen })));
}

#[tokio::test]
async fn free_undo_stops_at_a_look_a_random_outcome_and_the_opponent_s_pass() {
    let host = Host::start(&[]);
    let [corp, _] = host.begun(WALLS, CLEAVERS).await;
    host.choose(&corp, &["Gain 1"]).await;
    assert!(is_free(&host, &corp).await);
    host.choose(&corp, &["Draw 1"]).await;
    assert!(!is_free(&host, &corp).await);

    let [corp, _] = host.pair(WALLS, CLEAVERS).await;
    host.choose(&corp, &["Take a mulligan"]).await;
    assert!(!is_free(&host, &corp).await);

    let [corp, runner] = host.approaching().await;
    assert!(is_free(&host, &runner).await);
    host.choose(&corp, &["Pass"]).await;
    assert!(!is_free(&host, &runner).await);
    host.choose(&runner, &["Go on"]).await;
    assert!(log(&host.state(&runner).await).iter().any(|line| line.contains("accesses")));
    assert!(!is_free(&host, &runner).await);
}

#[tokio::test]
async fn going_further_needs_consent() {
    let host = Host::start(&[]);
    let [corp, runner] = host.approaching().await;
    host.choose(&corp, &["Rez"]).await;
    let encounter = host.state(&runner).await;
    host.ask(&runner, "undo", json!({})).await;
    assert_eq!(host.state(&corp).await["undo_request"], json!({ "seat": "runner", "to": "decision" }));
    assert_eq!(host.post(&runner, "consent", json!({ "allow": true })).await.0, 403);
    host.ask(&corp, "consent", json!({ "allow": false })).await;
    let refused = host.state(&runner).await;
    assert_eq!((&refused["view"], &refused["decision"]), (&encounter["view"], &encounter["decision"]));
    assert_eq!(host.post(&corp, "consent", json!({ "allow": true })).await.0, 409);

    host.ask(&runner, "undo", json!({})).await;
    host.ask(&corp, "consent", json!({ "allow": true })).await;
    let back = host.state(&runner).await;
    assert_eq!((&back["view"]["run"], &back["view"]["servers"][0]["ice"][0]["faceup"]), (&Value::Null, &json!(false)));
    assert_ne!(back["decision"]["id"], encounter["decision"]["id"]);
}

#[tokio::test]
async fn a_move_ends_a_request_to_undo() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(WALLS, CLEAVERS).await;
    host.choose(&corp, &["Draw 1"]).await;
    host.ask(&corp, "undo", json!({})).await;
    host.choose(&corp, &["Draw 1"]).await;
    assert_eq!(host.post(&runner, "consent", json!({ "allow": true })).await.0, 409);
}

#[tokio::test]
async fn games_against_a_bot_with_many_undos_load_again_and_replay() {
    let (mut host, mut dice) = (Host::start(&[]), dice(5));
    for (seat, other, passes) in
        [("corp", "runner", true), ("runner", "corp", true), ("corp", "runner", false), ("runner", "corp", false)]
    {
        let passes = if passes { host.default_passes(seat).await } else { json!([]) };
        let seats =
            json!({ seat: { "deck": "random", "passes": passes }, other: { "deck": "random", "bot": "random" } });
        let players = [Player::of(&host.make(json!({ "seats": seats })).await, seat)];
        let (mut undone, mut ids) = (0, Vec::new());
        for round in 0..12 {
            let mut left = 3 + dice.below(8);
            let stop = |state: &Value| {
                ids.extend(state["decision"]["id"].as_u64());
                left -= usize::from(!state["decision"].is_null());
                left == 0
            };
            if host.play(&players, round, stop).await["result"].is_null() {
                host.ask(&players[0], "undo", json!({ "to": dice.pick(&["decision", "action", "turn"]) })).await;
                undone += 1;
            }
        }
        assert!(undone > 0 && ids.is_sorted_by(|a, b| a < b), "{ids:?}");
        host.post(&players[0], "concede", json!({})).await;
        let before = host.state(&players[0]).await;
        host.restart();
        assert_eq!(host.state(&players[0]).await, before);
        let (status, replayed) = host.replay(&players[0]).await;
        assert_eq!(status, 0, "{}", replayed["problem"]);
    }
}
