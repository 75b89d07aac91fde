//! Positions between actions: stored for later releases, and exported as scenarios.

use std::sync::Arc;

use rulebound_cardlang::{Pool, Source};
use rulebound_core::table::Tabled;
use rulebound_core::{Asking, Dice, Game, Key, Seat};
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::{Netrunner, Setup, cards, scenario};
use serde_json::{Value, json};

use crate::support::{crate_path, files, gateway, random_setup, walk};

fn views(game: &Netrunner) -> Value {
    json!([game.view(Seat(0)), game.view(Seat(1))])
}

fn resumed(setup: &Setup, position: Value) -> Netrunner {
    let mut game = Netrunner::from_position(setup, position, Asking::Discreet).unwrap();
    game.settle(None);
    game
}

/// Calls `visit` at every `stride`th decision between actions of some random games.
fn positions(games: u64, stride: usize, mut visit: impl FnMut(&Setup, &Netrunner)) {
    let mut count = 0;
    for seed in 0..games {
        let setup = random_setup(Pool::Eternal, seed);
        walk(&setup, seed, |game| {
            count += usize::from(game.is_between_actions());
            if game.is_between_actions() && count % stride == 0 {
                visit(&setup, game);
            }
            true
        });
    }
    assert!(count > 1_000, "{count}");
}

#[test]
fn a_game_goes_on_from_its_position_as_it_would_have() {
    let mut lasting = 0;
    positions(40, 3, |setup, game| {
        let position = game.position().unwrap();
        lasting += usize::from(position["table"]["lingering"] != json!([]));
        let (mut game, mut twin) = (game.clone(), resumed(setup, position));
        // A window is opened afresh, so the passes already made in it are made again.
        if twin.asked() != game.asked() || game.view(Seat(0)).window.is_some() {
            for it in [&mut game, &mut twin] {
                while it.is_between_actions() && it.view(Seat(0)).window.is_some() {
                    it.apply(it.asked().first().unwrap(), rulebound_netrunner::Move::Pass, None).unwrap();
                }
            }
        }
        let mut dice = Dice::new(Key::from_seed(1), 0);
        for step in 0..40 {
            let Some(seat) = game.asked().first() else { break };
            assert_eq!(game.options(seat), twin.options(seat));
            if step == 0 {
                assert_eq!(views(&game), views(&twin));
            }
            let &choice = dice.pick(game.options(seat)).unwrap();
            game.apply(seat, choice, None).unwrap();
            twin.apply(seat, choice, None).unwrap();
        }
        assert_eq!(views(&game), views(&twin));
    });
    assert!(lasting > 0, "no position had a lasting effect");
}

#[test]
fn a_position_does_not_depend_on_how_cards_are_numbered() {
    let text = include_str!("mechanisms/cards.card").to_owned();
    let larger = cards::library_with(vec![Source { name: "cards.card".into(), text }]).unwrap();
    positions(40, 7, |setup, game| {
        let renumber = |card: rulebound_cardlang::CardId| larger.by_id(&setup.library()[card].id).unwrap().index;
        let [corp, runner] = rulebound_cardlang::Side::BOTH.map(|side| setup.deck(side)).map(|deck| {
            let cards = deck.cards.iter().map(|&(card, copies)| (renumber(card), copies));
            Deck {
                extras: deck.extras.iter().copied().map(renumber).collect(),
                ..Deck::new("deck", renumber(deck.identity), cards)
            }
        });
        let other = Setup::new(Arc::clone(&larger), corp, runner).unwrap();
        let position = game.position().unwrap();
        assert_eq!(views(&resumed(&other, position.clone())), views(&resumed(setup, position)));
    });
}

/// `positions/` has a file for each release, and none is ever edited. `RULEBOUND_KEEP_POSITIONS=FILE` writes this one's.
#[test]
fn positions_that_releases_have_stored_load_and_play_on() {
    if let Some(path) = std::env::var_os("RULEBOUND_KEEP_POSITIONS") {
        let (mut wanted, mut lines) = (vec!["lingering", "modifiers", "bindings", "used", "mark"], String::new());
        positions(400, 1, |setup, game| {
            let position = game.position().unwrap();
            let (before, is_empty) = (wanted.len(), |field: &Value| field.is_null() || *field == json!([]));
            wanted.retain(|&name| is_empty(&position["table"][name]));
            if wanted.len() < before {
                lines += &format!("{}\n", json!({ "setup": Netrunner::write_setup(setup), "position": position }));
            }
        });
        assert_eq!(wanted, [""; 0]);
        std::fs::write(path, lines).unwrap();
    }
    let stored = files(&crate_path("tests/engine/positions"), "jsonl");
    let stored: String = stored.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert!(!stored.is_empty());
    for line in stored.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let mut game = resumed(&Netrunner::read_setup(line["setup"].clone()).unwrap(), line["position"].clone());
        let credits = [game.view(Seat(0)).corp.credits, game.view(Seat(0)).runner.credits];
        assert_eq!(
            credits.map(Value::from),
            [0, 1].map(|side| line["position"]["table"]["players"][side]["credits"].clone())
        );
        let mut dice = Dice::new(Key::from_seed(1), 0);
        while let Some(seat) = game.asked().first() {
            game.apply(seat, *dice.pick(game.options(seat)).unwrap(), None).unwrap();
        }
        assert!(game.outcome().unwrap().finished);
    }
}

#[test]
fn a_damaged_position_is_refused() {
    let setup = gateway();
    let position = walk(&setup, 1, |game| !game.is_between_actions()).position().unwrap();
    for (pointer, value, cause) in [
        ("/cards/zones/hq/0/id", json!("no_such_card"), "no card `no_such_card`"),
        ("/cards/zones/hq/0/slot", json!(0), "slot"),
        ("/cards/zones/rd", json!([]), "slot"),
        ("/table/players/0/credits", json!(-1), "less than nothing"),
        ("/table/players/0/identity/slot", json!(999), "no slot 999"),
        ("/next", json!("nap"), "unknown variant"),
    ] {
        let mut damaged = position.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        let error = Netrunner::from_position(&setup, damaged, Asking::Discreet).unwrap_err().to_string();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn an_exported_position_is_a_scenario_that_passes_and_exports_alike() {
    let without_notes =
        |text: &str| text.lines().skip_while(|line| !line.starts_with("turn")).collect::<Vec<_>>().join("\n");
    positions(40, 5, |setup, game| {
        let text = game.scenario();
        let parsed = scenario::parse("export.toml", &text, setup.library()).unwrap_or_else(|it| panic!("{it}\n{text}"));
        assert_eq!(parsed[0].run(false).failure, None, "{text}");
        assert_eq!(without_notes(&parsed[0].line_of_play()[0].from.scenario()), without_notes(&text));
    });
}
