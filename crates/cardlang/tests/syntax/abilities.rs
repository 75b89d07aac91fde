use rulebound_cardlang::*;
use strum::VariantArray;

use crate::support::*;

fn paid(text: &str) -> (Cost, Timing) {
    let AbilityKind::Paid { cost, timing } = ability(&format!("paid {text} {{ }}")).kind else { unreachable!() };
    (cost, timing)
}

fn declarations(text: &str) -> Vec<Declaration> {
    ability(&format!("static {{ {text} }}")).declarations().to_vec()
}

#[test]
fn every_kind_of_ability_has_a_spelling() {
    use EventKind::{Score, Steal, SuccessfulRun, Tag};
    let first_kind = |figures, text| library(figures, text)[id(0)].kind.clone();
    assert_eq!(
        first_kind(ICE, "on score | steal { }"),
        AbilityKind::On(vec![Pattern::any(Score), Pattern::any(Steal)])
    );
    assert_eq!(first_kind(ICE, "when turn is corp { }"), AbilityKind::When(CORP_TURN));
    assert_eq!(first_kind(ICE, "replace tag { }"), AbilityKind::Replace(would(Tag)));
    assert_eq!(first_kind(ICE, "replace tag { instead { } }"), AbilityKind::Substitute);
    assert_eq!(first_kind(ICE, "sub { }"), AbilityKind::Subroutine);
    assert_eq!(first_kind(EVENT, "static { subroutines 1 after on self { } }"), AbilityKind::Subroutine);
    assert_eq!(first_kind(EVENT, "play { }"), AbilityKind::Play);
    assert_eq!(
        first_kind(EVENT, "play { run hq { on success { } } }"),
        AbilityKind::On(vec![Pattern { linked: true, ..Pattern::any(SuccessfulRun) }])
    );
}

#[test]
fn flags_come_in_any_order() {
    let flagged = ability("on tag by corp once_per run persistent in heap if turn is corp { }");
    assert_eq!((flagged.user, flagged.limit, flagged.zone), (Some(Side::Corp), Some(Period::Run), Some(Zone::Heap)));
    assert_eq!((flagged.persistent, &flagged.guard), (true, &Some(CORP_TURN)));
    assert_eq!(flagged, ability("on tag in heap persistent once_per run by corp if turn is corp { }"));
}

#[test]
fn timing_follows_from_the_flag_or_the_cost() {
    for (text, expected) in [
        ("[1 click, 1 credit]", Timing::Action),
        ("[1 credit, 1 click]", Timing::Window),
        ("[lose 1 click]", Timing::Window),
        ("[1 click] access", Timing::Access),
        ("[1 click] interface once_per run", Timing::Interface(None)),
        ("[1 credit] interface sentry", Timing::Interface(Some(Subtype::Sentry))),
        (
            "[event.amount credits] interrupt tag | damage",
            Timing::Interrupt(vec![would(EventKind::Tag), would(EventKind::Damage)]),
        ),
    ] {
        assert_eq!(paid(text).1, expected, "{text}");
    }
}

#[test]
fn only_an_abilitys_own_words_make_it_need_an_encounter() {
    for (text, expected) in [
        ("paid [1 credit] { may { break 1 on self } }", true),
        ("paid [1 credit] { bypass until run { static { } } }", true),
        ("paid [encountered.strength credits] { }", true),
        ("paid [1 credit] if encountered is barrier { }", true),
        ("paid [1 credit] { boost 1 }", false),
        ("paid [1 credit] { until run { on encounter { bypass } } }", false),
    ] {
        assert_eq!(ability(text).needs_encounter, expected, "{text}");
    }
}

#[test]
fn every_cost_has_a_spelling() {
    let own = |fate| CostPart::Cards { fate, count: n(1), from: Cards::This, random: false };
    for (text, expected) in [
        ("X credits", CostPart::Credits { amount: Number::X, only: None }),
        ("1 credit from [ice]", CostPart::Credits { amount: n(1), only: Some(of_type(CardType::Ice)) }),
        ("less 1 if turn is corp", CostPart::Discount { amount: n(1), condition: CORP_TURN }),
        ("2 clicks", CostPart::SpendClicks(n(2))),
        ("lose 2 clicks", CostPart::LoseClicks(n(2))),
        ("remove 2 virus", CostPart::Counters(Counter::Virus, n(2))),
        ("take 2 tags", CostPart::TakeTags(n(2))),
        ("remove 1 tag", CostPart::RemoveTags(n(1))),
        ("suffer 2 meat", CostPart::Damage(Damage::Meat, n(2))),
        ("trash self", own(Fate::Trash)),
        ("forfeit self", own(Fate::Forfeit)),
        ("remove_from_game self", own(Fate::RemoveFromGame)),
        ("derez self", own(Fate::Derez)),
        ("trash 2 of grip", CostPart::Cards { fate: Fate::Trash, count: n(2), from: GRIP, random: false }),
        ("reveal random 2 of grip", CostPart::Cards { fate: Fate::Reveal, count: n(2), from: GRIP, random: true }),
    ] {
        assert_eq!(paid(&format!("[{text}]")).0, [expected], "{text}");
    }
}

