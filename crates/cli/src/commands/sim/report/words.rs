//! The sentences and figures that the terminal and the page share.

use rulebound_bots::statistics::{Difference, Rate, Verdict};
use rulebound_bots::study::{Comparison, Design, SMALL_DIFFERENCE, Summary, describe_games};
use rulebound_bots::{Report, ResponseCounts};
use rulebound_core::Game;
use rulebound_core::audit::Counts;
use rulebound_dune::Dune;
use rulebound_netrunner::Netrunner;

use crate::games::Playable;
use crate::output::counted;

/// Stands for a figure of no games.
pub const NO_FIGURE: &str = "-";

pub fn percent(rate: Rate) -> String {
    rate.rate.map_or(NO_FIGURE.to_owned(), |rate| format!("{:.1}%", 100.0 * rate))
}

pub fn interval(rate: Rate) -> String {
    rate.rate.map_or(NO_FIGURE.to_owned(), |_| format!("{:.1} to {:.1}", 100.0 * rate.low, 100.0 * rate.high))
}

/// A difference in percentage points, and its interval.
pub fn points(difference: Option<Difference>) -> [String; 2] {
    let Some(Difference { estimate, low, high }) = difference else { return [NO_FIGURE; 2].map(str::to_owned) };
    [format!("{:+.1}", 100.0 * estimate), format!("{:+.1} to {:+.1}", 100.0 * low, 100.0 * high)]
}

pub fn shares_wins(summary: &Summary) -> bool {
    if summary.plan.game == Dune::NAME { Dune::SHARES_WINS } else { Netrunner::SHARES_WINS }
}

pub fn title(summary: &Summary) -> String {
    let plan = summary.plan;
    let decks = |seat: &str, noun| counted(plan.decks.iter().filter(|deck| deck.seat == seat).count() as u64, noun);
    match (plan.design, plan.decks.as_slice()) {
        (Design::Match, [corp, runner]) => format!("{} against {}", corp.name, runner.name),
        (Design::Gauntlet, _) => {
            format!("Gauntlet: {} against {}", decks("corp", "Corp deck"), decks("runner", "Runner deck"))
        }
        (Design::Ab, [a, b, opponent]) => format!("{} or {}, against {}", a.name, b.name, opponent.name),
        (Design::Ab, [a, b, opponents @ ..]) => format!("{} or {}, against {} decks", a.name, b.name, opponents.len()),
        _ => "Dune".to_owned(),
    }
}

/// What was played, and what is missing from it.
pub fn scope(summary: &Summary) -> Vec<String> {
    let ranges: Vec<_> = summary.ranges.iter().map(|range| describe_games(&range.numbers())).collect();
    let played = if ranges.is_empty() { "no games".to_owned() } else { ranges.join(", ") };
    let each = if summary.matchups.len() > 1 { " in each matchup" } else { "" };
    let settings: String = summary.plan.settings.iter().map(|(name, value)| format!("; {name}: {value}")).collect();
    let mut lines = vec![format!("Seed {}, {played}{each}{settings}.", summary.plan.seed)];
    lines.extend(summary.gaps.iter().map(|gap| format!("Missing: {}.", describe_games(gap))));
    lines.extend(summary.plan.left_out.iter().map(|cause| format!("Left out {cause}")));
    lines
}

pub fn verdict(comparison: &Comparison) -> String {
    let [_, range] = points(comparison.difference);
    let gap = 100.0 * comparison.difference.map_or(0.0, |difference| difference.estimate);
    let p = if comparison.p_value < 0.001 { "p < 0.001".to_owned() } else { format!("p = {:.3}", comparison.p_value) };
    let evidence = format!("B minus A is {gap:+.1} points of win rate (95% interval {range}; {p}).");
    match comparison.verdict {
        Verdict::AIsBetter => format!("The difference is real: A is better with these bots. {evidence}"),
        Verdict::BIsBetter => format!("The difference is real: B is better with these bots. {evidence}"),
        Verdict::NotClear if comparison.pairs.discordant() == 0 => {
            format!("No difference was seen: A and B won just the same games. {evidence}")
        }
        Verdict::NotClear => format!("No clear difference: it could be chance. {evidence}"),
    }
}

/// What lies behind the verdict, and what to do if it is not clear.
pub fn grounds(comparison: &Comparison) -> Vec<String> {
    let mut changes: Vec<_> = comparison.changes.iter().collect();
    changes.sort_by_key(|&(_, &change)| change < 0);
    let changes: Vec<_> = changes.into_iter().map(|(title, change)| format!("{change:+} {title}")).collect();
    let mut lines = vec![
        if changes.is_empty() {
            "A and B are the same list.".to_owned()
        } else {
            format!("B has {}.", changes.join(", "))
        },
        format!(
            "Of {} of games on the same deal, only A won {} and only B won {}: they disagree in {}.",
            counted(comparison.pairs.total(), "pair"),
            comparison.pairs.only_a,
            comparison.pairs.only_b,
            percent(comparison.discordance)
        ),
    ];
    if let Some(games) = comparison.games_needed {
        lines.push(format!(
            "If the difference is as large as it looks, about --games {} would show it.",
            roughly(games)
        ));
    }
    if let Some(games) = comparison.games_needed_for_2_points {
        let points = 100.0 * SMALL_DIFFERENCE;
        lines.push(format!("A difference of {points:.0} points would take about --games {}.", roughly(games)));
    }
    lines
}

/// Rounded up to two figures.
fn roughly(games: u64) -> u64 {
    let unit = 10u64.pow(games.max(10).ilog10() - 1);
    games.div_ceil(unit).saturating_mul(unit)
}

pub fn card_notes(early_draws: u8) -> [String; 3] {
    [
        "Drawn and played are the shares of games with a copy drawn, and with a copy played or installed.".to_owned(),
        format!(
            "With and without are the win rates with a copy in the early draws and with none. Those are the kept hand \
             and the top {} of the deck at that moment.",
            counted(early_draws.into(), "card")
        ),
        "* marks an interval that excludes zero. About one card in twenty gets it by chance alone.".to_owned(),
    ]
}

/// The responses, the audit, the digest and the faults.
pub fn checks(summary: &Summary) -> Vec<String> {
    let Report { audit, digest, faults, first_faults, responses, .. } = &summary.totals.report;
    let response = |(kind, counts): (_, &ResponseCounts)| {
        format!("{kind}: {} cancelled of {} declared", counts.cancelled, counts.declared)
    };
    let mut lines: Vec<String> = responses.iter().map(response).collect();
    if let Some(Counts { invariants, options, reload, refusal, secrecy, secrecy_moves, pace, frame_kinds, .. }) = audit
    {
        lines.push(format!(
            "checks: {invariants} invariants, {options} options, {reload} reload, {refusal} refusal, \
             {secrecy} secrecy ({secrecy_moves} moves compared), {pace} pace, over {} kinds of frame",
            frame_kinds.len()
        ));
    }
    lines.extend([format!("digest {digest}"), counted(*faults, "fault")]);
    for fault in first_faults {
        let matchup = summary.matchups.iter().find(|matchup| matchup.figures.report.first_faults.contains(fault));
        let place = matchup.map(|it| format!(" of {} against {}, seed {}", it.deck, it.opponent, it.seed));
        lines.push(format!("  game {}{}: {}", fault.game, place.unwrap_or_default(), fault.message));
    }
    if let Some(first) = first_faults.first() {
        let audit = if summary.plan.design == Design::Ab { "" } else { " --audit=full" };
        lines.push(format!("To repeat the first, use --first {} --games 1{audit}.", first.game));
    }
    lines
}
