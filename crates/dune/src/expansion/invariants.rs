//! What holds of the expansions' pieces between any two steps.

use super::{Cleanup, Ixians, Point, Selling, Sequel};
use crate::frame::Frame;
use crate::state::{Hand, State, ensure, is_default};
use crate::{Card, Faction, Factions, Ground, Leader, Occasion, Territories, Territory, Terror};

fn are_distinct<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.windows(2).all(|pair| pair[0] != pair[1])
}

impl State {
    /// The treachery cards that are in no hand, deck or pile.
    pub fn cards_set_aside(&self) -> impl Iterator<Item = Card> {
        let (lot, flight) =
            (self.richese.lot.as_ref().map(|lot| lot.card), self.richese.flight.map(|_| Card::Ornithopter));
        self.ixians.draft.iter().chain(&self.richese.cache).copied().chain(lot).chain(flight)
    }

    pub fn traitors_set_aside(&self) -> impl Iterator<Item = Leader> {
        self.tleilaxu.shown.iter().chain(&self.moritani.shown).copied().chain(self.ecaz.loyal)
    }

    pub fn may_retain(&self, master: Faction, leader: Leader) -> bool {
        let fits = match leader {
            Leader::AUDITOR => master == Faction::Choam && self.is_advanced(),
            Leader::DUKE => self.seated.contains(Faction::Ecaz) || self.seated.contains(Faction::Moritani),
            _ => master == Faction::Tleilaxu && self.seated.without(master).contains(leader.faction()),
        };
        fits && self.seated.contains(master)
    }

    pub fn check_expansions(&self) -> Result<(), String> {
        let untouched = [
            is_default(&self.ixians),
            is_default(&self.tleilaxu),
            is_default(&self.choam),
            is_default(&self.richese),
            is_default(&self.ecaz),
            is_default(&self.moritani),
        ];
        for (faction, untouched) in Faction::EXPANSIONS.into_iter().zip(untouched) {
            ensure(untouched || self.seated.contains(faction), || {
                format!("{faction}: not in the game, yet has tokens")
            })?;
        }
        let is_manned = !self.present_in(Territory::MOBILE_STRONGHOLD).is_empty();
        ensure(!is_manned || self.seated.contains(Faction::Ixians), || "there is no mobile stronghold".to_owned())?;
        if !self.has_expansion() {
            return ensure(self.marks.is_empty() && is_default(&self.sequel), || {
                "the game has no expansion".to_owned()
            });
        }
        let checks = [
            (
                self.ending.is_some() || self.has_frames_for_pieces(),
                "an expansion's piece is in use with nobody to finish",
            ),
            (self.seated.iter().all(|it| self.holds_engaged_cards(it)), "a card that is in use is not in its hand"),
            (self.has_sound_no_field(), "the No-Field is in no possible state"),
            (self.has_sound_ambassadors(), "Ambassadors have appeared or vanished"),
            (self.has_sound_terror(), "Terror tokens have appeared"),
            (
                self[Faction::Tleilaxu].traitors.len() + self.tleilaxu.shown.len() <= 3,
                "there are too many Face Dancers",
            ),
            (self.richese.cache.iter().all(|card| card.is_richese()), "the cache holds another card"),
            (self.richese.buried <= self.discards.len(), "more discards are hidden than there are"),
            (
                self.sequel.income <= 20 && self.sequel.audit <= 2 && self.moritani.owed <= 5,
                "a battle has left too much",
            ),
        ];
        checks.into_iter().try_for_each(|(holds, problem)| ensure(holds, || problem.to_owned()))
    }

    fn has_frames_for_pieces(&self) -> bool {
        let has = |wanted: fn(&Frame) -> bool| self.stack.iter().any(wanted);
        let is_ashore = self.ixians.gate.is_none_or(|gate| gate.territory().ground() != Ground::Stronghold);
        (is_ashore || has(|it| matches!(it, Frame::Ixians(Ixians::Voyage { left: 1.., .. }))))
            && (self.ixians.draft.is_empty() || has(|it| matches!(it, Frame::Ixians(Ixians::FirstCard | Ixians::Bury))))
            && (self.ixians.won.is_none()
                || has(|it| matches!(it, Frame::Offer(it) if matches!(it.occasion, Occasion::Won { .. }))))
            && (self.richese.lot.is_none() || has(|it| matches!(it, Frame::Selling(Selling::Bids | Selling::Unsold))))
            && (self.richese.flight.is_none()
                || has(|it| matches!(it, Frame::Activity(_) | Frame::Cleanup(Cleanup::Ornithopter { .. }))))
            && (self.sequel == Sequel::default()
                || has(|it| matches!(it, Frame::Cue(it) if it.point == Point::AfterBattle)))
    }

    fn holds_engaged_cards(&self, faction: Faction) -> bool {
        let mut hand: Hand = self[faction].hand.clone();
        let won = self.ixians.won.filter(|_| self.are_allied(faction, Faction::Ixians));
        self.engaged(faction).into_iter().chain(won).all(|card| hand.remove_first(|&it| it == card).is_some())
    }

    fn has_sound_no_field(&self) -> bool {
        let is_placed = self.richese.no_field.is_some() == self.no_field_location().is_some();
        is_placed && self.richese.no_field.is_none_or(|value| self.no_fields().any(|it| it == value))
    }

    fn has_sound_ambassadors(&self) -> bool {
        let ecaz = &self.ecaz;
        let tokens = || ecaz.placed.iter().map(|it| it.1).chain(ecaz.supply.iter()).chain(ecaz.used.iter());
        let all: Factions = tokens().collect();
        let is_full = all.len() == 6 && all.contains(Faction::Ecaz) && !all.contains(Faction::Moritani);
        let stand: Territories = ecaz.placed.iter().map(|it| it.0).collect();
        let is_drawn = self.turn > 0 && self.seated.contains(Faction::Ecaz);
        are_distinct(tokens()) && (is_full || !is_drawn) && (stand & self.strongholds()).len() == ecaz.placed.len()
    }

    fn has_sound_terror(&self) -> bool {
        let moritani = &self.moritani;
        let shown = [moritani.extorting.then_some(Terror::Extortion), moritani.barren.map(|_| Terror::Atomics)];
        let tokens = moritani.placed.iter().map(|it| it.1).chain(moritani.supply.iter().copied());
        let stand: Territories =
            moritani.placed.iter().map(|it| it.0).filter(|it| Territory::STRONGHOLDS.contains(it)).collect();
        are_distinct(tokens.chain(shown.into_iter().flatten())) && stand.len() == moritani.placed.len()
    }
}
