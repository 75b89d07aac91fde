//! What a battle leaves for the expansions to deal with (9.12).

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::Point;
use crate::battle::{Resolution, Side};
use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Faction, Forces, Leader};

/// It is empty except between a battle's result and the end of its aftermath.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sequel {
    pub winner: Option<Faction>,
    pub treachery: bool,
    /// The played cards that are still in hand.
    pub played: List<(Faction, Card), 6>,
    /// The Cyborgs that the winner has lost.
    pub cyborgs: u8,
    /// The loser's cards wait for 29.6.
    pub retention: bool,
    /// The Moritani choose which cards the winner keeps.
    pub dictated: bool,
    /// How many cards the Auditor may see.
    pub audit: u8,
    /// CHOAM's part of the support. It would show how much CHOAM had paid for its ally.
    pub income: u16,
}

impl Sequel {
    pub fn played_by(&self, faction: Faction) -> impl Iterator<Item = Card> {
        self.played.iter().filter(move |it| it.0 == faction).map(|it| it.1)
    }
}

impl State {
    /// The winning and the losing side of the battle that has just been fought.
    pub fn victor_and_vanquished(&self) -> Option<(&Side, &Side)> {
        let won = self.battle.sides.iter().position(|side| Some(side.faction) == self.sequel.winner)?;
        Some((&self.battle.sides[won], &self.battle.sides[1 - won]))
    }
}

impl Machine<'_, '_> {
    /// Before anything is lost.
    pub fn open_sequel(&mut self, resolution: Resolution) {
        if !self.has_expansion() {
            return;
        }
        self.cue(Point::AfterBattle);
        let sides = self.battle.sides;
        let (won, dies, betrayed) = match resolution {
            Resolution::TwoTraitors => (None, [true; 2], [true; 2]),
            Resolution::Treachery { won } => (Some(won), [false; 2], [won != 0, won != 1]),
            Resolution::Explosion => (None, [true; 2], [false; 2]),
            Resolution::Compared { won, dies, .. } => (Some(won), dies, [false; 2]),
        };
        let treachery = betrayed.contains(&true);
        let auditor =
            (0..2).find(|&place| sides[place].plan.leader.leader() == Some(Leader::AUDITOR) && !betrayed[place]);
        self.sequel = Sequel {
            winner: won.map(|won| sides[won].faction),
            treachery,
            played: sides.iter().flat_map(|side| side.plan.cards().map(|card| (side.faction, card))).collect(),
            retention: won.is_some_and(|won| self.are_allied(sides[1 - won].faction, Faction::Moritani)),
            audit: auditor.map_or(0, |place| if dies[place] { 1 } else { 2 }),
            ..Sequel::default()
        };
        for (side, betrayed) in sides.iter().zip(betrayed) {
            if betrayed || !treachery {
                self.lose_reinforcements(side);
            }
            if matches!(resolution, Resolution::Compared { .. }) {
                self.withdraw_undialled(side);
            }
            self.moritani.has_called |= side.faction == Faction::Moritani && side.call == Some(true);
        }
    }

    #[inline]
    pub fn note_losses(&mut self, faction: Faction, lost: Forces) {
        if faction == Faction::Ixians {
            self.sequel.cyborgs = lost.elite;
        }
    }

    pub(super) fn close_sequel(&mut self) {
        self.sequel = Sequel::default();
        self[Faction::Choam].take_back_pledge();
    }
}
