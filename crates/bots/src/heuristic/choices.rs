//! The questions that cards put to either side.

use rulebound_cardlang::{
    AbilityId, AbilityKind, CardType, Counter, Destination, Op, Side, Statement, Timing, Verb, Zone,
};
use rulebound_core::Dice;
use rulebound_netrunner::view::{CardView, Prompt};
use rulebound_netrunner::{CardRef, Move, Question};

use super::estimate::Scene;
use super::forecast::Forecast;
use super::table::{Table, is_type, printed_cost};
use super::worth::{CLICK, POINT};
use super::{corp, runner};

/// A paid ability must gain this much, so that free ones with no real effect are left alone.
const WORTHWHILE: f32 = 0.75;
/// The Corp gives a card in HQ to sabotage only if it is worth less than this.
const SABOTAGE_LIMIT: f32 = 3.0;
/// What paying an additional cost is taken to buy, beyond the card's printed cost.
const ADDITIONAL_COST_LIMIT: f32 = 5.0;

pub fn yes_if(yes: bool) -> Move {
    if yes { Move::Yes } else { Move::No }
}

pub fn answer<'a>(table: &Table<'a>, prompt: &'a Prompt<'a>, dice: &mut Dice) -> Option<Move> {
    let options = table.options();
    let scene = || scene_in_run(table, prompt.source.as_ref());
    match prompt.question {
        Question::Discard | Question::Memory | Question::CostCards => give_up(table, f32::MIN),
        Question::TrashLike | Question::PartPayment => give_up(table, 0.0),
        Question::Sabotage => give_up(table, -SABOTAGE_LIMIT),
        Question::Reaction | Question::Interrupt => table.best_option(|option| match option {
            Move::Trigger { ability, .. } => Some(trigger_worth(table, ability)),
            Move::Use { .. } => ability_gain(table, option),
            _ => Some(-f32::EPSILON),
        }),
        Question::May | Question::NestedCost | Question::Mode => choose_branch(table, prompt.op?, &scene()),
        Question::Target => table.best_option(|option| match option {
            Move::Card(card) => Some(target_worth(table, &prompt.effect?.verb, table.card(card)?)),
            _ => Some(0.0),
        }),
        Question::Search => table.best_option(|option| match option {
            Move::Card(_) => table.face_of(option).map(|card| table.holding_worth(card)),
            _ => Some(0.0),
        }),
        // The Corp buries its agendas, and the Runner brings them to the top.
        Question::ArrangeDeck => table.best_option(|option| {
            let card = table.face_of(option)?;
            let buried = table.side == Side::Corp && card.card_type == CardType::Agenda;
            Some(if buried { 0.0 } else { table.holding_worth(card) })
        }),
        Question::ArrangeIce => table.best_option(|it| Some(table.profile(table.face_of(it)?).ends_run.into())),
        // A program goes on the strongest ice, or else in the rig.
        Question::InstallSite => table.best_option(|option| match option {
            Move::Card(host) => table.card(host).map(|host| table.card_worth(host)),
            _ => Some(0.0),
        }),
        // The Corp takes the best card for damage, and the Runner gives the worst.
        Question::Choice if matches!(options, [Move::Card(_), ..]) => table.best_option(|option| {
            let worth = table.holding_worth(table.face_of(option)?);
            Some(if table.side == Side::Corp { worth } else { -worth })
        }),
        Question::Candidate if table.side == Side::Corp => {
            table.best_option(|option| Some(f32::from(table.face_of(option)?.card_type != CardType::Agenda)))
        }
        Question::Choice => table.best_option(|option| name_worth(table, option, &scene())),
        Question::TraceBid => trace_bid(table, prompt, &scene()),
        Question::PsiBid => dice.pick(options).copied(),
        Question::AdditionalCost => Some(yes_if(accepts_additional_cost(table, prompt.subject.as_ref()))),
        Question::X => subroutines_to_break(table).or(options.last().copied()),
        Question::SplitDiscount => options.last().copied(),
        Question::Admit => Some(Move::Yes),
        _ => options.first().copied(),
    }
}

/// In an encounter, the Runner's X is taken to be a number of subroutines.
fn subroutines_to_break(table: &Table) -> Option<Move> {
    let ice = table.view.encounter.as_ref().filter(|_| table.side == Side::Runner)?;
    let unbroken = ice.subroutines.iter().filter(|subroutine| !subroutine.broken).count();
    table.options().iter().copied().find(|option| matches!(*option, Move::Number(x) if x as usize >= unbroken))
}

/// The present circumstances, with what is at stake if there is a run.
fn scene_in_run<'a>(table: &Table<'a>, source: Option<&'a CardView<'a>>) -> Scene<'a> {
    let stake = table.view.run.zip(table.attacked()).map_or(0.0, |(run, server)| match table.side {
        Side::Runner => table.run_worth(server, run.ice_ahead, runner::means_in_run(table), 0.0),
        Side::Corp => table.breach_worth(server, table.means(), 0),
    });
    Scene { stake: stake.max(0.0), ..table.scene(source) }
}

