//! Actions (5.2): which can be taken, and taking one.

use rulebound_cardlang::{AbilityId, CardDef, CardId, CardType, Cards, EventKind, Op, PrintedCost, Side, Stat, Token, Topics, Verb, Zone};
use rulebound_core::List;
use serde::{Deserialize, Serialize};

use super::Turn;
use crate::abilities::evaluate::Env;
use crate::costs::bill::{Order, Purpose, Terms};
use crate::event::{Cause, Event};
use crate::machine::Machine;
use crate::moves::{CardRef, Legal, Move, Offers, Rule, for_each_distinct, require};
use crate::operations::install::InstallTerms;
use crate::state::{Board, Body, Object, Server, Slot, Status};

/// 5.2.6, 5.2.7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[strum_discriminants(name(BasicKind), derive(Serialize, Deserialize))]
pub(crate) enum Basic {
    Credit,
    Draw,
    Install(Object),
    Play(Object),
    Advance(Object),
    TrashResource(Object),
    Purge,
    Run(Server),
    RemoveTag,
}

impl Basic {
    /// Its clicks and credits.
    pub fn price(self) -> (i32, i32) {
        match self {
            Self::Advance(_) => (1, 1),
            Self::TrashResource(_) | Self::RemoveTag => (1, 2),
            Self::Purge => (3, 0),
            _ => (1, 0),
        }
    }

