//! Programs and memory (3.9.2, 3.9.3).

use rulebound_cardlang::{CardType, EventKind, Side, Zone};
use rulebound_netrunner::inspect::Inspector;
use rulebound_netrunner::{Object, Question};

use super::printed::figures;
use super::{action_choices, asks, cards_in, objects_in_play, payment, trashed};
use crate::bindings::payments::credits_taken;
use crate::check::Checker;
use crate::contracts::table;
use crate::trace::{Life, Moment, Trace};
use crate::value::{Function, Value, fun, set};
use crate::vocabulary::{part, printed};

pub fn bind(trace: &Trace, check: &mut Checker) {
    for at in action_choices(trace).filter(|at| at.state().card_types().memory_claims().next().is_some()) {
        let state = at.state();
        let types = || fun(cards_in(state, Zone::Play).map(|card| (card.object, set(card.card_type))));
        let costs =
            || fun(cards_in(state, Zone::Play).map(|it| (it.object, printed(state.printed(it.slot)).at("capacity"))));
        let claims = || fun(state.card_types().memory_claims());
        equals!(check, at, "3.9.3a", TechniqueCapacityDemand(objects_in_play(state), types(), costs()), claims());
        holds!(check, at, "3.9.3c", TechniqueCapacityCandidateLegal(rig_without(state, &[])));
    }
    trace.frames("install").for_each(|life| _ = bind_install(life, check));
    trace.frames("checkpoint").for_each(|life| _ = bind_checkpoint(life, check));
}

fn programs(state: Inspector<'_>) -> impl Iterator<Item = Object> {
    state.card_types().memory_claims().map(|(program, _)| program)
}

/// The contracts' `candidate`. The engine's own verdict enters only where some memory is reserved (1.20.4b).
fn rig_without(state: Inspector, gone: &[Object]) -> Value {
    let types = state.card_types();
    let claims = || types.memory_claims().filter(|(program, _)| !gone.contains(program));
    rec! {
        techniqueIds: set(claims().map(|(program, _)| program)), demand: fun(claims()), limit: types.memory_limit(),
        allocationFits: !types.has_reserved_memory() || types.memory_fits(None, gone),
    }
}

fn bind_install(life: Life, check: &mut Checker) -> Option<()> {
    let (start, cleared, at) = (life.step("8.5.16c")?, life.step("8.5.16d")?, life.step("8.5.16f")?);
    let (before, after) = (start.state(), at.state());
    let card = after.live(before.card_types().installing()?.0).filter(|it| it.card_type == Some(CardType::Program))?;
    let gone = set(trashed(start, cleared));
    let (old, rig) = (|| set(programs(before)), || table([(&gone, rig_without(after, &[]))]));
    // A shortage is rare, so it is sampled apart.
    if before.card_types().memory_fits(Some(card.slot), &[]) {
        holds!(check, at, "3.9.3b", TechniqueDeployCapacityChoice(old(), card.object, gone, rig()));
    } else {
        holds!(check, at, "3.9.3b", TechniqueDeployCapacityChoice(old(), card.object, gone, rig()));
        equals!(check, start, "3.9.3b", TechniqueCapacityRepairTiming("DeployingTechnique"), repair_timing(start));
    }

    let (payment, _) = payment(life)?;
    let parts = payment.step("1.16.1")?.state().card_types().price_parts()?;
    let claim = after.card_types().memory_claims().find(|(program, _)| *program == card.object).map(|(_, claim)| claim);
    equals!(
        check,
        at,
        "3.9.3d",
        TechniqueResourceUnitAndCapacity(
            figures(after.printed(card.slot)),
            parts.x,
            parts.increases,
            parts.reductions,
            parts.waived,
            0
        ),
        rec! { resourceUnitCost: credits_taken(payment, Side::Runner), capacity: part(claim) }
    );
    Some(())
}

fn bind_checkpoint(life: Life, check: &mut Checker) -> Option<()> {
    let at = life.own_moments().find(|&at| asks(at, Question::Memory))?;
    let (first_trash, _) = life.events(EventKind::Trash).find(|(then, _)| then.index() > at.index())?;
    let (before, end) = (at.state(), first_trash.end_of_step());
    let gone = trashed(at, end);
    let spared = gone.iter().map(|one| gone.iter().copied().filter(|other| other != one).collect());
    let others = spared.chain([Vec::new()]).map(|fewer: Vec<_>| (set(&fewer), rig_without(before, &fewer)));
    let rigs = table(others.chain([(set(&gone), rig_without(end.state(), &[]))]));
    holds!(check, end, "3.9.3c", TechniqueCapacityCheckpointChoice(set(programs(before)), set(&gone), rigs));
    let exceeded = at.earlier().take_while(|then| !then.state().card_types().memory_fits(None, &[])).last()?;
    equals!(check, at, "3.9.3c", TechniqueCapacityRepairTiming("LimitExceeded"), repair_timing(exceeded));
    Some(())
}

/// When the engine first trashes a program for want of memory, counting from the moment of the shortage.
fn repair_timing(shortage: Moment) -> Option<String> {
    let is_program = |card: Object| programs(shortage.state()).any(|program| program.slot() == card.slot());
    let repair =
        shortage.later().find(|at| at.event_of(EventKind::Trash).and_then(|it| it.subject).is_some_and(is_program))?;
    let checkpoints = shortage.through(repair).filter(|at| at.begins("10.3.1")).count();
    let rule = repair.earlier().find_map(Moment::rule)?;
    match (repair.top()?.kind, checkpoints) {
        ("install", 0) => Some("DuringDeploy".to_owned()),
        ("checkpoint", 0 | 1) => Some(format!("NextCheckpoint{rule}")),
        _ => None,
    }
}
