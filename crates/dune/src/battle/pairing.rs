//! Who must fight whom, and in what order (9.1, 9.2).

use serde::{Deserialize, Serialize};

use super::{Battle, Fight, Side};
use crate::expansion::Point;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Element, Faction, Factions, Happening, Location, Move, Phase, Territory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Battles {
    Look,
    Choose(Faction),
}

impl State {
    /// Each battle that a faction has left: the first of its linked locations, and the opponent.
    pub fn battles_of(&self, faction: Faction) -> impl Iterator<Item = (Location, Faction)> {
        let (stormy, own) = (self.stormy(), self[faction].occupied().without(Territory::POLAR_SINK));
        (self.seated - self.side_of(faction)).iter().flat_map(move |opponent| {
            let contested = (own & self[opponent].occupied()).locations() - stormy;
            let is_battle = move |location: &Location| {
                let area = location.linked(stormy);
                area.first() == Some(*location)
                    && [faction, opponent].iter().all(|&it| !self[it].within(area).is_empty())
            };
            contested.iter().filter(is_battle).map(move |location| (location, opponent))
        })
    }
}

impl Procedure for Battles {
    fn asked(self, _state: &State) -> Factions {
        if let Self::Choose(aggressor) = self { Factions::only(aggressor) } else { Factions::NONE }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::ChooseBattle)
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.extend(state.battles_of(faction).map(|(location, opponent)| Move::Fight { location, opponent }));
    }

    fn has_public_options(self) -> bool {
        true
    }

    fn answer(self, game: &mut Machine, aggressor: Faction, choice: Move) {
        let Move::Fight { location, opponent: defender } = choice else { return };
        let sides =
            [aggressor, defender].map(|faction| Side { faction, next: Some(Element::Leader), ..Side::default() });
        let number = game.battle.number.wrapping_add(1);
        game.battle = Battle { number, open: true, location, sides, ..Battle::default() };
        game.dialers = game.battle.combatants();
        game.announce(Happening::BattleBegins { aggressor, defender, territory: location.territory() });
        game.push(Self::Look);
        game.push(Fight::Ability(0));
        game.cue(Point::BattleStart);
    }

    fn step(self, game: &mut Machine) {
        let embattled = game.seated.iter().filter(|&it| game.battles_of(it).next().is_some()).collect();
        if let Some(aggressor) = game.first_to_act(embattled) {
            game.push(Self::Choose(aggressor));
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(state.phase == Phase::Battle, "9.2", "it is not the Battle phase")
    }
}
