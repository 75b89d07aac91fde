//! No damage to a record may make reading or replaying it panic.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use rulebound_cardlang::Pool;
use rulebound_core::record::{Record, Recorder};
use rulebound_core::{Asking, Dice, Game, Key};
use rulebound_netrunner::Netrunner;
use serde_json::{Value, json};

use crate::saves::pointers;
use crate::support::random_setup;

/// The text of a record of 60 random moves.
static RECORD: LazyLock<String> = LazyLock::new(|| {
    let (setup, key) = (random_setup(Pool::Gateway, 1), Key::from_seed(1));
    let (mut game, mut dice) = (Netrunner::new(&setup, key, Asking::ChoicesOnly), Dice::new(key, 9));
    let mut recorder = Recorder::new::<Netrunner>(&setup, key);
    recorder.start(&mut game).unwrap();
    for _ in 0..60 {
        let Some(seat) = game.asked().first() else { break };
        let choice = *dice.pick(game.options(seat)).unwrap();
        recorder.play(&mut game, seat, choice).unwrap();
    }
    recorder.record().to_json()
});

/// The error, if there is one.
fn open(text: &str) -> Option<String> {
    match Record::parse(text) {
        Ok(record) => record.replay::<Netrunner>().err().map(|error| error.to_string()),
        Err(error) => Some(error.to_string()),
    }
}

#[test]
fn the_whole_record_opens() {
    assert_eq!(open(&RECORD), None);
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_changed_value_gives_a_game_or_a_reason(place: Index, source: Index, stray in 0..14usize) {
        let mut record: Value = serde_json::from_str(&RECORD).unwrap();
        let mut all = Vec::new();
        pointers(&record, String::new(), &mut all);
        let strays = [json!(null), json!(-1), json!(0), json!(u64::MAX), json!(1e300), json!(""), json!([]), json!({})];
        let value = strays.get(stray).or(record.pointer(source.get::<String>(&all))).unwrap().clone();
        *record.pointer_mut(place.get::<String>(&all)).unwrap() = value;
        prop_assert!(open(&record.to_string()).is_none_or(|reason| !reason.is_empty()));
    }

    #[test]
    fn changed_bytes_give_a_game_or_a_reason(edits: [(Index, u8); 2], cut: Option<Index>) {
        let mut bytes = RECORD.clone().into_bytes();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() - 2)));
        let reason = open(&String::from_utf8_lossy(&bytes));
        prop_assert!(reason.map_or(cut.is_none(), |reason| !reason.is_empty()));
    }
}
