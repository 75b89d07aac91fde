//! A game with the line of moves that led to it: making a move, making it again, and going back.

use std::sync::Arc;

use rulebound_core::table::Tabled;
use rulebound_core::{Asking, Key, Observer, Seat, Seats, forced_answer, seats};
use serde_json::Value;

use super::bots::Minds;
use super::{Kit, Played};
use crate::error::Fault;
use crate::journal::{By, Deed, Line, Move, raw};
use crate::limits::{LINES_PER_MOVE, MOVES_PER_GAME};

#[derive(Clone)]
pub(super) struct Playing<G: Tabled> {
    pub kit: Arc<Kit<G>>,
    key: Key,
    /// The position that the line starts from, if not the deal.
    origin: Option<Arc<Value>>,
    pub line: Vec<Made<G::Move>>,
    /// Each later key, and how many moves came before it.
    rekeys: Vec<(usize, Key)>,
    pub game: G,
    /// The last move's cost is paid, and its effect has not begun.
    owes_effect: bool,
    /// The game when it was last between actions, and how many moves came before that.
    pub rest: Option<(G, usize)>,
    pub stamp: u64,
    pub minds: Minds<G>,
}

/// A move that still stands.
#[derive(Clone)]
pub(super) struct Made<M> {
    pub seat: Seat,
    choice: M,
    pub by: By,
    /// For a choice among two or more that was made by hand.
    pub label: Option<Arc<str>>,
    pub was_choice: bool,
    pub between_actions: bool,
    pub turn: u32,
    /// Nobody was told of it.
    pub silent: bool,
    /// The seats that could gain from taking it back, having seen what it showed.
    pub disclosed: Seats,
}

/// Collects what each seat and the spectators are told.
struct Teller {
    spectator: Seat,
    lines: Vec<Line>,
    disclosed: bool,
}

impl<G: Tabled> Observer<G> for Teller {
    fn observe(&mut self, game: &G, fact: &G::Fact) {
        self.disclosed |= game.discloses(fact);
        let earlier = self.lines.len();
        for seat in (0..=self.spectator.0).filter(|_| earlier <= LINES_PER_MOVE) {
            let Some(event) = game.tell(fact, Seat(seat)).map(|event| raw(&event)) else { continue };
            match self.lines[earlier..].iter_mut().find(|line| line.event.get() == event.get()) {
                Some(same) => same.to |= 1 << seat,
                None => self.lines.push(Line { to: 1 << seat, event }),
            }
        }
    }
}

impl Teller {
    fn finish(self) -> Played<Vec<Line>> {
        match self.lines.len() > LINES_PER_MOVE {
            true => Err(Fault(format!("one move led to more than {LINES_PER_MOVE} events"))),
            false => Ok(self.lines),
        }
    }
}

impl<G: Tabled> Playing<G> {
    pub fn new(kit: Arc<Kit<G>>, key: Key) -> Self {
        let game = G::new(&kit.setup, key, Asking::Discreet);
        let (line, rekeys, minds) = (Vec::new(), Vec::new(), Minds::default());
        Self { kit, key, origin: None, line, rekeys, game, owes_effect: false, rest: None, stamp: 0, minds }
    }

    pub fn spectator(&self) -> Seat {
        Seat(G::seat_names(&self.kit.setup).len() as u8)
    }

    /// How many moves no undo can take back.
    pub fn floor(&self) -> usize {
        self.rekeys.last().map_or(0, |&(moves, _)| moves)
    }

    fn teller(&self) -> Teller {
        Teller { spectator: self.spectator(), lines: Vec::new(), disclosed: false }
    }

    fn note_rest(&mut self, moves: usize) {
        if self.game.is_between_actions() {
            self.rest = Some((self.game.clone(), moves));
            self.stamp += 1;
        }
    }

    pub fn start_from(&mut self, origin: Option<Arc<Value>>) -> Played<Vec<Line>> {
        *self = Self { origin, stamp: self.stamp + 1, ..Self::new(Arc::clone(&self.kit), self.key) };
        if let Some(position) = &self.origin {
            self.game =
                G::from_position(&self.kit.setup, Value::clone(position), Asking::Discreet).map_err(Fault::new)?;
        }
        let mut teller = self.teller();
        self.game.settle(Some(&mut teller));
        self.note_rest(0);
        teller.finish()
    }

    pub fn play(&mut self, seat: Seat, choice: G::Move, by: By, deeds: &mut Vec<Deed>) -> Played {
        if self.line.len() >= MOVES_PER_GAME {
            return Err(Fault(format!("the game has gone on for {MOVES_PER_GAME} moves")));
        }
        self.honour_receipt(deeds)?;
        let label = (self.game.options(seat).len() > 1).then(|| self.game.label(seat, choice));
        let meaning = self.game.meaning(seat, choice);
        let overtakes = forced_answer(&self.game).is_some_and(|(first, _)| first != seat);
        let told = self.make(seat, choice, by, label.as_deref(), |game| game.receipt().is_some())?;
        let receipt = self.game.receipt();
        deeds.push(Deed::Move(Move { seat, by, meaning, label, told, overtakes, receipt }));
        Ok(())
    }

    /// Runs the effect that is owed, if one is.
    pub fn honour_receipt(&mut self, deeds: &mut Vec<Deed>) -> Played {
        if self.owes_effect {
            deeds.push(Deed::Effect { told: self.play_on(&self.game.clone(), self.teller())? });
        }
        Ok(())
    }

