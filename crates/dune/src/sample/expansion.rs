//! The expansions' secrets: taken out of a state, and made up again.

use rulebound_core::Dice;

use super::Knowledge;
use crate::frame::Frame;
use crate::state::State;
use crate::{Card, Faction, Terror};

/// How many cards are to be made up in each place outside the hands and the deck.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hidden {
    draft: usize,
    cache: usize,
    discards: usize,
}

impl State {
    /// The Terror tokens that are face down, on the board and then in the supply.
    fn hidden_terror(&mut self) -> impl Iterator<Item = &mut Terror> {
        self.moritani.placed.iter_mut().map(|it| &mut it.1).chain(self.moritani.supply.iter_mut())
    }

    /// Lays those tokens out again, in the order that `arrange` makes of them when they are sorted.
    pub fn rearrange_terror(&mut self, arrange: impl FnOnce(&mut [Terror])) {
        let mut tokens: Vec<Terror> = self.hidden_terror().map(|it| *it).collect();
        tokens.sort_unstable();
        arrange(&mut tokens);
        self.hidden_terror().zip(tokens).for_each(|(place, token)| *place = token);
        self.moritani.supply.sort_unstable();
    }

    pub fn is_rummaging(&self, knows: crate::Factions) -> bool {
        self.stack.iter().any(|frame| matches!(frame, Frame::Rummage(it) if knows.contains(it.faction)))
    }
}

impl Knowledge {
    pub(super) fn forget_tokens(&mut self) {
        let (me, known) = (self.me, &mut self.known);
        if !me.contains(Faction::Ixians) {
            self.elsewhere.draft = known.ixians.draft.len();
            self.cards.extend(std::mem::take(&mut known.ixians.draft));
        }
        if !known.sees_cache(me) {
            self.elsewhere.cache = known.richese.cache.len();
            self.cards.extend(std::mem::take(&mut known.richese.cache));
        }
        let buried = known.richese.buried;
        if known.is_rummaging(me) {
            known.discards[..buried].sort_unstable();
        } else {
            self.elsewhere.discards = buried;
            self.cards.extend(known.discards.drain(..buried));
        }
        let sees_lot = known.sees_richese_lot(me);
        if let Some(lot) = &mut known.richese.lot {
            self.cards.extend((!sees_lot).then(|| std::mem::replace(&mut lot.card, Card::Karama)));
            lot.sealed.iter_mut().filter(|bid| !me.contains(bid.0)).for_each(|bid| bid.1 = 0);
        }
        if !me.contains(Faction::Moritani) {
            known.rearrange_terror(|_| {});
        }
        if !me.contains(Faction::Richese) {
            known.richese.no_field = known.richese.no_field.map(|_| 0);
        }
        if known[Faction::Ixians].ally.is_some_and(|ally| !me.contains(ally)) {
            known.ixians.won = known.ixians.won.map(|_| Card::Karama);
        }
        // CHOAM's part of the support would show how much it had paid for its ally.
        if (me & known.side_of(Faction::Choam)).is_empty()
            && !known.battle.open
            && known.battle.sides.iter().any(|it| it.aided)
        {
            known.sequel.income = 0;
        }
    }

    /// Takes what it needs from the shuffled `cards`.
    pub(super) fn guess_tokens(&self, state: &mut State, cards: &mut Vec<Card>, dice: &mut Dice) {
        while state.richese.cache.len() < self.elsewhere.cache {
            let fits = |card: &Card| card.is_richese() && !state.richese.cache.contains(card);
            let Some(place) = cards.iter().position(fits) else { break };
            state.richese.cache.push(cards.remove(place));
        }
        state.richese.cache.sort_unstable();
        dice.shuffle(cards);
        state.ixians.draft.extend(std::iter::from_fn(|| cards.pop()).take(self.elsewhere.draft));
        state.ixians.draft.sort_unstable();
        state.discards.insert_many(0, std::iter::from_fn(|| cards.pop()).take(self.elsewhere.discards));
        if let Some(lot) = state.richese.lot.as_mut().filter(|_| !self.known.sees_richese_lot(self.me)) {
            lot.card = cards.pop().unwrap_or(lot.card);
        }
        if !self.me.contains(Faction::Moritani) {
            state.rearrange_terror(|tokens| dice.shuffle(tokens));
        }
        if state.richese.no_field.is_some() && !self.me.contains(Faction::Richese) {
            state.richese.no_field = dice.pick(&state.no_fields().collect::<Vec<_>>()).copied();
        }
    }

    pub(super) fn guess_card_won(&self, state: &mut State, dice: &mut Dice) {
        if let Some(ally) =
            state[Faction::Ixians].ally.filter(|&it| state.ixians.won.is_some() && !self.me.contains(it))
        {
            state.ixians.won = dice.pick(&state[ally].hand).copied();
        }
    }

    pub(super) fn guess_sealed_bids(&self, state: &mut State, dice: &mut Dice) {
        let Some(mut lot) = state.richese.lot.take() else { return };
        for bid in lot.sealed.iter_mut().filter(|bid| !self.me.contains(bid.0)) {
            bid.1 = dice.below(usize::from(state[bid.0].spice / 2) + 1) as u16;
        }
        state.richese.lot = Some(lot);
    }
}
