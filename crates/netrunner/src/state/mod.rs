//! The whole of a game as plain data: what is copied, compared and saved.

mod frame;
mod layout;
mod object;
mod scope;
mod stack;

use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::sync::Arc;

use rulebound_cardlang::{AbilityId, CardDef, Library, Side, Zone};
use rulebound_core::{Asking, Chance, Key, List};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub(crate) use frame::{Body, Frame, Id};
pub(crate) use layout::Position;
pub use layout::Server;
pub(crate) use object::{Card, Objects, Place, Status};
pub use object::{Label, Object, Slot};
pub(crate) use scope::{Bound, Value, var};
use stack::Stack;

use crate::abilities::active::Active;
use crate::abilities::lingering::{Lingering, Modifier};
use crate::abilities::subroutine_grants::Grant;
use crate::abilities::subroutine_order::Gained;
use crate::abilities::triggers::{Pending, Repetition};
use crate::checkpoint::Dirty;
use crate::event::{Event, Past};
use crate::knowledge::{Clue, Look};
use crate::question::Question;
use crate::run::Run;
use crate::turn::action::Taken;
use crate::windows::interrupt::Imminent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub identity: Slot,
    pub credits: i32,
    pub clicks: i32,
}

/// One of something for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Both<T>(pub [T; 2]);

impl<T> Index<Side> for Both<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for Both<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// How the game ended (1.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Points(Side),
    Flatline,
    EmptyDeck,
    Draw,
    /// A card says that this side wins.
    Ability(Side),
    /// The engine gave up on cards that never let a player decide anything.
    StepLimit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
// What most steps touch comes first, where the processor's instructions can reach it by their short offsets.
#[repr(C)]
pub(crate) struct State {
    pub asking: Asking,
    pub asked: Option<(Side, Question)>,
    pub ending: Option<Ending>,
    pub dirty: Dirty,
    pub active_side: Side,
    pub last_id: Id,
    pub players: Both<Player>,
    pub cards: Vec<Card>,
    /// What has happened since the last checkpoint began (10.3.1a).
    pub fresh: Vec<Event>,
    pub stack: Stack,

    /// Counts both sides' turns from 1; 0 during set-up.
    pub turn: u32,
    pub tags: i32,
    pub bad_publicity: i32,
    pub core_damage: i32,
    pub mark: Option<Server>,
    /// Which copy of itself each identity is, from 1; 0 until that is chosen. Secret unless it is flipped (1.5.2).
    #[serde(default)]
    pub identity_copy: Both<u8>,
    /// The run under way, or else the latest.
    pub run: Option<Run>,
    pub last_label: Label,
    pub last_server: Server,

    // A `Vec` is quicker to read and a `List` to copy. The former holds what is read most, and what is usually empty.
    /// Each zone's cards, oldest first. The top of a deck is its end.
    pub piles: [Vec<Slot>; Zone::VARIANTS.len()],
    pub servers: List<Server, 16>,
    /// Within a server, innermost first.
    pub positions: List<Position, 24>,

    pub past: Past,
    pub pending: Vec<Pending>,
    pub imminent: Vec<Imminent>,
    pub lingering: Vec<Lingering>,
    pub modifiers: Vec<Modifier>,
    /// Subroutines that last for a run or an encounter.
    #[serde(default)]
    pub gained: Vec<Gained>,
    /// The other cards' abilities that give ice subroutines, as of the last checkpoint.
    #[serde(default)]
    pub grants: Vec<Grant>,
    pub bindings: Vec<Bound>,
    /// The abilities with a usage limit that have been used up.
    pub used: Vec<(Object, AbilityId)>,
    pub repetitions: Vec<Repetition>,
    /// The actions taken this turn.
    pub actions: List<Taken, 4>,
    /// One entry for each click past the first that was spent to take one of them (1.16.4d).
    #[serde(default)]
    pub extra_clicks: Vec<Taken>,
    /// The action that an ability let its player take for a click less this turn.
    #[serde(default)]
    pub discounted: Option<Taken>,

    pub looks: Vec<Look>,
    pub clues: List<Clue, 24>,
    /// Each deck has its own chance, so that games on one seed deal alike however they are played.
    pub shuffles: Both<Chance>,
    pub other_chance: Chance,
}

/// What no step changes. Each game has its own, so that threads never contend for one reference count.
#[derive(Debug)]
pub(crate) struct Fixed {
    pub library: Arc<Library>,
    pub points_to_win: i32,
    /// The cards that are brought along with the decks, and begin outside the game (1.5.1).
    pub extras: Vec<rulebound_cardlang::CardId>,
}

/// A state with its cards and its cache: everything that a pure question about the game needs.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Board {
    pub fixed: Arc<Fixed>,
    pub state: State,
    pub active: Active,
}

impl Board {
    /// A table with nothing on it but the two identities.
    pub fn new(fixed: Fixed, identities: [rulebound_cardlang::CardId; 2], key: Key, asking: Asking) -> Self {
        let player = |slot| Player { identity: Slot { slot }, credits: 0, clicks: 0 };
        let state = State {
            asking,
            asked: None,
            ending: None,
            dirty: Dirty::empty(),
            turn: 0,
            active_side: Side::Corp,
            players: Both([player(0), player(1)]),
            tags: 0,
            bad_publicity: 0,
            core_damage: 0,
            mark: None,
            identity_copy: Both::default(),
            run: None,
            last_id: Id::NONE,
            last_label: Label(0),
            last_server: Server::ARCHIVES,
            stack: Stack::new(),
            cards: Vec::with_capacity(104),
            piles: std::array::from_fn(|_| Vec::with_capacity(52)),
            servers: Server::CENTRAL.into_iter().collect(),
            positions: List::new(),
            fresh: Vec::with_capacity(8),
            past: Past::default(),
            pending: Vec::new(),
            imminent: Vec::new(),
            lingering: Vec::new(),
            modifiers: Vec::new(),
            gained: Vec::new(),
            grants: Vec::new(),
            bindings: Vec::with_capacity(32),
            used: Vec::new(),
            repetitions: Vec::new(),
            actions: List::new(),
            extra_clicks: Vec::new(),
            discounted: None,
            looks: Vec::with_capacity(16),
            clues: List::new(),
            shuffles: Both([Chance::new(key, 0), Chance::new(key, 1)]),
            other_chance: Chance::new(key, 2),
        };
        let mut board = Self { fixed: Arc::new(fixed), active: Active::default(), state };
        for identity in identities {
            let slot = board.create_card(identity, Zone::Play);
            board[slot].place = Place::Identity;
            board[slot].label = board.next_label();
            board[slot].status |= Status::FACEUP | Status::ACTIVE | Status::SEEN;
        }
        board
    }

    #[inline]
    pub fn library(&self) -> &Library {
        &self.fixed.library
    }

    /// What is printed on a card.
    #[inline]
    pub fn def(&self, slot: Slot) -> &CardDef {
        &self.library()[self[slot].def]
    }
}

impl State {
    #[inline]
    pub fn pile(&self, zone: Zone) -> &[Slot] {
        &self.piles[zone as usize]
    }

    pub fn identity(&self, side: Side) -> Slot {
        self.players[side].identity
    }
}

impl Deref for Board {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Board {
    #[inline]
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}
