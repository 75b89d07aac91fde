//! The two turns, step by step (5.6, 5.7).

pub(crate) mod action;
mod altered_actions;
mod open_actions;
pub(crate) mod opening;

use rulebound_cardlang::{EventKind, Procedure, Side, Stat, Token, Topics, Zone};
use serde::{Deserialize, Serialize};

use crate::event::Cause;
use crate::machine::Machine;
use crate::moves::Offers;
use crate::question::Question;
use crate::state::{Board, Body, Ending, State, Status, var};
use crate::windows::paid::Window;
use crate::zones::Arrival;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// The step to take next.
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr)]
pub(crate) enum Step {
    GainClicks,
    OpeningWindow,
    Refill,
    Begin,
    MandatoryDraw,
    DrawPhaseDone,
    ActionWindow,
    TakeAction,
    Return,
    ActionPhaseEnds,
    ActionPhaseDone,
    Discard,
    ClosingWindow,
    LoseClicks,
    End,
    HandOver,
}

impl Step {
    /// Its rule in the Corp's turn and in the Runner's, and what it does.
    pub fn describe(self) -> ([&'static str; 2], &'static str) {
        match self {
            Self::GainClicks => (["5.6.1a", "5.7.1a"], "gain allotted clicks"),
            Self::OpeningWindow => (["5.6.1b", "5.7.1b"], "paid ability window"),
            Self::Refill => (["5.6.1c", "5.7.1c"], "recurring credits refill"),
            Self::Begin => (["5.6.1d", "5.7.1d"], "the turn begins"),
            Self::MandatoryDraw => (["5.6.1e"; 2], "mandatory draw"),
            Self::DrawPhaseDone => (["5.6.1f"; 2], "the draw phase is complete"),
            Self::ActionWindow => (["5.6.2a", "5.7.1e"], "paid ability window"),
            Self::TakeAction => (["5.6.2b", "5.7.1f"], "take an action if a click is left"),
            Self::Return => (["5.6.2c", "5.7.1g"], "go back to the window"),
            Self::ActionPhaseEnds => (["5.6.2d", "5.7.1h"], "the action phase ends"),
            Self::ActionPhaseDone => (["5.6.2e", "5.7.1i"], "the action phase is complete"),
            Self::Discard => (["5.6.3a", "5.7.2a"], "discard to hand size"),
            Self::ClosingWindow => (["5.6.3b", "5.7.2b"], "paid ability window"),
            Self::LoseClicks => (["5.6.3c", "5.7.2c"], "lose unspent clicks"),
            Self::End => (["5.6.3d", "5.7.2d"], "the turn ends"),
            Self::HandOver => (["5.6.3e", "5.7.2e"], "the other player's turn follows"),
        }
    }
}

impl Board {
    pub fn is_action_phase(&self) -> bool {
        self.frames::<Turn>().any(|(_, turn)| (Step::ActionWindow..=Step::ActionPhaseDone).contains(&turn.step))
    }

    #[inline(never)]
    pub fn offer_discards(&self, side: Side, offers: &mut Offers) -> Option<()> {
        self.top::<Turn>()?;
        let hand = self.pile(Zone::hand(side)).iter().copied();
        self.offer_cards(side, hand.filter(|&slot| !self.is_picked(slot)), offers);
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline]
    fn go_to(&mut self, step: Step) {
        self.set(Turn { step });
    }

    pub fn step_turn(&mut self, Turn { mut step }: Turn) {
        while let Some(next) = self.take_turn_step(step)
            && self.goes_on()
        {
            step = next;
        }
    }

