//! The choices of the set-up, and the storm dial.

use rulebound_core::Dice;
use rulebound_dune::{Faction, Location, Move, Territory};

use super::situation::{Situation, fighters};

/// The Fremen can add to Sietch Tabr for nothing, so the rest start within reach of Habbanya Sietch.
const TABR_GARRISON: u8 = 4;

/// A prediction or a dial is best left to chance, so that nobody can foresee it.
pub fn guess(it: &Situation, dice: &mut Dice) -> Option<Move> {
    let likely = |option: &Move| !matches!(option, Move::Predict { turn, .. } if !(3..=7).contains(turn));
    let options: Vec<Move> = it.options().iter().copied().filter(likely).collect();
    dice.pick(&options).copied()
}

pub fn keep_traitor(it: &Situation) -> Option<Move> {
    it.best_option(|option| {
        let Move::KeepTraitor(leader) = option else { return None };
        Some(f32::from(leader.strength()) - if leader.faction() == it.me.faction { 10.0 } else { 0.0 })
    })
}

pub fn place(it: &Situation) -> Option<Move> {
    let territory = match it.me.faction {
        Faction::Fremen if fighters(it.me, Territory::SIETCH_TABR).is_empty() => Territory::SIETCH_TABR,
        Faction::Fremen => Territory::FALSE_WALL_WEST,
        _ => Territory::HABBANYA_SIETCH,
    };
    Some(Move::Location(territory.site()))
}

pub fn deploy(it: &Situation, location: Location) -> Option<Move> {
    let most = if location.territory() == Territory::SIETCH_TABR { TABR_GARRISON } else { Faction::FORCES };
    it.best_option(|option| match option {
        Move::Forces(forces) if forces.count() <= most => Some(f32::from(2 * forces.count()) - f32::from(forces.elite)),
        _ => None,
    })
}
