//! How a battle comes out, worked out without changing anything (9.7 to 9.9, 13.2, 24, 27.4, 27.10, 28.5, 28.8, 30.2).

use super::Side;
use crate::expansion::Sequel;
use crate::frame::{Verdict, require};
use crate::state::{Kwisatz, State};
use crate::{Card, Faction, Leader};

const REINFORCEMENT: u8 = 2;

/// The numbers are places in the battle's sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resolution {
    TwoTraitors,
    Treachery {
        won: usize,
    },
    Explosion,
    /// The totals are in halves.
    Compared {
        won: usize,
        totals: [u8; 2],
        dies: [bool; 2],
    },
}

impl State {
    /// The result if no further traitor is shown. It is refused if anything that resolving relies on is amiss.
    pub fn quote_battle(&self) -> Verdict<Resolution> {
        let sides = &self.battle.sides;
        require(self.battle.open && self.battle.revealed, "9.3", "the plans are not revealed")?;
        require(sides.iter().all(|side| self.plan_is_sound(side)), "9.4", "a plan does not fit its player's pieces")?;
        require(!sides.iter().any(Side::must_aim), "27.10", "a weapon's use has not been chosen")?;
        require(self.sequel == Sequel::default(), "9.12", "the last battle's aftermath is not over")?;
        Ok(self.resolution())
    }

    pub(super) fn resolution(&self) -> Resolution {
        let sides = &self.battle.sides;
        let has_shield = sides.iter().any(|side| side.plan.defense.is_some_and(Card::is_shield));
        match sides.each_ref().map(|side| self.traitor_caller(side).is_some()) {
            [true, true] => Resolution::TwoTraitors,
            [true, false] => Resolution::Treachery { won: 0 },
            [false, true] => Resolution::Treachery { won: 1 },
            _ if has_shield && self.battle.has_weapon(Card::Lasgun) => Resolution::Explosion,
            _ => {
                let dies = [0, 1].map(|place| is_killed(&sides[place], &sides[1 - place]));
                let totals = [0, 1].map(|place| self.total(&sides[place], &sides[1 - place], dies[place]));
                Resolution::Compared { won: usize::from(totals[1] > totals[0]), totals, dies }
            }
        }
    }

    pub(super) fn traitor_caller(&self, side: &Side) -> Option<Faction> {
        let by_ally = self.battle.ally_call == Some(true) && self.are_allied(side.faction, Faction::Harkonnen);
        if side.call == Some(true) { Some(side.faction) } else { by_ally.then_some(Faction::Harkonnen) }
    }

    fn total(&self, side: &Side, opponent: &Side, leader_dies: bool) -> u8 {
        let (plan, (joining, resting)) = (side.plan, self.ecaz_share(side));
        if self.battle.has_weapon(Card::StoneBurner) {
            let might = self.might(side);
            return 2 * ((might.forces - might.fewest(plan).unwrap_or_default()).count() + resting);
        }
        let (own, other) = (side.strength_against(opponent), opponent.strength_against(side));
        let leads = !leader_dies && !self.battle.has_weapon(Card::ArtilleryStrike);
        let leadership = if leads { own + u8::from(plan.kwisatz) * Kwisatz::STRENGTH } else { 0 };
        let gap = if side.adds_gap { own.abs_diff(other) } else { 0 };
        plan.dial + 2 * (leadership + gap + joining + u8::from(plan.holds(Card::Reinforcements)) * REINFORCEMENT)
    }
}

impl Side {
    pub fn must_aim(&self) -> bool {
        matches!(self.plan.weapon, Some(Card::PoisonTooth | Card::StoneBurner)) && self.lethal.is_none()
    }

    pub(super) fn strength_against(&self, opponent: &Self) -> u8 {
        self.plan.leader.leader().map_or(0, |it: Leader| it.strength_against(opponent.plan.leader.leader()))
    }

    fn used_weapon(&self) -> Option<Card> {
        self.plan.weapon.filter(|_| self.lethal != Some(false))
    }
}

fn is_killed(side: &Side, opponent: &Side) -> bool {
    let strikes_both = |card: &Card| matches!(card, Card::PoisonTooth | Card::ArtilleryStrike | Card::StoneBurner);
    let aimed = if opponent.plan.weapon == Some(Card::MirrorWeapon) { side } else { opponent }.used_weapon();
    aimed.into_iter().chain(side.used_weapon().filter(strikes_both)).any(|weapon| weapon.kills(side.plan.defense))
}
