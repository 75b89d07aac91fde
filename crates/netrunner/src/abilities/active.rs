//! The abilities that are active now (9.1.7-9), kept as a cache of the state.

use rulebound_cardlang::{
    AbilityDef, AbilityId, CardType, Declaration, EventKind, EventKinds, Hooks, Library, Recall, Side, Stat, Subtype,
    Topics, Zone,
};
use rulebound_core::List;

use super::entries::{Entries, EventBits};
use super::evaluate::Context;
use crate::checkpoint::Dirty;
use crate::machine::{Chores, Machine};
use crate::state::{Board, Both, Id, Place, Slot, Status};

/// The zones in which cards are inactive, but from which an ability can say that it works.
const ELSEWHERE: [Zone; 5] = [Zone::RunnerScored, Zone::Heap, Zone::Hq, Zone::Grip, Zone::Archives];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Printed,
    Granted,
    Lingering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub context: Context,
    pub ability: AbilityId,
    pub origin: Origin,
    pub topics: Topics,
    pub events: EventBits,
}

/// No more than the lowest of some prices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cheapest(pub i32);

impl Default for Cheapest {
    fn default() -> Self {
        Self(i32::MAX)
    }
}

impl Cheapest {
    fn admit(&mut self, price: i32) {
        self.0 = self.0.min(price);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Active {
    /// Cards' abilities, oldest card first, then lingering ones, then granted ones.
    pub entries: Entries,
    pub hooks: Hooks,
    /// By the side that acts: the events that can trigger something other than their own subject's printed abilities.
    pub overhears: [EventKinds; 2],
    /// The topics of the abilities that each side controls.
    pub topics: Both<Topics>,
    /// Whether a state trigger, a score or the memory limit can change with any event.
    pub volatile: bool,
    /// The events that some card in this game, wherever it is, could answer. No other need wait for a checkpoint.
    pub heard: EventKinds,
    /// Those among them that could be answered by another card than their subject.
    pub overheard: EventKinds,
    /// The imminent events that some card in this game could interrupt while it is inactive, or looks back on.
    pub foreseen: EventKinds,
    /// The events that some card in this game looks back on.
    pub recall: Recall,
    /// The events that matter even if nothing answers them: those looked back on, or all while `volatile`.
    pub recorded: EventKinds,
    /// Those, and the ones that are heard.
    pub noticed: EventKinds,
    /// By zone: whether some card in this game has an ability that is active there, though cards are not.
    pub acts_from: [bool; ELSEWHERE.len()],
    /// Whether some ice in this game can be rezzed before it is approached.
    pub rezzes_early: bool,
    /// The cards in roots that may yet be rezzed or scored, oldest first.
    pub prospects: List<Slot, 12>,
    /// Whether an agenda is among them.
    pub has_agenda: bool,
    /// What the others cost to rez.
    pub rez_prices: Cheapest,
    /// What each side's abilities cost in credits, of those that can be used in any paid ability window.
    pub window_prices: Both<Cheapest>,
    /// The most credits that discounts could take off what a side pays to play or install a card. `i32::MAX` if an ability
    /// bears on those in any other way.
    pub discounts: Both<i32>,
    /// The cards that have lost their abilities, and whether they keep their printed subroutines.
    pub blanked: Vec<(Slot, bool)>,
    /// Subtypes gained (true) and lost.
    pub subtypes: Vec<(Slot, Subtype, bool)>,
}

impl Active {
    #[inline]
    pub(super) fn add(&mut self, library: &Library, context: Context, ability: AbilityId, origin: Origin) {
        self.insert(self.entries.len(), library, context, ability, origin);
    }

    fn insert(&mut self, index: usize, library: &Library, context: Context, ability: AbilityId, origin: Origin) {
        let def = &library[ability];
        let context = Context { controller: def.user.unwrap_or(context.controller), ..context };
        let entry = Entry { context, ability, origin, topics: def.hooks.topics, events: EventBits::of(def.patterns()) };
        self.entries.insert(index, entry);
        self.note(def, &entry);
    }

    #[inline(always)]
    fn note(&mut self, def: &AbilityDef, entry: &Entry) {
        self.hooks |= &def.hooks;
        self.topics[entry.context.controller] |= entry.topics;
        if def.is_volatile {
            (self.volatile, self.recorded, self.noticed) = (true, EventKinds::ALL, EventKinds::ALL);
        }
        for (all, own) in self.overhears.iter_mut().zip(def.overhears) {
            *all |= if entry.origin == Origin::Printed { own } else { def.hooks.triggers };
        }
        for side in Side::BOTH {
            if def.hooks.bends(side, EventKind::Play) || def.hooks.bends(side, EventKind::Install) {
                self.discounts[side] = self.discounts[side].saturating_add(def.discount.unwrap_or(i32::MAX));
            }
        }
        if entry.topics.contains(Topics::ANY_WINDOW) {
            self.window_prices[entry.context.controller].admit(def.plain_price.map_or(0, |price| price.credits));
        }
        if entry.topics.contains(Topics::SPENDABLE) {
            // A source of credits serves only its controller.
            self.hooks.bends[entry.context.controller as usize].insert(EventKind::SpendCredits);
        }
    }

    fn forget_hooks(&mut self) {
        (self.hooks, self.overhears, self.topics, self.volatile, self.window_prices, self.discounts) =
            Default::default();
        (self.recorded, self.noticed) = (self.recall.happened, self.heard);
        self.noticed |= self.recorded;
    }

    pub fn is_blank(&self, slot: Slot) -> bool {
        self.blanked.iter().any(|blanked| blanked.0 == slot)
    }
}

impl Board {
    /// Works the whole cache out afresh.
    pub fn rebuild_caches(&mut self, library: &Library) {
        let active = &mut self.active;
        (active.heard, active.overheard, active.foreseen) = Default::default();
        (active.recall, active.acts_from, active.rezzes_early) = Default::default();
        for def in self.state.cards.chunk_by(|one, next| one.def == next.def).map(|copies| &library[copies[0].def]) {
            active.heard |= def.hears;
            active.overheard |= def.overhears;
            active.foreseen |= def.hooks.interrupts;
            active.foreseen |= def.recall.imminent;
            active.recall |= def.recall;
            for ability in def.hooked.iter().filter(|_| def.acts_from_zone).map(|&ability| &library[ability]) {
                for (acts, zone) in active.acts_from.iter_mut().zip(ELSEWHERE) {
                    *acts |= ability.zone == Some(zone) || (ability.converted && zone.is_scored());
                }
            }
            active.rezzes_early |= def
                .restrictions
                .iter()
                .flat_map(|&it| library[it].declarations())
                .any(|it| *it == Declaration::RezEarly);
        }
        self.list_prospects();
        self.rebuild_active(library);
    }

    /// To be called when a card enters or leaves a root, or turns over there.
    pub fn list_prospects(&mut self) {
        let Self { state, active, fixed } = self;
        active.prospects.clear();
        (active.has_agenda, active.rez_prices) = Default::default();
        for slot in state.in_play(|card| matches!(card.place, Place::Root(_))) {
            let def = &fixed.library[state[slot].def];
            if def.card_type == CardType::Agenda {
                active.has_agenda = true;
            } else if state[slot].is(Status::FACEUP) {
                continue;
            } else {
                active.rez_prices.admit(def.least_cost);
            }
            active.prospects.push(slot);
        }
    }

    /// Whether no active ability forbids events of this kind or bears on how they are paid for. Legality then takes
    /// short cuts, which the audit compares with the long way.
    #[inline(always)]
    pub fn is_ordinary(&self, side: Side, kind: EventKind) -> bool {
        let hooks = &self.active.hooks;
        !hooks.bends(side, kind) && !hooks.bends(side, EventKind::SpendCredits)
    }

    /// What a card costs to play, install or rez, if that is simply its printed cost and the pool must pay it.
    #[inline(always)]
    pub fn ordinary_cost(&self, kind: EventKind, slot: Slot) -> Option<i32> {
        self.def(slot).plain_cost.filter(|_| self.is_ordinary(self[slot].owner, kind))
    }

    fn rebuild_active(&mut self, library: &Library) {
        let Self { state, active, .. } = self;
        active.entries.clear();
        active.blanked.clear();
        active.subtypes.clear();
        active.forget_hooks();
        let others = ELSEWHERE.into_iter().zip(active.acts_from).filter_map(|(zone, acts)| acts.then_some(zone));
        for zone in [Zone::Play, Zone::CorpScored].into_iter().chain(others) {
            let elsewhere = !matches!(zone, Zone::Play | Zone::CorpScored);
            for &slot in state.pile(zone) {
                let card = &state[slot];
                if !(card.is(Status::ACTIVE) || elsewhere) || card.is(Status::CONDITION) {
                    continue;
                }
                let def = &library[card.def];
                if elsewhere && !def.acts_from_zone {
                    continue;
                }
                for &ability in &def.hooked {
                    let (written, converted) = (&library[ability], card.is(Status::AGENDA));
                    if written.converted == converted && (converted || written.zone == elsewhere.then_some(zone)) {
                        active.add(library, state.context_of(slot), ability, Origin::Printed);
                    }
                }
            }
        }
        for lingering in &state.lingering {
            if lingering.retains {
                for pattern in library[lingering.ability].retention_patterns() {
                    active.overhears.iter_mut().for_each(|kinds| kinds.insert(pattern.kind));
                }
            } else {
                active.add(library, lingering.context, lingering.ability, Origin::Lingering);
            }
        }
        if active.hooks.topics.contains(Topics::SHAPES) {
            self.apply_shapings(library);
        }
    }

    /// Whether a card's abilities can be put into the cache, or taken out of it, with no effect on the others.
    fn stands_alone(&self, slot: Slot) -> bool {
        let def = self.def(slot);
        !def.acts_from_zone && !(self.active.hooks.topics | def.hooks.topics).contains(Topics::SHAPES)
    }

    /// Adds the abilities of a card in the play area that has just become active.
    fn add_abilities_of(&mut self, library: &Library, slot: Slot) {
        let Self { state, active, .. } = self;
        let mut index = 0;
        for &older in state.pile(Zone::Play).iter().take_while(|&&other| other != slot) {
            let is_its = |entry: &Entry| entry.context.source.slot == older && entry.origin == Origin::Printed;
            while active.entries.get(index).is_some_and(is_its) {
                index += 1;
            }
        }
        for (index, &ability) in (index..).zip(&library[state[slot].def].hooked) {
            active.insert(index, library, state.context_of(slot), ability, Origin::Printed);
        }
    }

    fn drop_abilities(&mut self, library: &Library, dropped: impl Fn(&Entry) -> bool) {
        self.active.entries.retain(|entry| !dropped(entry));
        self.active.forget_hooks();
        for index in 0..self.active.entries.len() {
            let entry = self.active.entries[index];
            self.active.note(&library[entry.ability], &entry);
        }
    }

    /// The active abilities that bear on a topic.
    #[inline]
    pub fn entries(&self, topics: Topics) -> impl Iterator<Item = &Entry> {
        self.active.entries.on(topics)
    }

    #[inline(always)]
    pub fn has_topic(&self, topic: Topics) -> bool {
        self.active.hooks.topics.intersects(topic)
    }

    #[inline]
    pub fn controls_any(&self, side: Side, topics: Topics) -> bool {
        self.active.topics[side].intersects(topics)
    }

    /// When an entry began to apply, which orders the subroutines that it gives (9.8.3).
    pub fn began(&self, entry: &Entry) -> Id {
        entry.context.scope.max(self[entry.context.source.slot].activated)
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Brings the cache up to date after a card or a lingering effect has come or gone.
    pub fn refresh(&mut self) {
        self.update_cache(Board::rebuild_active);
    }

    /// [`Machine::refresh`], when all that has happened is that an inactive card has become active.
    pub fn refresh_activated(&mut self, slot: Slot) {
        match self.stands_alone(slot) && self[slot].zone == Zone::Play && !self[slot].is(Status::CONVERTED) {
            true => self.update_cache(|board, library| board.add_abilities_of(library, slot)),
            false => self.refresh(),
        }
    }

    /// The same, when a card has moved and so ceased to be active.
    pub fn refresh_moved(&mut self, slot: Slot) {
        let is_its = |entry: &Entry| entry.context.source.slot == slot && entry.origin == Origin::Printed;
        match self.stands_alone(slot) && self.lingering.iter().all(|it| !it.retains) {
            true => self.update_cache(|board, library| board.drop_abilities(library, is_its)),
            false => self.refresh(),
        }
    }

    /// The same, when abilities have begun to linger.
    pub fn refresh_lingering(&mut self, context: Context, abilities: &[AbilityId]) {
        let reshapes = |&ability: &AbilityId| self.library[ability].hooks.topics.contains(Topics::SHAPES);
        if self.has_topic(Topics::SHAPES) || abilities.iter().any(reshapes) {
            return self.refresh();
        }
        self.update_cache(|board, library| {
            abilities.iter().for_each(|&ability| board.active.add(library, context, ability, Origin::Lingering));
        });
    }

    #[inline]
    fn update_cache(&mut self, update: impl FnOnce(&mut Board, &Library)) {
        let (library, before) = (self.library, self.active.hooks.topics);
        let count = self.active.entries.len();
        update(self, library);
        let reshapes = self.has_topic(Topics::SHAPES);
        self.chores.set(Chores::RESHAPE, reshapes);
        let topics = before | self.active.hooks.topics;
        if count != self.active.entries.len() || !topics.contains(Topics::SHAPES) {
            if topics.intersects(
                Topics::from(Stat::Memory) | Topics::RESERVED_MEMORY | Topics::REMOTE_LIMIT | Topics::SUBROUTINES,
            ) {
                self.dirty |= Dirty::LEGALITY;
            }
            if topics.contains(Topics::PROLONGS) {
                self.note_expiry();
            }
            if topics.intersects(Topics::from(Stat::Points) | Topics::from(Stat::PointsToWin)) {
                self.dirty |= Dirty::SCORE;
            }
        }
    }
}
