//! The spice blow and its worms (4, 19.3, 19.4, 19.6, 19.8).

use serde::{Deserialize, Serialize};

use super::{Journey, Nexus};
use crate::anytime::Interlude;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Cause, Decision, Faction, Factions, Happening, Mark, Moment, Move, Phase, Response, Sight, SpiceCard,
    Territory, Way,
};

const FREMEN: Faction = Faction::Fremen;

/// One pile's blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Blow {
    pile: u8,
    /// A worm has appeared, so a Nexus is due.
    pub worm: bool,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Draw,
    SendWorm,
    Nexus,
    NextRide,
    Ride(Territory),
}

impl Blow {
    pub fn on_pile(pile: u8) -> Self {
        Self { pile, worm: false, stage: Stage::Draw }
    }

    fn then(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// That of the pile's last card.
    pub fn territory(self, state: &State) -> Option<Territory> {
        *state.last_blows.get(usize::from(self.pile))?
    }

    fn draw(self, game: &mut Machine) {
        game.refill_spice_deck();
        let Some(card) = game.spice_deck.pop() else { return };
        game.spice_discards.push(card);
        game.spice_card_seen = false;
        let pile = usize::from(self.pile);
        if let SpiceCard::Territory(territory) = card {
            game.last_blows[pile] = Some(territory);
            game.blow_spice(territory);
            game.push(self.then(Stage::Nexus));
            if Card::Harvester.is_used_by(game.seated) {
                let waiting = game.seated;
                game.push(Interlude { moment: Moment::Blow, waiting });
            } else if game.turn > 1 && game.has_advanced(FREMEN) && !game[FREMEN].power_used {
                game.push(Interlude { moment: Moment::Blow, waiting: Factions::only(FREMEN) });
            }
            return;
        }
        self.meet_worm(game);
    }

    fn meet_worm(self, game: &mut Machine) {
        game.announce(Happening::WormCard { set_aside: game.turn == 1 });
        if game.turn == 1 {
            game.push(self);
        } else if !self.worm {
            game.push(Self { worm: true, ..self });
            if let Some(territory) = self.territory(game) {
                game.push(Worm::in_territory(territory));
            }
        } else {
            let stage = if game.has_advanced(FREMEN) { Stage::SendWorm } else { Stage::Draw };
            game.push(self.then(stage));
        }
    }
}

impl Procedure for Blow {
    fn asked(self, _state: &State) -> Factions {
        if matches!(self.stage, Stage::SendWorm | Stage::Ride(_)) { Factions::only(FREMEN) } else { Factions::NONE }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(if let Stage::Ride(territory) = self.stage { Decision::Ride { territory } } else { Decision::SendWorm })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        match self.stage {
            Stage::Ride(territory) if Journey::ride(faction, territory).is_possible(state) => {
                options.push(Move::Begin(Way::Ride));
            }
            Stage::Ride(_) => {}
            _ => options.extend(Territory::sand().map(Move::Territory)),
        }
    }

    fn has_public_options(self) -> bool {
        true
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        if let Stage::Ride(territory) = self.stage {
            game.push(self.then(Stage::NextRide));
            if choice != Move::Pass {
                game.push(Journey::ride(faction, territory));
            }
            return;
        }
        game.push(self.then(Stage::Draw));
        if let Move::Territory(territory) = choice {
            game.push(Worm::in_territory(territory));
            game.declare(Response::WormPlacement { territory });
        }
    }

