//! Pauses in which players who have no decision of their own can act.

use serde::{Deserialize, Serialize};

use crate::battle::Fight;
use crate::expansion::Point;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::phases::Bidding;
use crate::state::State;
use crate::{Decision, Faction, Factions, Move, Use};

/// A pause in which players may do what can be done at any time. It displays in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Moment {
    #[strum(serialize = "before the storm moves")]
    Storm,
    #[strum(serialize = "after the spice blow")]
    Blow,
    #[strum(serialize = "before the first lot")]
    Bidding,
    #[strum(serialize = "before the shipment")]
    Shipment,
    #[strum(serialize = "before the battle plans")]
    Battle,
    #[strum(serialize = "as the phase opens")]
    Opening,
    #[strum(serialize = "as the battle opens")]
    Prelude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Interlude {
    pub moment: Moment,
    pub waiting: Factions,
}

impl Procedure for Interlude {
    fn asked(self, _state: &State) -> Factions {
        self.waiting
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Interlude { moment: self.moment })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        match (self.moment, state.shipping.active()) {
            (Moment::Storm, _) => state.offer_storm_cards(faction, options),
            (Moment::Shipment, Some(active)) => state.offer_karama(faction, Use::Shipment(active), options),
            _ => {}
        }
        state.offer_any_time(faction, options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        // Either storm card changes what the others would do, so all are asked again.
        let mut waiting = game.seated;
        match choice {
            Move::WeatherControl(distance) => game.control_weather(faction, distance),
            Move::FamilyAtomics => game.use_atomics(faction),
            _ => waiting = self.waiting.without(faction),
        }
        game.push(Self { waiting, ..self });
    }

    fn step(self, game: &mut Machine) {
        game.cue(Point::AfterPause(self.moment));
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let timely = matches!(
            (self.moment, below.last()),
            (Moment::Storm, Some(Frame::Storm(_)))
                | (Moment::Blow, Some(Frame::Blow(_)))
                | (Moment::Bidding, Some(Frame::Bidding(Bidding::NextLot)))
                | (Moment::Shipment, Some(Frame::Activity(_)))
                | (Moment::Battle, Some(Frame::Fight(Fight::Plans)))
                | (Moment::Opening | Moment::Prelude, Some(Frame::Cue(_)))
        );
        require(timely && (self.waiting - state.seated).is_empty(), "13.10", "there is no such pause here")
    }
}
