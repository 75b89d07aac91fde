//! A play or a search under way (8.6, 8.7).

use rulebound_cardlang::{AbilityId, Cards, Declaration, Op, PrintedCost, Quantity, Side, Verb, Waiver, Zone};

use super::Inspector;
use crate::operations::play::Step;
use crate::state::{Body, Id, Value, var};
use crate::{Object, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayState {
    pub card: Object,
    pub actor: Option<Side>,
    /// The card has been placed in the play area.
    pub staged: bool,
    /// The value that its abilities have for X, if one was chosen.
    pub x: Option<i32>,
}

/// What a payment for a play comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayBill {
    pub card: Option<Object>,
    /// The play cost before any ability changes it.
    pub inherent: Option<i32>,
    pub ignored: bool,
}

/// A lingering effect that keeps a played card in the play area (8.6.6c).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayRetention {
    pub id: u32,
    pub card: Object,
    /// The ability that says until when; `None` if nothing would end it.
    pub until: Option<AbilityId>,
}

/// What must be possible with a found card (8.7.2b).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowUp {
    Install,
    Play,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchState {
    pub actor: Side,
    pub zone: Zone,
    pub amount: usize,
    /// Fewer cards will not do.
    pub exact: bool,
    pub has_criteria: bool,
    /// It is a later part of a search for several kinds of card.
    pub went_before: bool,
    /// Another such part follows.
    pub goes_on: bool,
    pub follow_up: Option<FollowUp>,
    /// The ability goes on to reveal what was found.
    pub reveals: bool,
    pub matches: Vec<Object>,
    /// The matches with which the follow-up is possible.
    pub feasible: Vec<Object>,
}

impl Inspector<'_> {
    pub fn play(self, frame: u32) -> Option<PlayState> {
        let Body::Play(play) = self.body(frame)? else { return None };
        let number = |value| if let Value::Number(x) = value { Some(x) } else { None };
        let x = self.board.bound(Id(frame), var::X).find_map(number);
        Some(PlayState { card: play.card, actor: play.cause.actor, staged: play.step != Step::Stage, x })
    }

    pub fn play_bill(self, payment: u32) -> Option<PlayBill> {
        let Body::Payment(payment) = self.body(payment)? else { return None };
        let order = &payment.order;
        let amount = |cost| if let PrintedCost::Credits(credits) = cost { credits } else { order.x.into() };
        Some(PlayBill {
            card: order.card(),
            inherent: self.board.inherent(order).1.map(amount),
            ignored: order.terms.waiver != Waiver::None,
        })
    }

    /// Whether the card says that it is not trashed until something happens.
    pub fn has_retention_text(self, card: Slot) -> bool {
        let mut declarations = self.printed(card).abilities.iter().flat_map(|&it| self.library()[it].declarations());
        declarations.any(|declaration| matches!(declaration, Declaration::Stays(_)))
    }

    pub fn play_retentions(self) -> impl Iterator<Item = PlayRetention> {
        self.board.lingering.iter().filter(|it| it.retains).map(move |it| PlayRetention {
            id: it.context.scope.0,
            card: it.context.source,
            until: self.library()[it.ability].retention_patterns().next().map(|_| it.ability),
        })
    }

    /// The search at the top of the stack.
    pub fn search(self) -> Option<SearchState> {
        let (board, quest) = (self.board, self.board.quest(self.library())?);
        let env = quest.caller.env();
        let matches = board.live_cards(&quest.target.cards, &env).to_vec();
        let (went_before, goes_on) = board.joins(&quest);
        let is_found = |cards: &Cards| quest.effect.result.is_some_and(|found| *cards == Cards::Var(found));
        let joins_finds = |cards: &Cards| matches!(cards, Cards::Union(parts) if parts.iter().any(is_found));
        let reveals = |op: &Op| match op {
            Op::Do(effect) => {
                matches!(&effect.verb, Verb::Reveal(target) if quest.finds(target) || joins_finds(&target.cards))
            }
            _ => false,
        };
        let follow_up = board.follow_up(&quest).map(|effect| &effect.verb);
        Some(SearchState {
            actor: quest.caller.player(quest.effect.who),
            zone: quest.zone,
            amount: board.most(quest.quantity, &env).min(board.cards.len()),
            exact: matches!(quest.quantity, Quantity::Exactly(_)),
            has_criteria: matches!(quest.target.cards, Cards::Filter(..)),
            went_before,
            goes_on,
            follow_up: follow_up
                .map(|verb| if let Verb::Install(_) = verb { FollowUp::Install } else { FollowUp::Play }),
            reveals: self.library()[quest.caller.ability].code.iter().any(reveals),
            feasible: matches.iter().copied().filter(|card| board.can_follow_up(&quest, card.slot)).collect(),
            matches,
        })
    }
}
