//! What an instruction is about to move, and what is remembered of it (8.2, 8.3, 8.8).

use rulebound_cardlang::{CostPart, Counter, Effect, Fate, Side, Target, Verb};

use super::Inspector;
use crate::abilities::resolve::{Resolve, Stage};
use crate::costs::payment::Payment;
use crate::run::encounter::Encounter;
use crate::state::{Body, Id, Objects, var};
use crate::{Event, Object, Phase, Server, Slot};

/// What interrupts and replacements have made of an imminent effect (8.2.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    None,
    /// The card is to arrive with these counters.
    Modified(Counter, i16),
    Replaced,
    Prevented,
}

/// How far a run has got, as far as a change of ice can affect it (6.2.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunnerPlace {
    pub phase: Phase,
    pub server: Server,
    pub position: Option<u32>,
    pub ice: Option<Slot>,
    /// The encounter with the ice in that position will end without its remaining steps.
    pub encounter_is_cut_short: bool,
}

/// An effect of the top frame's ability, as it begins to resolve.
#[derive(Clone, Copy)]
pub struct Resolving<'g> {
    state: Inspector<'g>,
    work: Resolve,
    pub effect: &'g Effect,
}

impl Resolving<'_> {
    pub fn actor(&self) -> Side {
        self.work.player(self.effect.who)
    }

    /// The cards that each of its targets has come to.
    pub fn targets(&self) -> [Vec<Object>; 2] {
        self.each_target(|target| self.state.board.targeted(target, &self.work.env()))
    }

    /// The cards that each of its targets could be chosen from.
    pub fn candidates(&self) -> [Vec<Object>; 2] {
        self.each_target(|target| self.state.board.live_cards(&target.cards, &self.work.env()))
    }

    fn each_target(&self, cards: impl Fn(&Target) -> Objects) -> [Vec<Object>; 2] {
        self.effect.verb.targets().map(|target| target.map_or_else(Vec::new, |target| cards(target).to_vec()))
    }

    /// Whether the rules or an ability stand in the way of its trashing this card.
    pub fn cannot_trash(&self, card: Slot) -> bool {
        let board = self.state.board;
        board.trashing(card, self.work.cause(self.effect.who)).is_none_or(|event| board.forbids(&event))
    }

    /// Whose deck it arranges, and how many cards it asks for.
    pub fn arranged_deck(&self) -> Option<(Side, i32)> {
        let Verb::ArrangeDeck(owner, count, ..) = &self.effect.verb else { return None };
        Some((*owner, self.state.board.number(count, &self.work.env())))
    }

    pub fn arranged_server(&self) -> Option<Server> {
        let Verb::ArrangeIce(servers) = &self.effect.verb else { return None };
        self.state.board.servers(servers, &self.work.env()).first().copied()
    }
}

impl<'g> Inspector<'g> {
    /// The effect whose step 9.1.2 begins now.
    pub fn beginning_effect(self) -> Option<Resolving<'g>> {
        let stored = self.board.top::<Resolve>()?;
        let work = if matches!(stored.stage, Stage::Waiting | Stage::PayingNested) { stored.next() } else { stored };
        Some(Resolving { state: self, work, effect: work.effect(self.library())? })
    }

    /// The effect for which a resolving ability has started the frame above it.
    pub fn awaited_effect(self, frame: u32) -> Option<&'g Effect> {
        let Body::Resolve(work) = self.body(frame)? else { return None };
        work.effect(self.library())
    }

    /// The events whose conditions the next checkpoint will look at (10.3.1a).
    pub fn unchecked_events(self) -> &'g [Event] {
        &self.board.fresh
    }

    /// Who makes the payment at the top of the stack, and what its cost says to do with cards.
    pub fn cost_fates(self) -> Option<(Side, Vec<Fate>)> {
        let Payment { order, .. } = self.board.top()?;
        let bill = self.board.bill(self.library(), &order);
        let fate = |part: &CostPart| if let CostPart::Cards { fate, .. } = part { Some(*fate) } else { None };
        let parts = bill.parts.iter().filter_map(|(part, _)| fate(part));
        Some((order.payer, parts.chain(bill.part_payment.map(|(fate, ..)| fate)).collect()))
    }

    /// The source of each pending ability.
    pub fn pending_sources(self) -> impl Iterator<Item = Object> {
        self.board.pending.iter().map(|pending| pending.context.source)
    }

    /// `None` unless an effect of this frame on this card is imminent and open to edits.
    pub fn edit_of(self, frame: u32, card: Slot) -> Option<Edit> {
        let concerns = |event: &Event| event.subject.is_some_and(|subject| subject.slot == card);
        let imminent = self.board.imminent.iter().find(|it| it.frame.0 == frame && concerns(&it.event))?;
        Some(match imminent {
            it if it.prevented => Edit::Prevented,
            it if it.substitute.is_some() => Edit::Replaced,
            it if let Some((counter, amount)) = it.arrives_with => Edit::Modified(counter, amount),
            _ => Edit::None,
        })
    }

    /// The cards picked so far for a frame's choice of several, in order.
    pub fn picked_for(self, frame: u32) -> Vec<Object> {
        self.board.bound_cards(Id(frame), var::PICKED).to_vec()
    }

    /// Whether a side can tell which card this very object is, by sight or from memory.
    pub fn can_identify(self, side: Side, card: Slot) -> bool {
        self.board.knows(side, card)
    }

    /// 8.8.2.
    pub fn can_swap(self, one: Slot, other: Slot) -> bool {
        self.board.can_swap(one, other)
    }

    /// Whether the card's own text has it enter the play area faceup.
    pub fn enters_faceup(self, card: Slot) -> bool {
        self.board.is_installed_faceup(card)
    }

    /// The cards that the next checkpoint will trash for want of a host.
    pub fn cards_without_hosts(self) -> Vec<Object> {
        self.board.orphans().to_vec()
    }

    pub fn runner_place(self) -> Option<RunnerPlace> {
        let (board, run) = (self.board, self.board.running()?);
        let mut encounters = board.frames::<Encounter>().filter(|(_, encounter)| !encounter.forced);
        Some(RunnerPlace {
            phase: run.phase,
            server: run.server,
            position: run.position.map(|position| position.0),
            ice: run.position.and_then(|position| board.ice_at(position)),
            encounter_is_cut_short: encounters.any(|(_, encounter)| board.is_cut_short(encounter)),
        })
    }
}
