//! Netrunner's bots, by name.

use rulebound_netrunner::Netrunner;

use crate::search::{NODES, SearchBot};
use crate::{BotKind, HeuristicBot, RandomBot};

/// Every bot, each of which plays either side.
pub const BOTS: &[BotKind<Netrunner>] = &[
    HeuristicBot::kind(),
    BotKind { name: "search", make: |dice| Box::new(SearchBot::new(dice, NODES)) },
    BotKind { name: "search-4x", make: |dice| Box::new(SearchBot::new(dice, 4 * NODES)) },
    BotKind { name: "search-8x", make: |dice| Box::new(SearchBot::new(dice, 8 * NODES)) },
    RandomBot::kind(),
];

pub fn by_name(name: &str) -> Option<BotKind<Netrunner>> {
    BOTS.iter().copied().find(|kind| kind.name == name)
}

/// The bot that plays when none is named.
pub fn default_bot() -> BotKind<Netrunner> {
    HeuristicBot::kind()
}
