//! What the server takes, and no more. `docs/hosting.md` states each of these.

use std::num::NonZeroU32;
use std::time::Duration;

pub const BODY_BYTES: usize = 64 << 10;
/// For a request's head, for its body, and for a socket's first message.
pub const READ_TIMEOUT: Duration = Duration::from_secs(30);
/// It does not apply to loopback or to a proxy.
pub const CONNECTIONS_PER_ADDRESS: usize = 256;
pub const NAME_CHARS: usize = 40;
pub const CHAT_CHARS: usize = 500;
pub const CHAT_LINES_PER_SEAT: u32 = 500;
pub const TOKENS_PER_GAME: usize = 100;
pub const SOCKETS_PER_GAME: usize = 200;
/// Requests that change a game, from one seat.
pub const CHANGES_PER_SEAT: u32 = 10_000;
/// Moves that still stand in one game.
pub const MOVES_PER_GAME: usize = 20_000;
/// Only a designer's runaway card comes near this.
pub const LINES_PER_MOVE: usize = 10_000;
pub const LISTED_GAMES: i64 = 100;

/// The limits that a host can set.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Requests a second from one address. Ten seconds' worth may come at once.
    pub rate: NonZeroU32,
    /// New games an hour from one address.
    pub new_games: NonZeroU32,
    /// Open at once, from all addresses.
    pub connections: usize,
    /// Unfinished games with a change in the last day, across all servers on the database.
    pub games: u32,
    /// Beyond this, those that have been idle longest leave memory.
    pub games_in_memory: usize,
    /// After this long without a request a game leaves memory.
    pub idle: Duration,
}

impl Limits {
    /// For a server that strangers can reach.
    pub const PUBLIC: Self = Self {
        rate: NonZeroU32::new(100).unwrap(),
        new_games: NonZeroU32::new(120).unwrap(),
        connections: 4_096,
        games: 20_000,
        games_in_memory: 2_000,
        idle: Duration::from_secs(600),
    };

    /// For one that only its own machine can reach, where one address is all the players and their scripts.
    pub const LOCAL: Self =
        Self { rate: NonZeroU32::new(10_000).unwrap(), new_games: NonZeroU32::new(100_000).unwrap(), ..Self::PUBLIC };
}
