//! What a payment really took (1.16.1). Its receipt and its events are only the engine's word for that.

use rulebound_cardlang::{Counter, Side, Zone};
use rulebound_netrunner::inspect::Inspector;

use crate::trace::Life;

/// The credits that left the payer's pool, the bad publicity fund and cards in play. `None` if it was never settled.
pub fn credits_taken(payment: Life, payer: Side) -> Option<i32> {
    let start = payment.step("1.16.1")?;
    let paid = payment.moments().find(|at| at.state().receipt(payment.id).is_some())?;
    Some(start.through(paid).skip(1).map(|at| fall(at.previous().state(), at.state(), payer)).sum())
}

/// Whether just the credits that were owed were taken.
pub fn is_paid_in_full(payment: Life, payer: Side) -> bool {
    let owed = payment.step("1.16.1").and_then(|at| at.state().credits_owed(payment.id));
    owed.is_some() && owed == credits_taken(payment, payer)
}

fn fall(before: Inspector, after: Inspector, payer: Side) -> i32 {
    let fund = |state: Inspector| state.frames().find_map(|frame| state.run_progress(frame.id)).map_or(0, |it| it.fund);
    // The credits on a card that leaves play are not spent.
    let hosted = before
        .pile(Zone::Play)
        .iter()
        .map(|&slot| before.card(slot))
        .filter_map(|card| Some(card.count(Counter::Credit) - after.live(card.object)?.count(Counter::Credit)));
    before.credits(payer) - after.credits(payer) + fund(before) - fund(after) + hosted.sum::<i32>()
}
