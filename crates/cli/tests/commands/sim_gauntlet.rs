//! `sim gauntlet`.

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::sim::{GATEWAY_CORP, GATEWAY_RUNNER, QUICK, count, figure, items};

fn names(report: &Value) -> Vec<&str> {
    items(&report["plan"]["decks"]).map(|deck| deck["name"].as_str().unwrap()).collect()
}

#[test]
fn every_corp_meets_every_runner_and_the_best_comes_first() {
    let desk = Desk::new();
    desk.write("corps/a-open.txt", "NBN: Reality Plus\n20 Offworld Office\n20 Hedge Fund\n");
    desk.write("corps/b-usual.txt", GATEWAY_CORP);
    let line = "sim gauntlet --corp corps --runner gateway-runner starter-runner --games 12 --seed 7";
    let report = desk.run(&format!("{line} --json"), 0).json();
    assert_eq!((count(&report, "/games"), items(&report["matchups"]).count()), (48, 4));
    assert_eq!((&report["ranking"][0]["deck"], &report["ranking"][1]["deck"]), (&json!("b-usual"), &json!("a-open")));
    for standing in items(&report["ranking"]) {
        let own = items(&report["matchups"])
            .filter(|it| it["deck"] == standing["deck"] || it["opponent"] == standing["deck"]);
        let wins: u64 =
            own.map(|matchup| count(matchup, &format!("/wins/{}", standing["seat"].as_str().unwrap()))).sum();
        assert_eq!((count(standing, "/win_rate/count"), count(standing, "/win_rate/games")), (wins, 24));
        assert!(figure(standing, "/win_rate/low") < figure(standing, "/win_rate/high"));
    }
    let alone = desk.run("sim --corp corps/b-usual.txt --runner starter-runner --games 12 --seed 10 --json", 0).json();
    assert_eq!((count(&report, "/matchups/3/seed"), &report["matchups"][3]["digest"]), (10, &alone["digest"]));

    let text = desk.run(line, 0).stdout;
    for words in ["2 Corp decks against 2 Runner decks", "Corp decks, best first", "win rate in each matchup", "bots"] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_folder_is_sorted_by_side_whatever_shape_its_lists_have() {
    let desk = Desk::new();
    let utf16: Vec<u8> = format!("\u{feff}{GATEWAY_RUNNER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("decks/wide.txt", utf16);
    desk.write("decks/api.json", r#"{"data":[{"name":"Mine","cards":{"30077":1,"30075":20,"30067":10}}]}"#);
    desk.write("decks/old/list", GATEWAY_CORP);
    desk.write("decks/new/list", GATEWAY_CORP);
    desk.write("decks/.git/config", "[core]");
    for decks in ["decks", "--corp decks --runner decks", "decks ./decks/wide.txt"] {
        let run = desk.run(&format!("sim gauntlet {decks} {QUICK} --games 1 --json"), 0);
        let [new, old] = ["new", "old"].map(|age| format!("decks{0}{age}{0}list", std::path::MAIN_SEPARATOR));
        assert_eq!(names(&run.json()), ["api", &new, &old, "wide"], "{}", run.stderr);
        assert_eq!(run.json()["plan"]["left_out"], json!([]));
    }
}

#[test]
fn a_file_that_gives_no_deck_is_named_with_its_cause() {
    let desk = Desk::new();
    desk.write("corps/good.txt", GATEWAY_CORP);
    desk.write("corps/runner.txt", GATEWAY_RUNNER);
    desk.write("corps/typo.txt", GATEWAY_CORP.replace("Hedge Fund", "Hedge Fnud"));
    let run =
        desk.run(&format!("sim gauntlet --corp corps --runner random {QUICK} --games 1 --html r.html --csv r.csv"), 0);
    for output in [run.stderr, run.stdout, desk.read("r.html"), desk.read("r.csv")] {
        for words in ["typo.txt:11: ", "Hedge Fund", "runner.txt: this is a Runner deck, given for the Corp"] {
            assert!(output.contains(words), "{output}");
        }
    }
    desk.refuses("sim gauntlet corps/typo.txt gateway-runner", "typo.txt:11: ");
    desk.refuses("sim gauntlet lost gateway-runner", "lost: no such file");
    desk.refuses("sim gauntlet corps/good.txt", "the gauntlet has no Runner deck");
    desk.refuses("sim gauntlet --corp corps", "DECKS");
}
