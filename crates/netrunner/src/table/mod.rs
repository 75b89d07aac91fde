//! Netrunner as people play it at a table.

mod breaking;
mod denials;
mod passes;
mod stage;

use rulebound_cardlang::EventKind;
use rulebound_core::Seat;
use rulebound_core::table::{Denial, Passing, Shortcut, Stage, StandingPass, Tabled};

use crate::state::Status;
use crate::{Fact, Move, Netrunner, side_of};

impl Tabled for Netrunner {
    const PASSES: &'static [StandingPass] = passes::PASSES;

    fn stage(&self) -> Stage {
        stage::of(&self.board)
    }

    fn is_between_actions(&self) -> bool {
        self.board.between_actions().is_some()
    }

    fn standing_pass(&self, seat: Seat, is_set: &dyn Fn(&str) -> bool) -> Option<Passing<Move>> {
        passes::standing(self, side_of(seat)?, is_set)
    }

    fn discloses(&self, fact: &Fact) -> bool {
        use EventKind as E;
        match fact {
            Fact::Shown { told, .. } => *told,
            Fact::Searching(..) | Fact::Dealt { .. } => true,
            Fact::Event(event) => matches!(event.kind, E::Draw | E::Reveal | E::Expose | E::Access | E::Shuffle),
            _ => false,
        }
    }

    fn has_learned(&self, earlier: &Self, seat: Seat) -> bool {
        let (now, then) = (&self.board, &earlier.board);
        let seen = side_of(seat).map_or(Status::SEEN, Status::seen_by);
        let mut cards = now.cards.iter().zip(&then.cards);
        (now.shuffles, now.other_chance) != (then.shuffles, then.other_chance)
            || cards.any(|(now, then)| now.status.contains(seen) && !then.status.contains(seen))
    }

    fn shortcuts(&self, seat: Seat) -> Vec<Shortcut<Move>> {
        breaking::cheapest(self, seat)
    }

    fn denials(&self, seat: Seat) -> Vec<Denial<Move>> {
        side_of(seat).map_or_else(Vec::new, |side| denials::list(self, side))
    }

    fn unveiled(&self) -> Self {
        let mut copy = self.clone();
        copy.board.cards.iter_mut().for_each(|card| card.status |= Status::SEEN);
        copy.board.clues.clear();
        copy
    }

    fn scenario(&self) -> String {
        crate::scenario::export::write(&self.board)
    }
}
