use super::*;

/// The Harkonnen ship to an Ambassador in Carthag, which Ecaz answers so.
fn meeting(position: impl FnOnce(Position) -> Position, token: Faction, answer: Move) -> Table {
    let mut table = position(with(&[Harkonnen, Ecaz, Fremen]).ambassador(token, "carthag")).start();
    let entrant = if token == Harkonnen { Fremen } else { Harkonnen };
    match entrant {
        Fremen => table.travel(Fremen, Way::March, "arsunt", CARTHAG, troops(1)),
        _ => table.ship(Harkonnen, CARTHAG, troops(1)),
    }
    table.on(Ecaz, Decision::Ambassador { token, entrant }, &[answer]);
    table
}

#[test]
fn each_further_ambassador_of_a_turn_costs_1_more() {
    let mut table = with(&[Ecaz, Guild]).start();
    for (token, territory) in
        [(Emperor, Territory::CARTHAG), (Ecaz, Territory::ARRAKEEN), (Guild, Territory::SIETCH_TABR)]
    {
        table.invoke(Ecaz, Occasion::Ambassadors, Response::EcazPlacement { token, territory });
    }
    assert_eq!(table.spice(Ecaz), 4);
    table.ship(Guild, "sietch_tabr:14", troops(1));
    table.end_turn();
    assert_eq!(table.tokens(Guild).ambassadors.len(), 3, "the Guild does not set off its own");
}

#[test]
fn ambassadors_bring_spice_cards_and_sights() {
    assert_eq!(meeting(|it| it, Emperor, Accept).spice(Ecaz), 15);
    assert_eq!(meeting(|it| it.allies(Ecaz, Fremen), Emperor, Move::Faction(Fremen)).purses(), [15, 9, 10]);
    let table = meeting(|it| it.hand(Harkonnen, &[Lasgun]), Atreides, Accept);
    assert_eq!(table.sights(Ecaz), [Sight::Held { faction: Harkonnen, card: Lasgun }]);
    let table = meeting(|it| it.traitor(Fremen, "chani").forces(Fremen, "arsunt:11", 1, 0), Harkonnen, Accept);
    assert_eq!(table.sights(Ecaz), [Sight::TraitorOf { faction: Fremen, leader: leader("chani") }]);
    for (token, choice, spice, hand) in [
        (Choam, Move::Card(Hajr), 13, vec![]),
        (Ixians, Move::Card(Hajr), 10, vec![Crysknife]),
        (Richese, Accept, 7, vec![Crysknife, Hajr]),
    ] {
        let mut table = meeting(|it| it.hand(Ecaz, &[Hajr]), token, Accept);
        table.play(Ecaz, &[choice]);
        assert_eq!((table.spice(Ecaz), table.hand(Ecaz)), (spice, hand));
    }
}

#[test]
fn ambassadors_bring_move_and_revive_forces_for_nothing() {
    let mut table = meeting(|it| it, Guild, Accept);
    table.play(Ecaz, &[Move::Location(at(SINK))]);
    assert_eq!(table.options(Ecaz), [1, 2, 3, 4].map(|count| Move::Forces(troops(count))));
    table.play(Ecaz, &[Move::Forces(troops(4))]);
    assert_eq!((table.forces(Ecaz, SINK), table.spice(Ecaz)), (troops(4), 10));

    let mut table = meeting(|it| it.forces(Ecaz, SINK, 6, 0), Fremen, Accept);
    table.play(
        Ecaz,
        &[Move::Territory(Territory::POLAR_SINK), Move::Location(at("tueks_sietch:5")), Move::Forces(troops(6))],
    );
    assert_eq!(table.forces(Ecaz, "tueks_sietch:5"), troops(6));

    let mut table = meeting(|it| it.tanks(Ecaz, 5, 0), Tleilaxu, Accept);
    table.play(Ecaz, &[Move::Revive(forces_back(4))]);
    assert_eq!((table.player(Ecaz).tanks, table.spice(Ecaz)), (troops(1), 10));
}

#[test]
fn the_bene_gesserit_ambassador_stands_in_for_another_and_is_never_drawn_again() {
    let spent = |it: Position| {
        it.token("ecaz", "supply", json!([Ecaz])).token("ecaz", "used", json!([Atreides, Fremen, Guild, Tleilaxu]))
    };
    let mut table = meeting(spent, BeneGesserit, Accept);
    assert_eq!(table.options(Ecaz), [Emperor, Harkonnen, Ixians, Choam, Richese].map(Move::Faction));
    table.play(Ecaz, &[Move::Faction(Emperor)]);
    let supply = table.tokens(Ecaz).ambassador_supply;
    assert_eq!((table.spice(Ecaz), supply.len(), table.state("ecaz")["gone"].take()), (15, 6, json!([BeneGesserit])));
    assert!(!supply.contains(BeneGesserit));
}

