use rulebound_core::record::{Cause, MAX_BYTES, MAX_NESTING, Part};
use rulebound_core::{Asking, Dice, Game, Key, Record, Recorder, Seat};
use serde_json::json;

use crate::toy::{Flaw, Move, Toy};

fn play_on(game: &mut Toy, recorder: &mut Recorder, dice: &mut Dice, moves: usize) {
    for _ in 0..moves {
        let Some(seat) = game.asked().first() else { return };
        let &choice = dice.pick(game.options(seat)).unwrap();
        recorder.play(game, seat, choice).unwrap();
    }
}

fn recorded(asking: Asking, moves: usize) -> (Toy, Recorder, Dice) {
    let key = Key::from_seed(0xfeed);
    let (mut game, mut recorder) = (Toy::new(&Flaw::None, key, asking), Recorder::new::<Toy>(&Flaw::None, key));
    let mut dice = Dice::new(key, 1);
    recorder.set_player(Seat(1), "a person");
    recorder.start(&mut game).unwrap();
    play_on(&mut game, &mut recorder, &mut dice, moves);
    (game, recorder, dice)
}

fn whole_record() -> Record {
    recorded(Asking::ChoicesOnly, usize::MAX).1.record().clone()
}

#[test]
fn a_record_survives_text_and_replays_to_the_same_game() {
    let (game, recorder, _) = recorded(Asking::ChoicesOnly, usize::MAX);
    let record = Record::parse(&recorder.record().to_json()).unwrap();
    assert!(record.result.is_some());
    assert_eq!(record, *recorder.record());
    assert_eq!(record.replay::<Toy>().unwrap().game, game);
}

#[test]
fn single_option_answers_are_not_recorded() {
    assert_eq!(*recorded(Asking::Everything, usize::MAX).1.record(), whole_record());
}

#[test]
fn a_resumed_game_ends_as_if_it_had_never_stopped() {
    let (_, recorder, mut dice) = recorded(Asking::Discreet, 5);
    let saved = Record::parse(&recorder.record().to_json()).unwrap();
    assert_eq!((saved.move_count(), &saved.result), (5, &None));
    let mut resumed = saved.replay::<Toy>().unwrap();
    play_on(&mut resumed.game, &mut resumed.recorder, &mut dice, usize::MAX);
    assert_eq!(*resumed.recorder.record(), whole_record());
}

#[test]
fn a_refused_move_is_not_recorded() {
    let (mut game, mut recorder, _) = recorded(Asking::ChoicesOnly, 0);
    assert!(recorder.play(&mut game, Seat(0), Move::Pass).is_err());
    assert_eq!(recorder.record().move_count(), 0);
}

#[test]
fn each_seat_has_its_own_telling() {
    let record = whole_record();
    assert!(record.told("north").next().unwrap().text.starts_with("Drew(Seat(0), "));
    assert_eq!(record.told("south").next().unwrap().text, "Seat(0) draws");
    assert_eq!(record.told("north").count(), record.told("south").count());
}

fn rewrite_move(record: &mut Record, name: &str, choice: Move) {
    record.entries[1].cause = Cause::Move { seat: name.to_owned(), meaning: json!(choice), label: String::new() };
}

#[test]
fn an_edited_record_opens_but_does_not_replay() {
    type Edit = fn(&mut Record);
    let length = whole_record().entries.len();
    let cases: [(Edit, Part, &str); 15] = [
        (|record| record.game = "chess".to_owned(), Part::Game, "chess"),
        (|record| record.seats.reverse(), Part::Seats, "north, south"),
        (|record| record.setup = json!(7), Part::Setup, "invalid type"),
        (|record| record.key.0[9] ^= 1, Part::Entry(0), "at event 1"),
        (|record| record.entries.clear(), Part::Entry(0), "must be the start"),
        (|record| record.entries[2].cause = Cause::Start, Part::Entry(2), "already started"),
        (|record| rewrite_move(record, "north", Move::Pass), Part::Entry(1), "north cannot play \"Pass\""),
        (|record| rewrite_move(record, "south", Move::Pass), Part::Entry(1), "south is not asked"),
        (|record| rewrite_move(record, "west", Move::Pass), Part::Entry(1), "no seat \"west\""),
        (|record| record.entries[1].told[0].text.push('!'), Part::Entry(1), "!\", but the replay"),
        (|record| record.entries[1].told[0].event = json!(41), Part::Entry(1), "41, but the replay"),
        (|record| record.entries[1].told.clear(), Part::Entry(1), "nothing more"),
        (|record| record.entries.push(record.entries[1].clone()), Part::Entry(length), "already over"),
        (|record| record.result = None, Part::Result, "the record has no result"),
        (|record| drop(record.entries.pop()), Part::Result, "the moves give no result"),
    ];
    for (edit, part, words) in cases {
        let mut record = whole_record();
        edit(&mut record);
        assert_eq!(Record::parse(&record.to_json()).as_ref(), Ok(&record));
        let divergence = record.replay::<Toy>().err().unwrap();
        assert!(divergence.part == part && divergence.cause.contains(words), "wanted {words}, got {divergence}");
    }
}

#[test]
fn a_panic_during_replay_is_a_divergence() {
    let record = Record { setup: json!(Flaw::Panics), ..whole_record() };
    assert!(record.replay::<Toy>().err().unwrap().cause.contains("the deck is thin"));
}

#[test]
fn an_entry_of_a_later_kind_keeps_what_was_told() {
    let original = whole_record();
    let record = Record::parse(&original.to_json().replacen("\"kind\":\"move\"", "\"kind\":\"wager\"", 1)).unwrap();
    assert!(record.told("north").eq(original.told("north")));
    assert_eq!(record.replay::<Toy>().err().unwrap().part, Part::Entry(1));
}

#[test]
fn errors_give_the_line() {
    let text = whole_record().to_json();
    let first_move = 1 + text.lines().position(|line| line.contains("\"kind\":\"move\"")).unwrap();
    assert_eq!(Part::Entry(1).line_in(&text), Some(first_move));
    assert_eq!(Part::Result.line_in(&text), Some(text.lines().count() - 1));
    let cases = [
        (text.replace("\"format\": 1", "\"format\": 2"), 2, "format is 2"),
        (text.replace("\"key\": \"e", "\"key\": \"é"), 6, "64 hexadecimal digits"),
        (text.replacen("\"meaning\"", "\"index\"", 1), first_move, "missing field `meaning`"),
        ("7".to_owned(), 1, "expected a record"),
        (" ".repeat(MAX_BYTES + 1), 1, "at most 64 MiB"),
    ];
    for (text, line, words) in cases {
        let error = Record::parse(&text).unwrap_err();
        assert!(error.line == line && error.cause.contains(words), "wanted {words}, got {error}");
    }
}

#[test]
fn nesting_is_limited_as_stated() {
    let nested = |depth: usize| {
        let setup = format!("{}{}", "[".repeat(depth - 1), "]".repeat(depth - 1));
        Record::parse(&whole_record().to_json().replace("\"None\"", &setup))
    };
    assert!(nested(MAX_NESTING).is_ok());
    for depth in [MAX_NESTING + 1, 1_000_000] {
        assert_eq!(nested(depth).unwrap_err().cause, "nested more than 127 deep");
    }
}

#[test]
fn a_record_cut_anywhere_is_refused() {
    let text = whole_record().to_json();
    assert!((0..text.trim_end().len()).all(|length| Record::parse(&text[..length]).is_err()));
}
