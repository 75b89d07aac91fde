//! Matches events against patterns, in the present and in history.

use rulebound_cardlang::{EventKind, History, Marks, Pattern, Stretch};

use super::evaluate::{Env, Subject};
use crate::event::{Cause, Event};
use crate::run::encounter::Encounter;
use crate::state::Board;

impl Board {
    /// Whether an event matches. One that has not happened yet comes after all of history.
    #[inline]
    pub fn matches(&self, pattern: &Pattern, event: &Event, env: &Env) -> bool {
        pattern.kind == event.kind
            && self.fits(pattern, event, env)
            && pattern.first.is_none_or(|period| {
                let earlier = self.past.stretch(Stretch::This(period), event.order);
                !earlier.iter().any(|other| other.kind == pattern.kind && self.fits(pattern, other, env))
            })
    }

    fn fits(&self, pattern: &Pattern, event: &Event, env: &Env) -> bool {
        let own = || event.subject.is_some_and(|subject| subject == env.context.source);
        let subject = |filter| {
            let card = event.subject.map(|object| Subject { object, snapshot: Some((event.marks, event.from)) });
            card.is_some() && self.test(filter, &Env { card, ..*env })
        };
        pattern.would == event.marks.contains(Marks::WOULD)
            && event.marks.contains(pattern.with)
            && !event.marks.intersects(pattern.without)
            && pattern.actor.is_none_or(|side| event.actor == Some(side))
            && pattern.from.contains(event.from)
            && pattern.to.contains(event.to)
            && (!pattern.own || own())
            && pattern.server.as_ref().is_none_or(|servers| {
                event.server.is_some_and(|it| {
                    self.among_servers(it, servers, &Env { unmarked: event.order < self.past.mark_set, ..*env })
                })
            })
            && (!pattern.linked || event.server.is_some_and(|server| self.was_eligible(server)))
            && pattern.subject.as_ref().is_none_or(subject)
            && pattern
                .cause
                .as_ref()
                .is_none_or(|filter| event.cause.is_some_and(|it| self.test(filter, &env.testing(it))))
    }

    pub fn recall(&self, history: &History, env: &Env) -> impl Iterator<Item = &Event> {
        self.past.stretch(history.stretch, u16::MAX).iter().filter(|event| self.matches(&history.pattern, event, env))
    }

    /// Whether a run or an encounter that began as the pattern says is under way.
    pub fn during(&self, pattern: &Pattern, env: &Env) -> bool {
        if pattern.kind == EventKind::Run {
            return self.running().is_some_and(|run| {
                let began = Cause::player(rulebound_cardlang::Side::Runner).event(EventKind::Run).on(run.server);
                self.matches(pattern, &Event { order: run.order, ..began }, env)
            });
        }
        self.frames::<Encounter>().any(|(frame, encounter)| {
            !frame.aborted && encounter.began.is_some_and(|began| self.matches(pattern, &began, env))
        })
    }
}
