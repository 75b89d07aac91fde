//! Paid ability windows (9.2.7).

use rulebound_cardlang::{CardType, Declaration, EventKind, Side, Topics};
use rulebound_core::Asking;
use serde::{Deserialize, Serialize};

use crate::abilities::active::Cheapest;
use crate::costs::bill::Terms;
use crate::event::Cause;
use crate::machine::Machine;
use crate::moves::{CardRef, Legal, Move, Offers, Rule, require};
use crate::question::Question;
use crate::state::{Board, Place, Slot, Status};

/// Which of the paid ability windows of a turn or a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Window {
    /// Before the turn formally begins (5.6.1b, 5.7.1b).
    TurnOpening,
    /// Before each action, and after the last (5.6.2a, 5.7.1e).
    BeforeAction,
    /// After the discard step (5.6.3b, 5.7.2b).
    TurnClosing,
    /// 6.9.1e.
    Initiation,
    /// 6.9.2b.
    Approach,
    /// 6.9.3b.
    Encounter,
    /// Before the chance to jack out (6.9.4b).
    Passed,
    /// After the chance to jack out (6.9.4e).
    Movement,
}

impl Window {
    /// Whether assets and upgrades can be rezzed in it.
    pub fn allows_rez(self) -> bool {
        !matches!(self, Self::Encounter | Self::Passed)
    }

    /// Whether agendas can be scored in it, on the Corp's turn.
    pub fn allows_score(self) -> bool {
        matches!(self, Self::TurnOpening | Self::BeforeAction)
    }

    fn topics(self) -> Topics {
        if self == Self::Encounter { Topics::ANY_WINDOW | Topics::ENCOUNTER_WINDOW } else { Topics::ANY_WINDOW }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PaidWindow {
    pub kind: Window,
    pub priority: Priority,
}

/// Priority as two players hand it back and forth (9.2.7a, 9.2.9c).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Priority {
    pub side: Side,
    /// It came from the opponent and has not been used, so a pass closes the window.
    closing: bool,
    /// The checkpoint before it has been held (9.2.4e).
    pub checked: bool,
}

impl Priority {
    pub fn first(side: Side) -> Self {
        Self { side, closing: false, checked: false }
    }

    /// After a pass; `None` if that closes the window.
    pub fn passed(self) -> Option<Self> {
        (!self.closing).then(|| Self { side: self.side.other(), closing: true, checked: false })
    }
}

impl Board {
    /// Whether a piece of ice's own text lets it be rezzed now, as if it were no ice.
    pub fn text_allows_rez(&self, slot: Slot) -> bool {
        self.running().is_some_and(|run| self[slot].place == Place::Ice(run.server))
            && self.restrictions(slot).any(|(it, _)| *it == Declaration::RezEarly)
    }

    pub fn may_rez_in(&self, window: Window, slot: Slot) -> Legal {
        if matches!(self[slot].place, Place::Ice(_)) {
            let approached = window == Window::Approach && self.approached() == Some(slot);
            require(
                approached || self.text_allows_rez(slot),
                &Rule("6.4.3", "ice can be rezzed only while it is being approached"),
            )?;
        }
        require(window.allows_rez(), &Rule("9.2.7c", "nothing can be rezzed in this window"))?;
        self.may_rez(slot, Terms::default(), Cause::player(Side::Corp))
    }

    pub fn may_score_in(&self, window: Window, slot: Slot) -> Legal {
        let allowed = window.allows_score() && self.active_side == Side::Corp;
        require(allowed, &Rule("9.2.7d", "agendas cannot be scored in this window"))?;
        self.may_score(slot)
    }

    /// Offers the unrezzed ice of the attacked server. For all that the Runner can tell, any of it can be rezzed early.
    #[inline(never)]
    fn offer_early_prospects(&self, window: Window, offers: &mut Offers) {
        let Some(run) = self.running() else { return };
        for ice in self.protecting(run.server).filter(|&ice| self[ice].is_unrezzed()) {
            self.offer_prospect(window, ice, offers);
        }
    }

    /// Offers a card that the Corp might rez or score, for all that the Runner can tell.
    #[inline]
    fn offer_prospect(&self, window: Window, slot: Slot, offers: &mut Offers) {
        let card = CardRef::Table(self[slot].label);
        offers.secret |= !self[slot].is(Status::FACEUP);
        if self.def(slot).card_type != CardType::Agenda {
            if self.may_rez_in(window, slot).is_ok() {
                offers.add_card(Move::Rez(card), slot);
            }
        } else if self.may_score_in(window, slot).is_ok() {
            offers.add_card(Move::Score(card), slot);
        }
    }

