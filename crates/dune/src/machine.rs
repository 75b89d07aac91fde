//! A game while it changes: the small effects that the rules are made of, each told to the observer.

use std::ops::{Deref, DerefMut};

use rulebound_core::Watching;

use crate::frame::Procedure;
use crate::phases::Ending;
use crate::state::State;
use crate::{
    Card, Cause, Dune, Fact, Faction, Factions, Forces, Group, Happening, Leader, Location, Locations, Move, Purpose,
    Sight, Source, Territory,
};

/// No real game comes near it. It ends one in which players go on for ever.
const MOST_MOVES: u32 = 200_000;

pub(crate) struct Machine<'a, 'o> {
    pub game: &'a mut Dune,
    pub observer: Watching<'o, Dune>,
}

impl Deref for Machine<'_, '_> {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        &self.game.state
    }
}

impl DerefMut for Machine<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut State {
        &mut self.game.state
    }
}

impl Machine<'_, '_> {
    pub fn step(&mut self) {
        if let Some(frame) = self.stack.pop() {
            frame.step(self);
        }
        self.release_promises();
    }

    pub fn answer(&mut self, faction: Faction, choice: Move) {
        self.moves = self.moves.saturating_add(1);
        self[faction].repledged = matches!(choice, Move::Pledge(_));
        if !self.interrupt(faction, choice)
            && let Some(frame) = self.stack.pop()
        {
            frame.answer(self, faction, choice);
        }
        self.release_promises();
        if self.moves >= MOST_MOVES {
            self.end(Ending::unfinished());
        }
    }

    #[inline]
    fn emit(&mut self, audience: Option<Factions>, happening: Happening) {
        if let Some(observer) = &mut self.observer {
            observer.observe(self.game, &Fact { audience, happening });
        }
    }

    #[inline]
    pub fn announce(&mut self, happening: Happening) {
        self.emit(None, happening);
    }

    #[inline]
    pub fn show(&mut self, audience: impl IntoIterator<Item = Faction>, sight: Sight) {
        self.emit(Some(audience.into_iter().collect()), Happening::Seen { sight });
    }

    /// From the bank, with nothing said.
    pub fn credit(&mut self, faction: Faction, amount: u16) {
        self[faction].spice = self[faction].spice.saturating_add(amount);
        self.issued += i32::from(amount);
    }

    pub fn gain(&mut self, faction: Faction, amount: u16, source: Source) {
        if amount > 0 {
            self.credit(faction, amount);
            self.announce(Happening::Gained { faction, amount, source });
        }
    }

    /// To the bank. An ally's pledge goes first where it may be used (12.3, 12.4, 25.9). Returns the ally's share.
    pub fn pay(&mut self, faction: Faction, amount: u16, purpose: Purpose) -> u16 {
        let mut share = 0;
        let is_backed = matches!(purpose, Purpose::Lot | Purpose::Shipment)
            || purpose == Purpose::Support && self.battle.side(faction).is_some_and(|side| side.aided);
        if let Some(ally) = self[faction].ally.filter(|_| is_backed) {
            share = self[ally].pledge.min(amount);
            self[ally].pledge -= share;
        }
        self[faction].spice = self[faction].spice.saturating_sub(amount - share);
        self.issued -= i32::from(amount);
        if amount > 0 {
            self.announce(Happening::Paid { faction, amount, purpose });
        }
        share
    }

    /// Sends the spice in an area to the bank.
    pub fn clear_spice(&mut self, area: Locations) {
        while let Some((location, amount)) = self.spice.remove_first(|pile| area.contains(pile.0)) {
            self.issued -= i32::from(amount);
            self.announce(Happening::SpiceLost { location, amount });
        }
    }

    /// 1.8.
    pub fn top_card(&mut self) -> Option<Card> {
        if self.deck.is_empty() && !self.discards.is_empty() {
            let state = &mut **self;
            std::mem::swap(&mut state.deck, &mut state.discards);
            state.chance.treachery.roll().shuffle(&mut state.deck);
            state.richese.forget_discards();
            self.announce(Happening::TreacheryShuffled);
        }
        self.deck.pop()
    }

