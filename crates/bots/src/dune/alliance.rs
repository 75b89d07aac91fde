//! Whom to ally with at a Nexus.

use rulebound_dune::{Faction, Move, PlayerView, Territory};

use super::situation::{Situation, fighters};

/// From this turn the Guild's victory at the end of the game is worth sharing.
const LATE: u8 = 7;
/// Two allies need four strongholds, so they should be within one of that.
const PROMISING: usize = 3;

pub fn negotiate(it: &Situation) -> Option<Move> {
    let own = footholds(it.me);
    if let Some(ally) = it.ally() {
        // Three alone are nearer than four with an ally who brings none.
        return (footholds(ally) == 0 && own >= 2 && ally.faction != Faction::Guild).then_some(Move::LeaveAlliance);
    }
    // An alliance of everybody would leave nobody to beat.
    if it.view.players.len() == 2 {
        return None;
    }
    it.best_option(|option| {
        let Move::Propose(faction) = option else { return None };
        let (other, late) = (it.view.player(faction)?, it.view.turn >= LATE);
        let (theirs, willing) = (footholds(other), other.offers.contains(it.me.faction));
        let could_win = theirs > 0 && own + theirs + usize::from(late) >= PROMISING;
        let score = theirs as f32 - f32::from(other.tanks.count()) / 10.0 + if willing { 5.0 } else { 0.0 };
        (could_win || (late && faction == Faction::Guild)).then_some(score)
    })
}

fn footholds(player: &PlayerView) -> usize {
    let strongholds = Territory::STRONGHOLDS.into_iter().chain([Territory::MOBILE_STRONGHOLD]);
    strongholds.filter(|&stronghold| !fighters(player, stronghold).is_empty()).count()
}