    pub fn order(self, side: Side) -> Order {
        Order::new(side, Purpose::Action(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub(crate) enum Action {
    /// Its cost is being paid.
    Paying(Basic),
    Imminent(Basic),
    /// All that is left is for the frames above to return.
    Resolving,
}

/// What makes two actions the same (5.2.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Taken {
    Basic(BasicKind),
    Ability(Object, AbilityId),
}

/// What a player has for using the cards in their hand.
#[derive(Clone, Copy)]
struct Means {
    side: Side,
    /// Whether an ability bears on playing or installing cards, other than by a discount.
    is_hindered: bool,
    credits: i32,
    /// No less than could be paid, or taken off the price.
    reach: i32,
}

/// What an action's own click leaves for the costs within it.
const AFTER_CLICK: Terms = Terms { clicks_owed: 1, ..Terms::NORMAL };

impl Board {
    /// The clicks spent on an action this turn, over all the times that it was taken.
    pub fn clicks_spent_on(&self, action: Taken) -> i32 {
        self.actions.iter().chain(&self.extra_clicks).filter(|&&taken| taken == action).count() as i32
            - i32::from(self.discounted == Some(action))
    }

    /// The basic action that a move stands for.
    #[inline]
    pub fn basic_action(&self, choice: Move, card: Option<Slot>) -> Option<Basic> {
        let card = card.map(|slot| self.object(slot));
        Some(match choice {
            Move::Credit => Basic::Credit,
            Move::Draw => Basic::Draw,
            Move::Install(_) => Basic::Install(card?),
            Move::Play(_) => Basic::Play(card?),
            Move::Advance(_) => Basic::Advance(card?),
            Move::TrashResource(_) => Basic::TrashResource(card?),
            Move::Purge => Basic::Purge,
            Move::Run(server) => Basic::Run(server),
            Move::RemoveTag => Basic::RemoveTag,
            _ => return None,
        })
    }

    /// What makes the action that a move stands for the same as another, or different.
    pub fn taken_by(&self, choice: Move, card: Option<Slot>) -> Option<Taken> {
        Some(match choice {
            Move::Use { ability, .. } => Taken::Ability(self.object(card?), ability),
            _ => Taken::Basic(self.basic_action(choice, card)?.into()),
        })
    }

    fn is_in_hand(&self, side: Side, card: Object) -> bool {
        self[card.slot].zone == Zone::hand(side) || self.as_if_in_hand(side, 0).contains(&card)
    }

    /// What an action's own cost is paid for, if abilities can bear on it.
    #[inline]
    pub fn action_event(&self, side: Side, action: Basic) -> Option<Event> {
        let cause = Cause::basic(side);
        match action {
            Basic::Advance(card) => Some(self.about(EventKind::Advance, card.slot, cause)),
            Basic::TrashResource(card) => Some(self.about(EventKind::Trash, card.slot, cause)),
            Basic::RemoveTag => Some(cause.event(EventKind::RemoveTag).amount(1)),
            _ => None,
        }
    }

    /// [`Board::may_take`] for a card in hand, by a short cut if no ability is involved.
    #[inline(always)]
    fn can_use_from_hand(&self, means: Means, slot: Slot, def: &CardDef, installed: bool) -> bool {
        self.can_plainly_use(means, slot, def, installed).unwrap_or_else(|| {
            let action = if installed { Basic::Install } else { Basic::Play };
            self.may_take(means.side, action(self.object(slot))).is_ok()
        })
    }

    #[inline(always)]
    fn can_plainly_use(&self, means: Means, slot: Slot, def: &CardDef, installed: bool) -> Option<bool> {
        if means.is_hindered {
            return None;
        } else if installed && means.side == Side::Corp {
            return def.plain_cost.map(|_| true);
        } else if def.least_cost > means.credits {
            return (def.least_cost > means.reach).then_some(false);
        }
        let has_place = match (def.plain_cost, &def.sole_hosts) {
            (Some(_), _) => true,
            (None, Some(hosts)) if installed && !self.has_topic(Topics::SHAPES) => self.has_host(slot, hosts),
            _ if !installed && !def.changes_own_cost && def.cost != Some(PrintedCost::X) => {
                return Some(self.permits_for(EventKind::Play, slot, Cause::basic(means.side)).is_ok());
            }
            _ => return None,
        };
        let has_memory = || def.memory.unwrap_or(0) <= self.stat(self.identity(means.side), Stat::Memory).max(0);
        Some(has_place && (def.card_type != CardType::Program || has_memory()))
    }

    #[inline(never)]
    fn has_host(&self, guest: Slot, hosts: &Cards) -> bool {
        let env = Env { depth: 1, ..Env::new(self.context_of(guest)) };
        self.live_cards(hosts, &env).iter().any(|host| self[host.slot].zone == Zone::Play)
    }

    /// Whether the player whose action window it is can take a basic action.
    #[inline(never)]
    pub fn may_take(&self, side: Side, action: Basic) -> Legal {
        const CORP_ONLY: &Rule = &Rule("5.2.7a", "that is not one of the Runner's basic actions");
        const RUNNER_ONLY: &Rule = &Rule("5.2.6a", "that is not one of the Corp's basic actions");
        const NOT_IN_HAND: &Rule = &Rule("5.2.3", "that card is not in your hand");
        let (cause, corp) = (Cause::basic(side), side == Side::Corp);
        match action {
            Basic::Credit | Basic::Draw => return Ok(()),
            Basic::Install(card) => {
                require(self.is_in_hand(side, card), NOT_IN_HAND)?;
                return self.may_install(card.slot, &InstallTerms::basic(cause, AFTER_CLICK));
            }
            Basic::Play(card) => {
                require(self.is_in_hand(side, card), NOT_IN_HAND)?;
                return self.may_play(card.slot, AFTER_CLICK, cause);
            }
            Basic::Run(server) => {
                require(!corp, RUNNER_ONLY)?;
                return self.may_run(server, AFTER_CLICK, cause);
            }
            Basic::Advance(card) => {
                require(corp, CORP_ONLY)?;
                require(self.is_advanceable(card.slot, 0), &Rule("1.18.3", "that card cannot be advanced"))?;
            }
            Basic::TrashResource(card) => {
                require(corp, CORP_ONLY)?;
                require(self.all_tags(0) > 0, &Rule("5.2.6g", "the Runner is not tagged"))?;
                let resource = self[card.slot].is(Status::INSTALLED) && self.is_type(card.slot, CardType::Resource);
                require(resource, &Rule("5.2.6g", "that is not an installed resource"))?;
            }
            Basic::Purge => require(corp, CORP_ONLY)?,
            Basic::RemoveTag => {
                require(!corp, RUNNER_ONLY)?;
                require(self.tags > 0, &Rule("10.5.4", "you have no tag"))?;
            }
        }
        if let Some(event) = self.action_event(side, action) {
            self.permits(&event)?;
        }
        self.afford(&action.order(side))
    }

    #[inline(never)]
    pub fn offer_actions(&self, side: Side, offers: &mut Offers) -> Option<()> {
        if self.top::<Turn>().is_none() {
            return self.offer_granted_action(side, offers);
        }
        (side == self.active_side && self.players[side].clicks > 0).then(|| self.list_actions(side, offers))
    }

    /// For a player who has a click.
    #[inline(never)]
    pub(super) fn list_actions(&self, side: Side, offers: &mut Offers) {
        offers.append_all([Move::Credit, Move::Draw]);
        self.offer_hand(side, offers);
        if side == Side::Corp {
            self.offer_corp_actions(offers)
        } else {
            self.offer_runner_actions(offers)
        }
        if self.has_topic(Topics::PROCEDURES) {
            self.alter_actions(side, offers);
        }
    }

    #[inline(always)]
    fn offer_hand(&self, side: Side, offers: &mut Offers) {
        let (zone, hooks) = (Zone::hand(side), &self.active.hooks);
        let discount = self.active.discounts[side];
        let means = Means {
            side,
            is_hindered: discount == i32::MAX || hooks.forbids.contains(EventKind::SpendCredits),
            credits: self.players[side].credits,
            reach: self.most_credits(side).saturating_add(discount),
        };
        let (hand, library) = (self.pile(zone), self.library());
        // Each key holds the kind of action, the title and the place in the hand, so that keys sort as options do.
        let mut usable: List<u64, 16> = List::new();
        for (index, &slot) in (0..).zip(hand) {
            let def = &library[self[slot].def];
            let installed = !def.card_type.is_played();
            if self.can_use_from_hand(means, slot, def, installed) {
                usable.push(u64::from(installed) << 32 | u64::from(def.index.card) << 16 | index);
            }
        }
        for_each_distinct(&mut usable, |key| {
            let card = CardRef::Pile { zone, card: CardId { card: (key >> 16) as u16 }, faceup: false };
            let choice = if key >> 32 == 0 { Move::Play(card) } else { Move::Install(card) };
            offers.append(choice, Some(hand[usize::from(key as u16)]));
        });
    }

    fn offer_corp_actions(&self, offers: &mut Offers) {
        let (side, player) = (Side::Corp, self.players[Side::Corp]);
        let (ordinary, legal) =
            (self.is_ordinary(side, EventKind::Advance), |action| self.may_take(side, action).is_ok());
        let installed = |owner| self.in_play(move |card| card.owner == owner && card.is(Status::INSTALLED));
        if player.credits > 0 || !ordinary {
            for slot in installed(side).filter(|&slot| self.is_advanceable(slot, 0)) {
                if ordinary || legal(Basic::Advance(self.object(slot))) {
                    offers.add_card(Move::Advance(CardRef::Table(self[slot].label)), slot);
                }
            }
        }
        self.offer_paid(side, Topics::ACTION, offers);
        if self.all_tags(0) > 0 {
            let resources = installed(Side::Runner).filter(|&slot| self.is_type(slot, CardType::Resource));
            for slot in resources.filter(|&slot| legal(Basic::TrashResource(self.object(slot)))) {
                offers.add_card(Move::TrashResource(CardRef::Table(self[slot].label)), slot);
            }
        }
        if self.afford(&Basic::Purge.order(side)).is_ok() {
            offers.append(Move::Purge, None);
        }
    }

    fn offer_runner_actions(&self, offers: &mut Offers) {
        let (ordinary, legal) = (self.runs_freely(), |action| self.may_take(Side::Runner, action).is_ok());
        self.offer_paid(Side::Runner, Topics::ACTION, offers);
        let servers = self.state.servers.iter().copied();
        if ordinary {
            offers.append_all(servers.map(Move::Run));
        } else {
            servers.filter(|&server| legal(Basic::Run(server))).for_each(|it| offers.append(Move::Run(it), None));
        }
        if self.tags > 0 && legal(Basic::RemoveTag) {
            offers.append(Move::RemoveTag, None);
        }
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    #[inline(never)]
    pub fn answer_action(&mut self, side: Side, choice: Move, card: Option<Slot>) -> Option<()> {
        if self.top::<Turn>().is_none() && !self.accept_granted_action(side, choice, card)? {
            return Some(());
        }
        let basic = self.basic_action(choice, card);
        self.begin("5.2.2", "initiate an action");
        self.push(basic.map_or(Action::Resolving, Action::Paying));
        let taken = basic.map(|basic| Taken::Basic(basic.into())).or_else(|| self.taken_by(choice, card))?;
        self.actions.push(taken);
        self.emit_action(EventKind::Action);
        match (basic, choice) {
            (Some(basic), _) => {
                self.pay(basic.order(side));
                if !TRACED && self.top::<Action>().is_some() && self.goes_on() {
                    self.step_action(Action::Paying(basic));
                }
            }
            (None, Move::Use { ability, .. }) => self.use_ability(card?, ability, None)?,
            _ => {}
        }
        Some(())
    }

    /// Counts the clicks of the top frame, a payment, towards the action that they were spent to take. A card's cost is
    /// among those if the action does nothing but play or install (1.16.4d).
    #[inline(never)]
    pub fn count_action_clicks(&mut self, purpose: Purpose, clicks: i32) {
        let library = self.library;
        let only_plays = |ability: AbilityId| {
            library[ability]
                .code
                .iter()
                .all(|op| !matches!(op, Op::Do(it) if !matches!(it.verb, Verb::Play(..) | Verb::Install(_))))
        };
        let beneath = |depth: usize| self.stack.iter().rev().nth(depth).map(|frame| &frame.body);
        let extra = match (purpose, beneath(2), beneath(3)) {
            (Purpose::Action(_), ..) | (Purpose::Ability(..), Some(Body::Action(_)), _) => clicks - 1,
            (Purpose::Play(_) | Purpose::Install { .. }, Some(Body::Action(_)), _) => clicks,
            (Purpose::Play(_) | Purpose::Install { .. }, Some(Body::Resolve(work)), Some(Body::Action(_)))
                if only_plays(work.ability) =>
            {
                clicks
            }
            _ => 0,
        };
        if let Some(&action) = self.actions.last().filter(|_| extra > 0) {
            self.extra_clicks.extend((0..extra).map(|_| action));
        }
    }

    /// Emits an event about the latest action. Its amount is how often that same action has been taken this turn.
    #[inline(always)]
    pub(super) fn emit_action(&mut self, kind: EventKind) {
        if !self.would_notice(kind) {
            return;
        }
        let latest = self.actions.last();
        let event = match latest {
            Some(&Taken::Ability(card, _)) => {
                Event { subject: Some(card), ..self.about(kind, card.slot, Cause::player(self.active_side)) }
            }
            _ => Cause::basic(self.active_side).event(kind),
        };
        let times = self.actions.iter().filter(|&taken| Some(taken) == latest).count();
        self.emit(event.amount(times as i32));
    }

    /// The effect of a basic action that interrupts can see coming, if it is to happen now. A draw has its own frame.
    #[inline(always)]
    fn action_effect(&mut self, action: Basic, expected: Event, paid_just_now: bool) -> Option<Event> {
        if paid_just_now {
            self.set(Action::Imminent(action));
            self.expect(expected);
            if self.open_interrupt_window() {
                return None;
            }
        }
        self.set(Action::Resolving);
        self.settle_imminent(expected).map(|it| it.event)
    }

    #[inline(always)]
    pub fn step_action(&mut self, work: Action) {
        let cause = Cause::basic(self.active_side);
        let (Action::Paying(action) | Action::Imminent(action)) = work else {
            self.retire();
            if self.could_answer_now(EventKind::ActionEnds) || matches!(self.actions.last(), Some(Taken::Ability(..))) {
                self.emit_action(EventKind::ActionEnds);
            }
            // 5.2.2d.
            self.checkpoint();
            return;
        };
        let paid_just_now = matches!(work, Action::Paying(_));
        match action {
            Basic::Credit => {
                if let Some(event) = self.action_effect(action, cause.gain(Token::Credits, 1), paid_just_now) {
                    self.gain(Token::Credits, event);
                }
                return;
            }
            Basic::TrashResource(card) if let Some(trash) = self.live(card).and_then(|it| self.trashing(it, cause)) => {
                if let Some(event) = self.action_effect(action, trash, paid_just_now) {
                    self.trash(event, cause);
                }
                return;
            }
            _ => self.set(Action::Resolving),
        }
        match action {
            Basic::Draw => self.start_rule_draw(cause),
            Basic::Install(card) if let Some(slot) = self.live(card) => self.start_install(slot, cause),
            Basic::Play(card) if let Some(slot) = self.live(card) => self.start_play(slot, Terms::NORMAL, cause),
            Basic::Advance(card) if let Some(slot) = self.live(card) => self.advance(slot, cause),
            Basic::Purge => self.purge(cause),
            Basic::Run(server) => self.start_run(Some(server), cause),
            Basic::RemoveTag => self.lose(Token::Tags, 1, cause),
            _ => {}
        }
    }
}
