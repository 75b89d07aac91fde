//! The Corp's turn: money, ice, and agendas scored from one remote.

mod install;
mod window;

use rulebound_cardlang::{CardType, Counter, Side};
use rulebound_core::Dice;
use rulebound_netrunner::Move;
use rulebound_netrunner::view::{CardView, ServerView};

pub use window::use_window;

use super::choices::action_forecast;
use super::table::{Table, advancements, is_type, printed_cost};

const CLICKS_A_TURN: i32 = 3;

/// Any step towards an agenda that can be scored this turn.
const FINISHING: f32 = 30.0;
/// Enough to make a card that places several counters come before plain advancing.
const SAVED_CLICKS: f32 = 3.0;
/// An advancement that brings an agenda within reach of next turn.
const PREPARING: f32 = 6.0;
/// One that next turn could do without.
const SPARE_ADVANCEMENT: f32 = 2.3;
const BLUFF_ADVANCEMENT: f32 = 3.0;
/// A trap with more counters than this would not pass for an agenda.
const BLUFF_COUNTERS: i32 = 2;
/// What each virus counter is worth purging. A purge takes the whole turn.
const VIRUS_COUNTER: f32 = 0.6;
/// How much more a credit is worth while the Corp cannot pay for its ice and agendas.
const NEEDED_CREDIT: f32 = 2.2;
const LATE_DRAW_SHARE: f32 = 0.5;
const SPENT_CARD: f32 = 0.3;
/// Using a card that would otherwise be discarded.
const HAND_RELIEF: f32 = 1.0;

/// One turn in this many, the Corp takes a risk that it otherwise would not.
const GAMBLE_ODDS: usize = 2;
const BLUFF_ODDS: usize = 3;

/// How daring the Corp is. It is rolled once a turn, so that a turn's actions agree with each other.
#[derive(Clone, Copy, Default)]
struct Nerve {
    gambles: bool,
    bluffs: bool,
}

/// What the Corp carries from one decision to the next.
#[derive(Clone, Default)]
pub struct Plan {
    turn: u32,
    nerve: Nerve,
    /// Where the card being installed was meant to go. The site is asked for only after the click is spent.
    site: Option<Move>,
}

impl Plan {
    pub fn forget_site(&mut self) {
        self.site = None;
    }
}

pub fn wants_new_hand(table: &Table) -> bool {
    let count = |card_type| table.hand().iter().filter(|card| is_type(card, card_type)).count();
    let economy = table.hand().iter().any(|card| table.profile_of(card).is_some_and(|it| it.is_economy()));
    let ice = count(CardType::Ice);
    ice == 0 || count(CardType::Agenda) >= 3 || (ice == 1 && !economy)
}

pub fn act(table: &Table, plan: &mut Plan, dice: &mut Dice) -> Option<Move> {
    if std::mem::replace(&mut plan.turn, table.view.turn) != table.view.turn {
        plan.nerve = Nerve { gambles: dice.below(GAMBLE_ODDS) == 0, bluffs: dice.below(BLUFF_ODDS) == 0 };
    }
    let action = best_action(table, plan.nerve)?;
    plan.site = match action {
        Move::Install(card) => install::best_site(table, table.card(card)?, plan.nerve, |_| true).map(|(site, _)| site),
        _ => None,
    };
    Some(action)
}

pub fn choose_site<'a>(table: &Table<'a>, card: &'a CardView<'a>, plan: &mut Plan) -> Option<Move> {
    let offered = |site| table.options().contains(&site);
    let planned = plan.site.take().filter(|&site| offered(site));
    planned.or_else(|| install::best_site(table, card, plan.nerve, offered).map(|(site, _)| site))
}

