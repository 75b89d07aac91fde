//! Damage (10.4), which trashes cards from the grip: at random, unless an ability has a player select them.

use rulebound_cardlang::{Declaration, Effect, EventKind, Marks, Side, Topics, Zone};
use serde::{Deserialize, Serialize};

use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Both, Ending, Objects, Slot, Value};

/// Damage whose cards are selected one at a time, to be trashed together (10.4.3a).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Damage {
    event: Event,
    /// How many of the first cards each side is told to select.
    selects: Both<i16>,
    /// How many it may select, until it has said whether it will.
    offered: Both<i16>,
    /// The Corp has been shown the grip.
    shown: bool,
}

impl Cause {
    pub fn damage(self, kind: rulebound_cardlang::Damage, amount: i32) -> Event {
        self.event(EventKind::Damage).amount(amount).marked(kind.into())
    }
}

impl Board {
    #[cold]
    fn selection_for(&self, event: Event) -> Option<Damage> {
        let mut work = Damage { event, selects: Both::default(), offered: Both::default(), shown: false };
        for (declaration, env) in self.declarations(Topics::SELECTS_DAMAGE) {
            if let Declaration::SelectsDamage { pattern, count, optional } = declaration
                && self.matches(pattern, &event, &env)
            {
                let count = count.as_ref().map_or(i32::MAX, |it| self.number(it, &env)).clamp(0, event.amount.into());
                let most = &mut if *optional { &mut work.offered } else { &mut work.selects }[env.context.controller];
                *most = (*most).max(count as i16);
            }
        }
        Some(work).filter(|_| (work.selects, work.offered) != Default::default())
    }

    fn grip(&self) -> Objects {
        self.pile(Zone::Grip).iter().map(|&slot| self.object(slot)).collect()
    }

    /// Whether the top frame is damage that asks `side` whether it will select.
    pub fn is_offered_selection(&self, side: Side) -> bool {
        self.top::<Damage>().is_some_and(|work| work.offered[side] > 0)
    }

    pub fn offer_damage_choice(&self, side: Side, offers: &mut Offers) -> Option<()> {
        if self.top::<Damage>()?.offered[side] > 0 {
            [Move::Yes, Move::No].into_iter().for_each(|choice| offers.add(choice));
        } else {
            self.offer_cards(side, self.pile(Zone::Grip).iter().copied().filter(|&it| !self.is_picked(it)), offers);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Returns the cards that it trashed. If they are to be selected it starts a frame, and returns none.
    pub fn damage(&mut self, event: Event) -> Objects {
        if event.amount <= 0 {
            return Objects::new();
        } else if self.has_topic(Topics::SELECTS_DAMAGE)
            && let Some(work) = self.selection_for(event)
        {
            self.push(work);
            return Objects::new();
        }
        self.inflict(event, Objects::new())
    }

    /// Trashes the selected cards, and others at random.
    fn inflict(&mut self, event: Event, mut lost: Objects) -> Objects {
        let (amount, mut grip) = (usize::try_from(event.amount).unwrap_or(0), self.grip());
        let fatal = amount > grip.len();
        grip.retain(|card| !lost.contains(card));
        let others = self.choose_at_random(grip, amount.saturating_sub(lost.len()));
        lost.extend(others);
        if event.marks.contains(Marks::CORE) {
            self.core_damage = self.core_damage.saturating_add(event.amount.into());
        }
        self.emit(event);
        self.trash_all(&lost, Cause { actor: event.actor, source: event.cause, marks: event.marks, ..Cause::RULES });
        if fatal {
            self.end_game(Ending::Flatline);
        }
        lost
    }

    #[inline(never)]
    pub fn step_damage(&mut self, work: Damage) {
        let (id, sides, picked) = (self.top_id(), [self.active_side, self.active_side.other()], self.picked());
        // Nothing is left to select when the whole grip is too little.
        if i32::from(work.event.amount) <= self.pile(Zone::Grip).len() as i32 {
            if let Some(side) = sides.into_iter().find(|&side| work.offered[side] > 0) {
                return self.ask(side, Question::Choice);
            }
            // 9.12.1c: the active player makes a choice that both are told to make, and the Corp looks all the same.
            if work.selects[Side::Corp] > 0 && !work.shown {
                self.set(Damage { shown: true, ..work });
                self.in_public_order(&self.grip()).iter().for_each(|card| self.show(Side::Corp, card.slot, id, true));
            }
            if let Some(side) = sides.into_iter().find(|&side| i32::from(work.selects[side]) > picked.len() as i32) {
                return self.ask(side, Question::Choice);
            }
        }
        let caller = self.calling_effect(self.library);
        self.retire();
        let lost = self.inflict(work.event, picked);
        if let Some((caller, Effect { result: Some(result), .. })) = caller {
            let lost: Objects = lost.iter().map(|card| self.object(card.slot)).collect();
            self.rebind(caller.context.scope, *result, lost.into_iter().map(Value::Card));
        }
    }

    pub fn answer_damage_choice(&mut self, side: Side, choice: Move, card: Option<Slot>) -> Option<()> {
        let mut work = self.top::<Damage>()?;
        if let Some(card) = card {
            self.pick(card);
            return Some(());
        }
        let offered = std::mem::take(&mut work.offered[side]);
        if choice == Move::Yes {
            work.selects[side] = work.selects[side].max(offered);
        }
        self.set(work);
        Some(())
    }
}
