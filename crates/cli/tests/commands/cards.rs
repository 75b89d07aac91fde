use crate::desk::{Desk, WINDFALL};

#[test]
fn a_pool_lists_its_cards_with_their_text() {
    let desk = Desk::new();
    let listed = desk.run("cards --pool gateway --json", 0).json();
    let cards = listed.as_array().unwrap();
    assert_eq!(cards.len(), 77);
    let hedge_fund = cards.iter().find(|card| card["id"] == "hedge_fund").unwrap();
    assert_eq!(hedge_fund["title"], "Hedge Fund");
    assert!(hedge_fund["text"].as_str().unwrap().contains('9'));
    assert!(desk.run("cards --pool gateway", 0).stdout.ends_with("\n77 cards\n"));
    desk.refuses("cards --pool modern", "gateway, startup, standard, eternal");
}

#[test]
fn a_designer_s_cards_are_added_from_any_depth() {
    let desk = Desk::new();
    desk.write("mine/corp/windfall.card", WINDFALL);
    desk.write("mine/notes.txt", "not a card");
    assert!(!desk.run("cards", 0).stdout.contains("Windfall"));
    assert!(desk.run("cards --cards mine", 0).stdout.contains("Windfall"));
    assert!(desk.run("--json --cards mine cards", 0).stdout.contains("\"windfall\""));
}

#[test]
fn a_mistake_in_a_card_is_shown_in_its_source() {
    let desk = Desk::new();
    desk.write("mine/windfall.card", WINDFALL.replace("gain", "gian"));
    desk.refuses("cards --cards mine", "windfall.card:8:10: ");
    desk.refuses("sim --cards mine", "play { gian 12 credits }");
    desk.write("mine/windfall.card", " ".repeat(100_000) + "gian");
    desk.refuses("cards --cards mine", "windfall.card:1:100001: ");
}

#[test]
fn missing_and_oversized_cards_are_bad_input() {
    let desk = Desk::new();
    desk.refuses("cards --cards mine", "mine: ");
    desk.write("mine/notes.txt", "");
    desk.refuses("cards --cards mine", "no .card file");
    desk.write("mine/huge.card", " ".repeat((1 << 20) + 1));
    desk.refuses("cards --cards mine", "huge.card: the file is over the limit of 1 MiB");
}

#[test]
fn all_of_standard_is_listed() {
    assert_eq!(Desk::new().run("cards --pool standard --json", 0).json().as_array().unwrap().len(), 613);
}

#[test]
fn each_word_is_counted_once_for_a_card_and_in_its_own_role() {
    let desk = Desk::new();
    desk.write("mine/windfall.card", WINDFALL.replace("gain 12 credits", "gain 1 credit gain 2 credits trash 1 of hq"));
    let count = |line: &str, kind: &str, word: &str| {
        let usage = desk.run(line, 0).json();
        usage.as_array().unwrap().iter().find(|it| it["kind"] == kind && it["word"] == word).unwrap()["cards"]
            .as_u64()
            .unwrap()
    };
    for (kind, word, more) in
        [("effect", "gain", 1), ("effect", "trash", 1), ("event", "trash", 0), ("fate", "trash", 0)]
    {
        assert_eq!(
            count("cards --words --json --cards mine", kind, word),
            count("cards --words --json", kind, word) + more
        );
    }
}
