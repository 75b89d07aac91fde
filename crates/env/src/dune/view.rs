//! A view of Dune as numbers.
//!
//! Who else is asked and who has sealed a plan are left out: where single options are skipped, they tell of hands.

use rulebound_dune::{
    Card, Commander, Decision, Faction, Leader, Location, Part, Plan, PlayerView, Promise, Rules, Secrets, SideView,
    SpiceCard, Territory, View,
};

use super::columns::{CardRow, ForceRow, GameRow, LOCATIONS, LeaderRow, LocationRow, PlayerRow, Sheet, SideRow, Terms};
use super::terms::{Named, word_for};
use crate::layout::{code, number};

pub(super) struct Sight<'a> {
    pub view: &'a View,
    /// The observer is first.
    pub players: Vec<&'a PlayerView>,
    secrets: Option<&'a Secrets>,
}

impl<'a> Sight<'a> {
    pub fn of(view: &'a View) -> Self {
        let mut players: Vec<_> = view.players.iter().collect();
        players.rotate_left(view.players.iter().position(|player| Some(player.faction) == view.me).unwrap_or(0));
        Self { view, players, secrets: view.me.and_then(|me| view.player(me)?.secrets.as_ref()) }
    }

    fn player(&self, faction: impl Into<Option<Faction>>) -> i16 {
        code(faction.into().and_then(|faction| self.players.iter().position(|player| player.faction == faction)))
    }

    pub fn terms(&self, named: Named) -> Terms {
        let [player, second_player] = named.factions.map(|faction| self.player(faction));
        Terms { player, second_player, faction: code(named.factions[0].map(Faction::index)), ..named.terms }
    }

    pub fn write(&self, mut sheet: Sheet) {
        let view = self.view;
        sheet.decision.fill(view.decision.map(|decision| self.terms(Named::by(&decision))));
        if let Some(Decision::Extend { question, .. } | Decision::Answer { question, .. }) = view.decision {
            sheet.claims.fill(question.claims.iter().flatten().map(|claim| self.terms(Named::by(claim))));
        }
        let left_out = sheet.windows.fill(view.windows.iter().rev().map(|window| self.terms(Named::by(window))))
            + sheet.promises.fill(view.promises.iter().map(|promise| self.promise_row(promise)))
            + sheet.extras.fill(super::extras::rows(view));
        sheet.game.set(0, GameRow { left_out: number(left_out), ..self.game_row() });
        sheet.players.fill(self.players.iter().map(|player| self.player_row(player)));
        sheet.sides.fill(view.battle.iter().flat_map(|battle| &battle.sides).map(|side| self.side_row(side)));
        self.write_board(&mut sheet);
        self.write_leaders(&mut sheet);
        let hand = self.secrets.map_or(&[][..], |secrets| &secrets.hand);
        for &card in hand {
            sheet.cards.set(card as usize, CardRow { held: number(hand.iter().filter(|&&it| it == card).count()) });
        }
    }

    fn write_board(&self, sheet: &mut Sheet) {
        for (index, player) in self.players.iter().enumerate() {
            for group in &player.groups {
                let (ordinary, elite) = (number(group.forces.ordinary), number(group.forces.elite));
                let advisors = number(player.advisors.contains(group.location.territory()));
                sheet.forces.set(index * LOCATIONS + group.location.index(), ForceRow { ordinary, elite, advisors });
            }
        }
        let stormed = self.view.storm.map(Location::under).unwrap_or_default();
        stormed
            .iter()
            .for_each(|location| _ = sheet.locations.set(location.index(), LocationRow { spice: 0, stormed: 1 }));
        for &(location, spice) in &self.view.spice {
            let row = LocationRow { spice: number(spice), stormed: number(stormed.contains(location)) };
            sheet.locations.set(location.index(), row);
        }
    }

    fn write_leaders(&self, sheet: &mut Sheet) {
        for (index, player) in self.players.iter().enumerate() {
            for known in &player.leaders {
                let row = LeaderRow {
                    player: code(index),
                    strength: number(known.leader.strength()),
                    dead: number(known.dead),
                    captor: self.player(known.captor),
                    fought: code(known.fought.map(Territory::index)),
                    my_traitor: number(self.secrets.is_some_and(|secrets| secrets.traitors.contains(&known.leader))),
                };
                sheet.leaders.set(known.leader.index(), row);
            }
        }
    }

