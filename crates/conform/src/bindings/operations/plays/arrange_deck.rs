//! Arranging the top of a deck (8.3.1, 8.3.3).

use rulebound_cardlang::{EventKind, Side, Verb, Zone};
use rulebound_core::Game;
use rulebound_netrunner::{Fact, Object, Slot, seat_of};

use super::history::{announced, instructions, is_on_stack, moved, set_aside};
use super::movements::Movement;
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace};
use crate::value::{Function, Value, seq, set};
use crate::vocabulary::{deck, objects, successors, transits, used_ids};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for (start, instruction) in instructions(trace) {
        let life = start.after().within("arrange").filter(|life| !is_on_stack(start, life.id));
        let actor = instruction.actor();
        if let Some((owner, amount)) = instruction.arranged_deck() {
            let arrangement = Arrangement { start, life, actor, owner, amount, compound: false };
            match life {
                Some(life) => arrangement.bind(life, check),
                None => arrangement.nothing(check),
            }
        } else if let (Verb::ArrangeAside(_), Some(life)) = (&instruction.effect.verb, life)
            && let Some((start, owner, amount)) = setting_aside(life)
        {
            Arrangement { start, life: Some(life), actor, owner, amount, compound: true }.bind(life, check);
        }
    }
}

/// The earlier instruction that set aside the cards of this arrangement, with their owner and the number that it named.
fn setting_aside(life: Life<'_>) -> Option<(Moment<'_>, Side, i32)> {
    let state = life.first().after().state();
    let card = state.card(set_aside(state, life.id).first()?.slot());
    let in_deck = |at: &Moment| at.index() < life.first().index() && at.state().card(card.slot).zone.is_deck();
    let start = life.caller()?.own_moments().filter(|at| at.begins("9.1.2")).rfind(in_deck)?;
    let [named, _] = start.state().beginning_effect()?.targets();
    Some((start, card.owner, named.len() as i32))
}

#[derive(Clone, Copy)]
struct Arrangement<'t> {
    start: Moment<'t>,
    /// The engine starts no frame if there is nothing to arrange.
    life: Option<Life<'t>>,
    actor: Side,
    owner: Side,
    amount: i32,
    /// The ability does something else with the cards while they are aside (8.3.3b).
    compound: bool,
}

