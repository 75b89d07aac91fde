//! Dune behind the interface that every game shares.

use rulebound_core::{Asking, Game, Key, LoadError, Outcome, Refusal, Seat, Seats, Watching};
use serde::Serialize;
use serde_json::{Value, json};

use crate::frame::{Frame, Procedure, refusal};
use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Decision, Event, Fact, Faction, Move, Opportunity, Setup, View, save};

/// A game of Dune. Its seats are its factions, in the order of [`Faction::EVERY`].
#[derive(Clone, Debug)]
pub struct Dune {
    pub(crate) state: State,
    asking: Asking,
    /// For looking at only: a spectator is shown every secret.
    pub(crate) unveiled: bool,
    /// These two follow from the rest.
    asked: Seats,
    options: [Vec<Move>; 6],
}

impl PartialEq for Dune {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.asking == other.asking
    }
}

/// What a move would cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Quote {
    /// 0 for a move that is free.
    pub spice: u16,
    /// The card that would leave the hand.
    pub card: Option<Card>,
    /// For a Karama: what it would be bound to.
    pub opportunity: Option<Opportunity>,
}

/// What comes next.
enum Next {
    Step,
    /// An only option that nobody need be asked about.
    Forced(Faction, Move),
    Wait,
}

impl Dune {
    /// `None` for a spectator.
    pub fn faction(&self, seat: Seat) -> Option<Faction> {
        self.state.seated.iter().nth(seat.index())
    }

    /// `None` if the faction is not in this game.
    pub fn seat(&self, faction: Faction) -> Option<Seat> {
        self.state.seated.iter().position(|it| it == faction).map(|place| Seat(place as u8))
    }

    /// What a seat is being asked, if it is.
    pub fn decision(&self, seat: Seat) -> Option<Decision> {
        let faction = self.faction(seat).filter(|_| self.asked.contains(seat))?;
        self.state.stack.last()?.decision(&self.state, faction)
    }

    /// Whether a Karama has been paid and its effect is the next step.
    pub fn is_at_cost_frame(&self) -> bool {
        matches!(self.state.stack.last(), Some(Frame::Cost(_)))
    }

    /// Moves by which a seat can keep its promise to ship, on its own turn. It reads only what the seat knows.
    pub fn way_to_keep_promise(&self, seat: Seat) -> Option<Vec<Move>> {
        self.state.way_to_ship(self.faction(seat)?)
    }

    pub(crate) fn around(state: State, asking: Asking) -> Self {
        let mut game = Self { state, asking, unveiled: false, asked: Seats::NONE, options: Default::default() };
        game.survey();
        game
    }

    pub(crate) fn asking(&self) -> Asking {
        self.asking
    }

    pub(crate) fn asking_from_next_move(self, asking: Asking) -> Self {
        Self { asking, ..self }
    }

    /// Works out who is asked, and their options.
    fn survey(&mut self) -> Next {
        self.asked = Seats::NONE;
        let state = &self.state;
        let Some(&frame) = state.stack.last() else { return Next::Wait };
        let asked = frame.asked(state);
        if asked.is_empty() {
            return Next::Step;
        }
        let takes_only_option = match self.asking {
            Asking::Everything => false,
            Asking::Discreet => frame.has_public_options(),
            Asking::ChoicesOnly => true,
        };
        for (faction, options) in state.seated.iter().zip(&mut self.options).filter(|it| asked.contains(it.0)) {
            options.clear();
            frame.offer(state, faction, options);
            if let (true, &[only]) = (takes_only_option, &options[..]) {
                return Next::Forced(faction, only);
            }
        }
        self.asked = (0..).zip(state.seated.iter()).filter(|it| asked.contains(it.1)).map(|it| Seat(it.0)).collect();
        Next::Wait
    }

    fn offered(&self, seat: Seat, choice: Move) -> Result<Faction, Refusal> {
        let faction = self.faction(seat).ok_or_else(|| refusal("1.1", "that seat is not in this game"))?;
        if self.options(seat).contains(&choice) {
            return Ok(faction);
        }
        Err(self.state.explain(faction, choice, self.decision(seat)))
    }

