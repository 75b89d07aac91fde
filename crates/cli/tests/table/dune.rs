//! Dune over the routes.

use serde_json::{Value, json};

use crate::client::{Player, dice, fresh_request, labels, log, until};
use crate::host::Host;

const FACTIONS: [&str; 6] = ["atreides", "bene-gesserit", "emperor", "fremen", "guild", "harkonnen"];

/// The first `people` of the first `seats` factions are people, and the rest are bots.
pub async fn seat(host: &Host, rules: &str, seats: usize, people: usize, passes: &Value) -> Vec<Player> {
    let sitter = |place| if place < people { json!({ "passes": passes }) } else { json!({ "bot": "heuristic" }) };
    let seats: serde_json::Map<_, _> = (0..seats).map(|place| (FACTIONS[place].to_owned(), sitter(place))).collect();
    let made = host.make(json!({ "game": "dune", "rules": rules, "seats": seats })).await;
    FACTIONS[..people].iter().map(|seat| Player::of(&made, seat)).collect()
}

pub async fn all_passes(host: &Host) -> Value {
    let (_, catalogue) = host.call("/api/rules/dune", "", None).await;
    catalogue["passes"].as_array().unwrap().iter().map(|pass| pass["name"].clone()).collect()
}

/// Players answer in any order. A decision may close while one is thinking, since bots are asked with them.
pub async fn play(host: &Host, players: &[Player], mut done: impl FnMut(&Value) -> bool) -> Value {
    let mut dice = dice(6);
    loop {
        let player = &players[dice.below(players.len())];
        let state = host.state(player).await;
        if done(&state) || !state["result"].is_null() {
            return state;
        } else if !state["decision"].is_null() {
            let (decision, option) = (&state["decision"]["id"], dice.below(labels(&state).len()));
            let body = json!({ "decision": decision, "option": option, "request": fresh_request() });
            let (status, answer) = host.post(player, "moves", body).await;
            assert!(matches!(status, 200 | 409), "{status} {answer}");
        }
    }
}

#[tokio::test]
async fn a_whole_game_of_people_and_bots_survives_a_restart_and_its_record_replays() {
    let mut host = Host::start(&[]);
    let players = seat(&host, "advanced", 4, 2, &all_passes(&host).await).await;
    play(&host, &players, |state| state["stage"]["turn"] == 2).await;
    host.restart();
    let end = play(&host, &players, |_| false).await;
    assert!(end["result"]["finished"] == true && end["problem"].is_null(), "{}", end["result"]);
    assert!(end["log"].as_array().unwrap().iter().all(|line| line["kind"] != "notice"), "{:#?}", log(&end));
    let (status, replayed) = host.replay(&players[0]).await;
    assert_eq!((status, &replayed["winners"]), (0, &end["result"]["winners"]), "{}", replayed["problem"]);
}

#[tokio::test]
async fn a_game_of_the_expansions_keeps_its_house_rules_through_a_restart_and_a_replay() {
    let mut host = Host::start(&[]);
    let (person, bot) = (json!({ "passes": all_passes(&host).await }), json!({ "bot": "heuristic" }));
    let seats = json!({ "choam": person, "richese": person, "ixians": bot, "moritani": bot });
    let made = host.make(json!({ "game": "dune", "seats": seats, "unsettled": ["empty_cache"] })).await;
    let players = ["choam", "richese"].map(|seat| Player::of(&made, seat));
    play(&host, &players, |state| state["stage"]["turn"] == 2).await;
    host.restart();
    let state = play(&host, &players, |state| state["stage"]["turn"] == 3).await;
    assert_eq!(state["settings"], json!({ "rules": "advanced", "unsettled": ["empty_cache"] }));
    assert_eq!(state["view"]["expansion"]["house"]["empty_cache"], "unsettled");
    for player in &players {
        if host.state(player).await["result"].is_null() {
            host.ask(player, "concede", json!({})).await;
        }
    }
    let (status, replayed) = host.replay(&players[0]).await;
    assert_eq!(status, 0, "{}", replayed["problem"]);
}

#[tokio::test]
async fn a_record_replays_whatever_the_order_of_answers_and_with_an_undo() {
    let host = Host::start(&[]);
    let players = seat(&host, "advanced", 2, 2, &json!([])).await;
    play(&host, &players, |state| state["stage"]["turn"] == 2).await;
    if host.ask(&players[0], "undo", json!({})).await["stored"] == true {
        host.post(&players[1], "consent", json!({ "allow": true })).await;
    }
    if play(&host, &players, |state| state["stage"]["turn"] == 5).await["result"].is_null() {
        host.ask(&players[0], "concede", json!({})).await;
    }
    let (_, record) = host.get(&players[0], "/record").await;
    assert_eq!(record["every_answer"], true);
    assert!(record["entries"].as_array().unwrap().iter().any(|entry| entry["kind"] == "undo"));
    let (status, replayed) = host.replay(&players[0]).await;
    assert_eq!(status, 0, "{}", replayed["problem"]);
}

