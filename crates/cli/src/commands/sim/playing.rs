//! Plays the games of a match, a gauntlet or an A/B test, and hands over the report.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use rulebound_bots::study::{Field, Schedule, Study, describe_games};
use rulebound_bots::{BotKind, Hooks, Measured};
use rulebound_core::Record;
use rulebound_core::audit::Depth;
use rulebound_netrunner::Netrunner;

use super::interrupt;
use super::report::{Destinations, Presentation};
use crate::commands::{Answer, Context};
use crate::games::Playable;
use crate::{Failure, output, values};

const USUAL_EARLY_DRAWS: u8 = 5;

#[derive(clap::Args)]
pub struct BotArguments {
    /// Who plays the Corp [default: heuristic]
    #[arg(long, value_name = "BOT", value_parser = values::bot_of::<Netrunner>())]
    corp_bot: Option<String>,
    /// Who plays the Runner [default: heuristic]
    #[arg(long, value_name = "BOT", value_parser = values::bot_of::<Netrunner>())]
    runner_bot: Option<String>,
    /// Tell each bot what the other's deck holds; only the search bots make use of it
    #[arg(long)]
    open_lists: bool,
}

impl BotArguments {
    /// Each flag, and whether it was given.
    pub fn flags(&self) -> [(&'static str, bool); 3] {
        let (corp, runner) = (self.corp_bot.is_some(), self.runner_bot.is_some());
        [("--corp-bot", corp), ("--runner-bot", runner), ("--open-lists", self.open_lists)]
    }

    pub fn inform(&self, field: Field<Netrunner>) -> Field<Netrunner> {
        if self.open_lists { field.with_open_lists() } else { field }
    }

    pub fn kinds(&self) -> Result<[BotKind<Netrunner>; 2], Failure> {
        Ok([Netrunner::bot_or_usual(self.corp_bot.as_deref())?, Netrunner::bot_or_usual(self.runner_bot.as_deref())?])
    }
}

#[derive(clap::Args)]
pub struct AuditArguments {
    /// Check the engine as it plays
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true, default_missing_value = "sampled")]
    audit: Option<Audit>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Audit {
    /// Cheap checks at every step, and dear ones at a sample
    Sampled,
    /// Every check at every step
    Full,
}

impl AuditArguments {
    pub fn depth(&self) -> Option<Depth> {
        self.audit.map(|audit| match audit {
            Audit::Sampled => Depth::Sampled,
            Audit::Full => Depth::Full,
        })
    }
}

#[derive(clap::Args)]
pub struct RunArguments {
    /// How many games to play in each matchup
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
    /// Leave a game unfinished after this many moves
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    move_limit: u64,
    #[command(flatten)]
    destinations: Destinations,
    /// The early draws are the kept hand and this many more cards; implies --card-stats [default: 5]
    #[arg(long, value_name = "N", help_heading = "Report")]
    early: Option<u8>,
}

impl RunArguments {
    /// The flags that need decks, and whether each was given.
    pub fn card_flags(&self) -> [(&'static str, bool); 2] {
        [("--card-stats", self.destinations.card_stats), ("--early", self.early.is_some())]
    }

    fn prints_cards(&self) -> bool {
        self.destinations.card_stats || self.early.is_some()
    }
}

pub struct Simulation<'a> {
    pub arguments: &'a RunArguments,
    pub audit: Option<Depth>,
    pub records: Option<&'a Path>,
    pub responses: bool,
    /// The files that the decks came from.
    pub inputs: Vec<PathBuf>,
}

impl Simulation<'_> {
    pub fn play<G: Measured>(
        &self,
        field: &Field<G>,
        bots: &[BotKind<G>],
        context: &mut Context,
    ) -> Result<Answer, Failure> {
        let &RunArguments { games, seed, first, threads, move_limit, ref destinations, early } = self.arguments;
        let threads = threads.map_or(0, usize::from);
        let schedule = Schedule { bots, seed, games: first..first + games, threads, move_limit, audit: self.audit };
        let keep_record = self.records.map(record_keeper).transpose()?;
        destinations.check(&self.inputs, &self.inputs)?;
        destinations.protect_other_games(&field.plan(&schedule), &schedule.games)?;

        // The bar hides itself unless standard error is a terminal.
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
        let length = games.saturating_mul(field.matchups().count() as u64);
        let bar = ProgressBar::new(length).with_style(style.map_err(Failure::new)?);
        let (stop, started) = (interrupt::listen()?, Instant::now());
        let prints_cards = self.arguments.prints_cards();
        let hooks = Hooks {
            progress: Some(&|| bar.inc(1)),
            record: keep_record.as_ref().map(|keep| keep as _),
            // Following the cards slows the games, so it is done only for an output that has them.
            early_draws: (prints_cards || destinations.has_files()).then_some(early.unwrap_or(USUAL_EARLY_DRAWS)),
            responses: self.responses,
            stop: Some(&stop),
        };
        let study = field.play(&schedule, hooks);
        let elapsed = Some(started.elapsed());
        bar.finish_and_clear();
        let study = study.map_err(Failure::new)?;

        let answer = destinations.deliver(&study, Presentation { elapsed, prints_cards }, context);
        if study.rounds() == games {
            return answer;
        }
        self.explain_stop(&study, context.json)?;
        answer.map(|answer| if matches!(answer, Answer::Yes) { Answer::Interrupted } else { answer })
    }

    /// Makes sure that an interrupted run can be merged later, and says how.
    fn explain_stop(&self, study: &Study, is_json_printed: bool) -> Result<(), Failure> {
        let RunArguments { first, games, destinations, .. } = self.arguments;
        let (next, left) = (first + study.rounds(), games - study.rounds());
        output::warn(format_args!("Stopped early, with {} played.", describe_games(&(*first..next))));
        if study.rounds() == 0 {
            return Ok(());
        }
        let kept = destinations.keep_for_merging(study, is_json_printed)?;
        let kept = kept.map_or("THIS-REPORT".to_owned(), |path| path.display().to_string());
        output::warn(format_args!(
            "To finish, run it again with `--first {next} --games {left} --save rest-{next}.json`, and then \
             `rulebound sim merge {kept} rest-{next}.json`."
        ));
        Ok(())
    }
}

fn record_keeper(directory: &Path) -> Result<impl Fn(u64, &Record) -> Result<(), String> + Sync, Failure> {
    fs::create_dir_all(directory).map_err(|error| Failure::in_file(directory, error))?;
    Ok(move |number: u64, record: &Record| {
        let path = directory.join(format!("game-{number:06}.json"));
        fs::write(&path, record.to_json()).map_err(|error| Failure::in_file(&path, error).to_string())
    })
}
