use std::path::Path;
use std::sync::Arc;

use rulebound_cardlang::{Library, Side};
use rulebound_core::Game;
use rulebound_netrunner::{cards, scenario, seat_of};

use crate::support::{crate_path, files, library_with_test_cards};

/// How many scenarios a file holds, and why each that fails does.
fn judge(path: &Path, library: &Arc<Library>) -> (usize, Vec<String>) {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let scenarios = match scenario::parse(&path.display().to_string(), &text, library) {
        Ok(scenarios) => scenarios,
        Err(error) => return (0, vec![error.to_string()]),
    };
    let failure = |it: &scenario::Scenario| it.run(false).failure.map(|why| format!("{}: {why}", it.name));
    (scenarios.len(), scenarios.iter().filter_map(failure).collect())
}

fn assert_all_pass(directory: &str, library: &Arc<Library>, at_least: usize) {
    let verdicts: Vec<_> = files(&crate_path(directory), "toml").iter().map(|path| judge(path, library)).collect();
    let failures: Vec<&str> = verdicts.iter().flat_map(|verdict| &verdict.1).map(String::as_str).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(verdicts.iter().map(|verdict| verdict.0).sum::<usize>() >= at_least);
}

#[test]
fn the_cards_scenarios_pass() {
    assert_all_pass("cards", &cards::library(), 400);
}

#[test]
fn the_rules_scenarios_and_the_rulings_pass() {
    assert_all_pass("scenarios", &cards::library(), 100);
}

#[test]
fn words_that_no_built_in_card_uses_work() {
    assert_all_pass("tests/engine/mechanisms", &library_with_test_cards(), 10);
}

#[test]
fn what_a_forfeited_agenda_hosted_is_trashed_at_its_own_step() {
    let text = std::fs::read_to_string(crate_path("scenarios/rules/10.toml")).unwrap();
    let scenarios = scenario::parse("10.toml", &text, &cards::library()).unwrap();
    let forfeit = scenarios.iter().find(|it| it.name == "a-forfeited-agenda-drops-what-it-hosts").unwrap();
    let lines = forfeit.run(true).explanation;
    let trashed = lines.iter().position(|line| line.contains("Tithe is trashed")).unwrap();
    assert!(lines[trashed - 1].contains("10.3.1f"), "{lines:#?}");
}

/// 10.2.3b.
#[test]
fn both_players_can_see_which_card_a_lingering_effect_has_chosen() {
    let text = r#"[case]
        turn = "runner"
        corp = { hq = { ice = ["Tithe"] }, rd = { ice = ["Palisade"] } }
        runner = { rig = ["Crosshair"] }
        steps = ["runner use Crosshair", "runner choose Palisade", "runner credit"]"#;
    let line = scenario::parse("case.toml", text, &library_with_test_cards()).unwrap()[0].line_of_play();
    let chosen = |side| line.last().unwrap().from.view(seat_of(side)).effects[0].chosen.clone();
    assert_eq!(chosen(Side::Corp), ["Palisade [4] protecting R&D"]);
    assert_eq!(chosen(Side::Runner), ["unrezzed ice [4] protecting R&D"]);
}

/// Each prompt in a scenario's line of play, with the labels of its options.
fn prompts(scenario: &str) -> Vec<(String, Vec<String>)> {
    let line = scenario::parse("case.toml", scenario, &library_with_test_cards()).unwrap()[0].line_of_play();
    let asked = |leg: &scenario::Leg| {
        let (game, seat) = (&leg.from, seat_of(leg.answer?.0));
        Some((game.view(seat).prompt?.text, game.options(seat).iter().map(|&it| game.label(seat, it)).collect()))
    };
    line.iter().filter_map(asked).collect()
}

#[test]
fn a_prompt_names_the_offer_or_the_imminent_effect() {
    let asked = prompts(
        r#"[case]
        turn = "runner"
        corp = { hq = { ice = [{ card = "Karunā", rezzed = true }] } }
        runner = { rig = ["Guru Davinder"], credits = 8 }
        steps = ["runner run hq", "runner choose yes", "runner jack-out"]"#,
    );
    for wanted in ["You are about to suffer 2 net damage. Do you interrupt?", "Karunā: You may jack out."] {
        assert!(asked.iter().any(|(text, _)| text == wanted), "{asked:#?}");
    }
}

#[test]
fn an_interrupt_says_which_of_several_effects_it_is_for() {
    let asked = prompts(
        r#"[case]
        corp = { hand = ["The All-Seeing I"] }
        runner = { tags = 1, rig = ["Fall Back", "Decoy"] }
        steps = ["corp play The All-Seeing I"]"#,
    );
    let (text, labels) = asked.iter().find(|(_, labels)| labels.iter().any(|it| it.starts_with("Use Fall"))).unwrap();
    assert_eq!(text, "Fall Back [3] is about to be trashed. Decoy [4] is about to be trashed. Do you interrupt?");
    assert!(labels[1].ends_with("(As Fall Back [3] is about to be trashed.)"), "{labels:#?}");
    assert!(labels[2].ends_with("(As Decoy [4] is about to be trashed.)"), "{labels:#?}");
}
