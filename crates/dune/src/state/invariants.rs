//! What holds between any two steps. A save that breaks any of it is refused.

use super::player::full_strength;
use super::{Kwisatz, LAST_TURN, Player, State, traitor_cards};
use crate::frame::{Frame, Procedure};
use crate::phases::{Auction, Bidding};
use crate::{Card, Faction, Leader, Location, Phase, SpiceCard};

/// Far beyond any game, and low enough that no sum of spice overflows.
const MOST_SPICE: i32 = 10_000;

pub(crate) fn ensure(holds: bool, problem: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem()) }
}

fn same_pieces<T: Ord>(found: impl Iterator<Item = T>, expected: impl Iterator<Item = T>) -> bool {
    let (mut found, mut expected): (Vec<T>, Vec<T>) = (found.collect(), expected.collect());
    found.sort_unstable();
    expected.sort_unstable();
    found == expected
}

impl State {
    pub fn check(&self) -> Result<(), String> {
        self.check_ranges()?;
        Faction::EVERY.into_iter().try_for_each(|faction| self.check_player(faction))?;
        self.check_cards()?;
        self.check_spice()?;
        self.check_leaders()?;
        self.check_expansions()?;
        self.check_frames()
    }

    fn check_ranges(&self) -> Result<(), String> {
        let started = self.phase != Phase::Setup;
        ensure(self.turn <= LAST_TURN && started == (self.turn > 0), || format!("there is no turn {}", self.turn))?;
        ensure(self.storm <= Location::SECTORS, || format!("there is no sector {}", self.storm))?;
        ensure(self.storm_card.is_none_or(|it| (1..=6).contains(&it)), || "there is no such storm card".to_owned())?;
        ensure(self.kwisatz.losses <= Kwisatz::WAKING_LOSSES, || "too many losses are counted".to_owned())?;
        ensure(!started || self.dialers.len() == 2, || "two players must dial the storm".to_owned())?;
        ensure((self.dialers - self.seated).is_empty(), || "a storm dialer is not in the game".to_owned())
    }

    fn check_player(&self, faction: Faction) -> Result<(), String> {
        let player = &self[faction];
        let ensure = |holds: bool, problem: &str| ensure(holds, || format!("{faction}: {problem}"));
        if !self.seated.contains(faction) {
            return ensure(*player == Player::default(), "not in the game, yet has pieces");
        }
        let forces = player.reserve + player.tanks + player.within(player.locations());
        ensure(
            forces == full_strength(faction, self.rules) + self.no_field_marker(faction),
            "forces have appeared or vanished",
        )?;
        ensure(player.present() == player.locations().territories(), "the list of territories is stale")?;
        let shares_circle = self.seated.without(faction).iter().any(|other| self[other].circle == player.circle);
        let has_circle = player.circle % 3 == 2 && player.circle < Location::SECTORS && !shares_circle;
        ensure(has_circle || self.phase == Phase::Setup, "has no circle of its own")?;

        let mutual = player.ally.is_none_or(|ally| ally != faction && self.are_allied(ally, faction));
        ensure(mutual, "the alliance is not mutual")?;
        ensure(player.pledge == 0 || player.ally.is_some(), "has a pledge and no ally")?;
        ensure(player.dial.is_none_or(|dial| dial <= 20), "the storm dial is out of range")?;

        ensure(player.hand.len() <= self.hand_limit(faction) || self.is_exchanging(), "is over the hand limit")?;
        let most = if self.has_expansion() { Faction::FORCES } else { 3 };
        ensure(player.this_turn.revived <= most && player.this_turn.sponsored <= 3, "has revived too many")?;

        let may_advise = faction == Faction::BeneGesserit && self.is_advanced();
        ensure(player.advisors.is_empty() || may_advise, "cannot have advisors")?;
        let in_company = player.advisors.iter().all(|territory| self.present_in(territory).len() > 1);
        ensure((player.advisors - player.present()).is_empty() && in_company, "has advisors with nobody to advise")?;
        // Three can be left together when an alliance with Ecaz ends.
        let is_third = !(self.full_for(faction) & player.occupied()).is_empty();
        ensure(!is_third || self.seated.contains(Faction::Ecaz), "is the third faction in a stronghold")
    }

