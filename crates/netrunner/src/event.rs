//! Events: the one way in which a change is made known to abilities, to history and to observers.

use rulebound_cardlang::{
    AbilityId, CardId, CardType, Counter, EventKind, Marks, Period, Recall, Side, Stretch, Subtype, Zone,
};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use crate::checkpoint::Dirty;
use crate::machine::Machine;
use crate::state::{Board, Both, Id, Object, Server, Slot, State, Status};

/// Something that happened, or with [`Marks::WOULD`] is about to, with its cause and a snapshot of its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Event {
    pub kind: EventKind,
    /// `None` when the rules did it.
    pub actor: Option<Side>,
    /// For a card that moved, the object that it became.
    pub subject: Option<Object>,
    /// The card whose ability did it.
    pub cause: Option<Object>,
    /// The server concerned: the one run or breached, or the one that the subject is in or protects.
    pub server: Option<Server>,
    /// Where the subject was.
    pub from: Zone,
    /// Where the subject is now.
    pub to: Zone,
    pub counter: Option<Counter>,
    /// How many credits, cards, counters or the like.
    pub amount: i16,
    /// For a score, the advancement counters that the agenda had past its requirement (10.13.2).
    #[serde(default)]
    pub excess: u8,
    pub marks: Marks,
    /// How much of this turn's history comes before it.
    pub(crate) order: u16,
}

impl Event {
    #[must_use]
    #[inline]
    pub(crate) fn amount(self, amount: i32) -> Self {
        Self { amount: amount.clamp(i16::MIN.into(), i16::MAX.into()) as i16, ..self }
    }

    #[must_use]
    #[inline]
    pub(crate) fn on(self, server: Server) -> Self {
        Self { server: Some(server), ..self }
    }

    #[must_use]
    #[inline]
    pub(crate) fn marked(self, marks: Marks) -> Self {
        Self { marks: self.marks | marks, ..self }
    }
}

/// Who or what is behind a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cause {
    pub actor: Option<Side>,
    pub source: Option<Object>,
    /// The ability whose bindings follow the cards that it moves (1.12.2a).
    pub scope: Id,
    pub marks: Marks,
}

impl Cause {
    pub const RULES: Self = Self { actor: None, source: None, scope: Id::NONE, marks: Marks::empty() };

    #[inline]
    pub fn player(side: Side) -> Self {
        Self { actor: Some(side), ..Self::RULES }
    }

    #[inline]
    pub fn basic(side: Side) -> Self {
        Self { marks: Marks::BASIC, ..Self::player(side) }
    }

    #[must_use]
    pub fn by(self, side: Side) -> Self {
        Self { actor: Some(side), ..self }
    }

    /// An event with no subject.
    #[inline]
    pub fn event(self, kind: EventKind) -> Event {
        Event {
            kind,
            actor: self.actor,
            subject: None,
            cause: self.source,
            server: None,
            from: Zone::Play,
            to: Zone::Play,
            counter: None,
            amount: 0,
            excess: 0,
            marks: self.marks,
            order: u16::MAX,
        }
    }
}

/// What an observer hears of. Facts hold secrets; `Game::tell` makes of one what a seat may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Fact {
    /// A step of the rules begins.
    Step {
        rule: &'static str,
        what: &'static str,
    },
    Event(Event),
    /// A card has changed zones.
    Moved {
        card: Slot,
        from: Zone,
    },
    /// A card has been turned faceup where it lies.
    TurnedUp(Slot),
    /// A side is allowed to look at a card. `told` is false if an event is about to say so.
    Shown {
        card: Slot,
        to: Side,
        told: bool,
    },
    /// A side looks through a whole zone, without learning its order.
    Searching(Side, Zone),
    /// A side has been dealt a starting hand.
    Dealt {
        side: Side,
        mulligan: bool,
    },
    /// A conditional ability or a replacement effect is about to resolve.
    Triggered {
        source: Object,
        ability: AbilityId,
        controller: Side,
    },
    Subroutine {
        ice: Object,
        ability: AbilityId,
        broken: bool,
    },
    Chose(Side, Chosen),
    Traced {
        successful: bool,
    },
    GameOver,
}

