//! Counters, credits and cards that a card or a player is only considered to have (1.9.4).

use rulebound_cardlang::{Counter, Declaration, Side, Token, Topics, Zone};
use rulebound_core::List;

use crate::abilities::evaluate::Env;
use crate::state::{Board, Object, Objects, Place, Slot, Status};

impl Board {
    /// A card's counters as conditions and rules count them. Only those in `Card::counters` can be taken off it.
    #[inline]
    pub fn counters(&self, slot: Slot, counter: Counter, depth: u8) -> i32 {
        let hosted = self[slot].count(counter);
        if self.has_topic(Topics::CONSIDERED) {
            self.with_considered_counters(hosted, slot, counter, depth)
        } else {
            hosted
        }
    }

    #[cold]
    fn with_considered_counters(&self, hosted: i32, slot: Slot, wanted: Counter, depth: u8) -> i32 {
        self.declarations_in(self.library(), Topics::CONSIDERED, depth).fold(hosted, |sum, (it, env)| match it {
            Declaration::Shares(counter, cards) if *counter == wanted && self.among(self.object(slot), cards, &env) => {
                sum.saturating_add(self[env.context.source.slot].count(wanted))
            }
            Declaration::ConsideredCounters { cards, counter, amount }
                if *counter == wanted && self.among(self.object(slot), cards, &env) =>
            {
                sum.saturating_add(self.number(amount, &env).max(0))
            }
            _ => sum,
        })
    }

    /// A card, and then those that share their counters of one kind with it.
    pub fn sharing(&self, card: Object, wanted: Counter) -> Objects {
        let sharer = |(declaration, env): (&Declaration, Env)| {
            let shares = matches!(declaration, Declaration::Shares(counter, cards) if *counter == wanted && self.among(card, cards, &env));
            Some(env.context.source).filter(|&source| shares && source != card)
        };
        let mut cards = Objects::new();
        if self.live(card).is_some() {
            cards.push(card);
        }
        if self.has_topic(Topics::CONSIDERED) {
            cards.extend(self.declarations(Topics::CONSIDERED).filter_map(sharer));
        }
        cards
    }

    /// The hosted cards that a player can play or install as if they were in their hand.
    pub fn as_if_in_hand(&self, side: Side, depth: u8) -> Objects {
        let mut cards = Objects::new();
        for (declaration, env) in self.declarations_in(self.library(), Topics::PROCEDURES, depth) {
            let Declaration::AsIfInHand(named) = declaration else { continue };
            for card in self.live_cards(named, &env) {
                let held = &self[card.slot];
                let loose =
                    held.zone == Zone::Play && matches!(held.place, Place::Hosted(_)) && !held.is(Status::INSTALLED);
                if held.owner == side && loose && !cards.contains(&card) {
                    cards.push(card);
                }
            }
        }
        cards
    }

    /// The Runner's tags, with those that cannot be removed.
    #[inline]
    pub fn all_tags(&self, depth: u8) -> i32 {
        self.with_considered(self.tags, Token::Tags, depth)
    }

    /// The Corp's bad publicity, with any that cannot be removed.
    #[inline]
    pub fn all_bad_publicity(&self, depth: u8) -> i32 {
        self.with_considered(self.bad_publicity, Token::BadPublicity, depth)
    }

    #[inline]
    fn with_considered(&self, held: i32, token: Token, depth: u8) -> i32 {
        if self.has_topic(Topics::CONSIDERED) {
            held.saturating_add(self.considered_tokens(token, depth))
        } else {
            held
        }
    }

    #[cold]
    fn considered_tokens(&self, wanted: Token, depth: u8) -> i32 {
        self.declarations_in(self.library(), Topics::CONSIDERED, depth).fold(0, |sum, (it, env)| match it {
            Declaration::ConsideredTokens(token, amount) if *token == wanted => {
                sum.saturating_add(self.number(amount, &env).max(0))
            }
            _ => sum,
        })
    }

    /// The cards whose credits count as part of a player's credit pool.
    pub fn pooled_cards(&self, side: Side, depth: u8) -> List<Slot, 2> {
        let mut cards = List::new();
        for (declaration, env) in self.declarations_in(self.library(), Topics::SPENDABLE, depth) {
            let pooled = matches!(declaration, Declaration::Pooled) && env.context.controller == side;
            let card = self.live(env.context.source).filter(|slot| pooled && !cards.contains(slot));
            cards.extend(card);
        }
        cards
    }

    /// A player's credit pool, with the credits on those cards.
    #[inline]
    pub fn all_credits(&self, side: Side, depth: u8) -> i32 {
        let pool = self.players[side].credits;
        if !self.has_topic(Topics::SPENDABLE) {
            return pool;
        }
        self.pooled_cards(side, depth)
            .iter()
            .fold(pool, |sum, &slot| sum.saturating_add(self[slot].count(Counter::Credit)))
    }
}
