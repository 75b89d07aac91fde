//! One shipment, move or ride, from its first choice until the forces arrive (8.2, 8.3, 20.6).

use serde::{Deserialize, Serialize};

use super::{Arrival, Reaction};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Decision, Faction, Factions, Forces, Happening, Location, Locations, Move, Power, Purpose, Response, Territories,
    Territory, Way,
};

/// The most sectors in a territory.
const SECTORS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Journey {
    pub mover: Faction,
    pub way: Way,
    pub from: Option<Territory>,
    pub to: Option<Location>,
    /// The forces taken from each of the territory's locations, or from reserve as the first.
    party: [Forces; SECTORS],
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Origin,
    Destination,
    /// How many go from this location, or from reserve.
    Party(Option<Location>),
    /// It is public, and any Karama window is above it.
    Declared,
    Embargo,
}

impl Journey {
    pub fn new(mover: Faction, way: Way) -> Self {
        let stage = if way.starts_in_reserve() { Stage::Destination } else { Stage::Origin };
        Self { mover, way, from: None, to: None, party: [Forces::NONE; SECTORS], stage }
    }

    pub fn ride(mover: Faction, from: Territory) -> Self {
        Self::new(mover, Way::Ride).starting_in(from)
    }

    fn starting_in(self, from: Territory) -> Self {
        Self { from: Some(from), stage: Stage::Destination, ..self }
    }

    pub fn is_declared(self) -> bool {
        self.stage == Stage::Declared
    }

    /// Only the mover knows of it so far.
    pub fn is_private(self) -> bool {
        matches!(self.stage, Stage::Origin | Stage::Destination | Stage::Party(_))
    }

    pub fn forces(self) -> Forces {
        self.party.into_iter().sum()
    }

    /// The forces chosen so far, by the location that they leave.
    fn legs(self) -> impl Iterator<Item = (Location, Forces)> {
        let locations = self.from.map_or(Locations::NONE, Territory::locations);
        locations.iter().zip(self.party).filter(|(_, forces)| !forces.is_empty())
    }

    /// The price with `more` forces.
    pub fn price(self, state: &State, more: Forces) -> u16 {
        state.price(self.mover, self.way, self.to.map(Location::territory), (self.forces() + more).count())
    }

    /// What promises count of it: the Fremen's paid shipments are cross-shipments (15.5, 20.4).
    fn as_promised(self, to: Option<Territory>, count: u8) -> Option<(Territory, u8)> {
        to.filter(|_| self.way == State::way_from_reserve(self.mover)).map(|to| (to, count))
    }

    fn may_send(self, state: &State, to: Option<Territory>, count: u8) -> bool {
        !self.way.is_shipment()
            || state.price(self.mover, self.way, to, count) <= state.funds(self.mover)
                && state.shipment_keeps_word(self.mover, self.as_promised(to, count))
    }

    /// The mover's locations in the origin that are clear of the storm.
    fn starts(self, state: &State) -> Locations {
        self.from.map_or(Locations::NONE, |from| (from.locations() & state[self.mover].locations()) - state.stormy())
    }

    /// Those from which the destination can be reached.
    fn sources(self, state: &State) -> Locations {
        let starts = self.starts(state);
        match (self.way, self.to) {
            (Way::March, Some(to)) if starts.len() > 1 => starts
                .iter()
                .filter(|&from| state.marches(self.mover, from, state.range(self.mover)).contains(to))
                .collect(),
            (_, Some(to)) => starts.without(to),
            (_, None) => starts,
        }
    }

