//! Netrunner's bots, by name.

use rulebound_netrunner::Netrunner;

use crate::search::{NODES, SearchBot};
use crate::{BotKind, HeuristicBot, RandomBot, Roster};

impl Roster for Netrunner {
    const BOTS: &'static [BotKind<Self>] = &[
        HeuristicBot::kind(),
        BotKind { name: "search", make: |dice| Box::new(SearchBot::new(dice, NODES)) },
        BotKind { name: "search-4x", make: |dice| Box::new(SearchBot::new(dice, 4 * NODES)) },
        BotKind { name: "search-8x", make: |dice| Box::new(SearchBot::new(dice, 8 * NODES)) },
        RandomBot::kind(),
    ];
}
