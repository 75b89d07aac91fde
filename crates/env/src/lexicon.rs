//! Codes for names that keep their meaning as the game grows.

use rustc_hash::FxHashMap;

use crate::layout::code;

/// A listed name's code is its line, so a list is only ever added to. Other names share the upper half of the codes.
pub(crate) struct Lexicon {
    listed: FxHashMap<u64, i16>,
    half: u64,
}

impl Lexicon {
    pub fn new(list: &str, size: i16) -> Self {
        let listed = list.lines().enumerate().map(|(line, name)| (fingerprint(name), code(line))).collect();
        Self { listed, half: size as u64 / 2 }
    }

    #[inline]
    pub fn code(&self, fingerprint: u64) -> i16 {
        self.listed.get(&fingerprint).copied().unwrap_or((self.half + (fingerprint >> 16) % self.half) as i16)
    }
}

/// FNV-1a, which a card's definition already holds for its id.
pub(crate) fn fingerprint(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
