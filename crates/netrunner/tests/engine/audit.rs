//! The audit, as seeded property tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rulebound_cardlang::{CardType, Pool, Side};
use rulebound_core::audit::Depth;
use rulebound_core::{Asking, Dice, Game, Key, Observer};
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::{Fact, Netrunner, Setup};

use crate::support::{audited, gateway, library_with_test_cards, random_setup};

const MOVE_LIMIT: usize = 20_000;

/// Decks of any cards at all, the invented ones among them, legal or not.
fn wild_setup(seed: u64) -> Setup {
    let (library, mut dice) = (library_with_test_cards(), Dice::new(Key::from_seed(seed), 9));
    let [corp, runner] = Side::BOTH.map(|side| {
        let own = library.cards().iter().filter(|card| card.side() == side);
        let (identities, cards): (Vec<_>, Vec<_>) = own.partition(|card| card.card_type == CardType::Identity);
        let (invented, printed): (Vec<_>, Vec<_>) = cards.into_iter().partition(|card| card.pools.is_empty());
        let identity = dice.pick(&identities).unwrap().index;
        let mut draw = |place| (dice.pick(if place % 3 == 0 { &invented } else { &printed }).unwrap().index, 1);
        Deck::new("wild", identity, (0..45).map(&mut draw).collect::<Vec<_>>())
    });
    Setup::new(library, corp, runner).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn games_of_legal_decks_have_no_fault(seed: u64, pool in prop::sample::select(&[Pool::Gateway, Pool::Eternal][..])) {
        let findings = audited::<Netrunner>(&random_setup(pool, seed), seed, Depth::Sampled, MOVE_LIMIT);
        prop_assert_eq!(findings.faults, []);
        prop_assert!(findings.counts.reload > 0 && findings.counts.secrecy > 0);
    }

    #[test]
    fn games_of_any_cards_at_all_have_no_fault(seed: u64) {
        prop_assert_eq!(audited::<Netrunner>(&wild_setup(seed), seed, Depth::Sampled, MOVE_LIMIT).faults, []);
    }
}

#[test]
fn the_steps_that_are_left_out_with_no_observer_change_nothing() {
    struct Onlooker;
    impl Observer<Netrunner> for Onlooker {
        fn observe(&mut self, _: &Netrunner, _: &Fact) {}
    }
    for seed in 0..300 {
        let setup = if seed % 2 == 0 { wild_setup(seed) } else { random_setup(Pool::Standard, seed) };
        let asking = if seed % 5 == 0 { Asking::Discreet } else { Asking::ChoicesOnly };
        let (mut quick, mut dice) =
            (Netrunner::new(&setup, Key::from_seed(seed), asking), Dice::new(Key::from_seed(seed), 8));
        let mut stepped = quick.clone();
        quick.settle(None);
        for moves in 0..MOVE_LIMIT {
            while stepped.step(Some(&mut Onlooker)) {}
            assert!(quick == stepped, "game {seed} differs after {moves} moves");
            let Some(seat) = quick.asked().first() else { break };
            assert_eq!(quick.options(seat), stepped.options(seat));
            let choice = *dice.pick(quick.options(seat)).unwrap();
            quick.apply(seat, choice, None).unwrap();
            stepped.commit(seat, choice, Some(&mut Onlooker)).unwrap();
        }
    }
}

#[test]
fn a_game_has_no_fault_with_every_check_at_every_step() {
    let findings = audited::<Netrunner>(&gateway(), 3, Depth::Full, MOVE_LIMIT);
    assert_eq!(findings.faults, []);
    assert_eq!(findings.counts.reload, findings.counts.invariants);
    assert!(findings.counts.frame_kinds.contains("payment") && findings.counts.secrecy_moves > 100);
}

#[test]
fn decks_too_large_for_the_inline_buffers_or_too_small_to_deal_from_play_on() {
    let library = rulebound_netrunner::cards::library();
    for copies in [0, 25] {
        let [corp, runner] = Side::BOTH.map(|side| {
            let deck = gateway().deck(side).clone();
            Deck::new("odd", deck.identity, deck.cards.iter().map(|&(card, _)| (card, copies)))
        });
        let setup = Setup::new(library.clone(), corp, runner).unwrap();
        assert_eq!(audited::<Netrunner>(&setup, 1, Depth::Sampled, 300).faults, []);
    }
}
