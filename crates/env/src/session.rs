//! A game with the steps that led to it. Logs and records are made from those when asked for, so rollouts pay for neither.

use std::sync::Arc;

use rulebound_core::record::{Divergence, Ending};
use rulebound_core::{Asking, Dice, Game, Key, Lists, Record, Recorder, Sampler, Seat, Seated};

use crate::dealer::Deal;
use crate::layout::Layout;
use crate::memory::{advance, hash_of_sight};
use crate::play::Step;
use crate::{Encoded, Error, Memory, Observation, Play, Player, Result, Trail, json};

#[derive(Clone)]
pub(crate) struct Session<G: Game> {
    start: Arc<Start<G>>,
    steps: Vec<Step>,
    game: G,
    /// With the number of steps that it has caught up with.
    memory: Option<(usize, Arc<Memory<G>>)>,
}

struct Start<G: Game> {
    game: G,
    origin: Origin<G>,
    seats: Vec<&'static str>,
    asking: Asking,
    lists: Lists,
}

enum Origin<G: Game> {
    Dealt(Deal<G>),
    Resumed(Box<Recorder>),
}

impl<G: Encoded> Session<G> {
    pub fn new(deal: Deal<G>, asking: Asking, lists: Lists) -> Result<Self> {
        let (game, seats) = (G::new(&deal.setup, deal.key, asking), G::seat_names(&deal.setup));
        let mut session = Self::at(Start { game, origin: Origin::Dealt(deal), seats, asking, lists });
        advance(&mut session.game, None, asking, None).map_err(Error::new)?;
        Ok(session)
    }

    pub fn resume(record: &Record) -> std::result::Result<Self, Divergence> {
        let replayed = record.replay::<G>()?;
        Ok(Self::at(Start {
            game: replayed.game,
            origin: Origin::Resumed(Box::new(replayed.recorder)),
            seats: G::seat_names(&replayed.setup),
            asking: if record.every_answer { Asking::Discreet } else { Asking::ChoicesOnly },
            lists: Lists::Closed,
        }))
    }

    fn at(start: Start<G>) -> Self {
        Self { game: start.game.clone(), start: Arc::new(start), steps: Vec::new(), memory: None }
    }

    /// The result of a resumed game that had ended, perhaps by a concession that the rules know nothing of.
    fn recorded_ending(&self) -> Option<&Ending> {
        match &self.start.origin {
            Origin::Dealt(_) => None,
            Origin::Resumed(recorder) => recorder.record().result.as_ref(),
        }
    }

    fn answer(&self, option: usize) -> Result<(Seat, G::Move)> {
        self.acting().ok_or_else(game_over)?;
        answer(&self.game, option)
    }

    fn spectator(&self) -> Seat {
        Seat(self.start.seats.len() as u8)
    }

    fn memory(&mut self) -> Result<&Memory<G>> {
        let Start { game, origin, seats, asking, .. } = &*self.start;
        let (seen, mut memory) = match (self.memory.take(), origin) {
            (Some(known), _) => known,
            (None, Origin::Dealt(_)) => {
                (0, Memory::new(game.clone(), seats.len(), *asking).map_err(Error::new)?.into())
            }
            (None, Origin::Resumed(recorder)) => {
                (0, Memory::of_record(game.clone(), recorder.record(), *asking).into())
            }
        };
        // A sample is given its memory when it is drawn, so only options are left to catch up with.
        for step in &self.steps[seen..] {
            if let &Step::Option(option) = step {
                let (seat, choice) = answer(memory.game(), option)?;
                Arc::make_mut(&mut memory).play(seat, choice).map_err(Error::new)?;
            }
        }
        Ok(&self.memory.insert((self.steps.len(), memory)).1)
    }

    fn become_sample(&mut self, seat: Seat, seed: u64) -> Result<()> {
        let mut dice = Dice::new(Key::from_seed(seed), 0);
        let sample = self.game.sampler(seat, self.start.lists).draw(&mut dice);
        let mut sample =
            sample.ok_or_else(|| Error::new("no sample was found that agrees with what the seat knows"))?;
        if self.start.asking != Asking::ChoicesOnly {
            sample.set_asking(self.start.asking);
        }
        let memory = self.memory()?.in_sample(sample.clone(), seat);
        self.steps.push(Step::Sample { seat, seed });
        (self.game, self.memory) = (sample, Some((self.steps.len(), memory.into())));
        Ok(())
    }

    fn hash(&self) -> String {
        hash_of_sight(&self.game.unveiled(), self.spectator())
    }
}

