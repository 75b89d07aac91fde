//! Which actions a player can take (5.2.6, 5.2.7).

use rulebound_cardlang::{CardDef, CardId, CardType, Cards, EventKind, PrintedCost, Side, Stat, Topics, Zone};
use rulebound_core::List;

use super::Turn;
use super::action::Basic;
use crate::abilities::evaluate::Env;
use crate::costs::bill::Terms;
use crate::event::Cause;
use crate::moves::{CardRef, Legal, Move, Offers, Rule, for_each_distinct, require};
use crate::operations::install::InstallTerms;
use crate::state::{Board, Object, Slot, Status};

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
    fn is_in_hand(&self, side: Side, card: Object) -> bool {
        self[card.slot].zone == Zone::hand(side) || self.as_if_in_hand(side, 0).contains(&card)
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
