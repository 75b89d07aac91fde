//! The procedures under way.

use super::Inspector;
use crate::costs::payment::{Payment, Stage};
use crate::state::{Body, Frame, Id, var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameState {
    pub id: u32,
    /// Such as `"rez"` or `"paid_window"`.
    pub kind: &'static str,
    /// Its work has been called off.
    pub aborted: bool,
}

/// A cost that has been paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReceiptState {
    /// The frame whose work was paid for.
    pub opportunity: u32,
    pub credits: i32,
    pub clicks: i32,
}

impl<'g> Inspector<'g> {
    /// The stack, outermost first. A frame's caller is the one before it.
    pub fn frames(self) -> impl DoubleEndedIterator<Item = FrameState> {
        let state = |frame: &Frame| FrameState { id: frame.id.0, kind: frame.body.into(), aborted: frame.aborted };
        self.board.stack.iter().map(state)
    }

    /// The innermost frame that resolves an ability, at or beneath this one.
    pub fn ability_behind(self, frame: u32) -> Option<u32> {
        self.frames().rev().skip_while(|it| it.id != frame).find(|it| it.kind == "resolve").map(|it| it.id)
    }

    /// The receipt of a payment's frame, once it has one.
    pub fn receipt(self, payment: u32) -> Option<ReceiptState> {
        let Body::Payment(Payment { stage: Stage::Paid(receipt), .. }) = self.body(payment)? else { return None };
        Some(ReceiptState { opportunity: receipt.opportunity.0, credits: receipt.credits, clicks: receipt.clicks })
    }

    /// The credits that a payment's bill comes to, less any part that a card was given up for.
    pub fn credits_owed(self, payment: u32) -> Option<i32> {
        let Body::Payment(Payment { order, .. }) = self.body(payment)? else { return None };
        let bill = self.board.bill(self.library(), order);
        let relief = bill.part_payment.filter(|_| self.board.bound(Id(payment), var::PART_PAYMENT).next().is_some());
        Some((bill.credits - relief.map_or(0, |(_, _, credits, _)| credits)).max(0))
    }

    pub(crate) fn body(self, frame: u32) -> Option<&'g Body> {
        self.board.stack.iter().find(|it| it.id.0 == frame).map(|it| &it.body)
    }
}
