//! Battles, their cards and their abilities (9, 13.1 to 13.4, 16.4, 17.3, 18.4, 21.5, 21.6).

use crate::table::*;

const FIELD: &str = "red_chasm:7";
const GUILD_LEADERS: [&str; 5] = ["staban_tuek", "master_bewt", "esmar_tuek", "soo_soo_sook", "guild_representative"];

pub fn facing(position: Position, one: Faction, other: Faction) -> Position {
    position.forces(one, FIELD, 5, 0).forces(other, FIELD, 5, 0)
}

/// The Emperor attacks the Guild. Each holds the cards of its plan, and both plans are sealed.
fn sealed(position: Position, emperors: Plan, guilds: Plan) -> Table {
    let cards = |plan: Plan| plan.cards().collect::<Vec<_>>();
    let mut table =
        facing(position, Emperor, Guild).hand(Emperor, &cards(emperors)).hand(Guild, &cards(guilds)).start();
    table.seal(Emperor, emperors);
    table.seal(Guild, guilds);
    table
}

fn armed(weapon: Option<Card>, defense: Option<Card>, plan: Plan) -> Plan {
    Plan { weapon, defense, ..plan }
}

fn survivors(table: &Table) -> [u8; 2] {
    [Emperor, Guild].map(|it| table.forces(it, FIELD).count())
}

fn field(id: &str) -> Move {
    Move::Plan(Part::Leader(Commander::Leader(leader(id))))
}

#[test]
fn each_weapon_kills_unless_it_meets_its_defense() {
    let projectiles = [Crysknife, MaulaPistol, SlipTip, Stunner].map(|weapon| (weapon, Shield));
    let poisons = [Chaumas, Chaumurky, EllacaDrug, GomJabbar].map(|weapon| (weapon, Snooper));
    for (weapon, answer) in projectiles.into_iter().chain(poisons) {
        for defense in [None, Some(Shield), Some(Snooper), Some(Kulon)] {
            let (attack, guard) = (plan("caid", 1, 0), plan("staban_tuek", 1, 0));
            let mut table = sealed(basic(), armed(Some(weapon), None, attack), armed(None, defense, guard));
            table.end_turn();
            let kills = defense != Some(answer);
            assert_eq!(table.leader("staban_tuek").dead, kills, "{weapon} against {defense:?}");
            assert_eq!((survivors(&table), table.spice(Emperor)), if kills { ([4, 0], 15) } else { ([0, 4], 10) });
        }
    }
}

#[test]
fn worthless_cards_fill_both_slots_and_only_the_winner_keeps_cards() {
    let emperors = armed(Some(Baliset), Some(JubbaCloak), plan("caid", 0, 0));
    let mut table = sealed(basic(), emperors, armed(Some(LaLaLa), Some(TripToGamont), plan("master_bewt", 0, 0)));
    table.on(Emperor, Decision::KeepCard { card: Baliset }, &[Accept, Pass]);
    assert_eq!((table.hand(Emperor), table.discards()), (vec![Baliset], vec![LaLaLa, TripToGamont, JubbaCloak]));
    assert_eq!((survivors(&table), table.state("leaders")), ([5, 0], json!({})));
}

#[test]
fn the_winner_is_paid_for_both_dead_leaders() {
    let guilds = armed(Some(Chaumas), None, plan("staban_tuek", 1, 0));
    let mut table =
        sealed(basic(), armed(Some(Lasgun), None, plan("caid", 2, 0)), Plan { defense: Some(Snooper), ..guilds });
    table.end_turn();
    assert_eq!((survivors(&table), table.spice(Emperor)), ([3, 0], 18));
}

#[test]
fn a_lasgun_and_either_shield_destroy_the_territory() {
    for (own, theirs) in [(Some(Shield), None), (None, Some(Shield))] {
        let position = advanced().advisors(FIELD, 1).forces(Harkonnen, FIELD, 2, 0).set("spice", json!([[FIELD, 8]]));
        let emperors = armed(Some(Lasgun), own, plan("caid", 2, 2));
        let mut table = sealed(position, emperors, armed(None, theirs, plan("staban_tuek", 1, 1)));
        table.end_turn();
        assert!(table.public().players.iter().all(|it| it.groups.is_empty() && it.cards == 0));
        assert!(table.leader("caid").dead && table.leader("staban_tuek").dead);
        assert!(table.public().spice.iter().all(|pile| pile.0 != at(FIELD)));
        assert_eq!(table.purses(), [10, 10, 8, 10, 9, 10]);
    }
}

#[test]
fn a_cheap_hero_carries_cards_and_is_used_up_even_by_a_winner() {
    let hero = Plan { leader: Commander::CheapHero, weapon: Some(Stunner), ..Plan::default() };
    let mut table = sealed(basic(), hero, plan("staban_tuek", 0, 0));
    table.on(Emperor, Decision::KeepCard { card: Stunner }, &[Accept]);
    assert_eq!((survivors(&table), table.discards()), ([5, 0], vec![CheapHero]));
}

