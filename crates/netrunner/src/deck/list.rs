//! Deck lists. A line that might be a card is either understood or reported, never dropped.

mod shapes;

use std::path::Path;

use rulebound_cardlang::{CardDef, CardId, CardType, Library, fold_title};

use super::line::{Count, Line, bare, find};
use super::{Deck, DeckError, MAX_CARDS};
use crate::formats::Published;

/// How much of a bad line an error repeats.
const QUOTED_CHARS: usize = 80;

pub(super) fn read(file: &str, text: &str, library: &Library, identity: Option<&str>) -> Result<Deck, DeckError> {
    let in_file = |cause| DeckError::File { file: file.into(), cause };
    let at_line = |(line, cause)| DeckError::Line { file: file.into(), line, cause };
    let plain = shapes::plain_lines(text).map_err(at_line)?;
    let mut reader = Reader { library, name: None, identity: None, cards: Vec::new(), size: 0 };
    if let Some(title) = identity {
        reader.named_identity(title).map_err(in_file)?;
    }

    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let filled =
        plain.iter().map(|(number, line)| (*number, line.trim_matches(is_blank))).filter(|it| !it.1.is_empty());
    let mut lines = filled.map(|(number, text)| (number, text, Line::read(text, library)));
    let mut heading = None;
    let ahead = lines.clone().map(|(_, _, line)| line).filter(|line| !matches!(line, Line::Decoration));
    if begins_with_name(ahead) {
        heading = lines.find(|(_, _, line)| !matches!(line, Line::Decoration)).map(|(number, text, _)| (number, text));
    }
    while let Some((line, _, meaning)) = lines.next() {
        let is_unplayable = unplayable(&meaning).is_some();
        if let Err(cause) = reader.take(meaning) {
            // One message names them all, so that they need not be found one at a time.
            let later = lines.take(MAX_CARDS).filter(|_| is_unplayable).filter_map(|(_, _, line)| unplayable(&line));
            let cause = match later.map(|card| card.title).collect::<Vec<_>>().as_slice() {
                [] => cause,
                [other] => format!("{cause}, and nor is {other}"),
                others => format!("{cause}, and nor are {}", others.join(", ")),
            };
            return Err(at_line((line, cause)));
        }
    }

    if let (None, Some((line, text))) = (reader.identity, heading)
        && let Some(cause) = reader.miswritten_identity(text)
    {
        return Err(at_line((line, cause)));
    }
    if reader.cards.is_empty() {
        return Err(in_file("the list has no cards; write them one to a line, as \"3 Title\"".into()));
    }
    let identity = reader.identity.ok_or_else(|| DeckError::NoIdentity { file: file.into() })?;
    let stem = Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file);
    let name = reader.name.or(heading.map(|(_, text)| text)).unwrap_or(stem);
    Ok(Deck::new(shortened(name), identity.index, reader.cards))
}

/// Whether the first line is the deck's name. A name can look like a card, and then the identity must follow it.
fn begins_with_name<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    let Some(first) = lines.next().filter(|first| !first.names_identity()) else { return false };
    let identity_follows = lines.next().is_some_and(|second| second.names_identity());
    match first {
        Line::Unknown(None, _) => true,
        Line::Card(None, _) => identity_follows,
        // A number that is too large for a count, or is not written as the list's counts are.
        Line::Unknown(Some(Count { digits, marked: false }), _) => {
            let marked = |line| matches!(line, Line::Card(Some(Count { marked: true, .. }), _));
            identity_follows && (digits.len() > 1 || lines.next().is_some_and(marked))
        }
        _ => false,
    }
}

/// The real card that a line names, if the library lacks it.
fn unplayable(line: &Line) -> Option<&'static Published> {
    if let Line::Unknown(_, title) = line { Published::by_title(&shortened(title)) } else { None }
}

fn is_identity(card: &CardDef) -> bool {
    card.card_type == CardType::Identity
}

