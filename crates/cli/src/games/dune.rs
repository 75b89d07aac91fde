//! Dune at the command line.

use rulebound_cardlang::Library;
use rulebound_core::{Seat, Seated};
use rulebound_dune::{Card, Decision, Dune, Moment, Move, Setup};

use super::Playable;

impl Playable for Dune {
    const USUAL_SEAT: Seat = Seat(0);
    const SHARES_WINS: bool = true;

    /// Deals and questions are on offer at every pause, and at the player's own decisions too.
    fn idle_pass(seat: &Seated<Self>) -> Option<Move> {
        let Some(Decision::Interlude { moment }) = seat.view().decision else { return None };
        let idle = |choice: &Move| match choice {
            Move::Pass | Move::Bribe | Move::Gift | Move::Pledge(_) => true,
            Move::Truthtrance(_) => moment != Moment::Battle,
            _ => false,
        };
        seat.options().iter().all(idle).then_some(Move::Pass)
    }

    fn describe_card(_setup: &Setup, _library: &Library, title: &str) -> String {
        match Card::EVERY.iter().find(|card| card.to_string().eq_ignore_ascii_case(title)) {
            Some(&card) => format!("{card}\n{}", card.effect()),
            None => "No card has that title.".to_owned(),
        }
    }
}
