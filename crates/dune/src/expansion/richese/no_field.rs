//! No-Field tokens (26.6, 26.7). One on the board is the Richese's only elite force, so it moves and counts as one.

use super::RICHESE;
use crate::machine::Machine;
use crate::state::State;
use crate::{Faction, Factions, Forces, Happening, Location, Locations, Mark, Move, Phase};

const VALUES: [u8; 3] = [0, 3, 5];
const MARKER: Forces = Forces::new(0, 1);

impl State {
    /// The tokens that can be used next. One on the board is among them, since it was chosen from them.
    pub fn no_fields(&self) -> impl Iterator<Item = u8> + use<> {
        let last = self.richese.last_no_field;
        VALUES.into_iter().filter(move |&value| Some(value) != last)
    }

    /// A promise about a shipment could not be judged of a hidden one.
    #[inline]
    pub fn may_use_no_field(&self, faction: Faction) -> bool {
        let has_tokens = faction == RICHESE || self.are_allied(faction, RICHESE) && faction.sheet().off_planet;
        has_tokens
            && self.richese.no_field.is_none()
            && !self.marked(Mark::NoFieldBarred)
            && !self.has_promised(faction)
    }

    pub fn no_field_marker(&self, faction: Faction) -> Forces {
        if faction == RICHESE && self.richese.no_field.is_some() { MARKER } else { Forces::NONE }
    }

    pub fn no_field_location(&self) -> Option<Location> {
        self[RICHESE].groups().iter().find(|group| group.forces.elite > 0).map(|group| group.location)
    }

    #[inline]
    pub fn fights_masked(&self, faction: Faction) -> bool {
        faction == RICHESE && self.no_field_location().is_some_and(|it| self.battlefield().contains(it))
    }

    /// Some forces, with any No-Field among them as what it would become. Only the Richese know this.
    #[inline]
    pub fn unmasked(&self, faction: Faction, forces: Forces) -> Forces {
        self.with_no_field_as(self.richese.no_field, faction, forces)
    }

    /// The same, as the most that others must reckon with.
    pub fn most_possible(&self, faction: Faction, forces: Forces) -> Forces {
        self.with_no_field_as(VALUES.last().copied(), faction, forces)
    }

    #[inline]
    fn with_no_field_as(&self, value: Option<u8>, faction: Faction, forces: Forces) -> Forces {
        match value.filter(|_| faction == RICHESE && forces.elite > 0) {
            Some(value) => forces - MARKER + Forces::new(value.min(self[RICHESE].reserve.ordinary), 0),
            None => forces,
        }
    }

    pub fn offer_reveal(&self, options: &mut Vec<Move>) {
        let Some(value) = self.richese.no_field.filter(|_| self.phase != Phase::Battle) else { return };
        if self.keeps_word(RICHESE, |means| means.reserve -= Forces::new(value, 0)) {
            options.push(Move::RevealNoField);
        }
    }
}

impl Machine<'_, '_> {
    /// Puts the Richese's marker in reserve, ready to ship, and returns it. An ally's token is shown instead.
    pub fn take_no_field(&mut self, faction: Faction, value: u8) -> Option<Forces> {
        if faction != RICHESE {
            self.show_no_field(faction, value);
            return None;
        }
        self.richese.no_field = Some(value);
        self[RICHESE].reserve += MARKER;
        Some(MARKER)
    }

    fn show_no_field(&mut self, faction: Faction, value: u8) {
        self.richese.last_no_field = Some(value);
        self.announce(Happening::NoFieldRevealed { faction, value });
    }

    pub fn reveal_no_field(&mut self) {
        let forces = self.unmasked(RICHESE, MARKER);
        let Some((location, value)) = self.no_field_location().zip(self.richese.no_field.take()) else { return };
        self.show_no_field(RICHESE, value);
        self.place(RICHESE, location, forces);
        self[RICHESE].take(location, MARKER);
        self.rouse_lone_advisors();
    }

    #[inline]
    pub fn reveal_no_field_in(&mut self, among: Factions, area: Locations) {
        if among.contains(RICHESE) && self.no_field_location().is_some_and(|location| area.contains(location)) {
            self.reveal_no_field();
        }
    }

    pub fn unmask_for_battle(&mut self) {
        self.reveal_no_field_in(self.battle.combatants(), self.battlefield());
    }
}
