//! What Dune adds so that it can be audited.

mod forger;
mod witness;

use rulebound_core::audit::Auditable;
use rulebound_core::{Dice, Seat};

use self::forger::Forger;
use self::witness::Witness;
use crate::frame::Frame;
use crate::{
    Answer, Card, Commander, Dune, Faction, Forces, Leader, Location, Move, Part, Play, Power, Response, Revival,
    Terror, Use, Way,
};

impl Auditable for Dune {
    type Witness = Witness;

    fn check(&self) -> Result<(), String> {
        self.state.check()
    }

    fn frame_kind(&self) -> &'static str {
        match self.state.stack.last() {
            Some(Frame::Window(window)) => window.response.kind().name(),
            Some(Frame::Offer(offer)) => offer.occasion.into(),
            Some(frame) => frame.into(),
            None => "end",
        }
    }

    fn conceivable_moves(&self, seat: Seat) -> Vec<Move> {
        let me = self.faction(seat).unwrap_or_default();
        let one = Forces::new(1, 0);
        let mut moves =
            vec![Move::Pass, Move::Accept, Move::Forfeit, Move::Hajr, Move::FamilyAtomics, Move::Bribe, Move::Gift];
        moves.extend([Move::LeaveAlliance, Move::WeatherControl(0), Move::Power(Power::Embargo), Move::Sponsor(one)]);
        moves.extend([Answer::Yes, Answer::No].map(Move::Answer));
        moves.extend([Way::Ship, Way::Rally, Way::Cross, Way::Retreat, Way::March, Way::Ride].map(Move::Begin));
        moves.extend(
            [0, 1, 4, 12, u16::MAX].into_iter().flat_map(|it| [Move::Bid(it), Move::Amount(it), Move::Pledge(it)]),
        );
        moves.extend([one, Forces::new(9, 0), Forces::new(u8::MAX, u8::MAX)].map(Move::Forces));
        moves.extend(Location::everywhere().iter().step_by(9).map(Move::Location));
        moves.extend([0, 7, u8::MAX].into_iter().flat_map(|it| [Part::Dial(it), Part::Support(it)]).map(Move::Plan));
        if self.state.has_expansion() {
            moves.extend([Move::Trade, Move::RevealNoField, Move::Begin(Way::NoField), Move::Terror(Terror::Atomics)]);
            moves.extend([Play::Amal, Play::NullentropyBox, Play::Semuta(Card::Karama)].map(Move::Play));
            moves.extend([Response::RicheseGift, Response::ChoamSale { card: Card::Shield }].map(Move::Declare));
            moves.extend([Power::Cache, Power::Cash, Power::Dictate].map(Move::Power));
            moves.extend([Card::Shield, Card::Distrans].map(Move::Card));
            moves.extend(Leader::of(me).flat_map(|it| [Move::Leader(it), Move::Petition(it)]));
        }
        for faction in (self.state.seated | Faction::ALL.into_iter().collect()).iter() {
            moves.extend([Move::Propose(faction), Move::Truthtrance(faction), Move::Power(Power::Spy(faction))]);
            moves.extend(Leader::of(faction).take(1).map(|it| Move::Plan(Part::Leader(Commander::Leader(it)))));
        }
        let revivals = Leader::of(me).map(Revival::Leader).chain([Revival::Forces(one)]);
        moves.extend(revivals.flat_map(|it| [Move::Revive(it), Move::Ghola(it)]));
        for card in [Card::Karama, Card::Kulon, Card::Lasgun] {
            let uses = [Use::Cancel, Use::Shipment(me), Use::Purchase, Use::AuctionPayment];
            moves.extend(uses.map(|spent_on| Move::Karama { card, spent_on }));
            moves.push(Move::Plan(Part::Weapon(Some(card))));
        }
        moves
    }

    fn disguise(&self, seat: Seat, before: &Witness, future: &Self, after: &Witness, dice: &mut Dice) -> Self {
        let Some(me) = self.faction(seat) else { return self.clone() };
        let forger = Forger { state: self.state.clone(), me, before, after, future: &future.state, dice };
        Self::around(forger.forge(), self.asking())
    }

    fn counterpart(&self, choice: Move, _disguised: &Self) -> Option<Move> {
        Some(choice)
    }
}
