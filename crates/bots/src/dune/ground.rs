//! What it is worth to have forces in a place.

use rulebound_dune::{Class, Faction, Ground, Location, Locations, Move, PlayerView, Territory};

use super::situation::{FORCE, Situation, best_leader, fighters, within};

const STRONGHOLD: f32 = 13.0;
/// The extra for Arrakeen and Carthag.
const ORNITHOPTERS: f32 = 3.0;
/// The extra for the stronghold that wins the game, or that stops an enemy from winning it.
const DECISIVE: f32 = 25.0;
/// The extra for a stronghold of an enemy who is one short of winning.
const THREATENING: f32 = 4.0;
/// A stronghold has its full worth with this many forces, and `OUTPOST` of it with none to spare.
const GARRISON: f32 = 7.0;
const OUTPOST: f32 = 0.5;
/// For each force that is one move, or two, from a stronghold worth taking.
const POISED: [f32; 2] = [0.35, 0.15];
/// For each force in a stronghold, beyond what it adds to the garrison.
const QUARTERED: f32 = 0.2;
const WORM_RISK: f32 = 0.15;
/// The lead in strength that wins about six battles in seven.
const CLEAR_LEAD: f32 = 3.0;
const LONGEST_STORM: u8 = 6;
/// Free advisors go to the Polar Sink only while the reserve is larger than this.
const KEPT_RESERVE: u8 = 10;

/// What all the places have in common at one decision.
pub struct Survey<'a> {
    pub it: &'a Situation<'a>,
    /// How many territories its forces can march.
    pub range: u8,
    has_ornithopters: bool,
    /// The locations one move, and two, from a stronghold that this side does not hold.
    approaches: [Locations; 2],
}

/// One location, ready to be priced for any number of forces.
pub struct Site {
    /// What holding it is worth as a stronghold, without `DECISIVE` for this side's own victory.
    prize: f32,
    /// How many strongholds besides this one the side still needs.
    short: usize,
    spice: f32,
    spice_worth: f32,
    /// The spice that one force collects.
    rate: f32,
    enemy: f32,
    /// This side's lead in leaders and cards.
    edge: f32,
    needs_spice: bool,
    /// What each force there gains or risks, whatever else happens.
    each: f32,
}

impl<'a> Survey<'a> {
    pub fn new(it: &'a Situation<'a>) -> Self {
        let has_ornithopters = is_city_held(it.me);
        let flies = it.view.expansion.as_ref().is_some_and(|it| it.flies_far);
        let range = if has_ornithopters || flies {
            3
        } else {
            1 + u8::from(matches!(it.me.faction, Faction::Fremen | Faction::Ixians))
        };
        let is_ours = |place| [Some(it.me), it.ally()].into_iter().flatten().any(|it| !fighters(it, place).is_empty());
        let approaches = [range, 2 * range].map(|range| {
            let targets = Territory::STRONGHOLDS.into_iter().filter(|&place| !is_ours(place));
            targets.fold(Locations::NONE, |all, it| all | it.site().reach(range, Locations::NONE, Locations::NONE))
        });
        Self { it, range, has_ornithopters, approaches }
    }

    pub fn with_range(self, range: u8) -> Self {
        Self { range, ..self }
    }

    /// The location as it is, where forces that join advisors become advisors.
    pub fn site(&self, location: Location) -> Site {
        let site = self.battleground(location);
        match self.it.me.advisors.contains(location.territory()) {
            true => Site { prize: 0.0, spice: 0.0, enemy: 0.0, each: site.each.min(0.0) + POISED[0], ..site },
            false => site,
        }
    }

    /// The location as it would be for fighters.
    fn battleground(&self, location: Location) -> Site {
        let (it, territory) = (self.it, location.territory());
        let is_sink = territory.ground() == Ground::Sink;
        let foes = || it.enemies().filter(move |enemy| !is_sink && !fighters(enemy, territory).is_empty());
        let strength = |enemy: &PlayerView| {
            let forces = fighters(enemy, territory);
            f32::from(forces.count() + forces.elite) * if needs_spice(it, enemy) { 0.8 } else { 1.0 }
        };
        let arms = |enemy: &PlayerView| f32::from(best_leader(enemy, None)) * 0.6 + enemy.cards.min(4) as f32 * 0.6;
        let armed = it.holds(Class::ProjectileWeapon) || it.holds(Class::PoisonWeapon);
        let guarded = it.holds(Class::ProjectileDefense) || it.holds(Class::PoisonDefense);
        let own_arms = f32::from(best_leader(it.me, None)) * 0.6 + 2.0 * f32::from(armed) + f32::from(guarded);

        let [held, needed] = it.me.strongholds;
        let is_held = foes().next().is_none() && !fighters(it.me, territory).is_empty();
        let mut site = Site {
            prize: 0.0,
            short: (needed + usize::from(is_held)).saturating_sub(held + 1),
            spice: it.view.spice.iter().filter(|pile| pile.0 == location).map(|pile| f32::from(pile.1)).sum(),
            spice_worth: it.spice_worth() + 0.2,
            rate: if self.has_ornithopters { 3.0 } else { 2.0 },
            enemy: foes().map(strength).sum(),
            edge: own_arms - foes().map(arms).fold(0.0, f32::max),
            needs_spice: needs_spice(it, it.me),
            each: -FORCE * self.peril(location),
        };
        if !is_sink && !it.cohabits() && it.ally().is_some_and(|ally| !fighters(ally, territory).is_empty()) {
            // Forces that end their turn with the ally's are lost.
            return Site { spice: 0.0, enemy: 0.0, each: -2.0 * FORCE, ..site };
        }
        if territory.ground() == Ground::Stronghold {
            let urgency = |enemy: &PlayerView| match enemy.strongholds[1].saturating_sub(enemy.strongholds[0]) {
                0 => DECISIVE,
                1 => THREATENING,
                _ => 0.0,
            };
            let is_city = matches!(territory, Territory::ARRAKEEN | Territory::CARTHAG);
            site.prize = STRONGHOLD + ORNITHOPTERS * f32::from(is_city) + foes().map(urgency).fold(0.0, f32::max);
            site.each += QUARTERED;
        } else if let Some(moves) = self.approaches.iter().position(|area| area.contains(location)) {
            site.each += POISED[moves];
        }
        site
    }