/// A choice that is announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Chosen {
    Server(Server),
    Mark(Server),
    Name(CardId),
    Subtype(Subtype),
    Type(CardType),
    Card(Slot),
    X(i32),
    Number(i32),
}

/// The events that some card looks back on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Past {
    this_turn: List<Event, 24>,
    last_turn: Both<List<Event, 4>>,
    run_began: u16,
    encounter_began: u16,
    #[serde(default)]
    breach_began: u16,
    /// Where the latest run ended, once it has.
    #[serde(default)]
    pub run_ended: Option<u16>,
    /// Where the mark was designated (10.11.5).
    #[serde(default)]
    pub mark_set: u16,
}

impl Past {
    /// Where the next event will go.
    #[inline]
    pub fn now(&self) -> u16 {
        u16::try_from(self.this_turn.len()).unwrap_or(u16::MAX)
    }

    pub fn begin(&mut self, period: Period) {
        match period {
            Period::Run => (self.run_began, self.run_ended) = (self.now(), None),
            Period::Encounter => self.encounter_began = self.now(),
            Period::Breach => self.breach_began = self.now(),
            Period::Turn | Period::NextCorpTurn | Period::NextRunnerTurn => {
                (self.run_began, self.encounter_began, self.breach_began, self.mark_set) =
                    (u16::MAX, u16::MAX, u16::MAX, 0);
            }
        }
    }

    /// Forgets what `recall` does not ask for. This turn's events keep their places, which others count by.
    pub fn narrow_to(&mut self, recall: Recall) {
        let is_wanted = |event: &Event| {
            if event.marks.contains(Marks::WOULD) { recall.imminent } else { recall.happened }.contains(event.kind)
        };
        for event in self.this_turn.iter_mut().filter(|event| !is_wanted(event)) {
            *event = Event { order: event.order, ..Cause::RULES.event(EventKind::Setup) };
        }
        for events in &mut self.last_turn.0 {
            events.retain(|event| is_wanted(event) && recall.earlier_turns.contains(event.kind));
        }
    }

    /// The events of a stretch; for one in this turn, only those before `end`.
    pub fn stretch(&self, stretch: Stretch, end: u16) -> &[Event] {
        let end = end.min(self.run_ended.filter(|_| stretch == Stretch::This(Period::Run)).unwrap_or(u16::MAX));
        let start = match stretch {
            Stretch::LastTurn(side) => return &self.last_turn[side],
            Stretch::This(Period::Turn) => 0,
            Stretch::This(Period::NextCorpTurn | Period::NextRunnerTurn) => u16::MAX,
            Stretch::This(Period::Breach) => self.breach_began,
            Stretch::This(Period::Run) => self.run_began,
            Stretch::This(Period::Encounter) => self.encounter_began,
        };
        self.this_turn.get(start.into()..end.min(self.now()).into()).unwrap_or_default()
    }
}

impl Board {
    /// An event about a card, with a snapshot of the card as it is now.
    #[inline(never)]
    pub fn about(&self, kind: EventKind, slot: Slot, cause: Cause) -> Event {
        let card = &self[slot];
        let mut marks = cause.marks;
        // A condition counter is installed, but is no card (10.1.4).
        marks.set(Marks::INSTALLED, card.is(Status::INSTALLED) && !card.is(Status::CONDITION));
        marks.set(Marks::FACEUP, card.is(Status::FACEUP));
        marks.set(Marks::ACTIVE, card.is(Status::ACTIVE));
        marks.set(Marks::FEATURELESS, card.is_featureless());
        marks.set(Marks::NEW, card.is(Status::NEW));
        marks.set(Marks::ADVANCED, card.is(Status::ADVANCED));
        marks.set(Marks::OUTERMOST, self.is_outermost(slot));
        let from = if card.zone == Zone::SetAside { card.origin } else { card.zone };
        Event {
            subject: Some(self.object(slot)),
            server: self.server_of(slot),
            from,
            to: card.zone,
            marks,
            ..cause.event(kind)
        }
    }
}

impl State {
    /// An event's marks, with those that say how it stands to the run under way now.
    #[inline]
    pub fn marks_now(&self, event: &Event) -> Marks {
        let (mut marks, run) = (event.marks, self.running());
        marks.set(Marks::IN_RUN, run.is_some());
        marks.set(Marks::AT_ATTACKED, run.is_some_and(|run| Some(run.server) == event.server));
        marks
    }

