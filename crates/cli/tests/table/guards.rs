//! Limits, and refusals that leave the server well.

use serde_json::{Value, json};
use tokio::net::TcpStream;

use crate::client::{CLEAVERS, WALLS, http, until};
use crate::host::Host;

fn plan() -> Option<Value> {
    Some(json!({ "game": "netrunner", "seats": { "corp": { "deck": WALLS }, "runner": { "deck": CLEAVERS } } }))
}

fn refused((status, answer): (u16, Value), wanted: u16, cause: &str) {
    assert!(status == wanted && answer["error"].as_str().unwrap().contains(cause), "{status} {answer}");
}

#[tokio::test]
async fn a_large_or_deep_body_is_refused() {
    let host = Host::start(&[]);
    refused(host.call("/api/games", "", Some(json!({ "game": "x".repeat(65 << 10) }))).await, 413, "64 KiB");
    let deep = http().post(format!("{}/api/rules/netrunner/decks", host.address)).body("[".repeat(60_000));
    assert_eq!(deep.send().await.unwrap().status(), 400);
    assert_eq!(host.call("/healthz", "", None).await.0, 200);
}

#[tokio::test]
async fn each_address_has_its_own_rate_and_only_a_proxy_can_name_it() {
    for (flags, other_is_served) in [(&["--max-rate", "1"][..], false), (&["--max-rate", "1", "--behind-proxy"], true)]
    {
        let host = Host::start(flags);
        let from = async |address: &str| {
            let request = http().get(format!("{}/healthz", host.address)).header("x-forwarded-for", address);
            request.send().await.unwrap()
        };
        let refusal = until(async || Some(from("192.0.2.1").await).filter(|it| it.status() == 429)).await;
        assert!(
            refusal.headers().contains_key("retry-after")
                && refusal.text().await.unwrap().contains("1 requests a second")
        );
        let mut served = 0;
        for _ in 0..8 {
            served += usize::from(from("192.0.2.1, 192.0.2.2").await.status() == 200);
        }
        assert_eq!(served == 8, other_is_served);
    }
}

#[tokio::test]
async fn games_are_limited_in_all_and_for_each_address() {
    let host = Host::start(&["--max-games", "2", "--max-new-games", "4"]);
    let [corp, _] = host.pair(WALLS, CLEAVERS).await;
    host.pair(WALLS, CLEAVERS).await;
    refused(host.call("/api/games", "", plan()).await, 503, "at most 2 live games");
    host.ask(&corp, "concede", json!({})).await;
    host.pair(WALLS, CLEAVERS).await;
    refused(host.call("/api/games", "", plan()).await, 429, "4 games an hour");
}

#[tokio::test]
async fn connections_are_limited_and_sockets_count() {
    let host = Host::start(&["--max-connections", "3"]);
    let [corp, _] = host.pair(WALLS, CLEAVERS).await;
    let (mut socket, address) = (host.watch(&corp).await, host.address.replace("http://", ""));
    socket.next().await;
    let mut idle = Vec::new();
    let refusal = until(async || {
        idle.push(TcpStream::connect(&address).await.unwrap());
        Some(host.call("/healthz", "", None).await).filter(|answer| answer.0 != 200)
    });
    refused(refusal.await, 503, "no room");
    assert!(idle.len() <= 2);
    drop(idle);
    until(async || (host.call("/healthz", "", None).await.0 == 200).then_some(())).await;
}

#[tokio::test]
async fn other_sites_and_outside_callers_are_kept_out() {
    let host = Host::start(&[]);
    let foreign = http().post(format!("{}/api/games", host.address)).header("sec-fetch-site", "cross-site");
    assert_eq!(foreign.body(plan().unwrap().to_string()).send().await.unwrap().status(), 403);
    assert_eq!(host.call("/metrics", "", None).await.0, 200);
    refused(Host::start(&["--behind-proxy"]).call("/metrics", "", None).await, 403, "--open-metrics");
    assert_eq!(Host::start(&["--behind-proxy", "--open-metrics"]).call("/metrics", "", None).await.0, 200);
}

#[tokio::test]
async fn a_server_that_cannot_start_says_why() {
    let host = Host::start(&[]);
    std::fs::write(host.path("notes.txt"), "These are not games. ".repeat(100)).unwrap();
    let (taken, any) = (host.address.replace("http://", ""), "127.0.0.1:0");
    let nowhere = format!("postgres://me:hunter2@localhost/games?host={}", host.path("none").display());
    for (arguments, cause) in [
        (["--listen", &taken, "--db", "other.db"], "cannot listen"),
        (["--listen", any, "--db", "notes.txt"], "not a database"),
        (["--listen", any, "--db", &nowhere], "cannot open the PostgreSQL database"),
        (["--listen", any, "--card-images", "."], "no image here"),
    ] {
        let (status, printed) = host.command(&[&["serve"], &arguments[..]].concat());
        let printed = printed.as_str().unwrap();
        assert!(status == 2 && printed.contains(cause) && !printed.contains("hunter2"), "{printed}");
    }
    assert!(std::fs::read_to_string(host.path("notes.txt")).unwrap().starts_with("These are not games."));
}
