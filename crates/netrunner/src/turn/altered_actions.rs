//! Actions that abilities add, rule out or grant outside an action window.

use rulebound_cardlang::{Declaration, EventKind, Pattern, Side, Topics, Verb};

use super::action::Basic;
use super::{Step, Turn};
use crate::abilities::evaluate::Env;
use crate::abilities::resolve::{Resolve, Stage};
use crate::costs::bill::{Order, Purpose};
use crate::event::Cause;
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Slot};

impl Board {
    #[cold]
    pub(super) fn alter_actions(&self, side: Side, offers: &mut Offers) {
        for card in self.as_if_in_hand(side, 0) {
            let reference = self.reference(side, card.slot);
            let (action, choice) = match self.def(card.slot).card_type.is_played() {
                true => (Basic::Play(card), Move::Play(reference)),
                false => (Basic::Install(card), Move::Install(reference)),
            };
            if self.may_take(side, action).is_ok() {
                offers.add_card(choice, card.slot);
            }
        }
        for (declaration, env) in self.declarations(Topics::PROCEDURES) {
            if let Declaration::RequiredAction(patterns) = declaration
                && env.context.controller == side
            {
                self.keep_required(patterns, &env, offers);
            }
        }
    }

    /// A player cannot be made to pay an additional cost, so only an action that has none binds them (9.12.3e).
    fn keep_required(&self, patterns: &[Pattern], env: &Env, offers: &mut Offers) {
        let side = env.context.controller;
        let cause = Cause::basic(side);
        let required = |choice, card| {
            let (event, purpose) = match self.basic_action(choice, card)? {
                Basic::Play(card) => (self.about(EventKind::Play, card.slot, cause), Purpose::Play(card)),
                Basic::Install(card) => (
                    self.installing(card.slot, None, false, cause),
                    Purpose::Install { card, server: None, ice: 0, facedown: false },
                ),
                Basic::Run(server) => (cause.event(EventKind::Run).on(server), Purpose::Run(server)),
                _ => return None,
            };
            patterns.iter().any(|pattern| self.matches(pattern, &event, env)).then_some(Order::new(side, purpose))
        };
        let mut orders = offers.moves.iter().zip(&offers.cards).filter_map(|(&choice, &card)| required(choice, card));
        if orders.any(|order| !self.bill(self.library(), &order).additional) {
            offers.retain(|choice, card| required(choice, card).is_some());
            offers.secret = true;
        }
    }

    pub(super) fn offer_granted_action(&self, side: Side, offers: &mut Offers) -> Option<()> {
        let Verb::TakeAction { different, .. } = self.top::<Resolve>()?.effect(self.library())?.verb else {
            return None;
        };
        if self.players[side].clicks > 0 {
            self.list_actions(side, offers);
        }
        offers.retain(|choice, card| {
            !different || self.taken_by(choice, card).is_some_and(|it| !self.actions.contains(&it))
        });
        offers.secret = true;
        offers.pass_if_empty();
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Every action costs a click, so one is lent to make it cost a click less.
    pub fn grant_action(&mut self, work: Resolve, side: Side, click_less: bool) {
        // 5.4.3d.
        let has_actions = self.frames::<Turn>().any(|(_, turn)| turn.step == Step::Return);
        if side != self.active_side || !has_actions || self.running().is_some() {
            return self.set(work.next());
        }
        self.set(work);
        self.players[side].clicks += i32::from(click_less);
        self.ask(side, Question::Action);
    }

    /// Says whether there is an action to take.
    #[cold]
    pub(super) fn accept_granted_action(&mut self, side: Side, choice: Move, card: Option<Slot>) -> Option<bool> {
        let work = self.top::<Resolve>()?;
        let Verb::TakeAction { click_less, .. } = work.effect(self.library)?.verb else { return None };
        self.set(work.staged(Stage::Waiting));
        let taken = self.taken_by(choice, card);
        match taken {
            Some(_) if click_less => self.discounted = taken,
            Some(_) => {}
            None => self.players[side].clicks -= i32::from(click_less),
        }
        Some(taken.is_some())
    }
}
