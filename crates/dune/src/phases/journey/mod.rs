//! One shipment, move or ride, from its first choice until the forces arrive (8.2, 8.3, 20.6).

mod reach;

use serde::{Deserialize, Serialize};

use super::{Arrival, Reaction};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Decision, Faction, Factions, Forces, Happening, Location, Locations, Move, Occasion, Power, Purpose, Response,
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
    /// CHOAM may answer the move with Baliset.
    Challenged,
    /// Which No-Field is used.
    Token,
    /// Which forces the ally's No-Field turns out to be.
    Filling(u8),
}

impl Journey {
    pub fn new(mover: Faction, way: Way) -> Self {
        let stage = if way.starts_in_reserve() { Stage::Destination } else { Stage::Origin };
        Self { mover, way, from: None, to: None, party: [Forces::NONE; SECTORS], stage }
    }

    pub fn ride(mover: Faction, from: Territory) -> Self {
        Self::new(mover, Way::Ride).starting_in(from)
    }

    pub fn sneak(mover: Faction, to: Location) -> Self {
        Self { to: Some(to), stage: Stage::Party(None), ..Self::new(mover, Way::Sneak) }
    }

    /// As it was before the mover's first choice, unless beginning it was that choice.
    pub fn restarted(self) -> Option<Self> {
        match self.way {
            Way::Ride => Some(Self::ride(self.mover, self.from?)),
            Way::Sneak => Some(self),
            way => way.is_granted().then(|| Self::new(self.mover, way)),
        }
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

    pub fn is_challenged(self) -> bool {
        self.stage == Stage::Challenged
    }

    fn may_be_challenged(self, state: &State) -> bool {
        let entered = self.to.map(Location::territory).filter(|&to| self.way == Way::March && self.from != Some(to));
        entered.is_some_and(|to| state.may_meet_baliset(self.mover, to))
    }

    /// The ability that it rests on, if a Karama can stop that.
    pub fn ability(self, state: &State) -> Option<Response> {
        let shipper = self.mover;
        match self.way {
            Way::March if !self.is_swift(state) => None,
            Way::March if shipper == Faction::Ixians => {
                Some(Response::IxMovement { to: self.to?, forces: self.forces() })
            }
            Way::March => Some(Response::FremenMovement { to: self.to?, forces: self.forces() }),
            Way::NoField => Some(Response::RicheseNoField { shipper }),
            Way::Ship if shipper.sheet().off_planet => {
                let discounted = state.has_guild_rate(shipper) && !state.has_karama_rate(shipper, self.way);
                discounted.then_some(Response::GuildRate { shipper })
            }
            Way::Ship | Way::Cross | Way::Retreat => Some(Response::GuildTransport { shipper }),
            Way::Rally | Way::Ride | Way::Envoy | Way::Transfer | Way::Sneak => None,
        }
    }

    fn declare(self, game: &mut Machine) {
        game.push(Self { stage: Stage::Declared, ..self });
        let ability = self.ability(game);
        let waits = self.way.is_shipment() && (ability.is_some() || self.may_be_stopped(game));
        if waits || self.may_be_challenged(game) {
            let Self { mover: faction, way, from, to, .. } = self;
            game.announce(Happening::ShipmentDeclared { faction, way, from, to, forces: self.forces() });
        }
        if let Some(response) = ability {
            game.declare(response);
        }
    }

    fn may_be_stopped(self, state: &State) -> bool {
        let off_planet = matches!(self.way, Way::Ship | Way::NoField)
            && self.mover.sheet().off_planet
            && self.mover != Faction::Guild;
        off_planet && state.has_advanced(Faction::Guild) && !state[Faction::Guild].power_used
    }

    /// Nothing can stop it any more.
    fn depart(self, game: &mut Machine) {
        if self.way == Way::NoField { game.push(Self { stage: Stage::Token, ..self }) } else { self.go(game) }
    }

    fn take_token(mut self, game: &mut Machine, value: u8) {
        match game.take_no_field(self.mover, value) {
            Some(marker) => {
                self.party[0] = marker;
                self.go(game);
            }
            None => {
                let count = value.min(game[self.mover].reserve.count());
                game.push(Self { stage: Stage::Filling(count), ..self });
            }
        }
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
            turn.entered |= to.filter(|_| turn.faction == mover).map(Location::territory).into_iter().collect();
            if way == Way::March {
                (turn.moves, turn.short_move) = (turn.moves.saturating_sub(1), false);
            }
        });
        if way.is_shipment() {
            game.close_shipment(mover, self.as_promised(to.map(Location::territory), forces.count()));
        }
        if let Some(location) = to.filter(|to| from != Some(to.territory()) || fee.is_some()) {
            let entered = from != Some(location.territory()) && !forces.is_empty();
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
        if let Some(to) = to.filter(|_| way == Way::March) {
            game.log_flight(to.territory());
        }
    }

