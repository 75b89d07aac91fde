//! Rules that the built-in cards' scenarios cannot show: those that need the invented cards in `rules/`, and those
//! about set-up, views and the compiled form of a card.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use rulebound_cardlang::{Library, Op, Side, Source, compile};
use rulebound_core::{Asking, Game, Key};
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::view::CardView;
use rulebound_netrunner::{CardRef, Fact, Move, Netrunner, Server, Setup, Told, View, cards, scenario, seat_of};
use serde_json::json;

use crate::support::{crate_path, files, gateway};

const FOLDER: &str = "tests/engine/rules";

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let sources = read_all("card").map(|(name, text)| Source { name, text });
    cards::library_with(sources.collect()).unwrap_or_else(|error| panic!("{error}"))
});

/// The name and text of each file of one kind in the folder.
fn read_all(extension: &str) -> impl Iterator<Item = (String, String)> {
    let paths = files(&crate_path(FOLDER), extension).into_iter();
    paths.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap()))
}

/// Where a scenario ends, and what each side was told on the way.
struct Played {
    game: Netrunner,
    told: [Vec<Told>; 2],
}

impl Played {
    /// Plays a scenario that is written without its heading.
    fn new(text: &str) -> Self {
        let scenario = scenario::parse("inline", &format!("[it]\n{text}"), &LIBRARY).unwrap().remove(0);
        assert_eq!(scenario.run(false).failure, None);
        let (mut end, mut told) = (None, [Vec::new(), Vec::new()]);
        let mut listen = |game: &Netrunner, fact: &Fact| {
            for side in Side::BOTH {
                told[side as usize].extend(game.tell(fact, seat_of(side)));
            }
        };
        for leg in scenario.line_of_play() {
            let game = end.insert(leg.from);
            match leg.answer {
                Some((side, choice)) => game.apply(seat_of(side), choice, Some(&mut listen)).unwrap(),
                None => game.settle(Some(&mut listen)),
            }
        }
        Self { game: end.unwrap(), told }
    }

    fn view(&self, side: Side) -> View<'_> {
        self.game.view(seat_of(side))
    }

    /// The side's log, its last view and its last options.
    fn received(&self, side: Side) -> String {
        let options = self.game.options(seat_of(side));
        format!("{}{options:?}", json!((&self.told[side as usize], self.view(side))))
    }

    /// The table cards that the side was told of in events of one kind, in order.
    fn told_of(&self, side: Side, kind: &str) -> Vec<CardRef> {
        let events = self.told[side as usize].iter().filter(|told| told.kind == kind);
        events.filter_map(|told| told.label).map(CardRef::Table).collect()
    }
}

fn title<'a>(card: &CardView<'a>) -> Option<&'a str> {
    card.face.map(|face| face.0.title.as_str())
}

/// A game at the Corp's choice of a mulligan.
fn dealt(setup: &Setup, seed: u64) -> Netrunner {
    let mut game = Netrunner::new(setup, Key::from_seed(seed), Asking::ChoicesOnly);
    game.settle(None);
    game
}

fn keep_both_hands(game: &mut Netrunner) {
    for side in Side::BOTH {
        game.apply(seat_of(side), Move::No, None).unwrap();
    }
}

/// The Gateway decks, with another identity for the Runner.
fn with_runner(identity: &str) -> Setup {
    let [corp, runner] = ["gateway-corp", "gateway-runner"].map(|name| Deck::builtin(name, &LIBRARY).unwrap());
    let identity = LIBRARY.by_title(identity).unwrap().index;
    Setup::new(LIBRARY.clone(), corp, Deck { identity, ..runner }).unwrap()
}

