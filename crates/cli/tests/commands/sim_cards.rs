//! The figures for each card.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::desk::Desk;
use crate::sim::{GATEWAY_CORP, QUICK, count, figure, items};

fn card<'a>(report: &'a Value, title: &str) -> &'a Value {
    items(&report["cards"]).find(|card| card["title"] == title).unwrap()
}

#[test]
fn cards_are_followed_only_on_request_and_change_no_game() {
    let desk = Desk::new();
    let [plain, followed] =
        ["", "--card-stats"].map(|flag| desk.run(&format!("sim --games 6 --json {flag}"), 0).json());
    assert_eq!((items(&plain["cards"]).count(), items(&followed["cards"]).count()), (0, 22 + 21));
    assert_eq!(plain["digest"], followed["digest"]);
    let text = desk.run("sim --games 6 --card-stats", 0).stdout;
    for words in ["Cards of gateway-corp", "3 Hedge Fund", "3 Sure Gamble", "the top 5 cards", "by chance alone"] {
        assert!(text.contains(words), "{text}");
    }
}

/// How often a seat's log has each card drawn, and played or installed, by the card's id.
fn logged_uses(record: &Value, seat: &str) -> BTreeMap<String, [u64; 2]> {
    let mut uses = BTreeMap::<String, [u64; 2]>::new();
    let told = items(&record["entries"]).flat_map(|entry| items(&entry["told"]));
    let events = told.filter(|told| items(&told["to"]).any(|to| to == seat)).map(|told| &told["event"]);
    for event in events.filter(|event| event["side"] == seat && event["cards"].is_array()) {
        let (column, cards) = match event["kind"].as_str().unwrap() {
            "deal" | "mulligan" => {
                uses.clear();
                (0, usize::MAX)
            }
            "draw" => (0, usize::MAX),
            "play" | "install" => (1, 1),
            _ => continue,
        };
        for id in items(&event["cards"]).take(cards) {
            uses.entry(id.as_str().unwrap().to_owned()).or_default()[column] += 1;
        }
    }
    uses
}

#[test]
fn draws_and_plays_are_those_of_the_logs() {
    let desk = Desk::new();
    let report = desk.run("sim --games 8 --card-stats --records games --json", 0).json();
    let catalogue = desk.run("cards --pool gateway --json", 0).json();
    let record = |game| serde_json::from_str::<Value>(&desk.read(&format!("games/game-{game:06}.json"))).unwrap();
    for seat in ["corp", "runner"] {
        let games: Vec<_> = (0..8).map(|game| logged_uses(&record(game), seat)).collect();
        for card in items(&report["cards"]).filter(|card| card["seat"] == seat) {
            let id = items(&catalogue).find(|known| known["title"] == card["title"]).unwrap()["id"].as_str().unwrap();
            for (column, name) in ["drawn", "played"].into_iter().enumerate() {
                let times = games.iter().filter_map(|uses| uses.get(id)).map(|uses| uses[column]);
                assert_eq!(count(card, &format!("/times_{name}")), times.clone().sum::<u64>(), "{card}");
                assert_eq!(count(card, &format!("/{name}/count")), times.filter(|&times| times > 0).count() as u64);
            }
            assert_eq!(count(card, "/won_with/count") + count(card, "/won_without/count"), report["wins"][seat]);
            assert_eq!(count(card, "/won_with/games") + count(card, "/won_without/games"), 8);
        }
    }
    assert!(count(card(&report, "Sure Gamble"), "/times_played") > 4);
}

#[test]
fn the_early_draws_do_not_depend_on_the_length_of_the_game() {
    let desk = Desk::new();
    let report = |more: &str| desk.run(&format!("sim {QUICK} --games 300 --card-stats --json {more}"), 0).json();
    let early = |report: &Value| Vec::from_iter(items(&report["cards"]).map(|card| count(card, "/won_with/games")));
    // The first two moves are the mulligans.
    let (whole, cut_short) = (report(""), report("--move-limit 2"));
    assert_eq!(early(&whole), early(&cut_short));
    // One of three copies is among 10 of 44 cards in 54.8% of deals.
    assert!((140..190).contains(&count(card(&whole, "Hedge Fund"), "/won_with/games")));
    assert!(early(&report("--move-limit 2 --early 200")).iter().all(|&games| games == 300));
    let hands = report("--move-limit 2 --early 0");
    assert_eq!(card(&hands, "Sure Gamble")["won_with"]["games"], card(&hands, "Sure Gamble")["drawn"]["count"]);
}

#[test]
fn a_card_that_wins_games_stands_out() {
    let desk = Desk::new();
    let source = "card coup {\n title \"Coup\"\n type operation\n faction neutral_corp\n cost 0\n influence 0\n\
                  play { damage 20 net }\n}\n";
    desk.write("cards/coup.card", source);
    desk.write("coup.txt", format!("{GATEWAY_CORP}1 Coup\n"));
    let report =
        desk.run("sim --cards cards --corp coup.txt --corp-bot random --games 80 --card-stats --json", 0).json();
    assert!(figure(card(&report, "Coup"), "/difference/low") > 0.2, "{}", card(&report, "Coup"));
}

#[test]
fn a_random_deck_s_cards_are_counted_in_the_games_that_had_them() {
    let report = Desk::new().run(&format!("sim {QUICK} --corp random --games 20 --card-stats --json"), 0).json();
    let games =
        |seat| items(&report["cards"]).filter(move |card| card["seat"] == seat).map(|card| count(card, "/drawn/games"));
    assert!(games("corp").any(|games| games < 20) && games("runner").all(|games| games == 20));
}
