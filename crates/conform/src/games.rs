//! Games between bots, with random legal decks.

use rulebound_bots::Roster;
use rulebound_cardlang::{Pool, Side};
use rulebound_core::{Asking, Dice, Game, Key, Record, Recorder, Seated, forced_answer};
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::{Netrunner, Setup, cards, side_of};

use crate::trace::{Origin, Trace, Tracer, What};

/// A game is cut short after this many answers, which bounds the memory of its trace.
const ANSWER_LIMIT: usize = 10_000;

/// The Corp's bot and the Runner's. Random play reaches odd corners, and sensible play reaches the late game.
const PAIRINGS: [[&str; 2]; 4] =
    [["random", "random"], ["heuristic", "heuristic"], ["heuristic", "random"], ["random", "heuristic"]];

const POOLS: [Pool; 3] = [Pool::Eternal, Pool::Eternal, Pool::Gateway];

fn deal(seed: u64, number: u64) -> Result<(Setup, Key, Dice), String> {
    let (library, mut dice) = (cards::library(), Dice::new(Key::from_seed(seed), number));
    let pool = POOLS[number as usize % POOLS.len()];
    let mut deck = |side| Deck::random(side, pool, &library, &mut dice).map_err(|error| error.to_string());
    let (corp, runner) = (deck(Side::Corp)?, deck(Side::Runner)?);
    let setup = Setup::new(library, corp, runner).map_err(|error| error.to_string())?;
    Ok((setup, dice.key(), dice))
}

/// Plays one of a seed's games. Every window is opened, as in a scenario.
pub fn trace(seed: u64, number: u64) -> Result<Trace, String> {
    let (setup, key, mut dice) = deal(seed, number)?;
    let mut bots = Vec::new();
    for name in PAIRINGS[number as usize % PAIRINGS.len()] {
        bots.push((Netrunner::bot(name)?.make)(Dice::new(dice.key(), 0)));
    }
    let mut tracer = Tracer::new(Netrunner::new(&setup, key, Asking::Everything));
    tracer.settle();
    for _ in 0..ANSWER_LIMIT {
        let game = tracer.game();
        let Some((seat, side)) = game.asked().first().and_then(|seat| Some((seat, side_of(seat)?))) else { break };
        let choice = forced_answer(game).map_or_else(|| bots[seat.index()].choose(&Seated::new(game, seat)), |it| it.1);
        tracer.answer(side, choice).map_err(|refusal| format!("{choice:?} is refused: {refusal}"))?;
    }
    Ok(tracer.finish(Origin::Game { seed, number }))
}

/// The record of the game that [`trace`] plays, for `rulebound replay`.
pub fn record(seed: u64, number: u64) -> Result<Record, String> {
    let ((setup, key, _), trace) = (deal(seed, number)?, trace(seed, number)?);
    let (mut game, mut recorder) =
        (Netrunner::new(&setup, key, Asking::Everything), Recorder::new::<Netrunner>(&setup, key));
    recorder.start(&mut game).map_err(|refusal| refusal.to_string())?;
    for moment in trace.moments() {
        if let (What::Answer(_, choice), Some(seat)) = (moment.what(), moment.game().asked().first())
            && moment.game().options(seat).len() > 1
        {
            recorder.play(&mut game, seat, choice).map_err(|refusal| refusal.to_string())?;
        }
    }
    Ok(recorder.record().clone())
}
