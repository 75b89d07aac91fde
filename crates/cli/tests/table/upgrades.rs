//! What a release has stored, under a later one. `fixtures/` has a folder for each release, and none is ever edited.
//!
//! To add this release's: `RULEBOUND_KEEP_FIXTURE=FOLDER .ci/with-postgres cargo test --test table fixture`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::client::{CLEAVERS, Player, WALLS, labels, log};
use crate::databases::{postgres, run_on_postgres};
use crate::host::Host;
use crate::{dune, karama};

/// Makes the Corp's first install look like a move that the rules no longer offer.
const OUTDATE: &str = r#"UPDATE journal SET entry = replace(entry, '"do":"install"', '"do":"build"') WHERE entry LIKE '%"do":"install"%'"#;

fn releases() -> Vec<PathBuf> {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/table/fixtures").read_dir().unwrap();
    folders.map(|folder| folder.unwrap().path()).collect()
}

fn on_sqlite(file: &Path) -> Host {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(file, folder.path().join("games.db")).unwrap();
    Host::start_in(Arc::new(folder), "games.db", &[])
}

/// Stores a game at each stage, and returns what each token was last sent.
async fn fill(host: &Host) -> Value {
    let finished = host.begun("starter-corp", "starter-runner").await;
    host.choose(&finished[0], &["Gain 1"]).await;
    host.ask(&finished[0], "undo", json!({})).await;
    host.ask(&finished[1], "chat", json!({ "text": "Good luck" })).await;
    host.play(&finished, 1, |_| false).await;
    fs::write(host.path("record.json"), host.get(&finished[0], "/record").await.1.to_string()).unwrap();

    let in_mid_run = host.approaching().await;
    host.choose(&in_mid_run[0], &["Rez"]).await;
    let seats =
        json!({ "corp": { "deck": "gateway-corp", "bot": "heuristic" }, "runner": { "deck": "gateway-runner" } });
    let solo = [Player::of(&host.make(json!({ "seats": seats, "timer": 600 })).await, "runner")];
    host.play(&solo, 1, |state| state["view"]["turn"] == 4 && !state["decision"].is_null()).await;
    let seats = json!({ "corp": { "deck": WALLS }, "runner": { "open": true } });
    let waiting = [Player::of(&host.make(json!({ "seats": seats, "listed": true })).await, "corp")];

    let mut games = Vec::new();
    for players in [&finished[..], &in_mid_run, &solo, &waiting] {
        let mut seats = Vec::new();
        for player in players {
            let state = host.state(player).await;
            seats.push(json!({ "id": player.id, "token": player.token, "log": log(&state), "status": state["status"], "result": state["result"] }));
        }
        games.push(seats);
    }
    json!(games)
}

/// Every game must show all that it showed, and go on or be reviewed.
async fn opens_whole(host: &Host, games: &Value) {
    for seats in games.as_array().unwrap() {
        let mut players = Vec::new();
        for seat in seats.as_array().unwrap() {
            let player =
                Player { id: seat["id"].as_str().unwrap().into(), token: seat["token"].as_str().unwrap().into() };
            let (state, lines) = (host.state(&player).await, seat["log"].as_array().unwrap());
            assert_eq!(json!(log(&state)[..lines.len()]), seat["log"]);
            assert_eq!(
                (&state["status"], &state["result"], &state["problem"]),
                (&seat["status"], &seat["result"], &Value::Null)
            );
            players.push(player);
        }
        if seats[0]["status"] == "waiting" {
            let joined = host.ask(&players[0], "join", json!({ "seat": "runner", "deck": CLEAVERS })).await;
            players.push(players[0].with_token(&joined["token"]));
        }
        host.play(&players, 2, |state| state["view"]["turn"].as_u64() > Some(6)).await;
        host.post(&players[0], "concede", json!({})).await;
        assert_eq!(host.get(&players[0], "/review/0").await.0, 200);
        assert!(host.replay(&players[0]).await.1["log"].as_array().unwrap().len() > 10);
    }
}

fn expected(release: &Path, name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(release.join(name)).unwrap()).unwrap()
}

#[tokio::test]
async fn this_release_can_make_a_fixture() {
    let mut host = Host::start(&[]);
    let (games, keep) = (fill(&host).await, std::env::var_os("RULEBOUND_KEEP_FIXTURE").map(PathBuf::from));
    host.edit_and_restart(&format!("VACUUM INTO '{}'", host.path("copy.db").display())).await;
    opens_whole(&on_sqlite(&host.path("copy.db")), &games).await;

    let Some(folder) = keep else { return };
    let url = postgres().await.unwrap();
    let shared = fill(&Host::start_in(Arc::new(tempfile::tempdir().unwrap()), &url, &[])).await;
    let dump = std::process::Command::new("pg_dump").args(["--inserts", "--no-owner", &url]).output().unwrap();
    let dump = String::from_utf8(dump.stdout).unwrap();
    let sql: Vec<_> = dump.lines().filter(|line| !line.is_empty() && !line.starts_with(['\\', '-'])).collect();
    fs::create_dir_all(&folder).unwrap();
    fs::copy(host.path("copy.db"), folder.join("sqlite.db")).unwrap();
    fs::copy(host.path("record.json"), folder.join("record.json")).unwrap();
    for (name, text) in
        [("sqlite.json", games.to_string()), ("postgres.json", shared.to_string()), ("postgres.sql", sql.join("\n"))]
    {
        fs::write(folder.join(name), text + "\n").unwrap();
    }
}

