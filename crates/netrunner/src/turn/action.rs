//! Taking an action (5.2).

use rulebound_cardlang::{AbilityId, EventKind, Op, Side, Token, Verb};
use serde::{Deserialize, Serialize};

use super::Turn;
use crate::costs::bill::{Order, Purpose, Terms};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::Move;
use crate::state::{Board, Body, Object, Server, Slot};

/// 5.2.6, 5.2.7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[strum_discriminants(name(BasicKind), derive(Serialize, Deserialize))]
pub(crate) enum Basic {
    Credit,
    Draw,
    Install(Object),
    Play(Object),
    Advance(Object),
    TrashResource(Object),
    Purge,
    Run(Server),
    RemoveTag,
}

impl Basic {
    /// Its clicks and credits.
    pub fn price(self) -> (i32, i32) {
        match self {
            Self::Advance(_) => (1, 1),
            Self::TrashResource(_) | Self::RemoveTag => (1, 2),
            Self::Purge => (3, 0),
            _ => (1, 0),
        }
    }

    pub fn order(self, side: Side) -> Order {
        Order::new(side, Purpose::Action(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Action {
    /// Its cost is being paid.
    Paying(Basic),
    Imminent(Basic),
    /// All that is left is for the frames above to return.
    Resolving,
}

/// What makes two actions the same (5.2.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Taken {
    Basic(BasicKind),
    Ability(Object, AbilityId),
}

impl Board {
    /// The clicks spent on an action this turn, over all the times that it was taken.
    pub fn clicks_spent_on(&self, action: Taken) -> i32 {
        self.actions.iter().chain(&self.extra_clicks).filter(|&&taken| taken == action).count() as i32
            - i32::from(self.discounted == Some(action))
    }

    /// The basic action that a move stands for.
    #[inline]
    pub fn basic_action(&self, choice: Move, card: Option<Slot>) -> Option<Basic> {
        let card = card.map(|slot| self.object(slot));
        Some(match choice {
            Move::Credit => Basic::Credit,
            Move::Draw => Basic::Draw,
            Move::Install(_) => Basic::Install(card?),
            Move::Play(_) => Basic::Play(card?),
            Move::Advance(_) => Basic::Advance(card?),
            Move::TrashResource(_) => Basic::TrashResource(card?),
            Move::Purge => Basic::Purge,
            Move::Run(server) => Basic::Run(server),
            Move::RemoveTag => Basic::RemoveTag,
            _ => return None,
        })
    }

    /// What makes the action that a move stands for the same as another, or different.
    pub fn taken_by(&self, choice: Move, card: Option<Slot>) -> Option<Taken> {
        Some(match choice {
            Move::Use { ability, .. } => Taken::Ability(self.object(card?), ability),
            _ => Taken::Basic(self.basic_action(choice, card)?.into()),
        })
    }

    /// What an action's own cost is paid for, if abilities can bear on it.
    #[inline]
    pub fn action_event(&self, side: Side, action: Basic) -> Option<Event> {
        let cause = Cause::basic(side);
        match action {
            Basic::Advance(card) => Some(self.about(EventKind::Advance, card.slot, cause)),
            Basic::TrashResource(card) => Some(self.about(EventKind::Trash, card.slot, cause)),
            Basic::RemoveTag => Some(cause.event(EventKind::RemoveTag).amount(1)),
            _ => None,
        }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline(never)]
    pub fn answer_action(&mut self, side: Side, choice: Move, card: Option<Slot>) -> Option<()> {
        if self.top::<Turn>().is_none() && !self.accept_granted_action(side, choice, card)? {
            return Some(());
        }
        let basic = self.basic_action(choice, card);
        self.begin("5.2.2", "initiate an action");
        self.push(basic.map_or(Action::Resolving, Action::Paying));
        let taken = basic.map(|basic| Taken::Basic(basic.into())).or_else(|| self.taken_by(choice, card))?;
        self.actions.push(taken);
        self.emit_action(EventKind::Action);
        match (basic, choice) {
            (Some(basic), _) => {
                self.pay(basic.order(side));
                if !TRACED && self.top::<Action>().is_some() && self.goes_on() {
                    self.step_action(Action::Paying(basic));
                }
            }
            (None, Move::Use { ability, .. }) => self.use_ability(card?, ability, None)?,
            _ => {}
        }
        Some(())
    }

    /// Counts the clicks of the top frame, a payment, towards the action that they were spent to take. A card's cost is
    /// among those if the action does nothing but play or install (1.16.4d).
    #[inline(never)]
    pub fn count_action_clicks(&mut self, purpose: Purpose, clicks: i32) {
        let library = self.library;
        let only_plays = |ability: AbilityId| {
            library[ability]
                .code
                .iter()
                .all(|op| !matches!(op, Op::Do(it) if !matches!(it.verb, Verb::Play(..) | Verb::Install(_))))
        };
        let beneath = |depth: usize| self.stack.iter().rev().nth(depth).map(|frame| &frame.body);
        let extra = match (purpose, beneath(2), beneath(3)) {
            (Purpose::Action(_), ..) | (Purpose::Ability(..), Some(Body::Action(_)), _) => clicks - 1,
            (Purpose::Play(_) | Purpose::Install { .. }, Some(Body::Action(_)), _) => clicks,
            (Purpose::Play(_) | Purpose::Install { .. }, Some(Body::Resolve(work)), Some(Body::Action(_)))
                if only_plays(work.ability) =>
            {
                clicks
            }
            _ => 0,
        };
        if let Some(&action) = self.actions.last().filter(|_| extra > 0) {
            self.extra_clicks.extend((0..extra).map(|_| action));
        }
    }

    /// Emits an event about the latest action. Its amount is how often that same action has been taken this turn.
    #[inline(always)]
    pub(super) fn emit_action(&mut self, kind: EventKind) {
        if !self.would_notice(kind) {
            return;
        }
        let latest = self.actions.last();
        let event = match latest {
            Some(&Taken::Ability(card, _)) => {
                Event { subject: Some(card), ..self.about(kind, card.slot, Cause::player(self.active_side)) }
            }
            _ => Cause::basic(self.active_side).event(kind),
        };
        let times = self.actions.iter().filter(|&taken| Some(taken) == latest).count();
        self.emit(event.amount(times as i32));
    }

    /// The effect of a basic action that interrupts can see coming, if it is to happen now. A draw has its own frame.
    #[inline(always)]
    fn action_effect(&mut self, action: Basic, expected: Event, paid_just_now: bool) -> Option<Event> {
        if paid_just_now {
            self.set(Action::Imminent(action));
            self.expect(expected);
            if self.open_interrupt_window() {
                return None;
            }
        }
        self.set(Action::Resolving);
        self.settle_imminent(expected).map(|it| it.event)
    }

    #[inline(always)]
    pub fn step_action(&mut self, work: Action) {
        let cause = Cause::basic(self.active_side);
        let (Action::Paying(action) | Action::Imminent(action)) = work else {
            self.retire();
            if self.could_answer_now(EventKind::ActionEnds) || matches!(self.actions.last(), Some(Taken::Ability(..))) {
                self.emit_action(EventKind::ActionEnds);
            }
            // 5.2.2d.
            self.checkpoint();
            return;
        };
        let paid_just_now = matches!(work, Action::Paying(_));
        match action {
            Basic::Credit => {
                if let Some(event) = self.action_effect(action, cause.gain(Token::Credits, 1), paid_just_now) {
                    self.gain(Token::Credits, event);
                }
                return;
            }
            Basic::TrashResource(card) if let Some(trash) = self.live(card).and_then(|it| self.trashing(it, cause)) => {
                if let Some(event) = self.action_effect(action, trash, paid_just_now) {
                    self.trash(event, cause);
                }
                return;
            }
            _ => self.set(Action::Resolving),
        }
        match action {
            Basic::Draw => self.start_rule_draw(cause),
            Basic::Install(card) if let Some(slot) = self.live(card) => self.start_install(slot, cause),
            Basic::Play(card) if let Some(slot) = self.live(card) => self.start_play(slot, Terms::NORMAL, cause),
            Basic::Advance(card) if let Some(slot) = self.live(card) => self.advance(slot, cause),
            Basic::Purge => self.purge(cause),
            Basic::Run(server) => self.start_run(Some(server), cause),
            Basic::RemoveTag => self.lose(Token::Tags, 1, cause),
            _ => {}
        }
    }
}
