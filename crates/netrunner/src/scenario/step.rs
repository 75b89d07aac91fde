//! The steps of a scenario, and how they are written.

use rulebound_cardlang::{CardId, CardType, Library, Side, Subtype};

use super::path::{Path, Whereabouts};
use crate::state::{Board, Server, Slot};

#[derive(Clone, Debug)]
pub(super) struct Written {
    pub step: Step,
    pub text: String,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Go(Progress),
    Forbid(Progress),
    Set(Path, String),
    Expect { now: bool, claim: Claim },
}

/// A step that moves the game on.
#[derive(Clone, Debug)]
pub(super) enum Progress {
    Act(Side, Act),
    EndTurn(Side),
    /// The rules of the steps with which the phase begins.
    Until(&'static [&'static str]),
}

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Equals(Path, String),
    Sees(Side, Named),
    NeverSaw(Side, CardId),
}

#[derive(Clone, Debug)]
pub(super) enum Act {
    Credit,
    Draw,
    Purge,
    RemoveTag,
    Play(Named),
    /// With a server, a new remote or a host.
    Install(Named, Option<Answer>),
    Advance(Named),
    Trash(Named),
    Run(Server),
    JackOut,
    Rez(Named),
    Score(Named),
    /// With the number of a paid ability, from 0.
    Use(Named, Option<usize>),
    Boost(Named),
    /// With subroutines counted from 0, or none for the first unbroken ones.
    Break(Named, Vec<u16>),
    Access(Named),
    /// A card in the hand or the deck of this server.
    AccessNext(Server),
    Steal(Named),
    Choose(Answer),
    Pay(i32, Source),
    Pass,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Answer {
    Card(Named),
    Server(Server),
    NewRemote,
    Subtype(Subtype),
    Type(CardType),
    Number(i32),
    /// Counted from 0.
    Alternative(u16),
    Yes,
    No,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Pool,
    BadPublicity,
    Card(Named),
}

/// A title, and perhaps where the copy that is meant lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Named {
    pub def: CardId,
    at: Option<Whereabouts>,
}

type Parsed<T> = Result<T, String>;

pub(super) fn find_title(title: &str, library: &Library) -> Parsed<CardId> {
    library.by_title(title).map(|card| card.index).ok_or_else(|| match library.nearest(title) {
        Some(near) => format!("unknown card `{title}`; did you mean {}?", near.title),
        None => format!("unknown card `{title}`"),
    })
}

impl Named {
    pub fn parse(text: &str, library: &Library) -> Parsed<Self> {
        let text = text.trim();
        match text.rsplit_once('@').filter(|_| library.by_title(text).is_none()) {
            Some((title, at)) => {
                Ok(Self { def: find_title(title, library)?, at: Some(Whereabouts::parse(at.trim())?) })
            }
            None => Ok(Self { def: find_title(text, library)?, at: None }),
        }
    }

    /// A card that the position must hold, so that no check can pass for want of it.
    pub fn present(text: &str, board: &Board) -> Parsed<Self> {
        let named = Self::parse(text, board.library())?;
        let absent = || format!("{} is not in this scenario's position", board.library()[named.def].title);
        Self { at: None, ..named }.copies(board).next().map(|_| named).ok_or_else(absent)
    }

    pub fn is(self, board: &Board, slot: Slot) -> bool {
        board[slot].def == self.def && self.at.is_none_or(|at| at.holds(board, slot))
    }

    /// The cards that it could mean, in the order in which they were written.
    pub fn copies(self, board: &Board) -> impl Iterator<Item = Slot> {
        (0..board.cards.len() as u16).map(|slot| Slot { slot }).filter(move |&slot| self.is(board, slot))
    }
}

/// The first word, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A number counted from 1, as one counted from 0.
fn ordinal(text: &str) -> Parsed<u16> {
    let number = text.trim().trim_start_matches('#').parse::<u16>().ok();
    number
        .and_then(|number| number.checked_sub(1))
        .ok_or_else(|| format!("`{}` must be a number from 1 up", text.trim()))
}

fn server(word: &str) -> Parsed<Server> {
    Server::from_word(word)
        .ok_or_else(|| format!("unknown server `{word}`; the servers are hq, rd, archives and remote1 onwards"))
}

impl Step {
    pub fn parse(text: &str, board: &Board) -> Parsed<Self> {
        let equation = |text: &str| {
            let (path, value) = text.rsplit_once('=').ok_or("this must read `PATH = VALUE`")?;
            let path = Path::parse(path.trim(), board)?;
            path.value(value.trim(), board.library()).map(|value| (path, value))
        };
        match first_word(text) {
            ("forbid", rest) => Ok(Self::Forbid(Progress::parse(rest, board)?)),
            ("set", rest) => {
                let (path, value) = equation(rest)?;
                path.check_settable(&value).map(|()| Self::Set(path, value))
            }
            ("expect", rest) => {
                let (now, rest) = if let ("now", claim) = first_word(rest) { (true, claim) } else { (false, rest) };
                let (seat, said) = first_word(rest);
                let claim = match (seat.parse(), first_word(said)) {
                    (Ok(side), ("sees", card)) => Claim::Sees(side, Named::present(card, board)?),
                    (Ok(side), ("never-saw", card)) => Claim::NeverSaw(side, Named::present(card, board)?.def),
                    _ => equation(rest).map(|(path, value)| Claim::Equals(path, value))?,
                };
                Ok(Self::Expect { now, claim })
            }
            _ => Ok(Self::Go(Progress::parse(text, board)?)),
        }
    }
}