    /// Returns the next step, unless something else must happen before it.
    #[inline(always)]
    fn take_turn_step(&mut self, step: Step) -> Option<Step> {
        let side = self.active_side;
        let player = Cause::player(side);
        if self.is_observed() && (step != Step::Discard || self.picked().is_empty()) {
            let (rules, what) = step.describe();
            self.begin(rules[side as usize], what);
        }
        let next = match step {
            Step::GainClicks => {
                let clicks = self.stat(self.identity(side), Stat::AllottedClicks);
                self.gain(Token::Clicks, player.gain(Token::Clicks, clicks));
                Step::OpeningWindow
            }
            Step::OpeningWindow => return self.turn_window(Window::TurnOpening, Step::Refill),
            Step::Refill => {
                if self.controls_any(side, Topics::RECURRING) {
                    self.refill(|board, slot| board[slot].owner == side);
                }
                Step::Begin
            }
            Step::Begin => {
                self.emit_last(player.event(EventKind::TurnBegins));
                if side == Side::Corp { Step::MandatoryDraw } else { Step::ActionWindow }
            }
            Step::MandatoryDraw => {
                self.go_to(Step::DrawPhaseDone);
                self.start_rule_draw(player);
                return None;
            }
            Step::DrawPhaseDone => Step::ActionWindow,
            Step::ActionWindow => return self.turn_window(Window::BeforeAction, Step::TakeAction),
            Step::TakeAction if self.players[side].clicks > 0 => {
                self.go_to(Step::Return);
                self.ask_among(side, Question::Action, |board, offers| board.list_actions(side, offers));
                return None;
            }
            Step::TakeAction => Step::ActionPhaseEnds,
            Step::Return => Step::ActionWindow,
            Step::ActionPhaseEnds => {
                self.emit_last(player.event(EventKind::ActionPhaseEnds));
                Step::ActionPhaseDone
            }
            Step::ActionPhaseDone => Step::Discard,
            Step::Discard if self.discard_to_hand_size(side) => Step::ClosingWindow,
            Step::Discard => return None,
            Step::ClosingWindow => return self.turn_window(Window::TurnClosing, Step::LoseClicks),
            Step::LoseClicks => {
                let clicks = self.players[side].clicks;
                if clicks > 0 {
                    self.lose(Token::Clicks, clicks, player);
                }
                Step::End
            }
            Step::End => {
                self.emit_last(player.event(EventKind::TurnEnds));
                Step::HandOver
            }
            Step::HandOver => {
                self.retire();
                self.start_turn(side.other());
                Step::GainClicks
            }
        };
        self.go_to(next);
        // 9.11.2.
        (!self.checkpoint()).then_some(next)
    }

    #[inline]
    fn turn_window(&mut self, window: Window, next: Step) -> Option<Step> {
        self.go_to(next);
        (!self.open_paid_window(window)).then_some(next)
    }

    pub fn start_turn(&mut self, side: Side) {
        self.close_turn_history();
        self.turn = self.turn.wrapping_add(1);
        self.active_side = side;
        self.mark = None;
        self.used.clear();
        self.actions.clear();
        self.extra_clicks.clear();
        self.discounted = None;
        self.repetitions.clear();
        let State { cards, piles, .. } = &mut self.state;
        piles[Zone::Play as usize].iter().for_each(|slot| cards[slot.index()].status -= Status::NEW | Status::ADVANCED);
        self.note_expiry();
        self.push(Turn { step: Step::GainClicks });
    }

    /// 5.5.4. Returns false until the cards have all been chosen.
    #[inline(never)]
    fn discard_to_hand_size(&mut self, side: Side) -> bool {
        // 5.5.4d.
        if self.follows(Procedure::SkipDiscard(side)) {
            return true;
        }
        let limit = self.stat(self.identity(side), Stat::MaxHand);
        if limit < 0 && side == Side::Runner {
            self.end_game(Ending::Flatline);
            return false;
        }
        let (held, limit) = (self.pile(Zone::hand(side)).len(), usize::try_from(limit).unwrap_or(0));
        if held <= limit && self.bindings.is_empty() {
            return true;
        }
        let mut chosen = self.picked();
        if held > limit && chosen.len() < held - limit {
            if limit > 0 {
                self.ask(side, Question::Discard);
                return false;
            }
            chosen = self.pile(Zone::hand(side)).iter().map(|&slot| self.object(slot)).collect();
        }
        let id = self.top_id();
        self.unbind(id, var::PICKED);
        for slot in chosen.iter().map(|card| card.slot) {
            let event = self.noticed(EventKind::Discard, slot, Cause::player(side));
            // 5.5.2a.
            self.move_card(
                slot,
                Arrival { faceup: side == Side::Runner, ..Arrival::facedown(Zone::discard(side)) },
                Cause::RULES,
            );
            self.emit_arrival(event, slot);
        }
        true
    }

    /// 5.4.3, 5.4.4.
    pub fn force_action_phase_end(&mut self, side: Side) {
        // The Runner's turn has no draw phase before it (5.3.3).
        let first = if side == Side::Corp { Step::ActionWindow } else { Step::GainClicks };
        let in_action_phase = |(_, turn): (_, &Turn)| (first..=Step::Return).contains(&turn.step);
        if side != self.active_side || !self.frames::<Turn>().next().is_some_and(in_action_phase) {
            return;
        }
        self.begin("5.4.3", "the action phase is forced to end");
        while !self.stack.below.is_empty() {
            match self.stack.top.body {
                Body::Running(_) => self.abandon_run(),
                Body::Install(install) => self.cancel_install(install),
                Body::Play(play) => self.cut_play_short(play),
                // 5.4.3c.
                Body::Action(_) => {
                    self.retire();
                    self.emit_action(EventKind::ActionEnds);
                }
                _ => self.retire(),
            }
        }
        self.note_expiry();
        self.go_to(Step::ActionPhaseEnds);
    }
}
