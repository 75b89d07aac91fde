//! Dune's bots, by name, and the heuristic one. It keeps no memory, so it can be restarted between any two decisions.

mod alliance;
mod battle;
mod bidding;
mod expansion;
mod foe;
mod ground;
mod opening;
mod revival;
mod situation;
mod spoiling;
mod travel;
mod tricks;

use rulebound_core::{Dice, Seated};
use rulebound_dune::{Decision, Dune, Move};

use self::situation::{Situation, accept_if};
use crate::{Bot, BotKind, RandomBot, Roster};

impl Roster for Dune {
    const BOTS: &'static [BotKind<Self>] = &[HeuristicBot::kind(), RandomBot::kind()];
}

/// Prices each option in spice and takes the best.
pub struct HeuristicBot(Dice);

impl HeuristicBot {
    /// The dice are its only source of chance.
    pub fn new(dice: Dice) -> Self {
        Self(dice)
    }

    /// The bot named `heuristic`.
    pub const fn kind() -> BotKind<Dune> {
        BotKind { name: "heuristic", make: |dice| Box::new(Self::new(dice)) }
    }

    fn consider(&mut self, seat: &Seated<Dune>) -> Option<Move> {
        use Decision::*;
        let view = seat.view();
        let (it, decision) = (&Situation::new(seat, &view)?, view.decision?);
        if let Some(trick) = tricks::at_any_time(it) {
            return Some(trick);
        }
        match decision {
            Predict | StormDial => opening::guess(it, &mut self.0),
            KeepTraitor => opening::keep_traitor(it),
            DeployWhere { .. } | FirstAdvisor => opening::place(it),
            DeployForces { location } => opening::deploy(it, location),
            Interlude { moment } => tricks::in_pause(it, moment),
            Respond { owner, response } if view.expansion.is_some() => {
                spoiling::cancel(it, owner, response, &mut self.0)
            }
            Respond { owner, response } => tricks::cancel(it, owner, response),
            Embargo { shipper, to, forces } => tricks::embargo(it, shipper, to, forces),
            SendWorm => tricks::send_worm(it),
            Nexus => alliance::negotiate(it),
            Bid => bidding::bid(it),
            Pay { .. } => bidding::pay(it),
            GiveBack { .. } => bidding::give_back(it),
            KeepCard { card } => Some(accept_if(!bidding::is_junk(it, card))),
            Revive => revival::revive(it),
            Ship => travel::ship(it),
            March => travel::march(it),
            Ride { territory } => travel::ride(it, territory),
            Origin { way } => travel::origin(it, way),
            Destination { way, from } => travel::destination(it, way, from),
            Party { way, from, to } => travel::party(it, way, from, to),
            Muster => ground::muster(it),
            SendAdvisor => ground::send_advisor(it),
            BecomeFighters { territory } => Some(accept_if(ground::is_worth_a_fight(it, territory))),
            BecomeAdvisors { territory } => Some(accept_if(!ground::is_worth_a_fight(it, territory))),
            Voice { .. } => Some(foe::voice(it)),
            Prescience { .. } => Some(foe::foresee(it)),
            Tell { element } => battle::choose_part(it, element, true),
            Plan { element } => battle::choose_part(it, element, false),
            StormLosses { .. } | Losses | LossesAt { .. } => battle::least_loss(it),
            Execute { leader } => Some(accept_if(leader.strength() < battle::GOOD_LEADER)),
            Charity | SpareAlly { .. } | CallTraitor { .. } | Capture { .. } | Extend { .. } => Some(Move::Accept),
            // A no binds least.
            Answer { .. } => Some(Move::Answer(rulebound_dune::Answer::No)),
            // The Guild does best to see what the others do first.
            GuildTiming => Some(Move::Pass),
            ChooseBattle | BribeWhom | BribeAmount { .. } | GiftAmount { .. } => None,
            Topic { .. } | Claim { .. } | AskWhere { .. } | AskHowMany { .. } => None,
            _ => expansion::decide(it, decision, &mut self.0),
        }
    }
}

impl Bot<Dune> for HeuristicBot {
    fn choose(&mut self, seat: &Seated<Dune>) -> Move {
        let options = seat.options();
        // Passing comes first when it is allowed. If a promise forbids it, a deal would not help to keep that.
        let mut plain = options.iter().copied().filter(|it| !matches!(it, Move::Bribe | Move::Gift | Move::Pledge(_)));
        let default = plain.next().unwrap_or(options[0]);
        // A view costs more than most decisions do.
        if plain.next().is_none() {
            return default;
        }
        self.consider(seat).filter(|choice| options.contains(choice)).unwrap_or(default)
    }
}
