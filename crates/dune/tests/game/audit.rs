use rulebound_core::audit::{Auditor, Coverage, Depth};
use rulebound_core::{Dice, Game, Key, forced_answer};
use rulebound_dune::{Dune, Faction, Rules, Setup};

#[test]
fn random_games_pass_the_audit() {
    audit_games_of(&Faction::ALL);
}

#[test]
fn random_games_with_expansions_pass_the_audit() {
    audit_games_of(&Faction::EVERY);
}

fn audit_games_of(pool: &[Faction]) {
    let games = std::env::var("DUNE_GAMES").map_or(24, |games| games.parse().unwrap());
    let mut coverage = Coverage::default();
    let mut faults = Vec::new();
    for seed in 0..games {
        let key = Key::from_seed(seed);
        let mut dice = Dice::new(key, 1 << 41);
        let mut factions = pool.to_vec();
        dice.shuffle(&mut factions);
        let count = if seed % 4 < 2 { 6 } else { 2 + dice.below(4) };
        let setup = Setup::new([Rules::Advanced, Rules::Basic][seed as usize % 2], &factions[..count]).unwrap();
        let mut auditor = Auditor::<Dune>::new(&setup, key, Depth::Sampled, &mut coverage);
        let mut going = auditor.start(None).is_ok();
        while let Some(seat) = auditor.game().asked().first().filter(|_| going) {
            let Some(&choice) = dice.pick(auditor.game().options(seat)) else { break };
            let (seat, choice) = forced_answer(auditor.game()).unwrap_or((seat, choice));
            going = auditor.apply(seat, choice, None).is_ok();
        }
        let finished = auditor.game().outcome().is_some_and(|outcome| outcome.finished);
        let found = auditor.finish().faults;
        assert!(finished || !found.is_empty(), "game {seed} is unfinished");
        faults.extend(found.into_iter().map(|fault| format!("game {seed}, {setup:?}: {fault:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
