//! A card's printed figures, and the names of the plain nouns.

use super::english::{Noun, capitalised, finished};
use crate::{
    Alliance, Allies, CardDef, CardType, Comparison, Counter, Damage, DeckRule, Faction, PrintedCost, Subtype,
};

/// Such as "Program: Icebreaker, Fracter. Cost 3, memory 1, strength 3".
pub fn figures_text(card: &CardDef) -> String {
    let mut text = format!("{}{}", if card.unique { "unique " } else { "" }, card.card_type.word());
    if !card.subtypes.is_empty() {
        let subtypes: Vec<_> = card.subtypes.iter().map(|&subtype| subtype_name(subtype)).collect();
        text = format!("{text}: {}", subtypes.join(", "));
    }
    let cost = card.cost.map(|cost| match cost {
        PrintedCost::Credits(credits) => format!("cost {credits}"),
        PrintedCost::X => "cost X".into(),
    });
    let numbers = [
        ("memory", card.memory.map(i64::from)),
        ("strength", card.strength.filter(|_| !card.strength_is_x).map(i64::from)),
        ("trash cost", card.trash_cost.map(i64::from)),
        ("advancement requirement", card.requirement.filter(|_| !card.requirement_is_x).map(i64::from)),
        ("agenda points", card.points.map(i64::from)),
        ("link", card.link.map(i64::from)),
        ("minimum deck size", card.minimum_deck.map(i64::from)),
        ("influence limit", card.influence_limit.map(i64::from)),
    ];
    let numbers = numbers.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?)));
    let figures: Vec<_> = cost
        .into_iter()
        .chain(card.strength_is_x.then(|| "strength X".into()))
        .chain(card.requirement_is_x.then(|| "advancement requirement X".into()))
        .chain(numbers)
        .collect();
    if !figures.is_empty() {
        text = format!("{text}. {}", figures.join(", "));
    }
    capitalised(&text)
}

/// The limits that a card's subtypes and figures bring with them.
pub(super) fn limits(card: &CardDef) -> Vec<String> {
    let identity = card.card_type == CardType::Identity;
    let copies = if card.deck_limit == 1 { "copy" } else { "copies" };
    let deck_limit = format!("a deck can hold at most {} {copies} of this card", card.deck_limit);
    let alliance = card.alliance.as_ref().map(alliance).unwrap_or_default();
    let limits = [
        (card.alliance.is_some(), alliance.as_str()),
        (card.has(Subtype::Console), "you can have only 1 console installed"),
        (card.has(Subtype::Region), "a server can hold only 1 region"),
        (!identity && card.deck_limit != 3, &deck_limit),
    ];
    let limits = limits.into_iter().filter(|&(applies, _)| applies).map(|(_, limit)| finished(limit));
    limits.chain(card.deck_rules.iter().map(|&rule| finished(&deck_rule(rule)))).collect()
}

fn deck_rule(rule: DeckRule) -> String {
    match rule {
        DeckRule::StarterOnly => "this identity is only for the starter decks".into(),
        DeckRule::Singleton => "no two cards in your deck can have the same name".into(),
        DeckRule::ForeignAgendas(most) => {
            format!("your deck can also hold up to {most} different agendas of each other faction")
        }
        DeckRule::Without(faction) => format!("your deck can hold no {} card", faction_name(faction)),
        DeckRule::FirstCopyFree(card_type) => {
            format!("one copy of each {} in your deck uses no influence", type_noun(card_type).one)
        }
    }
}

fn alliance(alliance: &Alliance) -> String {
    let noun = match &alliance.allies {
        Allies::All => Noun::regular("card"),
        Allies::Faction(faction) => Noun::regular("card").after(faction_name(*faction)).after("non-alliance"),
        Allies::Type(card_type) => type_noun(*card_type),
        Allies::Titled(title) => Noun::new("copy of", "copies of").before(title),
    };
    let bound = if alliance.comparison == Comparison::AtMost { "at most" } else { "at least" };
    format!("this card uses no influence in a deck with {bound} {}", noun.counted(alliance.count))
}

/// A subtype as it stands in a card's heading: "Code Gate".
pub fn subtype_name(subtype: Subtype) -> String {
    let word: &str = subtype.into();
    match subtype {
        Subtype::Ai | Subtype::Ap | Subtype::Next => word.to_uppercase(),
        Subtype::Caissa => "Caïssa".into(),
        Subtype::ConsumerGrade | Subtype::GMod | Subtype::OffSite => capitalised(&word.replace('_', "-")),
        _ => word.split('_').map(capitalised).collect::<Vec<_>>().join(" "),
    }
}

/// Such as "Haas-Bioroid".
pub fn faction_name(faction: Faction) -> &'static str {
    match faction {
        Faction::HaasBioroid => "Haas-Bioroid",
        Faction::Jinteki => "Jinteki",
        Faction::Nbn => "NBN",
        Faction::WeylandConsortium => "Weyland Consortium",
        Faction::NeutralCorp => "Neutral Corp",
        Faction::Anarch => "Anarch",
        Faction::Criminal => "Criminal",
        Faction::Shaper => "Shaper",
        Faction::Adam => "Adam",
        Faction::Apex => "Apex",
        Faction::SunnyLebeau => "Sunny Lebeau",
        Faction::NeutralRunner => "Neutral Runner",
    }
}

/// A subtype as it stands in a sentence: "code gate", "AI".
pub(super) fn subtype_word(subtype: Subtype) -> String {
    let name = subtype_name(subtype);
    if name == name.to_uppercase() { name } else { name.to_lowercase() }
}

/// The noun for a card with this subtype, for those that players use as nouns.
pub(super) fn subtype_noun(subtype: Subtype) -> Option<Noun> {
    use Subtype::*;
    let nouns = [Barrier, CodeGate, Sentry, Icebreaker, Fracter, Decoder, Killer, Console, Region, Current, Lockdown];
    nouns.contains(&subtype).then(|| Noun::regular(&subtype_word(subtype)))
}

pub(super) fn type_noun(card_type: CardType) -> Noun {
    match card_type {
        CardType::Ice | CardType::Hardware => Noun::regular("piece").before("of").before(card_type.word()),
        _ => Noun::regular(card_type.word()),
    }
}

pub(super) fn counter_noun(counter: Counter) -> Noun {
    match counter {
        Counter::Credit => Noun::regular("credit"),
        Counter::BadPublicity => Noun::regular("bad publicity counter"),
        Counter::Advancement | Counter::Virus | Counter::Power | Counter::Agenda => {
            Noun::regular("counter").after(counter.word())
        }
    }
}

pub(super) fn damage_noun(damage: Damage) -> Noun {
    Noun::mass("damage").after(damage.word())
}
