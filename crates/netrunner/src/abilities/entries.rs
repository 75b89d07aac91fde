//! The list of active abilities, with an index of what each bears on and listens for.

use std::ops::Deref;

use rulebound_cardlang::{EventKind, Pattern, Topics};

use super::active::Entry;

/// A bit for each of the first [`INDEXED`] entries. Any beyond those are looked at one by one.
type Places = u32;
const INDEXED: usize = Places::BITS as usize;

/// Kinds of event, folded into one word. Kinds share bits, so this only narrows a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EventBits(u32);

impl EventBits {
    pub fn of(patterns: &[Pattern]) -> Self {
        Self(patterns.iter().fold(0, |bits, pattern| bits | 1 << Self::bit(pattern.kind)))
    }

    fn bit(kind: EventKind) -> usize {
        kind as usize % 32
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entries {
    list: Vec<Entry>,
    by_topic: [Places; 32],
    by_event: [Places; 32],
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Entries {
    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    pub fn insert(&mut self, index: usize, entry: Entry) {
        if index < self.list.len().min(INDEXED) {
            let later = Places::MAX << index;
            for table in [&mut self.by_topic, &mut self.by_event] {
                table.iter_mut().for_each(|places| *places = *places & !later | (*places & later) << 1);
            }
        }
        self.list.insert(index, entry);
        self.enter(index);
    }

    pub fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) {
        self.list.retain(keep);
        (self.by_topic, self.by_event) = Default::default();
        (0..self.list.len()).for_each(|index| self.enter(index));
    }

    #[inline]
    fn enter(&mut self, index: usize) {
        let (entry, place) = (&self.list[index], if index < INDEXED { 1 << index } else { 0 });
        ones(entry.topics.bits()).for_each(|topic| self.by_topic[topic] |= place);
        ones(entry.events.0).for_each(|bit| self.by_event[bit] |= place);
    }

    /// Those that bear on one of the topics, in order.
    #[inline(always)]
    pub fn on(&self, topics: Topics) -> impl Iterator<Item = &Entry> {
        let places = ones(topics.bits()).fold(0, |places, topic| places | self.by_topic[topic]);
        self.find(places, move |entry| entry.topics.intersects(topics))
    }

    /// Those that listen for a kind of event and perhaps some others, in order.
    #[inline(always)]
    pub fn listening_for(&self, kind: EventKind) -> impl Iterator<Item = &Entry> {
        let bit = EventBits::bit(kind);
        self.find(self.by_event[bit], move |entry| entry.events.0 >> bit & 1 != 0)
    }

    /// The entries at `places`, and then those beyond the index that pass `test`.
    #[inline(always)]
    fn find(&self, places: Places, test: impl Fn(&Entry) -> bool) -> impl Iterator<Item = &Entry> {
        let (mut indexed, mut others) = (ones(places), INDEXED..);
        std::iter::from_fn(move || match indexed.next() {
            Some(index) => self.list.get(index),
            None => others.by_ref().map_while(|index| self.list.get(index)).find(|entry| test(entry)),
        })
    }
}

impl Deref for Entries {
    type Target = [Entry];

    #[inline]
    fn deref(&self) -> &[Entry] {
        &self.list
    }
}

#[cfg(test)]
mod tests {
    use rulebound_cardlang::{AbilityId, Side};
    use rulebound_core::{Asking, Dice, Game, Key};

    use super::*;
    use crate::abilities::active::Origin;
    use crate::deck::Deck;
    use crate::{Netrunner, Setup};

    #[test]
    fn the_index_finds_what_a_scan_finds_however_long_the_list_is() {
        let library = crate::cards::library();
        let deck = |name| Deck::builtin(name, &library).unwrap();
        let setup = Setup::new(library.clone(), deck("gateway-corp"), deck("gateway-runner")).unwrap();
        let board = Netrunner::new(&setup, Key::from_seed(0), Asking::ChoicesOnly).board;
        let context = board.context_of(board.identity(Side::Corp));
        let (mut entries, mut dice, mut longest) = (Entries::default(), Dice::new(Key::from_seed(0), 0), 0);
        for round in 1..=600 {
            let ability = AbilityId { ability: dice.below(library.abilities().len()) as u16 };
            let (topics, events) = (library[ability].hooks.topics, EventBits::of(library[ability].patterns()));
            let entry = Entry { context, ability, origin: Origin::Printed, topics, events };
            entries.insert(dice.below(entries.len() + 1), entry);
            longest = longest.max(entries.len());
            if round % 60 == 0 {
                entries.retain(|_| dice.below(4) == 0);
            }
            for wanted in entries.iter() {
                let bears = |entry: &&Entry| entry.topics.intersects(wanted.topics);
                assert!(entries.on(wanted.topics).eq(entries.iter().filter(bears)));
                for kind in library[wanted.ability].patterns().iter().map(|pattern| pattern.kind) {
                    let listens = |entry: &&Entry| library[entry.ability].listens.contains(kind);
                    assert!(entries.listening_for(kind).filter(listens).eq(entries.iter().filter(listens)));
                }
            }
        }
        assert!(longest > 2 * INDEXED);
    }
}
