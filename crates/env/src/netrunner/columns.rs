//! The layout of Netrunner's observations and options.

use std::sync::LazyLock;

use rulebound_cardlang::{CardDef, CardType, Side, Zone};
use rulebound_netrunner::{MoveKind, Phase, Question, Window};
use strum::{VariantArray, VariantNames};

use crate::layout::{Codes, Layout, Row, listed, row, tables};
use crate::lexicon::Lexicon;

pub(super) const LAYOUT: Layout = Layout { version: 1, tables: TABLES, option: &[OptionRow::COLUMNS] };

const SERVER_ROWS: usize = 24;
const TABLE_ROWS: usize = 72;
const CARD_IDS: &str = include_str!("card-ids.txt");

const CARD: Codes = Codes { name: "card", size: 4096, names: || listed(CARD_IDS.lines()) };
const SIDE: Codes = Codes { name: "side", size: 3, names: || listed(Side::BOTH.map(Side::word)) };
const TYPE: Codes = Codes { name: "type", size: 11, names: || listed(CardType::VARIANTS.iter().map(|it| it.word())) };
const ZONE: Codes = Codes { name: "zone", size: 16, names: || listed(Zone::VARIANTS.iter().map(|it| it.word())) };
const QUESTION: Codes = Codes { name: "question", size: 48, names: || listed(Question::VARIANTS) };
const WINDOW: Codes = Codes { name: "window", size: 12, names: || listed(Window::VARIANTS) };
const PHASE: Codes = Codes { name: "phase", size: 8, names: || listed(Phase::VARIANTS) };
const KIND: Codes = Codes { name: "kind", size: 48, names: || listed(MoveKind::VARIANTS) };
const PLACE: Codes = Codes { name: "place", size: 12, names: || listed(Place::VARIANTS) };
const PURSE: Codes = Codes { name: "purse", size: 4, names: || listed(["bad_publicity", "card", "pool"]) };
const SERVER: Codes =
    Codes { name: "server", size: SERVER_ROWS as i16 + 2, names: || listed(["hq", "rd", "archives"]) };
const ROW: Codes = Codes { name: "row", size: TABLE_ROWS as i16 + 2, names: Vec::new };

#[derive(Clone, Copy, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Place {
    Identity,
    Ice,
    Root,
    Rig,
    Hosted,
    InPlay,
    Scored,
}

/// It is the same whatever cards are loaded.
pub(super) fn card_code(card: Option<&CardDef>) -> i16 {
    static CODES: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(CARD_IDS, CARD.size));
    card.map_or(0, |card| CODES.code(card.fingerprint))
}

tables! {
    game: GameRow [] = "The turn, the decision and the run.",
    players: PlayerRow [2] = "The Corp, then the Runner.",
    servers: ServerRow [SERVER_ROWS] = "HQ, R&D, Archives, then the remote servers from the oldest.",
    table: TableRow [TABLE_ROWS] = "Cards in play and in the score areas, known or not.",
    piles: PileRow [96] = "The known cards of hands, decks and other piles, with like copies in one row.",
    clues: ClueRow [16] = "The opponent's cards that the seat has seen and can no longer point to.",
    effects: EffectRow [8] = "Lingering effects.",
}

row!(GameRow {
    seat: SIDE = "who is observing",
    turn = "both sides' turns, counted from 1",
    my_turn = "it is this seat's turn",
    question: QUESTION = "what this seat is asked",
    asking_card: CARD = "the card whose ability asks",
    asking_ability = "which of its abilities, from 1",
    asking_row: ROW = "that ability's source",
    subject: CARD = "the card being installed or paid for",
    subject_type: TYPE = "its type",
    chosen = "cards or subroutines chosen so far",
    window: WINDOW = "the open paid ability window",
    bad_publicity = "the Corp's bad publicity",
    tags = "the Runner's tags",
    core_damage = "core damage taken",
    link = "the Runner's link",
    free_memory = "unused memory",
    mark: SERVER = "the Runner's mark",
    run_server: SERVER = "the attacked server",
    run_phase: PHASE = "the phase of the run",
    run_row: ROW = "the ice at the Runner's position",
    ice_ahead = "ice inward of that position",
    run_fund = "bad publicity credits left",
    run_successful = "the run is successful",
    accesses = "cards accessed in the run",
    encountered: CARD = "the ice being encountered",
    encountered_strength = "its strength",
    unbroken = "its subroutines that are neither broken nor resolved",
    accessed: CARD = "the card being accessed",
    trace_base = "the base strength of the trace",
    trace_bid = "what the Corp has spent on it",
    left_out = "rows for which the other tables had no room",
});

