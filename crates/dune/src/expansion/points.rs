//! The points at which the base game lets the expansions act, and what each faction does there, in order.

use serde::{Deserialize, Serialize};

use crate::Faction::{Choam, Ecaz, Ixians, Moritani, Richese, Tleilaxu};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Faction, Moment, Occasion, Phase, Territory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Point {
    /// These three are in the set-up: before traitors are dealt, after the fixed forces are placed, and after the rest.
    Seated,
    Garrisons,
    Deployed,
    /// Before the storm's distance is known.
    TurnStart,
    PhaseStart(Phase),
    PhaseEnd(Phase),
    AfterPause(Moment),
    /// Before the Atreides look at it.
    Lot,
    Entry {
        entrant: Faction,
        territory: Territory,
    },
    BattleStart,
    Revealed,
    AfterLosses,
    AfterCards,
    AfterBattle,
}

/// It is run if its faction plays, or always if it names none.
type Hook = (Option<Faction>, fn(&mut Machine, Point));

const MARKET: Hook = (Some(Choam), |game, _| game.offer(Occasion::Market));

impl Point {
    fn hooks(self) -> &'static [Hook] {
        match self {
            Self::Seated => &[(Some(Ecaz), |game, _| game.show_loyal_leader())],
            Self::Garrisons => &[
                (Some(Ixians), |game, _| game.man_stronghold()),
                (Some(Ecaz), |game, _| game.push(super::Ecaz::Garrison)),
            ],
            Self::Deployed => &[
                (Some(Tleilaxu), |game, _| game.draw_dancers()),
                (Some(Ecaz), |game, _| game.draw_ambassadors()),
                (Some(Moritani), |game, _| game.push(super::Moritani::Garrison)),
                (Some(Ixians), |game, _| game.draft_first_cards()),
            ],
            Self::TurnStart => &[(Some(Ixians), |game, _| game.offer(Occasion::Voyage))],
            Self::PhaseStart(Phase::Charity) => &[(Some(Choam), |game, _| game.invoke(Occasion::Charity))],
            Self::PhaseStart(Phase::Bidding) => &[
                (Some(Richese), |game, _| game.offer(Occasion::BlackMarket)),
                (Some(Richese), |game, _| game.offer(Occasion::Cache)),
                (Some(Ixians), |game, _| game.invoke(Occasion::Lots)),
            ],
            Self::PhaseStart(_) => &[],
            Self::PhaseEnd(Phase::Storm) => &[(Some(Ixians), |game, _| game.push(super::Ixians::Point)), MARKET],
            Self::PhaseEnd(Phase::Bidding) => &[(Some(Richese), |game, _| game.hold_cache_auction(false)), MARKET],
            Self::PhaseEnd(Phase::Revival) => &[(Some(Ecaz), |game, _| game.offer(Occasion::Ambassadors)), MARKET],
            Self::PhaseEnd(Phase::Shipment) => &[(Some(Moritani), |game, _| game.invoke(Occasion::Duke)), MARKET],
            Self::PhaseEnd(Phase::MentatPause) => &[
                (Some(Choam), |game, _| game.turn_inflation()),
                (Some(Moritani), |game, _| game.settle_extortion()),
                (Some(Tleilaxu), |game, _| game.offer(Occasion::Dancers)),
                (Some(Choam), |game, _| game.offer(Occasion::Mentat)),
                (Some(Moritani), |game, _| game.replace_shown_traitors()),
                (Some(Moritani), |game, _| game.offer(Occasion::Terror)),
                (None, |game, _| game.end_duke_loan()),
                MARKET,
            ],
            Self::PhaseEnd(_) => &[MARKET],
            Self::AfterPause(Moment::Storm) => &[
                (Some(Richese), |game, _| game.richese.fresh.clear()),
                (Some(Choam), |game, _| game.offer(Occasion::Storm)),
            ],
            Self::AfterPause(Moment::Bidding) => &[
                (Some(Richese), |game, _| game.richese.fresh.clear()),
                (Some(Richese), |game, _| game.hold_cache_auction(true)),
            ],
            Self::AfterPause(Moment::Opening | Moment::Battle) => {
                &[(Some(Richese), |game, _| game.richese.fresh.clear())]
            }
            Self::AfterPause(_) => &[],
            Self::Lot => &[(Some(Ixians), |game, _| game.offer(Occasion::Lot))],
            Self::Entry { .. } => &[
                (Some(Ecaz), |game, point| game.meet_ambassador(point)),
                (Some(Moritani), |game, point| game.meet_terror(point)),
            ],
            Self::BattleStart => &[
                (Some(Ecaz), |game, _| game.join_battle()),
                (Some(Richese), |game, _| game.pause_before_battle()),
                (Some(Choam), |game, _| game.offer(Occasion::Aid)),
            ],
            Self::Revealed => &[
                (Some(Richese), |game, _| game.unmask_for_battle()),
                (None, |game, _| game.ask_late_choices()),
                (Some(Ecaz), |game, _| game.push(super::Ecaz::LeaderGap)),
            ],
            Self::AfterLosses => &[
                (Some(Ixians), |game, _| game.offer(Occasion::Losses)),
                (Some(Moritani), |game, _| game.push(super::Moritani::Revenge)),
            ],
            Self::AfterCards => &[
                (Some(Moritani), |game, _| game.offer(Occasion::Retention)),
                (Some(Moritani), |game, _| game.settle_retention(None)),
                (Some(Choam), |game, _| game.invoke(Occasion::Support)),
            ],
            Self::AfterBattle => &[
                (Some(Choam), |game, _| game.invoke(Occasion::Audit)),
                (Some(Tleilaxu), |game, _| game.push(super::Tleilaxu::Unmask)),
                (None, |game, _| game.close_sequel()),
            ],
        }
    }

    /// What the base game does next, where that has no frame of its own.
    #[inline]
    fn resume(self, game: &mut Machine) {
        match self {
            Self::TurnStart => game.raise_storm(),
            Self::Lot => game.declare_look_at_lot(),
            _ => {}
        }
    }
}