#[tokio::test]
async fn every_release_s_database_and_record_open() {
    assert!(!releases().is_empty());
    for release in releases() {
        let (mut host, games) = (on_sqlite(&release.join("sqlite.db")), expected(&release, "sqlite.json"));
        opens_whole(&host, &games).await;
        let (_, replayed) = host.command(&["replay", release.join("record.json").to_str().unwrap(), "--as", "corp"]);
        let told = games[0][0]["log"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|line| replayed["log"].as_array().unwrap().contains(line));
        // All but the chat line and the notice of the undo.
        assert_eq!(told.count() + 2, games[0][0]["log"].as_array().unwrap().len());
        assert_eq!(replayed["winners"], games[0][0]["result"]["winners"]);

        // Its positions must load too, for the day when its moves no longer replay.
        host = on_sqlite(&release.join("sqlite.db"));
        assert!(host.edit_and_restart(OUTDATE).await > 0);
        opens_whole(&host, &games).await;

        if let Some(url) = postgres().await {
            run_on_postgres(&url, &fs::read_to_string(release.join("postgres.sql")).unwrap()).await;
            opens_whole(&Host::start_in(Arc::clone(&host.folder), &url, &[]), &expected(&release, "postgres.json"))
                .await;
        }
    }
}

#[tokio::test]
async fn a_game_in_mid_run_keeps_its_card_when_the_card_is_changed() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let write = |credits: u32| {
        let card = format!(
            "card toll {{ title \"Toll\" type ice faction neutral_corp cost 0 influence 0 strength 1 sub {{ gain {credits} credits }} }}"
        );
        fs::write(folder.path().join("toll.card"), card).unwrap();
    };
    write(7);
    let mut host = Host::start_in(Arc::clone(&folder), "games.db", &["--cards", "toll.card"]);
    let approach = async |host: &Host| {
        let [corp, runner] = host.begun("The Syndicate\n30 Toll", CLEAVERS).await;
        host.choose(&corp, &["Install Toll", "HQ", "Gain 1", "Gain 1"]).await;
        host.choose(&runner, &["Run HQ"]).await;
        [corp, runner]
    };
    let [corp, runner] = approach(&host).await;
    let before = host.state(&corp).await;
    write(2);
    host.restart();

    let after = host.state(&corp).await;
    assert!(["view", "log", "decision"].iter().all(|key| after[key] == before[key]));
    assert!(after["cards"][0]["text"].as_str().unwrap().contains("7 credits"), "{}", after["cards"]);
    assert_eq!(host.state(&runner).await["cards"], json!([]), "the Runner has not seen the card");
    let [new_corp, _] = approach(&host).await;
    for (corp, credits) in [(corp, 14), (new_corp, 9)] {
        host.choose(&corp, &["Rez"]).await;
        assert_eq!(host.state(&corp).await["view"]["corp"]["credits"], credits);
    }
}

#[tokio::test]
async fn a_game_in_mid_run_that_no_longer_replays_goes_on_from_the_start_of_the_run() {
    let other_amount = r#"UPDATE journal SET entry = replace(entry, '"amount":1,', '"amount":9,') WHERE entry LIKE '%gains 1 credit%'"#;
    for correction in [OUTDATE, other_amount] {
        let mut host = Host::start(&[]);
        let [corp, runner] = host.approaching().await;
        host.choose(&corp, &["Rez"]).await;
        let before = host.state(&runner).await;
        assert!(host.edit_and_restart(correction).await > 0);

        let after = host.state(&runner).await;
        let (notice, old) = (log(&after).pop().unwrap(), log(&before));
        assert!(
            log(&after).starts_with(&old) && notice.contains("goes on from the start of its current action"),
            "{notice}"
        );
        let view = &after["view"];
        assert_eq!(
            (&view["run"], &view["runner"]["clicks"], &view["rig"][0]["id"]),
            (&Value::Null, &json!(3), &json!("cleaver"))
        );
        assert_eq!((&view["corp"]["credits"], &view["servers"][0]["ice"][0]["id"]), (&json!(7), &Value::Null));
        assert!(
            labels(&after).contains(&"Run HQ") && after["decision"]["id"].as_u64() > before["decision"]["id"].as_u64()
        );

        host.choose(&runner, &["Run HQ"]).await;
        let resumed = host.state(&corp).await;
        host.restart();
        assert_eq!(host.state(&corp).await, resumed, "it is noticed only once");
        host.play(&[corp.clone(), runner], 1, |_| false).await;
        let (status, replayed) = host.replay(&corp).await;
        assert_eq!(status, 0, "{}", replayed["problem"]);
        assert!(replayed["log"].to_string().contains("rezzes Palisade"));
    }
}

