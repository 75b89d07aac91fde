//! Choosing, giving and losing cards from a hand, for whichever rule calls for it.

use serde::{Deserialize, Serialize};

use super::{Choam, only_if};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::karama::GiveBack;
use crate::machine::Machine;
use crate::state::Hand;
use crate::state::State;
use crate::{Card, Decision, Faction, Factions, Happening, Move, Sight, Source};

const CASH_PRICE: u16 = 3;

/// Why a card is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "`to` is who gets the card")]
pub enum Errand {
    /// It takes the coming lot's place (22.9).
    Technology,
    /// The ally gives one back (25.7).
    Trade { to: Faction },
    /// Any number go for 3 spice each (25.11, 28.3).
    Cash,
    /// 26.7.
    Gift { to: Faction },
    /// 27.1.
    Distrans { to: Faction },
    /// Another is drawn in its place (28.3).
    Cycle,
    /// The hand is over its limit (29.3).
    Shed,
    /// It may go to the victim of Sabotage (29.3).
    Plant { to: Faction },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub faction: Faction,
    pub errand: Errand,
}

impl Pick {
    fn receiver(self) -> Option<Faction> {
        match self.errand {
            Errand::Gift { to } | Errand::Distrans { to } | Errand::Plant { to } => Some(to),
            _ => None,
        }
    }
}

impl Procedure for Pick {
    fn asked(self, state: &State) -> Factions {
        only_if(
            !state[self.faction].hand.is_empty() && self.receiver().is_none_or(|to| state.has_room(to)),
            self.faction,
        )
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::PickCard { errand: self.errand })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        let fits = |&card: &Card| match self.errand {
            Errand::Gift { .. } if !card.is_richese() => false,
            Errand::Shed => true,
            _ => state.can_part_with(faction, card),
        };
        options.extend(state[faction].hand.iter().copied().filter(fits).map(Move::Card));
        options.dedup();
        if options.is_empty() || matches!(self.errand, Errand::Cash | Errand::Cycle | Errand::Plant { .. }) {
            options.insert(0, Move::Pass);
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        let Move::Card(card) = choice else { return };
        match self.errand {
            Errand::Technology => game.swap_lot(card),
            Errand::Trade { to } => {
                game.give_card(faction, to, card);
                game.push(GiveBack { to: faction, left: 1, from: Some(to) });
            }
            Errand::Cash => {
                game.discard(faction, card);
                game.gain(faction, CASH_PRICE, Source::Market);
                game.push(self);
            }
            Errand::Gift { to } | Errand::Distrans { to } | Errand::Plant { to } => game.give_card(faction, to, card),
            Errand::Cycle => {
                game.discard(faction, card);
                game.draw(faction);
            }
            Errand::Shed => game.discard(faction, card),
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let is_other = |to| state.seated.without(self.faction).contains(to);
        let sound = match self.errand {
            Errand::Technology => self.faction == Faction::Ixians && !state.auction.lots.is_empty(),
            Errand::Trade { to } => is_other(to),
            _ => self.receiver().is_none_or(is_other),
        };
        require(sound && state.has_expansion(), "1.9", "no card is to be chosen")
    }
}

/// Discards that follow from a finished effect, as a step of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cleanup {
    /// What a loser played and has not kept (29.6).
    Battle { faction: Faction, cards: [Option<Card>; 3] },
    /// 27.6.
    Ornithopter { faction: Faction },
}