    fn step(self, game: &mut Machine) {
        match self.stage {
            Stage::Draw => self.draw(game),
            Stage::Nexus if self.worm => {
                game.push(self.then(Stage::NextRide));
                game.announce(Happening::Nexus);
                let waiting = game.seated;
                game.push(Nexus { waiting, joined: Factions::NONE });
            }
            _ => {
                if let Some(territory) = game.rides.remove_first(|_| true) {
                    game.push(self.then(Stage::Ride(territory)));
                }
            }
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(
            state.phase == Phase::SpiceBlow && self.pile <= state.is_advanced().into(),
            "4.6",
            "no such blow is due",
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Worm {
    pub territory: Territory,
    pub next: Hunt,
    pub spared: Factions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hunt {
    Surface,
    SpareAlly,
    Fremen,
    Devour,
}

impl Worm {
    pub fn in_territory(territory: Territory) -> Self {
        Self { territory, next: Hunt::Surface, spared: Factions::NONE }
    }

    /// The Fremen's ally, if it is in the worm's way.
    pub fn threatened_ally(self, state: &State) -> Option<Faction> {
        state[FREMEN].ally.filter(|&ally| state[ally].present().contains(self.territory))
    }
}

impl Procedure for Worm {
    fn asked(self, _state: &State) -> Factions {
        if self.next == Hunt::SpareAlly { Factions::only(FREMEN) } else { Factions::NONE }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::SpareAlly { territory: self.territory })
    }

    fn offer(self, _state: &State, _faction: Faction, options: &mut Vec<Move>) {
        options.extend([Move::Pass, Move::Accept]);
    }

    fn answer(self, game: &mut Machine, _faction: Faction, choice: Move) {
        game.push(Self { next: Hunt::Fremen, ..self });
        if choice == Move::Accept {
            game.declare(Response::WormAllyProtection { territory: self.territory });
        }
    }

    fn step(self, game: &mut Machine) {
        let territory = self.territory;
        match self.next {
            Hunt::Surface | Hunt::SpareAlly => {
                game.announce(Happening::WormStrikes { territory });
                let next = if self.threatened_ally(game).is_some() { Hunt::SpareAlly } else { Hunt::Fremen };
                game.push(Self { next, ..self });
            }
            Hunt::Fremen => {
                game.push(Self { next: Hunt::Devour, ..self });
                if game[FREMEN].present().contains(territory) {
                    game.declare(Response::WormSurvival { territory });
                }
            }
            Hunt::Devour => {
                game.clear_spice(territory.locations());
                game.wipe_out(game.seated - self.spared, territory.locations(), Cause::Worm);
                if self.spared.contains(FREMEN) {
                    game.rides.push(territory);
                }
            }
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let in_blow = below.iter().any(|frame| matches!(frame, Frame::Blow(blow) if blow.worm));
        let in_sand = self.territory.ground() == crate::Ground::Sand;
        require(in_blow && in_sand && state.turn > 1, "4.3", "no such worm is due")
    }
}

impl Machine<'_, '_> {
    pub(super) fn begin_first_blow(&mut self) {
        if self.marked(Mark::Thumper) { Blow::on_pile(0).meet_worm(self) } else { self.push(Blow::on_pile(0)) }
    }

    /// 4.5.
    fn refill_spice_deck(&mut self) {
        if self.spice_deck.is_empty() {
            let state = &mut **self;
            std::mem::swap(&mut state.spice_deck, &mut state.spice_discards);
            state.chance.spice.roll().shuffle(&mut state.spice_deck);
            self.announce(Happening::SpiceShuffled);
        }
    }

    pub fn blow_spice(&mut self, territory: Territory) {
        let Some((location, amount)) = territory.blow() else { return };
        let in_storm = self.stormy().contains(location);
        if !in_storm {
            self.issued += i32::from(amount);
            match self.spice.iter_mut().find(|pile| pile.0 == location) {
                Some(pile) => pile.1 += amount,
                None => self.spice.push((location, amount)),
            }
        }
        self.announce(Happening::Blow { location, amount, in_storm });
    }

    /// 4.2.
    pub(super) fn return_first_worms(&mut self) {
        if self.turn == 1 && self.spice_discards.contains(&SpiceCard::ShaiHulud) {
            let state = &mut **self;
            while let Some(worm) = state.spice_discards.remove_first(|&card| card == SpiceCard::ShaiHulud) {
                state.spice_deck.push(worm);
            }
            state.chance.spice.roll().shuffle(&mut state.spice_deck);
            self.announce(Happening::SpiceShuffled);
        }
    }

    /// 16.2.
    pub fn look_at_spice_deck(&mut self) {
        self.refill_spice_deck();
        if let Some(&card) = self.spice_deck.last() {
            self.spice_card_seen = true;
            self.show([Faction::Atreides], Sight::SpiceCard { card });
        }
    }

    /// 19.12.
    pub fn call_worm(&mut self, territory: Territory) {
        for frame in self.stack.iter_mut() {
            if let Frame::Blow(blow) = frame {
                blow.worm = true;
            }
        }
        self.push(Worm::in_territory(territory));
    }
}
