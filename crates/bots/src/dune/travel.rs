//! Shipments, moves and rides. Each step of a journey works out the best trip afresh, given the steps so far.

use rulebound_dune::{Faction, Ground, Location, Locations, Move, Play, Territories, Territory, Use, Way};

use super::ground::{Site, Survey};
use super::situation::{Situation, fighters, within};
use crate::heuristic::best;

/// A trip must gain this much, so that forces do not wander.
const WORTHWHILE: f32 = 0.3;
const HAJR: f32 = 4.0;
/// What a force is worth for being in reserve, from where it can reach any place.
const RESERVED: f32 = 0.1;

/// The trips that go one way from one location, or from reserve.
struct Departure<'a> {
    survey: &'a Survey<'a>,
    way: Way,
    from: Option<(Location, Site)>,
    available: u8,
    half_price: bool,
}

impl<'a> Departure<'a> {
    fn new(survey: &'a Survey<'a>, way: Way, from: Option<Location>) -> Self {
        let it = survey.it;
        let available = from.map_or(it.me.reserve, |from| within(it.me, Locations::only(from))).count();
        let most = match way {
            // It uses the largest token that it may.
            Way::NoField => {
                if it.view.expansion.as_ref().is_some_and(|it| it.last_no_field == Some(5)) {
                    3
                } else {
                    5
                }
            }
            Way::Envoy => 4,
            _ => available,
        };
        let available = available.min(most);
        let half_price = it.is_on_my_side(Faction::Guild) || (way == Way::Ship && it.view.karama_rate);
        Self { survey, way, from: from.map(|from| (from, survey.site(from))), available, half_price }
    }

    fn fare(&self, to: Location, count: u8) -> u16 {
        let count = if self.way == Way::NoField { 1 } else { count };
        let each = match self.way {
            Way::Ship | Way::Cross | Way::NoField => 1 + u16::from(to.territory().ground() != Ground::Stronghold),
            _ => 0,
        };
        (each * u16::from(count)).div_ceil(1 + u16::from(self.half_price))
    }

    /// What is gained by sending each number of forces to a place.
    fn gains(&self, to: Location) -> impl Fn(u8) -> f32 {
        let (it, site) = (self.survey.it, self.survey.site(to));
        let (there, spice) = (within(it.me, Locations::only(to)).count(), it.secrets.spice);
        move |count| {
            let fare = self.fare(to, count);
            let (cost, swapped) = match &self.from {
                None => (RESERVED * f32::from(count), false),
                Some((_, origin)) => {
                    let left = self.available.saturating_sub(count);
                    let cost = origin.worth(self.available, spice, false) - origin.worth(left, spice, false);
                    (cost, left == 0 && origin.is_held_stronghold())
                }
            };
            let gain = site.worth(there + count, spice.saturating_sub(fare), swapped) - site.worth(there, spice, false);
            gain - cost - f32::from(fare) * it.spice_worth()
        }
    }

    /// The gain of the best party that can be paid for.
    fn gain_at(&self, to: Location) -> Option<f32> {
        let funds = self.survey.it.funds();
        (1..=self.available).take_while(|&count| self.fare(to, count) <= funds).map(self.gains(to)).reduce(f32::max)
    }

    /// Where these forces could go, leaving out what is never worth a fare.
    fn destinations(&self) -> Locations {
        let it = self.survey.it;
        let others = || it.view.players.iter().filter(|player| player.faction != it.me.faction);
        let is_full = |&place: &Territory| others().filter(|other| !fighters(other, place).is_empty()).count() >= 2;
        let full: Territories = Territory::STRONGHOLDS.into_iter().filter(is_full).collect();
        let stormy = Location::under(it.view.storm.unwrap_or(0));
        let (closed, from) = (stormy | full.locations(), self.from.as_ref().map(|from| from.0));
        let tokens = it.view.expansion.as_ref();
        let barren: Territories =
            tokens.and_then(|it| it.barren).filter(|_| self.way != Way::March).into_iter().collect();
        let open = match (self.way, from) {
            (_, Some(from)) if stormy.contains(from) => Locations::NONE,
            (Way::March, Some(from)) => from.reach_with(
                tokens.and_then(|it| it.gate),
                self.survey.range,
                stormy | (closed.without(from)),
                Locations::NONE,
            ),
            (Way::Rally, _) => Location::rally_points(),
            (Way::Ride | Way::Transfer, _) => Location::everywhere(),
            _ => Territory::STRONGHOLDS.iter().map(|it| it.site()).chain(it.view.spice.iter().map(|it| it.0)).collect(),
        };
        open - closed - barren.locations() - from.into_iter().collect()
    }

