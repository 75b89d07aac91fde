//! The storm (3, 19.7, 19.9).

use serde::{Deserialize, Serialize};

use crate::anytime::Interlude;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Cause, Decision, Exposure, Faction, Factions, Forces, Happening, Location, Locations, Moment, Move, Phase,
    Response, Territory,
};

const STORM_CARDS: usize = 6;
const MOST_WEATHER_CONTROL: u8 = 10;

/// The sealed choice of the storm's distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dials {}

impl Procedure for Dials {
    fn asked(self, state: &State) -> Factions {
        state.dialers.iter().filter(|&dialer| state[dialer].dial.is_none()).collect()
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::StormDial)
    }

    fn offer(self, state: &State, _faction: Faction, options: &mut Vec<Move>) {
        options.extend(if state.turn == 1 { 0..=20 } else { 1..=3 }.map(Move::Amount));
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        if let Move::Amount(number) = choice {
            game[faction].dial = Some(number as u8);
        }
        game.push(self);
    }

    fn step(self, game: &mut Machine) {
        let mut sum = 0;
        for faction in game.dialers.iter() {
            let number = game[faction].dial.take().unwrap_or(0);
            sum += number;
            game.announce(Happening::Dialled { faction, number });
        }
        if game.turn == 1 {
            // 3.1: only the sector where it lands is struck.
            game.storm = sum % Location::SECTORS;
            game.push(Storm::new(1));
        } else {
            game.foretell_storm(sum);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Storm {
    pub distance: u8,
    /// The Fremen's protection has had its window.
    pub declared: bool,
    pub fremen_halved: bool,
}

impl Storm {
    fn new(distance: u8) -> Self {
        Self { distance, declared: false, fremen_halved: false }
    }

    fn sector_after(state: &State, steps: u8) -> u8 {
        (state.storm + steps + Location::SECTORS - 1) % Location::SECTORS + 1
    }

    /// The locations in the sectors that it enters (3.4).
    fn path(self, state: &State) -> Locations {
        (1..=self.distance)
            .fold(Locations::NONE, |path, steps| path | Location::under(Self::sector_after(state, steps)))
    }

    /// Where it would kill a faction's forces.
    pub fn strikes(self, state: &State, faction: Faction) -> Locations {
        (self.path(state) & state[faction].locations()).iter().filter(|&it| state.is_exposed(it)).collect()
    }
}

impl Procedure for Storm {
    fn step(self, game: &mut Machine) {
        let fremen = self.strikes(game, Faction::Fremen);
        if !self.declared && game.is_advanced() && !fremen.is_empty() {
            game.push(Self { declared: true, ..self });
            return game.declare(Response::StormProtection(Exposure::Sweep));
        }
        let path = self.path(game);
        let exposed = path.iter().filter(|&it| game.is_exposed(it)).collect();
        game.storm = Self::sector_after(game, self.distance);
        (game.storm_card, game.storm_card_seen) = (None, false);
        game.announce(Happening::StormMoved { sector: game.storm });
        game.clear_spice(path);
        let mut victims = game.seated;
        if self.fremen_halved {
            victims.remove(Faction::Fremen);
            for location in fremen.iter() {
                let among = game[Faction::Fremen].at(location);
                game.push(Toll { location, among });
            }
        }
        game.scatter_ambassadors(exposed);
        victims = victims - game.weather_under_cloak(exposed);
        game.wipe_out(victims, exposed, Cause::Storm);
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(state.phase == Phase::Storm && self.distance <= MOST_WEATHER_CONTROL, "3.2", "no such storm is due")
    }
}

/// The Fremen choose which half of some forces the storm takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Toll {
    pub location: Location,
    pub among: Forces,
}

impl Procedure for Toll {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(Faction::Fremen)
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::StormLosses { location: self.location })
    }

    fn offer(self, _state: &State, _faction: Faction, options: &mut Vec<Move>) {
        let half = self.among.count().div_ceil(2);
        options.extend(self.among.selections().filter(|it| it.count() == half).map(Move::Forces));
    }

    fn has_public_options(self) -> bool {
        true
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        if let Move::Forces(forces) = choice {
            game.kill(faction, self.location, forces, Cause::Storm);
            game.rouse_lone_advisors();
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(state[Faction::Fremen].at(self.location).covers(self.among), "19.9", "those Fremen are not there")
    }
}

impl State {
    /// 13.5.
    pub fn may_use_atomics(&self, faction: Faction) -> Verdict {
        require(self.has_free(faction, Card::FamilyAtomics), "13.5", "you do not hold Family Atomics")?;
        let wall = Territory::SHIELD_WALL;
        let fighters = self[faction].locations() & self[faction].occupied().locations();
        let near = fighters.iter().any(|location| {
            let reach = location.reach_with(self.ixians.gate, 1, self.stormy(), Locations::NONE);
            location.territory() == wall || !(reach & wall.locations()).is_empty()
        });
        require(near, "13.5", "you have no fighters on the Shield Wall, or beside it and clear of the storm")
    }

    /// The cards for the window before the storm moves (3.3).
    pub fn offer_storm_cards(&self, faction: Faction, options: &mut Vec<Move>) {
        if self.has_free(faction, Card::WeatherControl) {
            options.extend((0..=MOST_WEATHER_CONTROL).map(Move::WeatherControl));
        }
        if self.may_use_atomics(faction).is_ok() {
            options.push(Move::FamilyAtomics);
        }
    }
}

impl Machine<'_, '_> {
    pub fn raise_storm(&mut self) {
        match self.storm_card {
            Some(distance) => self.foretell_storm(distance),
            None => self.push(Dials {}),
        }
    }

    fn foretell_storm(&mut self, distance: u8) {
        self.announce(Happening::StormComing { distance });
        self.push(Storm::new(distance));
        let waiting = self.seated;
        self.push(Interlude { moment: Moment::Storm, waiting });
    }

    pub(super) fn draw_storm_card(&mut self) {
        if self.has_advanced(Faction::Fremen) {
            self.storm_card = Some(self.chance.other.roll().below(STORM_CARDS) as u8 + 1);
            self.declare(Response::StormPeek);
        }
    }

    /// The storm's frame is on top.
    pub fn control_weather(&mut self, faction: Faction, distance: u8) {
        self.discard(faction, Card::WeatherControl);
        if let Some(Frame::Storm(storm)) = self.stack.last_mut() {
            storm.distance = distance;
        }
        self.announce(Happening::StormComing { distance });
    }

    pub fn use_atomics(&mut self, faction: Faction) {
        self[faction].give_up(Card::FamilyAtomics);
        self.removed.push(Card::FamilyAtomics);
        self.wall_stands = false;
        self.announce(Happening::ShieldWallDestroyed { faction });
        self.wipe_out(self.seated, Territory::SHIELD_WALL.locations(), Cause::Atomics);
    }
}
