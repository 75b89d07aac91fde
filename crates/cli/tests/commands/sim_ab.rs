//! `sim ab`.

use serde_json::json;

use crate::desk::Desk;
use crate::sim::{GATEWAY_CORP, GATEWAY_RUNNER, QUICK, count, figure, items};

#[test]
fn a_deck_does_not_differ_from_itself() {
    let desk = Desk::new();
    // The second has cards that begin outside the game.
    desk.write("extras.txt", format!("{GATEWAY_RUNNER}1 DJ Fenris\n"));
    for decks in ["gateway-corp gateway-corp", "extras.txt extras.txt --against random"] {
        let report = desk.run(&format!("sim ab {decks} {QUICK} --games 20 --json"), 0).json();
        let comparison = &report["comparison"];
        assert_eq!((&comparison["verdict"], figure(comparison, "/p_value")), (&json!("not_clear"), 1.0));
        assert_eq!((count(comparison, "/discordance/count"), figure(comparison, "/difference/estimate")), (0, 0.0));
        assert_eq!(report["matchups"][0]["digest"], report["matchups"][1]["digest"]);
    }
    let text = desk.run("sim ab gateway-corp gateway-corp --games 4", 0).stdout;
    assert!(text.contains("No difference was seen") && text.contains("A and B are the same list"), "{text}");
}

#[test]
fn a_runner_with_no_icebreakers_is_found_to_be_worse() {
    let desk = Desk::new();
    let breakers = "2 Carmen\n2 Cleaver\n2 Mayfly\n2 Unity";
    desk.write("worse.txt", GATEWAY_RUNNER.replace('\r', "").replace(breakers, "8 Tread Lightly"));
    let report = desk.run("sim ab gateway-runner worse.txt --games 60 --json", 0).json();
    let comparison = &report["comparison"];
    assert_eq!(comparison["verdict"], "a_is_better", "{comparison}");
    assert!(figure(comparison, "/difference/high") < 0.0 && comparison["games_needed"].is_null());
    assert_eq!(
        comparison["changes"],
        json!({"Carmen": -2, "Cleaver": -2, "Mayfly": -2, "Unity": -2, "Tread Lightly": 8})
    );
    let text = desk.run("sim ab worse.txt gateway-runner --games 60", 0).stdout;
    assert!(text.contains("The difference is real: B is better with these bots."), "{text}");
}

#[test]
fn lining_up_makes_the_versions_agree_more_often() {
    let desk = Desk::new();
    desk.write("new.txt", GATEWAY_CORP.replace("1 AMAZE Amusements", "1 Whitespace"));
    let report = |more: &str| desk.run(&format!("sim ab gateway-corp new.txt --games 80 --json {more}"), 0).json();
    let (lined_up, sorted) = (report(""), report("--no-line-up"));
    let [fewer, more] = [&lined_up, &sorted].map(|report| count(report, "/comparison/discordance/count"));
    assert!(2 * fewer < more, "{fewer} against {more}");
    let plain = |deck: &str| desk.run(&format!("sim --corp {deck} --games 80 --json"), 0).json()["digest"].clone();
    assert_eq!(lined_up["matchups"][0]["digest"], plain("gateway-corp"));
    assert_eq!(sorted["matchups"][1]["digest"], plain("new.txt"));
}

#[test]
fn an_unclear_result_says_how_many_games_it_would_take() {
    let desk = Desk::new();
    desk.write("new.txt", GATEWAY_CORP.replace("2 Tithe", "2 Ping"));
    let text = desk.run("sim ab gateway-corp new.txt --games 30", 0).stdout;
    for words in
        ["No clear difference", "B has +2 Ping, -2 Tithe.", "A difference of 2 points would take about --games "]
    {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_version_of_another_size_keeps_all_its_cards() {
    let desk = Desk::new();
    desk.write("long.txt", format!("{GATEWAY_CORP}3 Ping\n"));
    for (decks, size) in [("gateway-corp long.txt", 47), ("long.txt gateway-corp", 44)] {
        // Early draws as deep as the deck show every card that it has.
        let report = desk.run(&format!("sim ab {decks} {QUICK} --games 2 --early 255 --json"), 0).json();
        let cards = items(&report["cards"]).filter(|card| card["deck"] == report["ranking"][1]["deck"]);
        assert_eq!(cards.clone().map(|card| count(card, "/copies")).sum::<u64>(), size);
        assert!(cards.clone().all(|card| count(card, "/won_with/games") == 2));
    }
}

#[test]
fn the_pairs_of_several_opponents_are_pooled() {
    let line =
        format!("sim ab gateway-corp starter-corp --against gateway-runner starter-runner {QUICK} --games 10 --json");
    let report = Desk::new().run(&line, 0).json();
    assert_eq!(Vec::from_iter(items(&report["matchups"]).map(|matchup| count(matchup, "/seed"))), [0, 0, 1, 1]);
    assert_eq!((count(&report, "/games"), count(&report, "/comparison/discordance/games")), (40, 20));
    let pairs = &report["comparison"]["pairs"];
    assert_eq!(count(pairs, "/both") + count(pairs, "/only_b"), count(&report, "/ranking/1/win_rate/count"));
}

#[test]
fn what_cannot_be_compared_is_named() {
    let desk = Desk::new();
    desk.write("empty/.keep", "");
    desk.refuses("sim ab gateway-corp gateway-runner", "must be of one side");
    desk.refuses("sim ab gateway-corp random", "a deck list is needed");
    desk.refuses("sim ab gateway-corp lost.txt", "lost.txt: no such file");
    desk.refuses("sim ab gateway-corp starter-corp --against starter-corp", "a Corp deck, given for the Runner");
    desk.refuses("sim ab gateway-corp starter-corp --against empty", "no Runner deck");
}
