//! Promises to ship, and the Karamas that bear on them (15.5 to 15.8).

use crate::table::*;

const SIETCH: &str = "habbanya_sietch:17";

/// Before the first shipment, the Guild has a faction promise to ship 6 to Habbanya Sietch.
fn promised(position: Position, faction: Faction) -> Table {
    let mut table = position.hand(Guild, &[Truthtrance]).start();
    table.until(Guild, Decision::Interlude { moment: Moment::Shipment });
    table.extract_promise(Guild, faction);
    table
}

fn poor_emperor() -> Table {
    promised(advanced().spice(Emperor, 3).forces(Emperor, "polar_sink:0", 9, 5).hand(Emperor, &[Karama]), Emperor)
}

fn assert_kept(table: &mut Table) {
    table.until(Emperor, Decision::March);
    assert_eq!((table.forces(Emperor, SIETCH), table.spice(Emperor)), (troops(6), 0));
    assert_eq!(table.count(|it| matches!(it, Happening::PromiseKept { .. })), 1);
    assert_eq!(table.public().promises, []);
}

// Case 38.
#[test]
fn a_karama_that_a_promise_needs_cannot_be_spent_elsewhere() {
    let mut table = poor_emperor();
    table.ship(Atreides, "arrakeen:10", troops(1));
    table.on(BeneGesserit, Decision::SendAdvisor, &[Move::Location(at("polar_sink:0"))]);
    table.refuses(Emperor, karama(Karama, Use::Cancel), "15.7");
    assert_eq!((table.window(), table.public().promises.len()), (Some(ResponseKind::Advisor), 1));
}

// Case 39.
#[test]
fn a_karama_that_makes_a_promise_possible_is_accepted() {
    let mut table = poor_emperor();
    table.until(Emperor, Decision::Ship);
    table.refuses(Emperor, Pass, "15.7");
    table.refuses(Emperor, Move::Bribe, "15.7");
    table.round_trip(Emperor, Karama, Use::Shipment(Emperor));
    table.ship(Emperor, SIETCH, troops(6));
    assert_kept(&mut table);
}

// Case 40.
#[test]
fn an_opponents_cancellation_releases_a_promise_once_and_in_public() {
    let position = advanced().spice(BeneGesserit, 1).hand(BeneGesserit, &[Kulon]).hand(Fremen, &[Karama]);
    let mut table = promised(position, BeneGesserit);
    table.until(BeneGesserit, Decision::Ship);
    table.round_trip(BeneGesserit, Kulon, Use::Shipment(BeneGesserit));
    let promise = table.public().promises[0];
    table.cancel(Fremen, ResponseKind::WorthlessKarama);
    assert_eq!(table.public().promises, []);
    table.end_turn();
    let released = table.log.iter().filter(|fact| matches!(fact.happening, Happening::PromiseReleased { .. }));
    assert!(released.eq([&Fact { audience: None, happening: Happening::PromiseReleased { promise } }]));
}

// Case 41.
#[test]
fn the_way_to_keep_a_promise_is_found_without_playing_it() {
    let position = advanced().spice(Emperor, 3).tanks(Emperor, 5, 0).forces(Emperor, "polar_sink:0", 9, 5);
    let mut table = promised(position.hand(Emperor, &[Karama, TleilaxuGhola]).allies(Emperor, Harkonnen), Emperor);
    table.play(Emperor, &[Move::Pledge(2)]);
    table.until(Emperor, Decision::Ship);
    assert_eq!((table.spice(Emperor), table.player(Emperor).reserve), (1, troops(1)));
    let way = [
        Move::Pledge(0),
        Move::Ghola(Revival::Forces(troops(5))),
        karama(Karama, Use::Shipment(Emperor)),
        Move::Begin(Way::Ship),
        Move::Location(at(SIETCH)),
        Move::Forces(troops(6)),
    ];
    let before = table.game.save();
    for _ in 0..100 {
        assert_eq!(table.game.way_to_keep_promise(table.seat(Emperor)).unwrap(), way);
    }
    assert_eq!(table.game.save(), before);
    table.play(Emperor, &way);
    assert_kept(&mut table);
}

// Case 42.
#[test]
fn no_field_of_a_move_or_a_save_does_away_with_the_cost_frame() {
    let mut table = poor_emperor();
    table.until(Emperor, Decision::Ship);
    let (seat, choice) = (table.seat(Emperor), karama(Karama, Use::Shipment(Emperor)));
    let whole = json!({ "kind": "karama", "of": { "card": "karama", "spent_on": { "shipment": "emperor" } } });
    assert_eq!(table.game.meaning(seat, choice), whole);
    let save = table.game.save();
    let mut edited = Vec::new();
    for path in paths(&save) {
        let mut save = save.clone();
        match save.pointer_mut(&path).unwrap() {
            Value::Object(fields) => drop(fields.insert("frameless".to_owned(), json!(true))),
            Value::Bool(flag) => *flag = !*flag,
            _ => continue,
        }
        edited.push(save);
    }
    let mut accepted = 0;
    for mut game in edited.into_iter().filter_map(|save| Dune::load(&table.setup, save).ok()) {
        if game.commit(seat, choice, None).is_ok() {
            assert!(game.is_at_cost_frame());
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}
