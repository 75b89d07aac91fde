//! The one interface between a game's rules and everything that drives them.

use std::borrow::Cow;
use std::fmt::{Debug, Display};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Key, Lists, Sampled, Seat, Seats};

/// Which decisions with a single option stop the game. The game played is the same under each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asking {
    /// All of them, and every window. For scenarios.
    Everything,
    /// Those that public facts do not prove trivial, so that being asked gives nothing away. For play between people.
    Discreet,
    /// None. For drivers with no opponent to protect.
    ChoicesOnly,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// Empty in a draw.
    pub winners: Seats,
    /// In plain words, such as "agenda points".
    pub reason: &'static str,
    /// False if the engine's step limit stopped the game.
    pub finished: bool,
}

/// Why a move is not allowed. It depends only on what the refused seat knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{reason} (rule {rule})")]
pub struct Refusal {
    /// The rule's number in the game's rulebook, such as "1.16.1".
    pub rule: &'static str,
    /// In plain words.
    pub reason: Cow<'static, str>,
}

/// Why a stored set-up or state cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(pub String);

/// Hears of everything that happens, secrets included, as it happens.
pub trait Observer<G: Game> {
    /// `game` is as it stands at that moment, which may be in the middle of a step.
    fn observe(&mut self, game: &G, fact: &G::Fact);
}

impl<G: Game, F: FnMut(&G, &G::Fact)> Observer<G> for F {
    fn observe(&mut self, game: &G, fact: &G::Fact) {
        self(game, fact);
    }
}

/// The observer of one call, if there is one.
pub type Watching<'a, G> = Option<&'a mut dyn Observer<G>>;

/// A game in progress.
///
/// Everything that takes a [`Seat`] returns only what that seat may know, and none of it panics, whatever the seat
/// or the move.
pub trait Game: Clone + PartialEq + Send + Sync + Sized + 'static {
    /// The game's name in records and commands.
    const NAME: &'static str;

    /// All that is fixed before the first shuffle.
    type Setup: Clone + Send + Sync;
    /// One option at a decision.
    type Move: Copy + Eq + Debug + Send + Sync;
    /// Something that happened, as the referee knows it.
    type Fact;
    /// Something that happened, as one seat is told it.
    type Event: Serialize + Display;
    /// What one seat knows. It displays as a board in text.
    type View<'a>: Serialize + Display;
    /// What a move would cost and what it is bound to.
    type Quote<'a>: Serialize;

    /// A game before its first step; [`Game::settle`] takes it to the first decision.
    fn new(setup: &Self::Setup, key: Key, asking: Asking) -> Self;

    /// The seats' names, in seat order.
    fn seat_names(setup: &Self::Setup) -> Vec<&'static str>;

    /// The seats that the game is waiting for. Empty between steps and after the end.
    fn asked(&self) -> Seats;

    /// The moves open to `seat`.
    fn options(&self, seat: Seat) -> &[Self::Move];

    /// What `choice` would cost, or the rule against it. It changes nothing and draws no random number.
    fn quote(&self, seat: Seat, choice: Self::Move) -> Result<Self::Quote<'_>, Refusal>;

    /// An option in plain words.
    fn label(&self, seat: Seat, choice: Self::Move) -> String;

    /// An option in the game's own terms, as records store it. No two options of one decision share a meaning.
    fn meaning(&self, seat: Seat, choice: Self::Move) -> Value;

    /// A quick hash of an option's meaning, the same on every platform and with any set of loaded cards.
    fn fingerprint(&self, choice: Self::Move) -> u64;

    /// Checks a move and takes it, but takes no further step. A refusal changes nothing.
    fn commit(&mut self, seat: Seat, choice: Self::Move, observer: Watching<Self>) -> Result<(), Refusal>;

    /// Takes one step. Returns false, having done nothing, if a seat is asked or the game is over.
    fn step(&mut self, observer: Watching<Self>) -> bool;

    /// Takes steps until a seat is asked or the game is over.
    fn settle(&mut self, observer: Watching<Self>);

    /// Takes a move and plays on to the next decision.
    fn apply(&mut self, seat: Seat, choice: Self::Move, observer: Watching<Self>) -> Result<(), Refusal> {
        match observer {
            Some(observer) => {
                self.commit(seat, choice, Some(observer))?;
                self.settle(Some(observer));
            }
            None => {
                self.commit(seat, choice, None)?;
                self.settle(None);
            }
        }
        Ok(())
    }

    /// All that `seat` knows. A seat that is no player's knows what is public.
    fn view(&self, seat: Seat) -> Self::View<'_>;

    /// What `seat` is told of a fact. Call it from an [`Observer`], on the game that came with the fact.
    fn tell(&self, fact: &Self::Fact, seat: Seat) -> Option<Self::Event>;

    /// `None` until the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Changes which single-option decisions stop the game from now on.
    fn set_asking(&mut self, asking: Asking);

    /// The whole state, secrets included. Any step is a fit place for it.
    fn save(&self) -> Value;

    /// Reads [`Game::save`]'s output, and refuses a state that breaks an invariant.
    fn load(setup: &Self::Setup, saved: Value) -> Result<Self, LoadError>;

    /// The game between two actions, secrets included, in terms that later releases can read. `None` at other times.
    fn position(&self) -> Option<Value>;

    /// Reads [`Game::position`]'s output. [`Game::settle`] takes the game to its next decision.
    fn from_position(setup: &Self::Setup, position: Value, asking: Asking) -> Result<Self, LoadError>;

    /// Makes all chance from now on follow from another key.
    fn rekey(&mut self, key: Key);

    /// The set-up as a record stores it, with the source of every card that it needs.
    fn write_setup(setup: &Self::Setup) -> Value;

    /// Reads [`Game::write_setup`]'s output.
    fn read_setup(stored: Value) -> Result<Self::Setup, LoadError>;
}

/// A game as one seat has it. Players get this and never the game.
pub struct Seated<'a, G> {
    game: &'a G,
    seat: Seat,
    lists: Lists,
}

impl<G: Sampled> Seated<'_, G> {
    /// Draws whole games that agree with what this seat knows.
    pub fn sampler(&self) -> G::Sampler {
        self.game.sampler(self.seat, self.lists)
    }
}

impl<'a, G: Game> Seated<'a, G> {
    /// With [`Lists::Closed`].
    pub fn new(game: &'a G, seat: Seat) -> Self {
        Self::with_lists(game, seat, Lists::Closed)
    }

    /// `lists` bears only on [`Seated::sampler`].
    pub fn with_lists(game: &'a G, seat: Seat, lists: Lists) -> Self {
        Self { game, seat, lists }
    }

    /// Whose side of the game this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Empty unless the seat is asked.
    pub fn options(&self) -> &'a [G::Move] {
        self.game.options(self.seat)
    }

    /// See [`Game::view`]. It is built anew at each call.
    pub fn view(&self) -> G::View<'a> {
        self.game.view(self.seat)
    }

    /// See [`Game::quote`].
    pub fn quote(&self, choice: G::Move) -> Result<G::Quote<'a>, Refusal> {
        self.game.quote(self.seat, choice)
    }

    /// See [`Game::label`].
    pub fn label(&self, choice: G::Move) -> String {
        self.game.label(self.seat, choice)
    }
}
