//! After the game.

use serde_json::{Value, json};

use crate::client::{Player, labels, log};
use crate::host::Host;

async fn finished(host: &Host) -> [Player; 2] {
    let [corp, runner] = host.approaching().await;
    for route in ["/review", "/review/0", "/review/3/scenario"] {
        assert_eq!(host.get(&corp, route).await.0, 403);
    }
    assert_eq!(host.post(&corp, "review/0/games", json!({ "seats": {} })).await.0, 403);
    host.choose(&corp, &["Rez"]).await;
    host.choose(&runner, &["Use Cleaver"]).await;
    host.ask(&runner, "undo", json!({})).await;
    host.ask(&corp, "concede", json!({})).await;
    [corp, runner]
}

fn point(review: &Value, label: &str) -> usize {
    let mut points = review["points"].as_array().unwrap().iter();
    points.position(|point| point["label"].as_str().unwrap().starts_with(label)).unwrap_or_else(|| panic!("{review}"))
}

#[tokio::test]
async fn a_game_is_stepped_through_as_either_seat_or_with_all_shown() {
    let host = Host::start(&[]);
    let [corp, _] = finished(&host).await;
    for (reader, sees_ice, sees_grip) in [("corp", true, 0), ("runner", false, 4), ("all", true, 4)] {
        let (_, review) = host.get(&corp, &format!("/review?as={reader}")).await;
        let installs: Vec<_> = log(&review).into_iter().filter(|line| line.starts_with("The Corp installs")).collect();
        assert_eq!((installs.len(), installs[0].contains("Palisade")), (1, sees_ice));
        assert!(!log(&review).iter().any(|line| line.contains("uses Cleaver") || line.contains("takes back")));
        assert_eq!(review["points"].as_array().unwrap().last().unwrap()["lines"], log(&review).len());

        let (_, board) =
            host.get(&corp, &format!("/review/{}?as={reader}", point(&review, "The Runner approaches"))).await;
        let view = &board["view"];
        assert_eq!(
            (&view["run"]["phase"], view["servers"][0]["ice"][0]["id"].is_string()),
            (&json!("approach"), sees_ice)
        );
        assert_eq!(view["runner"]["hand"]["known"].as_array().unwrap().len(), sees_grip);
        assert_eq!(view["corp"]["deck"]["known"] != json!([]), reader == "all");
    }
    assert_eq!((host.get(&corp, "/review/999").await.0, host.get(&corp, "/review?as=judge").await.0), (404, 422));
}

#[tokio::test]
async fn an_exported_position_can_be_given_steps_and_judged() {
    let host = Host::start(&[]);
    let [corp, _] = finished(&host).await;
    let at = point(&host.get(&corp, "/review").await.1, "The Runner runs");
    let (_, text) = host.get(&corp, &format!("/review/{at}/scenario")).await;
    let text = text.as_str().unwrap();
    assert!(text.contains("#   The Runner runs HQ."), "{text}");
    let steps =
        r#"= 2", "runner run hq", "corp rez Palisade", "runner break Cleaver", "expect run.successful = true","#;
    assert!(text.contains("= 2\","), "{text}");
    std::fs::write(host.path("position.toml"), text.replace("= 2\",", steps)).unwrap();
    let (status, verdict) = host.command(&["judge", "position.toml"]);
    assert_eq!(status, 0, "{verdict}");
}

#[tokio::test]
async fn a_new_game_goes_on_from_the_middle_of_a_run() {
    let mut host = Host::start(&[]);
    let [old, _] = finished(&host).await;
    let at = point(&host.get(&old, "/review").await.1, "The Runner approaches");
    let seats = json!({ "seats": { "corp": {}, "runner": { "open": true } } });
    let made = host.ask(&old, &format!("review/{at}/games"), seats).await;
    let corp = Player::of(&made, "corp");
    host.restart();
    let joined = host
        .ask(&corp, "join", json!({ "seat": "runner", "invite": made["invites"]["runner"], "passes": ["idle"] }))
        .await;
    let state = host.state(&corp).await;
    assert!(labels(&state)[1].starts_with("Rez Palisade") && state["undo"] == json!([]), "{state}");
    assert_eq!(host.get(&corp.with_token(&old.token.as_str().into()), "").await.0, 403);

    host.play(&[corp.clone(), corp.with_token(&joined["token"])], 2, |state| state["view"]["turn"] == 9).await;
    host.post(&corp, "concede", json!({})).await;
    let (status, replayed) = host.replay(&corp).await;
    assert_eq!(status, 0, "{}", replayed["problem"]);
    assert_eq!(host.state(&old).await["result"]["winners"], json!(["runner"]));
}

#[tokio::test]
async fn a_game_can_go_on_from_every_point_but_its_end() {
    let host = Host::start(&[]);
    let players = host.pair("starter-corp", "starter-runner").await;
    host.play(&players, 3, |_| false).await;
    let points = host.get(&players[0], "/review").await.1["points"].as_array().unwrap().len();
    let seats = json!({ "seats": { "corp": {}, "runner": {} } });
    for at in (0..points - 1).step_by(points / 12) {
        let made = host.ask(&players[0], &format!("review/{at}/games"), seats.clone()).await;
        let (new, mut moves) = (["corp", "runner"].map(|seat| Player::of(&made, seat)), 0);
        host.play(&new, 4, |_| (moves += 1, moves > 12).1).await;
        host.post(&new[0], "concede", json!({})).await;
        let (status, replayed) = host.replay(&new[0]).await;
        assert_eq!(status, 0, "point {at}: {}", replayed["problem"]);
    }
    assert_eq!(host.post(&players[0], &format!("review/{}/games", points - 1), seats).await.0, 409);
}
