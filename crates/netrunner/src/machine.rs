//! The loop that steps the top frame, and the few things that every step needs.

use std::ops::{Deref, DerefMut};

use rulebound_cardlang::{Library, Side, Topics, Zone};
use rulebound_core::{Asking, Observer, Watching};

use crate::Netrunner;
use crate::abilities::resolve::Resolve;
use crate::event::Fact;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::run::Running;
use crate::state::{Board, Body, Ending, Id, Objects, Slot, State, Value, var};

/// The most steps between two decisions, and the deepest stack. Only a designer's runaway card comes near either.
const STEP_LIMIT: u32 = 1_000_000;
const DEPTH_LIMIT: usize = 2_000;

bitflags::bitflags! {
    /// What is seen to after a step.
    #[derive(Clone, Copy)]
    pub(crate) struct Chores: u8 {
        /// A seat may have lost sight of a card, which the step's events could still name.
        const BLUR = 1;
        /// An ability reshapes cards, and which ones can depend on anything.
        const RESHAPE = 1 << 1;
    }
}

/// A game while it is being changed. Pure questions are [`Board`]'s, and changes are this type's.
///
/// It is compiled twice. Without `TRACED` it always runs on to the next decision and tells nobody anything, so it leaves
/// out the steps that change nothing. The audit checks that both copies come to the same state.
pub(crate) struct Machine<'a, const TRACED: bool> {
    game: &'a mut Netrunner,
    /// The game's own library, borrowed apart from it so that instructions can be read while the state changes.
    pub library: &'a Library,
    observer: Watching<'a, Netrunner>,
    pub chores: Chores,
    /// The caller wants only the next decision, so a turn or a run need not come back here between its steps.
    settling: bool,
}

impl Netrunner {
    /// Runs `change` on this game.
    #[inline]
    pub(crate) fn drive<T>(&mut self, observer: Watching<Self>, change: impl FnOnce(&mut Machine<true>) -> T) -> T {
        self.run_machine(observer, change)
    }

    /// Runs `change` on this game with no observer, as a rollout does.
    #[inline]
    pub(crate) fn drive_untraced<T>(&mut self, change: impl FnOnce(&mut Machine<false>) -> T) -> T {
        self.run_machine(None, change)
    }

