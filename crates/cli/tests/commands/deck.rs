use crate::desk::{Desk, WINDFALL};

#[test]
fn a_built_in_deck_is_legal() {
    let desk = Desk::new();
    let report = desk.run("deck check gateway-corp --json", 0).json();
    let keys: Vec<&String> = report.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["agenda_points", "cards", "counts", "identity", "influence", "legal", "problems"]);
    assert!(report["legal"] == true && report["cards"] == 44 && report["counts"]["Hedge Fund"] == 3, "{report}");
    assert!(desk.run("deck check gateway-runner", 0).stdout.ends_with("Legal.\n"));
}

#[test]
fn an_illegal_deck_is_a_no_with_reasons() {
    let desk = Desk::new();
    desk.write("deck.txt", "4 Hedge Fund\n");
    let report = desk.run("deck check deck.txt --identity NBN", 1).stdout;
    assert!(report.contains("Not legal:") && report.contains("4 copies of Hedge Fund"), "{report}");
}

#[test]
fn a_format_limits_the_pool() {
    let desk = Desk::new();
    desk.write("windfall.card", WINDFALL);
    desk.write("deck.txt", "NBN: Reality Plus\n3 Windfall\n");
    let outside_pool = |line: &str| desk.run(line, 1).stdout.contains("Windfall is not in the standard pool");
    assert!(outside_pool("deck check deck.txt --cards . --format standard"));
    assert!(!outside_pool("deck check deck.txt --cards ."));
}

#[test]
fn a_date_picks_the_ban_list() {
    let desk = Desk::new();
    desk.write("deck.json", r#"{"data": [{"cards": {"30051": 1, "30067": 3}}]}"#);
    let banned =
        |date: &str| desk.run(&format!("deck check deck.json {date}"), 1).stdout.contains("Offworld Office is banned");
    assert!(banned("--date 2026-08-01") && !banned("--date 2025-10-18") && !banned("--format gateway") && !banned(""));
    desk.refuses("deck check deck.json --date 2026-02-30", "--date");
}

#[test]
fn an_unreadable_list_is_bad_input() {
    let desk = Desk::new();
    desk.refuses("deck check gateway", "the built-in decks are starter-corp");
    desk.write("deck.txt", "NBN: Reality Plus\n3 Hedge Fnud\n");
    desk.refuses("deck check deck.txt", "deck.txt:2: ");
    desk.write("deck.txt", [0xff, 0x00, 0x1b, 0x80]);
    desk.refuses("deck check deck.txt", "deck.txt");
    desk.write("deck.txt", "\n".repeat((1 << 20) + 1));
    desk.refuses("deck check deck.txt", "1 MiB");
}
