//! The Bene Gesserit's advisors (17.2, 17.6 to 17.10).

use crate::table::*;

const CARTHAG: &str = "carthag:11";

fn advises(table: &Table, location: &str) -> bool {
    table.player(BeneGesserit).advisors.contains(at(location).territory())
}

#[test]
fn in_basic_an_advisor_goes_only_to_the_polar_sink() {
    let mut table = basic().start();
    table.ship(Atreides, CARTHAG, troops(1));
    table.until(BeneGesserit, Decision::SendAdvisor);
    assert_eq!(table.options(BeneGesserit), [Pass, Move::Location(at("polar_sink:0"))]);
}

#[test]
fn advisors_do_not_fight_collect_or_fill_a_stronghold() {
    let position =
        advanced().advisors(CARTHAG, 2).forces(Guild, CARTHAG, 1, 0).set("spice", json!([["red_chasm:7", 8]]));
    let mut table = position.advisors("red_chasm:7", 3).forces(Fremen, "red_chasm:7", 1, 0).start();
    table.ship(Emperor, CARTHAG, troops(1));
    table.end_turn();
    assert_eq!(table.count(|it| matches!(it, Happening::BattleBegins { .. })), 1);
    assert_eq!((table.forces(BeneGesserit, CARTHAG), table.spice(BeneGesserit)), (troops(2), 10));
}

#[test]
fn advisors_left_alone_become_fighters_at_once() {
    let mut table = advanced().advisors(CARTHAG, 2).forces(Atreides, CARTHAG, 1, 0).start();
    table.travel(Atreides, Way::March, "carthag", "arsunt:11", troops(1));
    assert!(!advises(&table, CARTHAG));
}

#[test]
fn a_shipment_to_advisors_arrives_as_advisors_and_may_stand_with_an_ally() {
    let mut table = advanced().advisors(CARTHAG, 1).forces(Guild, CARTHAG, 1, 0).allies(BeneGesserit, Guild).start();
    table.until_phase(Phase::Shipment);
    assert_eq!(table.window(), Some(ResponseKind::AtreidesSpice));
    table.ship(BeneGesserit, CARTHAG, troops(2));
    table.end_turn();
    assert!(advises(&table, CARTHAG));
    assert_eq!([BeneGesserit, Guild].map(|it| table.forces(it, CARTHAG)), [troops(3), troops(1)]);
}

#[test]
fn advisors_who_move_in_on_others_may_fight_unless_they_came_this_turn() {
    let position = advanced().forces(Guild, "arsunt:11", 1, 0);
    let mut table = position.clone().advisors(CARTHAG, 1).forces(Emperor, CARTHAG, 1, 0).start();
    table.travel(BeneGesserit, Way::March, "carthag", "arsunt:11", troops(1));
    table.play(BeneGesserit, &[Accept]);
    table.allow(ResponseKind::AdvisorFlip);
    assert!(!advises(&table, "arsunt:11"));

    let mut table = position.start();
    table.ship(Atreides, CARTHAG, troops(1));
    table.on(BeneGesserit, Decision::SendAdvisor, &[Move::Location(at(CARTHAG))]);
    table.travel(BeneGesserit, Way::March, "carthag", "arsunt:11", troops(1));
    assert_eq!((advises(&table, "arsunt:11"), table.decision(BeneGesserit)), (true, Some(Decision::March)));
}