    pub fn draw(&mut self, faction: Faction) {
        if let Some(card) = self.top_card() {
            self[faction].receive(card);
            self.announce(Happening::Drew { faction });
            self.show([faction], Sight::Drawn { card });
        }
    }

    pub fn discard(&mut self, faction: Faction, card: Card) {
        self.lay_down(faction, card);
        self.announce(Happening::Discarded { faction, card });
    }

    /// From the hand to the discards, with nothing said.
    pub fn lay_down(&mut self, faction: Faction, card: Card) {
        self[faction].give_up(card);
        self.discards.push(card);
        self.note_discard(faction, card);
    }

    /// From the board to reserve, other than by a shipment.
    pub fn withdraw(&mut self, faction: Faction, area: Locations, forces: Forces) {
        for Group { location, forces } in self[faction].spread(area, forces) {
            self[faction].take(location, forces);
            self[faction].reserve += forces;
            self.announce(Happening::Withdrew { faction, location, forces });
        }
        self.rouse_lone_advisors();
    }

    /// 12.1. Each leaves any other alliance.
    pub fn ally(&mut self, faction: Faction, ally: Faction) {
        for (one, other) in [(faction, ally), (ally, faction)] {
            self.leave_alliance(one);
            self[one].ally = Some(other);
        }
        self.announce(Happening::Allied { faction, ally });
        self.trim_hands();
    }

    pub fn leave_alliance(&mut self, faction: Faction) {
        let Some(ally) = self[faction].ally else { return };
        for one in [faction, ally] {
            self[one].take_back_pledge();
            self[one].ally = None;
        }
        self.announce(Happening::AllianceLeft { faction, ally });
    }

    /// From reserve, other than by a shipment.
    pub fn place(&mut self, faction: Faction, location: Location, forces: Forces) {
        self[faction].reserve -= forces;
        self[faction].add(location, forces);
        self.announce(Happening::Placed { faction, location, forces });
    }

    pub fn kill(&mut self, faction: Faction, location: Location, forces: Forces, cause: Cause) {
        if forces.is_empty() {
            return;
        }
        self[faction].take(location, forces);
        self[faction].tanks += forces;
        self.announce(Happening::Killed { faction, location, forces, cause });
        if matches!(cause, Cause::Battle | Cause::Explosion) {
            self.count_battle_losses(faction, forces);
        }
    }

    /// Kills all the forces that `victims` have in an area.
    pub fn wipe_out(&mut self, victims: Factions, area: Locations, cause: Cause) {
        self.reveal_no_field_in(victims, area);
        for faction in victims.iter() {
            for location in (self[faction].locations() & area).iter() {
                self.kill(faction, location, self[faction].at(location), cause);
            }
        }
        self.rouse_lone_advisors();
    }

    pub fn flip(&mut self, territory: Territory, advisors: bool) {
        let sisters = &mut self[Faction::BeneGesserit];
        if advisors {
            sisters.advisors.insert(territory);
        } else {
            sisters.advisors.remove(territory);
            sisters.this_turn.new_advisors.remove(territory);
        }
        self.announce(Happening::Flipped { territory, advisors });
    }

    /// 17.7. It is called whenever forces have left a territory.
    pub fn rouse_lone_advisors(&mut self) {
        for territory in self[Faction::BeneGesserit].advisors.iter() {
            if self.present_in(territory).len() == 1 {
                self.flip(territory, false);
            }
        }
    }

    pub fn kill_leader(&mut self, leader: Leader) {
        let fate = &mut self.leaders[leader];
        (fate.dead, fate.captor, fate.fought) = (true, None, None);
        fate.deaths += 1;
        self.announce(Happening::LeaderKilled { leader });
        self.release_duke(leader);
    }
}
