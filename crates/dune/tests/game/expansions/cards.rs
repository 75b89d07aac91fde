use super::*;

fn holding(cards: &[Card]) -> Position {
    with(&[Emperor, Guild, Tleilaxu, Richese, Moritani]).hand(Emperor, cards)
}

fn play(play: Play) -> [Move; 1] {
    [Move::Play(play)]
}

fn shippers(table: &mut Table) -> Vec<Faction> {
    table.end_turn();
    table
        .log
        .iter()
        .filter_map(|fact| if let Happening::TurnTaken { faction } = fact.happening { Some(faction) } else { None })
        .collect()
}

#[test]
fn each_faction_brings_the_cards_of_its_box() {
    let size = |faction| Card::deck_for(Factions::from_iter([Guild, faction])).count();
    assert_eq!([Fremen, Ixians, Tleilaxu, Choam, Richese, Ecaz, Moritani].map(size), [33, 47, 47, 35, 35, 36, 36]);
}

#[test]
fn a_harvester_doubles_a_blow() {
    let mut table = holding(&[Harvester]).blows(&["old_gap"]).start();
    table.on(Emperor, Decision::Interlude { moment: Moment::Blow }, &play(Play::Harvester));
    assert_eq!(table.public().spice, [(at("old_gap:10"), 12)]);
}

#[test]
fn a_thumper_brings_a_worm_and_a_nexus() {
    let mut table =
        holding(&[Thumper]).set("last_blows", json!(["old_gap", null])).forces(Guild, "old_gap:10", 2, 0).start();
    table.as_it_opens(Phase::SpiceBlow, Emperor, &play(Play::Thumper));
    table.until(Guild, Decision::Nexus);
    assert_eq!(table.player(Guild).tanks, troops(2));
}

#[test]
fn amal_halves_every_purse() {
    let mut table = holding(&[Amal]).spice(Guild, 7).start();
    table.as_it_opens(Phase::Revival, Emperor, &play(Play::Amal));
    assert_eq!(table.purses(), [5, 3, 5, 5, 5]);
}

#[test]
fn recruits_double_the_free_revivals_and_raise_the_limit_to_7() {
    let mut table = with(&[Moritani, Guild]).hand(Guild, &[Recruits]).tanks(Moritani, 9, 0).start();
    table.as_it_opens(Phase::Revival, Guild, &play(Play::Recruits));
    table.revive(Moritani, forces_back(7));
    table.refuses(Moritani, Move::Revive(forces_back(1)), "7.1");
    assert_eq!(table.spice(Moritani), 4);
}

#[test]
fn distrans_gives_a_card_but_not_while_a_lot_is_on_sale() {
    let mut table = holding(&[Distrans, Kulon]).start();
    let mut bidding = table.clone();
    bidding.until(Emperor, Decision::Bid);
    bidding.refuses(Emperor, Move::Play(Play::Distrans(Guild)), "13.10");
    table.play(Emperor, &[Move::Play(Play::Distrans(Guild)), Move::Card(Kulon)]);
    assert_eq!((table.hand(Emperor), table.hand(Guild)), (vec![], vec![Kulon]));
}

#[test]
fn juice_of_sapho_outranks_the_guild_at_both_ends() {
    let mut table = holding(&[]).hand(Richese, &[JuiceOfSapho]).start();
    let mut last = table.clone();
    table.as_it_opens(Phase::Shipment, Richese, &play(Play::Sapho(Precedence::First)));
    table.on(Guild, Decision::GuildTiming, &[Accept]);
    assert_eq!(shippers(&mut table), [Richese, Guild, Emperor, Tleilaxu, Moritani]);
    last.as_it_opens(Phase::Shipment, Richese, &play(Play::Sapho(Precedence::Last)));
    (0..3).for_each(|_| last.on(Guild, Decision::GuildTiming, &[Pass]));
    assert_eq!(shippers(&mut last), [Emperor, Tleilaxu, Moritani, Guild, Richese]);
}

