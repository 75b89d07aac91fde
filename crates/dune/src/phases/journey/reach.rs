//! Where a journey can start and end, and with which forces.

use super::{Journey, Stage};
use crate::state::State;
use crate::{Faction, Forces, Location, Locations, Territory, Way};

const MOST_WITH_ENVOY: u8 = 4;
const MOST_SNEAKING: u8 = 5;

impl Journey {
    /// What promises count of it: the Fremen's paid shipments are cross-shipments (15.5, 20.4).
    pub(super) fn as_promised(self, to: Option<Territory>, count: u8) -> Option<(Territory, u8)> {
        to.filter(|_| self.way == State::way_from_reserve(self.mover)).map(|to| (to, count))
    }

    pub(super) fn may_send(self, state: &State, to: Option<Territory>, count: u8) -> bool {
        let can_spare = || {
            state.keeps_word(self.mover, |means| {
                means.reserve = Forces::new(means.reserve.count().saturating_sub(count), 0)
            })
        };
        match self.way {
            Way::March | Way::Ride | Way::Transfer => true,
            Way::Envoy => count <= MOST_WITH_ENVOY && can_spare(),
            Way::Sneak => count <= MOST_SNEAKING && can_spare(),
            way => {
                state.price(self.mover, way, to, count) <= state.funds(self.mover)
                    && state.shipment_keeps_word(self.mover, self.as_promised(to, count))
            }
        }
    }

    /// Where the forces in one location could march.
    fn reach(self, state: &State, from: Location) -> Locations {
        state.marches(self.mover, from, state.range(self.mover, state[self.mover].at(from)))
    }

    /// Whether some forces from one location get to the destination by their own range.
    pub(super) fn can_march(self, state: &State, from: Location, forces: Forces) -> bool {
        let range = state.range(self.mover, forces);
        let is_slowed = || range < state.range(self.mover, state[self.mover].at(from));
        self.way != Way::March
            || forces.is_empty()
            || !is_slowed()
            || self.to.is_some_and(|to| state.marches(self.mover, from, range).contains(to))
    }

    /// The mover's locations in the origin that are clear of the storm.
    fn starts(self, state: &State) -> Locations {
        self.from.map_or(Locations::NONE, |from| (from.locations() & state[self.mover].locations()) - state.stormy())
    }

    /// Those from which the destination can be reached.
    fn sources(self, state: &State) -> Locations {
        let starts = self.starts(state);
        match (self.way, self.to) {
            (Way::March, Some(to)) if starts.len() > 1 => {
                starts.iter().filter(|&from| self.reach(state, from).contains(to)).collect()
            }
            (_, Some(to)) => starts.without(to),
            (_, None) => starts,
        }
    }

    pub(super) fn destinations(self, state: &State) -> Locations {
        let (mover, starts) = (self.mover, self.starts(state));
        if self.way == Way::March {
            return starts.iter().fold(Locations::NONE, |all, from| all | self.reach(state, from));
        }
        let most = match self.way {
            Way::NoField => 1,
            way if way.starts_in_reserve() => state[mover].reserve.count(),
            _ => state[mover].within(starts).count(),
        };
        let mut places = state.landing_places(mover, self.way);
        if starts.len() == 1 {
            places = places - starts;
        }
        if most == 0 {
            Locations::NONE
        } else if state.has_promised(mover) {
            places
                .iter()
                .filter(|to| (1..=most).any(|count| self.may_send(state, Some(to.territory()), count)))
                .collect()
        } else if self.may_send(state, Some(Territory::POLAR_SINK), 1) {
            places
        } else if self.may_send(state, Some(Territory::ARRAKEEN), 1) {
            places & state.strongholds().locations()
        } else {
            Locations::NONE
        }
    }

    /// Whether it can be carried through from here.
    pub fn is_possible(self, state: &State) -> bool {
        match (self.stage, self.way) {
            (Stage::Origin, _) => self.origins(state).next().is_some(),
            (_, Way::Retreat) => !self.starts(state).is_empty() && self.may_send(state, None, 1),
            (_, Way::March) => self.starts(state).iter().any(|from| !state.marches(self.mover, from, 1).is_empty()),
            (_, Way::Sneak) => self.to.is_some_and(|to| self.destinations(state).contains(to)),
            _ => !self.destinations(state).is_empty(),
        }
    }

    pub(super) fn origins(self, state: &State) -> impl Iterator<Item = Territory> {
        let rested = state.just_flown().filter(|_| self.way == Way::March).into_iter().collect();
        (state[self.mover].present() - rested).iter().filter(move |&from| self.starting_in(from).is_possible(state))
    }

    /// The next source to ask about, after `asked`.
    pub(super) fn next_source(self, state: &State, asked: Option<Location>) -> Option<Location> {
        self.sources(state).iter().find(|&source| Some(source) > asked)
    }

    /// Whether some Fremen or Cyborgs go further than others could (19.2, 22.4).
    pub(super) fn is_swift(self, state: &State) -> bool {
        let plain = state.plain_range(self.mover);
        let far = |from| self.to.is_some_and(|to| !state.marches(self.mover, from, plain).contains(to));
        self.legs().any(|(from, forces)| state.range(self.mover, forces) > plain && far(from))
    }

    pub(super) fn is_sound(self, state: &State) -> bool {
        let player = &state[self.mover];
        let is_there = |(at, forces)| {
            self.sources(state).contains(at) && player.at(at).covers(forces) && self.can_march(state, at, forces)
        };
        match self.stage {
            Stage::Origin | Stage::Destination => self.forces().is_empty(),
            Stage::Filling(count) if count > player.reserve.count() => false,
            _ if self.way.starts_in_reserve() => self.from.is_none() && player.reserve.covers(self.forces()),
            _ => self.legs().map(|leg| leg.1).sum::<Forces>() == self.forces() && self.legs().all(is_there),
        }
    }

    pub(super) fn is_reachable(self, state: &State) -> bool {
        let open = match self.way {
            Way::March => self.destinations(state),
            way => state.landing_places(self.mover, way),
        };
        let has_party = self.forces().is_empty() == (self.way == Way::NoField);
        has_party && self.to.map_or(self.way == Way::Retreat, |to| open.contains(to))
    }

    /// How many of intrusion, an Ambassador and Terror a challenged move would meet, or none if it would not be made.
    pub fn quote_arrival(self, state: &State) -> Option<usize> {
        let can_go = state.may_travel(self.mover, self.way).is_ok() && self.is_sound(state) && self.is_reachable(state);
        let (mover, sisters, territory) = (self.mover, Faction::BeneGesserit, self.to.filter(|_| can_go)?.territory());
        let intrudes = state.is_advanced()
            && !state.side_of(mover).contains(sisters)
            && state[sisters].occupied().contains(territory);
        let kind_of = if state[mover].present().contains(territory) { territory } else { self.from? };
        let fights = !state[mover].advisors.contains(kind_of);
        let reactions = [
            intrudes,
            fights && state.ambassador_for(mover, territory).is_some(),
            state.has_terror_for(mover, territory),
        ];
        Some(reactions.into_iter().filter(|&it| it).count())
    }
}
