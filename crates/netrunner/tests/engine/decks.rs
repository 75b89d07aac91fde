use std::collections::BTreeSet;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rulebound_cardlang::describe::{block_text, card_text, figures_text};
use rulebound_cardlang::{CardDef, CardType, DeckRule, Pool, PrintedCost, Side, Source, Subtype};
use rulebound_core::{Asking, Dice, Game, Key};
use rulebound_netrunner::cards::{library, library_with};
use rulebound_netrunner::deck::{BUILTIN_NAMES, Deck, DeckError, MAX_FILE_BYTES, RandomDecks};
use rulebound_netrunner::{Netrunner, Setup, seat_of};
use serde_json::{Value, json};

const IDENTITY: &str = "Haas-Bioroid: Precision Design";

fn parse(bytes: impl AsRef<[u8]>) -> Result<Deck, DeckError> {
    Deck::parse("list.txt", bytes.as_ref(), &library(), None)
}

/// A list with the identity on line 1.
fn with_identity(cards: &str) -> Result<Deck, DeckError> {
    parse(format!("{IDENTITY}\n{cards}"))
}

fn error(result: Result<Deck, DeckError>) -> String {
    result.unwrap_err().to_string()
}

fn problems(deck: Result<Deck, DeckError>) -> Vec<String> {
    deck.unwrap().check(&library()).problems
}

#[test]
fn the_starter_decks_are_legal() {
    let library = library();
    let expected = [(34, Some(14), 6), (30, None, 6), (44, Some(18), 7), (40, None, 7)];
    for (name, expected) in BUILTIN_NAMES.into_iter().zip(expected) {
        let deck = Deck::builtin(name, &library).unwrap();
        let legality = deck.check_in_pool(&library, Pool::Gateway);
        assert!(legality.legal, "{name}: {:?}", legality.problems);
        assert_eq!((legality.cards, legality.agenda_points, deck.points_to_win), expected);
        assert_eq!(deck.name, name);
    }
    assert_eq!(Deck::builtin("starter", &library), None);
}

#[test]
fn a_starter_identity_needs_its_own_list() {
    let list = include_str!("../../decks/starter-runner.txt");
    assert_eq!(parse(list).unwrap().points_to_win, 6);
    assert!(problems(parse(list)).is_empty());
    let changed = problems(parse(format!("{list}1 Leech")));
    assert!(matches!(&changed[..], [only] if only.contains("1.4.1a")), "{changed:?}");
}

#[test]
fn every_way_of_writing_a_count_gives_the_same_deck() {
    let expected = with_identity("3 Brân 1.0\n1 Tomorrowʼs Headline").unwrap();
    for list in [
        "3x Brân 1.0\n1x Tomorrow's Headline",
        "tomorrow’s headline x1\nBRAN 1.0 X3",
        "2 x Bran 1.0\n1\tTomorrow`s  Headline\n1× \"Bran 1.0\"",
        "Bran 1.0 (System Gateway) x 3 ●●\n1 Tomorrow's Headline [sg] ••••• •",
    ] {
        assert_eq!(with_identity(list).as_ref(), Ok(&expected), "{list}");
    }
}

#[test]
fn exports_are_read_with_their_names() {
    let expected = with_identity("3 Hedge Fund\n2 Whitespace").unwrap();
    let body = "Operation (3)\n3x Hedge Fund (System Gateway) \n\nCode Gate (2)\n2x Whitespace\n\n\
        0 influence spent (max 15, available 15)\n0 agenda points (between 18 and 19)\n5 cards (min 40)\n\
        Cards up to System Gateway\n\nDeck built on https://netrunnerdb.com.";
    for name in ["Rush", "Clearinghouse", "2025 Worlds", "3 Little Pigs"] {
        let deck = parse(format!("{name}\n\n{IDENTITY} (System Gateway)\n\n{body}"));
        assert_eq!(deck, Ok(Deck { name: name.into(), ..expected.clone() }));
    }
    let noted = parse(format!(";; title: Rush\n;; identity: {IDENTITY}\n;; identity-code: 30035\n{body}"));
    assert_eq!(noted, Ok(Deck { name: "Rush".into(), ..expected.clone() }));
    assert_eq!(Deck::parse("decks/list.txt", body.as_bytes(), &library(), Some("haas-bioroid")), Ok(expected));
}

