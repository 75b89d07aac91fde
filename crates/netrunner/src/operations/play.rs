//! Playing an event or an operation (8.6).

use rulebound_cardlang::{AbilityId, AbilityKind, Declaration, EventKind, Marks, Verb, Zone};
use serde::{Deserialize, Serialize};

use crate::abilities::evaluate::{Context, Env};
use crate::costs::bill::{Order, Purpose, Terms};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{Legal, Rule, require};
use crate::state::{Board, Object, Place, Slot, Status};
use crate::zones::Arrival;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Play {
    pub card: Object,
    pub step: Step,
    pub terms: Terms,
    was_faceup: bool,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Step {
    Stage,
    Paying,
    /// The next play ability is this one of the card's abilities, or a later one.
    Resolve(u16),
    Complete,
}

impl Board {
    /// Whether the effect that plays the top frame's card removes it from the game afterwards (8.6.6d).
    pub fn is_removed_afterwards(&self) -> bool {
        self.calling_effect(self.library())
            .is_some_and(|(_, effect)| matches!(&effect.verb, Verb::Play(_, terms) if terms.then_remove))
    }

    fn play_order(&self, work: &Play) -> Order {
        Order { terms: work.terms, ..Order::new(self[work.card.slot].owner, Purpose::Play(work.card)) }
    }

    fn playing(&self, work: &Play) -> Event {
        Event { from: self[work.card.slot].origin, ..self.about(EventKind::Play, work.card.slot, work.cause) }
    }

    #[inline]
    pub fn may_play(&self, slot: Slot, terms: Terms, cause: Cause) -> Legal {
        let card = &self[slot];
        require(Some(card.owner) == cause.actor, &Rule("8.6.1", "a player plays only their own cards"))?;
        require(self.def(slot).card_type.is_played(), &Rule("8.6.1", "only events and operations are played"))?;
        let available =
            !matches!(card.place, Place::Played | Place::Staging) && !card.is(Status::INSTALLED | Status::CONVERTED);
        require(
            available && card.zone != Zone::Removed,
            &Rule("8.6.1", "that card cannot be played from where it is"),
        )?;
        let reducible = self.active.hooks.interrupts.contains(EventKind::Play);
        let terms = if reducible { self.best_terms(EventKind::Play, slot, terms, cause) } else { terms };
        self.afford(&Order { terms, ..Order::new(card.owner, Purpose::Play(self.object(slot))) })?;
        self.permits_for(EventKind::Play, slot, cause)
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_play(&mut self, slot: Slot, terms: Terms, cause: Cause) {
        let (card, was_faceup) = (self.object(slot), self[slot].is(Status::FACEUP));
        self.push(Play { card, step: Step::Stage, terms, was_faceup, cause });
    }

    #[inline(never)]
    pub fn step_play(&mut self, work: Play) {
        let slot = work.card.slot;
        match work.step {
            Step::Stage | Step::Paying if self.live(work.card).is_none() => self.retire(),
            Step::Stage if self[slot].place != Place::Played => {
                self.begin("8.6.7a", "the card enters the play area");
                self.move_card(slot, Arrival::in_play(Place::Played, true), work.cause);
                let work = Play { card: self.object(slot), ..work };
                if self.may_interrupt(EventKind::Play) {
                    self.set(work);
                    if self.expect_cost(self.playing(&work), &self.play_order(&work)) {
                        return;
                    }
                }
                self.pay_play_cost(work);
            }
            // 9.9.6c: the interrupt window has closed.
            Step::Stage if !self.top_is_aborted() => {
                if let Some(saved) = self.settle_cost() {
                    self.pay_play_cost(Play { terms: work.terms.reduced(saved), ..work });
                }
            }
            Step::Stage | Step::Paying if self.top_is_aborted() => {
                self.put_back(slot, work.was_faceup, work.cause);
                self.retire();
            }
            Step::Stage | Step::Paying => {
                self.begin("8.6.7c", "the card becomes active");
                self.activate(slot);
                self.begin("8.6.7d", "\"when played\" conditions are met");
                if self.would_notice_about(EventKind::Play, slot) {
                    self.emit(self.playing(&work));
                }
                self.set(Play { step: Step::Resolve(0), ..work });
                self.begin("8.6.7e", "checkpoint before the play abilities");
                self.checkpoint();
            }
            Step::Resolve(next) => self.resolve_play_ability(work, next),
            Step::Complete => {
                self.begin("8.6.7i", "playing the card is complete");
                // The removal answers the same condition as the card's own abilities, and goes after them.
                if self.is_removed_afterwards()
                    && self.live(work.card).is_some_and(|slot| self[slot].place == Place::Played)
                {
                    if self.checkpoint() {
                        return;
                    }
                    self.relocate(slot, Arrival::faceup(Zone::Removed), work.cause);
                }
                self.retire();
            }
        }
    }

    #[inline]
    fn pay_play_cost(&mut self, work: Play) {
        self.set(Play { step: Step::Paying, ..work });
        self.begin("8.6.7b", "pay the play cost");
        self.pay_or_abort(self.play_order(&work), !work.cause.marks.contains(Marks::BASIC));
    }

    /// Disposes of a card that is still being played when the action phase is forced to end (5.4.3c).
    pub fn cut_play_short(&mut self, work: Play) {
        if let Some(slot) = self.live(work.card).filter(|&slot| self[slot].place == Place::Played) {
            if self.is_removed_afterwards() {
                self.relocate(slot, Arrival::faceup(Zone::Removed), work.cause);
            } else if work.step != Step::Complete {
                self.trash_all(&[work.card], Cause::RULES);
            }
        }
        self.retire();
    }

    fn resolve_play_ability(&mut self, work: Play, next: u16) {
        let (slot, library) = (work.card.slot, self.library);
        let mut abilities = (0..).zip(&library[self[slot].def].abilities).skip(next.into());
        let context = Context { source: work.card, scope: self.top_id(), ..self.context_of(slot) };
        let applies = |ability: AbilityId| {
            matches!(library[ability].kind, AbilityKind::Play)
                && self.guard_holds(&library[ability], &Env::new(context))
        };
        if let Some((index, &ability)) = abilities.find(|&(_, &ability): &(u16, _)| applies(ability)) {
            self.begin("8.6.7f", "resolve a play ability");
            self.set(Play { step: Step::Resolve(index.saturating_add(1)), ..work });
            self.start_resolving(context, ability, |work| work);
            return;
        }
        if next == 0 {
            self.begin("8.6.7f", "there is no play ability to resolve");
        }
        self.begin("8.6.7g", "trash the card, unless something keeps it");
        self.set(Play { step: Step::Complete, ..work });
        // 8.6.6.
        if self.live(work.card).is_some() && self[slot].place == Place::Played {
            let stays = |&ability: &AbilityId| {
                library[ability].declarations().iter().any(|it| matches!(it, Declaration::Stays(_)))
            };
            match library[self[slot].def].restrictions.iter().copied().find(stays) {
                Some(ability) => self.retain(slot, ability),
                None if self.is_removed_afterwards() => {}
                None => self.trash_all(&[work.card], Cause::RULES),
            }
        }
        self.begin("8.6.7h", "\"after it resolves\" conditions are met");
        self.emit_about(EventKind::Resolved, slot, work.cause);
    }
}
