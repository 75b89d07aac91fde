//! The Tleilaxu (23): Face Dancers, which they hold as others hold traitors, and their terms for revival.

use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::{offer_consent, only_if};
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Decision, Faction, Factions, Forces, Happening, Leader, Location, Mark, Move, Occasion, Response, Revival, Sight,
};

const TLEILAXU: Faction = Faction::Tleilaxu;
const DANCERS: usize = 3;
const RAISED_LIMIT: u8 = 5;
const MOST_LEADERS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TleilaxuPieces {
    pub shown: List<Leader, 3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tleilaxu {
    Replace,
    /// They are asked about every winning leader, whatever they hold.
    Unmask,
    /// The winner's forces leave once theirs have come, so that no advisor is left alone in between.
    Infiltrate {
        to: Location,
        left: u8,
    },
}

impl Procedure for Tleilaxu {
    fn asked(self, state: &State) -> Factions {
        let asks = match self {
            Self::Replace => true,
            Self::Unmask => state.winning_leader().is_some(),
            Self::Infiltrate { left, .. } => left > 0,
        };
        only_if(asks, TLEILAXU)
    }

    fn decision(self, state: &State, _faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Replace => Decision::ReplaceDancer,
            Self::Unmask => Decision::Unmask { leader: state.winning_leader()? },
            Self::Infiltrate { to, left } => Decision::Infiltrate { to, left },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        let player = &state[faction];
        match self {
            Self::Replace => options.extend(player.traitors.iter().copied().map(Move::Leader)),
            Self::Unmask => {
                offer_consent(state.winning_leader().is_some_and(|it| player.traitors.contains(&it)), options)
            }
            Self::Infiltrate { to, left } => {
                options.push(Move::Pass);
                if state.barred_to(faction).contains(to) {
                    return;
                }
                let elsewhere = (player.locations() - state.stormy() - state.battlefield()).iter();
                for (from, forces) in
                    [(None, player.reserve)].into_iter().chain(elsewhere.map(|it| (Some(it), player.at(it))))
                {
                    options.extend((1..=left.min(forces.ordinary)).map(|count| Move::Infiltrate { from, count }));
                }
            }
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self, choice) {
            (_, Move::Leader(leader)) => {
                game[faction].traitors.retain(|it| *it != leader);
                game.traitor_deck.push(leader);
                game.draw_dancers();
            }
            (Self::Unmask, Move::Accept) => game.unmask(),
            (Self::Infiltrate { to, left }, Move::Infiltrate { from, count }) => {
                let forces = Forces::new(count, 0);
                if let Some(from) = from {
                    game.withdraw(faction, [from].into_iter().collect(), forces);
                }
                game.place(faction, to, forces);
                game.push(Self::Infiltrate { to, left: left - count });
            }
            _ => self.step(game),
        }
    }

    fn step(self, game: &mut Machine) {
        if let Self::Infiltrate { .. } = self {
            let field = game.battlefield();
            game.displaced().iter().for_each(|faction| game.withdraw(faction, field, game[faction].within(field)));
        }
    }

    fn validate(self, state: &State, _below: &[Frame]) -> Verdict {
        let sound = !matches!(self, Self::Infiltrate { to, .. } if !state.battlefield().contains(to));
        require(sound && state.seated.contains(TLEILAXU), "23.2", "the Tleilaxu have no such choice")
    }
}

impl State {
    fn winning_leader(&self) -> Option<Leader> {
        let (victor, _) = self.victor_and_vanquished().filter(|it| it.0.faction != TLEILAXU)?;
        victor.plan.leader.leader().filter(|&it| it != Leader::DUKE)
    }

    /// Those whose forces a Face Dancer sends home.
    fn displaced(&self) -> Factions {
        self.victor_and_vanquished().map_or(Factions::NONE, |it| it.0.members().without(TLEILAXU))
    }

    pub(super) fn tleilaxu_responses(&self, occasion: Occasion) -> Vec<Response> {
        match occasion {
            Occasion::Fee { amount: amount @ 1..=100 } => vec![Response::RevivalIncome { amount }],
            Occasion::Dancers if !self[TLEILAXU].traitors.is_empty() => vec![Response::FaceDancerReplacement],
            _ => Vec::new(),
        }
    }

    /// The most forces that a faction can ask to revive by their leave (23.6, 23.7).
    #[inline]
    pub fn raised_limit(&self, faction: Faction) -> u8 {
        let is_barred = || self.marked(Mark::NoRaisedLimits) || self.marked(Mark::LimitKept(faction));
        match faction {
            _ if !self.seated.contains(TLEILAXU) || is_barred() => 0,
            TLEILAXU => Faction::FORCES,
            _ => RAISED_LIMIT,
        }
    }

    pub fn revives_any_leader(faction: Faction) -> bool {
        faction == TLEILAXU
    }

    /// 19.5.
    pub fn has_revivals_for_sale(&self) -> bool {
        self.seated.contains(TLEILAXU)
    }

    /// 23.6.
    #[inline]
    pub fn has_discount(&self, faction: Faction) -> bool {
        (faction == TLEILAXU || self.are_allied(faction, TLEILAXU)) && !self.marked(Mark::NoDiscount)
    }

    /// The leaders whom a faction may ask to have back early, or to buy back (23.7, 23.8).
    pub fn petitions(&self, faction: Faction) -> impl Iterator<Item = Leader> {
        let may_ask = self.seated.without(faction).contains(TLEILAXU)
            && !self[faction].this_turn.leader_revived
            && !self.marked(Mark::NoRevival(faction));
        Leader::of(faction).take(if may_ask { usize::MAX } else { 0 }).filter(move |&leader| {
            let fate = self.leaders[leader];
            let is_early = fate.master.is_some() || !self.is_due(faction, Revival::Leader(leader));
            fate.dead && is_early && !self.marked(Mark::NoEarlyRevival(leader))
        })
    }

    /// The other factions' leaders whom this one could take from the Tanks (23.8).
    pub fn gholas_for(&self, faction: Faction) -> impl Iterator<Item = Leader> {
        let living = || self.leaders.roster(faction).filter(|&it| !self.leaders[it].dead).count();
        let may_take =
            faction == TLEILAXU && self.is_advanced() && !self.marked(Mark::NoGholas) && living() < MOST_LEADERS;
        let others = if may_take { self.seated.without(faction) } else { Factions::NONE };
        others.iter().flat_map(Leader::of).filter(|&leader| {
            let fate = self.leaders[leader];
            fate.dead && !fate.face_down && fate.master.is_none()
        })
    }
}

impl Machine<'_, '_> {
    /// 23.5.
    #[inline]
    pub fn claim_revival_fee(&mut self, payer: Faction, price: u16, was_free: bool) {
        let amount = if payer == TLEILAXU { 0 } else { price } + u16::from(was_free);
        self.invoke(Occasion::Fee { amount });
    }

    /// Brings the Face Dancers, shown and unshown, up to three.
    pub(super) fn draw_dancers(&mut self) {
        let count = DANCERS.saturating_sub(self[TLEILAXU].traitors.len() + self.tleilaxu.shown.len());
        self.announce(Happening::DancersDrawn { count: count as u8 });
        for leader in self.draw_traitors(TLEILAXU, count) {
            self.show([TLEILAXU], Sight::Dancer { leader });
        }
    }

    /// From the traitor deck, shuffled.
    pub fn draw_traitors(&mut self, faction: Faction, count: usize) -> Vec<Leader> {
        let state = &mut **self;
        state.chance.other.roll().shuffle(&mut state.traitor_deck);
        let drawn: Vec<Leader> = std::iter::from_fn(|| state.traitor_deck.pop()).take(count).collect();
        state[faction].traitors.extend(drawn.iter().copied());
        state[faction].traitors.sort_unstable();
        drawn
    }

    /// 23.2.
    fn unmask(&mut self) {
        let Some(leader) = self.winning_leader() else { return };
        self[TLEILAXU].traitors.retain(|it| *it != leader);
        self.tleilaxu.shown.push(leader);
        self.announce(Happening::Unmasked { leader });
        if !self.leaders[leader].dead {
            self.kill_leader(leader);
            self.free_leaderless_captives();
        }
        let (field, displaced) = (self.battlefield(), self.displaced());
        let left = displaced.iter().map(|faction| self[faction].within(field).count()).sum();
        if let Some(to) = displaced.iter().find_map(|faction| (self[faction].locations() & field).first()) {
            self.push(Tleilaxu::Infiltrate { to, left });
        }
        if self[TLEILAXU].traitors.is_empty() {
            let shown = std::mem::take(&mut self.tleilaxu.shown);
            self.traitor_deck.extend(shown);
            self.draw_dancers();
        }
    }
}
