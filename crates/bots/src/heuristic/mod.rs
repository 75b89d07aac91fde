//! A Netrunner player that prices each option in credits and takes the best. It names no card.

mod access;
mod choices;
mod corp;
pub(crate) mod estimate;
mod forecast;
mod ice;
pub(crate) mod profile;
mod runner;
pub(crate) mod table;
mod worth;

use rulebound_cardlang::Side;
use rulebound_core::{Dice, Seated};
use rulebound_netrunner::{Move, Netrunner, Question};

use self::profile::Profiles;
use self::table::Table;
use crate::{Bot, BotKind};

/// After this many decisions without an action the bot declines all that it can, so that no card makes it loop.
const PATIENCE: u32 = 300;
const BOLD_CAUTION: f32 = 0.05;

/// Plays either side with any deck, like a competent beginner.
pub struct HeuristicBot {
    dice: Dice,
    profiles: Profiles,
    pub(crate) memory: Memory,
    /// What it made of the options of its last decision, in credits. Empty if a rule decided, and an option that it
    /// would never take is left out.
    pub(crate) scores: Vec<(Move, f32)>,
}

/// What the bot carries from one decision to the next.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    plan: corp::Plan,
    runs: runner::RunLog,
    decisions_since_action: u32,
    /// The Runner makes light of traps, as many people do.
    pub is_bold: bool,
}

impl Memory {
    /// Another move was made than the one that the bot chose.
    pub fn overrule(&mut self, chosen: Move, made: Move) {
        if chosen != made {
            self.plan.forget_site();
            self.runs.overrule(chosen, made);
        }
    }
}

impl HeuristicBot {
    /// It remembers what it sees, so each game needs a new one.
    pub fn new(dice: Dice) -> Self {
        Self { dice, profiles: Profiles::default(), memory: Memory::default(), scores: Vec::new() }
    }

    /// Takes up another game with the same cards.
    pub(crate) fn restart(&mut self, dice: Dice, memory: Memory) {
        (self.dice, self.memory) = (dice, memory);
    }

    /// The bot named `heuristic`.
    pub const fn kind() -> BotKind<Netrunner> {
        BotKind { name: "heuristic", make: |dice| Box::new(Self::new(dice)) }
    }

    /// The answer, if the options alone decide it. A view costs more than most decisions do.
    pub(crate) fn obvious(&self, seat: &Seated<Netrunner>) -> Option<Move> {
        let options = seat.options();
        let pointless = |&option: &Move| match option {
            Move::Use { .. } => seat.quote(option).is_ok_and(|quote| quote.idle),
            Move::Rez(_) => {
                let card = seat.quote(option).ok().and_then(|quote| quote.card);
                card.and_then(|card| self.profiles.cached(&card)).is_some_and(|profile| profile.stays_hidden())
            }
            _ => false,
        };
        let declining = |option: &&Move| matches!(option, Move::Pass | Move::No | Move::JackOut);
        match *options {
            [.., last] if self.memory.decisions_since_action > PATIENCE => {
                Some(*options.iter().rfind(declining).unwrap_or(&last))
            }
            [first @ (Move::AccessNext | Move::Access(_)), ..] => Some(first),
            // The most restricted source is listed first, and is the one to use up.
            [Move::PayFrom { purse: first, .. }, ..] => {
                options.iter().copied().rfind(|it| matches!(it, Move::PayFrom { purse, .. } if *purse == first))
            }
            [Move::Pass, ref rest @ ..] if rest.iter().all(pointless) => Some(Move::Pass),
            _ => None,
        }
    }

    fn consider(&mut self, seat: &Seated<Netrunner>) -> Option<Move> {
        let view = seat.view();
        let (side, prompt) = (view.seat?, view.prompt.as_ref()?);
        self.profiles.make_room(view.library);
        let mut table = Table::new(seat, &view, &self.profiles, side);
        table.caution = if self.memory.is_bold { BOLD_CAUTION } else { 1.0 };
        table.scores.replace(std::mem::take(&mut self.scores));
        let choice = match (prompt.question, side) {
            (Question::Action, Side::Corp) => corp::act(&table, &mut self.memory.plan, &mut self.dice),
            (Question::Action, Side::Runner) => runner::act(&table, &mut self.memory.runs),
            (Question::PaidWindow, Side::Corp) => corp::use_window(&table),
            (Question::PaidWindow, Side::Runner) => runner::use_window(&table, &mut self.memory.runs),
            (Question::Mulligan, Side::Corp) => Some(choices::yes_if(corp::wants_new_hand(&table))),
            (Question::Mulligan, Side::Runner) => Some(choices::yes_if(runner::wants_new_hand(&table))),
            (Question::InstallSite, Side::Corp) => {
                corp::choose_site(&table, prompt.subject.as_ref()?, &mut self.memory.plan)
            }
            (Question::RunServer, _) => runner::choose_server(&table, prompt, &mut self.memory.runs),
            (Question::JackOut, _) => Some(if runner::goes_on(&table) { Move::Pass } else { Move::JackOut }),
            (Question::Break, _) => runner::choose_subroutine(&table),
            (Question::MidAccess, _) => runner::handle_access(&table),
            _ => choices::answer(&table, prompt, &mut self.dice),
        };
        self.scores = table.scores.take();
        choice
    }
}

impl Bot<Netrunner> for HeuristicBot {
    fn choose(&mut self, seat: &Seated<Netrunner>) -> Move {
        let options = seat.options();
        let acting = options.contains(&Move::Credit);
        self.memory.decisions_since_action = if acting { 0 } else { self.memory.decisions_since_action + 1 };
        self.scores.clear();
        let choice = self.obvious(seat).or_else(|| self.consider(seat));
        choice.filter(|choice| options.contains(choice)).unwrap_or(options[0])
    }
}

/// The item with the highest score; the first, in a tie.
pub(crate) fn best<T>(scored: impl IntoIterator<Item = (T, f32)>) -> Option<(T, f32)> {
    scored.into_iter().reduce(|leader, next| if next.1 > leader.1 { next } else { leader })
}
