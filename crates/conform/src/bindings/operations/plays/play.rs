//! Playing events and operations (8.6).

use rulebound_cardlang::{AbilityKind, EventKind, Terms, Verb, Waiver, Zone, describe};
use rulebound_core::Game;
use rulebound_netrunner::inspect::{Location, PlayRetention, PlayState};
use rulebound_netrunner::{Move, Object, seat_of};

use super::history::{is_on_stack, subjects, unchecked};
use super::movements::Movement;
use crate::bindings::operations::request::requested;
use crate::bindings::payments::is_paid_in_full;
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{Function, NO_VALUE, Tla, Value, fun, set};
use crate::vocabulary::{caller, code, objects, objects_where, part, row, used_ids};

pub fn bind(trace: &Trace, check: &mut Checker) {
    let plays: Vec<_> = trace.frames("play").filter_map(Play::new).collect();
    for (index, play) in plays.iter().enumerate() {
        play.bind(check);
        let siblings = || plays[..index].iter().filter(|earlier| earlier.life.caller_id == play.life.caller_id);
        if let Some(previous) = siblings().next_back() {
            play.follows(previous, siblings().count(), check);
        }
    }
}

struct Play<'t> {
    life: Life<'t>,
    /// Where each step of 8.6.7 begins, in the engine's order.
    steps: Vec<Moment<'t>>,
    /// The payment, and the moment from which it has a receipt.
    paid: Option<(Life<'t>, Moment<'t>)>,
    activated: Option<Moment<'t>>,
    /// Where the game goes on to something else.
    returned: Option<Moment<'t>>,
}

impl<'t> Play<'t> {
    fn new(life: Life<'t>) -> Option<Self> {
        life.before()?;
        let mut steps: Vec<_> =
            life.own_moments().filter(|it| it.rule().is_some_and(|it| it.starts_with("8.6.7"))).collect();
        steps.dedup_by_key(|step| step.rule());
        let card = life.first().state().play(life.id)?.card.slot();
        let payment = life.children().find(|child| child.kind == "payment");
        let paid = payment.and_then(|it| Some((it, it.moments().find(|at| at.state().receipt(it.id).is_some())?)));
        let activated = life.moments().find(|moment| moment.state().card(card).active);
        let returned = life.last().later().find(|moment| {
            let mut newer = moment.state().frames().filter(|frame| frame.id > life.id);
            let goes_on = moment.rule().is_some_and(|rule| !rule.starts_with("10.3"));
            (goes_on || matches!(moment.what(), What::Answer(..)))
                && !newer.any(|frame| matches!(frame.kind, "checkpoint" | "reaction_window"))
        });
        Some(Self { life, steps, paid, activated, returned })
    }

    /// Each step is held to the relation for it, and ends where the engine begins another, whichever that is.
    fn bind(&self, check: &mut Checker) {
        let life = self.life;
        for (index, &at) in self.steps.iter().enumerate() {
            self.activity(at, check);
            let Some(next) = self.steps.get(index + 1).copied().or_else(|| life.after()) else { return };
            if !is_on_stack(next, life.id) && self.is_called_off() {
                return;
            }
            let (before, after) = (|| self.frame(at), || self.frame(next));
            match at.rule().unwrap_or_default() {
                "8.6.7a" => self.begin(at, next, check),
                "8.6.7b" => self.pay(at, next, check),
                "8.6.7c" => holds!(check, next, "8.6.7c", ActivatePlayedCard8(before(), after())),
                "8.6.7d" => {
                    let events = || self.conditions(at, next);
                    holds!(check, next, "8.6.7d", MeetPlayedConditions8(before(), after(), events()));
                    Movement::completed(at, "Play", vec![self.state(at).card]).record(check);
                }
                "8.6.7e" => {
                    let (held, drained) = (checkpoint_between(at, next), self.has_reacted(at, next));
                    holds!(check, next, "8.6.7e", OpenPlayAbilities8(before(), after(), held, drained));
                }
                "8.6.7f" => holds!(check, next, "8.6.7f", FinishPlayAbilities8(before(), after(), self.resolved(next))),
                "8.6.7g" => self.clean_up(at, next, check),
                "8.6.7h" => {
                    let events = || self.conditions(at, at.end_of_step());
                    holds!(check, next, "8.6.7h", MeetPlayResolvedConditions8(before(), after(), events()));
                }
                _ => holds!(check, next, "8.6.7i", CompletePlay8(before(), after())),
            }
        }
        if let (Some(end), Some(returned)) = (life.after(), self.returned.filter(|_| !self.steps.is_empty())) {
            let Some(top) = end.top() else { return };
            let (drained, back) = (checkpoint_between(end, returned) != 0, seq![top.kind, top.id]);
            holds!(
                check,
                returned,
                "8.6.7i",
                ReturnPlayToCaller8(self.frame(end), self.frame(returned), drained, back)
            );
        }
    }

