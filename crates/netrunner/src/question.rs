//! The kinds of decision, and where each gets its options and takes its answer.

use rulebound_cardlang::Side;
use serde::{Deserialize, Serialize};

use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::state::{Board, Slot};

/// What a player is being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "`Question::rule` gives the rule for each")]
pub enum Question {
    Mulligan,
    Action,
    Discard,
    PaidWindow,
    Reaction,
    Interrupt,
    /// How many more times a mandatory loop goes round (10.1.6a).
    Repetitions,
    /// Which programs to trash for want of memory (3.9.3c).
    Memory,

    May,
    NestedCost,
    Mode,
    Target,
    /// What an ability has a player name or pick other than its targets: a server, a title, a subtype, a number, a
    /// subroutine, or a card to lose to damage.
    Choice,
    /// Which subroutines to break.
    Break,
    /// Which cards in HQ to give up to sabotage (10.12.2).
    Sabotage,
    Search,
    /// Which card goes highest among those not yet placed.
    ArrangeDeck,
    /// Which ice goes innermost among those not yet placed.
    ArrangeIce,
    InstallSite,
    /// Which like cards to trash while installing (8.5.6).
    TrashLike,
    /// How much of a total discount goes to the install cost (1.16.2f).
    SplitDiscount,
    TraceBid,
    PsiBid,

    /// Whether to pay an additional cost or do without (1.16.4c).
    AdditionalCost,
    X,
    /// Which card, if any, pays for part of a cost (1.16.2e).
    PartPayment,
    CostCards,
    CreditSource,

    RunServer,
    JackOut,
    Candidate,
    /// Whether a card that entered the breached root becomes a candidate (7.4.6a).
    Admit,
    MidAccess,
}

impl Question {
    /// The rule that calls for the decision.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Mulligan => "1.6.6a",
            Self::Action => "9.2.6b",
            Self::Discard => "5.5.4c",
            Self::PaidWindow => "9.2.7",
            Self::Reaction => "9.2.8",
            Self::Interrupt => "9.2.9",
            Self::Repetitions => "10.1.6a",
            Self::Memory => "10.3.1e",
            Self::May => "9.6.9c",
            Self::NestedCost => "1.16.11",
            Self::Mode => "9.12.6b",
            Self::Target => "1.15.2",
            Self::Choice => "1.15.1b",
            Self::Break => "9.8.6",
            Self::Sabotage => "10.12.2",
            Self::Search => "8.7.2",
            Self::ArrangeDeck => "8.3.3",
            Self::ArrangeIce => "8.3.2",
            Self::InstallSite => "8.5.16b",
            Self::TrashLike => "8.5.6",
            Self::SplitDiscount => "1.16.2f",
            Self::TraceBid => "10.8.6",
            Self::PsiBid => "10.14.6b",
            Self::AdditionalCost => "1.16.4c",
            Self::X => "1.16.2c",
            Self::PartPayment => "1.16.2e",
            Self::CostCards => "1.16.1",
            Self::CreditSource => "1.10.3c",
            Self::RunServer => "6.9.1a",
            Self::JackOut => "6.9.4c",
            Self::Candidate => "7.5.4",
            Self::Admit => "7.4.6a",
            Self::MidAccess => "7.2.2",
        }
    }
}

impl Board {
    /// Lists the options of a question about the top frame. This is the one definition of what is legal.
    pub fn offer(&self, side: Side, question: Question, offers: &mut Offers) {
        use Question as Q;

        // The result is `None`, with nothing offered, if the top frame is not of the question's kind.
        let _: Option<()> = match question {
            Q::Mulligan => self.offer_mulligan(offers),
            Q::Action => self.offer_actions(side, offers),
            Q::Discard => self.offer_discards(side, offers),
            Q::PaidWindow => self.offer_paid_window(offers),
            Q::Reaction => self.offer_reactions(offers),
            Q::Interrupt => self.offer_interrupts(side, offers),
            Q::Repetitions => self.offer_repetitions(offers),
            Q::Memory => self.offer_excess_programs(offers),
            Q::May | Q::NestedCost | Q::Mode => self.offer_branches(side, offers),
            Q::Target => self.offer_targets(side, offers),
            Q::Choice => self.offer_choice(side, offers),
            Q::Break => self.offer_breaks(offers),
            Q::Sabotage => self.offer_sabotage(offers),
            Q::Search => self.offer_finds(offers),
            Q::ArrangeDeck | Q::ArrangeIce => self.offer_arrangement(side, offers),
            Q::InstallSite | Q::TrashLike | Q::SplitDiscount => self.offer_install_choice(offers),
            Q::TraceBid | Q::PsiBid => self.offer_bids(side, offers),
            Q::AdditionalCost | Q::X | Q::PartPayment | Q::CostCards | Q::CreditSource => self.offer_payment(offers),
            Q::RunServer | Q::JackOut => self.offer_run_choice(offers),
            Q::Candidate => self.offer_candidates(offers),
            Q::Admit => self.offer_admission(offers),
            Q::MidAccess => self.offer_mid_access(offers),
        };
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    /// Carries out an option that [`Board::offer`] listed, with the card that it stands for.
    pub fn answer(&mut self, side: Side, question: Question, choice: Move, card: Option<Slot>) {
        use Question as Q;
        let _: Option<()> = match question {
            Q::Mulligan => self.answer_mulligan(side, choice),
            Q::Action => self.answer_action(side, choice, card),
            Q::Discard | Q::Memory => card.map(|card| self.pick(card)),
            Q::PaidWindow => self.answer_paid_window(choice, card),
            Q::Reaction => self.answer_reaction(choice),
            Q::Interrupt => self.answer_interrupt(side, choice, card),
            Q::Repetitions => self.answer_repetitions(choice),
            Q::May | Q::NestedCost | Q::Mode => self.answer_branch(side, choice),
            Q::Target => self.answer_target(card),
            Q::Choice => self.answer_choice(side, choice, card),
            Q::Break => self.answer_break(choice),
            Q::Sabotage => self.answer_sabotage(card),
            Q::Search => self.answer_find(card),
            Q::ArrangeDeck | Q::ArrangeIce => card.map(|card| self.pick(card)),
            Q::InstallSite | Q::TrashLike | Q::SplitDiscount => self.answer_install_choice(choice, card),
            Q::TraceBid | Q::PsiBid => self.answer_bid(side, choice),
            Q::AdditionalCost | Q::X | Q::PartPayment | Q::CostCards | Q::CreditSource => {
                self.answer_payment(choice, card)
            }
            Q::RunServer | Q::JackOut => self.answer_run_choice(choice),
            Q::Candidate => self.answer_candidate(card),
            Q::Admit => self.answer_admission(choice),
            Q::MidAccess => self.answer_mid_access(choice, card),
        };
    }
}
