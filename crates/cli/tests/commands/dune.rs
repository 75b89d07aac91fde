use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::desk::Desk;

const RECORD: &str = "games/game-000000.json";

fn record(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.read(name)).unwrap()
}

#[test]
fn both_rule_sets_pass_the_audit() {
    for (rules, bot) in [("basic", "heuristic"), ("advanced", "heuristic"), ("advanced", "random")] {
        let line = format!("sim --game dune --rules {rules} --bot {bot} --games 1 --audit --json");
        let report = Desk::new().run(&line, 0).json();
        assert_eq!((&report["faults"], &report["unfinished"]), (&json!(0), &json!(0)), "{report}");
        assert_eq!(report["wins"].as_object().unwrap().len(), 6);
        assert!(report["audit"]["secrecy"].as_u64() > Some(0) && report["decisions"].as_u64() > Some(50));
    }
}

#[test]
fn random_factions_pass_the_audit_with_both_bots() {
    for bot in ["heuristic", "random"] {
        let report = Desk::new()
            .run(&format!("sim --game dune --factions random --bot {bot} --games 10 --audit --responses --json"), 0)
            .json();
        assert_eq!((&report["faults"], &report["unfinished"]), (&json!(0), &json!(0)), "{report}");
        assert_eq!(report["wins"].as_object().unwrap().len(), 12);
        assert!(report["responses"].as_object().unwrap().values().any(|it| it["cancelled"] != 0), "{report}");
    }
}

#[test]
fn responses_are_counted_by_kind_only_when_that_is_asked_for() {
    let (desk, line) = (Desk::new(), "sim --game dune --factions choam,richese,fremen --bot random --games 10");
    let responses = desk.run(&format!("{line} --responses --json"), 0).json()["responses"].take();
    assert_eq!(responses.as_object().unwrap().len(), 57);
    assert_eq!(responses["voice"], json!({ "declared": 0, "cancelled": 0 }));
    let [declared, cancelled] =
        ["declared", "cancelled"].map(|count| responses["choamCharity"][count].as_u64().unwrap());
    assert!(cancelled > 0 && declared > cancelled, "{responses}");
    let text = desk.run(&format!("{line} --responses"), 0).stdout;
    assert!(text.contains(&format!("choamCharity: {cancelled} cancelled of {declared} declared")), "{text}");
    assert_eq!(desk.run(&format!("{line} --json"), 0).json().get("responses"), None);
}

#[test]
fn an_unsettled_house_rule_is_recorded_and_keeps_its_ability_from_being_cancelled() {
    let (desk, line) =
        (Desk::new(), "sim --game dune --factions richese,bene-gesserit --bot random --games 20 --responses --json");
    let cancelled =
        |more: &str| desk.run(&format!("{line} {more}"), 0).json()["responses"]["richeseAuction"]["cancelled"].as_u64();
    assert!(cancelled("") > Some(0));
    assert_eq!(cancelled("--unsettled cancelled_cache --records games"), Some(0));
    assert_eq!(record(&desk, RECORD)["setup"]["house"]["cancelled_cache"], "unsettled");
    assert!(desk.run(&format!("replay {RECORD} --as richese"), 0).stdout.contains("is up for auction"));
}

#[test]
fn people_are_given_wins_by_faction_and_by_reason() {
    let text = Desk::new().run("sim --game dune --factions guild,Fremen,atreides --games 8", 0).stdout;
    for words in ["atreides wins", "fremen wins", "guild wins", "games won", "\n  strongholds", "0 faults"] {
        assert!(text.contains(words) && !text.contains("emperor"), "{text}");
    }
}

#[test]
fn the_digest_follows_from_the_seed_alone() {
    let desk = Desk::new();
    let report = |more: &str| desk.run(&format!("sim --game dune --factions random --games 8 --json {more}"), 0).json();
    assert_eq!(report("--threads 1"), report("--threads 2"));
    assert_ne!(report("--seed 1")["digest"], report("")["digest"]);
}