    /// 20.6. The Karama that paid for a rate goes back to its owner if it can.
    fn stop(self, game: &mut Machine) {
        game.pay_for_power(Faction::Guild, Power::Embargo);
        if let Some((faction, card)) = game.shipping.turn_of(self.mover).rate
            && game.has_room(faction)
            && game.retrieve(card)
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
            Stage::Declared | Stage::Challenged => Factions::NONE,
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
            Stage::Token => Decision::NoField,
            Stage::Filling(_) => Decision::Party { way, from: None, to },
            Stage::Declared | Stage::Challenged | Stage::Embargo => {
                Decision::Embargo { shipper: self.mover, to: to?, forces: self.forces() }
            }
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        if self.way.is_granted() && self.restarted() == Some(self) {
            options.push(Move::Pass);
        }
        match self.stage {
            Stage::Token => options.extend(state.no_fields().map(|value| Move::Amount(value.into()))),
            Stage::Filling(count) => {
                options.extend(state[faction].reserve.selections().filter(|it| it.count() == count).map(Move::Forces));
            }
            Stage::Origin => options.extend(self.origins(state).map(Move::Territory)),
            Stage::Destination => options.extend(self.destinations(state).iter().map(Move::Location)),
            Stage::Party(source) => {
                let pool = source.map_or(state[faction].reserve, |source| state[faction].at(source));
                let (chosen, to) = (self.forces().count(), self.to.map(Location::territory));
                let more_to_come = source.is_some() && self.next_source(state, source).is_some();
                let fits = |more: &Forces| match chosen + more.count() {
                    0 => more_to_come,
                    count => {
                        self.may_send(state, to, count) && source.is_none_or(|from| self.can_march(state, from, *more))
                    }
                };
                options.extend(pool.selections().filter(fits).map(Move::Forces));
            }
            Stage::Declared | Stage::Challenged | Stage::Embargo => {
                options.push(Move::Pass);
                state.offer_power(faction, Power::Embargo, options);
            }
        }
    }

    /// What can be shipped turns on the mover's spice, and what can be spared on their promises.
    fn has_public_options(self) -> bool {
        matches!(self.way, Way::March | Way::Ride | Way::Transfer)
    }

    fn answer(mut self, game: &mut Machine, _faction: Faction, choice: Move) {
        match (self.stage, choice) {
            (Stage::Embargo, Move::Pass) => return self.depart(game),
            (Stage::Embargo, _) => return self.stop(game),
            (_, Move::Pass) => return,
            (Stage::Token, Move::Amount(value)) => return self.take_token(game, value as u8),
            (Stage::Filling(_), Move::Forces(forces)) => {
                self.party[0] = forces;
                return self.go(game);
            }
            (_, Move::Location(to)) if self.way == Way::NoField => return Self { to: Some(to), ..self }.declare(game),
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
        if self.is_challenged() {
            if self.quote_arrival(game).is_some() {
                self.go(game);
            }
        } else if self.may_be_challenged(game) {
            game.push(Self { stage: Stage::Challenged, ..self });
            game.offer(Occasion::March { mover: self.mover });
        } else if self.may_be_stopped(game) {
            game.push(Self { stage: Stage::Embargo, ..self });
        } else {
            self.depart(game);
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let mover = self.mover;
        let timely = match below.last() {
            Some(Frame::Activity(activity)) => {
                let shipped = state.shipping.turn_of(mover).shipped;
                activity.faction == mover
                    && self.way != Way::Ride
                    && !self.way.is_granted()
                    && self.way.is_shipment() != shipped
            }
            Some(Frame::Blow(_)) => self.way == Way::Ride,
            Some(Frame::Cue(_)) => self.way.is_granted(),
            _ => false,
        };
        require(timely, "8.1", "it is not the time for that journey")?;
        // A challenged move that has become impossible is dropped.
        if self.is_challenged() {
            return require(self.way == Way::March, "25.5", "only a move can be answered with Baliset");
        }
        state.may_travel(mover, self.way)?;
        let has_token = matches!(self.stage, Stage::Token | Stage::Filling(_));
        require(!has_token || self.way == Way::NoField, "26.6", "that shipment has no token")?;
        require(self.is_sound(state), "8.3", "the forces are not where the journey starts")?;
        if !self.is_private() {
            require(self.is_reachable(state), "8.3", "the forces cannot go there")?;
            require(self.price(state, Forces::NONE) <= state.funds(mover), "8.2", "the shipment cannot be paid for")?;
        }
        Ok(())
    }
}
