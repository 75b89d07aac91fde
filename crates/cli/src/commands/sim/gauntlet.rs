//! `rulebound sim gauntlet`.

use std::path::PathBuf;

use rulebound_bots::study::Field;
use rulebound_cardlang::{Pool, Side};

use super::folders::Gathered;
use super::playing::{AuditArguments, BotArguments, RunArguments, Simulation};
use crate::commands::{Answer, Context};
use crate::{Failure, values};

/// Play every Corp deck against every Runner deck, and rank them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound sim gauntlet decks/ --games 500 --html gauntlet.html
  rulebound sim gauntlet --corp my-deck.txt --runner meta/ gateway-runner")]
pub struct Arguments {
    /// Folders, files or built-in decks, of either side
    #[arg(value_name = "DECKS", required_unless_present_all = ["corp", "runner"])]
    decks: Vec<PathBuf>,
    /// The Corp's decks: folders, files, built-in decks or random
    #[arg(long, value_name = "DECKS", num_args = 1..)]
    corp: Vec<PathBuf>,
    /// The Runner's decks: folders, files, built-in decks or random
    #[arg(long, value_name = "DECKS", num_args = 1..)]
    runner: Vec<PathBuf>,
    /// The cards that random decks are drawn from
    #[arg(long, value_parser = values::pool(), default_value = "gateway")]
    pool: Pool,
    #[command(flatten)]
    bots: BotArguments,
    #[command(flatten)]
    audit: AuditArguments,
    #[command(flatten)]
    run: RunArguments,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let Arguments { decks, corp, runner, pool, bots, audit, run } = arguments;
    let mut gathered = Gathered::default();
    for (names, side) in [(corp, Some(Side::Corp)), (runner, Some(Side::Runner)), (decks, None)] {
        gathered.add(names, side, &context.library)?;
    }
    let (inputs, (entrants, left_out)) = (gathered.paths(), gathered.finish());
    let field = Field::gauntlet(&context.library, entrants, *pool).map_err(Failure::new)?.leaving_out(left_out);
    Simulation { responses: false, arguments: run, audit: audit.depth(), records: None, inputs }.play(
        &bots.inform(field),
        &bots.kinds()?,
        context,
    )
}
