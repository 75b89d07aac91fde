//! Plays one Netrunner bot against another on pairs of games with the seats swapped, and times the first.
//!
//!     cargo run --release -p rulebound-bots --example duel -- BOT RIVAL PAIRS DECKS...
//!
//! Each of `DECKS` is a built-in name without its side, such as `gateway`. Every Corp meets every Runner in turn.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use rayon::prelude::*;
use rulebound_bots::statistics::Rate;
use rulebound_bots::{BotKind, Roster};
use rulebound_core::{Asking, Dice, Game, Key, Seat, Seated, forced_answer};
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::{Netrunner, Setup, cards};

const SEED: u64 = 7_001;
const MOVE_LIMIT: usize = 20_000;

/// How one game went for the bot.
struct Played {
    seat: Seat,
    won: bool,
    /// For each decision with several options.
    times: Vec<Duration>,
}

fn play(setup: &Setup, pair: u64, seat: Seat, bot: BotKind<Netrunner>, rival: BotKind<Netrunner>) -> Played {
    let mut dice = Dice::new(Key::from_seed(SEED), pair);
    let mut game = Netrunner::new(setup, dice.key(), Asking::ChoicesOnly);
    let mut players = [0, 1].map(|it| (if Seat(it) == seat { bot } else { rival }.make)(Dice::new(dice.key(), 0)));
    let mut times = Vec::new();
    game.settle(None);
    for _ in 0..MOVE_LIMIT {
        let Some(asked) = game.asked().first() else { break };
        let (asked, choice) = forced_answer(&game).unwrap_or_else(|| {
            let (start, choice) = (ThreadTime::now(), players[asked.index()].choose(&Seated::new(&game, asked)));
            times.extend((asked == seat).then(|| start.elapsed()));
            (asked, choice)
        });
        game.apply(asked, choice, None).expect("bots choose among the options");
    }
    Played { seat, won: game.outcome().is_some_and(|outcome| outcome.winners.contains(seat)), times }
}

fn report(name: &str, games: &[&Played]) {
    let rate = Rate::new(games.iter().filter(|game| game.won).count() as u64, games.len() as u64);
    let [share, low, high] = [rate.rate.unwrap_or(0.0), rate.low, rate.high].map(|it| 100.0 * it);
    let times: Vec<_> = games.iter().flat_map(|game| &game.times).map(|time| time.as_secs_f64() * 1e3).collect();
    let (mean, longest) = (times.iter().sum::<f64>() / times.len() as f64, times.into_iter().fold(0.0, f64::max));
    let wins = format!("{} of {}, {share:.1}% ({low:.1} to {high:.1})", rate.count, rate.games);
    println!("{name:7}{wins}; {mean:.2} ms a decision, {longest:.0} at most");
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [bot, rival, pairs, decks @ ..] = &arguments[..] else { return Err("give BOT RIVAL PAIRS DECKS...".into()) };
    let (bot, rival, library) = (Netrunner::bot(bot)?, Netrunner::bot(rival)?, cards::library());
    let deck = |name: String| Deck::builtin(&name, &library).ok_or(format!("there is no built-in deck `{name}`"));
    let mut setups = Vec::new();
    for (corp, runner) in decks.iter().flat_map(|corp| decks.iter().map(move |runner| (corp, runner))) {
        setups.push(Setup::new(library.clone(), deck(format!("{corp}-corp"))?, deck(format!("{runner}-runner"))?)?);
    }
    let deals: Vec<_> = (0..pairs.parse::<u64>()?).zip(setups.iter().cycle()).collect();
    let pair = |&(pair, setup)| [Seat(0), Seat(1)].map(|seat| play(setup, pair, seat, bot, rival));
    let games: Vec<_> = deals.par_iter().flat_map_iter(pair).collect();
    for (name, seat) in [("Corp", Some(Seat(0))), ("Runner", Some(Seat(1))), ("Both", None)] {
        report(name, &games.iter().filter(|game| seat.is_none_or(|seat| game.seat == seat)).collect::<Vec<_>>());
    }
    Ok(())
}
