//! Shipment and movement (8, 13.7, 19.1, 20.3, 20.4).

use crate::table::*;

fn destinations(table: &Table, faction: Faction) -> Territories {
    let place = |it: &Move| if let Move::Location(to) = *it { Some(to.territory()) } else { None };
    table.options(faction).iter().filter_map(place).collect()
}

fn reach(position: Position, from: &str) -> Territories {
    let mut table = position.forces(Emperor, from, 1, 0).start();
    table.on(Emperor, Decision::March, &[Move::Begin(Way::March), Move::Territory(at(from).territory())]);
    destinations(&table, Emperor)
}

#[test]
fn a_shipment_costs_one_a_force_to_a_stronghold_and_two_elsewhere() {
    for (to, price) in [("carthag:11", 3), ("basin:9", 6), ("polar_sink:0", 6)] {
        let mut table = basic().start();
        table.ship(Emperor, to, troops(3));
        table.until(Emperor, Decision::March);
        assert_eq!((table.spice(Emperor), table.spice(Guild)), (10 - price, 10 + price));
    }
}

#[test]
fn nobody_ships_into_the_storm_a_full_stronghold_or_debt() {
    let mut table = basic().forces(Guild, "carthag:11", 1, 0).forces(Fremen, "carthag:11", 1, 0).start();
    table.on(Emperor, Decision::Ship, &[Move::Begin(Way::Ship)]);
    table.refuses(Emperor, Move::Location(at("false_wall_west:18")), "3.6");
    table.refuses(Emperor, Move::Location(at("carthag:11")), "1.7");
    table.play(Emperor, &[Move::Location(at("basin:9"))]);
    table.refuses(Emperor, Move::Forces(troops(6)), "8.2");
}

#[test]
fn a_move_is_one_territory_or_three_with_ornithopters() {
    let near = ["false_wall_south", "pasty_mesa", "south_mesa"].map(land);
    assert_eq!(reach(basic(), "tueks_sietch:5"), near.into_iter().collect());
    let far = reach(basic().forces(Emperor, "carthag:11", 1, 0).forces(Guild, "pasty_mesa:6", 9, 0), "tueks_sietch:5");
    assert!(far.contains(land("imperial_basin")) && !far.contains(Territory::ARRAKEEN));
}

#[test]
fn the_storm_blocks_a_path_inside_a_territory() {
    assert!(reach(basic(), "pasty_mesa:5").contains(Territory::SHIELD_WALL));
    assert!(!reach(basic().storm(5, 1), "pasty_mesa:5").contains(Territory::SHIELD_WALL));
}

#[test]
fn forces_just_shipped_to_a_city_fly_at_once() {
    let mut table = basic().start();
    table.ship(Emperor, "arrakeen:10", troops(3));
    table.travel(Emperor, Way::March, "arrakeen", "wind_pass:15", troops(3));
    assert_eq!(table.forces(Emperor, "wind_pass:15"), troops(3));
}

#[test]
fn hajr_gives_a_second_move() {
    let mut table = basic().forces(Emperor, "tueks_sietch:5", 2, 0).hand(Emperor, &[Hajr]).start();
    table.travel(Emperor, Way::March, "tueks_sietch", "pasty_mesa:7", troops(2));
    table.refuses(Emperor, Move::Begin(Way::March), "8.1");
    table.play(Emperor, &[Move::Hajr]);
    table.travel(Emperor, Way::March, "pasty_mesa", "red_chasm:7", troops(2));
    assert_eq!((table.forces(Emperor, "red_chasm:7"), table.discards()), (troops(2), vec![Hajr]));
}

#[test]
fn the_fremen_arrive_free_near_the_great_flat_and_draw_no_advisor() {
    let mut table = basic().start();
    table.on(Fremen, Decision::Ship, &[Move::Begin(Way::Rally)]);
    table.refuses(Fremen, Move::Location(at("carthag:11")), "8.3");
    table.refuses(Fremen, Move::Location(at("cielago_west:18")), "3.6");
    table.play(Fremen, &[Move::Location(at("sietch_tabr:14")), Move::Forces(troops(20))]);
    assert_eq!((table.decision(Fremen), table.spice(Fremen)), (Some(Decision::March), 10));
}

#[test]
fn the_guild_returns_to_reserve_and_its_ally_only_crosses() {
    let position = basic().forces(Guild, "tueks_sietch:5", 5, 0).forces(Emperor, "carthag:11", 3, 0);
    let mut table = position.forces(Atreides, "arrakeen:10", 1, 0).allies(Guild, Emperor).start();
    table.until(Atreides, Decision::Ship);
    table.refuses(Atreides, Move::Begin(Way::Cross), "20.3");
    table.until(Emperor, Decision::Ship);
    table.refuses(Emperor, Move::Begin(Way::Retreat), "20.3");
    table.travel(Emperor, Way::Cross, "carthag", "basin:9", troops(3));
    let retreat = [Move::Begin(Way::Retreat), Move::Territory(Territory::TUEKS_SIETCH), Move::Forces(troops(3))];
    table.on(Guild, Decision::Ship, &retreat);
    table.until(Guild, Decision::March);
    assert_eq!((table.spice(Emperor), table.spice(Guild), table.player(Guild).reserve), (7, 11, troops(18)));
}

#[test]
fn the_guild_keeps_to_storm_order_in_basic() {
    let mut table = basic().start();
    table.until_phase(Phase::Shipment);
    table.allow(ResponseKind::AtreidesSpice);
    assert_eq!(table.public().active, Some(Atreides));
}
