//! The cheapest ways to break all of the encountered ice, found by playing the Runner's own options on copies.
//!
//! A line is dropped as soon as it would show anything or need the Corp, so the result follows from the Runner's view.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use rulebound_cardlang::{EventKind, Side, Stat};
use rulebound_core::table::{Shortcut, Tabled};
use rulebound_core::{Game, Seat};

use crate::state::{Slot, var};
use crate::view::counted;
use crate::windows::paid::{PaidWindow, Window};
use crate::{Fact, Move, Netrunner, Question, Quote, seat_of};

/// The most positions that are looked at. The cheapest come first.
const SEARCH_LIMIT: usize = 1_500;
const MOST_OFFERED: usize = 3;

/// Lower is better, in this order: anything else is dearer than credits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Price {
    /// Counters, cards and other costs.
    others: usize,
    clicks: i32,
    credits: i32,
}

impl Price {
    fn is_within(self, other: Self) -> bool {
        self.others <= other.others && self.clicks <= other.clicks && self.credits <= other.credits
    }
}

#[derive(Clone)]
struct Line {
    game: Netrunner,
    moves: Vec<Move>,
    price: Price,
}

struct Search {
    seat: Seat,
    ice: Slot,
}

pub(super) fn cheapest(game: &Netrunner, seat: Seat) -> Vec<Shortcut<Move>> {
    let Some(ice) = game.board.encountered().filter(|_| seat == seat_of(Side::Runner)) else { return Vec::new() };
    let search = Search { seat, ice };
    if !search.is_in_window(game) || search.unbroken(game) == 0 {
        return Vec::new();
    }
    search.run(game).iter().map(|line| search.describe(game, line)).collect()
}

impl Search {
    fn is_in_window(&self, game: &Netrunner) -> bool {
        game.board.asked == Some((Side::Runner, Question::PaidWindow))
            && game.board.top::<PaidWindow>().is_some_and(|window| window.kind == Window::Encounter)
    }

    fn unbroken(&self, game: &Netrunner) -> usize {
        game.board.subroutines(self.ice).into_iter().filter(|&it| !game.board.has_status(it, var::BROKEN)).count()
    }

    /// Each line that no other beats in every kind of cost.
    fn run(&self, game: &Netrunner) -> Vec<Line> {
        let mut lines = vec![Line { game: game.clone(), moves: Vec::new(), price: Price::default() }];
        let mut queue = BinaryHeap::from([Reverse((Price::default(), 0, 0, false))]);
        let (mut seen, mut found) = (HashSet::new(), Vec::<Line>::new());
        while let Some(Reverse((price, _, index, done))) = queue.pop().filter(|_| found.len() < MOST_OFFERED) {
            if found.iter().any(|line| line.price.is_within(price)) {
                continue;
            } else if done {
                found.push(lines[index].clone());
                continue;
            }
            for choice in self.worth_trying(&lines[index].game) {
                let next = self.extend(&lines[index], choice).filter(|_| lines.len() < SEARCH_LIMIT);
                let Some((line, done)) = next else { continue };
                // The same uses in another order come to the same.
                let mut uses = line.moves.clone();
                uses.sort_unstable();
                if seen.insert((uses, choice_under_way(&line))) {
                    queue.push(Reverse((line.price, line.moves.len(), lines.len(), done)));
                    lines.push(line);
                }
            }
        }
        found
    }

