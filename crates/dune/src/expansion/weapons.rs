//! The expansions' battle cards, where they call for more than a comparison (24.6, 27.7, 27.10, 30.2, 30.3).

use serde::{Deserialize, Serialize};

use super::{offer_consent, only_if};
use crate::battle::Side;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Commander, Decision, Element, Faction, Factions, Forces, Happening, Move, Plan};

const REINFORCEMENTS_LOST: u8 = 3;

/// A choice after the plans are revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LateChoice {
    /// Anyone who could add the Portable Snooper is asked, whatever they hold.
    Defense(Faction),
    Weapon(Faction),
}

impl LateChoice {
    fn faction(self) -> Faction {
        let (Self::Defense(faction) | Self::Weapon(faction)) = self;
        faction
    }
}

fn may_add_snooper(side: &Side) -> bool {
    let added = Plan { defense: Some(Card::PortableSnooper), ..Plan::default() };
    let is_open =
        side.plan.leader != Commander::Nobody && side.plan.defense.is_none() && side.told != Some(Element::Defense);
    is_open && side.voice.is_none_or(|order| order.play || !added.plays(order.class))
}

impl Procedure for LateChoice {
    fn asked(self, state: &State) -> Factions {
        let asks = |side: &Side| match self {
            Self::Defense(_) => Card::PortableSnooper.is_used_by(state.seated) && may_add_snooper(side),
            Self::Weapon(_) => side.must_aim(),
        };
        only_if(state.battle.side(self.faction()).is_some_and(asks), self.faction())
    }

    fn decision(self, state: &State, faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Defense(_) => Decision::LateDefense,
            Self::Weapon(_) => Decision::UseWeapon { card: state.battle.side(faction)?.plan.weapon? },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        offer_consent(matches!(self, Self::Weapon(_)) || state.has_free(faction, Card::PortableSnooper), options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        let used = choice == Move::Accept;
        let card = match self {
            Self::Defense(_) if used => {
                game.battle.change(faction, |side| side.plan.defense = Some(Card::PortableSnooper));
                Some(Card::PortableSnooper)
            }
            Self::Defense(_) => None,
            Self::Weapon(_) => {
                game.battle.change(faction, |side| side.lethal = Some(used));
                game.battle.side(faction).and_then(|side| side.plan.weapon)
            }
        };
        card.into_iter().for_each(|card| game.announce(Happening::WeaponChosen { faction, card, used }));
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(state.battle.open && state.battle.revealed, "9.3", "the plans are not revealed")
    }
}

impl State {
    /// Forces that a No-Field in the battle will turn out to be are not there to spare.
    #[inline]
    pub fn can_reinforce(&self, faction: Faction, reserve: Forces) -> bool {
        let masked = if self.fights_masked(faction) { self.richese.no_field.unwrap_or(0) } else { 0 };
        reserve.count().saturating_sub(masked) >= REINFORCEMENTS_LOST
    }
}

impl Machine<'_, '_> {
    pub(super) fn ask_late_choices(&mut self) {
        let [aggressor, defender] = self.battle.sides.map(|side| side.faction);
        for choice in [LateChoice::Weapon, LateChoice::Defense] {
            self.push(choice(defender));
            self.push(choice(aggressor));
        }
    }

    pub(super) fn lose_reinforcements(&mut self, side: &Side) {
        if side.plan.holds(Card::Reinforcements) {
            let (faction, player) = (side.faction, &mut self[side.faction]);
            let forces = player.reserve.selections().find(|it| it.count() == REINFORCEMENTS_LOST).unwrap_or_default();
            player.reserve -= forces;
            player.tanks += forces;
            self.announce(Happening::ReservesKilled { faction, forces });
        }
    }

    pub(super) fn withdraw_undialled(&mut self, side: &Side) {
        if side.plan.holds(Card::HarassAndWithdraw) {
            let might = self.might(side);
            self.withdraw(
                side.fighter(),
                self.battlefield(),
                might.forces - might.fewest(side.plan).unwrap_or_default(),
            );
        }
    }
}
