//! All that decides a study's games, apart from their numbers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// All that decides a study's games, apart from their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the others are as in `Match`")]
pub struct Plan {
    /// Another release may correct a rule or change a bot.
    pub release: String,
    pub game: String,
    pub design: Design,
    pub seed: u64,
    pub move_limit: u64,
    /// In seat order.
    pub bots: Vec<String>,
    /// Whatever else changes the games, such as Dune's `rules`.
    pub settings: BTreeMap<String, String>,
    pub decks: Vec<DeckList>,
    /// The files that were found but not played, each with its cause.
    pub left_out: Vec<String>,
}

/// Which decks meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Design {
    /// One matchup.
    Match,
    /// The Corp decks come first, and each meets each Runner deck.
    Gauntlet,
    /// The first two decks are the versions, and both meet each of the others.
    Ab,
}

/// A deck as a report stores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct DeckList {
    pub name: String,
    pub seat: String,
    /// `None` for a deck that is drawn anew for each game.
    pub identity: Option<String>,
    /// The copies of each title.
    pub cards: BTreeMap<String, u32>,
    /// A hash of the list and of its cards' source, so that a card that was edited between two runs is noticed.
    pub fingerprint: String,
}

/// Two decks that meet in every round of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matchup {
    /// Places in [`Plan::decks`]: the Corp and the Runner, or a version and its opponent. Dune has none.
    pub decks: Option<[usize; 2]>,
    /// What is added to the plan's seed. On one seed a deck would get the same hands against every opponent, and its
    /// games would not be the independent trials that the intervals assume. Only A and B share one.
    pub(crate) seed_offset: u64,
}

impl Design {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Match => "a match",
            Self::Gauntlet => "a gauntlet",
            Self::Ab => "an A/B test",
        }
    }

    pub(super) fn matchups(self, decks: &[DeckList]) -> Box<dyn Iterator<Item = Matchup>> {
        let count = decks.len();
        let matchup = |decks, seed_offset: usize| Matchup { decks: Some(decks), seed_offset: seed_offset as u64 };
        match self {
            Self::Match => Box::new([Matchup { decks: (count == 2).then_some([0, 1]), seed_offset: 0 }].into_iter()),
            Self::Gauntlet => {
                let corps = decks.iter().take_while(|deck| deck.seat == decks[0].seat).count();
                let cells = (0..corps).flat_map(move |corp| (corps..count).map(move |runner| [corp, runner]));
                Box::new(cells.zip(0..).map(move |(decks, offset)| matchup(decks, offset)))
            }
            Self::Ab => {
                Box::new((2..count).flat_map(move |foe| [0, 1].map(|version| matchup([version, foe], foe - 2))))
            }
        }
    }
}

impl Plan {
    pub(crate) fn matchups(&self) -> impl Iterator<Item = Matchup> + use<> {
        self.design.matchups(&self.decks)
    }

    pub(crate) fn seed_of(&self, matchup: Matchup) -> u64 {
        self.seed.wrapping_add(matchup.seed_offset)
    }

    /// The bots in words, such as "heuristic" or "heuristic against random".
    pub fn players(&self) -> String {
        let mut bots = self.bots.clone();
        bots.dedup();
        bots.join(" against ")
    }

    /// The first thing that makes the games of `other` differ from these. What decks are called makes no difference.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let differ = |what: &str, own: &dyn ToString, others: &dyn ToString| {
            let (own, others) = (own.to_string(), others.to_string());
            (own != others).then(|| format!("different {what}: {own}, and {others}"))
        };
        let setting = |plan: &Self, name| plan.settings.get(name).map_or("none", String::as_str).to_owned();
        let mut settings = self.settings.keys().chain(other.settings.keys());
        differ("games", &self.game, &other.game)
            .or_else(|| differ("kinds of run", &self.design.in_words(), &other.design.in_words()))
            .or_else(|| differ("releases", &self.release, &other.release))
            .or_else(|| differ("seeds", &self.seed, &other.seed))
            .or_else(|| differ("bots", &self.players(), &other.players()))
            .or_else(|| differ("move limits", &self.move_limit, &other.move_limit))
            .or_else(|| differ("numbers of decks", &self.decks.len(), &other.decks.len()))
            .or_else(|| self.decks.iter().zip(&other.decks).find_map(|(own, others)| own.difference(others)))
            .or_else(|| {
                settings.find_map(|name| {
                    differ(&format!("settings for {name}"), &setting(self, name), &setting(other, name))
                })
            })
    }
}

impl DeckList {
    /// Each title of which `other` has more or fewer copies, and how many more.
    pub(crate) fn changes_to(&self, other: &Self) -> BTreeMap<String, i64> {
        let mut changes = BTreeMap::<String, i64>::new();
        for (sign, deck) in [(-1, self), (1, other)] {
            let identity = deck.identity.iter().map(|title| (title, &1));
            for (title, &copies) in identity.chain(&deck.cards) {
                *changes.entry(title.clone()).or_default() += sign * i64::from(copies);
            }
        }
        changes.retain(|_, change| *change != 0);
        changes
    }

    fn difference(&self, other: &Self) -> Option<String> {
        let names = format!("{} and {}", self.name, other.name);
        match self.changes_to(other).into_keys().next() {
            Some(title) => Some(format!("different decks: {names} differ in {title}")),
            None if (&self.seat, &self.fingerprint) == (&other.seat, &other.fingerprint) => None,
            None => Some(format!("different decks: the cards of {names} are not written alike")),
        }
    }
}