    /// False only if a side is sure to have nothing but `Pass`, and need not be asked for that.
    #[inline(always)]
    fn may_be_asked_in(&self, window: Window, side: Side) -> bool {
        let active = &self.active;
        let may_afford = |kind, prices: Cheapest| {
            prices.0 <= self.players[side].credits || active.hooks.bends(side, kind) || !self.has_only_pool(side)
        };
        let may_use = || {
            self.controls_any(side, window.topics())
                && (window == Window::Encounter
                    || self.has_topic(Topics::OWN_USE)
                    || may_afford(EventKind::Use, active.window_prices[side]))
        };
        if side == Side::Runner || !window.allows_rez() {
            return self.asking == Asking::Everything || may_use();
        }
        let may_score = active.has_agenda && window.allows_score() && self.active_side == Side::Corp;
        let may_rez = || !active.prospects.is_empty() && may_afford(EventKind::Rez, active.rez_prices);
        let has_ice_to_rez = || window == Window::Approach || (active.rezzes_early && self.running().is_some());
        self.asking != Asking::ChoicesOnly || may_score || may_rez() || has_ice_to_rez() || may_use()
    }

    /// Lists the options of the side with priority, after `Pass`.
    #[inline(always)]
    fn list_window_options(&self, window: PaidWindow, offers: &mut Offers) {
        let (kind, side) = (window.kind, window.priority.side);
        offers.append(Move::Pass, None);
        if side == Side::Corp && kind.allows_rez() {
            self.active.prospects.iter().for_each(|&slot| self.offer_prospect(kind, slot, offers));
            if self.active.rezzes_early || self.asking != Asking::ChoicesOnly {
                self.offer_early_prospects(kind, offers);
            }
            if kind == Window::Approach
                && let Some(ice) = self.approached().filter(|&ice| self[ice].is_unrezzed())
            {
                self.offer_prospect(kind, ice, offers);
            }
        }
        self.offer_paid(side, kind.topics(), offers);
    }

    #[inline(never)]
    pub fn offer_paid_window(&self, offers: &mut Offers) -> Option<()> {
        self.list_window_options(self.top()?, offers);
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Opens a window, as the last act of a step. Returns false if nobody is asked in it, in which case it has no frame.
    #[inline(never)]
    pub fn open_paid_window(&mut self, kind: Window) -> bool {
        let is_idle =
            !TRACED && self.is_quiet() && !Side::BOTH.into_iter().any(|side| self.may_be_asked_in(kind, side));
        let opened = !is_idle && self.offer_priority(kind);
        if !opened {
            // Its id is used up all the same, so that the state does not depend on who is asked.
            self.next_id();
        }
        opened
    }

    #[inline(never)]
    fn offer_priority(&mut self, kind: Window) -> bool {
        let mut work = PaidWindow { kind, priority: Priority::first(self.active_side) };
        if !self.is_quiet() {
            self.push(work);
            return true;
        }
        loop {
            self.begin("10.3.1", "checkpoint");
            work.priority.checked = true;
            if self.must_ask_in(work) {
                self.push(work);
                self.asked = Some((work.priority.side, Question::PaidWindow));
                return true;
            }
            let Some(priority) = work.priority.passed() else { return false };
            work.priority = priority;
        }
    }

    #[inline(never)]
    pub fn step_paid_window(&mut self, mut work: PaidWindow) {
        // 6.8.2a.
        if self.top_is_aborted() {
            return self.retire();
        }
        loop {
            if !work.priority.checked {
                work.priority.checked = true;
                self.set(work);
                if self.checkpoint() {
                    return;
                }
            }
            if self.must_ask_in(work) {
                self.asked = Some((work.priority.side, Question::PaidWindow));
                return;
            }
            match work.priority.passed() {
                Some(priority) => work.priority = priority,
                None => return self.retire(),
            }
        }
    }

    /// Whether the side with priority is asked, in which case its options have been listed.
    #[inline(always)]
    fn must_ask_in(&mut self, window: PaidWindow) -> bool {
        self.may_be_asked_in(window.kind, window.priority.side) && self.has_decision_in(window)
    }

    fn has_decision_in(&mut self, window: PaidWindow) -> bool {
        self.list_options(|board, offers| board.list_window_options(window, offers)).is_none()
    }

    #[inline(never)]
    pub fn answer_paid_window(&mut self, choice: Move, card: Option<Slot>) -> Option<()> {
        let work = self.top::<PaidWindow>()?;
        if choice == Move::Pass {
            match work.priority.passed() {
                Some(priority) => self.set(PaidWindow { priority, ..work }),
                None => self.retire(),
            }
            return Some(());
        }
        self.set(PaidWindow { priority: Priority::first(work.priority.side), ..work });
        match choice {
            Move::Rez(_) => self.start_rez(card?, Terms::default(), Cause::player(Side::Corp)),
            Move::Score(_) => self.start_score(card?),
            Move::Use { ability, .. } => self.use_ability(card?, ability, None)?,
            _ => {}
        }
        Some(())
    }
}