    fn check_cards(&self) -> Result<(), String> {
        let hands = self.players.0.iter().flat_map(|player| &player.hand);
        let cards = hands.chain(&self.deck).chain(&self.discards).chain(&self.removed).chain(&self.auction.lots);
        let (cards, all) = (cards.copied().chain(self.cards_set_aside()), Card::deck_for(self.seated));
        ensure(same_pieces(cards, all.chain(Card::cache_for(self.seated))), || {
            "treachery cards have appeared or vanished".to_owned()
        })?;
        let cards = self.spice_deck.iter().chain(&self.spice_discards).copied();
        ensure(same_pieces(cards, SpiceCard::deck()), || "spice cards have appeared or vanished".to_owned())?;
        let cards = self.players.0.iter().flat_map(|player| &player.traitors).chain(&self.traitor_deck).copied();
        let (cards, all) = (cards.chain(self.traitors_set_aside()), traitor_cards(self.rules, self.seated));
        ensure(same_pieces(cards, all), || "traitor cards have appeared or vanished".to_owned())
    }

    pub fn spice_in_play(&self) -> i64 {
        let held = self.players.0.iter().flat_map(|player| [player.spice, player.bribes, player.pledge]);
        held.chain(self.spice.iter().map(|pile| pile.1)).map(i64::from).sum()
    }

    fn check_spice(&self) -> Result<(), String> {
        let total = self.spice_in_play();
        ensure(total == i64::from(self.issued) && self.issued <= MOST_SPICE, || {
            format!("the bank has issued {} spice, but {total} is in play", self.issued)
        })
    }

    fn check_leaders(&self) -> Result<(), String> {
        Leader::all().try_for_each(|leader| {
            let fate = self.leaders[leader];
            let held = fate.captor.is_none_or(|it| {
                !fate.dead && it != leader.faction() && it == Faction::Harkonnen && self.seated.contains(it)
            }) && fate.master.is_none_or(|it| self.may_retain(it, leader) && fate.captor.is_none());
            let counted = fate.deaths < 100 && fate.deaths >= u8::from(fate.dead) + u8::from(fate.face_down);
            ensure(held && counted && (fate.dead || !fate.face_down), || format!("{leader} is in no possible state"))
        })
    }

    fn check_frames(&self) -> Result<(), String> {
        let rooted = matches!(self.stack.first(), Some(Frame::Schedule(_)));
        ensure(rooted || self.ending.is_some(), || "the game has neither a next step nor a result".to_owned())?;
        for (depth, frame) in self.stack.iter().enumerate() {
            let name: &str = frame.into();
            let valid = frame.validate(self, &self.stack[..depth]);
            valid.map_err(|refusal| format!("the `{name}` frame does not fit the game: {refusal}"))?;
        }
        let receipts = self.receipts().map(|receipt| (receipt.actor, receipt.card));
        ensure(receipts.eq(self.spent.iter().copied()), || {
            "a receipt does not name the card that was paid".to_owned()
        })?;
        let dealt = self.stack.iter().any(|frame| matches!(frame, Frame::Bidding(it) if *it != Bidding::Deal));
        ensure(dealt || self.ending.is_some() || self.auction == Auction::default(), || {
            "an auction is open with nobody to hold it".to_owned()
        })?;
        let fighting = self.stack.iter().any(|frame| matches!(frame, Frame::Fight(_)));
        ensure(fighting == self.battle.open, || "a battle is open with nobody to fight it".to_owned())?;
        ensure((self.asked() - self.seated).is_empty(), || "a faction that is not in the game is asked".to_owned())?;
        ensure(self.promises.len() <= 8 && self.promises_can_be_kept(), || "a promise cannot be kept".to_owned())
    }
}
