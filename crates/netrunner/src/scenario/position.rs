//! Lays out a scenario's position. Nothing is paid and nothing triggers. Slots follow the order of writing.

use std::sync::Arc;

use rulebound_cardlang::{CardId, CardType, Cards, Counter, Library, Op, Side, Stat, Verb, Zone};
use rulebound_core::{Asking, Key};

use super::file::{Node, Read};
use super::step::{Named, find_title};
use crate::Netrunner;
use crate::checkpoint::Dirty;
use crate::deck::MAX_CARDS;
use crate::state::{Board, Fixed, Place, Server, Slot, Status};
use crate::turn::opening::Opening;
use crate::turn::{Step, Turn};

/// The most of anything that a position can hold.
pub(super) const AMOUNT_LIMIT: u64 = 10_000;
/// What the format gives a side that names no identity, and ten of which make a deck that is not given.
const DEFAULT_CARDS: &str = include_str!("../../decks/scenario-defaults.txt");
const DEFAULT_DECK_SIZE: usize = 10;

/// A card as a position writes it.
#[derive(Clone, Copy)]
struct Entry<'a> {
    node: Node<'a>,
    def: CardId,
    faceup: Option<bool>,
    flipped: bool,
    host: Option<Node<'a>>,
    counters: [i16; Counter::KINDS],
}

fn entry<'a>(node: Node<'a>, library: &Library) -> Read<Entry<'a>> {
    let fields = if node.is_text() { Vec::new() } else { node.entries()? };
    let title = if node.is_text() { Some(node) } else { fields.iter().copied().find(|field| field.key == "card") };
    let title = title.ok_or_else(|| node.fault("a card needs `card = \"its title\"`"))?;
    let def = find_title(title.text()?, library).map_err(|cause| title.fault(cause))?;
    let mut entry = Entry { node, def, faceup: None, flipped: false, host: None, counters: [0; Counter::KINDS] };
    for field in fields {
        match field.key {
            "card" => {}
            "rezzed" | "faceup" => entry.faceup = Some(field.flag()? || entry.faceup == Some(true)),
            "flipped" => entry.flipped = field.flag()?,
            "host" => entry.host = Some(field),
            "counters" => {
                for count in field.entries()? {
                    let kinds = "advancement, virus, power, agenda, credit and bad_publicity";
                    let counter: Counter = count.key.parse().map_err(|_| count.unknown_key(kinds))?;
                    entry.counters[counter as usize] = count.number(AMOUNT_LIMIT)? as i16;
                }
            }
            _ => return Err(field.unknown_key("card, rezzed, faceup, flipped, host and counters")),
        }
    }
    Ok(entry)
}

/// Whether a card's own abilities host cards on it, which leaves them uninstalled (1.13.2).
fn stores_cards(library: &Library, host: CardId) -> bool {
    let mut code = library.abilities().iter().filter(|ability| ability.card == host).flat_map(|ability| &ability.code);
    code.any(
        |op| matches!(op, Op::Do(effect) if matches!(&effect.verb, Verb::Host { on, .. } if on.cards == Cards::This)),
    )
}

/// The default identity (0) or deck card (1) of a side.
fn default_card(side: Side, which: usize, scenario: Node, library: &Library) -> Read<CardId> {
    let title = DEFAULT_CARDS.lines().filter(|line| !line.starts_with('#')).nth(2 * side as usize + which);
    find_title(title.unwrap_or_default(), library).map_err(|cause| scenario.fault(cause))
}

struct Layout<'a> {
    board: Board,
    /// The cards that name a host, which may be written later.
    guests: Vec<(Slot, Node<'a>)>,
}

