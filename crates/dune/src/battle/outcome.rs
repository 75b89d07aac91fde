//! What is lost at once in a battle (9.7 to 9.10, 13.2, 16.4, 16.5, 21.6).

use super::{Aftermath, Resolution, Side};
use crate::expansion::Point;
use crate::machine::Machine;
use crate::state::Kwisatz;
use crate::{Card, Cause, Faction, Forces, Happening, Leader, Purpose, Source};

impl Machine<'_, '_> {
    pub(super) fn resolve_battle(&mut self) {
        let sides = self.battle.sides;
        let callers = sides.map(|side| self.traitor_caller(&side));
        for (caller, opponent) in callers.into_iter().zip(sides.iter().rev()) {
            if let (Some(faction), Some(leader)) = (caller, opponent.plan.leader.leader()) {
                self.announce(Happening::TraitorShown { faction, leader });
            }
        }
        let resolution = self.resolution();
        self.open_sequel(resolution);
        match resolution {
            Resolution::TwoTraitors => self.destroy_both(),
            Resolution::Treachery { won } => self.win_by_treachery(sides[won], sides[1 - won]),
            Resolution::Explosion => self.explode(),
            Resolution::Compared { won, totals, dies } => self.win_by_strength(won, totals, dies),
        }
        self.battle.open = false;
        self.free_leaderless_captives();
    }

    fn destroy_both(&mut self) {
        self.announce(Happening::BattleEnds { winner: None, totals: None });
        for side in self.battle.sides {
            self.stand_down(side, true);
            self.defeat(side);
        }
        self.cue(Point::AfterCards);
    }

    fn explode(&mut self) {
        let territory = self.battle.location.territory();
        self.announce(Happening::Explosion { territory });
        self.clear_spice(territory.locations());
        self.scatter_ambassadors(territory.locations());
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
        self.cue(Point::AfterLosses);
    }

    fn win_by_strength(&mut self, won: usize, totals: [u8; 2], dies: [bool; 2]) {
        let sides = self.battle.sides;
        let (winner, loser) = (sides[won], sides[1 - won]);
        self.announce(Happening::BattleEnds {
            winner: Some(winner.faction),
            totals: Some([totals[won], totals[1 - won]]),
        });
        let bounty = self.stand_down(sides[0], dies[0]) + self.stand_down(sides[1], dies[1]);
        self.defeat(loser);
        self.lose_ecaz_share(&winner);
        self.pay_support(&winner);
        if !self.battle.has_weapon(Card::ArtilleryStrike) {
            self.gain(winner.faction, bounty, Source::Leaders);
        }
        winner.plan.cards().filter(|&card| !winner.may_keep(card)).for_each(|card| self.discard(winner.faction, card));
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
            return self.opponent_of(side.faction).map_or(0, |opponent| side.strength_against(opponent)).into();
        }
        self.leaders[leader].fought = territory;
        self.free_captive(leader);
        self.release_duke(leader);
        0
    }

    /// 9.10.
    fn defeat(&mut self, side: Side) {
        self.wipe_out(side.members(), self.battlefield(), Cause::Battle);
        self.pay_support(&side);
        if !self.sequel.retention {
            side.plan.cards().for_each(|card| self.discard(side.faction, card));
        }
    }

    fn pay_support(&mut self, side: &Side) {
        let support = side.plan.support.into();
        let aid = self.pay(side.faction, support, Purpose::Support);
        self.tax_support(side.faction, support - aid);
    }

    pub fn count_battle_losses(&mut self, faction: Faction, forces: Forces) {
        if faction == Faction::Atreides
            && self.is_advanced()
            && self.battle.sides.iter().any(|side| side.members().contains(faction))
        {
            self.kwisatz.losses = (self.kwisatz.losses + forces.count()).min(Kwisatz::WAKING_LOSSES);
        }
    }

    fn free_captive(&mut self, leader: Leader) {
        if self.leaders[leader].captor.take().is_some() {
            self.announce(Happening::CaptiveFreed { to: leader.faction() });
        }
    }

    pub fn free_leaderless_captives(&mut self) {
        if Leader::of(Faction::Harkonnen).all(|it| self.leaders[it].dead || self.leaders[it].master.is_some()) {
            Leader::all().for_each(|leader| self.free_captive(leader));
        }
    }
}
