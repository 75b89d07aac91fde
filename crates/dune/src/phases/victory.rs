//! The ways to win (11, 17.1).

use serde::{Deserialize, Serialize};

use crate::machine::Machine;
use crate::state::{LAST_TURN, State};
use crate::{Faction, Factions, Happening, Territory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ending {
    pub winners: Factions,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    #[strum(serialize = "strongholds")]
    Strongholds,
    #[strum(serialize = "prediction")]
    Prediction,
    #[strum(serialize = "the Fremen's special victory")]
    FremenSpecial,
    #[strum(serialize = "the Guild's special victory")]
    GuildSpecial,
    #[strum(serialize = "the Fremen's default victory")]
    FremenDefault,
    #[strum(serialize = "most strongholds")]
    MostStrongholds,
    #[strum(serialize = "the move limit")]
    MoveLimit,
}

impl Ending {
    pub fn unfinished() -> Self {
        Self { winners: Factions::NONE, reason: Reason::MoveLimit }
    }

    pub fn is_finished(self) -> bool {
        self.reason != Reason::MoveLimit
    }
}

impl State {
    /// The strongholds that a faction and its ally hold with no enemy in them.
    pub fn strongholds_held(&self, faction: Faction) -> usize {
        let side = self.side_of(faction);
        let occupants = self.strongholds().iter().map(|stronghold| self.occupants(stronghold));
        occupants.filter(|&occupants| !occupants.is_empty() && (occupants - side).is_empty()).count()
    }

    pub fn strongholds_to_win(&self, faction: Faction) -> usize {
        if self[faction].ally.is_some() || self.seated.len() == 2 { 4 } else { 3 }
    }

    pub(super) fn victory(&self) -> Option<Ending> {
        let has_won =
            |&it: &Faction| self.strongholds_held(it) >= self.strongholds_to_win(it) || self.shares_enough(it);
        let qualified = self.seated.iter().filter(has_won);
        let Some(first) = self.first_of(qualified.collect()) else {
            return (self.turn >= LAST_TURN).then(|| self.last_turn_victory());
        };
        let winners = self.side_of(first);
        Some(match self.prediction.is_some_and(|it| it.turn == self.turn && winners.contains(it.faction)) {
            true => Ending { winners: Factions::only(Faction::BeneGesserit), reason: Reason::Prediction },
            false => Ending { winners, reason: Reason::Strongholds },
        })
    }

    /// 11.4, 11.5.
    fn last_turn_victory(&self) -> Ending {
        use Faction::{Atreides, Emperor, Fremen, Guild, Harkonnen, Richese};
        let in_sietches = self.occupants(Territory::SIETCH_TABR) | self.occupants(Territory::HABBANYA_SIETCH);
        let at_tueks =
            self.occupants(Territory::TUEKS_SIETCH) & [Atreides, Emperor, Harkonnen, Richese].into_iter().collect();
        let claims = [
            (
                Fremen,
                ((in_sietches.without(Fremen) - self.cohabitant(Fremen).into_iter().collect()) | at_tueks).is_empty(),
                Reason::FremenSpecial,
            ),
            (Guild, true, Reason::GuildSpecial),
            (Fremen, true, Reason::FremenDefault),
        ];
        if let Some((faction, _, reason)) = claims.into_iter().find(|it| self.seated.contains(it.0) && it.1) {
            return Ending { winners: self.side_of(faction), reason };
        }
        let count = |it: Faction| (self.strongholds() & self[it].occupied()).len();
        let most = self.seated.iter().map(count).max();
        Ending {
            winners: self.seated.iter().filter(|&it| Some(count(it)) == most).collect(),
            reason: Reason::MostStrongholds,
        }
    }
}

impl Machine<'_, '_> {
    pub fn end(&mut self, ending: Ending) {
        self.stack.clear();
        self.spent.clear();
        self.promises.clear();
        self.battle.open = false;
        self.ending = Some(ending);
        self.announce(Happening::GameOver { winners: ending.winners, reason: ending.reason.into() });
    }
}
