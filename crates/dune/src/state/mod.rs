//! The whole of a game, secrets included.

mod board;
mod invariants;
mod leaders;
mod player;

use std::ops::{Index, IndexMut};

use rulebound_core::{Chance, Key, List};
use serde::{Deserialize, Serialize};

pub(crate) use invariants::ensure;
pub(crate) use leaders::{Kwisatz, Leaders, traitor_cards};
pub use player::Group;
pub(crate) use player::{Hand, Player, Players, Tally};

use crate::battle::Battle;
use crate::expansion::{ChoamPieces, EcazPieces, IxianPieces, MoritaniPieces, RichesePieces, Sequel, TleilaxuPieces};
use crate::frame::{Frame, Procedure};
use crate::phases::{Auction, Ending, Schedule, Shipping};
use crate::{Card, Faction, Factions, HouseRules, Leader, Location, Mark, Promise, Rules, Setup, SpiceCard, Territory};

pub(crate) const LAST_TURN: u8 = 10;

/// The phases of a turn, in order, after the set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Phase {
    Setup,
    Storm,
    #[strum(serialize = "Spice Blow")]
    SpiceBlow,
    Charity,
    Bidding,
    Revival,
    #[strum(serialize = "Shipment and Movement")]
    Shipment,
    Battle,
    Collection,
    #[strum(serialize = "Mentat Pause")]
    MentatPause,
}

/// Who the Bene Gesserit say will win, and when (17.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Prediction {
    pub faction: Faction,
    pub turn: u8,
}

/// The top of a deck is the end of its list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    pub rules: Rules,
    pub seated: Factions,
    pub turn: u8,
    pub phase: Phase,
    pub players: Players,
    pub leaders: Leaders,
    pub kwisatz: Kwisatz,
    pub prediction: Option<Prediction>,
    pub traitor_deck: List<Leader, 32>,

    /// The storm's sector, or 0 before it is placed.
    pub storm: u8,
    pub wall_stands: bool,
    /// Who dials the next storm (3.2).
    pub dialers: Factions,
    pub storm_card: Option<u8>,
    pub storm_card_seen: bool,

    pub spice: List<(Location, u16), 16>,
    /// All that the bank has paid out, less what it has taken in.
    pub issued: i32,
    pub spice_deck: List<SpiceCard, 24>,
    pub spice_discards: List<SpiceCard, 24>,
    /// The last territory turned on each pile (4.3).
    pub last_blows: [Option<Territory>; 2],
    pub spice_card_seen: bool,
    /// Where the Fremen have survived a worm in this blow (19.4).
    pub rides: List<Territory, 8>,

    pub deck: List<Card, 36>,
    pub discards: List<Card, 36>,
    /// Out of the game (13.5).
    pub removed: List<Card, 2>,
    /// The cards paid as Karamas whose effects are still to come, by payer. Each has a receipt on the stack.
    pub spent: List<(Faction, Card), 2>,

    pub auction: Auction,
    pub shipping: Shipping,
    pub battle: Battle,
    pub promises: List<Promise, 2>,

    pub stack: List<Frame, 8>,
    pub moves: u32,
    pub ending: Option<Ending>,
    pub chance: Chances,

    // A save holds the rest only where an expansion has changed it.
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub house: HouseRules,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub marks: List<Mark, 8>,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub sequel: Sequel,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub ixians: IxianPieces,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub tleilaxu: TleilaxuPieces,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub choam: ChoamPieces,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub richese: RichesePieces,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub ecaz: EcazPieces,
    #[serde(default, skip_serializing_if = "crate::state::is_default")]
    pub moritani: MoritaniPieces,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Chances {
    pub treachery: Chance,
    pub spice: Chance,
    pub other: Chance,
}

impl Chances {
    pub fn new(key: Key) -> Self {
        Self { treachery: Chance::new(key, 0), spice: Chance::new(key, 1), other: Chance::new(key, 2) }
    }
}