#[test]
fn every_declaration_has_a_spelling() {
    use Declaration::*;
    let modify = |holder, stat, change| Modify { holder, stat, change, amount: n(1) };
    let subtype = |gained| Subtype { cards: GRIP, subtype: rulebound_cardlang::Subtype::Ap, gained };
    let subroutines = |before| Subroutines { ice: Cards::This, count: n(2), before, subroutine: id(0) };
    let (rez, play) = (|| Pattern::any(EventKind::Rez), || Pattern::any(EventKind::Play));
    let scored = Cards::Zone(Zone::CorpScored);
    for (text, expected) in [
        ("runner.memory += 1", modify(Holder::Player(Side::Runner), Stat::Memory, Change::Raise)),
        ("corp.allotted_clicks -= 1", modify(Holder::Player(Side::Corp), Stat::AllottedClicks, Change::Lower)),
        ("corp.scored.points = 1", modify(Holder::Cards(scored), Stat::Points, Change::Set)),
        ("self.requirement -= 1", modify(Holder::Cards(Cards::This), Stat::Requirement, Change::Lower)),
        ("reserved_memory 2 for [program]", ReservedMemory { amount: n(2), only: of_type(CardType::Program) }),
        ("blank grip", Blank { cards: GRIP, but_subroutines: false }),
        ("blank grip but_subroutines", Blank { cards: GRIP, but_subroutines: true }),
        ("gain_subtype ap on grip", subtype(true)),
        ("lose_subtype ap on grip", subtype(false)),
        ("subroutines 2 before on self { end_run }", subroutines(true)),
        ("subroutines 2 after on self { end_run }", subroutines(false)),
        ("forbid rez", Forbid(rez())),
        ("price rez += 1", Price { pattern: rez(), change: Change::Raise, amount: n(1), clicks: false }),
        ("price rez -= 1 click", Price { pattern: rez(), change: Change::Lower, amount: n(1), clicks: true }),
        ("additional rez [1 click]", Additional { pattern: rez(), ways: vec![vec![CostPart::SpendClicks(n(1))]] }),
        ("spendable", Spendable(vec![])),
        ("spendable for rez | play", Spendable(vec![rez(), play()])),
        ("recurring 2", Recurring(n(2))),
        ("hosts 2 of [program]", Hosts { capacity: Some(n(2)), only: of_type(CardType::Program), discount: None }),
        ("part_payment trash grip for 3", PartPayment { fate: Fate::Trash, from: GRIP, credits: n(3) }),
        ("advanceable", Advanceable),
        ("require turn is corp", Require(CORP_TURN)),
        ("install_on installed", InstallOn(Cards::Installed)),
        ("only_in hq", OnlyIn(Servers::Hq)),
        ("limit_x 3", LimitX(n(3))),
        ("stays_until rez | play", Stays(vec![rez(), play()])),
    ] {
        assert_eq!(declarations(text), [expected], "{text}");
    }
    let grants = [0, 1].map(|ability| Grant { cards: GRIP, ability: id(ability) });
    assert_eq!(declarations("grant grip { on tag { } static { } }"), grants);
}

#[test]
fn a_parenthesis_on_a_new_line_begins_a_declaration() {
    let both = declarations("forbid steal\n(self | self.host).strength += 1");
    assert!(matches!(both[..], [Declaration::Forbid(_), Declaration::Modify { .. }]));
}

#[test]
fn every_part_of_a_pattern_has_a_spelling() {
    let pattern = |text: &str| ability(&format!("on {text} {{ }}")).patterns()[0].clone();
    for &kind in EventKind::VARIANTS.iter().filter(|&&kind| kind != EventKind::EncounterAbility) {
        assert_eq!(pattern(kind.word()), Pattern::any(kind));
    }
    let trash = || Pattern::any(EventKind::Trash);
    let ice = || Some(of_type(CardType::Ice));
    let (hq_or_rd, not_heap) = (Zones::NONE.with(Zone::Hq).with(Zone::Rd), Zones::ALL.without(Zone::Heap));
    for (text, expected) in [
        ("first would trash", Pattern { first: Some(Period::Turn), would: true, ..trash() }),
        ("first_in_run trash", Pattern { first: Some(Period::Run), ..trash() }),
        ("first_in_encounter trash", Pattern { first: Some(Period::Encounter), ..trash() }),
        ("trash(self, by corp)", Pattern { own: true, actor: Some(Side::Corp), ..trash() }),
        ("trash([ice], on mark)", Pattern { subject: ice(), server: Some(Servers::Mark), ..trash() }),
        ("trash(cause [ice])", Pattern { cause: ice(), ..trash() }),
        ("trash(from hq | rd, not to heap)", Pattern { from: hq_or_rd, to: not_heap, ..trash() }),
        ("trash(to hq | rd, not from heap)", Pattern { to: hq_or_rd, from: not_heap, ..trash() }),
    ] {
        assert_eq!(pattern(text), expected, "{text}");
    }
    for word in ["basic", "subroutine", "installing", "accessed", "successful", "unadvanced", "net", "meat", "core"] {
        let mark = Marks::from_name(&word.to_uppercase()).unwrap();
        assert_eq!(pattern(&format!("trash({word})")), Pattern { with: mark, ..trash() });
        assert_eq!(pattern(&format!("trash(not {word})")), Pattern { without: mark, ..trash() });
    }
}