#[tokio::test]
async fn each_seat_is_sent_only_its_own_secrets() {
    let host = Host::start(&[]);
    let mut players = seat(&host, "basic", 6, 6, &all_passes(&host).await).await;
    play(&host, &players, |state| state["view"]["phase"] == "bidding").await;
    players.push(players[0].with_token(&host.ask(&players[0], "spectators", json!({})).await["token"]));
    for (place, player) in players.iter().enumerate() {
        let state = host.state(player).await;
        let known = state["view"]["players"].as_array().unwrap().iter().filter(|it| !it["secrets"].is_null());
        assert_eq!(
            known.map(|it| it["faction"].as_str().unwrap()).collect::<Vec<_>>(),
            FACTIONS.get(place).copied().as_slice()
        );
        assert_eq!(state["settings"], json!({ "rules": "basic" }));
    }
}

#[tokio::test]
async fn standing_passes_spare_a_player_every_window_and_pause() {
    let host = Host::start(&[]);
    for (passes, stops) in [(json!([]), true), (all_passes(&host).await, false)] {
        let (players, mut stopped) = (seat(&host, "advanced", 6, 1, &passes).await, false);
        play(&host, &players, |state| {
            let decision = state["view"]["decision"].to_string();
            stopped |= decision.contains("respond") || decision.contains(r#""moment":"bidding""#);
            state["stage"]["turn"] == 2
        })
        .await;
        assert_eq!(stopped, stops);
    }
}

#[tokio::test]
async fn a_bot_takes_over_from_one_who_concedes_while_another_person_plays() {
    let host = Host::start(&[]);
    let players = seat(&host, "basic", 3, 2, &all_passes(&host).await).await;
    host.ask(&players[1], "concede", json!({})).await;
    let state = play(&host, &players[..1], |state| state["view"]["decision"]["kind"] == "bid").await;
    assert!(log(&state).contains(&"The Bene Gesserit concedes. A bot takes over the seat."));
    assert_eq!((&state["status"], &state["players"]["bene-gesserit"]["bot"]), (&json!("playing"), &json!("heuristic")));
    assert_eq!(host.post(&players[1], "undo", json!({})).await.0, 409);
    host.ask(&players[0], "concede", json!({})).await;
    assert_eq!(host.state(&players[0]).await["result"]["reason"], "concession");
}

#[tokio::test]
async fn a_new_game_goes_on_from_a_review_with_the_same_factions_only() {
    let host = Host::start(&[]);
    let made = host.make(json!({ "game": "dune", "rules": "basic", "seats": { "fremen": { "bot": "heuristic" }, "guild": { "bot": "heuristic" } } })).await;
    let watcher = Player { id: made["id"].as_str().unwrap().into(), token: made["spectator"].as_str().unwrap().into() };
    until(async || host.state(&watcher).await["result"].as_object().map(drop)).await;
    let (status, answer) =
        host.post(&watcher, "review/9/games", json!({ "seats": { "fremen": {}, "emperor": {} } })).await;
    assert!(status == 422 && answer["error"].as_str().unwrap().contains("fremen, guild"), "{answer}");
    let new =
        host.ask(&watcher, "review/9/games", json!({ "seats": { "fremen": {}, "guild": { "bot": "random" } } })).await;
    let player = Player::of(&new, "fremen");
    assert_eq!(host.state(&player).await["settings"]["rules"], "basic");
    if play(&host, std::slice::from_ref(&player), |state| state["stage"]["turn"] == 3).await["result"].is_null() {
        host.ask(&player, "concede", json!({})).await;
    }
    assert_eq!(host.replay(&player).await.0, 0);
}

#[tokio::test]
async fn a_bad_plan_names_its_cause() {
    let host = Host::start(&[]);
    for (plan, cause) in [
        (json!({ "seats": { "fremen": {} } }), "two to six"),
        (json!({ "seats": { "fremen": {}, "ecaz": {} }, "unsettled": ["all"] }), "no house rule `all`"),
        (json!({ "seats": { "fremen": {}, "ecaz": {} }, "unsettled": true }), "a list of house rules"),
        (json!({ "seats": { "fremen": {}, "corp": {} } }), "no faction `corp`"),
        (json!({ "seats": { "fremen": {}, "guild": {} }, "rules": 7 }), "advanced or basic"),
        (json!({ "seats": { "fremen": { "deck": "random" }, "guild": {} } }), "without decks"),
    ] {
        let mut plan = plan;
        plan["game"] = "dune".into();
        let (status, answer) = host.call("/api/games", "", Some(plan)).await;
        assert!(status == 422 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}
