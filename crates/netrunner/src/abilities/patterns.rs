//! Matches events against patterns, in the present and in history.

use rulebound_cardlang::{EventKind, History, Marks, Pattern, Period, Stretch};

use super::evaluate::{Env, Subject};
use crate::event::{Cause, Event};
use crate::run::encounter::Encounter;
use crate::state::Board;

/// The parts of a match that are quickly told.
#[inline(always)]
fn is_like(pattern: &Pattern, event: &Event, env: &Env) -> bool {
    pattern.kind == event.kind
        && pattern.actor.is_none_or(|side| event.actor == Some(side))
        && (!pattern.own || event.subject == Some(env.context.source))
}

impl Board {
    /// Whether an event matches. One that has not happened yet comes after all of history.
    #[inline(always)]
    pub fn matches(&self, pattern: &Pattern, event: &Event, env: &Env) -> bool {
        is_like(pattern, event, env) && self.matches_in_full(pattern, event, env)
    }

    #[inline(never)]
    fn matches_in_full(&self, pattern: &Pattern, event: &Event, env: &Env) -> bool {
        self.fits(pattern, event, env)
            && pattern.batch.is_none_or(|least| self.batch(pattern, env).count() as i32 >= least)
            && pattern.first.is_none_or(|period| {
                let earlier = self.past.stretch(Stretch::This(period), event.order);
                let within = period != Period::Run
                    || event.kind == EventKind::RunEnds
                    || self.marks_of(event).contains(Marks::IN_RUN);
                within && !earlier.iter().any(|other| is_like(pattern, other, env) && self.fits(pattern, other, env))
            })
    }

    /// An event that is only being considered has no place in history, and stands to the run as things are now.
    fn marks_of(&self, event: &Event) -> Marks {
        if event.order == u16::MAX { self.marks_now(event) } else { event.marks }
    }

    /// The events since the last checkpoint that fit a pattern.
    pub fn batch(&self, pattern: &Pattern, env: &Env) -> impl Iterator<Item = &Event> {
        self.fresh.iter().filter(|event| is_like(pattern, event, env) && self.fits(pattern, event, env))
    }

    /// Whether an event comes after one that matches, in the same run.
    fn comes_after(&self, event: &Event, earlier: &Pattern, env: &Env) -> bool {
        let before = self.past.stretch(Stretch::This(Period::Turn), event.order).iter().rev();
        before.take_while(|it| it.kind != EventKind::Run).any(|it| self.matches(earlier, it, env))
    }

    /// For an event that [is like](is_like) the pattern.
    fn fits(&self, pattern: &Pattern, event: &Event, env: &Env) -> bool {
        let subject = |filter| {
            let card = event.subject.map(|object| Subject { object, snapshot: Some((event.marks, event.from)) });
            card.is_some() && self.test(filter, &Env { card, ..*env })
        };
        let marks = self.marks_of(event);
        pattern.would == marks.contains(Marks::WOULD)
            && marks.contains(pattern.with)
            && !marks.intersects(pattern.without)
            && pattern.from.contains(event.from)
            && pattern.to.contains(event.to)
            && pattern.server.as_ref().is_none_or(|servers| {
                event.server.is_some_and(|it| {
                    self.among_servers(it, servers, &Env { unmarked: event.order < self.past.mark_set, ..*env })
                })
            })
            && (!pattern.linked || event.server.is_some_and(|server| self.was_eligible(server)))
            && pattern
                .amount
                .as_ref()
                .is_none_or(|(comparison, number)| comparison.holds(event.amount.into(), self.number(number, env)))
            && pattern
                .after
                .as_ref()
                .is_none_or(|earlier| marks.contains(Marks::IN_RUN) && self.comes_after(event, earlier, env))
            && pattern.subject.as_ref().is_none_or(subject)
            && pattern
                .cause
                .as_ref()
                .is_none_or(|filter| event.cause.is_some_and(|it| self.test(filter, &env.testing(it))))
    }

    pub fn recall(&self, history: &History, env: &Env) -> impl Iterator<Item = &Event> {
        self.past.stretch(history.stretch, u16::MAX).iter().filter(|event| self.matches(&history.pattern, event, env))
    }

    /// Whether a run, an encounter or a breach that began as the pattern says is under way.
    pub fn during(&self, pattern: &Pattern, env: &Env) -> bool {
        if pattern.kind == EventKind::Breach {
            let began = Cause::player(rulebound_cardlang::Side::Runner).event(EventKind::Breach);
            return self.breaches().any(|(_, breach)| self.matches(pattern, &began.on(breach.server), env));
        } else if pattern.kind == EventKind::Run {
            return self.running().is_some_and(|run| {
                let began = Cause::player(rulebound_cardlang::Side::Runner).event(EventKind::Run).on(run.server);
                self.matches(pattern, &Event { order: run.order, marks: self.marks_now(&began), ..began }, env)
            });
        }
        self.frames::<Encounter>().any(|(frame, encounter)| {
            !frame.aborted && encounter.began.is_some_and(|began| self.matches(pattern, &began, env))
        })
    }
}
