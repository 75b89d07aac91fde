//! The statistics, against known values and against the exact binomial distribution.

use rulebound_bots::EndingCount;
use rulebound_bots::statistics::{Pairs, Rate, Turns, Verdict};

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], known: [f64; N]) {
    assert!(found.iter().zip(known).all(|(found, known)| (found - known).abs() < 1e-4), "{found:?} is not {known:?}");
}

fn discordant(only_a: u64, only_b: u64) -> Pairs {
    Pairs { only_a, only_b, ..Pairs::default() }
}

/// The chance of each number of hits.
fn binomial(trials: u64, chance: f64) -> impl Iterator<Item = (u64, f64)> {
    (0..=trials).scan((1.0 - chance).powi(trials as i32), move |next, hits| {
        let current = *next;
        *next *= (trials - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance);
        Some((hits, current))
    })
}

#[test]
fn wilson_intervals() {
    let known =
        [(81, 263, [0.2553, 0.3662]), (15, 148, [0.0624, 0.1605]), (0, 20, [0.0, 0.1611]), (29, 29, [0.8830, 1.0])];
    for (count, games, ends) in known {
        let Rate { low, high, .. } = Rate::new(count, games);
        assert_near([low, high], ends);
    }
    assert_eq!(Rate::new(0, 0), Rate { count: 0, games: 0, rate: None, low: 0.0, high: 1.0 });
}

#[test]
fn an_interval_holds_the_true_rate_about_95_times_in_100() {
    for truth in [0.05, 0.3, 0.5] {
        let holds = |&(hits, _): &(u64, f64)| (Rate::new(hits, 200).low..=Rate::new(hits, 200).high).contains(&truth);
        let coverage: f64 = binomial(200, truth).filter(holds).map(|(_, chance)| chance).sum();
        assert!((0.93..0.97).contains(&coverage), "{truth}: {coverage}");
    }
}

#[test]
fn newcombe_intervals() {
    let known = [
        ([56, 70, 48, 80], [0.2, 0.0524, 0.3339]),
        ([9, 10, 3, 10], [0.6, 0.1705, 0.8090]),
        ([0, 10, 0, 20], [0.0, -0.1611, 0.2775]),
    ];
    for ([a, m, b, n], figures) in known {
        let difference = Rate::new(a, m).minus(Rate::new(b, n)).unwrap();
        assert_near([difference.estimate, difference.low, difference.high], figures);
        assert_eq!(difference.excludes_zero(), a > 0);
    }
    assert_eq!(Rate::new(1, 2).minus(Rate::new(0, 0)), None);
}

#[test]
fn mcnemar_s_exact_test() {
    let known = [
        (0, 0, 1.0),
        (4, 5, 1.0),
        (1, 7, 0.0703),
        (0, 5, 0.0625),
        (6, 0, 0.03125),
        (40, 60, 0.0569),
        (4900, 5100, 0.0466),
    ];
    for (only_a, only_b, p_value) in known {
        assert_near([discordant(only_a, only_b).p_value()], [p_value]);
    }
    assert_near([discordant(59, 121).p_value() * 1e6], [4.4344]);
    assert_eq!(discordant(0, 1 << 40).p_value(), 0.0);
    let verdicts = [discordant(0, 5), discordant(6, 0), discordant(0, 6)].map(Pairs::verdict);
    assert_eq!(verdicts, [Verdict::NotClear, Verdict::AIsBetter, Verdict::BIsBetter]);
}

#[test]
fn equal_decks_are_called_different_at_most_one_time_in_twenty() {
    for pairs in [6, 25, 100, 900] {
        let is_called = |&(only_a, _): &(u64, f64)| discordant(only_a, pairs - only_a).verdict() != Verdict::NotClear;
        let chance: f64 = binomial(pairs, 0.5).filter(is_called).map(|(_, chance)| chance).sum();
        assert!((0.03..=0.05).contains(&chance), "{pairs}: {chance}");
    }
}

#[test]
fn the_paired_interval_and_the_games_needed() {
    let difference = Pairs { both: 1, only_a: 1, only_b: 7, neither: 12 }.difference().unwrap();
    assert_near([difference.estimate, difference.low, difference.high], [0.2857, 0.0134, 0.5084]);
    assert_eq!(Pairs::default().difference(), None);
    let pairs = Pairs { both: 40, only_a: 5, only_b: 15, neither: 40 };
    assert_eq!([0.1, -0.1, 0.0].map(|difference| pairs.needed_for(difference)), [Some(155), Some(155), None]);
}

#[test]
fn turns_are_pooled_over_endings() {
    let ending = |turns: &[(u32, u64)]| EndingCount {
        winners: Vec::new(),
        reason: "time".into(),
        games: turns.iter().map(|&(_, games)| games).sum(),
        turns: turns.iter().copied().collect(),
    };
    let turns = Turns::of(&[ending(&[(2, 1), (4, 9)]), ending(&[(6, 8), (20, 2)])]);
    assert_eq!(turns, Some(Turns { mean: 6.3, first: 2, p10: 4, median: 4, p90: 6, last: 20 }));
    assert_eq!(Turns::of(&[]), None);
}
