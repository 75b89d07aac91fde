//! `rulebound sim ab`.

use std::path::PathBuf;

use rulebound_bots::study::{Entrant, Field};
use rulebound_cardlang::Pool;

use super::folders::Gathered;
use super::playing::{BotArguments, RunArguments, Simulation};
use crate::commands::{Answer, Context};
use crate::{Failure, decks, values};

/// Play two versions of a deck on the same deals, and say whether the difference is real
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound sim ab old.txt new.txt --games 2000
  rulebound sim ab old.txt new.txt --against meta/ --games 500 --html ab.html")]
pub struct Arguments {
    /// The first version: a file or a built-in deck
    a: PathBuf,
    /// The second version
    b: PathBuf,
    /// The opponents: folders, files, built-in decks or random [default: the other side's gateway deck]
    #[arg(long, value_name = "DECKS", num_args = 1..)]
    against: Vec<PathBuf>,
    /// The cards that random decks are drawn from
    #[arg(long, value_parser = values::pool(), default_value = "gateway")]
    pool: Pool,
    /// Deal B as plain `sim` does, and not as much like A as can be; more games are then needed
    #[arg(long)]
    no_line_up: bool,
    #[command(flatten)]
    bots: BotArguments,
    #[command(flatten)]
    run: RunArguments,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let Arguments { a, b, against, pool, no_line_up, bots, run } = arguments;
    let version = |letter: char, path: &PathBuf| {
        let entrant = decks::entrant(path, None, &context.library)?;
        Ok::<_, Failure>(Entrant { name: format!("{letter} ({})", entrant.name), ..entrant })
    };
    let versions = [version('A', a)?, version('B', b)?];
    let other_side = versions[0].side.other();
    let usual = vec![PathBuf::from(format!("gateway-{}", other_side.word()))];
    let mut gathered = Gathered::default();
    gathered.add(if against.is_empty() { &usual } else { against }, Some(other_side), &context.library)?;
    let inputs = [gathered.paths(), vec![a.clone(), b.clone()]].concat();
    let (opponents, left_out) = gathered.finish();
    if opponents.is_empty() {
        return Err(Failure::new(format_args!("--against gives no {} deck", other_side.name())));
    }
    let field = Field::ab(&context.library, versions, opponents, *pool, !no_line_up).map_err(Failure::new)?;
    let simulation = Simulation { responses: false, arguments: run, audit: None, records: None, inputs };
    simulation.play(&bots.inform(field.leaving_out(left_out)), &bots.kinds()?, context)
}
