use super::*;

fn selling(position: Position, style: Style) -> Table {
    let mut table = position.start();
    table.invoke(Richese, Occasion::Cache, Response::RicheseAuction { first: true });
    table.on(Richese, Decision::LotStyle, &[Move::Style(style), Move::Card(StoneBurner)]);
    table
}

fn four() -> Position {
    with(&[Emperor, Richese, Guild, Harkonnen])
}

#[test]
fn once_around_gives_each_one_bid_and_the_richese_pay_the_emperor() {
    for (with_storm, order) in
        [(true, [Guild, Harkonnen, Emperor, Richese]), (false, [Emperor, Harkonnen, Guild, Richese])]
    {
        let mut table = selling(four(), Style::OnceAround { with_storm });
        (1..).zip(order).for_each(|(amount, faction)| table.play(faction, &[Move::Bid(amount)]));
        table.allow(ResponseKind::EmperorIncome);
        assert_eq!((table.hand(Richese), table.purses()), (vec![StoneBurner], vec![14, 10, 10, 6]));
    }
}

#[test]
fn silent_bids_stay_sealed_and_a_tie_goes_by_storm_order() {
    let mut table = selling(four(), Style::Silent);
    table.play(Harkonnen, &[Move::Bid(5)]);
    assert_eq!([Harkonnen, Guild].map(|it| table.tokens(it).lot.unwrap().sealed_bid), [Some(5), None]);
    table.play(Guild, &[Move::Bid(5)]);
    table.until(Emperor, Decision::Bid);
    assert_eq!((table.hand(Guild), table.purses()), (vec![StoneBurner], vec![10, 5, 10, 15]));
}

#[test]
fn the_harkonnen_have_their_bonus_and_no_karama_buys_the_lot() {
    let mut table = selling(four().hand(Harkonnen, &[Karama]), Style::Silent);
    table.refuses(Harkonnen, karama(Karama, Use::Purchase), "13.10");
    table.refuses(Harkonnen, Move::Bid(11), "26.3");
    table.play(Harkonnen, &[Move::Bid(1)]);
    table.allow(ResponseKind::HarkonnenBonus);
    assert_eq!(table.hand(Harkonnen).len(), 3);
}

#[test]
fn a_card_with_no_bid_is_taken_free_or_leaves_the_game() {
    for (choice, hand, removed) in [(Accept, vec![StoneBurner], json!([])), (Pass, vec![], json!([StoneBurner]))] {
        let mut table = selling(four(), Style::Silent);
        table.on(Richese, Decision::Unsold { card: StoneBurner }, &[choice]);
        assert_eq!((table.hand(Richese), table.state("removed")), (hand, removed));
    }
}

#[test]
fn their_own_pledge_goes_to_the_emperor() {
    let mut table = four().allies(Richese, Guild).hand(Richese, &[Lasgun]).start();
    table.as_it_opens(Phase::Bidding, Richese, &[Move::Pledge(2)]);
    table.black_market(Style::Silent, Lasgun);
    table.play(Guild, &[Move::Bid(5)]);
    table.allow(ResponseKind::EmperorIncome);
    assert_eq!(table.purses(), [12, 7, 10, 11]);
}

#[test]
fn only_the_atreides_see_a_black_market_card_and_its_opener_is_passed_over_next() {
    let mut table = with(&[Atreides, Guild, Richese]).cache_of(0).hand(Richese, &[Lasgun]).start();
    table.black_market(Style::Open, Lasgun);
    table.allow(ResponseKind::AtreidesAuction);
    assert_eq!([Atreides, Guild].map(|it| table.tokens(it).lot.unwrap().card), [Some(Lasgun), None]);
    table.until(Guild, Decision::Bid);
    let auction = table.public().auction.unwrap();
    assert_eq!((auction.opener, auction.lots, table.hand(Richese)), (Some(Guild), 3, vec![Lasgun]));
}

#[test]
fn a_secret_purchase_hides_what_is_left_in_the_cache() {
    let mut table = four().hand(Richese, &[Karama]).start();
    assert!(table.tokens(Guild).cache.is_some());
    table.play(Richese, &[Move::Power(Power::Cache), Move::Card(Distrans)]);
    assert_eq!([Guild, Richese].map(|it| table.tokens(it).cache.map(|cache| cache.len())), [None, Some(9)]);
}

#[test]
fn a_no_field_is_one_force_to_all_until_it_is_revealed_and_is_not_used_twice_running() {
    let mut table = with(&[Richese, Emperor]).start();
    table.ship_no_field(Richese, CARTHAG, 3);
    assert_eq!(
        (table.tokens(Emperor).no_field, table.player(Richese).reserve),
        (Some((at(CARTHAG), None)), troops(20))
    );
    table.travel(Richese, Way::March, "carthag", "arrakeen:10", Forces::new(0, 1));
    table.play(Richese, &[Move::RevealNoField]);
    assert_eq!((table.forces(Richese, "arrakeen:10"), table.player(Richese).reserve), (troops(3), troops(17)));
    table.end_turn();
    table.on(Richese, Decision::Ship, &[Move::Begin(Way::NoField), Move::Location(at(SINK))]);
    table.until(Richese, Decision::NoField);
    assert_eq!(table.options(Richese), [0, 5].map(Move::Amount));
}

#[test]
fn a_no_field_fights_as_its_value_and_its_dial_cannot_be_foreseen() {
    for (value, winner) in [(5, Richese), (0, Atreides)] {
        let mut table = with(&[Richese, Atreides]).forces(Atreides, CARTHAG, 1, 0).start();
        table.ship_no_field(Richese, CARTHAG, value.into());
        table.until(Atreides, Decision::Prescience { target: Richese });
        assert!(!table.options(Atreides).contains(&Move::Foresee(Element::Dial)));
        assert_eq!(table.view(Atreides).battle.unwrap().sides[0].forces, Forces::new(0, 1));
        table.battle([(Richese, plan("talis_balt", value, value)), (Atreides, plan("thufir_hawat", 0, 0))]);
        assert_eq!((table.result().0, table.tokens(Atreides).last_no_field), (Some(winner), Some(value)));
    }
}

#[test]
fn the_storm_reveals_a_no_field_and_kills_what_it_hid() {
    let mut position = with(&[Richese, Emperor]).token("richese", "no_field", json!(5));
    position = position.player(
        Richese,
        "groups",
        json!([{ "location": "habbanya_ridge_flat:18", "forces": Forces::new(0, 1) }]),
    );
    let mut table = position.start();
    table.until_phase(Phase::SpiceBlow);
    assert_eq!((table.player(Richese).tanks, table.player(Richese).groups), (troops(5), vec![]));
}

#[test]
fn the_ally_ships_by_no_field_face_up_for_the_price_of_one() {
    let mut table = with(&[Emperor, Richese]).allies(Emperor, Richese).start();
    table.ship_no_field(Emperor, SINK, 5);
    table.play(Emperor, &[Move::Forces(Forces::new(3, 2))]);
    assert_eq!(
        (table.forces(Emperor, SINK), table.spice(Emperor), table.tokens(Emperor).last_no_field),
        (Forces::new(3, 2), 8, Some(5))
    );
}
