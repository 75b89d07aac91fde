//! Turns and actions (chapter 5).

use rulebound_cardlang::{AbilityId, Change, Declaration, EventKind, Holder, Op, Procedure, Side, Stat, Topics, Verb};

use super::Inspector;
use crate::abilities::resolve::{self, Resolve};
use crate::costs::payment::{Payment, Stage};
use crate::moves::Offers;
use crate::state::Body;
use crate::turn::action::{Action, Basic};
use crate::turn::{Step, Turn};
use crate::windows::paid::PaidWindow;
use crate::{Move, Server, Slot, Window};

/// How far the turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnProgress {
    /// The rule of the step that is beginning, or else of the next.
    pub next: &'static str,
    /// That step's name, such as `"Refill"`.
    pub next_name: &'static str,
    pub has_begun: bool,
    pub action_phase_has_ended: bool,
    pub has_ended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionProgress {
    Paying,
    /// The checkpoint after its cost is due or under way.
    Paid,
    Resolving,
}

impl Inspector<'_> {
    /// `None` during set-up.
    pub fn turn_progress(self) -> Option<TurnProgress> {
        let step = self.board.frames::<Turn>().next()?.1.step;
        Some(TurnProgress {
            next: step.describe().0[self.active_side() as usize],
            next_name: step.into(),
            has_begun: step > Step::Begin,
            action_phase_has_ended: step > Step::ActionPhaseEnds,
            has_ended: step > Step::End,
        })
    }

    /// `None` if that action is not on the stack.
    pub fn action_progress(self, frame: u32) -> Option<ActionProgress> {
        let stack = self.board.stack.iter().skip_while(|it| it.id.0 != frame);
        let mut bodies = stack.map(|it| &it.body);
        let payment = match (bodies.next()?, bodies.next()) {
            (Body::Action(Action::Paying(_)), above) => above,
            (_, Some(Body::Resolve(Resolve { stage: resolve::Stage::PayingToUse, .. }))) => bodies.next(),
            _ => None,
        };
        Some(match payment {
            Some(Body::Payment(Payment { stage: Stage::Paid(_), .. })) => ActionProgress::Paid,
            Some(Body::Payment(_)) => ActionProgress::Paying,
            _ => ActionProgress::Resolving,
        })
    }

    /// How many actions have been taken this turn.
    pub fn actions_taken(self) -> usize {
        self.board.actions.len()
    }

    /// A move for each basic action that a side has, whether or not it can be taken now.
    pub fn basic_actions_of(self, side: Side) -> Vec<Move> {
        let identity = self.board.identity(side);
        let card = self.board.reference(side, identity);
        let about_cards = [Move::Install(card), Move::Play(card), Move::Advance(card), Move::TrashResource(card)];
        let others = [Move::Credit, Move::Draw, Move::Purge, Move::Run(Server::HQ), Move::RemoveTag];
        let is_own =
            |action: Basic| !self.board.may_take(side, action).is_err_and(|rule| matches!(rule.0, "5.2.6a" | "5.2.7a"));
        let all = others.into_iter().chain(about_cards);
        all.filter(|&choice| self.board.basic_action(choice, Some(identity)).is_some_and(is_own)).collect()
    }

    /// The options of the waiting decision, each with the card behind it.
    pub fn options_with_cards(self) -> Vec<(Move, Option<Slot>)> {
        let mut offers = Offers::default();
        if let Some((side, question)) = self.asked() {
            self.board.offer(side, question, &mut offers);
        }
        offers.moves.iter().copied().zip(offers.cards.iter().copied()).collect()
    }

    /// Whether an active ability changes any cost or forbids anything.
    pub fn has_price_changes_or_bans(self) -> bool {
        self.board.active.hooks.topics.intersects(Topics::PRICES | Topics::FORBIDS)
    }

    /// A player's maximum hand size or allotted clicks.
    pub fn player_figure(self, side: Side, stat: Stat) -> i32 {
        self.board.stat(self.board.identity(side), stat)
    }

    /// What abilities add to such a figure; `None` if one sets it.
    pub fn player_figure_change(self, side: Side, wanted: Stat) -> Option<i32> {
        let identity = self.board.object(self.board.identity(side));
        let lingering = self.board.modifiers.iter().filter(|it| (it.holder, it.stat) == (identity, wanted));
        let declared = self.board.declarations(wanted.into()).map(|(declaration, env)| match declaration {
            Declaration::Modify { holder, stat, change, amount }
                if *holder == Holder::Player(side) && *stat == wanted =>
            {
                match change {
                    Change::Raise => Some(self.board.number(amount, &env)),
                    Change::Lower => Some(-self.board.number(amount, &env)),
                    Change::Set => None,
                }
            }
            _ => Some(0),
        });
        declared.chain(lingering.map(|it| Some(it.amount))).sum()
    }

    /// Whether an active ability makes this change to a procedure.
    pub fn follows(self, procedure: Procedure) -> bool {
        self.board.follows(procedure)
    }

    pub fn core_damage_suffered(self) -> i32 {
        self.board.core_damage
    }

    /// The cards with an active recurring ability, and its amount.
    pub fn recurring_amounts(self) -> Vec<(Slot, i32)> {
        let amounts = self.board.declarations(Topics::RECURRING).filter_map(|(declaration, env)| {
            let Declaration::Recurring(amount) = declaration else { return None };
            Some((self.board.live(env.context.source)?, self.board.number(amount, &env)))
        });
        amounts.collect()
    }

    /// The player whose action phase the next step tries to end (5.4.3).
    pub fn about_to_end_action_phase(self) -> Option<Side> {
        let work = self.board.top::<Resolve>().filter(|work| work.stage != resolve::Stage::Waiting)?;
        match work.op(self.board.library())? {
            Op::Do(effect) if matches!(effect.verb, Verb::EndActionPhase) => Some(work.player(effect.who)),
            _ => None,
        }
    }

    /// Whether such an event has happened that no checkpoint has yet looked at (10.3.1a).
    pub fn awaits_checkpoint(self, kind: EventKind) -> bool {
        self.board.fresh.iter().any(|event| event.kind == kind)
    }

    /// The kind of the innermost paid ability window.
    pub fn paid_window_kind(self) -> Option<Window> {
        self.board.frames::<PaidWindow>().next().map(|(_, window)| window.kind)
    }

    /// The pending instances of conditional abilities.
    pub fn pending_instances(self) -> impl Iterator<Item = PendingInstance> {
        self.board.pending.iter().map(|it| PendingInstance {
            id: it.context.scope.0,
            window: it.window.0,
            controller: it.context.controller,
            ability: it.ability,
            dormant: self.board.is_dormant(it),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingInstance {
    pub id: u32,
    /// The frame of its window.
    pub window: u32,
    pub controller: Side,
    pub ability: AbilityId,
    /// It would do nothing if it were triggered now (9.6.5d).
    pub dormant: bool,
}