    /// The share of the forces in a location that the storm or a worm can be expected to take before they next move.
    fn peril(&self, location: Location) -> f32 {
        let (view, territory) = (self.it.view, location.territory());
        let Some(storm) = view.storm.filter(|_| !territory.is_sheltered(view.wall_stands)) else { return 0.0 };
        let ahead = (location.sector() + Location::SECTORS - storm) % Location::SECTORS;
        let chance = match view.storm_distance {
            Some(distance) => f32::from(ahead <= distance),
            None => (f32::from((LONGEST_STORM + 1).saturating_sub(ahead)) / f32::from(LONGEST_STORM)).min(1.0),
        };
        match self.it.me.faction {
            Faction::Fremen if self.it.is_advanced() => 0.7 * chance,
            Faction::Fremen => chance,
            _ => chance + WORM_RISK * f32::from(view.last_blows.contains(&Some(territory))),
        }
    }
}

impl Site {
    /// Whether the side would lose a stronghold by leaving it empty.
    pub fn is_held_stronghold(&self) -> bool {
        self.prize > 0.0 && self.enemy == 0.0
    }

    /// The worth of having `count` forces here and `spice` to support them. With `swapped`, another stronghold is
    /// given up to come here.
    pub fn worth(&self, count: u8, spice: u16, swapped: bool) -> f32 {
        if count == 0 {
            return 0.0;
        }
        let (forces, chance) = (f32::from(count), self.chance(count, spice));
        let spent = (0.6 * self.enemy).min(forces);
        let left = forces - spent;
        let decisive = DECISIVE * f32::from(self.prize > 0.0 && self.short == 0 && !swapped);
        let stronghold = (self.prize + decisive) * (OUTPOST + (1.0 - OUTPOST) * (left / GARRISON).min(1.0));
        let harvest = self.spice.min(self.rate * left) * self.spice_worth;
        chance * (stronghold + harvest - 0.5 * FORCE * spent) - (1.0 - chance) * FORCE * forces + self.each * forces
    }

    /// The chance of being left in possession.
    fn chance(&self, count: u8, spice: u16) -> f32 {
        if self.enemy == 0.0 {
            return 1.0;
        }
        let supported = if self.needs_spice { spice.min(count.into()) } else { count.into() };
        let lead = ((f32::from(count) + f32::from(supported)) / 2.0 + self.edge - self.enemy) / CLEAR_LEAD;
        // A square root, unlike an exponential, is the same on every platform.
        0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
    }
}

fn needs_spice(it: &Situation, player: &PlayerView) -> bool {
    it.is_advanced() && player.faction != Faction::Fremen
}

fn is_city_held(player: &PlayerView) -> bool {
    [Territory::ARRAKEEN, Territory::CARTHAG].into_iter().any(|city| !fighters(player, city).is_empty())
}

/// What winning a battle in a territory is worth, apart from the forces that it saves.
pub fn stake(it: &Situation, territory: Territory) -> f32 {
    let survey = Survey::new(it);
    let worth = |site: Site| site.prize + DECISIVE * f32::from(site.prize > 0.0 && site.short == 0) + site.spice / 2.0;
    territory.locations().iter().map(|location| worth(survey.battleground(location))).sum()
}

/// Whether the Bene Gesserit in a territory do better as fighters than as advisors.
pub fn is_worth_a_fight(it: &Situation, territory: Territory) -> bool {
    let (site, count) = (Survey::new(it).battleground(territory.site()), within(it.me, territory.locations()).count());
    site.chance(count, it.secrets.spice) > 0.45 && site.worth(count, it.secrets.spice, false) > 0.0
}

pub fn muster(it: &Situation) -> Option<Move> {
    it.options().iter().copied().find(|&option| matches!(option, Move::Territory(place) if is_worth_a_fight(it, place)))
}

pub fn send_advisor(it: &Situation) -> Option<Move> {
    it.best_option(|option| match option {
        Move::Location(place) if place.territory().ground() == Ground::Stronghold => Some(1.0),
        Move::Location(place) if place.territory().ground() == Ground::Sink => {
            (it.me.reserve.count() > KEPT_RESERVE).then_some(0.0)
        }
        _ => None,
    })
}
