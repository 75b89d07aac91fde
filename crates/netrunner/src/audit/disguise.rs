//! Forges a game that one seat cannot tell from the real one.

use rulebound_cardlang::{CardDef, CardId, CardType, Declaration, Side, Subtype, Zone};
use rulebound_core::Dice;

use super::Witness;
use crate::game::Netrunner;
use crate::operations::bid::Psi;
use crate::save::visit_numbers;
use crate::state::{Board, Place, Slot, State, Status};
use crate::turn::opening::Opening;

/// Changes the opponent's unseen cards, the order of both decks, the keys of chance, a sealed bid, the
/// copy of an identity, and every slot.
pub(super) fn disguise(
    game: &Netrunner,
    side: Side,
    before: &Witness,
    future: &Netrunner,
    after: &Witness,
    dice: &mut Dice,
) -> Netrunner {
    let (mut board, future) = (game.board.clone(), &future.board);
    let slots: Vec<Slot> = (0..board.cards.len() as u16).map(|slot| Slot { slot }).collect();
    let in_use = |slot: Slot| {
        // A card can have been picked, and be waiting for the next pick.
        after.of(slot).moved > before.now
            || after.of(slot).shown.0.iter().any(|&shown| shown > before.now)
            || is_referred_to(future, slot)
    };

    // Until the first step has parted them, the extra cards are among the decks and are found by title.
    if !board.fixed.extras.is_empty() && board.top::<Opening>() == Some(Opening::Deal) {
        board.state = renumbered(&board.state, dice).unwrap_or(board.state);
        return Netrunner::from_board(board);
    }

    for &slot in &slots {
        let card = board[slot];
        if card.owner != side && board.def(slot).card_type != CardType::Identity && !after.of(slot).ever_seen[side] {
            let placed = card.zone == Zone::Play || in_use(slot) || is_referred_to(&board, slot);
            board[slot].def = stand_in(&board, slot, placed, dice);
        }
    }

    // A search names a card by its title, so copies of those about to be used must stay where they are too.
    let needed: Vec<CardId> = slots.iter().filter(|&&slot| in_use(slot)).map(|&slot| game.board[slot].def).collect();
    for owner in Side::BOTH {
        let loose = |slot: Slot| {
            let (seen, since) = (after.of(slot), before.shuffled[owner]);
            let followed = seen.moved > since || seen.shown[side] > since;
            !followed && !needed.contains(&game.board[slot].def) && !is_referred_to(&game.board, slot)
        };
        let deck = &mut board.piles[Zone::deck(owner) as usize];
        let places: Vec<usize> = (0..deck.len()).filter(|&index| loose(deck[index])).collect();
        let mut cards: Vec<Slot> = places.iter().map(|&index| deck[index]).collect();
        dice.shuffle(&mut cards);
        places.into_iter().zip(cards).for_each(|(index, card)| deck[index] = card);
        if board.shuffles[owner] == future.shuffles[owner] {
            board.shuffles[owner].rekey(dice.key());
        }
    }
    if board.other_chance == future.other_chance {
        board.other_chance.rekey(dice.key());
    }

    let opponent = side.other();
    if !board[board.identity(opponent)].is(Status::FLIPPED)
        && after.flipped[opponent] <= before.now
        && board.identity_copy[opponent] > 0
    {
        board.identity_copy[opponent] = 1 + dice.below(board.identity_copy[opponent].into()) as u8;
    }

    let still_sealed =
        future.top_id() == board.top_id() && future.top::<Psi>().is_some_and(|psi| psi.bids[side].is_none());
    if let Some(mut psi) = board.top::<Psi>().filter(|_| still_sealed) {
        psi.bids[side.other()] = psi.bids[side.other()].map(|bid| dice.below(bid as usize + 1) as i32);
        board.set(psi);
    }

    board.state = renumbered(&board.state, dice).unwrap_or(board.state);
    Netrunner::from_board(board)
}

fn is_referred_to(state: &State, slot: Slot) -> bool {
    let card = crate::state::Value::Card(state.object(slot));
    state.bindings.iter().any(|bound| bound.value == card)
}

/// Another card that could be where this one is. One that is `placed` must be installable in the same places.
fn stand_in(board: &Board, slot: Slot, placed: bool, dice: &mut Dice) -> CardId {
    let (library, real) = (board.library(), board.def(slot));
    let alone_in_remote =
        matches!(board[slot].place, Place::Root(server) if server.is_remote() && board.root(server).count() == 1);
    let class = |card: &CardDef| match card.card_type {
        CardType::Agenda => CardType::Asset,
        CardType::Upgrade
            if alone_in_remote && board.stack.iter().all(|it| !matches!(it.body, crate::state::Body::Install(_))) =>
        {
            CardType::Asset
        }
        other => other,
    };
    let confined = |card: &CardDef| {
        let declarations = card.restrictions.iter().flat_map(|&ability| library[ability].declarations());
        card.has(Subtype::Region)
            || declarations
                .into_iter()
                .any(|it| matches!(it, Declaration::OnlyIn(_) | Declaration::InstallOn(_) | Declaration::InstallFaceup))
    };
    let fits = |card: &&CardDef| {
        card.side() == real.side()
            && card.card_type != CardType::Identity
            && (!placed || (class(card) == class(real) && !confined(card)))
    };
    let fitting: Vec<CardId> = library.cards().iter().filter(fits).map(|card| card.index).collect();
    dice.pick(&fitting).copied().unwrap_or(real.index)
}

/// The same state with its slots permuted. Nothing that a seat receives may notice.
fn renumbered(state: &State, dice: &mut Dice) -> Option<State> {
    let mut numbers: Vec<usize> = (0..state.cards.len()).collect();
    dice.shuffle(&mut numbers);
    let mut moved = state.clone();
    numbers.iter().zip(&state.cards).for_each(|(&number, &card)| moved.cards[number] = card);
    let mut json = serde_json::to_value(moved).ok()?;
    visit_numbers(&mut json, "slot", &mut |slot| *slot = numbers[*slot as usize] as u64);
    serde_json::from_value(json).ok()
}