/// What using a paid ability outside an action gains, beyond the least that makes it worthwhile.
pub fn ability_gain(table: &Table, option: Move) -> Option<f32> {
    let Move::Use { card, ability, .. } = option else { return None };
    if table.is_idle(option) {
        return None;
    }
    let scene = scene_in_run(table, table.card(card));
    let forecast = table.forecast_ability(ability, &scene);
    let interrupts = matches!(table.view.library[ability].kind, AbilityKind::Paid { timing: Timing::Interrupt(_), .. });
    Some(table.worth(&forecast, table.side, &scene) - if interrupts { 0.0 } else { WORTHWHILE })
}

/// An action's forecast without the click that every action costs.
pub fn action_forecast<'a>(table: &Table<'a>, option: Move) -> Option<(Forecast<'a>, Scene<'a>)> {
    let card = table.card(option.card()?)?;
    let (mut scene, own) = (Scene { controller: table.side, ..table.scene(Some(card)) }, table.side as usize);
    scene.means.clicks -= i32::from(table.side == Side::Runner);
    let forecast = match option {
        Move::Use { ability, .. } => {
            let mut forecast = table.forecast_ability(ability, &scene);
            forecast.clicks[own] += 1.0;
            forecast
        }
        _ => {
            let mut forecast = table.forecast_play(&scene);
            forecast.credits[own] -= table.price(option) as f32;
            forecast
        }
    };
    Some((forecast, scene))
}

/// Gives up the least valuable card, or passes if that is allowed and scores better than `passing`.
fn give_up(table: &Table, passing: f32) -> Option<Move> {
    table.best_option(|option| match option {
        Move::Card(card) => table.card(card).map(|card| -table.card_worth(card)),
        _ => Some(passing),
    })
}

fn trigger_worth(table: &Table, id: AbilityId) -> f32 {
    let ability = &table.view.library[id];
    if !ability.optional {
        return 0.0;
    }
    let source = table.installed().find(|card| card.face.is_some_and(|face| face.index == ability.card));
    let scene = Scene { controller: table.side, ..scene_in_run(table, source) };
    let worth = |forecast: Forecast| table.worth(&forecast, table.side, &scene);
    match ability.body.as_slice() {
        [Statement::May { then, .. }] => worth(table.forecast(then, &scene)),
        [Statement::Pay { ways, paid, .. }] => {
            let paying = |cost| worth(table.forecast(paid, &scene).and(&table.forecast_cost(cost, table.side, &scene)));
            ways.iter().map(paying).fold(f32::MIN, f32::max) - WORTHWHILE
        }
        _ => 0.0,
    }
}

fn choose_branch<'a>(table: &Table<'a>, op: &'a Op, scene: &Scene<'a>) -> Option<Move> {
    let worth = |forecast: Forecast| table.worth(&forecast, table.side, scene);
    match op {
        Op::May { then, .. } => {
            let forecast = table.forecast(then, scene);
            Some(yes_if(match forecast.run {
                _ if forecast.escape => !runner::goes_on(table),
                Some(_) => runner::best_run(table, &forecast, table.means(), &[]).is_some_and(|(_, it)| it > 0.0),
                None => worth(forecast) >= 0.0,
            }))
        }
        Op::Pay { ways, .. } => {
            let body = &table.view.library[table.view.prompt.as_ref()?.ability?.id].body;
            let is_this = |it: &Statement| matches!(it, Statement::Pay { ways: other, .. } if other == ways);
            let Statement::Pay { paid, unpaid, .. } = find_statement(body, &is_this)? else { return None };
            table.best_option(|option| match option {
                Move::Pay(way) => {
                    let cost = table.forecast_cost(ways.get(usize::from(way))?, table.side, scene);
                    Some(worth(cost.and(&table.forecast(paid, scene))))
                }
                _ => Some(worth(table.forecast(unpaid, scene))),
            })
        }
        Op::Modes { modes, .. } => table.best_option(|option| match option {
            Move::Mode(mode) => Some(worth(table.forecast(&modes.get(usize::from(mode))?.1, scene))),
            _ => Some(0.0),
        }),
        _ => None,
    }
}