#[test]
fn random_factions_come_in_every_number() {
    let desk = Desk::new();
    desk.run("sim --game dune --factions random --games 40 --move-limit 0 --records games", 0);
    let seats = |game| record(&desk, &format!("games/game-{game:06}.json"))["seats"].as_array().unwrap().len();
    assert_eq!((0..40).map(seats).collect::<BTreeSet<_>>(), (2..=6).collect());
    for seed in 0..4 {
        let text = desk.run(&format!("play --game dune --factions random --as guild --seed {seed}"), 0).stdout;
        assert!(text.starts_with("You play the guild."));
    }
}

#[test]
fn a_record_replays_as_its_own_game() {
    let desk = Desk::new();
    let report = desk.run("sim --game dune --games 1 --records games --json", 0).json();
    assert_eq!(record(&desk, RECORD)["setup"]["rules"], "advanced");
    let replay = desk.run(&format!("replay {RECORD} --json"), 0).json();
    assert_eq!((&replay["digest"], &replay["moves"]), (&report["digest"], &report["decisions"]));
    let fremen = desk.run(&format!("replay {RECORD} --game dune --as fremen"), 0).stdout;
    assert!(fremen.contains("\nfremen> ") && !fremen.contains("guild> "));
    desk.refuses(&format!("replay {RECORD} --game netrunner"), "a game of \"dune\", not of \"netrunner\"");
    desk.refuses(&format!("play --resume {RECORD} --game netrunner"), "a game of \"dune\"");
}

#[test]
fn the_records_of_every_release_replay() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/fixtures");
    for release in fs::read_dir(fixtures).unwrap() {
        let desk = Desk::new();
        desk.write("old.json", fs::read(release.unwrap().path().join("dune.json")).unwrap());
        assert_eq!(desk.run("replay old.json --json", 0).json()["finished"], true);
    }
}

#[test]
fn an_empty_hand_is_shown_in_words() {
    assert!(Desk::new().run("play --game dune --as fremen --seed 1", 0).stdout.contains("Hand: none."));
}

#[test]
fn a_game_saved_and_resumed_ends_like_one_played_straight_through() {
    let (desk, moves) = (Desk::new(), |count| "1\n".repeat(count));
    let start = "play --game dune --as emperor --rules basic --factions atreides,emperor,harkonnen --seed 4";
    let straight = desk.run_with_input(&format!("{start} --save straight.json"), moves(3000), 0);
    assert!(straight.stdout.contains("The game is over: a win for"));

    let first_half = desk.run_with_input(start, moves(3) + "card hajr\nsave halves.json\nquit\n", 0).stdout;
    assert!(first_half.contains("one more move") && first_half.ends_with("rulebound play --resume halves.json\n"));
    let second_half = desk.run_with_input("play --resume halves.json --json", moves(3000), 0);
    assert!(second_half.stderr.starts_with("You play the emperor."));
    assert_eq!(desk.read("halves.json"), desk.read("straight.json"));
    assert_eq!(second_half.json()["winners"], desk.run("replay straight.json --json", 0).json()["winners"]);
}

#[test]
fn bad_arguments_are_named() {
    let desk = Desk::new();
    for (line, words) in [
        ("sim --game chess", "netrunner, dune"),
        ("sim --game dune --rules expert", "basic, advanced"),
        ("sim --game dune --bot clever", "heuristic, random"),
        ("play --game dune --bot search", "its bots are heuristic, random"),
        ("sim --game dune --factions fremen", "two to six"),
        ("sim --game dune --factions fremen,sardaukar", "no faction `sardaukar`"),
        ("sim --game dune --unsettled everything", "no house rule `everything`"),
        ("sim --responses", "--responses is for --game dune"),
        ("sim --game dune --factions fremen,fremen", "named twice"),
        ("sim --game dune --corp gateway-corp", "--corp is for --game netrunner"),
        ("sim --game dune --runner-bot random", "--runner-bot is for --game netrunner"),
        ("sim --rules basic", "--rules is for --game dune"),
        ("sim --bot random", "--bot is for --game dune"),
        ("play --as fremen", "--as fremen is for --game dune"),
        ("play --game dune --pool standard", "--pool is for --game netrunner"),
        ("play --game dune --as corp", "no seat \"corp\""),
        ("play --game dune --as guild --factions fremen,emperor", "its seats are emperor, fremen"),
        ("play --resume game.json --rules basic", "cannot be used with"),
    ] {
        desk.refuses(line, words);
    }
}