fn game_over() -> Error {
    Error::new("the game is over")
}

fn answer<G: Game>(game: &G, option: usize) -> Result<(Seat, G::Move)> {
    let seat = game.asked().first().ok_or_else(game_over)?;
    let options = game.options(seat);
    let missing = || Error::new(format_args!("there is no option {option}; the last is {}", options.len().max(1) - 1));
    Ok((seat, *options.get(option).ok_or_else(missing)?))
}

impl<G: Encoded> Play for Session<G> {
    fn copy(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }

    fn name(&self) -> &'static str {
        G::NAME
    }

    fn seats(&self) -> &[&'static str] {
        &self.start.seats
    }

    fn layout(&self) -> &'static Layout {
        G::LAYOUT
    }

    fn acting(&self) -> Option<Seat> {
        self.game.asked().first().filter(|_| self.recorded_ending().is_none())
    }

    fn option_count(&self) -> usize {
        self.acting().map_or(0, |seat| self.game.options(seat).len())
    }

    fn label(&self, option: usize) -> Result<String> {
        self.answer(option).map(|(seat, choice)| self.game.label(seat, choice))
    }

    fn meaning(&self, option: usize) -> Result<String> {
        self.answer(option).map(|(seat, choice)| self.game.meaning(seat, choice).to_string())
    }

    fn quote(&self, option: usize) -> Result<String> {
        let (seat, choice) = self.answer(option)?;
        self.game.quote(seat, choice).map(|quote| json(&quote)).map_err(Error::new)
    }

    fn apply(&mut self, option: usize) -> Result<()> {
        let answer = self.answer(option)?;
        advance(&mut self.game, Some(answer), self.start.asking, None).map_err(Error::new)?;
        self.steps.push(Step::Option(option));
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        let by_the_rules = || self.game.outcome().map(|outcome| Ending::of(outcome, &self.start.seats));
        self.recorded_ending().cloned().or_else(by_the_rules)
    }

    fn view(&self, seat: Seat) -> String {
        json(&self.game.view(seat))
    }

    fn board(&self, seat: Seat) -> String {
        self.game.view(seat).to_string()
    }

    fn open_board(&self) -> String {
        self.game.unveiled().view(self.spectator()).to_string()
    }

    fn observe(&self, seat: Seat) -> Observation {
        let mut observation = Observation::of(&Seated::new(&self.game, seat));
        if self.acting() != Some(seat) {
            observation.options.clear();
        }
        observation
    }

    fn events(&mut self, seat: Seat) -> Result<String> {
        Ok(self.memory()?.events(seat))
    }

    fn information_state(&mut self, seat: Seat) -> Result<String> {
        Ok(self.memory()?.recall(seat))
    }

    fn sample(&mut self, seat: Seat, seed: u64) -> Result<Box<dyn Play>> {
        // Catching up here, and not in the copy, does it once for any number of samples.
        self.memory()?;
        let mut sample = self.clone();
        sample.become_sample(seat, seed)?;
        Ok(Box::new(sample))
    }

    fn record(&self) -> Result<String> {
        let mut game = self.start.game.clone();
        let mut recorder = match &self.start.origin {
            Origin::Resumed(recorder) => Recorder::clone(recorder),
            Origin::Dealt(deal) => {
                let mut recorder = Recorder::new::<G>(&deal.setup, deal.key);
                recorder.list_every_answer(self.start.asking != Asking::ChoicesOnly);
                recorder.start(&mut game).map_err(Error::new)?;
                recorder
            }
        };
        for step in &self.steps {
            let &Step::Option(option) = step else {
                return Err(Error::new("a sample has no record, because no moves lead to it"));
            };
            let (seat, choice) = answer(&game, option)?;
            recorder.play(&mut game, seat, choice).map_err(Error::new)?;
        }
        Ok(recorder.record().to_json())
    }

    fn ask(&self, player: &mut Player) -> Result<usize> {
        let seat = self.acting().ok_or_else(game_over)?;
        player.choose(self.start.clone(), &Seated::with_lists(&self.game, seat, self.start.lists))
    }

    fn trail(&self) -> Trail {
        Trail { steps: self.steps.clone(), end: self.hash() }
    }

    fn follow(&mut self, trail: &Trail) -> Result<()> {
        for &step in &trail.steps {
            match step {
                Step::Option(option) => self.apply(option)?,
                Step::Sample { seat, seed } => self.become_sample(seat, seed)?,
            }
        }
        if self.hash() == trail.end { Ok(()) } else { Err(Error::new("its moves lead to another position")) }
    }
}
