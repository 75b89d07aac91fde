//! The routes that programs rely on.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::client::{CLEAVERS, Player, WALLS, http, labels, log, until};
use crate::host::Host;

#[tokio::test]
async fn with_no_arguments_it_serves_the_page_on_loopback_and_keeps_games_in_the_data_folder() {
    let host = Host::launch(Arc::new(tempfile::tempdir().unwrap()), Vec::new());
    assert!(host.address.starts_with("http://127.0.0.1:"));
    assert_eq!(host.call("/healthz", "", None).await.0, 200);
    let page = http().get(&host.address).send().await.unwrap();
    let policy = page.headers()["content-security-policy"].to_str().unwrap().to_owned();
    assert!(policy.contains("default-src 'none'") && !policy.contains("unsafe") && !policy.contains("http"));
    assert!(page.text().await.unwrap().contains("/page/main.js"));
    if cfg!(target_os = "linux") {
        assert!(host.path("data/rulebound/games.db").is_file());
    }
    assert_ne!(Host::launch(Arc::clone(&host.folder), Vec::new()).address, host.address);
}

#[tokio::test]
async fn a_whole_game_against_a_bot_leaves_a_record_that_replays() {
    let host = Host::start(&[]);
    let seats =
        json!({ "corp": { "deck": "gateway-corp" }, "runner": { "deck": "gateway-runner", "bot": "heuristic" } });
    let made = host.make(json!({ "seats": seats })).await;
    assert_eq!(made["tokens"].as_object().unwrap().len(), 1);
    let corp = Player::of(&made, "corp");
    assert_eq!(host.get(&corp, "/record").await.0, 403);
    let end = host.play(std::slice::from_ref(&corp), 1, |_| false).await;
    assert_eq!((&end["status"], &end["decision"]), (&json!("over"), &Value::Null));
    let (status, replayed) = host.replay(&corp).await;
    assert_eq!((status, &replayed["winners"]), (0, &end["result"]["winners"]), "{}", replayed["problem"]);
}

#[tokio::test]
async fn a_move_is_made_once_and_each_mistake_has_its_status() {
    let host = Host::start(&[]);
    let [corp, runner] = host.pair(WALLS, CLEAVERS).await;
    let id = host.state(&corp).await["decision"]["id"].clone();
    let body = |option: Value, request: &str| json!({ "decision": id, "option": option, "request": request });
    for (token, sent, status) in [
        ("", body(json!(1), "a"), 401),
        ("guess", body(json!(1), "a"), 403),
        ("guess", json!({}), 403),
        (&runner.token, body(json!(1), "a"), 409),
        (&corp.token, body(json!(2), "a"), 422),
        (&corp.token, body(json!(-1), "a"), 422),
        (&corp.token, body(json!("1"), "a"), 422),
        (&corp.token, json!({ "decision": id, "option": 1 }), 422),
        (&corp.token, json!({ "decision": 7, "option": 1, "request": "a" }), 409),
        (&corp.token, body(json!(0), "a"), 200),
        (&corp.token, body(json!(0), "a"), 200),
        (&corp.token, body(json!(1), "b"), 409),
    ] {
        let (got, answer) = host.post(&corp.with_token(&token.into()), "moves", sent.clone()).await;
        assert_eq!((got, answer["error"].is_string()), (status, status != 200), "{sent} {answer}");
    }
    let state = host.state(&runner).await;
    assert_eq!(log(&state).iter().filter(|line| line.contains("mulligan")).count(), 1);
    // One seat's request is not another's.
    host.ask(&runner, "moves", json!({ "decision": state["decision"]["id"], "option": 1, "request": "a" })).await;
    assert!(labels(&host.state(&corp).await).contains(&"Gain 1 credit"));
}

