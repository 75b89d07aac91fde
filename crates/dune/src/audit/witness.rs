//! What each faction has been told, kept apart from the engine's own tracking.

use rulebound_core::Observer;

use crate::{Dune, Fact, Faction, Factions, Happening, Sight};

/// Counts what each faction has been told of each kind of secret, from the facts alone.
#[derive(Clone, Debug, Default)]
pub struct Witness {
    pub(super) told: [[u32; Secret::COUNT]; Faction::EVERY.len()],
    /// Who has seen the lot on sale, the top spice card and the storm card.
    pub(super) lot: Factions,
    pub(super) spice_card: Factions,
    pub(super) storm_card: Factions,
}

#[derive(Clone, Copy)]
pub(super) enum Secret {
    Treachery,
    Spice,
    Storm,
    Plans,
    Traitors,
    Captives,
    /// Whether a promise holds turns on all that its maker has.
    Promises,
    /// Something has turned on exactly how much spice a player had, pledged or bid.
    Purses,
    /// Terror and the No-Field.
    Tokens,
}

impl Secret {
    const COUNT: usize = 9;
}

impl Observer<Dune> for Witness {
    fn observe(&mut self, game: &Dune, fact: &Fact) {
        use Happening::*;
        let audience = fact.audience.unwrap_or(game.state.seated);
        let secret = match fact.happening {
            Seen { sight: Sight::Lot { .. } } => {
                self.lot = audience;
                Secret::Treachery
            }
            Seen { sight: Sight::SpiceCard { .. } } => {
                self.spice_card = audience;
                Secret::Spice
            }
            Seen { sight: Sight::StormCard { .. } } | StormComing { .. } | Dialled { .. } => {
                self.storm_card = audience;
                Secret::Storm
            }
            Blow { .. } | WormCard { .. } => {
                // A Thumper brings a worm and turns no card.
                if !game.state.spice_card_seen {
                    self.spice_card = Factions::NONE;
                }
                Secret::Spice
            }
            Sold { .. } | LotsReturned { .. } => return self.lot = Factions::NONE,
            StormMoved { .. } => return self.storm_card = Factions::NONE,
            Seen { sight: Sight::Drawn { .. } | Sight::Passed { .. } | Sight::Held { .. } } => Secret::Treachery,
            Seen { sight: Sight::Drafted { .. } | Sight::Offered { .. } | Sight::Discards } | CardExposed { .. } => {
                Secret::Treachery
            }
            LotSwapped => return self.lot = Factions::NONE,
            LotClosed { .. } | Robbed { .. } | RevivalLapsed { .. } => Secret::Purses,
            NoFieldRevealed { .. } | TerrorRevealed { .. } => Secret::Tokens,
            Seen { sight: Sight::Plan { .. } } | PlanRevealed { .. } => Secret::Plans,
            Seen { sight: Sight::TraitorDealt { .. } | Sight::TraitorOf { .. } | Sight::Dancer { .. } } => {
                Secret::Traitors
            }
            Captured { .. } | CaptiveFreed { .. } | CaptiveExecuted { .. } | Revived { .. } => Secret::Captives,
            LeaderKilled { .. } | RevivalRequested { .. } => Secret::Captives,
            Answered { .. } | PromiseReleased { .. } => Secret::Promises,
            _ => return,
        };
        audience.iter().for_each(|faction| self.told[faction.index()][secret as usize] += 1);
    }
}