pub(super) fn read<'a>(scenario: Node<'a>, entries: &[Node<'a>], library: &Arc<Library>) -> Read<Netrunner> {
    let (mut seed, mut active, mut in_setup, mut sides) = (0, Side::Corp, false, Vec::new());
    for &entry in entries {
        match entry.key {
            "why" => _ = entry.text()?,
            "rules" => entry.list()?.into_iter().try_for_each(|rule| rule.text().map(drop))?,
            "steps" => {}
            "seed" => seed = entry.number(u64::MAX)?,
            "turn" if entry.text()? == "setup" => in_setup = true,
            "turn" => {
                active = entry
                    .text()?
                    .parse()
                    .map_err(|_| entry.fault("`turn` must be \"corp\", \"runner\" or \"setup\""))?
            }
            "corp" | "runner" => {
                sides.push((if entry.key == "corp" { Side::Corp } else { Side::Runner }, entry.entries()?))
            }
            _ => return Err(entry.unknown_key("why, rules, seed, turn, corp, runner and steps")),
        }
    }
    let given = |side: Side, key: &str| {
        sides.iter().filter(|it| it.0 == side).flat_map(|it| &it.1).copied().find(|it| it.key == key)
    };
    let identity = |side| match given(side, "identity") {
        Some(node) => entry(node, library).map(|entry| entry.def),
        None => default_card(side, 0, scenario, library),
    };
    let fixed = Fixed { library: library.clone(), points_to_win: 7, extras: Vec::new() };
    let identities = [identity(Side::Corp)?, identity(Side::Runner)?];
    let board = Board::new(fixed, identities, Key::from_seed(seed), Asking::Everything);
    let mut layout = Layout { board, guests: Vec::new() };
    layout.board.players.0.iter_mut().for_each(|player| player.credits = if in_setup { 0 } else { 5 });
    for (side, fields) in &sides {
        fields.iter().try_for_each(|&field| layout.read_field(*side, field))?;
    }
    layout.host_guests()?;

    let mut board = layout.board;
    for side in Side::BOTH.into_iter().filter(|&side| given(side, "deck").is_none()) {
        let card = default_card(side, 1, scenario, library)?;
        (0..DEFAULT_DECK_SIZE).for_each(|_| _ = board.create_card(card, Zone::deck(side)));
    }
    Side::BOTH.into_iter().for_each(|side| board.piles[Zone::deck(side) as usize].reverse());
    (board.active_side, board.turn, board.dirty) = (active, 1 + active as u32, Dirty::all());
    if in_setup {
        (board.turn, board.dirty) = (0, Dirty::empty());
        board.push(Opening::Deal);
    } else {
        board.push(Turn { step: Step::ActionWindow });
    }
    board.check_structure().map_err(|cause| scenario.fault(format!("the position is impossible: {cause}")))?;
    let mut game = Netrunner::from_board(board);
    if given(active, "clicks").is_none() && !in_setup {
        game.board.players[active].clicks = game.board.stat(game.board.identity(active), Stat::AllottedClicks).max(0);
    }
    Ok(game)
}

impl<'a> Layout<'a> {
    fn read_field(&mut self, side: Side, field: Node<'a>) -> Read<()> {
        let amount = || field.number(AMOUNT_LIMIT).map(|amount| amount as i32);
        match (side, field.key) {
            (_, "identity") => {
                let (entry, slot) = (entry(field, self.board.library())?, self.board.identity(side));
                let def = self.board.def(slot);
                if (def.card_type, def.side()) != (CardType::Identity, side) {
                    return Err(field.fault(format!("{} is not a {} identity", def.title, side.name())));
                }
                self.board[slot].status.set(Status::FLIPPED, entry.flipped);
                self.put_counters(slot, &entry);
            }
            (_, "credits") => self.board.players[side].credits = amount()?,
            (_, "clicks") => self.board.players[side].clicks = amount()?,
            (_, "hand") => self.put_all(field, side, Zone::hand(side), Place::Pile)?,
            (_, "deck") => self.put_all(field, side, Zone::deck(side), Place::Pile)?,
            (_, "discard") => self.put_all(field, side, Zone::discard(side), Place::Pile)?,
            (_, "outside") => self.put_all(field, side, Zone::Outside, Place::Pile)?,
            (_, "scored") => self.put_all(field, Side::Corp, Zone::scored(side), Place::Pile)?,
            (Side::Corp, "bad_publicity") => self.board.bad_publicity = amount()?,
            (Side::Runner, "tags") => self.board.tags = amount()?,
            (Side::Runner, "core_damage") => self.board.core_damage = amount()?,
            (Side::Runner, "rig") => self.put_all(field, side, Zone::Play, Place::Rig)?,
            (Side::Runner, "mark") if field.text()? == "none" => {}
            (Side::Runner, "mark") => {
                self.board.mark =
                    Some(Server::from_word(field.text()?).ok_or_else(|| field.fault("`mark` must be a server"))?);
            }
            (Side::Corp, key) => {
                let keys = "identity, credits, clicks, hand, deck, discard, scored, outside, bad_publicity, hq, rd, archives and remote1 onwards";
                let server = Server::from_word(key).filter(|it| u64::from(it.number()) <= AMOUNT_LIMIT);
                self.read_server(server.ok_or_else(|| field.unknown_key(keys))?, field)?;
            }
            (Side::Runner, _) => {
                return Err(field.unknown_key(
                    "identity, credits, clicks, hand, deck, discard, scored, outside, tags, core_damage, rig and mark",
                ));
            }
        }
        Ok(())
    }

