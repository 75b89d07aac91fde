//! Netrunner at the command line.

use rulebound_cardlang::Library;
use rulebound_core::{Seat, Seated};
use rulebound_netrunner::{Move, Netrunner, Setup};

use super::Playable;
use crate::commands::cards;

impl Playable for Netrunner {
    /// The Runner's.
    const USUAL_SEAT: Seat = Seat(1);
    const SHARES_WINS: bool = false;

    fn idle_pass(seat: &Seated<Self>) -> Option<Move> {
        let idle = |&choice: &Move| choice == Move::Pass || seat.quote(choice).is_ok_and(|quote| quote.idle);
        (seat.options().contains(&Move::Pass) && seat.options().iter().all(idle)).then_some(Move::Pass)
    }

    /// Titles are matched among all known cards first. A resumed game's own library holds only the two decks, so
    /// matching there would hint at what the bot plays.
    fn describe_card(setup: &Setup, library: &Library, title: &str) -> String {
        let in_game: &Library = setup.library();
        let Some(card) = library.by_title(title) else {
            return match (in_game.by_title(title), library.nearest(title)) {
                (Some(card), _) => cards::describe(in_game, card),
                (None, Some(near)) => format!("No card has that title. Did you mean {}?", near.title),
                (None, None) => "No card has that title.".to_owned(),
            };
        };
        match in_game.by_id(&card.id) {
            Some(card) => cards::describe(in_game, card),
            None => cards::describe(library, card),
        }
    }
}
