//! Every piece that any game can have, in the order of its codes.

use std::collections::BTreeSet;

use rulebound_dune::{Card, Faction, Leader, Location, Territory};
use strum::VariantArray;

pub(super) fn factions() -> impl Iterator<Item = Faction> {
    Leader::all().map(Leader::faction).collect::<BTreeSet<_>>().into_iter()
}

pub(super) fn locations() -> impl Iterator<Item = Location> {
    Territory::all().flat_map(|territory| territory.locations().iter())
}

/// Each with its name in JSON.
pub(super) fn cards() -> impl Iterator<Item = (String, Card)> {
    Card::VARIANTS.iter().map(|&card| (crate::json(&card).replace('"', ""), card))
}
