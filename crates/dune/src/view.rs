//! What one seat knows (31).

use rulebound_core::{Game, Seat};
use serde::Serialize;

use crate::battle::Side;
use crate::frame::Frame;
use crate::state::State;
use crate::{
    Card, Decision, Dune, Element, ExpansionView, Faction, Factions, Forces, Group, Leader, Location, Order, Part,
    Phase, Plan, Prediction, Promise, Response, Rules, SpiceCard, Territories, Territory, Use,
};

/// The game as one seat knows it. It displays as a board in text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
#[non_exhaustive]
pub struct View {
    /// None for a spectator.
    pub me: Option<Faction>,
    pub rules: Rules,
    pub turn: u8,
    pub phase: Phase,
    pub asked: Factions,
    pub decision: Option<Decision>,
    /// The decision in plain words.
    pub prompt: Option<String>,
    /// The storm's sector, once it is placed.
    pub storm: Option<u8>,
    /// How far the storm will next move, if this seat knows.
    pub storm_distance: Option<u8>,
    /// Whether the Shield Wall does.
    pub wall_stands: bool,
    /// The spice that lies on the board.
    pub spice: Vec<(Location, u16)>,
    /// The territory that a worm on each pile would strike.
    pub last_blows: [Option<Territory>; 2],
    /// The top of the spice deck, if this seat has seen it.
    pub next_spice_card: Option<SpiceCard>,
    /// How many cards it has.
    pub treachery_deck: usize,
    pub treachery_discards: usize,
    /// In storm order.
    pub players: Vec<PlayerView>,
    /// The Atreides' losses in battle, of the 7 that wake the Kwisatz Haderach, in the Advanced game.
    pub kwisatz_losses: Option<u8>,
    pub kwisatz_dead: bool,
    pub auction: Option<AuctionView>,
    /// Whose turn it is to ship and move.
    pub active: Option<Faction>,
    /// Whether a Karama has given this turn's shipment the half price.
    pub karama_rate: bool,
    pub yet_to_ship: Factions,
    pub battle: Option<BattleView>,
    /// The abilities that wait for Karamas, the oldest first.
    pub windows: Vec<Response>,
    /// The Karamas that are paid and have yet to take effect.
    pub spent: Vec<Spent>,
    pub promises: Vec<Promise>,
    /// `None` until the game is over.
    pub winners: Option<Factions>,
    /// In a game with an expansion faction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expansion: Option<ExpansionView>,
}

/// One faction's pieces, as far as the viewer knows them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
#[non_exhaustive]
pub struct PlayerView {
    pub faction: Faction,
    /// Its place round the board, which decides storm order.
    pub circle: u8,
    pub ally: Option<Faction>,
    /// Those to whom it has offered an alliance in this Nexus.
    pub offers: Factions,
    pub groups: Vec<Group>,
    /// The territories in which its forces are advisors.
    pub advisors: Territories,
    pub reserve: Forces,
    pub tanks: Forces,
    /// How many treachery cards it holds.
    pub cards: usize,
    /// Spice that it has been given and cannot use yet.
    pub bribes: u16,
    /// Those that it and its ally hold, and the number that would win.
    pub strongholds: [usize; 2],
    /// Whether it has used its special [`Power`](crate::Power).
    pub power_used: bool,
    /// Its own five, and any others that it has. One that is captive or lies face down looks alive to those who do not know.
    pub leaders: Vec<LeaderView>,
    /// How many of its leaders are captive.
    pub captured: usize,
    /// How many lie face down in the Tanks.
    pub face_down: usize,
    /// What it has set aside for its ally. The two of them know.
    pub pledge: Option<u16>,
    /// Only in the faction's own view.
    pub secrets: Option<Secrets>,
}

/// What the viewer knows of a leader's fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct LeaderView {
    pub leader: Leader,
    pub dead: bool,
    pub captor: Option<Faction>,
    /// Where the leader has fought this turn.
    pub fought: Option<Territory>,
    /// Who has a ghola, the Auditor or the Duke.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub master: Option<Faction>,
}

/// What only a player knows of their own pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Secrets {
    pub spice: u16,
    pub hand: Vec<Card>,
    pub traitors: Vec<Leader>,
    pub prediction: Option<Prediction>,
    pub storm_dial: Option<u8>,
}

/// The ordinary auction under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct AuctionView {
    /// The place of the lot on sale among the lots.
    pub number: u8,
    /// How many were dealt.
    pub lots: u8,
    /// The lot on sale, if this seat has seen it.
    pub card: Option<Card>,
    /// Who bids first on this lot.
    pub opener: Option<Faction>,
    /// The highest so far, in spice.
    pub bid: Option<(Faction, u16)>,
    /// Those who have passed since that bid.
    pub passed: Factions,
}

/// The battle under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BattleView {
    /// Where it is fought.
    pub territory: Territory,
    /// The aggressor is first.
    pub sides: [SideView; 2],
    /// Whether both plans have been shown.
    pub revealed: bool,
}

/// One of the two sides of a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct SideView {
    pub faction: Faction,
    pub forces: Forces,
    pub elites_double: bool,
    /// Whether its forces count in full only with support.
    pub needs_spice: bool,
    pub has_kwisatz: bool,
    /// What the Voice has commanded it.
    pub voice: Option<Order>,
    /// The part that Prescience asked for, and the answer if this seat heard it.
    pub told: Option<Element>,
    pub told_part: Option<Part>,
    /// Whether its plan is complete.
    pub sealed: bool,
    /// As far as it is chosen, if this seat may see it.
    pub plan: Option<Plan>,
    /// The other of Ecaz and its ally, where both fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<Faction>,
}

/// What was publicly declared of a Karama. The rest of its receipt is shown to nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Spent {
    pub faction: Faction,
    pub card: Card,
    pub spent_on: Use,
}

impl View {
    /// `None` if the faction is not in this game.
    pub fn player(&self, faction: Faction) -> Option<&PlayerView> {
        self.players.iter().find(|player| player.faction == faction)
    }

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
