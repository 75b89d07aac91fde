//! The values that a scenario can check or set. They are compared as text, each in one spelling.

use rulebound_cardlang::{Counter, Library, PlayerFigure, Side, Stat, Token, Zone};

use super::position::AMOUNT_LIMIT;
use super::step::{Named, find_title};
use crate::Netrunner;
use crate::checkpoint::Dirty;
use crate::event::Cause;
use crate::state::{Board, Ending, Place, Server, Slot, Status};
use crate::zones::Arrival;

/// Where a card is, in a scenario's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whereabouts {
    Hand,
    Deck,
    Discard,
    /// `None` for either score area.
    Scored(Option<Side>),
    Removed,
    Outside,
    SetAside,
    Play,
    Rig,
    Hosted,
    Server(Server),
}

const WORDS: [(&str, Whereabouts); 12] = [
    ("hand", Whereabouts::Hand),
    ("deck", Whereabouts::Deck),
    ("discard", Whereabouts::Discard),
    ("scored", Whereabouts::Scored(None)),
    ("corp.scored", Whereabouts::Scored(Some(Side::Corp))),
    ("runner.scored", Whereabouts::Scored(Some(Side::Runner))),
    ("removed", Whereabouts::Removed),
    ("outside", Whereabouts::Outside),
    ("set-aside", Whereabouts::SetAside),
    ("play", Whereabouts::Play),
    ("rig", Whereabouts::Rig),
    ("hosted", Whereabouts::Hosted),
];

impl Whereabouts {
    pub fn parse(word: &str) -> Result<Self, String> {
        let named = WORDS.iter().find(|(known, _)| *known == word).map(|&(_, whereabouts)| whereabouts);
        let unknown =
            || format!("unknown zone `{word}`; the zones are {} and the servers", WORDS.map(|it| it.0).join(", "));
        named.or(Server::from_word(word).map(Self::Server)).ok_or_else(unknown)
    }

    fn word(self) -> String {
        match self {
            Self::Server(server) => server.word(),
            _ => WORDS.iter().filter(|(_, whereabouts)| *whereabouts == self).map(|it| it.0).collect(),
        }
    }

    fn of(board: &Board, slot: Slot) -> Self {
        match (board[slot].place, board[slot].zone) {
            (Place::Hosted(_), _) => Self::Hosted,
            (Place::Root(server) | Place::Ice(server), _) => Self::Server(server),
            (Place::Rig, _) => Self::Rig,
            (_, Zone::Hq | Zone::Grip) => Self::Hand,
            (_, Zone::Outside) => Self::Outside,
            (_, Zone::Rd | Zone::Stack) => Self::Deck,
            (_, Zone::Archives | Zone::Heap) => Self::Discard,
            (_, Zone::CorpScored) => Self::Scored(Some(Side::Corp)),
            (_, Zone::RunnerScored) => Self::Scored(Some(Side::Runner)),
            (_, Zone::Play) => Self::Play,
            (_, Zone::SetAside) => Self::SetAside,
            (_, Zone::Removed) => Self::Removed,
        }
    }

    /// As a way to tell copies apart. A hosted card counts as being in the rig or in its host's server too.
    pub fn holds(self, board: &Board, slot: Slot) -> bool {
        match (self, Self::of(board, slot)) {
            (Self::Scored(None), Self::Scored(_)) => true,
            (Self::Rig, Self::Hosted) => board[slot].owner == Side::Runner,
            (Self::Server(server), Self::Hosted) => board.server_of(slot) == Some(server),
            (wanted, found) => wanted == found,
        }
    }