    /// Whether what had happened by `from` has been through a checkpoint at `to`, with no window left open.
    fn has_reacted(&self, from: Moment, to: Moment) -> bool {
        to.top().is_some_and(|top| top.id == self.life.id)
            && unchecked(to).iter().all(|event| event.index() > from.index())
    }

    /// The contracts have no relation for a cost that is declined (1.16.4c) or a phase that is forced to end (5.4.3).
    fn is_called_off(&self) -> bool {
        let (last, id) = (self.life.last(), self.life.id);
        last.state().frames().any(|frame| frame.id == id && frame.aborted)
            || self.life.moments().any(|moment| moment.begins("5.4.3"))
    }

    fn begin(&self, at: Moment, next: Moment, check: &mut Checker) {
        let (life, PlayState { card, .. }) = (self.life, self.state(at));
        // Interrupts can act between this step and the next (9.9.6c).
        let (before, after) = (at.state(), at.end_of_step().state());
        equals!(
            check,
            at,
            "8.6.7",
            OpenPlay8(life.id, requested(life).unwrap_or(card), before.card(card.slot()).owner, caller(life)),
            self.frame(at)
        );
        let asked_for = life.caller().is_some_and(|action| {
            let mut answers = action.first().earlier().map(Moment::what).filter(|it| matches!(it, What::Answer(..)));
            action.kind == "action" && matches!(answers.next(), Some(What::Answer(_, Move::Play(_))))
        });
        holds!(
            check,
            next,
            "8.6.7a",
            BeginPlay8(
                self.frame(at),
                self.frame(next),
                objects(before),
                objects(after),
                after.card(card.slot()).object,
                used_ids(before),
                asked_for || self.written_terms().is_some()
            )
        );
    }

    fn pay(&self, at: Moment, next: Moment, check: &mut Checker) {
        let Some((payment, paid)) = self.paid else {
            return check.fail(next, "8.6.7b", "PayPlayStep8", "the play goes on with nothing paid");
        };
        let settling = payment.step("1.16.1");
        let (Some(bill), Some(receipt)) =
            (settling.unwrap_or(paid).state().play_bill(payment.id), paid.state().receipt(payment.id))
        else {
            return;
        };
        let checkpoint = checkpoint_between(paid.previous(), next);
        let base = rec! {
            applicable: bill.inherent.is_some(), exists: bill.inherent.is_some(), amount: bill.inherent.unwrap_or(0),
        };
        let transaction = rec! {
            id: payment.id, procedureId: receipt.opportunity, object: bill.card,
            allPaid: self.state(at).actor.is_some_and(|payer| is_paid_in_full(payment, payer)),
            basePart: base, playCostIgnored: bill.ignored,
            paidSomething: settling.is_some(), checkpointRequired: checkpoint != 0,
        };
        let (x, on_offer) = payment.own_moments().find_map(chosen_number).unwrap_or((0, true));
        let may_ignore = self.written_terms().is_some_and(|terms| terms.waiver != Waiver::None);
        let (before, barrier) = (|| self.frame(at), || self.frame(paid));
        holds!(
            check,
            paid,
            "8.6.7b",
            PayPlayStep8(before(), barrier(), self.card(at), transaction, may_ignore, x, on_offer)
        );
        let drained = self.has_reacted(paid, next);
        holds!(
            check,
            next,
            "8.6.2b",
            DrainPlayCostBarrier8(barrier(), self.frame(next), payment.id, checkpoint, drained)
        );
    }