row!(PlayerRow {
    identity: CARD = "the identity",
    identity_copy = "which copy of itself it is, if known",
    credits = "the credit pool",
    clicks = "clicks left",
    points = "agenda points",
    points_to_win = "points needed",
    max_hand = "maximum hand size",
    hand = "cards in HQ or the grip",
    deck = "cards in R&D or the stack",
    discard = "cards in Archives or the heap",
    set_aside = "cards set aside",
    removed = "cards removed from the game",
});

row!(ServerRow {
    exists = "there is such a server",
    ice = "ice protecting it",
    rezzed_ice = "how many are rezzed",
    root = "cards in its root",
    advancements = "advancement counters on those",
});

row!(TableRow {
    place: PLACE = "where it is; 0 in an unused row",
    side: SIDE = "on whose side of the table",
    card: CARD = "which card, if known",
    card_type: TYPE = "its printed type",
    server: SERVER = "its server",
    position = "for ice, its place from the innermost, which is 1",
    host: ROW = "its host",
    faceup = "it is faceup or rezzed",
    new = "it was installed this turn",
    flipped = "an identity has its reverse side up",
    strength = "present strength",
    requirement = "present advancement requirement",
    points = "present agenda points",
    subroutines = "how many it has",
    broken = "how many are broken",
    advancements = "advancement counters",
    viruses = "virus counters",
    power = "power counters",
    agenda_counters = "agenda counters",
    credits = "hosted credits",
    bad_publicity = "hosted bad publicity",
});

row!(PileRow {
    card: CARD = "which card",
    zone: ZONE = "where it is",
    copies = "how many; 0 in an unused row",
    faceup = "they are faceup",
    depth = "in a deck, its place from the top, which is 1",
});

row!(ClueRow {
    card: CARD = "which card",
    in_hand = "it may be in the hand",
    in_deck = "it may be in the deck",
    in_play = "it may be in play",
    in_discard = "it may be in Archives",
});

row!(EffectRow {
    card: CARD = "its source",
    ability = "which of the source's abilities, from 1",
});

row!(OptionRow {
    kind: KIND = "what it does",
    card: CARD = "the card that it is about, if known",
    card_type: TYPE = "that card's printed type",
    printed_cost = "its play, install or rez cost",
    trash_cost = "its printed trash cost",
    strength = "its strength",
    points = "its printed agenda points",
    requirement = "its advancement requirement",
    advancements = "its advancement counters",
    faceup = "it is faceup",
    row: ROW = "where it is, if on the table",
    zone: ZONE = "where it is otherwise",
    depth = "in a deck, its place from the top, which is 1",
    ability_card: CARD = "the card that the ability is printed on",
    ability = "which of that card's abilities, from 1",
    server: SERVER = "the server chosen, or that of the card",
    server_ice = "ice protecting that server",
    server_rezzed_ice = "how many are rezzed",
    server_root = "cards in its root",
    server_advancements = "advancement counters on those",
    number = "the amount, or which mode, way to pay, subroutine, pending ability or imminent effect",
    purse: PURSE = "where the credits come from",
    credits = "the quoted cost in credits",
    clicks = "the quoted cost in clicks",
    other_costs = "how many other parts the cost has",
    idle = "all that it does would expire at once",
});
