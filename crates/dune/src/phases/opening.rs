//! Setting up (2).

use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::{LAST_TURN, State};
use crate::{Decision, Faction, Factions, Forces, Happening, Location, Move, Phase, Prediction, Sight, Territory};

const CIRCLES: [u8; 6] = [2, 5, 8, 11, 14, 17];
const TRAITORS_DEALT: usize = 4;
const FREMEN_DEPLOYED: u8 = 10;
const FREMEN_HOMES: [Territory; 3] = [Territory::FALSE_WALL_SOUTH, Territory::FALSE_WALL_WEST, Territory::SIETCH_TABR];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Opening {
    Prediction,
    Traitors { waiting: Factions },
    Deploy { left: u8, location: Option<Location> },
    FirstAdvisor,
}

impl Procedure for Opening {
    fn asked(self, _state: &State) -> Factions {
        match self {
            Self::Prediction | Self::FirstAdvisor => Factions::only(Faction::BeneGesserit),
            Self::Traitors { waiting } => waiting,
            Self::Deploy { left: 0, .. } => Factions::NONE,
            Self::Deploy { .. } => Factions::only(Faction::Fremen),
        }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Prediction => Decision::Predict,
            Self::Traitors { .. } => Decision::KeepTraitor,
            Self::Deploy { left, location: None } => Decision::DeployWhere { left },
            Self::Deploy { location: Some(location), .. } => Decision::DeployForces { location },
            Self::FirstAdvisor => Decision::FirstAdvisor,
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match self {
            Self::Prediction => {
                for faction in state.seated.without(faction).iter() {
                    options.extend((1..=LAST_TURN).map(|turn| Move::Predict { faction, turn }));
                }
            }
            Self::Traitors { .. } => options.extend(state[faction].traitors.iter().copied().map(Move::KeepTraitor)),
            Self::Deploy { location: None, .. } => {
                options.extend(FREMEN_HOMES.iter().flat_map(|home| home.locations().iter()).map(Move::Location));
            }
            Self::Deploy { left, .. } => {
                let fitting = state[faction].reserve.selections().filter(|it| (1..=left).contains(&it.count()));
                options.extend(fitting.map(Move::Forces));
            }
            Self::FirstAdvisor => options.extend(Location::everywhere().iter().map(Move::Location)),
        }
    }

    fn has_public_options(self) -> bool {
        matches!(self, Self::Deploy { .. })
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self, choice) {
            (_, Move::Predict { faction: winner, turn }) => {
                let prediction = Prediction { faction: winner, turn };
                game.prediction = Some(prediction);
                game.show([faction], Sight::Prediction { prediction });
            }
            (Self::Traitors { waiting }, Move::KeepTraitor(leader)) => {
                let dealt = std::mem::take(&mut game[faction].traitors);
                game.traitor_deck.extend(dealt.into_iter().filter(|&it| it != leader));
                game.traitor_deck.sort_unstable();
                game[faction].traitors.push(leader);
                game.show([faction], Sight::TraitorKept { leader });
                game.push(Self::Traitors { waiting: waiting.without(faction) });
            }
            (Self::Deploy { left, .. }, Move::Location(location)) => {
                game.push(Self::Deploy { left, location: Some(location) });
            }
            (Self::Deploy { left, location: Some(location) }, Move::Forces(forces)) => {
                game.place(faction, location, forces);
                game.push(Self::Deploy { left: left - forces.count(), location: None });
            }
            // 17.6.
            (Self::FirstAdvisor, Move::Location(location)) => {
                game.place(faction, location, Forces::new(1, 0));
                if game.present_in(location.territory()).len() > 1 {
                    game.flip(location.territory(), true);
                }
            }
            _ => {}
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let in_reserve = match self {
            Self::Deploy { left, .. } => state[Faction::Fremen].reserve.count() >= left,
            Self::FirstAdvisor => !state[Faction::BeneGesserit].reserve.is_empty(),
            _ => true,
        };
        require(state.phase == Phase::Setup && in_reserve, "2.4", "the set-up is over")
    }
}

impl Machine<'_, '_> {
    /// 2.1, and the first storm's dialers (3.1).
    pub(super) fn take_seats(&mut self) {
        let state = &mut **self;
        state.chance.treachery.roll().shuffle(&mut state.deck);
        state.chance.spice.roll().shuffle(&mut state.spice_deck);
        let mut circles = CIRCLES;
        state.chance.other.roll().shuffle(&mut circles);
        for (faction, circle) in self.seated.iter().zip(circles) {
            self[faction].circle = circle;
            self.announce(Happening::Seated { faction, circle });
        }
        let order = self.storm_order();
        self.dialers = order.first().into_iter().chain(order.last()).copied().collect();
    }

    /// 2.3, 21.1.
    pub(super) fn deal_traitors(&mut self) {
        let state = &mut **self;
        state.chance.other.roll().shuffle(&mut state.traitor_deck);
        for faction in self.seated.iter().filter(|it| it.sheet().traitors > 0) {
            for _ in 0..TRAITORS_DEALT {
                let Some(leader) = self.traitor_deck.pop() else { break };
                self[faction].traitors.push(leader);
                self.show([faction], Sight::TraitorDealt { leader });
            }
            self[faction].traitors.sort_unstable();
        }
        let waiting = self.seated.iter().filter(|it| (1..TRAITORS_DEALT).contains(&it.sheet().traitors)).collect();
        self.push(Opening::Traitors { waiting });
    }

    /// 2.4.
    pub(super) fn place_first_forces(&mut self) {
        for faction in self.seated.iter() {
            self.credit(faction, faction.sheet().spice);
            if let Some((territory, count)) = faction.sheet().garrison {
                self.place(faction, territory.site(), Forces::new(count, 0));
            }
        }
        if self.has_advanced(Faction::BeneGesserit) {
            self.push(Opening::FirstAdvisor);
        } else if self.seated.contains(Faction::BeneGesserit) {
            self.place(Faction::BeneGesserit, Territory::POLAR_SINK.site(), Forces::new(1, 0));
        }
        if self.seated.contains(Faction::Fremen) {
            self.push(Opening::Deploy { left: FREMEN_DEPLOYED, location: None });
        }
    }

    /// 2.5, 21.2.
    pub(super) fn deal_first_cards(&mut self) {
        for faction in self.seated.iter() {
            (self[faction].hand.len()..faction.sheet().first_cards).for_each(|_| self.draw(faction));
        }
    }
}
