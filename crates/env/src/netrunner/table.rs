//! Gives each card on the table and each server its row, so that other rows can point to them.

use rulebound_cardlang::{CardDef, Counter, Side};
use rulebound_netrunner::view::{CardView, ServerView};
use rulebound_netrunner::{CardRef, Label, Server, View};

use super::columns::{Place, ServerRow, TableRow, card_code};
use crate::layout::{code, number};

pub(super) struct Table<'a> {
    pub cards: Vec<(&'a CardView<'a>, TableRow)>,
    servers: &'a [ServerView<'a>],
}

impl<'a> Table<'a> {
    pub fn of(view: &'a View<'a>) -> Self {
        let mut table = Self { cards: Vec::with_capacity(48), servers: &view.servers };
        let at = |place: Place, side: Side| TableRow {
            place: code(place as usize),
            side: code(side as usize),
            ..TableRow::default()
        };
        for side in Side::BOTH {
            let player = view.player(side);
            table.add(&player.identity, at(Place::Identity, side));
            player.in_play.iter().for_each(|card| table.add(card, at(Place::InPlay, side)));
        }
        view.rig.iter().for_each(|card| table.add(card, at(Place::Rig, Side::Runner)));
        for (index, ServerView { ice, root, .. }) in view.servers.iter().enumerate() {
            let server = code(index);
            for (inward, card) in ice.iter().enumerate() {
                table.add(card, TableRow { server, position: code(inward), ..at(Place::Ice, Side::Corp) });
            }
            root.iter().for_each(|card| table.add(card, TableRow { server, ..at(Place::Root, Side::Corp) }));
        }
        for side in Side::BOTH {
            view.player(side).scored.iter().for_each(|card| table.add(card, at(Place::Scored, side)));
        }
        table
    }

    fn add(&mut self, card: &'a CardView<'a>, place: TableRow) {
        let counters = |counter| number(card.counters.get(counter));
        let row = TableRow {
            card: card_code(face(card)),
            card_type: type_code(face(card)),
            faceup: number(card.faceup),
            new: number(card.new),
            flipped: number(card.flipped),
            strength: card.strength.map_or(0, number),
            requirement: card.requirement.map_or(0, number),
            points: card.points.map_or(0, number),
            subroutines: number(card.subroutines.len()),
            broken: number(card.subroutines.iter().filter(|it| it.broken).count()),
            advancements: counters(Counter::Advancement),
            viruses: counters(Counter::Virus),
            power: counters(Counter::Power),
            agenda_counters: counters(Counter::Agenda),
            credits: counters(Counter::Credit),
            bad_publicity: counters(Counter::BadPublicity),
            ..place
        };
        let on_it =
            TableRow { place: code(Place::Hosted as usize), host: code(self.cards.len()), position: 0, ..place };
        self.cards.push((card, row));
        card.hosted.iter().for_each(|guest| self.add(guest, on_it));
    }

    pub fn find(&self, label: Label) -> Option<usize> {
        self.cards.iter().position(|(card, _)| card.reference == CardRef::Table(label))
    }

    pub fn server_code(&self, server: Option<Server>) -> i16 {
        code(self.servers.iter().position(|view| Some(view.server) == server))
    }

    pub fn server_row(&self, server_code: i16) -> ServerRow {
        let view = usize::try_from(server_code - 1).ok().and_then(|index| self.servers.get(index));
        view.map(server_row).unwrap_or_default()
    }
}

pub(super) fn server_row(ServerView { ice, root, .. }: &ServerView) -> ServerRow {
    ServerRow {
        exists: 1,
        ice: number(ice.len()),
        rezzed_ice: number(ice.iter().filter(|card| card.faceup).count()),
        root: number(root.len()),
        advancements: number(root.iter().map(|card| card.counters.get(Counter::Advancement)).sum::<i32>()),
    }
}

pub(super) fn face<'a>(card: &CardView<'a>) -> Option<&'a CardDef> {
    card.face.map(|face| face.0)
}

pub(super) fn type_code(card: Option<&CardDef>) -> i16 {
    code(card.map(|card| card.card_type as usize))
}
