//! `cargo bench -p rulebound-netrunner`.

#![expect(missing_docs, reason = "`criterion_group!` makes a public function")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use rulebound_cardlang::compile;
use rulebound_core::{Asking, Dice, Game, Key, Seat};
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::{Netrunner, Setup, cards};

/// About half of a random game.
const MID_GAME_DECISIONS: usize = 70;

fn gateway() -> Setup {
    let library = cards::library();
    let deck = |name| Deck::builtin(name, &library).expect("a built-in deck");
    Setup::new(library.clone(), deck("gateway-corp"), deck("gateway-runner")).expect("the decks fit")
}

fn play(setup: &Setup, seed: u64, decisions: usize) -> Netrunner {
    let mut game = Netrunner::new(setup, Key::from_seed(seed), Asking::ChoicesOnly);
    let mut dice = Dice::new(Key::from_seed(seed), u64::MAX);
    game.settle(None);
    for _ in 0..decisions {
        let Some(seat) = game.asked().first() else { break };
        let &choice = dice.pick(game.options(seat)).expect("an option");
        game.apply(seat, choice, None).expect("an offered move");
    }
    game
}

fn engine(criterion: &mut Criterion) {
    let setup = gateway();
    let unfinished = |game: &Netrunner| game.outcome().is_none();
    let mid_game = (0..).map(|seed| play(&setup, seed, MID_GAME_DECISIONS)).find(unfinished).expect("a long game");
    criterion.bench_function("copy a mid-game state", |bench| bench.iter(|| black_box(&mid_game).clone()));
    criterion.bench_function("build a view", |bench| bench.iter(|| black_box(&mid_game).view(Seat(1))));
    criterion.bench_function("play 100 random games", |bench| {
        bench.iter(|| (0..100).for_each(|seed| _ = black_box(play(&setup, seed, usize::MAX))));
    });
    let sources = cards::sources();
    criterion.bench_function("compile the built-in cards", |bench| bench.iter(|| compile(black_box(&sources))));
}

criterion_group!(benches, engine);
criterion_main!(benches);
