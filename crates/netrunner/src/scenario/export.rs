//! Writes a position between actions as a scenario, with a comment for whatever the format cannot hold.

use std::fmt::Write;

use rulebound_cardlang::{CardType, Counter, Side, Zone};
use strum::VariantArray;

use crate::state::{Board, Place, Slot, Status};

pub(crate) fn write(board: &Board) -> String {
    let mut text = String::new();
    for omission in omissions(board) {
        _ = writeln!(text, "# Left out: {omission}.");
    }
    let active = board.active_side;
    _ = writeln!(text, "[{0}-turn-{1}]\nturn = \"{0}\"", active.word(), board.turn.div_ceil(2));
    for side in Side::BOTH {
        for (key, value) in fields(board, side) {
            _ = writeln!(text, "{}.{key} = {value}", side.word());
        }
    }
    let check = format!("expect now {}.credits = {}", active.word(), board.players[active].credits);
    _ = writeln!(text, "steps = [\n  {},\n]", quoted(&check));
    text
}

/// A JSON string is also a TOML one.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Whether the format has a place for a card.
fn fits(board: &Board, slot: Slot) -> bool {
    let card = &board[slot];
    let placed = match card.place {
        Place::Pile => card.zone != Zone::Removed,
        Place::Identity | Place::Rig | Place::Root(_) | Place::Ice(_) => true,
        Place::Hosted(host) => card.is(Status::INSTALLED) && board.live(host).is_some_and(|host| fits(board, host)),
        _ => false,
    };
    let homeless = card.owner == Side::Corp && card.is(Status::INSTALLED) && board.server_of(slot).is_none();
    placed && !homeless && !card.is(Status::CONVERTED)
}

fn omissions(board: &Board) -> Vec<String> {
    let cards = Zone::VARIANTS.iter().flat_map(|&zone| board.pile(zone)).filter(|&&slot| !fits(board, slot));
    let mut all: Vec<_> = cards.map(|&it| format!("{} in {}", board.def(it).title, board[it].zone.name())).collect();
    let library = board.library();
    all.extend(
        board.lingering.iter().map(|it| format!("a lasting effect of {}", library[library[it.ability].card].title)),
    );
    all.extend((!board.modifiers.is_empty()).then(|| "changes to values that last for this turn".into()));
    all.push("what happened earlier in this turn and the last, and which hidden cards each player has seen".into());
    all
}

fn fields(board: &Board, side: Side) -> Vec<(String, String)> {
    let list = |cards: Vec<Slot>| {
        let entries: Vec<_> = cards.into_iter().filter(|&it| fits(board, it)).map(|it| entry(board, it)).collect();
        format!("[{}]", entries.join(", "))
    };
    let pile = |zone| list(board.pile(zone).to_vec());
    let installed = || board.in_play(|card| card.owner == side && card.is(Status::INSTALLED));
    let mut fields = vec![
        ("identity", entry(board, board.identity(side))),
        ("credits", board.players[side].credits.to_string()),
        ("clicks", board.players[side].clicks.to_string()),
        ("hand", pile(Zone::hand(side))),
        ("deck", list(board.pile(Zone::deck(side)).iter().rev().copied().collect())),
        ("discard", pile(Zone::discard(side))),
        ("scored", pile(Zone::scored(side))),
    ];
    if side == Side::Corp {
        fields.push(("bad_publicity", board.bad_publicity.to_string()));
    } else {
        fields.extend([("tags", board.tags.to_string()), ("core_damage", board.core_damage.to_string())]);
        fields.extend(board.mark.map(|mark| ("mark", quoted(&mark.word()))));
        fields.push(("rig", list(installed().collect())));
    }
    let mut fields: Vec<_> = fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    for &server in board.servers.iter().filter(|_| side == Side::Corp) {
        let unplaced = installed().filter(|&it| board.server_of(it) == Some(server) && board.position_of(it).is_none());
        let (hosted_ice, root): (Vec<_>, _) = unplaced.partition(|&it| board.is_type(it, CardType::Ice));
        let ice = board.protecting(server).chain(hosted_ice).collect();
        fields.push((server.word(), format!("{{ ice = {}, root = {} }}", list(ice), list(root))));
    }
    fields
}

fn entry(board: &Board, slot: Slot) -> String {
    let (card, title) = (&board[slot], quoted(&board.def(slot).title));
    let faceup = card.is(Status::FACEUP);
    let mut details = Vec::new();
    match card.owner {
        Side::Corp if faceup && board.is_rezzed(slot) => details.push("rezzed = true".to_owned()),
        Side::Corp if faceup && (card.is(Status::INSTALLED) || card.zone == Zone::Archives) => {
            details.push("faceup = true".to_owned());
        }
        Side::Runner if !faceup && card.is(Status::INSTALLED) => details.push("faceup = false".to_owned()),
        _ => {}
    }
    details.extend(card.is(Status::FLIPPED).then(|| "flipped = true".to_owned()));
    if let Place::Hosted(host) = card.place {
        let at = board.server_of(host.slot).map(|server| format!("@{}", server.word())).unwrap_or_default();
        details.push(format!("host = {}", quoted(&format!("{}{at}", board.def(host.slot).title))));
    }
    let held = Counter::VARIANTS.iter().filter(|&&kind| card.count(kind) > 0);
    let counters: Vec<_> = held.map(|&kind| format!("{} = {}", kind.word(), card.count(kind))).collect();
    details.extend((!counters.is_empty()).then(|| format!("counters = {{ {} }}", counters.join(", "))));
    if details.is_empty() { title } else { format!("{{ card = {title}, {} }}", details.join(", ")) }
}
