//! Swapping (8.8), and what it does to positions and to a run (6.2.2f, 6.2.7).

use rulebound_cardlang::{EventKind, Side, Verb, Zone};
use rulebound_netrunner::inspect::{CardState, Edit, Inspector, Resolving, RunnerPlace};
use rulebound_netrunner::{Event, Object};

use super::history::{
    announced, checkpoint_serial, ids, instructions, moved, occurrence_id, remembered, subjects, unchecked,
};
use super::movements::{Movement, disposition};
use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Function, Value, fun, record, set};
use crate::vocabulary::{layout, objects, objects_of, position, row, transits, used_ids};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for (start, instruction) in instructions(trace).filter(|(_, it)| matches!(it.effect.verb, Verb::Swap(..))) {
        let (next, [mut cards, second]) = (start.end_of_step(), instruction.targets());
        if let Some(&other) = second.first() {
            cards.truncate(1);
            cards.push(other);
        }
        let edit = cards.iter().map(|&card| disposition(start, card)).find(|&it| it != "Complete");
        match cards[..] {
            [a, b, ..] if next.begins("8.8.1") => {
                let swap = Swap { before: next, after: next.end_of_step(), a, b };
                let disposition = edit.unwrap_or("Complete");
                Movement { disposition, ..Movement::completed(next, "Swap", vec![a, b]) }.record(check);
                swap.bind(check);
            }
            _ => match edit {
                Some(disposition) => {
                    Movement { disposition, ..Movement::completed(start, "Swap", cards) }.record(check)
                }
                None => no_exchange(start, &instruction, check),
            },
        }
    }
}

fn no_exchange(start: Moment, instruction: &Resolving, check: &mut Checker) {
    let (end, state, [first, second]) = (start.after(), start.state(), instruction.candidates());
    let partners = if matches!(instruction.effect.verb, Verb::Swap(_, None)) { &first } else { &second };
    let pairs = first.iter().flat_map(|&one| partners.iter().map(move |&other| [one, other]));
    let legal = set(pairs.filter(|[one, other]| state.can_swap(one.slot(), other.slot())).map(set));
    let events = set(announced(start, end));
    holds!(check, end, "8.8.2", SwapNoLegalExchange8(legal, objects(state), objects(end.state()), events));
}

#[derive(Clone, Copy)]
pub struct Swap<'t> {
    pub before: Moment<'t>,
    pub after: Moment<'t>,
    pub a: Object,
    pub b: Object,
}

