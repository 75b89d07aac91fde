//! Who wins a battle, and what is lost at once (9.7 to 9.10, 13.2, 16.4, 16.5, 21.6).

use super::{Aftermath, Side};
use crate::machine::Machine;
use crate::state::Kwisatz;
use crate::{Card, Cause, Class, Faction, Factions, Forces, Happening, Leader, Plan, Purpose, Source};

impl Machine<'_, '_> {
    pub(super) fn resolve_battle(&mut self) {
        let sides = self.battle.sides;
        let callers = sides.map(|side| self.traitor_caller(&side));
        for (caller, opponent) in callers.into_iter().zip(sides.iter().rev()) {
            if let (Some(faction), Some(leader)) = (caller, opponent.plan.leader.leader()) {
                self.announce(Happening::TraitorShown { faction, leader });
            }
        }
        let plays = |class| sides.iter().any(|side| side.plan.plays(class));
        match callers.map(|caller| caller.is_some()) {
            [true, true] => self.destroy_both(),
            [true, false] => self.win_by_treachery(sides[0], sides[1]),
            [false, true] => self.win_by_treachery(sides[1], sides[0]),
            _ if plays(Class::Lasgun) && plays(Class::ProjectileDefense) => self.explode(),
            _ => self.compare_plans(),
        }
        self.battle.open = false;
        self.free_leaderless_captives();
    }

    fn traitor_caller(&self, side: &Side) -> Option<Faction> {
        let by_ally = self.battle.ally_call == Some(true) && self.are_allied(side.faction, Faction::Harkonnen);
        if side.call == Some(true) { Some(side.faction) } else { by_ally.then_some(Faction::Harkonnen) }
    }

    fn destroy_both(&mut self) {
        self.announce(Happening::BattleEnds { winner: None, totals: None });
        for side in self.battle.sides {
            self.stand_down(side, true);
            self.defeat(side);
        }
    }

    fn explode(&mut self) {
        let territory = self.battle.location.territory();
        self.announce(Happening::Explosion { territory });
        self.clear_spice(territory.locations());
        self.wipe_out(self.seated, territory.locations(), Cause::Explosion);
        if self.battle.sides.iter().any(|side| side.plan.kwisatz) {
            self.kwisatz.dead = true;
            self.announce(Happening::KwisatzKilled);
        }
        self.destroy_both();
        self.kwisatz.fought = self.kwisatz.fought.filter(|_| !self.kwisatz.dead);
    }

    fn win_by_treachery(&mut self, winner: Side, loser: Side) {
        self.announce(Happening::BattleEnds { winner: Some(winner.faction), totals: None });
        let bounty = self.stand_down(loser, true);
        self.defeat(loser);
        self.gain(winner.faction, bounty, Source::Leaders);
        self.push(Aftermath::of_treachery(winner, loser.faction));
    }

    fn compare_plans(&mut self) {
        let sides = self.battle.sides;
        let dies = [0, 1]
            .map(|place| sides[1 - place].plan.weapon.is_some_and(|weapon| weapon.kills(sides[place].plan.defense)));
        let totals = [0, 1].map(|place| total(sides[place].plan, dies[place]));
        let won = usize::from(totals[1] > totals[0]);
        let (winner, loser) = (sides[won], sides[1 - won]);
        self.announce(Happening::BattleEnds {
            winner: Some(winner.faction),
            totals: Some([totals[won], totals[1 - won]]),
        });
        let bounty = self.stand_down(sides[0], dies[0]) + self.stand_down(sides[1], dies[1]);
        self.defeat(loser);
        self.pay(winner.faction, winner.plan.support.into(), Purpose::Support);
        self.gain(winner.faction, bounty, Source::Leaders);
        if winner.plan.plays(Class::CheapHero) {
            self.discard(winner.faction, Card::CheapHero);
        }
        self.push(Aftermath::of_victory(winner, loser.faction));
    }

    /// The leader dies or has fought. Returns the strength of one who died.
    fn stand_down(&mut self, side: Side, dies: bool) -> u16 {
        let territory = Some(self.battle.location.territory());
        if side.plan.kwisatz {
            self.kwisatz.fought = territory;
        }
        let Some(leader) = side.plan.leader.leader() else { return 0 };
        if dies {
            self.kill_leader(leader);
            return leader.strength().into();
        }
        self.leaders[leader].fought = territory;
        self.free_captive(leader);
        0
    }

    /// 9.10.
    fn defeat(&mut self, side: Side) {
        self.wipe_out(Factions::only(side.faction), self.battlefield(), Cause::Battle);
        self.pay(side.faction, side.plan.support.into(), Purpose::Support);
        side.plan.cards().for_each(|card| self.discard(side.faction, card));
    }

    pub fn count_battle_losses(&mut self, faction: Faction, forces: Forces) {
        if faction == Faction::Atreides && self.is_advanced() && self.battle.combatants().contains(faction) {
            self.kwisatz.losses = (self.kwisatz.losses + forces.count()).min(Kwisatz::WAKING_LOSSES);
        }
    }

    fn free_captive(&mut self, leader: Leader) {
        if self.leaders[leader].captor.take().is_some() {
            self.announce(Happening::CaptiveFreed { to: leader.faction() });
        }
    }

    pub(super) fn free_leaderless_captives(&mut self) {
        if Leader::of(Faction::Harkonnen).all(|leader| self.leaders[leader].dead) {
            Leader::all().for_each(|leader| self.free_captive(leader));
        }
    }
}

/// In halves.
fn total(plan: Plan, leader_dies: bool) -> u8 {
    let leadership = plan.leader.leader().map_or(0, Leader::strength) + u8::from(plan.kwisatz) * Kwisatz::STRENGTH;
    plan.dial + if leader_dies { 0 } else { 2 * leadership }
}
