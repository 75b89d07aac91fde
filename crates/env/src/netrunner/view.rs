//! A view of Netrunner as numbers.

use rulebound_cardlang::{Side, Zone};
use rulebound_netrunner::view::{CardView, ClueView, EffectView, PlayerView};
use rulebound_netrunner::{CardRef, View};

use super::columns::{ClueRow, EffectRow, GameRow, PileRow, PlayerRow, Sheet, card_code};
use super::table::{Table, face, server_row, type_code};
use crate::layout::{code, number};

pub(super) fn write(view: &View, table: &Table, mut sheet: Sheet) {
    sheet.players.fill([&view.corp, &view.runner].map(player_row));
    let effect_row = |effect: &EffectView| EffectRow {
        card: card_code(Some(effect.source.0)),
        ability: code(usize::from(effect.text.ordinal)),
    };
    let left_out = sheet.servers.fill(view.servers.iter().map(server_row))
        + sheet.table.fill(table.cards.iter().map(|&(_, row)| row))
        + sheet.piles.fill(piles(view).flat_map(pile_rows))
        + sheet.clues.fill(view.clues.iter().map(clue_row))
        + sheet.effects.fill(view.effects.iter().map(effect_row));
    sheet.game.set(0, GameRow { left_out: number(left_out), ..game_row(view, table) });
}

fn game_row(view: &View, table: &Table) -> GameRow {
    let (prompt, run, encounter) = (view.prompt.as_ref(), view.run, view.encounter.as_ref());
    let ability = prompt.and_then(|prompt| prompt.ability);
    let subject = prompt.and_then(|prompt| face(prompt.subject.as_ref()?));
    let source = prompt.and_then(|prompt| match prompt.source.as_ref()?.reference {
        CardRef::Table(label) => table.find(label),
        _ => None,
    });
    let subroutines = encounter.iter().flat_map(|ice| &ice.subroutines);
    GameRow {
        seat: code(view.seat.map(|side| side as usize)),
        turn: number(view.turn),
        my_turn: number(view.seat == Some(view.active_side)),
        question: code(prompt.map(|prompt| prompt.question as usize)),
        asking_card: card_code(ability.map(|ability| &view.library[ability.card])),
        asking_ability: code(ability.map(|ability| ability.ordinal.into())),
        asking_row: code(source),
        subject: card_code(subject),
        subject_type: type_code(subject),
        chosen: prompt.map_or(0, |prompt| number(prompt.chosen)),
        window: code(view.window.map(|window| window as usize)),
        bad_publicity: number(view.bad_publicity),
        tags: number(view.tags),
        core_damage: number(view.core_damage),
        link: number(view.link),
        free_memory: number(view.free_memory),
        mark: table.server_code(view.mark),
        run_server: table.server_code(run.map(|run| run.server)),
        run_phase: code(run.map(|run| run.phase as usize)),
        run_row: code(run.and_then(|run| table.find(run.at?))),
        ice_ahead: run.map_or(0, |run| number(run.ice_ahead)),
        run_fund: run.map_or(0, |run| number(run.bad_publicity_fund)),
        run_successful: number(run.is_some_and(|run| run.successful)),
        accesses: run.map_or(0, |run| number(run.accesses)),
        encountered: card_code(encounter.and_then(face)),
        encountered_strength: encounter.and_then(|ice| ice.strength).map_or(0, number),
        unbroken: number(subroutines.filter(|it| !it.broken && !it.resolved).count()),
        accessed: card_code(view.accessed.as_ref().and_then(face)),
        trace_base: view.trace.map_or(0, |trace| number(trace.base)),
        trace_bid: view.trace.and_then(|trace| trace.corp_bid).map_or(0, number),
        left_out: 0,
    }
}

fn player_row(player: &PlayerView) -> PlayerRow {
    PlayerRow {
        identity: card_code(face(&player.identity)),
        identity_copy: player.identity_copy.map_or(0, number),
        credits: number(player.credits),
        clicks: number(player.clicks),
        points: number(player.points),
        points_to_win: number(player.points_to_win),
        max_hand: number(player.max_hand),
        hand: number(player.hand.count),
        deck: number(player.deck.count),
        discard: number(player.discard.count),
        set_aside: number(player.set_aside.count),
        removed: number(player.removed.count),
    }
}

/// Those that matter least come last, since they are the first to be left out.
fn piles<'a>(view: &'a View) -> impl Iterator<Item = &'a [CardView<'a>]> {
    let by_kind = [&view.corp, &view.runner].map(|it| {
        [&it.hand.known, &it.set_aside.known, &it.deck.known, &it.discard.known, &it.removed.known, &it.outside]
    });
    let [corp, runner] = by_kind;
    corp.into_iter().zip(runner).flat_map(|(corp, runner)| [corp.as_slice(), runner])
}

fn pile_rows(pile: &[CardView]) -> impl Iterator<Item = PileRow> {
    pile.chunk_by(|a, b| a.reference == b.reference).map(|copies| {
        let (zone, depth) = whereabouts(copies[0].reference);
        let (card, faceup) = (card_code(face(&copies[0])), number(copies[0].faceup));
        PileRow { card, zone, copies: number(copies.len()), faceup, depth }
    })
}

/// The zone and the depth of a card that is not on the table.
pub(super) fn whereabouts(card: CardRef) -> (i16, i16) {
    match card {
        CardRef::Table(_) => (0, 0),
        CardRef::Pile { zone, .. } | CardRef::Unseen(zone) => (code(zone as usize), 0),
        CardRef::Deck { side, depth } => (code(Zone::deck(side) as usize), code(usize::from(depth))),
    }
}

fn clue_row(clue: &ClueView) -> ClueRow {
    let may_be_in = |zone: fn(Side) -> Zone| number(clue.zones.contains(&zone(clue.card.side())));
    ClueRow {
        card: card_code(Some(clue.card.0)),
        in_hand: may_be_in(Zone::hand),
        in_deck: may_be_in(Zone::deck),
        in_play: may_be_in(|_| Zone::Play),
        in_discard: may_be_in(Zone::discard),
    }
}
