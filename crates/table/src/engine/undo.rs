//! How far a seat can go back, and whether that is fair without asking.

use std::sync::Arc;

use rulebound_core::Seat;
use rulebound_core::table::Tabled;
use serde::Serialize;

use super::line::{Made, Playing};
use crate::journal::{By, Reach};

/// A way to take moves back.
#[derive(Clone, Debug, Serialize)]
pub struct Retreat {
    pub to: Reach,
    /// The earliest of the seat's own moves that would go.
    pub label: Arc<str>,
    /// Since then nothing has been shown or left to chance, and no other player has decided anything.
    pub free: bool,
    #[serde(skip)]
    pub steps: usize,
    #[serde(skip)]
    pub choices: usize,
}

pub(super) fn retreats<G: Tabled>(playing: &Playing<G>, seat: Seat) -> Vec<Retreat> {
    let line = playing.line.get(playing.floor()..).unwrap_or_default();
    let own = |made: &Made<G::Move>| made.seat == seat && made.label.is_some();
    let Some(last) = line.iter().rposition(own) else { return Vec::new() };
    let action = line.iter().rposition(|made| own(made) && made.between_actions && made.turn == line[last].turn);
    let turn = line.iter().position(|made| own(made) && made.turn == line[last].turn);
    let mut targets = vec![(Reach::Decision, Some(last)), (Reach::Action, action), (Reach::Turn, turn)];
    targets.retain(|(_, index)| index.is_some());
    targets.dedup_by_key(|(_, index)| *index);
    targets.into_iter().filter_map(|(to, index)| retreat(line, seat, to, index?)).collect()
}

fn retreat<M>(line: &[Made<M>], seat: Seat, to: Reach, index: usize) -> Option<Retreat> {
    // The passes that the move brought with it go too, so that the window before it is open again.
    let brought = line[..index].iter().rev().take_while(|made| made.by == By::StandingPass && made.silent).count();
    let gone = &line[index - brought..];
    // A standing pass was decided before the moment, so it shows nothing of its player's cards.
    let bars = |made: &Made<M>| made.disclosed.contains(seat) || (made.seat != seat && made.by != By::StandingPass);
    Some(Retreat {
        to,
        label: line[index].label.clone()?,
        free: !gone.iter().any(bars),
        steps: gone.len(),
        choices: gone.iter().filter(|made| made.was_choice).count(),
    })
}
