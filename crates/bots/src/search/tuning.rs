//! Tunes the evaluation by self-play: the heuristic bots play, now and then at random, and TD(λ) learns from the
//! position at the start of each turn. Public only for the `tune` example.

use rayon::prelude::*;
use rulebound_core::table::Tabled;
use rulebound_core::{Asking, Dice, Game, Key, Seated, forced_answer};
use rulebound_netrunner::{Move, Netrunner, Setup};

use super::evaluation::{Evaluation, HIDDEN, WIDTH, chance};
use super::features::{FEATURES, Reader};
use super::rollout::{is_past, verdict};
use crate::{Bot, HeuristicBot};

/// Each player has one of these as its actions in a thousand that are random, so that mistakes have been seen too.
const EXPLORATION: [usize; 3] = [20, 70, 180];
/// Other decisions are this many times less often random.
const CARE: usize = 3;
const LONGEST_GAME: usize = 3_000;
const LAMBDA: f32 = 0.7;
const BATCH: usize = 256;
const FIRST_RATE: f32 = 0.002;
const DECAY: f32 = 0.02;
/// One game in this many is kept back, to measure the fit.
const HELD_OUT: usize = 20;

/// The positions of one game, and the Corp's share of its result.
pub struct Played {
    positions: Vec<[f32; FEATURES]>,
    result: f32,
}

/// How well the weights foretell the games that were kept back, after one pass over the others.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub positions: usize,
    /// The mean squared error of the chance of winning. Always saying a half gives 0.25.
    pub error: f32,
}

/// Plays the games numbered up to `games`. One that cannot be set up or does not end is left out.
pub fn self_play(games: u64, seed: u64, setup: impl Fn(&mut Dice) -> Option<Setup> + Sync) -> Vec<Played> {
    let play = |number| {
        let mut dice = Dice::new(Key::from_seed(seed), number);
        play(&setup(&mut dice)?, &mut dice)
    };
    (0..games).into_par_iter().filter_map(play).collect()
}

fn play(setup: &Setup, dice: &mut Dice) -> Option<Played> {
    let mut game = Netrunner::new(setup, dice.key(), Asking::ChoicesOnly);
    let mut players = [(); 2].map(|()| (HeuristicBot::new(Dice::new(dice.key(), 0)), EXPLORATION[dice.below(3)]));
    let (mut reader, mut positions, mut turn, mut explored) = (Reader::default(), Vec::new(), 0, false);
    players[1].0.memory.is_bold = dice.below(3) == 0;
    game.settle(None);
    for _ in 0..LONGEST_GAME {
        let Some(seat) = game.asked().first() else { break };
        if is_past(&game, turn) {
            positions.push(reader.read(&game).try_into().ok()?);
            turn = game.stage().turn;
        }
        let ((player, exploration), options) = (&mut players[seat.index()], game.options(seat));
        let chosen = forced_answer(&game).map_or_else(|| player.choose(&Seated::new(&game, seat)), |it| it.1);
        let odds = if options[0] == Move::Credit { 1_000 } else { CARE * 1_000 };
        // Half of the random installs go to a random place.
        explored =
            dice.below(odds) < *exploration || (explored && options.contains(&Move::NewRemote) && dice.below(2) == 0);
        let made = if explored { *dice.pick(options)? } else { chosen };
        player.memory.overrule(chosen, made);
        game.apply(seat, made, None).ok()?;
    }
    Some(Played { positions, result: (verdict(&game)?.clamp(-1.0, 1.0) + 1.0) / 2.0 })
}

