//! Ecaz (28): standing and fighting beside its ally, and Duke Vidal.

mod ambassadors;

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
pub(crate) use ambassadors::Embassy;

use super::only_if;
use crate::battle::Side;
use crate::{
    Cause, Commander, Decision, Faction, Factions, Forces, Group, Happening, Leader, Locations, Move, Power, Source,
    Territory,
};

const ECAZ: Faction = Faction::Ecaz;
const GARRISON: Forces = Forces::new(6, 0);
const SHARED_TO_WIN: usize = 3;

/// An Ambassador is the faction that it shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EcazPieces {
    pub supply: Factions,
    pub placed: List<(Territory, Faction), 6>,
    /// Those of the present five that are set aside.
    pub used: Factions,
    /// The Bene Gesserit's, once it has left the game.
    pub gone: Factions,
    /// The traitor card that was removed (28.6).
    pub loyal: Option<Leader>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ecaz {
    Garrison,
    Lead,
    LeaderGap,
}

impl Procedure for Ecaz {
    fn asked(self, state: &State) -> Factions {
        let is_unarmed =
            |side: &Side| side.plan.weapon.or(side.plan.defense).is_none() && side.plan.leader != Commander::Nobody;
        let may_add_gap =
            || state.is_advanced() && !state[ECAZ].power_used && state.battle.side(ECAZ).is_some_and(is_unarmed);
        only_if(self != Self::LeaderGap || may_add_gap(), ECAZ)
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Garrison => Decision::Garrison,
            Self::Lead => Decision::Lead,
            Self::LeaderGap => Decision::LeaderGap,
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match self {
            Self::Garrison => options.extend(Territory::IMPERIAL_BASIN.locations().iter().map(Move::Location)),
            Self::Lead => options.extend(state.side_of(faction).iter().map(Move::Faction)),
            Self::LeaderGap => {
                options.push(Move::Pass);
                state.offer_power(faction, Power::LeaderGap, options);
            }
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match choice {
            Move::Location(location) => game.place(faction, location, GARRISON),
            Move::Faction(leader) => {
                let Some(partner) = game.cohabitant(leader) else { return };
                let present = if game.battle.side(leader).is_some() { leader } else { partner };
                game.battle.change(present, |side| (side.faction, side.partner) = (leader, Some(partner)));
                game.announce(Happening::Leads { faction: leader, partner });
            }
            _ => {}
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let sound = match self {
            Self::Garrison => state[ECAZ].reserve.covers(GARRISON),
            Self::Lead => state.fights_together(),
            Self::LeaderGap => state.battle.open,
        };
        require(sound && state.seated.contains(ECAZ), "28.5", "Ecaz has no such choice")
    }
}

impl State {
    /// The ally, if one of the two is Ecaz (28.4).
    #[inline]
    pub fn cohabitant(&self, faction: Faction) -> Option<Faction> {
        self[faction].ally.filter(|&ally| ally == ECAZ || faction == ECAZ)
    }

    pub fn shares_enough(&self, faction: Faction) -> bool {
        let is_shared = |&it: &Territory| self.occupants(it) == self.side_of(faction);
        self.cohabitant(faction).is_some() && self.strongholds().iter().filter(is_shared).count() >= SHARED_TO_WIN
    }

    fn fights_together(&self) -> bool {
        let is_there = |it: Faction| {
            self[it].occupied().contains(self.battle.location.territory())
                && !self[it].within(self.battlefield()).is_empty()
        };
        self[ECAZ].ally.is_some() && self.opponent_of(ECAZ).is_some() && self.side_of(ECAZ).iter().all(is_there)
    }

    /// The Ecaz forces that join a side's dial, and those that do not (28.5).
    #[inline]
    pub fn ecaz_share(&self, side: &Side) -> (u8, u8) {
        let forces = side.partner.map_or(0, |_| self[ECAZ].within(self.battlefield()).count());
        (forces.div_ceil(2), forces / 2)
    }

    pub fn is_duke_free_for(&self, faction: Faction) -> bool {
        let duke = self.leaders[Leader::DUKE];
        !duke.dead && duke.master != Some(faction)
    }
}

impl Machine<'_, '_> {
    pub(super) fn show_loyal_leader(&mut self) {
        let leaders: Vec<Leader> = Leader::of(ECAZ).filter(|_| self.is_advanced()).collect();
        if let Some(&leader) = self.chance.other.roll().pick(&leaders) {
            self.ecaz.loyal = self.traitor_deck.remove_first(|&it| it == leader);
            self.announce(Happening::Loyal { leader });
        }
    }

    pub(super) fn join_battle(&mut self) {
        // Either may make the plan, so both must know the forces.
        if self.fights_together() && self.are_allied(ECAZ, Faction::Richese) {
            let field = self.battlefield();
            self.reveal_no_field_in(self.side_of(ECAZ), field);
            if self[Faction::Richese].within(field).is_empty() {
                self.battle.change(Faction::Richese, |side| side.faction = ECAZ);
            }
        }
        if self.fights_together() {
            self.push(Ecaz::Lead);
        }
    }

    #[inline]
    pub fn lose_ecaz_share(&mut self, winner: &Side) {
        let lost = Forces::new(self.ecaz_share(winner).0, 0);
        for Group { location, forces } in self[ECAZ].spread(self.battlefield(), lost) {
            self.kill(ECAZ, location, forces, Cause::Battle);
            self.rouse_lone_advisors();
        }
    }

    /// Ecaz and its ally split what they collect in the same locations, which are returned (28.4).
    #[inline]
    pub fn collect_together(&mut self) -> Locations {
        let Some(ally) = self[ECAZ].ally else { return Locations::NONE };
        let shared = self[ECAZ].locations() & self[ally].locations() & self[ally].occupied().locations();
        let total: u16 =
            shared.iter().map(|at| self.lift_spice(at, self.capacity(ECAZ, at) + self.capacity(ally, at))).sum();
        self.take_in(ECAZ, total / 2, Source::Collection);
        self.take_in(ally, total.div_ceil(2), Source::Collection);
        shared
    }

    pub fn hand_duke_to(&mut self, holder: Option<Faction>) {
        self.leaders[Leader::DUKE].master = holder;
        self.announce(Happening::DukeMoved { holder });
    }

    /// After a leader has fought or died. The dead Duke waits among the Ecaz leaders (28.7).
    #[inline]
    pub fn release_duke(&mut self, leader: Leader) {
        match leader {
            Leader::DUKE if self.leaders[leader].dead => {
                self.leaders[leader].master = self.seated.contains(ECAZ).then_some(ECAZ)
            }
            Leader::DUKE => self.hand_duke_to(None),
            _ => {}
        }
    }

    pub(super) fn end_duke_loan(&mut self) {
        if self.leaders[Leader::DUKE].master.is_some_and(|holder| holder != ECAZ) {
            self.hand_duke_to(None);
        }
    }
}