#[test]
fn every_encoding_gives_the_same_deck() {
    let text = format!("{IDENTITY}\r\n3 Brân 1.0 •\r\n1 Tomorrow’s Headline\r\n");
    let expected = parse(&text).unwrap();
    for text in [text.clone(), format!("\u{feff}{text}"), text.replace('\n', "")] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.clone().into_bytes()] {
            assert_eq!(parse(bytes).as_ref(), Ok(&expected));
        }
    }
    assert_eq!(parse(encoding_rs::WINDOWS_1252.encode(&text).0), Ok(expected));
}

#[test]
fn headings_and_footers_may_have_non_breaking_spaces() {
    let list = "Code Gate (3)\n3 Tithe\n49 cards (min 45)\nCards up to Elevation";
    assert_eq!(with_identity(&list.replace(' ', "\u{a0}")).unwrap(), with_identity(list).unwrap());
}

#[test]
fn a_playable_card_is_never_called_unplayable() {
    let message = error(with_identity("3 Hedge Fund\0"));
    assert!(message.contains("did you mean \"Hedge Fund\"?"), "{message}");
}

#[test]
fn an_identity_among_symbols_is_an_error_at_its_line() {
    for line in [
        "🔥🔥🔥 NBN: Reality Plus 🔥🔥🔥",
        "🔥🔥🔥 NBN: Realty Plus 🔥🔥🔥",
        "NBN: Reality Plus - 40/15 - System Gateway",
    ] {
        let message = error(parse(format!("\n{line}\n3 Hedge Fund")));
        assert!(message.starts_with("list.txt:2: ") && message.contains("\"NBN: Reality Plus\""), "{line}: {message}");
        assert!(parse(format!("{line}\n{IDENTITY}\n3 Hedge Fund")).is_ok(), "{line} can still be a name");
    }
    assert!(matches!(parse("🔥 NBN rush 🔥\n3 Hedge Fund"), Err(DeckError::NoIdentity { .. })));
    assert!(error(parse("")).contains("no cards"), "no identity would mend an empty list");
}

#[test]
fn bad_lists_name_the_line_and_the_cause() {
    let misspelt = "list.txt:3: no playable card is called \"Hedge Fnd\"; did you mean \"Hedge Fund\"?";
    assert_eq!(error(with_identity("\n3x Hedge Fnd (System Gateway) ●")), misspelt);
    for (line, cause) in [
        ("Hedge Fund", "has no count"),
        ("Hedge Fund (3)", "has no count"),
        ("Hedge Fnd (3)", "did you mean"),
        ("-1 Hedge Fund", "did you mean"),
        ("2 Zzyzx", "\"Zzyzx\""),
        ("0 Hedge Fund", "from 1 to 1000"),
        ("99999999999999999999999 Hedge Fund", "from 1 to 1000"),
        ("NBN: Reality Plus", "two identities"),
        ("2 NBN: Reality Plus", "one identity"),
        (";; identity: Hedge Fund", "not an identity"),
    ] {
        let message = error(with_identity(line));
        assert!(message.starts_with("list.txt:2: ") && message.contains(cause), "{line}: {message}");
    }
    assert!(error(parse(format!("3 Zzyzx\n{IDENTITY}\n3 Hedge Fund"))).starts_with("list.txt:1: "));
    assert!(error(parse("NBN: Realty Plus\n3 Hedge Fund")).contains("did you mean \"NBN: Reality Plus\""));
    assert!(error(parse("3 Hedge Fund")).contains("no identity"));
    assert!(error(parse(IDENTITY)).contains("no cards"));
    assert!(error(with_identity("600 Hedge Fund\n600 Tithe")).contains("more than 1000"));
    assert!(error(parse(vec![b'\n'; MAX_FILE_BYTES + 1])).contains("1 MiB"));
}

#[test]
fn every_broken_rule_is_given() {
    let found = problems(with_identity("4 Hedge Fund\n1 Cleaver\n1 Above the Law\n3 Anoetic Void\n3 Pharos"));
    for cause in ["1.4.3", "Runner card", "no influence cost", "21 influence", "18 or 19", "4 copies of Hedge Fund"] {
        assert_eq!(found.iter().filter(|problem| problem.contains(cause)).count(), 1, "{cause}: {found:?}");
    }
    assert_eq!(found.len(), 6);
    assert!(problems(with_identity("2 Luminal Transubstantiation")).iter().any(|it| it.contains("limit of 1 ")));
    let outside = with_identity("1 Archer").unwrap().check_in_pool(&library(), Pool::Gateway).problems;
    assert!(outside.iter().any(|problem| problem.starts_with("Archer is not in the gateway pool")));
}

