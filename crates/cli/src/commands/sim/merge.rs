//! `rulebound sim merge`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rulebound_bots::study::{MergeError, Study, describe_games};

use super::report::{Destinations, Presentation, read_study};
use crate::commands::{Answer, Context};
use crate::{Failure, output};

/// Join the reports of runs that differ only in --first and --games, or show one report again
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound sim merge first-half.json second-half.json --save whole.json
  rulebound sim merge whole.json --html report.html")]
pub struct Arguments {
    /// Reports made by --save or --json, in any order
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    destinations: Destinations,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let Arguments { reports, destinations } = arguments;
    // A report may be saved over one of its parts, since it holds all that the part did.
    destinations.check(&[], reports)?;
    let (mut whole, mut holders) = (None::<Study>, Vec::new());
    let mut any_has_cards = false;
    for path in reports {
        let part = read_study(path)?;
        any_has_cards |= part.early_draws().is_some();
        let ranges: Vec<_> = part.ranges().iter().map(|range| (range.numbers(), path)).collect();
        whole = Some(match whole {
            None => part,
            Some(whole) => whole.merge(part).map_err(|error| refusal(&error, path, &reports[0], &holders))?,
        });
        holders.extend(ranges);
    }
    let whole = whole.ok_or_else(|| Failure::new("there is no report to merge"))?;

    for gap in whole.gaps() {
        let (games, count) = (describe_games(&gap), gap.end - gap.start);
        output::warn(format_args!(
            "warning: no report has {games}; to fill the gap, use --first {} --games {count}",
            gap.start
        ));
    }
    let wants_cards = destinations.card_stats && !whole.plan().decks.is_empty();
    if whole.early_draws().is_none() && (any_has_cards || wants_cards) {
        output::warn("warning: there are no card figures: they need --card-stats, and one --early, in every run");
    }
    destinations.deliver(&whole, Presentation { elapsed: None, prints_cards: destinations.card_stats }, context)
}

/// Names the earlier report that `path` conflicts with. `holders` has the games of each of them.
fn refusal(error: &MergeError, path: &Path, first: &Path, holders: &[(Range<u64>, &PathBuf)]) -> Failure {
    let holder = match error {
        MergeError::Overlap(games) => holders.iter().find(|(held, _)| held.contains(&games.start)),
        MergeError::Different(_) | MergeError::TooLarge => None,
    };
    let earlier = holder.map_or(first, |(_, path)| path);
    Failure::new(format_args!("cannot merge {} and {}: {error}", earlier.display(), path.display()))
}
