//! Paying a Karama for one of its four ordinary uses (14.2 to 14.5, 17.11).

use serde::{Deserialize, Serialize};

use super::{Opportunity, Parent, Window};
use crate::frame::{Frame, Procedure, Verdict, refusal, require};
use crate::machine::Machine;
use crate::phases::Bidding;
use crate::state::State;
use crate::{Card, Class, Faction, Happening, Mark, Move, Response};

/// What a Karama card is spent on, other than a faction's special [`Power`](crate::Power).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    /// Stops the ability whose window is open.
    Cancel,
    /// The half price, for this faction.
    Shipment(Faction),
    /// Takes the lot on sale, for nothing.
    Purchase,
    /// Pays for a lot that has been won.
    AuctionPayment,
}

/// Proof of a payment, naming exactly what it was for. Loading checks it, and not the hand that the card has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Receipt {
    pub actor: Faction,
    pub card: Card,
    pub spent_on: Use,
    pub opportunity: Opportunity,
    pub bound: Bound,
}

/// What a receipt pins down beyond its opportunity. No player is shown it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bound {
    /// The ability, and who had passed.
    Window(Window),
    Shipment,
    Lot(Card),
}

/// The card is in the discards, and nothing else has happened. One step drains it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cost(pub Receipt);

/// A Worthless card's use, which waits for the window above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Conversion(pub Receipt);

impl Procedure for Cost {
    fn step(self, game: &mut Machine) {
        if self.0.card == Card::Karama {
            game.honour(self.0);
        } else {
            game.push(Conversion(self.0));
            game.declare(Response::WorthlessKarama);
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        require(state.discards.last() == Some(&self.0.card), "14.1", "the card that was paid is not the last discard")?;
        state.may_honour(self.0, below)?;
        state.check_receipt(self.0, below)
    }
}

impl Procedure for Conversion {
    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let paid = self.0.card != Card::Karama && state.discards.contains(&self.0.card);
        require(paid, "17.11", "no Worthless card was paid")?;
        let waits = matches!(state.stack.get(below.len() + 1), Some(Frame::Window(it)) if it.response == Response::WorthlessKarama);
        require(waits, "17.11", "the conversion has no window")?;
        state.check_receipt(self.0, below)
    }
}

impl State {
    pub fn receipts(&self) -> impl Iterator<Item = Receipt> {
        self.stack.iter().filter_map(|frame| match *frame {
            Frame::Cost(Cost(receipt)) | Frame::Conversion(Conversion(receipt)) => Some(receipt),
            _ => None,
        })
    }

    /// Binds the receipts to the lot on sale, after hidden cards have been dealt afresh.
    pub fn rebind_lot(&mut self) {
        let Some(&lot) = self.auction.lots.first() else { return };
        for frame in self.stack.iter_mut() {
            if let Frame::Cost(Cost(receipt)) | Frame::Conversion(Conversion(receipt)) = frame
                && matches!(receipt.bound, Bound::Lot(_))
            {
                receipt.bound = Bound::Lot(lot);
            }
        }
    }

    #[inline]
    fn counts_as_karama(&self, faction: Faction, card: Card) -> bool {
        card == Card::Karama
            || faction == Faction::BeneGesserit && self.is_advanced() && card.class() == Class::Worthless
    }

