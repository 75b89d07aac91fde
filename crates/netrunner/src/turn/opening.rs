//! Starting the game (1.6).

use rulebound_cardlang::{EventKind, Side, Stat, Zone};
use serde::{Deserialize, Serialize};

use crate::event::{Cause, Fact};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::Board;
use crate::zones::Arrival;

const STARTING_CREDITS: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Opening {
    /// Nothing has been done yet.
    Deal,
    /// The identities have had their say.
    Draw,
    Mulligan(Side),
    Ready,
    Begin,
}

impl Board {
    pub fn offer_mulligan(&self, offers: &mut Offers) -> Option<()> {
        self.top::<Opening>()?;
        offers.add(Move::Yes);
        offers.add(Move::No);
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline(never)]
    pub fn step_opening(&mut self, work: Opening) {
        match work {
            Opening::Deal if self.prepare() => {}
            Opening::Deal | Opening::Draw => {
                self.begin("1.6.4", "take credits, shuffle and draw starting hands");
                for side in Side::BOTH {
                    self.players[side].credits = self.players[side].credits.saturating_add(STARTING_CREDITS);
                    self.deal(side, false);
                }
                self.set(Opening::Mulligan(Side::Corp));
            }
            Opening::Mulligan(side) => {
                self.begin("1.6.6a", "keep or mulligan");
                self.ask(side, Question::Mulligan);
            }
            Opening::Ready if self.active.hooks.triggers.contains(EventKind::BeforeFirstTurn) => {
                self.begin("1.6.7a", "abilities before the first turn");
                self.announce_moment(EventKind::BeforeFirstTurn, Opening::Begin);
            }
            Opening::Ready | Opening::Begin => {
                self.begin("1.6.7", "the game begins");
                // Nothing was active to see the set-up.
                self.fresh.clear();
                self.retire();
                self.start_turn(Side::Corp);
                for side in Side::BOTH {
                    let identity = self.identity(side);
                    self.activate(identity);
                }
            }
        }
    }

    /// Parts the extra cards from the decks (1.5.3a, 1.5.4a). Says whether abilities change the set-up next (1.6.2).
    /// Those can install extra cards (1.5.3, 1.5.3b), which are from then on like any others (1.5.3d).
    fn prepare(&mut self) -> bool {
        for index in 0..self.fixed.extras.len() {
            let def = self.fixed.extras[index];
            let deck = self.pile(Zone::deck(self.library[def].side()));
            if let Some(&slot) = deck.iter().find(|&&slot| self[slot].def == def) {
                self.move_card(slot, Arrival::facedown(Zone::Outside), Cause::RULES);
            }
        }
        let special = self.active.hooks.triggers.contains(EventKind::Setup);
        if special {
            self.begin("1.6.2", "abilities that change the set-up");
            self.announce_moment(EventKind::Setup, Opening::Draw);
        }
        special
    }

    /// The Corp is the active side, so its abilities resolve first.
    fn announce_moment(&mut self, kind: EventKind, next: Opening) {
        self.set(next);
        self.emit(Cause::RULES.event(kind));
        self.checkpoint();
    }

    #[inline(never)]
    pub fn answer_mulligan(&mut self, side: Side, choice: Move) -> Option<()> {
        if choice == Move::Yes {
            while let Some(&slot) = self.pile(Zone::hand(side)).last() {
                self.move_card(slot, Arrival::facedown(Zone::deck(side)), Cause::RULES);
            }
            self.deal(side, true);
        }
        self.set(if side == Side::Corp { Opening::Mulligan(Side::Runner) } else { Opening::Ready });
        Some(())
    }

    fn deal(&mut self, side: Side, mulligan: bool) {
        self.shuffle(side);
        // 1.6.1a.
        for _ in 0..self.stat(self.identity(side), Stat::StartingHand).min(self.pile(Zone::deck(side)).len() as i32) {
            match self.pile(Zone::deck(side)).last() {
                Some(&slot) if self.moves_unnoticed(slot) => self.take_top_card(side),
                Some(&slot) => self.move_card(slot, Arrival::facedown(Zone::hand(side)), Cause::RULES),
                None => {}
            }
        }
        self.report(Fact::Dealt { side, mulligan });
    }
}
