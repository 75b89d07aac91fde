//! What is printed on each type of card, and what identities mean for a deck.

use std::collections::BTreeSet;
use std::iter::once;

use rulebound_cardlang::describe::{ability_text, card_text};
use rulebound_cardlang::{
    AbilityId, AbilityKind, CardDef, CardType, DeckRule, Faction, Library, Op, Stat, Subtype, Timing, Verb,
};
use rulebound_netrunner::deck::Deck;

use crate::check::Checker;
use crate::trace::{Moment, Trace};
use crate::value::{Function, Value, seq};
use crate::vocabulary::{part, printed};

/// More cards, and more influence, than any identity's figures come to.
const DECK_PROBE_LIMIT: u32 = 100;

pub fn bind(trace: &Trace, check: &mut Checker) {
    let (at, library) = (trace.first(), trace.first().state().library());
    for id in at.state().cards().map(|card| card.printed).collect::<BTreeSet<_>>() {
        bind_card(at, library, &library[id], check);
    }
}

fn bind_card(at: Moment, library: &Library, card: &CardDef, check: &mut Checker) {
    match card.card_type {
        CardType::Identity => {
            holds!(check, at, "3.1.2", ProfileFaceValuesValid(figures(card)));
            equals!(
                check,
                at,
                "3.1.2",
                ProfileDeckValues(figures(card), "Deckbuilding", 0, 0),
                enforced(library, card)
            );
        }
        CardType::Agenda => holds!(check, at, "3.2.2", ObjectiveCharacteristicSlotsValid(figures(card))),
        CardType::Program => holds!(check, at, "3.9.4", TechniqueStrengthMetadataValid(figures(card))),
        _ => {
            holds!(check, at, "3.2.2", ObjectiveCharacteristicSlotsValid(figures(card)));
            holds!(check, at, "3.1.2", ProfileFaceValuesValid(figures(card)));
        }
    }
    if card.has(Subtype::Icebreaker) {
        let all: Vec<_> = card.abilities.iter().flat_map(|&id| once(id).chain(lingering(library, id))).collect();
        let abilities = || seq(all.iter().map(|&id| ability(library, id)));
        if !all.iter().any(|&id| boosts_then_breaks(library, id)) {
            holds!(check, at, "3.9.5e", PrintedBarrierResponseCardInterfacesValid(figures(card), abilities()));
        }
        // The text of an ability includes that of those which it leaves behind.
        for &id in all.iter().filter(|&&id| lingering(library, id).next().is_none()) {
            holds!(check, at, "3.9.5e", InterfaceFlagValid(ability(library, id)));
        }
    }
    if card.has(Subtype::Console) {
        holds!(check, at, "3.8.5a", ConsolePrintedDeclarationValid(with_limits(library, card)));
    }
    if card.has(Subtype::Region) {
        holds!(check, at, "3.6.5a", RegionPrintedDeclarationValid(with_limits(library, card)));
    }
    match card.id.as_str() {
        "lady_liberty" => holds!(check, at, "3.3.4", ExampleItemARegionDeclaration(with_limits(library, card))),
        "on_the_lam" => holds!(check, at, "3.7.1a", ExampleItemBConditionDeclaration(figures(card))),
        _ => {}
    }
}

/// Such an ability has no interface flag, since its text compares the strengths only after the boost (1.2.1).
fn boosts_then_breaks(library: &Library, id: AbilityId) -> bool {
    let mut verbs = library[id].code.iter().filter_map(|op| if let Op::Do(it) = op { Some(&it.verb) } else { None });
    verbs.any(|verb| matches!(verb, Verb::Modify { stat: Stat::Strength, .. }))
        && verbs.any(|verb| matches!(verb, Verb::Break { .. }))
}

fn lingering(library: &Library, id: AbilityId) -> impl Iterator<Item = AbilityId> {
    library[id].code.iter().flat_map(|op| match op {
        Op::Do(effect) if let Verb::Linger { abilities, .. } = &effect.verb => abilities.clone(),
        _ => Vec::new(),
    })
}

/// A program's strength flags it as an icebreaker, apart from its subtypes (3.9.4a-b).
pub(super) fn figures(card: &CardDef) -> Value {
    printed(card).with("printedBarrierResponseCard", card.card_type == CardType::Program && card.strength.is_some())
}

/// With the limits stated in the text that the engine shows for the card, or 0 where it states none.
fn with_limits(library: &Library, card: &CardDef) -> Value {
    let text = card_text(library, card);
    let words: Vec<_> = text.split(|it: char| !it.is_alphanumeric()).collect();
    let limit = |noun| {
        let stated = words.windows(3).find(|it| it[0] == "only" && it[2] == noun);
        stated.and_then(|it| it[1].parse().ok()).unwrap_or(0)
    };
    figures(card).with("printedConsoleLimit", limit("console")).with("printedRegionLimit", limit("region"))
}

/// The flag is the wording that players are shown for it, and the rest is what the engine runs.
pub(super) fn ability(library: &Library, id: AbilityId) -> Value {
    let interface = match library[id].kind {
        AbilityKind::Paid { timing: Timing::Interface(subtype), .. } => Some(subtype),
        _ => None,
    };
    let flagged = ability_text(library, id).contains("no stronger than");
    rec! {
        isInterface: interface.is_some(), interfaceFlag: flagged.then_some("Interface"),
        restriction: rec! { present: interface.flatten().is_some(), name: interface.flatten() },
    }
}

/// The least size and the most influence that the engine's deck check accepts with this identity.
fn enforced(library: &Library, identity: &CardDef) -> Value {
    let imported = library.cards().iter().find(|card| {
        let neutral = matches!(card.faction, Faction::NeutralCorp | Faction::NeutralRunner);
        let free = identity.deck_rules.contains(&DeckRule::FirstCopyFree(card.card_type));
        !free
            && card.side() == identity.side()
            && (neutral || card.faction != identity.faction)
            && card.influence == Some(1)
    });
    let breaks = |rule: &str, copies| {
        let cards = imported.iter().map(|card| (card.index, copies)).collect();
        let deck = Deck { name: String::new(), identity: identity.index, cards, extras: Vec::new(), points_to_win: 7 };
        deck.check(library).problems.iter().any(|problem| problem.contains(rule))
    };
    let counts: Vec<u32> = (0..DECK_PROBE_LIMIT).collect();
    let least = counts.get(counts.partition_point(|&copies| breaks("(rule 1.4.3)", copies)));
    let too_much = counts.get(counts.partition_point(|&copies| !breaks("(rule 1.4.5)", copies)));
    rec! { applicable: true, minimum: part(least), importBudget: part(too_much.map(|it| it.saturating_sub(1))) }
}
