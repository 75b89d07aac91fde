//! What one seat knows (31).

mod build;

use serde::Serialize;

use crate::{
    Card, Decision, Element, ExpansionView, Faction, Factions, Forces, Group, Leader, Location, Order, Part, Phase,
    Plan, Prediction, Promise, Response, Rules, SpiceCard, Territories, Territory, Use,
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
    /// Its own five, and any others that it has. One that is captive or lies face down looks alive to those who do not
    /// know.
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
}