    fn destinations(self, state: &State) -> Locations {
        let (mover, starts) = (self.mover, self.starts(state));
        if self.way == Way::March {
            let range = state.range(mover);
            return starts.iter().fold(Locations::NONE, |all, from| all | state.marches(mover, from, range));
        }
        let most =
            if self.way.starts_in_reserve() { state[mover].reserve } else { state[mover].within(starts) }.count();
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
            places & Territories::from_iter(Territory::STRONGHOLDS).locations()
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
            _ => !self.destinations(state).is_empty(),
        }
    }

    fn origins(self, state: &State) -> impl Iterator<Item = Territory> {
        state[self.mover].present().iter().filter(move |&from| self.starting_in(from).is_possible(state))
    }

    /// The next source to ask about, after `asked`.
    fn next_source(self, state: &State, asked: Option<Location>) -> Option<Location> {
        self.sources(state).iter().find(|&source| Some(source) > asked)
    }

    /// Whether some of the Fremen go further than others could (19.2).
    pub fn needs_fremen_range(self, state: &State) -> bool {
        let far = |from| self.to.is_some_and(|to| !state.marches(self.mover, from, 1).contains(to));
        self.way == Way::March && state.range(self.mover) == 2 && self.legs().any(|(from, _)| far(from))
    }

    /// The ability that it rests on, if a Karama can stop that.
    pub fn ability(self, state: &State) -> Option<Response> {
        let shipper = self.mover;
        match self.way {
            Way::March => self
                .needs_fremen_range(state)
                .then_some(Response::FremenMovement { to: self.to?, forces: self.forces() }),
            Way::Ship if shipper.sheet().off_planet => {
                let discounted = state.has_guild_rate(shipper) && !state.has_karama_rate(shipper, self.way);
                discounted.then_some(Response::GuildRate { shipper })
            }
            Way::Ship | Way::Cross | Way::Retreat => Some(Response::GuildTransport { shipper }),
            Way::Rally | Way::Ride => None,
        }
    }

    fn declare(self, game: &mut Machine) {
        game.push(Self { stage: Stage::Declared, ..self });
        let ability = self.ability(game);
        if self.way.is_shipment() && (ability.is_some() || self.may_be_stopped(game)) {
            let Self { mover: faction, way, from, to, .. } = self;
            game.announce(Happening::ShipmentDeclared { faction, way, from, to, forces: self.forces() });
        }
        if let Some(response) = ability {
            game.declare(response);
        }
    }

    fn may_be_stopped(self, state: &State) -> bool {
        let off_planet = self.way == Way::Ship && self.mover.sheet().off_planet && self.mover != Faction::Guild;
        off_planet && state.has_advanced(Faction::Guild) && !state[Faction::Guild].power_used
    }

    fn go(self, game: &mut Machine) {
        let Self { mover, way, from, to, .. } = self;
        let (forces, price) = (self.forces(), self.price(game, Forces::NONE));
        let share = game.pay(mover, price, Purpose::Shipment);
        // 20.1.
        let to_guild =
            price > 0 && game.seated.without(mover).contains(Faction::Guild) && !game.has_karama_rate(mover, way);
        let fee = to_guild.then(|| if game.are_allied(mover, Faction::Guild) { price - share } else { price });

        let player = &mut game[mover];
        let was_advising = from.is_some_and(|from| player.advisors.contains(from));
        let was_new = from.is_some_and(|from| player.this_turn.new_advisors.contains(from));
        let joins = to.is_some_and(|to| player.present().contains(to.territory()));
        match to {
            Some(to) => player.add(to, forces),
            None => player.reserve += forces,
        }
        if way.starts_in_reserve() {
            player.reserve -= forces;
        }
        self.legs().for_each(|(location, forces)| player.take(location, forces));
        if let (Some(to), true, false) = (to, was_advising, joins) {
            player.advisors.insert(to.territory());
        }
        if let Some(to) = to.map(Location::territory).filter(|&to| was_new && player.advisors.contains(to)) {
            player.this_turn.new_advisors.insert(to);
        }
        game.announce(Happening::Travelled { faction: mover, way, from, to, forces });
        game.rouse_lone_advisors();

        game.shipping.change(|turn| {
            turn.entered |= to.map(Location::territory).into_iter().collect();
            if way == Way::March {
                (turn.moves, turn.short_move) = (turn.moves.saturating_sub(1), false);
            }
        });
        if way.is_shipment() {
            game.close_shipment(mover, self.as_promised(to.map(Location::territory), forces.count()));
        }
        if let Some(location) = to.filter(|to| from != Some(to.territory()) || fee.is_some()) {
            let entered = from != Some(location.territory());
            let alone = was_advising && !joins;
            game.push(Arrival {
                mover,
                way,
                location,
                forces,
                fee,
                entered,
                as_advisors: alone,
                next: Reaction::Income,
            });
        }
    }

    /// 20.6. The Karama that paid for a rate goes back to its owner if it can.
    fn stop(self, game: &mut Machine) {
        game.pay_for_power(Faction::Guild, Power::Embargo);
        if let Some((faction, card)) = game.shipping.turn_of(self.mover).rate
            && game.has_room(faction)
            && game.discards.remove_first(|&it| it == card).is_some()
        {
            game[faction].receive(card);
            game.announce(Happening::KaramaReturned { faction, card });
        }
        game.close_shipment(self.mover, None);
    }
}