    /// `event`, made before its subject moved, as it stands now that the card has arrived.
    #[inline]
    pub fn arrived(&self, event: Event, slot: Slot) -> Event {
        Event { subject: Some(self.object(slot)), to: self[slot].zone, ..event }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline(always)]
    pub fn emit(&mut self, event: Event) {
        if self.would_notice(event.kind) {
            self.make_known(event);
        }
    }

    /// Emits an event about a card as it is now.
    #[inline(always)]
    pub fn emit_about(&mut self, kind: EventKind, slot: Slot, cause: Cause) {
        if self.would_notice_about(kind, slot) {
            self.make_known(self.about(kind, slot, cause));
        }
    }

    /// An event about a card that is about to move, if it would be noticed.
    #[inline(always)]
    pub fn noticed(&self, kind: EventKind, slot: Slot, cause: Cause) -> Option<Event> {
        self.would_notice_about(kind, slot).then(|| self.about(kind, slot, cause))
    }

    /// Emits such an event, now that the card has arrived.
    #[inline(always)]
    pub fn emit_arrival(&mut self, event: Option<Event>, slot: Slot) {
        if let Some(event) = event {
            self.make_known(self.arrived(event, slot));
        }
    }

    /// Emits an event with no subject just before a checkpoint, so that only what is active now can answer it.
    #[inline(always)]
    pub fn emit_last(&mut self, event: Event) {
        if self.would_notice(event.kind) && (self.is_recorded(event.kind) || self.may_trigger(&event)) {
            self.make_known(event);
        }
    }

    /// [`Machine::would_notice`], for an event with no subject that a checkpoint follows at once.
    #[inline(always)]
    pub fn could_answer_now(&self, kind: EventKind) -> bool {
        self.would_notice(kind) && (self.is_recorded(kind) || self.active.hooks.triggers.contains(kind))
    }

    /// [`Machine::would_notice`], for an event about this card.
    #[inline(always)]
    pub fn would_notice_about(&self, kind: EventKind, slot: Slot) -> bool {
        self.would_notice(kind) && (self.is_recorded(kind) || self.could_be_answered(kind, Some(slot)))
    }

    /// Whether an ability could answer an event, should its card become active before the next checkpoint.
    #[inline(always)]
    fn could_be_answered(&self, kind: EventKind, subject: Option<Slot>) -> bool {
        self.active.heard.contains(kind)
            && (self.active.overheard.contains(kind)
                || subject.is_some_and(|slot| self.def(slot).hooks.triggers.contains(kind)))
    }

    /// Whether such an event matters even if no ability answers it.
    #[inline(always)]
    fn is_recorded(&self, kind: EventKind) -> bool {
        self.active.recorded.contains(kind) || self.is_observed()
    }

    /// Whether any ability, history or observer could be told of such an event.
    #[inline(always)]
    pub fn would_notice(&self, kind: EventKind) -> bool {
        self.active.noticed.contains(kind) || self.is_observed()
    }

    #[inline(never)]
    fn record(&mut self, event: &mut Event) {
        self.remember(event, self.active.recall.happened.contains(event.kind));
        if self.could_be_answered(event.kind, event.subject.map(|card| card.slot)) {
            self.fresh.push(*event);
        }
        if self.active.volatile {
            self.dirty |= Dirty::VOLATILE;
        }
        self.report(Fact::Event(*event));
    }

    #[inline(always)]
    fn make_known(&mut self, mut event: Event) {
        self.record(&mut event);
    }

    /// Gives an event its place in history, and keeps it there if a card may ask.
    #[inline(always)]
    pub fn remember(&mut self, event: &mut Event, keep: bool) {
        (event.order, event.marks) = (self.past.now(), self.marks_now(event));
        if keep {
            self.past.this_turn.push(*event);
        }
    }

    pub fn close_turn_history(&mut self) {
        let (side, wanted) = (self.active_side, self.active.recall.earlier_turns);
        let past = &mut self.past;
        past.last_turn[side].clear();
        past.last_turn[side].extend(past.this_turn.iter().copied().filter(|event| wanted.contains(event.kind)));
        past.this_turn.clear();
        past.begin(Period::Turn);
    }
}