    fn resolved(&self, at: Moment) -> Value {
        let (life, state, card) = (self.life, at.state(), self.state(at).card);
        let printed = state.printed(card.slot()).abilities.iter().map(|&ability| &state.library()[ability].kind);
        let done = life.children().filter(|child| child.kind == "resolve" && child.last().index() < at.index());
        let structures: Vec<u32> = (life.first().through(at).filter_map(Moment::top))
            .filter(|it| it.id > life.id && matches!(it.kind, "running" | "encounter" | "breach" | "access"))
            .map(|it| it.id)
            .collect();
        rec! {
            playId: at.top().map_or(0, |top| top.id), object: card,
            allPlayAbilitiesResolved: done.count() == printed.filter(|it| matches!(it, AbilityKind::Play)).count(),
            ownedTimingIds: set(&structures),
            returnedTimingIds: set(structures.iter().filter(|&&it| !is_on_stack(at, it))),
            ownEndTriggersResolved: state.pending_sources().all(|source| source != card),
        }
    }

    fn clean_up(&self, at: Moment, next: Moment, check: &mut Checker) {
        let (card, after) = (self.state(at).card, next.state());
        let trashed = subjects(at, next, EventKind::Trash).iter().any(|it| it.slot() == card.slot());
        let retention = after.play_retentions().find(|retention| retention.card == card);
        let disposition = match after.live(card).map(|card| card.location) {
            _ if trashed => "Retire",
            None => "LeftPlay",
            Some(Location::Played) if retention.is_some() => "RetainSelf",
            Some(Location::Played) => "NestedRemoval",
            Some(_) => "ConvertedOrHosted",
        };
        if !check.due(disposition) {
            return;
        }
        let receipt = rec! {
            playId: next.top().map_or(0, |top| top.id), object: self.state(next).card, disposition,
            trashInstructionComplete: after.card(card.slot()).zone == Zone::discard(after.card(card.slot()).owner),
        };
        let effects = |at: Moment| fun(at.state().play_retentions().map(|it| (it.id, retention_receipt(at, it))));
        let arguments = arguments![
            self.frame(at),
            self.frame(next),
            self.card(at),
            at.state().has_retention_text(card.slot()),
            self.written_terms().is_some_and(|terms| terms.then_remove),
            receipt,
            effects(at),
            effects(next),
            retention.map(|retention| retention_receipt(next, retention))
        ];
        check.equals(next, "8.6.7g", "FinishPlayCleanup8", &arguments, &true.tla());
    }

    fn activity(&self, at: Moment, check: &mut Checker) {
        let card = at.state().live(self.state(at).card).filter(|card| card.location == Location::Played);
        if let Some(card) = card {
            let row = || row(at.state(), card.slot);
            // The frame takes `activationReached` from the card's being active, which is the very thing to compare.
            let reached = self.life.step("8.6.7c").is_some_and(|step| step.index() < at.index());
            let frame = || self.frame(at).with("activationReached", reached);
            equals!(
                check,
                at,
                "8.6.7c",
                PlayEffectiveCardActivity8(frame(), card.object, row(), card.installed),
                card.active
            );
        }
    }

    /// 8.6.3: this is the play after `previous`, which was the ability's `index`th.
    fn follows(&self, previous: &Self, index: usize, check: &mut Checker) {
        let (start, Some(ability)) = (self.life.first(), self.life.caller()) else { return };
        let so_far = ability.children().filter(|it| it.kind == "play" && it.first().index() <= start.index()).count();
        // The choice of the next card is the first that anybody hears of it.
        let chosen = start.earlier().find(|moment| moment.begins("1.15.2")).unwrap_or(start);
        let separate = checkpoint_between(previous.life.last(), chosen) != 0;
        holds!(check, start, "8.6.3", NextPlayInBatch8(index, so_far, previous.frame(chosen), separate));
    }

