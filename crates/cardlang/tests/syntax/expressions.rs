use rulebound_cardlang::*;
use strum::VariantArray;

use crate::support::*;

/// Binds one name of each type that an expression can hold.
const NAMES: &str = "let n = 1 let c = self let s = mark let t = choose_name corp";

fn number(text: &str) -> Number {
    let Verb::Sabotage(number) = verb(&format!("{NAMES} sabotage {text}")) else { unreachable!() };
    number
}

fn cards(text: &str) -> Cards {
    let Verb::Trash(target) = verb(&format!("{NAMES} trash {text}")) else { unreachable!() };
    target.cards
}

fn servers(text: &str) -> Servers {
    let Verb::Breach(servers) = verb(&format!("{NAMES} breach {text}")) else { unreachable!() };
    servers
}

fn condition(text: &str) -> Condition {
    let Statement::If { condition, .. } = statement(&format!("{NAMES} if {text} {{ }}")) else { unreachable!() };
    condition
}

fn filter(text: &str) -> Condition {
    let Cards::Filter(_, filter) = cards(&format!("grip[{text}]")) else { unreachable!() };
    *filter
}

fn history(kind: EventKind, stretch: Stretch) -> Box<History> {
    boxed(History { pattern: Pattern::any(kind), stretch })
}

fn compare(left: Number, comparison: Comparison, right: Number) -> Condition {
    Condition::Compare(boxed([left, right]), comparison)
}

#[test]
fn every_number_has_a_spelling() {
    let own = |figure| Number::Of(boxed(Cards::This), figure);
    let runner = |figure| Number::Player(Side::Runner, figure);
    for (text, expected) in [
        ("10000", n(10_000)),
        ("n", Number::Var(Var(0))),
        ("X", Number::X),
        ("1 + 2 * 3", Number::Sum(boxed([n(1), Number::Product(boxed([n(2), n(3)]))]))),
        ("(1 + 2) * 3", Number::Product(boxed([Number::Sum(boxed([n(1), n(2)])), n(3)]))),
        ("3 - 2 -1", Number::Difference(boxed([Number::Difference(boxed([n(3), n(2)])), n(1)]))),
        ("if turn is corp then 1 else -2", Number::If(boxed(CORP_TURN), boxed([n(1), n(-2)]))),
        ("self.agenda", own(CardFigure::Counters(Counter::Agenda))),
        ("self.credits", own(CardFigure::Counters(Counter::Credit))),
        ("self.strength", own(CardFigure::Strength)),
        ("self.points", own(CardFigure::Points)),
        ("self.requirement", own(CardFigure::Requirement)),
        ("self.printed_cost", own(CardFigure::PrintedCost)),
        ("self.printed_points", own(CardFigure::PrintedPoints)),
        ("runner.credits", runner(PlayerFigure::Credits)),
        ("runner.clicks", runner(PlayerFigure::Clicks)),
        ("runner.tags", runner(PlayerFigure::Tags)),
        ("runner.points", runner(PlayerFigure::Points)),
        ("runner.link", runner(PlayerFigure::Link)),
        ("runner.max_hand", runner(PlayerFigure::MaxHand)),
        ("runner.free_memory", runner(PlayerFigure::FreeMemory)),
        ("runner.core_damage", runner(PlayerFigure::CoreDamage)),
        ("corp.bad_publicity", Number::Player(Side::Corp, PlayerFigure::BadPublicity)),
        ("count grip + 1", Number::Sum(boxed([Number::Count(boxed(GRIP)), n(1)]))),
        ("times access this run", Number::Times(history(EventKind::Access, Stretch::This(Period::Run)))),
        (
            "total points of score last_turn corp",
            Number::Total(history(EventKind::Score, Stretch::LastTurn(Side::Corp)), CardFigure::Points),
        ),
        ("event.amount", Number::EventAmount),
        ("threat", Number::Threat),
    ] {
        assert_eq!(number(text), expected, "{text}");
    }
}

#[test]
fn every_set_of_cards_has_a_spelling() {
    let hq_or_rd = Cards::Union(vec![Cards::Zone(Zone::Hq), Cards::Zone(Zone::Rd)]);
    for (text, expected) in [
        ("self", Cards::This),
        ("c", Cards::Var(Var(1))),
        ("event.card", Cards::EventCard),
        ("encountered", Cards::Encountered),
        ("approached", Cards::Approached),
        ("accessed", Cards::Accessed),
        ("drawn", Cards::Drawn),
        ("installed", Cards::Installed),
        ("top 2 of stack[event]", filtered(Cards::Top(Side::Runner, boxed(n(2))), of_type(CardType::Event))),
        ("self.host.hosted", Cards::Hosted(boxed(Cards::Host(boxed(Cards::This))))),
        ("any.ice", Cards::Protecting(boxed(Servers::All))),
        ("(hq | rd).root", Cards::Root(boxed(Servers::Union(vec![Servers::Hq, Servers::Rd])))),
        ("(hq | rd)[ice]", filtered(hq_or_rd, of_type(CardType::Ice))),
        ("hq | grip[ice]", Cards::Union(vec![Cards::Zone(Zone::Hq), filtered(GRIP, of_type(CardType::Ice))])),
    ] {
        assert_eq!(cards(text), expected, "{text}");
    }
}

#[test]
fn every_zone_has_a_spelling() {
    let words: Vec<_> = "rd stack hq grip archives heap corp.scored runner.scored play_area set_aside removed outside"
        .split(' ')
        .collect();
    assert_eq!(words.len(), Zone::VARIANTS.len());
    for (word, &zone) in words.into_iter().zip(Zone::VARIANTS) {
        assert_eq!(cards(word), Cards::Zone(zone));
        assert_eq!(filter(&format!("in {word}")), Condition::It(Trait::In(zone)));
    }
}

