//! The table as Markdown.

use std::collections::BTreeSet;

use crate::rulebook::chapter;
use crate::table::{Example, Row, Status, Table};

/// The most tests that a row names.
const TESTS_NAMED: usize = 2;

const INTRODUCTION: &str = "\
# Rules coverage

Each numbered rule in chapters 1 to 10 of the Comprehensive Rules, with its code and tests, or the reason that
software has nothing to do for it. Do not edit this page: `cargo run -p rulebound-coverage -- --rules FILE` writes it,
and `--check` says whether it is current. FILE is the rulebook as a JSON list of objects with `number` and `examples`.

Code and tests are found by the rule numbers that they cite. The rest comes from
[the ledger](../crates/coverage/ledger.toml). Both the citations and the ledger are model-labelled. \"Tested\" means that
a test depends on the rule, not that it tries every clause.
";

const KEY: &str = "\
Code is under `crates/netrunner/src/`, unless another crate or a card is named. A test is given by its file and its
name: scenarios are in `scenarios/`, `cards/` and `tests/` under `crates/netrunner/`, and Rust tests have `.rs`.
";

const STATUSES: [(Status, &str); 5] = [
    (Status::Tested, "Implemented and tested"),
    (Status::Untested, "Implemented and untested"),
    (Status::Partly, "Partly implemented"),
    (Status::Missing, "Not implemented"),
    (Status::NothingToDo, "Nothing for software to do"),
];

pub fn write(table: &Table) -> String {
    let rows = table.rows.as_slice();
    let mut sections = vec![INTRODUCTION.to_owned(), totals(rows), gaps(rows), untested(rows)];
    sections.push(format!("## Rule by rule\n\n{KEY}"));
    sections.extend(rows.chunk_by(|one, next| chapter(one.number) == chapter(next.number)).map(chapter_table));
    sections.join("\n")
}

fn line(cells: &[&str]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

fn header(cells: &[&str]) -> String {
    format!("{}{}|\n", line(cells), "|---".repeat(cells.len()))
}

fn range(rows: &[Row]) -> String {
    match rows {
        [first, .., last] => format!("{}–{}", first.number, last.number),
        _ => rows.iter().map(|row| row.number).collect(),
    }
}

fn totals(rows: &[Row]) -> String {
    let mut text = format!("## Totals\n\n{}", header(&["Rules", "Count"]));
    for (status, label) in STATUSES {
        text += &line(&[label, &rows.iter().filter(|row| row.status() == status).count().to_string()]);
    }
    text += &line(&["All", &rows.len().to_string()]);
    let count =
        |test: fn(&&Example) -> bool| rows.iter().flat_map(|row| &row.examples).filter(test).count().to_string();
    text += &format!("\n{}", header(&["Worked examples", "Count"]));
    text += &line(&["With a scenario or a test", &count(|it| matches!(it, Example::Tested(_)))]);
    text +=
        &line(&["Playable, with no scenario", &count(|it| matches!(it, Example::Needs(cards) if cards.is_empty()))]);
    text += &line(&["Needing other cards", &count(|it| matches!(it, Example::Needs(cards) if !cards.is_empty()))]);
    text + &line(&["All", &count(|_| true)])
}

fn gaps(rows: &[Row]) -> String {
    if rows.iter().all(|row| row.gap.is_none()) {
        return "## Not implemented\n\nNone.\n".into();
    }
    let mut text = format!("## Not implemented\n\n{}", header(&["Rules", "What is lacking", "Cards that need it"]));
    let mut listed = BTreeSet::new();
    for gap in rows.iter().filter_map(|row| row.gap).filter(|gap| listed.insert(&gap.lacks)) {
        let rules = ranges(rows, |row| row.gap.is_some_and(|other| other.lacks == gap.lacks));
        text += &line(&[&format!("{rules}{}", if gap.partly { " (in part)" } else { "" }), &gap.lacks, &gap.cards]);
    }
    text
}

fn untested(rows: &[Row]) -> String {
    let rules = ranges(rows, |row| row.status() == Status::Untested);
    format!("## Implemented and untested\n\n{}.\n", if rules.is_empty() { "None" } else { &rules })
}

fn ranges(rows: &[Row], wanted: impl Fn(&Row) -> bool) -> String {
    let runs = rows.chunk_by(|one, next| wanted(one) == wanted(next));
    runs.filter(|run| wanted(&run[0])).map(range).collect::<Vec<_>>().join(", ")
}

fn chapter_table(rows: &[Row]) -> String {
    let number = chapter(rows[0].number).unwrap_or_default();
    let mut text = format!("### Chapter {number}\n\n{}", header(&["Rules", "Code", "Tests", "Examples"]));
    for run in rows.chunk_by(|one, next| one.examples.is_empty() && cells(one) == cells(next)) {
        let [code, tests, examples] = cells(&run[0]);
        text += &line(&[&range(run), &code, &tests, &examples]);
    }
    text
}

fn cells(row: &Row) -> [String; 3] {
    let files = || row.code.iter().map(|file| format!("`{}`", short_file(file))).collect::<Vec<_>>().join(", ");
    let (code, tests) = match row.status() {
        Status::NothingToDo => (format!("*{}*", row.reason.unwrap_or_default()), String::new()),
        Status::Missing => ("**not implemented**".to_owned(), String::new()),
        Status::Partly => (format!("**in part:** {}", files()), tests(row)),
        Status::Tested | Status::Untested => (files(), tests(row)),
    };
    [code, tests, row.examples.iter().map(example).collect::<Vec<_>>().join("<br>")]
}

fn tests(row: &Row) -> String {
    // Scenarios written for a rule come before those written for a card.
    let named = row.tests.iter().rev().take(TESTS_NAMED).map(|test| short_test(test)).collect::<Vec<_>>().join("; ");
    match row.tests.len() {
        0 => "**untested**".to_owned(),
        1..=TESTS_NAMED => named,
        count => format!("{named}; {} more", count - TESTS_NAMED),
    }
}

fn example(example: &Example) -> String {
    match example {
        Example::Tested(test) => short_test(test),
        Example::Needs(cards) if cards.is_empty() => "**no scenario**".to_owned(),
        Example::Needs(cards) => format!("needs {}", cards.join("; ")),
    }
}

fn short_file(file: &str) -> &str {
    let card = file.rsplit('/').next().filter(|name| name.ends_with(".card"));
    card.or(file.strip_prefix("netrunner/src/")).unwrap_or(file)
}

fn short_test(test: &str) -> String {
    let (file, name) = test.split_once('#').unwrap_or(("", test));
    let file = file.trim_end_matches("/scenarios.toml");
    let file = file.strip_prefix("netrunner/scenarios/").or(file.rsplit('/').next()).unwrap_or(file);
    format!("{}: {name}", file.trim_end_matches(".toml"))
}
