//! Searching (8.7).

use rulebound_cardlang::{EventKind, Side, Zone};
use rulebound_core::Game;
use rulebound_netrunner::inspect::{FollowUp, Inspector, Location, SearchState};
use rulebound_netrunner::{CardRef, Fact, Move, Object, seat_of};

use super::history::{is_on_stack, moved, next_checkpoint, unchecked};
use super::movements::Movement;
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace, What};
use crate::value::{Function, Value, fun, seq, set};
use crate::vocabulary::{caller, deck, objects, successors, transits, used_ids};

/// A shuffle leaves this many cards in their order once in 479 million times.
const SURE_TO_CHANGE: usize = 12;

pub fn bind(trace: &Trace, check: &mut Checker) {
    for life in trace.frames("search") {
        let Some(quest) = life.step("8.7.1").unwrap_or(life.first()).state().search() else { continue };
        let start = match quest.went_before {
            true => life.first().earlier().find(|moment| moment.begins("8.7.1")),
            false => life.step("8.7.1"),
        };
        if let Some(start) = start {
            Search { life, start, quest }.bind(check);
        }
    }
}

/// Its id in the contracts is that of its group of set-aside cards, which the calling ability holds. A search for
/// several kinds of card has a frame for each, and they share their `start`.
struct Search<'t> {
    life: Life<'t>,
    start: Moment<'t>,
    quest: SearchState,
}

