//! What to bring back from the Tanks.

use rulebound_dune::{Forces, Move, Revival};

use super::situation::{FORCE, Situation, best_leader};

const KWISATZ: f32 = 3.0;
/// The share of its worth that a force has to the Emperor when it is the ally's.
const ALLYS_SHARE: f32 = 0.7;

pub fn revive(it: &Situation) -> Option<Move> {
    it.gainful_option(|option| {
        let gain = match option {
            Move::Revive(revival) => worth(it, revival),
            Move::Sponsor(forces) => ALLYS_SHARE * forces_worth(forces),
            // The Tleilaxu are expected to ask for the leader's strength.
            Move::Petition(leader) if it.secrets.spice >= leader.worth() => {
                worth(it, Revival::Leader(leader)) - f32::from(leader.worth()) * it.spice_worth()
            }
            _ => return None,
        };
        Some(gain - f32::from(it.price(option)) * it.spice_worth())
    })
}

pub fn worth(it: &Situation, revival: Revival) -> f32 {
    match revival {
        Revival::Forces(forces) => forces_worth(forces),
        // A leader counts chiefly for being better than those who are left.
        Revival::Leader(leader) => {
            let strength = leader.strength();
            f32::from(strength) / 2.0 + f32::from(strength.saturating_sub(best_leader(it.me, None)))
        }
        Revival::KwisatzHaderach => KWISATZ,
    }
}

pub fn forces_worth(forces: Forces) -> f32 {
    FORCE * f32::from(forces.count() + forces.elite)
}
