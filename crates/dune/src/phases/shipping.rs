//! Whose turn it is to ship and move (8.1, 8.6, 13.7, 20.5).

use serde::{Deserialize, Serialize};

use super::Journey;
use crate::anytime::Interlude;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Cause, Decision, Faction, Factions, Happening, Moment, Move, Phase, Precedence, Response, Territories,
    Territory, Use, Way,
};

const GUILD: Faction = Faction::Guild;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Shipping {
    /// Those who have not begun their turns.
    pub left: Factions,
    /// A Karama holds the Guild to storm order.
    pub guild_held: bool,
    /// The Guild has let its place in storm order go by.
    pub guild_waiting: bool,
    pub turn: Option<Turn>,
}

/// The active player's turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Turn {
    pub faction: Faction,
    /// The shipment is made, stopped or passed up.
    pub shipped: bool,
    pub moves: u8,
    /// Who paid for the Karama rate, and with what (14.3).
    pub rate: Option<(Faction, Card)>,
    /// These three are what Karamas have cancelled.
    pub full_price: bool,
    pub no_transport: bool,
    pub short_move: bool,
    pub entered: Territories,
}

impl Shipping {
    pub fn for_all(left: Factions) -> Self {
        Self { left, ..Self::default() }
    }

    pub fn active(&self) -> Option<Faction> {
        self.turn.map(|turn| turn.faction)
    }

    /// The faction's turn if it is active, and otherwise a turn in which nothing has happened.
    #[inline]
    pub fn turn_of(&self, faction: Faction) -> Turn {
        self.turn.filter(|turn| turn.faction == faction).unwrap_or_default()
    }

    pub fn may_yet_ship(&self, faction: Faction) -> bool {
        self.left.contains(faction) || self.turn.is_some_and(|turn| turn.faction == faction && !turn.shipped)
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Turn)) {
        self.turn.iter_mut().next().map(change);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Turns {
    Next,
    AskGuild,
    /// The head of the queue acts.
    Head,
}

impl State {
    /// Who is next in storm order.
    pub fn next_shipper(&self) -> Option<Faction> {
        let Shipping { left, guild_waiting, .. } = self.shipping;
        self.first_to_act(if guild_waiting && self.guild_has_rivals() { left.without(GUILD) } else { left })
    }

    /// Whether anyone is left whom the Guild could let go ahead. Juice of Sapho outranks it at both ends (27.2).
    fn guild_has_rivals(&self) -> bool {
        !(self.shipping.left.without(GUILD) - self.given(Precedence::Last)).is_empty()
    }

    pub fn guild_may_choose_time(&self) -> bool {
        let Shipping { left, guild_held, .. } = self.shipping;
        let is_outranked =
            !(left & self.given(Precedence::First)).is_empty() || self.given(Precedence::Last).contains(GUILD);
        self.is_advanced() && left.contains(GUILD) && self.guild_has_rivals() && !guild_held && !is_outranked
    }
}

impl Procedure for Turns {
    fn asked(self, _state: &State) -> Factions {
        if self == Self::AskGuild { Factions::only(GUILD) } else { Factions::NONE }
    }

    fn decision(self, _state: &State, _faction: Faction) -> Option<Decision> {
        Some(Decision::GuildTiming)
    }

    fn offer(self, _state: &State, _faction: Faction, options: &mut Vec<Move>) {
        options.extend([Move::Pass, Move::Accept]);
    }

    fn answer(self, game: &mut Machine, _faction: Faction, choice: Move) {
        let (now, in_order) = (choice == Move::Accept, game.next_shipper() == Some(GUILD));
        // Having been let wait, the Guild needs no second window to come back in.
        if now && game.shipping.guild_waiting {
            return game.begin_activity(GUILD);
        }
        game.push(Self::Head);
        if now != in_order {
            game.declare(Response::GuildTiming { early: now });
        }
    }

    fn step(self, game: &mut Machine) {
        if self == Self::Next && game.guild_may_choose_time() {
            game.push(Self::AskGuild);
        } else if let Some(next) = game.next_shipper() {
            game.begin_activity(next);
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let seated = (state.shipping.left - state.seated).is_empty();
        require(state.phase == Phase::Shipment && seated, "8.1", "it is not the time to ship")
    }
}

/// The active player ships, and then moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Activity {
    pub faction: Faction,
}

impl Procedure for Activity {
    fn asked(self, _state: &State) -> Factions {
        Factions::only(self.faction)
    }

    fn decision(self, state: &State, faction: Faction) -> Option<Decision> {
        Some(if state.shipping.turn_of(faction).shipped { Decision::March } else { Decision::Ship })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        let turn = state.shipping.turn_of(faction);
        let possible =
            |&way: &Way| state.may_travel(faction, way).is_ok() && Journey::new(faction, way).is_possible(state);
        if turn.shipped {
            options.push(Move::Pass);
            if possible(&Way::March) {
                options.push(Move::Begin(Way::March));
            }
            if state.has_free(faction, Card::Hajr) {
                options.push(Move::Hajr);
            }
        } else {
            if state.shipment_keeps_word(faction, None) {
                options.push(Move::Pass);
            }
            options.extend(
                [Way::Ship, Way::Rally, Way::Cross, Way::Retreat].into_iter().filter(possible).map(Move::Begin),
            );
            if state.may_use_no_field(faction) && possible(&Way::NoField) {
                options.push(Move::Begin(Way::NoField));
            }
            state.offer_karama(faction, Use::Shipment(faction), options);
        }
        state.offer_any_time(faction, options);
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        if choice == Move::Pass && game.shipping.turn_of(faction).shipped {
            return game.end_activity(faction);
        }
        game.push(self);
        match choice {
            Move::Begin(way) => game.push(Journey::new(faction, way)),
            Move::Hajr => {
                game.discard(faction, Card::Hajr);
                game.shipping.change(|turn| turn.moves += 1);
            }
            _ => game.close_shipment(faction, None),
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let active = state.shipping.turn.is_some_and(|turn| {
            turn.faction == self.faction && (turn.moves <= 3 || state.has_expansion() && turn.moves <= 8)
        });
        let queued = below.last() == Some(&Turns::Next.into()) && !state.shipping.left.contains(self.faction);
        require(active && queued && state.seated.contains(self.faction), "8.1", "it is not that player's turn")
    }
}

impl Machine<'_, '_> {
    /// The frame of the turns has been taken off.
    pub fn begin_activity(&mut self, faction: Faction) {
        self.shipping.left.remove(faction);
        self.shipping.turn = Some(Turn { faction, moves: 1, ..Turn::default() });
        self.announce(Happening::TurnTaken { faction });
        self.push(Turns::Next);
        self.push(Activity { faction });
        let waiting = self.seated.without(faction);
        self.push(Interlude { moment: Moment::Shipment, waiting });
    }

    /// `shipped` is where forces came from reserve, and how many, as promises count them.
    pub(super) fn close_shipment(&mut self, faction: Faction, shipped: Option<(Territory, u8)>) {
        self.shipping.change(|turn| turn.shipped = true);
        self.settle_shipment_promises(faction, shipped);
    }

    fn end_activity(&mut self, faction: Faction) {
        let entered = self.shipping.turn_of(faction).entered;
        self.shipping.turn = None;
        self.end_flight(faction);
        let mut shared = self.held_by_ally(faction) & self[faction].occupied();
        if self[faction].ally.is_some_and(|ally| self.shipping.left.contains(ally)) {
            shared = shared & entered;
        }
        self.wipe_out(Factions::only(faction), shared.locations(), Cause::Ally);
    }
}