#[test]
fn a_leader_is_fielded_if_possible_and_without_one_no_card_is_played() {
    let mut table = facing(basic(), Emperor, Guild).dead(&GUILD_LEADERS, 1).hand(Guild, &[Stunner]).start();
    let nobody = Move::Plan(Part::Leader(Commander::Nobody));
    table.until_plan(Emperor);
    table.refuses(Emperor, nobody, "9.4");
    table.play(Guild, &[nobody]);
    table.refuses(Guild, Move::Plan(Part::Weapon(Some(Stunner))), "9.4");
    assert_eq!(table.count(|it| it == Happening::Leaderless { faction: Guild }), 1);
}

#[test]
fn a_leader_revived_by_a_ghola_fights_at_once() {
    let mut table = facing(basic(), Emperor, Guild).dead(&["caid"], 1).hand(Emperor, &[TleilaxuGhola]).start();
    table.until_plan(Emperor);
    table.refuses(Emperor, field("caid"), "9.4");
    table.play(Emperor, &[Move::Ghola(Revival::Leader(leader("caid")))]);
    assert!(table.options(Emperor).contains(&field("caid")));
}

#[test]
fn a_leader_fights_again_only_in_the_same_territory() {
    for (place, again) in [(FIELD, true), ("basin:9", false)] {
        let position = basic().forces(Harkonnen, place, 1, 0).forces(Emperor, "basin:9", 1, 0);
        let mut table = sealed(position, plan("caid", 0, 0), plan("soo_soo_sook", 0, 0));
        table.until_plan(Emperor);
        assert_eq!(table.options(Emperor).contains(&field("caid")), again);
    }
}

#[test]
fn a_traitor_wins_at_no_cost_even_against_an_explosion() {
    let emperors = armed(Some(Lasgun), Some(Shield), plan("hasimir_fenring", 5, 5));
    let mut table = sealed(advanced().traitor(Guild, "hasimir_fenring"), emperors, plan("esmar_tuek", 3, 3));
    table.refuses(Emperor, Accept, "9.7");
    table.play(Guild, &[Accept]);
    assert_eq!(table.count(|it| matches!(it, Happening::TraitorShown { .. })), 0);
    table.end_turn();
    assert_eq!((survivors(&table), table.spice(Emperor), table.spice(Guild)), ([0, 5], 5, 16));
    assert_eq!(table.player(Guild).secrets.unwrap().traitors, [leader("hasimir_fenring")]);
}

#[test]
fn two_traitors_destroy_both_sides() {
    let position = advanced().traitor(Guild, "caid").traitor(Emperor, "esmar_tuek");
    let mut table = sealed(position, armed(Some(Stunner), None, plan("caid", 1, 1)), plan("esmar_tuek", 2, 2));
    table.play(Guild, &[Accept]);
    table.play(Emperor, &[Accept]);
    assert_eq!((survivors(&table), table.spice(Emperor), table.spice(Guild)), ([0, 0], 9, 8));
    assert!(table.leader("caid").dead && table.leader("esmar_tuek").dead && table.hand(Emperor).is_empty());
}

#[test]
fn there_is_no_battle_in_the_sink_in_the_storm_or_across_it() {
    for (one, other) in
        [("polar_sink:0", "polar_sink:0"), ("pasty_mesa:6", "pasty_mesa:6"), ("pasty_mesa:5", "pasty_mesa:7")]
    {
        let mut table = basic().storm(5, 1).forces(Emperor, one, 1, 0).forces(Guild, other, 1, 0).start();
        table.end_turn();
        assert_eq!(table.count(|it| matches!(it, Happening::BattleBegins { .. })), 0);
    }
}

#[test]
fn the_winner_picks_which_forces_the_dial_stood_for() {
    let mut table = sealed(advanced().forces(Emperor, FIELD, 0, 1), plan("caid", 1, 0), plan("soo_soo_sook", 0, 0));
    table.until(Emperor, Decision::Losses);
    assert_eq!(table.options(Emperor), [troops(2), Forces::new(0, 1)].map(Move::Forces));
}

#[test]
fn sardaukar_are_ordinary_against_the_fremen() {
    let mut table = advanced().forces(Emperor, FIELD, 0, 1).forces(Fremen, FIELD, 1, 0).start();
    table.until(Emperor, Decision::Plan { element: Element::Dial });
    assert_eq!(table.options(Emperor), [0, 1, 2].map(|halves| Move::Plan(Part::Dial(halves))));
}

#[test]
fn the_voice_binds_an_allys_opponent_who_can_obey() {
    for held in [Snooper, Shield] {
        let mut table = facing(basic(), Emperor, Guild).allies(BeneGesserit, Emperor).hand(Guild, &[held]).start();
        let order = Order { play: true, class: Class::PoisonDefense };
        table.on(BeneGesserit, Decision::Voice { target: Guild }, &[Move::Voice(order)]);
        table.until(Guild, Decision::Plan { element: Element::Defense });
        assert_eq!(table.options(Guild).contains(&Move::Plan(Part::Defense(None))), held == Shield);
    }
}

