//! Credits, clicks, tags and bad publicity, and counters on cards (1.9 to 1.11, 1.18, 10.5, 10.6).

use rulebound_cardlang::{Counter, EventKind, Marks, Side, Token, Zone};

use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::state::{Board, Object, Slot, State, Status};

impl Cause {
    /// The event of a player's gain.
    #[inline]
    pub fn gain(self, token: Token, amount: i32) -> Event {
        let kind = match token {
            Token::Credits => EventKind::GainCredits,
            Token::Clicks => EventKind::GainClicks,
            Token::Tags => EventKind::Tag,
            Token::BadPublicity => EventKind::BadPublicity,
        };
        self.event(kind).amount(amount)
    }
}

impl State {
    #[inline]
    pub fn tokens_mut(&mut self, token: Token, side: Side) -> &mut i32 {
        match token {
            Token::Credits => &mut self.players[side].credits,
            Token::Clicks => &mut self.players[side].clicks,
            Token::Tags => &mut self.tags,
            Token::BadPublicity => &mut self.bad_publicity,
        }
    }
}

impl Board {
    /// How many a player has to lose.
    pub fn held(&self, token: Token, side: Side) -> i32 {
        match token {
            Token::Credits => self.all_credits(side, 0),
            Token::Clicks => self.players[side].clicks,
            Token::Tags => self.tags,
            Token::BadPublicity => self.bad_publicity,
        }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline]
    pub fn gain(&mut self, token: Token, event: Event) {
        if event.amount > 0 && !self.forbids(&event) {
            let side = event.actor.unwrap_or(self.active_side);
            let held = self.tokens_mut(token, side);
            *held = held.saturating_add(event.amount.into());
            self.emit(event);
        }
    }

    /// Takes as many as there are, up to `amount`.
    pub fn lose(&mut self, token: Token, amount: i32, cause: Cause) {
        let kind = match token {
            Token::Credits => EventKind::LoseCredits,
            Token::Clicks => EventKind::LoseClicks,
            Token::Tags => EventKind::RemoveTag,
            Token::BadPublicity => EventKind::RemoveBadPublicity,
        };
        let side = cause.actor.unwrap_or(self.active_side);
        let held = self.held(token, side);
        let lost = amount.min(held);
        let event = cause.event(kind).amount(lost);
        if lost > 0 && !self.forbids(&event) {
            let mut left = lost;
            // Credits that only count as being in the pool go first, since they would not last.
            if held > *self.tokens_mut(token, side) {
                for slot in self.pooled_cards(side, 0) {
                    left -= self.remove_counters(slot, Counter::Credit, left, cause);
                }
            }
            *self.tokens_mut(token, side) -= left;
            self.emit(event);
        }
    }

    #[inline(always)]
    fn emit_counters(&mut self, kind: EventKind, slot: Slot, counter: Counter, amount: i32, cause: Cause) {
        if let Some(event) = self.noticed(kind, slot, cause) {
            self.emit(Event { counter: Some(counter), ..event.amount(amount) });
        }
    }

    /// Only cards in the play area and the score areas can host counters (1.13.1a).
    pub fn place_counters(&mut self, slot: Slot, counter: Counter, amount: i32, cause: Cause) {
        if amount > 0 && (self[slot].zone == Zone::Play || self[slot].zone.is_scored()) {
            let hosted = &mut self[slot].counters[counter as usize];
            *hosted = hosted.saturating_add(amount.try_into().unwrap_or(i16::MAX));
            self.emit_counters(EventKind::PlaceCounters, slot, counter, amount, cause);
        }
    }

    /// Returns how many there were to remove.
    pub fn remove_counters(&mut self, slot: Slot, counter: Counter, amount: i32, cause: Cause) -> i32 {
        let removed = amount.min(self[slot].count(counter));
        if removed <= 0 {
            return 0;
        }
        self[slot].counters[counter as usize] -= removed as i16;
        self.emit_counters(EventKind::RemoveCounters, slot, counter, removed, cause);
        // 10.9.1.
        if self[slot].count(counter) == 0 && self[slot].loaded >> counter as u8 & 1 != 0 {
            self.emit_counters(EventKind::Empty, slot, counter, removed, cause);
        }
        removed
    }

    /// Moves up to `amount` credits or bad publicity from each card to the player (1.10.4a).
    pub fn take_counters(&mut self, cards: &[Object], counter: Counter, amount: i32, cause: Cause) {
        let token = if counter == Counter::BadPublicity { Token::BadPublicity } else { Token::Credits };
        let taken = cards.iter().map(|card| self.remove_counters(card.slot, counter, amount, cause)).sum();
        self.gain(token, cause.gain(token, taken));
    }

    /// 1.18.1.
    pub fn advance(&mut self, slot: Slot, cause: Cause) {
        let marks = if self[slot].count(Counter::Advancement) == 0 { Marks::UNADVANCED } else { Marks::empty() };
        let event = self.about(EventKind::Advance, slot, cause).marked(marks);
        if !self.forbids(&event) {
            self.emit(event);
            self[slot].status |= Status::ADVANCED;
            self.place_counters(slot, Counter::Advancement, 1, cause);
        }
    }

    /// 10.10.1, 10.10.3.
    pub fn charge(&mut self, slot: Slot, cause: Cause) {
        if self.counters(slot, Counter::Power, 0) > 0 {
            self.place_counters(slot, Counter::Power, 1, cause);
        }
    }

    /// 10.1.2.
    pub fn purge(&mut self, cause: Cause) {
        self.emit(cause.event(EventKind::Purge));
        for zone in [Zone::Play, Zone::CorpScored, Zone::RunnerScored] {
            for index in 0..self.pile(zone).len() {
                let slot = self.pile(zone)[index];
                if self[slot].count(Counter::Virus) > 0 {
                    self.remove_counters(slot, Counter::Virus, i32::MAX, cause);
                }
            }
        }
    }
}