    pub(crate) fn resume(state: State, asking: Asking) -> Result<Self, LoadError> {
        state.check().map_err(LoadError)?;
        let game = Self::around(state, asking);
        match game.asked.iter().any(|seat| game.options(seat).is_empty()) {
            true => Err(LoadError("a player is asked and has no move".to_owned())),
            false => Ok(game),
        }
    }
}

impl Game for Dune {
    const NAME: &'static str = "dune";

    type Setup = Setup;
    type Move = Move;
    type Fact = Fact;
    type Event = Event;
    type View<'a> = View;
    type Quote<'a> = Quote;

    fn new(setup: &Setup, key: Key, asking: Asking) -> Self {
        Self::around(State::new(setup, key), asking)
    }

    fn seat_names(setup: &Setup) -> Vec<&'static str> {
        setup.factions().iter().map(Faction::id).collect()
    }

    #[inline]
    fn asked(&self) -> Seats {
        self.asked
    }

    #[inline]
    fn options(&self, seat: Seat) -> &[Move] {
        if self.asked.contains(seat) { &self.options[seat.index()] } else { &[] }
    }

    fn quote(&self, seat: Seat, choice: Move) -> Result<Quote, Refusal> {
        let faction = self.offered(seat, choice)?;
        self.state.quote(faction, choice, self.decision(seat))
    }

    fn label(&self, seat: Seat, choice: Move) -> String {
        let faction = self.faction(seat).unwrap_or_default();
        let price = self.quote(seat, choice).map_or(0, |quote| quote.spice);
        crate::words::label(&self.state, faction, choice, self.decision(seat), price)
    }

    fn meaning(&self, _seat: Seat, choice: Move) -> Value {
        json!(choice)
    }

    #[inline]
    fn fingerprint(&self, choice: Move) -> u64 {
        choice.fingerprint()
    }

    fn commit(&mut self, seat: Seat, choice: Move, observer: Watching<Self>) -> Result<(), Refusal> {
        let faction = self.offered(seat, choice)?;
        self.asked = Seats::NONE;
        Machine { game: self, observer }.answer(faction, choice);
        self.survey();
        Ok(())
    }

    fn step(&mut self, observer: Watching<Self>) -> bool {
        match self.survey() {
            Next::Wait => return false,
            Next::Step => Machine { game: self, observer }.step(),
            Next::Forced(faction, only) => Machine { game: self, observer }.answer(faction, only),
        }
        self.survey();
        true
    }

    fn settle(&mut self, observer: Watching<Self>) {
        if !self.asked.is_empty() {
            return;
        }
        let mut machine = Machine { game: self, observer };
        loop {
            match machine.game.survey() {
                Next::Wait => return,
                Next::Step => machine.step(),
                Next::Forced(faction, only) => machine.answer(faction, only),
            }
        }
    }

    fn view(&self, seat: Seat) -> View {
        View::of(self, seat)
    }

    fn tell(&self, fact: &Fact, seat: Seat) -> Option<Event> {
        let hears = |audience: crate::Factions| self.faction(seat).map_or(self.unveiled, |it| audience.contains(it));
        fact.audience.is_none_or(hears).then(|| Event { happening: fact.happening, text: fact.happening.to_string() })
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let ending = self.state.ending?;
        let winners = ending.winners.iter().filter_map(|faction| self.seat(faction)).collect();
        Some(Outcome { winners, reason: ending.reason.into(), finished: ending.is_finished() })
    }

    fn set_asking(&mut self, asking: Asking) {
        self.asking = asking;
        self.survey();
    }

    fn save(&self) -> Value {
        save::write(self)
    }

    fn load(setup: &Setup, saved: Value) -> Result<Self, LoadError> {
        save::read(setup, saved)
    }

    /// The start of a turn, before anything is known of its storm. It holds no frames.
    fn position(&self) -> Option<Value> {
        save::write_position(&self.state)
    }

    fn from_position(setup: &Setup, position: Value, asking: Asking) -> Result<Self, LoadError> {
        save::read_position(setup, position, asking)
    }

    fn rekey(&mut self, key: Key) {
        self.state.rekey(key);
    }

    fn write_setup(setup: &Setup) -> Value {
        json!(setup)
    }

    fn read_setup(stored: Value) -> Result<Setup, LoadError> {
        save::read_setup(stored)
    }
}
