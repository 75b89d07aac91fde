//! The wait between declaring an ability and its effect (14.9).

use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Faction, Factions, Happening, Move, Response, Use};

/// Everyone but the owner is asked, whatever they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Window {
    pub response: Response,
    /// Those who have not passed.
    pub waiting: Factions,
}

impl Procedure for Window {
    fn asked(self, _state: &State) -> Factions {
        self.waiting
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::Respond { owner: self.response.owner(), response: self.response })
    }

    #[inline]
    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        options.push(Move::Pass);
        state.offer_karama(faction, Use::Cancel, options);
        state.offer_truthtrance(faction, options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, _choice: Move) {
        game.push(Self { waiting: self.waiting.without(faction), ..self });
    }

    fn step(self, game: &mut Machine) {
        game.allow(self.response);
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let others = state.seated.without(self.response.owner());
        require((self.waiting - others).is_empty(), "14.9", "the window waits for a player who has no say in it")?;
        state.opportunity(self.response, below).map(drop)
    }
}

impl Machine<'_, '_> {
    /// Opens a window. The frame that the ability belongs to is on top, ready for what follows either branch.
    pub fn declare(&mut self, response: Response) {
        let owner = response.owner();
        self.announce(Happening::Declared { owner, response });
        let waiting = self.seated.without(owner);
        self.push(Window { response, waiting });
    }
}
