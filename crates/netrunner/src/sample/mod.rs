//! Games that agree with all that one seat has seen.
//!
//! The seat's [`Knowledge`] is the game with every secret wiped, and a list of the gaps. A sample fills them in.

mod placing;
mod prior;
mod wipe;

use rulebound_cardlang::{CardId, Number, Op, Side, Verb, Zones};
use rulebound_core::{Chance, Dice, Lists, Sampled, Sampler, Seat};
use strum::VariantArray;

use self::placing::{Gap, Unplaced};
use self::prior::Prior;
use crate::game::{Netrunner, side_of};
use crate::moves::Move;
use crate::operations::bid::Psi;
use crate::state::{Board, Slot, Status};

const ATTEMPTS: usize = 200;

/// All that one seat knows of a game.
pub struct Knowledge {
    /// Each unknown card in it is a copy of its owner's identity.
    board: Board,
    /// `None` for a spectator.
    side: Option<Side>,
    options: Vec<Move>,
    sides: [Unknown; 2],
}

/// One side's cards that the seat has not got its eye on.
struct Unknown {
    gaps: Vec<Gap>,
    /// Those that are certainly among them.
    certain: Vec<Unplaced>,
    /// For the rest, if there are any.
    prior: Option<Prior>,
}

impl Sampled for Netrunner {
    type Sampler = Knowledge;

    fn sampler(&self, seat: Seat, lists: Lists) -> Knowledge {
        let (side, mut board) = (side_of(seat), self.board.clone());
        let searched = side.and_then(|side| board.open_searched_zone(side));
        let is_known = |board: &Board, slot: Slot| {
            board[slot].status.contains(side.map_or(Status::SEEN, Status::seen_by))
                || Some(board[slot].zone) == searched
        };
        board.lose_order(&is_known);
        let (known, unknown): (Vec<Slot>, Vec<Slot>) = board.cards_of_decks().partition(|&it| is_known(&board, it));
        let has_list = |owner| side == Some(owner) || lists == Lists::Open;
        let certain = Side::BOTH.map(|owner| {
            let clues = board.clues.iter().filter(|clue| clue.owner == owner && side == Some(owner.other()));
            let mut certain: Vec<_> = clues.map(|clue| Unplaced { card: clue.def, zones: clue.zones }).collect();
            if has_list(owner) {
                let mut listed: Vec<_> =
                    unknown.iter().filter(|&&slot| board[slot].owner == owner).map(|&slot| board[slot].def).collect();
                for clue in &certain {
                    listed.iter().position(|&card| card == clue.card).map(|place| listed.swap_remove(place));
                }
                certain.extend(listed.into_iter().map(|card| Unplaced { card, zones: Zones::ALL }));
            }
            certain.sort_by_key(|it| (it.zones.iter().count(), it.card, it.zones.iter().collect::<Vec<_>>()));
            certain
        });
        let seen: Vec<CardId> =
            known.iter().map(|&slot| board[slot].def).chain(certain.iter().flatten().map(|it| it.card)).collect();
        board.wipe(side, &unknown, &seen);
        let mut certain = certain.into_iter();
        let sides = Side::BOTH.map(|owner| {
            let gaps = board.gaps(unknown.iter().copied().filter(|&slot| board[slot].owner == owner));
            let certain = certain.next().unwrap_or_default();
            let prior = (certain.len() < gaps.len()).then(|| Prior::new(&board, owner, &seen, &gaps, &certain));
            Unknown { gaps, certain, prior }
        });
        Knowledge { board, side, options: rulebound_core::Game::options(self, seat).to_vec(), sides }
    }
}

impl Sampler<Netrunner> for Knowledge {
    fn draw(&self, dice: &mut Dice) -> Option<Netrunner> {
        (0..ATTEMPTS).find_map(|_| self.attempt(dice))
    }
}

impl Knowledge {
    fn attempt(&self, dice: &mut Dice) -> Option<Netrunner> {
        let mut board = self.board.clone();
        for (owner, unknown) in Side::BOTH.into_iter().zip(&self.sides) {
            let mut cards = unknown.certain.clone();
            unknown.prior.iter().for_each(|prior| prior.complete(board.library(), &mut cards, dice));
            board.place(&unknown.gaps, cards, dice)?;
            if self.side != Some(owner) {
                board.guess_choices(owner, dice);
            }
        }
        let key = dice.key();
        (board.shuffles.0, board.other_chance) = ([0, 1].map(|source| Chance::new(key, source)), Chance::new(key, 2));
        let game = Netrunner::from_board(board);
        let agrees = game.board.asked.is_none_or(|(asked, _)| match self.side == Some(asked) {
            true => game.offers.moves == self.options,
            false => !game.offers.moves.is_empty(),
        });
        agrees.then_some(game)
    }
}

impl Board {
    /// Every card but the extra ones outside the game, in an order that depends only on where each lies.
    fn cards_of_decks(&self) -> impl Iterator<Item = Slot> {
        let zones = rulebound_cardlang::Zone::VARIANTS.iter().filter(|&&it| it != rulebound_cardlang::Zone::Outside);
        zones.flat_map(|&zone| self.pile(zone)).copied()
    }

    /// Makes up a side's sealed bid, and the copy that its identity secretly is.
    fn guess_choices(&mut self, side: Side, dice: &mut Dice) {
        if let Some(mut psi) = self.top::<Psi>().filter(|psi| psi.is_sealed(side)) {
            psi.bids[side] = Some(dice.below(self.highest_psi_bid(side) as usize + 1) as i32);
            self.set(psi);
        }
        let identity = self.identity(side);
        if self.identity_copy[side] > 0 && !self[identity].is(Status::FLIPPED) {
            let code = self.def(identity).abilities.iter().flat_map(|&ability| &self.library()[ability].code);
            let copies = code.filter_map(|op| match op {
                Op::Do(effect) if let Verb::SetCopy(Number::Literal(copies)) = effect.verb => u8::try_from(copies).ok(),
                _ => None,
            });
            self.identity_copy[side] = 1 + dice.below(copies.max().unwrap_or(1).into()) as u8;
        }
    }
}
