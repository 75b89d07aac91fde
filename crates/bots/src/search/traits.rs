//! What a card does, as a few amounts that can be added up over a hand, a deck or a rig.

use rulebound_cardlang::{AbilityDef, AbilityKind, CardDef, Counter, EventKind, Library, Number, Timing, Token, Verb};

use crate::heuristic::profile::verbs;

#[derive(Clone, Copy)]
enum Trait {
    CreditsEachTurn,
    CreditsForClicks,
    OtherCredits,
    Cards,
    Installs,
    Damage,
    Tags,
    Accesses,
    PassesIce,
    Advancements,
    Destroys,
    Counters,
    EndsRuns,
    Triggers,
}

pub const TRAITS: usize = Trait::Triggers as usize + 1;

pub type Traits = [f32; TRAITS];

pub fn traits(card: &CardDef, library: &Library) -> Traits {
    let mut traits = [0.0; TRAITS];
    for &id in &card.abilities {
        let ability = &library[id];
        let others = ability.patterns().iter().any(|pattern| !pattern.own);
        traits[Trait::Triggers as usize] +=
            f32::from(others || !ability.declarations().iter().all(|it| it.is_restriction()));
        add(ability, library, &mut traits);
    }
    traits
}

fn add(ability: &AbilityDef, library: &Library, traits: &mut Traits) {
    let amount = |number: &Number| if let Number::Literal(amount) = *number { amount.clamp(0, 9) as f32 } else { 2.0 };
    let income = match &ability.kind {
        AbilityKind::Paid { timing: Timing::Action, .. } => Trait::CreditsForClicks,
        _ if ability.patterns().iter().any(|it| it.kind == EventKind::TurnBegins) => Trait::CreditsEachTurn,
        _ => Trait::OtherCredits,
    };
    for verb in verbs(ability) {
        let (kind, amount) = match verb {
            Verb::Gain(Token::Credits, credits)
            | Verb::Take { amount: credits, .. }
            | Verb::Place { counter: Counter::Credit, amount: credits, .. } => (income, amount(credits) / 3.0),
            Verb::Draw { amount: cards, .. } => (Trait::Cards, amount(cards) / 2.0),
            Verb::Search(_) | Verb::Look(_) => (Trait::Cards, 1.0),
            Verb::Install(_) | Verb::Play(..) | Verb::Gain(Token::Clicks, _) => (Trait::Installs, 1.0),
            Verb::Damage(_, damage) => (Trait::Damage, amount(damage) / 2.0),
            Verb::Gain(Token::Tags, tags) => (Trait::Tags, amount(tags)),
            Verb::AccessMore(_) | Verb::Access(_) | Verb::Breach(_) | Verb::Sabotage(_) | Verb::Run { .. } => {
                (Trait::Accesses, 1.0)
            }
            Verb::Break { .. } | Verb::Bypass | Verb::Modify { .. } => (Trait::PassesIce, 1.0),
            Verb::Place { counter: Counter::Advancement, amount: count, .. } => {
                (Trait::Advancements, amount(count) / 2.0)
            }
            Verb::Advance(_) | Verb::Score(_) => (Trait::Advancements, 1.0),
            Verb::Trash(_) | Verb::Derez(_) | Verb::Lose(Token::Credits | Token::Clicks, _) => (Trait::Destroys, 1.0),
            Verb::Place { .. } | Verb::Charge(_) => (Trait::Counters, 1.0),
            Verb::EndRun => (Trait::EndsRuns, 1.0),
            _ => (Trait::Triggers, 0.0),
        };
        traits[kind as usize] += amount;
        if let Verb::Run { linked: later, .. } | Verb::Linger { abilities: later, .. } = verb {
            later.iter().for_each(|&id| add(&library[id], library, traits));
        }
    }
}
