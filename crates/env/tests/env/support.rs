use std::collections::BTreeSet;

use rulebound_bots::study::Pairing;
use rulebound_cardlang::Pool;
use rulebound_core::{Dice, Game, Key, Seat};
use rulebound_dune::{Leader, Rules};
use rulebound_netrunner::cards;

pub fn dice(seed: u64) -> Dice {
    Dice::new(Key::from_seed(seed), 0)
}

/// Random Standard decks.
pub fn netrunner_setups(count: u64) -> Vec<rulebound_netrunner::Setup> {
    let pairing = Pairing::new(&cards::library(), [None, None], Pool::Standard).unwrap();
    (0..count).map(|seed| pairing.setup(&mut dice(seed)).unwrap()).collect()
}

/// Random factions, from six down, under each rule set in turn.
pub fn dune_setups(count: u64) -> Vec<rulebound_dune::Setup> {
    let setup = |seed: u64| {
        let mut factions = Vec::from_iter(Leader::all().map(Leader::faction).collect::<BTreeSet<_>>());
        let rules = [Rules::Advanced, Rules::Basic][seed as usize % 2];
        dice(seed).shuffle(&mut factions);
        rulebound_dune::Setup::new(rules, &factions[..6 - seed as usize % 5]).unwrap()
    };
    (0..count).map(setup).collect()
}

pub fn random_answer<G: Game>(game: &G, dice: &mut Dice) -> Option<(Seat, G::Move)> {
    let seat = game.asked().first()?;
    Some((seat, *dice.pick(game.options(seat))?))
}
