use serde_json::Value;

use crate::desk::Desk;

/// The flags for games that are quick to play.
pub const QUICK: &str = "--corp-bot random --runner-bot random";
pub const GATEWAY_CORP: &str = include_str!("../../../netrunner/decks/gateway-corp.txt");
pub const GATEWAY_RUNNER: &str = include_str!("../../../netrunner/decks/gateway-runner.txt");

pub fn items(list: &Value) -> impl Iterator<Item = &Value> + Clone {
    list.as_array().unwrap().iter()
}

pub fn figure(report: &Value, key: &str) -> f64 {
    report.pointer(key).and_then(Value::as_f64).unwrap()
}

pub fn count(report: &Value, key: &str) -> u64 {
    report.pointer(key).and_then(Value::as_u64).unwrap()
}

#[test]
fn every_game_is_accounted_for() {
    let run = Desk::new().run("sim --games 20 --json", 0);
    let report = run.json();
    let ends = ["/wins/corp", "/wins/runner", "/draws"].map(|key| count(&report, key));
    assert_eq!((count(&report, "/games"), ends.iter().sum()), (20, 20));
    assert_eq!((count(&report, "/unfinished"), count(&report, "/faults")), (0, 0));
    assert!(count(&report, "/decisions") > 200 && report["digest"].as_str().unwrap().len() == 16);
    assert_eq!(run.stderr, "", "progress belongs on a terminal only");
}

#[test]
fn people_are_given_rates() {
    let text = Desk::new().run("sim --games 2", 0).stdout;
    let paces = ["2 games in", "games a second", "decisions a second", "decisions a game"];
    for words in ["corp wins", "95% interval", "When games ended", "0 faults"].into_iter().chain(paces) {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn win_rates_have_intervals_that_narrow() {
    let desk = Desk::new();
    let width = |games: u64| {
        let report = desk.run(&format!("sim {QUICK} --games {games} --json"), 0).json();
        let [low, rate, high] =
            ["low", "rate", "high"].map(|key| figure(&report["win_rates"]["corp"], &format!("/{key}")));
        assert!(low < rate && rate < high && (rate * games as f64).round() == figure(&report, "/wins/corp"));
        high - low
    };
    assert!(width(200) < 0.6 * width(40));
}

#[test]
fn games_end_on_the_turn_that_their_log_says() {
    let desk = Desk::new();
    let report = desk.run("sim --games 6 --records games --json", 0).json();
    let last_turn = |game| {
        let record = desk.read(&format!("games/game-{game:06}.json"));
        record.rsplit_once("'s turn ").unwrap().1.split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let mut logged: Vec<_> = (0..6).map(last_turn).collect();
    let turns = items(&report["endings"]).flat_map(|ending| ending["turns"].as_object().unwrap());
    let mut reported: Vec<u64> =
        turns.flat_map(|(turn, games)| vec![turn.parse().unwrap(); games.as_u64().unwrap() as usize]).collect();
    logged.sort();
    reported.sort();
    assert_eq!(reported, logged);
    assert_eq!(
        ["/turns/first", "/turns/median", "/turns/last"].map(|key| count(&report, key)),
        [0, 2, 5].map(|place| logged[place])
    );
}

#[test]
fn a_faction_s_rate_is_out_of_the_games_that_it_played() {
    let report = Desk::new().run("sim --game dune --factions random --bot random --games 12 --json", 0).json();
    let rates = report["win_rates"].as_object().unwrap();
    assert!(
        rates
            .iter()
            .all(|(seat, rate)| rate["games"] == report["seated"][seat] && rate["count"] == report["wins"][seat])
    );
    assert!(rates.values().any(|rate| count(rate, "/games") < 12), "{report}");
    assert!(count(&report, "/turns/first") >= 1 && count(&report, "/turns/last") <= 10, "{report}");
}

#[test]
fn the_digest_follows_from_the_seed_alone() {
    let desk = Desk::new();
    let digest = |more: &str| {
        let line = format!("sim {QUICK} --corp random --runner random --games 6 --json {more}");
        desk.run(&line, 0).json()["digest"].clone()
    };
    let plain = digest("--seed 5 --threads 1");
    for more in ["--seed 5 --threads 2", "--seed 5 --audit", "--seed 5 --records games"] {
        assert_eq!(digest(more), plain, "{more}");
    }
    assert_ne!(digest("--seed 6"), plain);
}

#[test]
fn an_audit_reports_its_checks() {
    let desk = Desk::new();
    let report = desk.run(&format!("sim {QUICK} --games 1 --audit --json"), 0).json();
    for check in ["invariants", "options", "reload", "refusal", "secrecy", "secrecy_moves", "pace"] {
        assert!(count(&report["audit"], &format!("/{check}")) > 0, "{report}");
    }
    let full = desk.run(&format!("sim {QUICK} --games 1 --audit=full --move-limit 10 --json"), 0).json();
    assert_eq!(full["audit"]["reload"], full["audit"]["invariants"]);
    assert_eq!((count(&full, "/unfinished"), count(&full, "/decisions")), (1, 10));
}

#[test]
fn one_game_of_a_run_can_be_repeated() {
    let desk = Desk::new();
    desk.run("sim --games 3 --records all", 0);
    desk.run("sim --first 2 --games 1 --records one", 0);
    assert_eq!(desk.read("one/game-000002.json"), desk.read("all/game-000002.json"));
}

#[test]
fn bad_arguments_are_named() {
    let desk = Desk::new();
    desk.write("file", "");
    desk.refuses("sim --games 0", "--games");
    desk.refuses("sim --threads 0", "--threads");
    desk.refuses("sim --corp-bot clever", "random");
    desk.refuses("sim --audit=deep", "sampled, full");
    desk.refuses("sim --corp gateway-runner", "a Runner deck, given for the Corp");
    desk.refuses("sim --runner lost.txt", "lost.txt: no such file");
    desk.refuses("sim --game dune --card-stats", "--card-stats is for --game netrunner");
    desk.refuses("sim --early 256", "--early");
    desk.refuses("sim --records file", "file: ");
}
