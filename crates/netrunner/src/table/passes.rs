//! Standing passes. Each names a moment that both players can see, never what the player could do in it.

use rulebound_cardlang::{Side, Topics};
use rulebound_core::Game;
use rulebound_core::table::{Passing, StandingPass};

use crate::state::Board;
use crate::windows::paid::{PaidWindow, Window};
use crate::{Move, Netrunner, Question, seat_of};

const BOTH: &[&str] = &["corp", "runner"];
const CORP: &[&str] = &["corp"];
const RUNNER: &[&str] = &["runner"];

const fn pass(name: &'static str, label: &'static str, default: &'static [&'static str]) -> StandingPass {
    StandingPass { name, label, seats: BOTH, default, for_bots: false }
}

const OWN_TURN_START: StandingPass = pass("own_turn_start", "Before my turn begins", RUNNER);
const OWN_ACTION: StandingPass = pass("own_action", "Before my actions (its options are offered with them)", BOTH);
const OWN_LAST_CLICK: StandingPass = pass("own_last_click", "After my last click", &[]);
const OWN_TURN_END: StandingPass = pass("own_turn_end", "As my turn ends", BOTH);
const OPPONENT_TURN: StandingPass =
    StandingPass { for_bots: true, ..pass("opponent_turn", "Before and after my opponent's actions", BOTH) };
const OPPONENT_TURN_END: StandingPass = pass("opponent_turn_end", "As my opponent's turn ends", BOTH);
const RUN_START: StandingPass = pass("run_start", "As a run begins", BOTH);
const APPROACH_UNREZZED: StandingPass = pass("approach_unrezzed", "While unrezzed ice is approached", RUNNER);
const APPROACH_REZZED: StandingPass = pass("approach_rezzed", "While rezzed ice is approached", BOTH);
const ENCOUNTER: StandingPass = pass("encounter", "While ice is encountered", CORP);
const MOVEMENT: StandingPass = pass("movement", "While the Runner moves on", BOTH);
const SERVER_APPROACH: StandingPass = pass("server_approach", "Just before the server is approached", RUNNER);
const NO_ICE_JACK_OUT: StandingPass =
    StandingPass { seats: RUNNER, ..pass("no_ice_jack_out", "At the chance to jack out of a run with no ice", RUNNER) };
const IDLE: StandingPass = pass("idle", "Whenever it is plain to both that nothing I could do has any effect", BOTH);

pub(super) const PASSES: &[StandingPass] = &[
    OWN_TURN_START,
    OWN_ACTION,
    OWN_LAST_CLICK,
    OWN_TURN_END,
    OPPONENT_TURN,
    OPPONENT_TURN_END,
    RUN_START,
    APPROACH_UNREZZED,
    APPROACH_REZZED,
    ENCOUNTER,
    MOVEMENT,
    SERVER_APPROACH,
    NO_ICE_JACK_OUT,
    IDLE,
];

/// Whether, for all that the opponent can tell, a side could do more than rez ice that the Runner has passed.
fn has_more_than_ice(board: &Board, side: Side) -> bool {
    side == Side::Runner || !board.active.prospects.is_empty() || board.controls_any(side, Topics::ANY_WINDOW)
}

fn moment(board: &Board, side: Side, window: Window) -> StandingPass {
    let own = side == board.active_side;
    match window {
        Window::TurnOpening if own => OWN_TURN_START,
        Window::BeforeAction if own && board.players[side].clicks > 0 => OWN_ACTION,
        Window::BeforeAction if own => OWN_LAST_CLICK,
        Window::TurnClosing if own => OWN_TURN_END,
        Window::TurnOpening | Window::BeforeAction => OPPONENT_TURN,
        Window::TurnClosing => OPPONENT_TURN_END,
        Window::Initiation => RUN_START,
        Window::Approach if board.approached().is_some_and(|ice| board[ice].is_unrezzed()) => APPROACH_UNREZZED,
        Window::Approach => APPROACH_REZZED,
        Window::Encounter => ENCOUNTER,
        Window::Movement
            if board.running().is_some_and(|run| run.position.is_none()) && has_more_than_ice(board, side) =>
        {
            SERVER_APPROACH
        }
        Window::Passed | Window::Movement => MOVEMENT,
    }
}

/// Whether the opponent can tell that every option is a pass or has no effect.
fn is_plainly_idle(game: &Netrunner, side: Side) -> bool {
    let idle = |&choice: &Move| choice == Move::Pass || game.quote(seat_of(side), choice).is_ok_and(|it| it.idle);
    !game.offers.secret && game.offers.moves.iter().all(idle)
}

pub(super) fn standing(game: &Netrunner, side: Side, is_set: &dyn Fn(&str) -> bool) -> Option<Passing<Move>> {
    let board = &game.board;
    let (_, question) = board.asked.filter(|&(asked, _)| asked == side && game.offers.moves.contains(&Move::Pass))?;
    let moment = match question {
        Question::PaidWindow if is_set(IDLE.name) && is_plainly_idle(game, side) => IDLE,
        Question::PaidWindow => moment(board, side, board.top::<PaidWindow>()?.kind),
        Question::JackOut if board.running()?.approaches == 0 => NO_ICE_JACK_OUT,
        _ => return None,
    };
    let passing = if moment.name == OWN_ACTION.name { Passing::WithNext } else { Passing::Now };
    is_set(moment.name).then_some(passing(Move::Pass))
}
