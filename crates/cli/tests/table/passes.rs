//! Standing passes, holding priority, reasons and the one-move break.

use serde_json::{Value, json};

use crate::client::{AGENDAS, CLEAVERS, Player, WALLS, labels, log};
use crate::host::Host;

#[tokio::test]
async fn without_standing_passes_the_corp_is_asked_whenever_it_has_a_facedown_card() {
    let host = Host::start(&[]);
    let [corp, runner] = host.pair(AGENDAS, CLEAVERS).await;
    host.choose(&corp, &["Keep"]).await;
    host.choose(&runner, &["Keep"]).await;
    host.choose(&corp, &["Install", "A new"]).await;
    assert_eq!(labels(&host.state(&corp).await), ["Pass"]);
}

#[tokio::test]
async fn with_the_defaults_each_action_is_one_move_and_scoring_comes_with_the_actions() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(AGENDAS, CLEAVERS).await;
    host.choose(&corp, &["Install", "A new", "Advance", "Advance", "Pass"]).await;
    // Each side now has something that it could use in every window.
    host.choose(&runner, &["Install Cleaver", "Gain 1", "Draw 1", "Gain 1"]).await;
    host.choose(&corp, &["Pass", "Advance", "Advance"]).await;
    let state = host.state(&corp).await;
    assert!(!labels(&state).contains(&"Pass") && labels(&state).contains(&"Gain 1 credit"), "{:?}", labels(&state));
    host.choose(&corp, &["Score", "Gain 1"]).await;
    assert_eq!(host.state(&runner).await["view"]["corp"]["points"], 2);
    host.ask(&runner, "concede", json!({})).await;
    assert_eq!(host.replay(&corp).await.0, 0);
}

#[tokio::test]
async fn an_action_waits_for_no_bot() {
    let host = Host::start(&[]);
    // With a facedown card, the Corp would be asked in every window.
    let [corp, _] = host.begun(AGENDAS, CLEAVERS).await;
    host.choose(&corp, &["Install", "A new", "Gain 1", "Gain 1", "Pass"]).await;
    host.ask(&corp, "concede", json!({})).await;
    let last = host.get(&corp, "/review").await.1["points"].as_array().unwrap().len() - 1;
    let seats = json!({ "corp": { "bot": "heuristic" }, "runner": { "passes": host.default_passes("runner").await } });
    let runner =
        Player::of(&host.ask(&corp, &format!("review/{last}/games"), json!({ "seats": seats })).await, "runner");
    let before = host.state(&runner).await["decision"]["id"].as_u64().unwrap();
    host.choose(&runner, &["Gain 1", "Draw 1", "Gain 1"]).await;
    assert_eq!(host.state(&runner).await["decision"]["id"], before + 3);
    let bot_moves = "SELECT count(*) FROM journal WHERE entry LIKE '%\"by\":\"bot\"%'";
    assert_eq!(sqlx::query_scalar::<_, i64>(bot_moves).fetch_one(&mut host.sqlite().await).await.unwrap(), 0);
}

#[tokio::test]
async fn holding_priority_stops_at_every_window_and_renews_the_other_s_decision() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(AGENDAS, CLEAVERS).await;
    host.choose(&corp, &["Install", "A new", "Gain 1", "Gain 1", "Pass"]).await;
    host.choose(&runner, &["Install Cleaver"]).await;
    host.ask(&corp, "passes", json!({ "hold": true })).await;
    host.choose(&runner, &["Gain 1"]).await;
    assert_eq!(
        (labels(&host.state(&corp).await), &host.state(&runner).await["decision"]),
        (vec!["Pass"], &Value::Null)
    );
    host.ask(&corp, "passes", json!({ "hold": false })).await;
    host.choose(&runner, &["Gain 1", "Gain 1"]).await;

    host.choose(&corp, &["Pass"]).await;
    let merged = host.state(&corp).await;
    host.ask(&runner, "passes", json!({ "hold": true })).await;
    assert_eq!(labels(&host.state(&corp).await), ["Pass"]);
    let stale = json!({ "decision": merged["decision"]["id"], "option": 0, "request": "stale" });
    assert_eq!(host.post(&corp, "moves", stale).await.0, 409);
}

#[tokio::test]
async fn what_is_not_allowed_is_explained_with_its_rule() {
    let host = Host::start(&[]);
    let [corp, _] = host.begun(AGENDAS, CLEAVERS).await;
    let reasons = async |player: &Player| {
        let (_, why) = host.get(player, "/why").await;
        why.as_array().unwrap().iter().map(|it| json!([it["label"], it["rule"]])).collect::<Value>()
    };
    host.choose(&corp, &["Install", "A new"]).await;
    assert_eq!(reasons(&corp).await, json!([["Score Offworld Office", "1.17.3a"], ["Purge virus counters", "1.16.1"]]));
    let [corp, _] = host.begun(WALLS, CLEAVERS).await;
    host.choose(&corp, &["Install", "HQ"]).await;
    assert!(reasons(&corp).await.as_array().unwrap().contains(&json!(["Rez Palisade", "6.4.3"])));
}

#[tokio::test]
async fn one_move_breaks_a_whole_piece_of_ice_and_one_undo_takes_it_back() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(WALLS, CLEAVERS).await;
    host.choose(&corp, &["Install Palisade", "A new remote", "Gain 1", "Gain 1"]).await;
    host.choose(&runner, &["Install Cleaver", "Gain 1", "Run Remote"]).await;
    host.choose(&corp, &["Rez"]).await;
    let decision = host.state(&runner).await["decision"].clone();
    assert_eq!(decision["shortcuts"][0]["label"], "Break all of Palisade with Cleaver (3 credits)");
    assert_eq!(
        host.post(&runner, "moves", json!({ "decision": decision["id"], "shortcut": 1, "request": "a" })).await.0,
        422
    );
    host.ask(&runner, "moves", json!({ "decision": decision["id"], "shortcut": 0, "request": "a" })).await;
    let state = host.state(&runner).await;
    assert!(log(&state).contains(&"The Runner passes Palisade."), "{:#?}", log(&state));
    assert_eq!((&state["view"]["runner"]["credits"], &state["undo"][0]["free"]), (&json!(0), &json!(true)));
    host.ask(&runner, "undo", json!({})).await;
    assert_eq!(host.state(&runner).await["decision"]["shortcuts"], decision["shortcuts"]);
}
