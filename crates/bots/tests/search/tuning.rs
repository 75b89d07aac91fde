//! Tuning learns, and its weights can be stored.

use rulebound_bots::search::Evaluation;
use rulebound_bots::search::tuning::{fit, self_play, tune};
use rulebound_netrunner::cards;

#[test]
fn tuned_weights_foretell_games_that_they_have_not_seen() {
    let setup = crate::gateway(&cards::library(), &[]);
    let [lessons, exam] = [(300, 1), (100, 2)].map(|(games, seed)| self_play(games, seed, |_| Some(setup.clone())));
    let fresh = Evaluation::from_json(&tune(&lessons, 4, |_| {}).to_json()).unwrap();
    let [fresh, built_in] = [&fresh, &Evaluation::tuned()].map(|weights| fit(weights, &exam).error);
    assert!(built_in < fresh && fresh < 0.22, "{built_in} and {fresh}, where a coin gives 0.25");
}

#[test]
fn weights_of_another_shape_are_refused() {
    assert!(Evaluation::from_json("[[0.5]]").unwrap_err().contains("tune them again"));
}
