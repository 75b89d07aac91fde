//! The totals of a match. They are whole numbers, so they merge exactly, and their size does not grow with the games.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rulebound_core::Digest;
use rulebound_core::audit::Counts;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::game::Played;
use super::{CardCounts, ResponseCounts};

/// How many faults a report describes. It counts them all.
pub const FAULTS_KEPT: usize = 10;

/// A seat or a reason: borrowed from the game, or read from a file.
pub type Name = Cow<'static, str>;

/// The totals of a match. Reading one from JSON refuses counts that do not add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    /// Unfinished ones included.
    pub games: u64,
    /// By seat name, with an entry for every seat.
    pub wins: BTreeMap<Name, u64>,
    /// The games in which each seat played, which is all of them unless the seats are drawn for each game.
    pub seated: BTreeMap<Name, u64>,
    /// Finished games that nobody won.
    pub draws: u64,
    /// Games stopped by the move limit, the engine's step limit or a fault.
    pub unfinished: u64,
    /// Only those with two or more options.
    pub decisions: u64,
    /// Panics, illegal moves by bots and failed checks of the audit.
    pub faults: u64,
    /// Of every move and result, in game order.
    pub digest: Digest,
    /// How the finished games ended, ordered by winners and reason.
    pub endings: Vec<EndingCount>,
    /// `None` if the games were not audited.
    pub audit: Option<Counts>,
    /// In game order.
    pub first_faults: Vec<GameFault>,
    /// By seat and title. Empty without [`Hooks::early_draws`](super::Hooks::early_draws).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub card_counts: BTreeMap<Name, BTreeMap<String, CardCounts>>,
    /// By kind. Empty without [`Hooks::responses`](super::Hooks::responses).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub responses: BTreeMap<Name, ResponseCounts>,
}

/// The games that ended in one way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct EndingCount {
    pub winners: Vec<Name>,
    pub reason: Name,
    pub games: u64,
    /// The games by the turn in which they ended.
    pub turns: BTreeMap<u32, u64>,
}

/// One of the faults that [`Report::faults`] counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameFault {
    /// The game's number in the match.
    pub game: u64,
    /// In plain words.
    pub message: String,
}

impl Report {
    /// The report of these games followed by `later`'s. Only the digest depends on which comes first.
    #[must_use]
    pub fn then(mut self, later: Self) -> Self {
        self.games += later.games;
        add_counts(&mut self.wins, later.wins);
        add_counts(&mut self.seated, later.seated);
        self.draws += later.draws;
        self.unfinished += later.unfinished;
        self.decisions = self.decisions.saturating_add(later.decisions);
        self.faults = self.faults.saturating_add(later.faults);
        self.digest = self.digest.then(later.digest);
        for EndingCount { winners, reason, games, turns } in later.endings {
            let ending = self.ending(winners, reason);
            ending.games += games;
            add_counts(&mut ending.turns, turns);
        }
        self.add_audit(later.audit);
        self.first_faults.extend(later.first_faults);
        self.first_faults.sort_by_key(|fault| fault.game);
        self.first_faults.truncate(FAULTS_KEPT);
        later.responses.into_iter().for_each(|(kind, counts)| self.responses.entry(kind).or_default().add(counts));
        for (seat, cards) in later.card_counts {
            let known = self.card_counts.entry(seat).or_default();
            cards.into_iter().for_each(|(title, counts)| known.entry(title).or_default().add(counts));
        }
        self
    }