/// Short enough for a message, and with nothing that a terminal would obey.
fn shortened(text: &str) -> String {
    let mut visible = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = visible.by_ref().take(QUOTED_CHARS).collect();
    start + if visible.next().is_some() { "…" } else { "" }
}

struct Reader<'a> {
    library: &'a Library,
    name: Option<&'a str>,
    identity: Option<&'a CardDef>,
    cards: Vec<(CardId, u32)>,
    size: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, line: Line<'a>) -> Result<(), String> {
        match line {
            Line::Decoration => {}
            Line::DeckName(name) => self.name = Some(name).filter(|name| !name.is_empty()),
            Line::Identity(title) => self.named_identity(title)?,
            Line::Card(count, card) if is_identity(card) => {
                if let Some(count) = count.filter(|count| count.digits.parse() != Ok(1)) {
                    return Err(format!("a deck has one identity, not {} of {}", shortened(count.digits), card.title));
                }
                self.set_identity(card)?;
            }
            Line::Card(Some(count), card) => self.add(count.digits, card)?,
            Line::Card(None, card) => return Err(format!("{0} has no count; write it as \"3 {0}\"", card.title)),
            Line::Unknown(_, title) => return Err(self.unknown(title)),
        }
        Ok(())
    }

    fn add(&mut self, digits: &str, card: &CardDef) -> Result<(), String> {
        let copies = digits.parse().ok().filter(|copies| (1..=MAX_CARDS).contains(copies)).ok_or_else(|| {
            format!("the count of {} must be from 1 to {MAX_CARDS}, not {}", card.title, shortened(digits))
        })?;
        self.size += copies;
        if self.size > MAX_CARDS {
            return Err(format!("the deck has more than {MAX_CARDS} cards"));
        }
        self.cards.push((card.index, copies as u32));
        Ok(())
    }

    fn named_identity(&mut self, title: &str) -> Result<(), String> {
        match find(&shortened(title), self.library) {
            Some(card) if is_identity(card) => self.set_identity(card),
            Some(card) => Err(format!("{} is not an identity", card.title)),
            None => Err(self.unknown(title)),
        }
    }

    fn set_identity(&mut self, card: &'a CardDef) -> Result<(), String> {
        match self.identity.replace(card) {
            Some(earlier) if earlier.index != card.index => {
                Err(format!("two identities are given: {} and {}", earlier.title, card.title))
            }
            _ => Ok(()),
        }
    }

    /// What is wrong with a line that was taken for the deck's name, if it seems meant as the identity.
    fn miswritten_identity(&self, text: &str) -> Option<String> {
        let short = shortened(text);
        let words = short.trim_matches(|c: char| !c.is_alphanumeric());
        let folded = fold_title(words);
        let mut identities = self.library.cards().iter().filter(|card| is_identity(card));
        let within = identities.find(|card| folded.contains(&fold_title(&card.title)));
        if let Some(card) = within.or_else(|| find(words, self.library).filter(|card| is_identity(card))) {
            return Some(format!("the identity's line must hold only its title; write it as \"{}\"", card.title));
        }
        let is_real = Published::by_title(bare(&short)).is_some_and(|card| card.title.contains(':'));
        let is_near = |title: &str| self.library.nearest(title).is_some_and(is_identity);
        if is_real || is_near(&short) { Some(self.unknown(text)) } else { is_near(words).then(|| self.unknown(words)) }
    }

    fn unknown(&self, title: &str) -> String {
        let title = shortened(title);
        if let Some(card) = Published::by_title(bare(&title)).filter(|card| self.library.by_id(card.id).is_none()) {
            return format!("{} is a real card that is not playable yet", card.title);
        }
        let real = Published::nearest(&title).filter(|card| self.library.by_id(card.id).is_none());
        let hint = real.map(|card| format!("; did you mean \"{}\", which is not playable yet?", card.title));
        let hint = hint.or_else(|| Some(format!("; did you mean \"{}\"?", self.library.nearest(&title)?.title)));
        format!("no playable card is called \"{title}\"{}", hint.unwrap_or_default())
    }
}
