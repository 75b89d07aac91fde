//! `rulebound sim`: one match, or one of the studies below it.

mod ab;
mod folders;
mod gauntlet;
mod interrupt;
mod merge;
mod playing;
mod report;

use std::path::PathBuf;

use rulebound_bots::study::Field;
use rulebound_dune::{Dune, Faction};

use super::{Answer, Context};
use crate::decks::DeckArguments;
use crate::factions::{FactionArguments, Seating};
use crate::games::{GameName, Playable};
use crate::{Failure, values};
use playing::{AuditArguments, BotArguments, RunArguments, Simulation};

/// Play games between bots and report win rates, endings and cards; exit with 1 if any game has a fault
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  rulebound sim --games 1000
  rulebound sim --corp my-deck.txt --games 5000 --card-stats --html report.html
  rulebound sim --corp my-deck.txt --runner-bot random --games 200 --records games/
  rulebound sim --corp random --runner random --pool gateway --games 1000 --audit
  rulebound sim --game dune --rules basic --factions atreides,fremen,harkonnen

Ctrl-C stops early, reports the games played so far and exits with 130."
)]
pub struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// The game to play
    #[arg(long, default_value = "netrunner")]
    game: GameName,
    #[command(flatten)]
    decks: DeckArguments,
    #[command(flatten)]
    bots: BotArguments,
    #[command(flatten)]
    factions: FactionArguments,
    /// Who plays every faction of Dune [default: heuristic]
    #[arg(long, value_parser = values::bot_of::<Dune>())]
    bot: Option<String>,
    #[command(flatten)]
    audit: AuditArguments,
    /// Count how often each of Dune's abilities is declared, and cancelled by a Karama
    #[arg(long)]
    responses: bool,
    /// Write each game's record into DIR
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    #[command(flatten)]
    run: RunArguments,
}

#[derive(clap::Subcommand)]
enum Task {
    Gauntlet(gauntlet::Arguments),
    Ab(ab::Arguments),
    Merge(merge::Arguments),
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    match &arguments.task {
        None => run_match(arguments, context),
        Some(Task::Gauntlet(arguments)) => gauntlet::run(arguments, context),
        Some(Task::Ab(arguments)) => ab::run(arguments, context),
        Some(Task::Merge(arguments)) => merge::run(arguments, context),
    }
}

fn run_match(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let Arguments { game, decks, bots, factions, bot, audit, responses, records, run, .. } = arguments;
    game.refuse_flags_of(GameName::Netrunner, &decks.flags())?;
    game.refuse_flags_of(GameName::Netrunner, &bots.flags())?;
    game.refuse_flags_of(GameName::Netrunner, &run.card_flags())?;
    game.refuse_flags_of(GameName::Dune, &factions.flags())?;
    game.refuse_flags_of(GameName::Dune, &[("--bot", bot.is_some()), ("--responses", *responses)])?;
    let simulation = Simulation {
        responses: *responses,
        arguments: run,
        audit: audit.depth(),
        records: records.as_deref(),
        inputs: decks.paths(),
    };
    match game {
        GameName::Netrunner => {
            let [corp, runner] = decks.entrants(&context.library)?;
            let field = Field::duel(&context.library, corp, runner, decks.pool()).map_err(Failure::new)?;
            simulation.play(&bots.inform(field), &bots.kinds()?, context)
        }
        GameName::Dune => simulation.play(
            &dune_field(factions.seating()?),
            &[Dune::bot_or_usual(bot.as_deref())?; Faction::COUNT],
            context,
        ),
    }
}

fn dune_field(seating: Seating) -> Field<Dune> {
    let (rules, house, factions) = match &seating {
        Seating::Fixed(setup) => {
            (setup.rules(), setup.house_rules(), Vec::from_iter(setup.factions().iter().map(Faction::id)).join(", "))
        }
        Seating::Drawn(rules, house) => (*rules, *house, "random".to_owned()),
    };
    let field = Field::single(move |dice| seating.setup(dice, None));
    let field = field.with_setting("rules", rules).with_setting("factions", factions);
    match house.unsettled().collect::<Vec<_>>().join(", ") {
        unsettled if unsettled.is_empty() => field,
        unsettled => field.with_setting("unsettled", unsettled),
    }
}
