//! A checked set of cards.

use std::collections::BTreeMap;
use std::ops::Index;

use crate::definitions::{AbilityDef, CardDef, Recall, define_ability, define_card};
use crate::{Ability, AbilityId, Card, CardId, Pattern};

/// Cards by id and by title. Immutable, and shared by every game that uses it.
#[derive(Debug)]
pub struct Library {
    cards: Vec<CardDef>,
    abilities: Vec<AbilityDef>,
    titles: BTreeMap<String, CardId>,
}

impl Library {
    /// All the cards, in the order of their ids.
    pub fn cards(&self) -> &[CardDef] {
        &self.cards
    }

    /// Every card's abilities, nested ones too, in the order of their [`AbilityId`]s.
    pub fn abilities(&self) -> &[AbilityDef] {
        &self.abilities
    }

    /// The card with just this [`Card::id`].
    pub fn by_id(&self, id: &str) -> Option<&CardDef> {
        self.cards.binary_search_by(|card| card.id.as_str().cmp(id)).ok().map(|index| &self.cards[index])
    }

    /// The card with this title, whatever the case, accents and style of quotes. The part of an identity's title
    /// before its colon will do, if no other card's is the same.
    pub fn by_title(&self, title: &str) -> Option<&CardDef> {
        let wanted = fold_title(title);
        let found = self.titles.get(&wanted).or_else(|| {
            let prefix = format!("{wanted}:");
            let mut matches = self.titles.range(prefix.clone()..).take_while(|(title, _)| title.starts_with(&prefix));
            matches.next().filter(|_| matches.next().is_none()).map(|(_, card)| card)
        });
        found.map(|&card| &self[card])
    }

    /// The card whose title is most like this one, if any is close.
    pub fn nearest(&self, title: &str) -> Option<&CardDef> {
        let wanted = fold_title(title);
        let likeness = |title: &str| {
            let short = title.split(':').next().unwrap_or(title);
            let to = |title: &str| strsim::normalized_damerau_levenshtein(title, &wanted);
            to(title).max(to(short))
        };
        let scored = self.titles.iter().map(|(title, &card)| (likeness(title), card));
        scored.filter(|&(score, _)| score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, card)| &self[card])
    }
}

impl Index<CardId> for Library {
    type Output = CardDef;

    #[inline]
    fn index(&self, id: CardId) -> &CardDef {
        &self.cards[usize::from(id.card)]
    }
}

impl Index<AbilityId> for Library {
    type Output = AbilityDef;

    #[inline]
    fn index(&self, id: AbilityId) -> &AbilityDef {
        &self.abilities[usize::from(id.ability)]
    }
}

/// A title without case, accents, curly quotes or extra spaces.
pub fn fold_title(title: &str) -> String {
    let plain = deunicode::deunicode(&title.replace('\u{2bc}', "'")).to_lowercase();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Collects checked cards. Each card's abilities are added first, and then the card.
#[derive(Debug, Default)]
pub(crate) struct LibraryBuilder {
    /// Each card, with the end of its abilities.
    cards: Vec<(Card, usize, Recall)>,
    abilities: Vec<Ability>,
    /// That of the card being read.
    recall: Recall,
}

impl LibraryBuilder {
    /// Returns `None` if the library is full.
    pub(crate) fn add_ability(&mut self, ability: Ability) -> Option<AbilityId> {
        let id = AbilityId { ability: self.abilities.len().try_into().ok()? };
        self.abilities.push(ability);
        Some(id)
    }

    /// Returns `None` if the library is full.
    pub(crate) fn add_card(&mut self, card: Card) -> Option<()> {
        u16::try_from(self.cards.len()).ok()?;
        self.cards.push((card, self.abilities.len(), std::mem::take(&mut self.recall)));
        Some(())
    }

    /// Notes that a card looks back on events that match `pattern`.
    pub(crate) fn recall(&mut self, pattern: &Pattern, earlier_turns: bool) {
        let kinds = if pattern.would { &mut self.recall.imminent } else { &mut self.recall.happened };
        kinds.insert(pattern.kind);
        if earlier_turns {
            self.recall.earlier_turns.insert(pattern.kind);
        }
    }

    pub(crate) fn finish(self) -> Library {
        let mut by_id: Vec<usize> = (0..self.cards.len()).collect();
        by_id.sort_by_key(|&added| &self.cards[added].0.id);
        let mut places = vec![CardId { card: 0 }; by_id.len()];
        for (place, added) in by_id.into_iter().enumerate() {
            places[added] = CardId { card: place as u16 };
        }

        let mut written = self.abilities.into_iter();
        let (mut cards, mut abilities) = (Vec::new(), Vec::new());
        for ((card, end, recall), index) in self.cards.into_iter().zip(places) {
            let own = written.by_ref().take(end - abilities.len()).zip(0..);
            abilities.extend(own.map(|(ability, ordinal)| define_ability(ability, card.side(), index, ordinal)));
            cards.push(define_card(card, index, recall, &abilities));
        }
        cards.sort_by_key(|card| card.index);
        let titles = cards.iter().map(|card| (fold_title(&card.title), card.index)).collect();
        Library { cards, abilities, titles }
    }
}