    pub(crate) fn add_game(&mut self, game: u64, played: &Played) {
        self.games += 1;
        self.decisions += played.decisions;
        self.faults += played.faults.len() as u64;
        self.digest = self.digest.then(played.digest);
        self.add_audit(played.audit.clone());
        let described = played.faults.iter().take(FAULTS_KEPT.saturating_sub(self.first_faults.len()));
        self.first_faults.extend(described.map(|message| GameFault { game, message: message.clone() }));

        for &seat in &played.seat_names {
            *self.wins.entry(seat.into()).or_default() += u64::from(played.is_won_by(seat));
            *self.seated.entry(seat.into()).or_default() += 1;
        }
        played.responses.iter().for_each(|(&kind, &counts)| self.responses.entry(kind.into()).or_default().add(counts));
        for card in &played.cards {
            let counts = CardCounts::of_game(card, played.is_won_by(card.seat));
            self.card_counts.entry(card.seat.into()).or_default().entry(card.title.clone()).or_default().add(counts);
        }
        let Some(outcome) = played.result() else {
            self.unfinished += 1;
            return;
        };
        let winners: Vec<_> = played.seat_names.iter().filter(|seat| played.is_won_by(seat)).collect();
        self.draws += u64::from(winners.is_empty());
        let ending = self.ending(winners.into_iter().map(|&seat| seat.into()).collect(), outcome.reason.into());
        ending.games += 1;
        *ending.turns.entry(played.last_turn).or_default() += 1;
    }

    fn ending(&mut self, winners: Vec<Name>, reason: Name) -> &mut EndingCount {
        let found = self.endings.binary_search_by(|known| (&known.winners, &known.reason).cmp(&(&winners, &reason)));
        let place = found.unwrap_or_else(|place| {
            self.endings.insert(place, EndingCount { winners, reason, games: 0, turns: BTreeMap::new() });
            place
        });
        &mut self.endings[place]
    }

    fn add_audit(&mut self, counts: Option<Counts>) {
        if let Some(counts) = counts {
            self.audit.get_or_insert_default().add(counts);
        }
    }

    /// Whether the counts could have come from games, which is what keeps sums and rates made of them in range.
    fn adds_up(&self) -> bool {
        let ended = |is_counted: &dyn Fn(&EndingCount) -> bool| -> u128 {
            self.endings.iter().filter(|ending| is_counted(ending)).map(|ending| u128::from(ending.games)).sum()
        };
        let turns_add_up = |ending: &EndingCount| {
            ending.turns.values().map(|&games| u128::from(games)).sum::<u128>() == ending.games.into()
        };
        let seat_adds_up = |((seat, &wins), &seated): ((&Name, &u64), &u64)| {
            wins <= seated && seated <= self.games && ended(&|ending| ending.winners.contains(seat)) == wins.into()
        };
        ended(&|_| true) + u128::from(self.unfinished) == self.games.into()
            && ended(&|ending| ending.winners.is_empty()) == self.draws.into()
            && self.endings.iter().all(turns_add_up)
            && self.wins.keys().eq(self.seated.keys())
            && self.wins.iter().zip(self.seated.values()).all(seat_adds_up)
            && self.card_counts.values().flat_map(BTreeMap::values).all(|card| card.fit(self.games))
    }
}

fn add_counts<K: Ord>(totals: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    more.into_iter().for_each(|(key, count)| *totals.entry(key).or_default() += count);
}

/// Reads a report whether or not it adds up.
#[derive(Deserialize)]
#[serde(remote = "Report")]
struct Unchecked {
    games: u64,
    wins: BTreeMap<Name, u64>,
    seated: BTreeMap<Name, u64>,
    draws: u64,
    unfinished: u64,
    decisions: u64,
    faults: u64,
    digest: Digest,
    endings: Vec<EndingCount>,
    audit: Option<Counts>,
    first_faults: Vec<GameFault>,
    #[serde(default)]
    card_counts: BTreeMap<Name, BTreeMap<String, CardCounts>>,
    #[serde(default)]
    responses: BTreeMap<Name, ResponseCounts>,
}

impl<'de> Deserialize<'de> for Report {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let report = Unchecked::deserialize(deserializer)?;
        match report.adds_up() {
            true => Ok(Self { digest: report.digest.covering(report.games), ..report }),
            false => Err(de::Error::custom("its counts do not add up")),
        }
    }
}
