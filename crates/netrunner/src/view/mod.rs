//! All that a seat receives: its view, what it is told, and its options in words, quoted or refused.
//!
//! A [`View`] is built up from what the seat knows. It is never the state with fields blanked.

mod build;
mod imminent;
mod labels;
mod meaning;
mod parts;
mod prompt;
mod quote;
mod refusal;
mod text;
mod told;
mod words;

use rulebound_cardlang::{Library, Side, Zone};
use rulebound_core::Outcome;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub use parts::{AbilityView, Counters, Face};
pub use prompt::Prompt;
pub use quote::Quote;
pub use told::Told;
pub(crate) use words::counted;
use words::{capitalised, damage_kind};

use crate::{CardRef, Label, Phase, Server, Window};

/// The game as one seat knows it. A seat that is neither player's knows what both do.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
#[non_exhaustive]
pub struct View<'a> {
    /// The cards' definitions, which are public.
    #[serde(skip)]
    pub library: &'a Library,
    /// `None` for a spectator.
    pub seat: Option<Side>,
    /// Counts both sides' turns from 1; 0 during set-up.
    pub turn: u32,
    /// Whose turn it is.
    pub active_side: Side,
    /// Before any ability changes it for one player.
    pub points_to_win: i32,
    /// The innermost open paid ability window.
    pub window: Option<Window>,
    pub corp: PlayerView<'a>,
    pub runner: PlayerView<'a>,
    pub bad_publicity: i32,
    pub tags: i32,
    pub core_damage: i32,
    pub link: i32,
    /// The Runner's unused memory units.
    pub free_memory: i32,
    /// The server that is this turn's mark (10.11).
    pub mark: Option<Server>,
    pub servers: Vec<ServerView<'a>>,
    /// The Runner's installed cards. Hosted ones are under their hosts.
    pub rig: Vec<CardView<'a>>,
    pub run: Option<RunView>,
    /// The ice being encountered, with the status of each subroutine.
    pub encounter: Option<CardView<'a>>,
    /// The card that is being accessed.
    pub accessed: Option<CardView<'a>>,
    pub trace: Option<TraceView>,
    pub effects: Vec<EffectView<'a>>,
    /// The opponent's cards that this seat has seen and can no longer point to.
    pub clues: Vec<ClueView<'a>>,
    /// The side that is being asked.
    pub waiting_for: Option<Side>,
    /// What this seat is being asked.
    pub prompt: Option<Prompt<'a>>,
    pub outcome: Option<Outcome>,
}

/// One player's counts and cards, as far as the viewer knows them.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
#[non_exhaustive]
pub struct PlayerView<'a> {
    pub identity: CardView<'a>,
    pub credits: i32,
    pub clicks: i32,
    pub points: i32,
    /// The game's winning score, as abilities have changed it for this player.
    pub points_to_win: i32,
    pub max_hand: i32,
    pub hand: PileView<'a>,
    pub deck: PileView<'a>,
    pub discard: PileView<'a>,
    pub set_aside: PileView<'a>,
    pub removed: PileView<'a>,
    /// The extra cards outside the game, which only their owner is shown or can count (1.5.4a).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outside: Vec<CardView<'a>>,
    /// Which copy of itself the identity is, once that is chosen. The opponent is shown it only while it is flipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity_copy: Option<u8>,
    pub scored: Vec<CardView<'a>>,
    /// Cards in the play area that are being installed or played, or that stay after being played.
    pub in_play: Vec<CardView<'a>>,
}

/// A zone of which the seat may know only some cards.
#[derive(Clone, Debug, Serialize)]
pub struct PileView<'a> {
    /// All its cards, known or not.
    pub count: usize,
    /// The cards that the seat knows: a deck's from the top, and any other pile's by title.
    pub known: Vec<CardView<'a>>,
}

/// A server with its installed cards.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct ServerView<'a> {
    pub server: Server,
    /// Innermost first.
    pub ice: Vec<CardView<'a>>,
    pub root: Vec<CardView<'a>>,
}

