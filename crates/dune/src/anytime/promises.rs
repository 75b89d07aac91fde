//! Holding players to their word (15.5 to 15.8).
//!
//! Whether a promise can be kept is arithmetic on a player's [`Means`]. No move is tried on a copy of the game, so the
//! engine has no mode in which costs leave no frame, and nothing that a move or a save could switch on.

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::MOST_GHOLA_FORCES;
use crate::frame::Frame;
use crate::karama::Bound;
use crate::machine::Machine;
use crate::phases::fare;
use crate::state::{Hand, State};
use crate::{
    Card, Claim, Faction, Forces, Happening, Leader, Location, Move, Plan, Response, Revival, Territory, Use, Way,
};

/// An answer to a Truthtrance about what is yet to happen, which binds the faction that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Promise {
    pub faction: Faction,
    pub claim: Claim,
    /// Whether the claim is to come true.
    pub yes: bool,
}

impl Promise {
    fn is_about_shipping(self) -> bool {
        matches!(self.claim, Claim::Ships { .. })
    }

    fn allows_shipment(self, shipped: Option<(Territory, u8)>) -> bool {
        let Claim::Ships { territory, at_least } = self.claim else { return true };
        self.yes == shipped.is_some_and(|(to, count)| to == territory && count >= at_least)
    }

    /// Judges one half of a plan: its dial and spice, or else its leader and cards.
    pub(crate) fn allows_plan(self, plan: Plan, strength: bool) -> bool {
        let about_strength = matches!(self.claim, Claim::DialsAtLeast(_) | Claim::SupportsAtLeast(_));
        about_strength != strength || self.claim.truth_of(plan).is_none_or(|truth| truth == self.yes)
    }
}

/// What a player owes, and what they can count on to pay it (15.6).
#[derive(Clone, Debug)]
pub(crate) struct Means {
    pub promises: List<Promise, 3>,
    pub spice: u16,
    pub hand: Hand,
    pub reserve: Forces,
    pub revived_leader: Option<Leader>,
    karama_rate: bool,
    guild_rate: bool,
}

impl Means {
    pub fn spend(&mut self, card: Card) {
        self.hand.remove_first(|&held| held == card);
    }

    pub fn use_ghola(&mut self, revival: Revival) {
        self.spend(Card::TleilaxuGhola);
        match revival {
            Revival::Forces(forces) => self.reserve += forces,
            Revival::Leader(leader) => self.revived_leader = Some(leader),
            Revival::KwisatzHaderach => {}
        }
    }

    /// Counts the effect of the player's own Karama. No other ability gives a player anything before its window closes,
    /// so no other cancellation changes their means.
    pub fn expect(&mut self, actor: Faction, spent_on: Use, bound: Bound) {
        self.karama_rate |= spent_on == Use::Shipment(actor);
        self.guild_rate &= !matches!(bound, Bound::Window(it) if it.response == Response::GuildRate { shipper: actor });
    }
}

/// How a promised shipment can be made.
struct Preparation {
    reclaim: bool,
    ghola: Option<Forces>,
    karama: Option<Card>,
    to: Location,
    forces: Forces,
}

impl State {
    pub fn way_from_reserve(faction: Faction) -> Way {
        if faction.sheet().off_planet { Way::Ship } else { Way::Rally }
    }

    fn promises_of(&self, faction: Faction) -> impl Iterator<Item = Promise> {
        self.promises.iter().copied().filter(move |promise| promise.faction == faction)
    }

    #[inline]
    pub fn has_promised(&self, faction: Faction) -> bool {
        self.promises_of(faction).next().is_some()
    }

    #[inline]
    pub fn shipment_keeps_word(&self, faction: Faction, shipped: Option<(Territory, u8)>) -> bool {
        self.promises_of(faction).all(|promise| promise.allows_shipment(shipped))
    }

    pub fn means(&self, faction: Faction) -> Means {
        let player = &self[faction];
        let mut means = Means {
            promises: self.promises_of(faction).collect(),
            spice: player.spice,
            hand: player.hand.clone(),
            reserve: player.reserve,
            revived_leader: None,
            karama_rate: self.has_karama_rate(faction, Way::Ship),
            guild_rate: self.has_guild_rate(faction),
        };
        // What the player has set going counts as done.
        for receipt in self.receipts().filter(|receipt| receipt.actor == faction) {
            means.expect(faction, receipt.spent_on, receipt.bound);
        }
        for frame in &self.stack {
            match frame {
                Frame::Window(window) if window.response.owner() == faction => match window.response {
                    Response::EmperorGift { amount } => means.spice = means.spice.saturating_sub(amount),
                    Response::Advisor { .. } => means.reserve -= Forces::new(1, 0),
                    _ => {}
                },
                _ => {}
            }
        }
        means
    }

