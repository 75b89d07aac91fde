//! The Runner's turn: money, a rig, and runs that pay for themselves.

mod run;

use rulebound_cardlang::{CardDef, CardType, Servers, Side};
use rulebound_netrunner::view::{Prompt, ServerView};
use rulebound_netrunner::{CardRef, Move, Server};

pub use run::{choose_subroutine, goes_on, handle_access, means_in_run, use_window};

use super::best;
use super::choices::action_forecast;
use super::estimate::Means;
use super::forecast::Forecast;
use super::table::{Table, advancements, is_type};

/// Installing a card costs less than its price suggests, since credits are there to be used.
const INSTALL_PRICE_SHARE: f32 = 0.75;
/// What a card other than a breaker loses for leaving the Runner with less than `WORKING_CAPITAL`.
const OVERSPENDING: f32 = 1.0;
const WORKING_CAPITAL: i32 = 2;
const NEEDED_MEMORY: f32 = 2.0;
/// The cost of playing a card from a grip that is already too small to be safe.
const THINNING: f32 = 1.0;
/// The cost of using up a card that could be kept for a better moment.
const SPENT_CARD: f32 = 0.4;
const TAG_REMOVAL: f32 = 5.0;
// What these two would gain if every Corp card did damage.
const MENACED_THINNING: f32 = 8.0;
const MENACED_TAG_REMOVAL: f32 = 15.0;
/// Running at unseen ice makes the Corp pay to rez it.
const PROBING: f32 = 0.7;
/// What a run loses for each earlier one on the same server this turn.
const REPETITION: f32 = 0.8;
/// While an advanced remote is out of reach, other runs count for this share, so that the Runner saves up.
const SAVING_UP: f32 = 0.4;

/// What the Runner remembers of its own runs, which the view does not recall.
#[derive(Clone, Default)]
pub struct RunLog {
    turn: u32,
    /// The servers run this turn.
    servers: Vec<Server>,
    /// The ice that the Runner has begun to pay for.
    breaking: Option<CardRef>,
}

impl RunLog {
    pub fn overrule(&mut self, chosen: Move, made: Move) {
        let run = |choice| if let Move::Run(server) | Move::Server(server) = choice { Some(server) } else { None };
        self.servers.pop_if(|last| Some(*last) == run(chosen));
        self.servers.extend(run(made));
        self.breaking = None;
    }

    fn this_turn(&mut self, turn: u32) -> &mut Vec<Server> {
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.servers.clear();
        }
        &mut self.servers
    }
}

pub fn wants_new_hand(table: &Table) -> bool {
    let profiles = || table.hand().iter().filter_map(|card| table.profile_of(card));
    let economy = profiles().filter(|profile| profile.is_economy()).count();
    let breakers = profiles().filter(|profile| profile.interfaces().next().is_some()).count();
    economy == 0 || economy + breakers < 2
}

pub fn act(table: &Table, log: &mut RunLog) -> Option<Move> {
    log.breaking = None;
    let (view, earlier) = (table.view, log.this_turn(table.view.turn));
    let means = Means { clicks: view.runner.clicks - 1, ..table.means() };
    let thinning = if means.cards <= table.safe_grip() { THINNING + MENACED_THINNING * table.menace() } else { 0.0 };
    let eagerness = if is_saving_up(table, means) { SAVING_UP } else { 1.0 };
    let temper = |(server, worth): (Server, f32)| if server.is_remote() { worth } else { worth * eagerness };
    let choice = table.best_option(|option| match option {
        Move::Credit => Some(table.credit_worth(Side::Runner) + table.saving_worth()),
        Move::Draw => Some(table.draw_worth(Side::Runner, 1.0)),
        Move::RemoveTag => Some(TAG_REMOVAL + MENACED_TAG_REMOVAL * table.menace()),
        Move::Run(server) => {
            Some(temper((server, run_score(table, view.server(server)?, &Forecast::NOTHING, means, earlier))))
        }
        Move::Install(card) => Some(install_worth(table, table.card(card)?.face?.0, table.price(option)) - thinning),
        Move::Play(_) | Move::Use { .. } => {
            let (forecast, scene) = action_forecast(table, option)?;
            let played = matches!(option, Move::Play(_));
            let worth = match forecast.run {
                None => table.worth(&forecast, Side::Runner, &scene),
                Some(_) => {
                    let price = table.price(option);
                    let left =
                        Means { credits: means.credits - price, cards: means.cards - i32::from(played), ..means };
                    let benefits =
                        Forecast { credits: [forecast.credits[0], forecast.credits[1] + price as f32], ..forecast };
                    temper(best_run(table, &benefits, left, earlier)?) - price as f32 * table.credit_worth(Side::Runner)
                }
            };
            Some(worth - if played { SPENT_CARD + thinning / 2.0 } else { 0.0 })
        }
        _ => None,
    });
    if let Some(Move::Run(server)) = choice {
        earlier.push(server);
    }
    choice
}