/// A card as the seat sees it.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
#[non_exhaustive]
pub struct CardView<'a> {
    /// How moves point to it.
    #[serde(flatten, serialize_with = "serialize_reference")]
    pub reference: CardRef,
    /// `None` if the seat does not know which card it is.
    #[serde(flatten)]
    pub face: Option<Face<'a>>,
    pub faceup: bool,
    /// It was installed this turn.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub new: bool,
    /// An identity with its reverse side up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub flipped: bool,
    #[serde(skip_serializing_if = "Counters::is_empty")]
    pub counters: Counters,
    // These are present values, for cards in play or in a score area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<i32>,
    /// Its advancement requirement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requirement: Option<i32>,
    /// Its agenda points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub subroutines: Vec<SubroutineView<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hosted: Vec<CardView<'a>>,
}

/// A subroutine that a piece of ice has now, and what has become of it in this encounter.
#[derive(Clone, Copy, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct SubroutineView<'a> {
    pub text: AbilityView<'a>,
    pub broken: bool,
    pub resolved: bool,
}

/// The run under way.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct RunView {
    /// The attacked server.
    pub server: Server,
    /// Where the run has got to.
    pub phase: Phase,
    /// The ice at the Runner's position.
    pub at: Option<Label>,
    /// How many pieces of ice are inward from that position.
    pub ice_ahead: usize,
    /// The credits from bad publicity that are left for this run.
    pub bad_publicity_fund: i32,
    /// Whether it has been declared successful yet.
    pub successful: bool,
    /// How many cards have been accessed in it.
    pub accesses: u16,
}

/// The trace under way (10.8).
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TraceView {
    /// Its strength before the Corp spends anything.
    pub base: i32,
    /// The credits that the Corp spent, once it has.
    pub corp_bid: Option<i32>,
}

/// A lingering effect.
#[derive(Clone, Debug, Serialize)]
pub struct EffectView<'a> {
    /// The card that made it.
    pub source: Face<'a>,
    /// What it does.
    pub text: AbilityView<'a>,
    /// The servers and titles chosen for it.
    pub chosen: Vec<String>,
}

/// A copy of this card is hidden in one of these zones.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct ClueView<'a> {
    pub card: Face<'a>,
    pub zones: Vec<Zone>,
}

impl<'a> View<'a> {
    /// `corp` or `runner`.
    pub fn player(&self, side: Side) -> &PlayerView<'a> {
        if side == Side::Corp { &self.corp } else { &self.runner }
    }

    /// `None` if there is no such server now.
    pub fn server(&self, server: Server) -> Option<&ServerView<'a>> {
        self.servers.iter().find(|view| view.server == server)
    }

    /// Every card that the view shows, hosted ones too.
    pub fn cards(&self) -> Vec<&CardView<'a>> {
        let mut cards: Vec<_> =
            self.servers.iter().flat_map(|it| it.ice.iter().chain(&it.root)).chain(&self.rig).collect();
        for player in [&self.corp, &self.runner] {
            let piles = [&player.hand, &player.deck, &player.discard, &player.set_aside, &player.removed];
            cards.push(&player.identity);
            cards.extend(&player.outside);
            cards.extend(
                player.scored.iter().chain(&player.in_play).chain(piles.into_iter().flat_map(|pile| &pile.known)),
            );
        }
        let mut next = 0;
        while let Some(&card) = cards.get(next) {
            cards.extend(&card.hosted);
            next += 1;
        }
        cards
    }

    /// The card that a move points to, if the view shows it.
    pub fn card(&self, reference: CardRef) -> Option<&CardView<'a>> {
        self.cards().into_iter().find(|card| card.reference == reference)
    }
}

fn serialize_reference<S: Serializer>(reference: &CardRef, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    match reference {
        CardRef::Table(label) => map.serialize_entry("label", label)?,
        CardRef::Deck { depth, .. } => map.serialize_entry("depth", depth)?,
        CardRef::Pile { .. } | CardRef::Unseen(_) => {}
    }
    map.end()
}
