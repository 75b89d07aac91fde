//! Charity, bidding, revival and collection (5 to 7, 10, 13.8).

use crate::table::*;

fn revive(id: &str) -> Move {
    Move::Revive(Revival::Leader(leader(id)))
}

#[test]
fn charity_brings_the_poor_up_to_two() {
    let mut table = basic().spice(Guild, 1).spice(Fremen, 2).start();
    table.until_phase(Phase::Charity);
    table.refuses(Fremen, Accept, "5.1");
    table.play(Guild, &[Accept]);
    assert_eq!(table.purses(), [10, 10, 10, 2, 2, 10]);
}

#[test]
fn a_full_hand_is_dealt_no_lot_and_the_opening_bid_goes_round() {
    let mut table = basic().hand(BeneGesserit, &[Shield; 4]).start();
    table.win_lot(Guild, 1);
    assert_eq!(table.public().auction.map(|it| (it.lots, it.opener)), Some((5, Some(Atreides))));
    table.play(Guild, &[Accept]);
    table.until_window(ResponseKind::AtreidesAuction);
    assert_eq!(table.public().auction.unwrap().opener, Some(Emperor));
}

#[test]
fn a_player_who_passed_may_bid_later_but_only_higher_and_within_their_means() {
    let mut table = basic().start();
    table.on(Guild, Decision::Bid, &[Move::Bid(3)]);
    table.until(Emperor, Decision::Bid);
    table.refuses(Emperor, Move::Bid(3), "6.3");
    table.refuses(Emperor, Move::Bid(11), "6.4");
    table.win_lot(Emperor, 4);
    table.until_phase(Phase::Shipment);
    assert_eq!((table.hand(Emperor), table.purses()), (vec![Crysknife], vec![10, 10, 6, 10, 10, 10]));
}

#[test]
fn lots_that_nobody_wants_go_back_in_order() {
    let mut table = basic().start();
    let deck = table.state("deck");
    table.until_phase(Phase::Shipment);
    assert_eq!((table.count(|it| it == Happening::LotsReturned { count: 6 }), table.state("deck")), (1, deck));
}

#[test]
fn the_harkonnen_get_no_bonus_beyond_eight_cards() {
    let mut table = basic().hand(Harkonnen, &[Shield; 4]).hand(Harkonnen, &[Snooper; 3]).start();
    table.win_lot(Harkonnen, 1);
    table.until_phase(Phase::Shipment);
    assert_eq!(table.hand(Harkonnen).len(), 8);
}

#[test]
fn three_forces_return_a_turn_and_those_beyond_the_free_ones_cost_two() {
    for (faction, price) in [(Atreides, 2), (BeneGesserit, 4), (Emperor, 4), (Fremen, 0), (Guild, 4), (Harkonnen, 2)] {
        let mut table = basic().tanks(faction, 5, 0).start();
        table.on(faction, Decision::Revive, &[1, 2].map(|count| Move::Revive(Revival::Forces(troops(count)))));
        table.refuses(faction, Move::Revive(Revival::Forces(troops(1))), "7.1");
        assert_eq!((table.player(faction).tanks, table.spice(faction)), (troops(2), 10 - price));
    }
}

#[test]
fn the_fremens_ally_revives_three_for_nothing() {
    let mut table = basic().tanks(Guild, 3, 0).allies(Guild, Fremen).start();
    table.on(Guild, Decision::Revive, &[Move::Revive(Revival::Forces(troops(3)))]);
    assert_eq!((table.player(Guild).tanks, table.spice(Guild)), (troops(0), 10));
}

#[test]
fn one_elite_returns_a_turn_by_any_means() {
    let mut table = advanced().tanks(Emperor, 1, 3).hand(Emperor, &[TleilaxuGhola]).start();
    let elites = |count| Revival::Forces(Forces::new(0, count));
    table.until(Emperor, Decision::Revive);
    table.refuses(Emperor, Move::Revive(elites(2)), "7.1");
    table.play(Emperor, &[Move::Revive(elites(1))]);
    table.refuses(Emperor, Move::Ghola(elites(1)), "1.2");
    assert!(table.options(Emperor).contains(&Move::Ghola(Revival::Forces(troops(1)))));
}

#[test]
fn a_leader_returns_once_all_have_died_and_the_twice_dead_wait() {
    let position = advanced().dead(&["staban_tuek"], 2).dead(&["master_bewt", "esmar_tuek", "soo_soo_sook"], 1);
    let mut table = position.clone().start();
    table.until(Guild, Decision::Revive);
    table.refuses(Guild, revive("master_bewt"), "7.1");

    let captive = position.clone().fate("guild_representative", json!({ "captor": Harkonnen }));
    for position in [position.dead(&["guild_representative"], 1), captive] {
        let mut table = position.start();
        table.until(Guild, Decision::Revive);
        table.refuses(Guild, revive("staban_tuek"), "7.1");
        table.play(Guild, &[revive("master_bewt")]);
        assert_eq!((table.leader("master_bewt").dead, table.spice(Guild)), (false, 7));
        table.refuses(Guild, revive("esmar_tuek"), "7.1");
    }
}

#[test]
fn a_ghola_revives_five_forces_for_nothing_on_top_of_the_allowance() {
    let mut table = basic().tanks(Guild, 9, 0).hand(Guild, &[TleilaxuGhola]).start();
    table.refuses(Guild, Move::Ghola(Revival::Forces(troops(6))), "1.2");
    table.play(Guild, &[Move::Ghola(Revival::Forces(troops(5)))]);
    table.on(Guild, Decision::Revive, &[Move::Revive(Revival::Forces(troops(3)))]);
    assert_eq!((table.player(Guild).tanks, table.spice(Guild), table.discards()), (troops(1), 6, vec![TleilaxuGhola]));
}

#[test]
fn forces_collect_from_their_own_location_and_faster_with_a_city() {
    for (position, income) in [(basic(), [0, 0]), (advanced(), [2, 1])] {
        let position = position.set("spice", json!([["old_gap:10", 7], ["red_chasm:7", 8], ["south_mesa:5", 10]]));
        let position = position.forces(Atreides, "old_gap:10", 2, 0).forces(Atreides, "arrakeen:10", 1, 0);
        let position = position.forces(Guild, "red_chasm:7", 2, 0).forces(Guild, "tueks_sietch:5", 1, 0);
        let mut table = position.forces(Emperor, "south_mesa:4", 5, 0).start();
        table.end_turn();
        assert_eq!([Atreides, Guild, Emperor].map(|it| table.spice(it)), [16 + income[0], 14 + income[1], 10]);
        assert!(table.public().spice.contains(&(at("old_gap:10"), 1)));
    }
}
