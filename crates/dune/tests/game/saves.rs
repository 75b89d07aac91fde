//! Stored games: those of earlier releases open, and damaged ones do no harm.

use std::path::Path;

use rulebound_core::Dice;

use crate::table::*;

/// These files are never rewritten: they stand for what players have stored.
fn fixture(name: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn a_stored_position_opens_and_plays_on() {
    let setup = Setup::new(Rules::Advanced, &Faction::ALL).unwrap();
    let game = Dune::from_position(&setup, fixture("position-1.json"), Asking::Everything).unwrap();
    let mut table = Table::around(setup, game);
    assert_eq!((table.public().turn, table.hand(Guild)), (2, vec![Shield, Karama]));
    assert_eq!((table.player(Fremen).ally, table.leader("caid").captor), (Some(Atreides), Some(Harkonnen)));
    table.end_turn();
    assert_eq!((table.public().turn, table.spice(Atreides)), (3, 12));
}

#[test]
fn a_stored_cost_frame_opens_and_drains() {
    let setup = Setup::new(Rules::Advanced, &Faction::ALL).unwrap();
    let game = Dune::load(&setup, fixture("cost-frame-1.json")).unwrap();
    assert!(game.is_at_cost_frame());
    let table = Table::around(setup, game);
    assert_eq!((table.purses(), table.discards()), (vec![6, 10, 10, 10, 10, 10], vec![Karama]));
    assert_eq!(table.count(|it| matches!(it, Happening::Cancelled { owner: Emperor, .. })), 1);
}

#[test]
fn an_auction_outside_the_bidding_is_refused() {
    advanced().start().refuses_edit("the lot's number", |save| save["state"]["auction"]["number"] = json!(255));
}

/// Takes one step or one random move. Returns false if there is neither.
fn advance(game: &mut Dune, dice: &mut Dice) -> bool {
    let Some(seat) = game.asked().first() else { return game.step(None) };
    let Some(&choice) = dice.pick(game.options(seat)) else { return false };
    game.commit(seat, choice, None).is_ok()
}

/// Changes one value, mostly in the work in hand, where the fewest changes upset a count.
fn damage(save: &mut Value, dice: &mut Dice) -> String {
    let parts =
        ["", "/state/stack", "/state/stack", "/state/battle", "/state/auction", "/state/shipping", "/state/players"];
    let tokens = ["/state/sequel", "/state/ixians", "/state/richese", "/state/ecaz", "/state/moritani"];
    let parts: Vec<&str> = parts.into_iter().chain(tokens).filter(|part| save.pointer(part).is_some()).collect();
    let part = dice.pick(&parts).unwrap();
    let path = format!("{part}{}", dice.pick(&paths(save.pointer(part).unwrap())).unwrap());
    let old = save.pointer(&path).unwrap();
    let new = match old.as_str().unwrap_or_default() {
        _ if old.is_boolean() => json!(old == false),
        _ if old.is_number() => json!(dice.pick(&[0, 1, 2, 3, 5, 9, 20, 64, 128, 254, 255, 65_535])),
        text if text.parse::<Faction>().is_ok() => json!(dice.pick(&Faction::EVERY)),
        text if text.parse::<Location>().is_ok() => {
            json!(dice.pick(&Location::everywhere().iter().collect::<Vec<_>>()))
        }
        text if text.parse::<Territory>().is_ok() => json!(dice.pick(&Territory::all().collect::<Vec<_>>())),
        _ if dice.below(2) == 0 => dice
            .pick(&[Value::Null, json!([]), json!(1), json!(true), json!(Guild), json!(Faction::ALL)])
            .unwrap()
            .clone(),
        _ => save.pointer(dice.pick(&paths(save)).unwrap()).unwrap().clone(),
    };
    let change = format!("{path} = {new}");
    *save.pointer_mut(&path).unwrap() = new;
    change
}

fn play_on(mut game: Dune, mut dice: Dice) {
    for step in 0..150 {
        if let Some(seat) = game.asked().first().filter(|_| step < 4) {
            assert!(!game.view(seat).to_string().is_empty());
            assert!(game.options(seat).iter().take(8).all(|&choice| !game.label(seat, choice).is_empty()));
        }
        advance(&mut game, &mut dice);
    }
}

#[test]
fn a_save_with_one_value_changed_is_refused_or_plays_without_a_panic() {
    let games = std::env::var("DUNE_DAMAGED_GAMES").map_or(8, |games| games.parse().unwrap());
    let (mut loaded, mut refused, mut panics) = (0, 0, Vec::new());
    for seed in 0..games {
        let key = Key::from_seed(seed);
        let (rules, seats) =
            [(Rules::Advanced, 0..6), (Rules::Advanced, 6..12), (Rules::Basic, 0..3), (Rules::Advanced, 4..10)]
                [seed as usize % 4]
                .clone();
        let setup = Setup::new(rules, &Faction::EVERY[seats]).unwrap();
        let (mut game, mut dice) = (Dune::new(&setup, key, Asking::ChoicesOnly), Dice::new(key, 1 << 41));
        while advance(&mut game, &mut dice) {
            if dice.below(4) > 0 {
                continue;
            }
            let mut save = game.save();
            let change = damage(&mut save, &mut dice);
            let open = || Dune::load(&setup, save).map(|game| play_on(game, Dice::new(key, 1 << 42)));
            match std::panic::catch_unwind(std::panic::AssertUnwindSafe(open)) {
                Ok(Ok(())) => loaded += 1,
                Ok(Err(_)) => refused += 1,
                Err(_) => panics.push(format!("game {seed}: {change}")),
            }
        }
    }
    assert!(panics.is_empty(), "{}", panics.join("\n"));
    assert!(loaded > 100 && refused > 100, "{loaded} loaded and {refused} were refused");
}
