//! What holds until the end of the phase. All of it is public.

use serde::{Deserialize, Serialize};

use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Faction, Happening, Leader, Precedence, Territory};

/// Something that holds for the rest of the phase. It displays in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each displays as its meaning")]
pub enum Mark {
    Thumper,
    Recruits,
    Sapho(Faction, Precedence),
    TechnologyUsed,
    LimitRaised(Faction),
    LimitKept(Faction),
    NoRaisedLimits,
    NoDiscount,
    NoEarlyRevival(Leader),
    NoGholas,
    NoRevival(Faction),
    ChoamFundsCharity,
    NoCheapRevival,
    Unsellable(Card),
    Unplayable(Card),
    NoInflation,
    NoMove(Faction),
    Cloak(Territory),
    NoKarama(Faction),
    Kulon,
    NoFreeRevival(Faction),
    CacheAuction {
        first: bool,
    },
    BlackMarketSold,
    /// Who opened the bidding for the Black Market card.
    Opened(Faction),
    NoFieldBarred,
    NoGift,
}

impl State {
    #[inline]
    pub fn marked(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }
}

impl Machine<'_, '_> {
    pub fn mark(&mut self, mark: Mark) {
        if !self.marked(mark) {
            self.marks.push(mark);
            self.announce(Happening::Marked { mark });
        }
    }
}
