//! Builds a view from what one seat may see.

use rulebound_core::{Game, Seat};

use super::{AuctionView, BattleView, LeaderView, PlayerView, Secrets, SideView, Spent, View};
use crate::battle::Side;
use crate::frame::Frame;
use crate::state::State;
use crate::{Dune, ExpansionView, Faction, Factions, Leader};

impl View {
    pub(crate) fn of(game: &Dune, seat: Seat) -> Self {
        let (state, me, decision) = (&game.state, game.faction(seat), game.decision(seat));
        let eye =
            Eye { state, knows: if me.is_none() && game.unveiled { state.seated } else { me.into_iter().collect() } };
        let coming = state
            .stack
            .iter()
            .find_map(|frame| if let Frame::Storm(storm) = frame { Some(storm.distance) } else { None });
        let window = |frame: &Frame| if let Frame::Window(window) = frame { Some(window.response) } else { None };
        Self {
            me,
            rules: state.rules,
            turn: state.turn,
            phase: state.phase,
            asked: game.asked().iter().filter_map(|seat| game.faction(seat)).collect(),
            decision,
            prompt: decision.map(|decision| decision.to_string()),
            storm: Some(state.storm).filter(|&sector| sector > 0),
            storm_distance: coming.or(state.storm_card.filter(|_| state.storm_card_seen && eye.is(Faction::Fremen))),
            wall_stands: state.wall_stands,
            spice: state.spice.to_vec(),
            last_blows: state.last_blows,
            next_spice_card: state
                .spice_deck
                .last()
                .copied()
                .filter(|_| state.spice_card_seen && eye.is(Faction::Atreides)),
            treachery_deck: state.deck.len(),
            treachery_discards: state.discards.len(),
            players: state.storm_order().into_iter().map(|faction| eye.player(faction)).collect(),
            kwisatz_losses: state.has_advanced(Faction::Atreides).then_some(state.kwisatz.losses),
            kwisatz_dead: state.kwisatz.dead,
            auction: eye.auction(),
            active: state.shipping.active(),
            karama_rate: state.shipping.turn.is_some_and(|turn| turn.rate.is_some()),
            yet_to_ship: state.shipping.left,
            battle: state.battle.open.then(|| BattleView {
                territory: state.battle.location.territory(),
                sides: state.battle.sides.each_ref().map(|side| eye.side(side)),
                revealed: state.battle.revealed,
            }),
            windows: state.stack.iter().filter_map(window).collect(),
            spent: state
                .receipts()
                .map(|it| Spent { faction: it.actor, card: it.card, spent_on: it.spent_on })
                .collect(),
            promises: state.promises.to_vec(),
            winners: state.ending.map(|ending| ending.winners),
            expansion: state.has_expansion().then(|| ExpansionView::of(state, eye.knows)),
        }
    }
}

/// Sees what some factions see.
struct Eye<'a> {
    state: &'a State,
    knows: Factions,
}

impl Eye<'_> {
    fn is(&self, faction: Faction) -> bool {
        self.knows.contains(faction)
    }

    fn is_on_side_of(&self, faction: Faction) -> bool {
        !(self.knows & self.state.side_of(faction)).is_empty()
    }

    fn player(&self, faction: Faction) -> PlayerView {
        let (state, player) = (self.state, &self.state[faction]);
        let fates = || Leader::of(faction).map(|leader| state.leaders[leader]);
        PlayerView {
            faction,
            circle: player.circle,
            ally: player.ally,
            offers: player.offers,
            groups: player.groups().to_vec(),
            advisors: player.advisors,
            reserve: player.reserve,
            tanks: player.tanks,
            cards: player.hand.len(),
            bribes: player.bribes,
            strongholds: [state.strongholds_held(faction), state.strongholds_to_win(faction)],
            power_used: player.power_used,
            leaders: Leader::of(faction)
                .chain(state.leaders.retained(faction))
                .map(|leader| self.leader(leader))
                .collect(),
            captured: fates().filter(|fate| fate.captor.is_some()).count(),
            face_down: fates().filter(|fate| fate.face_down).count(),
            pledge: self.is_on_side_of(faction).then_some(player.pledge),
            secrets: self.is(faction).then(|| Secrets {
                spice: player.spice,
                hand: player.hand.to_vec(),
                traitors: player.traitors.to_vec(),
                prediction: state.prediction.filter(|_| faction == Faction::BeneGesserit),
                storm_dial: player.dial,
            }),
        }
    }

    fn leader(&self, leader: Leader) -> LeaderView {
        let fate = self.state.leaders[leader];
        let informed = self.is(leader.faction()) || self.is(Faction::Harkonnen);
        // An execution clears where the leader fought, so others are not shown that of a faction with a secret.
        let has_secret = Leader::of(leader.faction()).any(|it| self.state.leaders[it].face_down);
        LeaderView {
            leader,
            dead: fate.dead && (informed || !fate.face_down),
            captor: fate.captor.filter(|_| informed),
            fought: fate.fought.filter(|_| informed || !has_secret || fate.master.is_some()),
            master: fate.master,
        }
    }

    fn auction(&self) -> Option<AuctionView> {
        let auction = &self.state.auction;
        (auction.dealt > 0).then(|| AuctionView {
            number: auction.number,
            lots: auction.dealt,
            card: auction.lots.first().copied().filter(|_| auction.seen && self.is(Faction::Atreides)),
            opener: auction.opener,
            bid: auction.bid,
            passed: auction.passed,
        })
    }

    fn side(&self, side: &Side) -> SideView {
        let (might, sealed) = (self.state.might(side), side.next.is_none());
        let shown =
            self.state.battle.revealed || self.is(side.faction) || (side.spied && sealed && self.is(Faction::Atreides));
        let heard = shown || self.is_on_side_of(Faction::Atreides);
        SideView {
            faction: side.faction,
            forces: if self.is(side.faction) {
                might.forces
            } else {
                self.state[side.fighter()].within(self.state.battlefield())
            },
            elites_double: might.elites,
            needs_spice: might.needs_spice,
            has_kwisatz: side.kwisatz,
            voice: side.voice,
            told: side.told,
            told_part: side.told.filter(|_| heard).map(|element| side.plan.part(element)),
            sealed,
            plan: shown.then_some(side.plan),
            partner: side.partner,
        }
    }
}
