//! Bringing forces and leaders back from the Tanks (7, 16.5, 18.3, 19.6).

use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Faction, Factions, Forces, Happening, Move, Phase, Purpose, Response, Revival};

const LIMIT: u8 = 3;
const FORCE_PRICE: u16 = 2;
const KWISATZ_PRICE: u16 = 2;

/// Each player in storm order who has anything to revive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Revivals {
    pub left: Factions,
    pub active: Option<Faction>,
}

impl Procedure for Revivals {
    fn asked(self, _state: &State) -> Factions {
        self.active.into_iter().collect()
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Revive)
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        let player = &state[faction];
        let due = |revival: &Revival| match (*revival, state.revival_round(faction)) {
            (Revival::Forces(_), _) => true,
            _ if player.this_turn.leader_revived => false,
            (Revival::Leader(leader), round) => round == Some(state.leaders[leader].deaths),
            (Revival::KwisatzHaderach, round) => round.is_some(),
        };
        let revivals = state.revivable(faction, LIMIT - player.this_turn.revived).filter(due);
        options.extend(revivals.filter(|&it| state.revival_price(faction, it) <= player.spice).map(Move::Revive));
        if let Some(ally) = state.sponsored_by(faction) {
            let all = state.revivable_forces(ally, LIMIT - state[ally].this_turn.sponsored);
            options.extend(all.filter(|&it| State::sponsor_price(it) <= player.spice).map(Move::Sponsor));
        }
        state.offer_any_time(faction, options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match choice {
            Move::Revive(revival) => {
                game.push(self);
                game.pay(faction, game.revival_price(faction, revival), Purpose::Revival);
                match revival {
                    Revival::Forces(forces) => game[faction].this_turn.revived += forces.count(),
                    _ => game[faction].this_turn.leader_revived = true,
                }
                game.revive(faction, revival);
            }
            Move::Sponsor(forces) => {
                game.push(self);
                game.declare(Response::EmperorRevival { forces });
            }
            _ => game.push(Self { active: None, ..self }),
        }
    }

    fn step(self, game: &mut Machine) {
        let has_business = |&it: &Faction| {
            game.revivable(it, 1).next().is_some() || game.sponsored_by(it).is_some_and(|it| !game[it].tanks.is_empty())
        };
        let left: Factions = self.left.iter().filter(has_business).collect();
        if let Some(next) = game.first_of(left) {
            game.push(Self { left: left.without(next), active: Some(next) });
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(state.phase == Phase::Revival, "7.1", "it is not the Revival phase")
    }
}

impl State {
    /// Each selection of up to `most` forces in the Tanks, with one elite a turn (18.4, 19.10).
    pub fn revivable_forces(&self, faction: Faction, most: u8) -> impl Iterator<Item = Forces> {
        let player = &self[faction];
        let elite = player.tanks.elite.min((!player.this_turn.elite_revived).into());
        let pool = Forces::new(player.tanks.ordinary.min(most), elite);
        pool.selections().filter(move |forces| (1..=most).contains(&forces.count()))
    }

    /// Those selections, and every dead leader.
    pub fn revivable(&self, faction: Faction, most: u8) -> impl Iterator<Item = Revival> {
        let kwisatz = (faction == Faction::Atreides && self.kwisatz.dead).then_some(Revival::KwisatzHaderach);
        let forces = self.revivable_forces(faction, most).map(Revival::Forces);
        forces.chain(self.leaders.dead(faction).map(Revival::Leader)).chain(kwisatz)
    }

    pub fn revival_price(&self, faction: Faction, revival: Revival) -> u16 {
        match revival {
            Revival::Forces(forces) => {
                let free =
                    if self.are_allied(faction, Faction::Fremen) { LIMIT } else { faction.sheet().free_revivals };
                let free_left = free.saturating_sub(self[faction].this_turn.revived);
                FORCE_PRICE * u16::from(forces.count().saturating_sub(free_left))
            }
            Revival::Leader(leader) => leader.strength().into(),
            Revival::KwisatzHaderach => KWISATZ_PRICE,
        }
    }

    /// The ally for whom this faction may buy revivals.
    pub fn sponsored_by(&self, faction: Faction) -> Option<Faction> {
        self[faction].ally.filter(|_| faction == Faction::Emperor && !self[faction].this_turn.sponsor_barred)
    }

    pub fn sponsor_price(forces: Forces) -> u16 {
        FORCE_PRICE * u16::from(forces.count())
    }

    pub fn may_sponsor(&self, forces: Forces) -> bool {
        let fits = |ally| self.revivable_forces(ally, LIMIT - self[ally].this_turn.sponsored).any(|it| it == forces);
        self.sponsored_by(Faction::Emperor).is_some_and(fits)
            && self[Faction::Emperor].spice >= Self::sponsor_price(forces)
    }
}

impl Machine<'_, '_> {
    pub fn revive(&mut self, faction: Faction, revival: Revival) {
        match revival {
            Revival::Forces(forces) => {
                let player = &mut self[faction];
                player.tanks -= forces;
                player.reserve += forces;
                player.this_turn.elite_revived |= forces.elite > 0;
            }
            Revival::Leader(leader) => (self.leaders[leader].dead, self.leaders[leader].face_down) = (false, false),
            Revival::KwisatzHaderach => self.kwisatz.dead = false,
        }
        self.announce(Happening::Revived { faction, revival });
    }

    pub fn sponsor(&mut self, forces: Forces) {
        if let Some(ally) = self[Faction::Emperor].ally {
            self.pay(Faction::Emperor, State::sponsor_price(forces), Purpose::Revival);
            self[ally].this_turn.sponsored += forces.count();
            self.revive(ally, Revival::Forces(forces));
        }
    }
}