#[test]
fn the_scenarios_with_invented_cards_pass() {
    let parse = |(name, text): (String, String)| scenario::parse(&name, &text, &LIBRARY).unwrap();
    let scenarios: Vec<_> = read_all("toml").flat_map(parse).collect();
    let failures: Vec<_> = scenarios.iter().filter_map(|it| it.run(false).failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(scenarios.len() >= 90);
}

/// 1.6.1, 3.1.1, 4.6.1.
#[test]
fn the_table_starts_with_the_two_identities_faceup_and_nothing_else() {
    let setup = gateway();
    let game = dealt(&setup, 1);
    for viewer in Side::BOTH {
        let view = game.view(seat_of(viewer));
        let on_table = view.cards().into_iter().filter(|card| matches!(card.reference, CardRef::Table(_)));
        let found: Vec<_> = on_table.map(|card| (card.face.map(|face| face.index), card.faceup)).collect();
        assert_eq!(found, Side::BOTH.map(|side| (Some(setup.deck(side).identity), true)));
        assert!(view.corp.deck.known.is_empty() && view.runner.deck.known.is_empty());
    }
}

/// 1.6.1b.
#[test]
fn an_identity_with_two_sides_starts_on_its_front() {
    let mut game = dealt(&with_runner("Dewi Subrotoputri"), 1);
    keep_both_hands(&mut game);
    let identity = game.view(seat_of(Side::Corp)).runner.identity;
    assert!(identity.faceup && !identity.flipped);
}

/// 1.8.3d, 3.1.1.
#[test]
fn an_identity_is_active_in_time_for_the_first_turn() {
    let mut game = dealt(&with_runner("Early Riser"), 1);
    keep_both_hands(&mut game);
    let runner = game.view(seat_of(Side::Runner)).runner;
    assert_eq!((runner.max_hand, runner.credits), (7, 8));
}

/// 1.6.5, 4.2.1.
#[test]
fn hands_are_dealt_from_anywhere_in_the_decks_that_were_brought() {
    let setup = gateway();
    for side in Side::BOTH {
        let (deck, mut seen) = (setup.deck(side), BTreeSet::new());
        for seed in 0..200 {
            let game = dealt(&setup, seed);
            let view = game.view(seat_of(side));
            let player = view.player(side);
            assert_eq!(player.deck.count + player.hand.count, deck.size() as usize);
            seen.extend(player.hand.known.iter().map(|card| card.face.unwrap().index));
        }
        assert_eq!(seen, deck.cards.iter().map(|&(card, _)| card).collect());
    }
}

/// 4.2.4, 4.4.3.
#[test]
fn both_sides_can_count_decks_and_discard_piles() {
    let played = Played::new(
        r#"corp = { deck = ["Tithe", "Tithe", "Tithe", "Tithe"], discard = ["Palisade", "Pharos"] }
        runner = { deck = ["Leech", "Leech", "Leech", "Leech", "Leech"], discard = ["Cleaver"] }
        steps = ["corp draw"]"#,
    );
    for viewer in Side::BOTH {
        let View { corp, runner, .. } = played.view(viewer);
        assert_eq!([corp.deck.count, runner.deck.count], [3, 5]);
        assert_eq!([corp.discard.count, runner.discard.count], [2, 1]);
    }
    assert!(played.view(Side::Runner).corp.discard.known.is_empty());
}

/// 4.6.2.
#[test]
fn the_runner_sees_where_each_facedown_card_lies() {
    let played = Played::new(
        r#"corp.hand = ["Tithe"]
        corp.hq = { ice = ["Palisade"], root = ["Anoetic Void"] }
        corp.remote1 = { root = ["Offworld Office", "Manegarm Skunkworks"] }
        steps = ["corp install Tithe -> hq"]"#,
    );
    let view = played.view(Side::Runner);
    let counts: Vec<_> = view.servers.iter().map(|it| (it.ice.len(), it.root.len())).collect();
    assert_eq!(counts, [(2, 1), (0, 0), (0, 0), (0, 2)]);
    assert_eq!(played.told_of(Side::Runner, "install"), [view.server(Server::HQ).unwrap().ice[1].reference]);
    assert!(view.servers.iter().flat_map(|it| it.ice.iter().chain(&it.root)).all(|card| card.face.is_none()));
}

/// 4.3.3, 4.4.2.
#[test]
fn the_order_of_a_hand_or_a_discard_pile_reaches_nobody() {
    let laid_out = |corp: &str, runner: &str| {
        Played::new(&format!(
            "corp = {{ hand = {corp}, discard = {corp} }}
            runner = {{ hand = {runner}, discard = {runner} }}
            steps = ['corp credit']"
        ))
    };
    let one = laid_out("['Tithe', 'Sprint', 'Pharos']", "['Leech', 'Unity', 'Carmen']");
    let other = laid_out("['Pharos', 'Tithe', 'Sprint']", "['Unity', 'Carmen', 'Leech']");
    for side in Side::BOTH {
        assert_eq!(one.received(side), other.received(side));
    }
}

/// 4.2.3a.
#[test]
fn a_search_does_not_tell_where_the_card_was() {
    let [top, bottom] = ["['Cleaver', 'Leech', 'Leech']", "['Leech', 'Leech', 'Cleaver']"].map(|deck| {
        Played::new(&format!(
            "turn = 'runner'
            runner = {{ hand = ['Mutual Favor'], deck = {deck} }}
            steps = ['runner play Mutual Favor', 'runner choose Cleaver', 'expect Cleaver.zone = hand']"
        ))
    });
    assert_eq!(top.received(Side::Corp), bottom.received(Side::Corp));
    assert!(top.told[Side::Corp as usize].iter().any(|told| told.kind == "shuffle"));
}

/// 8.1.4b.
#[test]
fn the_corp_can_tell_facedown_runner_cards_apart_by_where_they_came_from() {
    let played = Played::new(
        r#"turn = "runner"
        runner = { hand = ["Unity"], rig = ["Dust Sheet", "Cleaver"] }
        steps = ["runner use Dust Sheet #1", "runner use Dust Sheet #2"]"#,
    );
    let view = played.view(Side::Corp);
    let facedown: Vec<_> = view.rig.iter().filter(|card| !card.faceup).collect();
    let [turned, installed] = facedown[..] else { panic!("{facedown:?}") };
    assert_ne!(turned.reference, installed.reference);
    assert_eq!((title(turned), title(installed)), (Some("Cleaver"), None));
    assert_eq!(played.told_of(Side::Corp, "install"), [installed.reference]);
}

/// 1.13.7c.
#[test]
fn cards_installed_facedown_on_one_host_are_told_apart_in_order() {
    let played = Played::new(
        r#"corp = { hand = ["Nico Campaign", "Urtica Cipher"], remote1.root = [{ card = "Annex", rezzed = true }] }
        steps = ["corp install Urtica Cipher -> Annex", "corp install Nico Campaign -> Annex"]"#,
    );
    let installed = played.told_of(Side::Runner, "install");
    let titles = |side| {
        let view = played.view(side);
        installed.iter().map(|&card| title(view.card(card).unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(titles(Side::Runner), [None, None]);
    assert_eq!(titles(Side::Corp), [Some("Urtica Cipher"), Some("Nico Campaign")]);
}

/// 10.2.3b.
#[test]
fn the_opponent_can_look_up_a_choice_on_a_later_turn() {
    let played = Played::new(
        r#"corp = { hand = ["Targeted Marketing"] }
        steps = ["corp play Targeted Marketing", "corp choose Cleaver", "corp end-turn"]"#,
    );
    let view = played.view(Side::Runner);
    assert_eq!(view.active_side, Side::Runner);
    assert_eq!(view.effects.iter().flat_map(|effect| &effect.chosen).collect::<Vec<_>>(), ["Cleaver"]);
}

fn compile_card(body: &str) -> Library {
    let text = format!("card test {{ title \"Test\" {body} }}");
    compile(&[Source { name: "test.card".into(), text }]).unwrap_or_else(|error| panic!("{error}\nin {body}"))
}

/// 9.11.4c.
#[test]
fn a_bare_choice_is_one_instruction_with_what_follows() {
    let instructions = |verb: &str| {
        let ability = format!("play {{ let picked = {verb} 1 of installed[ice] trash picked }}");
        let library = compile_card(&format!("type event faction shaper cost 0 {ability}"));
        library.abilities()[0].code.iter().filter(|op| matches!(op, Op::Checkpoint)).count()
    };
    assert_eq!((instructions("choose"), instructions("expose")), (1, 2));
}

/// 2.16.7a, 2.16.7c-j.
#[test]
fn each_type_of_card_can_have_each_of_its_subtypes() {
    let lists = [
        (
            "identity faction nbn minimum_deck 45",
            "bioroid clone corp cyborg department digital division g_mod liability megacorp natural police_department \
             stealth subsidiary unsubstantiated",
        ),
        (
            "asset faction nbn cost 0 trash_cost 0",
            "academic advertisement alliance ambush beanstalk bioroid cast character clone corporation deep_net \
             enforcer executive facility government hostile industrial liability political psi region research ritzy \
             seedy transaction",
        ),
        (
            "ice faction nbn cost 0 strength 0",
            "advertisement ambush ap barrier bioroid code_gate deep_net deflector destroyer expendable grail harmonic \
             liability morph mythic next observer psi sentry tracer trap",
        ),
        (
            "operation faction nbn cost 0",
            "alliance black_ops condition current double gray_ops liability lockdown mandate psi reprisal terminal \
             transaction triple",
        ),
        (
            "upgrade faction nbn cost 0 trash_cost 0",
            "academic advertisement alliance ambush beanstalk bioroid character clone enforcer executive expendable \
             facility hostile off_site orgcrime psi region ritzy security_protocol seedy sysop unorthodox",
        ),
        (
            "event faction shaper cost 0",
            "condition current double job mod orgcrime priority run sabotage stealth terminal",
        ),
        (
            "hardware faction shaper cost 0",
            "chip companion console consumer_grade cybernetic gear link mod stealth vehicle weapon",
        ),
        (
            "program faction shaper cost 0 memory 1 strength 0",
            "ai caissa cloud daemon decoder deep_net deva fracter icebreaker killer stealth trojan virus weapon",
        ),
        (
            "resource faction shaper cost 0",
            "clan clone companion connection directive genetics government job link location remote ritzy sabotage \
             seedy source stealth virtual",
        ),
    ];
    for (figures, words) in lists {
        for word in words.split(' ') {
            let library = compile_card(&format!("type {figures} subtypes {word}"));
            assert_eq!(json!(library.cards()[0].subtypes), json!([word]));
        }
    }
}