impl Swap<'_> {
    fn bind(self, check: &mut Checker) {
        let Self { before, after, a, b } = self;
        let [one, other] = [a, b].map(|card| before.state().card(card.slot()));
        if one.installed && other.installed {
            let (earlier, later) = (|| objects(before.state()), || objects(after.state()));
            let (checks, used) = (self.destination_checks(), ids(&remembered(before)));
            holds!(
                check,
                after,
                "8.8.3",
                SwapDeployedCards8(earlier(), later(), a, b, checks, self.id(), used, self.events())
            );
        } else if one.zone.is_scored() && other.zone.is_scored() {
            self.agendas(check);
        } else {
            self.other_cards(check);
        }
        self.set_aside_groups(check);
        self.conditions(check);
        self.ice(check);
    }

    /// The cards afterwards, less the counters that an interrupt said they would arrive with. The relations leave no
    /// room for those (8.2.2), and any other number of them is left over as a difference.
    pub fn arrivals(self) -> Vec<CardState> {
        let start = self.before.previous();
        let edit = |card: &CardState| start.state().edit_of(start.top()?.id, card.slot);
        let plain = |card| match edit(&card) {
            Some(Edit::Modified(counter, amount)) => card.less(counter, amount),
            _ => card,
        };
        self.after.state().cards().map(plain).collect()
    }

    fn other_cards(self, check: &mut Checker) {
        let Self { before, after, a, b } = self;
        let (earlier, later, taken) = (before.state(), after.state(), moved(before, after));
        let rows = objects_of(later, self.arrivals().into_iter());
        let arrival = |card: Object| {
            let (slot, zone) = (card.slot(), later.card(card.slot()).zone);
            rec! {
                source: card, complete: taken.contains(&slot), row: rows.at(later.card(slot).object),
                destination: location(later, card), destinationHidden: zone.is_deck() || zone.is_hand(),
                sideBCouldSee: earlier.can_see(Side::Runner, slot),
                faceExceptionAuthorized: zone == Zone::Play && earlier.enters_faceup(slot),
            }
        };
        let end = before.after();
        let started =
            |kind| end.state().frames().any(|it| it.kind == kind && !earlier.frames().any(|old| old.id == it.id));
        let receipt = rec! {
            complete: moved(after, end).is_empty(), sources: set(taken.iter().map(|&card| earlier.card(card).object)),
            successors: fun(taken.iter().map(|&card| (earlier.card(card).object, later.card(card).object))),
            deployProcedurePerformed: started("install"), deployCostPaid: started("payment"),
            likeCardsRetireed: !subjects(before, end, EventKind::Trash).is_empty(),
        };
        holds!(
            check,
            after,
            "8.8.4",
            SwapOtherCards8(
                objects(earlier),
                rows,
                a,
                b,
                self.successors(),
                used_ids(earlier),
                self.destination_checks(),
                fun([a, b].map(|card| (card, arrival(card)))),
                receipt,
                set(earlier.cards_without_hosts()),
                set(later.cards_without_hosts()),
                self.id(),
                ids(&remembered(before)),
                self.events()
            )
        );
    }

    fn set_aside_groups(self, check: &mut Checker) {
        let Self { after, a, b, .. } = self;
        let (earlier, later) = (self.before.state(), after.state());
        if [a, b].iter().any(|card| earlier.card(card.slot()).zone == Zone::SetAside) {
            let (groups, regrouped) = (transits(earlier), transits(later));
            holds!(
                check,
                after,
                "8.8.4d",
                TransferSwapAsideGroups8(objects(earlier), objects(later), groups, regrouped, a, b, self.successors())
            );
        }
    }

    /// 8.8.4b: the conditions about installing and uninstalling wait for the next checkpoint.
    fn conditions(self, check: &mut Checker) {
        let Self { before, after, a, b } = self;
        let (id, serial) = (self.id(), checkpoint_serial(after));
        let original = |card: Object| before.state().card(card.slot()).object;
        let waiting = |at: Moment| -> Vec<Event> {
            let own = unchecked(at).into_iter().filter(|it| (before.index()..=after.index()).contains(&it.index()));
            own.filter_map(Moment::event).collect()
        };
        let record = |at: Moment| {
            rec! {
                swapId: id, createdSerial: serial, met: waiting(at).is_empty(),
                uninstalled: set(subjects(before, after, EventKind::Uninstall).into_iter().map(original)),
                deployed: set(subjects(before, after, EventKind::Install)),
            }
        };
        let (earlier, later) = (|| objects(before.state()), || objects(after.state()));
        equals!(
            check,
            after,
            "8.8.4b",
            OpenSwapCheckpoint8(id, earlier(), later(), a, b, self.successors(), serial),
            record(after)
        );

        let Some(met) = after.later().find(|&moment| waiting(moment).is_empty()) else { return };
        let in_checkpoint = matches!(met.previous().rule(), Some("10.3.1" | "10.3.1a"));
        let last = met.earlier().find(|moment| moment.begins("10.3.1")).filter(|_| in_checkpoint).unwrap_or(after);
        let events = set(waiting(last).into_iter().filter_map(|event| match event.kind {
            EventKind::Uninstall => Some(rec! { tag: "Uninstalled", object: original(event.subject?), swapId: id }),
            EventKind::Install => Some(rec! { tag: "Deployed", object: event.subject, swapId: id }),
            _ => None,
        }));
        holds!(
            check,
            met,
            "8.8.4b",
            MeetSwapDeployConditions8(record(last), record(met), checkpoint_serial(last), in_checkpoint, events)
        );
    }

    pub fn ice(self, check: &mut Checker) {
        let Self { before, after, a, b } = self;
        let (earlier, later) = (before.state(), after.state());
        let place = |card: Object| earlier.card(card.slot()).position.map(position);
        for (outgoing, incoming) in [(a, b), (b, a)].into_iter().filter(|&(outgoing, _)| place(outgoing).is_some()) {
            let (arrived, done) = (later.card(incoming.slot()).object, !announced(before, after).is_empty());
            holds!(
                check,
                after,
                "6.2.2f",
                ComposeSwapBarrierPosition8(
                    layout(earlier),
                    layout(later),
                    place(outgoing),
                    arrived,
                    place(incoming),
                    done
                )
            );
        }

        let (Some(run), Some(then)) = (earlier.runner_place(), later.runner_place()) else { return };
        let Some(ice) = run.ice.filter(|&ice| ice == a.slot() || ice == b.slot()).map(|ice| later.card(ice)) else {
            return;
        };
        let RunnerPlace { phase, server, .. } = run;
        let traversal = rec! { phase: format!("{phase:?}"), position: run.position.map(position), attacked: server };
        let plan = rec! {
            position: then.position.map(position), attacked: then.server,
            encounterEnds: then.encounter_is_cut_short && !run.encounter_is_cut_short,
        };
        equals!(check, after, "6.2.7", SwapBarrierTraversalPlan8(traversal, objects(later), ice.object), plan);
        if let Some(there) = later.positions().find(|position| position.ice == Some(ice.object)) {
            equals!(
                check,
                after,
                "6.2.7",
                SwapDeployedBarrierTraversalPlan8(traversal, position(there.id), there.server),
                plan
            );
        }
    }

    /// For each card, where it went, whether the engine allowed that beforehand, and whether it may stay there.
    pub fn destination_checks(self) -> Value {
        let (earlier, later) = (self.before.state(), self.after.state());
        fun([(self.a, self.b), (self.b, self.a)].map(|(card, other)| {
            let checks = rec! {
                destination: location(later, card), gameRulesHold: earlier.can_swap(card.slot(), other.slot()),
                cardAbilitiesHold: !later.is_out_of_place(card.slot()),
            };
            (card, checks)
        }))
    }

    pub fn id(self) -> u64 {
        announced(self.before, self.after).first().map_or(occurrence_id(self.after), |movement| movement.id)
    }

    pub fn events(self) -> Value {
        set(announced(self.before, self.after))
    }

    fn successors(self) -> Value {
        fun([self.a, self.b].map(|card| (card, self.after.state().card(card.slot()).object)))
    }
}

/// Where the object's card is now.
fn location(state: Inspector, card: Object) -> Value {
    let row = row(state, card.slot());
    record(&["zone", "loc", "area", "targetSite", "targetSiteKind", "position", "host"].map(|it| (it, row.at(it))))
}
