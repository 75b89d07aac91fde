//! Effects that change which abilities and subtypes cards have, applied in dependency order (9.12.1).

use rulebound_cardlang::{Declaration, Library, Subtype, Topics};
use rulebound_core::List;

use super::active::{Entry, Origin};
use super::evaluate::{Context, Env};
use crate::state::{Board, Objects, Place, Slot, Value};

/// The most effects that can reshape cards at once. Only grants that feed on each other come near it.
const SHAPING_LIMIT: usize = 64;

/// One declaration that changes what cards have.
#[derive(Clone, Copy, PartialEq)]
struct Shaping {
    entry: Entry,
    declaration: usize,
}

impl Board {
    /// Applies each effect that changes abilities or subtypes after those that it depends on (9.12.1d-e).
    pub(super) fn apply_shapings(&mut self, library: &Library) {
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
}
