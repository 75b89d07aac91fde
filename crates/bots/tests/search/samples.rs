//! Samples agree with what a seat has seen and follow from nothing else, and so do the search bot's moves.

use std::collections::BTreeMap;

use rulebound_bots::search::SearchBot;
use rulebound_bots::{Bot, HeuristicBot};
use rulebound_cardlang::{CardId, CardType, Pool, Side, Zone};
use rulebound_core::audit::Auditable;
use rulebound_core::{Asking, Dice, Game, Key, Lists, Sampled, Sampler, Seat, Seated};
use rulebound_netrunner::deck::{Deck, RandomDecks};
use rulebound_netrunner::{Netrunner, Setup, Witness, cards, seat_of};

const ZONES: [Zone; 11] = {
    use Zone::*;
    [Rd, Stack, Hq, Grip, Archives, Heap, CorpScored, RunnerScored, Play, SetAside, Removed]
};

fn dice(seed: u64) -> Dice {
    Dice::new(Key::from_seed(seed), 1 << 50)
}

/// Visits about one decision in `spacing` of games with random Standard decks, played half at random.
/// `SAMPLE_GAMES` sets the number of games.
fn positions(spacing: usize, mut visit: impl FnMut(&Setup, &Netrunner, &Witness, &str)) {
    let (library, games) = (cards::library(), std::env::var("SAMPLE_GAMES").map_or(24, |it| it.parse().unwrap()));
    let decks = RandomDecks::new(&library, Pool::Standard);
    for seed in 0..games {
        let (mut dice, mut witness) = (dice(seed), Witness::default());
        let [corp, runner] = Side::BOTH.map(|side| decks.draw(side, &mut dice).unwrap());
        let setup = Setup::new(library.clone(), corp, runner).unwrap();
        let mut game = Netrunner::new(&setup, Key::from_seed(seed), Asking::Discreet);
        let mut bots = [(); 2].map(|()| HeuristicBot::new(Dice::new(dice.key(), 0)));
        game.settle(Some(&mut witness));
        for number in 0..600 {
            let Some(seat) = game.asked().first() else { break };
            if dice.below(spacing) == 0 {
                visit(&setup, &game, &witness, &format!("game {seed}, decision {number}"));
            }
            let random = *dice.pick(game.options(seat)).unwrap();
            let is_random = game.options(seat).len() == 1 || dice.below(4) < seed as usize % 3;
            let choice = if is_random { random } else { bots[seat.index()].choose(&Seated::new(&game, seat)) };
            game.apply(seat, choice, Some(&mut witness)).unwrap();
        }
    }
}

fn view(game: &Netrunner, seat: Seat) -> String {
    serde_json::to_string_pretty(&game.view(seat)).unwrap()
}

fn assert_alike(one: &str, other: &str, at: &str) {
    let difference = one.lines().zip(other.lines()).enumerate().find(|(_, (one, other))| one != other);
    assert!(one == other, "{at}: {difference:?}");
}

fn deck_of(game: &Netrunner, setup: &Setup, side: Side) -> Deck {
    let mut copies = BTreeMap::<CardId, u32>::new();
    let cards = ZONES.into_iter().flat_map(|zone| game.inspect().faces(zone));
    for card in cards.filter(|card| card.side() == side && card.card_type != CardType::Identity) {
        *copies.entry(card.index).or_default() += 1;
    }
    Deck::new("sample", setup.deck(side).identity, copies)
}

/// Every card's place, and all that happens in some random moves.
fn everything(mut game: Netrunner) -> String {
    let (mut dice, mut text) = (dice(0), String::new());
    for _ in 0..3 {
        ZONES
            .into_iter()
            .flat_map(|zone| game.inspect().faces(zone))
            .for_each(|card| text += &format!("{}\n", card.id));
        for _ in 0..20 {
            let Some(seat) = game.asked().first() else { break };
            let choice = *dice.pick(game.options(seat)).unwrap();
            text += &format!("{}\n", game.label(seat, choice));
            game.apply(seat, choice, None).unwrap();
        }
    }
    text
}

#[test]
fn a_sample_is_a_sound_game_that_looks_the_same_to_its_seat() {
    positions(12, |_, game, _, at| {
        for (seat, lists) in
            [Seat(0), Seat(1)].into_iter().flat_map(|seat| [(seat, Lists::Closed), (seat, Lists::Open)])
        {
            let at = &format!("{at}, {seat:?}, {lists:?}");
            let sample = game.sampler(seat, lists).draw(&mut dice(1)).unwrap_or_else(|| panic!("{at}: no sample"));
            assert_eq!(sample.check(), Ok(()), "{at}");
            assert_alike(&view(game, seat), &view(&sample, seat), at);
            assert_eq!(game.options(seat), sample.options(seat), "{at}");
        }
    });
}

#[test]
fn a_known_list_is_kept_and_an_unknown_one_is_made_up_legally() {
    let (mut made_up, mut legal, mut guessed_whole) = (0, 0, 0);
    positions(40, |setup, game, _, at| {
        for side in Side::BOTH {
            let list = |game: &Netrunner, side| deck_of(game, setup, side);
            let [closed, open] = [Lists::Closed, Lists::Open]
                .map(|lists| game.sampler(seat_of(side), lists).draw(&mut dice(2)).unwrap());
            assert_eq!(list(&closed, side), list(game, side), "{at}");
            assert_eq!(list(&open, side.other()), list(game, side.other()), "{at}");
            made_up += 1;
            legal += usize::from(list(&closed, side.other()).check(setup.library()).legal);
            guessed_whole += usize::from(list(&closed, side.other()) == list(game, side.other()));
        }
    });
    println!("{legal} of {made_up} made-up decks are legal");
    assert!(legal * 100 >= made_up * 95 && guessed_whole * 50 < made_up, "{legal}, {guessed_whole} of {made_up}");
}

#[test]
fn games_that_a_seat_cannot_tell_apart_give_the_same_samples_and_the_same_move() {
    let (mut compared, mut searched) = (0, 0);
    positions(25, |_, game, witness, at| {
        for seat in [Seat(0), Seat(1)] {
            let (twin, at) = (game.disguise(seat, witness, game, witness, &mut dice(3)), &format!("{at}, {seat:?}"));
            let [own, twins] = [game, &twin].map(|game| game.sampler(seat, Lists::Closed).draw(&mut dice(4)).unwrap());
            compared += usize::from(everything(game.clone()) != everything(twin.clone()));
            assert_alike(&everything(own), &everything(twins), at);
            if game.options(seat).len() > 1 {
                let [own, twins] = [game, &twin].map(|it| SearchBot::new(dice(5), 600).choose(&Seated::new(it, seat)));
                assert_eq!(own, twins, "{at}");
                searched += 1;
            }
        }
    });
    assert!(compared > 200 && searched > 50, "{compared} pairs differed, and {searched} were searched");
}
