//! `rulebound cards`.

use rulebound_cardlang::describe::{card_text, figures_text};
use rulebound_cardlang::{CardDef, Library, Pool, word_usage};
use serde_json::{Value, json};

use super::{Answer, Context};
use crate::output::counted;
use crate::{Failure, values};

/// List the playable cards, with text generated from what each one does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound cards --pool gateway
  rulebound cards --cards my-cards/ --json
  rulebound cards --pool standard --words")]
pub struct Arguments {
    /// List only the cards of this pool
    #[arg(long, value_parser = values::pool())]
    pool: Option<Pool>,
    /// Instead, count the cards that use each word of the card language
    #[arg(long)]
    words: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let Context { library, json, output } = context;
    let in_pool = |card: &&CardDef| arguments.pool.is_none_or(|pool| card.pools.contains(&pool));
    let cards: Vec<&CardDef> = library.cards().iter().filter(in_pool).collect();
    if arguments.words {
        let usage = word_usage(cards.iter().map(|&card| &**card));
        match *json {
            true => output.json(&usage)?,
            false => usage
                .iter()
                .try_for_each(|it| output.line(format_args!("{:<15}{:<27}{:>4}", it.kind, it.word, it.cards)))?,
        }
    } else if *json {
        let entry = |card: &&CardDef| json!({ "id": card.id, "title": card.title, "text": card_text(library, card) });
        output.json(&cards.iter().map(entry).collect::<Value>())?;
    } else {
        for card in &cards {
            output.line(format_args!("{}\n", describe(library, card)))?;
        }
        output.line(counted(cards.len() as u64, "card"))?;
    }
    Ok(Answer::Yes)
}

/// A card's title, with its figures and text indented below.
pub fn describe(library: &Library, card: &CardDef) -> String {
    let (figures, text) = (figures_text(card), card_text(library, card));
    figures.lines().chain(text.lines()).fold(card.title.clone(), |all, line| all + "\n  " + line)
}