impl Arrangement<'_> {
    fn nothing(self, check: &mut Checker) {
        let (start, end) = (self.start, self.start.after());
        let (before, after, events) = (self.frame(start), self.frame(end), set(announced(start, end)));
        let (objects, deck) = (|| objects(start.state()), deck(end.state(), self.owner));
        holds!(check, end, "8.3.1a", NoOpDeckArrangement8(before, after, objects(), deck, self.compound, events));
    }

    fn bind(self, life: Life, check: &mut Checker) {
        let Self { start, actor, owner, amount, .. } = self;
        let aside = start.after();
        let (before, after) = (start.state(), aside.state());
        let ability = life.first().state().ability_behind(life.id).unwrap_or(0);
        equals!(
            check,
            start,
            "8.3.3",
            OpenDeckArrangement8(self.id(start), actor, owner, amount, ability),
            self.frame(start)
        );
        holds!(
            check,
            aside,
            "8.3.3",
            BeginDeckArrangement8(
                self.frame(start),
                self.frame(aside),
                objects(before),
                objects(after),
                deck(before, owner),
                deck(after, owner),
                transits(before),
                transits(after),
                successors(before, after),
                used_ids(before),
                self.compound
            )
        );
        self.sight(life.first().after(), check);

        let Some(end) = life.after() else { return };
        let last = life.last().before();
        self.sight(last, check);
        self.sight(end, check);
        let acted_on = moved(aside, last).into_iter().map(|card| after.card(card).object);
        // The opponent knows where a card was if they can still follow it.
        let followed = self.cards().into_iter().enumerate().filter(|it| after.can_identify(actor.other(), it.1));
        holds!(
            check,
            last,
            "8.3.3b",
            DeckArrangeOtherEffects8(
                self.frame(aside),
                objects(after),
                transits(after),
                set(acted_on),
                set(followed.map(|(depth, _)| depth + 1))
            )
        );
        self.give_back(life, last, end, check);
        self.tell_opponent(life, check);
    }

    fn give_back(self, life: Life, last: Moment, end: Moment, check: &mut Checker) {
        let (before, after, owner) = (last.state(), end.state(), self.owner);
        let (group, mut order) = (set_aside(before, life.id), before.picked_for(life.id));
        // The last card needs no choice.
        let rest: Vec<Object> = group.iter().copied().filter(|card| !order.contains(card)).collect();
        order.extend(rest);
        let located = || {
            let top = after.pile(Zone::deck(owner)).iter().rev().take(group.len());
            (1..).zip(top).fold(objects(after), |objects, (depth, &card): (usize, _)| {
                let card = after.card(card).object;
                objects.with(card, objects.at(card).with("loc", seq!["Deck", life.id, depth]))
            })
        };
        let nothing_else_under_way = last.top().is_some_and(|top| top.id == life.id);
        holds!(
            check,
            end,
            "8.3.3",
            ReturnDeckArrangement8(
                self.frame(last),
                self.frame(end),
                objects(before),
                located(),
                deck(before, owner),
                deck(after, owner),
                transits(before),
                transits(after),
                seq(order),
                successors(before, after),
                used_ids(before),
                nothing_else_under_way
            )
        );
        let disposition = if group.len() > 1 { "Complete" } else { "NoEffect" };
        Movement { before: last, after: end, kind: "Arrange", originals: group, disposition }.record(check);
    }

    /// Who may look at the cards that are, or were, being arranged.
    fn sight(self, at: Moment, check: &mut Checker) {
        let state = at.state();
        let is_arranged = |&card: &Slot| matches!(state.card(card).zone, Zone::SetAside | Zone::Rd | Zone::Stack);
        let Some(card) = self.cards().into_iter().rfind(is_arranged).map(|card| state.card(card)) else { return };
        for viewer in Side::BOTH {
            equals!(check, at, "8.3.3a", DeckArrangeMayLook8(self.frame(at), viewer), state.can_see(viewer, card.slot));
        }
        // An owner may as a rule look at their set-aside cards, and nobody at a deck (4.2.2, 4.8.6).
        let ordinary = set((card.zone == Zone::SetAside).then_some(card.owner));
        equals!(
            check,
            at,
            "8.3.3a",
            DeckArrangeEffectiveViewers8(self.frame(at), objects(state), transits(state), card.object, ordinary),
            set(Side::BOTH.into_iter().filter(|&viewer| state.can_see(viewer, card.slot)))
        );
    }

    /// The opponent's log says who did what, and names no card that they cannot see.
    fn tell_opponent(self, life: Life, check: &mut Checker) {
        let (opponent, cards) = (self.actor.other(), self.cards());
        for at in self.start.after().through(life.last()) {
            let Some(event) = at.event() else { continue };
            let (state, depth) = (at.state(), cards.iter().position(|&it| Some(it) == event.subject.map(Object::slot)));
            let concerned = match (event.kind, depth) {
                (EventKind::Arrange, _) => moved(at.before(), at),
                (EventKind::Move | EventKind::Trash, Some(depth)) => vec![cards[depth]],
                _ => continue,
            };
            let Some(told) = at.game().tell(&Fact::Event(event), seat_of(opponent)) else {
                return check.fail(at, "8.3.3", "DeckArrangementPublicAction8", "the opponent is told nothing");
            };
            if event.kind == EventKind::Arrange {
                let owner = Side::BOTH.into_iter().find(|&side| told.text.contains(Zone::deck(side).name()));
                // The cards that other effects took were announced as they went.
                let count = told.amount.unwrap_or(0) as usize + moved(self.start.after(), at.before()).len();
                let summary = rec! { actor: told.side, owner, count };
                equals!(check, at, "8.3.3", DeckArrangementPublicSummary8(self.frame(at)), summary);
            }
            let visible = concerned.iter().filter(|&&card| state.can_see(opponent, card));
            let profile = set(visible.map(|&card| &state.printed(card).id));
            let arrived = concerned.first().map(|&card| state.card(card).zone);
            let destination = if event.kind == EventKind::Arrange { event.from } else { event.to };
            equals!(
                check,
                at,
                "8.3.3b",
                DeckArrangementPublicAction8(event.kind.word(), arrived, profile, depth.map_or(0, |depth| depth + 1)),
                rec! { kind: told.kind, destination, profile: set(&told.cards) }
            );
        }
    }

    /// The cards that the engine set aside, from the top.
    fn cards(self) -> Vec<Slot> {
        moved(self.start, self.start.after())
    }

    /// That of the group of set-aside cards, which the ability holds until the arranging itself begins.
    fn id(self, at: Moment) -> usize {
        match self.life {
            Some(life) if self.compound && at.index() < life.first().index() => life.caller_id as usize,
            Some(life) => life.id as usize,
            None => self.start.index(),
        }
    }

    fn frame(self, at: Moment) -> Value {
        let Self { start, life, actor, owner, amount, .. } = self;
        let stage = match life {
            _ if at.index() == start.index() => "Start",
            Some(life) if at.index() <= life.last().index() => "OtherEffects",
            _ => "Complete",
        };
        let taken = if stage == "Start" { Vec::new() } else { self.cards() };
        rec! {
            id: self.id(at), actor, owner, amount,
            ability: start.top().map_or(0, |top| top.id), stage, complete: stage == "Complete",
            originalIds: set(taken.iter().map(|&card| start.state().card(card).object)), originalCount: taken.len(),
        }
    }
}