    /// What the engine announces of a played card after `from`, up to `to`.
    fn conditions(&self, from: Moment, to: Moment) -> Value {
        set(from.through(to).skip(1).filter_map(|at| {
            let (event, play) = (at.event()?, at.top()?.id);
            let slot = event.subject?.slot();
            let printed = at.state().printed(slot);
            match event.kind {
                EventKind::Play => Some(rec! {
                    tag: "Played", object: event.subject, kind: printed.card_type, subtypes: set(&printed.subtypes),
                    actor: event.actor, playId: play,
                }),
                // The engine names the object that the card is by now, and the contracts the one that was played.
                EventKind::Resolved => Some(rec! {
                    tag: "PlayResolved", object: Some(self.state(at).card).filter(|card| card.slot() == slot),
                    kind: printed.card_type, actor: event.actor, playId: play,
                }),
                _ => None,
            }
        }))
    }

    /// The terms of the effect that plays the card, if one does.
    fn written_terms(&self) -> Option<&'t Terms> {
        let effect = self.life.first().state().awaited_effect(self.life.caller_id)?;
        if let Verb::Play(_, terms) = &effect.verb { Some(terms) } else { None }
    }

    /// `objects` with only the played card, for relations that read no other.
    fn card(&self, at: Moment) -> Value {
        let slot = self.state(at).card.slot();
        objects_where(at.state(), |card| card.slot == slot)
    }

    /// The engine's frame, or what it last was.
    fn state(&self, at: Moment) -> PlayState {
        let id = self.life.id;
        at.state().play(id).or_else(|| self.life.last().state().play(id)).expect("a play's frame")
    }

    fn frame(&self, at: Moment) -> Value {
        let (life, PlayState { card, actor, staged, x }) = (self.life, self.state(at));
        let has_come = |moment: Moment| moment.index() <= at.index();
        let (printed, complete) = (at.state().printed(card.slot()), !is_on_stack(at, life.id));
        let payment = self.paid.filter(|&(_, paid)| has_come(paid)).map(|(payment, _)| payment);
        let stage = match self.steps.iter().rfind(|&&step| has_come(step)).and_then(|step| step.rule()) {
            _ if complete => "Complete".to_owned(),
            _ if payment.is_some_and(|payment| is_on_stack(at, payment.id)) => "CostBarrier".to_owned(),
            rule => rule.map_or(NO_VALUE.to_owned(), code),
        };
        rec! {
            id: life.id, object: card, actor, caller: caller(life), stage,
            kind: staged.then_some(printed.card_type), subtypes: set(printed.subtypes.iter().filter(|_| staged)),
            activationReached: self.activated.is_some_and(has_come), transaction: payment.map_or(0, |it| it.id),
            checkpointRequired: payment.is_some_and(|payment| payment.step("10.3.1").is_some()), x: part(x),
            complete, returned: self.returned.is_some_and(has_come),
        }
    }
}

/// The first checkpoint after `from`, up to `to`, or 0.
fn checkpoint_between(from: Moment, to: Moment) -> usize {
    from.through(to).skip(1).find(|moment| moment.begins("10.3.1")).map_or(0, Moment::index)
}

/// A number that a player answers with, and whether it was on offer.
fn chosen_number(at: Moment) -> Option<(i32, bool)> {
    let What::Answer(side, choice @ Move::Number(number)) = at.what() else { return None };
    Some((number, at.game().options(seat_of(side)).contains(&choice)))
}

fn retention_receipt(at: Moment, retention: PlayRetention) -> Value {
    let of_card = |life: &Life, card: Object| life.last().state().play(life.id).is_some_and(|play| play.card == card);
    let play = at.trace().frames("play").find(|life| of_card(life, retention.card));
    let until = retention.until.map(|ability| describe::ability_text(at.state().library(), ability));
    rec! {
        id: retention.id, playId: play.map_or(0, |life| life.id), source: retention.card,
        created: at.state().play_retentions().any(|it| it == retention), expiryEffect: until,
    }
}
