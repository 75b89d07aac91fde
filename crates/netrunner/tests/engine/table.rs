//! What Netrunner offers a table: standing passes, the cheapest break, and reasons.

use rulebound_cardlang::Pool;
use rulebound_core::audit::Auditable;
use rulebound_core::table::Tabled;
use rulebound_core::{Asking, Dice, Game, Key, Seat};
use rulebound_netrunner::{Move, Netrunner, Window, Witness, cards, scenario};

use crate::support::{random_setup, walk};

const RUNNER: Seat = Seat(1);

/// The Runner's first decision in an encounter with this ice on HQ.
fn encounter(ice: &str, runner: &str) -> Netrunner {
    let text = format!(
        "[it]\nturn = 'runner'\ncorp.hq.ice = [{{ card = '{ice}', rezzed = true }}]\nrunner = {{ {runner} }}\n\
         steps = ['runner run hq', 'until encounter']"
    );
    let legs = scenario::parse("it.toml", &text, &cards::library()).unwrap()[0].line_of_play();
    let in_encounter =
        |game: &Netrunner| game.view(RUNNER).window == Some(Window::Encounter) && game.asked().contains(RUNNER);
    let mut game = legs.into_iter().map(|leg| leg.from).find(in_encounter).unwrap();
    game.set_asking(Asking::Discreet);
    game
}

fn labels(game: &Netrunner) -> Vec<String> {
    game.shortcuts(RUNNER).into_iter().map(|shortcut| shortcut.label).collect()
}

#[test]
fn the_cheapest_breaker_is_found_and_its_price_is_what_is_paid() {
    let mut game = encounter("Brân 1.0", "credits = 20, clicks = 1, rig = ['Mayfly', 'Cleaver', 'Carmen']");
    assert_eq!(labels(&game), ["Break all of Brân 1.0 with Cleaver (8 credits)"]);
    game.shortcuts(RUNNER)[0].moves.iter().for_each(|&choice| game.apply(RUNNER, choice, None).unwrap());
    let view = game.view(RUNNER);
    assert_eq!(view.runner.credits, 12);
    assert!(view.encounter.unwrap().subroutines.iter().all(|it| it.broken));
    assert_eq!(labels(&game), [""; 0]);
}

#[test]
fn a_way_that_saves_credits_with_counters_or_clicks_is_offered_after_the_plain_one() {
    let leech = "{ card = 'Leech', counters = { virus = 1 } }";
    let offered = labels(&encounter("Pharos", &format!("credits = 20, rig = ['Cleaver', {leech}]")));
    assert_eq!(offered[0], "Break all of Pharos with Cleaver (6 credits)");
    assert!(
        offered[1].contains("Leech") && offered[1].contains("(4 credits, remove 1 virus counter from Leech)"),
        "{offered:?}"
    );
    assert_eq!(offered.len(), 2);
    assert_eq!(labels(&encounter("Brân 1.0", "credits = 0")), ["Break all of Brân 1.0 with Brân 1.0 (3 clicks)"]);
}

#[test]
fn no_break_is_offered_that_cannot_be_paid_in_full() {
    assert_eq!(labels(&encounter("Pharos", "credits = 5, rig = ['Cleaver']")), [""; 0]);
}

/// The disguise changes all that one seat cannot know, so what is compared here tells that seat nothing.
#[test]
fn passes_shortcuts_and_reasons_follow_from_what_is_known() {
    let (mut passed, mut dice) = (0, Dice::new(Key::from_seed(3), 0));
    for seed in 0..12 {
        let setup = random_setup(Pool::Gateway, seed);
        let mut game = Netrunner::new(&setup, Key::from_seed(seed), Asking::Discreet);
        let mut witness = Witness::default();
        game.settle(Some(&mut witness));
        while let Some(asked) = game.asked().first() {
            for seat in [Seat(0), RUNNER] {
                let twin = game.disguise(seat, &witness, &game, &witness, &mut dice);
                assert_eq!((game.stage(), game.denials(seat)), (twin.stage(), twin.denials(seat)));
                assert_eq!(game.shortcuts(seat), twin.shortcuts(seat));
                for pass in Netrunner::PASSES {
                    let [real, other] = [&game, &twin].map(|it| it.standing_pass(asked, &|name| name == pass.name));
                    assert_eq!(real, other, "{}", pass.name);
                    passed += usize::from(real.is_some());
                }
            }
            let &choice = dice.pick(game.options(asked)).unwrap();
            game.apply(asked, choice, Some(&mut witness)).unwrap();
        }
    }
    assert!(passed > 1_000, "{passed}");
}

#[test]
fn every_move_that_is_explained_is_refused_with_a_rule() {
    let mut rules = std::collections::BTreeSet::new();
    for seed in 0..5 {
        walk(&random_setup(Pool::Gateway, seed), seed, |game| {
            for seat in game.asked().iter() {
                for denial in game.denials(seat) {
                    assert!(!game.options(seat).contains(&denial.choice) && denial.choice != Move::Pass);
                    rules.insert(denial.refusal.rule);
                }
            }
            true
        });
    }
    assert!(["1.18.3", "6.4.3", "10.5.4", "9.5.6"].iter().all(|rule| rules.contains(rule)), "{rules:?}");
}
