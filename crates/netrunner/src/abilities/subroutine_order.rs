//! Which subroutines a piece of ice has, and in what order (9.8.2, 9.8.3).

use rulebound_cardlang::{Cards, Declaration, Period, Placing, Side, Topics, Verb};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::evaluate::Env;
use super::lingering::Until;
use super::resolve::{Resolve, Stage};
use super::subroutines::{Subroutine, Subroutines};
use crate::machine::Machine;
use crate::question::Question;
use crate::state::{Board, Id, Object, Slot, Value, var};

/// The most copies of a subroutine that one ability can give, and the most that instructions can give in all.
const COPY_LIMIT: u16 = 250;

/// A subroutine's place in the order. It does not change as others come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rank {
    /// Its category in 9.8.3, when its effect began, and its number among those of that effect.
    key: (u8, i64, u32),
    /// Orders the subroutines that were put beside one another whatever their categories.
    offset: u32,
}

impl Rank {
    fn new(category: u8, time: i64, number: u32) -> Self {
        Self { key: (category, time, number), offset: 1 << 31 }
    }

    fn of_effect(before: bool, began: Id, number: u32) -> Self {
        if before { Self::new(0, -i64::from(began.0), number) } else { Self::new(4, began.0.into(), number) }
    }

    /// A rank just ahead of `ranked[index]`, or after them all. `None` if there are none.
    fn at(ranked: &[(Self, Subroutine)], index: usize) -> Option<Self> {
        let next = ranked.get(index).map(|it| it.0);
        let Some(&(previous, _)) = index.checked_sub(1).and_then(|index| ranked.get(index)) else {
            return next.map(|next| Self { offset: next.offset / 2, ..next });
        };
        let bound = next.filter(|next| next.key == previous.key).map_or(u32::MAX, |next| next.offset);
        Some(Self { offset: previous.offset.midpoint(bound), ..previous })
    }
}

/// A subroutine that an instruction has given to a piece of ice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Gained {
    ice: Object,
    subroutine: Subroutine,
    rank: Rank,
    pub until: Until,
}

type Ranked = List<(Rank, Subroutine), 8>;

impl Board {
    /// A piece of ice's subroutines, in order.
    pub fn subroutines(&self, ice: Slot) -> Subroutines {
        if (self.has_topic(Topics::SUBROUTINES) || !self.gained.is_empty()) && !self.active.is_blank(ice) {
            return self.ranked_subroutines(ice).iter().map(|&(_, subroutine)| subroutine).collect();
        }
        let keeps_printed = self.active.blanked.iter().all(|&(slot, keeps)| slot != ice || keeps);
        let printed = self.def(ice).subroutines.iter().filter(|_| keeps_printed);
        printed.map(|&ability| Subroutine { ability, origin: Id::NONE, copy: 0 }).collect()
    }

    /// For ice that has not lost its abilities.
    #[inline(never)]
    fn ranked_subroutines(&self, ice: Slot) -> Ranked {
        let (object, mut ranked, mut lost, mut own_effects) = (self.object(ice), Ranked::new(), 0usize, 0);
        for entry in self.entries(Topics::SUBROUTINES) {
            let (def, env, origin) = (&self.library()[entry.ability], Env::new(entry.context), self.began(entry));
            let applies = |which| self.among(object, which, &env) && self.guard_holds(def, &env);
            let number = |count| self.number(count, &env).clamp(0, COPY_LIMIT.into()) as u16;
            for declaration in def.declarations() {
                match declaration {
                    Declaration::LoseSubroutines { ice, count } if applies(ice) => lost += usize::from(number(count)),
                    Declaration::Subroutines { ice, count, before, subroutine } if applies(ice) => {
                        let own = entry.is_on(object);
                        own_effects += u32::from(own);
                        // One that no checkpoint has seen yet is the newest.
                        let (since, place) = self
                            .grant(object, *subroutine, origin)
                            .map_or((Id(u32::MAX), 0), |it| (it.since, it.place));
                        let written = u32::from(place) << 16 | u32::from(self.library()[*subroutine].ordinal);
                        let rank = |copy: u16| match own {
                            true => Rank::new(if *before { 1 } else { 3 }, 0, own_effects << 8 | u32::from(copy)),
                            false => Rank::of_effect(*before, since, written << 8 | u32::from(copy)),
                        };
                        let copy = |copy| (rank(copy), Subroutine { ability: *subroutine, origin, copy });
                        ranked.extend((0..number(count)).map(copy));
                    }
                    _ => {}
                }
            }
        }
        // 9.8.2b.
        let printed = &self.def(ice).subroutines;
        let kept = (0..).zip(&printed[..printed.len().saturating_sub(lost)]);
        ranked.extend(
            kept.map(|(at, &ability)| (Rank::new(2, 0, at), Subroutine { ability, origin: Id::NONE, copy: 0 })),
        );
        ranked.extend(self.gained.iter().filter(|it| it.ice == object).map(|it| (it.rank, it.subroutine)));
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked
    }