impl Procedure for Cleanup {
    fn step(self, game: &mut Machine) {
        match self {
            Self::Battle { faction, cards } => cards.into_iter().flatten().for_each(|card| game.discard(faction, card)),
            Self::Ornithopter { faction } => {
                game.richese.flight = None;
                game[faction].receive(Card::Ornithopter);
                game.discard(faction, Card::Ornithopter);
            }
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let sound = match self {
            Self::Battle { faction, cards } => {
                let mut played: Hand = state.sequel.played_by(faction).collect();
                cards.into_iter().flatten().all(|card| played.remove_first(|&it| it == card).is_some())
            }
            Self::Ornithopter { faction } => state.richese.flight.is_some() && state.seated.contains(faction),
        };
        require(sound, "9.10", "those cards are not waiting to be discarded")
    }
}

impl State {
    /// The cards that a hand has been seen to hold, and that an expansion's work in hand relies on.
    pub fn engaged(&self, faction: Faction) -> Hand {
        let mut cards: Hand = self.sequel.played_by(faction).collect();
        for frame in &self.stack {
            match *frame {
                Frame::Window(window) if window.response.owner() == faction => {
                    cards.extend(self.cards_shown_for(window.response));
                }
                Frame::Choam(Choam::Attempt { faction: actor, card, .. }) if actor == faction => cards.push(card),
                Frame::Rummage(rummage) if rummage.faction == faction => cards.push(Card::NullentropyBox),
                _ => {}
            }
        }
        cards
    }

    #[inline]
    pub fn copies_engaged(&self, faction: Faction, card: Card) -> usize {
        if !self.has_expansion() {
            return 0;
        }
        let is_won = self.ixians.won == Some(card) && self.are_allied(faction, Faction::Ixians);
        self.engaged(faction).iter().filter(|&&it| it == card).count() + usize::from(is_won)
    }

    pub fn can_part_with(&self, faction: Faction, card: Card) -> bool {
        self.has_free(faction, card) && self.keeps_word(faction, |means| means.spend(card))
    }

    /// A new card can put its holder under the Voice, and so at odds with a promise.
    pub fn can_take(&self, faction: Faction, card: Card) -> bool {
        self.keeps_word(faction, |means| means.hand.push(card))
    }

    /// Those of some cards that a faction can take, or all if it must take one.
    pub fn offer_to_take(&self, faction: Faction, cards: impl Iterator<Item = Card> + Clone, options: &mut Vec<Move>) {
        let is_cornered = !cards.clone().any(|card| self.can_take(faction, card));
        options.extend(cards.filter(|&card| is_cornered || self.can_take(faction, card)).map(Move::Card));
    }

    /// No hand may grow while a lot is being bid on, since its bidders must have room.
    pub fn may_be_given_card(&self, faction: Faction) -> bool {
        self.auction.number == 0 && self.has_room(faction)
    }
}

impl Machine<'_, '_> {
    pub fn ask_for_card(&mut self, faction: Faction, errand: Errand) {
        self.push(Pick { faction, errand });
    }

    fn give_card(&mut self, faction: Faction, to: Faction, card: Card) {
        self.announce(Happening::CardGiven { faction, to });
        self.pass_card(faction, to, card);
        self.recall(to);
    }

    pub fn discard_at_random(&mut self, faction: Faction) {
        let hand = self[faction].hand.clone();
        if let Some(&card) = self.chance.other.roll().pick(&hand) {
            self.announce(Happening::CardExposed { faction });
            self.discard(faction, card);
        }
    }

    /// 29.3: a hand limit has fallen.
    pub fn trim_hands(&mut self) {
        for faction in self.seated.iter() {
            if self[faction].hand.len() > self.hand_limit(faction) {
                self.discard_at_random(faction);
            }
        }
    }

    pub fn show_cards(&mut self, viewer: Faction, faction: Faction, cards: &[Card]) {
        cards.iter().for_each(|&card| self.show([viewer], Sight::Held { faction, card }));
    }

    #[inline]
    pub fn note_discard(&mut self, faction: Faction, card: Card) {
        self.sequel.played.remove_first(|&it| it == (faction, card));
        if self.seated.contains(Faction::Richese) {
            self.richese.fresh.push((faction, card));
        }
    }

    /// Takes a card out of the discards, from among those that all have seen go there.
    pub fn retrieve(&mut self, card: Card) -> bool {
        let buried = self.richese.buried;
        let place = self.discards.iter().skip(buried).position(|&it| it == card);
        place.map(|place| self.discards.remove(buried + place)).is_some()
    }
}
