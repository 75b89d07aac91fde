//! The titles and printings of all published cards.

use std::sync::LazyLock;

use rulebound_cardlang::fold_title;

/// A real card, which need not be playable. Public only for the tests that compare the cards with their printings.
#[derive(Debug)]
#[doc(hidden)]
pub struct Published {
    pub id: &'static str,
    pub title: &'static str,
    folded: String,
    /// Each as `set:code`.
    printings: &'static str,
}

/// In order of id.
static ALL: LazyLock<Vec<Published>> = LazyLock::new(|| {
    let card = |line: &'static str| {
        let (id, rest) = line.split_once('\t')?;
        let (title, printings) = rest.split_once('\t')?;
        Some(Published { id, title, folded: fold_title(title), printings })
    };
    include_str!("../../formats/published.tsv").lines().filter_map(card).collect()
});

impl Published {
    fn printings(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.printings.split(' ').filter_map(|printing| printing.split_once(':'))
    }

    pub(crate) fn sets(&self) -> impl Iterator<Item = &'static str> {
        self.printings().map(|(set, _)| set)
    }

    pub(crate) fn by_id(id: &str) -> Option<&'static Self> {
        ALL.binary_search_by_key(&id, |card| card.id).ok().map(|index| &ALL[index])
    }

    /// By the code of any printing, such as `30006`.
    pub(crate) fn by_code(code: &str) -> Option<&'static Self> {
        ALL.iter().find(|card| card.printings().any(|(_, known)| known == code))
    }

    /// As [`Library::by_title`](rulebound_cardlang::Library::by_title) finds one.
    pub fn by_title(title: &str) -> Option<&'static Self> {
        let wanted = fold_title(title);
        let mut shortened =
            ALL.iter().filter(|card| card.folded.split_once(':').is_some_and(|(start, _)| start == wanted));
        ALL.iter()
            .find(|card| card.folded == wanted)
            .or_else(|| shortened.next().filter(|_| shortened.next().is_none()))
    }

    /// The card whose title is most like this one, if it is very close.
    pub(crate) fn nearest(title: &str) -> Option<&'static Self> {
        let wanted = fold_title(title);
        let scored = ALL.iter().map(|card| (strsim::normalized_damerau_levenshtein(&card.folded, &wanted), card));
        scored.filter(|&(score, _)| score >= 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, card)| card)
    }
}