impl Progress {
    fn parse(text: &str, board: &Board) -> Parsed<Self> {
        match first_word(text) {
            ("until", phase) => Ok(Self::Until(match phase {
                "approach" => &["6.9.2a"],
                "encounter" => &["6.9.3a"],
                "movement" => &["6.9.4a"],
                "success" => &["6.9.5a"],
                "breach" => &["7.5.1"],
                "access" => &["7.2.1"],
                "discard" => &["5.6.3a", "5.7.2a"],
                _ => {
                    return Err(format!(
                        "unknown phase `{phase}`; the phases are approach, encounter, movement, success, breach, access and discard"
                    ));
                }
            })),
            (seat, rest) => {
                let unknown = |_| {
                    format!("unknown step; one begins with corp, runner, until, set, expect or forbid, not `{seat}`")
                };
                let side: Side = seat.parse().map_err(unknown)?;
                if rest == "end-turn" {
                    Ok(Self::EndTurn(side))
                } else {
                    Ok(Self::Act(side, Act::parse(side, rest, board)?))
                }
            }
        }
    }
}

impl Act {
    fn parse(side: Side, text: &str, board: &Board) -> Parsed<Self> {
        use Side::{Corp, Runner};
        let (verb, rest) = first_word(text);
        let card = |text: &str| Named::present(text, board);
        let (subject, arrow) = rest.split_once("->").map_or((rest, None), |(subject, to)| (subject, Some(to.trim())));
        Ok(match (side, verb, rest) {
            (_, "credit", "") => Self::Credit,
            (_, "draw", "") => Self::Draw,
            (_, "pass", "") => Self::Pass,
            (Corp, "purge", "") => Self::Purge,
            (Runner, "remove-tag", "") => Self::RemoveTag,
            (Runner, "jack-out", "") => Self::JackOut,
            (_, "play", _) => Self::Play(card(rest)?),
            (_, "install", _) => {
                let site = |to: &str| match (to, Server::from_word(to)) {
                    ("new", _) => Ok(Answer::NewRemote),
                    (_, Some(server)) => Ok(Answer::Server(server)),
                    _ => card(to).map(Answer::Card),
                };
                Self::Install(card(subject)?, arrow.map(site).transpose()?)
            }
            (Corp, "advance", _) => Self::Advance(card(rest)?),
            (_, "trash", _) => Self::Trash(card(rest)?),
            (Runner, "run", _) => Self::Run(server(rest)?),
            (Corp, "rez", _) => Self::Rez(card(rest)?),
            (Corp, "score", _) => Self::Score(card(rest)?),
            (_, "use", _) => match rest.rsplit_once(" #") {
                Some((title, number)) => Self::Use(card(title)?, Some(ordinal(number)?.into())),
                None => Self::Use(card(rest)?, None),
            },
            (Runner, "boost", _) => Self::Boost(card(rest)?),
            (Runner, "break", _) => Self::Break(
                card(subject)?,
                arrow.into_iter().flat_map(|it| it.split(',')).map(ordinal).collect::<Parsed<_>>()?,
            ),
            (Runner, "access", "hand") => Self::AccessNext(Server::HQ),
            (Runner, "access", "deck") => Self::AccessNext(Server::RD),
            (Runner, "access", _) => Self::Access(card(rest)?),
            (Runner, "steal", _) => Self::Steal(card(rest)?),
            (_, "choose", _) => Self::Choose(Answer::parse(rest, board.library())?),
            (_, "pay", _) => {
                let (amount, from) = first_word(rest);
                let (Ok(amount), ("from", source)) = (amount.parse::<u16>(), first_word(from)) else {
                    return Err("this must read `pay N from CARD`, `from pool` or `from bad-publicity`".into());
                };
                Self::Pay(
                    amount.into(),
                    match source {
                        "pool" => Source::Pool,
                        "bad-publicity" => Source::BadPublicity,
                        _ => Source::Card(card(source)?),
                    },
                )
            }
            _ => return Err(format!("unknown step for the {}: `{text}`", side.name())),
        })
    }
}

impl Answer {
    fn parse(text: &str, library: &Library) -> Parsed<Self> {
        Ok(match text {
            "yes" => Self::Yes,
            "no" => Self::No,
            "new" => Self::NewRemote,
            _ if text.starts_with('#') => Self::Alternative(ordinal(text)?),
            _ if let Ok(number) = text.parse() => Self::Number(number),
            _ if let Some(server) = Server::from_word(text) => Self::Server(server),
            _ if let Some(Ok(subtype)) = text.strip_prefix("subtype ").map(|word| word.trim().parse()) => {
                Self::Subtype(subtype)
            }
            _ if let Some(Ok(card_type)) = text.strip_prefix("type ").map(|word| word.trim().parse()) => {
                Self::Type(card_type)
            }
            _ => {
                let name = text.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(text);
                let word = name.to_lowercase().replace([' ', '-'], "_");
                let kind = || word.parse().map(Self::Type).or(word.parse().map(Self::Subtype)).ok();
                Named::parse(name, library).map(Self::Card).or_else(|error| kind().ok_or(error))?
            }
        })
    }
}