#[test]
fn prescience_in_an_allys_battle_tells_both_allies() {
    let mut table = facing(basic(), Emperor, Guild).allies(Atreides, Emperor).start();
    table.on(Atreides, Decision::Prescience { target: Guild }, &[Move::Foresee(Element::Dial)]);
    table.on(Guild, Decision::Tell { element: Element::Dial }, &[Move::Plan(Part::Dial(4))]);
    let heard = [Atreides, Emperor, Fremen].map(|it| table.view(it).battle.unwrap().sides[1].told_part);
    assert_eq!(heard, [Some(Part::Dial(4)), Some(Part::Dial(4)), None]);
}

#[test]
fn the_kwisatz_haderach_wakes_at_seven_losses() {
    let position = facing(advanced(), Atreides, Guild).set("kwisatz", json!({ "losses": 2 }));
    let mut table = position.forces(Atreides, "basin:9", 1, 0).forces(Harkonnen, "basin:9", 1, 0).start();
    table.seal(Atreides, plan("duncan_idaho", 0, 0));
    assert_eq!(table.declared(ResponseKind::Kwisatz), 0);
    table.until_window(ResponseKind::Kwisatz);
    assert_eq!(table.public().kwisatz_losses, Some(7));
}

#[test]
fn the_kwisatz_haderach_bars_a_traitor_and_dies_only_in_an_explosion() {
    for defense in [None, Some(Shield)] {
        let position = facing(advanced(), Atreides, Guild).set("kwisatz", json!({ "losses": 7 }));
        let mut table = position.traitor(Guild, "duncan_idaho").hand(Guild, &[Lasgun, Shield]).start();
        table.seal(Atreides, Plan { kwisatz: true, ..plan("duncan_idaho", 0, 0) });
        table.seal(Guild, armed(Some(Lasgun), defense, plan("esmar_tuek", 0, 0)));
        assert_eq!(table.decision(Guild), None);
        table.end_turn();
        let exploded = defense.is_some();
        assert_eq!((table.public().kwisatz_dead, table.spice(Guild)), (exploded, if exploded { 10 } else { 12 }));
    }
}

/// The Harkonnen have beaten the Guild and taken its last leader, and have another battle to come.
fn with_a_captive(fought: bool) -> Table {
    let position = facing(advanced(), Guild, Harkonnen).dead(&GUILD_LEADERS[1..], 1).hand(Guild, &[CheapHero]);
    let mut table = position.forces(Guild, "basin:9", 1, 0).forces(Harkonnen, "basin:9", 1, 0).start();
    table.on(Guild, Decision::ChooseBattle, &[Move::Fight { location: at(FIELD), opponent: Harkonnen }]);
    let hero = Plan { leader: Commander::CheapHero, ..Plan::default() };
    table.seal(Guild, if fought { plan("staban_tuek", 0, 0) } else { hero });
    table.on(Harkonnen, Decision::Capture { loser: Guild }, &[Accept]);
    table.until(Harkonnen, Decision::Execute { leader: leader("staban_tuek") });
    table
}

#[test]
fn an_executed_captive_pays_two_and_lies_face_down() {
    let mut table = with_a_captive(true);
    table.play(Harkonnen, &[Accept]);
    assert_eq!((table.spice(Harkonnen), &table.state("leaders")["staban_tuek"]["deaths"]), (12, &json!(2)));
    assert_eq!([Guild, Fremen].map(|it| table.view(it).player(Guild).unwrap().leaders[0].dead), [true, false]);
}

#[test]
fn a_kept_captive_fights_once_and_goes_home() {
    let mut table = with_a_captive(false);
    table.seal(Harkonnen, plan("staban_tuek", 0, 0));
    assert_eq!(table.leader("staban_tuek").captor, Some(Harkonnen));
    table.end_turn();
    assert_eq!((table.leader("staban_tuek").captor, table.forces(Harkonnen, "basin:9")), (None, troops(1)));
}

#[test]
fn a_captive_who_fought_in_this_phase_cannot_fight_elsewhere() {
    let mut table = with_a_captive(true);
    table.until_plan(Harkonnen);
    table.refuses(Harkonnen, field("staban_tuek"), "9.4");
}

#[test]
fn captives_go_home_when_the_last_harkonnen_leader_dies() {
    let position = facing(advanced(), Guild, Harkonnen).fate("caid", json!({ "captor": Harkonnen }));
    let position = position.dead(&["beast_rabban", "piter_de_vries", "captain_iakin_nefud", "umman_kudu"], 1);
    let mut table = position.hand(Guild, &[Stunner]).start();
    table.seal(Guild, armed(Some(Stunner), None, plan("esmar_tuek", 0, 0)));
    table.until(Guild, Decision::Losses);
    assert_eq!((table.leader("feyd_rautha").dead, table.leader("caid").captor), (true, None));
}
