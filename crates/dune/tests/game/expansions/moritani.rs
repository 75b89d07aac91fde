use super::*;

const MEETING: Decision = Decision::Terror { entrant: Emperor, territory: Territory::CARTHAG };

/// The Emperor ships 3 to a token in Carthag, and has 7 spice left.
fn entering(position: impl FnOnce(Position) -> Position, token: Terror, answer: Move) -> Table {
    let mut table = position(with(&[Emperor, Moritani, Fremen]).terror(token, "carthag")).start();
    table.ship(Emperor, CARTHAG, troops(3));
    table.on(Moritani, MEETING, &[answer]);
    table
}

#[test]
fn assassination_kills_a_leader_for_its_strength() {
    let table = entering(
        |it| it.dead(&["hasimir_fenring", "captain_aramsham", "burseg", "bashar"], 1),
        Terror::Assassination,
        Accept,
    );
    assert_eq!((table.leader("caid").dead, table.spice(Moritani), table.tokens(Moritani).terror), (true, 13, vec![]));
}

#[test]
fn atomics_kill_all_close_the_stronghold_to_shipping_and_lower_two_hand_limits() {
    let full = |it: Position| it.allies(Moritani, Fremen).hand(Moritani, &[Shield; 4]).hand(Fremen, &[Snooper; 4]);
    let mut table = entering(full, Terror::Atomics, Accept);
    assert_eq!((table.player(Emperor).tanks, table.hand(Moritani).len(), table.hand(Fremen).len()), (troops(3), 3, 3));
    table.on(Moritani, Decision::Ship, &[Move::Begin(Way::Ship)]);
    table.refuses(Moritani, Move::Location(at(CARTHAG)), "8.3");
}

#[test]
fn extortion_pays_5_and_returns_unless_it_is_bought_off() {
    for (answer, purses, supply) in [(Pass, [9, 10, 15], 6), (Accept, [9, 7, 18], 5)] {
        let mut table = entering(|it| it, Terror::Extortion, Accept);
        table.on(Fremen, Decision::Extortion, &[answer]);
        // The Emperor has had 2 for Carthag.
        assert_eq!((table.purses(), table.tokens(Moritani).terror_supply.len()), (purses.to_vec(), supply));
    }
}

#[test]
fn robbery_takes_half_the_spice_or_draws_a_card() {
    let mut table = entering(|it| it.hand(Moritani, &[Shield; 4]), Terror::Robbery, Accept);
    let mut drawing = table.clone();
    table.play(Moritani, &[Accept]);
    assert_eq!(table.purses(), [3, 10, 14]);
    drawing.play(Moritani, &[Pass, Move::Card(Shield)]);
    assert_eq!(drawing.hand(Moritani), [Crysknife, Shield, Shield, Shield]);
}

#[test]
fn sabotage_discards_a_card_and_may_plant_another() {
    let mut table = entering(|it| it.hand(Emperor, &[Lasgun]).hand(Moritani, &[Kulon]), Terror::Sabotage, Accept);
    table.play(Moritani, &[Move::Card(Kulon)]);
    assert_eq!((table.hand(Emperor), table.discards()), (vec![Kulon], vec![Lasgun]));
}

#[test]
fn a_sneak_attack_lands_up_to_five_for_nothing() {
    let mut table = entering(|it| it, Terror::SneakAttack, Accept);
    table.refuses(Moritani, Move::Forces(troops(6)), "8.2");
    table.play(Moritani, &[Move::Forces(troops(5))]);
    assert_eq!((table.forces(Moritani, CARTHAG), table.spice(Moritani)), (troops(5), 10));
}

#[test]
fn an_offer_of_alliance_breaks_the_old_ones_or_if_refused_reveals_the_token() {
    let mut table = entering(|it| it.allies(Emperor, Fremen), Terror::Extortion, Move::Propose(Emperor));
    table.allow(ResponseKind::MoritaniAlliance);
    let mut refused = table.clone();
    table.play(Emperor, &[Accept]);
    assert_eq!([Emperor, Fremen].map(|it| table.player(it).ally), [Some(Moritani), None]);
    refused.play(Emperor, &[Pass]);
    assert!(refused.tokens(Emperor).extorting);
}

#[test]
fn a_free_advisor_meets_terror_too() {
    let mut table = with(&[Emperor, Moritani, BeneGesserit]).terror(Terror::Robbery, "carthag").start();
    table.ship(Emperor, CARTHAG, troops(3));
    table.on(BeneGesserit, Decision::SendAdvisor, &[Move::Location(at(CARTHAG))]);
    table.allow(ResponseKind::Advisor);
    assert_eq!(
        table.decision(Moritani),
        Some(Decision::Terror { entrant: BeneGesserit, territory: Territory::CARTHAG })
    );
}

#[test]
fn a_token_can_be_moved_and_only_they_know_it() {
    let mut table = with(&[Moritani, Guild]).terror(Terror::Atomics, "carthag").start();
    table.invoke(
        Moritani,
        Occasion::Terror,
        Response::MoritaniPlacement { from: Some(Territory::CARTHAG), to: Territory::ARRAKEEN },
    );
    assert_eq!(
        [Moritani, Guild].map(|it| table.tokens(it).terror),
        [Some(Terror::Atomics), None].map(|it| vec![(Territory::ARRAKEEN, it)])
    );
}

fn defeated(position: impl FnOnce(Position) -> Position) -> Table {
    let mut table = position(with(&[Emperor, Moritani]).hand(Emperor, &[Shield]).fight(Emperor, Moritani)).start();
    table.battle([(Emperor, armed(plan("caid", 0, 0), None, Some(Shield))), (Moritani, plan("vando_terboli", 0, 0))]);
    table.until(Moritani, Decision::Revenge { winner: Emperor });
    table
}

#[test]
fn after_a_defeat_a_traitor_card_kills_another_leader_and_is_replaced() {
    let mut table = defeated(|it| it.traitor(Moritani, "hasimir_fenring"));
    table.play(Moritani, &[Move::Leader(leader("hasimir_fenring"))]);
    assert_eq!((table.leader("hasimir_fenring").dead, table.spice(Moritani)), (true, 16));
    table.end_turn();
    let traitors = table.player(Moritani).secrets.unwrap().traitors;
    assert!(traitors.len() == 1 && traitors != [leader("hasimir_fenring")]);
}

#[test]
fn the_special_power_makes_the_winner_discard() {
    let mut table = defeated(|it| it.hand(Moritani, &[Karama]));
    table.play(Moritani, &[Move::Power(Power::Dictate)]);
    table.on(Moritani, Decision::KeepCard { card: Shield }, &[Pass]);
    assert_eq!(table.discards(), [Karama, Shield]);
}
