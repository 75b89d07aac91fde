//! What follows when forces arrive (8.8), and the Bene Gesserit's advisors (17.2, 17.8 to 17.10).

use serde::{Deserialize, Serialize};

use crate::expansion::Point;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Exposure, Faction, Factions, Forces, Location, Move, Response, Territories, Territory, Way};

const SISTERS: Faction = Faction::BeneGesserit;
const ONE: Forces = Forces::new(1, 0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Arrival {
    pub mover: Faction,
    pub way: Way,
    pub location: Location,
    pub forces: Forces,
    /// What the Guild is owed. It has been paid to the bank.
    pub fee: Option<u16>,
    /// The forces came from outside the territory.
    pub entered: bool,
    /// They are advisors, and joined no group.
    pub as_advisors: bool,
    pub next: Reaction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reaction {
    Income,
    Storm,
    Flip,
    /// Ambassadors and Terror.
    Tokens,
    Advisor,
    Done,
}

impl Arrival {
    /// Whether the Bene Gesserit may flip their forces here, and if so whether to advisors.
    pub fn flip(self, state: &State) -> Option<bool> {
        let territory = self.location.territory();
        if self.mover == SISTERS {
            return (self.as_advisors && self.way == Way::March && state.may_muster(territory)).then_some(false);
        }
        let intrudes =
            self.entered && !state.are_allied(self.mover, SISTERS) && state[self.mover].present().contains(territory);
        (state.is_advanced() && intrudes && state[SISTERS].occupied().contains(territory)).then_some(true)
    }

    pub fn invites_advisor(self, state: &State) -> bool {
        matches!(self.way, Way::Ship | Way::NoField)
            && self.mover.sheet().off_planet
            && state.seated.without(self.mover).contains(SISTERS)
    }

    pub fn advisor_places(self, state: &State) -> impl Iterator<Item = Location> {
        let (territory, sink) = (self.location.territory(), Territory::POLAR_SINK);
        let is_closed =
            [Some(sink), Some(Territory::MOBILE_STRONGHOLD), state.moritani.barren].contains(&Some(territory));
        let along = state.is_advanced() && !is_closed && !state[SISTERS].occupied().contains(territory);
        std::iter::once(sink.site()).chain(along.then_some(self.location))
    }

    pub fn is_in_storm(self, state: &State) -> bool {
        self.way == Way::Rally && state.stormy().contains(self.location) && state.is_exposed(self.location)
    }

    pub fn after_flip(state: &State) -> Reaction {
        if state.has_expansion() { Reaction::Tokens } else { Reaction::Advisor }
    }

    fn then(self, next: Reaction) -> Self {
        Self { next, ..self }
    }
}

impl Procedure for Arrival {
    fn asked(self, state: &State) -> Factions {
        let asks = match self.next {
            Reaction::Flip => self.flip(state).is_some(),
            Reaction::Advisor => self.invites_advisor(state) && !state[SISTERS].reserve.is_empty(),
            _ => false,
        };
        if asks { Factions::only(SISTERS) } else { Factions::NONE }
    }

    fn decision(self, state: &State, _faction: Faction) -> Option<Decision> {
        let territory = self.location.territory();
        Some(match self.next {
            Reaction::Flip if self.flip(state)? => Decision::BecomeAdvisors { territory },
            Reaction::Flip => Decision::BecomeFighters { territory },
            _ => Decision::SendAdvisor,
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        if self.next == Reaction::Flip {
            options.push(Move::Accept);
        } else if state.keeps_word(faction, |means| means.reserve -= ONE) {
            options.extend(self.advisor_places(state).map(Move::Location));
        }
    }

    fn answer(self, game: &mut Machine, _faction: Faction, choice: Move) {
        let next = if self.next == Reaction::Flip { Self::after_flip(game) } else { Reaction::Done };
        game.push(self.then(next));
        match (choice, self.flip(game)) {
            (Move::Accept, Some(advisors)) => {
                game.declare(Response::AdvisorFlip { territory: self.location.territory(), advisors });
            }
            (Move::Location(location), _) => game.declare(Response::Advisor { location }),
            _ => {}
        }
    }

    fn step(self, game: &mut Machine) {
        match self.next {
            Reaction::Income => {
                game.push(self.then(Reaction::Storm));
                if self.fee.is_some() {
                    game.declare(Response::GuildIncome { shipper: self.mover });
                }
            }
            Reaction::Storm => {
                game.push(self.then(Reaction::Flip));
                if self.is_in_storm(game) {
                    let Self { location, forces, .. } = self;
                    game.declare(Response::StormProtection(Exposure::Arrival { location, forces }));
                }
            }
            Reaction::Flip => {
                let next = Self::after_flip(game);
                game.push(self.then(next));
            }
            Reaction::Tokens => {
                game.push(self.then(Reaction::Advisor));
                if self.entered && game[self.mover].present().contains(self.location.territory()) {
                    game.cue(Point::Entry { entrant: self.mover, territory: self.location.territory() });
                }
            }
            Reaction::Advisor | Reaction::Done => {}
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let follows = match below.last() {
            Some(Frame::Activity(activity)) => activity.faction == self.mover,
            Some(Frame::Blow(_)) => self.mover == Faction::Fremen,
            Some(Frame::Cue(_)) => self.way.is_granted(),
            _ => false,
        };
        let paid =
            self.fee.is_none_or(|fee| fee <= super::fare(self.location.territory(), self.forces.count().max(1), false));
        let has_met_tokens = state.has_expansion() && matches!(self.next, Reaction::Advisor | Reaction::Done);
        let there =
            state[self.mover].at(self.location).covers(self.forces) || self.is_in_storm(state) || has_met_tokens;
        require(follows && paid && there, "8.8", "no such forces have just arrived")
    }
}

/// Before the first shipment, advisors may take up arms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Muster {
    pub declared: Territories,
}

impl Muster {
    fn candidates(self, state: &State) -> impl Iterator<Item = Territory> {
        (state[SISTERS].advisors - self.declared).iter().filter(|&territory| state.may_muster(territory))
    }
}

impl Procedure for Muster {
    fn asked(self, state: &State) -> Factions {
        self.candidates(state).next().map(|_| SISTERS).into_iter().collect()
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Muster)
    }

    fn offer(self, state: &State, _faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        options.extend(self.candidates(state).map(Move::Territory));
    }

    fn answer(mut self, game: &mut Machine, _faction: Faction, choice: Move) {
        if let Move::Territory(territory) = choice {
            self.declared.insert(territory);
            game.push(self);
            game.declare(Response::AdvisorFlip { territory, advisors: false });
        }
    }
}

impl State {
    /// Whether the advisors in a territory may become fighters (17.10).
    pub fn may_muster(&self, territory: Territory) -> bool {
        let sisters = &self[SISTERS];
        let barred = sisters.this_turn.new_advisors | self.held_by_ally(SISTERS) | self.full_for(SISTERS);
        let in_storm = !sisters.within(territory.locations() & self.stormy()).is_empty();
        (sisters.advisors - barred).contains(territory) && !in_storm
    }
}

impl Machine<'_, '_> {
    pub fn send_advisor(&mut self, location: Location) {
        if self[SISTERS].reserve.is_empty() {
            return;
        }
        let territory = location.territory();
        self.place(SISTERS, location, ONE);
        if territory != Territory::POLAR_SINK {
            self[SISTERS].this_turn.new_advisors.insert(territory);
            if !self[SISTERS].advisors.contains(territory) {
                self.flip(territory, true);
                self.rouse_lone_advisors();
            }
            self.cue(Point::Entry { entrant: SISTERS, territory });
        }
    }
}