    /// The pile that it stands for, for a card of this owner.
    fn pile(self, owner: Side) -> Option<Zone> {
        match self {
            Self::Hand => Some(Zone::hand(owner)),
            Self::Deck => Some(Zone::deck(owner)),
            Self::Discard => Some(Zone::discard(owner)),
            Self::Scored(side) => Some(Zone::scored(side.unwrap_or(owner))),
            Self::Removed => Some(Zone::Removed),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Path {
    Figure(Side, PlayerFigure),
    Count(Side, Whereabouts),
    Card(Named, Detail),
    RunActive,
    RunSuccessful,
    RunServer,
    RunAccesses,
    Turn,
    Winner,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Detail {
    Zone,
    Rezzed,
    Faceup,
    Strength,
    Counters(Counter),
    Host,
    Position,
}

impl Path {
    pub fn parse(text: &str, board: &Board) -> Result<Self, String> {
        use PlayerFigure as F;
        let unknown = || format!("unknown path `{text}`");
        let (owner, field) = text.rsplit_once('.').unwrap_or(("", text));
        Ok(match (owner, field, owner.parse::<Side>()) {
            ("", "turn", _) => Self::Turn,
            ("", "winner", _) => Self::Winner,
            ("run", "active", _) => Self::RunActive,
            ("run", "successful", _) => Self::RunSuccessful,
            ("run", "server", _) => Self::RunServer,
            ("run", "accesses", _) => Self::RunAccesses,
            ("" | "run", ..) => return Err(unknown()),
            (_, "hand" | "deck" | "discard" | "scored" | "removed", Ok(side)) => {
                Self::Count(side, Whereabouts::parse(field)?)
            }
            (_, _, Ok(side)) => Self::Figure(
                side,
                match (side, field) {
                    (_, "credits") => F::Credits,
                    (_, "clicks") => F::Clicks,
                    (_, "points") => F::Points,
                    (_, "max_hand") => F::MaxHand,
                    (Side::Corp, "bad_publicity") => F::BadPublicity,
                    (Side::Runner, "tags") => F::Tags,
                    (Side::Runner, "core_damage") => F::CoreDamage,
                    (Side::Runner, "link") => F::Link,
                    (Side::Runner, "free_mu") => F::FreeMemory,
                    _ => return Err(unknown()),
                },
            ),
            _ => Self::Card(
                Named::present(owner, board)?,
                match field {
                    "zone" => Detail::Zone,
                    "rezzed" => Detail::Rezzed,
                    "faceup" => Detail::Faceup,
                    "strength" => Detail::Strength,
                    "host" => Detail::Host,
                    "position" => Detail::Position,
                    _ => Detail::Counters(field.parse().map_err(|_| unknown())?),
                },
            ),
        })
    }

    /// Checks that a value is of the path's kind, and spells it as [`Path::read`] would.
    pub fn value(self, text: &str, library: &Library) -> Result<String, String> {
        let one_of = |words: &[&str]| match words.contains(&text) {
            true => Ok(text.to_owned()),
            false => Err(format!("the value must be one of {}, not `{text}`", words.join(", "))),
        };
        match self {
            Self::RunActive | Self::RunSuccessful | Self::Card(_, Detail::Rezzed | Detail::Faceup) => {
                one_of(&["true", "false"])
            }
            Self::Turn => one_of(&["corp", "runner"]),
            Self::Winner => one_of(&["corp", "runner", "draw", "none"]),
            Self::RunServer | Self::Card(_, Detail::Host | Detail::Position) if text == "none" => Ok(text.to_owned()),
            Self::RunServer => Server::try_from(text.to_owned()).map(Server::word),
            Self::Card(_, Detail::Zone) if text == "scored" => one_of(&["corp.scored", "runner.scored"]),
            Self::Card(_, Detail::Zone) => Whereabouts::parse(text).map(Whereabouts::word),
            Self::Card(_, Detail::Host) => find_title(text, library).map(|card| library[card].title.clone()),
            _ => text
                .parse::<i32>()
                .map(|it| it.to_string())
                .map_err(|_| format!("the value must be a whole number, not `{text}`")),
        }
    }

    fn card(named: Named, board: &Board) -> Result<Slot, String> {
        named.copies(board).next().ok_or_else(|| format!("no copy of {} is there", board.library()[named.def].title))
    }

    pub fn read(self, board: &Board) -> Result<String, String> {
        let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
        Ok(match self {
            Self::Figure(side, figure) => board.player_figure(side, figure, 0).to_string(),
            Self::Count(side, whereabouts) => {
                let pile = whereabouts.pile(side).map_or(&[][..], |zone| board.pile(zone));
                let counts = |slot: Slot| {
                    board[slot].place == Place::Pile && (board[slot].zone != Zone::Removed || board[slot].owner == side)
                };
                pile.iter().filter(|&&slot| counts(slot)).count().to_string()
            }
            Self::Card(named, detail) => {
                let slot = Self::card(named, board)?;
                match (detail, board[slot].place) {
                    (Detail::Zone, _) => Whereabouts::of(board, slot).word(),
                    (Detail::Rezzed, _) => board.is_rezzed(slot).to_string(),
                    (Detail::Faceup, _) => board[slot].is(Status::FACEUP).to_string(),
                    (Detail::Strength, _) => board.stat(slot, Stat::Strength).to_string(),
                    (Detail::Counters(counter), _) => board[slot].count(counter).to_string(),
                    (Detail::Host, Place::Hosted(host)) => board.def(host.slot).title.clone(),
                    (Detail::Position, Place::Ice(server)) => {
                        (board.protecting(server).take_while(|&ice| ice != slot).count() + 1).to_string()
                    }
                    (Detail::Host | Detail::Position, _) => or_none(None),
                }
            }
            Self::RunActive => board.running().is_some().to_string(),
            Self::RunSuccessful => board.run.is_some_and(|run| run.successful).to_string(),
            Self::RunServer => or_none(board.run.map(|run| run.server.word())),
            Self::RunAccesses => board.run.map_or(0, |run| run.accesses).to_string(),
            Self::Turn => board.active_side.word().into(),
            Self::Winner if board.ending == Some(Ending::Draw) => "draw".into(),
            Self::Winner => or_none(board.ending.and_then(Ending::winner).map(|side| side.word().into())),
        })
    }

    fn token(figure: PlayerFigure) -> Option<Token> {
        match figure {
            PlayerFigure::Credits => Some(Token::Credits),
            PlayerFigure::Clicks => Some(Token::Clicks),
            PlayerFigure::Tags => Some(Token::Tags),
            PlayerFigure::BadPublicity => Some(Token::BadPublicity),
            _ => None,
        }
    }

    pub fn check_settable(self, value: &str) -> Result<(), String> {
        let amount = value.parse::<u64>().is_ok_and(|amount| amount <= AMOUNT_LIMIT);
        let settable = match self {
            Self::Figure(_, figure) => amount && Self::token(figure).is_some(),
            Self::Card(_, Detail::Counters(_)) => amount,
            Self::Card(_, Detail::Zone) => Whereabouts::parse(value)?.pile(Side::Corp).is_some(),
            _ => false,
        };
        let can = format!(
            "credits, clicks, tags, bad publicity and counters can be set, from 0 to {AMOUNT_LIMIT}, and an uninstalled card's zone"
        );
        if settable { Ok(()) } else { Err(format!("only {can}")) }
    }

    /// Edits a game so that no ability notices.
    pub fn set(self, game: &Netrunner, value: &str) -> Result<Netrunner, String> {
        let (mut edited, amount) = (game.clone(), value.parse::<i16>().unwrap_or(0));
        match self {
            Self::Figure(side, figure) if let Some(token) = Self::token(figure) => {
                *edited.board.tokens_mut(token, side) = amount.into()
            }
            Self::Card(named, Detail::Counters(counter)) => {
                let card = &mut edited.board[Self::card(named, &game.board)?];
                card.counters[counter as usize] = amount;
                card.loaded |= u8::from(amount > 0) << counter as u8;
            }
            Self::Card(named, _) => {
                let loose = named.copies(&game.board).find(|&slot| game.board[slot].place == Place::Pile);
                let slot = loose.ok_or("only an uninstalled card's zone can be set")?;
                let zone = Whereabouts::parse(value)?.pile(game.board[slot].owner).ok_or("that zone cannot be set")?;
                let faceup = matches!(zone, Zone::Heap | Zone::Removed) || zone.is_scored();
                edited.drive(None, |machine| {
                    machine.move_card(slot, Arrival { faceup, ..Arrival::facedown(zone) }, Cause::RULES)
                });
                edited.board.fresh = game.board.fresh.clone();
            }
            _ => {}
        }
        edited.board.dirty = Dirty::all();
        edited.board.check_structure()?;
        let edited = Netrunner::from_board(edited.board);
        edited.check_invariants().map(|()| edited)
    }
}