#[test]
fn agenda_points_follow_the_size() {
    for (size, points) in [(44, "18 or 19"), (45, "20 or 21"), (54, "22 or 23"), (55, "24 or 25"), (66, "28 or 29")] {
        assert!(problems(with_identity(&format!("{size} Tithe"))).iter().any(|it| it.contains(points)), "{size}");
    }
}

#[test]
fn random_decks_are_legal_and_playable_and_reach_the_whole_pool() {
    let library = library();
    for pool in [Pool::Gateway, Pool::Startup, Pool::Standard, Pool::Eternal] {
        let decks = RandomDecks::new(&library, pool);
        let mut seen = BTreeSet::new();
        for (side, seed) in Side::BOTH.into_iter().flat_map(|side| (0..1000).map(move |seed| (side, seed))) {
            let deck = decks.draw(side, &mut Dice::new(Key::from_seed(seed), 0)).unwrap();
            let legality = deck.check_in_pool(&library, pool);
            assert!(legality.legal && deck.side(&library) == side, "{legality:?}");
            let count = |test: &dyn Fn(&CardDef) -> bool| -> u32 {
                deck.cards.iter().filter(|&&(card, _)| test(&library[card])).map(|&(_, copies)| copies).sum()
            };
            if side == Side::Corp {
                assert!((13..=22).contains(&count(&|card| card.card_type == CardType::Ice)), "{legality:?}");
                assert!(count(&|card| card.has(Subtype::Transaction) || card.has(Subtype::Advertisement)) >= 5);
            } else {
                for breaker in [Subtype::Fracter, Subtype::Decoder, Subtype::Killer] {
                    assert!(count(&|card| card.has(breaker)) >= 2, "{legality:?}");
                }
            }
            seen.extend(deck.cards.iter().map(|&(card, _)| card).chain([deck.identity]));
        }
        for card in library.cards().iter().filter(|card| card.pools.contains(&pool)) {
            let starter = card.deck_rules.contains(&DeckRule::StarterOnly);
            assert_eq!(seen.contains(&card.index), !starter, "{} in {pool:?}", card.title);
        }
    }
}

#[test]
fn a_random_deck_follows_from_its_dice() {
    let draw = |seed| Deck::random(Side::Corp, Pool::Gateway, &library(), &mut Dice::new(Key::from_seed(seed), 0));
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}

#[test]
fn a_designers_card_can_be_listed() {
    let text = "card seven { title \"7 Xylophones\" type operation faction nbn cost 0 influence 1 play { draw 1 } }";
    let library = library_with(vec![Source { name: "seven.card".into(), text: text.into() }]).unwrap();
    let list = format!("{IDENTITY}\n2 7 Xylophones\n7 xylophones x1");
    let legality = Deck::parse("list.txt", list.as_bytes(), &library, None).unwrap().check(&library);
    assert_eq!((legality.counts["7 Xylophones"], legality.influence), (3, 3));
}

#[test]
fn generated_text_is_well_formed_for_every_card() {
    let library = library();
    for card in library.cards() {
        let text = card_text(&library, card);
        assert!(text.lines().count() >= card.abilities.len(), "{}", card.title);
        assert_eq!(text.lines().filter(|line| line.starts_with("↳ ")).count(), card.subroutines.len());
        assert!(text.lines().all(|line| line.ends_with(['.', '”']) && !line.starts_with(char::is_lowercase)), "{text}");
        assert!(!["  ", " ,", "..", "_", "what was chosen"].iter().any(|flaw| text.contains(flaw)), "{text}");
    }
    let cleaver = library.by_id("cleaver").unwrap();
    assert_eq!(figures_text(cleaver), "Program: Icebreaker, Fracter. Cost 3, memory 1, strength 3");
    let drain = library.by_id("whitespace").unwrap().subroutines[0];
    let labels = Side::BOTH.map(|reader| block_text(&library, drain, reader, &library[drain].body));
    assert_eq!(labels, ["The Runner loses 3 credits", "Lose 3 credits"]);
}

/// 2.14.3.
#[test]
fn an_alliance_card_is_free_among_enough_allies() {
    let influence = |list: &str| parse(format!("NBN: Reality Plus\n{list}")).unwrap().check(&library()).influence;
    let assets = "3 Spin Doctor\n3 Regolith Mining License";
    assert_eq!(influence(&format!("{assets}\n2 Mumbad Virtual Tour")), 4);
    assert_eq!(influence(&format!("{assets}\n2 Mumbad Virtual Tour\n1 Daily Business Show")), 0);

    // Alliance cards are no allies, not even of themselves.
    let five = "3 Diviner\n2 Karunā";
    assert_eq!(influence(&format!("{five}\n3 Raman Rai")) - influence(five), 9);
    let six = "3 Diviner\n3 Karunā";
    assert_eq!(influence(&format!("{six}\n3 Raman Rai")), influence(six));
}

