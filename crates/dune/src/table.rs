//! Dune as people play it at a table.

use rulebound_core::table::{Denial, Passing, Shortcut, Stage, StandingPass, Tabled};
use rulebound_core::{Game, Seat};
use serde_json::{Value, json};

use crate::frame::Frame;
use crate::state::State;
use crate::{Decision, Dune, Fact, Faction, Happening, Moment, Move, Occasion, Phase, Response, Use, Way};

const EVERYONE: &[&str] = &[
    "atreides",
    "bene-gesserit",
    "emperor",
    "fremen",
    "guild",
    "harkonnen",
    "ixians",
    "tleilaxu",
    "choam",
    "richese",
    "ecaz",
    "moritani",
];

const fn pass(name: &'static str, label: &'static str, recommended: bool) -> StandingPass {
    StandingPass { name, label, seats: EVERYONE, default: if recommended { EVERYONE } else { &[] }, for_bots: false }
}

/// Which standing pass covers a decision. It follows from public facts.
fn pass_for(state: &State, faction: Faction, decision: Decision) -> Option<&'static str> {
    let own_battle = state.opponent_of(faction).is_some();
    Some(match decision {
        Decision::Respond { .. } if state[faction].hand.is_empty() => "empty-hand",
        Decision::Respond { .. } | Decision::Interlude { .. } if own_battle => "own-battles",
        Decision::Respond { response: Response::Capture { loser }, .. } if loser == faction => "own-battles",
        Decision::Respond { .. } => "abilities",
        Decision::Interlude { moment: Moment::Storm } => "storm",
        Decision::Interlude { moment: Moment::Opening | Moment::Blow } if state.has_expansion() => "openings",
        Decision::Interlude { .. } => "pauses",
        Decision::Charity => "charity",
        Decision::Offer { occasion: Occasion::Market }
            if state.phase != Phase::Bidding && state.phase != Phase::MentatPause =>
        {
            "market"
        }
        _ => return None,
    })
}

impl Tabled for Dune {
    const PASSES: &'static [StandingPass] = &[
        pass("abilities", "Let other factions' abilities through, except in my own battles", true),
        pass("own-battles", "Pass before the plans in my own and my ally's battles", false),
        pass("empty-hand", "Let every ability through while I hold no cards", true),
        pass("storm", "Pass before the storm moves", false),
        pass("pauses", "Pass in the pauses before bidding, shipments and others' battles", true),
        pass("charity", "Claim charity whenever I can", true),
        pass("openings", "With an expansion, pass as each phase opens and after each spice blow", true),
        pass("market", "As CHOAM, sell cards only after Bidding and the Mentat Pause", true),
    ];

    fn stage(&self) -> Stage {
        let state = &self.state;
        let rule = match state.phase {
            Phase::Setup => "2",
            Phase::Storm => "3",
            Phase::SpiceBlow => "4",
            Phase::Charity => "5",
            Phase::Bidding => "6",
            Phase::Revival => "7",
            Phase::Shipment => "8",
            Phase::Battle => "9",
            Phase::Collection => "10",
            Phase::MentatPause => "11",
        };
        Stage { turn: state.turn.into(), phase: state.phase.into(), step: state.phase.into(), rule }
    }

    fn is_between_actions(&self) -> bool {
        self.state.is_at_turn_start()
    }

    fn receipt(&self) -> Option<Value> {
        let Frame::Cost(cost) = self.state.stack.last()? else { return None };
        Some(json!(cost.0))
    }

    fn standing_pass(&self, seat: Seat, is_set: &dyn Fn(&str) -> bool) -> Option<Passing<Move>> {
        let decision = self.decision(seat)?;
        let is_passed = is_set(pass_for(&self.state, self.faction(seat)?, decision)?);
        // The claim is public anyway, and either answer is given at once.
        let claims = decision == Decision::Charity && self.options(seat).contains(&Move::Accept);
        is_passed.then_some(Passing::Now(if claims { Move::Accept } else { Move::Pass }))
    }

    fn discloses(&self, fact: &Fact) -> bool {
        use Happening::*;
        match fact.happening {
            Seen { sight } => !sight.is_own_choice(),
            Dialled { .. } | StormComing { .. } | Blow { .. } | WormCard { .. } => true,
            PlanRevealed { .. } | BattleEnds { .. } | Answered { .. } | PromiseReleased { .. } => true,
            CardExposed { .. } | LotClosed { .. } | NoFieldRevealed { .. } | TerrorRevealed { .. } | Robbed { .. } => {
                true
            }
            _ => false,
        }
    }

    fn has_learned(&self, earlier: &Self, _seat: Seat) -> bool {
        self.state.chance != earlier.state.chance
    }

    fn shortcuts(&self, _seat: Seat) -> Vec<Shortcut<Move>> {
        Vec::new()
    }

    fn denials(&self, seat: Seat) -> Vec<Denial<Move>> {
        let (Some(faction), Some(decision)) = (self.faction(seat), self.decision(seat)) else { return Vec::new() };
        let recipient = self.state.shipping.active().unwrap_or(faction);
        let uses = [Use::Cancel, Use::Shipment(recipient), Use::Purchase, Use::AuctionPayment];
        let karamas = self.state.karamas(faction).flat_map(|card| uses.map(|spent_on| Move::Karama { card, spent_on }));
        let own: &[Move] = match decision {
            Decision::Ship => &[Move::Pass, Move::Begin(State::way_from_reserve(faction))],
            Decision::March => &[Move::Begin(Way::March)],
            _ => &[],
        };
        let deny = |choice| {
            let refusal = self.quote(seat, choice).err()?;
            let untimely = !own.contains(&choice) && refusal.rule != "15.7";
            Some(Denial { choice, label: self.label(seat, choice), refusal, untimely })
        };
        own.iter().copied().chain(karamas).filter_map(deny).collect()
    }

    fn unveiled(&self) -> Self {
        let mut copy = self.clone();
        copy.unveiled = true;
        copy
    }

    /// Dune has no scenario files, so this is the position as [`Game::from_position`] reads it.
    fn scenario(&self) -> String {
        format!("{:#}", self.position().unwrap_or_default())
    }
}
