//! Many games that are stepped together.
//!
//! Only a seat with a real choice is observed, and no observation says who else is asked, so the decisions that are
//! skipped give nothing away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rulebound_bots::{Bot, BotKind};
use rulebound_core::{Asking, Dice, Game, Seat, Seated, Seats};
use serde::Deserialize;

use crate::dealer::Dealer;
use crate::memory::advance;
use crate::{Encoded, Error, Observation, Result};

/// The games that one thread takes at a time.
const SHARD: usize = 16;
/// How many games in a row may end before the caller has had a choice in them.
const MOST_IDLE_GAMES: usize = 100;

/// What a [`Batch`] plays.
#[derive(Clone, Debug, Deserialize)]
pub struct BatchPlan {
    /// How many games are in hand at once.
    pub size: usize,
    /// The games are those of a match with this seed.
    pub seed: u64,
    /// For each seat, a bot's name, or none if the caller plays it.
    pub bots: Vec<Option<String>>,
    /// 0 for one on each core.
    pub threads: usize,
    /// A game is cut short when it needs more moves than this.
    pub move_limit: u64,
}

/// Place `i` of `size` plays the games numbered `i`, `i + size` and so on, whatever the threads.
pub trait Batch: Send {
    /// Takes one option in each game. A game that ends gives way to the next. Bad options change nothing, but a step
    /// that is stopped leaves a batch that refuses to go on.
    fn step(&mut self, options: &[i64], stop: &AtomicBool) -> Result<()>;

    /// They cover the games in order.
    fn frames(&self) -> Vec<&Frame>;
}

/// Where some games stand after a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// Of each game's acting seat.
    pub observation: Observation,
    /// How many rows of the observation's options are each game's.
    pub option_counts: Vec<i64>,
    /// The number of each game's acting seat.
    pub seats: Vec<i64>,
    /// For each game and seat: 1 for a win, -1 for a loss, and else 0. This and the next two are about the game that
    /// the step was taken in.
    pub rewards: Vec<f32>,
    /// Whether each game ended by its rules.
    pub terminated: Vec<bool>,
    /// Whether it was cut short by a limit.
    pub truncated: Vec<bool>,
}

pub(crate) struct Games<G: Game> {
    house: House<G>,
    shards: Vec<Shard<G>>,
    /// `None` to play on the caller's thread.
    pool: Option<ThreadPool>,
    is_whole: bool,
}

/// What all the games share.
struct House<G: Game> {
    dealer: Arc<Dealer<G>>,
    bots: Vec<Option<BotKind<G>>>,
    plan: BatchPlan,
}

struct Shard<G: Game> {
    places: Vec<Place<G>>,
    frame: Frame,
}

struct Place<G: Game> {
    number: u64,
    game: G,
    bots: Vec<Option<Box<dyn Bot<G>>>>,
    moves: u64,
    seat: Seat,
}

#[derive(Clone, Copy)]
enum Ending {
    NotYet,
    /// With its winners.
    Finished(Seats),
    CutShort,
}

impl<G: Encoded> Games<G> {
    pub fn new(dealer: Arc<Dealer<G>>, plan: &BatchPlan, stop: &AtomicBool) -> Result<Self> {
        let bots = plan
            .bots
            .iter()
            .map(|name| name.as_deref().map(G::bot).transpose().map_err(Error))
            .collect::<Result<Vec<_>>>()?;
        if bots.len() != dealer.seats.len() || bots.iter().all(Option::is_some) {
            return Err(Error::new("at least one seat must be left without a bot"));
        }
        let house = House { dealer, bots, plan: plan.clone() };
        let mut shards = Vec::new();
        for first in (0..plan.size).step_by(SHARD) {
            let mut shard = Shard { places: Vec::new(), frame: Frame::default() };
            for number in first..plan.size.min(first + SHARD) {
                let place = house.open(number as u64, stop)?;
                shard.frame.add_ending(Ending::NotYet, house.bots.len());
                shard.frame.add_decision(&place);
                shard.places.push(place);
            }
            shards.push(shard);
        }
        let pool = (plan.threads != 1).then(|| ThreadPoolBuilder::new().num_threads(plan.threads).build());
        Ok(Self { house, shards, pool: pool.transpose().map_err(Error::new)?, is_whole: true })
    }

    fn check(&self, options: &[i64]) -> Result<()> {
        if !self.is_whole {
            return Err(Error::new("the last step was not completed, so the batch must be reset"));
        }
        if options.len() != self.house.plan.size {
            return Err(Error::new(format_args!("{} options for {} games", options.len(), self.house.plan.size)));
        }
        let counts = self.shards.iter().flat_map(|shard| &shard.frame.option_counts);
        match options.iter().zip(counts).enumerate().find(|&(_, (option, &count))| !(0..count).contains(option)) {
            Some((game, (option, count))) => {
                Err(Error::new(format_args!("game {game} has no option {option}; the last is {}", count - 1)))
            }
            None => Ok(()),
        }
    }
}

