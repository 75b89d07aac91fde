//! The numbers tell options apart and keep to their layout.

use std::collections::BTreeSet;

use rulebound_core::{Asking, Key, Seated};
use rulebound_dune::Dune;
use rulebound_env::{Encoded, Observation};
use rulebound_netrunner::Netrunner;

use crate::support::{dice, dune_setups, netrunner_setups, random_answer};

fn check_features<G: Encoded>(setups: &[G::Setup]) {
    let width = G::LAYOUT.option_columns().count();
    let left_out = G::LAYOUT.tables[0].columns.iter().position(|column| column.name == "left_out").unwrap();
    for (seed, setup) in (0..).zip(setups) {
        let (mut game, mut dice) = (G::new(setup, Key::from_seed(seed), Asking::ChoicesOnly), dice(seed));
        game.settle(None);
        while let Some((seat, choice)) = random_answer(&game, &mut dice) {
            let (Observation { cells, options }, offered) =
                (Observation::of(&Seated::new(&game, seat)), game.options(seat));
            assert_eq!((cells.len(), cells[left_out]), (G::LAYOUT.size(), 0));
            assert_eq!(options.len(), offered.len() * width);
            assert_eq!(options.chunks(width).collect::<BTreeSet<_>>().len(), offered.len(), "alike among {offered:?}");
            assert!(options.chunks(width).all(|row| row[0] > 0), "one of {offered:?} has no kind");
            game.apply(seat, choice, None).unwrap();
        }
    }
}

#[test]
fn no_two_options_of_netrunner_have_the_same_features_and_nothing_is_left_out() {
    check_features::<Netrunner>(&netrunner_setups(150));
}

#[test]
fn no_two_options_of_dune_have_the_same_features_and_nothing_is_left_out() {
    check_features::<Dune>(&dune_setups(30));
}