    /// The cards in a hand that are Karamas to their holder, each design once.
    #[inline]
    pub fn karamas_in<'a>(&'a self, faction: Faction, hand: &'a [Card]) -> impl Iterator<Item = Card> {
        let designs = hand.iter().enumerate().filter(move |&(place, &card)| {
            self.counts_as_karama(faction, card)
                && (place == 0 || hand[place - 1] != card)
                && !self.marked(Mark::NoKarama(faction))
        });
        designs.map(|(_, &card)| card)
    }

    #[inline]
    pub fn karamas(&self, faction: Faction) -> impl Iterator<Item = Card> {
        self.karamas_in(faction, &self[faction].hand)
    }

    #[inline]
    pub fn offer_karama(&self, actor: Faction, spent_on: Use, options: &mut Vec<Move>) {
        for card in self.karamas(actor) {
            if self.preflight(actor, card, spent_on).is_ok() {
                options.push(Move::Karama { card, spent_on });
            }
        }
    }

    /// Decides whether a card may be paid for a use. It borrows the state, so it can neither change it nor reach its
    /// chance, and it runs no effect on a copy.
    pub fn preflight(&self, actor: Faction, card: Card, spent_on: Use) -> Verdict<Receipt> {
        require(self[actor].hand.contains(&card), "14.1", "you do not hold that card")?;
        require(
            self.has_free(actor, card),
            "13.10",
            "that card is committed to your battle plan or to what is being played",
        )?;
        require(!self.marked(Mark::NoKarama(actor)), "25.5", "Kull Wahad has stopped your Karamas for this phase")?;
        let receipt = self.bind(actor, card, spent_on, &self.stack)?;
        self.may_honour(receipt, &self.stack)?;
        // The limit counts the Karama, which is still in hand.
        require(spent_on != Use::Purchase || self.has_room(actor), "14.4", "your hand is full")?;
        let keeps_word = self.keeps_word(actor, |means| {
            means.spend(card);
            means.expect(actor, receipt.spent_on, receipt.bound);
        });
        require(keeps_word, "15.7", "you could not then keep your promise")?;
        Ok(receipt)
    }

    /// The receipt that this payment would have on top of `stack`.
    fn bind(&self, actor: Faction, card: Card, spent_on: Use, stack: &[Frame]) -> Verdict<Receipt> {
        let usable = self.seated.contains(actor) && self.counts_as_karama(actor, card);
        require(
            usable,
            "17.11",
            "only the Bene Gesserit, in the Advanced game, can spend a Worthless card as a Karama",
        )?;
        let converting = stack.iter().any(|frame| matches!(frame, Frame::Conversion(_)));
        require(card == Card::Karama || !converting, "17.11", "another Worthless card is still being converted")?;

        let lot = || {
            self.auction.lots.first().map(|&card| Bound::Lot(card)).ok_or_else(|| refusal("14.4", "no lot is on sale"))
        };
        let (opportunity, bound) = match (spent_on, stack.split_last()) {
            (Use::Cancel, Some((&Frame::Window(window), below))) => {
                require(window.response.owner() != actor, "14.2", "you cannot cancel your own ability")?;
                require(window.waiting.contains(actor), "14.9", "you have passed on this ability")?;
                (self.opportunity(window.response, below)?, Bound::Window(window))
            }
            (Use::Cancel, _) => return Err(refusal("14.2", "no ability is waiting to take effect")),
            (Use::Shipment(recipient), top) => {
                let turn = self.shipping.turn.filter(|turn| turn.faction == recipient);
                let turn = turn.ok_or_else(|| refusal("14.3", "it is not that faction's turn to ship"))?;
                require(!turn.shipped, "14.3", "that faction's shipment is over")?;
                require(turn.rate.is_none(), "14.3", "that shipment already has the Karama rate")?;
                let timely = match top {
                    Some((Frame::Activity(activity), _)) => activity.faction == actor,
                    Some((Frame::Interlude(interlude), _)) => interlude.waiting.contains(actor),
                    _ => false,
                };
                require(timely, "13.10", "a Karama for a shipment is played just before it")?;
                (self.opportunity_in(Parent::Turn { faction: recipient }), Bound::Shipment)
            }
            (Use::Purchase, top) => {
                let bound = lot()?;
                require(self.has_room(actor), "14.4", "your hand is full")?;
                require(
                    top.is_some_and(|it| *it.0 == Bidding::Bid(actor).into()),
                    "13.10",
                    "it is not your turn to bid",
                )?;
                (self.opportunity_in(self.lot_on_sale()), bound)
            }
            (Use::AuctionPayment, top) => {
                let paying = top.is_some_and(|it| *it.0 == Bidding::Pay.into());
                require(
                    paying && self.auction.bid.is_some_and(|bid| bid.0 == actor),
                    "14.5",
                    "you have not won a lot",
                )?;
                (self.opportunity_in(self.lot_on_sale()), lot()?)
            }
        };
        Ok(Receipt { actor, card, spent_on, opportunity, bound })
    }

    /// A conversion that is already saved is not held to this, so that a printed Karama can still undo it.
    fn may_honour(&self, receipt: Receipt, stack: &[Frame]) -> Verdict {
        if let Bound::Window(window) = receipt.bound { self.is_settled(window.response, stack) } else { Ok(()) }
    }

    fn check_receipt(&self, receipt: Receipt, below: &[Frame]) -> Verdict {
        let expected = self.bind(receipt.actor, receipt.card, receipt.spent_on, below)?;
        require(receipt == expected, "14.1", "the receipt is for another opportunity")
    }
}

impl Machine<'_, '_> {
    pub fn spend_karama(&mut self, faction: Faction, card: Card, spent_on: Use) {
        let Ok(receipt) = self.preflight(faction, card, spent_on) else { return };
        self.lay_down(faction, card);
        self.spent.push((faction, card));
        self.push(Cost(receipt));
        self.announce(Happening::KaramaSpent { faction, card, spent_on });
    }

    /// If it is cancelled, the frame below carries on as if nothing had been played.
    pub(super) fn end_conversion(&mut self, allowed: bool) {
        let Some(Frame::Conversion(Conversion(receipt))) = self.stack.pop() else { return };
        if allowed && self.may_honour(receipt, &self.stack).is_ok() {
            self.honour(receipt);
        } else {
            self.spent.pop();
        }
    }

    /// Runs the effect. The receipt's frame has been retired.
    fn honour(&mut self, receipt: Receipt) {
        self.spent.pop();
        match (receipt.bound, receipt.spent_on) {
            (Bound::Window(window), _) => {
                self.stack.pop();
                self.cancel(window.response);
            }
            (_, Use::Shipment(recipient)) => {
                self.shipping.change(|turn| turn.rate = Some((receipt.actor, receipt.card)));
                self.announce(Happening::KaramaRate { recipient });
            }
            _ => {
                self.stack.pop();
                self.sell_lot(receipt.actor, 0);
            }
        }
    }
}
