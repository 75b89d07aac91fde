//! Small steps that every driver of a game shares.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Game, Refusal, Seat, Watching};

/// Every seat of a game with this set-up.
pub fn seats<G: Game>(setup: &G::Setup) -> Vec<Seat> {
    (0..).map(Seat).zip(G::seat_names(setup)).map(|(seat, _)| seat).collect()
}

/// An asked seat that has just one option, and that option.
///
/// Drivers give these answers before any real choice, so that choices come in the same order under every
/// [`Asking`](crate::Asking).
pub fn forced_answer<G: Game>(game: &G) -> Option<(Seat, G::Move)> {
    game.asked().iter().find_map(|seat| match game.options(seat) {
        &[only] => Some((seat, only)),
        _ => None,
    })
}

/// Plays on until a seat has a real choice or the game is over.
pub fn answer_forced<G: Game>(game: &mut G, mut observer: Watching<G>) -> Result<(), Refusal> {
    game.settle(reborrow(&mut observer));
    while let Some((seat, only)) = forced_answer(game) {
        game.apply(seat, only, reborrow(&mut observer))?;
    }
    Ok(())
}

/// Lends an observer to one call, keeping it for the next.
#[inline]
pub fn reborrow<'a, G: Game>(observer: &'a mut Watching<G>) -> Watching<'a, G> {
    match observer {
        Some(observer) => Some(&mut **observer),
        None => None,
    }
}

/// Runs `work`, turning a panic into its message. Whatever `work` was changing may be left half changed.
/// Public only for the project's own drivers.
#[doc(hidden)]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
        format!("panicked: {}", text.unwrap_or("no message"))
    })
}
