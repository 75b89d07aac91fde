//! The six expansion factions and their cards (22 to 30).
//!
//! The base game calls out at each [`Point`], and asks a faction's module the questions that only it can answer. Most
//! abilities are offered by an [`Occasion`], and what they leave behind for the phase is a [`Mark`].

mod cards;
mod choam;
mod ecaz;
mod hands;
mod invariants;
mod ixians;
mod marks;
mod moritani;
mod offer;
mod points;
mod request;
mod richese;
mod sequel;
mod tleilaxu;
mod view;
mod weapons;

pub(crate) use cards::Rummage;
pub use cards::{Play, Precedence};
pub(crate) use choam::{Choam, ChoamPieces};
pub use choam::{Face, Inflation, Trick};
pub(crate) use ecaz::{Ecaz, EcazPieces, Embassy};
pub use hands::Errand;
pub(crate) use hands::{Cleanup, Pick};
pub(crate) use ixians::{IxianPieces, Ixians, VOYAGE_RANGE};
pub use marks::Mark;
pub use moritani::Terror;
pub(crate) use moritani::{Moritani, MoritaniPieces, Strike};
pub use offer::Occasion;
pub(crate) use offer::Offer;
pub(crate) use points::{Cue, Point};
pub(crate) use request::Request;
pub use richese::Style;
pub(crate) use richese::{CACHE_PRICE, Richese, RichesePieces, Selling};
pub(crate) use sequel::Sequel;
pub(crate) use tleilaxu::{Tleilaxu, TleilaxuPieces};
pub use view::{ExpansionView, LotView};
pub(crate) use weapons::LateChoice;

use crate::state::State;
use crate::{Faction, Factions, Move};

impl State {
    /// What the expansions add to the things that may be done at any time.
    pub fn offer_expansion_moves(&self, faction: Faction, options: &mut Vec<Move>) {
        self.offer_plays(faction, options);
        match faction {
            Faction::Choam => self.offer_responses(Occasion::OwnMove, options),
            Faction::Richese => {
                self.offer_responses(Occasion::Gift, options);
                self.offer_reveal(options);
            }
            _ => {}
        }
    }
}

fn only_if(asks: bool, faction: Faction) -> Factions {
    if asks { Factions::only(faction) } else { Factions::NONE }
}

/// No, and yes if it is possible.
fn offer_consent(may_accept: bool, options: &mut Vec<Move>) {
    options.push(Move::Pass);
    options.extend(may_accept.then_some(Move::Accept));
}
