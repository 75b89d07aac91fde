//! The order of play (1.2, 2). This frame is always at the bottom of the stack, and names the next thing to start.

use serde::{Deserialize, Serialize};

use super::{Bidding, Blow, Muster, Opening, Revivals, Turns};
use crate::battle::Battles;
use crate::expansion::Point;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::{State, Tally};
use crate::{Faction, Happening, Occasion, Phase, Response};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Schedule {
    Seats,
    Traitors,
    Forces,
    FirstCards,
    Storm,
    StormCard,
    FirstBlow,
    SecondBlow,
    Charity,
    Bidding,
    Revival,
    Muster,
    SpiceLook,
    Shipment,
    Battles,
    Collection,
    /// With an expansion, a phase is entered once the last has been closed, and started once it has been opened.
    Enter(Phase),
    Start(Phase),
    Victory,
}

impl Phase {
    fn previous(self) -> Option<Self> {
        use Phase::*;
        let order = [Storm, SpiceBlow, Charity, Bidding, Revival, Shipment, Battle, Collection, MentatPause];
        order.windows(2).find(|pair| pair[1] == self).map(|pair| pair[0])
    }
}

impl Schedule {
    /// The phase while this waits on the stack.
    fn phase(self) -> Option<Phase> {
        Some(match self {
            Self::Seats | Self::Traitors | Self::Forces | Self::FirstCards => Phase::Setup,
            Self::Storm | Self::StormCard | Self::FirstBlow => Phase::Storm,
            Self::SecondBlow | Self::Charity => Phase::SpiceBlow,
            Self::Bidding => Phase::Charity,
            Self::Revival => Phase::Bidding,
            Self::Muster => Phase::Revival,
            Self::SpiceLook | Self::Shipment | Self::Battles => Phase::Shipment,
            Self::Collection => Phase::Battle,
            Self::Enter(phase) => phase.previous()?,
            Self::Start(phase) => phase.previous().and(Some(phase))?,
            Self::Victory => Phase::MentatPause,
        })
    }
}

impl Procedure for Schedule {
    fn step(self, game: &mut Machine) {
        let (all, sisters) = (game.seated, game.seated.contains(Faction::BeneGesserit));
        match self {
            Self::Seats => {
                game.push(Self::Traitors);
                game.take_seats();
                game.cue(Point::Seated);
                if sisters {
                    game.push(Opening::Prediction);
                }
            }
            Self::Traitors => {
                game.push(Self::Forces);
                game.deal_traitors();
            }
            Self::Forces => {
                game.push(Self::FirstCards);
                game.cue(Point::Deployed);
                game.place_first_forces();
                game.cue(Point::Garrisons);
            }
            Self::FirstCards => {
                game.deal_first_cards();
                game.begin_turn();
            }
            Self::Storm => {
                game.push(Self::StormCard);
                game.cue(Point::TurnStart);
            }
            Self::StormCard => {
                game.push(Self::FirstBlow);
                game.draw_storm_card();
            }
            Self::FirstBlow => game.turn_to(Phase::SpiceBlow),
            Self::SecondBlow => {
                game.push(Self::Charity);
                if game.is_advanced() {
                    game.push(Blow::on_pile(1));
                }
            }
            Self::Charity => {
                game.return_first_worms();
                game.turn_to(Phase::Charity);
            }
            Self::Bidding => game.turn_to(Phase::Bidding),
            Self::Revival => game.turn_to(Phase::Revival),
            Self::Muster => game.turn_to(Phase::Shipment),
            Self::SpiceLook => {
                game.push(Self::Shipment);
                if all.contains(Faction::Atreides) {
                    game.declare(Response::AtreidesSpice);
                }
            }
            Self::Shipment => {
                game.push(Self::Battles);
                game.push(Turns::Next);
            }
            Self::Battles => game.turn_to(Phase::Battle),
            Self::Collection => {
                game.leaders.rest();
                game.kwisatz.fought = None;
                game.turn_to(Phase::Collection);
            }
            Self::Enter(phase) => {
                game.push(Self::Start(phase));
                game.enter(phase);
                game.cue(Point::PhaseStart(phase));
                game.pause_for_cards();
            }
            Self::Start(phase) => game.start(phase),
            Self::Victory => game.end_turn(),
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        require(
            below.is_empty() && self.phase() == Some(state.phase),
            "1.2",
            "the phase is not the one that is scheduled",
        )
    }
}

impl Machine<'_, '_> {
    fn begin_turn(&mut self) {
        self.turn += 1;
        self.seated.iter().for_each(|faction| self[faction].this_turn = Tally::default());
        self.push(Schedule::Storm);
        self.enter(Phase::Storm);
    }

    fn end_turn(&mut self) {
        match self.victory() {
            Some(ending) => self.end(ending),
            None => self.begin_turn(),
        }
    }

    fn turn_to(&mut self, phase: Phase) {
        if self.has_expansion() {
            self.push(Schedule::Enter(phase));
            self.cue(Point::PhaseEnd(self.phase));
        } else {
            self.enter(phase);
            self.start(phase);
        }
    }

    fn start(&mut self, phase: Phase) {
        let all = self.seated;
        match phase {
            Phase::Setup | Phase::Storm => {}
            Phase::SpiceBlow => {
                self.push(Schedule::SecondBlow);
                self.begin_first_blow();
            }
            Phase::Charity => {
                self.push(Schedule::Bidding);
                self.begin_charity();
            }
            Phase::Bidding => {
                self.push(Schedule::Revival);
                self.push(Bidding::Deal);
            }
            Phase::Revival => {
                self.push(Schedule::Muster);
                self.push(Revivals { left: all, active: None });
            }
            Phase::Shipment => {
                self.push(Schedule::SpiceLook);
                self.shipping = super::Shipping::for_all(all);
                self.push(Muster::default());
            }
            Phase::Battle => {
                self.push(Schedule::Collection);
                self.push(Battles::Look);
            }
            Phase::Collection => {
                self.collect_spice();
                self.turn_to(Phase::MentatPause);
            }
            Phase::MentatPause => {
                self.collect_bribes();
                if self.has_expansion() {
                    self.push(Schedule::Victory);
                    self.cue(Point::PhaseEnd(phase));
                } else {
                    self.end_turn();
                }
            }
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.marks.clear();
        for faction in self.seated.iter() {
            let player = &mut self[faction];
            // 12.3.
            player.take_back_pledge();
            let tally = &mut player.this_turn;
            (tally.gift_barred, tally.sponsor_barred, tally.balked) = (false, false, false);
        }
        self.phase = phase;
        self.announce(Happening::PhaseBegins { turn: self.turn, phase });
    }
}

impl State {
    /// At a turn's first decision, and that can be reached again from the state alone.
    pub fn is_at_turn_start(&self) -> bool {
        match self.stack[..] {
            [_, _, Frame::Offer(offer)] => offer.occasion == Occasion::Voyage && offer.open,
            // The Ixians have been asked already.
            _ if self.may_voyage() => false,
            [_, Frame::Dials(_)] => self.dialers.iter().all(|dialer| self[dialer].dial.is_none()),
            [_, Frame::Storm(storm), Frame::Interlude(interlude)] => {
                self.storm_card == Some(storm.distance) && interlude.waiting == self.seated
            }
            _ => false,
        }
    }
}
