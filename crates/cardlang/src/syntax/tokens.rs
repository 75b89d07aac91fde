//! The lexer. No word is a keyword here: what a word means depends on where it stands.

use std::str::FromStr;

use logos::Logos;
use strum::VariantArray;

use super::error::{Fault, Parsed, Span, ensure};
use super::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip r"#[^\n]*")]
pub enum Symbol {
    /// Some card ids begin with digits.
    #[regex("[0-9]*[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex("[0-9]+")]
    Digits,
    #[token("\"", close_quote)]
    Quoted,
    #[regex(r"[{}\[\]()|,.:*/]|[-+=<>]=?|!=")]
    Punctuation,
    End,
}

/// Takes in the rest of a quotation, which must end on its own line.
fn close_quote(lexer: &mut logos::Lexer<Symbol>) -> bool {
    let mut escaped = false;
    for (index, byte) in lexer.remainder().bytes().enumerate().take_while(|&(_, byte)| byte != b'\n') {
        if byte == b'"' && !escaped {
            lexer.bump(index + 1);
            return true;
        }
        escaped = byte == b'\\' && !escaped;
    }
    false
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub symbol: Symbol,
    pub text: &'a str,
    pub span: Span,
}

/// All the lexemes of a file. The last is `End`.
pub fn lex(text: &str) -> Parsed<Vec<Lexeme<'_>>> {
    let fits = text.len() <= limits::FILE_BYTES;
    ensure(fits, Span { start: 0, end: 0 }, format_args!("a file can have at most {} bytes", limits::FILE_BYTES))?;
    let mut lexemes = Vec::with_capacity(text.len() / 4);
    for (symbol, range) in Symbol::lexer(text).spanned() {
        let symbol = symbol.map_err(|()| stray(text, range.start))?;
        lexemes.push(Lexeme { symbol, span: Span { start: range.start, end: range.end }, text: &text[range] });
    }
    let end = text.trim_end().len();
    lexemes.push(Lexeme { symbol: Symbol::End, text: "", span: Span { start: end, end } });
    Ok(lexemes)
}

fn stray(text: &str, start: usize) -> Fault {
    let character = text[start..].chars().next().unwrap_or_default();
    let span = Span { start, end: start + character.len_utf8() };
    match character {
        '"' => Fault::new(span, "this quotation is not closed on its line"),
        _ => Fault::new(span, format!("unexpected character `{}`", character.escape_debug())),
    }
}

/// An enum whose variants are the words that can stand in some place.
pub trait Keyword: 'static + Copy + FromStr + VariantArray + Into<&'static str> {
    fn spelled(word: &str) -> Option<Self> {
        word.parse().ok()
    }

    fn spellings<'w>() -> impl Iterator<Item = &'w str> {
        Self::VARIANTS.iter().map(|&word| -> &'w str { word.into() })
    }
}

impl<T: 'static + Copy + FromStr + VariantArray + Into<&'static str>> Keyword for T {}

/// Declares a [`Keyword`] whose variants are spelled in snake case.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { $($variant),+ }
    };
}
pub(super) use keywords;