#[test]
fn its_own_ambassador_brings_the_duke_for_one_battle() {
    let mut table = meeting(|it| it.forces(Ecaz, CARTHAG, 1, 0), Ecaz, Accept);
    table.play(Ecaz, &[Accept]);
    assert!(table.tokens(Ecaz).ambassador_supply.contains(Ecaz));
    table.battle([(Harkonnen, plan("beast_rabban", 0, 0)), (Ecaz, plan("duke_prad_vidal", 0, 0))]);
    assert_eq!((table.result(), table.player(Ecaz).leaders.len()), ((Some(Ecaz), Some([6, 4])), 5));
}

#[test]
fn its_own_ambassador_brings_an_alliance_and_a_loan_of_the_duke() {
    let mut table = meeting(|it| it, Ecaz, Accept);
    table.play(Ecaz, &[Move::Propose(Harkonnen)]);
    table.play(Harkonnen, &[Accept]);
    table.play(Ecaz, &[Accept]);
    assert_eq!((table.player(Ecaz).ally, table.player(Harkonnen).leaders.len()), (Some(Harkonnen), 6));
    table.end_turn();
    assert_eq!(table.player(Harkonnen).leaders.len(), 5);
}

#[test]
fn the_dead_duke_costs_5_and_counts_among_five_dead_leaders() {
    let position = with(&[Ecaz, Guild]).fate("duke_prad_vidal", json!({ "dead": true, "deaths": 1, "master": Ecaz }));
    let mut table = position.dead(&["sanya_ecaz", "whitmore_bludd", "rivvy_dinari", "ilesa_ecaz"], 1).start();
    table.until(Ecaz, Decision::Revive);
    let price = |id| table.preflight(Ecaz, Move::Revive(Revival::Leader(leader(id)))).unwrap().spice;
    assert_eq!((price("duke_prad_vidal"), price("ilesa_ecaz")), (5, 3));
}

#[test]
fn an_exposed_ambassador_goes_back_to_the_supply() {
    let mut table =
        with(&[Ecaz, Guild]).ambassador(Emperor, "carthag").set("wall_stands", json!(false)).storm(10, 1).start();
    table.until_phase(Phase::Charity);
    assert_eq!((table.tokens(Guild).ambassadors, table.tokens(Guild).ambassador_supply.len()), (vec![], 6));
}

fn allied() -> Position {
    with(&[Ecaz, Emperor, Guild]).allies(Ecaz, Emperor)
}

#[test]
fn it_stands_with_its_ally_splits_their_spice_and_wins_by_sharing_three() {
    let places = ["arrakeen:10", CARTHAG, "sietch_tabr:14", "old_gap:10"];
    let position =
        places.iter().fold(allied(), |position, at| position.forces(Ecaz, at, 1, 0).forces(Emperor, at, 1, 0));
    let mut table = position.set("spice", json!([["old_gap:10", 5]])).start();
    table.end_turn();
    assert_eq!(
        (table.public().winners, table.purses()),
        (Some(Factions::from_iter([Ecaz, Emperor])), vec![17, 10, 16])
    );
}

#[test]
fn half_its_forces_join_the_allys_dial_whoever_makes_the_plan() {
    for (lead, general, guilds_dial, left) in
        [(Ecaz, "ilesa_ecaz", 0, [2, 2]), (Emperor, "caid", 0, [2, 2]), (Ecaz, "ilesa_ecaz", 6, [0, 0])]
    {
        let mut table = allied().forces(Ecaz, CARTHAG, 5, 0).forces(Emperor, CARTHAG, 4, 0).start();
        table.ship(Guild, CARTHAG, troops(6));
        table.on(Ecaz, Decision::Lead, &[Move::Faction(lead)]);
        table.battle([(lead, plan(general, 2, 2)), (Guild, plan("staban_tuek", guilds_dial, guilds_dial))]);
        assert!(table.result().1.unwrap().contains(&8));
        let after = table.after_battles();
        assert_eq!(([Ecaz, Emperor].map(|it| after.forces(it, CARTHAG).count()), after.spice(lead)), (left, 8));
    }
}

#[test]
fn the_special_power_adds_the_difference_between_the_leaders() {
    let mut table = with(&[Ecaz, Emperor]).hand(Ecaz, &[Karama]).fight(Ecaz, Emperor).start();
    table.battle([(Ecaz, plan("bindikk_narvi", 1, 1)), (Emperor, plan("hasimir_fenring", 0, 0))]);
    table.on(Ecaz, Decision::LeaderGap, &[Move::Power(Power::LeaderGap)]);
    assert_eq!(table.result(), (Some(Ecaz), Some([7, 6])));
}

#[test]
fn one_of_its_leaders_is_nobodys_traitor_in_the_advanced_game() {
    for (rules, loyal) in [(Rules::Advanced, Some(Ecaz)), (Rules::Basic, None)] {
        let setup = Setup::new(rules, &[Ecaz, Harkonnen]).unwrap();
        let table = Table::around(setup, Dune::new(&setup, Key::from_seed(3), Asking::Everything));
        assert_eq!(table.tokens(Harkonnen).loyal.map(Leader::faction), loyal);
    }
}
