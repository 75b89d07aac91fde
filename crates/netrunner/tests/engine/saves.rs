//! Snapshots: one taken between a cost and its effect finishes exactly once, and an edited one is refused.

use rulebound_cardlang::Pool;
use rulebound_core::audit::Auditable;
use rulebound_core::{Dice, Game, Key, Seat};
use rulebound_netrunner::{Netrunner, Setup};
use serde_json::{Value, json};

use crate::support::{gateway, random_setup, walk};

fn top_frame(saved: &mut Value) -> &mut Value {
    saved["state"]["stack"].as_array_mut().unwrap().last_mut().unwrap()
}

/// A game in which the Corp has paid for Hedge Fund, and nothing has come of it yet.
fn paid_and_waiting() -> (Setup, Netrunner) {
    let setup = gateway();
    let has_paid = |game: &Netrunner| {
        let playing = game.frame_kind() == "payment" && {
            let view = game.view(Seat(0));
            view.corp.in_play.iter().any(|card| card.face.is_some_and(|face| face.title == "Hedge Fund"))
        };
        playing && top_frame(&mut game.save())["body"]["Payment"]["stage"]["Paid"].is_object()
    };
    let game = (0..).map(|seed| walk(&setup, seed, |game| !has_paid(game))).find(has_paid).unwrap();
    (setup, game)
}

#[test]
fn a_game_saved_between_cost_and_effect_has_the_effect_once() {
    let (setup, game) = paid_and_waiting();
    let before = game.view(Seat(0)).corp.credits;
    let mut loaded = Netrunner::load(&setup, game.save()).unwrap();
    loaded.settle(None);
    assert_eq!(loaded.view(Seat(0)).corp.credits, before + 9);
}

#[test]
fn an_edit_that_breaks_an_invariant_is_refused() {
    let (setup, game) = paid_and_waiting();
    let refusal = |edit: &dyn Fn(&mut Value)| {
        let mut saved = game.save();
        edit(&mut saved);
        Netrunner::load(&setup, saved).unwrap_err().0
    };
    type Edit<'a> = &'a dyn Fn(&mut Value);
    let cases: [(Edit, &str); 8] = [
        (&|it| top_frame(it)["body"]["Payment"]["stage"]["Paid"]["opportunity"] = json!(1), "another opportunity"),
        (&|it| top_frame(it)["body"]["Payment"]["order"]["purpose"] = json!({ "Run": "hq" }), "something other than"),
        (&|it| it["state"]["piles"][0][0] = it["state"]["piles"][0][1].clone(), "two places"),
        (&|it| it["state"]["piles"][0].as_array_mut().unwrap().truncate(3), "nowhere"),
        (&|it| it["state"]["piles"][0][0] = json!({ "slot": 9999 }), "no slot 9999"),
        (&|it| it["state"]["piles"][0][0] = json!([9999]), "not in the form"),
        (&|it| it["state"]["players"][1]["credits"] = json!(-1), "less than nothing"),
        (&|it| it["state"]["cards"][2]["def"] = it["state"]["cards"][40]["def"].clone(), "number of copies"),
    ];
    for (edit, cause) in cases {
        assert!(refusal(edit).contains(cause), "{} lacks `{cause}`", refusal(edit));
    }
}

pub fn pointers(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, item)| pointers(item, format!("{here}/{index}"), found))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| pointers(field, format!("{here}/{name}"), found))
        }
        _ => {}
    }
    found.push(here);
}

#[test]
fn no_edit_makes_loading_or_playing_on_panic() {
    let (mut dice, mut loaded, mut refused) = (Dice::new(Key::from_seed(5), 0), 0, 0);
    for seed in 0..12 {
        let (setup, mut snapshots) = (random_setup(Pool::Eternal, seed), Vec::new());
        walk(&setup, seed, |game| {
            snapshots.extend((dice.below(20) == 0).then(|| game.save()));
            true
        });
        for mut saved in snapshots {
            let mut places = Vec::new();
            pointers(&saved, String::new(), &mut places);
            places.retain(|place| {
                !(place.contains("/cards/") || place.contains("/piles/") || place.contains("/key"))
                    || dice.below(20) == 0
            });
            let place = dice.pick(&places).unwrap();
            let like: Vec<_> =
                places.iter().filter(|other| other.rsplit('/').next() == place.rsplit('/').next()).collect();
            let values = [
                json!(0),
                json!(3),
                json!(255),
                json!(i16::MAX),
                json!(i32::MAX),
                json!(i32::MIN),
                json!(null),
                json!(true),
            ];
            let replacement =
                if dice.below(2) == 0 { dice.pick(&values) } else { saved.pointer(dice.pick(&like).unwrap()) };
            *saved.pointer_mut(place).unwrap() = replacement.unwrap().clone();
            let Ok(mut game) = Netrunner::load(&setup, saved) else {
                refused += 1;
                continue;
            };
            loaded += 1;
            game.settle(None);
            for _ in 0..20 {
                let Some(seat) = game.asked().first() else { break };
                let Some(&choice) = dice.pick(game.options(seat)) else { break };
                assert!(!game.view(seat).to_string().is_empty() && !game.label(seat, choice).is_empty());
                game.apply(seat, choice, None).unwrap();
            }
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded and {refused} refused");
}
