//! Making and leaving alliances (12.1).

use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Faction, Factions, Happening, Move, Phase};

/// An offer stands until the Nexus ends or its maker joins an alliance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Nexus {
    pub waiting: Factions,
    pub joined: Factions,
}

impl Procedure for Nexus {
    fn asked(self, _state: &State) -> Factions {
        self.waiting
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Nexus)
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        let free: Factions = (state.seated - self.joined).iter().filter(|&it| state[it].ally.is_none()).collect();
        if state[faction].ally.is_some() {
            options.push(Move::LeaveAlliance);
        } else if free.contains(faction) {
            options.extend((free.without(faction) - state[faction].offers).iter().map(Move::Propose));
        }
        state.offer_any_time(faction, options);
    }

    fn answer(mut self, game: &mut Machine, faction: Faction, choice: Move) {
        match (choice, game[faction].ally) {
            (Move::Propose(ally), _) if game[ally].offers.contains(faction) => {
                for one in [faction, ally] {
                    game[one].offers = Factions::NONE;
                    self.joined.insert(one);
                }
                game.ally(faction, ally);
            }
            (Move::Propose(to), _) => {
                game[faction].offers.insert(to);
                self.waiting.insert(to);
                game.announce(Happening::Proposed { faction, to });
            }
            (Move::LeaveAlliance, Some(_)) => {
                self.waiting = game.seated;
                game.leave_alliance(faction);
            }
            _ => self.waiting.remove(faction),
        }
        game.push(self);
    }

    fn step(self, game: &mut Machine) {
        game.players.0.iter_mut().for_each(|player| player.offers = Factions::NONE);
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(state.phase == Phase::SpiceBlow && state.turn > 1, "4.4", "no Nexus is due")
    }
}