/// Whether there is an advanced card that the Runner could get at with a few more credits.
fn is_saving_up(table: &Table, means: Means) -> bool {
    let richer = Means { credits: means.credits + 2 * means.clicks, clicks: 0, ..means };
    let mut advanced = table.view.servers.iter().filter(|server| server.root.iter().any(|it| advancements(it) > 0));
    advanced.any(|server| {
        let worth = |means| table.run_worth(server, server.ice.len(), means, 0.0);
        worth(means) <= 0.0 && worth(richer) > 0.0
    })
}

pub fn install_worth(table: &Table, card: &CardDef, price: i32) -> f32 {
    let (view, profile) = (table.view, table.profile(card));
    if table.is_redundant(card) {
        return -1.0;
    }
    let copies = table.rig.iter().filter(|it| it.face.is_some_and(|face| face.index == card.index)).count();
    let worth = match profile.interfaces().next() {
        Some(_) => table.breaker_worth(card),
        None => {
            let cramped = profile.memory_given > 0 && view.free_memory <= 1;
            let overspent = price > 0 && view.runner.credits - price < WORKING_CAPITAL && !profile.is_economy();
            let novelty = if profile.stock > 0 { 1.0 } else { 1.0 / (1 + copies) as f32 };
            profile.utility * novelty + f32::from(cramped) * NEEDED_MEMORY - f32::from(overspent) * OVERSPENDING
        }
    };
    worth - displaced_worth(table, card) - INSTALL_PRICE_SHARE * price as f32 * table.credit_worth(Side::Runner)
}

/// The worth of the programs that would be trashed to make room for a card.
fn displaced_worth(table: &Table, card: &CardDef) -> f32 {
    let mut shortfall = card.memory.unwrap_or(0) - table.view.free_memory;
    if card.card_type != CardType::Program || shortfall <= 0 {
        return 0.0;
    }
    let programs = table.rig.iter().filter(|it| is_type(it, CardType::Program));
    let mut programs: Vec<_> = programs.filter_map(|it| Some((table.card_worth(it), it.face?.memory?))).collect();
    programs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut lost = 0.0;
    for (worth, memory) in programs {
        if shortfall > 0 {
            lost += worth;
            shortfall -= memory;
        }
    }
    lost
}

/// What a run on a server is worth, with the benefits that the ability which makes it brings.
fn run_score<'a>(
    table: &Table<'a>,
    server: &'a ServerView<'a>,
    benefits: &Forecast,
    means: Means,
    earlier: &[Server],
) -> f32 {
    let (depth, accesses) = (server.ice.len(), benefits.accesses as i32);
    let repeats = earlier.iter().filter(|&&it| it == server.server).count() as f32;
    let loan = benefits.stored as i32 + table.view.bad_publicity;
    let means = Means { credits: means.credits + loan + run::spendable_credits(table), ..means };
    let bonus = table.worth(&Forecast { stored: 0.0, sundry: 0.0, ..*benefits }, Side::Runner, &table.scene(None));
    let prize = |means| table.breach_worth(server, means, accesses) + bonus;
    let trip = table.trip(server, depth, means, prize(means).max(0.0), table.view.corp.credits);
    // Credits that last only for the run are free to spend.
    let refund = loan.min(means.credits - trip.means.credits).max(0) as f32 * table.credit_worth(Side::Runner);
    let unseen = server.ice.last().is_some_and(|ice| ice.face.is_none());
    let probing = f32::from(unseen && repeats == 0.0) * (PROBING + benefits.sundry.max(0.0));
    trip.chance * (prize(trip.means) + refund) - trip.toll + probing - REPETITION * repeats
}

/// The best of the servers that an ability can run.
pub fn best_run(table: &Table, benefits: &Forecast, means: Means, earlier: &[Server]) -> Option<(Server, f32)> {
    let allowed = benefits.run?;
    // The usual filter on a run's servers is that they have not been run this turn.
    let open = |server| {
        table.may_include(allowed, server) && !(matches!(allowed, Servers::Filter(..)) && earlier.contains(&server))
    };
    let servers = table.view.servers.iter().filter(|server| open(server.server));
    best(servers.map(|server| (server.server, run_score(table, server, benefits, means, earlier))))
}

pub fn choose_server<'a>(table: &Table<'a>, prompt: &'a Prompt<'a>, log: &mut RunLog) -> Option<Move> {
    let (scene, earlier) = (table.scene(prompt.source.as_ref()), log.this_turn(table.view.turn));
    let benefits =
        prompt.ability.map_or(Forecast::NOTHING, |it| table.forecast(&table.view.library[it.id].body, &scene));
    let choice = table.best_option(|option| match option {
        Move::Server(server) => Some(run_score(table, table.view.server(server)?, &benefits, table.means(), earlier)),
        _ => None,
    });
    if let Some(Move::Server(server)) = choice {
        earlier.push(server);
    }
    choice
}
