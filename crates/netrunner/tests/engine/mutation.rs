//! The cards' scenarios, measured by whether they notice a change to the card.

use std::path::Path;
use std::sync::Arc;

use rulebound_cardlang::{Source, compile, fold_title};
use rulebound_netrunner::{cards, scenario};

use crate::support::{crate_path, files};

/// A card's scenarios, with just the other cards that they need, which are quick to compile.
struct Bench {
    source: String,
    scenarios: String,
    others: Vec<Source>,
}

impl Bench {
    fn new(path: &Path, titles: &[(String, Source)]) -> Self {
        let [source, scenarios] =
            ["card", "toml"].map(|end| std::fs::read_to_string(path.with_extension(end)).unwrap());
        let named = fold_title(&(scenarios.replace('\\', "") + include_str!("../../decks/scenario-defaults.txt")));
        let needed = titles.iter().filter(|(title, other)| named.contains(title) && other.text.trim() != source.trim());
        let bench = Self { others: needed.map(|(_, other)| other.clone()).collect(), source, scenarios };
        assert_eq!(bench.passes(&bench.source), Some(true), "{}", path.display());
        bench
    }

    /// `None` if the source does not compile.
    fn passes(&self, source: &str) -> Option<bool> {
        let card = Source { name: "mutant".into(), text: source.into() };
        let library = Arc::new(compile(&[self.others.as_slice(), &[card]].concat()).ok()?);
        let scenarios = scenario::parse("scenarios", &self.scenarios, &library).unwrap_or_default();
        Some(!scenarios.is_empty() && scenarios.iter().all(|it| it.run(false).failure.is_none()))
    }
}

/// How many mutants compile, and those that no scenario notices.
fn survivors(mutants: fn(&str) -> Vec<(String, String)>) -> (usize, Vec<String>) {
    let short_title = |title: &str| fold_title(title.split(':').next().unwrap());
    let entry = |card: &rulebound_cardlang::CardDef| {
        (short_title(&card.title), Source { name: card.id.clone(), text: card.source.clone() })
    };
    let titles: Vec<_> = cards::library().cards().iter().map(entry).collect();
    let (mut tried, mut unnoticed) = (0, Vec::new());
    for path in files(&crate_path("cards"), "card") {
        let bench = Bench::new(&path, &titles);
        for (change, mutant) in mutants(&bench.source) {
            let Some(passes) = bench.passes(&mutant) else { continue };
            tried += 1;
            unnoticed.extend(passes.then(|| format!("{}: {}", path.file_name().unwrap().display(), change.trim())));
        }
    }
    (tried, unnoticed)
}

fn begins_ability(line: &str) -> bool {
    let word = line.strip_prefix("  ").and_then(|line| line.split(' ').next());
    matches!(word, Some("on" | "when" | "paid" | "static" | "sub" | "play" | "replace" | "dividends"))
}

fn without_each_ability(source: &str) -> Vec<(String, String)> {
    let lines: Vec<&str> = source.lines().collect();
    let mut starts: Vec<usize> = (0..lines.len()).filter(|&index| begins_ability(lines[index])).collect();
    starts.extend(lines.iter().rposition(|line| *line == "}"));
    let without = |span: &[usize]| (lines[span[0]].into(), [&lines[..span[0]], &lines[span[1]..]].concat().join("\n"));
    starts.windows(2).map(without).collect()
}

fn with_each_number_raised(source: &str) -> Vec<(String, String)> {
    let (lines, mut mutants) = (source.lines().collect::<Vec<_>>(), Vec::new());
    for (row, line) in lines.iter().enumerate().skip_while(|(_, line)| !begins_ability(line)) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let pieces: Vec<&str> = line.split('#').next().unwrap().split_inclusive(|c| !is_word(c)).collect();
        for (at, piece) in pieces.iter().enumerate() {
            let digits = piece.trim_end_matches(|c| !is_word(c));
            let Ok(number) = digits.parse::<i32>() else { continue };
            let changed = format!(
                "{}{}{}{}",
                pieces[..at].concat(),
                number + 1,
                &piece[digits.len()..],
                pieces[at + 1..].concat()
            );
            mutants
                .push((changed.clone(), [&lines[..row], &[changed.as_str()], &lines[row + 1..]].concat().join("\n")));
        }
    }
    mutants
}

#[test]
fn deleting_any_ability_of_any_card_fails_one_of_its_scenarios() {
    let (tried, unnoticed) = survivors(without_each_ability);
    println!("{tried} abilities deleted");
    assert!(unnoticed.is_empty(), "{}", unnoticed.join("\n"));
    assert!(tried >= 1400, "{tried}");
}

#[test]
fn changing_a_number_fails_a_scenario_at_least_95_times_in_100() {
    let (tried, unnoticed) = survivors(with_each_number_raised);
    println!("{} of {tried} changed numbers are unnoticed:\n{}", unnoticed.len(), unnoticed.join("\n"));
    assert!(unnoticed.len() * 20 <= tried && tried >= 1400);
}
