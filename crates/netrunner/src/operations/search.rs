//! Searching a zone (8.7).

use rulebound_cardlang::{Cards, Effect, EventKind, Op, Quantity, Side, Target, Verb, Zone};
use serde::{Deserialize, Serialize};

use crate::abilities::resolve::Resolve;
use crate::event::{Event, Fact};
use crate::machine::Machine;
use crate::moves::{CardRef, Move, Offers};
use crate::question::Question;
use crate::state::{Board, Slot, Status, Value};
use crate::zones::Arrival;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Search {
    Begin,
    Finding,
    Found,
}

/// The calling ability's search.
pub(crate) struct Quest<'l> {
    pub caller: Resolve,
    pub effect: &'l Effect,
    pub target: &'l Target,
    pub quantity: &'l Quantity,
    pub zone: Zone,
}

impl Quest<'_> {
    /// Whether a later effect's target is the found cards.
    pub fn finds(&self, target: &Target) -> bool {
        self.effect.result.is_some_and(|found| target.cards == Cards::Var(found))
    }
}

impl Board {
    pub fn quest<'l>(&self, library: &'l rulebound_cardlang::Library) -> Option<Quest<'l>> {
        let (caller, effect) = self.calling_effect(library)?;
        let Verb::Search(target) = &effect.verb else { return None };
        Some(Quest {
            caller,
            effect,
            target,
            quantity: &target.pick.as_ref()?.quantity,
            zone: effect.verb.searched_zone()?,
        })
    }

    /// The next instruction, if it is to install or play what is found.
    pub fn follow_up(&self, quest: &Quest) -> Option<&Effect> {
        let code = self.library()[quest.caller.ability].code.iter().skip(usize::from(quest.caller.at) + 1);
        let mut next = code.skip_while(|op| match op {
            Op::Do(effect) => matches!(effect.verb, Verb::Reveal(_)),
            other => matches!(other, Op::Checkpoint),
        });
        let Op::Do(effect) = next.next()? else { return None };
        match &effect.verb {
            Verb::Install(install) if quest.finds(&install.card) => Some(effect),
            Verb::Play(card, _) if quest.finds(card) => Some(effect),
            _ => None,
        }
    }

    /// Whether the effects before and after it search the same zone, which makes them parts of one search.
    pub fn joins(&self, quest: &Quest) -> (bool, bool) {
        let (earlier, later) = self.library()[quest.caller.ability].code.split_at(quest.caller.at.into());
        let is_part = |op: &Op| matches!(op, Op::Do(effect) if effect.verb.searched_zone() == Some(quest.zone));
        (earlier.last().is_some_and(is_part), later.get(1).is_some_and(is_part))
    }

    /// 8.7.2b.
    pub fn can_follow_up(&self, quest: &Quest, slot: Slot) -> bool {
        self.follow_up(quest).is_none_or(|effect| match &effect.verb {
            Verb::Play(_, terms) => {
                self.may_play(slot, self.fix_terms(terms, &quest.caller.env()), quest.caller.cause(effect.who)).is_ok()
            }
            _ => self.may_install(slot, &self.install_terms(&quest.caller, effect)).is_ok(),
        })
    }

    #[inline(never)]
    pub fn offer_finds(&self, offers: &mut Offers) -> Option<()> {
        self.top::<Search>()?;
        let quest = self.quest(self.library())?;
        offers.secret = quest.zone != Zone::Heap;
        let distinct = quest.target.pick.as_ref().is_some_and(|pick| pick.distinct);
        for slot in self.live_cards(&quest.target.cards, &quest.caller.env()).iter().map(|card| card.slot) {
            let taken = self.is_picked(slot) || (distinct && self.shares_name(slot, &self.picked()));
            if !taken && self.can_follow_up(&quest, slot) {
                // By title alone, so that the searcher learns nothing of a deck's order.
                let card =
                    CardRef::Pile { zone: quest.zone, card: self[slot].def, faceup: self[slot].is(Status::FACEUP) };
                offers.add_card(Move::Card(card), slot);
            }
        }
        // 8.7.2d, 8.7.2e.
        let may_fail = quest.zone.is_deck() && matches!(quest.target.cards, Cards::Filter(..));
        if may_fail || offers.moves.is_empty() || !matches!(quest.quantity, Quantity::Exactly(_)) {
            offers.add(Move::Pass);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn start_search(&mut self) {
        self.push(Search::Begin);
    }

    #[inline(never)]
    pub fn step_search(&mut self, work: Search) {
        let Some(quest) = self.quest(self.library) else { return self.retire() };
        let (side, cause) = (quest.caller.player(quest.effect.who), quest.caller.cause(quest.effect.who));
        let (went_before, goes_on) = self.joins(&quest);
        if work == Search::Begin {
            self.set(Search::Finding);
            if !went_before {
                self.begin("8.7.1", "look through the zone");
                self.report(Fact::Searching(side, quest.zone));
            }
        }
        let found = self.picked();
        if work != Search::Found && found.len() < self.most(quest.quantity, &quest.caller.env()) {
            return self.ask(side, Question::Search);
        }
        self.begin("8.7.2", "set the found cards aside");
        for slot in found.iter().map(|card| card.slot) {
            self.move_card(slot, Arrival::aside(cause.scope), cause);
            self.show(side, slot, cause.scope, true);
        }
        if let Some(result) = quest.effect.result {
            let found: crate::state::Objects = found.iter().map(|card| self.object(card.slot)).collect();
            self.rebind(cause.scope, result, found.into_iter().map(Value::Card));
        }
        if goes_on {
            return self.retire();
        } else if quest.zone.is_deck() {
            self.begin("8.7.3", "shuffle the searched deck");
            self.shuffle(if quest.zone == Zone::Rd { Side::Corp } else { Side::Runner });
        }
        self.begin("8.7.5", "conditions about the search are met");
        let count = if went_before { self.set_aside_by(cause.scope).count() } else { found.len() };
        self.emit(Event { from: quest.zone, ..cause.event(EventKind::Search).amount(count as i32) });
        self.retire();
    }

    #[inline(never)]
    pub fn answer_find(&mut self, card: Option<Slot>) -> Option<()> {
        match card {
            Some(card) => self.pick(card),
            None => self.set(Search::Found),
        }
        Some(())
    }
}
