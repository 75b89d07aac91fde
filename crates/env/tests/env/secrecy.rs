//! What a seat cannot know changes nothing that an environment gives it.

use rulebound_core::{Asking, Dice, Game, Key, Seat, Seated, forced_answer, seats};
use rulebound_dune::Dune;
use rulebound_env::{Encoded, Memory, Observation};
use rulebound_netrunner::Netrunner;

use crate::support::{dice, dune_setups, netrunner_setups, random_answer};

const MOVES_AHEAD: usize = 6;
const CHECKED_ONE_IN: usize = 25;

fn received<G: Encoded>(memory: &Memory<G>, seat: Seat) -> (Observation, String) {
    (Observation::of(&Seated::new(memory.game(), seat)), memory.recall(seat))
}

#[derive(Debug, Default)]
struct Tally {
    disguises: usize,
    /// Disguises that another seat can see through, which shows that the comparison can fail.
    seen_by_others: usize,
    moves: usize,
}

fn compare<G: Encoded>(game: &G, witness: &G::Witness, all: &[Seat], dice: &mut Dice, tally: &mut Tally) {
    let seat = *dice.pick(all).unwrap();
    let (mut future, mut after, mut line) = (game.clone(), witness.clone(), Vec::new());
    while let Some((mover, choice)) = random_answer(&future, dice).filter(|_| line.len() < MOVES_AHEAD) {
        future.apply(mover, choice, Some(&mut after)).unwrap();
        line.push((mover, choice));
    }
    let [mut real, mut disguised] = [game.clone(), game.disguise(seat, witness, &future, &after, dice)]
        .map(|game| Memory::new(game, all.len(), Asking::Discreet).unwrap());
    tally.disguises += 1;
    tally.seen_by_others += usize::from(all.iter().any(|&it| received(&real, it).0 != received(&disguised, it).0));
    assert!(received(&real, seat) == received(&disguised, seat), "{seat:?} sees through a disguise");
    for (mover, choice) in line {
        let twin = real.game().counterpart(choice, disguised.game());
        if twin.is_none_or(|twin| disguised.play(mover, twin).is_err()) {
            return;
        }
        real.play(mover, choice).unwrap();
        tally.moves += 1;
        assert!(received(&real, seat) == received(&disguised, seat), "{seat:?} sees through one after {choice:?}");
    }
}

fn check_disguises<G: Encoded>(setups: &[G::Setup]) {
    let mut tally = Tally::default();
    for (seed, setup) in (0..).zip(setups) {
        let (mut game, mut dice) = (G::new(setup, Key::from_seed(seed), Asking::Discreet), dice(seed));
        let mut witness = G::Witness::default();
        game.settle(Some(&mut witness));
        while let Some((seat, choice)) = random_answer(&game, &mut dice) {
            if dice.below(CHECKED_ONE_IN) == 0 {
                compare(&game, &witness, &seats::<G>(setup), &mut dice, &mut tally);
            }
            game.apply(seat, choice, Some(&mut witness)).unwrap();
        }
    }
    assert!(tally.seen_by_others * 2 > tally.disguises && tally.moves > 500, "{tally:?}");
}

#[test]
fn a_disguise_of_netrunner_changes_no_observation_feature_or_information_state() {
    check_disguises::<Netrunner>(&netrunner_setups(12));
}

#[test]
fn a_disguise_of_dune_changes_no_observation_feature_or_information_state() {
    check_disguises::<Dune>(&dune_setups(5));
}

/// A batch answers for such players first, so the others must not be able to tell that it has.
#[test]
fn an_observation_of_dune_does_not_show_who_else_has_had_no_choice() {
    let mut compared = 0;
    for (seed, setup) in (0..).zip(dune_setups(5)) {
        let (mut game, mut dice) = (Dune::new(&setup, Key::from_seed(seed), Asking::Discreet), dice(seed));
        game.settle(None);
        while let Some((seat, choice)) = forced_answer(&game).or_else(|| random_answer(&game, &mut dice)) {
            let before = game.clone();
            game.apply(seat, choice, None).unwrap();
            let still_choosing = |&other: &Seat| before.options(seat).len() == 1 && before.options(other).len() > 1;
            for other in before.asked().iter().filter(still_choosing) {
                compared += 1;
                let [before, after] = [&before, &game].map(|game| Observation::of(&Seated::new(game, other)));
                assert!(before == after, "{other:?} can tell that {seat:?} had only {choice:?}");
            }
        }
    }
    assert!(compared > 100, "{compared}");
}
