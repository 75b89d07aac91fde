//! The Moritani (29): where Terror is placed, the Duke, and what they make of a lost battle.

mod terror;

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
pub(crate) use terror::Strike;
pub use terror::Terror;

use super::{Cleanup, offer_consent, only_if};
use crate::{
    Card, Decision, Faction, Factions, Forces, Happening, Leader, Location, Move, Occasion, Power, Purpose, Response,
    Sight, Source, Territories, Territory,
};

const MORITANI: Faction = Faction::Moritani;
const GARRISON: Forces = Forces::new(6, 0);
const EXTORTED: u16 = 5;
const RANSOM: u16 = 3;
const BATTLES_FOR_DUKE: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MoritaniPieces {
    /// Sorted. Only they know which of the unrevealed tokens is where.
    pub supply: List<Terror, 6>,
    pub placed: List<(Territory, Terror), 5>,
    /// Extortion has been revealed, and is settled in the Mentat Pause.
    pub extorting: bool,
    /// Where Atomics went off.
    pub barren: Option<Territory>,
    /// They have called a traitor in the usual way, which ends 29.7.
    pub has_called: bool,
    /// The traitor cards that they have shown under 29.7, and how many they have yet to replace.
    pub shown: List<Leader, 5>,
    pub owed: u8,
}

impl MoritaniPieces {
    pub fn new(seated: Factions) -> Self {
        Self { supply: Terror::ALL.into_iter().filter(|_| seated.contains(MORITANI)).collect(), ..Self::default() }
    }

