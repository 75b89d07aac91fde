//! What a Terror token does to those who enter (29.2 to 29.4).

use serde::{Deserialize, Serialize};

use super::MORITANI;
use crate::expansion::{Point, offer_consent};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::phases::Journey;
use crate::state::State;
use crate::{Cause, Decision, Errand, Faction, Factions, Happening, Locations, Move, Response, Source, Territory, Way};

/// One of the Moritani's Terror tokens (29.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
#[expect(missing_docs, reason = "each is as it is printed")]
pub enum Terror {
    Assassination,
    Atomics,
    Extortion,
    Robbery,
    Sabotage,
    SneakAttack,
}

impl Terror {
    pub(crate) const ALL: [Self; 6] =
        [Self::Assassination, Self::Atomics, Self::Extortion, Self::Robbery, Self::Sabotage, Self::SneakAttack];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub entrant: Faction,
    pub territory: Territory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Strike {
    Choose(Entry),
    /// The entrant is offered an alliance, once the window above has closed.
    Consent(Entry),
    /// A Karama has stopped that offer.
    Reveal(Entry),
    Robbery(Entry),
}

impl Strike {
    fn entry(self) -> Entry {
        let (Self::Choose(entry) | Self::Consent(entry) | Self::Reveal(entry) | Self::Robbery(entry)) = self;
        entry
    }
}

impl Procedure for Strike {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(if let Self::Consent(entry) = self { entry.entrant } else { MORITANI })
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        let Entry { entrant, territory } = self.entry();
        Some(match self {
            Self::Choose(_) | Self::Reveal(_) => Decision::Terror { entrant, territory },
            Self::Consent(_) => Decision::Alliance { with: MORITANI },
            Self::Robbery(_) => Decision::Robbery { victim: entrant },
        })
    }

    fn offer(self, _state: &State, _faction: Faction, options: &mut Vec<Move>) {
        offer_consent(true, options);
        if let Self::Choose(Entry { entrant, .. }) = self {
            options.extend((entrant != Faction::Ecaz).then_some(Move::Propose(entrant)));
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        let entry = self.entry();
        match (self, choice) {
            (_, Move::Propose(entrant)) => {
                game.push(Self::Consent(entry));
                game.declare(Response::MoritaniAlliance { entrant });
            }
            (Self::Consent(_), Move::Accept) => {
                game.lift_terror(entry).into_iter().for_each(|token| game.moritani.take_back(token));
                game.announce(Happening::TerrorReturned);
                game.ally(MORITANI, faction);
            }
            (Self::Consent(_), _) => {
                game.announce(Happening::Declined { faction });
                game.strike(entry);
            }
            (Self::Robbery(_), Move::Accept) => {
                let (victim, amount) = (entry.entrant, game[entry.entrant].spice.div_ceil(2));
                game[victim].spice -= amount;
                game[faction].spice += amount;
                game.announce(Happening::Robbed { victim, amount });
            }
            (Self::Robbery(_), _) => {
                game.draw(faction);
                if game[faction].hand.len() > game.hand_limit(faction) {
                    game.ask_for_card(faction, Errand::Shed);
                }
            }
            (_, Move::Accept) => game.strike(entry),
            _ => {}
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let Entry { entrant, territory } = self.entry();
        let entered = matches!(below.last(), Some(Frame::Cue(it)) if it.point == Point::Entry { entrant, territory });
        let is_there = matches!(self, Self::Robbery(_)) || state.has_terror_for(entrant, territory);
        require(entered && is_there && state.seated.contains(MORITANI), "29.2", "no such Terror token has been met")
    }
}

impl State {
    /// Where Atomics has ended shipping.
    #[inline]
    pub fn barren_to(&self, way: Way) -> Locations {
        self.moritani
            .barren
            .filter(|_| way.is_shipment() || way == Way::Envoy)
            .map_or(Locations::NONE, Territory::locations)
    }

    pub fn has_terror_for(&self, entrant: Faction, territory: Territory) -> bool {
        self.moritani.placed.iter().any(|it| it.0 == territory) && !self.side_of(MORITANI).contains(entrant)
    }
}

impl Machine<'_, '_> {
    pub fn meet_terror(&mut self, point: Point) {
        if let Point::Entry { entrant, territory } = point
            && self.has_terror_for(entrant, territory)
        {
            self.push(Strike::Choose(Entry { entrant, territory }));
        }
    }

    /// The offer's frame is on top.
    pub fn withdraw_terror_offer(&mut self) {
        if let Some(Frame::Strike(strike)) = self.stack.last_mut() {
            *strike = Strike::Reveal(strike.entry());
        }
    }

    fn lift_terror(&mut self, entry: Entry) -> Option<Terror> {
        self.moritani.placed.remove_first(|it| it.0 == entry.territory).map(|it| it.1)
    }

    fn strike(&mut self, entry: Entry) {
        let Entry { entrant, territory } = entry;
        let Some(token) = self.lift_terror(entry) else { return };
        self.announce(Happening::TerrorRevealed { token, territory });
        match token {
            Terror::Assassination => {
                let victim = self.kill_one_of(self.leaders.at_home(entrant).collect());
                self.gain(MORITANI, victim.map_or(0, |it| it.worth()), Source::Leaders);
            }
            Terror::Atomics => {
                self.wipe_out(self.seated, territory.locations(), Cause::Terror);
                self.moritani.barren = Some(territory);
                self.trim_hands();
            }
            Terror::Extortion => self.moritani.extorting = true,
            Terror::Robbery => self.push(Strike::Robbery(entry)),
            Terror::Sabotage => {
                self.discard_at_random(entrant);
                self.ask_for_card(MORITANI, Errand::Plant { to: entrant });
            }
            Terror::SneakAttack => {
                if self.landing_places(MORITANI, Way::Sneak).contains(territory.site()) {
                    self.push(Journey::sneak(MORITANI, territory.site()));
                }
            }
        }
    }
}
