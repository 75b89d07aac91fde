//! Its strength and habits.

use std::collections::BTreeMap;

use rulebound_bots::search::SearchBot;
use rulebound_bots::{Bot, HeuristicBot};
use rulebound_cardlang::{CardType, Counter, Source};
use rulebound_core::{Asking, Dice, Game, Key, Seat, Seated, forced_answer};
use rulebound_netrunner::{Move, Netrunner, Setup, View, cards};

use crate::gateway;

const CORP: Seat = Seat(0);
const RUNNER: Seat = Seat(1);
const NODES: u32 = 700;

/// Plays a game against the heuristic bot, shows each of the search bot's choices, and says whether it won.
fn play(setup: &Setup, seed: u64, seat: Seat, mut watch: impl FnMut(&View, Move)) -> bool {
    let key = Key::from_seed(seed);
    let (mut search, mut rival) = (SearchBot::new(Dice::new(key, 1), NODES), HeuristicBot::new(Dice::new(key, 2)));
    let mut game = Netrunner::new(setup, key, Asking::ChoicesOnly);
    game.settle(None);
    while let Some(asked) = game.asked().first() {
        let (asked, choice) = forced_answer(&game).unwrap_or_else(|| {
            let seated = Seated::new(&game, asked);
            if asked != seat {
                return (asked, rival.choose(&seated));
            }
            let choice = search.choose(&seated);
            watch(&seated.view(), choice);
            (asked, choice)
        });
        game.apply(asked, choice, None).unwrap();
    }
    game.outcome().unwrap().winners.contains(seat)
}

#[test]
fn a_small_budget_beats_the_heuristic_bot_and_the_corp_bluffs() {
    let (setup, mut wins, mut agendas, mut bluffs) = (gateway(&cards::library(), &[]), 0, 0, 0);
    for (seed, seat) in (0..16).flat_map(|seed| [(seed, CORP), (seed, RUNNER)]) {
        wins += usize::from(play(&setup, seed, seat, |view, choice| {
            let Move::Advance(card) = choice else { return };
            let card = view.card(card).unwrap();
            match card.face.unwrap().card_type {
                _ if card.faceup || card.counters.get(Counter::Advancement) > 0 => {}
                CardType::Agenda => agendas += 1,
                CardType::Asset => bluffs += 1,
                _ => {}
            }
        }));
    }
    println!("{wins} wins of 32; it advanced {agendas} agendas and {bluffs} other cards");
    assert!(wins >= 20 && bluffs * 10 >= agendas && agendas > bluffs, "{wins}, {agendas}, {bluffs}");
}

#[test]
fn the_corp_does_not_put_off_a_win() {
    let (setup, mut chances) = (gateway(&cards::library(), &[]), 0);
    for seed in 20..28 {
        let mut winning_turn = None;
        play(&setup, seed, CORP, |view, _| {
            assert!(winning_turn.is_none_or(|turn| turn == view.turn), "game {seed} went on:\n{view}");
            let (corp, mut cards) = (&view.corp, view.servers.iter().flat_map(|server| &server.root));
            let wins = cards.any(|card| {
                let left = card.requirement.unwrap_or(i32::MAX) - card.counters.get(Counter::Advancement);
                left <= corp.clicks.min(corp.credits) && corp.points + card.face.unwrap().points.unwrap_or(0) >= 7
            });
            winning_turn = winning_turn.or((wins && corp.clicks > 0).then_some(view.turn));
        });
        chances += usize::from(winning_turn.is_some());
    }
    assert!(chances > 2);
}

#[test]
fn its_games_repeat() {
    let setup = gateway(&cards::library(), &[]);
    let [first, second] = [(); 2].map(|()| {
        let mut moves = Vec::new();
        play(&setup, 99, RUNNER, |_, choice| moves.push(choice));
        moves
    });
    assert!(first.len() > 20 && first == second);
}

#[test]
fn it_judges_a_new_card_by_what_it_does_and_not_by_its_title() {
    let event = |id: &str, effect: &str| {
        format!(
            "card {id} {{ title \"{id}\" type event faction neutral_runner cost 1 influence 0 play {{ {effect} }} }}"
        )
    };
    let text = event("ruin", "gain 9 credits") + &event("windfall", "lose 9 credits  gain 2 tags");
    let library = cards::library_with(vec![Source { name: "new.card".into(), text }]).unwrap();
    let (setup, mut played) = (gateway(&library, &["ruin", "windfall"]), BTreeMap::<String, u32>::new());
    for seed in 0..4 {
        play(&setup, seed, RUNNER, |view, choice| {
            if let Move::Play(card) = choice {
                *played.entry(view.card(card).unwrap().face.unwrap().id.clone()).or_default() += 1;
            }
        });
    }
    assert!(played["ruin"] > 1 && !played.contains_key("windfall"), "{played:?}");
}