#[test]
fn every_set_of_servers_has_a_spelling() {
    let is_mark = Condition::Overlap(boxed([Servers::It, Servers::Mark]));
    for (text, expected) in [
        ("archives", Servers::Archives),
        ("central", Servers::Central),
        ("remote", Servers::Remote),
        ("any", Servers::All),
        ("attacked", Servers::Attacked),
        ("s", Servers::Var(Var(2))),
        ("event.server", Servers::EventServer),
        ("self.server", Servers::Of(boxed(Cards::This))),
        ("hq | mark", Servers::Union(vec![Servers::Hq, Servers::Mark])),
        (
            "(hq | rd)[it is mark]",
            Servers::Filter(boxed(Servers::Union(vec![Servers::Hq, Servers::Rd])), boxed(is_mark)),
        ),
    ] {
        assert_eq!(servers(text), expected, "{text}");
    }
}

#[test]
fn every_condition_has_a_spelling() {
    let tagged = || compare(Number::Player(Side::Runner, PlayerFigure::Tags), Comparison::AtLeast, n(1));
    let first_encounter = Pattern { first: Some(Period::Turn), ..Pattern::any(EventKind::Encounter) };
    for (text, expected) in [
        (
            "tagged or not tagged and turn is corp",
            Condition::Any(vec![tagged(), Condition::All(vec![Condition::Not(boxed(tagged())), CORP_TURN])]),
        ),
        ("not (tagged or turn is corp)", Condition::Not(boxed(Condition::Any(vec![tagged(), CORP_TURN])))),
        ("1 == 2", compare(n(1), Comparison::Equal, n(2))),
        ("1 != 2", compare(n(1), Comparison::Unequal, n(2))),
        ("1 < 2", compare(n(1), Comparison::Less, n(2))),
        ("1 <= 2", compare(n(1), Comparison::AtMost, n(2))),
        ("1 > 2", compare(n(1), Comparison::More, n(2))),
        ("(1) >= 2", compare(n(1), Comparison::AtLeast, n(2))),
        ("(1 + X) is odd", Condition::Odd(boxed(Number::Sum(boxed([n(1), Number::X]))))),
        ("any grip | self", Condition::Exists(boxed(Cards::Union(vec![GRIP, Cards::This])))),
        ("any any.ice", Condition::Exists(boxed(Cards::Protecting(boxed(Servers::All))))),
        ("self is ice", Condition::Exists(boxed(filtered(Cards::This, of_type(CardType::Ice))))),
        (
            "attacked is hq | rd",
            Condition::Overlap(boxed([Servers::Attacked, Servers::Union(vec![Servers::Hq, Servers::Rd])])),
        ),
        (
            "happened encounter this encounter",
            Condition::Happened(history(EventKind::Encounter, Stretch::This(Period::Encounter))),
        ),
        ("during run", Condition::During(boxed(Pattern::any(EventKind::Run)))),
        ("during first encounter", Condition::During(boxed(first_encounter))),
        ("resolving self", Condition::Resolving(boxed(Cards::This))),
    ] {
        assert_eq!(condition(text), expected, "{text}");
    }
}

#[test]
fn every_trait_has_a_spelling() {
    for (text, expected) in [
        ("corp", Trait::Side(Side::Corp)),
        ("runner", Trait::Side(Side::Runner)),
        ("subtype corp", Trait::Subtype(Subtype::Corp)),
        ("installed", Trait::Installed),
        ("rezzed", Trait::Rezzed),
        ("unrezzed", Trait::Unrezzed),
        ("faceup", Trait::Faceup),
        ("facedown", Trait::Facedown),
        ("active", Trait::Active),
        ("advanceable", Trait::Advanceable),
        ("unique", Trait::Unique),
        ("flipped", Trait::Flipped),
        ("new", Trait::New),
        ("other", Trait::Other),
        ("named t", Trait::Named(Var(3))),
    ] {
        assert_eq!(filter(text), Condition::It(expected), "{text}");
    }
    for &card_type in CardType::VARIANTS {
        assert_eq!(filter(card_type.word()), of_type(card_type));
    }
    for &subtype in Subtype::VARIANTS.iter().filter(|&&subtype| subtype != Subtype::Corp) {
        assert_eq!(filter(subtype.into()), Condition::It(Trait::Subtype(subtype)));
    }
}

#[test]
fn filters_mix_traits_and_conditions() {
    let (ice, event) = (|| of_type(CardType::Ice), || of_type(CardType::Event));
    let its_points = Number::Of(boxed(Cards::It), CardFigure::Points);
    let credits = Number::Player(Side::Runner, PlayerFigure::Credits);
    for (text, expected) in [
        (
            "ice, event | ice, not event",
            Condition::All(vec![ice(), Condition::Any(vec![event(), ice()]), Condition::Not(boxed(event()))]),
        ),
        ("among grip | ice", Condition::Any(vec![Condition::Among(boxed(GRIP)), ice()])),
        ("among (installed | grip)", Condition::Among(boxed(Cards::Union(vec![Cards::Installed, GRIP])))),
        ("same_type event.card", Condition::SameType(boxed(Cards::EventCard))),
        ("runner.credits > it.points", compare(credits, Comparison::More, its_points)),
        ("event.amount is odd | event", Condition::Any(vec![Condition::Odd(boxed(Number::EventAmount)), event()])),
        ("it.server is remote", Condition::Overlap(boxed([Servers::Of(boxed(Cards::It)), Servers::Remote]))),
    ] {
        assert_eq!(filter(text), expected, "{text}");
    }
}
