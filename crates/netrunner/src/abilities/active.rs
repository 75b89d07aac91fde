//! The abilities that are active now (9.1.7-9), kept as a cache of the state.

use rulebound_cardlang::{
    AbilityDef, AbilityId, CardType, Counter, Declaration, EventKind, EventKinds, Hooks, Library, Recall, Side, Stat, Subtype,
    Topics, Zone,
};
use rulebound_core::List;

use super::evaluate::{Context, Env};
use crate::checkpoint::Dirty;
use crate::machine::{Chores, Machine};
use crate::state::{Board, Both, Id, Objects, Place, Slot, Status, Value};

/// The most effects that can reshape cards at once. Only grants that feed on each other come near it.
const SHAPING_LIMIT: usize = 64;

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
    pub entries: Vec<Entry>,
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
    /// Whether one of them is an agenda, and whether one has been advanced as far as its own text could require.
    pub has_agenda: bool,
    pub has_ripe_agenda: bool,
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
    fn add(&mut self, library: &Library, context: Context, ability: AbilityId, origin: Origin) {
        self.insert(self.entries.len(), library, context, ability, origin);
    }

    fn insert(&mut self, index: usize, library: &Library, context: Context, ability: AbilityId, origin: Origin) {
        let def = &library[ability];
        let context = Context { controller: def.user.unwrap_or(context.controller), ..context };
        let entry = Entry { context, ability, origin, topics: def.hooks.topics };
        if index == self.entries.len() { self.entries.push(entry) } else { self.entries.insert(index, entry) }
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
        (self.hooks, self.overhears, self.topics, self.volatile, self.window_prices, self.discounts) = Default::default();
        (self.recorded, self.noticed) = (self.recall.happened, self.heard);
        self.noticed |= self.recorded;
    }

    pub fn is_blank(&self, slot: Slot) -> bool {
        self.blanked.iter().any(|blanked| blanked.0 == slot)
    }
}

/// One declaration that changes what cards have.
#[derive(Clone, Copy, PartialEq)]
struct Shaping {
    entry: Entry,
    declaration: usize,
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