/// The instruction table keeps only the addresses of some branches, so their effects are looked up in the tree.
fn find_statement<'a>(block: &'a [Statement], wanted: &dyn Fn(&Statement) -> bool) -> Option<&'a Statement> {
    block.iter().find_map(|statement| match statement {
        _ if wanted(statement) => Some(statement),
        Statement::If { then: first, otherwise: second, .. }
        | Statement::May { then: first, otherwise: second, .. }
        | Statement::Pay { paid: first, unpaid: second, .. }
        | Statement::Trace { success: first, failure: second, .. }
        | Statement::Psi { differ: first, matched: second, .. } => {
            find_statement(first, wanted).or_else(|| find_statement(second, wanted))
        }
        Statement::Modes { modes, .. } => modes.iter().find_map(|mode| find_statement(mode, wanted)),
        Statement::Repeat { body, .. } => find_statement(body, wanted),
        Statement::Instruction(_) | Statement::Let { .. } | Statement::Again => None,
    })
}

/// How much this seat wants `verb` done to a card. Below 0, it would rather stop choosing.
fn target_worth(table: &Table, verb: &Verb, card: &CardView) -> f32 {
    let (worth, own) = (table.card_worth(card), card.face.is_some_and(|face| face.side() == table.side));
    let (helping, harming) = if own { (worth, -worth) } else { (-worth, worth) };
    let discarded = matches!(card.reference, CardRef::Pile { zone: Zone::Archives | Zone::Heap, .. });
    let agenda = is_type(card, CardType::Agenda);
    match verb {
        Verb::Place { counter: Counter::Advancement, .. } | Verb::Advance(_) => {
            corp::advancement_target_worth(table, card)
        }
        Verb::Add(_, Destination::Hand) if discarded || !matches!(card.reference, CardRef::Table(_)) => helping,
        Verb::Add(_, Destination::Scored(side)) => {
            if *side == table.side {
                worth
            } else {
                -worth
            }
        }
        // Agendas are safer in R&D than in HQ.
        Verb::Add(_, Destination::DeckShuffled | Destination::DeckBottom) if own && (discarded || agenda) => worth,
        Verb::Add(..) | Verb::Trash(_) | Verb::Forfeit(_) | Verb::Derez(_) | Verb::Remove { .. } => harming,
        Verb::Install(_) if agenda => -POINT,
        Verb::Install(install) if install.facedown => harming,
        Verb::Install(_) if table.side == Side::Runner => {
            card.face.map_or(0.0, |face| runner::install_worth(table, &face, face.printed_cost()))
        }
        Verb::Rez(..) if card.faceup => 0.0,
        Verb::Rez(..) | Verb::Encounter(_) => CLICK + printed_cost(card) as f32,
        Verb::Swap(..) if discarded => helping,
        Verb::Swap(..) => harming,
        _ => worth,
    }
}

fn name_worth<'a>(table: &Table<'a>, option: Move, scene: &Scene<'a>) -> Option<f32> {
    match option {
        Move::Server(server) => {
            let server = table.view.server(server)?;
            Some(table.breach_worth(server, table.means(), 0) * server.ice.len().min(1) as f32)
        }
        Move::Subroutine(index) => {
            let subroutine = table.view.encounter.as_ref()?.subroutines.get(usize::from(index))?;
            let scene = Scene { controller: Side::Corp, ..*scene };
            Some(table.worth(&table.forecast_ability(subroutine.text.id, &scene), table.side, &scene))
        }
        // A card that has been seen is likelier to come again than one picked from the whole pool.
        Move::Name(name) => {
            let seen = table.view.player(table.side.other()).discard.known.iter().filter_map(|card| card.face);
            let economy = table.view.library[name].card_type.is_played();
            Some(seen.filter(|face| face.index == name).count().min(1) as f32 + f32::from(economy) / 2.0)
        }
        _ => None,
    }
}

/// Bids just enough to settle the trace, if the result is worth that.
fn trace_bid<'a>(table: &Table<'a>, prompt: &'a Prompt<'a>, scene: &Scene<'a>) -> Option<Move> {
    let (view, trace) = (table.view, table.view.trace?);
    let body = &view.library[prompt.ability?.id].body;
    let found = find_statement(body, &|statement| matches!(statement, Statement::Trace { .. }));
    let Statement::Trace { success, failure, .. } = found? else { return None };
    let worth = |block| table.worth(&table.forecast(block, scene), Side::Corp, scene);
    let needed = match table.side {
        Side::Corp => view.link + view.runner.credits + 1 - trace.base,
        Side::Runner => trace.base + trace.corp_bid.unwrap_or(0) - view.link,
    };
    let worthwhile = needed as f32 * table.credit_worth(table.side) <= worth(success) - worth(failure);
    Some(Move::Number(if worthwhile { needed.max(0) } else { 0 }))
}

fn accepts_additional_cost<'a>(table: &Table<'a>, subject: Option<&'a CardView<'a>>) -> bool {
    subject.is_none_or(|card| {
        let scene = table.scene(Some(card));
        let limit = if is_type(card, CardType::Agenda) { table.card_worth(card) } else { ADDITIONAL_COST_LIMIT };
        table.worth(&table.additional_cost(&scene), table.side, &scene) + limit + printed_cost(card) as f32 >= 0.0
    })
}