    fn worth_trying(&self, game: &Netrunner) -> Vec<Move> {
        let options = game.options(self.seat).iter().copied();
        match game.board.asked.map(|(_, question)| question) {
            Some(Question::PaidWindow) if self.is_in_window(game) => {
                options.filter(|choice| matches!(choice, Move::Use { .. })).collect()
            }
            Some(Question::Break) => options.filter(|&choice| choice != Move::Pass).take(1).collect(),
            Some(Question::X) => options.collect(),
            // The most restricted source is listed first, and is the one to use up.
            Some(Question::CreditSource) => {
                let purse = |choice: &Move| if let Move::PayFrom { purse, .. } = choice { Some(*purse) } else { None };
                let first = options.clone().find_map(|choice| purse(&choice));
                options.rev().find(|choice| purse(choice) == first).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The line after one more move, and whether that breaks the last subroutine.
    fn extend(&self, line: &Line, choice: Move) -> Option<(Line, bool)> {
        let (mut game, mut price) = (line.game.clone(), line.price);
        price.others += game.quote(self.seat, choice).ok()?.other.len();
        let (mut done, mut disclosed) = (false, false);
        let mut observer = |game: &Netrunner, fact: &Fact| match fact {
            _ if done => {}
            Fact::Event(event) if event.actor == Some(Side::Runner) && event.kind == EventKind::SpendCredits => {
                price.credits += i32::from(event.amount);
            }
            Fact::Event(event) if matches!(event.kind, EventKind::SpendClicks | EventKind::LoseClicks) => {
                price.clicks += i32::from(event.amount);
            }
            _ => {
                disclosed |= game.discloses(fact) || game.has_learned(&line.game, self.seat);
                done = game.board.encountered() == Some(self.ice) && self.unbroken(game) == 0;
            }
        };
        game.apply(self.seat, choice, Some(&mut observer)).ok()?;
        let fruitful = done || !self.is_in_window(&game) || self.has_gained(&line.game, &game, choice);
        let moves = line.moves.iter().copied().chain([choice]).collect();
        (fruitful && !disclosed).then_some((Line { game, moves, price }, done))
    }

    /// Whether a use broke something, or brought a program that was too weak nearer to the ice's strength.
    fn has_gained(&self, before: &Netrunner, after: &Netrunner, choice: Move) -> bool {
        let shortfall = |game: &Netrunner| -> i32 {
            let board = &game.board;
            let programs =
                board.in_play(|card| card.owner == Side::Runner).filter(|&it| board.def(it).strength.is_some());
            programs.map(|it| (board.stat(self.ice, Stat::Strength) - board.stat(it, Stat::Strength)).max(0)).sum()
        };
        !matches!(choice, Move::Use { .. })
            || self.unbroken(after) < self.unbroken(before)
            || shortfall(after) < shortfall(before)
    }

    fn describe(&self, start: &Netrunner, line: &Line) -> Shortcut<Move> {
        let (mut game, mut steps, mut titles, mut others) = (start.clone(), Vec::new(), Vec::new(), Vec::new());
        for &choice in &line.moves {
            steps.push(game.label(self.seat, choice));
            if let (Move::Use { .. }, Ok(Quote { card: Some(card), other, .. })) =
                (choice, game.quote(self.seat, choice))
            {
                let itself = format!("this {}", card.card_type.word());
                others.extend(other.iter().map(|cost| cost.to_lowercase().replace(&itself, &card.title)));
                titles.extend(Some(card.title.clone()).filter(|title| !titles.contains(title)));
            }
            _ = game.apply(self.seat, choice, None);
        }
        let Price { credits, clicks, .. } = line.price;
        let mut price: Vec<String> = Vec::new();
        price.extend((credits > 0 || line.price == Price::default()).then(|| counted(credits, "credit")));
        price.extend((clicks > 0).then(|| counted(clicks, "click")));
        others.sort_unstable();
        price.extend(others.chunk_by(|a, b| a == b).map(|same| match same.len() {
            1 => same[0].clone(),
            times => format!("{times} × {}", same[0]),
        }));
        let ice = &start.board.def(self.ice).title;
        let label = format!("Break all of {ice} with {} ({})", listed(&titles), price.join(", "));
        Shortcut { label, steps, moves: line.moves.clone() }
    }
}

/// "A", "A and B", "A, B and C".
fn listed(titles: &[String]) -> String {
    match titles {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => titles.concat(),
    }
}

/// The use whose choices are still being made, if any.
fn choice_under_way(line: &Line) -> Option<Move> {
    let asking = line.game.board.asked.is_some_and(|(_, question)| question != Question::PaidWindow);
    line.moves.iter().copied().rfind(|choice| asking && matches!(choice, Move::Use { .. }))
}