impl Procedure for Journey {
    fn asked(self, _state: &State) -> Factions {
        match self.stage {
            Stage::Declared => Factions::NONE,
            Stage::Embargo => Factions::only(Faction::Guild),
            _ => Factions::only(self.mover),
        }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        let Self { way, from, to, .. } = self;
        Some(match self.stage {
            Stage::Origin => Decision::Origin { way },
            Stage::Destination => Decision::Destination { way, from },
            Stage::Party(from) => Decision::Party { way, from, to },
            Stage::Declared | Stage::Embargo => {
                Decision::Embargo { shipper: self.mover, to: to?, forces: self.forces() }
            }
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match self.stage {
            Stage::Origin => options.extend(self.origins(state).map(Move::Territory)),
            Stage::Destination => options.extend(self.destinations(state).iter().map(Move::Location)),
            Stage::Party(source) => {
                let pool = source.map_or(state[faction].reserve, |source| state[faction].at(source));
                let (chosen, to) = (self.forces().count(), self.to.map(Location::territory));
                let more_to_come = source.is_some() && self.next_source(state, source).is_some();
                let fits = |more: &Forces| match chosen + more.count() {
                    0 => more_to_come,
                    count => self.may_send(state, to, count),
                };
                options.extend(pool.selections().filter(fits).map(Move::Forces));
            }
            Stage::Declared | Stage::Embargo => {
                options.push(Move::Pass);
                if state.may_pay_for_power(faction).is_ok() {
                    options.push(Move::Power(Power::Embargo));
                }
            }
        }
    }

    /// What can be shipped turns on the mover's spice.
    fn has_public_options(self) -> bool {
        !self.way.is_shipment()
    }

    fn answer(mut self, game: &mut Machine, _faction: Faction, choice: Move) {
        match (self.stage, choice) {
            (Stage::Embargo, Move::Pass) => return self.go(game),
            (Stage::Embargo, _) => return self.stop(game),
            (_, Move::Territory(from)) if self.way != Way::Retreat => self = self.starting_in(from),
            (Stage::Party(source), Move::Forces(forces)) => {
                let place = source.map_or(0, |source| source.index() - source.territory().site().index());
                self.party[place] = forces;
                match source.and(self.next_source(game, source)) {
                    Some(next) => self.stage = Stage::Party(Some(next)),
                    None => return self.declare(game),
                }
            }
            _ => {
                match choice {
                    Move::Territory(from) => self.from = Some(from),
                    Move::Location(to) => self.to = Some(to),
                    _ => {}
                }
                self.stage = Stage::Party(self.next_source(game, None));
            }
        }
        game.push(self);
    }

    fn step(self, game: &mut Machine) {
        if self.may_be_stopped(game) {
            game.push(Self { stage: Stage::Embargo, ..self });
        } else {
            self.go(game);
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let (mover, player) = (self.mover, &state[self.mover]);
        let timely = match below.last() {
            Some(Frame::Activity(activity)) => {
                let shipped = state.shipping.turn_of(mover).shipped;
                activity.faction == mover && self.way != Way::Ride && self.way.is_shipment() != shipped
            }
            Some(Frame::Blow(_)) => self.way == Way::Ride,
            _ => false,
        };
        require(timely, "8.1", "it is not the time for that journey")?;
        state.may_travel(mover, self.way)?;
        let sound = match self.stage {
            Stage::Origin | Stage::Destination => self.forces().is_empty(),
            _ if self.way.starts_in_reserve() => self.from.is_none() && player.reserve.covers(self.forces()),
            _ => {
                let whole = self.legs().map(|leg| leg.1).sum::<Forces>() == self.forces();
                whole
                    && self.legs().all(|(at, forces)| self.sources(state).contains(at) && player.at(at).covers(forces))
            }
        };
        require(sound, "8.3", "the forces are not where the journey starts")?;
        if matches!(self.stage, Stage::Declared | Stage::Embargo) {
            let open = match self.way {
                Way::March => self.destinations(state),
                way => state.landing_places(mover, way),
            };
            let reachable = self.to.map_or(self.way == Way::Retreat, |to| open.contains(to));
            require(reachable && !self.forces().is_empty(), "8.3", "the forces cannot go there")?;
            require(self.price(state, Forces::NONE) <= state.funds(mover), "8.2", "the shipment cannot be paid for")?;
        }
        Ok(())
    }
}
