//! The JSON, CSV and HTML files.

use std::collections::BTreeMap;

use crate::desk::{Desk, WINDFALL};
use crate::sim::{GATEWAY_CORP, QUICK, figure};
use crate::sim_merge::{outputs, studies};

fn rows(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn every_output_says_that_the_results_are_bots() {
    for study in studies() {
        let desk = Desk::new();
        let text = desk.run(&format!("{study} --games 2 {}", outputs("report")), 0).stdout;
        for output in [text, desk.read("report.json"), desk.read("report.csv"), desk.read("report.html")] {
            assert!(output.contains("These are the results of bots (random), not of people."), "{output}");
        }
        assert!(rows(&desk.read("report.csv")).iter().all(|row| row["played_by"] == "bots (random)"));
    }
}

#[test]
fn the_csv_has_the_figures_of_the_json() {
    let desk = Desk::new();
    let report = desk.run(&format!("sim {QUICK} --games 30 --json --csv report.csv"), 0).json();
    let rows = rows(&desk.read("report.csv"));
    let of = |measure: &'static str| rows.iter().filter(move |row| row["measure"] == measure);
    for (measure, place) in [("win_rate", "/win_rates/corp"), ("card_won_with", "/cards/0/won_with")] {
        let row = of(measure).next().unwrap();
        for (column, key) in
            [("count", "count"), ("games", "games"), ("value", "rate"), ("low", "low"), ("high", "high")]
        {
            assert!((row[column].parse::<f64>().unwrap() - figure(&report, &format!("{place}/{key}"))).abs() < 1e-12);
        }
    }
    assert_eq!(of("ending_turn").map(|row| row["count"].parse::<u64>().unwrap()).sum::<u64>(), 30);
    assert_eq!(of("card_drawn").count(), 22 + 21);
}

#[test]
fn the_page_has_plots_and_needs_nothing_else() {
    for study in studies() {
        let desk = Desk::new();
        desk.run(&format!("{study} --games 6 --html report.html"), 0);
        let page = desk.read("report.html");
        for words in ["<!DOCTYPE html>", "<circle", "<rect", "prefers-color-scheme: dark"] {
            assert!(page.contains(words), "{study} lacks {words}");
        }
        for words in ["<script", "src=", "href=", "url(", "@import", "://", "NaN"] {
            assert!(!page.contains(words), "{study} has {words}");
        }
    }
}

#[test]
fn names_are_never_taken_for_markup_or_formulas() {
    let desk = Desk::new();
    desk.write("cards/windfall.card", WINDFALL.replace("\"Windfall\"", "\"@Wind <b>, & fall\""));
    desk.write("=1+1,x&y.txt", format!("{GATEWAY_CORP}3 @Wind <b>, & fall\n"));
    for study in ["sim --corp", "sim gauntlet gateway-runner", "sim ab gateway-corp"] {
        desk.run(&format!("{study} =1+1,x&y.txt --cards cards {QUICK} --games 2 {}", outputs("report")), 0);
        let (page, rows) = (desk.read("report.html"), rows(&desk.read("report.csv")));
        assert!(page.contains("@Wind &lt;b&gt;, &amp; fall") && !page.contains("<b>") && !page.contains("x&y"));
        assert!(rows.iter().any(|row| row["card"] == "'@Wind <b>, & fall" && row["deck"].contains("=1+1,x&y")));
        assert!(rows.iter().flat_map(BTreeMap::values).all(|cell| !cell.starts_with(['=', '@'])));
    }
}

#[test]
fn a_run_with_no_finished_game_has_a_report() {
    for study in studies() {
        let desk = Desk::new();
        let text = desk.run(&format!("{study} --games 1 --move-limit 0 {}", outputs("report")), 0).stdout;
        assert!(text.contains("unfinished") && !text.contains("NaN") && !desk.read("report.html").contains("NaN"));
        assert_eq!(desk.run("sim merge report.json --json", 0).stdout, desk.read("report.json"));
    }
}

#[test]
fn output_paths_are_checked_before_the_run() {
    let desk = Desk::new();
    desk.write("deck.txt", GATEWAY_CORP);
    desk.write("folder/file", "");
    let refusals = [
        ("--html lost/report.html", "lost/report.html: cannot write: there is no such folder"),
        ("--html lost/", "lost/: cannot write"),
        ("--csv folder", "folder: cannot write: this is not an ordinary file"),
        ("--save folder/file/report.json", "report.json: cannot write"),
        ("--csv report --html ./report", "given for two outputs"),
        ("--corp deck.txt --csv deck.txt", "deck.txt: this is one of the inputs"),
    ];
    for (flags, words) in refusals {
        desk.refuses(&format!("sim --games 1000000000 {flags}"), words);
    }
    assert_eq!(desk.path(".").read_dir().unwrap().count(), 2, "a check leaves nothing behind");
    desk.run("sim --games 1 --save run.json", 0);
    desk.refuses("sim merge run.json --html run.json", "one of the inputs");
}
