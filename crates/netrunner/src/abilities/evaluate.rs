//! Answers the card language's expressions. Nothing here changes anything.

use rulebound_cardlang::{
    AbilityDef, CardFigure, CardType, Cards, Condition, Counter, Marks, Number, PlayerFigure, Servers, Side, Stat,
    Tally, Topics, Trait, Zone,
};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::resolve::Resolve;
use crate::event::Event;
use crate::operations::draw::Draw;
use crate::run::breach::Breach;
use crate::state::{Board, Card, Id, Object, Objects, Place, Server, Slot, State, Status, Value, var};

/// Whose ability is speaking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Context {
    pub source: Object,
    pub controller: Side,
    /// Holds its bindings.
    pub scope: Id,
    /// What "this server" means once the source has gone (4.6.6i).
    pub here: Option<Server>,
}

/// A card under test: as it is now, or as an event's snapshot has it.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub object: Object,
    pub snapshot: Option<(Marks, Zone)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Env<'e> {
    pub context: Context,
    /// The event being matched. An ability that is already pending or resolving finds its own by its scope.
    pub event: Option<&'e Event>,
    pub card: Option<Subject>,
    pub server: Option<Server>,
    /// How many static abilities are being worked out around this one.
    pub depth: u8,
    /// A card that is left out of every set, to see what would hold without it (1.16.1c).
    pub absent: Option<Object>,
    /// The event being matched came before there was a mark (10.11.5).
    pub unmarked: bool,
    /// The programs that are about to be trashed to make way, as in [`Order::trashed`](crate::costs::bill::Order).
    pub trashed: u16,
    /// The cards are to be played or installed, so a hand includes those that are as if in it.
    pub for_playing: bool,
}

impl Env<'_> {
    #[inline]
    pub fn new(context: Context) -> Self {
        Self {
            context,
            event: None,
            card: None,
            server: None,
            depth: 0,
            absent: None,
            unmarked: false,
            trashed: 0,
            for_playing: false,
        }
    }

    #[inline]
    pub fn testing(&self, object: Object) -> Self {
        Self { card: Some(Subject { object, snapshot: None }), ..*self }
    }
}

/// A condition counter is installed, but is no card (10.1.4).
#[inline(always)]
fn is_installed_card(card: &Card) -> bool {
    card.is(Status::INSTALLED) && !card.is(Status::CONDITION)
}

impl State {
    /// The context of a card's own printed abilities. Even a stolen agenda's are its owner's (1.14.4a).
    #[inline]
    pub fn context_of(&self, slot: Slot) -> Context {
        Context { source: self.object(slot), controller: self[slot].owner, scope: Id::NONE, here: None }
    }

    /// The context with "this server" fixed as it is now.
    pub fn anchored(&self, context: Context) -> Context {
        let here = self.live(context.source).and_then(|slot| self.server_of(slot));
        Context { here: context.here.or(here), ..context }
    }

    pub fn event_of<'s>(&'s self, env: &Env<'s>) -> Option<&'s Event> {
        let scope = env.context.scope;
        let resolving = || self.frames::<Resolve>().find(|(frame, _)| frame.id == scope)?.1.event.as_ref();
        let pending = || Some(&self.pending.iter().find(|pending| pending.context.scope == scope)?.event);
        env.event.or_else(resolving).or_else(pending)
    }
}

impl Board {
    #[inline]
    pub fn guard_holds(&self, ability: &AbilityDef, env: &Env) -> bool {
        ability.guard.as_ref().is_none_or(|guard| self.test(guard, env))
    }

    #[inline]
    pub fn number(&self, number: &Number, env: &Env) -> i32 {
        if let Number::Literal(value) = number { *value } else { self.calculate(number, env) }
    }

