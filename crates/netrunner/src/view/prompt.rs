//! The question put to a seat, in words and as data.

use rulebound_cardlang::{Effect, Op, Side, Stat, Statement, Zone, describe};
use serde::Serialize;

use super::{AbilityView, CardView, counted};
use crate::abilities::resolve::Resolve;
use crate::costs::payment::Payment;
use crate::operations::install::Install;
use crate::question::Question;
use crate::state::{Board, Body, Place};
use crate::windows::paid::{PaidWindow, Window};

/// What a seat is being asked, and on whose account.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Prompt<'a> {
    /// The kind of decision.
    pub question: Question,
    /// The rule that calls for it.
    pub rule: &'static str,
    /// The question in plain words.
    pub text: String,
    /// The ability that asks, or whose cost is being paid.
    pub ability: Option<AbilityView<'a>>,
    /// That ability's source.
    pub source: Option<CardView<'a>>,
    /// The card being installed or paid for.
    pub subject: Option<CardView<'a>>,
    /// Where the ability has got to.
    #[serde(skip)]
    pub op: Option<&'a Op>,
    /// The effect that is being chosen for.
    #[serde(skip)]
    pub effect: Option<&'a Effect>,
    /// How many cards or subroutines have been chosen so far.
    pub chosen: usize,
}

impl Board {
    /// The ability on whose behalf the top frame asks.
    pub fn asking_ability(&self) -> Option<Resolve> {
        let on_its_behalf = |body: &Body| {
            matches!(
                body,
                Body::Payment(_)
                    | Body::Search(_)
                    | Body::Arrange(_)
                    | Body::Install(_)
                    | Body::Rez(_)
                    | Body::Trace(_)
                    | Body::Psi(_)
            ) || matches!(body, Body::Running(work) if work.announced.is_none())
        };
        match self.stack.iter().rfind(|frame| !on_its_behalf(&frame.body))?.body {
            Body::Resolve(work) => Some(work),
            _ => None,
        }
    }