    /// Whether the player could still keep their promises, and any part that Prescience fixed, after `act` (15.7).
    #[inline]
    pub fn keeps_word(&self, faction: Faction, act: impl FnOnce(&mut Means)) -> bool {
        let is_bound = self.has_promised(faction) || self.battle.side(faction).is_some_and(|side| side.told.is_some());
        !is_bound || {
            let mut means = self.means(faction);
            act(&mut means);
            self.can_keep(faction, &means)
        }
    }

    pub(super) fn can_keep(&self, faction: Faction, means: &Means) -> bool {
        let must_ship = means.promises.iter().any(|promise| !promise.allows_shipment(None));
        let Some(side) = self.battle.side(faction) else {
            return !must_ship || self.prepare_shipment(faction, means).is_some();
        };
        let planner = self.planner(side, means);
        planner.has_a_plan()
            || planner.revivable_leaders().any(|leader| {
                let mut means = means.clone();
                means.use_ghola(Revival::Leader(leader));
                self.planner(side, &means).has_a_plan()
            })
    }

    /// The smallest shipment that keeps the promises, with the least that it needs.
    fn prepare_shipment(&self, faction: Faction, means: &Means) -> Option<Preparation> {
        let territory = means.promises.iter().find_map(|promise| match promise.claim {
            Claim::Ships { territory, .. } if promise.yes => Some(territory),
            _ => None,
        })?;
        let keeps =
            |&count: &u8| means.promises.iter().all(|promise| promise.allows_shipment(Some((territory, count))));
        let count = (1..=Faction::FORCES).find(keeps).filter(|_| self.shipping.may_yet_ship(faction))?;
        let way = Self::way_from_reserve(faction);
        let to = (self.landing_places(faction, way) & territory.locations()).first()?;

        let missing = count.saturating_sub(means.reserve.count());
        let ghola = match missing {
            0 => None,
            _ if !means.hand.contains(&Card::TleilaxuGhola) => return None,
            _ => Some(self.revivable_forces(faction, MOST_GHOLA_FORCES).find(|it| it.count() == missing)?),
        };
        let forces = (means.reserve + ghola.unwrap_or_default()).selections().find(|it| it.count() == count)?;

        let price = |karama: bool| match way {
            Way::Ship => fare(territory, count, karama || means.karama_rate || means.guild_rate),
            _ => 0,
        };
        let (funds, pledge) = (means.spice + self.pledged_to(faction), self[faction].pledge);
        let karama = match price(false) <= funds + pledge {
            true => None,
            false => Some(self.karamas_in(faction, &means.hand).last().filter(|_| price(true) <= funds + pledge)?),
        };
        Some(Preparation { reclaim: price(karama.is_some()) > funds, ghola, karama, to, forces })
    }

    pub fn way_to_ship(&self, faction: Faction) -> Option<Vec<Move>> {
        let Preparation { reclaim, ghola, karama, to, forces } =
            self.prepare_shipment(faction, &self.means(faction))?;
        let preparations = [
            reclaim.then_some(Move::Pledge(0)),
            ghola.map(|forces| Move::Ghola(Revival::Forces(forces))),
            karama.map(|card| Move::Karama { card, spent_on: Use::Shipment(faction) }),
        ];
        let shipment = [Move::Begin(Self::way_from_reserve(faction)), Move::Location(to), Move::Forces(forces)];
        Some(preparations.into_iter().flatten().chain(shipment).collect())
    }

    pub fn promises_can_be_kept(&self) -> bool {
        let is_due = |promise: &Promise| match promise.is_about_shipping() {
            true => self.shipping.may_yet_ship(promise.faction),
            false => self.battle.side(promise.faction).is_some() && promise.claim.truth_of(Plan::default()).is_some(),
        };
        self.promises.iter().all(is_due) && self.seated.iter().all(|faction| self.keeps_word(faction, |_| {}))
    }
}

impl Machine<'_, '_> {
    /// Lets go of each promise that cannot be kept together with the earlier ones (15.8).
    #[inline]
    pub fn release_promises(&mut self) {
        if self.promises.is_empty() {
            return;
        }
        for promise in std::mem::take(&mut self.promises) {
            self.promises.push(promise);
            if !self.keeps_word(promise.faction, |_| {}) {
                self.promises.pop();
                self.announce(Happening::PromiseReleased { promise });
            }
        }
    }

    pub fn settle_shipment_promises(&mut self, faction: Faction, shipped: Option<(Territory, u8)>) {
        while let Some(promise) = self.promises.remove_first(|promise| promise.faction == faction) {
            let kept = promise.allows_shipment(shipped);
            self.announce(if kept {
                Happening::PromiseKept { promise }
            } else {
                Happening::PromiseReleased { promise }
            });
        }
    }

    pub fn settle_battle_promises(&mut self) {
        for promise in std::mem::take(&mut self.promises) {
            self.announce(Happening::PromiseKept { promise });
        }
    }
}