    fn calculate(&self, number: &Number, env: &Env) -> i32 {
        let of = |number| self.number(number, env);
        let total = |cards: &mut dyn Iterator<Item = Object>, figure| {
            cards.fold(0i32, |sum, card| sum.saturating_add(self.card_figure(card, figure, env)))
        };
        match number {
            Number::Literal(value) => *value,
            Number::Var(var) => self.bound_number(env.context.scope, *var),
            Number::X if self.bound(env.context.scope, var::X).next().is_none() => {
                self.defined_x(env.context.source, env.depth)
            }
            Number::X => self.bound_number(env.context.scope, var::X),
            Number::Tally(Tally::TraceStrength) => self.bound_number(env.context.scope, var::TRACE_STRENGTH),
            Number::Tally(Tally::LinkStrength) => self.bound_number(env.context.scope, var::LINK_STRENGTH),
            Number::Tally(Tally::ActionClicks) => self.actions.last().map_or(0, |&latest| self.clicks_spent_on(latest)),
            Number::Tally(Tally::OtherActionClicks) => {
                let others = self.actions.iter().filter(|&taken| Some(taken) != self.actions.last());
                others.map(|&taken| self.clicks_spent_on(taken)).max().unwrap_or(0)
            }
            Number::Tally(Tally::Excess) => self.event_of(env).map_or(0, |event| event.excess.into()),
            Number::Tally(Tally::Actions) => self.actions.len() as i32,
            Number::Tally(Tally::DifferentActions) => {
                self.actions.iter().enumerate().filter(|(at, taken)| !self.actions[..*at].contains(taken)).count()
                    as i32
            }
            Number::Tally(Tally::AccessLimit) => self.frames::<Breach>().next().map_or(0, |(_, breach)| breach.limit),
            Number::Quotient(pair) => of(&pair[0]).checked_div_euclid(of(&pair[1])).unwrap_or(0),
            Number::Sum(pair) => of(&pair[0]).saturating_add(of(&pair[1])),
            Number::Difference(pair) => of(&pair[0]).saturating_sub(of(&pair[1])),
            Number::Product(pair) => of(&pair[0]).saturating_mul(of(&pair[1])),
            Number::If(condition, pair) => of(&pair[usize::from(!self.test(condition, env))]),
            Number::Of(cards, figure) => total(&mut self.cards(cards, env).into_iter(), *figure),
            Number::Player(side, figure) => self.player_figure(*side, *figure, env.depth),
            Number::Count(cards) => self.cards(cards, env).len() as i32,
            Number::Times(history) => self.recall(history, env).count() as i32,
            Number::Total(history, figure) => {
                total(&mut self.recall(history, env).filter_map(|it| it.subject), *figure)
            }
            Number::EventAmount => self.event_of(env).map_or(0, |event| self.expected_amount(event)),
            Number::Threat => Side::BOTH.map(|side| self.points_within(side, env.depth)).into_iter().fold(0, i32::max),
        }
    }

    fn card_figure(&self, object: Object, figure: CardFigure, env: &Env) -> i32 {
        let (slot, card) = (object.slot, &self[object.slot]);
        match figure {
            CardFigure::Counters(counter) if self.live(object).is_some() => self.counters(slot, counter, env.depth),
            CardFigure::Counters(counter) if object == env.context.source => self.last_counters(counter, env),
            CardFigure::Counters(_) => 0,
            CardFigure::Strength => self.stat_within(slot, Stat::Strength, env.depth),
            CardFigure::Points => self.stat_within(slot, Stat::Points, env.depth),
            CardFigure::Requirement => self.stat_within(slot, Stat::Requirement, env.depth),
            CardFigure::Position => {
                self.live(object).and_then(|ice| self.positions_inward_from(ice)).map_or(0, |it| it as i32 + 1)
            }
            CardFigure::Copy if card.place == Place::Identity => self.identity_copy[card.owner].max(1).into(),
            CardFigure::Copy => 1,
            _ if card.is_featureless() => 0,
            // A count of subroutines can itself depend on one, and static abilities must not go round for ever.
            CardFigure::Subroutines if env.depth > 0 || self.counts_subroutines(env) => {
                self.def(slot).subroutines.len() as i32
            }
            CardFigure::Subroutines => self.subroutines(slot).len() as i32,
            CardFigure::PrintedCost => self.def(slot).printed_cost(),
            CardFigure::PrintedPoints => self.def(slot).points.unwrap_or(0),
        }
    }

