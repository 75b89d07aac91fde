use std::collections::BTreeSet;

use rulebound_core::{Digest, GameHash, Outcome, Seat, Seats};

fn digest(moves: &[(u8, u64)], outcome: Option<Outcome>) -> Digest {
    let mut hash = GameHash::default();
    moves.iter().for_each(|&(seat, fingerprint)| hash.add_move(Seat(seat), fingerprint));
    hash.finish(outcome)
}

#[test]
fn every_part_of_a_game_counts() {
    let win = Outcome { winners: Seats::only(Seat(0)), reason: "points", finished: true };
    let digests = [
        digest(&[(0, 1), (1, 2)], Some(win)),
        digest(&[(1, 2), (0, 1)], Some(win)),
        digest(&[(0, 1), (0, 2)], Some(win)),
        digest(&[(0, 1), (1, 3)], Some(win)),
        digest(&[(0, 1), (1, 2), (0, 0)], Some(win)),
        digest(&[(0, 1), (1, 2)], None),
        digest(&[(0, 1), (1, 2)], Some(Outcome { winners: Seats::only(Seat(15)), ..win })),
        digest(&[(0, 1), (1, 2)], Some(Outcome { reason: "time", ..win })),
        digest(&[(0, 1), (1, 2)], Some(Outcome { finished: false, ..win })),
    ];
    assert_eq!(digests.iter().map(Digest::to_string).collect::<BTreeSet<_>>().len(), digests.len());
}

#[test]
fn ranges_merge_at_any_split_but_only_in_order() {
    let games: Vec<Digest> = (0..9).map(|game| digest(&[(0, game)], None)).collect();
    let merge = |games: &[Digest]| games.iter().copied().fold(Digest::default(), Digest::then);
    for split in 0..=games.len() {
        assert_eq!(merge(&games[..split]).then(merge(&games[split..])), merge(&games));
    }
    assert_eq!(merge(&games[..1]), games[0]);
    assert_ne!(games[0].then(games[1]), games[1].then(games[0]));
}

#[test]
fn a_digest_is_read_back_with_its_number_of_games() {
    let mut run = Digest::default();
    for games in 0..40 {
        let read: Digest = serde_json::from_value(run.to_string().into()).unwrap();
        assert_eq!(read.covering(games), run);
        run = run.then(digest(&[(0, games)], None));
    }
    for text in ["", "12", "ffffffffffffffff", "not a digest 123"] {
        assert!(serde_json::from_value::<Digest>(text.into()).is_err(), "{text}");
    }
}
