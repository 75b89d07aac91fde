//! One battle, from its abilities to the traitor calls (9.3, 9.7, 21.4).

use serde::{Deserialize, Serialize};

use super::Side;
use crate::anytime::Interlude;
use crate::expansion::Point;
use crate::frame::{Frame, Procedure, Verdict, require};
use crate::machine::Machine;
use crate::state::State;
use crate::{
    Card, Class, Commander, Decision, Element, Faction, Factions, Happening, Leader, Moment, Move, Order, Part,
    Response, Sight,
};

/// The abilities that come before the Voice, in order.
const ABILITIES: [Response; 5] = [
    Response::Kwisatz,
    Response::EliteStrength { owner: Faction::Emperor },
    Response::EliteStrength { owner: Faction::Fremen },
    Response::FremenSupport,
    Response::EliteStrength { owner: Faction::Ixians },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fight {
    /// The next of the abilities to consider.
    Ability(u8),
    Voice,
    Prescience,
    Tell(Element),
    Interlude,
    Plans,
    Calls,
}

impl State {
    /// Whether one of the abilities that come before the Voice bears on this battle.
    pub fn ability_applies(&self, ability: Response) -> bool {
        let owner = ability.owner();
        let side = if ability == Response::Kwisatz { self.battle.side(owner) } else { self.battle.fielding(owner) };
        let Some(side) = side.filter(|_| self.is_advanced() || owner.sheet().elites.in_basic) else { return false };
        match ability {
            Response::Kwisatz => self.kwisatz.can_fight_in(self.battle.location.territory()),
            // 18.4.
            Response::EliteStrength { .. } => {
                let is_matched = owner == Faction::Emperor && self.battle.fielding(Faction::Fremen).is_some();
                self.might(side).forces.elite > 0 && !is_matched
            }
            _ => true,
        }
    }

    /// The leader whom a combatant or its ally could call a traitor, if they had the card (9.7, 16.4, 23.1).
    pub fn suspect(&self, caller: Faction) -> Option<Leader> {
        self.opponent_of(caller).filter(|side| !side.plan.kwisatz && caller.sheet().traitors > 0)?.plan.leader.leader()
    }

    /// 16.3, 26.6.
    pub fn foreseeable(&self) -> impl Iterator<Item = Element> + use<> {
        let is_masked = self.opponent_of(Faction::Atreides).is_some_and(|side| self.fights_masked(side.faction));
        Element::FORESEEABLE.into_iter().filter(move |&element| !is_masked || element != Element::Dial)
    }

    pub fn harkonnen_stand_by(&self) -> bool {
        self.battle.side(Faction::Harkonnen).is_none() && self.opponent_of(Faction::Harkonnen).is_some()
    }

    /// The side after it has chosen its next part, or the one that Prescience asked for.
    pub fn with_part(&self, mut side: Side, part: Part, told: Option<Element>) -> Side {
        side.plan.set(part);
        side.told = told.or(side.told);
        // Which parts are asked for follows from public facts, so the number of moves tells nothing.
        let needs_spice = self.might(&side).needs_spice;
        let is_asked = |element: &Element| match element {
            Element::Kwisatz => side.kwisatz,
            Element::Support => needs_spice,
            _ => side.told != Some(*element),
        };
        let done = side.next.filter(|_| told.is_none());
        Side { next: Element::ALL.into_iter().filter(|&it| Some(it) > done).find(is_asked), ..side }
    }

    /// Whether a side's chosen parts are ones that it could have chosen.
    pub fn plan_is_sound(&self, side: &Side) -> bool {
        let (plan, player) = (side.plan, &self[side.faction]);
        let held =
            |card| player.hand.iter().filter(|&&it| it == card).count() >= self.battle.committed(side.faction, card);
        let slots =
            plan.weapon.is_none_or(|it| it.fits_weapon_slot()) && plan.defense.is_none_or(|it| it.fits_defense_slot());
        let commands = plan
            .leader
            .leader()
            .is_none_or(|leader| !self.leaders[leader].dead && self.leaders.holder(leader) == Some(side.faction));
        let dialled =
            side.next.is_some() || self.might(side).selections(plan).next().is_some() && plan.has_sound_slots();
        let reinforced = !plan.holds(Card::Reinforcements) || self.can_reinforce(side.faction, player.reserve);
        let paid = u16::from(plan.support) <= player.spice + self.aid(side);
        plan.cards().all(held) && slots && commands && dialled && reinforced && paid && (side.kwisatz || !plan.kwisatz)
    }
}

impl Fight {
    /// The ability whose window may be above this frame.
    pub fn last_ability(self) -> Option<Response> {
        let Self::Ability(next) = self else { return None };
        ABILITIES.get(usize::from(next.checked_sub(1)?)).copied()
    }

    fn planners(state: &State) -> Factions {
        let unsealed = || state.battle.sides.iter().filter(|side| side.next.is_some());
        let spied_first = unsealed().any(|side| side.spied);
        unsealed().filter(|side| side.spied || !spied_first).map(|side| side.faction).collect()
    }

    /// Each is asked whatever they hold.
    fn callers(state: &State) -> Factions {
        let battle = &state.battle;
        let combatants = battle.sides.iter().filter(|side| side.call.is_none()).map(|side| side.faction);
        let ally = (battle.ally_call.is_none() && state.harkonnen_stand_by()).then_some(Faction::Harkonnen);
        combatants.chain(ally).filter(|&caller| state.suspect(caller).is_some()).collect()
    }

    fn element(self, side: &Side) -> Option<Element> {
        if let Self::Tell(element) = self { Some(element) } else { side.next }
    }

    fn fix(self, game: &mut Machine, faction: Faction, part: Part) {
        let Some(place) = game.battle.place_of(faction) else { return };
        let told = if let Self::Tell(element) = self { Some(element) } else { None };
        let side = game.with_part(game.battle.sides[place], part, told);
        if part == Part::Leader(Commander::Nobody) {
            game.announce(Happening::Leaderless { faction });
        }
        if let Some(element) = told {
            game.announce(Happening::Told { faction, element });
            game.show(game.side_of(Faction::Atreides).iter().chain([faction]), Sight::Part { faction, part });
        }
        game.battle.sides[place] = side;
        if side.next.is_none() && side.spied {
            game.show([Faction::Atreides], Sight::Plan { faction, plan: side.plan });
        }
    }
}

impl Procedure for Fight {
    fn asked(self, state: &State) -> Factions {
        let if_involved = |faction| state.opponent_of(faction).map(|_| faction);
        match self {
            Self::Voice => if_involved(Faction::BeneGesserit).into_iter().collect(),
            Self::Prescience => if_involved(Faction::Atreides).into_iter().collect(),
            Self::Tell(_) => state.opponent_of(Faction::Atreides).map(|side| side.faction).into_iter().collect(),
            Self::Plans => Self::planners(state),
            Self::Calls => Self::callers(state),
            Self::Ability(_) | Self::Interlude => Factions::NONE,
        }
    }

    fn decision(self, state: &State, faction: Faction) -> Option<Decision> {
        Some(match self {
            Self::Voice => Decision::Voice { target: state.opponent_of(faction)?.faction },
            Self::Prescience => Decision::Prescience { target: state.opponent_of(faction)?.faction },
            Self::Tell(element) => Decision::Tell { element },
            Self::Plans => Decision::Plan { element: state.battle.side(faction)?.next? },
            _ => Decision::CallTraitor { leader: state.suspect(faction)? },
        })
    }

    fn offer(self, state: &State, faction: Faction, options: &mut Vec<Move>) {
        if let Self::Tell(_) | Self::Plans = self {
            let Some(side) = state.battle.side(faction) else { return };
            let Some(element) = self.element(side) else { return };
            state.planner(side, &state.means(faction)).offer(element, options);
            if !side.has_fixed(Element::Leader) {
                state.offer_ghola(faction, options);
                state.offer_truthtrance(faction, options);
            }
            return;
        }
        options.push(Move::Pass);
        match self {
            Self::Voice => {
                options.extend(
                    Class::voiced_for(state.seated)
                        .flat_map(|class| [true, false].map(|play| Move::Voice(Order { play, class }))),
                );
            }
            Self::Prescience => options.extend(state.foreseeable().map(Move::Foresee)),
            _ if state.suspect(faction).is_some_and(|it| state[faction].traitors.contains(&it)) => {
                options.push(Move::Accept)
            }
            _ => {}
        }
    }

    fn answer(self, game: &mut Machine, faction: Faction, choice: Move) {
        match (self, choice) {
            (_, Move::Plan(part)) => {
                self.fix(game, faction, part);
                game.push(if self == Self::Plans { self } else { Self::Interlude });
            }
            (_, Move::Voice(order)) => {
                game.push(Self::Prescience);
                game.declare(Response::Voice(order));
            }
            (_, Move::Foresee(element)) => {
                game.push(Self::Interlude);
                game.declare(Response::Prescience(element));
            }
            (Self::Calls, _) => {
                let calls = choice == Move::Accept;
                game.push(self);
                if game.battle.side(faction).is_some() {
                    return game.battle.change(faction, |side| side.call = Some(calls));
                }
                game.battle.ally_call = Some(false);
                if let Some(leader) = game.suspect(faction).filter(|_| calls) {
                    game.declare(Response::HarkonnenTraitor { leader });
                }
            }
            _ => self.step(game),
        }
    }

    fn step(self, game: &mut Machine) {
        match self {
            Self::Ability(next) => {
                match (next..).zip(ABILITIES.iter().skip(next.into())).find(|it| game.ability_applies(*it.1)) {
                    Some((place, &ability)) => {
                        game.push(Self::Ability(place + 1));
                        game.declare(ability);
                    }
                    None => game.push(Self::Voice),
                }
            }
            Self::Voice => game.push(Self::Prescience),
            Self::Prescience | Self::Tell(_) | Self::Interlude => {
                game.push(Self::Plans);
                let waiting = game.seated;
                game.push(Interlude { moment: Moment::Battle, waiting });
            }
            Self::Plans => {
                game.battle.revealed = true;
                for Side { faction, plan, .. } in game.battle.sides {
                    game.announce(Happening::PlanRevealed { faction, plan });
                }
                game.settle_battle_promises();
                game.push(Self::Calls);
                game.cue(Point::Revealed);
            }
            Self::Calls => game.resolve_battle(),
        }
    }

    fn validate(self, state: &State, below: &[Frame]) -> Verdict {
        let battle = &state.battle;
        let [aggressor, defender] = battle.sides.map(|side| side.faction);
        // A No-Field can turn out to be no forces at all.
        let was_masked = battle.revealed && battle.side(Faction::Richese).is_some() && aggressor != defender;
        let due = was_masked || state.battles_of(aggressor).any(|it| it == (battle.location, defender));
        let partnered = |side: &Side| side.partner.is_none_or(|it| state.cohabitant(side.faction) == Some(it));
        require(battle.sides.iter().all(partnered), "28.5", "those factions do not fight together")?;
        require(due && below.last() == Some(&super::Battles::Look.into()), "9.1", "there is no such battle")?;
        let sealed = battle.sides.iter().all(|side| side.next.is_none());
        let staged = match self {
            Self::Ability(next) => usize::from(next) <= ABILITIES.len(),
            Self::Tell(element) => Element::FORESEEABLE.contains(&element),
            _ => true,
        };
        let in_step = battle.revealed == (self == Self::Calls) && (sealed || !battle.revealed);
        require(staged && in_step, "9.3", "the battle's steps are out of order")?;
        require(
            battle.sides.iter().all(|side| state.plan_is_sound(side)),
            "9.4",
            "a plan does not fit its player's pieces",
        )
    }
}

impl Machine<'_, '_> {
    /// The battle's frame is on top.
    pub fn foresee(&mut self, element: Element) {
        self.stack.pop();
        self.push(Fight::Tell(element));
    }
}