/// Fits new weights to some games, and reports after each pass.
pub fn tune(games: &[Played], passes: u32, mut report: impl FnMut(Fit)) -> Evaluation {
    let mut dice = Dice::new(Key::from_seed(0), 0);
    let mut weight = || (dice.below(2_001) as f32 - 1_000.0) / 10_000.0;
    let rows = (0..Evaluation::ROWS).map(|_| std::array::from_fn(|unit| if unit < HIDDEN { weight() } else { 0.0 }));
    let (mut evaluation, mut optimiser) = (Evaluation { rows: rows.collect() }, Adam::default());
    let (held_out, lessons) = games.split_at(games.len() / HELD_OUT);
    for pass in 0..passes {
        let lambda = if pass == 0 { 1.0 } else { LAMBDA };
        let mut targets: Vec<_> = lessons.par_iter().flat_map_iter(|game| targets(game, &evaluation, lambda)).collect();
        dice.shuffle(&mut targets);
        let batches = targets.len().div_ceil(BATCH);
        for (index, batch) in targets.chunks(BATCH).enumerate() {
            let done = (pass as f32 + index as f32 / batches as f32) / passes as f32;
            let gradient = gradient(&evaluation, batch);
            optimiser.step(&mut evaluation, &gradient, FIRST_RATE * (1.0 - done));
        }
        report(fit(&evaluation, held_out));
    }
    evaluation
}

pub fn fit(evaluation: &Evaluation, games: &[Played]) -> Fit {
    let cases = || games.iter().flat_map(|game| game.positions.iter().map(|position| (position, game.result)));
    let errors = cases().map(|(position, result)| f64::from(chance(evaluation.log_odds(position)) - result).powi(2));
    let positions = cases().count();
    Fit { positions, error: (errors.sum::<f64>() / positions.max(1) as f64) as f32 }
}

type Lesson<'a> = (&'a [f32; FEATURES], f32);

/// Each position with its λ-return.
fn targets<'a>(game: &'a Played, evaluation: &Evaluation, lambda: f32) -> Vec<Lesson<'a>> {
    let mut onward = game.result;
    let lesson = |position: &'a [f32; FEATURES]| {
        let target = onward;
        onward = lambda * onward + (1.0 - lambda) * chance(evaluation.log_odds(position));
        (position, target)
    };
    game.positions.iter().rev().map(lesson).collect()
}

/// Of the mean cross-entropy.
fn gradient(evaluation: &Evaluation, batch: &[Lesson]) -> Vec<[f32; WIDTH]> {
    let mut gradient = vec![[0.0; WIDTH]; Evaluation::ROWS];
    for &(features, target) in batch {
        let (sums, turn) = (evaluation.sums(features), Evaluation::turn_of(features));
        let error = (chance(evaluation.result(&sums, turn).clamp(-20.0, 20.0)) - target) / batch.len() as f32;
        let mut blame = [0.0; WIDTH];
        blame[HIDDEN + turn] = error;
        for unit in (0..HIDDEN).filter(|&unit| sums[unit] > 0.0) {
            blame[unit] = error * evaluation.rows[FEATURES + 1 + turn][unit];
            gradient[FEATURES + 1 + turn][unit] += error * sums[unit];
        }
        for (row, &feature) in gradient.iter_mut().zip(features.iter().chain(&[1.0])).filter(|it| *it.1 != 0.0) {
            row.iter_mut().zip(&blame).for_each(|(slope, blame)| *slope += feature * blame);
        }
    }
    gradient
}

/// AdamW: the running mean and mean square of each weight's slope.
#[derive(Default)]
struct Adam {
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Adam {
    fn step(&mut self, evaluation: &mut Evaluation, gradient: &[[f32; WIDTH]], rate: f32) {
        const MEMORY: (f32, f32) = (0.9, 0.999);
        self.moments.resize(Evaluation::ROWS * WIDTH, (0.0, 0.0));
        self.steps += 1;
        let warmth = (1.0 - MEMORY.1.powi(self.steps)).sqrt() / (1.0 - MEMORY.0.powi(self.steps));
        let weights = evaluation.rows.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, &slope), (mean, square)) in weights.zip(&mut self.moments) {
            // The small constants keep an idle weight's moments from becoming subnormal, which is slow.
            *mean = MEMORY.0 * *mean + (1.0 - MEMORY.0) * slope + 1e-20;
            *square = MEMORY.1 * *square + (1.0 - MEMORY.1) * slope * slope + 1e-16;
            *weight -= rate * (warmth * *mean / square.sqrt() + DECAY * *weight);
        }
    }
}