    /// Whether the ability that speaks is one that gives or takes subroutines.
    fn counts_subroutines(&self, env: &Env) -> bool {
        self.entries(Topics::SUBROUTINES).any(|entry| entry.context == env.context)
    }

    fn last_counters(&self, counter: Counter, env: &Env) -> i32 {
        let count =
            |value| if let Value::Counters(kind, count) = value { (kind == counter).then_some(count) } else { None };
        self.bound(env.context.scope, var::LAST_COUNTERS).find_map(count).unwrap_or(0)
    }

    pub fn player_figure(&self, side: Side, figure: PlayerFigure, depth: u8) -> i32 {
        match figure {
            PlayerFigure::Credits => self.all_credits(side, depth),
            PlayerFigure::Clicks => self.players[side].clicks,
            PlayerFigure::Tags => self.all_tags(depth),
            PlayerFigure::BadPublicity => self.all_bad_publicity(depth),
            PlayerFigure::CoreDamage => self.core_damage,
            PlayerFigure::Points => self.points_within(side, depth),
            PlayerFigure::Link => self.stat_within(self.identity(side), Stat::Link, depth),
            PlayerFigure::MaxHand => self.stat_within(self.identity(side), Stat::MaxHand, depth),
            PlayerFigure::FreeMemory => self.free_memory(depth),
        }
    }

