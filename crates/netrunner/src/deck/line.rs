//! What one line of a deck list says.

use rulebound_cardlang::{CardDef, CardType, Library, Subtype};

/// No title is this long, so longer lines are not searched.
const LONGEST_LINE: usize = 300;

const TIMES: [char; 3] = ['x', 'X', '×'];
const INFLUENCE_DOTS: [char; 8] = ['●', '•', '○', '◦', '·', '∙', '★', '☆'];

pub(super) enum Line<'a> {
    /// A comment, a heading, a summary or a link.
    Decoration,
    DeckName(&'a str),
    /// `identity: Title`.
    Identity(&'a str),
    Card(Option<Count<'a>>, &'a CardDef),
    /// The text that stands where a title should.
    Unknown(Option<Count<'a>>, &'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Count<'a> {
    pub digits: &'a str,
    /// It is written with an `x`.
    pub marked: bool,
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str, library: &'a Library) -> Self {
        let note = text.strip_prefix(";;");
        let field = note.unwrap_or(text).split_once(':').map(|(key, value)| (key.trim().to_lowercase(), value.trim()));
        match field {
            Some((key, value)) if key == "identity" && !value.is_empty() => return Self::Identity(value),
            Some((key, value)) if key == "title" => return Self::DeckName(value),
            _ if note.is_some() || text.starts_with('#') || text.starts_with("//") => return Self::Decoration,
            _ if text.len() > LONGEST_LINE => return Self::Unknown(None, text),
            _ => {}
        }

        // A title can begin with a number or an x, so each reading is tried against the library.
        let readings = readings(text);
        if let Some(card) = find(text, library).filter(|_| readings.iter().all(|(count, _)| !count.marked)) {
            return Self::Card(None, card);
        }
        if let Some(line) =
            readings.iter().find_map(|&(count, title)| Some(Self::Card(Some(count), find(title, library)?)))
        {
            return line;
        }
        let is_link = readings.is_empty() && text.contains("://");
        if is_heading(text) || is_summary(text) || is_link {
            return Self::Decoration;
        }
        match readings.first() {
            Some(&(count, title)) => Self::Unknown(Some(count), bare(title)),
            None => Self::Unknown(None, bare(text)),
        }
    }

    pub fn names_identity(&self) -> bool {
        match self {
            Self::Identity(_) => true,
            Self::Card(_, card) => card.card_type == CardType::Identity,
            _ => false,
        }
    }
}

/// The ways to split a line into a count and a title, the likeliest first.
fn readings(text: &str) -> Vec<(Count<'_>, &str)> {
    let mut readings = Vec::new();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    if !digits.is_empty() {
        let marked = rest.trim_start().strip_prefix(TIMES);
        let apart = |title: &&str| title.starts_with(char::is_whitespace);
        readings.extend(marked.filter(apart).map(|title| (Count { digits, marked: true }, title)));
        readings.extend(Some(rest).filter(apart).map(|title| (Count { digits, marked: false }, title)));
        readings.extend(marked.map(|title| (Count { digits, marked: true }, title)));
    }
    let text = bare(text);
    let rest = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &text[rest.len()..];
    if let Some(title) = rest.trim_end().strip_suffix(TIMES)
        && !digits.is_empty()
        && title.ends_with(char::is_whitespace)
    {
        readings.push((Count { digits, marked: true }, title));
    }
    readings
}

/// The card with this title, which influence dots and bracketed notes may follow.
pub(super) fn find<'a>(title: &str, library: &'a Library) -> Option<&'a CardDef> {
    // Some keyboards make these easier to type than an apostrophe.
    let title = title.replace(['`', '´'], "'");
    let mut shorter = std::iter::successors(Some(without_dots(&title)), |title| without_note(title));
    shorter.find_map(|title| library.by_title(title).or_else(|| library.by_title(unquoted(title)?)))
}

fn without_dots(text: &str) -> &str {
    text.trim_end_matches(|c: char| c.is_whitespace() || INFLUENCE_DOTS.contains(&c)).trim_start()
}

/// The text before a closing note such as the name of a set. A bracketed count is no such note.
fn without_note(text: &str) -> Option<&str> {
    let opening = if text.ends_with(')') { '(' } else { text.ends_with(']').then_some('[')? };
    let (before, note) = text[..text.len() - 1].rsplit_once(opening)?;
    let count = note.strip_prefix(TIMES).is_some_and(|digits| digits.trim().parse::<u64>().is_ok());
    (!count).then(|| without_dots(before))
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix(['"', '“', '\'', '‘'])?.strip_suffix(['"', '”', '\'', '’'])
}

pub(super) fn bare(text: &str) -> &str {
    std::iter::successors(Some(without_dots(text)), |text| without_note(text)).last().unwrap_or(text)
}

/// Such as "Agenda (8)" or "Code Gates:". Only the words that lists group by will do, lest a card be taken for one.
fn is_heading(text: &str) -> bool {
    let word = bare(text.trim_end_matches(':')).trim_end_matches(':').to_lowercase().replace(char::is_whitespace, "_");
    let groups = |word: &str| {
        word.parse::<CardType>().is_ok() || word.parse::<Subtype>().is_ok() || ["other", "multi"].contains(&word)
    };
    let singulars = [word.strip_suffix('s').map(String::from), word.strip_suffix("ies").map(|stem| format!("{stem}y"))];
    let rule = text.chars().all(|c| matches!(c, '-' | '=' | '_'));
    rule || groups(&word) || singulars.iter().flatten().any(|singular| groups(singular))
}

/// The totals and credits that deck builders put at the foot of a list.
fn is_summary(text: &str) -> bool {
    let text = text.to_lowercase().replace(char::is_whitespace, " ");
    let total = text.split_once(' ').is_some_and(|(number, what)| {
        number.starts_with(|c: char| c.is_ascii_digit())
            && ["influence", "influence spent", "agenda point", "agenda points", "card", "cards"].contains(&bare(what))
    });
    total || ["cards up to ", "deck built on ", "decklist published on "].iter().any(|start| text.starts_with(start))
}
