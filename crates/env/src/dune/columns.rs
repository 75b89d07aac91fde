//! The layout of Dune's observations and options. It has room for the pieces of more factions.

use rulebound_dune::{Faction, Leader, Location, Territory};

use super::pieces;
use crate::layout::{Codes, Layout, Row, listed, row, tables};

pub(super) const LAYOUT: Layout =
    Layout { version: 1, tables: TABLES, option: &[Terms::COLUMNS, Circumstances::COLUMNS] };

const PLAYERS: usize = 6;
pub(super) const LOCATIONS: usize = 96;
const LEADERS: usize = 80;
const CARDS: usize = 96;
pub(super) const WORDS: &str = include_str!("words.txt");
const PHASES: [&str; 10] = [
    "setup",
    "storm",
    "spice_blow",
    "charity",
    "bidding",
    "revival",
    "shipment",
    "battle",
    "collection",
    "mentat_pause",
];

pub(super) const WORD: Codes = Codes { name: "word", size: 1024, names: || listed(WORDS.lines()) };
const PHASE: Codes = Codes { name: "phase", size: 16, names: || listed(PHASES) };
const PLAYER: Codes = Codes { name: "player", size: PLAYERS as i16 + 1, names: || listed(["me"]) };
const FACTION: Codes = Codes { name: "faction", size: 17, names: || listed(pieces::factions().map(Faction::id)) };
const LEADER: Codes =
    Codes { name: "leader", size: LEADERS as i16 + 1, names: || listed(Leader::all().map(Leader::id)) };
const CARD: Codes = Codes { name: "card", size: CARDS as i16 + 1, names: || listed(pieces::cards().map(|(id, _)| id)) };
const TERRITORY: Codes = Codes { name: "territory", size: 49, names: || listed(Territory::all().map(Territory::id)) };
const LOCATION: Codes =
    Codes { name: "location", size: LOCATIONS as i16 + 1, names: || listed(pieces::locations().map(Location::id)) };

tables! {
    game: GameRow [] = "The turn, the auction, the battle and this seat's secrets.",
    decision: Terms [] = "What this seat is asked.",
    claims: Terms [3] = "The claims of the Truthtrance question that it is asking or answering.",
    windows: Terms [4] = "The abilities that wait for Karamas, the newest first.",
    promises: Terms [6] = "Promises that bind, with `flag` set if the claim is to come true.",
    players: PlayerRow [PLAYERS] = "This seat, then the others in storm order round the board.",
    sides: SideRow [2] = "The sides of the battle, the aggressor first.",
    forces: ForceRow [PLAYERS, LOCATIONS] = "Each player's forces in each location.",
    locations: LocationRow [LOCATIONS] = "The board.",
    leaders: LeaderRow [LEADERS] = "Every leader, in the game or not.",
    cards: CardRow [CARDS] = "Every design of treachery card.",
    extras: ExtraRow [48] = "The tokens and facts that the expansions add, one to a row. It is zeros in the base game.",
}

row!(GameRow {
    advanced = "the Advanced rules are in use",
    turn = "the turn",
    phase: PHASE = "the phase",
    storm = "the storm's sector",
    storm_distance_known = "this seat knows how far it will move",
    storm_distance = "how far",
    wall_stands = "the Shield Wall stands",
    first_blow: TERRITORY = "where a worm on the first pile would strike",
    second_blow: TERRITORY = "the same for the second pile",
    next_blow: TERRITORY = "the next spice card, if known",
    next_is_worm = "it is known to be Shai-Hulud",
    treachery_deck = "cards in the deck",
    treachery_discards = "cards discarded",
    kwisatz_losses = "losses towards the Kwisatz Haderach",
    kwisatz_dead = "he is dead",
    lot = "the number of the lot on sale",
    lots = "lots dealt",
    lot_card: CARD = "the lot, if seen",
    opener: PLAYER = "who opened the bidding",
    bidder: PLAYER = "who has the top bid",
    bid = "that bid",
    active: PLAYER = "whose turn it is to ship and move",
    karama_rate = "a Karama has halved the price of the shipment",
    battle: TERRITORY = "where the battle is",
    revealed = "the plans are revealed",
    spice = "this seat's spice",
    predicted: PLAYER = "the winner that it predicted",
    predicted_turn = "the turn that it predicted",
    storm_dial = "what it dialled for the storm",
    left_out = "rows for which the other tables had no room",
});

