//! `sim merge`, and what makes it possible: a report that follows from the games alone.

use serde_json::{Value, json};

use crate::desk::{Desk, WINDFALL};
use crate::sim::{GATEWAY_CORP, QUICK, count, items};

/// A run of each kind.
pub fn studies() -> [String; 4] {
    [
        format!("sim {QUICK} --corp random"),
        format!("sim gauntlet gateway-corp starter-corp gateway-runner {QUICK}"),
        format!("sim ab gateway-corp starter-corp --against gateway-runner random {QUICK}"),
        "sim --game dune --factions random --rules basic --bot random".to_owned(),
    ]
}

pub fn outputs(name: &str) -> String {
    format!("--save {name}.json --csv {name}.csv --html {name}.html")
}

#[track_caller]
pub fn assert_same_outputs(desk: &Desk, one: &str, other: &str) {
    for extension in ["json", "csv", "html"] {
        assert!(desk.read(&format!("{one}.{extension}")) == desk.read(&format!("{other}.{extension}")), "{extension}");
    }
}

#[test]
fn parts_merge_to_the_same_bytes_as_the_whole_in_any_order_and_on_any_threads() {
    for study in studies() {
        let desk = Desk::new();
        desk.run(&format!("{study} --games 12 --threads 1 {}", outputs("whole")), 0);
        for (name, first, games) in [("a", 0, 5), ("b", 5, 1), ("c", 6, 6)] {
            desk.run(&format!("{study} --first {first} --games {games} --threads 3 --save {name}.json"), 0);
        }
        let run = desk.run(&format!("sim merge c.json a.json b.json --json {}", outputs("merged")), 0);
        assert_eq!((run.stdout, run.stderr), (desk.read("whole.json"), String::new()));
        assert_same_outputs(&desk, "merged", "whole");
    }
}

#[test]
fn a_gap_is_named_and_can_be_filled_later() {
    let desk = Desk::new();
    let part = |first, games| desk.run(&format!("sim {QUICK} --first {first} --games {games} --json"), 0).stdout;
    for (name, first, games) in [("a", 0, 3), ("b", 3, 4), ("c", 7, 2)] {
        desk.write(name, part(first, games));
    }
    let run = desk.run("sim merge a c --save all", 0);
    assert!(
        run.stdout.contains("Missing: games 3 to 6.") && run.stderr.contains("--first 3 --games 4"),
        "{}",
        run.stderr
    );
    desk.run("sim merge all b --save all", 0);
    assert_eq!(desk.read("all"), part(0, 9));
}

#[test]
fn reports_of_other_games_are_refused() {
    let desk = Desk::new();
    desk.write("other.txt", GATEWAY_CORP.replace("2 Tithe", "2 Ping"));
    desk.run("sim --games 3 --save a.json", 0);
    let others = [
        ("sim --first 3 --seed 1", "different seeds: 0, and 1"),
        ("sim --first 3 --runner-bot random", "different bots: heuristic, and heuristic against random"),
        ("sim --first 3 --corp other.txt", "different decks: gateway-corp and other differ in Ping"),
        ("sim --first 3 --move-limit 9", "different move limits"),
        ("sim --first 3 --game dune --move-limit 9", "different games: netrunner, and dune"),
        ("sim gauntlet gateway-corp gateway-runner --first 3", "a match, and a gauntlet"),
        ("sim --first 1", "both hold games 1 to 2"),
    ];
    for (line, words) in others {
        desk.write("b.json", desk.run(&format!("{line} --games 2 --json"), 0).stdout);
        desk.refuses("sim merge a.json b.json", "cannot merge a.json and b.json: ");
        desk.refuses("sim merge a.json b.json", words);
    }
    for (name, rules) in [("basic.json", "basic"), ("advanced.json", "advanced")] {
        desk.run(&format!("sim --game dune --rules {rules} --games 1 --move-limit 0 --save {name}"), 0);
    }
    desk.refuses("sim merge basic.json advanced.json", "different settings for rules: basic, and advanced");
    desk.run("sim --first 9 --games 1 --save far.json", 0);
    desk.refuses("sim merge far.json a.json b.json", "a.json and b.json: both hold");
}

#[test]
fn a_list_is_known_by_its_cards_and_not_by_its_name() {
    let desk = Desk::new();
    for name in ["one.txt", "two.txt"] {
        desk.write(name, format!("{GATEWAY_CORP}1 Windfall\n"));
    }
    desk.write("cards/windfall.card", WINDFALL);
    desk.run("sim --cards cards --corp one.txt --games 1 --save a.json", 0);
    desk.run("sim --cards cards --corp two.txt --games 1 --first 1 --save b.json", 0);
    assert!(desk.run("sim merge b.json a.json", 0).stdout.starts_with("one against gateway-runner"));
    desk.write("cards/windfall.card", WINDFALL.replace("12", "11"));
    desk.run("sim --cards cards --corp one.txt --games 1 --first 2 --save c.json", 0);
    desk.refuses("sim merge a.json c.json", "are not written alike");
}

#[test]
fn card_figures_that_only_some_parts_have_are_dropped_with_a_warning() {
    let desk = Desk::new();
    desk.write("a.json", desk.run("sim --games 2 --json", 0).stdout);
    desk.run("sim --games 2 --first 2 --save b.json", 0);
    let run = desk.run("sim merge a.json b.json --json", 0);
    assert!(run.stderr.contains("no card figures"), "{}", run.stderr);
    assert_eq!(run.stdout, desk.run("sim --games 4 --json", 0).stdout);
}

#[test]
fn one_range_of_a_run_is_not_saved_over_another() {
    let desk = Desk::new();
    desk.run("sim --games 2 --save run.json", 0);
    desk.refuses("sim --first 2 --games 2 --save run.json", "run.json: this holds games 0 to 1 of the same run");
    desk.run("sim --games 3 --save run.json", 0);
    assert_eq!(count(&desk.run("sim merge run.json --json", 0).json(), "/games"), 3);
}

#[test]
fn a_damaged_report_is_refused() {
    let desk = Desk::new();
    let report = desk.run(&format!("sim ab gateway-corp starter-corp {QUICK} --games 4 --card-stats --json"), 0).json();
    assert_eq!(items(&report["matchups"]).count(), 2);
    let edits: [(&str, Value, &str); 10] = [
        ("/format", json!(2), "has format 2"),
        ("/matchups/0/games", json!(u64::MAX), "do not add up"),
        ("/matchups/0/wins/corp", json!(9), "do not add up"),
        ("/matchups/0/card_counts/corp/Hedge Fund/early_wins", json!(9), "do not add up"),
        ("/matchups/1/digest", json!("0000000000000001"), "its digests"),
        ("/ranges/0/first", json!(u64::MAX), "its ranges"),
        ("/ranges/0/games", json!(5), "its ranges"),
        ("/ranges/0/digests", json!([]), "its ranges"),
        ("/plan/decks", json!([]), "its matchups"),
        ("/comparison/pairs_by_opponent/0/both", json!(u64::MAX), "its pairs"),
    ];
    for (place, value, words) in edits {
        let mut edited = report.clone();
        *edited.pointer_mut(place).unwrap() = value;
        desk.write("edited.json", edited.to_string());
        desk.refuses("sim merge edited.json", words);
    }
    desk.write("deck.txt", GATEWAY_CORP);
    desk.refuses("sim merge deck.txt", "deck.txt: this is not the JSON report of a simulation");
    desk.refuses("sim merge lost.json", "lost.json: ");
}
