//! Charity (5), collection (10) and the bribes of the Mentat Pause (12.5).

use serde::{Deserialize, Serialize};

use crate::frame::Procedure;
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Faction, Factions, Happening, Move, Source, Territory};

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
            game.gain(faction, Self::AMOUNT - game[faction].spice, Source::Charity);
        }
        game.push(Self { waiting: self.waiting.without(faction) });
    }
}

impl Machine<'_, '_> {
    pub(super) fn collect_spice(&mut self) {
        for faction in self.storm_order() {
            let rate = if self.has_ornithopters(faction) { 3 } else { 2 };
            let (mut collected, occupied) = (0, self[faction].occupied());
            for place in 0..self.spice.len() {
                let (location, amount) = self.spice[place];
                if occupied.contains(location.territory()) {
                    let taken = amount.min(rate * u16::from(self[faction].at(location).count()));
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
    fn take_in(&mut self, faction: Faction, amount: u16, source: Source) {
        if amount > 0 {
            self[faction].spice += amount;
            self.announce(Happening::Gained { faction, amount, source });
        }
    }
}