    fn read_server(&mut self, server: Server, node: Node<'a>) -> Read<()> {
        if !self.board.server_exists(server) {
            self.board.state.servers.push(server);
            self.board.state.servers.sort_unstable();
            self.board.last_server = self.board.last_server.max(server);
        }
        node.entries()?.into_iter().try_for_each(|part| match part.key {
            "ice" => self.put_all(part, Side::Corp, Zone::Play, Place::Ice(server)),
            "root" => self.put_all(part, Side::Corp, Zone::Play, Place::Root(server)),
            _ => Err(part.unknown_key("ice and root")),
        })
    }

    fn put_all(&mut self, list: Node<'a>, owner: Side, zone: Zone, place: Place) -> Read<()> {
        list.list()?.into_iter().try_for_each(|node| self.put(entry(node, self.board.library())?, owner, zone, place))
    }

    fn put(&mut self, entry: Entry<'a>, owner: Side, zone: Zone, place: Place) -> Read<()> {
        let def = &self.board.library()[entry.def];
        let faceup = match zone {
            Zone::Play => entry.faceup.unwrap_or(owner == Side::Runner),
            Zone::Archives => entry.faceup.unwrap_or(false),
            _ => zone == Zone::Heap || zone.is_scored(),
        };
        let belongs = match (place, def.card_type) {
            (_, CardType::Identity) => zone == Zone::Outside,
            (Place::Ice(_), card_type) => card_type == CardType::Ice,
            (Place::Root(server), CardType::Agenda | CardType::Asset) => server.is_remote(),
            (Place::Root(_), card_type) => card_type == CardType::Upgrade,
            (Place::Rig, card_type) => card_type.is_installed() || !faceup,
            (_, card_type) => !zone.is_scored() || card_type == CardType::Agenda,
        };
        if !belongs || def.side() != owner {
            return Err(entry.node.fault(format!(
                "{}, a {} {}, cannot be in this `{}`",
                def.title,
                def.side().name(),
                def.card_type.word(),
                entry.node.key
            )));
        }
        let on_table = zone == Zone::Play || zone.is_scored();
        if !on_table && (entry.host.is_some() || entry.counters.iter().any(|&count| count != 0)) {
            return Err(entry.node.fault(format!("a card in {} has no host and no counters", zone.name())));
        } else if self.board.cards.len() >= 2 * MAX_CARDS {
            return Err(entry.node.fault(format!("a position holds at most {} cards", 2 * MAX_CARDS)));
        }

        let board = &mut self.board;
        let slot = board.create_card(entry.def, zone);
        board[slot].place = place;
        board[slot].status.set(Status::INSTALLED, zone == Zone::Play);
        board[slot].status.set(Status::seen_by(owner), !zone.is_deck());
        if faceup {
            board[slot].status |= Status::FACEUP | Status::SEEN;
            let active = zone == Zone::CorpScored || (zone == Zone::Play && board.is_active_faceup(slot));
            board[slot].status.set(Status::ACTIVE, active);
            board[slot].activated = board.next_id();
        }
        if on_table {
            board[slot].label = board.next_label();
        }
        if let (Place::Ice(server), None) = (place, entry.host) {
            let position = board.create_position(server, None);
            board.occupy(position, Some(slot));
        }
        self.guests.extend(entry.host.map(|host| (slot, host)));
        self.put_counters(slot, &entry);
        Ok(())
    }

    fn put_counters(&mut self, slot: Slot, entry: &Entry) {
        self.board[slot].counters = entry.counters;
        self.board[slot].loaded = (0..).zip(entry.counters).map(|(kind, count)| u8::from(count > 0) << kind).sum();
    }

    fn host_guests(&mut self) -> Read<()> {
        for &(guest, node) in &self.guests {
            let board = &mut self.board;
            let named = Named::parse(node.text()?, board.library()).map_err(|cause| node.fault(cause))?;
            let host =
                named.copies(board).find(|&host| board[host].zone == board[guest].zone && board.can_host(host, guest));
            let host = host.ok_or_else(|| {
                node.fault(format!("there is no {} here to be the host", board.library()[named.def].title))
            })?;
            board[guest].place = Place::Hosted(board.object(host));
            if stores_cards(board.library(), board[host].def) {
                board[guest].status -= Status::INSTALLED | Status::ACTIVE;
            }
        }
        Ok(())
    }
}
