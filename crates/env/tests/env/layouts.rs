//! A layout is as its version promises and as the manual says.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs};

use rulebound_dune::Dune;
use rulebound_env::Encoded;
use rulebound_env::layout::{Codes, Column, Layout};
use rulebound_netrunner::Netrunner;
use sha2::{Digest, Sha256};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/observations.md");
const GENERATED: &str = "<!-- `RULEBOUND_UPDATE=1 cargo test -p rulebound-env` writes the rest of this page. -->\n";

fn all_codes(layout: &Layout) -> BTreeMap<&'static str, Codes> {
    let columns = layout.tables.iter().flat_map(|table| table.columns).chain(layout.option_columns());
    columns.filter_map(|column| column.codes).map(|codes| (codes.name, codes)).collect()
}

/// A hash of where each number lies, and of as many names of each kind of code as the version began with.
fn promise(layout: &Layout, names_at_first: &[(&str, usize)]) -> String {
    let place = |column: &Column| format!("{} {:?}\n", column.name, column.codes.map(|codes| codes.size));
    let mut text: String = layout.option_columns().map(place).collect();
    for table in layout.tables {
        writeln!(text, "{} {:?} {}", table.name, table.rows, table.columns.iter().map(place).collect::<String>())
            .unwrap();
    }
    for &(name, count) in names_at_first {
        writeln!(text, "{:?}", &(all_codes(layout)[name].names)()[..count]).unwrap();
    }
    format!("version {}: {}", layout.version, hex::encode(&Sha256::digest(text)[..8]))
}

/// If this fails, add the new name at the end of its list, or else raise the version.
#[test]
fn a_version_keeps_its_places_and_codes() {
    let netrunner = [
        ("card", 758),
        ("kind", 30),
        ("phase", 7),
        ("place", 7),
        ("question", 33),
        ("type", 10),
        ("window", 8),
        ("zone", 12),
    ];
    let dune = [("card", 23), ("faction", 6), ("leader", 30), ("location", 86), ("territory", 42), ("word", 157)];
    assert_eq!(
        [promise(Netrunner::LAYOUT, &netrunner), promise(Dune::LAYOUT, &dune)],
        ["version 1: 56628762ab55a5fe", "version 1: 712da4b85c6f0558"]
    );
}

#[test]
fn every_name_has_a_code_of_its_own() {
    for codes in [Netrunner::LAYOUT, Dune::LAYOUT].into_iter().flat_map(|layout| all_codes(layout).into_values()) {
        let mut names = (codes.names)();
        let count = names.len();
        names.sort();
        names.dedup();
        assert!(names.len() == count && count < codes.size as usize, "{}", codes.name);
    }
}

fn describe(title: &str, layout: &Layout) -> String {
    let mut page = format!("\n## {title}, version {}\n\n", layout.version);
    let features: Vec<_> = layout.option_columns().collect();
    writeln!(page, "An observation has {} numbers, and an option has {}.", layout.size(), features.len()).unwrap();
    let tables = layout.tables.iter().map(|it| (it.name, it.rows, it.meaning, it.columns.iter().collect()));
    let mut described: Vec<(&str, Vec<&Column>)> = Vec::new();
    for (name, rows, meaning, columns) in tables.chain([("option", &[][..], "The features of one option.", features)]) {
        let shape = if rows.is_empty() { String::new() } else { format!(" {rows:?}") };
        write!(page, "\n### `{name}`{shape}\n\n{meaning}").unwrap();
        let mut rest = &columns[..];
        let starts_alike = |earlier: &[&Column]| {
            earlier.iter().map(|it| it.name).eq(rest.iter().take(earlier.len()).map(|it| it.name))
        };
        if let Some((other, shared)) = described.iter().find(|(_, earlier)| earlier.len() > 2 && starts_alike(earlier))
        {
            rest = &rest[shared.len()..];
            write!(page, " It has the columns of `{other}`{}", if rest.is_empty() { "." } else { ", and then these." })
                .unwrap();
        }
        page.push_str(if rest.is_empty() { "\n" } else { "\n\n| column | codes | meaning |\n|---|---|---|\n" });
        for Column { name, meaning, codes } in rest {
            let codes = codes.map_or(String::new(), |codes| format!("{}, {} ", codes.name, codes.size));
            writeln!(page, "| `{name}` | {codes}| {meaning} |").unwrap();
        }
        described.push((name, columns));
    }
    page
}

#[test]
fn the_manual_has_every_column() {
    let manual = fs::read_to_string(MANUAL).unwrap().replace('\r', "");
    let (introduction, _) = manual.split_once(GENERATED).unwrap();
    let pages = [describe("Netrunner", Netrunner::LAYOUT), describe("Dune", Dune::LAYOUT)];
    let expected = format!("{introduction}{GENERATED}{}", pages.concat());
    match env::var_os("RULEBOUND_UPDATE") {
        Some(_) => fs::write(MANUAL, expected).unwrap(),
        None => assert!(manual == expected, "docs/observations.md is out of date"),
    }
}
