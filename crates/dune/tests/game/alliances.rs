//! Alliances, pledges and bribes (8.6, 12).

use crate::table::*;

#[test]
fn an_alliance_needs_consent_and_a_player_joins_one_a_nexus() {
    let mut table = basic().allies(Atreides, Guild).worm_in("red_chasm").start();
    table.on(Atreides, Decision::Nexus, &[Move::LeaveAlliance, Move::Propose(Fremen)]);
    assert_eq!([Atreides, Guild, Fremen].map(|it| table.player(it).ally), [None; 3]);
    table.play(Fremen, &[Move::Propose(Atreides)]);
    assert_eq!([Atreides, Fremen].map(|it| table.player(it).ally), [Some(Fremen), Some(Atreides)]);
    table.refuses(Guild, Move::Propose(Fremen), "1.2");
    table.play(Atreides, &[Move::LeaveAlliance]);
    table.refuses(Atreides, Move::Propose(Guild), "1.2");
}

#[test]
fn forces_that_go_to_their_ally_die_except_in_the_polar_sink() {
    for (place, left) in [("carthag:11", 0), ("polar_sink:0", 2)] {
        let mut table = basic().allies(Atreides, Emperor).forces(Emperor, place, 1, 0).start();
        table.ship(Atreides, place, troops(2));
        table.end_turn();
        assert_eq!([Atreides, Emperor].map(|it| table.forces(it, place)), [troops(left), troops(1)]);
    }
}

#[test]
fn of_allies_who_already_share_a_territory_the_later_must_leave() {
    let mut table =
        basic().allies(Atreides, Emperor).forces(Atreides, "basin:9", 2, 0).forces(Emperor, "basin:9", 3, 0).start();
    table.end_turn();
    assert_eq!([Atreides, Emperor].map(|it| table.forces(it, "basin:9")), [troops(2), troops(0)]);
    assert_eq!(table.count(|it| matches!(it, Happening::BattleBegins { .. })), 0);
}

#[test]
fn a_pledge_backs_a_bid_and_the_rest_returns_when_the_phase_ends() {
    let mut table = basic().allies(Atreides, Guild).spice(Guild, 2).start();
    table.on(Atreides, Decision::Bid, &[Move::Pledge(8), Pass]);
    assert_eq!([Guild, Fremen].map(|it| table.view(it).player(Atreides).unwrap().pledge), [Some(8), None]);
    table.on(Guild, Decision::Bid, &[Move::Bid(5)]);
    table.until(Atreides, Decision::Bid);
    table.refuses(Atreides, Move::Pledge(4), "1.2");
    table.until_phase(Phase::Shipment);
    assert_eq!(table.purses(), [5, 10, 15, 10, 2, 10]);
}

#[test]
fn the_emperors_pledge_comes_back_and_the_guilds_goes_to_the_bank() {
    let mut table = basic().allies(Emperor, Harkonnen).start();
    table.on(Emperor, Decision::Bid, &[Move::Pledge(3)]);
    table.win_lot(Harkonnen, 5);
    table.until_phase(Phase::Shipment);
    assert_eq!((table.spice(Emperor), table.spice(Harkonnen)), (12, 8));

    let mut table = basic().allies(Guild, Atreides).start();
    table.on(Guild, Decision::Interlude { moment: Moment::Shipment }, &[Move::Pledge(2)]);
    table.ship(Atreides, "basin:9", troops(5));
    table.end_turn();
    assert_eq!((table.spice(Guild), table.spice(Atreides)), (11, 7));
}

#[test]
fn a_bribe_goes_to_a_non_ally_and_waits_for_the_mentat_pause() {
    let mut table = basic().allies(Atreides, Fremen).spice(Guild, 0).start();
    table.play(Atreides, &[Move::Bribe]);
    table.refuses(Atreides, Move::Faction(Fremen), "1.2");
    table.play(Atreides, &[Move::Faction(Guild), Move::Amount(4)]);
    assert_eq!((table.spice(Guild), table.view(Emperor).player(Guild).unwrap().bribes), (0, 4));
    table.on(Guild, Decision::Charity, &[Accept]);
    table.end_turn();
    assert_eq!((table.spice(Guild), table.spice(Atreides)), (6, 6));
}