fn best_action(table: &Table, nerve: Nerve) -> Option<Move> {
    let corp = &table.view.corp;
    let need = if corp.credits < commitments(table) { NEEDED_CREDIT } else { 1.0 };
    let relief = if corp.hand.count as i32 > corp.max_hand { HAND_RELIEF } else { 0.0 };
    let price = |option| table.price(option) as f32 * table.credit_worth(Side::Corp);
    table.best_option(|option| match option {
        Move::Credit => Some(need * table.credit_worth(Side::Corp) + table.saving_worth()),
        Move::Draw => Some(draw_worth(table)),
        Move::Install(card) => Some(install::best_site(table, table.card(card)?, nerve, |_| true)?.1 + relief),
        Move::Advance(card) => Some(advance_worth(table, table.card(card)?, 1, 1)),
        Move::TrashResource(card) => Some(table.card_worth(table.card(card)?) - price(option)),
        Move::Purge => {
            let counters: i32 = table.rig.iter().map(|card| card.counters.get(Counter::Virus)).sum();
            Some(VIRUS_COUNTER * counters as f32 - CLICKS_A_TURN as f32)
        }
        Move::Play(_) | Move::Use { .. } => {
            let (forecast, scene) = action_forecast(table, option)?;
            let card = if matches!(option, Move::Play(_)) { relief - SPENT_CARD } else { 0.0 };
            let income = forecast.credits[Side::Corp as usize].max(0.0) * (need - 1.0);
            let placing = placement_worth(table, forecast.advancements as i32, table.price(option));
            Some(table.worth(&forecast, Side::Corp, &scene) + income + card + placing)
        }
        _ => None,
    })
}

/// Cards that place advancement counters are kept for the turn in which they finish an agenda.
fn placement_worth(table: &Table, counters: i32, price: i32) -> f32 {
    if counters == 0 {
        return 0.0;
    }
    let ready = agendas(table).filter(|agenda| !agenda.new && shortfall(agenda) > 1);
    let worths = ready.map(|agenda| advance_worth(table, agenda, counters, price));
    worths.filter(|&worth| worth >= FINISHING).map(|worth| worth + SAVED_CLICKS).fold(-FINISHING, f32::max)
}

fn draw_worth(table: &Table) -> f32 {
    let corp = &table.view.corp;
    // A card drawn with the last click only waits in HQ to be stolen or discarded.
    let late = if corp.clicks == 1 && corp.hand.count as i32 >= corp.max_hand - 1 { LATE_DRAW_SHARE } else { 1.0 };
    table.draw_worth(Side::Corp, 1.0) * late
}

fn agendas<'a>(table: &Table<'a>) -> impl Iterator<Item = &'a CardView<'a>> {
    table.view.servers.iter().flat_map(|server| &server.root).filter(|card| is_type(card, CardType::Agenda))
}

/// The advancements that an agenda still needs.
fn shortfall(agenda: &CardView) -> i32 {
    agenda.requirement.or_else(|| agenda.face?.requirement).unwrap_or(0) - advancements(agenda)
}

fn rez_bill(server: &ServerView) -> i32 {
    server.ice.iter().filter(|ice| !ice.faceup).map(printed_cost).sum()
}

/// The credits that the Corp would like to have: enough to defend its dearest server and finish its agendas.
fn commitments(table: &Table) -> i32 {
    let defence = table.view.servers.iter().map(rez_bill).max().unwrap_or(0);
    let waiting = table.hand().iter().filter(|card| is_type(card, CardType::Agenda)).map(shortfall).min();
    defence + agendas(table).map(shortfall).max().or(waiting).unwrap_or(0)
}

/// What it is worth to spend a click and `price` on putting `counters` on a card.
fn advance_worth(table: &Table, card: &CardView, counters: i32, price: i32) -> f32 {
    let corp = &table.view.corp;
    let (credits, clicks) = (corp.credits - price, corp.clicks - 1);
    let Some(server) = table.server_of(card) else { return 0.0 };
    if !is_type(card, CardType::Agenda) {
        let bluffing = table.profile_of(card).is_some_and(|it| it.is_trap()) && advancements(card) < BLUFF_COUNTERS;
        return if bluffing && credits >= rez_bill(server) { BLUFF_ADVANCEMENT } else { 0.0 };
    }
    let left = shortfall(card) - counters;
    if shortfall(card) <= 0 {
        0.0
    } else if left <= clicks.min(credits) {
        FINISHING - left as f32 / 2.0 + CLICKS_A_TURN as f32
    } else if credits < rez_bill(server).min(install::KEPT_FOR_REZZING) {
        0.0
    } else if shortfall(card) > CLICKS_A_TURN {
        PREPARING
    } else if credits >= left + rez_bill(server) && advancements(card) > 0 {
        SPARE_ADVANCEMENT
    } else {
        0.0
    }
}

/// Which card should get the advancement counters that an ability places.
pub fn advancement_target_worth(table: &Table, card: &CardView) -> f32 {
    match table.profile_of(card) {
        _ if is_type(card, CardType::Agenda) && shortfall(card) > 0 => FINISHING - shortfall(card) as f32,
        Some(profile) if profile.advanceable => BLUFF_ADVANCEMENT,
        _ => 0.0,
    }
}
