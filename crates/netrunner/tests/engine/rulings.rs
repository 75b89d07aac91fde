//! Each official ruling on a playable card has a scenario, or a reason to have none.

use std::collections::{BTreeMap, BTreeSet};

use rulebound_netrunner::cards;
use serde_json::Value;

use crate::support::{crate_path, files};

const REASONS: [&str; 4] = ["needs_cards", "superseded", "no_play", "not_observable"];

/// A ruling is `CARD/N`, and its scenarios' names begin `CARD-N-`.
fn with_scenarios() -> BTreeSet<String> {
    let text: String = files(&crate_path("scenarios/official"), "toml")
        .iter()
        .map(|it| std::fs::read_to_string(it).unwrap())
        .collect();
    let names = text.lines().filter_map(|line| line.strip_prefix('['));
    names.map(|name| name.split('-').take(2).collect::<Vec<_>>().join("/")).collect()
}

#[test]
fn every_ruling_on_a_playable_card_is_accounted_for() {
    let Ok(published) = std::fs::read_to_string(crate_path("../../../shared/netrunner/nrdb/rulings.jsonl")) else {
        eprintln!("skipped: NetrunnerDB's data is not beside the checkout");
        return;
    };
    let (library, mut counts, mut rulings) = (cards::library(), BTreeMap::<String, u32>::new(), BTreeSet::new());
    for ruling in published.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let card = ruling["card_id"].as_str().unwrap();
        let nth = counts.entry(card.into()).and_modify(|count| *count += 1).or_insert(1);
        rulings.extend(library.by_id(card).map(|_| format!("{card}/{nth}")));
    }
    let mut accounted = with_scenarios();
    for line in include_str!("../../scenarios/official/left-out.tsv").lines() {
        let [ruling, reason, detail] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert!(REASONS.contains(&reason) && accounted.insert(ruling.into()), "{line}");
        let playable = |title: &str| library.by_title(title).is_some();
        assert!(reason != "needs_cards" || !detail.split([',', ';']).all(playable), "{ruling} can now have a scenario");
    }
    assert_eq!(rulings.symmetric_difference(&accounted).collect::<Vec<_>>(), [""; 0]);
}
