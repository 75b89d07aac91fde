//! Netrunner behind the game interface.

use std::sync::Arc;

use rulebound_cardlang::{Side, Zone};
use rulebound_core::{Asking, Game, Key, LoadError, Outcome, Refusal, Seat, Seats, Watching};
use serde_json::Value;

use crate::event::Fact;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::setup::Setup;
use crate::state::{Board, Ending, Fixed, Slot};
use crate::turn::opening::Opening;
use crate::view::{Quote, Told, View};

/// A game of Netrunner. Seat 0 is the Corp and seat 1 the Runner.
#[derive(Debug)]
#[repr(C)]
pub struct Netrunner {
    pub(crate) board: Board,
    /// The options of the waiting decision: a cache of the board.
    pub(crate) offers: Offers,
    /// A second handle on the board's cards. The machine borrows it, since counting references takes a lock.
    pub(crate) spare: Option<Arc<Fixed>>,
}

impl Clone for Netrunner {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), offers: self.offers.clone(), spare: None }
    }
}

impl PartialEq for Netrunner {
    fn eq(&self, other: &Self) -> bool {
        self.board.state == other.board.state
    }
}

/// Seat 0 for the Corp, and seat 1 for the Runner.
#[inline]
pub fn seat_of(side: Side) -> Seat {
    Seat(side as u8)
}

/// `None` for a spectator.
#[inline]
pub fn side_of(seat: Seat) -> Option<Side> {
    Side::BOTH.get(seat.index()).copied()
}

impl Netrunner {
    /// A game with its caches worked out.
    pub(crate) fn from_board(mut board: Board) -> Self {
        let (fixed, mut offers) = (board.fixed.clone(), Offers::with_room());
        board.rebuild_caches(&fixed.library);
        if let Some((side, question)) = board.asked {
            board.offer(side, question, &mut offers);
        }
        Self { board, offers, spare: Some(fixed) }
    }

    /// The decision that a move answers and the card behind it, or the rule against it.
    #[inline]
    pub(crate) fn accept(&self, seat: Seat, choice: Move) -> Result<(Side, Question, Option<Slot>), Refusal> {
        let asked = self.board.asked.filter(|&(side, _)| seat_of(side) == seat);
        let accepted = asked.and_then(|(side, question)| Some((side, question, self.offers.find(choice)?)));
        accepted.ok_or_else(|| self.board.refusal(side_of(seat), choice))
    }
}

impl Game for Netrunner {
    const NAME: &'static str = "netrunner";

    type Setup = Setup;
    type Move = Move;
    type Fact = Fact;
    type Event = Told;
    type View<'a> = View<'a>;
    type Quote<'a> = Quote<'a>;

    fn new(setup: &Setup, key: Key, asking: Asking) -> Self {
        let mut board = Board::new(setup.fixed(), Side::BOTH.map(|side| setup.deck(side).identity), key, asking);
        for side in Side::BOTH {
            for &(card, copies) in &setup.deck(side).cards {
                board.create_cards(card, copies as usize, Zone::deck(side));
            }
        }
        board.push(Opening::Deal);
        Self::from_board(board)
    }

    fn seat_names(_: &Setup) -> Vec<&'static str> {
        Side::BOTH.map(Side::word).to_vec()
    }

    #[inline]
    fn asked(&self) -> Seats {
        self.board.asked.map_or(Seats::NONE, |(side, _)| Seats::only(seat_of(side)))
    }

    #[inline]
    fn options(&self, seat: Seat) -> &[Move] {
        if self.asked().contains(seat) { &self.offers.moves } else { &[] }
    }

    fn quote(&self, seat: Seat, choice: Move) -> Result<Quote<'_>, Refusal> {
        let (side, question, card) = self.accept(seat, choice)?;
        Ok(self.board.quote(side, question, choice, card))
    }

    fn label(&self, seat: Seat, choice: Move) -> String {
        match self.accept(seat, choice) {
            Ok((side, question, card)) => self.board.label(side, question, choice, card),
            Err(refusal) => format!("Not allowed: {refusal}"),
        }
    }

    fn meaning(&self, _: Seat, choice: Move) -> Value {
        choice.meaning(self.board.library())
    }

    #[inline]
    fn fingerprint(&self, choice: Move) -> u64 {
        choice.fingerprint(self.board.library())
    }

    fn commit(&mut self, seat: Seat, choice: Move, observer: Watching<Self>) -> Result<(), Refusal> {
        let (side, question, card) = self.accept(seat, choice)?;
        self.drive(observer, |machine| machine.take(side, question, choice, card));
        Ok(())
    }

    fn step(&mut self, observer: Watching<Self>) -> bool {
        self.drive(observer, |machine| machine.step())
    }

    fn settle(&mut self, observer: Watching<Self>) {
        match observer {
            None => self.drive_untraced(|machine| machine.settle()),
            Some(_) => self.drive(observer, |machine| machine.settle()),
        }
    }

    fn apply(&mut self, seat: Seat, choice: Move, observer: Watching<Self>) -> Result<(), Refusal> {
        let (side, question, card) = self.accept(seat, choice)?;
        match observer {
            None => self.drive_untraced(|machine| machine.play(side, question, choice, card)),
            Some(_) => self.drive(observer, |machine| machine.play(side, question, choice, card)),
        }
        Ok(())
    }

    fn view(&self, seat: Seat) -> View<'_> {
        self.board.view(side_of(seat))
    }

    fn tell(&self, fact: &Fact, seat: Seat) -> Option<Told> {
        self.board.tell(fact, side_of(seat))
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.board.ending.map(Ending::outcome)
    }

    fn set_asking(&mut self, asking: Asking) {
        self.board.asking = asking;
    }

    fn save(&self) -> Value {
        crate::save::write(self)
    }

    fn load(setup: &Setup, saved: Value) -> Result<Self, LoadError> {
        crate::save::read(setup, saved).map_err(|cause| LoadError(format!("the saved game is not valid: {cause}")))
    }

    fn position(&self) -> Option<Value> {
        crate::position::write(&self.board)
    }

    fn from_position(setup: &Setup, position: Value, asking: Asking) -> Result<Self, LoadError> {
        let read = crate::position::read(setup, position, asking);
        read.map_err(|cause| LoadError(format!("the position is not valid: {cause}")))
    }

    fn rekey(&mut self, key: Key) {
        self.board.shuffles.0.iter_mut().for_each(|chance| chance.rekey(key));
        self.board.other_chance.rekey(key);
    }

    fn write_setup(setup: &Setup) -> Value {
        setup.write()
    }

    fn read_setup(stored: Value) -> Result<Setup, LoadError> {
        Setup::read(stored, &crate::cards::library())
    }
}

impl Ending {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Points(side) | Self::Ability(side) => Some(side),
            Self::Flatline => Some(Side::Corp),
            Self::EmptyDeck => Some(Side::Runner),
            Self::Draw | Self::StepLimit => None,
        }
    }

    pub fn outcome(self) -> Outcome {
        let reason = match self {
            Self::Points(_) | Self::Draw => "agenda points",
            Self::Flatline => "flatline",
            Self::Ability(_) => "card ability",
            Self::EmptyDeck => "empty R&D",
            Self::StepLimit => "step limit",
        };
        Outcome { winners: self.winner().map(seat_of).into_iter().collect(), reason, finished: self != Self::StepLimit }
    }
}
