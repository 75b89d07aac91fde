//! The moves that a player might look for, with the rule against each. It is built from the seat's view.

use rulebound_cardlang::{AbilityKind, CardType, Side, Zone, describe};
use rulebound_core::table::Denial;
use rulebound_core::{Game, Refusal};

use crate::moves::Rule;
use crate::view::{CardView, View};
use crate::{CardRef, Move, Netrunner, Window, seat_of};

/// The rules that say only in which kind of decision a move belongs.
const TIMING_RULES: [&str; 4] = ["5.2.2", "9.2.7", "9.5.2a", "9.5.2f"];

pub(super) fn list(game: &Netrunner, side: Side) -> Vec<Denial<Move>> {
    let (seat, view) = (seat_of(side), game.view(seat_of(side)));
    let mut moves = basic_moves(&view, side);
    view.cards().into_iter().for_each(|card| moves.extend(card_moves(&view, side, card)));
    moves.sort_unstable();
    moves.dedup();
    let denial = |(choice, label)| {
        let refusal = game.quote(seat, choice).err()?;
        let refusal = lasting_reason(game, choice).filter(|_| TIMING_RULES.contains(&refusal.rule)).unwrap_or(refusal);
        Some(Denial { choice, label, untimely: TIMING_RULES.contains(&refusal.rule), refusal })
    };
    moves.into_iter().filter_map(denial).collect()
}

/// Why the Corp could not rez or score a card even in the window before an action.
fn lasting_reason(game: &Netrunner, choice: Move) -> Option<Refusal> {
    let (board, slot) = (&game.board, game.board.find(Side::Corp, choice.card()?)?);
    let Rule(rule, reason) = match choice {
        Move::Rez(_) => board.may_rez_in(Window::BeforeAction, slot).err()?,
        Move::Score(_) => board.may_score_in(Window::BeforeAction, slot).err()?,
        _ => return None,
    };
    Some(Refusal { rule, reason: (*reason).into() })
}

fn basic_moves(view: &View, side: Side) -> Vec<(Move, String)> {
    let runner = side == Side::Runner;
    let accessed = view.accessed.as_ref().and_then(|card| card.face).filter(|_| runner);
    let agenda = accessed.is_some_and(|face| face.card_type == CardType::Agenda);
    let moves = [
        (true, Move::Credit, "Gain 1 credit"),
        (true, Move::Draw, "Draw 1 card"),
        (!runner, Move::Purge, "Purge virus counters"),
        (runner, Move::RemoveTag, "Remove 1 tag"),
        (runner && view.run.is_some(), Move::JackOut, "Jack out"),
        (agenda, Move::Steal, "Steal it"),
        (accessed.is_some() && !agenda, Move::TrashAccessed, "Trash it"),
    ];
    let runs = view.servers.iter().filter(|_| runner).map(|it| (Move::Run(it.server), format!("Run {}", it.server)));
    moves.into_iter().filter(|it| it.0).map(|(_, choice, label)| (choice, label.to_owned())).chain(runs).collect()
}

fn card_moves(view: &View, side: Side, card: &CardView) -> Vec<(Move, String)> {
    let (Some(face), reference) = (card.face, card.reference) else { return Vec::new() };
    let named = |verb: fn(CardRef) -> Move, word: &str| (verb(reference), format!("{word} {}", face.title));
    match reference {
        CardRef::Pile { zone, .. } if zone == Zone::hand(side) && face.card_type.is_played() => {
            vec![named(Move::Play, "Play")]
        }
        CardRef::Pile { zone, .. } if zone == Zone::hand(side) => vec![named(Move::Install, "Install")],
        CardRef::Table(_) => {
            let mut moves = Vec::new();
            let scored = view.corp.scored.iter().chain(&view.runner.scored).any(|it| it.reference == reference);
            match face.card_type {
                _ if side == Side::Runner || scored => {}
                CardType::Agenda => moves.extend([named(Move::Advance, "Advance"), named(Move::Score, "Score")]),
                CardType::Resource => moves.push(named(Move::TrashResource, "Trash")),
                kind if kind.is_rezzed() => {
                    moves.push(named(Move::Advance, "Advance"));
                    moves.extend((!card.faceup).then(|| named(Move::Rez, "Rez")));
                }
                _ => {}
            }
            for &ability in &face.abilities {
                if matches!(view.library[ability].kind, AbilityKind::Paid { .. }) {
                    let label = format!("Use {}: {}", face.title, describe::ability_text(view.library, ability));
                    moves.push((Move::Use { card: reference, ability, effect: 0 }, label));
                }
            }
            moves
        }
        _ => Vec::new(),
    }
}
