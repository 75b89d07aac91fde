//! What may be done "at any time" (13.10): at a player's own main decisions, and in interludes.

mod deals;
mod interlude;
mod promises;
mod question;
mod truthtrance;

pub(crate) use deals::Deal;
pub(crate) use interlude::Interlude;
pub use interlude::Moment;
pub(crate) use promises::Means;
pub use promises::Promise;
pub use question::{Answer, Claim, Connective, Question, Topic};
pub(crate) use truthtrance::Trance;

use crate::frame::Frame;
use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Faction, Move, Power};

const MOST_GHOLA_FORCES: u8 = 5;

impl State {
    pub fn offer_any_time(&self, faction: Faction, options: &mut Vec<Move>) {
        self.offer_ghola(faction, options);
        self.offer_truthtrance(faction, options);
        self.offer_powers(faction, options);
        self.offer_deals(faction, options);
        if self.has_expansion() {
            self.offer_expansion_moves(faction, options);
        }
    }

    /// 13.8.
    pub fn offer_ghola(&self, faction: Faction, options: &mut Vec<Move>) {
        if self.has_free(faction, Card::TleilaxuGhola) {
            let revivals = self.revivable(faction, MOST_GHOLA_FORCES);
            options
                .extend(revivals.filter(|&it| self.keeps_word(faction, |means| means.use_ghola(it))).map(Move::Ghola));
        }
    }
}

impl Machine<'_, '_> {
    /// Asks again a player who may have passed for want of anything to do, and has just been given something.
    pub fn recall(&mut self, faction: Faction) {
        match self.stack.last_mut() {
            Some(Frame::Interlude(interlude)) => interlude.waiting.insert(faction),
            Some(Frame::Nexus(nexus)) => nexus.waiting.insert(faction),
            _ => {}
        }
    }

    /// Takes a move that leaves the top frame waiting. Returns false for any other.
    #[inline]
    pub fn interrupt(&mut self, faction: Faction, choice: Move) -> bool {
        match choice {
            Move::Karama { card, spent_on } => self.attempt_karama(faction, card, spent_on),
            Move::Power(power) if power != Power::Embargo => self.use_power(faction, power),
            Move::Ghola(revival) => {
                self.discard(faction, Card::TleilaxuGhola);
                self.revive(faction, revival);
                self.claim_revival_fee(faction, 0, true);
            }
            Move::Truthtrance(target) => self.begin_trance(faction, target),
            Move::Bribe => self.push(Deal::Bribe { giver: faction, to: None }),
            Move::Gift => self.push(Deal::Gift),
            Move::Pledge(amount) => self.pledge(faction, amount),
            Move::Declare(response) => self.take_offer(response),
            Move::Play(play) => self.play(faction, play),
            Move::RevealNoField => self.reveal_no_field(),
            _ => return false,
        }
        true
    }
}
