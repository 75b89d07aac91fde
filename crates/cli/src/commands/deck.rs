//! `rulebound deck`.

use std::path::PathBuf;

use rulebound_cardlang::Pool;
use rulebound_netrunner::deck::Legality;
use rulebound_netrunner::formats::{self, Date};

use super::{Answer, Context};
use crate::output::{Output, counted};
use crate::{Failure, decks, values};

const EXAMPLES: &str = "\
Examples:
  rulebound deck check my-deck.txt --format standard
  rulebound deck check my-deck.o8d --format startup --date 2026-03-02
  rulebound deck check cards-only.txt --identity \"Zahya Sadeghi\"
  rulebound deck check gateway-corp";

/// Work with deck lists
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Check a deck's size, influence, copies and agenda points; exit with 1 if it is illegal
    #[command(after_help = EXAMPLES)]
    Check {
        /// A deck list in any shape that NetrunnerDB or Jinteki.net exports, or a built-in deck's name
        file: PathBuf,
        /// The identity, for a list that names none
        #[arg(long, value_name = "TITLE")]
        identity: Option<String>,
        /// Also check this format's card pool and ban list [default with --date: standard]
        #[arg(long, value_parser = values::pool())]
        format: Option<Pool>,
        /// The day whose pool and ban list apply [default: today]
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<Date>,
    },
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let Task::Check { file, identity, format, date } = &arguments.task;
    let deck = decks::read(file, &context.library, identity.as_deref())?;
    let legality = match format.or(date.map(|_| Pool::Standard)) {
        Some(format) => formats::check(&deck, &context.library, format, date.unwrap_or_else(today)),
        None => deck.check(&context.library),
    };
    if context.json {
        context.output.json(&legality)?;
    } else {
        print(&legality, &mut context.output)?;
    }
    Ok(legality.legal.into())
}

fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}

fn print(legality: &Legality, output: &mut Output) -> Result<(), Failure> {
    output.line(&legality.identity)?;
    for (title, copies) in &legality.counts {
        output.line(format_args!("{copies:>4} {title}"))?;
    }
    let points = legality.agenda_points.map(|points| format!(", {points} agenda points")).unwrap_or_default();
    output.line(format_args!(
        "{}, {} influence{points}",
        counted(legality.cards.into(), "card"),
        legality.influence
    ))?;
    output.line(if legality.legal { "Legal." } else { "Not legal:" })?;
    legality.problems.iter().try_for_each(|problem| output.line(format_args!("  {problem}")))
}
