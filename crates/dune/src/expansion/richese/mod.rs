//! The Richese (26): the cache, and cards for their ally.

mod lots;
mod no_field;

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
pub use lots::Style;
pub(crate) use lots::{Lot, Selling};

use super::cards::Flight;
use crate::{Card, Decision, Errand, Faction, Factions, Mark, Move, Occasion, Purpose, Response, Sight};

const RICHESE: Faction = Faction::Richese;
pub(crate) const CACHE_PRICE: u16 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RichesePieces {
    /// Sorted. It is public until they take a card from it in secret.
    pub cache: List<Card, 10>,
    pub lot: Option<Lot>,
    /// The value of the token on the board, where it stands as their one elite force.
    pub no_field: Option<u8>,
    pub last_no_field: Option<u8>,
    /// The rest serve the cards of the cache, whoever holds them.
    pub flight: Option<Flight>,
    /// The discards that Semuta Drug can still take, and whose they were.
    pub fresh: List<(Faction, Card), 8>,
    /// How many of the discards the Nullentropy Box has shuffled.
    pub buried: usize,
}

impl RichesePieces {
    pub fn new(seated: Factions) -> Self {
        Self { cache: Card::cache_for(seated).collect(), ..Self::default() }
    }

    pub fn forget_discards(&mut self) {
        self.fresh.clear();
        self.buried = 0;
    }
}

/// Their special purchase, which has been paid for (26.8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Richese {}

impl Procedure for Richese {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(RICHESE)
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::CacheCard { for_sale: false })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        state.offer_to_take(faction, state.richese.cache.iter().copied(), options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        let Some(card) = game.richese.cache.remove_first(|&it| Move::Card(it) == choice) else { return };
        game[faction].receive(card);
        game.show([faction], Sight::Drawn { card });
        game.invoke(Occasion::Purchase);
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        require(state[RICHESE].power_used && state.has_room(RICHESE), "26.8", "no card of the cache has been paid for")
    }
}

impl State {
    pub(super) fn richese_responses(&self, occasion: Occasion) -> Vec<Response> {
        match occasion {
            Occasion::BlackMarket if self.is_advanced() => vec![Response::RicheseBlackMarket],
            Occasion::Cache if !self.richese.cache.is_empty() => {
                [true, false].map(|first| Response::RicheseAuction { first }).to_vec()
            }
            Occasion::Purchase if self.seated.contains(Faction::Emperor) && self[RICHESE].power_used => {
                vec![Response::RichesePurchaseIncome]
            }
            Occasion::Gift if self[RICHESE].ally.is_some() && !self.marked(Mark::NoGift) => vec![Response::RicheseGift],
            _ => Vec::new(),
        }
    }

    /// 26.7.
    pub(super) fn has_gift(&self) -> bool {
        let player = &self[RICHESE];
        player.ally.is_some_and(|ally| self.may_be_given_card(ally))
            && player.hand.iter().any(|&card| card.is_richese() && self.can_part_with(RICHESE, card))
    }

    pub fn may_buy_from_cache(&self) -> bool {
        let keeps_word = self.keeps_word(RICHESE, |means| {
            means.spend(Card::Karama);
            means.spice = means.spice.saturating_sub(CACHE_PRICE);
        });
        !self.richese.cache.is_empty() && self[RICHESE].spice >= CACHE_PRICE && keeps_word
    }

    pub fn is_cache_secret(&self) -> bool {
        self[RICHESE].power_used
    }
}

impl Machine<'_, '_> {
    pub fn buy_from_cache(&mut self) {
        self.pay(RICHESE, CACHE_PRICE, Purpose::Card);
        self.push(Richese {});
    }

    pub fn choose_gift(&mut self) {
        self[RICHESE].ally.into_iter().for_each(|to| self.ask_for_card(RICHESE, Errand::Gift { to }));
    }
}
