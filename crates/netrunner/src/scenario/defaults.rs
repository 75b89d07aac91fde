//! What is done at a decision that no step answers.

use rulebound_cardlang::{Block, Op, Side};

use super::table::Table;
use crate::abilities::resolve::Resolve;
use crate::operations::install::Install;
use crate::state::Id;
use crate::{Move, Question};

/// An answer that a step gave ahead of its question.
#[derive(Clone, Debug)]
pub(super) enum Plan {
    /// Accept the first offer that the ability in this frame makes to this side.
    Accept(Id, Side),
    /// The subroutines for the ability in this frame to break; if none, as many as it may.
    Break(Id, Vec<u16>),
    /// A secret bid, given before the engine came to ask that side.
    Bid(Id, Side, i32),
}

impl Table {
    /// Forgets the plans that a decision about to be taken fulfils or overrules.
    pub fn retire_plans(&mut self, side: Side, question: Question) {
        let top = self.game.board.top_id();
        let is_offer = matches!(question, Question::May | Question::NestedCost);
        self.plans.retain(
            |plan| !matches!(*plan, Plan::Accept(frame, planner) if is_offer && (frame, planner) == (top, side)),
        );
    }

    /// The option that a plan calls for here.
    pub fn planned(&self) -> Option<Move> {
        let ((side, question), top) = (self.asked()?, self.game.board.top_id());
        self.plans.iter().find_map(|plan| match (plan, question) {
            (&Plan::Accept(frame, planner), Question::May | Question::NestedCost)
                if (frame, planner) == (top, side) =>
            {
                self.options().map(|(choice, _)| choice).find(|&choice| choice != Move::No)
            }
            (Plan::Break(frame, subroutines), Question::Break) if *frame == top => match subroutines.as_slice() {
                [] => self.first_subroutine(),
                _ => subroutines
                    .iter()
                    .find_map(|&index| self.offered(Move::Subroutine(index)))
                    .or(self.offered(Move::Pass)),
            },
            (&Plan::Bid(frame, bidder, bid), Question::PsiBid) if (frame, bidder) == (top, side) => {
                self.offered(Move::Number(bid))
            }
            _ => None,
        })
    }

    /// Carries out plans at once, short of a choice between ways to pay, which the next step may want to make.
    pub fn follow_plans(&mut self) {
        while let Some(choice) = self.planned().filter(|_| !self.has_several_ways()) {
            self.take(choice);
        }
    }

    pub fn has_several_ways(&self) -> bool {
        let board = &self.game.board;
        let op = board.top::<Resolve>().and_then(|work| work.op(board.library()));
        self.question() == Some(Question::NestedCost) && matches!(op, Some(Op::Pay { ways, .. }) if ways.len() > 1)
    }

    fn first_subroutine(&self) -> Option<Move> {
        self.options().map(|(choice, _)| choice).find(|choice| matches!(choice, Move::Subroutine(_)))
    }

    pub fn only_option(&self) -> Option<Move> {
        if let [only] = *self.game.offers.moves.as_slice() { Some(only) } else { None }
    }

    /// The option whose card has been in its zone longest.
    fn oldest(&self) -> Option<Move> {
        let board = &self.game.board;
        let age = |slot: crate::Slot| board.pile(board[slot].zone).iter().position(|&other| other == slot);
        self.options()
            .min_by_key(|&(_, card)| card.map(|slot| (board[slot].zone != rulebound_cardlang::Zone::Play, age(slot))))
            .map(|it| it.0)
    }

    pub fn default_move(&self) -> Option<Move> {
        use Question as Q;
        let board = &self.game.board;
        let declined = || self.offered(Move::Pass).or(self.offered(Move::No));
        let mut moves = self.options().map(|(choice, _)| choice);
        self.planned().or(self.only_option()).or_else(|| match self.question()? {
            Q::Reaction | Q::Interrupt => {
                let mandatory = |choice: &Move| matches!(choice, Move::Trigger { ability, .. } if !board.library()[*ability].optional);
                let dormant = |choice: &Move| match *choice {
      Move::Trigger { nth, .. } => self.asked().and_then(|(side, _)| board.pending_of(side).nth(nth.into())).is_some_and(|it| board.is_dormant(it)),
      _ => false,
  };
  moves.find(|choice| mandatory(choice) && !dormant(choice)).or_else(declined)
            }
            Q::Discard | Q::Candidate => self.oldest(),
            Q::Break => self.first_subroutine(),
Q::Choice if board.ice_to_order().is_some() => self.first_subroutine(),
Q::Choice => moves.rfind(|choice| matches!(choice, Move::Number(_) | Move::No)),
Q::Mode => declined().or_else(|| self.evident_mode()),
            Q::TraceBid | Q::Repetitions => self.offered(Move::Number(0)),
            Q::CreditSource => moves.min_by_key(|&choice| if let Move::PayFrom { purse, credits } = choice { Some((purse, -credits)) } else { None }),
            Q::MidAccess => declined().or(self.offered(Move::Steal)),
            Q::TrashLike => declined().or_else(|| {
                let (installed, in_root) = board.top::<Install>().map(|it| (it.card.slot, matches!(it.destination, crate::state::Place::Root(_))))?;
                self.options().find(|&(_, card)| in_root && card.is_some_and(|card| board.clash_in_root(installed, card))).map(|it| it.0)
            }),
            Q::Target | Q::CostCards => declined().or_else(|| moves.next().filter(|_| self.must_choose_all())),
            _ => declined(),
        })
    }

    /// The mode that goes without saying: the only one with anything to act on, or the first of several that differ
    /// only in the order of their instructions.
    fn evident_mode(&self) -> Option<Move> {
        let (board, work) = (&self.game.board, self.game.board.top::<Resolve>()?);
        let Op::Modes { modes, .. } = work.op(board.library())? else { return None };
        let mut possible = (0..).zip(modes).filter(|(mode, (start, _))| {
            self.offered(Move::Mode(*mode)).is_some() && board.can_begin(work.jump(*start), &mut false)
        });
        let (mode, (_, first)) = possible.next()?;
        let reordered = |other: &Block| other.len() == first.len() && other.iter().all(|it| first.contains(it));
        possible.all(|(_, (_, other))| reordered(other)).then_some(Move::Mode(mode))
    }

    /// Whether a choice of several cards takes every card there is, so that it is no choice at all.
    fn must_choose_all(&self) -> bool {
        let board = &self.game.board;
        let same_choice =
            |table: &Table| table.asked() == self.asked() && table.game.board.stack.top == board.stack.top;
        [false, true].into_iter().all(|from_end| {
            let (mut table, mut taken) = (self.clone(), Vec::new());
            while same_choice(&table) {
                let Some((choice, _)) = (if from_end { table.options().next_back() } else { table.options().next() })
                else {
                    break;
                };
                taken.push(choice);
                table.take(choice);
            }
            self.options().all(|(choice, _)| taken.contains(&choice))
        })
    }
}
