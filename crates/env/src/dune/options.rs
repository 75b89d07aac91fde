//! An option of Dune as numbers.

use std::cell::RefCell;

use rulebound_dune::{Ground, Move, PlayerView};
use rustc_hash::FxHashMap;

use super::columns::Circumstances;
use super::terms::Named;
use super::view::Sight;
use crate::layout::{Row, number};

thread_local! {
    /// Reading a move's JSON costs more than playing it, and there are only some thousands of moves.
    static NAMED: RefCell<FxHashMap<Move, Named>> = RefCell::default();
}

pub(super) fn append(choice: Move, price: u16, sight: &Sight, options: &mut Vec<i16>) {
    let named = NAMED.with_borrow_mut(|known| *known.entry(choice).or_insert_with(|| Named::by(&choice)));
    sight.terms(named).append_to(options);
    circumstances(named, price, sight).append_to(options);
}

fn circumstances(named: Named, price: u16, sight: &Sight) -> Circumstances {
    let leader_strength = named.leader.map_or(0, |leader| number(leader.strength()));
    let row = Circumstances { price: number(price), leader_strength, ..Circumstances::default() };
    let Some(territory) = named.territory else { return row };
    let locations = territory.locations();
    let forces = |player: &&PlayerView| -> u32 {
        let there = player.groups.iter().filter(|group| locations.contains(group.location));
        there.map(|group| u32::from(group.forces.count())).sum()
    };
    let spice = sight.view.spice.iter().filter(|(location, _)| locations.contains(*location));
    Circumstances {
        stronghold: number(territory.ground() == Ground::Stronghold),
        spice_there: number(spice.map(|&(_, amount)| u32::from(amount)).sum::<u32>()),
        own_forces_there: sight.players.first().map(forces).map_or(0, number),
        other_forces_there: number(sight.players.iter().skip(1).map(forces).sum::<u32>()),
        ..row
    }
}
