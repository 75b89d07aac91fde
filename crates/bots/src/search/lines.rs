//! The options that are worth searching.

use rulebound_cardlang::{CardType, Counter, Side};
use rulebound_core::Seated;
use rulebound_netrunner::view::ServerView;
use rulebound_netrunner::{Move, Netrunner, Question, Server, View};

/// With more options than this, only some of the numbers are tried, and no other kind of option.
const MOST_OPTIONS: usize = 48;
const MOST_NUMBERS: usize = 8;
/// The remotes that are tried for a card, those with the most ice first.
const MOST_REMOTES: usize = 2;

/// Fewer virus counters are not worth a whole turn.
const FEWEST_VIRUSES: i32 = 4;

// How far the heuristic bot doubts a line, in credits.
const MOST_DOUBT: f32 = 6.0;
/// For an option that it would never take.
const UNSCORED_DOUBT: f32 = 5.0;
/// The extra for an action that gains nothing.
const IDLE_DOUBT: f32 = 3.0;
/// Where it goes by a rule, as it does for a site.
const RULE_DOUBT: f32 = 1.0;

/// A move, and for a Corp install the place that it is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub first: Move,
    pub site: Option<Move>,
}

impl Line {
    pub fn of(first: Move) -> Self {
        Self { first, site: None }
    }
}

/// How much worse than `instinct` the heuristic bot thinks a line, given its scores.
pub fn doubt(line: Line, instinct: Move, scores: &[(Move, f32)]) -> f32 {
    let score = |option| scores.iter().find(|it| it.0 == option).map(|it| it.1);
    let own = match (score(instinct), score(line.first)) {
        (None, _) => RULE_DOUBT,
        (_, None) => UNSCORED_DOUBT,
        (Some(best), Some(worth)) => {
            let is_idle = worth <= 0.0 && score(Move::Credit).is_some();
            (best - worth).min(MOST_DOUBT) + if is_idle { IDLE_DOUBT } else { 0.0 }
        }
    };
    own + line.site.map_or(0.0, |_| RULE_DOUBT)
}

pub fn is_site(seat: &Seated<Netrunner>) -> bool {
    seat.view().prompt.is_some_and(|prompt| prompt.question == Question::InstallSite)
}

/// The first line is `instinct`.
pub fn worth_trying(seat: &Seated<Netrunner>, view: &View, instinct: Move) -> Vec<Line> {
    let (mut lines, options) = (vec![Line::of(instinct)], seat.options());
    // A secret bid that followed from a search could be foreseen.
    let Some(prompt) = view.prompt.as_ref().filter(|prompt| prompt.question != Question::PsiBid) else { return lines };
    // The evaluation cannot tell an agenda that is scored from one that is nearly safe.
    if matches!(instinct, Move::Score(_)) {
        return lines;
    }
    let is_corp_site = prompt.question == Question::InstallSite && view.seat == Some(Side::Corp);
    let fit =
        is_corp_site.then(|| sites(view, prompt.subject.as_ref().and_then(|card| card.face).map(|it| it.card_type)));
    for (place, &option) in options.iter().enumerate() {
        match option {
            Move::Install(card) if view.seat == Some(Side::Corp) => {
                let card_type = view.card(card).and_then(|card| card.face).map(|face| face.card_type);
                lines.extend(sites(view, card_type).into_iter().map(|site| Line { first: option, site: Some(site) }));
            }
            _ if option == instinct || fit.as_ref().is_some_and(|sites| !sites.contains(&option)) => {}
            Move::Number(_) if place % options.len().div_ceil(MOST_NUMBERS) == 0 => lines.push(Line::of(option)),
            Move::Number(_) => {}
            Move::Purge if viruses(view) < FEWEST_VIRUSES => {}
            Move::Use { .. } if seat.quote(option).is_ok_and(|quote| quote.idle) => {}
            _ if options.len() <= MOST_OPTIONS => lines.push(Line::of(option)),
            _ => {}
        }
    }
    lines
}

fn viruses(view: &View) -> i32 {
    view.cards().iter().map(|card| card.counters.get(Counter::Virus)).sum()
}

fn sites(view: &View, card_type: Option<CardType>) -> Vec<Move> {
    let holds = |server: &ServerView, card_type| {
        server.root.iter().any(|card| card.face.is_some_and(|face| face.card_type == card_type))
    };
    let mut remotes: Vec<_> = view.servers.iter().filter(|server| server.server.is_remote()).collect();
    let is_main = matches!(card_type, Some(CardType::Agenda | CardType::Asset));
    remotes.retain(|it| !is_main || !(it.ice.is_empty() || holds(it, CardType::Agenda)));
    remotes.sort_by_key(|server| std::cmp::Reverse((holds(server, CardType::Agenda), server.ice.len())));
    let mut servers: Vec<_> = remotes.iter().take(MOST_REMOTES).map(|server| server.server).collect();
    servers.extend([Server::HQ, Server::RD].into_iter().filter(|_| !is_main));
    let buried = view.corp.discard.known.iter().any(|card| card.face.is_some_and(|face| face.points.is_some()));
    servers.extend((buried && card_type == Some(CardType::Ice)).then_some(Server::ARCHIVES));
    servers.into_iter().map(Move::Server).chain([Move::NewRemote]).collect()
}