impl Search<'_> {
    fn bind(&self, check: &mut Checker) {
        let Self { life, ref quest, .. } = *self;
        if !quest.went_before {
            self.open(check);
            self.looking(check);
        }
        self.options(check);

        let Some(end) = life.after() else { return };
        let mut incomplete =
            || check.fail(end, "8.7.2", "FinishSearchChoice8", "the search ends without one of its steps");
        let Some(finding) = life.step("8.7.2") else { return incomplete() };
        if quest.goes_on {
            // Not even a checkpoint comes between its parts (8.7.3).
            if end.later().filter_map(Moment::rule).find(|&rule| rule != "9.1.2").is_some_and(|rule| rule != "8.7.2") {
                incomplete();
            }
            return self.find(finding, check);
        }
        let Some(conditions) = life.step("8.7.5") else { return incomplete() };
        self.find(finding, check);
        if let Some(at) = life.step("8.7.3") {
            self.shuffle(at, check);
        }
        self.conclude(conditions, end, check);
        self.reveal(end, check);
    }

    fn open(&self, check: &mut Checker) {
        let Self { life, start, ref quest } = *self;
        let SearchState { actor, zone, amount, has_criteria, .. } = *quest;
        let ability = start.state().ability_behind(life.id).unwrap_or(0);
        let follow_up = self.follow_up();
        equals!(
            check,
            start,
            "8.7.1",
            OpenSearch8(life.caller_id, actor, zone, amount, has_criteria, follow_up, ability, caller(life)),
            self.frame(start)
        );
    }

    /// What each seat is shown of a card in the zone, and of one outside it.
    fn looking(&self, check: &mut Checker) {
        let searching = self.life.own_moments().find(|moment| matches!(moment.fact(), Some(Fact::Searching(..))));
        let (at, state) = (searching.unwrap_or(self.start), self.start.state());
        let identity = state.cards().find(|card| card.location == Location::Identity).map(|card| card.slot);
        for viewer in Side::BOTH {
            let shown = at.fact().and_then(|fact| at.game().tell(&fact, seat_of(viewer))).map(|told| told.cards);
            for card in state.pile(self.quest.zone).first().copied().into_iter().chain(identity) {
                let is_shown = shown.as_ref().is_some_and(|shown| shown.contains(&state.printed(card).id));
                let object = state.card(card).object;
                equals!(
                    check,
                    at,
                    "8.7.1a",
                    SearchLookGrant8(self.frame(at), viewer, object, objects(state)),
                    is_shown
                );
            }
        }
    }

    /// The options of a search for one card are all that may be found, and failing to find is one only if allowed.
    fn options(&self, check: &mut Checker) {
        let asked = self.life.own_moments().find(|moment| matches!(moment.what(), What::Answer(..)));
        let Some(at) = asked.filter(|_| self.quest.amount == 1) else { return };
        let (state, options) = (at.state(), at.game().options(seat_of(self.quest.actor)));
        let cards = state.pile(self.quest.zone).iter().map(|&card| state.card(card));
        let offered = cards.filter(|card| {
            options.contains(&Move::Card(CardRef::Pile { zone: card.zone, card: card.printed, faceup: card.faceup }))
        });
        let [matches, feasible, counts] = self.limits();
        equals!(
            check,
            at,
            "8.7.2a",
            SearchLegalFindSelections8(self.frame(at), objects(state), matches, feasible),
            set(offered.map(|card| set![card.object]).chain([set![]]))
        );
        equals!(
            check,
            at,
            "8.7.2e",
            SearchChoiceAllowed8(self.frame(at), objects(state), set![], matches, feasible, counts),
            options.contains(&Move::Pass)
        );
    }

    fn find(&self, at: Moment, check: &mut Checker) {
        let next = at.end_of_step();
        let (before, after) = (at.state(), next.state());
        let (chosen, taken) = (set(before.picked_for(self.life.id)), moved(at, next));
        let groups = taken.iter().map(|&card| after.card(card).location);
        let group = groups.filter_map(|it| if let Location::Aside(group) = it { Some(group) } else { None }).next();
        let receipt = rec! {
            searchId: group.unwrap_or(self.life.caller_id), ability: after.ability_behind(self.life.id),
            sources: set(taken.iter().map(|&card| before.card(card).object)),
            successors: fun(taken.iter().map(|&card| (before.card(card).object, after.card(card).object))),
            complete: moved(next, self.life.last()).is_empty(),
        };
        let ([matches, feasible, counts], renewed) = (self.limits(), successors(before, after));
        holds!(
            check,
            next,
            "8.7.2",
            StrictSearchFoundRows8(objects(before), objects(after), chosen, renewed, used_ids(before))
        );
        // The contracts' search has one set of criteria, so each part is held to its own.
        if self.quest.went_before || self.quest.goes_on {
            let (frame, rows) = (self.frame(at), objects(before));
            return holds!(check, at, "8.7.2", SearchChoiceAllowed8(frame, rows, chosen, matches, feasible, counts));
        }
        holds!(
            check,
            next,
            "8.7.2",
            FinishSearchChoice8(
                self.frame(at),
                self.frame(next),
                objects(before),
                objects(after),
                chosen,
                renewed,
                used_ids(before),
                matches,
                feasible,
                counts,
                receipt,
                self.deck(before),
                self.deck(after),
                transits(before),
                transits(after)
            )
        );
    }

    fn shuffle(&self, at: Moment, check: &mut Checker) {
        let next = at.end_of_step();
        let (before, after, zone) = (at.state(), next.state(), self.quest.zone);
        let from_top = || after.pile(zone).iter().rev();
        let located = || {
            (1..).zip(from_top()).fold(objects(after), |objects, (depth, &card): (usize, _)| {
                let card = after.card(card).object;
                objects.with(card, objects.at(card).with("loc", seq![zone, depth]))
            })
        };
        let shuffled = at.through(next).find_map(|moment| moment.event_of(EventKind::Shuffle)?.actor).map(Zone::deck);
        let reordered = before.pile(zone).len() < SURE_TO_CHANGE || before.pile(zone) != after.pile(zone);
        let performed = shuffled.is_some() && reordered;
        let receipt = rec! { searchId: next.top().map_or(0, |top| top.caller_id), zone: shuffled, performed };
        holds!(
            check,
            next,
            "8.7.3",
            SearchShuffle8(
                self.frame(at),
                self.frame(next),
                objects(before),
                located(),
                self.deck(before),
                self.deck(after),
                seq(from_top().map(|&card| before.card(card).object)),
                successors(before, after),
                used_ids(before),
                receipt,
                transits(before),
                transits(after)
            )
        );
    }

    fn conclude(&self, at: Moment, end: Moment, check: &mut Checker) {
        let (life, marked) = (self.life, self.life.last());
        let events = set(at.through(end).filter_map(|moment| {
            let (event, top) = (moment.event_of(EventKind::Search)?, moment.top()?);
            Some(rec! {
                tag: "Searched", searchId: top.caller_id, actor: event.actor, zone: event.from,
                foundCount: event.amount,
            })
        }));
        // Abilities become pending at the next checkpoint, which must come before anything else.
        let next_step = end.later().find(|moment| moment.rule().is_some());
        let is_checked = next_step.is_some_and(|step| {
            step.begins("10.3.1") && unchecked(step).iter().any(|it| it.event_of(EventKind::Search).is_some())
        });
        let receipt = rec! { searchId: marked.top().map_or(0, |top| top.caller_id), allRequiredMarked: is_checked };
        holds!(check, marked, "8.7.5", MarkSearchConditions8(self.frame(at), self.frame(marked), receipt, events));
        Movement::completed(at, "Search", self.found(at)).record(check);

        let back = end.top().map(|top| seq![top.kind, top.id]);
        holds!(check, end, "8.7.4", ResumeSearchAbility8(self.frame(marked), self.frame(end), back));
        if let Some(at) = next_checkpoint(self.start) {
            holds!(check, at, "8.7.3", SearchChainReactionsAllowed8(self.frame(at)));
        }
        let mut later = life.caller().into_iter().flat_map(Life::own_moments);
        if let Some(at) = later.find(|moment| moment.index() > life.first().index() && moment.begins("9.1.2")) {
            holds!(check, at, "8.7.4", SearchRemainingEffectsContinue8(self.frame(at)));
        }
    }

    fn reveal(&self, end: Moment, check: &mut Checker) {
        let Some(ability) = self.life.caller().filter(|ability| ability.after().is_some()) else { return };
        for card in self.found(end).into_iter().map(Object::slot) {
            // Once the card has moved on, a reveal is another rule's doing (8.5.13).
            let (found, instructed) = (end.state().card(card).object, self.quest.reveals);
            let mut while_aside = self.start.through(ability.last()).filter(|at| at.state().live(found).is_some());
            let revealed = while_aside
                .find_map(|at| Some((at, at.event_of(EventKind::Reveal)?.subject.filter(|it| it.slot() == card)?)));
            equals!(check, end, "8.7.2c", SearchRevealRequired8(self.frame(end), instructed), revealed.is_some());
            let Some((at, shown)) = revealed else { continue };
            let state = at.state();
            let receipt = rec! {
                performed: Side::BOTH.into_iter().all(|side| state.can_see(side, card)), object: shown,
                searchId: at.top().map_or(0, |top| top.id),
            };
            holds!(
                check,
                at,
                "8.7.2c",
                SearchRevealFound8(self.frame(at), objects(state), transits(state), found, instructed, receipt)
            );
        }
    }

    /// The cards that match, the selections that can be followed up, and the numbers of cards that the text allows.
    fn limits(&self) -> [Value; 3] {
        let SearchState { amount, exact, ref matches, ref feasible, .. } = self.quest;
        let fewest = if exact { amount.min(feasible.len()) } else { 0 };
        // An instruction installs or plays one card.
        [set(matches), set(feasible.iter().map(|card| set![card])), set(fewest..=amount)]
    }

    fn follow_up(&self) -> Option<&'static str> {
        self.quest.follow_up.map(|it| if it == FollowUp::Install { "Deploy" } else { "Play" })
    }

    /// The searched deck, or the searcher's if the search is of another zone.
    fn deck(&self, state: Inspector) -> Value {
        let owner = Side::BOTH.into_iter().find(|&side| Zone::deck(side) == self.quest.zone);
        deck(state, owner.unwrap_or(self.quest.actor))
    }

    /// The cards taken from the zone by this moment, as they were there.
    fn found(&self, at: Moment) -> Vec<Object> {
        let last = if is_on_stack(at, self.life.id) { at } else { self.life.last() };
        moved(self.start, last).into_iter().map(|card| self.start.state().card(card).object).collect()
    }

    fn frame(&self, at: Moment) -> Value {
        let (life, SearchState { actor, zone, amount, has_criteria, .. }) = (self.life, &self.quest);
        let so_far = || life.own_moments().take_while(|moment| moment.index() <= at.index());
        let heard = |kind| so_far().any(|moment| moment.event_of(kind).is_some());
        let (returned, marked) = (!is_on_stack(at, life.id), heard(EventKind::Search));
        let stage = match so_far().filter_map(Moment::rule).last() {
            _ if returned => "Resumed",
            _ if marked => "Resume",
            Some("8.7.3") => "Shuffle",
            Some("8.7.5") => "Conditions",
            _ => "Searching",
        };
        rec! {
            id: life.caller_id, actor, zone, amount, hasCriteria: has_criteria, followup: self.follow_up(),
            ability: life.caller_id, caller: caller(life), stage, foundCount: self.found(at).len(),
            complete: stage != "Searching", shuffled: heard(EventKind::Shuffle), conditionsMarked: marked, returned,
        }
    }
}