/// Runs the hooks of a point one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cue {
    pub point: Point,
    next: u8,
}

impl Procedure for Cue {
    fn step(self, game: &mut Machine) {
        let mut hooks = (self.next..).zip(self.point.hooks().iter().skip(self.next.into()));
        match hooks.find(|(_, hook)| hook.0.is_none_or(|faction| game.seated.contains(faction))) {
            Some((place, hook)) => {
                game.push(Self { next: place + 1, ..self });
                hook.1(game, self.point);
            }
            None => self.point.resume(game),
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let timely = match self.point {
            Point::Seated | Point::Garrisons | Point::Deployed => state.phase == Phase::Setup,
            Point::TurnStart => state.phase == Phase::Storm,
            Point::PhaseStart(phase) | Point::PhaseEnd(phase) => state.phase == phase,
            Point::AfterPause(_) => true,
            Point::Lot => matches!(below.last(), Some(Frame::Bidding(_))),
            Point::Entry { entrant, .. } => {
                state.seated.contains(entrant) && matches!(below.last(), Some(Frame::Arrival(_)))
            }
            Point::BattleStart | Point::Revealed => matches!(below.last(), Some(Frame::Fight(_))),
            Point::AfterLosses | Point::AfterCards | Point::AfterBattle => {
                state.phase == Phase::Battle && !state.battle.open
            }
        };
        let staged = usize::from(self.next) <= self.point.hooks().len();
        require(timely && staged && state.has_expansion(), "1.2", "the game is not at that point")
    }
}

impl Machine<'_, '_> {
    #[inline]
    pub fn cue(&mut self, point: Point) {
        if self.has_expansion() { self.push(Cue { point, next: 0 }) } else { point.resume(self) }
    }
}
