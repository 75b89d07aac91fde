//! The set-up, the storm and the spice blow (2 to 4, 13.5, 13.6, 19.4).

use crate::table::*;

const STORM: Decision = Decision::Interlude { moment: Moment::Storm };

#[test]
fn the_prediction_comes_before_any_card_is_seen() {
    let table = new_game(Rules::Basic);
    assert_eq!(table.decision(BeneGesserit), Some(Decision::Predict));
    assert_eq!(table.count(|it| matches!(it, Happening::Seen { .. })), 0);
    table.refuses(BeneGesserit, Move::Predict { faction: BeneGesserit, turn: 3 }, "1.2");
}

#[test]
fn the_first_storm_is_dialled_by_the_players_beside_the_first_sector() {
    let mut table = new_game(Rules::Basic);
    table.until_phase(Phase::Storm);
    let dialers: Vec<Faction> = table.public().asked.iter().collect();
    assert_eq!(dialers.iter().map(|&it| table.player(it).circle).sum::<u8>(), 2 + 17);
    table.play(dialers[0], &[Move::Amount(20)]);
    assert_eq!(table.count(|it| matches!(it, Happening::Dialled { .. })), 0);
    table.play(dialers[1], &[Move::Amount(5)]);
    assert_eq!(table.public().storm, Some(8));
    assert_eq!(table.public().players.iter().map(|it| it.circle).collect::<Vec<_>>(), [11, 14, 17, 2, 5, 8]);
}

#[test]
fn the_last_two_to_fight_dial_the_storm() {
    let mut table = basic().forces(Guild, "carthag:11", 1, 0).forces(Emperor, "carthag:11", 1, 0).start();
    table.end_turn();
    assert_eq!(table.options(Guild), [1, 2, 3].map(Move::Amount));
    table.play(Guild, &[Move::Amount(3)]);
    table.play(Emperor, &[Move::Amount(2)]);
    table.until_phase(Phase::Charity);
    assert_eq!(table.public().storm, Some(5));
}

#[test]
fn the_storm_strikes_open_sand_in_the_sectors_that_it_enters() {
    let spared = ["the_minor_erg:8", "rim_wall_west:9", "imperial_basin:10", "arrakeen:10", "old_gap:11"];
    let position = spared.iter().fold(basic().storm(8, 2), |position, place| position.forces(Guild, place, 1, 0));
    let position = position.forces(Guild, "old_gap:10", 2, 0).forces(Fremen, "basin:9", 4, 0);
    let mut table = position.set("spice", json!([["old_gap:10", 6]])).blows(&["red_chasm"]).start();
    table.until_phase(Phase::Charity);
    assert_eq!([Guild, Fremen].map(|it| table.player(it).tanks), [troops(2), troops(4)]);
    assert_eq!(table.public().spice, [(at("red_chasm:7"), 8)]);
}

#[test]
fn weather_control_sets_the_distance_and_a_storm_that_stays_harms_nothing() {
    let mut table = advanced().storm(9, 4).forces(Guild, "basin:9", 2, 0).hand(Guild, &[WeatherControl]).start();
    table.refuses(Guild, Move::WeatherControl(11), "1.2");
    table.on(Guild, STORM, &[Move::WeatherControl(0)]);
    table.until_phase(Phase::Charity);
    assert_eq!((table.public().storm, table.forces(Guild, "basin:9")), (Some(9), troops(2)));
    assert_eq!(table.discards(), [WeatherControl]);
}

#[test]
fn family_atomics_clear_the_wall_and_expose_what_it_sheltered() {
    let position = advanced().storm(9, 2).hand(Guild, &[FamilyAtomics]).forces(Emperor, "shield_wall:8", 3, 0);
    for too_far in ["polar_sink:0", "hole_in_the_rock:9"] {
        position.clone().forces(Guild, too_far, 1, 0).start().refuses(Guild, Move::FamilyAtomics, "13.5");
    }
    let position = position.forces(Atreides, "arrakeen:10", 2, 0).forces(Atreides, "imperial_basin:11", 2, 0);
    let mut table = position.forces(Harkonnen, "carthag:11", 5, 0).forces(Guild, "pasty_mesa:8", 1, 0).start();
    table.on(Guild, STORM, &[Move::FamilyAtomics]);
    table.until_phase(Phase::Charity);
    assert_eq!([Emperor, Atreides, Harkonnen, Guild].map(|it| table.player(it).tanks.count()), [3, 4, 5, 0]);
    assert_eq!((table.discards(), table.hand(Guild)), (vec![], vec![]));
}

#[test]
fn spice_adds_to_a_pile_unless_it_blows_in_the_storm() {
    let position = advanced().set("spice", json!([["red_chasm:7", 3]]));
    let mut table = position.blows(&["red_chasm", "habbanya_ridge_flat"]).start();
    table.until_phase(Phase::Charity);
    assert_eq!(table.public().spice, [(at("red_chasm:7"), 11)]);
}

#[test]
fn a_worm_on_the_first_turn_is_shuffled_back_unheeded() {
    let mut table = basic().set("turn", json!(1)).blows(&["worm", "red_chasm"]).start();
    table.until_phase(Phase::Charity);
    assert_eq!(table.count(|it| matches!(it, Happening::Nexus | Happening::WormStrikes { .. })), 0);
    assert_eq!(table.state("spice_discards"), json!([SpiceCard::Territory(land("red_chasm"))]));
}

#[test]
fn a_worm_eats_a_whole_territory_and_a_second_does_nothing_in_basic() {
    let position = basic().forces(Guild, "old_gap:9", 2, 0).forces(Emperor, "old_gap:11", 3, 0);
    let position = position.set("spice", json!([["old_gap:10", 6]])).blows(&["worm", "red_chasm"]);
    let mut table = position.worm_in("old_gap").start();
    table.until_phase(Phase::Charity);
    assert_eq!([Guild, Emperor].map(|it| table.player(it).tanks.count()), [2, 3]);
    assert_eq!(table.public().spice, [(at("red_chasm:7"), 8)]);
    assert_eq!(table.count(|it| matches!(it, Happening::WormStrikes { .. })), 1);
    assert_eq!(table.count(|it| it == Happening::Nexus), 1);
}

#[test]
fn the_fremen_ride_after_the_nexus_but_not_into_storm_or_their_ally() {
    let position = advanced().forces(Fremen, "red_chasm:7", 3, 0).forces(Guild, "carthag:11", 1, 0);
    let mut table = position.forces(Emperor, "basin:9", 1, 0).allies(Fremen, Guild).worm_in("red_chasm").start();
    table.on(Fremen, Decision::Ride { territory: land("red_chasm") }, &[Move::Begin(Way::Ride)]);
    assert_eq!(table.count(|it| it == Happening::Nexus), 1);
    table.refuses(Fremen, Move::Location(at("cielago_west:18")), "3.6");
    table.refuses(Fremen, Move::Location(at("carthag:11")), "8.3");
    table.play(Fremen, &[Move::Location(at("basin:9")), Move::Forces(troops(2))]);
    assert_eq!([Fremen, Emperor].map(|it| table.forces(it, "basin:9")), [troops(2), troops(1)]);
}
