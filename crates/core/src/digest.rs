//! A short proof that two runs played the same games. It guards against accidents, not against forgery.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Outcome, Seat};

const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0b7e_1516_28ae_d2a7;

/// The running hash of one game's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameHash(u64);

impl GameHash {
    /// Adds a move. The answer to a decision with a single option is not one.
    #[inline]
    pub fn add_move(&mut self, seat: Seat, fingerprint: u64) {
        self.absorb(seat.0.into());
        self.absorb(fingerprint);
    }

    /// The digest of this game alone. `outcome` is `None` for a game that was left before its end.
    pub fn finish(mut self, outcome: Option<Outcome>) -> Digest {
        // No seat has this number, so a result cannot pass for a move.
        self.absorb(u64::MAX);
        if let Some(Outcome { winners, reason, finished }) = outcome {
            self.absorb(winners.iter().fold(u64::from(finished), |bits, seat| bits | 2 << seat.0));
            reason.bytes().for_each(|byte| self.absorb(byte.into()));
        }
        Digest { sum: self.0 % PRIME, shift: BASE }
    }

    /// One round of SplitMix64.
    #[inline]
    fn absorb(&mut self, word: u64) {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }
}

/// The hash of a sequence of games: a polynomial whose coefficients are the games' own hashes.
///
/// [`Digest::then`] is associative, so a sequence can be split among workers in any way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest {
    sum: u64,
    /// `BASE` to the power of the number of games.
    shift: u64,
}

impl Digest {
    /// The digest of these games followed by `later`'s.
    #[must_use]
    pub fn then(self, later: Self) -> Self {
        Self { sum: (times(self.sum, later.shift) + later.sum) % PRIME, shift: times(self.shift, later.shift) }
    }

    /// The same value as the digest of this many games. The text of a digest does not say how many it covers.
    #[must_use]
    pub fn covering(self, games: u64) -> Self {
        let raise = |power, bit: u32| times(times(power, power), if games >> bit & 1 == 1 { BASE } else { 1 });
        Self { shift: (0..u64::BITS).rev().fold(1, raise), ..self }
    }
}

fn times(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

impl Default for Digest {
    /// The digest of no games.
    fn default() -> Self {
        Self { sum: 0, shift: 1 }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.sum)
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads the digest of one game. [`Digest::covering`] makes it that of more.
impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let sum = u64::from_str_radix(&text, 16).ok().filter(|&sum| sum < PRIME && text.len() == 16);
        sum.map(|sum| Self { sum, shift: BASE }).ok_or_else(|| de::Error::custom("a digest is not valid"))
    }
}
