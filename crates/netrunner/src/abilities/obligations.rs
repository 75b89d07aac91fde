//! Forced choices: which options of a "must" can be resolved in full (9.12.3c).

use rulebound_cardlang::{Effect, Op, Target, Verb, Zone};

use super::resolve::Resolve;
use crate::state::Board;

impl Board {
    /// Whether the first instruction or forced payment at `work` is possible in full. It need not then go as expected,
    /// since interrupts come after the choice (9.12.3d). Sets `secret` if the opponent cannot tell.
    pub fn can_resolve_in_full(&self, mut work: Resolve, secret: &mut bool) -> bool {
        let mut possible = true;
        loop {
            possible &= match work.op(self.library()) {
                Some(Op::Pay { forced: true, .. }) => {
                    return self.can_accept(work.context, work.ability, work.at, secret);
                }
                Some(Op::Announce { .. }) => self.has_enough_targets(&work, secret),
                Some(Op::Do(effect)) => self.is_possible_in_full(&work, effect, secret),
                Some(Op::AnnounceDraws { .. } | Op::AnnounceSubroutines { .. } | Op::Imminent { .. }) => true,
                _ => return possible,
            };
            work = work.next();
        }
    }

    fn is_possible_in_full(&self, work: &Resolve, effect: &Effect, secret: &mut bool) -> bool {
        let (env, side) = (work.env(), work.player(effect.who));
        let hosts = |from: &Target, counter, amount| {
            from.pick.is_some()
                || self.targeted(from, &env).iter().all(|it| self[it.slot].count(counter) >= self.number(amount, &env))
        };
        let enough = match &effect.verb {
            Verb::Lose(token, amount) => self.held(*token, side) >= self.number(amount, &env),
            Verb::Draw { amount, up_to: false, .. } => self
                .drawers(work, effect)
                .all(|side| self.pile(Zone::deck(side)).len() as i32 >= self.number(amount, &env)),
            Verb::Remove { counter, amount, from }
            | Verb::Take { counter, amount, from }
            | Verb::MoveCounters { counter, amount, from, .. } => hosts(from, *counter, amount),
            Verb::EndRun => self.running().is_some() || self.encounter().is_some(),
            Verb::JackOut | Verb::Run { .. } => self.can_begin(*work, secret),
            _ => true,
        };
        let named = effect.verb.targets()[0].filter(|target| target.pick.is_none());
        let fits = named.is_none_or(|target| self.can_act_on_all(work, effect, target, secret));
        enough && fits && self.expected_events(work, effect).iter().all(|event| !self.forbids(event))
    }
}
