//! The winner's choices (9.11, 9.12, 21.5).

use serde::{Deserialize, Serialize};

use super::Side;
use crate::expansion::Point;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Cause, Decision, Faction, Factions, Forces, Happening, Leader, Location, Locations, Move, Response, Sight,
    Source,
};

const EXECUTION_REWARD: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Aftermath {
    pub winner: Faction,
    pub loser: Faction,
    /// The played cards that the winner has yet to keep or discard.
    cards: [Option<Card>; 3],
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Losses,
    Cards,
    Capture,
    /// The capture's window is above.
    Capturing,
    Execute(Leader),
}

impl Aftermath {
    pub(super) fn of_victory(winner: Side, loser: Faction) -> Self {
        Self {
            winner: winner.faction,
            loser,
            cards: [winner.plan.weapon, winner.plan.defense, None].map(|it| it.filter(|&card| winner.may_keep(card))),
            stage: Stage::Losses,
        }
    }

    pub(super) fn of_treachery(winner: Side, loser: Faction) -> Self {
        let mut played = winner.plan.cards();
        Self { winner: winner.faction, loser, cards: std::array::from_fn(|_| played.next()), stage: Stage::Cards }
    }

    fn then(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    pub fn cards(self) -> impl Iterator<Item = Card> {
        self.cards.into_iter().flatten()
    }

    fn card(self) -> Option<Card> {
        self.cards().next()
    }

    /// For a guess at who has just been captured.
    pub fn replace_captive(&mut self, captive: Leader) {
        if matches!(self.stage, Stage::Execute(_)) && captive.faction() == self.loser {
            self.stage = Stage::Execute(captive);
        }
    }

    fn captives(self, state: &State) -> impl Iterator<Item = Leader> {
        let own = state.leaders.own_for(self.loser, state.battle.location.territory());
        own.filter(|&leader| state.leaders[leader].master.is_none())
    }

    fn may_capture(self, state: &State) -> bool {
        state.is_advanced() && self.winner == Faction::Harkonnen && self.captives(state).next().is_some()
    }

    pub fn is_capturing(self, state: &State) -> bool {
        self.stage == Stage::Capturing && self.may_capture(state)
    }

    fn side(self, state: &State) -> Side {
        state.battle.sides[usize::from(state.battle.sides[1].faction == self.winner)]
    }

    fn losses(self, state: &State) -> impl Iterator<Item = Forces> {
        let side = self.side(state);
        let might = state.might(&side);
        // 27.10.
        let fewest = might.fewest(side.plan).filter(|_| state.battle.has_weapon(Card::StoneBurner));
        might.selections(side.plan).filter(move |it| fewest.is_none_or(|fewest| it.count() == fewest.count()))
    }
}

impl Procedure for Aftermath {
    fn asked(self, state: &State) -> Factions {
        let asks = match self.stage {
            Stage::Losses | Stage::Execute(_) => true,
            Stage::Cards => self.card().is_some(),
            Stage::Capture => self.may_capture(state),
            Stage::Capturing => false,
        };
        let chooser = match self.stage {
            Stage::Losses => self.side(state).fighter(),
            // 29.8.
            Stage::Cards if state.sequel.dictated => self.loser,
            _ => self.winner,
        };
        if asks { Factions::only(chooser) } else { Factions::NONE }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(match self.stage {
            Stage::Losses => Decision::Losses,
            Stage::Cards => Decision::KeepCard { card: self.card()? },
            Stage::Capture | Stage::Capturing => Decision::Capture { loser: self.loser },
            Stage::Execute(leader) => Decision::Execute { leader },
        })
    }

    fn offer(self, state: &State, _faction: Faction, options: &mut Vec<Move>) {
        match self.stage {
            Stage::Losses => options.extend(self.losses(state).map(Move::Forces)),
            _ => options.extend([Move::Pass, Move::Accept]),
        }
    }