    /// The subroutine that the top frame's instruction gives next.
    pub fn subroutine_to_place(&self) -> Option<Subroutine> {
        let Value::Subroutine(next) = self.bound(self.top_id(), var::PICKED).next()? else { return None };
        Some(next)
    }

    /// The ice that an instruction gives subroutines to, if it can gain any.
    fn gaining(&self, work: &Resolve) -> Option<Object> {
        let Verb::GainSubroutines { ice, .. } = &work.effect(self.library())?.verb else { return None };
        self.live_cards(ice, &work.env()).first().copied().filter(|ice| !self.active.is_blank(ice.slot))
    }

    /// Where that subroutine can go: how many would be before it, and its rank there.
    pub fn places_for_subroutine(&self, work: &Resolve) -> List<(usize, Rank), 8> {
        let (Some(ice), Some(Verb::GainSubroutines { from, placing, .. })) =
            (self.gaining(work), work.effect(self.library()).map(|effect| &effect.verb))
        else {
            return List::new();
        };
        let ranked = self.ranked_subroutines(ice.slot);
        let group = Rank::of_effect(*placing == Placing::Before, work.context.scope, 0);
        // 9.8.2c: among all the ice's subroutines. 9.8.2d: among those that are added with it.
        let (start, end) = match placing {
            Placing::Anywhere => (0, ranked.len()),
            _ => {
                (ranked.partition_point(|it| it.0.key < group.key), ranked.partition_point(|it| it.0.key <= group.key))
            }
        };
        // One card's subroutines already have an order.
        let ordered = *placing != Placing::Anywhere && self.live_cards(from, &work.env()).len() == 1;
        let place = |index: usize| (index, Rank::at(&ranked[start..end], index - start).unwrap_or(group));
        (if ordered { end } else { start }..=end).map(place).collect()
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    fn give_subroutine(&mut self, ice: Object, like: Subroutine, rank: Rank, period: Period) {
        let until = self.end_of(period);
        if until != Until::NextCheckpoint && self.gained.len() < COPY_LIMIT.into() {
            let copy = self.gained.iter().map(|it| it.subroutine.copy).fold(COPY_LIMIT, u16::max).saturating_add(1);
            self.gained.push(Gained { ice, subroutine: Subroutine { copy, ..like }, rank, until });
        }
    }

    /// 9.8.2a.
    pub fn copy_subroutines(&mut self, ice: Object, period: Period) {
        if self.active.is_blank(ice.slot) {
            return;
        }
        let ranked = self.ranked_subroutines(ice.slot);
        for (index, &(rank, original)) in ranked.iter().enumerate() {
            self.give_subroutine(ice, original, Rank::at(&ranked, index + 1).unwrap_or(rank), period);
        }
    }

    /// Has the Corp place the subroutines of some cards, one at a time.
    pub fn gain_subroutines(&mut self, work: Resolve, from: &Cards) {
        let scope = work.context.scope;
        if work.stage != Stage::Choosing {
            self.begin("9.1.2", "resolve an instruction");
            let donors = self.in_public_order(&self.live_cards(from, &work.env()));
            let all: Subroutines = donors.iter().flat_map(|donor| self.subroutines(donor.slot)).collect();
            self.rebind(scope, var::PICKED, all.into_iter().map(Value::Subroutine));
        }
        if self.subroutine_to_place().is_none() || self.gaining(&work).is_none() {
            self.unbind(scope, var::PICKED);
            return self.set(work.next());
        }
        self.set(work.staged(Stage::Choosing));
        self.ask(Side::Corp, Question::Choice);
    }

    /// `place` counts from 1.
    pub fn place_subroutine(&mut self, work: &Resolve, place: i32) -> Option<()> {
        let Verb::GainSubroutines { period, .. } = work.effect(self.library)?.verb else { return None };
        let (_, rank) = self.places_for_subroutine(work).into_iter().find(|&(index, _)| index as i32 + 1 == place)?;
        self.give_subroutine(self.gaining(work)?, self.subroutine_to_place()?, rank, period);
        let rest: List<Value, 8> = self.bound(work.context.scope, var::PICKED).skip(1).collect();
        self.rebind(work.context.scope, var::PICKED, rest);
        Some(())
    }
}
