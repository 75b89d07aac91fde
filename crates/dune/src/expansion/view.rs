//! What one seat knows of the expansions' pieces.

use serde::Serialize;

use crate::state::State;
use crate::{Card, Faction, Factions, HouseRules, Inflation, Leader, Location, Mark, Style, Territory, Terror};

/// What a seat knows of the expansion factions' pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
#[non_exhaustive]
pub struct ExpansionView {
    pub house: HouseRules,
    /// What holds for the rest of the phase.
    pub marks: Vec<Mark>,
    /// The same in plain words.
    pub notes: Vec<String>,
    /// Where the Hidden Mobile Stronghold points.
    pub gate: Option<Location>,
    /// The cards that the Ixians are choosing among, if this seat is theirs.
    pub draft: Vec<Card>,
    /// The card that their ally may replace, if this seat is the ally's.
    pub won: Option<Card>,
    /// The Face Dancers that have been shown. The others are the Tleilaxu's `traitors`.
    pub unmasked: Vec<Leader>,
    pub inflation: Inflation,
    /// How many cards the Richese cache has.
    pub cache_size: usize,
    /// It is known to all until the Richese buy from it in secret.
    pub cache: Option<Vec<Card>>,
    pub lot: Option<LotView>,
    /// Where the No-Field is, and its value if this seat knows. It is the Richese's elite force there.
    pub no_field: Option<(Location, Option<u8>)>,
    /// The value of the No-Field that was last revealed.
    pub last_no_field: Option<u8>,
    /// The active player has played an Ornithopter for a move of three territories.
    pub flies_far: bool,
    /// Where each Ambassador stands, and whose token it is.
    pub ambassadors: Vec<(Territory, Faction)>,
    pub ambassador_supply: Factions,
    /// The Ecaz leader who is nobody's traitor.
    pub loyal: Option<Leader>,
    /// Each token's identity, here and in the supply, is there if this seat knows it.
    pub terror: Vec<(Territory, Option<Terror>)>,
    pub terror_supply: Vec<Option<Terror>>,
    pub extorting: bool,
    /// Where Atomics went off.
    pub barren: Option<Territory>,
}

/// A card that the Richese are selling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct LotView {
    /// If this seat knows it.
    pub card: Option<Card>,
    pub black_market: bool,
    pub style: Style,
    /// The highest open bid, in spice.
    pub bid: Option<(Faction, u16)>,
    /// Those who have yet to bid.
    pub waiting: Factions,
    /// This seat's own, in a Silent auction.
    pub sealed_bid: Option<u16>,
}

impl State {
    pub fn sees_richese_lot(&self, knows: Factions) -> bool {
        let sees = |lot: &super::richese::Lot| {
            !lot.black_market || knows.contains(Faction::Richese) || lot.seen && knows.contains(Faction::Atreides)
        };
        self.richese.lot.as_ref().is_none_or(sees)
    }

    pub fn sees_cache(&self, knows: Factions) -> bool {
        knows.contains(Faction::Richese) || !self.is_cache_secret()
    }
}

impl ExpansionView {
    pub(crate) fn of(state: &State, knows: Factions) -> Self {
        let (richese, moritani) = (&state.richese, &state.moritani);
        let terror = |token| knows.contains(Faction::Moritani).then_some(token);
        Self {
            house: state.house,
            marks: state.marks.to_vec(),
            notes: state.marks.iter().map(Mark::to_string).collect(),
            gate: state.ixians.gate,
            draft: state.ixians.draft.iter().copied().filter(|_| knows.contains(Faction::Ixians)).collect(),
            won: state.ixians.won.filter(|_| state[Faction::Ixians].ally.is_some_and(|ally| knows.contains(ally))),
            unmasked: state.tleilaxu.shown.to_vec(),
            inflation: state.choam.inflation,
            cache_size: richese.cache.len(),
            cache: state.sees_cache(knows).then(|| richese.cache.to_vec()),
            lot: richese.lot.as_ref().map(|lot| LotView {
                card: state.sees_richese_lot(knows).then_some(lot.card),
                black_market: lot.black_market,
                style: lot.style,
                bid: lot.bid,
                waiting: lot.waiting,
                sealed_bid: lot.sealed.iter().find(|bid| knows == Factions::only(bid.0)).map(|bid| bid.1),
            }),
            no_field: state
                .no_field_location()
                .map(|at| (at, richese.no_field.filter(|_| knows.contains(Faction::Richese)))),
            last_no_field: richese.last_no_field,
            flies_far: state.flies_far(),
            ambassadors: state.ecaz.placed.to_vec(),
            ambassador_supply: state.ecaz.supply,
            loyal: state.ecaz.loyal,
            terror: moritani.placed.iter().map(|&(territory, token)| (territory, terror(token))).collect(),
            terror_supply: moritani.supply.iter().copied().map(terror).collect(),
            extorting: moritani.extorting,
            barren: moritani.barren,
        }
    }
}