    pub fn test(&self, condition: &Condition, env: &Env) -> bool {
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.test(part, env)),
            Condition::Any(parts) => parts.iter().any(|part| self.test(part, env)),
            Condition::Not(inner) => !self.test(inner, env),
            Condition::Compare(pair, comparison) => {
                comparison.holds(self.number(&pair[0], env), self.number(&pair[1], env))
            }
            Condition::Odd(number) => self.number(number, env) % 2 != 0,
            Condition::Exists(cards) => !self.cards(cards, env).is_empty(),
            Condition::It(wanted) => env.card.is_some_and(|subject| self.has_trait(subject, *wanted, env)),
            Condition::Among(cards) => env.card.is_some_and(|subject| self.among(subject.object, cards, env)),
            Condition::SameType(cards) => {
                let own = env.card.and_then(|subject| self.card_type(subject.object.slot));
                own.is_some() && self.cards(cards, env).iter().any(|other| self.card_type(other.slot) == own)
            }
            Condition::SameFaction(cards) => {
                let faction =
                    |card: Object| Some(self.def(card.slot).faction).filter(|_| !self[card.slot].is_featureless());
                let own = env.card.and_then(|subject| faction(subject.object));
                own.is_some() && self.cards(cards, env).iter().any(|&other| faction(other) == own)
            }
            Condition::SameName(cards) => {
                env.card.is_some_and(|subject| self.shares_name(subject.object.slot, &self.cards(cards, env)))
            }
            Condition::ActionPhase => self.is_action_phase(),
            Condition::Overlap(pair) => {
                self.state.servers.iter().any(|&server| pair.iter().all(|set| self.among_servers(server, set, env)))
            }
            Condition::Happened(history) => self.recall(history, env).next().is_some(),
            Condition::During(pattern) => self.during(pattern, env),
            Condition::Resolving(cards) => self
                .frames::<Resolve>()
                .any(|(_, work)| work.is_resolving_subroutine() && self.among(work.context.source, cards, env)),
            Condition::Turn(side) => self.active_side == *side,
        }
    }

    /// The commonest test, of a card as it is now.
    #[inline(always)]
    fn counts_as(&self, object: Object, wanted: CardType) -> bool {
        let card = &self[object.slot];
        self.def(object.slot).card_type == wanted && !card.is_featureless()
            || wanted == CardType::Agenda && card.is(Status::AGENDA) && self.live(object).is_some()
    }

    fn has_trait(&self, subject: Subject, wanted: Trait, env: &Env) -> bool {
        let (slot, live) = (subject.object.slot, self.live(subject.object).is_some());
        let card = &self[slot];
        let now = |status| live && card.is(status);
        let was = |mark, status| subject.snapshot.map_or_else(|| now(status), |(marks, _)| marks.contains(mark));
        let printed =
            || subject.snapshot.map_or_else(|| !card.is_featureless(), |it| !it.0.contains(Marks::FEATURELESS));
        let (installed, faceup) = (|| was(Marks::INSTALLED, Status::INSTALLED), || was(Marks::FACEUP, Status::FACEUP));
        match wanted {
            Trait::Type(CardType::Agenda) if now(Status::AGENDA) => true,
            Trait::Type(card_type) => self.def(slot).card_type == card_type && printed(),
            Trait::Subtype(subtype) if live => (printed() || now(Status::AGENDA)) && self.has_subtype(slot, subtype),
            Trait::ChosenType(var) | Trait::ChosenSubtype(var) => {
                self.bound(env.context.scope, var).any(|value| match value {
                    Value::Type(card_type) => self.has_trait(subject, Trait::Type(card_type), env),
                    Value::Subtype(subtype) => self.has_trait(subject, Trait::Subtype(subtype), env),
                    _ => false,
                })
            }
            Trait::Subtype(subtype) => printed() && self.def(slot).has(subtype),

            Trait::HasTrashCost => printed() && self.def(slot).trash_cost.is_some(),
            Trait::HasTrashAbility => {
                printed() && self.def(slot).abilities.iter().any(|&it| self.library()[it].has_trash_symbol())
            }
            Trait::Outermost => {
                subject.snapshot.map_or_else(|| live && self.is_outermost(slot), |it| it.0.contains(Marks::OUTERMOST))
            }
            Trait::AdvancedThisTurn => was(Marks::ADVANCED, Status::ADVANCED),
            Trait::Side(side) => card.owner == side,
            Trait::In(zone) => subject.snapshot.map_or(live && card.zone == zone, |(_, from)| from == zone),
            Trait::Installed => installed(),
            Trait::Rezzed => installed() && faceup() && printed() && self.def(slot).card_type.is_rezzed(),
            Trait::Unrezzed => installed() && !faceup() && card.owner == Side::Corp,
            Trait::Faceup => faceup(),
            Trait::Facedown => !faceup() && (live || subject.snapshot.is_some()),
            Trait::Active => was(Marks::ACTIVE, Status::ACTIVE),
            Trait::Advanceable => live && self.is_advanceable(slot, env.depth),
            Trait::Unique => printed() && self.def(slot).unique,
            Trait::Flipped => now(Status::FLIPPED),
            Trait::New => was(Marks::NEW, Status::NEW),
            Trait::Other => slot != env.context.source.slot,
            Trait::Named(var) => printed() && self.holds(env.context.scope, var, Value::Name(card.def)),
        }
    }

    /// The objects in a set. Bindings and events can name objects that have ceased to exist (1.12.6).
    #[inline(always)]
    pub fn cards(&self, cards: &Cards, env: &Env) -> Objects {
        let mut found = Objects::new();
        self.collect_cards(cards, env, &mut found);
        if env.absent.is_some() || env.trashed != 0 {
            self.leave_out_absent(env, &mut found);
        }
        found
    }

    #[cold]
    fn leave_out_absent(&self, env: &Env, found: &mut Objects) {
        let trashed = self.programs_in(env.trashed);
        found.retain(|card| Some(*card) != env.absent && !trashed.contains(card));
    }

    /// The objects in a set that can still be acted on (1.15.3).
    #[inline(always)]
    pub fn live_cards(&self, cards: &Cards, env: &Env) -> Objects {
        let mut found = Objects::new();
        self.collect_live_cards(cards, env, &mut found);
        found
    }

    #[inline(never)]
    pub(super) fn collect_live_cards(&self, cards: &Cards, env: &Env, found: &mut Objects) {
        match cards {
            Cards::This => found.push(env.context.source),
            _ => self.collect_cards(cards, env, found),
        }
        if env.absent.is_some() || env.trashed != 0 {
            self.leave_out_absent(env, found);
        }
        if found.iter().any(|&object| self.live(object).is_none()) {
            found.retain(|object| self.live(*object).is_some());
        }
    }

    #[inline]
    pub fn among(&self, object: Object, cards: &Cards, env: &Env) -> bool {
        match cards {
            Cards::This => object == env.context.source,
            _ if env.absent.is_some() || env.trashed != 0 => self.cards(cards, env).contains(&object),
            _ => self.is_member(object, cards, env),
        }
    }

    /// Tests one object without listing the set, where the set allows that.
    fn is_member(&self, object: Object, cards: &Cards, env: &Env) -> bool {
        match cards {
            Cards::Filter(cards, filter) => self.among(object, cards, env) && self.test(filter, &env.testing(object)),
            Cards::Union(parts) => parts.iter().any(|part| self.among(object, part, env)),
            Cards::Installed => {
                self.live(object).is_some_and(|slot| self[slot].zone == Zone::Play && is_installed_card(&self[slot]))
            }
            _ => self.cards(cards, env).contains(&object),
        }
    }

    /// `found` is empty.
    fn collect_cards(&self, cards: &Cards, env: &Env, found: &mut Objects) {
        let object = |slot| self.object(slot);
        match cards {
            Cards::This => found.push(env.context.source),
            Cards::It => found.extend(env.card.map(|subject| subject.object)),
            Cards::Var(var) => found.extend(self.each_bound_card(env.context.scope, *var)),
            Cards::EventCard => found.extend(self.event_of(env).and_then(|event| event.subject)),
            Cards::EventCards => found.extend(self.bound_cards(env.context.scope, var::BATCH)),
            Cards::GivenUp => found.extend(self.bound_cards(env.context.scope, var::GIVEN_UP)),
            Cards::Subjects(history) => {
                for card in self.recall(history, env).filter_map(|event| event.subject) {
                    if !found.contains(&card) {
                        found.push(card);
                    }
                }
            }
            Cards::Latest(history) => found.extend(self.recall(history, env).last().and_then(|event| event.subject)),
            Cards::Encountered => found.extend(self.encountered().map(object)),
            Cards::Approached => found.extend(self.approached().map(object)),
            Cards::Accessed => found.extend(self.accessed().map(object)),
            Cards::Drawn => {
                let drawer = self.event_of(env).and_then(|event| event.actor).unwrap_or(env.context.controller);
                let group = self.frames::<Draw>().next().map_or(Id::NONE, |(frame, _)| frame.id);
                found.extend(self.set_aside_by(group).filter(|&slot| self[slot].owner == drawer).map(object));
            }
            Cards::Installed => found.extend(self.in_play(is_installed_card).map(object)),
            Cards::Zone(zone) => {
                let loose = |&slot: &Slot| !(zone.is_scored() && matches!(self[slot].place, Place::Hosted(_)));
                found.extend(self.pile(*zone).iter().copied().filter(loose).map(object));
                if env.for_playing
                    && let Some(side) = Side::BOTH.into_iter().find(|&side| Zone::hand(side) == *zone)
                {
                    found.extend(self.as_if_in_hand(side, env.depth));
                }
            }
            Cards::Top(side, count) => {
                let count = usize::try_from(self.number(count, env)).unwrap_or(0);
                found.extend(self.pile(Zone::deck(*side)).iter().rev().take(count).copied().map(object));
            }
            Cards::TopThrough(side, filter) => {
                for card in self.pile(Zone::deck(*side)).iter().rev().copied().map(object) {
                    found.push(card);
                    if self.test(filter, &env.testing(card)) {
                        break;
                    }
                }
            }
            Cards::Identity(side) => found.push(object(self.identity(*side))),
            Cards::Host(cards) => {
                let host =
                    |card: Object| if let Place::Hosted(host) = self[card.slot].place { Some(host) } else { None };
                found.extend(self.live_cards(cards, env).into_iter().filter_map(host));
            }
            Cards::Hosted(cards) => {
                for host in self.cards(cards, env) {
                    found.extend(self.hosted_on(host).map(object));
                    if host == env.context.source {
                        // 9.5.5.
                        let kept = self.set_aside_by(env.context.scope).filter(|&slot| self[slot].origin == Zone::Play);
                        found.extend(kept.map(object));
                    }
                }
            }
            Cards::Protecting(servers) => {
                found.extend(self.servers(servers, env).into_iter().flat_map(|it| self.protecting(it)).map(object));
            }
            Cards::Root(servers) => {
                found.extend(self.servers(servers, env).into_iter().flat_map(|it| self.root(it)).map(object));
            }
            Cards::Union(parts) => {
                for card in parts.iter().flat_map(|part| self.cards(part, env)) {
                    if !found.contains(&card) {
                        found.push(card);
                    }
                }
            }
            Cards::Filter(cards, filter) => match (&**cards, &**filter) {
                (Cards::Installed, &Condition::It(Trait::Type(wanted))) => {
                    for card in self.in_play(is_installed_card).map(object).filter(|&it| self.counts_as(it, wanted)) {
                        found.push(card);
                    }
                }
                (_, &Condition::It(Trait::Type(wanted))) => {
                    self.collect_cards(cards, env, found);
                    found.retain(|card| self.counts_as(*card, wanted));
                }
                (_, &Condition::It(wanted)) => {
                    self.collect_cards(cards, env, found);
                    found.retain(|&mut object| self.has_trait(Subject { object, snapshot: None }, wanted, env));
                }
                _ => {
                    self.collect_cards(cards, env, found);
                    found.retain(|card| self.test(filter, &env.testing(*card)));
                }
            },
        }
    }

    /// The existing servers in a set.
    pub fn servers(&self, servers: &Servers, env: &Env) -> List<Server, 12> {
        self.state.servers.iter().copied().filter(|&server| self.among_servers(server, servers, env)).collect()
    }

    /// Whether a set includes a server, which need not exist now.
    pub fn among_servers(&self, server: Server, servers: &Servers, env: &Env) -> bool {
        match servers {
            Servers::Hq => server == Server::HQ,
            Servers::Rd => server == Server::RD,
            Servers::Archives => server == Server::ARCHIVES,
            Servers::Central => !server.is_remote(),
            Servers::Remote => server.is_remote(),
            Servers::All => true,
            Servers::Attacked => self.run.is_some_and(|run| run.server == server),
            Servers::Mark => self.mark == Some(server) && !env.unmarked,
            Servers::It => env.server == Some(server),
            Servers::Var(var) => self.holds(env.context.scope, *var, Value::Server(server)),
            Servers::EventServer => self.event_of(env).is_some_and(|event| event.server == Some(server)),
            Servers::Of(cards) => self.cards(cards, env).iter().any(|&card| {
                let now =
                    self.live(card).filter(|&slot| self[slot].zone == Zone::Play).and_then(|it| self.server_of(it));
                let before = env.context.here.filter(|_| card == env.context.source);
                now.or(before).or_else(|| self.server_of(self.live(card)?)) == Some(server)
            }),
            Servers::Union(parts) => parts.iter().any(|part| self.among_servers(server, part, env)),
            Servers::Filter(servers, filter) => {
                self.among_servers(server, servers, env) && self.test(filter, &Env { server: Some(server), ..*env })
            }
        }
    }
}
