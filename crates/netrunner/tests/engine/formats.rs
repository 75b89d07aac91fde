//! Formats by date, and deck lists in every shape.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rulebound_cardlang::{Pool, Source};
use rulebound_netrunner::cards;
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::formats::{self, Published};
use serde_json::{Value, json};

use crate::support::{crate_path, files};

const FORMATS: [(&str, &str); 4] =
    [("system_gateway", "gateway"), ("startup", "startup"), ("standard", "standard"), ("eternal", "eternal")];

fn read(path: PathBuf) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn word(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn published(data: &std::path::Path) -> String {
    let row = |line: &str| {
        let card: Value = serde_json::from_str(line).unwrap();
        let printings: Vec<_> =
            items(&card["printings"]).map(|it| format!("{}:{}", word(&it["set"]), word(&it["code"]))).collect();
        format!("{}\t{}\t{}\n", word(&card["id"]), word(&card["title"]), printings.join(" "))
    };
    std::fs::read_to_string(data.join("cards.jsonl"))
        .unwrap()
        .lines()
        .map(row)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

fn list(theirs: &Value) -> Value {
    let by_card = |key: &str| {
        let groups = theirs[key].as_object()?.iter();
        let figures =
            groups.flat_map(|(figure, ids)| items(ids).map(move |id| (word(id), figure.parse::<u32>().unwrap())));
        Some(figures.collect::<BTreeMap<_, _>>())
    };
    let mut ours = json!({
        "name": theirs["name"],
        "banned": theirs["banned"],
        "banned_subtypes": theirs["subtypes"]["banned"],
        "restricted": theirs["restricted"],
        "points": by_card("points"),
        "point_limit": theirs["point_limit"],
        "extra_influence": by_card("universal_faction_cost"),
        "influence_penalty": by_card("global_penalty"),
        "most_large_agendas": theirs["max_3_point_agendas"],
    });
    ours.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    ours
}

fn calendar(data: &std::path::Path) -> String {
    let sets = read(data.join("card_sets.json"));
    let all_lists: Vec<_> = files(&data.join("restrictions"), "json").into_iter().map(read).collect();
    let (mut seasons, mut pools, mut lists) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (theirs, ours) in FORMATS {
        let all_pools = read(data.join(format!("card_pools/{theirs}.json")));
        for season in items(&read(data.join(format!("formats/{theirs}.json")))["snapshots"]) {
            let (from, pool_id, list_id) = (&season["date_start"], &season["card_pool_id"], &season["restriction_id"]);
            seasons.insert(format!(r#"{{"format":"{ours}","from":{from},"pool":{pool_id},"list":{list_id}}}"#));
            let pool = items(&all_pools).find(|pool| pool["id"] == *pool_id).unwrap();
            let is_in = |set: &&Value| {
                items(&pool["card_set_ids"]).any(|id| *id == set["id"])
                    || items(&pool["card_cycle_ids"]).any(|id| *id == set["card_cycle_id"])
            };
            pools.insert(format!(
                "{pool_id}:{}",
                items(&sets).filter(is_in).map(|set| set["id"].clone()).collect::<Value>()
            ));
            lists.extend(all_lists.iter().find(|it| it["id"] == *list_id).map(|it| format!("{list_id}:{}", list(it))));
        }
    }
    let [seasons, pools, lists] = [seasons, pools, lists].map(|lines| Vec::from_iter(lines).join(",\n"));
    format!("{{\"seasons\":[\n{seasons}\n],\"pools\":{{\n{pools}\n}},\"lists\":{{\n{lists}\n}}}}\n")
}

/// With `RULEBOUND_UPDATE` set, it writes them.
#[test]
fn the_formats_match_netrunnerdb() {
    let data = crate_path("../../../shared/netrunner/nrdb");
    if !data.is_dir() {
        return eprintln!("skipped: NetrunnerDB's data is not beside the checkout");
    }
    for (name, text) in [("formats/published.tsv", published(&data)), ("formats/calendar.json", calendar(&data))] {
        if std::env::var_os("RULEBOUND_UPDATE").is_some() {
            std::fs::write(crate_path(name), &text).unwrap();
        }
        assert!(std::fs::read_to_string(crate_path(name)).unwrap() == text, "{name} is out of date");
    }
}

/// The problems with rule 1.4.8 alone. A card that is not playable gets a blank stand-in.
fn problems(list: &str, format: Pool, date: &str) -> Vec<String> {
    let library = cards::library();
    let stand_in = |line: &str| {
        let card = Published::by_title(line.split_once(' ')?.1).filter(|card| library.by_id(card.id).is_none())?;
        let text = format!(
            "card {} {{ title \"{}\" type event faction neutral_runner cost 0 influence 0 }}",
            card.id, card.title
        );
        Some(Source { name: card.id.into(), text })
    };
    let library = cards::library_with(list.lines().skip(1).filter_map(stand_in).collect()).unwrap();
    let deck = Deck::parse("list", list.as_bytes(), &library, None).unwrap();
    let all = formats::check(&deck, &library, format, date.parse().unwrap()).problems;
    all.iter().filter_map(|problem| problem.strip_suffix(" (rule 1.4.8)")).map(str::to_owned).collect()
}

#[test]
fn the_pool_and_the_ban_list_are_those_of_the_date() {
    let offworld = "Haas-Bioroid: Precision Design\n3 Offworld Office";
    assert_eq!(problems(offworld, Pool::Standard, "2025-10-18"), [""; 0]);
    assert_eq!(
        problems(offworld, Pool::Standard, "2026-08-01"),
        ["Offworld Office is banned by Standard Balance Update 26.08"]
    );
    assert_eq!(problems(offworld, Pool::Gateway, "2026-08-01"), [""; 0]);
    assert_eq!(problems(offworld, Pool::Standard, "2020-01-01").len(), 2);
    assert_eq!(problems(offworld, Pool::Startup, "2015-01-01"), ["there was no startup format on 2015-01-01"]);
    let liberty = "Haas-Bioroid: Precision Design\n1 Lady Liberty";
    assert_eq!(problems(liberty, Pool::Standard, "2024-10-19"), [""; 0]);
    assert_eq!(
        problems(liberty, Pool::Standard, "2026-08-01"),
        ["Lady Liberty is not in the standard pool on 2026-08-01"]
    );
}

#[test]
fn each_form_of_list_is_applied() {
    let has = |list: &str, format, date, part: &str| {
        problems(list, format, date).iter().any(|problem| problem.contains(part))
    };
    let large = |copies| format!("NBN: Reality Plus\n{copies} Send a Message");
    assert!(
        has(&large(5), Pool::Startup, "2026-05-01", "5 agendas")
            && !has(&large(4), Pool::Startup, "2026-05-01", "agendas")
    );
    assert!(has(
        "NBN: Reality Plus\n1 Targeted Marketing",
        Pool::Standard,
        "2021-06-01",
        "Targeted Marketing is banned"
    ));
    let (one, two) = ("Zahya Sadeghi\n3 Employee Strike", "Zahya Sadeghi\n1 Employee Strike\n1 Levy AR Lab Access");
    assert!(
        has(two, Pool::Standard, "2018-01-01", "only one of") && !has(one, Pool::Standard, "2018-01-01", "only one of")
    );
    let pointed = "Zahya Sadeghi\n3 Account Siphon\n3 Temüjin Contract\n3 Rumor Mill\n3 Clone Chip\n3 Parasite";
    assert!(has(pointed, Pool::Eternal, "2026-08-01", "points, over the 7"));
    assert!(!has("Zahya Sadeghi\n3 Account Siphon", Pool::Eternal, "2026-08-01", "points"));
    assert!(has(
        "Zahya Sadeghi\n6 Temüjin Contract\n9 Rumor Mill",
        Pool::Standard,
        "2017-06-01",
        "influence, over a limit of 15"
    ));
    assert!(has("Zahya Sadeghi\n3 Leech\n15 Prepaid VoicePAD", Pool::Standard, "2016-03-01", "over a limit of 1"));
}

#[test]
fn a_list_reads_the_same_in_every_shape() {
    let library = cards::library();
    let read =
        |text: &str| Deck::parse("list", text.as_bytes(), &library, None).map(|deck| (deck.identity, deck.cards));
    let plain = read("Zahya Sadeghi\n3 Sure Gamble\n2 Carmen").unwrap();
    for text in [
        "## Mine\n\n[Zahya Sadeghi: Versatile Smuggler](https://example.org/30010) _(Set)_\n\n###Event (3)\n* 3x [Sure Gamble](https://example.org/1) _(Set)_ \n- 2x **Carmen** ●●●●● ●",
        "[b]Mine[/b]\n[url=https://example.org/30010]Zahya Sadeghi[/url] (Set)\n[B]Event (3)[/B]\n3x [url=x]Sure Gamble[/url] [i](Set)[/i]\n2x Carmen [color=#32CD32]●[/color]",
        // Two printings of Sure Gamble.
        r#"{"data":[{"name":"Mine","cards":{"30010":1,"01050":1,"30030":2,"30015":2,"30006":0}}]}"#,
        r#"{"data":{"attributes":{"identity_card_id":"zahya_sadeghi_versatile_smuggler","card_slots":{"zahya_sadeghi_versatile_smuggler":1,"sure_gamble":3,"carmen":2}}}}"#,
        "\n<?xml version='1.0'?><deck><section><card qty='1' id='a30010'/></section><card qty='3' id='b30030'>Pari sûr</card><card qty='2'>Carm&#101;n</card></deck>",
    ] {
        assert_eq!(read(text), Ok(plain.clone()), "{text}");
    }
    for (text, fault) in [
        ("{\"cards\": {\"30010\": 1,\n\"99999\": 2}}", "list:2: no playable card is called \"99999\""),
        ("{\"cards\": {\"30010\": 1,\n\"30030\": -2}}", "list:2: the count of Sure Gamble is not a whole number"),
        ("{\"data\": [{}, {}]}", "list:1: this holds 2 decks"),
        ("{\"cards\": {\n", "list:2: this is not valid JSON"),
        ("<deck>\n<card qty='two'>Carmen</card></deck>", "list:2: the count of Carmen is not"),
        ("<deck>\n<card>", "this is not valid XML"),
        ("Zahya Sadeghi\n* 3x [Sure Gambel](x)", "did you mean \"Sure Gamble\""),
        (
            "Zahya Sadeghi\n3 Account Siphon\n3 Carmen\n1 Yog.0 (Core)",
            "list:2: Account Siphon is a real card that is not playable yet, and nor is Yog.0",
        ),
        ("Zahya Sadeghi\n3 Acount Siphon", "did you mean \"Account Siphon\", which is not playable yet?"),
        (
            "Gabriel Santiago\n3 Carmen",
            "list:1: Gabriel Santiago: Consummate Professional is a real card that is not playable yet",
        ),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

fn assert_reads_as(deck: &Deck, expected: &Value, file: &str) {
    let report = json!(deck.check(&cards::library()));
    for key in ["identity", "counts", "cards", "influence", "agenda_points"] {
        assert!(expected.get(key).is_none_or(|it| *it == report[key]), "{file}: {key} is {}", report[key]);
    }
}

#[test]
fn exported_lists_read_as_expected() {
    let (folder, mut compared) = (crate_path("tests/engine/lists"), 0);
    for expected in read(folder.join("expected.json")).as_object().unwrap().values() {
        for file in items(&expected["files"]).chain(items(&expected["files_without_identity"])).map(word) {
            let given =
                items(&expected["files_without_identity"]).any(|it| it == file).then(|| word(&expected["identity"]));
            let deck = Deck::parse(file, &std::fs::read(folder.join(file)).unwrap(), &cards::library(), given);
            assert_reads_as(&deck.unwrap(), expected, file);
            compared += 1;
        }
    }
    assert!(compared >= 16, "{compared}");
}

#[test]
fn the_championship_decks_are_built_in_and_legal() {
    let all = read(crate_path("tests/engine/lists/worlds.json"));
    for (name, expected) in all.as_object().unwrap() {
        let deck = Deck::builtin(name, &cards::library()).unwrap();
        assert_reads_as(&deck, expected, name);
        assert_eq!(deck.check(&cards::library()).problems, [""; 0], "{name}");
    }
    assert_eq!(all.as_object().unwrap().len(), 6);
}
