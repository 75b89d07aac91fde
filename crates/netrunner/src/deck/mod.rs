//! Decks: reading lists, the starter decks, legality and random legal decks.

mod encoding;
mod extras;
pub(crate) mod legality;
mod line;
mod list;
mod random;

use std::collections::BTreeMap;

use rulebound_cardlang::{CardId, DeckRule, Library, Pool, Side};

pub use encoding::decode_text;
pub use legality::Legality;
pub use random::RandomDecks;

/// The rules set no maximum (1.4.3b), but a list with more cards than this is refused.
pub const MAX_CARDS: usize = 1000;

/// The longest list that is read.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// What [`Deck::builtin`] takes.
pub const BUILTIN_NAMES: [&str; 10] = [
    "starter-corp",
    "starter-runner",
    "gateway-corp",
    "gateway-runner",
    "worlds-2024-1st-corp",
    "worlds-2024-1st-runner",
    "worlds-2025-1st-corp",
    "worlds-2025-1st-runner",
    "worlds-2025-2nd-corp",
    "worlds-2025-2nd-runner",
];

/// 1.7.2a.
const USUAL_POINTS_TO_WIN: u8 = 7;

/// The list and the points to win of each of [`BUILTIN_NAMES`].
const BUILTIN: [(&str, u8); 10] = [
    (include_str!("../../decks/starter-corp.txt"), 6),
    (include_str!("../../decks/starter-runner.txt"), 6),
    (include_str!("../../decks/gateway-corp.txt"), USUAL_POINTS_TO_WIN),
    (include_str!("../../decks/gateway-runner.txt"), USUAL_POINTS_TO_WIN),
    (include_str!("../../decks/worlds-2024-1st-corp.txt"), USUAL_POINTS_TO_WIN),
    (include_str!("../../decks/worlds-2024-1st-runner.txt"), USUAL_POINTS_TO_WIN),
    (include_str!("../../decks/worlds-2025-1st-corp.txt"), USUAL_POINTS_TO_WIN),
    (include_str!("../../decks/worlds-2025-1st-runner.txt"), USUAL_POINTS_TO_WIN),
    (include_str!("../../decks/worlds-2025-2nd-corp.txt"), USUAL_POINTS_TO_WIN),
    (include_str!("../../decks/worlds-2025-2nd-runner.txt"), USUAL_POINTS_TO_WIN),
];

/// An identity and its cards, which need not be legal. It means something only with the library that it was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    /// What messages and records call it.
    pub name: String,
    /// It is not among `cards`.
    pub identity: CardId,
    /// Each card once, with its copies, sorted so that the order of a list never changes a game.
    pub cards: Vec<(CardId, u32)>,
    /// 7, or 6 for a starter deck. A game is played to the higher of its two decks' numbers.
    pub points_to_win: u8,
    /// The cards of which one copy in `cards` is no part of the deck, and begins outside the game (1.5.1). Only the
    /// decks of a [`Setup`](crate::Setup) have any.
    pub extras: Vec<CardId>,
}

/// Why there is no deck. An illegal one is no error: see [`Deck::check`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum DeckError {
    #[error("{file}:{line}: {cause}")]
    Line { file: String, line: usize, cause: String },
    #[error("{file}: {cause}")]
    File { file: String, cause: String },
    #[error("{file}: the list names no identity; put its title on a line of its own")]
    NoIdentity { file: String },
    #[error("the {} pool has too few cards for a legal, playable {} deck", <&str>::from(pool), side.name())]
    PoolTooSmall { pool: Pool, side: Side },
}

impl Deck {
    /// A deck that plays to the usual 7 points. The cards may come in any order, and more than once.
    pub fn new(name: impl Into<String>, identity: CardId, cards: impl IntoIterator<Item = (CardId, u32)>) -> Self {
        let mut merged = BTreeMap::<CardId, u32>::new();
        for (card, copies) in cards.into_iter().filter(|&(_, copies)| copies > 0) {
            let total = merged.entry(card).or_default();
            *total = total.saturating_add(copies);
        }
        Self {
            name: name.into(),
            identity,
            cards: merged.into_iter().collect(),
            points_to_win: USUAL_POINTS_TO_WIN,
            extras: Vec::new(),
        }
    }

    /// One of [`BUILTIN_NAMES`], if the library has its cards.
    pub fn builtin(name: &str, library: &Library) -> Option<Self> {
        let (text, points_to_win) = BUILTIN[BUILTIN_NAMES.iter().position(|&known| known == name)?];
        Some(Self { name: name.into(), points_to_win, ..list::read(name, text, library, None).ok()? })
    }

    /// Reads a plain list. `identity` is a title, for lists that give none.
    pub fn parse(file_name: &str, bytes: &[u8], library: &Library, identity: Option<&str>) -> Result<Self, DeckError> {
        if bytes.len() > MAX_FILE_BYTES {
            let cause = "the file is over 1 MiB, which is too large for a deck list".into();
            return Err(DeckError::File { file: file_name.into(), cause });
        }
        let deck = list::read(file_name, &decode_text(bytes), library, identity)?;
        let points_to_win = deck.as_starter(library).map_or(deck.points_to_win, |starter| starter.points_to_win);
        Ok(Self { points_to_win, ..deck })
    }

    /// That of its identity.
    pub fn side(&self, library: &Library) -> Side {
        library[self.identity].side()
    }

    /// The number of cards, without the identity (1.4.3a) and with any extras.
    pub fn size(&self) -> u32 {
        self.cards.iter().fold(0, |size, &(_, copies)| size.saturating_add(copies))
    }

    /// The starter deck that has just this identity and these cards.
    fn as_starter(&self, library: &Library) -> Option<Self> {
        if !library[self.identity].deck_rules.contains(&DeckRule::StarterOnly) {
            return None;
        }
        let mut starters = BUILTIN_NAMES
            .iter()
            .filter(|name| !name.starts_with("worlds"))
            .filter_map(|name| Self::builtin(name, library));
        starters.find(|starter| starter.identity == self.identity && starter.cards == self.cards)
    }
}
