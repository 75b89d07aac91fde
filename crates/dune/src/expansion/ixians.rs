//! The Ixians (22): their look at the lots, Cyborgs for Suboids, and the Hidden Mobile Stronghold.

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::only_if;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Decision, Faction, Factions, Forces, Ground, Group, Happening, Location, Locations, Mark, Move, Occasion,
    Response, Sight, Source, Territory, Way,
};

const IXIANS: Faction = Faction::Ixians;
const GARRISON: Forces = Forces::new(3, 3);
pub(crate) const VOYAGE_RANGE: u8 = 3;
const SPICE_PER_FORCE: u16 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct IxianPieces {
    /// Where the stronghold points, once it has been placed.
    pub gate: Option<Location>,
    /// The cards that they are choosing among, sorted.
    pub draft: List<Card, 8>,
    /// The card that their ally has just won and may replace.
    pub won: Option<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ixians {
    FirstCard,
    Point,
    Bury,
    /// `passed` are the locations that have given up their spice.
    Voyage {
        left: u8,
        passed: [Option<Location>; 3],
    },
}

fn is_open_ground(location: Location) -> bool {
    location.territory().ground() != Ground::Stronghold
}

impl Procedure for Ixians {
    fn asked(self, state: &State) -> Factions {
        let asks = match self {
            Self::FirstCard | Self::Bury => !state.ixians.draft.is_empty(),
            Self::Point => state.ixians.gate.is_none(),
            Self::Voyage { left, .. } => left > 0,
        };
        only_if(asks, IXIANS)
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::FirstCard => Decision::FirstCard,
            Self::Point => Decision::PointStronghold,
            Self::Bury => Decision::Bury,
            Self::Voyage { left, .. } => Decision::Voyage { left },
        })
    }

    fn offer(self, state: &State, _faction: Faction, options: &mut Vec<Move>) {
        let drafted = state.designs().filter(|card| state.ixians.draft.contains(card));
        match self {
            Self::FirstCard => options.extend(drafted.map(Move::Card)),
            Self::Bury => {
                options.extend(drafted.flat_map(|card| [true, false].map(|on_top| Move::Bury { card, on_top })))
            }
            Self::Point => {
                options.extend(Location::everywhere().iter().filter(|&it| is_open_ground(it)).map(Move::Location))
            }
            Self::Voyage { left, .. } => {
                let Some(gate) = state.ixians.gate else { return };
                options.extend(is_open_ground(gate).then_some(Move::Pass));
                let next = gate.reach(1, state.stormy(), Locations::NONE).without(gate);
                // No two strongholds touch, so one step is enough to leave one.
                options.extend(next.iter().filter(|&it| left > 1 || is_open_ground(it)).map(Move::Location));
            }
        }
    }

    fn answer(self, game: &mut Machine, _faction: Faction, choice: Move) {
        match (self, choice) {
            (_, Move::Card(card)) => {
                let rest = game.end_draft(card);
                game[IXIANS].receive(card);
                game.deck.extend(rest);
                game.seated.without(IXIANS).iter().for_each(|faction| game.draw(faction));
            }
            (_, Move::Bury { card, on_top }) => {
                let rest = game.end_draft(card);
                let place = if on_top { game.deck.len() } else { 0 };
                game.deck.insert(place, card);
                game.deck.extend(rest);
                game.announce(Happening::Buried { on_top });
            }
            (Self::Voyage { left, mut passed }, Move::Location(location)) => {
                passed.rotate_right(1);
                passed[0] = game.ixians.gate;
                game.point_stronghold(location);
                if !passed.contains(&Some(location)) {
                    game.gather();
                }
                game.push(Self::Voyage { left: left - 1, passed });
            }
            (_, Move::Location(location)) => game.point_stronghold(location),
            _ => {}
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let sound = !matches!(self, Self::Voyage { left, .. } if left > VOYAGE_RANGE || !state.may_sail());
        require(sound && state.seated.contains(IXIANS), "22.7", "the Ixians have no such choice")
    }
}

impl State {
    /// Only they ship straight into the stronghold (22.6).
    #[inline]
    pub fn own_landing(&self, faction: Faction, way: Way) -> Locations {
        let is_open = faction == IXIANS && way.is_shipment() && self.ixians.gate.is_some();
        if is_open { Territory::MOBILE_STRONGHOLD.locations() } else { Locations::NONE }
    }

    pub fn may_sail(&self) -> bool {
        let is_manned = self[IXIANS].occupied().contains(Territory::MOBILE_STRONGHOLD);
        is_manned && self.ixians.gate.is_some_and(|gate| !self.stormy().contains(gate))
    }

