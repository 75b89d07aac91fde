//! Charity (5), collection (10) and the bribes of the Mentat Pause (12.5).

use serde::{Deserialize, Serialize};

use crate::frame::Procedure;
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Faction, Factions, Happening, Location, Move, Response, Source, Territory};

const STRONGHOLD_INCOME: [(Territory, u16); 3] =
    [(Territory::ARRAKEEN, 2), (Territory::CARTHAG, 2), (Territory::TUEKS_SIETCH, 1)];

/// Everyone is asked, because who is poor is a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Charity {
    pub waiting: Factions,
}

impl Charity {
    pub const AMOUNT: u16 = 2;
}

impl Procedure for Charity {
    fn asked(self, _state: &State) -> Factions {
        self.waiting
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Charity)
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        if state[faction].spice < Self::AMOUNT {
            options.push(Move::Accept);
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        if choice == Move::Accept {
            game.give_charity(faction, Self::AMOUNT - game[faction].spice);
        }
        game.push(Self { waiting: self.waiting.without(faction) });
    }
}

impl State {
    /// How much spice a faction's forces in a location can carry (10.1, 22.3).
    pub fn capacity(&self, faction: Faction, location: Location) -> u16 {
        let (forces, rate) = (self[faction].at(location), if self.has_ornithopters(faction) { 3 } else { 2 });
        rate * u16::from(forces.ordinary) + faction.sheet().elites.load.max(rate) * u16::from(forces.elite)
    }
}

impl Machine<'_, '_> {
    pub(super) fn begin_charity(&mut self) {
        if self.charity_factor() > 0 {
            let waiting = self.seated;
            self.push(Charity { waiting });
            if self.has_advanced(Faction::BeneGesserit) {
                self.declare(Response::BgCharity);
            }
        }
    }

    pub fn give_charity(&mut self, faction: Faction, amount: u16) {
        let amount = amount * self.charity_factor();
        self.fund_charity(faction, amount);
        self.gain(faction, amount, Source::Charity);
    }

    /// Takes up to `most` from the pile in a location, if there is one.
    pub fn lift_spice(&mut self, location: Location, most: u16) -> u16 {
        let Some(pile) = self.spice.iter_mut().find(|pile| pile.0 == location) else { return 0 };
        let taken = pile.1.min(most);
        pile.1 -= taken;
        self.spice.retain(|pile| pile.1 > 0);
        taken
    }

    pub(super) fn collect_spice(&mut self) {
        let shared = self.collect_together();
        for faction in self.storm_order() {
            let (mut collected, occupied) = (0, self[faction].occupied());
            for place in 0..self.spice.len() {
                let (location, amount) = self.spice[place];
                let has_collected = shared.contains(location) && self.cohabitant(faction).is_some();
                if occupied.contains(location.territory()) && !has_collected {
                    let taken = amount.min(self.capacity(faction, location));
                    self.spice[place].1 -= taken;
                    collected += taken;
                }
            }
            self.take_in(faction, collected, Source::Collection);
            if self.is_advanced() {
                let income = STRONGHOLD_INCOME.iter().filter(|it| occupied.contains(it.0)).map(|it| it.1).sum();
                self.gain(faction, income, Source::Strongholds);
            }
        }
        self.spice.retain(|pile| pile.1 > 0);
    }

    pub(super) fn collect_bribes(&mut self) {
        for faction in self.seated.iter() {
            let bribes = std::mem::take(&mut self[faction].bribes);
            self.take_in(faction, bribes, Source::Bribes);
        }
    }

    /// Spice that was already in play.
    pub fn take_in(&mut self, faction: Faction, amount: u16, source: Source) {
        if amount > 0 {
            self[faction].spice += amount;
            self.announce(Happening::Gained { faction, amount, source });
        }
    }
}