    pub fn take_back(&mut self, token: Terror) {
        self.supply.push(token);
        self.supply.sort_unstable();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moritani {
    Garrison,
    Token {
        territory: Territory,
    },
    /// Each in storm order may end it.
    Extortion {
        left: Factions,
    },
    Revenge,
}

impl Procedure for Moritani {
    fn asked(self, state: &State) -> Factions {
        match self {
            Self::Extortion { left } => state.first_of(left).into_iter().collect(),
            Self::Revenge => only_if(state.avenged_on().is_some() || state.may_dictate(), MORITANI),
            _ => Factions::only(MORITANI),
        }
    }

    fn decision(self, state: &State, _faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Garrison => Decision::Garrison,
            Self::Token { territory } => Decision::TerrorToken { territory },
            Self::Extortion { .. } => Decision::Extortion,
            Self::Revenge => Decision::Revenge { winner: state.sequel.winner? },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match self {
            Self::Garrison => {
                let is_empty = |it: &Location| state.present_in(it.territory()).is_empty();
                options.extend(Location::everywhere().iter().filter(is_empty).map(Move::Location));
            }
            Self::Token { .. } => options.extend(state.moritani.supply.iter().copied().map(Move::Terror)),
            Self::Extortion { .. } => offer_consent(state[faction].spice >= RANSOM, options),
            Self::Revenge => {
                options.push(Move::Pass);
                let is_other =
                    |&it: &Leader| state.avenged_on().is_some_and(|(winner, led)| it.faction() == winner && it != led);
                options.extend(state[faction].traitors.iter().copied().filter(is_other).map(Move::Leader));
                if state.may_dictate() {
                    state.offer_power(faction, Power::Dictate, options);
                }
            }
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self, choice) {
            (_, Move::Location(location)) => game.place(faction, location, GARRISON),
            (Self::Token { territory }, Move::Terror(token)) => {
                game.moritani.supply.retain(|it| *it != token);
                game.moritani.placed.push((territory, token));
                game.announce(Happening::TerrorPlaced { from: None, to: territory });
            }
            (Self::Extortion { .. }, Move::Accept) => {
                game.pay(faction, RANSOM, Purpose::Extortion);
                game.gain(MORITANI, RANSOM, Source::Extortion);
                game.moritani.extorting = false;
            }
            (Self::Extortion { left }, _) => game.push(Self::Extortion { left: left.without(faction) }),
            (_, Move::Leader(leader)) => {
                game.take_revenge(leader);
                game.push(self);
            }
            _ => {}
        }
    }

    fn step(self, game: &mut Machine) {
        if let Self::Extortion { .. } = self {
            game.moritani.extorting = false;
            game.moritani.take_back(Terror::Extortion);
            game.announce(Happening::TerrorReturned);
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let sound = match self {
            Self::Garrison => state[MORITANI].reserve.covers(GARRISON),
            Self::Token { territory } => state.open_to_terror().contains(territory),
            Self::Extortion { .. } => state.moritani.extorting,
            Self::Revenge => true,
        };
        require(sound && state.seated.contains(MORITANI), "29.1", "the Moritani have no such choice")
    }
}

impl State {
    fn open_to_terror(&self) -> Territories {
        Territories::from_iter(Territory::STRONGHOLDS) - self.moritani.placed.iter().map(|it| it.0).collect()
    }

    pub(super) fn moritani_responses(&self, occasion: Occasion) -> Vec<Response> {
        match occasion {
            Occasion::Terror => {
                let supply = (!self.moritani.supply.is_empty()).then_some(None);
                let placements =
                    |from| self.open_to_terror().iter().map(move |to| Response::MoritaniPlacement { from, to });
                supply
                    .into_iter()
                    .chain(self.moritani.placed.iter().map(|it| Some(it.0)))
                    .flat_map(placements)
                    .collect()
            }
            Occasion::Duke => {
                let fields: Territories = self.battles_of(MORITANI).map(|it| it.0.territory()).collect();
                let fronts = (fields & self.strongholds()) - self[Faction::Ecaz].occupied();
                (fronts.len() >= BATTLES_FOR_DUKE && self.is_duke_free_for(MORITANI))
                    .then_some(Response::MoritaniDuke)
                    .into_iter()
                    .collect()
            }
            _ => {
                let Some((_, loser)) = self.victor_and_vanquished().filter(|_| self.sequel.retention) else {
                    return Vec::new();
                };
                let kept = self.sequel.played_by(loser.faction).filter(|&card| loser.may_keep(card));
                kept.map(|card| Response::MoritaniRetention { card }).collect()
            }
        }
    }

    /// 29.3: Atomics lowers the hand limit.
    #[inline]
    pub fn is_irradiated(&self, faction: Faction) -> bool {
        self.moritani.barren.is_some() && self.side_of(MORITANI).contains(faction)
    }

    /// The winner and its leader, if 29.7 is open against them.
    fn avenged_on(&self) -> Option<(Faction, Leader)> {
        let (victor, _) = self.victor_and_vanquished().filter(|it| it.1.faction == MORITANI)?;
        let led = victor.plan.leader.leader().filter(|&it| !self.leaders[it].dead)?;
        let is_spent = self.moritani.has_called || self.moritani.shown.iter().any(|it| it.faction() == victor.faction);
        (self.is_advanced() && !self.sequel.treachery && !is_spent).then_some((victor.faction, led))
    }

    /// 29.8.
    fn may_dictate(&self) -> bool {
        let has_cards = |it: (&_, &crate::battle::Side)| {
            it.1.faction == MORITANI && self.sequel.played.iter().any(|it| it.0 != MORITANI)
        };
        self.is_advanced() && !self[MORITANI].power_used && self.victor_and_vanquished().is_some_and(has_cards)
    }
}

impl Machine<'_, '_> {
    pub fn place_terror(&mut self, from: Option<Territory>, to: Territory) {
        match self.moritani.placed.iter_mut().find(|it| Some(it.0) == from) {
            Some(placed) => {
                placed.0 = to;
                self.announce(Happening::TerrorPlaced { from, to });
            }
            None => self.push(Moritani::Token { territory: to }),
        }
    }

    pub(super) fn settle_extortion(&mut self) {
        if self.moritani.extorting {
            self.gain(MORITANI, EXTORTED, Source::Extortion);
            let left = self.seated.without(MORITANI);
            self.push(Moritani::Extortion { left });
        }
    }

    /// 29.6. The ally's other cards go in a step of their own.
    pub fn settle_retention(&mut self, kept: Option<Card>) {
        if let (true, Some(faction)) = (std::mem::take(&mut self.sequel.retention), self[MORITANI].ally) {
            let mut lost = self.sequel.played_by(faction).filter(|&card| Some(card) != kept);
            let cards = std::array::from_fn(|_| lost.next());
            drop(lost);
            self.push(Cleanup::Battle { faction, cards });
        }
    }

    fn take_revenge(&mut self, leader: Leader) {
        self[MORITANI].traitors.retain(|it| *it != leader);
        self.moritani.shown.push(leader);
        self.moritani.owed += 1;
        self.announce(Happening::TraitorShown { faction: MORITANI, leader });
        if !self.leaders[leader].dead {
            self.kill_leader(leader);
            self.free_leaderless_captives();
            self.gain(MORITANI, leader.worth(), Source::Leaders);
        }
    }

    pub(super) fn replace_shown_traitors(&mut self) {
        if let owed @ 1.. = std::mem::take(&mut self.moritani.owed) {
            for leader in self.draw_traitors(MORITANI, owed.into()) {
                self.show([MORITANI], Sight::TraitorDealt { leader });
            }
        }
    }
}
