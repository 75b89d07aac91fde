//! Bringing forces and leaders back from the Tanks (7, 16.5, 18.3, 19.6).

use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Faction, Factions, Forces, Happening, Leader, Mark, Move, Phase, Purpose, Response, Revival};

const LIMIT: u8 = 3;
const FORCE_PRICE: u16 = 2;
const KWISATZ_PRICE: u16 = 2;
const DUKE_PRICE: u16 = 5;
const RECRUITS_LIMIT: u8 = 7;

fn list_price(faction: Faction, forces: Forces) -> u16 {
    FORCE_PRICE * u16::from(forces.ordinary) + faction.sheet().elites.revival_price * u16::from(forces.elite)
}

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
        options.extend(state.revivals_due(faction).map(Move::Revive));
        options.extend(state.petitions(faction).map(Move::Petition));
        if let Some(ally) = state.sponsored_by(faction) {
            let all = state.revivable_forces(ally, LIMIT - state[ally].this_turn.sponsored);
            options.extend(all.filter(|&it| state.sponsor_price(it) <= player.spice).map(Move::Sponsor));
        }
        state.offer_any_time(faction, options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match choice {
            Move::Revive(revival) => {
                game.push(self);
                if !game.request_revival(faction, revival, false) {
                    game.buy_revival(faction, revival, game.revival_price(faction, revival));
                }
            }
            Move::Petition(leader) => {
                game.push(self);
                game.request_revival(faction, Revival::Leader(leader), true);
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
            game.revivable(it, 1).next().is_some()
                || game.gholas_for(it).chain(game.petitions(it)).next().is_some()
                || game.sponsored_by(it).is_some_and(|it| !game[it].tanks.is_empty())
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
    /// Each selection of up to `most` forces in the Tanks, with one elite a turn (18.4, 19.10) but for Cyborgs (22.3).
    pub fn revivable_forces(&self, faction: Faction, most: u8) -> impl Iterator<Item = Forces> {
        let player = &self[faction];
        let allowed = if faction.sheet().elites.scarce { (!player.this_turn.elite_revived).into() } else { most };
        let elite = player.tanks.elite.min(allowed);
        let pool = Forces::new(player.tanks.ordinary.min(most), elite);
        pool.selections().filter(move |forces| (1..=most).contains(&forces.count()))
    }

    /// Those selections, and every dead leader.
    pub fn revivable(&self, faction: Faction, most: u8) -> impl Iterator<Item = Revival> {
        let kwisatz = (faction == Faction::Atreides && self.kwisatz.dead).then_some(Revival::KwisatzHaderach);
        let forces = self.revivable_forces(faction, most).map(Revival::Forces);
        forces.chain(self.leaders.dead(faction).map(Revival::Leader)).chain(kwisatz)
    }

    /// What a faction may ask to revive now, and can pay for.
    pub fn revivals_due(&self, faction: Faction) -> impl Iterator<Item = Revival> {
        let most = self.revival_limit(faction).saturating_sub(self[faction].this_turn.revived);
        let due = self.revivable(faction, most).filter(move |&it| self.is_due(faction, it));
        let is_barred = self.marked(Mark::NoRevival(faction));
        due.chain(self.gholas_for(faction).map(Revival::Leader))
            .filter(move |&it| !is_barred && self.revival_price(faction, it) <= self[faction].spice)
    }

    /// 7.2, 23.6, 25.10, 28.7.
    pub fn is_due(&self, faction: Faction, revival: Revival) -> bool {
        match revival {
            Revival::Forces(_) => true,
            _ if Self::revives_any_leader(faction) => true,
            _ if self[faction].this_turn.leader_revived => false,
            Revival::Leader(leader) => {
                !leader.is_one_of_five() || self.revival_round(faction) >= Some(self.leaders[leader].deaths)
            }
            Revival::KwisatzHaderach => self.revival_round(faction).is_some(),
        }
    }

    /// The limit on forces that owes nothing to the Tleilaxu (7.1, 25.2, 30.1).
    pub fn own_revival_limit(&self, faction: Faction) -> u8 {
        match self.marked(Mark::Recruits) {
            _ if self.revives_cheaply(faction) => Faction::FORCES,
            true => RECRUITS_LIMIT,
            false => LIMIT,
        }
    }

    fn revival_limit(&self, faction: Faction) -> u8 {
        let limit = self.own_revival_limit(faction).max(self.raised_limit(faction));
        // 19.5.
        let buys_none = faction == Faction::Fremen && !self.has_revivals_for_sale();
        if buys_none { limit.min(self.free_revivals(faction)) } else { limit }
    }

    fn free_revivals(&self, faction: Faction) -> u8 {
        let free = if self.are_allied(faction, Faction::Fremen) { LIMIT } else { faction.sheet().free_revivals };
        if self.marked(Mark::NoFreeRevival(faction)) { 0 } else { free * (1 + u8::from(self.marked(Mark::Recruits))) }
    }

    pub fn free_revivals_left(&self, faction: Faction) -> u8 {
        self.free_revivals(faction).saturating_sub(self[faction].this_turn.revived)
    }

    /// The price before the Tleilaxu's discount.
    pub fn full_revival_price(&self, faction: Faction, revival: Revival) -> u16 {
        match revival {
            Revival::Forces(forces) => {
                // The free revivals go to the dearer forces.
                let free = self.free_revivals_left(faction);
                let paid = forces - Forces::new(free.saturating_sub(forces.elite), free);
                if self.revives_cheaply(faction) { paid.count().into() } else { list_price(faction, paid) }
            }
            Revival::Leader(Leader::DUKE) => DUKE_PRICE,
            Revival::Leader(leader) => leader.worth(),
            Revival::KwisatzHaderach => KWISATZ_PRICE,
        }
    }

    pub fn revival_price(&self, faction: Faction, revival: Revival) -> u16 {
        let full = self.full_revival_price(faction, revival);
        if self.has_discount(faction) { full.div_ceil(2) } else { full }
    }

    /// The ally for whom this faction may buy revivals.
    pub fn sponsored_by(&self, faction: Faction) -> Option<Faction> {
        self[faction].ally.filter(|_| faction == Faction::Emperor && !self[faction].this_turn.sponsor_barred)
    }

    pub fn sponsor_price(&self, forces: Forces) -> u16 {
        list_price(self[Faction::Emperor].ally.unwrap_or_default(), forces)
    }

    pub fn may_sponsor(&self, forces: Forces) -> bool {
        let fits = |ally| self.revivable_forces(ally, LIMIT - self[ally].this_turn.sponsored).any(|it| it == forces);
        self.sponsored_by(Faction::Emperor).is_some_and(fits)
            && self[Faction::Emperor].spice >= self.sponsor_price(forces)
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
            Revival::Leader(leader) => {
                let fate = &mut self.leaders[leader];
                (fate.dead, fate.face_down) = (false, false);
                fate.master = (leader.faction() != faction || !leader.is_one_of_five()).then_some(faction);
            }
            Revival::KwisatzHaderach => self.kwisatz.dead = false,
        }
        self.announce(Happening::Revived { faction, revival });
    }

    /// One of the phase's own revivals.
    pub fn buy_revival(&mut self, faction: Faction, revival: Revival, price: u16) {
        let is_first = matches!(revival, Revival::Forces(_)) && self[faction].this_turn.revived == 0;
        let used_free = is_first && self.free_revivals_left(faction) > 0;
        self.pay(faction, price, Purpose::Revival);
        match revival {
            Revival::Forces(forces) => self[faction].this_turn.revived += forces.count(),
            _ => self[faction].this_turn.leader_revived = true,
        }
        self.revive(faction, revival);
        self.claim_revival_fee(faction, price, used_free);
    }

    pub fn sponsor(&mut self, forces: Forces) {
        if let Some(ally) = self[Faction::Emperor].ally {
            let price = self.sponsor_price(forces);
            self.pay(Faction::Emperor, price, Purpose::Revival);
            self[ally].this_turn.sponsored += forces.count();
            self.revive(ally, Revival::Forces(forces));
            self.claim_revival_fee(Faction::Emperor, price, false);
        }
    }
}
