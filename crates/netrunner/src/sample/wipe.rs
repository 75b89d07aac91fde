//! Takes out of a board all that one seat does not know, including what only follows from a secret.

use rulebound_cardlang::{AbilityId, CardId, EventKinds, Recall, Side, Zone};
use rulebound_core::{Asking, Chance, Key};

use crate::operations::bid::Psi;
use crate::operations::search::Search;
use crate::state::{Board, Both, Slot, Status};

impl Board {
    /// The hidden zone that `side` is looking through. It shows its cards and not their order, so that is lost here.
    pub(super) fn open_searched_zone(&mut self, side: Side) -> Option<Zone> {
        self.top::<Search>()?;
        let quest = self.quest(self.library()).filter(|it| it.caller.player(it.effect.who) == side)?;
        let zone = quest.zone;
        let mut pile = self.pile(zone).to_vec();
        pile.sort_by_key(|&slot| (self[slot].def, self[slot].is(Status::FACEUP), self.is_picked(slot)));
        if zone.is_deck() {
            pile.iter().for_each(|&slot| self[slot].status -= Status::SEEN);
        }
        self.piles[zone as usize] = pile;
        Some(zone)
    }

    /// The engine keeps hands and Archives in the order of arrival, which only their owner has followed.
    pub(super) fn lose_order(&mut self, is_known: &dyn Fn(&Self, Slot) -> bool) {
        for zone in [Zone::Hq, Zone::Grip, Zone::Archives] {
            let mut pile = self.pile(zone).to_vec();
            pile.sort_by_key(|&slot| is_known(self, slot).then(|| (self[slot].def, self[slot].is(Status::FACEUP))));
            self.piles[zone as usize] = pile;
        }
    }

    /// `seen` are the cards that the seat knows to be in the game.
    pub(super) fn wipe(&mut self, side: Option<Side>, unknown: &[Slot], seen: &[CardId]) {
        for &slot in unknown {
            self[slot].def = self[self.identity(self[slot].owner)].def;
        }
        // The engine keeps only the events that some card asks for, so the others would tell of unseen cards.
        let (mut heard, mut recall) = (EventKinds::NONE, Recall::default());
        for &card in seen {
            heard |= self.library()[card].hears;
            recall |= self.library()[card].recall;
        }
        self.fresh.retain(|event| heard.contains(event.kind));
        self.past.narrow_to(recall);

        let is_hidden =
            |slot: Slot, ability: AbilityId| unknown.contains(&slot) && !seen.contains(&self.library()[ability].card);
        let hidden = self.pending.iter().filter(|it| is_hidden(it.context.source.slot, it.ability));
        for scope in hidden.map(|pending| pending.context.scope).collect::<Vec<_>>() {
            self.pending.retain(|pending| pending.context.scope != scope);
            self.drop_scope(scope);
        }

        // What the opponent knows of the seat's cards is known to the seat only where it can see them too.
        let unseen_zones: Vec<_> = unknown.iter().map(|&slot| (self[slot].owner, self[slot].zone)).collect();
        self.clues.retain(|clue| {
            let is_unseen = |zone: Zone| zone.is_deck() || unseen_zones.contains(&(clue.owner, zone));
            side == Some(clue.owner.other()) || (side.is_some() && !clue.zones.iter().any(is_unseen))
        });

        for other in Side::BOTH.into_iter().filter(|&other| Some(other) != side) {
            if let Some(mut psi) = self.top::<Psi>().filter(|psi| psi.is_sealed(other)) {
                psi.bids[other] = Some(0);
                self.set(psi);
            }
            if !self[self.identity(other)].is(Status::FLIPPED) {
                self.identity_copy[other] = self.identity_copy[other].min(1);
            }
        }
        let blank = Chance::new(Key::from_seed(0), 0);
        (self.shuffles, self.other_chance, self.asking) = (Both([blank; 2]), blank, Asking::ChoicesOnly);
    }
}
