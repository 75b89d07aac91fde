//! A Netrunner player that looks ahead. It tries each option in games that agree with what its seat has seen, lets the
//! heuristic bot play on for both sides, and scores where that leads.

mod evaluation;
mod features;
mod lines;
mod race;
mod rollout;
mod traits;
#[doc(hidden)]
pub mod tuning;

use rulebound_core::{Dice, Seated};
use rulebound_netrunner::{Move, Netrunner, Question};

#[doc(hidden)]
pub use self::evaluation::Evaluation;
use self::lines::Line;
use self::rollout::Rollouts;
use crate::{Bot, HeuristicBot};

/// The default budget for choosing an action. A node is one decision of a game that is played ahead.
pub const NODES: u32 = 3_000;
/// Other decisions get this fraction of it.
const MINOR_SHARE: u32 = 2;

/// Plays either side with any deck, by trying its options in sampled games.
pub struct SearchBot {
    dice: Dice,
    nodes: u32,
    /// Its choice stands unless the search finds a better one.
    instinct: HeuristicBot,
    rollouts: Rollouts,
    /// The second move of the line that was chosen.
    planned: Option<Move>,
}

impl SearchBot {
    /// `nodes` is its budget for choosing an action, as [`NODES`] is. Its time grows in proportion.
    pub fn new(mut dice: Dice, nodes: u32) -> Self {
        let instinct = HeuristicBot::new(Dice::new(dice.key(), 0));
        Self { dice, nodes, instinct, rollouts: Rollouts::new(Evaluation::tuned()), planned: None }
    }

    fn think(&mut self, seat: &Seated<Netrunner>, instinct: Move, obvious: bool) -> Option<Line> {
        let view = (!obvious).then(|| seat.view())?;
        let lines = lines::worth_trying(seat, &view, instinct);
        let is_action = view.prompt.as_ref()?.question == Question::Action;
        let nodes = if is_action { self.nodes } else { self.nodes / MINOR_SHARE };
        let (knowledge, memory) = ((lines.len() > 1).then(|| seat.sampler())?, &self.instinct.memory);
        let mut track = self.rollouts.track(&knowledge, seat.seat(), memory, instinct, Dice::new(self.dice.key(), 0));
        Some(race::winner(&mut track, &lines, |line| lines::doubt(line, instinct, &self.instinct.scores), nodes))
    }
}

impl Bot<Netrunner> for SearchBot {
    fn choose(&mut self, seat: &Seated<Netrunner>) -> Move {
        let instinct = self.instinct.choose(seat);
        let planned = self.planned.take().filter(|site| seat.options().contains(site) && lines::is_site(seat));
        let obvious = self.instinct.obvious(seat).is_some();
        let line = planned.map(Line::of).or_else(|| self.think(seat, instinct, obvious)).unwrap_or(Line::of(instinct));
        self.instinct.memory.overrule(instinct, line.first);
        self.planned = line.site;
        line.first
    }
}
