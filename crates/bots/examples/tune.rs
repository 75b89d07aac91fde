//! Tunes the search bot's evaluation by self-play, and prints the weights.
//!
//!     cargo run --release -p rulebound-bots --example tune -- GAMES PASSES > weights.json

use std::error::Error;

use rulebound_bots::search::tuning::{self_play, tune};
use rulebound_cardlang::{Pool, Side};
use rulebound_core::Dice;
use rulebound_netrunner::deck::{BUILTIN_NAMES, Deck, RandomDecks};
use rulebound_netrunner::{Setup, cards};

const SEED: u64 = 1 << 32;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let &[games, passes] = &numbers[..] else { return Err("give the number of games and of passes".into()) };
    let library = cards::library();
    let pools = [Pool::Gateway, Pool::Standard].map(|pool| RandomDecks::new(&library, pool));
    let builtin: Vec<_> = BUILTIN_NAMES.iter().filter_map(|name| Deck::builtin(name, &library)).collect();
    let named = |prefix: &str, side, dice: &mut Dice| {
        let decks: Vec<_> =
            builtin.iter().filter(|it| it.name.starts_with(prefix) && it.side(&library) == side).collect();
        dice.pick(&decks).map(|&deck| deck.clone())
    };
    let setup = |dice: &mut Dice| {
        let kind = dice.below(10);
        let [corp, runner] = Side::BOTH.map(|side| match kind {
            0..3 => named("gateway", side, dice),
            3..6 => named("worlds-2025", side, dice),
            6 => named("", side, dice),
            7 => pools[0].draw(side, dice).ok(),
            _ => pools[1].draw(side, dice).ok(),
        });
        Setup::new(library.clone(), corp?, runner?).ok()
    };
    let played = self_play(games, SEED, setup);
    eprintln!("{} games finished", played.len());
    let report = |fit: rulebound_bots::search::tuning::Fit| {
        eprintln!("error {:.4} on {} positions kept back", fit.error, fit.positions)
    };
    print!("{}", tune(&played, u32::try_from(passes)?, report).to_json());
    Ok(())
}