    #[inline]
    fn run_machine<const TRACED: bool, T>(
        &mut self,
        observer: Watching<Self>,
        change: impl FnOnce(&mut Machine<TRACED>) -> T,
    ) -> T {
        let fixed = self.spare.take().unwrap_or_else(|| self.board.fixed.clone());
        let observer = observer.map(|observer| observer as &mut dyn Observer<Self>);
        let mut chores = Chores::empty();
        chores.set(Chores::RESHAPE, self.board.has_topic(Topics::SHAPES));
        let mut machine = Machine { game: self, library: &fixed.library, observer, chores, settling: false };
        let result = change(&mut machine);
        machine.tidy();
        self.spare = Some(fixed);
        result
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn settle(&mut self) {
        self.settling = true;
        for _ in 0..STEP_LIMIT {
            if !self.step() {
                return;
            }
        }
        self.end_game(Ending::StepLimit);
    }

    /// Takes one step, unless a player is asked or the game is over.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        if self.asked.is_some() || self.ending.is_some() {
            return false;
        }
        match self.stack.top.body {
            _ if self.stack.below.len() >= DEPTH_LIMIT => self.end_game(Ending::StepLimit),
            Body::Opening(work) => self.step_opening(work),
            Body::Turn(work) => self.step_turn(work),
            Body::Action(work) => self.step_action(work),
            Body::Running(Running { step, .. }) => self.step_run(step),
            Body::Encounter(work) => self.step_encounter(work),
            Body::Breach(work) => self.step_breach(work),
            Body::Access(work) => self.step_access(work),
            Body::PaidWindow(work) => self.step_paid_window(work),
            Body::ReactionWindow(work) => self.step_reaction_window(work),
            Body::InterruptWindow(work) => self.step_interrupt_window(work),
            Body::Checkpoint(work) => self.step_checkpoint(work),
            Body::Resolve(Resolve { ability, at, stage, .. }) => self.step_resolve(ability, at, stage),
            Body::Payment(work) => self.step_payment(work),
            Body::Draw(work) => self.step_draw(work),
            Body::Install(work) => self.step_install(&work),
            Body::Play(work) => self.step_play(work),
            Body::Rez(work) => self.step_rez(work),
            Body::Score(work) => self.step_score(work),
            Body::Search(work) => self.step_search(work),
            Body::Arrange(work) => self.step_arrange(work),
            Body::Trace(work) => self.step_trace(work),
            Body::Psi(work) => self.step_psi(work),
            Body::Damage(work) => self.step_damage(work),
        }
        self.tidy();
        true
    }

    /// Whether the top frame, whose step has started nothing else, takes its next step at once.
    #[inline(always)]
    pub fn goes_on(&mut self) -> bool {
        self.tidy();
        !TRACED || self.settling
    }

    #[inline(always)]
    pub fn tidy(&mut self) {
        if !self.chores.is_empty() {
            self.do_chores();
        }
    }

    #[cold]
    fn do_chores(&mut self) {
        if self.chores.contains(Chores::BLUR) {
            self.chores -= Chores::BLUR;
            self.blur();
        }
        if self.chores.contains(Chores::RESHAPE) {
            self.refresh();
        }
    }

    /// Stops for a decision, or takes its only option if nobody need be asked. It must be a step's last act.
    #[inline(never)]
    pub fn ask(&mut self, side: Side, question: Question) {
        self.ask_among(side, question, |board, offers| board.offer(side, question, offers));
    }

    /// [`Machine::ask`], for a caller that knows how [`Board::offer`] lists the question's options.
    #[inline(always)]
    pub fn ask_among<T>(&mut self, side: Side, question: Question, list: impl FnOnce(&Board, &mut Offers) -> T) {
        if self.ending.is_some() {
            return;
        }
        match self.list_options(|board, offers| _ = list(board, offers)) {
            Some((only, card)) => self.answer(side, question, only, card),
            None => self.asked = Some((side, question)),
        }
    }

    /// Lists a decision's options. Returns the only one instead, if nobody need be asked for it.
    #[inline(always)]
    pub fn list_options(&mut self, list: impl FnOnce(&Board, &mut Offers)) -> Option<(Move, Option<Slot>)> {
        self.tidy();
        let Netrunner { board, offers, .. } = &mut *self.game;
        list(board, offers);
        let answers_itself = match board.asking {
            Asking::Everything => false,
            Asking::Discreet => !offers.secret,
            Asking::ChoicesOnly => true,
        };
        let only = (answers_itself && offers.moves.len() == 1).then(|| (offers.moves[0], offers.cards[0]))?;
        offers.clear();
        Some(only)
    }

    /// Takes a player's answer to the waiting decision.
    #[inline]
    pub fn take(&mut self, side: Side, question: Question, choice: Move, card: Option<Slot>) {
        self.asked = None;
        self.game.offers.clear();
        self.answer(side, question, choice, card);
        self.tidy();
    }

    /// Takes an answer and goes on to the next decision.
    #[inline]
    pub fn play(&mut self, side: Side, question: Question, choice: Move, card: Option<Slot>) {
        self.take(side, question, choice, card);
        self.settle();
    }

    /// Whether a question would have anything but `Pass` to offer, as far as the opponent can tell.
    pub fn worth_asking(&mut self, side: Side, question: Question) -> bool {
        let Netrunner { board, offers, .. } = &mut *self.game;
        board.offer(side, question, offers);
        let worth = offers.has_substance();
        offers.clear();
        worth
    }

    /// [`Machine::ask`], if [`Machine::worth_asking`], with the options listed once.
    pub fn ask_if_worthwhile(&mut self, side: Side, question: Question) -> bool {
        if self.ending.is_some() {
            return false;
        }
        let mut worth = false;
        let only = self.list_options(|board, offers| {
            board.offer(side, question, offers);
            worth = offers.has_substance();
        });
        match only {
            _ if !worth => self.game.offers.clear(),
            Some((only, card)) => self.answer(side, question, only, card),
            None => self.asked = Some((side, question)),
        }
        worth
    }

    /// Takes the top frame off the stack, with all that it held.
    #[inline(never)]
    pub fn retire(&mut self) {
        let id = self.top_id();
        self.stack.pop();
        let held = self.bindings.len() | self.looks.len() | self.pending.len() | self.imminent.len();
        if held | self.pile(Zone::SetAside).len() != 0 {
            self.release(id);
        }
    }

    #[inline(never)]
    fn release(&mut self, frame: Id) {
        self.drop_scope(frame);
        self.end_looks(frame);
        if !(self.pending.is_empty() && self.imminent.is_empty() && self.pile(Zone::SetAside).is_empty()) {
            self.drop_unfinished(frame);
        }
    }

    #[cold]
    fn drop_unfinished(&mut self, frame: Id) {
        self.drop_pending(|_, pending| pending.window == frame);
        self.drop_imminent(frame);
        self.release_set_aside(frame);
    }

    /// Adds a card to the top frame's choice of several.
    pub fn pick(&mut self, card: Slot) {
        let (scope, card) = (self.top_id(), self.object(card));
        self.bind(scope, var::PICKED, Value::Card(card));
    }

    pub fn end_game(&mut self, ending: Ending) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            self.report(Fact::GameOver);
        }
    }

    #[inline(always)]
    pub fn is_observed(&self) -> bool {
        TRACED && self.observer.is_some()
    }

    #[inline(always)]
    pub fn report(&mut self, fact: Fact) {
        if self.is_observed() {
            self.tell_observer(fact);
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_observer(&mut self, fact: Fact) {
        if let Some(observer) = &mut self.observer {
            observer.observe(self.game, &fact);
        }
    }

    /// Names the step that is beginning.
    #[inline(always)]
    pub fn begin(&mut self, rule: &'static str, what: &'static str) {
        self.report(Fact::Step { rule, what });
    }
}

impl State {
    /// The top frame's choice so far.
    #[inline]
    pub fn picked(&self) -> Objects {
        self.bound_cards(self.top_id(), var::PICKED)
    }

    #[inline]
    pub fn is_picked(&self, card: Slot) -> bool {
        !self.bindings.is_empty() && self.holds(self.top_id(), var::PICKED, Value::Card(self.object(card)))
    }
}

impl<const TRACED: bool> Deref for Machine<'_, TRACED> {
    type Target = Board;

    #[inline]
    fn deref(&self) -> &Board {
        &self.game.board
    }
}

impl<const TRACED: bool> DerefMut for Machine<'_, TRACED> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Board {
        &mut self.game.board
    }
}
