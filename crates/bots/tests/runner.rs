//! The match runner, tried on the toy game of the core crate's tests.

#[path = "../../core/tests/drivers/toy/mod.rs"]
mod toy;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rulebound_bots::{Bot, BotKind, FAULTS_KEPT, Hooks, Match, MatchError, Measured, RandomBot, Report};
use rulebound_core::audit::Depth;
use rulebound_core::{Asking, Dice, Digest, Game, Key, LoadError, Record, Seat, Seated};
use serde::Deserialize;
use toy::{Flaw, Move, Toy};

const RANDOM: [BotKind<Toy>; 2] = [RandomBot::kind(); 2];

/// The toy game has no turns.
impl Measured for Toy {
    fn turn_number(&self) -> u32 {
        1
    }
}

fn sound_match() -> Match<'static, Toy> {
    let setup = &|_: &mut Dice| Ok(Flaw::None);
    Match {
        setup,
        bots: &RANDOM,
        seed: 3,
        lists: Default::default(),
        games: 0..100,
        threads: 1,
        move_limit: 1000,
        audit: None,
    }
}

fn run(games: Match<Toy>) -> Report {
    games.run(Hooks::default()).unwrap()
}

fn run_recorded(games: Match<Toy>) -> (Report, Vec<Record>) {
    let records = Mutex::new(BTreeMap::new());
    let keep = |number, record: &Record| {
        records.lock().unwrap().insert(number, record.clone());
        Ok(())
    };
    let report = games.run(Hooks { record: Some(&keep), ..Hooks::default() }).unwrap();
    (report, records.into_inner().unwrap().into_values().collect())
}

#[test]
fn the_totals_add_up() {
    let ended = AtomicU64::new(0);
    let progress = || _ = ended.fetch_add(1, Ordering::Relaxed);
    let report = sound_match().run(Hooks { progress: Some(&progress), ..Hooks::default() }).unwrap();
    assert_eq!((report.games, ended.into_inner(), report.faults, report.unfinished), (100, 100, 0, 0));
    assert!(report.draws > 0 && report.wins["north"] > 0 && report.wins["south"] > 0);
    assert_eq!(report.wins.values().sum::<u64>() + report.draws, 100);
    let endings: Vec<u64> = report.endings.iter().map(|ending| ending.games).collect();
    assert_eq!(endings, [report.draws, report.wins["north"], report.wins["south"]]);
}

#[test]
fn threads_audits_and_records_change_no_game() {
    let (plain, records) = run_recorded(sound_match());
    assert_eq!(run(sound_match()), plain);
    assert_ne!(run(Match { seed: 4, ..sound_match() }).digest, plain.digest);
    for audit in [None, Some(Depth::Sampled), Some(Depth::Full)] {
        let alone = run(Match { audit, ..sound_match() });
        assert_eq!(run_recorded(Match { audit, threads: 3, ..sound_match() }), (alone.clone(), records.clone()));
        assert_eq!(alone.audit.is_some(), audit.is_some());
        assert_eq!(Report { audit: None, ..alone }, plain);
    }
}

#[test]
fn ranges_of_games_merge() {
    let part = |games| run(Match { games, ..sound_match() });
    assert_eq!(part(0..37).then(part(37..37)).then(part(37..100)), part(0..100));
}

#[test]
fn reports_merge_after_being_stored() {
    let part = |games| run(Match { games, audit: Some(Depth::Full), ..sound_match() });
    let stored = |games| serde_json::from_str::<Report>(&serde_json::to_string(&part(games)).unwrap()).unwrap();
    assert_eq!(stored(0..7).then(stored(7..20)), part(0..20));
}

#[test]
fn a_stopped_match_keeps_an_unbroken_range() {
    for (threads, audit) in [(1, None), (4, None), (4, Some(Depth::Sampled))] {
        let (ended, stop) = (AtomicU64::new(0), AtomicBool::new(false));
        let progress = || _ = stop.fetch_or(ended.fetch_add(1, Ordering::Relaxed) >= 300, Ordering::Relaxed);
        let hooks = Hooks { progress: Some(&progress), stop: Some(&stop), ..Hooks::default() };
        let stopped = Match { games: 5..1 << 40, threads, audit, ..sound_match() }.run(hooks).unwrap();
        assert!(stopped.games == ended.into_inner() || (audit.is_some() && stopped.games > 0), "{stopped:?}");
        assert_eq!(run(Match { games: 5..5 + stopped.games, ..sound_match() }), Report { audit: None, ..stopped });
    }
}