    fn game_row(&self) -> GameRow {
        let (view, auction) = (self.view, self.view.auction.as_ref());
        let [first_blow, second_blow] = view.last_blows.map(|blow| code(blow.map(Territory::index)));
        let bid = auction.and_then(|auction| auction.bid);
        let prediction = self.secrets.and_then(|secrets| secrets.prediction);
        GameRow {
            advanced: number(view.rules == Rules::Advanced),
            turn: number(view.turn),
            phase: code(view.phase as usize),
            storm: view.storm.map_or(0, number),
            storm_distance_known: number(view.storm_distance.is_some()),
            storm_distance: view.storm_distance.map_or(0, number),
            wall_stands: number(view.wall_stands),
            first_blow,
            second_blow,
            next_blow: if let Some(SpiceCard::Territory(next)) = view.next_spice_card { code(next.index()) } else { 0 },
            next_is_worm: number(view.next_spice_card == Some(SpiceCard::ShaiHulud)),
            treachery_deck: number(view.treachery_deck),
            treachery_discards: number(view.treachery_discards),
            kwisatz_losses: view.kwisatz_losses.map_or(0, number),
            kwisatz_dead: number(view.kwisatz_dead),
            lot: auction.map_or(0, |auction| number(auction.number)),
            lots: auction.map_or(0, |auction| number(auction.lots)),
            lot_card: card_code(auction.and_then(|auction| auction.card)),
            opener: self.player(auction.and_then(|auction| auction.opener)),
            bidder: self.player(bid.map(|(bidder, _)| bidder)),
            bid: bid.map_or(0, |(_, amount)| number(amount)),
            active: self.player(view.active),
            karama_rate: number(view.karama_rate),
            battle: code(view.battle.as_ref().map(|battle| battle.territory.index())),
            revealed: number(view.battle.as_ref().is_some_and(|battle| battle.revealed)),
            spice: self.secrets.map_or(0, |secrets| number(secrets.spice)),
            predicted: self.player(prediction.map(|prediction| prediction.faction)),
            predicted_turn: prediction.map_or(0, |prediction| number(prediction.turn)),
            storm_dial: self.secrets.and_then(|secrets| secrets.storm_dial).map_or(0, number),
            left_out: 0,
        }
    }

    fn player_row(&self, player: &PlayerView) -> PlayerRow {
        let (view, faction, me) = (self.view, player.faction, self.players[0]);
        PlayerRow {
            faction: code(faction.index()),
            storm_order: code(view.players.iter().position(|other| other.faction == faction)),
            circle: number(player.circle),
            ally: self.player(player.ally),
            offers_me: number(player.offers.contains(me.faction)),
            offered: number(me.offers.contains(faction)),
            reserve: number(player.reserve.ordinary),
            elite_reserve: number(player.reserve.elite),
            tanks: number(player.tanks.ordinary),
            elite_tanks: number(player.tanks.elite),
            cards: number(player.cards),
            bribes: number(player.bribes),
            pledge: player.pledge.map_or(0, number),
            strongholds: number(player.strongholds[0]),
            strongholds_to_win: number(player.strongholds[1]),
            power_used: number(player.power_used),
            captured: number(player.captured),
            face_down: number(player.face_down),
            passed: number(view.auction.as_ref().is_some_and(|auction| auction.passed.contains(faction))),
            yet_to_ship: number(view.yet_to_ship.contains(faction)),
        }
    }

    fn side_row(&self, side: &SideView) -> SideRow {
        let plan = side.plan.unwrap_or_else(|| match side.told_part {
            Some(Part::Leader(leader)) => Plan { leader, ..Plan::default() },
            Some(Part::Weapon(weapon)) => Plan { weapon, ..Plan::default() },
            Some(Part::Defense(defense)) => Plan { defense, ..Plan::default() },
            Some(Part::Dial(dial)) => Plan { dial, ..Plan::default() },
            _ => Plan::default(),
        });
        SideRow {
            player: self.player(side.faction),
            ordinary: number(side.forces.ordinary),
            elite: number(side.forces.elite),
            elites_double: number(side.elites_double),
            needs_spice: number(side.needs_spice),
            has_kwisatz: number(side.has_kwisatz),
            voiced: word_for(side.voice.map(|order| order.class)),
            must_play: number(side.voice.is_some_and(|order| order.play)),
            foreseen: word_for(side.told),
            plan_known: number(side.plan.is_some()),
            leader: code(plan.leader.leader().map(Leader::index)),
            cheap_hero: number(plan.leader == Commander::CheapHero),
            kwisatz: number(plan.kwisatz),
            weapon: card_code(plan.weapon),
            defense: card_code(plan.defense),
            dial: number(plan.dial),
            support: number(plan.support),
        }
    }

    fn promise_row(&self, promise: &Promise) -> Terms {
        let claim = self.terms(Named::by(&promise.claim));
        Terms { player: self.player(promise.faction), second_player: claim.player, flag: number(promise.yes), ..claim }
    }
}

fn card_code(card: Option<Card>) -> i16 {
    code(card.map(|card| card as usize))
}
