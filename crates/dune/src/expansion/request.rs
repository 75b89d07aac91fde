//! A revival, from the moment it is asked for until it is paid or lapses (7.1, 23.5 to 23.9, 25.2, 25.5).

use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Faction, Factions, Happening, Leader, Mark, Move, Occasion, Power, Response, Revival};

const HIGHEST_PRICE: u16 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Request {
    pub faction: Faction,
    pub revival: Revival,
    /// The leader does not qualify, and comes back at the price that the Tleilaxu name.
    early: bool,
    price: u16,
    next: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Veto,
    Trick,
    Cheap,
    RaiseLimit,
    Limit,
    NamePrice,
    AcceptPrice,
    Leader,
    Discount,
}

const STEPS: [Step; 9] = {
    use Step::*;
    [Veto, Trick, Cheap, RaiseLimit, Limit, NamePrice, AcceptPrice, Leader, Discount]
};

impl Request {
    fn step_due(self) -> Option<Step> {
        STEPS.get(usize::from(self.next)).copied()
    }

    fn advanced(self) -> Self {
        Self { next: self.next + 1, ..self }
    }

    fn leader(self) -> Option<Leader> {
        if let Revival::Leader(leader) = self.revival { Some(leader) } else { None }
    }

    fn forces(self) -> u8 {
        if let Revival::Forces(forces) = self.revival { forces.count() } else { 0 }
    }

    pub fn is_partly_free(self, state: &State) -> bool {
        self.forces() > 0 && state.free_revivals_left(self.faction) > 0
    }

    fn exceeds_limit(self, state: &State) -> bool {
        let total = state[self.faction].this_turn.revived.saturating_add(self.forces());
        self.forces() > 0 && total > state.own_revival_limit(self.faction)
    }

    /// What it costs as things now stand, or nothing if it can no longer be made.
    fn quote(self, state: &State) -> Option<u16> {
        let faction = self.faction;
        if self.early {
            let is_open = state.petitions(faction).any(|leader| Some(leader) == self.leader());
            return (is_open && self.price <= state[faction].spice).then_some(self.price);
        }
        state.revivals_due(faction).any(|it| it == self.revival).then(|| state.revival_price(faction, self.revival))
    }

    fn ability(self, state: &State, step: Step) -> Option<Response> {
        let Self { faction, revival, .. } = self;
        match (step, revival) {
            (Step::Cheap, Revival::Forces(forces)) if state.revives_cheaply(faction) => {
                Some(Response::ChoamRevival { forces })
            }
            (Step::Limit, _) if self.exceeds_limit(state) => Some(Response::RevivalLimit { faction }),
            (Step::Leader, Revival::Leader(leader)) if self.early => {
                Some(Response::EarlyRevival { leader, price: self.price })
            }
            (Step::Leader, Revival::Leader(leader)) if state.gholas_for(faction).any(|it| it == leader) => {
                Some(Response::ForeignGhola { leader })
            }
            (Step::Discount, _)
                if !self.early
                    && state.revival_price(faction, revival) < state.full_revival_price(faction, revival) =>
            {
                Some(Response::RevivalDiscount { faction })
            }
            _ => None,
        }
    }

    /// The ability whose window may be above this frame.
    pub fn last_ability(self, state: &State) -> Option<Response> {
        self.ability(state, *STEPS.get(usize::from(self.next.checked_sub(1)?))?)
    }
}

impl Procedure for Request {
    fn asked(self, state: &State) -> Factions {
        let (masters, is_theirs) = (Faction::Tleilaxu, self.faction == Faction::Tleilaxu);
        let asks = match self.step_due() {
            Some(Step::Veto) => state.has_advanced(masters) && !state[masters].power_used,
            Some(Step::RaiseLimit) => {
                state.seated.contains(masters)
                    && self.exceeds_limit(state)
                    && !state.marked(Mark::LimitRaised(self.faction))
            }
            Some(Step::NamePrice) => self.early,
            Some(Step::AcceptPrice) if self.early => return Factions::only(self.faction),
            _ => false,
        };
        if asks && !is_theirs { Factions::only(masters) } else { Factions::NONE }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        let Self { faction, revival, price, .. } = self;
        Some(match self.step_due()? {
            Step::Veto => Decision::Veto { faction, revival },
            Step::RaiseLimit => Decision::RaiseLimit { faction },
            Step::NamePrice => Decision::NamePrice { faction, leader: self.leader()? },
            _ => Decision::AcceptPrice { leader: self.leader()?, price },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        match self.step_due() {
            Some(Step::Veto) => state.offer_power(faction, Power::Veto(self.faction), options),
            Some(Step::NamePrice) => options.extend((0..=HIGHEST_PRICE).map(Move::Amount)),
            Some(Step::AcceptPrice) if state[faction].spice < self.price => {}
            _ => options.push(Move::Accept),
        }
    }

    fn answer(mut self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self.step_due(), choice, self.leader()) {
            (Some(Step::RaiseLimit), Move::Pass, _) => return game.mark(Mark::LimitKept(self.faction)),
            (Some(Step::RaiseLimit), ..) => game.mark(Mark::LimitRaised(self.faction)),
            (Some(Step::NamePrice | Step::AcceptPrice), Move::Pass, Some(leader)) => {
                game.announce(Happening::Declined { faction });
                return game.mark(Mark::NoEarlyRevival(leader));
            }
            (_, Move::Amount(price), Some(leader)) => {
                self.price = price;
                game.announce(Happening::PriceNamed { leader, price });
            }
            _ => {}
        }
        game.push(self.advanced());
    }

    fn step(self, game: &mut Machine) {
        let Some(price) = self.quote(game) else {
            return game.announce(Happening::RevivalLapsed { faction: self.faction });
        };
        let Some(step) = self.step_due() else { return game.buy_revival(self.faction, self.revival, price) };
        game.push(self.advanced());
        if step == Step::Trick {
            game.offer(Occasion::Revival { faction: self.faction });
        } else if let Some(response) = self.ability(game, step) {
            game.declare(response);
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let active = matches!(below.last(), Some(Frame::Revivals(it)) if it.active == Some(self.faction));
        let dead = match self.revival {
            Revival::Forces(forces) => state[self.faction].tanks.covers(forces) && !self.early,
            Revival::Leader(leader) => state.leaders[leader].dead,
            Revival::KwisatzHaderach => state.kwisatz.dead && !self.early,
        };
        let staged = usize::from(self.next) <= STEPS.len() && self.price <= HIGHEST_PRICE;
        require(active && dead && staged, "7.1", "no such revival has been asked for")
    }
}

impl State {
    /// Whether all have been told that this leader is in the Tanks, by a request that is still open.
    pub fn is_requested(&self, leader: Leader) -> bool {
        self.stack.iter().any(|frame| matches!(frame, Frame::Request(request) if request.leader() == Some(leader)))
    }
}

impl Machine<'_, '_> {
    /// Returns false if no faction of this game has a say in revivals.
    #[inline]
    pub fn request_revival(&mut self, faction: Faction, revival: Revival, early: bool) -> bool {
        let is_heard = self.seated.contains(Faction::Tleilaxu) || self.seated.contains(Faction::Choam);
        if is_heard {
            self.announce(Happening::RevivalRequested { faction, revival });
            self.push(Request { faction, revival, early, price: 0, next: 0 });
        }
        is_heard
    }
}
