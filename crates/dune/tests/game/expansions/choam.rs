use super::responses::audited;
use super::*;

/// CHOAM has 14 spice once charity is over.
fn holding(card: Card) -> Position {
    with(&[Choam, Emperor]).hand(Choam, &[card])
}

#[test]
fn inflation_doubles_charity_and_bars_bribes_then_withholds_it_and_leaves() {
    let mut table = with(&[Choam, Emperor])
        .spice(Emperor, 1)
        .token("choam", "inflation", json!(Inflation::Placed(Face::Double)))
        .start();
    table.refuses(Emperor, Move::Bribe, "25.6");
    table.on(Emperor, Decision::Charity, &[Accept]);
    assert_eq!(table.purses(), [3, 16]);
    table.end_turn();
    assert_eq!(table.tokens(Emperor).inflation, Inflation::Flipped(Face::Cancel));
    table.end_turn();
    assert_eq!((table.purses(), table.tokens(Emperor).inflation), (vec![3, 16], Inflation::Gone));
}

#[test]
fn baliset_stops_a_players_moves_for_the_phase() {
    let mut table = holding(Baliset).forces(Choam, CARTHAG, 1, 0).forces(Emperor, "arsunt:11", 2, 0).start();
    table.travel(Emperor, Way::March, "arsunt", CARTHAG, troops(2));
    table.invoke(Choam, Occasion::March { mover: Emperor }, trick(Trick::Baliset { mover: Emperor }));
    table.refuses(Emperor, Move::Begin(Way::March), "25.5");
    assert_eq!((table.forces(Emperor, "arsunt:11"), table.discards()), (troops(2), vec![Baliset]));
}

#[test]
fn kulon_adds_one_to_its_range() {
    let mut table = holding(Kulon).forces(Choam, SINK, 2, 0).start();
    table.on(Choam, Decision::March, &[Move::Declare(trick(Trick::Kulon))]);
    table.travel(Choam, Way::March, "polar_sink", CARTHAG, troops(2));
    assert_eq!(table.forces(Choam, CARTHAG), troops(2));
}

#[test]
fn la_la_la_makes_a_declared_revival_cost_full_price() {
    let mut table = holding(LaLaLa).tanks(Emperor, 2, 0).start();
    table.revive(Emperor, forces_back(2));
    table.invoke(Choam, Occasion::Revival { faction: Emperor }, trick(Trick::LaLaLa { faction: Emperor }));
    assert_eq!((table.spice(Emperor), table.player(Emperor).tanks), (6, Forces::NONE));
}

#[test]
fn trip_to_gamont_takes_a_force_away_before_victory_is_checked() {
    let strongholds = ["arrakeen:10", CARTHAG, "sietch_tabr:14", "tueks_sietch:5"];
    let mut table =
        strongholds.iter().fold(holding(TripToGamont), |position, at| position.forces(Emperor, at, 1, 0)).start();
    table.invoke(
        Choam,
        Occasion::Mentat,
        trick(Trick::TripToGamont { faction: Emperor, location: at(CARTHAG), elite: false }),
    );
    table.end_turn();
    assert_eq!((table.game.outcome(), table.player(Emperor).strongholds[0]), (None, 3));
}

#[test]
fn kull_wahad_answers_a_karama_before_it_is_paid() {
    let mut table = with(&[Emperor, Choam, Tleilaxu]).hand(Choam, &[KullWahad]).hand(Emperor, &[Karama]).start();
    let purchase = karama(Karama, Use::Purchase);
    table.on(Emperor, Decision::Bid, &[purchase]);
    let mut unanswered = table.clone();
    unanswered.commit(Choam, Pass);
    assert!(unanswered.game.is_at_cost_frame());
    table.invoke(Choam, Occasion::Karama { actor: Emperor }, trick(Trick::KullWahad { actor: Emperor }));
    table.refuses(Emperor, purchase, "25.5");
    assert_eq!((table.hand(Emperor), table.decision(Emperor)), (vec![Karama], Some(Decision::Bid)));
}

#[test]
fn allies_trade_one_card_each_once_a_turn() {
    let mut table = holding(Hajr).allies(Choam, Emperor).hand(Emperor, &[Lasgun]).start();
    table.on(Choam, Decision::Offer { occasion: Occasion::Market }, &[Move::Trade]);
    table.play(Emperor, &[Accept]);
    table.play(Choam, &[Move::Card(Hajr)]);
    table.play(Emperor, &[Move::Card(Lasgun)]);
    assert_eq!((table.hand(Choam), table.hand(Emperor), table.options(Choam)), (vec![Lasgun], vec![Hajr], &[Pass][..]));
}

#[test]
fn an_audit_is_bought_off_for_1_a_card() {
    let mut table = audited();
    table.on(Emperor, Decision::PayOff { price: 2 }, &[Accept]);
    assert_eq!((table.after_battles().purses(), table.sights(Choam)), (vec![8, 10, 18], vec![]));
}

#[test]
fn a_dead_auditor_sees_one_card_and_can_be_revived_at_once() {
    let mut table = with(&[Choam, Emperor]).hand(Emperor, &[Stunner, Hajr, Kulon]).fight(Choam, Emperor).start();
    table.battle([(Choam, plan("auditor", 0, 0)), (Emperor, armed(plan("caid", 0, 0), Some(Stunner), None))]);
    table.on(Emperor, Decision::PayOff { price: 1 }, &[Pass]);
    assert_eq!(table.sights(Choam).len(), 1);
    table.end_turn();
    table.revive(Choam, Revival::Leader(Leader::AUDITOR));
    assert_eq!((table.leader("auditor").dead, table.spice(Choam)), (false, 16));
}

#[test]
fn an_auditor_who_is_a_traitor_audits_nothing_and_nothing_is_taxed() {
    let mut table =
        with(&[Choam, Emperor]).hand(Emperor, &[Hajr]).traitor(Emperor, "auditor").fight(Choam, Emperor).start();
    table.battle([(Choam, plan("auditor", 0, 0)), (Emperor, plan("caid", 4, 4))]);
    table.on(Emperor, Decision::CallTraitor { leader: Leader::AUDITOR }, &[Accept]);
    table.end_turn();
    assert_eq!([ResponseKind::ChoamAudit, ResponseKind::ChoamBattleIncome].map(|kind| table.declared(kind)), [0, 0]);
}

#[test]
fn the_special_power_discards_cards_for_3_each() {
    let mut table = holding(Karama).hand(Choam, &[Hajr, Lasgun, Shield]).start();
    table.play(Choam, &[Move::Power(Power::Cash), Move::Card(Hajr), Move::Card(Lasgun), Pass]);
    assert_eq!((table.spice(Choam), table.hand(Choam)), (16, vec![Shield]));
}