impl<G: Encoded> Batch for Games<G> {
    fn step(&mut self, options: &[i64], stop: &AtomicBool) -> Result<()> {
        self.check(options)?;
        self.is_whole = false;
        let (house, shards) = (&self.house, &mut self.shards);
        let step = |(shard, options): (&mut Shard<G>, &[i64])| house.step(shard, options, stop);
        match &self.pool {
            None => shards.iter_mut().zip(options.chunks(SHARD)).try_for_each(step),
            Some(pool) => pool.install(|| shards.par_iter_mut().zip(options.par_chunks(SHARD)).try_for_each(step)),
        }?;
        self.is_whole = true;
        Ok(())
    }

    fn frames(&self) -> Vec<&Frame> {
        self.shards.iter().map(|shard| &shard.frame).collect()
    }
}

impl<G: Encoded> House<G> {
    fn step(&self, Shard { places, frame }: &mut Shard<G>, options: &[i64], stop: &AtomicBool) -> Result<()> {
        frame.clear();
        for (place, &option) in places.iter_mut().zip(options) {
            place.play(place.game.options(place.seat)[option as usize])?;
            if self.play_bots(place, stop)? {
                frame.add_ending(Ending::NotYet, self.bots.len());
            } else {
                let outcome = place.game.outcome().filter(|outcome| outcome.finished);
                frame.add_ending(outcome.map_or(Ending::CutShort, |it| Ending::Finished(it.winners)), self.bots.len());
                *place = self.open(place.number + self.plan.size as u64, stop)?;
            }
            frame.add_decision(place);
        }
        Ok(())
    }

    /// The next game of a place in which the caller has a choice.
    fn open(&self, first: u64, stop: &AtomicBool) -> Result<Place<G>> {
        for number in (first..).step_by(self.plan.size).take(MOST_IDLE_GAMES) {
            let deal = self.dealer.deal(self.plan.seed, number)?;
            let make = |(kind, &key): (&Option<BotKind<G>>, _)| kind.map(|kind| (kind.make)(Dice::new(key, 0)));
            let bots = self.bots.iter().zip(&deal.bot_keys).map(make).collect();
            let game = G::new(&deal.setup, deal.key, Asking::ChoicesOnly);
            let mut place = Place { number, game, bots, moves: 0, seat: Seat(0) };
            advance(&mut place.game, None, Asking::ChoicesOnly, None).map_err(Error::new)?;
            if self.play_bots(&mut place, stop)? {
                return Ok(place);
            }
        }
        Err(Error::new(format_args!("{MOST_IDLE_GAMES} games in a row ended before a seat without a bot had a choice")))
    }

    /// Returns true at the caller's next choice, and false at the end of the game.
    fn play_bots(&self, place: &mut Place<G>, stop: &AtomicBool) -> Result<bool> {
        while let Some(seat) = place.game.asked().first().filter(|_| place.moves < self.plan.move_limit) {
            if stop.load(Ordering::Relaxed) {
                return Err(Error::new("the batch was stopped"));
            }
            place.seat = seat;
            let Some(bot) = &mut place.bots[seat.index()] else { return Ok(true) };
            let choice = bot.choose(&Seated::with_lists(&place.game, seat, self.dealer.lists));
            place.play(choice)?;
        }
        Ok(false)
    }
}

impl<G: Game> Place<G> {
    fn play(&mut self, choice: G::Move) -> Result<()> {
        self.moves += 1;
        advance(&mut self.game, Some((self.seat, choice)), Asking::ChoicesOnly, None).map_err(Error::new)
    }
}

impl Frame {
    fn clear(&mut self) {
        self.observation.cells.clear();
        self.observation.options.clear();
        self.option_counts.clear();
        self.seats.clear();
        self.rewards.clear();
        self.terminated.clear();
        self.truncated.clear();
    }

    fn add_ending(&mut self, ending: Ending, seats: usize) {
        self.rewards.extend((0..seats as u8).map(|seat| match ending {
            Ending::Finished(winners) if winners.contains(Seat(seat)) => 1.0,
            Ending::Finished(winners) if !winners.is_empty() => -1.0,
            _ => 0.0,
        }));
        self.terminated.push(matches!(ending, Ending::Finished(_)));
        self.truncated.push(matches!(ending, Ending::CutShort));
    }

    fn add_decision<G: Encoded>(&mut self, place: &Place<G>) {
        self.observation.add(&Seated::new(&place.game, place.seat));
        self.option_counts.push(place.game.options(place.seat).len() as i64);
        self.seats.push(place.seat.0.into());
    }
}
