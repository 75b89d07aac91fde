//! Games of the base factions keep the bytes that earlier releases gave.

use rulebound_core::Dice;

use crate::table::*;

/// FNV-1a over each option's fingerprint and each event, and over some of the views, labels and saves.
fn digest(seed: u64, rules: Rules, factions: &[Faction]) -> u64 {
    let (key, setup) = (Key::from_seed(seed), Setup::new(rules, factions).unwrap());
    let (mut game, mut dice) = (Dune::new(&setup, key, Asking::Discreet), Dice::new(key, 1 << 41));
    let mut digest = 0xcbf2_9ce4_8422_2325_u64;
    let mut take = |mut value: Value| {
        value.sort_all_objects();
        value.to_string().bytes().for_each(|it| digest = (digest ^ u64::from(it)).wrapping_mul(0x100_0000_01b3));
    };
    take(Dune::write_setup(&setup));
    game.settle(None);
    while let Some(seat) = game.asked().first() {
        let options = game.options(seat);
        take(json!(options.iter().fold(0u64, |all, &it| all.rotate_left(1) ^ game.fingerprint(it))));
        let choice = *dice.pick(options).unwrap();
        if dice.below(8) == 0 {
            take(json!([game.view(seat), game.save(), game.label(seat, choice), game.quote(seat, choice).ok()]));
        }
        let mut listen = |game: &Dune, fact: &Fact| take(json!(game.tell(fact, seat)));
        game.apply(seat, choice, Some(&mut listen)).unwrap();
    }
    digest
}

#[test]
fn base_games_keep_their_options_events_views_and_saves() {
    let seats = [Atreides, BeneGesserit, Emperor, Fremen, Guild, Harkonnen];
    let games = if std::env::var_os("DUNE_LONG").is_some() { 150 } else { 8 };
    let rules = |seed| if seed % 4 == 3 { Rules::Basic } else { Rules::Advanced };
    let all = (0..games).fold(0, |all, seed| all ^ digest(seed, rules(seed), &seats[seed as usize % 3..]));
    assert_eq!(all, if games == 150 { 6_622_499_075_562_557_214 } else { 6_815_084_450_366_502_192 });
}
