//! The special powers (14.8).

use crate::battles::facing;
use crate::table::*;

#[test]
fn the_atreides_see_a_whole_plan_which_is_sealed_first() {
    let mut table = facing(advanced(), Emperor, Guild).hand(Atreides, &[Karama]).start();
    table.on(Atreides, Decision::Interlude { moment: Moment::Battle }, &[Move::Power(Power::Spy(Guild))]);
    table.until_plan(Guild);
    assert_eq!(table.decision(Emperor), None);
    table.seal(Guild, plan("esmar_tuek", 2, 1));
    let seen = [Atreides, Emperor].map(|it| table.view(it).battle.unwrap().sides[1].plan);
    assert_eq!(seen, [Some(plan("esmar_tuek", 2, 1)), None]);
}

#[test]
fn the_emperor_revives_for_nothing_once_a_game_and_never_in_basic() {
    let three = Revival::Forces(troops(3));
    let reviving = |position: Position| {
        let mut table = position.tanks(Emperor, 9, 0).hand(Emperor, &[Karama, Karama]).start();
        table.until(Emperor, Decision::Revive);
        table
    };
    let (mut table, power) = (reviving(advanced()), Move::Power(Power::Revive(three)));
    table.play(Emperor, &[power, Move::Revive(three)]);
    assert_eq!((table.player(Emperor).tanks, table.spice(Emperor), table.hand(Emperor)), (troops(3), 6, vec![Karama]));
    table.refuses(Emperor, power, "14.8");
    reviving(basic()).refuses(Emperor, power, "14.8");
}

#[test]
fn the_fremen_call_a_worm_that_eats_brings_a_nexus_and_is_ridden() {
    let position = advanced().forces(Fremen, "basin:9", 1, 0).forces(Guild, "basin:9", 4, 0);
    let mut table = position.hand(Fremen, &[Karama]).start();
    table.on(Fremen, Decision::Interlude { moment: Moment::Blow }, &[Move::Power(Power::Worm(land("basin")))]);
    table.until(Fremen, Decision::Ride { territory: land("basin") });
    assert_eq!((table.player(Guild).tanks, table.count(|it| it == Happening::Nexus)), (troops(4), 1));
}

#[test]
fn the_guild_stops_a_shipment_and_the_karama_for_its_rate_goes_back() {
    let mut table = advanced().hand(Guild, &[Karama]).hand(Emperor, &[Karama]).start();
    table.on(Emperor, Decision::Ship, &[karama(Karama, Use::Shipment(Emperor))]);
    table.ship(Emperor, "carthag:11", troops(4));
    table.play(Guild, &[Move::Power(Power::Embargo)]);
    assert_eq!((table.decision(Emperor), table.player(Emperor).groups), (Some(Decision::March), vec![]));
    assert_eq!((table.purses(), table.hand(Emperor), table.hand(Guild)), (vec![10; 6], vec![Karama], vec![]));
}

#[test]
fn the_harkonnen_take_cards_and_give_as_many_back() {
    let mut table = advanced().hand(Harkonnen, &[Karama, Kulon]).hand(Guild, &[Lasgun, Shield]).start();
    let power = Move::Power(Power::Exchange { victim: Guild, count: 2 });
    table.refuses(Harkonnen, power, "1.2");
    table.on(Harkonnen, Decision::Bid, &[power, Move::Card(Kulon), Move::Card(Shield)]);
    assert_eq!((table.hand(Harkonnen), table.hand(Guild)), (vec![Lasgun], vec![Shield, Kulon]));
}

#[test]
fn a_bid_that_rested_on_a_stolen_karama_is_forfeit() {
    let mut table = advanced().hand(Harkonnen, &[Karama, Kulon]).hand(Guild, &[Karama]).spice(Guild, 2).start();
    table.on(Guild, Decision::Bid, &[Move::Bid(9)]);
    table.play(Harkonnen, &[Move::Power(Power::Exchange { victim: Guild, count: 1 }), Move::Card(Kulon)]);
    table.until(Guild, Decision::Pay { price: 9 });
    assert_eq!(table.options(Guild), [Move::Forfeit]);
}
