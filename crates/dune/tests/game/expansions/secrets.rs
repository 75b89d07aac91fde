//! The audit's disguises and the samples change each of the expansions' secrets, for all but those who know it.

use rulebound_core::audit::Auditable;
use rulebound_core::{Dice, Lists, Sampled, Sampler};

use super::*;

#[track_caller]
fn is_secret_of(table: &Table, knower: Faction, path: &str) {
    let witness = <Dune as Auditable>::Witness::default();
    let value = |game: &Dune| game.save()["state"].pointer(path).unwrap().clone();
    let is_ever_changed = |faction| {
        let (game, seat, mut dice) = (&table.game, table.seat(faction), Dice::new(Key::from_seed(1), 0));
        let disguised = (0..8).any(|_| value(&game.disguise(seat, &witness, game, &witness, &mut dice)) != value(game));
        let sampler = game.sampler(seat, Lists::Closed);
        [disguised, (0..8).any(|_| value(&sampler.draw(&mut dice).unwrap()) != value(game))]
    };
    assert_eq!((is_ever_changed(Guild), is_ever_changed(knower)), ([true; 2], [false; 2]), "{path}");
}

#[test]
fn tokens_are_secret() {
    let mut table = with(&[Richese, Moritani, Guild]).terror(Terror::Robbery, "arrakeen").start();
    table.ship_no_field(Richese, CARTHAG, 3);
    is_secret_of(&table, Richese, "/richese/no_field");
    is_secret_of(&table, Moritani, "/moritani/placed");
}

#[test]
fn the_ixians_choice_of_lots_is_secret() {
    let mut table = with(&[Ixians, Guild]).start();
    table.until(Ixians, Decision::Bury);
    is_secret_of(&table, Ixians, "/ixians/draft");
}

#[test]
fn a_black_market_card_a_silent_bid_and_a_cache_that_was_bought_from_are_secret() {
    let mut table = with(&[Richese, Moritani, Guild]).hand(Richese, &[Karama]).start();
    table.play(Richese, &[Move::Power(Power::Cache), Move::Card(Distrans)]);
    is_secret_of(&table, Richese, "/richese/cache");
    table.black_market(Style::Silent, Distrans);
    table.play(Moritani, &[Move::Bid(3)]);
    is_secret_of(&table, Richese, "/richese/lot/card");
    is_secret_of(&table, Moritani, "/richese/lot/sealed");
}
