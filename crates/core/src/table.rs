//! What a game adds so that people can play it at a table: fewer clicks, fair undo, explanations and review.

use serde::Serialize;
use serde_json::Value;

use crate::{Game, Refusal, Seat};

/// A kind of decision that a player can have passed for them.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StandingPass {
    /// Its key in settings and requests.
    pub name: &'static str,
    /// In words for the player.
    pub label: &'static str,
    /// The names of the seats that can meet it.
    pub seats: &'static [&'static str],
    /// The seats for which it is recommended.
    pub default: &'static [&'static str],
    /// Bots have it too, because waiting for them there would cost the player a click.
    #[serde(skip)]
    pub for_bots: bool,
}

/// What a seat's standing passes do at a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing<M> {
    /// This move is made for the seat at once.
    Now(M),
    /// The pass is put off, so that this decision's other options can be offered with the seat's next decision.
    WithNext(M),
}

/// Where the game stands in its timing structure. It is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stage {
    /// As the game counts turns, with 0 for set-up.
    pub turn: u32,
    /// In plain words.
    pub phase: &'static str,
    /// The part of that phase, in plain words.
    pub step: &'static str,
    /// The number of the rule that describes the step.
    pub rule: &'static str,
}

/// Several moves of one seat in a row, offered as one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Shortcut<M> {
    /// The whole of it in words.
    pub label: String,
    /// Its steps in words.
    pub steps: Vec<String>,
    /// In the order in which they are made.
    #[serde(skip)]
    pub moves: Vec<M>,
}

/// A move that a player might look for, and the rule against it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Denial<M> {
    pub choice: M,
    pub label: String,
    pub refusal: Refusal,
    /// It is refused only for belonging to another kind of decision.
    pub untimely: bool,
}

/// A game that the table can host.
///
/// The seat after the last player's is a spectator's, who knows only what is public. An event serialises as an object
/// with `kind` and `text`.
pub trait Tabled: Game {
    /// Every kind of decision that a player can have passed for them.
    const PASSES: &'static [StandingPass];

    /// Where the game stands now.
    fn stage(&self) -> Stage;

    /// Whether [`Game::position`] would give one.
    fn is_between_actions(&self) -> bool;

    /// Proof of what [`Game::commit`] has just paid and for what, secrets included, if the payment must be stored before
    /// its effect is begun.
    fn receipt(&self) -> Option<Value> {
        None
    }

    /// The pass that `seat` makes here, given which of [`Tabled::PASSES`] it has set. It follows from public facts
    /// alone, so that it tells the others nothing.
    fn standing_pass(&self, seat: Seat, is_set: &dyn Fn(&str) -> bool) -> Option<Passing<Self::Move>>;

    /// Whether a fact is a reveal, a look or a random outcome. Call it from an observer.
    fn discloses(&self, fact: &Self::Fact) -> bool;

    /// Whether `seat` has come to know a card, or chance has been used, since `earlier` in this game.
    fn has_learned(&self, earlier: &Self, seat: Seat) -> bool;

    /// What can be offered to `seat` besides its options.
    fn shortcuts(&self, seat: Seat) -> Vec<Shortcut<Self::Move>>;

    /// The moves that `seat` might expect to have and does not. They depend only on what it knows.
    fn denials(&self, seat: Seat) -> Vec<Denial<Self::Move>>;

    /// A copy for looking at, in which a spectator knows every card.
    #[must_use]
    fn unveiled(&self) -> Self;

    /// A position between actions as the text of a scenario.
    fn scenario(&self) -> String;
}
