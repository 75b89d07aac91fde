//! Plays a sample ahead. Each side is played by the heuristic bot from its own view of that sample, so neither acts on
//! what it could not know.

use std::sync::Arc;

use rulebound_core::table::Tabled;
use rulebound_core::{Dice, Game, Key, Sampler, Seat, Seated, forced_answer};
use rulebound_netrunner::{Knowledge, Move, Netrunner};

use super::Evaluation;
use super::evaluation::{SURE, chance};
use super::features::Reader;
use super::lines::Line;
use crate::heuristic::Memory;
use crate::{Bot, HeuristicBot};

/// A rollout is scored at the start of each of this many turns.
const TURNS: u32 = 2;
/// In one sample of this many the Runner makes light of traps, so that the Corp does not count on a timid opponent.
const BOLD_ODDS: u8 = 3;
/// A rollout is scored where it stands after this many decisions.
const LONGEST: u32 = 400;
// What the other work costs, in nodes.
const SAMPLE_NODES: u32 = 3;
const EVALUATION_NODES: u32 = 3;
/// The weight of the log-odds in a score, which keeps the bot trying when a game is all but decided.
const KEENNESS: f32 = 0.005;
/// The weight of a credit's lead, up to a limit. It stops waste that is too small for the evaluation to notice.
const THRIFT: f32 = 0.002;
const MOST_MATERIAL: f32 = 60.0;

/// What outlasts a decision.
pub struct Rollouts {
    players: [HeuristicBot; 2],
    reader: Reader,
    evaluation: Arc<Evaluation>,
}

/// The rollouts of one decision.
pub struct Track<'a> {
    rollouts: &'a mut Rollouts,
    knowledge: &'a Knowledge,
    seat: Seat,
    memory: &'a Memory,
    instinct: Move,
    dice: Dice,
    pub nodes: u32,
}

/// A game, with the key of its players' dice.
pub struct Sample(Netrunner, Key);

impl Rollouts {
    pub fn new(evaluation: Arc<Evaluation>) -> Self {
        let players = [(); 2].map(|()| HeuristicBot::new(Dice::new(Key::from_seed(0), 0)));
        Self { players, reader: Reader::default(), evaluation }
    }

    /// `memory` is the seat's heuristic bot's, just after it chose `instinct`.
    pub fn track<'a>(
        &'a mut self,
        knowledge: &'a Knowledge,
        seat: Seat,
        memory: &'a Memory,
        instinct: Move,
        dice: Dice,
    ) -> Track<'a> {
        Track { rollouts: self, knowledge, seat, memory, instinct, dice, nodes: 0 }
    }
}

/// Whether the game is at the first action of a turn after `turn`, which is where positions are scored.
pub fn is_past(game: &Netrunner, turn: u32) -> bool {
    let is_action = |seat| game.options(seat).first() == Some(&Move::Credit);
    game.asked().first().is_some_and(is_action) && game.stage().turn > turn
}

/// The log-odds that stand for a game's result, for the Corp.
pub fn verdict(game: &Netrunner) -> Option<f32> {
    let winners = game.outcome()?.winners;
    Some(winners.first().map_or(0.0, |winner| if winner == Seat(0) { SURE } else { -SURE }))
}

impl Track<'_> {
    pub fn sample(&mut self) -> Option<Sample> {
        self.nodes += SAMPLE_NODES;
        Some(Sample(self.knowledge.draw(&mut self.dice)?, self.dice.key()))
    }

    /// About the seat's chance of winning after a line.
    pub fn score(&mut self, Sample(start, key): &Sample, line: Line) -> f32 {
        let (mut game, Rollouts { players, reader, evaluation }) = (start.clone(), &mut *self.rollouts);
        for (seat, player) in (0..).map(Seat).zip(players.iter_mut()) {
            let mut memory = Memory::default();
            memory.is_bold = key.0[0].is_multiple_of(BOLD_ODDS);
            if seat == self.seat {
                memory.clone_from(self.memory);
                memory.overrule(self.instinct, line.first);
            }
            player.restart(Dice::new(*key, seat.0.into()), memory);
        }
        let (mut turn, mut decisions, mut score) = (game.stage().turn, 1, 0.0);
        for choice in std::iter::once(line.first).chain(line.site) {
            // The site may not be on offer, and is then left to the heuristic bot.
            _ = game.apply(self.seat, choice, None);
        }
        for _ in 0..TURNS {
            while decisions < LONGEST && !is_past(&game, turn) && step(&mut game, players) {
                decisions += 1;
            }
            turn += 1;

            let read = || (evaluation.log_odds(reader.read(&game)), reader.material);
            let (odds, material) = verdict(&game).map_or_else(read, |odds| (odds, MOST_MATERIAL * odds / SURE));
            let lead = chance(odds) - 0.5 + KEENNESS * odds + THRIFT * material.clamp(-MOST_MATERIAL, MOST_MATERIAL);
            score += if self.seat == Seat(0) { lead } else { -lead };
            self.nodes += EVALUATION_NODES;
        }
        self.nodes += decisions;
        score / TURNS as f32
    }
}

/// Makes the next move, if there is one.
fn step(game: &mut Netrunner, players: &mut [HeuristicBot; 2]) -> bool {
    let Some(seat) = game.asked().first() else { return false };
    let choice = forced_answer(game).map_or_else(|| players[seat.index()].choose(&Seated::new(game, seat)), |it| it.1);
    game.apply(seat, choice, None).is_ok()
}