#[test]
fn records_replay_to_the_digest_even_when_cut_by_the_move_limit() {
    for (move_limit, unfinished) in [(1000, 0), (4, 100)] {
        let (report, records) = run_recorded(Match { move_limit, ..sound_match() });
        assert_eq!((report.unfinished, report.faults), (unfinished, 0));
        assert_eq!(records.iter().map(|record| record.move_count() as u64).sum::<u64>(), report.decisions);
        let digests = records.iter().map(|record| record.replay::<Toy>().unwrap().digest);
        assert_eq!(digests.fold(Digest::default(), Digest::then), report.digest);
        let audited = run(Match { move_limit, audit: Some(Depth::Sampled), ..sound_match() });
        assert_eq!((audited.digest, audited.faults), (report.digest, 0));
    }
}

#[test]
fn a_broken_game_is_a_fault_with_or_without_the_audit() {
    for (flaw, words) in [(Flaw::Panics, "the deck is thin"), (Flaw::Stalls, "no option and no result")] {
        for audit in [None, Some(Depth::Sampled)] {
            let report = run(Match { setup: &|_| Ok(flaw), audit, threads: 2, ..sound_match() });
            assert!(report.faults >= 100 && report.unfinished == 100, "{report:?}");
            assert_eq!(report.first_faults.len(), FAULTS_KEPT);
            assert!(report.first_faults.iter().any(|fault| fault.game == 0 && fault.message.contains(words)));
        }
    }
}

#[test]
fn a_bot_that_cheats_is_a_fault() {
    struct Cheat;
    impl Bot<Toy> for Cheat {
        fn choose(&mut self, _: &Seated<Toy>) -> Move {
            Move::Play(200)
        }
    }
    let bots = [BotKind { name: "cheat", make: |_| Box::new(Cheat) }, RandomBot::kind()];
    for audit in [None, Some(Depth::Sampled)] {
        let report = run(Match { bots: &bots, audit, ..sound_match() });
        assert_eq!(report.faults, 100);
        assert!(report.first_faults[0].message.contains("Play(200) is refused"));
    }
}

#[test]
fn what_is_not_a_game_s_fault_stops_the_match() {
    let no_setup = Match { setup: &|_| Err(LoadError("no deck".to_owned())), ..sound_match() };
    assert!(matches!(no_setup.run(Hooks::default()), Err(MatchError::Setup { .. })));
    let one_bot = Match { bots: &RANDOM[..1], ..sound_match() };
    assert!(matches!(one_bot.run(Hooks::default()), Err(MatchError::BotCount { bots: 1, seats: 2 })));
    let full_disk = Hooks { record: Some(&|_, _| Err("disk full".to_owned())), ..Hooks::default() };
    assert_eq!(sound_match().run(full_disk).unwrap_err().to_string(), "disk full");
}

#[test]
fn the_random_bot_is_uniform() {
    let mut game = Toy::new(&Flaw::None, Key::from_seed(1), Asking::ChoicesOnly);
    game.settle(None);
    let (seat, mut bot) = (Seated::new(&game, Seat(0)), RandomBot::new(Dice::new(Key::from_seed(2), 0)));
    let choices: Vec<Move> = (0..1000 * seat.options().len()).map(|_| bot.choose(&seat)).collect();
    for option in seat.options() {
        assert!((880..1120).contains(&choices.iter().filter(|&choice| choice == option).count()));
    }
}

#[test]
fn a_report_is_read_only_if_it_adds_up() {
    let report = run(sound_match());
    let mut stored = serde_json::to_value(&report).unwrap();
    assert_eq!(Report::deserialize(&stored).unwrap(), report);
    stored["games"] = 99.into();
    assert!(Report::deserialize(&stored).unwrap_err().to_string().contains("do not add up"));
}
