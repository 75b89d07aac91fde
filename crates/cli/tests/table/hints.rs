//! Levels of bot, and hints.

use serde_json::json;

use crate::client::{AGENDAS, CLEAVERS, Player, fresh_request, labels, until};
use crate::host::Host;

#[tokio::test]
async fn a_hint_is_an_option_of_the_open_decision_and_changes_nothing() {
    let host = Host::start(&[]);
    let corp = json!({ "deck": AGENDAS, "passes": host.default_passes("corp").await });
    let made = host.make(json!({ "seats": { "corp": corp, "runner": { "deck": CLEAVERS, "bot": "random" } } })).await;
    let player = Player::of(&made, "corp");
    for _ in 0..4 {
        let state = until(async || Some(host.state(&player).await).filter(|it| !it["decision"].is_null())).await;
        let (status, hint) = host.get(&player, "/hint").await;
        assert_eq!((status, &hint["decision"]), (200, &state["decision"]["id"]), "{hint}");
        assert!(hint["option"].as_u64().unwrap() < labels(&state).len() as u64);
        assert_eq!((host.get(&player, "/hint").await.1, host.state(&player).await), (hint.clone(), state));
        let body = json!({ "decision": hint["decision"], "option": hint["option"], "request": fresh_request() });
        host.ask(&player, "moves", body).await;
    }
}

#[tokio::test]
async fn there_are_no_hints_against_a_person_or_for_a_spectator() {
    let host = Host::start(&[]);
    let [corp, _] = host.begun(AGENDAS, CLEAVERS).await;
    let watcher = corp.with_token(&host.ask(&corp, "spectators", json!({})).await["token"]);
    assert_eq!((host.get(&corp, "/hint").await.0, host.get(&watcher, "/hint").await.0), (403, 403));
}

#[tokio::test]
async fn every_level_can_be_seated_and_moves() {
    let host = Host::start(&[]);
    let (_, catalogue) = host.call("/api/rules/netrunner", "", None).await;
    assert_eq!(catalogue["levels"].as_array().unwrap().len(), 3);
    for level in catalogue["levels"].as_array().unwrap() {
        let seats = json!({ "corp": { "deck": "gateway-corp", "bot": level["bot"] }, "runner": { "deck": CLEAVERS } });
        let player = Player::of(&host.make(json!({ "seats": seats })).await, "runner");
        let state = until(async || Some(host.state(&player).await).filter(|it| !it["decision"].is_null())).await;
        assert_eq!(state["view"]["prompt"]["question"], "mulligan");
    }
}