#[tokio::test]
async fn a_game_that_cannot_be_made_is_refused_with_the_cause() {
    let host = Host::start(&[]);
    std::fs::write(host.path("deck.txt"), WALLS).unwrap();
    let runner = json!({ "deck": "gateway-runner" });
    let with_corp = |corp: Value| json!({ "game": "netrunner", "seats": { "corp": corp, "runner": runner } });
    for (plan, cause) in [
        (json!({ "game": "chess", "seats": {} }), "no game \"chess\""),
        (json!({ "game": "netrunner" }), "seats"),
        (json!({ "game": "netrunner", "seats": { "runner": runner } }), "lacks `corp`"),
        (json!({ "game": "netrunner", "seats": { "judge": runner } }), "no seat \"judge\""),
        (with_corp(json!({})), "needs a `deck`"),
        (with_corp(json!({ "deck": "deck.txt" })), "neither a deck list"),
        (with_corp(json!({ "deck": "The Syndicate\n3 Hedge Fudn" })), "line 2: no playable card"),
        (with_corp(runner.clone()), "of the other side"),
        (with_corp(json!({ "deck": WALLS, "bot": "oracle" })), "no bot \"oracle\""),
        (with_corp(json!({ "deck": WALLS, "passes": ["always"] })), "no standing pass \"always\""),
        (with_corp(json!({ "deck": WALLS, "name": "n".repeat(41) })), "at most 40"),
    ] {
        let (status, answer) = host.call("/api/games", "", Some(plan)).await;
        assert!(status == 422 && answer["error"].as_str().unwrap().contains(cause), "{cause}: {status} {answer}");
    }
    for (path, status) in [
        ("/api/games/0123456789abcdef", 404),
        ("/api/games/%00", 404),
        ("/nowhere", 404),
        ("/page/..%2FCargo.toml", 404),
        ("/api/games/0123456789abcdef/moves", 405),
    ] {
        let (got, answer) = host.call(path, "token", None).await;
        assert_eq!((got, answer["error"].is_string()), (status, true), "{path}: {answer}");
    }
    let garbled =
        http().post(format!("{}/api/games", host.address)).body(b"{\"game\xff".to_vec()).send().await.unwrap();
    assert_eq!(garbled.status(), 400);
}

#[tokio::test]
async fn a_socket_pushes_each_change_with_only_the_new_lines() {
    let host = Host::start(&[]);
    let [corp, runner] = host.begun(WALLS, CLEAVERS).await;
    let mut socket = host.watch(&runner).await;
    let first = socket.next().await["state"].clone();
    assert_eq!(first, host.state(&runner).await);
    host.choose(&corp, &["Gain 1"]).await;
    let next = socket.next().await["state"].clone();
    assert_eq!((log(&next), &next["log_start"]), (vec!["The Corp gains 1 credit."], &json!(log(&first).len())));
    assert_eq!(next, host.get(&runner, &format!("?since={}", log(&first).len())).await.1);

    let mut stranger = host.watch(&runner.with_token(&"guess".into())).await;
    assert_eq!((&stranger.next().await["status"], stranger.next().await), (&json!(403), Value::Null));
}

#[tokio::test]
async fn two_bots_play_while_their_maker_watches() {
    let host = Host::start(&[]);
    let bot = json!({ "deck": "random", "bot": "heuristic" });
    let made = host.make(json!({ "seats": { "corp": bot, "runner": bot } })).await;
    let watcher = Player { id: made["id"].as_str().unwrap().into(), token: made["spectator"].as_str().unwrap().into() };
    until(async || host.state(&watcher).await["result"].as_object().map(drop)).await;
    assert_eq!(host.replay(&watcher).await.0, 0);
}

#[tokio::test]
async fn a_deck_is_reviewed_for_the_editor_and_a_host_s_own_card_files_are_shown() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    std::fs::create_dir_all(folder.path().join("own/translations")).unwrap();
    for (name, contents) in [
        (
            "own/a.jsonl",
            r#"{"id":"cleaver","title":"Cleaver","text":"<strong>Made</strong> up.","printings":[{"code":"30006"}]}"#,
        ),
        ("own/b.json", r#"{"data":[{"code":"30039","title":"Brân 1.0","text":"Also made up."}]}"#),
        ("own/translations/c.json", r#"[{"id":"cleaver","title":"Cleaver","text":"Erfunden."}]"#),
        ("own/30006.PNG", "first"),
        ("own/bran-1-0.jpg", "second"),
    ] {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    let host = Host::start_in(folder, "games.db", &["--card-data", "own", "--card-images", "own"]);
    let (_, catalogue) = host.call("/api/rules/netrunner", "", None).await;
    let card = |id: &str| catalogue["cards"].as_array().unwrap().iter().find(|card| card["id"] == id).unwrap();
    for (id, printed, image) in [("cleaver", "Made up.", "first"), ("bran_1_0", "Also made up.", "second")] {
        assert_eq!(card(id)["printed"], printed);
        assert_eq!(host.call(card(id)["image"].as_str().unwrap(), "", None).await, (200, image.into()));
    }
    assert_eq!(
        (&card("palisade")["image"], host.call("/images/netrunner/a.jsonl", "", None).await.0),
        (&Value::Null, 404)
    );

    let review =
        async |deck: &Value| host.call("/api/rules/netrunner/decks", "", Some(json!({ "deck": deck }))).await.1;
    assert_eq!(review(&catalogue["decks"][2]["list"]).await["legal"], true);
    let walls = review(&WALLS.into()).await;
    assert_eq!((&walls["legal"], &walls["ids"]), (&json!(false), &json!({ "palisade": 30 })));
}