    /// To be called when a card enters or leaves a root, or turns over or is advanced there.
    pub fn list_prospects(&mut self) {
        let Self { state, active, fixed } = self;
        active.prospects.clear();
        (active.has_agenda, active.has_ripe_agenda, active.rez_prices) = Default::default();
        for slot in state.in_play(|card| matches!(card.place, Place::Root(_))) {
            let def = &fixed.library[state[slot].def];
            if def.card_type == CardType::Agenda {
                active.has_agenda = true;
                active.has_ripe_agenda |= !def.restrictions.is_empty()
                    || state[slot].count(Counter::Advancement) >= def.requirement.unwrap_or(0);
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
        let mut entries = std::mem::take(&mut self.active.entries);
        entries.retain(|entry| !dropped(entry));
        self.active.forget_hooks();
        entries.iter().for_each(|entry| self.active.note(&library[entry.ability], entry));
        self.active.entries = entries;
    }

    /// Applies each effect that changes abilities or subtypes after those that it depends on (9.12.1d-e).
    fn apply_shapings(&mut self, library: &Library) {
        let mut applied: List<Shaping, 4> = List::new();
        while applied.len() < SHAPING_LIMIT {
            let waiting: List<Shaping, 4> = self.shapings(library).filter(|it| !applied.contains(it)).collect();
            let Some(&first) = waiting.first() else { break };
            let mut independent = |ignoring_hosts: bool| {
                waiting.iter().copied().find(|&effect| {
                    !waiting.iter().any(|&other| {
                        let host = Place::Hosted(other.entry.context.source);
                        let excused = ignoring_hosts && self[effect.entry.context.source.slot].place == host;
                        other != effect && !excused && self.depends_on(library, effect, other)
                    })
                })
            };
            let next = independent(false).or_else(|| independent(true)).unwrap_or(first);
            self.apply_shaping(library, next);
            applied.push(next);
        }
    }

    fn shapings(&self, library: &Library) -> impl Iterator<Item = Shaping> {
        self.active.entries.iter().filter(|entry| entry.topics.contains(Topics::SHAPES)).flat_map(|&entry| {
            let declarations = library[entry.ability].declarations().iter().enumerate();
            declarations
                .filter(|(_, it)| it.topic() == Topics::SHAPES)
                .map(move |(declaration, _)| Shaping { entry, declaration })
        })
    }

    /// The cards that an effect would change, or `None` if its ability is gone or does not apply.
    fn shaped_by(&self, library: &Library, effect: Shaping) -> Option<Objects> {
        let (ability, env) = (&library[effect.entry.ability], Env::new(effect.entry.context));
        let (Declaration::Grant { cards, .. }
        | Declaration::Blank { cards, .. }
        | Declaration::Subtype { cards, .. }
        | Declaration::ChosenSubtype { cards, .. }
        | Declaration::GainSubtypesOf(cards)
        | Declaration::GainText(cards)) = &ability.declarations()[effect.declaration]
        else {
            return None;
        };
        let applies = self.active.entries.contains(&effect.entry) && self.guard_holds(ability, &env);
        applies.then(|| self.live_cards(cards, &env))
    }

    fn depends_on(&mut self, library: &Library, effect: Shaping, other: Shaping) -> bool {
        let outcome = |board: &Self| {
            let cards = board.shaped_by(library, effect);
            let reads_subtypes = matches!(
                library[effect.entry.ability].declarations()[effect.declaration],
                Declaration::GainSubtypesOf(_)
            );
            let subtypes: Vec<_> = cards
                .iter()
                .flatten()
                .filter(|_| reads_subtypes)
                .flat_map(|card| board.subtypes_of(card.slot))
                .collect();
            (cards, subtypes)
        };
        let (before, saved) = (outcome(self), self.active.clone());
        self.apply_shaping(library, other);
        let after = outcome(self);
        self.active = saved;
        before != after
    }

    fn apply_shaping(&mut self, library: &Library, effect: Shaping) {
        for card in self.shaped_by(library, effect).unwrap_or_default() {
            match library[effect.entry.ability].declarations()[effect.declaration] {
                Declaration::Grant { ability, .. } if !self.active.is_blank(card.slot) => {
                    // 9.1.3b.
                    let context = Context { scope: effect.entry.context.scope, ..self.context_of(card.slot) };
                    self.active.add(library, context, ability, Origin::Granted);
                }
                Declaration::Blank { but_subroutines, .. } => {
                    self.active
                        .entries
                        .retain(|entry| entry.context.source != card || entry.origin == Origin::Lingering);
                    self.active.blanked.push((card.slot, but_subroutines));
                }
                Declaration::Subtype { subtype, gained, .. } => self.active.subtypes.push((card.slot, subtype, gained)),
                Declaration::ChosenSubtype { var, .. } => {
                    let chosen = self.state.bound(effect.entry.context.scope, var).next();
                    if let Some(Value::Subtype(subtype)) = chosen {
                        self.active.subtypes.push((card.slot, subtype, true));
                    }
                }
                Declaration::GainSubtypesOf(_) => {
                    let gained =
                        self.subtypes_of(card.slot).into_iter().map(|it| (effect.entry.context.source.slot, it, true));
                    self.active.subtypes.extend(gained);
                }
                Declaration::GainText(_) if !self[card.slot].is_featureless() => {
                    let gained = library[self[card.slot].def].hooked.iter().filter(|&&it| library[it].zone.is_none());
                    gained
                        .for_each(|&ability| self.active.add(library, effect.entry.context, ability, Origin::Granted));
                }
                _ => {}
            }
        }
    }

    fn subtypes_of(&self, slot: Slot) -> Vec<Subtype> {
        let gained = self.active.subtypes.iter().filter(|change| change.0 == slot).map(|change| change.1);
        let mut subtypes: Vec<_> =
            self.def(slot).subtypes.iter().copied().chain(gained).filter(|&it| self.has_subtype(slot, it)).collect();
        subtypes.sort_by_key(|&it| it as usize);
        subtypes.dedup();
        subtypes
    }

    /// The active abilities that bear on a topic.
    #[inline]
    pub fn entries(&self, topics: Topics) -> impl Iterator<Item = &Entry> {
        let entries = if self.active.hooks.topics.intersects(topics) { self.active.entries.as_slice() } else { &[] };
        entries.iter().filter(move |entry| entry.topics.intersects(topics))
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