/// 1.5.3a, 1.5.3c, 1.5.4a.
#[test]
fn extra_cards_are_brought_along_and_are_no_part_of_the_deck() {
    let library = library();
    let (corp, runner) =
        (Deck::builtin("gateway-corp", &library).unwrap(), parse("Adam\n3 Safety First\n1 Rebirth").unwrap());
    let setup = Setup::new(library.clone(), corp, runner.clone()).unwrap();
    let brought = setup.deck(Side::Runner);
    assert_eq!(brought.check(&library), runner.check(&library));
    assert_eq!(brought.without_extras(), runner);

    // A record keeps the deck alone, and brings the same extras again.
    for setup in [Netrunner::read_setup(Netrunner::write_setup(&setup)).unwrap(), setup] {
        let mut game = Netrunner::new(&setup, Key::from_seed(1), Asking::Discreet);
        game.settle(None);
        let (own, opposing) = (game.view(seat_of(Side::Runner)), game.view(seat_of(Side::Corp)));
        let outside: Vec<&str> = own.runner.outside.iter().map(|card| card.face.unwrap().0.id.as_str()).collect();
        assert!(outside.contains(&"safety_first") && outside.contains(&"andromeda_dispossessed_ristie"));
        assert!(!outside.contains(&"adam_compulsive_hacker") && !outside.contains(&"the_catalyst_convention_breaker"));
        assert_eq!((opposing.runner.deck.count, opposing.runner.outside.len()), (4, 0));
    }
}

