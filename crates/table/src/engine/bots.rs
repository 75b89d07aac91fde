//! Bots' moves. What a bot remembers is not stored: after a restart or an undo it thinks afresh from its seat's view.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use rulebound_bots::Bot;
use rulebound_core::table::Tabled;
use rulebound_core::{Dice, Key, Seat, Seated, catch_panic};

use super::line::Playing;
use super::{Engine, Played};
use crate::error::Fault;
use crate::game::Chair;
use crate::journal::{By, Deed};

/// The most moves of bots in one change.
const BATCH: usize = 100;

/// Shared by the copies of one game.
pub(super) type Minds<G> = Arc<Mutex<BTreeMap<Seat, Box<dyn Bot<G>>>>>;

pub(super) fn play<G: Tabled>(
    playing: &mut Playing<G>,
    chairs: &[Chair],
    pause: bool,
    deeds: &mut Vec<Deed>,
) -> Played {
    for _ in 0..BATCH {
        let bot = |seat: Seat| Some((seat, chairs.get(seat.index())?.bot.as_deref()?));
        let Some((seat, name)) = playing.game.asked().iter().find_map(bot) else { break };
        let (choice, before) = (choose(playing, seat, name)?, playing.line.len());
        playing.play(seat, choice, By::Bot, deeds)?;
        playing.pass_standing(chairs, deeds)?;
        if pause && playing.line[before..].iter().any(|made| !made.silent) {
            break;
        }
    }
    Ok(())
}

fn choose<G: Tabled>(playing: &Playing<G>, seat: Seat, name: &str) -> Played<G::Move> {
    let options = playing.game.options(seat);
    let &first = options.first().ok_or_else(|| Fault::new("a seat is asked but has no option"))?;
    if options.len() == 1 {
        return Ok(first);
    }
    let mut minds = playing.minds.lock().unwrap_or_else(PoisonError::into_inner);
    let bot = match minds.entry(seat) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(place) => {
            let kinds = &playing.kit.bots;
            let kind = kinds.iter().find(|kind| kind.name == name).or(kinds.first());
            let kind = kind.ok_or_else(|| Fault::new("this game has no bots"))?;
            place.insert((kind.make)(Dice::new(Key::from_os().map_err(Fault::new)?, 0)))
        }
    };
    // A bot's failure is no reason to stop a sound game.
    let choice = catch_panic(|| bot.choose(&Seated::new(&playing.game, seat))).ok().filter(|it| options.contains(it));
    if choice.is_none() {
        tracing::error!(bot = name, "a bot failed, so its first option is taken");
        minds.remove(&seat);
    }
    Ok(choice.unwrap_or(first))
}
