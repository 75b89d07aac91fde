//! A rez under way (8.1.2).

use rulebound_cardlang::Side;

use super::Inspector;
use crate::state::Body;
use crate::{Object, Slot, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RezState {
    pub card: Object,
    /// The card whose ability calls for it.
    pub source: Option<Object>,
}

/// The paid ability window that a rez was begun in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RezWindow {
    pub kind: Window,
    pub priority: Side,
    pub approached: Option<Object>,
}

impl Inspector<'_> {
    pub fn rez(self, frame: u32) -> Option<RezState> {
        let Body::Rez(rez) = self.body(frame)? else { return None };
        Some(RezState { card: rez.card, source: rez.cause.source })
    }

    /// Whether this is ice that is not being approached, and whose own text lets it be rezzed all the same.
    pub fn is_rezzable_by_text(self, card: Slot) -> bool {
        self.board.approached() != Some(card) && self.board.text_allows_rez(card)
    }

    /// `None` if something other than a window called this frame.
    pub fn rez_window(self, frame: u32) -> Option<RezWindow> {
        let caller = self.frames().take_while(|it| it.id != frame).last()?;
        let Body::PaidWindow(window) = self.body(caller.id)? else { return None };
        let approached = self.board.approached().map(|ice| self.board.object(ice));
        Some(RezWindow { kind: window.kind, priority: window.priority.side, approached })
    }
}
