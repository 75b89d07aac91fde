//! What counts as a movement, and what does not (8.2.1, 8.2.2).

use rulebound_cardlang::{Destination, EventKind, Fate, Verb, Zone};
use rulebound_netrunner::Object;
use rulebound_netrunner::inspect::{Edit, Resolving};

use super::history::{announced, history, instructions, moved, occurrence_id};
use crate::check::Checker;
use crate::trace::{Life, Moment, Trace};
use crate::value::{NO_VALUE, Tla, Value, set};
use crate::vocabulary::code;

pub fn bind(trace: &Trace, check: &mut Checker) {
    for at in trace.steps("8.5.16f") {
        let before = at.before().state();
        let installed = at.state().cards().filter(|card| card.installed && !before.card(card.slot).installed);
        Movement::completed(at, "Deploy", installed.map(|card| card.object).collect()).record(check);
    }
    for (at, instruction) in instructions(trace) {
        match &instruction.effect.verb {
            Verb::Trash(_) => trash(at, &instruction, check),
            Verb::Add(_, destination) => add(at, *destination, check),
            _ => {}
        }
    }
    for (at, event) in trace.events(EventKind::Discard) {
        let Some(card) = event.subject.map(|card| at.state().card(card.slot())) else { continue };
        equals!(
            check,
            at,
            "8.2.1a",
            DirectRelocationPlan8("Discard", card.owner, NO_VALUE),
            relocation(at, card.object)
        );
    }
    for (at, event) in trace.events(EventKind::Move) {
        if let (Some(payment), Some(card)) = (at.top().filter(|it| it.kind == "payment"), event.subject) {
            give_up(at, payment, card, check);
        }
    }
    rule_blocks(trace, check);
}

/// One attempt at a movement, known from the procedure and not from its announcement.
pub struct Movement<'t> {
    pub before: Moment<'t>,
    pub after: Moment<'t>,
    pub kind: &'static str,
    pub originals: Vec<Object>,
    pub disposition: &'static str,
}

impl<'t> Movement<'t> {
    /// A movement that the step which begins at `before` completes.
    pub fn completed(before: Moment<'t>, kind: &'static str, originals: Vec<Object>) -> Self {
        Self { before, after: before.end_of_step(), kind, originals, disposition: "Complete" }
    }

    pub fn record(self, check: &mut Checker) {
        let Self { before, after, kind, originals, disposition } = self;
        // Each kind and each way not to happen is sampled by itself.
        if !check.due(if disposition == "Complete" { kind } else { disposition }) {
            return;
        }
        let events = announced(before, after);
        let id = events.first().map_or(occurrence_id(after), |event| event.id);
        let frame = before.top().map_or(0, |top| top.id);
        let resolved = originals.iter().all(|card| after.state().edit_of(frame, card.slot()).is_none());
        let arguments =
            arguments![history(before), history(after), id, kind, set(originals), disposition, resolved, set(events)];
        check.equals(after, "8.2.2", "RecordMovement8", &arguments, &true.tla());
    }
}

/// What had become of an imminent movement when it was to be carried out.
pub fn disposition(at: Moment, card: Object) -> &'static str {
    match at.top().and_then(|top| at.state().edit_of(top.id, card.slot())) {
        Some(Edit::Prevented) => "Prevented",
        Some(Edit::Replaced) => "ReplacedByName",
        Some(Edit::Modified(..)) => "ModifiedEffects",
        Some(Edit::None) | None => "Complete",
    }
}

fn trash(at: Moment, instruction: &Resolving, check: &mut Checker) {
    let [cards, _] = instruction.targets();
    let disposition = match cards[..] {
        [] => "NoEffect",
        [card] if instruction.cannot_trash(card.slot()) => "Impossible",
        [card] => disposition(at, card),
        // The engine has an occurrence for each card, and the relation records one.
        _ => return,
    };
    Movement { disposition, ..Movement::completed(at, "Retire", cards) }.record(check);
}

fn add(start: Moment, destination: Destination, check: &mut Checker) {
    for at in start.through(start.end_of_step()) {
        let Some(card) = at.event_of(EventKind::Move).and_then(|event| event.subject) else { continue };
        let owner = at.state().card(card.slot()).owner;
        let (verb, zone) = match destination {
            Destination::Hand => ("Add", Some(Zone::hand(owner))),
            Destination::Scored(side) => ("Add", Some(Zone::scored(side))),
            Destination::Removed => ("RemoveFromGame", None),
            _ => ("Add", Some(Zone::deck(owner))),
        };
        equals!(check, at, "8.2.1a", DirectRelocationPlan8(verb, owner, zone), relocation(at, card));
    }
}

/// A card that a cost moves by no movement goes where a part of that cost says.
fn give_up(at: Moment, payment: Life, card: Object, check: &mut Checker) {
    let Some((payer, fates)) = payment.own_moments().find_map(|moment| moment.state().cost_fates()) else { return };
    let now = at.state().card(card.slot());
    let plans = fates.into_iter().filter_map(|fate| match fate {
        Fate::RemoveFromGame => Some(("RemoveFromGame", None)),
        Fate::AddToHand => Some(("Add", Some(Zone::hand(now.owner)))),
        Fate::AddToDeckBottom | Fate::ShuffleIn => Some(("Add", Some(Zone::deck(now.owner)))),
        Fate::AddAsAgenda(_) => Some(("Add", Some(Zone::scored(payer)))),
        _ => None,
    });
    match plans.max_by_key(|(_, zone)| zone.unwrap_or(Zone::Removed) == now.zone) {
        Some((verb, zone)) => {
            equals!(check, at, "8.2.1a", DirectRelocationPlan8(verb, now.owner, zone), relocation(at, card));
        }
        None => check.fail(at, "8.2.1a", "DirectRelocationPlan8", "a card is moved by a cost that moves none"),
    }
}

/// What the step under way does with a card.
fn relocation(at: Moment, card: Object) -> Value {
    let (start, end) = (at.before(), at.after());
    let named = announced(start, end).into_iter().find(|it| it.originals.iter().any(|it| it.slot() == card.slot()));
    rec! {
        valid: moved(start, end).contains(&card.slot()), destination: at.state().card(card.slot()).zone,
        namedMovement: named.map(|movement| movement.kind),
    }
}

/// The section of the rules in whose step the engine announces a movement.
fn rule_blocks(trace: &Trace, check: &mut Checker) {
    for kind in [EventKind::Draw, EventKind::Install, EventKind::Play, EventKind::Search] {
        for (at, _) in trace.events(kind) {
            let Some(movement) = announced(at.previous(), at).pop() else { continue };
            if check.due(movement.kind) {
                let rule = at.earlier().find_map(Moment::rule).unwrap_or_default();
                let section = rule.rsplit_once('.').map_or(rule, |(section, _)| section);
                check.equals(at, "8.2.1", "MovementRuleBlock8", &arguments![movement.kind], &code(section).tla());
            }
        }
    }
}
