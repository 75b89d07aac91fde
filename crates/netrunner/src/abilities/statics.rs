//! What static abilities say (9.4): values, prohibitions and restrictions.

use std::slice::Iter;

use rulebound_cardlang::{
    CardType, Change, Condition, Declaration, EventKind, Holder, Library, Procedure, Side, Stat, Topics, Zone,
};
use rulebound_core::List;

use super::active::Entry;
use super::evaluate::Env;
use crate::event::{Cause, Event};
use crate::moves::{Legal, Rule, require};
use crate::state::{Board, Object, Objects, Place, Slot, Status};

/// How far one value may be defined by others. It stops a designer's card that is defined by itself.
const DEPTH_LIMIT: u8 = 4;

impl Board {
    /// The declarations on a topic that apply now.
    #[inline]
    pub fn declarations(&self, topic: Topics) -> impl Iterator<Item = (&Declaration, Env<'static>)> {
        self.declarations_in(self.library(), topic, 0)
    }

    #[inline]
    pub fn declarations_in<'l>(
        &self,
        library: &'l Library,
        topic: Topics,
        depth: u8,
    ) -> impl Iterator<Item = (&'l Declaration, Env<'static>)> {
        let mut entries = self.entries(if depth < DEPTH_LIMIT { topic } else { Topics::empty() });
        let mut current = None::<(Iter<Declaration>, &Entry)>;
        let env = move |entry: &Entry| Env { depth: depth + 1, ..Env::new(entry.context) };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    if let Some((declarations, entry)) = &mut current
                        && let Some(found) = declarations.find(|it| it.topic() == topic)
                    {
                        return Some((found, env(entry)));
                    }
                    let applies = |entry: &&Entry| self.guard_holds(&library[entry.ability], &env(entry));
                    let entry = entries.find(applies)?;
                    current = Some((library[entry.ability].declarations().iter(), entry));
                }
            },
        )
    }

    /// A card's restrictions on itself, which apply whether or not it is active (9.1.8c-f).
    #[inline]
    pub fn restrictions(&self, slot: Slot) -> impl Iterator<Item = (&Declaration, Env<'static>)> {
        self.restrictions_in(self.library(), slot, 0)
    }

    #[inline]
    pub fn restrictions_in<'l>(
        &self,
        library: &'l Library,
        slot: Slot,
        depth: u8,
    ) -> impl Iterator<Item = (&'l Declaration, Env<'static>)> {
        library[self[slot].def].restriction_places.iter().filter_map(move |&(ability, place)| {
            let (ability, env) = (&library[ability], Env { depth: depth + 1, ..Env::new(self.context_of(slot)) });
            let has_text = !self[slot].is_featureless() && !self.active.is_blank(slot);
            let applies = has_text && depth < DEPTH_LIMIT && self.guard_holds(ability, &env);
            applies.then_some((ability.declarations().get(place)?, env))
        })
    }

    /// A card's value; or a player's, given their identity.
    #[inline(always)]
    pub fn stat(&self, slot: Slot, stat: Stat) -> i32 {
        let has_own_say = match stat {
            Stat::Strength => self.def(slot).strength_is_x,
            Stat::Requirement => !self.def(slot).restrictions.is_empty(),
            Stat::MaxHand => self.core_damage != 0,
            _ => false,
        };
        if has_own_say || self.has_topic(stat.into()) || !self.modifiers.is_empty() {
            self.stat_within(slot, stat, 0)
        } else {
            self.base_value(slot, stat)
        }
    }

    #[inline(always)]
    fn base_value(&self, slot: Slot, stat: Stat) -> i32 {
        let (card, def) = (&self[slot], || self.def(slot));
        let printed = |figure: Option<i32>| figure.filter(|_| !card.is_featureless()).unwrap_or(0);
        match stat {
            Stat::Strength => printed(def().strength),
            Stat::Points if card.is(Status::AGENDA) => card.worth.into(),
            Stat::Points => printed(def().points),
            Stat::Requirement => printed(def().requirement),
            Stat::Memory => def().memory.unwrap_or(4),
            Stat::Link => printed(def().link),
            Stat::MaxHand | Stat::StartingHand => 5,
            Stat::PointsToWin => self.fixed.points_to_win,
            Stat::AllottedClicks => [3, 4][card.owner as usize],
        }
    }

    pub fn stat_within(&self, slot: Slot, stat: Stat, depth: u8) -> i32 {
        self.work_out(slot, stat, depth, None)
    }

    /// What a value would be if a card had gone.
    pub fn stat_without(&self, slot: Slot, stat: Stat, absent: Object) -> i32 {
        self.work_out(slot, stat, 0, Some(absent))
    }

    /// X on a card, which is 0 unless an active ability of the card defines it (9.12.2e).
    pub fn defined_x(&self, card: Object, depth: u8) -> i32 {
        let definition = |(declaration, env): (&Declaration, Env)| match declaration {
            Declaration::DefineX(value) if env.context.source == card => Some(self.number(value, &env)),
            _ => None,
        };
        self.declarations_in(self.library(), Topics::DEFINES_X, depth).find_map(definition).unwrap_or(0)
    }

    /// Whether an active ability changes a procedure in this way.
    #[inline(always)]
    pub fn follows(&self, procedure: Procedure) -> bool {
        self.has_topic(Topics::PROCEDURES) && self.is_declared(procedure)
    }

    #[cold]
    fn is_declared(&self, procedure: Procedure) -> bool {
        self.declarations(Topics::PROCEDURES)
            .any(|(it, _)| matches!(it, Declaration::Procedure(it) if *it == procedure))
    }

    /// Sets, then raises and lowers (9.12.1a).
    #[inline(always)]
    fn work_out(&self, slot: Slot, stat: Stat, depth: u8, absent: Option<Object>) -> i32 {
        let (card, def, object) = (&self[slot], self.def(slot), self.object(slot));
        let is_x = stat == Stat::Strength && def.strength_is_x;
        let mut base = if is_x { self.defined_x(object, depth) } else { self.base_value(slot, stat) };
        let mut change = if (stat, card.owner) == (Stat::MaxHand, Side::Runner) { -self.core_damage } else { 0 };
        let mut apply = |(declaration, env): (&Declaration, Env)| {
            let Declaration::Modify { holder, stat: changed, change: how, amount } = declaration else { return };
            let env = Env { absent, ..env };
            let applies = match holder {
                Holder::Cards(cards) => self.among(object, cards, &env),
                Holder::Player(side) => self.identity(*side) == slot,
            };
            if applies && *changed == stat && Some(env.context.source) != absent {
                let amount = self.number(amount, &env);
                match how {
                    Change::Set => base = amount,
                    Change::Raise => change = change.saturating_add(amount),
                    Change::Lower => change = change.saturating_sub(amount),
                }
            }
        };
        if self.active.hooks.topics.contains(stat.into()) {
            self.declarations_in(self.library(), stat.into(), depth).for_each(&mut apply);
        }
        if stat == Stat::Requirement && !def.restrictions.is_empty() {
            self.restrictions_in(self.library(), slot, depth).for_each(&mut apply);
        }
        let modifiers = self.modifiers.iter().filter(|modifier| (modifier.holder, modifier.stat) == (object, stat));
        modifiers.fold(base.saturating_add(change), |value, modifier| value.saturating_add(modifier.amount))
    }

    /// 1.17.1.
    pub fn points(&self, side: Side) -> i32 {
        self.points_within(side, 0)
    }

    pub fn points_to_win(&self, side: Side) -> i32 {
        self.stat(self.identity(side), Stat::PointsToWin)
    }

    pub fn points_within(&self, side: Side, depth: u8) -> i32 {
        let agendas = self.pile(Zone::scored(side)).iter().filter(|&&slot| self[slot].place == Place::Pile);
        agendas.fold(0, |sum, &slot| sum.saturating_add(self.stat_within(slot, Stat::Points, depth)))
    }

    pub fn programs(&self) -> impl Iterator<Item = Slot> {
        let installed = self.in_play(|card| card.owner == Side::Runner && card.is(Status::INSTALLED));
        installed.filter(|&slot| self.def(slot).card_type == CardType::Program && !self[slot].is_featureless())
    }

    /// The installed programs whose bits are set, counting from the oldest.
    pub fn programs_in(&self, bits: u16) -> Objects {
        self.programs()
            .zip(0..u16::BITS)
            .filter(|(_, at)| bits >> at & 1 != 0)
            .map(|(slot, _)| self.object(slot))
            .collect()
    }

    /// The other way about.
    pub fn program_bits(&self, cards: &[Object]) -> u16 {
        self.programs()
            .zip(0..u16::BITS)
            .filter(|&(slot, _)| cards.contains(&self.object(slot)))
            .map(|(_, at)| 1 << at)
            .sum()
    }

    pub fn memory_cost(&self, program: Slot) -> i32 {
        self.def(program).memory.unwrap_or(0)
    }

    fn reserved_memory<'s>(&'s self, depth: u8) -> List<(i32, &'s Condition, Env<'static>), 2> {
        let reserve = |(declaration, env): (&'s Declaration, _)| match declaration {
            Declaration::ReservedMemory { amount, only } => Some((self.number(amount, &env).max(0), only, env)),
            _ => None,
        };
        self.declarations_in(self.library(), Topics::RESERVED_MEMORY, depth).filter_map(reserve).collect()
    }

    /// 1.20.2a, 1.20.4a.
    pub fn free_memory(&self, depth: u8) -> i32 {
        let open = self.stat_within(self.identity(Side::Runner), Stat::Memory, depth);
        let limit = self.reserved_memory(depth).iter().fold(open, |sum, reserve| sum.saturating_add(reserve.0));
        self.programs().fold(limit, |free, program| free.saturating_sub(self.memory_cost(program)))
    }

    /// Whether the installed programs, with one `added` and some `trashed`, can all be given memory (1.20.4b).
    pub fn memory_fits(&self, added: Option<Slot>, trashed: &[Object]) -> bool {
        /// Further reserves count as open to every program, which keeps the search small.
        const RESERVE_LIMIT: usize = 8;
        let programs = || self.programs().filter(|&slot| !trashed.contains(&self.object(slot))).chain(added);
        let open = i64::from(self.stat(self.identity(Side::Runner), Stat::Memory).max(0));
        if !self.active.hooks.topics.contains(Topics::RESERVED_MEMORY) {
            return programs().map(|slot| i64::from(self.memory_cost(slot))).sum::<i64>() <= open;
        }
        let reserves = self.reserved_memory(0);
        // By Hall's theorem: for each choice of reserves, the programs that can use no others must fit in them.
        (0..1usize << reserves.len().min(RESERVE_LIMIT)).all(|left_out| {
            let is_left_out = |index: usize| index < RESERVE_LIMIT && left_out >> index & 1 != 0;
            let those =
                |out| reserves.iter().enumerate().filter(move |(index, _)| is_left_out(*index) == out).map(|it| it.1);
            let confined =
                |&slot: &Slot| !those(true).any(|(_, only, env)| self.test(only, &env.testing(self.object(slot))));
            let needed: i64 = programs().filter(confined).map(|slot| i64::from(self.memory_cost(slot))).sum();
            needed <= open + those(false).map(|reserve| i64::from(reserve.0)).sum::<i64>()
        })
    }

    /// Whether a Corp card's own text has it installed faceup (3.2.3a).
    pub fn is_installed_faceup(&self, slot: Slot) -> bool {
        let mut declarations = self.def(slot).restrictions.iter().flat_map(|&it| self.library()[it].declarations());
        declarations.any(|it| matches!(it, Declaration::InstallFaceup))
    }

    /// Whether an installed card is active while it is faceup (1.8.3a, 3.2.3).
    pub fn is_active_faceup(&self, slot: Slot) -> bool {
        self.def(slot).card_type != CardType::Agenda || self.is_installed_faceup(slot)
    }

    /// 1.18.3.
    #[inline(always)]
    pub fn is_advanceable(&self, slot: Slot, depth: u8) -> bool {
        self[slot].is(Status::INSTALLED)
            && (self.def(slot).may_be_advanced || self[slot].is(Status::AGENDA))
            && (self.is_type(slot, CardType::Agenda) || self.text_allows_advancing(slot, depth))
    }

    fn text_allows_advancing(&self, slot: Slot, depth: u8) -> bool {
        self.restrictions_in(self.library(), slot, depth).any(|(it, _)| matches!(it, Declaration::Advanceable))
    }

    /// Whether an active ability says that this cannot happen (1.2.2).
    #[inline(always)]
    pub fn forbids(&self, event: &Event) -> bool {
        self.active.hooks.forbids.contains(event.kind) && self.is_prohibited(event)
    }

    #[cold]
    fn is_prohibited(&self, event: &Event) -> bool {
        self.declarations(Topics::FORBIDS).any(|(it, env)| self.prohibits(it, event, &env))
    }

    fn prohibits(&self, declaration: &Declaration, event: &Event, env: &Env) -> bool {
        matches!(declaration, Declaration::Forbid(pattern) if self.matches(pattern, event, env))
    }

    /// [`Board::permits`] for an event about a card, which is built only if something could rule it out.
    #[inline(always)]
    pub fn permits_for(&self, kind: EventKind, slot: Slot, cause: Cause) -> Legal {
        if self.may_be_prohibited(kind, slot) {
            self.check_permission(&self.about(kind, slot, cause))
        } else if self.has_requirement_for(kind, slot) {
            self.check_requirements(slot)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn may_be_forbidden(&self, kind: EventKind, slot: Slot) -> bool {
        self.may_be_prohibited(kind, slot) || self.has_requirement_for(kind, slot)
    }

    #[inline(always)]
    fn may_be_prohibited(&self, kind: EventKind, slot: Slot) -> bool {
        self.active.hooks.forbids.contains(kind) || self.def(slot).forbids.contains(kind)
    }

    #[inline(always)]
    fn has_requirement_for(&self, kind: EventKind, slot: Slot) -> bool {
        use EventKind::{Install, Play, Rez, Score};
        (matches!(kind, Play | Rez | Score) || (kind == Install && self[slot].owner == Side::Runner))
            && self.def(slot).has_requirement
    }

    /// Checks that neither an active ability nor its subject's own text rules an event out.
    #[inline(always)]
    pub fn permits(&self, event: &Event) -> Legal {
        let in_doubt = self.active.hooks.forbids.contains(event.kind)
            || event.subject.is_some_and(|subject| self.may_be_forbidden(event.kind, subject.slot));
        if in_doubt { self.check_permission(event) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_permission(&self, event: &Event) -> Legal {
        const FORBIDDEN: &Rule = &Rule("1.2.2", "an ability says that this cannot be done");
        require(!self.forbids(event), FORBIDDEN)?;
        let Some(Object { slot, .. }) = event.subject else { return Ok(()) };
        require(!self.restrictions(slot).any(|(it, env)| self.prohibits(it, event, &env)), FORBIDDEN)?;
        if self.has_requirement_for(event.kind, slot) { self.check_requirements(slot) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_requirements(&self, slot: Slot) -> Legal {
        let fails = |(it, env): (&Declaration, Env)| matches!(it, Declaration::Require(it) if !self.test(it, &env));
        require(!self.restrictions(slot).any(fails), &Rule("9.3.3b", "the card's own condition for that is not met"))
    }
}