    pub fn may_voyage(&self) -> bool {
        self.turn > 1 && self.may_sail()
    }

    pub(super) fn ixian_responses(&self, occasion: Occasion) -> Vec<Response> {
        let (response, applies) = match occasion {
            Occasion::Voyage => (Response::MobileStronghold, self.may_voyage()),
            Occasion::Lots => (Response::IxAuction, self.lots_due() > 0),
            Occasion::Lot => (Response::IxTechnology, self.is_advanced() && !self.marked(Mark::TechnologyUsed)),
            Occasion::Won { buyer } => {
                (Response::IxAllyCard, self.are_allied(buyer, IXIANS) && self.ixians.won.is_some())
            }
            _ => {
                let most = self
                    .sequel
                    .cyborgs
                    .min(self[IXIANS].within(self.battlefield()).ordinary)
                    .min(self[IXIANS].tanks.elite);
                return (1..=most).map(|count| Response::IxSubstitution { count }).collect();
            }
        };
        applies.then_some(response).into_iter().collect()
    }
}

impl Machine<'_, '_> {
    pub(super) fn man_stronghold(&mut self) {
        self.place(IXIANS, Territory::MOBILE_STRONGHOLD.site(), GARRISON);
    }

    fn draft(&mut self, count: usize, then: Ixians) {
        for _ in 0..count {
            let card = self.top_card();
            self.ixians.draft.extend(card);
        }
        self.ixians.draft.sort_unstable();
        self.ixians.draft.clone().into_iter().for_each(|card| self.show([IXIANS], Sight::Drafted { card }));
        self.push(then);
    }

    /// The cards that were not chosen, shuffled.
    fn end_draft(&mut self, chosen: Card) -> List<Card, 8> {
        let mut rest = std::mem::take(&mut self.ixians.draft);
        rest.remove_first(|&it| it == chosen);
        self.chance.treachery.roll().shuffle(&mut rest);
        rest
    }

    /// 22.1.
    pub(super) fn draft_first_cards(&mut self) {
        self.draft(self.seated.len(), Ixians::FirstCard);
    }

    /// 22.2. What they leave goes on top of the deck, from which the lots are then dealt.
    pub fn draft_lots(&mut self) {
        self.draft(self.lots_due() + 1, Ixians::Bury);
    }

    /// 22.9.
    pub(super) fn swap_lot(&mut self, card: Card) {
        let Some(lot) = self.auction.lots.first_mut().map(|lot| std::mem::replace(lot, card)) else { return };
        self[IXIANS].give_up(card);
        self[IXIANS].receive(lot);
        self.announce(Happening::LotSwapped);
        self.show([IXIANS], Sight::Drawn { card: lot });
    }

    /// 22.10. The sale's frame is on top.
    #[inline]
    pub fn offer_replacement(&mut self, buyer: Faction, card: Card) {
        if self.are_allied(buyer, IXIANS) {
            self.ixians.won = Some(card);
            self.offer(Occasion::Won { buyer });
        }
    }

    pub fn replace_won_card(&mut self) {
        if let (Some(faction), Some(card)) = (self[IXIANS].ally, self.ixians.won.take()) {
            self.announce(Happening::CardExposed { faction });
            self.discard(faction, card);
            self.draw(faction);
        }
    }

    /// 22.5.
    pub fn substitute(&mut self, count: u8) {
        for Group { location, forces: suboids } in self[IXIANS].spread(self.battlefield(), Forces::new(count, 0)) {
            let (player, cyborgs) = (&mut self[IXIANS], Forces::new(0, suboids.ordinary));
            player.add(location, cyborgs);
            player.take(location, suboids);
            player.tanks = player.tanks + suboids - cyborgs;
        }
        self.announce(Happening::Substituted { count });
    }

    /// 22.7, 22.11.
    pub fn set_sail(&mut self, range: u8) {
        self.gather();
        self.push(Ixians::Voyage { left: range, passed: [None; 3] });
    }

    fn point_stronghold(&mut self, location: Location) {
        self.ixians.gate = Some(location);
        self.announce(Happening::StrongholdMoved { location });
    }

    fn gather(&mut self) {
        let crew = self[IXIANS].at(Territory::MOBILE_STRONGHOLD.site()).count();
        let taken = self.ixians.gate.map_or(0, |gate| self.lift_spice(gate, SPICE_PER_FORCE * u16::from(crew)));
        self.take_in(IXIANS, taken, Source::Collection);
    }
}
