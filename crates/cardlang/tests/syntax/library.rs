use rulebound_cardlang::*;

use crate::support::*;

#[test]
fn the_shipped_cards_compile() {
    let sources = shipped();
    let library = compile(&sources).unwrap_or_else(|error| panic!("{error}"));
    assert!(library.cards().len() >= sources.len());
    assert_eq!(library.by_id("tsakhia_bankhar_gantulga").unwrap().title, "Tsakhia \"Bankhar\" Gantulga");
}

#[test]
fn figures_are_read() {
    let library = compile(&shipped()).unwrap();
    let liberty = library.by_id("lady_liberty").unwrap();
    assert_eq!((liberty.card_type, liberty.faction), (CardType::Asset, Faction::NeutralCorp));
    assert_eq!(liberty.subtypes, [Subtype::Region, Subtype::Ritzy]);
    assert_eq!(liberty.pools, [Pool::Eternal]);
    assert_eq!((liberty.unique, liberty.deck_limit, liberty.influence), (true, 1, Some(0)));
    assert_eq!((liberty.cost, liberty.trash_cost), (Some(PrintedCost::Credits(5)), Some(4)));

    let apex = library.by_title("Apex").unwrap();
    assert_eq!((apex.memory, apex.link, apex.deck_limit), (Some(4), Some(0), 1));
    assert_eq!((apex.minimum_deck, apex.influence_limit), (Some(45), Some(25)));

    let obokata = library.by_id("obokata_protocol").unwrap();
    assert_eq!((obokata.requirement, obokata.points, obokata.deck_limit), (Some(5), Some(3), 3));
    assert_eq!(library.by_id("archer").unwrap().strength, Some(6));
    assert_eq!(library.by_id("ad_blitz").unwrap().cost, Some(PrintedCost::X));
}

#[test]
fn a_file_can_have_several_cards_comments_a_bom_and_crlf() {
    let second = format!("card 15_minutes {{\r\n title \"# \\\\\" # }}\r\n {RESOURCE}\r\n}}");
    let library = compile_text(&format!("\u{feff}# é\r\n{}\r\n{second} # end", card(RESOURCE, ""))).unwrap();
    let [minutes, test] = library.cards() else { panic!("not two cards") };
    assert_eq!((minutes.title.as_str(), &minutes.source), ("# \\", &second));
    assert_eq!(test.source, card(RESOURCE, ""));
    assert!(compile_text("# nothing").unwrap().cards().is_empty());
}

#[test]
fn a_duplicate_names_both_places() {
    let first = source("a.card", &format!("\ncard one {{ title \"Brân\" {RESOURCE} }}"));
    let clash = |text: &str| compile(&[first.clone(), source("b.card", text)]).unwrap_err().to_string();
    assert_eq!(
        clash(&format!("card one {{ title \"Two\" {RESOURCE} }}")),
        "b.card:1:6: the id `one` is already used at a.card:2:6"
    );
    assert_eq!(
        clash(&format!("card two {{ title \"BRAN\" {RESOURCE} }}")),
        "b.card:1:12: the title \"BRAN\" is already used at a.card:2:12"
    );
}

#[test]
fn nested_abilities_come_before_their_holder() {
    let library = library(EVENT, "play { run rd { on success { until run { static { forbid steal } } } } }");
    let kinds: Vec<_> = library.abilities().iter().map(|ability| &ability.kind).collect();
    assert!(matches!(kinds[..], [AbilityKind::Static(_), AbilityKind::On(_), AbilityKind::Play]));
    assert_eq!(library.cards()[0].abilities, [id(2)]);
}

#[test]
fn only_the_kinds_looked_back_on_are_recalled() {
    use EventKind::{Draw, Encounter, Rez, Score, Steal, Tag};
    let abilities = "on first tag | trash if happened steal last_turn runner and during encounter { }
        replace first draw { set_amount times rez this run + total points of score this turn }";
    let recall = library(RESOURCE, abilities).cards()[0].recall;
    assert_eq!(recall.happened, EventKinds::of(&[Tag, Steal, Encounter, Rez, Score]));
    assert_eq!(recall.imminent, EventKinds::of(&[Draw]));
    assert_eq!(recall.earlier_turns, EventKinds::of(&[Steal]));
}