    fn has_public_options(self) -> bool {
        true
    }

    fn answer(mut self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self.stage, choice) {
            (_, Move::Forces(left)) => {
                game.push(self.then(Stage::Cards));
                game.note_losses(faction, left);
                game.cue(Point::AfterLosses);
                game.push(Casualties { faction, left, after: None });
            }
            (Stage::Cards, _) => {
                let card = self.cards.iter_mut().find_map(Option::take);
                game.push(self);
                if let Some(card) = card.filter(|_| choice == Move::Pass) {
                    game.discard(self.winner, card);
                }
            }
            (Stage::Capture, Move::Accept) => {
                game.push(self.then(Stage::Capturing));
                game.declare(Response::Capture { loser: self.loser });
            }
            (Stage::Execute(leader), Move::Accept) => {
                game.leaders[leader].execute();
                game.announce(Happening::CaptiveExecuted { from: self.loser });
                game.gain(faction, EXECUTION_REWARD, Source::Leaders);
            }
            _ => game.free_leaderless_captives(),
        }
    }

    fn step(self, game: &mut Machine) {
        if self.stage == Stage::Cards {
            game.push(self.then(Stage::Capture));
            game.cue(Point::AfterCards);
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let fought = state.battle.combatants() == [self.winner, self.loser].into_iter().collect();
        let held = self.cards.iter().flatten().all(|card| state[self.winner].hand.contains(card));
        let captive = !matches!(self.stage, Stage::Execute(it) if state.leaders[it].captor != Some(self.winner));
        let resumes = |it: &Frame| {
            *it == super::Battles::Look.into() || matches!(it, Frame::Cue(it) if it.point == Point::AfterBattle)
        };
        let follows = below.last().is_some_and(resumes) && self.winner != self.loser;
        require(fought && held && captive && follows, "9.12", "no such battle has just been won")
    }
}

/// The winner shares out its losses among the battle's locations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Casualties {
    faction: Faction,
    left: Forces,
    after: Option<Location>,
}

impl Casualties {
    fn locations(self, state: &State) -> Locations {
        (state.battlefield() & state[self.faction].locations()).iter().filter(|&it| Some(it) > self.after).collect()
    }
}

impl Procedure for Casualties {
    fn asked(self, _state: &State) -> Factions {
        if self.left.is_empty() { Factions::NONE } else { Factions::only(self.faction) }
    }

    fn decision(self, state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::LossesAt { location: self.locations(state).first()? })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        let locations = self.locations(state);
        let Some(here) = locations.first() else { return };
        let elsewhere = state[faction].within(locations.without(here));
        let fits = |&lost: &Forces| self.left.covers(lost) && elsewhere.covers(self.left - lost);
        options.extend(state[faction].at(here).selections().filter(fits).map(Move::Forces));
    }

    fn has_public_options(self) -> bool {
        true
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        if let (Some(here), Move::Forces(lost)) = (self.locations(game).first(), choice) {
            game.kill(faction, here, lost, Cause::Battle);
            game.rouse_lone_advisors();
            game.push(Self { left: self.left - lost, after: Some(here), ..self });
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(
            state[self.faction].within(self.locations(state)).covers(self.left),
            "9.11",
            "those forces are not there",
        )
    }
}

impl Machine<'_, '_> {
    /// The aftermath's frame is on top.
    pub fn capture(&mut self) {
        let Some(Frame::Aftermath(aftermath)) = self.stack.pop() else { return };
        let candidates: Vec<Leader> = aftermath.captives(self).collect();
        let Some(&leader) = self.chance.other.roll().pick(&candidates) else { return };
        self.leaders[leader].captor = Some(aftermath.winner);
        self.announce(Happening::Captured { from: aftermath.loser });
        self.show([aftermath.winner, aftermath.loser], Sight::Captive { leader });
        self.push(aftermath.then(Stage::Execute(leader)));
    }
}
