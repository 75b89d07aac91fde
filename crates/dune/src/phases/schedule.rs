//! The order of play (1.2, 2). This frame is always at the bottom of the stack, and names the next thing to start.

use serde::{Deserialize, Serialize};

use super::{Bidding, Blow, Charity, Muster, Opening, Revivals, Turns};
use crate::battle::Battles;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::{State, Tally};
use crate::{Faction, Happening, Phase, Response};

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
}

impl Schedule {
    /// The phase while this waits on the stack.
    fn phase(self) -> Phase {
        match self {
            Self::Seats | Self::Traitors | Self::Forces | Self::FirstCards => Phase::Setup,
            Self::Storm | Self::StormCard | Self::FirstBlow => Phase::Storm,
            Self::SecondBlow | Self::Charity => Phase::SpiceBlow,
            Self::Bidding => Phase::Charity,
            Self::Revival => Phase::Bidding,
            Self::Muster => Phase::Revival,
            Self::SpiceLook | Self::Shipment | Self::Battles => Phase::Shipment,
            Self::Collection => Phase::Battle,
        }
    }
}

impl Procedure for Schedule {
    fn step(self, game: &mut Machine) {
        let (all, sisters) = (game.seated, game.seated.contains(Faction::BeneGesserit));
        match self {
            Self::Seats => {
                game.push(Self::Traitors);
                game.take_seats();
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
                game.place_first_forces();
            }
            Self::FirstCards => {
                game.deal_first_cards();
                game.begin_turn();
            }
            Self::Storm => {
                game.push(Self::StormCard);
                game.raise_storm();
            }
            Self::StormCard => {
                game.push(Self::FirstBlow);
                game.draw_storm_card();
            }
            Self::FirstBlow => {
                game.begin(Phase::SpiceBlow, Self::SecondBlow);
                game.push(Blow::on_pile(0));
            }
            Self::SecondBlow => {
                game.push(Self::Charity);
                if game.is_advanced() {
                    game.push(Blow::on_pile(1));
                }
            }
            Self::Charity => {
                game.return_first_worms();
                game.begin(Phase::Charity, Self::Bidding);
                game.push(Charity { waiting: all });
                if game.has_advanced(Faction::BeneGesserit) {
                    game.declare(Response::BgCharity);
                }
            }
            Self::Bidding => {
                game.begin(Phase::Bidding, Self::Revival);
                game.push(Bidding::Deal);
            }
            Self::Revival => {
                game.begin(Phase::Revival, Self::Muster);
                game.push(Revivals { left: all, active: None });
            }
            Self::Muster => {
                game.begin(Phase::Shipment, Self::SpiceLook);
                game.shipping = super::Shipping::for_all(all);
                game.push(Muster::default());
            }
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
            Self::Battles => {
                game.begin(Phase::Battle, Self::Collection);
                game.push(Battles::Look);
            }
            Self::Collection => {
                game.leaders.rest();
                game.kwisatz.fought = None;
                game.enter(Phase::Collection);
                game.collect_spice();
                game.enter(Phase::MentatPause);
                game.collect_bribes();
                match game.victory() {
                    Some(ending) => game.end(ending),
                    None => game.begin_turn(),
                }
            }
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        require(below.is_empty() && self.phase() == state.phase, "1.2", "the phase is not the one that is scheduled")
    }
}

impl Machine<'_, '_> {
    fn begin_turn(&mut self) {
        self.turn += 1;
        self.players.0.iter_mut().for_each(|player| player.this_turn = Tally::default());
        self.begin(Phase::Storm, Schedule::Storm);
    }

    fn begin(&mut self, phase: Phase, next: Schedule) {
        self.push(next);
        self.enter(phase);
    }

    fn enter(&mut self, phase: Phase) {
        for player in &mut self.players.0 {
            // 12.3.
            player.spice += std::mem::take(&mut player.pledge);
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
            [_, Frame::Dials(_)] => self.dialers.iter().all(|dialer| self[dialer].dial.is_none()),
            [_, Frame::Storm(storm), Frame::Interlude(interlude)] => {
                self.storm_card == Some(storm.distance) && interlude.waiting == self.seated
            }
            _ => false,
        }
    }
}