#[test]
fn juice_of_sapho_wins_a_tie_or_bids_last() {
    let mut table = holding(&[]).hand(Guild, &[JuiceOfSapho]).fight(Emperor, Guild).start();
    let mut bidding = table.clone();
    table.on(Guild, Decision::Interlude { moment: Moment::Prelude }, &play(Play::Sapho(Precedence::Aggressor)));
    table.battle([(Emperor, plan("caid", 0, 0)), (Guild, plan("esmar_tuek", 0, 0))]);
    assert_eq!(table.result(), (Some(Guild), Some([3, 3])));

    let bid = Decision::RicheseBid { sealed: false };
    bidding.on(Guild, bid, &play(Play::Sapho(Precedence::Last)));
    bidding.on(Richese, bid, &[Move::Bid(1)]);
    assert_eq!(bidding.decision(Guild), Some(bid));
}

#[test]
fn the_nullentropy_box_takes_a_discard_in_secret() {
    let mut position = holding(&[NullentropyBox]);
    let discards = [Lasgun, Hajr].map(|card| take(&mut position.state["deck"], &json!(card)));
    let mut table = position.set("discards", json!(discards)).start();
    table.play(Emperor, &[Move::Play(Play::NullentropyBox), Move::Card(Lasgun)]);
    assert_eq!(
        (table.hand(Emperor), table.spice(Emperor), table.discards()),
        (vec![Lasgun], 8, vec![Hajr, NullentropyBox])
    );
    assert!(
        table
            .log
            .iter()
            .filter_map(|fact| table.game.tell(fact, table.seat(Guild)))
            .all(|it| !it.text.contains("Lasgun"))
    );
}

#[test]
fn an_ornithopter_moves_two_different_groups_and_is_then_discarded() {
    let mut table = holding(&[Ornithopter]).forces(Emperor, SINK, 2, 0).start();
    table.on(Emperor, Decision::March, &play(Play::Ornithopter { far: false }));
    table.travel(Emperor, Way::March, "polar_sink", "arsunt:11", troops(1));
    table.play(Emperor, &[Move::Begin(Way::March)]);
    assert_eq!((table.options(Emperor), table.discards()), (&[Move::Territory(Territory::POLAR_SINK)][..], vec![]));
    table.play(
        Emperor,
        &[Move::Territory(Territory::POLAR_SINK), Move::Location(at("hagga_basin:12")), Move::Forces(troops(1))],
    );
    assert_eq!(table.discards(), [Ornithopter]);
}

#[test]
fn residual_poison_kills_one_of_the_opponents_leaders_for_nothing() {
    let mut table = holding(&[ResidualPoison]).fight(Emperor, Guild).start();
    table.on(Emperor, Decision::Interlude { moment: Moment::Prelude }, &play(Play::ResidualPoison));
    assert_eq!((table.player(Guild).leaders.iter().filter(|it| it.dead).count(), table.spice(Emperor)), (1, 10));
}

#[test]
fn semuta_drug_takes_anothers_fresh_discard_even_into_a_full_hand() {
    let mut table = holding(&[SemutaDrug, Shield, Shield, Shield]).hand(Guild, &[WeatherControl]).start();
    table.play(Guild, &[Move::WeatherControl(1)]);
    let mut late = table.clone();
    late.until_phase(Phase::SpiceBlow);
    late.refuses(Emperor, Move::Play(Play::Semuta(WeatherControl)), "13.10");
    table.play(Emperor, &play(Play::Semuta(WeatherControl)));
    assert_eq!(
        (table.hand(Emperor), table.discards()),
        (vec![Shield, Shield, Shield, WeatherControl], vec![SemutaDrug])
    );
}

#[test]
fn no_discard_is_taken_that_the_voice_would_turn_against_a_promise() {
    let position = with(&[BeneGesserit, Richese]).hand(BeneGesserit, &[Truthtrance]).hand(Richese, &[NullentropyBox]);
    let mut position = position.fight(BeneGesserit, Richese);
    let discards = [take(&mut position.state["deck"], &json!(Lasgun))];
    let mut table = position.set("discards", json!(discards)).start();
    table.on(
        BeneGesserit,
        Decision::Voice { target: Richese },
        &[Move::Voice(Order { play: true, class: Class::Lasgun })],
    );
    let question = [Move::Truthtrance(Richese), Move::Topic(Topic::Plan), Move::Claim(Claim::Plays(Lasgun))];
    table.on(BeneGesserit, Decision::Interlude { moment: Moment::Battle }, &question);
    table.play(Richese, &[Move::Answer(Answer::No), Move::Play(Play::NullentropyBox)]);
    assert_eq!(table.options(Richese), [Move::Card(Truthtrance)]);
}
