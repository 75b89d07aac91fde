//! Things that must not be guessed, and the hashes that are stored in their place.

use rulebound_core::Key;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

const TOKEN_BYTES: usize = 24;
const ID_BYTES: usize = 8;

/// The first half of a SHA-256. What it hides is random, so it needs no salt, and comparing it gives nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hashed(#[serde(with = "hex::serde")] [u8; 16]);

impl Hashed {
    pub fn of(text: &str) -> Self {
        let digest = Sha256::digest(text);
        Self(std::array::from_fn(|index| digest[index]))
    }
}

pub fn key() -> Result<Key> {
    Key::from_os().map_err(|error| Error::unavailable(format_args!("the system gave no random numbers: {error}")))
}

/// A seat's token, a spectator's, or an invitation.
pub fn token() -> Result<String> {
    Ok(hex::encode(&key()?.0[..TOKEN_BYTES]))
}

pub fn game_id() -> Result<String> {
    Ok(hex::encode(&key()?.0[..ID_BYTES]))
}

pub fn is_game_id(text: &str) -> bool {
    text.len() == 2 * ID_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