impl State {
    pub fn new(setup: &Setup, key: Key) -> Self {
        Self {
            rules: setup.rules(),
            seated: setup.factions(),
            turn: 0,
            phase: Phase::Setup,
            players: Players::new(setup),
            leaders: Leaders::new(setup),
            kwisatz: Kwisatz::default(),
            prediction: None,
            traitor_deck: traitor_cards(setup.rules(), setup.factions()).collect(),
            storm: 0,
            wall_stands: true,
            dialers: Factions::NONE,
            storm_card: None,
            storm_card_seen: false,
            spice: List::new(),
            issued: 0,
            spice_deck: SpiceCard::deck().collect(),
            spice_discards: List::new(),
            last_blows: [None; 2],
            spice_card_seen: false,
            rides: List::new(),
            deck: Card::deck_for(setup.factions()).collect(),
            discards: List::new(),
            removed: List::new(),
            spent: List::new(),
            auction: Auction::default(),
            shipping: Shipping::default(),
            battle: Battle::default(),
            promises: List::new(),
            stack: [Frame::from(Schedule::Seats)].into_iter().collect(),
            moves: 0,
            ending: None,
            chance: Chances::new(key),
            house: setup.house_rules(),
            marks: List::new(),
            sequel: Sequel::default(),
            ixians: IxianPieces::default(),
            tleilaxu: TleilaxuPieces::default(),
            choam: ChoamPieces::default(),
            richese: RichesePieces::new(setup.factions()),
            ecaz: EcazPieces::default(),
            moritani: MoritaniPieces::new(setup.factions()),
        }
    }

    #[inline]
    pub fn is_advanced(&self) -> bool {
        self.rules == Rules::Advanced
    }

    /// Whether the faction is in the game with its Advanced abilities.
    #[inline]
    pub fn has_advanced(&self, faction: Faction) -> bool {
        self.is_advanced() && self.seated.contains(faction)
    }

    #[inline]
    pub fn are_allied(&self, one: Faction, other: Faction) -> bool {
        self[one].ally == Some(other)
    }

    /// The faction and its ally, if it has one.
    pub fn side_of(&self, faction: Faction) -> Factions {
        self[faction].ally.into_iter().chain([faction]).collect()
    }

    /// The first of `among` that is met going round the table from just after `sector`.
    #[inline]
    pub fn next_after(&self, sector: u8, among: Factions) -> Option<Faction> {
        let sectors = u16::from(Location::SECTORS);
        among
            .iter()
            .min_by_key(|&it| (u16::from(self[it].circle) + 2 * sectors - 1 - u16::from(sector) % sectors) % sectors)
    }

    /// The first of `among` in storm order (1.6).
    #[inline]
    pub fn first_of(&self, among: Factions) -> Option<Faction> {
        self.next_after(self.storm, among)
    }

    pub fn storm_order(&self) -> List<Faction, 6> {
        let mut left = self.seated;
        std::iter::from_fn(|| self.first_of(left).inspect(|&faction| left.remove(faction))).collect()
    }

    /// What the ally has set aside for this faction (12.3).
    #[inline]
    pub fn pledged_to(&self, faction: Faction) -> u16 {
        self[faction].ally.map_or(0, |ally| self[ally].pledge)
    }

    /// What the faction can pay for a lot or a shipment.
    #[inline]
    pub fn funds(&self, faction: Faction) -> u16 {
        self[faction].spice + self.pledged_to(faction)
    }

    #[inline]
    pub fn has_room(&self, faction: Faction) -> bool {
        self[faction].hand.len() < self.hand_limit(faction)
    }

    #[inline]
    pub fn hand_limit(&self, faction: Faction) -> usize {
        faction.hand_limit() - usize::from(self.is_irradiated(faction))
    }

    #[inline]
    pub fn has_expansion(&self) -> bool {
        self.seated.has_expansion()
    }

    /// The designs of card that this game has.
    pub fn designs(&self) -> impl Iterator<Item = Card> + Clone + use<> {
        let seated = self.seated;
        Card::EVERY.iter().copied().filter(move |card| card.is_used_by(seated))
    }

    /// Whether the faction holds a copy of the card that is not committed to a battle plan or other work in hand (13.10).
    #[inline]
    pub fn has_free(&self, faction: Faction, card: Card) -> bool {
        let held = self[faction].hand.iter().filter(|&&it| it == card).count();
        held > 0 && held > self.battle.committed(faction, card) + self.copies_engaged(faction, card)
    }

    #[inline]
    pub fn push(&mut self, frame: impl Into<Frame>) {
        self.stack.push(frame.into());
    }

    pub fn asked(&self) -> Factions {
        self.stack.last().map(|frame| frame.asked(self)).unwrap_or_default()
    }

    pub fn rekey(&mut self, key: Key) {
        let Chances { treachery, spice, other } = &mut self.chance;
        [treachery, spice, other].into_iter().for_each(|chance| chance.rekey(key));
    }
}

impl Index<Faction> for State {
    type Output = Player;

    #[inline]
    fn index(&self, faction: Faction) -> &Player {
        &self.players.0[faction.index()]
    }
}

impl IndexMut<Faction> for State {
    #[inline]
    fn index_mut(&mut self, faction: Faction) -> &mut Player {
        &mut self.players.0[faction.index()]
    }
}
