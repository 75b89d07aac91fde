//! `rulebound sim`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use rulebound_bots::{BotKind, Hooks, Match, Report};
use rulebound_core::audit::{Counts, Depth};
use rulebound_core::{Dice, LoadError, Record};
use rulebound_dune::{Dune, Faction};
use rulebound_netrunner::Netrunner;

use super::{Answer, Context};
use crate::decks::DeckArguments;
use crate::factions::FactionArguments;
use crate::games::{GameName, Playable};
use crate::output::{Output, counted};
use crate::{Failure, values};

/// Play games between bots and report the totals; exit with 1 if any game has a fault
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound sim --games 1000
  rulebound sim --corp my-deck.txt --runner-bot random --games 200 --records games/
  rulebound sim --corp random --runner random --pool gateway --games 1000 --audit
  rulebound sim --game dune --rules basic --factions atreides,fremen,harkonnen")]
pub struct Arguments {
    /// The game to play
    #[arg(long, default_value = "netrunner")]
    game: GameName,
    #[command(flatten)]
    decks: DeckArguments,
    /// Who plays the Corp [default: heuristic]
    #[arg(long, value_name = "BOT", value_parser = values::bot())]
    corp_bot: Option<String>,
    /// Who plays the Runner [default: heuristic]
    #[arg(long, value_name = "BOT", value_parser = values::bot())]
    runner_bot: Option<String>,
    #[command(flatten)]
    factions: FactionArguments,
    /// Who plays every faction of Dune [default: heuristic]
    #[arg(long, value_parser = values::bot())]
    bot: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=1 << 48))]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The number of the first game, to repeat or extend part of a run
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=1 << 48))]
    first: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Check the engine as it plays
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true, default_missing_value = "sampled")]
    audit: Option<Audit>,
    /// Write each game's record into DIR
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Leave a game unfinished after this many moves
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    move_limit: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Audit {
    /// Cheap checks at every step, and dear ones at a sample
    Sampled,
    /// Every check at every step
    Full,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let Arguments { game, decks, corp_bot, runner_bot, factions, bot, .. } = arguments;
    game.refuse_flags_of(GameName::Netrunner, &decks.flags())?;
    game.refuse_flags_of(
        GameName::Netrunner,
        &[("--corp-bot", corp_bot.is_some()), ("--runner-bot", runner_bot.is_some())],
    )?;
    game.refuse_flags_of(GameName::Dune, &factions.flags())?;
    game.refuse_flags_of(GameName::Dune, &[("--bot", bot.is_some())])?;
    match game {
        GameName::Netrunner => {
            let pairing = decks.pairing(&context.library)?;
            let bots = [Netrunner::bot(corp_bot.as_deref())?, Netrunner::bot(runner_bot.as_deref())?];
            simulate(&|dice| pairing.setup(dice), &bots, arguments, context)
        }
        GameName::Dune => {
            let (seating, bots) = (factions.seating()?, [Dune::bot(bot.as_deref())?; Faction::COUNT]);
            simulate(&|dice| seating.setup(dice, None), &bots, arguments, context)
        }
    }
}

fn simulate<G: Playable>(
    setup: &(dyn Fn(&mut Dice) -> Result<G::Setup, LoadError> + Sync),
    bots: &[BotKind<G>],
    arguments: &Arguments,
    context: &mut Context,
) -> Result<Answer, Failure> {
    let games = Match {
        setup,
        bots,
        seed: arguments.seed,
        games: arguments.first..arguments.first + arguments.games,
        threads: arguments.threads.map_or(0, usize::from),
        move_limit: arguments.move_limit,
        audit: arguments.audit.map(|audit| match audit {
            Audit::Sampled => Depth::Sampled,
            Audit::Full => Depth::Full,
        }),
    };
    let keep_record = arguments.records.as_deref().map(record_keeper).transpose()?;

    // The bar hides itself unless standard error is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    let bar = ProgressBar::new(arguments.games).with_style(style.map_err(Failure::new)?);
    let started = Instant::now();
    let report =
        games.run(Hooks { progress: Some(&|| bar.inc(1)), record: keep_record.as_ref().map(|keep| keep as _) });
    let elapsed = started.elapsed();
    bar.finish_and_clear();
    let report = report.map_err(Failure::new)?;

    if context.json {
        context.output.json(&report)?;
    } else {
        print_totals::<G>(&report, elapsed, &mut context.output)?;
        print_faults(&report, &mut context.output)?;
    }
    Ok((report.faults == 0).into())
}

fn record_keeper(directory: &Path) -> Result<impl Fn(u64, &Record) -> Result<(), String> + Sync, Failure> {
    fs::create_dir_all(directory).map_err(|error| Failure::in_file(directory, error))?;
    Ok(move |number: u64, record: &Record| {
        let path = directory.join(format!("game-{number:06}.json"));
        fs::write(&path, record.to_json()).map_err(|error| Failure::in_file(&path, error).to_string())
    })
}

fn print_totals<G: Playable>(report: &Report, elapsed: Duration, output: &mut Output) -> Result<(), Failure> {
    let (games, decisions, seconds) = (report.games as f64, report.decisions as f64, elapsed.as_secs_f64());
    let row = |name: &str, count: u64| format!("{name:<34}{count:>9} {:>6.1}%", 100.0 * count as f64 / games);
    let reasons = |counts: &dyn Fn(&[&str]) -> bool| -> String {
        let mut totals = BTreeMap::<&str, u64>::new();
        for ending in report.endings.iter().filter(|ending| counts(&ending.winners)) {
            *totals.entry(ending.reason).or_default() += ending.games;
        }
        totals.into_iter().map(|(reason, games)| format!("\n{}", row(&format!("  {reason}"), games))).collect()
    };
    output.line(format_args!("{} in {seconds:.2} s", counted(report.games, "game")))?;
    for (&seat, &wins) in &report.wins {
        output.line(row(&format!("{seat} wins"), wins) + &reasons(&|winners| winners.contains(&seat)))?;
    }
    // A shared win counts for each winner above, so those rows do not add up to the games.
    if G::SHARES_WINS {
        let won = report.games - report.draws - report.unfinished;
        output.line(row("games won", won) + &reasons(&|winners| !winners.is_empty()))?;
    }
    output.line(row("draws", report.draws) + &reasons(&|winners| winners.is_empty()))?;
    output.line(row("unfinished", report.unfinished))?;
    output.line(format_args!(
        "{:.1} games a second, {:.0} decisions a second, {:.1} decisions a game",
        games / seconds,
        decisions / seconds,
        decisions / games
    ))?;
    if let Some(Counts { invariants, options, reload, refusal, secrecy, secrecy_moves, pace, frame_kinds, .. }) =
        &report.audit
    {
        output.line(format_args!(
            "checks: {invariants} invariants, {options} options, {reload} reload, {refusal} refusal, \
             {secrecy} secrecy ({secrecy_moves} moves compared), {pace} pace, over {} kinds of frame",
            frame_kinds.len()
        ))?;
    }
    output.line(format_args!("digest {}", report.digest))
}

fn print_faults(report: &Report, output: &mut Output) -> Result<(), Failure> {
    output.line(counted(report.faults, "fault"))?;
    for fault in &report.first_faults {
        output.line(format_args!("  game {}: {}", fault.game, fault.message))?;
    }
    let Some(first) = report.first_faults.first() else { return Ok(()) };
    output.line(format_args!("To repeat the first, use --first {} --games 1 --audit=full.", first.game))
}