    /// Goes on to the next decision, unless the move `pauses` once its cost is paid.
    fn make(
        &mut self,
        seat: Seat,
        choice: G::Move,
        by: By,
        label: Option<&str>,
        pauses: impl Fn(&G) -> bool,
    ) -> Played<Vec<Line>> {
        let (before, mut teller) = (self.game.clone(), self.teller());
        self.game.commit(seat, choice, Some(&mut teller)).map_err(Fault::new)?;
        self.line.push(Made {
            seat,
            choice,
            by,
            label: label.filter(|_| by == By::Hand).map(Arc::from),
            was_choice: label.is_some(),
            between_actions: before.is_between_actions(),
            turn: before.stage().turn,
            silent: true,
            disclosed: Seats::NONE,
        });
        self.owes_effect = pauses(&self.game);
        if self.owes_effect { self.note_told(&before, teller) } else { self.play_on(&before, teller) }
    }

    fn play_on(&mut self, before: &G, mut teller: Teller) -> Played<Vec<Line>> {
        self.owes_effect = false;
        self.game.settle(Some(&mut teller));
        self.note_rest(self.line.len());
        self.note_told(before, teller)
    }

    /// Adds what has been shown since `before` to the last move.
    fn note_told(&mut self, before: &G, teller: Teller) -> Played<Vec<Line>> {
        if let Some(made) = self.line.last_mut() {
            let learned =
                |&seat: &Seat| made.disclosed.contains(seat) || teller.disclosed || self.game.has_learned(before, seat);
            made.disclosed = seats::<G>(&self.kit.setup).into_iter().filter(learned).collect();
            made.silent &= teller.lines.is_empty();
        }
        teller.finish()
    }

    fn rekey(&mut self, key: Key, moves: usize) {
        self.game.rekey(key);
        self.rest.iter_mut().for_each(|(rest, _)| rest.rekey(key));
        self.rekeys.push((moves, key));
        self.stamp += 1;
    }

    pub fn repeat(&mut self, deed: &Deed) -> Played {
        let (stored, told) = match deed {
            Deed::Start { told, .. } => (told, self.start_from(None)?),
            Deed::Resume { position, told } => (told, self.start_from(position.clone().map(Arc::new))?),
            Deed::Effect { told } if self.owes_effect => (told, self.play_on(&self.game.clone(), self.teller())?),
            Deed::Effect { .. } => return Err(Fault::new("an effect has no cost before it")),
            Deed::Move(Move { seat, by, meaning, label, told, receipt, .. }) => {
                let mut options = self.game.options(*seat).iter().copied();
                let choice = options.find(|&option| self.game.meaning(*seat, option) == *meaning);
                let choice = choice.ok_or_else(|| Fault::new("a move is no longer on offer"))?;
                (told, self.make(*seat, choice, *by, label.as_deref(), |_| receipt.is_some())?)
            }
            Deed::Undo { steps, .. } => return self.go_back_to(self.line.len().saturating_sub(*steps)),
            Deed::Rekey { key } => {
                self.rekey(*key, self.line.len());
                return Ok(());
            }
            _ => return Ok(()),
        };
        let agree = stored.len() == told.len() && stored.iter().zip(&told).all(|(old, new)| old.agrees_with(new));
        if agree { Ok(()) } else { Err(Fault::new("a move no longer has the effects that it had")) }
    }

    pub fn go_back_to(&mut self, moves: usize) -> Played {
        let (mut line, rekeys) = (std::mem::take(&mut self.line), std::mem::take(&mut self.rekeys));
        line.truncate(moves);
        self.start_from(self.origin.clone())?;
        for done in 0..=line.len() {
            rekeys.iter().filter(|it| it.0 == done).for_each(|&(_, key)| self.rekey(key, done));
            if let Some(made) = line.get(done) {
                self.game.apply(made.seat, made.choice, None).map_err(Fault::new)?;
                self.note_rest(done + 1);
            }
        }
        self.line = line;
        Ok(())
    }

    /// Plays the line again as the beginning of another journal.
    pub fn retrace(&self, key: Key, deeds: &mut Vec<Deed>) -> Played<Self> {
        let mut new = Self::new(Arc::clone(&self.kit), self.key);
        deeds.push(Deed::Start { setup: G::write_setup(&self.kit.setup), key: self.key, told: new.start_from(None)? });
        if let Some(position) = &self.origin {
            deeds.push(Deed::Resume {
                position: Some(Value::clone(position)),
                told: new.start_from(self.origin.clone())?,
            });
        }
        for done in 0..=self.line.len() {
            for &(_, key) in self.rekeys.iter().filter(|it| it.0 == done) {
                new.rekey(key, done);
                deeds.push(Deed::Rekey { key });
            }
            if let Some(made) = self.line.get(done) {
                new.play(made.seat, made.choice, made.by, deeds)?;
                new.honour_receipt(deeds)?;
            }
        }
        // A record stands only at real choices, so that is where the key can change.
        while let Some((seat, only)) = forced_answer(&new.game) {
            new.play(seat, only, By::StandingPass, deeds)?;
        }
        new.rekey(key, new.line.len());
        deeds.push(Deed::Rekey { key });
        Ok(new)
    }
}