row!(Terms {
    kind: WORD = "its kind, as in JSON; 0 in an unused row",
    word: WORD = "the first other word in it, such as a way to travel or a part of a plan",
    second_word: WORD = "the next",
    player: PLAYER = "the player that it names",
    second_player: PLAYER = "the next",
    faction: FACTION = "the first faction that it names, in the game or not",
    territory: TERRITORY = "the territory that it names, or that of the location",
    location: LOCATION = "the location that it names",
    from_territory: TERRITORY = "the territory that forces leave",
    from_location: LOCATION = "the location that they leave",
    card: CARD = "the card that it names",
    leader: LEADER = "the leader that it names",
    ordinary = "ordinary forces",
    elite = "elite forces",
    amount = "the first other number in it; a dial is in halves",
    second_amount = "the next",
    flag = "a yes or no in it",
});

row!(PlayerRow {
    faction: FACTION = "the faction; 0 in an unused row",
    storm_order = "its place in storm order, from 1",
    circle = "the sector of its circle",
    ally: PLAYER = "its ally",
    offers_me = "it has offered this seat an alliance",
    offered = "this seat has offered it one",
    reserve = "ordinary forces in reserve",
    elite_reserve = "elite forces in reserve",
    tanks = "ordinary forces in the Tanks",
    elite_tanks = "elite forces in the Tanks",
    cards = "cards in hand",
    bribes = "spice received and not yet usable",
    pledge = "spice set aside for its ally, if known",
    strongholds = "held by it and its ally",
    strongholds_to_win = "how many would win",
    power_used = "its special Karama power is used",
    captured = "its leaders who are captive",
    face_down = "its leaders who lie face down",
    passed = "it has passed in the auction",
    yet_to_ship = "it has yet to ship and move",
});

row!(SideRow {
    player: PLAYER = "who fights",
    ordinary = "ordinary forces",
    elite = "elite forces",
    elites_double = "elites count double",
    needs_spice = "forces need spice to count in full",
    has_kwisatz = "the Kwisatz Haderach can join",
    voiced: WORD = "the class of card that the Voice named",
    must_play = "it must be played, and not withheld",
    foreseen: WORD = "the part that Prescience asked for",
    plan_known = "this seat may see the whole plan, and not just a foreseen part",
    leader: LEADER = "the plan's leader",
    cheap_hero = "a Cheap Hero leads",
    kwisatz = "the Kwisatz Haderach joins",
    weapon: CARD = "the weapon",
    defense: CARD = "the defense",
    dial = "the dial, in halves",
    support = "spice in support",
});

row!(ForceRow {
    ordinary = "ordinary forces",
    elite = "elite forces",
    advisors = "they are advisors",
});

row!(LocationRow {
    spice = "spice lying there",
    stormed = "it is in the storm's sector",
});

row!(LeaderRow {
    player: PLAYER = "whose leader it is; 0 if not in the game",
    strength = "its strength",
    dead = "it is known to be dead",
    captor: PLAYER = "who is known to hold it",
    fought: TERRITORY = "where it has fought this turn",
    my_traitor = "this seat holds its traitor card",
});

row!(CardRow {
    held = "copies in this seat's hand",
});

row!(ExtraRow {
    kind: WORD = "the field of the view that it is from; 0 in an unused row",
    word: WORD = "the first word in it",
    faction: FACTION = "the faction that it names",
    territory: TERRITORY = "the territory that it names",
    card: CARD = "the card that it names",
    leader: LEADER = "the leader that it names",
    amount = "the first number in it",
});

row!(Circumstances {
    price = "the quoted cost in spice",
    leader_strength = "the leader's strength",
    stronghold = "the territory is a stronghold",
    spice_there = "spice in the territory",
    own_forces_there = "this seat's forces there",
    other_forces_there = "all other forces there",
});