#[tokio::test]
async fn other_wording_is_no_reason_to_go_back() {
    let mut host = Host::start(&[]);
    let [corp, _] = host.approaching().await;
    let before = host.state(&corp).await;
    assert!(
        host.edit_and_restart("UPDATE journal SET entry = replace(entry, 'gains 1 credit', 'takes a credit')").await
            > 0
    );
    let after = host.state(&corp).await;
    assert_eq!(
        (&after["view"], &after["decision"], log(&after).len()),
        (&before["view"], &before["decision"], log(&before).len())
    );
}

#[tokio::test]
async fn a_game_that_cannot_be_rebuilt_at_all_keeps_its_log_and_is_not_changed() {
    let mut host = Host::start(&[]);
    let [corp, _] = host.approaching().await;
    let before = host.state(&corp).await;
    host.edit_and_restart("UPDATE journal SET entry = replace(entry, 'end_run', 'halt_run')").await;
    let after = host.state(&corp).await;
    assert!(after["problem"].is_string() && after["view"].is_null() && after["log"] == before["log"], "{after}");
    assert_eq!(host.get(&corp, "/record").await.0, 403);
    host.edit_and_restart("UPDATE journal SET entry = replace(entry, 'halt_run', 'end_run')").await;
    assert_eq!(host.state(&corp).await, before);
}

#[tokio::test]
async fn a_database_from_a_later_release_is_refused() {
    let mut host = Host::start(&[]);
    host.kill();
    let later = "INSERT INTO _sqlx_migrations VALUES (999, 'later', '2030-01-01', TRUE, x'00', 0)";
    sqlx::query(later).execute(&mut host.sqlite().await).await.unwrap();
    let (status, printed) = host.command(&["serve", "--listen", "127.0.0.1:0", "--db", "games.db"]);
    assert!(status == 2 && printed.as_str().unwrap().contains("a later release"), "{printed}");
}

/// A game of Dune in its second turn, and one that was stopped between a Karama's cost and its effect.
async fn keep_dune(folder: &Path) {
    let mut host = Host::start(&[]);
    let players = dune::seat(&host, "advanced", 6, 1, &dune::all_passes(&host).await).await;
    dune::play(&host, &players, |state| state["stage"]["turn"] == 2 && !state["decision"].is_null()).await;
    let mut database = karama::Database::Sqlite(host.sqlite().await);
    let (payer, _) = karama::kill_between_commits(&mut host, &mut database).await;
    database.release_effects().await;
    let others = format!("NOT IN ('{}', '{}')", players[0].id, payer.player.id);
    let copy = folder.join("dune.db").display().to_string();
    host.edit_and_restart(&format!("DELETE FROM games WHERE id {others}; VACUUM INTO '{copy}'")).await;
    let mut games = Vec::new();
    for player in [&players[0], &payer.player] {
        games.push(json!({ "id": player.id, "token": player.token, "lines": log(&host.state(player).await).len() }));
    }
    fs::write(folder.join("dune.json"), format!("{}\n", json!(games))).unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn the_dune_fixture_of_each_release_goes_on_where_it_stood() {
    let (fresh, keep) = (tempfile::tempdir().unwrap(), std::env::var_os("RULEBOUND_KEEP_FIXTURE").map(PathBuf::from));
    let folder = keep.unwrap_or_else(|| fresh.path().to_owned());
    fs::create_dir_all(&folder).unwrap();
    keep_dune(&folder).await;
    for release in releases().into_iter().filter(|release| release.join("dune.db").exists()).chain([folder]) {
        let host = on_sqlite(&release.join("dune.db"));
        for game in expected(&release, "dune.json").as_array().unwrap() {
            let player =
                Player { id: game["id"].as_str().unwrap().into(), token: game["token"].as_str().unwrap().into() };
            let state = host.state(&player).await;
            assert!(state["problem"].is_null() && log(&state).len() as u64 >= game["lines"].as_u64().unwrap());
            assert!(state["log"].as_array().unwrap().iter().all(|line| line["kind"] != "notice"), "{:#?}", log(&state));
            host.ask(&player, "concede", json!({})).await;
            assert_eq!(host.replay(&player).await.0, 0);
        }
    }
}