    pub(super) fn prompt(&self, side: Side, question: Question) -> Prompt<'_> {
        let (library, work) = (self.library(), self.asking_ability());
        let effect = work.and_then(|work| work.effect(library));
        let subject = self.top::<Install>().map(|it| it.card).or_else(|| self.top::<Payment>()?.order.card());
        let chosen = match (work, question) {
            (Some(work), Question::Target | Question::Break) => self.announced_so_far(&work),
            _ => self.picked().len(),
        };
        let mut prompt = Prompt {
            question,
            rule: question.rule(),
            text: String::new(),
            ability: work.map(|work| self.ability_view(work.ability)),
            source: work.and_then(|work| self.live(work.context.source)).map(|slot| self.card_view(Some(side), slot)),
            subject: subject.map(|card| self.card_view(Some(side), card.slot)),
            op: work.and_then(|work| work.op(library)),
            effect,
            chosen,
        };
        let question = match self.altered_procedure(side, question) {
            Some((rule, text)) => {
                prompt.rule = rule;
                text
            }
            None => self.question_text(side, &prompt),
        };
        prompt.text = match prompt.ability {
            Some(ability) => format!("{}: {question}", library[ability.card].title),
            None => question,
        };
        prompt
    }

    /// The rule and the words of a question that is asked only because an ability has changed a procedure.
    fn altered_procedure(&self, side: Side, question: Question) -> Option<(&'static str, String)> {
        let (rule, text) = match (question, self.stack.top.body) {
            (Question::Choice, Body::Checkpoint(_)) if let Some(ice) = self.ice_to_order() => {
                let ice = self.name(Some(side), ice);
                return Some(("9.8.2d", format!("{ice} has gained these subroutines together. Which comes first?")));
            }
            (Question::Choice, Body::Checkpoint(_)) => {
                ("4.6.8f", "There are too many remote servers. Choose one to keep.")
            }
            (Question::Choice, Body::Install(_)) => ("8.5.16a", "Do you install it faceup?"),
            (Question::Choice, Body::Encounter(_)) => {
                ("9.8.7d", "Which of the subroutines not yet placed resolves first?")
            }
            (Question::Choice, Body::Damage(_)) if self.is_offered_selection(side) => {
                ("10.4.3a", "Do you select what this damage trashes?")
            }
            (Question::Choice, Body::Damage(_)) => ("10.4.3a", "Select a card for the damage to trash."),
            (Question::Choice, Body::Resolve(_)) => {
                let text = describe::ability_text(self.library(), self.subroutine_to_place()?.ability);
                return Some(("9.8.2", format!("Which number does this subroutine get? {text}")));
            }
            (Question::Candidate, _) if side == Side::Corp => ("7.3.4b", "Which card in HQ does the Runner access?"),
            (Question::InstallSite, Body::Install(work)) if work.destination != Place::Staging => {
                ("6.2.2d", "Which position does the ice take?")
            }
            _ => return None,
        };
        Some((rule, text.into()))
    }

    fn announced_so_far(&self, work: &Resolve) -> usize {
        let effect = work.effect(self.library());
        let var = match (work.op(self.library()), effect.map(|effect| &effect.verb)) {
            (_, Some(rulebound_cardlang::Verb::Break { var, .. })) => Some(*var),
            (Some(Op::Announce { target, .. }), Some(verb)) => {
                verb.targets()[usize::from(*target)].and_then(|it| Some(it.pick.as_ref()?.var))
            }
            _ => None,
        };
        var.map_or(0, |var| self.bound(work.context.scope, var).count())
    }

    fn question_text(&self, side: Side, prompt: &Prompt) -> String {
        use Question as Q;
        let library = self.library();
        let subject = prompt.subject.as_ref().and_then(|card| card.face).map_or("the card", |face| &face.0.title);
        let effect = || Some(describe::effect_text(library, prompt.ability?.id, side, prompt.effect?));
        let fixed = match prompt.question {
            Q::Mulligan => "Keep this hand, or shuffle it back and draw another?",
            Q::Action => return format!("Take an action ({} left).", counted(self.players[side].clicks, "click")),
            Q::Discard => {
                let limit = self.stat(self.identity(side), Stat::MaxHand);
                let excess = self.pile(Zone::hand(side)).len() as i32 - prompt.chosen as i32 - limit;
                return format!("Discard {} to reach your hand size of {limit}.", counted(excess, "more card"));
            }
            Q::PaidWindow => return self.window_text(),
            Q::Reaction => "Choose the next ability to resolve.",
            Q::Interrupt => return self.interrupt_text(side),
            Q::Repetitions => "These abilities would go round for ever. How many more times do they?",
            Q::Memory => "There is too little memory. Choose a program to trash.",
            Q::May if let (Some(Op::May { then, .. }), Some(ability)) = (prompt.op, prompt.ability) => {
                let offer = vec![Statement::May { who: Some(side), then: then.clone(), otherwise: Vec::new() }];
                let text = describe::block_text(library, ability.id, side, &offer);
                return if text.ends_with('”') { text } else { text + "." };
            }
            Q::May => "Do you?",
            Q::NestedCost => "Do you pay?",
            Q::Mode => "Choose one.",
            Q::Target | Q::Choice | Q::Search | Q::RunServer => {
                return format!("{}.", effect().unwrap_or_else(|| "Choose".into()));
            }
            Q::Break => "Choose a subroutine to break.",
            Q::Sabotage => {
                let left = counted(self.sabotage_left().unwrap_or(0) as i64, "more card");
                return format!("Trash {left}. Those that you do not choose from HQ come from the top of R&D.");
            }
            Q::ArrangeDeck => "Which of the cards not yet placed goes highest?",
            Q::ArrangeIce => "Which of the ice not yet placed goes innermost?",
            Q::InstallSite => return format!("Where do you install {subject}?"),
            Q::TrashLike => return format!("Do you trash anything to make way for {subject}?"),
            Q::SplitDiscount => "How much of the discount goes to the install cost? The rest goes to the rez cost.",
            Q::TraceBid => "How many credits do you spend on the trace?",
            Q::PsiBid => "How many credits do you secretly bid?",
            Q::AdditionalCost => return format!("Do you pay the additional cost for {subject}?"),
            Q::X => "What is X?",
            Q::PartPayment => return format!("Do you give up a card to pay for part of {subject}?"),
            Q::CostCards => "Choose a card to pay the cost with.",
            Q::CreditSource => "Where do the credits come from?",
            Q::JackOut => "Go on with the run?",
            Q::Candidate => "What do you access next?",
            Q::Admit => "A card has entered this root. Will you access it in this breach?",
            Q::MidAccess => {
                let title = self.accessed().map_or("a card", |slot| &self.def(slot).title);
                return format!("You are accessing {title}.");
            }
        };
        fixed.to_owned()
    }

    fn window_text(&self) -> String {
        let moment = match self.top::<PaidWindow>().map(|window| window.kind) {
            Some(Window::TurnOpening) => format!("The {}'s turn is about to begin", self.active_side.name()),
            Some(Window::TurnClosing) => format!("The {}'s turn is about to end", self.active_side.name()),
            Some(Window::BeforeAction) | None if self.players[self.active_side].clicks == 0 => {
                format!("The {} has no clicks left", self.active_side.name())
            }
            Some(Window::BeforeAction) | None => format!("The {} is about to take an action", self.active_side.name()),
            Some(Window::Initiation) => "The run has begun".into(),
            Some(Window::Approach) => "The Runner is approaching ice".into(),
            Some(Window::Encounter) => {
                "The Runner is encountering ice, and its unbroken subroutines are about to resolve".into()
            }
            Some(Window::Passed) => "The Runner is about to decide whether to go on".into(),
            Some(Window::Movement) if self.running().is_some_and(|run| run.position.is_none()) => {
                "The Runner is about to approach the server".into()
            }
            Some(Window::Movement) => "The Runner is about to approach the next ice".into(),
        };
        format!("{moment}. Do you do anything first?")
    }
}
