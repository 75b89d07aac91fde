//! Spice that changes hands by choice: bribes, pledges and the Emperor's gifts (12.3 to 12.6, 18.2).

use serde::{Deserialize, Serialize};

use crate::frame::{Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{Decision, Face, Faction, Factions, Happening, Move, Phase, Response, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deal {
    Bribe { giver: Faction, to: Option<Faction> },
    Gift,
}

impl Deal {
    pub fn giver(self) -> Faction {
        if let Self::Bribe { giver, .. } = self { giver } else { Faction::Emperor }
    }
}

impl Procedure for Deal {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(self.giver())
    }

    fn decision(self, state: &State, faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Bribe { to: None, .. } => Decision::BribeWhom,
            Self::Bribe { to: Some(to), .. } => Decision::BribeAmount { to },
            Self::Gift => Decision::GiftAmount { to: state[faction].ally? },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        match self {
            Self::Bribe { to: None, .. } => {
                options.extend((state.seated - state.side_of(faction)).iter().map(Move::Faction))
            }
            _ => options.extend((1..).take_while(|&amount| state.can_spare(faction, amount)).map(Move::Amount)),
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self, choice) {
            (_, Move::Faction(to)) => game.push(Self::Bribe { giver: faction, to: Some(to) }),
            (Self::Bribe { to: Some(to), .. }, Move::Amount(amount)) => {
                game[faction].spice -= amount;
                game[to].bribes += amount;
                game.announce(Happening::Bribed { faction, to, amount });
            }
            (_, Move::Amount(amount)) => game.declare(Response::EmperorGift { amount }),
            _ => {}
        }
    }

    fn validate(self, state: &State, _below: &[crate::frame::Frame]) -> Verdict {
        match self {
            Self::Bribe { giver, to } => {
                let outsider = to.is_none_or(|to| (state.seated - state.side_of(giver)).contains(to));
                require(outsider, "12.5", "that faction cannot be bribed").and(state.may_bribe(giver))
            }
            Self::Gift => state.may_give(Faction::Emperor),
        }
    }
}

impl State {
    #[inline]
    pub fn can_spare(&self, faction: Faction, amount: u16) -> bool {
        self[faction].spice >= amount
            && self.keeps_word(faction, |means| means.spice = means.spice.saturating_sub(amount))
    }

    fn may_part_with_spice(&self, faction: Faction) -> Verdict {
        require(self[faction].spice > 0, "12.5", "you have no spice")?;
        require(self.can_spare(faction, 1), "15.7", "you could not then keep your promise")
    }

    pub fn may_bribe(&self, faction: Faction) -> Verdict {
        self.bribery_is_open(faction)?;
        self.may_part_with_spice(faction)
    }

    pub fn bribery_is_open(&self, faction: Faction) -> Verdict {
        require(self.seated != self.side_of(faction), "12.4", "you cannot bribe your ally")?;
        require(self.phase != Phase::MentatPause, "12.5", "no bribe is paid in the Mentat Pause")?;
        require(
            self.choam.inflation.face() != Some(Face::Double),
            "25.6",
            "no bribe is paid while Inflation shows Double",
        )
    }

    pub fn may_give(&self, faction: Faction) -> Verdict {
        require(
            faction == Faction::Emperor && self[faction].ally.is_some(),
            "18.2",
            "only the Emperor gives to an ally",
        )?;
        require(!self[faction].this_turn.gift_barred, "14.2", "a Karama has stopped gifts for this phase")?;
        self.may_part_with_spice(faction)
    }

    /// What the ally's standing bid holds of a faction's pledge.
    pub fn pledge_held(&self, faction: Faction) -> u16 {
        let backed = self.auction.bid.filter(|bid| self.are_allied(faction, bid.0));
        backed.map_or(0, |bid| bid.1.min(self[faction].pledge))
    }

    pub(super) fn offer_deals(&self, faction: Faction, options: &mut Vec<Move>) {
        let player = &self[faction];
        if self.may_bribe(faction).is_ok() {
            options.push(Move::Bribe);
        }
        if player.ally.is_none() {
            return;
        }
        if self.may_give(faction).is_ok() {
            options.push(Move::Gift);
        }
        if matches!(self.phase, Phase::Bidding | Phase::Shipment) {
            let least = self.pledge_held(faction);
            let most = if player.repledged { least } else { player.pledge + player.spice };
            options.extend((least..=most).filter(|&amount| amount != player.pledge).map(Move::Pledge));
        }
    }
}

impl Machine<'_, '_> {
    pub fn pledge(&mut self, faction: Faction, amount: u16) {
        let player = &mut self[faction];
        (player.spice, player.pledge) = (player.spice + player.pledge - amount, amount);
        self.show(self.side_of(faction).iter(), Sight::Pledge { faction, amount });
    }

    pub fn give(&mut self, faction: Faction, amount: u16) {
        if let Some(to) = self[faction].ally {
            self[faction].spice -= amount;
            self[to].spice += amount;
            self.recall(to);
            self.announce(Happening::Gave { faction, to, amount });
        }
    }
}
