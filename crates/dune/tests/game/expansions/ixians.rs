use super::*;
use crate::responses::highest_dial;

#[test]
fn they_keep_one_of_the_first_cards_and_point_their_stronghold_after_the_first_storm() {
    let setup = Setup::new(Rules::Basic, &[Ixians, Harkonnen, Guild]).unwrap();
    let mut table = Table::around(setup, Dune::new(&setup, Key::from_seed(3), Asking::Everything));
    table.until(Ixians, Decision::FirstCard);
    let draft = table.tokens(Ixians).draft;
    table.play(Ixians, &[Move::Card(draft[1])]);
    assert_eq!((draft.len(), table.hand(Ixians), table.hand(Harkonnen).len()), (3, vec![draft[1]], 2));
    assert!(draft.contains(&table.hand(Guild)[0]));
    assert_eq!(table.forces(Ixians, MOBILE), Forces::new(3, 3));
    table.until(Ixians, Decision::PointStronghold);
    assert!(table.public().storm.is_some() && !table.options(Ixians).contains(&Move::Location(at(CARTHAG))));
}

#[test]
fn cyborgs_count_double_under_either_rules_and_suboids_half_whatever_is_paid() {
    for (rules, cancelled, halves) in
        [(Rules::Basic, false, 11), (Rules::Basic, true, 7), (Rules::Advanced, false, 11), (Rules::Advanced, true, 7)]
    {
        let position = under(rules, &[Ixians, Fremen]).hand(Fremen, &[Karama]);
        let mut table = position.forces(Ixians, CARTHAG, 3, 2).forces(Fremen, CARTHAG, 1, 0).start();
        if cancelled {
            table.cancel(Fremen, ResponseKind::EliteStrength);
        }
        assert_eq!(highest_dial(&mut table, Ixians), Some(halves));
    }
}

#[test]
fn a_cyborg_carries_3_spice_and_costs_3_with_no_cap() {
    let mut table = with(&[Ixians, Guild]).tanks(Ixians, 0, 3).forces(Ixians, "broken_land:12", 1, 1).start();
    table.revive(Ixians, Revival::Forces(Forces::new(0, 3)));
    assert_eq!(table.spice(Ixians), 4);
    table.end_turn();
    assert_eq!(table.spice(Ixians), 9);
}

#[test]
fn suboids_alone_go_one_territory() {
    let mut table = with(&[Ixians, Guild]).forces(Ixians, SINK, 2, 1).start();
    table.on(
        Ixians,
        Decision::March,
        &[Move::Begin(Way::March), Move::Territory(Territory::POLAR_SINK), Move::Location(at(CARTHAG))],
    );
    assert_eq!(table.options(Ixians), [0, 1, 2].map(|suboids| Move::Forces(Forces::new(suboids, 1))));
}

#[test]
fn only_they_ship_into_the_stronghold_and_others_walk_in_and_count_it() {
    let mut table = with(&[Emperor, Ixians]).forces(Emperor, SINK, 2, 0).start();
    table.until(Emperor, Decision::Ship);
    let mut shipping = table.clone();
    shipping.play(Emperor, &[Move::Begin(Way::Ship)]);
    shipping.refuses(Emperor, Move::Location(at(MOBILE)), "8.3");
    table.travel(Emperor, Way::March, "polar_sink", MOBILE, troops(2));
    assert_eq!(table.player(Emperor).strongholds[0], 1);
    table.ship(Ixians, MOBILE, troops(3));
    assert_eq!((table.spice(Ixians), table.player(Emperor).strongholds[0]), (7, 0));
}

#[test]
fn the_storm_over_the_pointer_spares_those_inside_and_keeps_them_there_in_peace() {
    let position = with(&[Ixians, Emperor]).token("ixians", "gate", json!("habbanya_ridge_flat:18"));
    let mut table = position.forces(Ixians, MOBILE, 2, 0).forces(Emperor, MOBILE, 2, 0).start();
    table.until(Ixians, Decision::March);
    table.refuses(Ixians, Move::Begin(Way::March), "8.1");
    table.end_turn();
    assert_eq!(
        (table.forces(Ixians, MOBILE), table.count(|it| matches!(it, Happening::BattleBegins { .. }))),
        (troops(2), 0)
    );
}

#[test]
fn the_special_power_moves_the_stronghold_two_territories_and_never_into_another() {
    let mut table = with(&[Ixians, Emperor]).hand(Ixians, &[Karama]).forces(Ixians, MOBILE, 1, 0).start();
    table.on(Ixians, Decision::Ship, &[Move::Power(Power::Voyage), Move::Location(at("arsunt:11"))]);
    assert!(!table.options(Ixians).contains(&Move::Location(at(CARTHAG))));
    table.play(Ixians, &[Move::Location(at("hagga_basin:12"))]);
    assert_eq!(
        (table.tokens(Emperor).gate, table.decision(Ixians)),
        (Some(at("hagga_basin:12")), Some(Decision::Ship))
    );
}

#[test]
fn a_position_is_given_before_the_voyage_and_not_after_it() {
    let mut table = with(&[Ixians, Emperor]).forces(Ixians, MOBILE, 1, 0).start();
    let position = table.game.position().unwrap();
    assert!(
        Table::around(table.setup, Dune::from_position(&table.setup, position, Asking::Everything).unwrap()).game
            == table.game
    );
    table.play(Ixians, &[Pass]);
    assert_eq!(table.game.position(), None);
}
