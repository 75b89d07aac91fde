//! Netrunner's side of the audit: its invariants, the moves worth refusing, and disguises for the test of secrecy.

mod disguise;
mod invariants;
mod witness;

use rulebound_cardlang::{AbilityKind, Zone};
use rulebound_core::audit::Auditable;
use rulebound_core::{Dice, Seat};
use strum::VariantArray;

pub use witness::Witness;

use crate::costs::purse::Purse;
use crate::game::{Netrunner, side_of};
use crate::moves::{CardRef, Move};
use crate::state::{Label, Server};

impl Auditable for Netrunner {
    type Witness = Witness;

    fn check(&self) -> Result<(), String> {
        self.board.check_structure()?;
        self.check_invariants()
    }

    fn frame_kind(&self) -> &'static str {
        self.board.stack.top.body.into()
    }

    fn conceivable_moves(&self, seat: Seat) -> Vec<Move> {
        use Move as M;
        let board = &self.board;
        let mut moves = vec![M::Pass, M::Credit, M::Draw, M::RemoveTag, M::Purge, M::JackOut, M::AccessNext];
        moves.extend([M::TrashAccessed, M::Steal, M::Yes, M::No, M::NewRemote, M::Number(-1), M::Number(i32::MAX)]);
        for small in 0..4 {
            moves.extend([M::Pay(small), M::Mode(small), M::Subroutine(small.into()), M::Number(small.into())]);
            moves.extend([Purse::Pool, Purse::BadPublicity].map(|purse| M::PayFrom { purse, credits: small.into() }));
        }
        let remotes = std::iter::successors(Some(Server::HQ), |server| Some(server.next()));
        for server in remotes.take(usize::from(board.last_server.number()) + 1) {
            moves.extend([M::Run(server), M::Server(server)]);
        }
        let Some(side) = side_of(seat) else { return moves };
        let piles = Zone::VARIANTS
            .iter()
            .flat_map(|&zone| board.pile(zone).iter().rev().take(if zone.is_deck() { 1 } else { usize::MAX }));
        let mut cards = vec![CardRef::Table(Label(0)), CardRef::Table(Label(u32::MAX))];
        for &slot in piles {
            let card = board.reference(side, slot);
            cards.push(card);
            for &ability in board.def(slot).abilities.iter().filter(|_| board.knows(side, slot)) {
                moves.push(match board.library()[ability].kind {
                    AbilityKind::Paid { .. } => M::Use { card, ability, effect: 0 },
                    _ => M::Trigger { nth: 0, ability },
                });
            }
        }
        for card in cards {
            moves.extend(
                [M::Play, M::Install, M::Advance, M::Rez, M::Score, M::TrashResource, M::Access, M::Card]
                    .map(|verb| verb(card)),
            );
        }
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    fn disguise(&self, seat: Seat, before: &Witness, future: &Self, after: &Witness, dice: &mut Dice) -> Self {
        side_of(seat).map_or_else(|| self.clone(), |side| disguise::disguise(self, side, before, future, after, dice))
    }

    /// The two games keep their cards in the same places, whatever the cards' slots and titles.
    fn counterpart(&self, mut choice: Move, disguised: &Self) -> Option<Move> {
        let (side, _) = self.board.asked?;
        let (Some(slot), Some(_)) = (self.offers.find(choice)?, choice.card()) else { return Some(choice) };
        let zone = self.board[slot].zone;
        let index = self.board.pile(zone).iter().position(|&other| other == slot)?;
        let twin = *disguised.board.pile(zone).get(index)?;
        match choice.card_mut()? {
            CardRef::Pile { card, .. } => *card = disguised.board[twin].def,
            reference => *reference = disguised.board.reference(side, twin),
        }
        // Where there are like copies, the same words could mean another of them.
        (disguised.offers.find(choice)? == Some(twin)).then_some(choice)
    }
}