    fn best_gain(&self) -> Option<f32> {
        self.destinations().iter().filter_map(|to| self.gain_at(to)).reduce(f32::max)
    }
}

/// The departures from a territory, or with `None` from wherever the way can start.
fn departures<'a>(survey: &'a Survey<'a>, way: Way, from: Option<Territory>) -> Vec<Departure<'a>> {
    if way.starts_in_reserve() {
        return vec![Departure::new(survey, way, None)];
    }
    let starts = survey.it.me.groups.iter().map(|group| group.location);
    let starts = starts.filter(|start| from.is_none_or(|from| start.territory() == from));
    starts.map(|start| Departure::new(survey, way, Some(start))).collect()
}

fn best_gain(survey: &Survey, way: Way, from: Option<Territory>) -> Option<f32> {
    departures(survey, way, from).iter().filter_map(Departure::best_gain).reduce(f32::max)
}

pub fn ship(it: &Situation) -> Option<Move> {
    let survey = Survey::new(it);
    it.gainful_option(|option| match option {
        Move::Begin(Way::Retreat) => None,
        Move::Begin(way) => Some(best_gain(&survey, way, None)? - WORTHWHILE),
        Move::Karama { card, spent_on: Use::Shipment(_) } if it.me.faction != Faction::Fremen => {
            let cheaply = Departure { half_price: true, ..Departure::new(&survey, Way::Ship, None) };
            Some(cheaply.best_gain()? - it.karama_cost(card) - WORTHWHILE)
        }
        _ => None,
    })
}

pub fn march(it: &Situation) -> Option<Move> {
    let gain = best_gain(&Survey::new(it), Way::March, None)?;
    let far = Move::Play(Play::Ornithopter { far: true });
    if it.options().contains(&far)
        && best_gain(&Survey::new(it).with_range(3), Way::March, None)? > gain.max(0.0) + HAJR / 2.0
    {
        return Some(far);
    }
    match it.options().contains(&Move::Begin(Way::March)) {
        true => (gain > WORTHWHILE).then_some(Move::Begin(Way::March)),
        false => (gain > HAJR).then_some(Move::Hajr),
    }
}

pub fn ride(it: &Situation, from: Territory) -> Option<Move> {
    (best_gain(&Survey::new(it), Way::Ride, Some(from))? > WORTHWHILE).then_some(Move::Begin(Way::Ride))
}

pub fn origin(it: &Situation, way: Way) -> Option<Move> {
    let survey = Survey::new(it);
    it.best_option(|option| if let Move::Territory(from) = option { best_gain(&survey, way, Some(from)) } else { None })
}

pub fn destination(it: &Situation, way: Way, from: Option<Territory>) -> Option<Move> {
    let survey = Survey::new(it);
    let departures = departures(&survey, way, from);
    it.best_option(|option| {
        let Move::Location(to) = option else { return None };
        let elsewhere = departures.iter().filter(|it| it.from.as_ref().is_none_or(|from| from.0 != to));
        elsewhere.filter_map(|departure| departure.gain_at(to)).reduce(f32::max)
    })
}

pub fn party(it: &Situation, way: Way, from: Option<Location>, to: Option<Location>) -> Option<Move> {
    let (survey, to) = (Survey::new(it), to?);
    let departure = Departure::new(&survey, way, from);
    let gain = departure.gains(to);
    // Elites go where there may be fighting, and not to gather spice.
    let elite = if to.territory().ground() == Ground::Stronghold { 0.01 } else { -0.01 };
    let scored = it.options().iter().filter_map(|&option| match option {
        Move::Forces(forces) => Some((option, gain(forces.count()) + elite * f32::from(forces.elite))),
        _ => None,
    });
    best(scored).map(|(option, _)| option)
}
