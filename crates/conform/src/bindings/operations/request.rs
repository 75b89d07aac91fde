//! What a player asked for, to hold against what the engine set to work on.

use rulebound_netrunner::{Move, Object};

use crate::trace::{Life, What};

/// The card in the answer that began this install, play or rez. `None` if an ability began it.
pub fn requested(life: Life) -> Option<Object> {
    let caller = life.caller()?;
    let begun = match caller.kind {
        "action" => caller,
        "paid_window" => life,
        _ => return None,
    };
    let at = begun.first().earlier().find(|moment| matches!(moment.what(), What::Answer(..)))?;
    let What::Answer(side, Move::Install(card) | Move::Play(card) | Move::Rez(card)) = at.what() else { return None };
    Some(at.state().card(at.state().card_types().meant(side, card)?).object)
}
