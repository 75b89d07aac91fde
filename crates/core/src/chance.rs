//! Randomness that repeats on every platform: ChaCha under a key.

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

/// The secret from which all of a game's chance follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub [u8; 32]);

impl Key {
    /// The key that a number stands for, for games that are meant to be repeated.
    pub fn from_seed(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(key)
    }

    /// A key that nobody can guess, for real games.
    pub fn from_os() -> Result<Self, getrandom::Error> {
        let mut key = [0; 32];
        getrandom::fill(&mut key)?;
        Ok(Self(key))
    }
}

/// A sequence of random numbers.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha12Rng);

impl Dice {
    /// Streams under one key are independent. A game's [`Chance`] uses those below 2^40.
    pub fn new(key: Key, stream: u64) -> Self {
        let mut generator = ChaCha12Rng::from_seed(key.0);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A uniform number below `bound`, or 0 if `bound` is 0.
    ///
    /// The method (Lemire's) is spelled out here because stored games depend on its exact results.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = u32::try_from(bound).unwrap_or(u32::MAX);
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// One of `items`, each as likely as another.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Every order is as likely as another. Stored games depend on its exact results.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A fresh key.
    pub fn key(&mut self) -> Key {
        let mut key = [0; 32];
        self.0.fill_bytes(&mut key);
        Key(key)
    }
}

/// All the chance of one numbered game in a series. Public only for the project's own drivers.
#[doc(hidden)]
pub struct Seeds {
    pub game: Key,
    /// The set-up has dice of its own, so that a change of decks leaves the other keys as they were.
    pub setup: Dice,
    /// Gives each seat's bot a key, in seat order.
    pub bots: Dice,
}

impl Seeds {
    pub fn new(seed: u64, number: u64) -> Self {
        let mut keys = Dice::new(Key::from_seed(seed), number);
        Self { game: keys.key(), setup: Dice::new(keys.key(), 0), bots: keys }
    }
}

/// One source of chance inside a game's state, such as a deck's shuffles.
///
/// Each use gets dice of its own, so one source never disturbs another and the state stays small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chance {
    key: Key,
    source: u8,
    uses: u32,
}

impl Chance {
    /// Sources with different numbers under one key are independent.
    pub fn new(key: Key, source: u8) -> Self {
        Self { key, source, uses: 0 }
    }

    /// The dice for the next random event.
    pub fn roll(&mut self) -> Dice {
        self.uses = self.uses.wrapping_add(1);
        Dice::new(self.key, u64::from(self.source) << 32 | u64::from(self.uses))
    }

    /// Replaces the key, and with it every future outcome.
    pub fn rekey(&mut self, key: Key) {
        self.key = key;
    }
}
