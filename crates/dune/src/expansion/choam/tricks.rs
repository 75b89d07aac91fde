//! What CHOAM can do with a Worthless card (25.5).

use serde::{Deserialize, Serialize};

use super::{CHOAM, Choam};
use crate::frame::Frame;
use crate::machine::Machine;
use crate::state::State;
use crate::{Card, Cause, Faction, Factions, Forces, Happening, Location, Locations, Mark, Occasion, Territory, Use};

/// A worthless card that CHOAM plays for its effect, with what is declared as it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is named for its card")]
pub enum Trick {
    Baliset { mover: Faction },
    JubbaCloak { territory: Territory },
    KullWahad { actor: Faction },
    Kulon,
    LaLaLa { faction: Faction },
    TripToGamont { faction: Faction, location: Location, elite: bool },
}

impl Trick {
    pub(crate) fn card(self) -> Card {
        match self {
            Self::Baliset { .. } => Card::Baliset,
            Self::JubbaCloak { .. } => Card::JubbaCloak,
            Self::KullWahad { .. } => Card::KullWahad,
            Self::Kulon => Card::Kulon,
            Self::LaLaLa { .. } => Card::LaLaLa,
            Self::TripToGamont { .. } => Card::TripToGamont,
        }
    }
}

impl State {
    /// Those that fit an occasion, whatever CHOAM holds.
    pub(super) fn tricks(&self, occasion: Occasion) -> Vec<Trick> {
        let mut tricks = Vec::new();
        for &frame in &self.stack {
            match (occasion, frame) {
                (Occasion::March { mover }, Frame::Journey(_)) => tricks.push(Trick::Baliset { mover }),
                (Occasion::Storm, Frame::Storm(storm)) => {
                    tricks.extend(
                        storm
                            .strikes(self, CHOAM)
                            .territories()
                            .iter()
                            .map(|territory| Trick::JubbaCloak { territory }),
                    );
                }
                (Occasion::Karama { actor }, Frame::Choam(Choam::Attempt { .. })) => {
                    tricks.push(Trick::KullWahad { actor })
                }
                (Occasion::OwnMove, Frame::Activity(_)) if self.is_moving(CHOAM) && !self.marked(Mark::Kulon) => {
                    tricks.push(Trick::Kulon)
                }
                (Occasion::Revival { faction }, Frame::Request(request))
                    if faction != CHOAM && request.is_partly_free(self) =>
                {
                    tricks.push(Trick::LaLaLa { faction });
                }
                _ => {}
            }
        }
        for faction in self.seated.without(CHOAM).iter().filter(|_| occasion == Occasion::Mentat) {
            for group in self[faction].groups() {
                // A No-Field is not a force to send home.
                let kinds =
                    [(false, group.forces.ordinary > 0), (true, group.forces.elite > 0 && faction != Faction::Richese)];
                tricks.extend(kinds.iter().filter(|it| it.1).map(|it| Trick::TripToGamont {
                    faction,
                    location: group.location,
                    elite: it.0,
                }));
            }
        }
        tricks.retain(|trick| !self.marked(Mark::Unplayable(trick.card())));
        tricks
    }

    fn might_hold(&self, card: Card) -> bool {
        !self[CHOAM].hand.is_empty() && card.is_used_by(self.seated) && !self.marked(Mark::Unplayable(card))
    }

    pub fn may_meet_baliset(&self, mover: Faction, to: Territory) -> bool {
        mover != CHOAM && self[CHOAM].occupied().contains(to) && self.might_hold(Card::Baliset)
    }

    #[inline]
    pub fn extra_range(&self, faction: Faction) -> u8 {
        (faction == CHOAM && self.marked(Mark::Kulon)).into()
    }
}

impl Machine<'_, '_> {
    /// CHOAM is asked before the card is paid, unless the Karama answers CHOAM's own Kull Wahad.
    #[inline]
    pub fn attempt_karama(&mut self, faction: Faction, card: Card, spent_on: Use) {
        let is_nested = || self.stack.iter().any(|frame| matches!(frame, Frame::Choam(Choam::Attempt { .. })));
        if faction == CHOAM || !self.might_hold(Card::KullWahad) || is_nested() {
            return self.spend_karama(faction, card, spent_on);
        }
        self.announce(Happening::KaramaAttempted { faction, card, spent_on });
        self.push(Choam::Attempt { faction, card, spent_on });
        self.offer(Occasion::Karama { actor: faction });
    }

    /// If Jubba Cloak has been played, deals the storm's losses to CHOAM, and returns it as dealt with.
    #[inline]
    pub fn weather_under_cloak(&mut self, exposed: Locations) -> Factions {
        let cloak = |mark: &Mark| if let Mark::Cloak(territory) = *mark { Some(territory) } else { None };
        let Some(cloaked) = self.marks.iter().find_map(cloak) else { return Factions::NONE };
        self.wipe_out(Factions::only(CHOAM), exposed - cloaked.locations(), Cause::Storm);
        Factions::only(CHOAM)
    }

    pub fn play_trick(&mut self, trick: Trick) {
        self.discard(CHOAM, trick.card());
        match trick {
            Trick::Baliset { mover } => self.mark(Mark::NoMove(mover)),
            Trick::JubbaCloak { territory } => self.mark(Mark::Cloak(territory)),
            Trick::KullWahad { actor } => self.mark(Mark::NoKarama(actor)),
            Trick::Kulon => self.mark(Mark::Kulon),
            Trick::LaLaLa { faction } => self.mark(Mark::NoFreeRevival(faction)),
            Trick::TripToGamont { faction, location, elite } => {
                self.withdraw(faction, Locations::only(location), Forces::new((!elite).into(), elite.into()));
            }
        }
    }
}
