use super::*;

fn unmasking(position: Position) -> Table {
    let mut table = position.traitor(Tleilaxu, "caid").fight(Emperor, Guild).forces(Tleilaxu, SINK, 2, 0).start();
    table.battle([(Emperor, plan("caid", 1, 1)), (Guild, plan("esmar_tuek", 0, 0))]);
    table.on(Tleilaxu, Decision::Unmask { leader: leader("caid") }, &[Accept]);
    table
}

#[test]
fn a_face_dancer_kills_the_winning_leader_and_takes_the_winners_place() {
    let mut table = unmasking(with(&[Emperor, Guild, Tleilaxu]).traitor(Tleilaxu, "bashar"));
    table.play(
        Tleilaxu,
        &[Move::Infiltrate { from: Some(at(SINK)), count: 2 }, Move::Infiltrate { from: None, count: 1 }],
    );
    assert_eq!((table.forces(Tleilaxu, CARTHAG), table.player(Emperor).groups), (troops(3), vec![]));
    assert_eq!((table.leader("caid").dead, table.player(Emperor).reserve.count()), (true, 19));
    assert_eq!((table.tokens(Guild).unmasked, table.spice(Tleilaxu)), (vec![leader("caid")], 10));
}

#[test]
fn three_new_face_dancers_follow_the_last() {
    let table = unmasking(with(&[Emperor, Guild, Tleilaxu]));
    assert_eq!((table.tokens(Guild).unmasked, table.player(Tleilaxu).secrets.unwrap().traitors.len()), (vec![], 3));
}

#[test]
fn a_face_dancer_is_no_traitor() {
    let mut table = with(&[Emperor, Tleilaxu]).traitor(Tleilaxu, "caid").fight(Emperor, Tleilaxu).start();
    table.battle([(Emperor, plan("caid", 0, 0)), (Tleilaxu, plan("blin", 0, 0))]);
    assert_eq!(table.public().asked, Factions::only(Emperor));
}

#[test]
fn zoal_has_the_strength_of_his_opponent_alive_or_dead() {
    let fight = |weapon| {
        let mut table = with(&[Tleilaxu, Emperor]).hand(Emperor, &[Stunner]).fight(Tleilaxu, Emperor).start();
        table.battle([(Tleilaxu, plan("zoal", 0, 0)), (Emperor, armed(plan("hasimir_fenring", 0, 0), weapon, None))]);
        (table.result(), table.spice(Emperor))
    };
    assert_eq!(fight(None), ((Some(Tleilaxu), Some([6, 6])), 10));
    assert_eq!(fight(Some(Stunner)), ((Some(Emperor), Some([6, 0])), 16));
}

#[test]
fn they_revive_without_limit_at_half_price() {
    let mut table = with(&[Tleilaxu, Guild]).tanks(Tleilaxu, 8, 0).dead(&["zoal", "blin"], 1).start();
    for revival in [forces_back(8), Revival::Leader(Leader::ZOAL), Revival::Leader(leader("blin"))] {
        table.revive(Tleilaxu, revival);
    }
    // 6 for the forces, 1 back for using a free revival, 2 for Zoal and 1 for Blin.
    assert_eq!(
        (table.spice(Tleilaxu), table.player(Tleilaxu).tanks, table.leader("blin").dead),
        (2, Forces::NONE, false)
    );
}

#[test]
fn a_cancelled_discount_may_end_in_no_revival() {
    let mut table = with(&[Tleilaxu, Guild]).hand(Guild, &[Karama]).tanks(Tleilaxu, 8, 0).start();
    table.revive(Tleilaxu, forces_back(8));
    table.cancel(Guild, ResponseKind::RevivalDiscount);
    assert_eq!((table.spice(Tleilaxu), table.player(Tleilaxu).tanks), (10, troops(8)));
}

#[test]
fn a_ghola_fights_for_them_and_once_dead_can_be_bought_back() {
    let (position, caid) = (with(&[Tleilaxu, Emperor]).fight(Tleilaxu, Emperor), leader("caid"));
    let mut table = position.clone().fate("caid", json!({ "deaths": 1, "master": Tleilaxu })).start();
    table.until_plan(Tleilaxu);
    let fields = Move::Plan(Part::Leader(Commander::Leader(caid)));
    assert!(table.options(Tleilaxu).contains(&fields) && !table.options(Emperor).contains(&fields));

    let mut table = position.fate("caid", json!({ "deaths": 2, "dead": true, "master": Tleilaxu })).start();
    table.on(Emperor, Decision::Revive, &[Move::Petition(caid)]);
    table.on(Tleilaxu, Decision::NamePrice { faction: Emperor, leader: caid }, &[Move::Amount(0)]);
    table.play(Emperor, &[Accept]);
    table.allow(ResponseKind::EarlyRevival);
    assert_eq!((table.leader("caid").dead, table.leader("caid").master), (false, None));
}

#[test]
fn the_special_power_bars_a_factions_revivals_but_not_its_ghola_card_for_which_they_get_1() {
    let mut table =
        with(&[Tleilaxu, Guild]).hand(Tleilaxu, &[Karama]).hand(Guild, &[TleilaxuGhola]).tanks(Guild, 3, 0).start();
    table.revive(Guild, forces_back(3));
    table.play(Tleilaxu, &[Move::Power(Power::Veto(Guild))]);
    table.until(Guild, Decision::Revive);
    table.refuses(Guild, Move::Revive(forces_back(1)), "7.1");
    table.play(Guild, &[Move::Ghola(forces_back(3))]);
    table.allow(ResponseKind::RevivalIncome);
    assert_eq!((table.purses(), table.player(Guild).tanks), (vec![10, 11], Forces::NONE));
}
