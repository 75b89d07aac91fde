//! Small pieces of English.

use rulebound_cardlang::{Damage, Marks};

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn damage_kind(marks: Marks) -> Option<&'static str> {
    use Damage::{Core, Meat, Net};
    [Net, Meat, Core].into_iter().find(|&kind| marks.contains(kind.into())).map(|kind| kind.word())
}

/// "1 credit", "2 credits".
pub(crate) fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
