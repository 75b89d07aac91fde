//! Where a report goes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rulebound_bots::study::{Plan, Study, Summary, describe_games};
use tempfile::NamedTempFile;

use super::{Presentation, csv, html, text};
use crate::commands::{Answer, Context};
use crate::{Failure, files, output};

const MAX_REPORT_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Destinations {
    /// Show how often each card is drawn and played, and the win rate with and without it in the early draws
    #[arg(long, help_heading = "Report")]
    pub card_stats: bool,
    /// Write the report as JSON, which `sim merge` reads
    #[arg(long, value_name = "FILE", help_heading = "Report")]
    save: Option<PathBuf>,
    /// Write the report as one table for a spreadsheet
    #[arg(long, value_name = "FILE", help_heading = "Report")]
    csv: Option<PathBuf>,
    /// Write the report as one self-contained page with plots
    #[arg(long, value_name = "FILE", help_heading = "Report")]
    html: Option<PathBuf>,
}

type Render = fn(&Summary) -> Result<String, Failure>;

impl Destinations {
    fn files(&self) -> impl Iterator<Item = (&Path, Render)> {
        let renders: [Render; 3] = [json, csv::render, |summary| Ok(html::render(summary))];
        let paths = [&self.save, &self.csv, &self.html];
        paths.into_iter().zip(renders).filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }

    pub fn has_files(&self) -> bool {
        self.files().next().is_some()
    }

    /// Finds out now, and not after a long run, whether the files can be written. The JSON must not replace any of
    /// `spared_by_json`, nor the other files any of `spared_by_others`.
    pub fn check(&self, spared_by_json: &[PathBuf], spared_by_others: &[PathBuf]) -> Result<(), Failure> {
        let mut targets = Vec::new();
        for (path, _) in self.files() {
            let target = target_of(path).map_err(|error| cannot_write(path, &error))?;
            let spared = if self.save.as_deref() == Some(path) { spared_by_json } else { spared_by_others };
            if target.exists() && !target.is_file() {
                return Err(Failure::in_file(path, "cannot write: this is not an ordinary file"));
            } else if spared.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
                return Err(Failure::in_file(path, "this is one of the inputs, and the report would replace it"));
            } else if targets.contains(&target) {
                return Err(Failure::in_file(path, "this is given for two outputs"));
            }
            draft_beside(&target).map_err(|error| cannot_write(path, &error))?;
            targets.push(target);
        }
        Ok(())
    }

    /// Refuses to save over another range of the same plan, as happens when a command is repeated with a new `--first`.
    pub fn protect_other_games(&self, plan: &Plan, games: &Range<u64>) -> Result<(), Failure> {
        let Some((path, Ok(saved))) = self.save.as_deref().map(|path| (path, read_study(path))) else { return Ok(()) };
        let mut ranges = saved.ranges().iter().map(|range| range.numbers());
        match ranges.find(|held| held.start < games.start || held.start >= games.end) {
            Some(held) if saved.plan().difference(plan).is_none() => Err(Failure::in_file(
                path,
                format_args!(
                    "this holds {} of the same run; save to another file and merge them",
                    describe_games(&held)
                ),
            )),
            _ => Ok(()),
        }
    }

    /// Writes and prints the report. One output that fails does not keep the results from the others.
    pub fn deliver(&self, study: &Study, presentation: Presentation, context: &mut Context) -> Result<Answer, Failure> {
        let summary = study.summary();
        let mut outcomes: Vec<_> = self.files().map(|(path, render)| replace(path, &render(&summary)?)).collect();
        outcomes.push(match context.json {
            true => context.output.json(&summary),
            false => context.output.text(text::render(&summary, presentation)),
        });
        outcomes.into_iter().collect::<Result<(), _>>()?;
        Ok((summary.totals.report.faults == 0).into())
    }

    /// The file that has the JSON of an interrupted run. If the JSON went nowhere else, it is written to a new one.
    pub fn keep_for_merging(&self, study: &Study, is_json_printed: bool) -> Result<Option<PathBuf>, Failure> {
        if self.save.is_some() || is_json_printed {
            return Ok(self.save.clone());
        }
        let (text, mut number) = (json(&study.summary())?, 0);
        loop {
            number += 1;
            let path = PathBuf::from(format!("rulebound-sim-{number}.json"));
            match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(cannot_write(&path, &error)),
                Ok(()) => {
                    output::warn(format_args!("The report is kept in {}.", path.display()));
                    return Ok(Some(path));
                }
            }
        }
    }
}

pub fn read_study(path: &Path) -> Result<Study, Failure> {
    Study::from_json(&files::read_text(path, MAX_REPORT_BYTES)?).map_err(|cause| Failure::in_file(path, cause))
}

fn json(summary: &Summary) -> Result<String, Failure> {
    Ok(serde_json::to_string(summary).map_err(Failure::new)? + "\n")
}

/// The file that `path` leads to, whether or not it is there yet.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    let error = match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => error,
        found => return found,
    };
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let name = path.file_name().filter(|_| !names_folder).ok_or(error)?;
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok(fs::canonicalize(folder)?.join(name))
}

/// A report is for sharing, so unlike a saved game it gets the usual permissions.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(target.parent().unwrap_or(target), |path| File::create_new(path))
}

/// Replaces a file in one step, so that a crash leaves the old report or the new.
fn replace(path: &Path, text: &str) -> Result<(), Failure> {
    let write = || {
        let target = target_of(path)?;
        let mut draft = draft_beside(&target)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_data()?;
        draft.persist(target).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    match error.kind() {
        ErrorKind::NotFound => Failure::in_file(path, "cannot write: there is no such folder"),
        kind => Failure::in_file(path, format_args!("cannot write: {kind}")),
    }
}