#[test]
fn figures_match_netrunnerdb() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/netrunner/nrdb/cards.jsonl");
    let Ok(lines) = std::fs::read_to_string(path) else {
        eprintln!("skipped: NetrunnerDB's data is not beside the checkout");
        return;
    };
    let published: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut differences = Vec::new();
    for card in library().cards() {
        let theirs = published.iter().find(|theirs| theirs["id"] == card.id).expect(&card.id);
        let identity = card.card_type == CardType::Identity;
        let card_type =
            if identity { format!("{}_identity", card.side().word()) } else { card.card_type.word().into() };
        // NetrunnerDB writes a cost of X as null.
        let cost = card.cost.filter(|&cost| cost != PrintedCost::X).map(|_| card.printed_cost());
        let ours = json!({
            "title": card.title,
            "card_type_id": card_type,
            "faction_id": card.faction,
            "subtypes": Some(&card.subtypes).filter(|subtypes| !subtypes.is_empty()),
            "is_unique": card.unique,
            "deck_limit": if identity { 1 } else { card.deck_limit },
            "influence_cost": card.influence,
            "cost": cost,
            "trash_cost": card.trash_cost,
            "strength": card.strength.filter(|_| !card.strength_is_x),
            if identity { "mu_limit" } else { "memory_cost" }: card.memory,
            "advancement_requirement": card.requirement.filter(|_| !card.requirement_is_x),
            "agenda_points": card.points,
            "base_link": card.link,
            "minimum_deck_size": card.minimum_deck,
            "influence_limit": card.influence_limit,
        });
        for (key, value) in ours.as_object().unwrap().iter().filter(|&(key, value)| theirs[key] != *value) {
            differences.push(format!("{}: {key} is {value}, not {}", card.id, theirs[key]));
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

/// Lists made of the pieces that the reader looks for, which reach further than random bytes do.
fn jumbled_list() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        "(\n|\r| |x|×|[0-9]{1,12}|[()\\[\\]\"“”:#●]|;;|identity:|title:|Hedge Fund|Karunā|NBN|Agenda|cards|\\PC)";
    prop::collection::vec(pieces, 0..30).prop_map(|pieces| pieces.concat().into_bytes())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_input_gives_a_deck_or_an_error(bytes in prop_oneof![any::<Vec<u8>>(), jumbled_list()]) {
        for bytes in [[b"NBN\n3 Tithe\n", &bytes[..]].concat(), bytes] {
            match parse(bytes) {
                Ok(deck) => prop_assert!((1..=1000).contains(&deck.check(&library()).cards)),
                Err(error) => prop_assert!(error.to_string().starts_with("list.txt:")),
            }
        }
    }
}

/// List lines with the same number of copies of each of some comma-separated titles.
fn copies_of_each(copies: u32, titles: &str) -> String {
    titles.split(", ").map(|title| format!("{copies} {title}\n")).collect::<Vec<_>>().concat()
}

#[track_caller]
fn assert_only_problem(list: &str, cause: &str) {
    let found = problems(parse(list));
    assert!(matches!(&found[..], [only] if only.contains(cause)), "{cause}: {found:?}");
}

#[track_caller]
fn influence_of_legal(list: &str) -> u32 {
    let legality = parse(list).unwrap().check(&library());
    assert!(legality.legal, "{:?}", legality.problems);
    legality.influence
}

/// 1.4.5a.
#[test]
fn influence_is_counted_for_each_copy() {
    for (copies, influence) in [(1, 2), (2, 4)] {
        let deck = parse(format!("Zahya Sadeghi: Versatile Smuggler\n{copies} Diesel")).unwrap();
        assert_eq!(deck.check(&library()).influence, influence);
    }
}

#[test]
fn ampere_takes_single_copies_and_two_agendas_of_each_faction() {
    let agendas = "Project Vitruvius, Project Ingatan, Longevity Serum, Flower Sermon, Project Beale, \
        Kingmaking, Project Atlas, Azef Protocol, Orbital Superiority";
    let ice = "Afshar, Akhet, Anansi, Anemone, Anvil, Archer, Attini, Biawak, Bloop, Boto, Descent, Echo, \
        Enigma, Flare, Gemini, Hagen, Hammer, Hive, Ivik, Konjin, Lethe, Logjam, Merlin, Pharos, Ping, Pulse, \
        Reverb, Rime, Seraph, Stavka, Tithe, Tocsin, Vicsek, Wave, ezaM";
    let list = format!("Ampère: Cybernetics For Anyone\n{}{}", copies_of_each(1, agendas), copies_of_each(1, ice));
    assert!(influence_of_legal(&format!("{list}1 Offworld Office")) > 50);
    assert_only_problem(&format!("{list}1 Orbital Superiority"), "2 copies of Orbital Superiority");
    assert_only_problem(&format!("{list}1 Oaktown Renovation"), "3 different Weyland Consortium agendas");
}

#[test]
fn nova_takes_single_copies_of_any_faction() {
    let programs = "Abaasy, Aumakua, Azimat, Baker, Banner, Begemot, Botulus, Buzzsaw, Cache, Carmen, Cezve, \
        Chisel, Cleaver, Conduit, Corsair, Diwan, Euler, Gauss, Hantu, Hush, Ika, Imp, Inti, Leech, Makler, Mantle, \
        Mayfly, Muse, Nanuq, Nga, Num, Odore, Orca, Rezeki, Rook, Saci, Sipa, Unity, Utae";
    let list = format!("Nova Initiumia: Catalyst & Impetus\n{}", copies_of_each(1, programs));
    assert!(influence_of_legal(&format!("{list}1 Corroder")) > 50);
    assert_only_problem(&format!("{list}2 Corroder"), "2 copies of Corroder");
}

#[test]
fn custom_biotics_takes_no_jinteki_cards() {
    let titles = "Offworld Office, Send a Message, Project Ingatan, Bloop, Drafter, Echo, Hagen, Jaguarundi, \
        Pulse, Reverb, Scatter Field, Sleipnir, Vertigo, Wave";
    let (identity, cards) = ("Custom Biotics: Engineered for Success", copies_of_each(3, titles));
    assert_eq!(influence_of_legal(&format!("{identity}\n{cards}3 Ice Wall")), 3);
    assert_only_problem(&format!("{identity}\n{cards}3 Diviner"), "Diviner is a Jinteki card");
    assert_eq!(influence_of_legal(&format!("{IDENTITY}\n{cards}3 Diviner")), 6);
}

#[test]
fn the_professor_has_the_first_copy_of_each_program_free() {
    let shaper = "Aircheck, Aniccam, Burner, Deep Dive, Diesel, Indexing, Joy Ride, Khusyuk, LilyPAD, Madani, \
        Ritual, Spree, VRcation";
    let programs = copies_of_each(1, "Corroder, Cleaver, Imp, Leech, Botulus, Carmen");
    let list = format!("The Professor: Keeper of Knowledge\n{}{programs}", copies_of_each(3, shaper));
    assert_eq!(influence_of_legal(&list), 0);
    assert_eq!(influence_of_legal(&format!("{list}1 Leech")), 1);
    assert_only_problem(&format!("{list}1 Corroder"), "uses 2 influence");
    assert_only_problem(&format!("{list}1 Docklands Pass"), "uses 2 influence");
}
